"""The words around a phrase that turn it into a limit, a range or a refusal: "after", "to", "not"."""

import re
from collections.abc import Sequence

from frontdesk_language.spelling import ends_with
from frontdesk_language.when.mention import Mention

_CANNOT = r"(?:cant|couldnt|wont be able to|unable to|not able to) (?:do|make(?: it)?|come(?: in)?|be there|manage)"
_REFUSED = (
    rf"(?:not|except|excluding|never|no(?= \w+s\b)|apart from|other than|besides|instead of|rather than|avoid|{_CANNOT}"
)
_REFUSED += r"|(?:any\w*|every) (?:\w+ )?but|busy|away|working|at work|i work|unavailable|not (?:free|available))"
_RULED_OUT = re.compile(rf"\b{_REFUSED}(?: (?:on|at|in|for|the|a|any))* $")
_RULED_OUT_AFTER = re.compile(
    r" (?:(?:doesnt|dont|wont|does not|do not|will not) (?:work|suit)|(?:is|are) (?:no good|not good|not possible|out"
    r"|bad|impossible|too \w+)|(?:isnt|arent) (?:good|possible|ok)|im (?:busy|away|working)|i cant(?=$|[,.]))"
)
_BOUND = re.compile(
    rf"\b(?:(?P<not>not|no|nothing|never|{_CANNOT}|busy|working|at work|i work) (?:[a-z]+ ){{0,3}}?)?"
    r"(?P<word>after|from|later than|starting|past|before|by|until|till?|earlier than|sooner than)"
    r" (?:about |around |the )?$"
)
_ONWARDS = re.compile(r" (?:onwards?|or (?:later|after)|at the earliest|and after)\b")
_BY_WAY_OF = re.compile(r",? (?:so|and) (?:[a-z]+ ){0,4}(?P<word>after|before) (?:that|then)\b")
_FREE_FROM = re.compile(
    r"\bi (?:only )?(?:finish|get off|get out of|leave) (?:work|school) at $|\bi (?:finish|get off) at $"
)
_BUSY_FROM = re.compile(
    r"\b(?:have|need|got) to (?:leave|go|be (?:somewhere|elsewhere|home|at work|back)|pick up(?: \w+){1,2}) at $"
)
_AT_LATEST = re.compile(r" (?:or (?:earlier|before)|at the latest)\b")
_THROUGH = re.compile(r" ?(?:-|to|till?|until|through|thru) ?(?:the )?")
_LISTED = re.compile(r",? ?(?:or|and|nor|/)? ?(?:on )?")
_BETWEEN = re.compile(r"\bbetween (?:the )?$")


def are_joined(text: str, one: Mention, other: Mention) -> bool:
    gap = text[one.end : other.start]
    return bool(_THROUGH.fullmatch(gap)) or (gap in (" and ", " and the ") and ends_with(_BETWEEN, text, one.start))


def ruled_out(text: str, mentions: Sequence[Mention]) -> list[bool]:
    """A refusal covers a whole list: "not Monday or Tuesday"."""
    refused: list[bool] = []
    for index, mention in enumerate(mentions):
        gap = text[mentions[index - 1].end : mention.start] if index else ", "
        listed = gap != ", " and refused[-1] and bool(_LISTED.fullmatch(gap) or _THROUGH.fullmatch(gap))
        plural = text[max(0, mention.start - 3) : mention.start] == "no " and text[mention.end - 1] == "s"
        after = _RULED_OUT_AFTER.match(text, mention.end) is not None
        said = listed or plural or after or ends_with(_RULED_OUT, text, mention.start)
        refused.append(said if mention.role == "wanted" else mention.role == "ruled_out")
    return refused


def bound_of(text: str, mention: Mention) -> str | None:
    """`after`, `from`, `before` or `by`, when the phrase is a limit and not the time itself."""
    if mention.role in ("after", "before"):
        return mention.role
    if _ONWARDS.match(text, mention.end):
        return "from"
    if _AT_LATEST.match(text, mention.end):
        return "by"
    if by_way_of := _BY_WAY_OF.match(text, mention.end):
        return by_way_of["word"]
    if ends_with(_FREE_FROM, text, mention.start):
        return "from"
    if ends_with(_BUSY_FROM, text, mention.start) and mention.clock:
        return "before"
    match = _BOUND.search(text, max(0, mention.start - 70), mention.start)
    if match is None:
        return None
    if mention.role == "ruled_out":
        return "before" if match["word"] in ("after", "later than", "past", "from", "starting") else "from"
    if match["word"] in ("after", "later than", "past"):
        return "by" if match["not"] else "after"
    if match["word"] in ("from", "starting"):
        return "before" if match["not"] else "from"
    return "from" if match["not"] else "before" if match["word"] in ("before", "earlier than", "sooner than") else "by"
