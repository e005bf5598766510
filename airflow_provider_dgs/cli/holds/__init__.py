"""The commands for legal holds."""

from __future__ import annotations

from airflow_provider_dgs.cli.requests import SUBJECT_FLAGS
from airflow_provider_dgs.cli.table import CONN, JSON, Command, option, reason, repeatable, switch

_WHAT = [
    *SUBJECT_FLAGS,
    repeatable("--item", "ID", "an item, with its descendants"),
    repeatable("--resource", "ID", "a resource in `dgs resources list`"),
    repeatable("--table", "NAME", "a table behind --via, tracked or not"),
    repeatable("--url", "URL", "a file, or a folder with all that is under it, tracked or not"),
    option("--via", "CONN", "the connection that leads to --table or --url"),
]
_REASON = reason("why")
_REFERENCE = option("--reference", "TEXT", "your own name for the matter; certificates show it")
_BY = option("--by", "NAME", "who decided (default: your user name)")
_HOLD = option("hold", "HOLD", "the hold's number in `dgs holds list`")
_OUT = option("--out", "FILE", "the ZIP file to write, which only you can read", required=True)
_WHO = option("--by", "NAME", "who exports, for the audit trail (default: your user name)")
_ALL = switch("--all", "also those that were released")

COMMANDS = [
    Command(
        "holds",
        "Keep data from deletion for legal reasons",
        commands=[
            Command(
                "place",
                "Stop all deletion of some subjects, items or resources",
                "holds.place",
                [*_WHAT, _REASON, _REFERENCE, _BY, CONN, JSON],
            ),
            Command("list", "List the legal holds in force", "holds.listing", [_ALL, CONN, JSON]),
            Command(
                "export", "Write the data under a hold to a ZIP file", "holds.export", [_HOLD, _OUT, _WHO, CONN, JSON]
            ),
            Command(
                "release",
                "End a hold, and destroy the versions kept for it",
                "holds.release",
                [_HOLD, _REASON, _BY, CONN, JSON],
            ),
        ],
    )
]
