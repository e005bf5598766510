"""Choose the tables to check before access is set, and close those whose checks did not finish."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from airflow_provider_dgs.access import classes
from airflow_provider_dgs.access.applying import tables
from airflow_provider_dgs.catalog.filling import base
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.table_names import fits, qualified
from airflow_provider_dgs.runtime.workspace import Workspace


def _pattern_for(where: Location, patterns: Sequence[str]) -> str | None:
    return next((each for each in patterns if fits(where.name, [each]) or fits(_label(where), [each])), None)


def _label(where: Location) -> str:
    return f"{where.schema}.{where.name}"


def listed(work: Workspace, sources: object, exclude: Sequence[str], patterns: Sequence[str]) -> list[dict[str, str]]:
    """Those that fit a pattern, each with the first that it fits."""
    conn_id, found, _ = tables(work, sources, exclude)
    chosen = [
        {"conn_id": conn_id, "table": qualified(each.location), "label": _label(each.location), "pattern": pattern}
        for each in found
        if (pattern := _pattern_for(each.location, patterns))
    ]
    for pattern in (each for each in patterns if each not in {own["pattern"] for own in chosen}):
        work.log.warning(f"No table goes by the pattern {pattern!r}.")
    return chosen


def close_unchecked(
    work: Workspace,
    sources: object,
    exclude: Sequence[str],
    patterns: Sequence[str],
    *,
    rated: Collection[str],
    scanned: Collection[str],
) -> dict[str, list[str]]:
    """An earlier verdict on a table says nothing of today's rows, so it must not keep the table open.

    ``patterns`` are those of the tables with rules.
    """
    places = [each.location for each in tables(work, sources, exclude).tables]
    unrated = [each for each in places if _pattern_for(each, patterns) and qualified(each) not in rated]
    unscanned = [each for each in places if qualified(each) not in scanned]
    with base.recording(work, "governance DAG") as (_, editor):
        naming = Names(editor)
        for own, withdraw in ((unrated, classes.withdraw_quality), (unscanned, classes.withdraw_public)):
            for entity in filter(None, map(naming.of, own)):
                withdraw(editor, entity)
                work.log.warning(f"A check of {entity} did not finish, so its last verdict no longer counts.")
    return {"unrated": list(map(_label, unrated)), "unscanned": list(map(_label, unscanned))}
