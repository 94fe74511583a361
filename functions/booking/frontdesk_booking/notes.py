"""What staff should know about a visit."""

from frontdesk_booking import agenda, wording
from frontdesk_core.agents.messages import InView, Job, Outcome
from frontdesk_core.agents.specialist import Work, customer_of
from frontdesk_core.chat import Action
from frontdesk_core.phrasing import excerpt
from frontdesk_core.records import Appointment
from frontdesk_core.replies import say, sentences

LONGEST = 500


def joined(old: str | None, new: str) -> str:
    """Said twice, it is kept once, so a retry adds nothing."""
    old, new = old or "", excerpt(new, LONGEST)
    if f" {new} " in f" {old} " or f" {new}; " in f" {old}" or not new:
        return old
    return f"{old}{'; ' if old[-1].isalnum() else ' '}{new}" if old else new


async def append(work: Work, held: Appointment, note: str, request_id: str) -> Outcome:
    whole = joined(held.note, note)
    if len(whole) > LONGEST:
        return Outcome(text=sentences(say("booking.note.no_room"), say("not_done.add_note")), offer_person=True)
    saved = await work.use(
        Appointment, "update_appointment", appointment_id=held.id, data={"note": whole}, request_id=request_id
    )
    described = wording.their_booking(work.business, saved)
    return Outcome(
        text=say("booking.note.added", appointment=described, note=wording.quoted(excerpt(note, LONGEST))),
        actions=[Action(type="appointment_updated", id=saved.id)],
    )


async def add_note(work: Work, job: Job) -> Outcome:
    note, in_view = (job.command.note or job.command.text).strip(), job.in_view
    if not note:
        return Outcome(text=say("not_done.add_note"), understood=False)
    booked = await agenda.upcoming(work, customer_of(job))
    # One that was in view and has gone is not replaced by another.
    meant = [each for each in booked if in_view.appointment_id in (None, each.id)]
    if not meant:
        why = say("booking.no_longer_booked") if booked else say("booking.no_appointments")
        return Outcome(text=sentences(why, say("not_done.add_note")))
    held = agenda.booked_for(meant, job.command.for_name)[0][0]
    outcome = await append(work, held, note, job.request_id)
    if in_view.appointment_id is None:
        outcome.in_view = InView(appointment_id=held.id, service_id=held.service_id)
    return outcome
