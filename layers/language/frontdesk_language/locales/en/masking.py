"""A message with its names and times masked, which is what the rules on consent read."""

import re

from frontdesk_language.locales.en.names import find_names
from frontdesk_language.locales.en.spelling import plain
from frontdesk_language.locales.en.when import find_mentions
from frontdesk_language.situation import Situation


class _EveryWord(frozenset[str]):
    """No word is taken for a mistyped name, which would hide it from the rules."""

    def __contains__(self, word: object) -> bool:
        return True


def masked(original: str, situation: Situation) -> str:
    """As in "yes, _day_ at _time_ with _provider_"."""
    text = plain(", ".join(line.strip() for line in original.splitlines() if line.strip()))
    for name in reversed(find_names(text, original, situation.business, _EveryWord())):
        text = f"{text[: name.start]}_{name.kind}_{text[name.end :]}"
    for mention in reversed(find_mentions(text, situation)):
        if not (mention.shift or mention.soonest):
            mask = "_day_" if mention.days else "" if mention.zone else "_time_"
            text = f"{text[: mention.start]} {mask} {text[mention.end :]}"
    return re.sub(r" (?=[,.?!])", "", " ".join(text.split()))
