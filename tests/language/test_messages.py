"""Messages as customers type them, and what each must be read as."""

import pytest

from frontdesk_core.dialogue.acts import Alarm
from frontdesk_language.embedding import find_embedder
from tests.language.support import all_cases, faults, names

CASES = all_cases()


@pytest.mark.skipif(find_embedder() is None, reason="MiniLM is not installed: run `frontdesk fetch-model`")
@pytest.mark.parametrize(
    "case",
    [pytest.param(case, marks=[pytest.mark.xfail(reason="a known miss")] * case.known_miss) for case in CASES],
    ids=lambda case: case.text[:50],
)
def test_message_is_read_as_meant(reader, case):
    assert faults(case, reader.read(case.text, case.situation)) == []


def test_no_miss_is_a_false_yes_or_an_emergency_without_its_advice(reader):
    for case in CASES:
        if case.situation.expecting == "confirmation" and not case.expected.startswith("yes"):
            assert "yes" not in names(reader.read(case.text, case.situation)), case.text
        if "EMERGENCY" in case.expected:
            assert any(isinstance(act, Alarm) for act in reader.read(case.text, case.situation).acts), case.text
