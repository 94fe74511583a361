"""A waitlist entry that names an appointment is offered times as a move."""

import pytest

from tests.harness import customer
from tests.scheduling.support import at, refused
from tests.scheduling.test_waitlist import join, offers


@pytest.fixture
def own(clinic):
    return clinic.book(7, "massage", at(9, "10:00"))["id"]


def entries(clinic):
    return [entry["appointment_id"] for entry in clinic.tool("list_waitlist")["items"]]


def test_at_the_cap_it_is_offered_a_move_which_ends_the_entry(clinic, own):
    clinic.apply(max_future_bookings=1)
    assert join(clinic, 7, appointment_id=own)["appointment_id"] == own
    clinic.cancel("a1")
    [mail] = clinic.mail("Waitlist offer")
    assert "Taking it moves your appointment from Tuesday, March 9 at 10:00 AM (New York time)" in mail.text
    clinic.move(own, at(5, "14:00"), customer(7))
    assert (entries(clinic), list(clinic.appointments(customer_id=7))) == ([], [own])
    clinic.cancel(own)
    assert "14:00" in clinic.times("massage", 5)


def test_its_own_time_does_not_block_an_offer_and_is_not_one(clinic):
    own = clinic.book(7, "massage", at(5, "15:00"))["id"]
    join(clinic, 7, earliest="14:30", latest="15:15", appointment_id=own)
    clinic.cancel("a1")
    assert offers(clinic) == [(7, "14:30")]
    clinic.tick(at(2, "11:00"))
    assert offers(clinic) == [(7, None)]
    assert "15:00" not in clinic.times("massage", 5)


def test_it_must_be_their_own_changeable_booking_of_that_service(clinic, own):
    with refused("not_found"):
        join(clinic, 7, appointment_id="a1")
    with refused("invalid"):
        join(clinic, 7, "haircut", appointment_id=own)
    with refused("cutoff"):
        join(clinic, 6, "haircut", appointment_id="a2")
    clinic.cancel(own)
    with refused("already_cancelled"):
        join(clinic, 7, appointment_id=own)


def test_cancelling_the_appointment_leaves_an_ordinary_entry(clinic, own):
    join(clinic, 7, appointment_id=own)
    clinic.cancel(own, customer(7))
    assert entries(clinic) == [None]
    clinic.cancel("a1")
    assert "It is not booked yet" in clinic.mail("Waitlist offer")[0].text


def test_it_outlasts_other_bookings_and_a_move_elsewhere(clinic, own):
    join(clinic, 7, appointment_id=own)
    clinic.book(7, "massage", at(5, "09:00"), for_name="Ama")
    clinic.move(own, at(10, "10:00"))
    assert entries(clinic) == [own]


def test_no_offer_runs_past_the_cutoff_and_the_entry_ends_with_the_visit(clinic):
    own = clinic.book(7, "massage", at(3, "10:00"))["id"]
    other = clinic.book(1, "massage", at(5, "10:00"))["id"]
    join(clinic, 7, appointment_id=own)
    clinic.cancel("a1")
    assert clinic.tool("list_waitlist")["items"][0]["offer_until"] == at(2, "10:00").isoformat()
    clinic.tick(at(2, "10:00"))
    clinic.cancel(other)
    assert offers(clinic) == [(7, None)]
    clinic.tick(at(3, "10:00"))
    assert entries(clinic) == []
