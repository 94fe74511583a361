"""Numbers that are prices, ages, sizes, counts or scores, hidden before any rule can take them for a time."""

import re

from frontdesk_language.locales.en.when.almanac import MONTH
from frontdesk_language.locales.en.when.numbers import HOUR_WORD

_NUMBER = rf"(?:\d{{1,6}}(?:[.,]\d{{1,3}})?|{HOUR_WORD})"
_LINK = r"(?: ?- ?| (?:to|or|and) )"
_NO_TIME = (
    rf"\b(?![:./]\d| ?(?:am|pm|oclock)\b| (?:of )?{MONTH}\b| (?:minute|min|hour|day|week|month|year)s?\b"
    r"| (?:appointment|booking|slot|_service_))"
)
_RUN = rf"{_NUMBER}(?:{_LINK}[$£€]?{_NUMBER}){{0,2}}{_NO_TIME}"
_ODD = r"(?!00|15|30|45)\d\d"
_ROUGHLY = r"(?:(?:about|around|only|just|nearly|almost|like|between|from|over|under|a|an|is|was|of|me) ){0,3}"
_UNIT = (
    r"dollars?|euros?|pounds?|quid|bucks|usd|gbp|eur|cad|percent|each|per|a (?:head|side|session|visit|pop)|aside"
    r"|(?:year|yr|month|week)s?[ -]olds?|yo|kgs?|kilos?|lbs?|stone|cm|mm|ml|mg|inch(?:es)?|ft|feet|foot|miles?|km"
    r"|degrees|stars?|points?|goals?|nil|people|persons?|adults?|kids|children|guests?|players?|dogs|cats"
    r"|puppies|kittens|teeth|sessions|visits|times|of (?:us|them)"
)
_LABEL = (
    r"sizes?|aged?|ages|grade|level|room|flat|unit|suite|floor|shade|weighs?|scored?|won|lost|rated?"
    r"|costs?|priced?|prices|quoted?|charged?|paid|pay|fee|budget|(?:party|group|table|family) (?:of|for)"
)
_PERSON = (
    r"hes|shes|whos|theyre|(?:he|she|who|son|daughter|kid|child|boy|girl|dog|cat|puppy|youngest|eldest|oldest)"
    r" (?:is|was)|(?:they|kids|children|twins|boys|girls) are|sons|daughters|turn(?:s|ed|ing)|im|i am"
)
_QUANTITY = re.compile(
    "|".join(
        (
            # The day of a date is passed over, whatever follows it: "March 12 kids cut".
            rf"\b{MONTH} \d\d?\b(?P<nothing>)",
            rf"[$£€] ?{_RUN}",
            # After "at" the number is an hour even when a unit seems to follow: "at 5 each day".
            rf"(?<![\w:./-])(?<!\bat ){_NUMBER}(?:(?: ?- ?| (?:to|or) ){_NUMBER})?"
            rf"(?:[ -]?(?:{_UNIT})\b(?! (?:\w{{0,6}}day|week|morning|afternoon|evening))| ?[%$£€])",
            rf"(?<![\w:./-]){_NUMBER}(?:[ -]a[ -]side| out of (?:5|10|five|ten|100))\b",
            rf"\b(?:{_LABEL}) {_ROUGHLY}(?P<labelled>{_RUN})",
            rf"\b(?:{_PERSON}) (?:(?:only|just|nearly|almost|about|now) )?(?!\d+\.\d\d|\d{{3}})(?P<age>{_RUN})",
            r"\b(?:pain|hurts?)\b[a-z ]{0,24} (?P<pain>(?:\d|10)/10)\b",
            # No clock shows one end of these, so the other end is no time either.
            rf"(?<![\w:./-])(?:\d{{1,2}}[6-9]\d{_LINK}\d{{1,4}}|\d{{3,4}}{_LINK}\d{{1,2}}[6-9]\d|50/50){_NO_TIME}",
            # A range of times starts and ends on the quarter hour: "930 to 1030", but not "150 to 250".
            rf"(?<![\w:./-])(?:\d{_ODD}{_LINK}\d{{3}}|\d{{3}}{_LINK}\d{_ODD}){_NO_TIME}",
        )
    )
)


def without_quantities(text: str) -> str:
    """The text at the same length, so that positions still hold."""
    return _QUANTITY.sub(_hidden, text)


def _hidden(match: re.Match[str]) -> str:
    kept = match.start(match.lastgroup or 0) - match.start()
    return match[0][:kept] + "¢" * (len(match[0]) - kept)
