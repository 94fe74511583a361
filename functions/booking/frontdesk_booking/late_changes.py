"""A move or cancellation inside the cut-off, which only staff can make."""

import datetime as dt

from frontdesk_booking import agenda, commits, wording
from frontdesk_booking.draft import Draft
from frontdesk_core.agents.messages import InView, Job, Outcome, Question
from frontdesk_core.agents.specialist import Work
from frontdesk_core.chat import Action
from frontdesk_core.errors import Refusal
from frontdesk_core.records import Appointment, FiledRequest
from frontdesk_core.replies import Text, paragraphs, say


def is_too_late(work: Work, held: Appointment) -> bool:
    """Only to spare the customer a pointless question. The MCP server enforces the cut-off."""
    return held.start - work.now < dt.timedelta(hours=work.business.policy.change_cutoff_hours)


async def request(work: Work, job: Job, draft: Draft, held: Appointment) -> Outcome:
    """Goes ahead when it was plainly asked for, and there is no doubt of which appointment."""
    if work.caller.is_staff or not draft.unsure:
        return await pass_to_staff(work, job, draft, held, job.request_id)
    draft.write_id, draft.proposal, draft.offered = job.request_id, None, []
    text = say("booking.late.confirm", **_facts(work, draft, held))
    short = wording.in_short(work.business, held.service_id, held, held.for_name)
    return draft.ask("late", Question.yes_or_no(text, say("booking.late.assent", verb=_verb(draft), appointment=short)))


async def confirm(work: Work, job: Job, draft: Draft, held: Appointment) -> Outcome:
    """A ticket cannot be made conditional on the appointment, so that is looked at again first."""
    fresh = await agenda.as_it_stands(work, held.customer_id, held.id)
    if fresh is None or commits.slot_of(fresh) != commits.slot_of(held):
        raise Refusal("changed", "")
    return await pass_to_staff(work, job, draft, held, draft.write_id)


async def pass_to_staff(work: Work, job: Job, draft: Draft, held: Appointment, request_id: str) -> Outcome:
    facts = _facts(work, draft, held)
    if work.caller.is_staff:
        return Outcome(text=say("booking.late.for_staff", **facts))
    service = wording.service_name(work.business, held.service_id)
    what = say("booking.for", service=service, whom=held.for_name) if held.for_name else service
    issue = paragraphs(
        say("booking.late.issue", described=wording.appointment(work.business, what, held), **facts),
        say("booking.late.wanted", time=wording.label(work.business, draft.proposal)) if draft.proposal else "",
        (draft.request or job.command).text,
        draft.note,
        say("booking.late.reference", id=held.id),
    )
    filed = await work.use(
        FiledRequest,
        "file_request",
        customer_id=held.customer_id,
        issue=work.in_words(issue),
        priority="high",
        matter=f"late-change:{held.id}",
        alert=True,
        request_id=request_id,
    )
    return Outcome(
        text=say("booking.late.passed", ticket=filed.ticket.id, **facts),
        actions=[Action(type="ticket_created" if filed.created else "ticket_updated", id=filed.ticket.id)],
        in_view=InView(
            service_id=held.service_id, appointment_id=held.id, ticket_id=filed.ticket.id, day=held.start.date()
        ),
    )


def _verb(draft: Draft) -> Text:
    return say("booking.verb.cancel") if draft.goal == "cancel_appointment" else say("booking.verb.move")


def _facts(work: Work, draft: Draft, held: Appointment) -> dict[str, int | Text]:
    hours = work.business.policy.change_cutoff_hours
    described = wording.their_booking(work.business, held)
    return {"hours": hours, "notice": wording.notice(hours * 60), "verb": _verb(draft), "appointment": described}
