"""What the service provider answers from the business file."""

import pytest

from tests.harness import demo_business
from tests.specialists.test_booking import Talk, on


def describe(product, topic, business=None, **details):
    talk = Talk(product, None, business, "service-provider")
    reply = talk.start("describe", "question", topic=topic, **details)
    return reply if talk.last.understood else None


def test_prices_read_naturally_and_a_long_list_is_cut(product):
    business = demo_business()
    business["services"][0] |= {"price_from": True, "description": "Wash and cut."}
    business["services"][1]["price"] = 0
    business["services"] += [{"id": f"s{number}", "name": f"Extra {number}", "minutes": 90} for number in range(20)]
    listing = describe(product, "prices", business)
    assert "Haircut: 30 minutes, from $40\n- Consultation: 45 minutes, free" in listing
    assert "12 more" in listing and "Luis" not in listing
    assert describe(product, "prices", service_id="haircut") == (
        "Haircut takes 30 minutes and costs from $40. It's with Luis Ferreira.\n\nWash and cut."
    )


def test_hours(product):
    assert "Sunday: 1:00 PM to 5:00 PM" in describe(product, "hours")
    assert describe(product, "hours", when=on(6)) == "On Saturday, March 6 we're open 9:00 AM to 5:00 PM."
    assert describe(product, "hours", when=on(26)) == "We're closed on Friday, March 26."
    assert (
        describe(product, "hours", when=on(18), provider_id="luis") == "Luis Ferreira isn't in on Thursday, March 18."
    )


def test_contact_details_and_rules(product):
    assert describe(product, "contact") is None
    assert "202 555 0100" in describe(product, "contact", demo_business() | {"phone": "202 555 0100"})
    assert "until 24 hours before" in describe(product, "changes")
    assert "a reminder 24 hours before" in describe(product, "reminders")
    assert "Luis Ferreira: Haircut" in describe(product, "providers")
    assert describe(product, "address") == "You'll find us at 12 Alder Street."


@pytest.mark.parametrize("topic", ["changes", "reminders", "providers", "hours"])
def test_a_shop_says_nothing_of_appointments(make_product, topic):
    shop = demo_business() | {"services": [], "providers": [], "closed": []}
    hours = "Our hours:\n- Monday to Friday: 9:00 AM to 5:00 PM\n- Saturday to Sunday: closed"
    assert describe(make_product(demo=False), topic, shop) == (hours if topic == "hours" else None)
