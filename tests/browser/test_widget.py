"""Conversations through the widget."""

import datetime as dt

import icalendar
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.widget_helpers import Widget, conversation_id, embed, embed_for, look_again
from tests.harness import demo_business

MARKUP = "<img src=x onerror=\"document.title='run'\"><b>bold</b>"


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_new_visitor_books_on_a_page_of_another_origin(make_page, served, other_site, screen):
    page, asked = make_page(**screen), []
    page.on("request", lambda request: asked.append(request.url))
    widget = embed(page, served, other_site).open()
    expect(widget.window).to_contain_text("Alder Street Wellness")
    expect(widget.window).to_contain_text("automated assistant")

    widget.press("Book an appointment")
    widget.press("Massage")
    widget.say("Thursday afternoon")
    chosen = widget.times.first.inner_text()
    widget.times.first.click()
    widget.verify(served, "Ines Duarte, ines@example.org")
    widget.press("Yes")

    expect(widget.cards).to_contain_text(f"Thursday, March 4 at {chosen}")
    [ines] = [each for each in served.tool("list_customers")["items"] if each["email"] == "ines@example.org"]
    [booked] = served.tool("list_appointments", customer_id=ines["id"])["items"]
    start = dt.datetime.strptime(f"2027-03-04 {chosen} -05:00", "%Y-%m-%d %I:%M %p %z")
    assert (booked["service_id"], booked["start"]) == ("massage", start.isoformat())
    assert all(url.startswith((served.url, other_site.url)) for url in asked)


def test_a_business_with_nothing_to_book_says_nothing_of_appointments(page, served, other_site):
    served.set_business(demo_business() | {"services": [], "providers": []})
    widget = embed(page, served, other_site).open()
    expect(widget.button("Report a problem")).to_be_visible()
    expect(widget.window).not_to_contain_text("appointment")


def test_the_business_gives_its_own_greeting_as_text(page, served, other_site):
    served.set_business(demo_business() | {"greeting": MARKUP})
    expect(embed(page, served, other_site).open().window).to_contain_text(MARKUP)


def added_to_calendar(widget):
    with widget.page.expect_download() as download:
        widget.button("Add to calendar").click()
    content = download.value.path().read_bytes()
    assert max(map(len, content.split(b"\r\n"))) <= 75
    [event] = icalendar.Calendar.from_ical(content).events
    return event


def test_the_calendar_file_is_the_emailed_event_whatever_the_browsers_zone(page, served, other_site):
    name = "Zoë; hair, nails \\ " + "美容室" * 12
    served.set_business(demo_business() | {"name": name})
    widget = embed_for(7, page, served, other_site).open()
    widget.book_haircut()
    event = added_to_calendar(widget)
    assert (event.start, event.duration) == (dt.datetime(2027, 3, 5, 16, tzinfo=dt.UTC), dt.timedelta(minutes=30))
    assert event["summary"] == f"Haircut at {name}"
    [emailed] = icalendar.Calendar.from_ical(served.mail("kwame@example.com")[-1].ics).events
    assert (event["uid"], event["sequence"]) == (emailed["uid"], emailed["sequence"])


def test_a_card_says_when_its_appointment_has_moved_or_gone(page, served, other_site):
    widget = embed_for(7, page, served, other_site).open()
    widget.book_haircut()
    widget.say("Move my haircut to Friday at 3pm")
    widget.press("Yes")
    expect(widget.cards.locator(".state")).to_have_text(["Moved", "Booked"])
    widget.say("Cancel my haircut")
    widget.press("Yes")
    expect(widget.cards.locator(".state")).to_have_text(["Moved", "Cancelled"])
    expect(widget.button("Add to calendar")).to_have_count(0)


def test_options_show_once_and_return_as_a_list_when_none_was_pressed(page, served, other_site):
    widget = embed(page, served, other_site).open()
    widget.say("I'd like a massage on Thursday")
    expect(widget.times.first).to_be_visible()
    expect(page.locator(".listed")).to_have_class("listed unseen")
    widget.say("the second one")
    expect(page.locator(".listed")).to_have_class("listed")


def test_the_second_half_of_a_double_click_confirms_nothing(page, served, other_site):
    widget = embed_for(7, page, served, other_site).open()
    widget.say("Can I get a haircut on Friday at 11?")
    widget.button("Yes").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert widget.said.count() == 1


@pytest.mark.parametrize(("answer", "helpful"), [("Yes, it helped", True), ("No, it didn't", False)])
def test_an_answer_has_its_source_and_is_rated_once(page, served, other_site, answer, helpful):
    widget = embed(page, served, other_site).open()
    widget.say("Is there parking?")
    expect(widget.log).to_contain_text("Source: Is there parking?")
    with page.expect_response("**/feedback") as rated:
        widget.press(answer)
    assert (rated.value.status, rated.value.request.post_data_json) == (200, {"helpful": helpful})
    expect(widget.button("Talk to a person")).to_have_count(0 if helpful else 1)
    widget.say("Do gift cards expire?")
    expect(widget.button(answer)).to_have_count(0)


