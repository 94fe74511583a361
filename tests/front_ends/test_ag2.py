"""examples/ag2_booking.py, against `frontdesk serve`."""

import re
import subprocess
import sys
from pathlib import Path

from tests.front_ends.extras import appointments, environment, needs

pytestmark = needs("ag2")
EXAMPLE = Path(__file__).parents[2] / "examples/ag2_booking.py"


def start(server, wish, token=None):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-u", EXAMPLE, "--url", server.url, wish]
    return subprocess.Popen(command, env=environment(token), text=True, **pipes)


def test_the_proxy_books_the_first_free_time_for_a_customer(server):
    example = start(server, "I'd like a haircut on Friday", server.run("token", "customer", "7").stdout.strip())
    said, errors = example.communicate(timeout=300)
    assert example.returncode == 0, errors
    assert "Friday, March 5 at 10:00 AM" in said.rpartition("frontdesk> ")[2]
    assert sum(",7,haircut,luis,2027-03-05T10:00" in row for row in appointments(server, "haircut")) == 1


def test_the_proxy_asks_a_visitor_for_what_only_they_know(server):
    with start(server, "I'd like a laser treatment on Thursday") as example:
        print("Ola Berg, ola@example.net", file=example.stdin, flush=True)
        assert any("emailed" in line for line in example.stdout)
        [mail] = [each for each in server.outbox() if each["to"] == "ola@example.net"]
        said, errors = example.communicate(re.search(r"\d{6}", mail["text"])[0] + "\n", timeout=300)
    assert example.returncode == 0, errors
    assert "booked" in said.rpartition("frontdesk> ")[2]
    assert len(appointments(server, "laser")) == 1


def test_a_bad_token_ends_it_with_the_cause(server):
    example = start(server, "I'd like a haircut", "not-a-token")
    _, errors = example.communicate(timeout=300)
    assert example.returncode == 1
    assert "401" in errors
    assert "Traceback" not in errors
