"""Days given by way of another day: "two days after the 10th", "the Friday before Easter"."""

import datetime as dt
import re
from dataclasses import replace

from frontdesk_language.locales.en.when.almanac import UNIT, WEEKDAY, later_by, monday_of, next_weekday
from frontdesk_language.locales.en.when.mention import Mention, days_from
from frontdesk_language.locales.en.when.numbers import COUNT, ORDINAL, value

_COUNTED = re.compile(rf"\b(?:(?P<count>{COUNT}) {UNIT}|(?:the )?day) (?P<way>after|before|from) (?:the )?$")
_WEEK = (
    r"\b(?:the )?(?:week (?:(?P<of>of)|(?P<ending>ending)|commencing|comm|starting|beginning)(?: on| from)?|w/[cb]|wc"
    r"|(?P<ends>w/e))[.:]? (?:the )?"
)
_WEEK_OF = re.compile(rf",? (?:in |of |during )?{_WEEK}")
_WHOLE_WEEK = re.compile(rf"{_WEEK}$")
_LISTED = re.compile(r",? (?:or|and|to) |, | ?[/-] ?")


def anchored(text: str, mentions: list[Mention], today: dt.date) -> list[Mention]:
    """Makes one mention of each such phrase. `mentions` are in the order of the text."""
    joined: list[Mention] = []
    for mention in mentions:
        if joined and mention.clock and mention.half in ("am", "pm"):
            _share_half(text, joined[-1], mention)
        if len(mention.days) != 1:
            joined.append(mention)
            continue
        anchor, free_from = mention.days[0], joined[-1].end if joined else 0
        weekdays, gap = joined[-1].weekdays if joined else (), text[free_from : mention.start]
        counted = _COUNTED.search(text, max(free_from, mention.start - 40), mention.start)
        if weekdays and _WEEK_OF.fullmatch(gap):
            days = tuple(monday_of(anchor) + dt.timedelta(weekday) for weekday in weekdays)
            mention = Mention(days=days, is_range=len(days) > 1, start=joined.pop().start, end=mention.end)
        elif week := _WHOLE_WEEK.search(text, max(free_from, mention.start - 40), mention.start):
            mention = Mention(
                days=_week_around(anchor, week, today), is_range=True, start=week.start(), end=mention.end
            )
        elif weekdays == (5, 6) and gap in (" of ", " of the "):
            days = days_from(monday_of(anchor) + dt.timedelta(5), monday_of(anchor) + dt.timedelta(6))
            mention = Mention(days=days, is_range=True, start=joined.pop().start, end=mention.end)
        elif mention.weekdays and joined and _is_next_week(text, joined[-1]) and _LISTED.fullmatch(gap):
            # One "next" serves the whole of "next Tuesday or Wednesday".
            day = monday_of(joined[-1].days[0]) + dt.timedelta(mention.weekdays[0])
            mention = replace(mention, days=(day,), weekdays=()) if day > joined[-1].days[0] else mention
        elif len(weekdays) == 1 and gap in (" after ", " before ") and text[free_from - 1] != "s":
            day = next_weekday(anchor - dt.timedelta(8 * (gap == " before ")), weekdays[0])
            mention = Mention(days=(day,), start=joined.pop().start, end=mention.end)
        elif _names_the_month(text, joined, mention):
            month = joined.pop()
            days = tuple(day for day in month.days if day.day == anchor.day)
            mention = Mention(days=days, start=month.start, end=mention.end)
        elif counted and _is_one_day(text, counted):
            count = value(counted["count"] or "a") * (-1 if counted["way"] == "before" else 1)
            day = later_by(anchor, count, counted["unit"] or "day")
            mention = replace(mention, days=(day,), weekdays=(), either_day=(), start=counted.start())
        joined.append(mention)
    return joined


def _share_half(text: str, earlier: Mention, mention: Mention) -> None:
    """One "pm" serves both hours of "7 or 8pm"."""
    alike = earlier.clock and mention.clock and earlier.clock[0] % 12 <= mention.clock[0] % 12
    if alike and not earlier.half and text[earlier.end : mention.start] in (" or ", "/"):
        earlier.half = mention.half


def _week_around(day: dt.date, said: re.Match[str], today: dt.date) -> tuple[dt.date, ...]:
    if said["ending"] or said["ends"]:
        days = days_from(monday_of(day), day)
    elif said["of"]:
        days = days_from(monday_of(day), monday_of(day) + dt.timedelta(6))
    else:
        days = days_from(day, day + dt.timedelta(6))
    return tuple(one for one in days if one >= today) or days


def _is_next_week(text: str, mention: Mention) -> bool:
    return len(mention.days) == 1 and re.fullmatch(rf"next {WEEKDAY}", text[mention.start : mention.end]) is not None


def _names_the_month(text: str, earlier: list[Mention], mention: Mention) -> bool:
    """As "next month" does in "next month, on the 12th"."""
    if not earlier or len(earlier[-1].days) < 15 or mention.days[0].day not in {day.day for day in earlier[-1].days}:
        return False
    return re.fullmatch(rf",? (?:on )?the {ORDINAL}", text[earlier[-1].end : mention.end]) is not None


def _is_one_day(text: str, counted: re.Match[str]) -> bool:
    """Unlike "a day after Monday that suits" or "which day before Friday"."""
    if counted["count"]:
        return not counted[0].startswith("a day")
    return counted["way"] != "from" and (counted[0].startswith("the") or counted.start() == 0)
