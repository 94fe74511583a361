"""Numbers in digits or words, as patterns and as values."""

import re

_CARDINALS = re.findall(
    r"\w+",
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen""",
)
_ORDINALS = re.findall(
    r"\w+",
    """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth""",
)
_VALUES = {
    **{word: value for value, word in enumerate(_CARDINALS)},
    **{word: value for value, word in enumerate(_ORDINALS)},
    "twenty": 20,
    "twentieth": 20,
    "thirty": 30,
    "thirtieth": 30,
    "forty": 40,
    "fifty": 50,
    "couple": 2,
    "few": 3,
    "quarter": 15,
    "half": 30,
    "noon": 12,
    "midday": 12,
}
_UNITS = "|".join(_CARDINALS[1:10])

HOUR_WORD = "|".join(_CARDINALS[1:13])
MINUTE_WORD = rf"(?:twenty|thirty|forty|fifty)(?:[ -](?:{_UNITS}))?|{'|'.join(_CARDINALS[10:])}|(?:oh|o) (?:{_UNITS})"
COUNT = rf"(?:\d{{1,3}}|{MINUTE_WORD}|{_UNITS}|(?:a )?couple(?: of)?|a few|an?)"
ORDINAL_WORD = rf"(?:(?:twenty|thirty)[ -])?(?:{'|'.join(_ORDINALS[1:])})|twentieth|thirtieth"
ORDINAL = rf"(?:\d{{1,2}} ?(?:st|nd|rd|th)|{ORDINAL_WORD})"


def value(phrase: str) -> int:
    if digits := re.match(r"\d+", phrase):
        return int(digits[0])
    return sum(_VALUES.get(word, 0) for word in re.findall(r"[a-z]+", phrase)) or 1
