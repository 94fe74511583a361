"""Expands the files in `templates/`: one request a line, with `(this|that)` choices and `{slot}` fillers."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

_SLOTS = {
    "service": ["{S}"], "provider": ["{V}"], "day": ["{D}"], "time": ["{T}"], "email": ["{E}"], "phone": ["{P}"],
    "name": ["{N}"], "id": ["5", "12", "88", "403", "12345"],
    "appt": ["appointment"] * 5 + ["{S}"] * 4 + ["booking"] * 3 + ["reservation", "visit", "{S} appointment"],
    "when": ["{D}", "on {D}", "{D} at {T}", "{D} {T}", "at {T}", "on {D} at {T}", "at {T} on {D}"],
    "tier": ["premium", "enterprise", "standard"],
    "plan": ["plan", "subscription", "membership"],
    "money": ["$40", "£25", "60 dollars", "€85", "$12.50"],
    "want": [
        "i want to", "i'd like to", "i need to", "i would like to", "can i", "could i", "please can i",
        "is it possible to", "i was hoping to", "we'd like to", "help me", "i have to", "need to",
        "any chance i could", "i was wondering if i could", "would it be ok to",
    ],
    "please": ["please", "can you", "could you", "could you please", "would you", "", "", "i need you to", "kindly"],
    "person": [
        "a person", "a human", "a real person", "someone", "somebody", "an agent", "a member of staff",
        "the manager", "a human being", "a representative", "the receptionist", "an actual person", "a live agent",
        "an operator", "an employee", "a supervisor", "an advisor",
    ],
}  # fmt: skip


@dataclass(frozen=True)
class Template:
    labels: tuple[str, ...]
    """Any one of these is right."""
    text: str

    def wording(self, chance: random.Random) -> str:
        text = self.text
        while "(" in text:
            text = re.sub(r"\(([^()]*)\)", lambda found: chance.choice(found[1].split("|")), text)
        return re.sub(r"\{([a-z]+)\}", lambda found: chance.choice(_SLOTS[found[1]]), text)


def read_templates(path: Path) -> list[Template]:
    found = []
    labels: tuple[str, ...] = ()
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            labels = tuple(line.strip("[]").split())
        elif line and not line.startswith("#"):
            found.append(Template(labels, line))
    return found
