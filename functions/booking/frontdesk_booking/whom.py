"""Whom a visit is for, when not the customer: "Olive", or "my son"."""

from frontdesk_core.replies import Text, say

_POSSESSIVES = {"my", "our"}
"""How `for_name` marks a relation."""


def addressed(for_name: str) -> Text:
    first, _, rest = for_name.partition(" ")
    return say("booking.your_relation", relation=rest) if rest and first.casefold() in _POSSESSIVES else for_name


def is_same(one: str | None, other: str | None) -> bool:
    """Olive is also "Olive Park" and "my daughter Olive"."""
    these, those = (set((name or "").casefold().replace(",", " ").split()) - _POSSESSIVES for name in (one, other))
    return bool(these and those) and (these <= those or those <= these)
