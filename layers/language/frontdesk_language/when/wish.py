"""Puts the phrases of one request together: "after 3 next week, not Monday" is a single wish."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import replace
from zoneinfo import ZoneInfo

from frontdesk_core.commands import When
from frontdesk_core.hours import MINUTES_A_DAY
from frontdesk_language.situation import Situation
from frontdesk_language.spelling import ends_with
from frontdesk_language.when import clock, dates, days, holidays, stretches, zones
from frontdesk_language.when.anchors import anchored
from frontdesk_language.when.limits import are_joined, bound_of, ruled_out
from frontdesk_language.when.mention import Mention, Scan, days_from, local_now
from frontdesk_language.when.meridiem import clock_readings, time_at

OPEN_ENDED_DAYS = 14

_CORRECTS = re.compile(
    r"\b(?:sorry|i meant?|actually|make (?:it|that)|no wait|scratch that|oops|or rather|no(?=,? $))\b(?!.*\b(?:or|too"
    r"|also)\b)"
)
_SAME_TIME = re.compile(r"\bsame (?:time|slot|hour)\b")
_RULES = [
    *stretches.NARROW_RULES, *holidays.RULES, *dates.RULES, *days.RULES, *stretches.RULES, *clock.RULES, *zones.RULES
]  # fmt: skip
_WEEK_OF = re.compile(r"\bweek (?:of|commencing|starting|beginning) (?:the )?$")


def find_mentions(text: str, situation: Situation) -> list[Mention]:
    scan = Scan(text, situation)
    scan.apply(_RULES)
    zone = next((mention.zone for mention in scan.found if mention.zone), None)
    if zone and situation.now.astimezone(ZoneInfo(zone)).date() != scan.today and situation.business:
        # "Tomorrow at 9, Tokyo time" counts from the day that it is in Tokyo.
        return find_mentions(
            text, replace(situation, business=situation.business.model_copy(update={"timezone": zone}))
        )
    return anchored(text, sorted(scan.found, key=lambda mention: mention.start))


def wish(text: str, mentions: Sequence[Mention], situation: Situation) -> When | None:
    when = When(zone=next((mention.zone for mention in mentions if mention.zone), None))
    dated = _days_still_meant(mentions, text, local_now(situation).date())
    _add_days(when, text, _placed(dated, text), situation)
    _add_times(when, text, mentions, situation)
    if when.time and when.time.hour < 5 and len(when.days) == 1 and _is_a_night(text, dated):
        when.days = [when.days[0] + dt.timedelta(1)]
    has_time = bool(when.time or when.either_time or when.earliest or when.latest)
    for mention in mentions:
        if mention.shift and (mention.shift_minutes or not (has_time or when.days)):
            when.shift, when.shift_minutes = mention.shift, mention.shift_minutes
        if mention.minute is not None and not has_time:
            when.minute = mention.minute
        when.soonest |= mention.soonest and not (when.time or when.either_time)
    if len(when.days) == 7 and re.search(r"\bsame time (?:next|the following) week", text):
        when.days, when.shift, when.shift_minutes = [], "later", 7 * MINUTES_A_DAY
    elif not has_time and _SAME_TIME.search(text):
        when.same_time = True
    return when if when != When() else None


def mentioned(text: str, mentions: Sequence[Mention], situation: Situation) -> tuple[list[dt.date], list[dt.time]]:
    """The dates and times named, one reading of each. A range gives its ends."""
    placed = _placed([mention for mention in mentions if mention.days], text)
    named = [day for mention in placed for day in (mention.days[0], mention.days[-1])]
    context = When(days=named, zone=next((mention.zone for mention in mentions if mention.zone), None))
    times = [readings[0] for _, readings in clock_readings(text, mentions, context, situation)]
    if not times and any(mention.is_now for mention in mentions):
        times = [local_now(situation).time().replace(second=0, microsecond=0)]
    return list(dict.fromkeys(named)), list(dict.fromkeys(times))


def _is_a_night(text: str, dated: list[Mention]) -> bool:
    """The small hours of "Friday night" fall on Saturday."""
    return any(text.startswith(("night", " night"), mention.end) for mention in dated)


def _days_still_meant(said: Sequence[Mention], text: str, today: dt.date) -> list[Mention]:
    """Without a day that the next one corrects, and without past days when another time is asked for."""
    mentions, soonest = [mention for mention in said if mention.days], any(mention.soonest for mention in said)
    meant, refused = [], ruled_out(text, mentions)
    for index, mention in enumerate(mentions):
        gap = text[mention.end : mentions[index + 1].start] if index + 1 < len(mentions) else ""
        corrected = 0 < len(gap) < 45 and _CORRECTS.search(gap) and not any(refused[index : index + 2])
        narrowed = corrected and mention.is_range and mentions[index + 1].weekdays
        if not corrected or narrowed:
            meant.append(mention)
    coming = [mention for mention in meant if mention.days[-1] >= today]
    return coming if coming or soonest else meant


def _placed(mentions: list[Mention], text: str) -> list[Mention]:
    """Moves bare weekdays into the stretch named with them: "Tuesday or Wednesday next week"."""
    stretch = next((mention for mention in mentions if mention.is_range and not mention.weekdays), None)
    if stretch is None or ruled_out(text, [stretch])[0]:
        return mentions
    placed, narrowed = [], False
    for mention, refused in zip(mentions, ruled_out(text, mentions), strict=True):
        inside = tuple(day for day in stretch.days if day.weekday() in mention.weekdays)
        gap = text[min(mention.end, stretch.end) : max(mention.start, stretch.start)]
        if inside and not re.fullmatch(r",? or (?:\w+ ){0,2}", gap):
            mention = replace(mention, days=inside, is_range=len(inside) > 1)
            narrowed |= not refused
        placed.append(mention)
    return [mention for mention in placed if not (narrowed and mention is stretch)]


def _add_days(when: When, text: str, mentions: list[Mention], situation: Situation) -> None:
    today, one_day = local_now(situation).date(), dt.timedelta(1)
    wanted: set[dt.date] = set()
    first = last = None
    for index, (mention, refused) in enumerate(zip(mentions, ruled_out(text, mentions), strict=True)):
        covered = mention.days
        ends_range = index > 0 and are_joined(text, mentions[index - 1], mention)
        starts_range = index + 1 < len(mentions) and are_joined(text, mention, mentions[index + 1])
        if ends_range:
            start, end = mentions[index - 1].days[0], covered[-1]
            covered = days_from(start, end + dt.timedelta(7 if end < start else 0))
        elif ends_with(_WEEK_OF, text, mention.start):
            monday = covered[0] - dt.timedelta(covered[0].weekday())
            covered = days_from(max(monday, min(today, covered[0])), monday + dt.timedelta(6))
        bound = None if ends_range or starts_range or len(covered) > len(mention.days) else bound_of(text, mention)
        if bound in ("after", "from"):
            first = covered[-1] + one_day if bound == "after" else covered[0]
        elif bound:
            last = covered[0] - one_day if bound == "before" else covered[-1]
        elif refused and mention.weekdays:
            when.not_weekdays = sorted({*when.not_weekdays, *mention.weekdays, *(day.weekday() for day in covered)})
        elif refused:
            when.not_days += covered
        elif mention.either_day and len(mentions) == 1:
            when.either_day = list(mention.either_day)
        else:
            wanted.update(covered)
    if (first or last) and not wanted:
        start = first or today
        wanted.update(days_from(start, last or start + dt.timedelta(OPEN_ENDED_DAYS - 1)))
    wanted = {day for day in wanted if (first or day) <= day <= (last or day)} or wanted
    if len(wanted) == 1 and not wanted & set(when.not_days):
        # "Not this Monday, the 15th": the day named outright wins.
        when.not_weekdays = [weekday for weekday in when.not_weekdays if weekday != min(wanted).weekday()]
    when.days = sorted(day for day in wanted if day not in when.not_days and day.weekday() not in when.not_weekdays)


def _add_times(when: When, text: str, mentions: Sequence[Mention], situation: Situation) -> None:
    parts = [mention for mention in mentions if mention.part]
    windows = []
    for mention, refused in zip(parts, ruled_out(text, parts), strict=True):
        start, end = mention.part or (None, None)
        windows.append(((end, None) if start is None else (None, start)) if refused else (start, end))
    if windows:
        starts, ends = [start for start, _ in windows], [end for _, end in windows]
        when.earliest = None if None in starts else min(start for start in starts if start)
        when.latest = None if None in ends else max(end for end in ends if end)

    clocks = clock_readings(text, mentions, when, situation)
    refusals = ruled_out(text, [mention for mention, _ in clocks])
    exact: list[list[dt.time]] = []
    for index, (mention, readings) in enumerate(clocks):
        bound = bound_of(text, mention)
        if index + 1 < len(clocks) and are_joined(text, mention, clocks[index + 1][0]):
            when.earliest = readings[0]
        elif index and are_joined(text, clocks[index - 1][0], mention):
            when.latest = readings[0]
        elif bound in ("after", "from"):
            # Where the doors open at 7, "after 7" in the morning would rule out nothing.
            when.earliest = max(readings) if min(readings).hour <= 8 else readings[0]
        elif bound:
            limit = readings[0] if bound == "before" else _just_after(readings[0])
            when.latest = min(limit, when.latest or limit)
        elif not refusals[index]:
            exact.append(readings)
        else:
            when.not_times += readings
    if len(exact) > 1 and re.search(r"\bor\b", text[clocks[0][0].end : clocks[-1][0].start]):
        times = [readings[0] for readings in exact]
        when.earliest, when.latest = min(times), _just_after(max(times))
    elif exact:
        # Of two times with no "or" between them, the later one corrects the earlier.
        when.earliest = when.latest = None
        when.time, when.either_time = (exact[-1][0], []) if len(exact[-1]) == 1 else (None, sorted(exact[-1]))
    if when.earliest and when.latest and when.latest <= when.earliest:
        when.latest = None


def _just_after(time: dt.time) -> dt.time:
    return time_at(min(time.hour * 60 + time.minute + 1, MINUTES_A_DAY - 1))
