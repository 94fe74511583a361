"""Messages as customers type them, and what each must be read as."""

import pytest

from frontdesk_language.embedded.reader import EmbeddedReader
from tests.language.support import all_cases, faults

CASES = all_cases()


@pytest.mark.parametrize(
    "case",
    [pytest.param(case, marks=[pytest.mark.xfail(reason="a known miss")] * case.known_miss) for case in CASES],
    ids=lambda case: case.text[:50],
)
def test_message_is_read_as_meant(with_minilm, case):
    assert faults(case, with_minilm.read(case.text, case.situation)) == []


def test_without_minilm_most_messages_are_still_read_as_meant():
    reader = EmbeddedReader(None)
    misread = [case.text for case in CASES if faults(case, reader.read(case.text, case.situation))]
    assert len(misread) <= len(CASES) * 0.1, misread


def test_without_minilm_no_other_answer_becomes_a_yes():
    reader = EmbeddedReader(None)
    for case in CASES:
        if case.situation.expecting == "confirmation" and not case.expected.startswith("yes"):
            assert "yes" not in [command.name for command in reader.read(case.text, case.situation).commands], case.text
