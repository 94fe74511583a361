"""Changing a name or phone number after a clear yes, and an email address after a code sent to it."""

from typing import Literal

from pydantic import BaseModel

from frontdesk_core.agents.messages import Choice, Job, Outcome, Question
from frontdesk_core.agents.specialist import Work, customer_of
from frontdesk_core.chat import Action
from frontdesk_core.commands import Command
from frontdesk_core.errors import Refusal
from frontdesk_core.records import CodeCheck, Customer
from frontdesk_core.replies import Text, all_of, paragraphs, say, sentences
from frontdesk_customer_data import codes
from frontdesk_customer_data.accounts import label

Field = Literal["name", "email", "phone"]
_FIELDS: tuple[Field, ...] = ("name", "email", "phone")
_OTHER = {"field": "other"}
"""In `answers`: a detail that cannot be changed here, such as a postal address."""


class Edit(BaseModel):
    step: Literal["value", "confirm", "code", "resend"] = "value"
    field: Field | None = None
    changes: dict[Field, str] = {}
    new_email: str | None = None
    """A customer's own new address, which needs its code and not a yes."""
    write_id: str = ""

    def ask(self, question: Question, text: Text = "", *, understood: bool = True) -> Outcome:
        return Outcome(text=text, question=question, state=self.model_dump(), understood=understood)


async def update_account(work: Work, job: Job) -> Outcome:
    outcome = await _step(work, job, Edit.model_validate(job.state or {}))
    return outcome.model_copy(update={"customer_ids": [customer_of(job)]})


async def _step(work: Work, job: Job, edit: Edit) -> Outcome:
    command = job.command
    if command.code and edit.new_email and edit.step != "confirm":
        return await _confirm_email(work, job, edit, command.code)
    given = _given(job, edit)
    held = edit.changes | ({"email": edit.new_email} if edit.new_email else {})
    if given and not (command.name == "yes" and given.items() <= held.items()):
        outcome = await _take(work, job, edit, given)
        if any(map(_is_beyond_us, (command, *job.related))):
            outcome.text = paragraphs(_what_can_change(work), outcome.text)
        return outcome
    if edit.step == "confirm" and command.name == "yes":
        return await _save(work, job, edit)
    if command.broken_email:
        edit.field = "email"
        return _ask_value(edit, codes.BAD_EMAIL)
    if edit.new_email and edit.step in ("code", "resend"):
        if command.code_trouble == "resend" or (edit.step == "resend" and command.name == "yes"):
            return await _send_code(work, job, edit)
        if command.code_trouble == "missing":
            edit.step = "resend"
            return edit.ask(codes.offer_another(edit.new_email), say("accounts.code.missing"))
        if command.name != "no":
            edit.step = "code"
            return edit.ask(codes.ASK_CODE, understood=command.name != "unknown")
    if command.name == "no":
        return Outcome(text=sentences(say("dropped"), say("not_done.update_account")))
    field = _field_meant(command, edit)
    if edit.step == "confirm" and field is None:
        aside = _what_can_change(work) if _is_beyond_us(command) else ""
        return edit.ask(_read_back(work, job, edit), aside, understood=bool(aside or command.note))
    # They have seen the list and want none of it, so showing it again would only go round in a circle.
    if field is None and (_is_beyond_us(command) or (job.state is not None and edit.field is None)):
        return Outcome(text=_what_can_change(work), offer_person=not work.caller.is_staff)
    edit.field = field or edit.field
    return _ask_value(edit, understood=job.state is None or field is not None)


def _given(job: Job, edit: Edit) -> dict[Field, str]:
    given: dict[Field, str] = {}
    for command in (job.command, *job.related):
        values: dict[Field, str | None] = {"email": command.email, "phone": command.phone}
        # "I'm Mara, change my phone" introduces her, and "yes, thanks, Mara" signs off. Neither renames her.
        if command.field == "name" or (command.field is None and edit.field == "name" and command.name != "yes"):
            values["name"] = command.person_name
        given |= {field: value for field, value in values.items() if value}
    return given


def _field_meant(command: Command, edit: Edit) -> Field | None:
    if command.field and command.field != "billing":
        return command.field
    return dict(enumerate(_FIELDS, 1)).get(command.choice or 0) if edit.field is None else None


def _is_beyond_us(command: Command) -> bool:
    return command.field == "billing" or _OTHER.items() <= command.answers.items()


def _what_can_change(work: Work) -> Text:
    return say("accounts.staff.only_these") if work.caller.is_staff else say("accounts.only_these")


