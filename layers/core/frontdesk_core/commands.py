"""What a message asks for. Language produces these; the agents carry them out."""

from typing import Literal

from pydantic import BaseModel

from frontdesk_core.when import When as When

CommandName = Literal[
    "book", "reschedule", "cancel_appointment", "list_appointments", "check_availability", "list_services",
    "join_waitlist", "view_account", "update_account", "change_plan", "cancel_plan", "billing_issue", "open_ticket",
    "ticket_status", "question", "human", "report", "yes", "no", "choose", "inform", "small_talk", "unknown",
]  # fmt: skip

Expecting = Literal[
    "confirmation", "date_time", "choice", "service", "name", "email", "contact", "phone", "code", "description"
]  # fmt: skip


class Report(BaseModel):
    """A staff question about many records."""

    subject: Literal["tickets", "customers"] = "tickets"
    ticket_status: Literal["open", "in_progress", "resolved"] | None = None
    priority: Literal["low", "medium", "high"] | None = None
    with_tickets: bool = False
    tier: Literal["standard", "premium", "enterprise"] | None = None
    customer_status: Literal["active", "disabled"] | None = None


class Command(BaseModel):
    """One request or answer, with whatever details came with it. None of it is trusted as identity."""

    name: CommandName
    text: str = ""
    """The customer's own words for this request."""

    service_id: str | None = None
    service_ids: list[str] = []
    """The services that one loose name could mean: "a massage", where there are three kinds."""
    location_id: str | None = None
    provider_id: str | None = None
    any_provider: bool = False
    not_provider_id: str | None = None
    unknown_name: str | None = None
    """A service or provider that was asked for by name and that the business does not have."""
    when: When | None = None
    """The time wanted."""
    current: When | None = None
    """The time of the existing appointment that is meant: "move my Friday visit"."""
    held: bool = False
    """With `book`: the time that the waitlist is holding for them."""
    choice: int | None = None
    """Which option, counted from 1; -1 is the last."""
    choices: list[int] = []
    """Several options at once: "1 and 3", "both"."""
    like_last: bool = False
    """With `book`: the service, provider and time of what was just booked or cancelled, unless others are named."""

    customer_id: int | None = None
    ticket_id: int | None = None
    person_name: str | None = None
    email: str | None = None
    phone: str | None = None
    code: str | None = None
    field: Literal["name", "email", "phone", "billing"] | None = None
    """The account detail that is to be changed or shown."""
    tier: Literal["standard", "premium", "enterprise"] | None = None
    """The plan wanted."""

    urgency: Literal["low", "normal", "high"] = "normal"
    refund: bool = False
    report: Report | None = None
    topic: Literal["hours", "address", "prices", "providers", "changes", "reminders"] | None = None
    """For a question that the business file answers. `changes` is the rule for cancelling or moving."""
    gesture: Literal["greeting", "thanks", "goodbye", "help", "identity"] | None = None
    """For small talk. `help` asks what the assistant can do, `identity` whether it is a person."""
    abandon: bool = False
    """With `no`: drop the whole request ("never mind"), not only the last proposal. With `open_ticket`: take
    back what `ticket_id` asked for."""
    maybe: list[CommandName] = []
    """With `unknown`: the likeliest readings, to offer as options."""
