"""Taking up, or passing on, a time that the waitlist is holding for the customer."""

from frontdesk_booking import agenda, offers, wording
from frontdesk_booking.draft import Draft
from frontdesk_booking.matching import allows_service, allows_slot
from frontdesk_core.agents.messages import Job, Outcome
from frontdesk_core.agents.specialist import Work
from frontdesk_core.commands import Command
from frontdesk_core.records import WaitlistEntry
from frontdesk_core.replies import listed, paragraphs, say, sentences


async def propose(work: Work, job: Job, draft: Draft) -> Outcome | None:
    """Reads back a held time, if there is one that fits what was asked for."""
    command = job.command
    entries = await agenda.waiting_for(work, job.customer_id) if job.customer_id is not None else []
    draft.entries = [entry for entry in entries if entry.offer]
    if command.like_last or command.after_last or command.unknown_name:
        return None
    suited = [] if command.service_id or command.service_ids else command.suited_ids
    fitting = [each for each in _fitting(work, command, draft.entries) if not suited or each.service_id in suited]
    return await _read_back(work, job, draft, fitting[0]) if fitting else None


async def claim(work: Work, job: Job, draft: Draft) -> Outcome:
    wanted = (draft.request if draft.wants_held else None) or job.command
    draft.wants_held = job.customer_id is None
    if job.customer_id is None:
        draft.request, draft.proposal = wanted, None
        return draft.wait_for_customer("")
    entries = await agenda.waiting_for(work, job.customer_id)
    draft.request, draft.entries = None, [entry for entry in entries if entry.offer]
    # They are recalling an email, and it is read back, so a detail that is off does not matter.
    alike = [entry for entry in draft.entries if allows_service(wanted, entry.service_id)]
    if meant := _fitting(work, wanted, draft.entries) or alike or draft.entries:
        return await _read_back(work, job, draft, meant[0])
    waits = [wording.wish(work.business, entry) for entry in entries]
    still = listed(say("booking.waitlist.heading"), waits) if waits else ""
    return Outcome(text=paragraphs(say("booking.held.nothing"), still))


async def recognise(work: Work, job: Job, draft: Draft) -> Outcome | None:
    """When the time that has been arrived at is a held one, it is read back as that."""
    if draft.goal != "book" or draft.entry_id or not draft.proposal:
        return None
    for entry in draft.entries:
        is_live = entry.offer_until is not None and entry.offer_until > work.now
        if is_live and (entry.service_id, entry.offer) == (draft.service_id, draft.proposal):
            return await _read_back(work, job, draft, entry)
    return None


def _fitting(work: Work, wanted: Command, entries: list[WaitlistEntry]) -> list[WaitlistEntry]:
    return [
        entry
        for entry in entries
        if entry.offer and allows_service(wanted, entry.service_id) and allows_slot(work.business, wanted, entry.offer)
    ]


async def _read_back(work: Work, job: Job, draft: Draft, entry: WaitlistEntry) -> Outcome:
    assert entry.offer
    if entry.appointment_id:
        draft.appointment = await agenda.as_it_stands(work, entry.customer_id, entry.appointment_id)
    elif draft.appointment and draft.appointment.service_id != entry.service_id:
        draft.appointment = None
    draft.goal = "reschedule" if draft.appointment else "book"
    draft.service_id, draft.entry_id, draft.several = entry.service_id, entry.id, []
    draft.remarks.append(say("booking.held.for_you"))
    return offers.read_back(work, job, draft, entry.offer)


async def decline(work: Work, job: Job, draft: Draft) -> Outcome | None:
    """None when the no was not to a held time."""
    if draft.step != "confirm" or draft.entry_id is None:
        return None
    await work.use(WaitlistEntry, "decline_offer", entry_id=draft.entry_id, request_id=job.request_id)
    return Outcome(text=sentences(say("dropped"), draft.not_done, say("booking.held.passed_on")))
