"""A write needs a clear yes. These build answers from parts, so that no pairing is left to chance."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.language.support import names, situation_at

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
agreements = st.sampled_from(
    ["yes", "yeah", "yep", "sure", "ok", "sounds good", "perfect", "that's right", "go ahead", "👍"]
)
courtesies = st.sampled_from(["", "thanks", "thank you very much", "cheers", "much appreciated", "that's great"])
joints = st.sampled_from([" ", ", ", ". ", "! ", "\n", " - ", "... "])
styles = st.sampled_from([str, str.upper, str.capitalize])
flows = st.sampled_from([None, "book", "reschedule", "cancel_appointment", "update_account"])
reservations = st.sampled_from(
    [
        "but at 1:30",
        "but not with Tom",
        "if it's free",
        "only on Friday",
        "make it 4pm",
        "can we do Monday instead?",
        "could it be an hour later?",
        "actually no",
        "wait",
        "let me think about it",
        "I need to ask my boss first",
        "the day is wrong",
        "I'm away then",
        "that clashes with my shift",
        "too expensive",
        "don't do it yet",
        "I'll tell you tomorrow",
        "not",
        "no",
    ]
)


def read_as(reader, text, flow):
    return names(reader.read(text, situation_at(expecting="confirmation", flow=flow)))


@seeded
@given(agreements, joints, courtesies, styles, flows)
def test_a_plain_agreement_is_a_yes(reader, agreement, joint, courtesy, style, flow):
    assert read_as(reader, style(agreement + joint + courtesy), flow) == ["yes"]


@settings(seeded, max_examples=400)
@given(agreements, joints, reservations, courtesies, styles, flows)
def test_an_agreement_with_a_reservation_is_never_a_yes(reader, agreement, joint, reservation, courtesy, style, flow):
    assert "yes" not in read_as(reader, style(f"{agreement}{joint}{reservation}\n{courtesy}"), flow)


@seeded
@given(st.sampled_from(["no", "nope", "not really", "no thanks", "don't"]), joints, agreements, styles, flows)
def test_nothing_after_a_no_makes_it_a_yes(reader, refusal, joint, agreement, style, flow):
    assert "yes" not in read_as(reader, style(refusal + joint + agreement), flow)
