"""Rules for days known by name. They only give the date: whether the business is open is for its own file to say."""

import datetime as dt
import re
from collections.abc import Callable

from frontdesk_language.locales.en.when.almanac import next_weekday
from frontdesk_language.locales.en.when.mention import Mention, Scan, region_of, rules

_MONDAY, _THURSDAY, _SUNDAY = 0, 3, 6
DateInYear = Callable[[int], dt.date]


def _fixed(month: int, day: int) -> DateInYear:
    return lambda year: dt.date(year, month, day)


def _first_from(weekday: int, month: int, day: int) -> DateInYear:
    return lambda year: next_weekday(dt.date(year, month, day) - dt.timedelta(1), weekday)


def _easter(days_on: int) -> DateInYear:
    def in_year(year: int) -> dt.date:
        century, golden = year // 100, year % 19
        moon = (century - century // 4 - (8 * century + 13) // 25 + 19 * golden + 15) % 30
        moon -= moon == 29 or (moon == 28 and golden > 10)
        return next_weekday(dt.date(year, 3, 21) + dt.timedelta(moon), _SUNDAY) + dt.timedelta(days_on)

    return in_year


_HOLIDAYS: dict[str, DateInYear] = {
    "(?:christmas|xmas) eve": _fixed(12, 24),
    "(?:christmas|xmas)(?: day)?": _fixed(12, 25),
    "boxing day": _fixed(12, 26),
    "new years? eve|nye": _fixed(12, 31),
    "new years(?: day)?": _fixed(1, 1),
    r"(?:(?:st\.?|saint) )?valentines?(?: day)?": _fixed(2, 14),
    r"(?:st\.?|saint) (?:patricks|paddys)(?: day)?": _fixed(3, 17),
    "canada day": _fixed(7, 1),
    "independence day": _fixed(7, 4),
    "halloween": _fixed(10, 31),
    "veterans day|remembrance day": _fixed(11, 11),
    "(?:^|(?<=on )|(?<=open )|(?<=for )|(?<=before )|(?<=after ))good friday": _easter(-2),
    "easter monday": _easter(1),
    "easter(?: sunday| day)?": _easter(0),
    "mothers day": _first_from(_SUNDAY, 5, 8),
    "memorial day": _first_from(_MONDAY, 5, 25),
    "fathers day": _first_from(_SUNDAY, 6, 15),
    "labou?r day": _first_from(_MONDAY, 9, 1),
    "thanksgiving(?: day)?": _first_from(_THURSDAY, 11, 22),
    "black friday": _first_from(_THURSDAY + 1, 11, 23),
}
_REGIONAL: dict[tuple[str, str], DateInYear] = {
    ("CA", "thanksgiving"): _first_from(_MONDAY, 10, 8),
    ("GB", "mothers"): _easter(-21),
    ("IE", "mothers"): _easter(-21),
    ("AU", "fathers"): _first_from(_SUNDAY, 9, 1),
    ("NZ", "fathers"): _first_from(_SUNDAY, 9, 1),
}
_NORTH_AMERICAN = ("independence", "memorial", "labor", "labour")


def _holiday(match: re.Match[str], scan: Scan) -> Mention | None:
    region, word = region_of(scan.situation), match[0].split()[0]
    if word in _NORTH_AMERICAN and region not in ("US", "CA"):
        return None
    usual = list(_HOLIDAYS.values())[(match.lastindex or 1) - 1]
    in_year = _REGIONAL.get((region, word), usual)
    day = in_year(scan.today.year)
    return Mention(days=(day if day >= scan.today else in_year(scan.today.year + 1),))


RULES = rules(("|".join(rf"({name})\b" for name in _HOLIDAYS), _holiday))
