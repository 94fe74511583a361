"""Text at the length limit, and text that is no language at all. The benchmark times the former."""

import pytest
from frontdesk_language.message import MOST_CLAUSES
from hypothesis import given, settings
from hypothesis import strategies as st

from frontdesk_language.embedded.reader import MOST_COMMANDS, EmbeddedReader
from tests.language.support import LONGEST_MESSAGES, situation_at

STATES = [{}, {"expecting": "confirmation", "flow": "book"}, {"expecting": "contact"}, {"is_staff": True}]


@pytest.mark.parametrize("text", LONGEST_MESSAGES.values(), ids=LONGEST_MESSAGES)
def test_the_longest_messages_cost_a_bounded_number_of_model_calls(with_minilm, text):
    class Counting:
        calls = 0

        def embed(self, texts):
            self.calls += len(texts)
            return with_minilm._embedder.embed(texts)

    for state in STATES:
        embedder = Counting()
        assert 1 <= len(EmbeddedReader(embedder).read(text, situation_at(**state)).commands) <= MOST_COMMANDS
        assert embedder.calls <= 2 * MOST_CLAUSES + 2


def test_a_request_and_an_emergency_are_found_at_the_end_of_a_long_message(reader):
    story = " ".join(f"On walk {number} we saw a heron by the old mill." for number in range(165))
    reading = reader.read(f"{story} Please cancel my appointment on Friday. I can't breathe.", situation_at())
    assert "cancel_appointment" in [command.name for command in reading.commands]
    assert reading.emergency


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.text(max_size=60), st.sampled_from(STATES))
def test_any_text_gives_a_command(reader, text, state):
    assert reader.read(text, situation_at(**state)).commands


@pytest.mark.parametrize(
    "text", ["", " \n ", "\ud83d", "\x00", "_day_ _service_", "¤§", "at ٣ tomorrow", "ticket " + "9" * 40]
)
def test_odd_text_is_never_consent(reader, text):
    commands = reader.read(text, situation_at(expecting="confirmation", flow="book")).commands
    assert commands and "yes" not in [command.name for command in commands]
