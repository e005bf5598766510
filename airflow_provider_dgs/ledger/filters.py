"""Filters' criteria. They are shared by all contexts."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from airflow_provider_dgs.filtering.criteria import Criterion, parse
from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.model.errors import NotFoundError
from airflow_provider_dgs.model.items import Change
from airflow_provider_dgs.model.text import first_few
from airflow_provider_dgs.model.versions import require_version, version_of

_KIND = "filter"
_Definitions = dict[str, list[dict[str, Any]]]


class Filters(LedgerPart):
    """The filters that tasks can name."""

    @command()
    def replace(self, tx: Tx, who: str, criteria: Sequence[Criterion]) -> dict[str, int]:
        """Give the filters that the criteria name these criteria alone. Returns how many each has."""
        filters: _Definitions = {}
        for criterion in criteria:
            filters.setdefault(criterion.filter_id, []).append(criterion.definition)
        sql = """INSERT INTO dgs_filters (id, criteria) VALUES (:id, :criteria) ON CONFLICT (id)
                 DO UPDATE SET criteria = excluded.criteria WHERE dgs_filters.criteria <> excluded.criteria"""
        for name in sorted(filters):  # in one order, so that two loads cannot deadlock
            if tx.run(sql, id=name, criteria=json.dumps(filters[name])):
                Audit(tx).record(who, "loaded", _KIND, name, {"criteria": filters[name]})
        return {name: len(filters[name]) for name in sorted(filters)}

    @command()
    def save(self, tx: Tx, who: str, criteria: Sequence[Criterion], version: str | None) -> None:
        """Replace one filter's criteria, unless a version is given and the filter is no longer at it."""
        _lock_at(tx, criteria[0].filter_id, version)
        self.replace(who, criteria)

    @command()
    def remove(self, tx: Tx, who: str, filter_id: str, version: str | None = None) -> None:
        if version is not None:
            _definitions_of(tx, filter_id)
            _lock_at(tx, filter_id, version)
        if not (_may_exist(filter_id) and tx.run("DELETE FROM dgs_filters WHERE id = :id", id=filter_id)):
            raise _unknown(tx, filter_id)
        Audit(tx).record(who, "removed", _KIND, filter_id, {"criteria": []})

    @query
    def definitions(self, tx: Tx, filter_id: str | None = None) -> _Definitions:
        """One filter's criteria or all filters', in the order in which they apply."""
        if filter_id is not None:
            return {filter_id: _definitions_of(tx, filter_id)}
        return {
            name: json.loads(text) for name, text in sorted(map(tuple, tx.rows("SELECT id, criteria FROM dgs_filters")))
        }

    @query
    def criteria_of(self, tx: Tx, filter_id: str) -> list[Criterion]:
        return parse(_definitions_of(tx, filter_id))

    @query
    def history(self, tx: Tx, filter_id: str | None) -> list[Change]:
        if filter_id is None:
            return Audit(tx).of(_KIND)
        if not (found := _may_exist(filter_id) and Audit(tx).of(_KIND, filter_id)):
            raise _unknown(tx, filter_id)
        return found


def _lock_at(tx: Tx, filter_id: str, version: str | None) -> None:
    """Lock a filter's row and check its version. A new filter gets a row, which keeps a second creator waiting."""
    sql = """INSERT INTO dgs_filters (id, criteria) VALUES (:id, 'null')
             ON CONFLICT (id) DO UPDATE SET criteria = dgs_filters.criteria RETURNING criteria"""
    require_version(f"The filter {filter_id!r}", version, version_of(json.loads(tx.value(sql, id=filter_id))))


def _definitions_of(tx: Tx, filter_id: str) -> list[dict[str, Any]]:
    if not (
        text := _may_exist(filter_id) and tx.value("SELECT criteria FROM dgs_filters WHERE id = :id", id=filter_id)
    ):
        raise _unknown(tx, filter_id)
    found: list[dict[str, Any]] = json.loads(text)
    return found


def _may_exist(filter_id: object) -> bool:
    """Whether an id can be looked up. A driver would fail on other ids, with an error that passes for an outage."""
    return isinstance(filter_id, str) and filter_id.isprintable()


def _unknown(tx: Tx, filter_id: object) -> NotFoundError:
    known = [repr(each) for each in sorted(tx.column("SELECT id FROM dgs_filters"))]
    return NotFoundError(
        f"The ledger has no filter {filter_id!r}. It has {first_few(known, 10) or 'none'}. "
        "Correct the id, or make the filter on the page Filters or with `dgs filter load FILE`."
    )
