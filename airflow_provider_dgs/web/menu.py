"""The menu: its entries, grouped by who uses them. A page names its entry by setting ``section`` to the path."""

from __future__ import annotations

from typing import NamedTuple

from airflow_provider_dgs.web.visits import Visit


class MenuEntry(NamedTuple):
    path: str
    name: str
    #: The property of a visit that must be true for the page to open. None if any user may open it.
    right: str | None = None


_OVERSEER, _OFFICER = "sees_all", "is_officer"
#: A group opens on its first entry.
_GROUPS = {
    "Privacy officer": (
        MenuEntry("/today", "Today", _OVERSEER),
        MenuEntry("/requests", "Erasure requests", _OVERSEER),
        MenuEntry("/access-requests", "Access requests", _OFFICER),
        MenuEntry("/trace", "Trace"),
        MenuEntry("/holds", "Legal holds", _OVERSEER),
        MenuEntry("/suppressions", "Suppressions", _OVERSEER),
        MenuEntry("/audit", "Audit", _OFFICER),
    ),
    "Data steward": (
        MenuEntry("/catalog", "Catalog"),
        MenuEntry("/quality", "Quality"),
        MenuEntry("/filters", "Filters", _OVERSEER),
        MenuEntry("/discover", "Discover", _OFFICER),
    ),
    "Operator": (
        MenuEntry("/", "Overview"),
        MenuEntry("/failures", "Failures"),
        MenuEntry("/deletions", "Deletions"),
        MenuEntry("/resources", "Resources"),
    ),
}


def menu_of(visit: Visit) -> dict[str, list[MenuEntry]]:
    """Give, by group, the entries that a user may open."""
    return {
        group: [each for each in entries if each.right is None or getattr(visit, each.right)]
        for group, entries in _GROUPS.items()
    }
