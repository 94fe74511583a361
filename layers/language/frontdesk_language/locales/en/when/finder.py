"""Finds the phrases about time in a text, by running the rules from the strictest to the loosest."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from frontdesk_language.locales.en.when import clock, dates, days, holidays, stretches, zones
from frontdesk_language.locales.en.when.anchors import anchored
from frontdesk_language.locales.en.when.mention import Mention, Scan
from frontdesk_language.locales.en.when.quantities import without_quantities
from frontdesk_language.situation import Situation

_RULES = [
    *stretches.NARROW_RULES, *holidays.RULES, *dates.RULES, *days.RULES, *stretches.RULES, *zones.OFFSET_RULES,
    *clock.RULES, *zones.RULES,
]  # fmt: skip


def find_mentions(text: str, situation: Situation) -> list[Mention]:
    scan = _scanned(text, situation)
    zone = next((mention.zone for mention in scan.found if mention.zone), None)
    if zone and situation.now.astimezone(ZoneInfo(zone)).date() != scan.today and situation.business:
        # "Tomorrow at 9, Tokyo time" counts from the day that it is in Tokyo.
        scan = _scanned(text, replace(situation, business=situation.business.model_copy(update={"timezone": zone})))
    return anchored(text, sorted(scan.found, key=lambda mention: mention.start), scan.today)


def _scanned(text: str, situation: Situation) -> Scan:
    scan = Scan(without_quantities(text), situation)
    scan.apply(_RULES)
    return scan