def _ask_value(edit: Edit, text: Text = "", *, understood: bool = True) -> Outcome:
    edit.step = "value"
    if edit.field:
        question = Question(text=say("accounts.ask.value", label=label(edit.field)), expecting=edit.field)
    else:
        choices = [
            Choice(label=say("accounts.my", label=label(field)), command=Command(name="update_account", field=field))
            for field in _FIELDS
        ]
        other = Choice(label=say("accounts.something_else"), command=Command(name="update_account", answers=_OTHER))
        question = Question(
            text=say("accounts.ask.field"),
            brief=say("accounts.ask.field.brief"),
            expecting="choice",
            choices=[*choices, other],
            numbered=True,
        )
    return edit.ask(question, text, understood=understood)


async def _take(work: Work, job: Job, edit: Edit, given: dict[Field, str]) -> Outcome:
    customer = await work.use(Customer, "get_customer", customer_id=customer_of(job))
    new = {field: value for field, value in given.items() if value != getattr(customer, field)}
    edit.field = next(iter(new or given))
    if not new:
        return Outcome(text=say("accounts.same", label=label(edit.field), value=given[edit.field]))
    if not work.caller.is_staff:
        edit.new_email = new.pop("email", edit.new_email)
    edit.changes |= new
    if not edit.changes:
        return await _send_code(work, job, edit)
    edit.step, edit.write_id = "confirm", job.request_id
    return edit.ask(_read_back(work, job, edit))


def _read_back(work: Work, job: Job, edit: Edit) -> Question:
    changes = all_of([say("accounts.change", label=label(field), value=value) for field, value in edit.changes.items()])
    if work.caller.is_staff:
        whose = customer_of(job)
        return Question.yes_or_no(
            say("accounts.staff.confirm", id=whose, changes=changes),
            say("accounts.staff.confirm.assent", id=whose, changes=changes),
        )
    return Question.yes_or_no(say("accounts.confirm", changes=changes), say("accounts.confirm.assent", changes=changes))


async def _save(work: Work, job: Job, edit: Edit) -> Outcome:
    try:
        arguments = {"customer_id": customer_of(job), "data": edit.changes, "request_id": edit.write_id}
        customer = await work.use(Customer, "update_customer", **arguments)
    except Refusal as refusal:
        if refusal.code not in ("invalid", "address_taken"):
            raise
        edit.field = "email" if "email" in refusal.message else "phone" if "phone" in refusal.message else "name"
        edit.changes.pop(edit.field, None)
        why = say(f"accounts.invalid.{edit.field}") if refusal.code == "invalid" else say("accounts.staff.taken")
        return _ask_value(edit, sentences(why, say("nothing_changed")))
    # A number is stored in international form, which is not how its owner knows it.
    now = {field: value if field == "phone" else getattr(customer, field) for field, value in edit.changes.items()}
    stored = [say("accounts.now", label=label(field), value=value) for field, value in now.items()]
    text = say("accounts.changed", changes=all_of(stored))
    saved, edit.changes = edit.changes, {}
    following = Outcome()
    if edit.new_email:
        try:
            following = await _send_code(work, job, edit)
        except Refusal:  # the change above is committed, and must be reported whatever becomes of the code
            edit.step = "resend"
            following = edit.ask(codes.offer_another(edit.new_email), codes.NOT_SENT)
    elif (field := _field_meant(job.command, edit)) and field not in saved:  # "yes, and my email too"
        edit.field = field
        following = _ask_value(edit)
    elif _is_beyond_us(job.command):
        following = Outcome(text=_what_can_change(work), offer_person=not work.caller.is_staff)
    actions = [Action(type="customer_updated", id=customer.id)]
    return following.model_copy(update={"text": paragraphs(text, following.text), "actions": actions})


async def _send_code(work: Work, job: Job, edit: Edit) -> Outcome:
    email = edit.new_email or ""
    if obstacle := await codes.send_code(work, job, email, new_address_of=customer_of(job)):
        edit.field, edit.new_email = "email", None
        return _ask_value(edit, obstacle) if obstacle == codes.BAD_EMAIL else Outcome(text=obstacle)
    edit.step = "code"
    return edit.ask(codes.ASK_CODE, say("accounts.email.code_sent", email=email))


async def _confirm_email(work: Work, job: Job, edit: Edit, code: str) -> Outcome:
    check = await work.use(
        CodeCheck, "confirm_email", customer_id=customer_of(job), code=code, request_id=job.request_id
    )
    if check.customer:
        actions = [Action(type="customer_updated", id=check.customer.id)]
        return Outcome(text=say("accounts.email.changed", email=check.customer.email), actions=actions)
    if check.result == "address_taken":
        return Outcome(text=say("accounts.email.taken"), offer_person=True)
    text, question = codes.after_failure(check, edit.new_email or "")
    edit.step = "code" if check.tries_left else "resend"
    return edit.ask(question, text)
