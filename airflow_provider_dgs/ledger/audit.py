"""The audit trail: what people and tasks have changed of things other than items. It is kept for ever."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.items import Change
from airflow_provider_dgs.model.times import moment


class Audit(LedgerPart):
    """The changes to things other than items. They take no row values."""

    @command()
    @fault_point("audit.record")
    def record(self, tx: Tx, who: str, action: str, kind: str, target: str, detail: Mapping[str, Any]) -> None:
        """Record a change. Call it in the transaction that makes the change."""
        tx.insert("dgs_changes", at=tx.now, who=who, action=action, kind=kind, target=target, detail=json.dumps(detail))

    @query
    def of(self, tx: Tx, kind: str, target: str | None = None) -> list[Change]:
        """The changes to one target, or to all of a kind, oldest first."""
        chosen = "TRUE" if target is None else "target = :target"
        rows = tx.rows(
            f"SELECT * FROM dgs_changes WHERE kind = :kind AND {chosen} ORDER BY id", kind=kind, target=target
        )
        return [
            Change(at=moment(row.at), who=row.who, action=row.action, target=row.target, detail=json.loads(row.detail))
            for row in rows
        ]

    @query
    def newest(self, tx: Tx, limit: int, offset: int) -> tuple[Sequence[Any], int]:
        """A page of the changes of every kind, and how many there are."""
        rows = tx.rows(f"SELECT * FROM dgs_changes ORDER BY id DESC LIMIT {limit:d} OFFSET {offset:d}")
        return rows, tx.value("SELECT count(*) FROM dgs_changes")
