"""The menu: its entries, grouped by who uses them. A page names its entry by setting ``section`` to the path."""

from __future__ import annotations

from typing import NamedTuple

from airflow_provider_dgs.web.access import Visit


class Entry(NamedTuple):
    path: str
    name: str
    #: The property of a visit that must be true for the page to open. None if any user may open it.
    right: str | None = None


_OVERSEER, _OFFICER = "sees_all", "is_officer"
#: A group opens on its first entry.
_GROUPS = {
    "Privacy officer": (
        Entry("/today", "Today", _OVERSEER),
        Entry("/requests", "Erasure requests", _OVERSEER),
        Entry("/access-requests", "Access requests", _OFFICER),
        Entry("/trace", "Trace"),
        Entry("/holds", "Legal holds", _OVERSEER),
        Entry("/suppressions", "Suppressions", _OVERSEER),
        Entry("/audit", "Audit", _OFFICER),
    ),
    "Data steward": (
        Entry("/catalog", "Catalog"),
        Entry("/quality", "Quality"),
        Entry("/filters", "Filters", _OVERSEER),
        Entry("/discover", "Discover", _OFFICER),
    ),
    "Operator": (
        Entry("/", "Overview"),
        Entry("/failures", "Failures"),
        Entry("/deletions", "Deletions"),
        Entry("/resources", "Resources"),
    ),
}


def menu_of(visit: Visit) -> dict[str, list[Entry]]:
    """Give, by group, the entries that a user may open."""
    return {
        group: [each for each in entries if each.right is None or getattr(visit, each.right)]
        for group, entries in _GROUPS.items()
    }
