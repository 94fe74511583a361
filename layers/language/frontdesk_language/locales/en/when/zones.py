"""Rules for time zones as customers name them: "London time", "PST", "Israel time", "GMT+5:30"."""

import re

from frontdesk_language.locales.en.when.mention import Mention, Rule, Scan
from frontdesk_language.locales.en.when.places import REGIONS, zone_at_offset, zones_named

_NAMES = "|".join(sorted(REGIONS, key=len, reverse=True))
# These double as services and names, so they are zones only with "time" after them.
_ADJECTIVES = r"(?:polish|thai|swedish|turkish|chinese|japanese|korean|english|dutch|french|indian|austin|rio|bc)\b"
_EVERYDAY_WORDS = {"christmas", "easter", "wake", "center", "reunion", "general", "north", "south", "east", "west"}
_NO_PLACE = frozenset(
    re.findall(
        r"\w+",
        """a an the this that these what which any some every each no one same next last first second other another my
        your our their his her its ur local in on at by for from to of or and but if is was be as so not with i you we
        it have has got good great fine ok best better perfect ideal nice bad right wrong usual normal regular standard
        exact real new old only free spare enough more less long short much plenty latest earliest later earlier
        start starting finish end closing opening arrival appointment booking slot pickup pick drop up off lunch dinner
        tea bed nap school work home break play day night summer winter daylight term peak quiet busy part full half
        store shop salon clinic office business preferred suitable convenient available please thanks works suits
        change about around wait waiting travel extra sharp""",
    )
)


def _unclear(match: re.Match[str]) -> Mention:
    return Mention(unread=match[0], unknown_zone=True)


def _offset(match: re.Match[str], scan: Scan) -> Mention:
    past = int(match["minutes"] or 0) + {None: 0, "5": 30, "75": 45}[match["fraction"]]
    minutes = (int(match["hours"]) * 60 + past) * (-1 if match["sign"] in ("-", "minus") else 1)
    day = next((found.days[0] for found in scan.found if found.days), scan.today)
    zone = zone_at_offset(minutes, day) if past < 60 else None
    return Mention(zone=zone) if zone else _unclear(match)


def _place(match: re.Match[str], scan: Scan) -> Mention | None:
    name = match[1]
    if name in _EVERYDAY_WORDS or not any(found.clock or found.part for found in scan.found):
        return None
    if name == "us" and not scan.text.endswith(("§ ", "¤ ", "(", ", "), 0, match.start()):
        return None
    zones = zones_named(name)
    return None if zones is None else Mention(zone=zones[0]) if len(zones) == 1 else _unclear(match)


def _unknown_place(match: re.Match[str], scan: Scan) -> Mention | None:
    before = scan.text[max(0, match.start() - 40) : match.start()]
    if not (re.search(r"§(?:[ ,(¤]| on| in)*$", before) and any(found.clock for found in scan.found)):
        return None
    return None if _NO_PLACE & set(match[1].split()) or any(found.zone for found in scan.found) else _unclear(match)


_TIME = r" (?:standard |daylight |summer )?time(?: ?zone)?\b"
_MY_TIME = r"\bmy time\W{1,5}(?:(?:im|i am|i live|here) )?in (?:the )?"
_I_AM_IN = r"\b(?:im|i am|i live|ill be|based) in (?:the )?"
_THEN_MY_TIME = r"\b(?=.{0,120}\b(?:my|local) time\b)"
_WORDS = [rf"((?:[a-z]{{2,20}} ){{{more}}}[a-z]{{2,20}}?)" for more in (2, 1, 0)]
OFFSET_RULES: list[Rule] = [
    (
        re.compile(
            r"(?<![a-z])(?:utc|gmt) ?(?P<sign>[+-]|plus|minus) ?(?P<hours>\d\d??)"
            r"(?:\.(?P<fraction>5|75)|[:.]?(?P<minutes>\d\d))?\b"
        ),
        _offset,
    )
]
"""These hold digits that the rules for times would take for their own."""
RULES: list[Rule] = [
    *((re.compile(rf"\b{words}{_TIME}"), _place) for words in _WORDS),
    *((re.compile(rf"{_MY_TIME}{words}\b"), _place) for words in _WORDS),
    *((re.compile(rf"{_I_AM_IN}{words}{_THEN_MY_TIME}"), _place) for words in _WORDS),
    (
        re.compile(
            rf"(?:(?<=§ )|(?<=§ \()|(?<=§ in ))(?!{_ADJECTIVES})({_NAMES}|london|paris|berlin|tokyo|sydney|new york"
            r"|ireland|france|germany|italy|japan)\b"
        ),
        _place,
    ),
    (re.compile(rf"\b(?!(?:in|on) )((?:[a-z]{{2,20}} )??[a-z]{{2,20}}){_TIME}"), _unknown_place),
]