def test_history_buttons_and_a_draft_outlast_a_reload(page, served, other_site):
    widget = embed(page, served, other_site).open()
    widget.say("Is there parking?")
    widget.say("I'd like a massage on Thursday")
    before, times = widget.log.text_content(), widget.times.all_inner_texts()
    widget.box.fill("half a thought")
    page.reload()
    expect(widget.log).to_have_text(before)
    expect(widget.times).to_have_text(times)
    expect(widget.box).to_have_value("half a thought")
    assert page.evaluate("document.activeElement === document.body")


def test_two_tabs_share_one_conversation_and_both_leave_it(page, served, other_site):
    first = embed(page, served, other_site).open()
    second = embed(page.context.new_page(), served, other_site).open()
    first.say("Is there parking?")
    expect(second.said).to_have_text(["Is there parking?"])
    first.press("Start a new conversation")
    first.press("Start a new one")
    expect(second.said).to_have_count(0)
    assert conversation_id(page) is None


def test_staff_reply_in_the_same_thread_and_hand_back(page, served, other_site):
    widget = embed(page, served, other_site).open()
    widget.press("Talk to a person")
    expect(widget.window).to_contain_text("With our staff")
    which = {"conversation_id": conversation_id(page)}
    served.tool("reply_as_staff", text="Reception here.", **which)
    expect(page.locator(".staff .bubble")).to_have_text("Reception here.")
    widget.say("Is there parking?")
    expect(widget.answers).to_have_count(1)

    widget.press("Close chat")
    page.reload()
    served.tool("reply_as_staff", text="Next door.", **which)
    expect(widget.launcher).to_contain_text("1 new")
    served.tool("hand_back", **which)
    widget.open().say("Do gift cards expire?")
    expect(widget.answers.last).to_contain_text("five years")
    expect(page.locator(".staff .bubble")).to_have_text(["Reception here.", "Next door."])
    expect(widget.window).not_to_contain_text("With our staff")


def test_markup_in_a_message_name_or_article_is_shown_as_text(page, served, other_site):
    business = demo_business() | {"name": MARKUP}
    business["providers"][1]["name"] = "<i>Luis</i>"
    served.set_business(business)
    title = f"Do you sell towels? {MARKUP}"
    served.tool("save_article", title=title, answer=f"Towels: {MARKUP} javascript:alert(1) https://example.com/a?b=1.")
    widget = embed_for(7, page, served, other_site).open()
    widget.book_haircut()
    widget.say("Do you sell towels?")
    widget.say(MARKUP)
    served.tool("reply_as_staff", conversation_id=conversation_id(page), text=MARKUP)
    page.reload()

    expect(page.locator(".staff .bubble")).to_have_text(MARKUP)
    expect(widget.window.get_by_role("heading")).to_have_text(MARKUP)
    expect(widget.said.last).to_have_text(MARKUP)
    expect(widget.cards).to_contain_text("<i>Luis</i>")
    expect(widget.log).to_contain_text(f"Towels: {MARKUP}")
    expect(widget.log).to_contain_text(f"Source: {title}")
    expect(widget.window.locator("img, b, i")).to_have_count(0)
    assert {link.get_attribute("href") for link in widget.window.locator("a").all()} == {"https://example.com/a?b=1"}
    assert page.title() == "An invented site"


def test_details_leave_the_screen_when_a_verification_expires(page, served, other_site):
    widget = embed(page, served, other_site).open()
    widget.say("Show my appointments")
    widget.verify(served, "tomas@example.com")
    expect(widget.log).to_contain_text("Massage")
    served.wait(hours=2)
    look_again(page)
    expect(widget.log).to_have_text("Your earlier conversation has ended.")
    widget.say("Is there parking?")
    expect(widget.answers).to_contain_text("garage")


def test_a_newcomer_books_with_the_code_beside_the_chat_and_then_acts_as_a_demo_customer(page, served):
    page.goto(served.url)
    widget, use_code = Widget(page), page.get_by_role("button", name="Use this code")
    page.get_by_role("button", name="Can I get a haircut").click()
    widget.times.first.click()
    widget.say("Ines Duarte, ines@example.org")
    page.reload()
    use_code.click()
    widget.press("Yes")
    expect(widget.cards).to_have_count(1)
    expect(use_code).to_have_count(0)

    page.get_by_label("Chat as").select_option("2")
    widget.press("My appointments")
    expect(widget.answers).to_contain_text("Massage")
    expect(widget.cards).to_have_count(0)
