"""`frontdesk gradio` in Chromium, against `frontdesk serve`."""

import re
import socket
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from tests.front_ends.extras import appointments, environment, needs
from tests.served import FRONTDESK

pytestmark = needs("gradio")
MARKUP = '<b>bold</b> <img src="/x"> ![x](/x) & $$1$$'


@pytest.fixture(scope="module")
def gradio(server):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token = server.run("token", "customer", "1").stdout.strip()
    command = [FRONTDESK, "gradio", "--url", server.url, "--port", str(port)]
    with subprocess.Popen(command, env=environment(token), stdout=subprocess.PIPE, text=True) as process:
        try:
            assert any("Gradio is serving" in line for line in process.stdout)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()


def say(page, text):
    box = page.get_by_placeholder("Write a message")
    box.fill(text)
    box.press("Enter")
    expect(box).to_have_value("")


def test_a_customer_books_by_its_buttons_and_no_other_host_is_asked(page, server, gradio):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(gradio, timeout=120_000)
    say(page, "Is there parking?")
    expect(page.get_by_role("log")).to_contain_text("Source: Is there parking?")
    say(page, "I'd like a massage on Monday")
    page.get_by_role("button", name="Mon, Mar 8, 9:00 AM").last.click()
    page.get_by_role("button", name="Yes", exact=True).click()
    expect(page.get_by_role("log")).to_contain_text("You're booked")
    assert sum(",1,massage,noor,2027-03-08T09:00" in row for row in appointments(server, "massage")) == 1
    assert [url for url in asked if not url.startswith((gradio, "data:", "blob:"))] == []


def test_a_staff_reply_arrives_as_text_and_only_in_its_own_tab(make_page, server, gradio):
    page, other = make_page(), make_page()
    for each in (page, other):
        each.goto(gradio, timeout=120_000)
    say(page, "I'd like to talk to a person")
    [waiting] = re.findall(r"inbox/(\w+)", " ".join(mail["text"] for mail in server.outbox()))
    staff_tool(server, "reply_as_staff", conversation_id=waiting, text=MARKUP)
    expect(page.get_by_role("log")).to_contain_text(f"Staff member: {MARKUP}")
    say(other, "Is there parking?")
    expect(other.get_by_role("log")).to_contain_text("garage")
    expect(other.get_by_role("log")).not_to_contain_text("person")


def staff_tool(server, name, **arguments):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
    headers = server.headers("staff") | {"accept": "application/json, text/event-stream"}
    answer = server.http.post("/mcp", json=call, headers=headers).json()
    assert "structuredContent" in answer["result"], answer


def test_analytics_are_off_and_another_host_name_gets_nothing(gradio):
    assert httpx.get(f"{gradio}config", timeout=60).json()["analytics_enabled"] is False
    assert httpx.get(gradio, headers={"host": "example.com"}, timeout=60).status_code == 400


def test_an_address_that_is_not_frontdesk_is_named(server):
    done = subprocess.run([FRONTDESK, "gradio", "--url", f"{server.url}/wrong"], capture_output=True, text=True)
    assert done.returncode == 1
    assert f"No Frontdesk answered at {server.url}/wrong" in done.stderr
