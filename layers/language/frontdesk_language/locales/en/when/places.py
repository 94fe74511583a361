"""The zone of a region, city, country or offset from UTC."""

import datetime as dt
import zoneinfo
from functools import cache
from importlib.resources import files

from frontdesk_language.locales.en.spelling import plain

# People write EST all year round, so an abbreviation stands for its region rather than for a fixed offset.
# A country with a few far islands or one outlying zone stands for its mainland.
_REGIONS = {
    "America/New_York": "et|est|edt|eastern|east coast|nyc|ny|boston|miami|florida|dc|atlanta|philadelphia|ohio",
    "America/Toronto": "ontario|quebec|ottawa",
    "America/Halifax": "atlantic|adt|nova scotia",
    "America/St_Johns": "nst|ndt|newfoundland",
    "America/Chicago": "ct|cst|cdt|central|texas|dallas|houston|austin|illinois",
    "America/Denver": "mt|mst|mdt|mountain|colorado|utah",
    "America/Edmonton": "alberta|calgary",
    "America/Phoenix": "arizona",
    "America/Los_Angeles": "pt|pst|pdt|pacific|west coast|california|la|san francisco|seattle|vegas|las vegas|oregon",
    "America/Vancouver": "bc|british columbia",
    "America/Anchorage": "akst|alaska",
    "America/Sao_Paulo": "brt|brasilia|rio",
    "America/Santiago": "chile",
    "Pacific/Honolulu": "hst|hawaii",
    "UTC": "utc|gmt|zulu|greenwich|greenwich mean",
    "Europe/London": "bst|uk|british|england|english|britain|united kingdom|scotland|scottish|wales|edinburgh",
    "Europe/Dublin": "irish",
    "Europe/Lisbon": "portugal|portuguese|western european",
    "Europe/Paris": "cet|cest|central european|central europe|french",
    "Europe/Amsterdam": "dutch|holland",
    "Europe/Berlin": "german|munich|frankfurt",
    "Europe/Zurich": "swiss|geneva",
    "Europe/Stockholm": "swedish",
    "Europe/Warsaw": "polish",
    "Europe/Madrid": "spanish|spain|barcelona",
    "Europe/Rome": "italian|milan",
    "Europe/Athens": "eet|eest|eastern european|greek",
    "Europe/Kyiv": "ukraine",
    "Europe/Istanbul": "turkish",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast|south african|cape town",
    "Asia/Jerusalem": "israeli|tel aviv",
    "Asia/Dubai": "uae|gulf|abu dhabi",
    "Asia/Riyadh": "saudi",
    "Asia/Karachi": "pkt",
    "Asia/Kolkata": "ist|india|indian|delhi|new delhi|mumbai|bangalore|chennai",
    "Asia/Bangkok": "thai",
    "Asia/Shanghai": "china|chinese|beijing",
    "Asia/Hong_Kong": "hkt|hk",
    "Asia/Singapore": "sgt",
    "Asia/Manila": "philippine",
    "Asia/Seoul": "kst|korea|korean|south korea",
    "Asia/Tokyo": "jst|japanese",
    "Australia/Perth": "awst|western australia",
    "Australia/Adelaide": "acst|acdt|south australia|australian central",
    "Australia/Brisbane": "queensland",
    "Australia/Sydney": "aest|aedt|nsw|australian eastern",
    "Pacific/Auckland": "nzst|nzdt|nz|new zealand|wellington",
}
REGIONS = {name: zone for zone, names in _REGIONS.items() for name in names.split("|")}
_UNCLEAR = (
    "us", "usa", "american", "america", "canadian", "australian", "aussie", "brazilian", "mexican", "russian",
    "europe", "european", "georgia", "jersey", "washington",
)  # fmt: skip
_BEST_KNOWN = ("Asia/Kolkata", "Australia/Adelaide", "Australia/Darwin", "Asia/Yangon")


def zones_named(name: str) -> tuple[str, ...] | None:
    """One zone for a clear name, none or several for a place that is unclear, and `None` for any other word."""
    if name in REGIONS:
        return (REGIONS[name],)
    if name in _UNCLEAR:
        return ()
    return _countries().get(name) or _cities().get(name)


def zone_at_offset(minutes: int, day: dt.date) -> str | None:
    if minutes % 60 == 0:
        # The Etc zones count the other way round.
        return f"Etc/GMT{-minutes // 60:+d}" if -12 * 60 <= minutes <= 14 * 60 else None
    zones = (*_BEST_KNOWN, *(row[2] for row in _table("zone.tab")))
    return next((zone for zone in zones if _offset(zone, day) == dt.timedelta(minutes=minutes)), None)


def _offset(zone: str, day: dt.date) -> dt.timedelta | None:
    return _zone(zone).utcoffset(dt.datetime.combine(day, dt.time(12)))


@cache
def _zone(name: str) -> zoneinfo.ZoneInfo:
    """`ZoneInfo` itself holds on to only a few, and would read hundreds of files again for each offset."""
    return zoneinfo.ZoneInfo(name)


@cache
def _table(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath("zoneinfo").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


@cache
def _countries() -> dict[str, tuple[str, ...]]:
    by_code: dict[str, dict[object, str]] = {}
    for code, _, zone, *_ in _table("zone.tab"):
        # Zones that differ only in their history count as one.
        clocks = _offset(zone, dt.date(2030, 1, 15)), _offset(zone, dt.date(2030, 7, 15))
        by_code.setdefault(code, {}).setdefault(clocks, zone)
    names = {code: plain(name).replace("&", "and") for code, name in _table("iso3166.tab")}
    return {names[code]: tuple(zones.values()) for code, zones in by_code.items()}


@cache
def _cities() -> dict[str, tuple[str, ...]]:
    zones = sorted(zone for zone in zoneinfo.available_timezones() if "/" in zone and not zone.startswith("Etc"))
    return {zone.rpartition("/")[2].replace("_", " ").lower(): (zone,) for zone in zones}
