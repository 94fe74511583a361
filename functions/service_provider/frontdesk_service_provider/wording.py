"""Pieces that several of this agent's answers share."""

from collections.abc import Sequence

from frontdesk_core.replies import Text, listed, paragraphs, say

MOST_LISTED = 12
_HOUR, _DAY = 60, 24 * 60


def duration(minutes: int) -> Text:
    """In the unit that people use: 90 minutes, 24 hours, 3 days."""
    if minutes > _DAY and minutes % _DAY == 0:
        return say("services.days", count=minutes // _DAY)
    if minutes % _HOUR == 0:
        return say("services.hours", count=minutes // _HOUR)
    return say("services.minutes", count=minutes)


def shortlist(heading: Text, lines: Sequence[Text]) -> Text:
    more = len(lines) - MOST_LISTED
    if more <= 1:  # the last line is no longer than saying that there is one more
        return listed(heading, lines)
    return paragraphs(listed(heading, lines[:MOST_LISTED]), say("services.more", count=more))


def first_few(names: Sequence[str], most: int = 5) -> list[Text]:
    if len(names) <= most + 1:
        return list(names)
    return [*names[:most], say("services.others", count=len(names) - most)]
