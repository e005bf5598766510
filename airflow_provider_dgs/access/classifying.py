"""Choose the tables to check before access is set, and close those whose checks did not finish."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from airflow_provider_dgs.access.applying import tables
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.recording import recording
from airflow_provider_dgs.catalog.settings import COLUMN_CLASS, PUBLIC, QUALITY_CLASS, TABLE_CLASS
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import fits, qualified
from airflow_provider_dgs.runtime.workspace import Workspace


def _pattern_for(where: Location, patterns: Sequence[str]) -> str | None:
    return next((each for each in patterns if fits(where.name, [each]) or fits(_label(where), [each])), None)


def _label(where: Location) -> str:
    return f"{where.schema}.{where.name}"


def listed(work: Workspace, sources: object, exclude: Sequence[str], patterns: Sequence[str]) -> list[dict[str, str]]:
    """List the tables that fit a pattern, each with the first pattern that it fits."""
    conn_id, found, _ = tables(work, sources, exclude)
    chosen = [
        {"conn_id": conn_id, "table": qualified(each.location), "label": _label(each.location), "pattern": pattern}
        for each in found
        if (pattern := _pattern_for(each.location, patterns))
    ]
    for pattern in (each for each in patterns if each not in {table["pattern"] for table in chosen}):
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
    """Withdraw the verdicts on tables whose checks did not finish, since those say nothing of today's rows.

    ``patterns`` are those of the tables with rules.
    """
    places = [each.location for each in tables(work, sources, exclude).tables]
    unrated = [each for each in places if _pattern_for(each, patterns) and qualified(each) not in rated]
    unscanned = [each for each in places if qualified(each) not in scanned]
    with recording(work, "governance DAG") as (_, editor):
        naming = Names(editor)
        for unchecked, withdraw in ((unrated, _withdraw_quality), (unscanned, _withdraw_public)):
            for entity in filter(None, map(naming.of, unchecked)):
                withdraw(editor, entity)
                work.log.warning(f"A check of {entity} did not finish, so its last verdict no longer counts.")
    return {"unrated": list(map(_label, unrated)), "unscanned": list(map(_label, unscanned))}


def _withdraw_quality(editor: Editor, table: Entity) -> None:
    if entry := editor.get(table):
        editor.note(entry, QUALITY_CLASS, None)


def _withdraw_public(editor: Editor, table: Entity) -> None:
    """Withdraw detection's word that a table's columns are public. What detection did find stays."""
    for entry in editor.under(table):
        for key in (COLUMN_CLASS, TABLE_CLASS):
            if entry.fact(key) == PUBLIC:
                editor.note(entry, key, None)
