"""Take typed texts about requests and holds out of the ledger, and out of its audit trail."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.holds.placing import HOLD_CHANGES
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.requests.findings import FINDING_CHANGES
from airflow_provider_dgs.ledger.requests.packages import ACCESS_CHANGES
from airflow_provider_dgs.ledger.requests.records import REQUEST_CHANGES
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError, names
from airflow_provider_dgs.model.redactions import REDACTED

_DECISIONS = "decisions"


class _Sort(NamedTuple):
    table: str
    #: For each column with a text, the action whose audit entries repeat it, as their ``who`` or their reason.
    columns: Mapping[str, str | None]


_TERMS = dict.fromkeys(("reference", "reason", "requested_by"))
#: By what the audit trail files them under.
_SORTS = {
    REQUEST_CHANGES: _Sort("dgs_requests", {**_TERMS, "withdrawal_reason": None, "withdrawn_by": "withdrew"}),
    ACCESS_CHANGES: _Sort("dgs_exports", _TERMS),
    HOLD_CHANGES: _Sort(
        "dgs_legal_holds",
        {"reference": None, "reason": "placed", "placed_by": "placed"}
        | {"release_reason": "released", "released_by": "released"},
    ),
}


class Annotated(NamedTuple):
    """A request or a hold."""

    #: What the audit trail files it under.
    kind: str
    id: str | int


class Redactions(LedgerPart):
    """The texts of requests and holds that can be redacted, and their redaction."""

    @query
    def texts(self, tx: Tx, of: Annotated) -> dict[str, list[str]]:
        """By name, the texts that can be redacted."""
        sort = _SORTS[of.kind]
        if (row := tx.row(f"SELECT * FROM {sort.table} WHERE id = :id", id=of.id)) is None:
            raise NotFoundError(f"There is no such {of.kind}. Look for it in the list.")
        found = {name: [row._mapping[name]] for name in sort.columns if row._mapping[name] not in (None, "", REDACTED)}
        if of.kind == REQUEST_CHANGES and (reasons := sorted({reason for _, reason in _acceptances(tx, of)})):
            found[_DECISIONS] = reasons
        return found

    @query
    def made(self, tx: Tx, of: Annotated) -> dict[str, datetime]:
        """By name, when each text was last redacted."""
        changes = (each for each in Audit(tx).of(of.kind, str(of.id)) if each.action == "redacted")
        return {name: each.at for each in changes for name in each.detail["texts"]}

    def redact(self, of: Annotated, chosen: Collection[str], who: str) -> list[str]:
        """Redact some texts, and return the names of those that there were."""
        known = [*_SORTS[of.kind].columns, *([_DECISIONS] if of.kind == REQUEST_CHANGES else [])]
        if not chosen or not set(chosen) <= set(known):  # what was given may be the text itself, so it is not repeated
            raise InvalidError(
                f"Name the texts of the {of.kind} to redact, out of {names(known)}. Nothing was changed."
            )
        with self._db.write() as tx:
            found = {name: texts for name, texts in Redactions(tx).texts(of).items() if name in chosen}
            for name, texts in found.items():
                if name == _DECISIONS:
                    _redact_acceptances(tx, of)
                else:
                    _redact_column(tx, of, name, texts[0])
            if found:
                Audit(tx).record(who, "redacted", of.kind, str(of.id), {"texts": list(found)})
        self._db.flush_deleted()
        return list(found)


def _redact_column(tx: Tx, of: Annotated, name: str, text: str) -> None:
    sort = _SORTS[of.kind]
    # Requests are listed and found by their references, so they cannot all have the same one.
    left = None if name == "reference" and of.kind != HOLD_CHANGES else REDACTED
    tx.run(f"UPDATE {sort.table} SET {name} = :left WHERE id = :id", left=left, id=of.id)
    for row in tx.rows("SELECT * FROM dgs_changes WHERE kind = :kind AND target = :id", kind=of.kind, id=str(of.id)):
        detail, repeats_it = json.loads(row.detail), row.action == sort.columns[name]
        keys = [key for key, value in detail.items() if key == name and value == text]
        if repeats_it and name.endswith("_by"):
            tx.run("UPDATE dgs_changes SET who = :left WHERE id = :id", left=REDACTED, id=row.id)
        elif repeats_it:
            keys.append("reason")
        _redact_detail(tx, row, keys)


def _redact_detail(tx: Tx, change: Any, keys: Collection[str]) -> None:
    if keys:
        detail = json.dumps(json.loads(change.detail) | dict.fromkeys(keys, REDACTED))
        tx.run("UPDATE dgs_changes SET detail = :detail WHERE id = :id", detail=detail, id=change.id)


def _accepting(tx: Tx) -> list[tuple[Any, dict[str, Any]]]:
    rows = tx.rows("SELECT * FROM dgs_changes WHERE kind = :kind AND action = 'accepted'", kind=FINDING_CHANGES)
    return [(row, json.loads(row.detail)) for row in rows]


def _acceptances(tx: Tx, of: Annotated) -> set[tuple[float, str]]:
    """The time and the reason of each acceptance of a request's findings, also of those that were taken back."""
    sql = "SELECT accepted_at, reason FROM dgs_findings WHERE request = :id AND reason IS NOT NULL"
    audited = [(row.at, detail["reason"]) for row, detail in _accepting(tx) if detail["request"] == of.id]
    return {(at, reason) for at, reason in [*tx.rows(sql, id=of.id), *audited] if reason != REDACTED}


def _redact_acceptances(tx: Tx, of: Annotated) -> None:
    """An acceptance for always has given its reason to other requests' findings, so those lose it too."""
    found = _acceptances(tx, of)
    for table in ("dgs_accepted_fields", "dgs_findings"):
        sql = f"UPDATE {table} SET reason = :left WHERE accepted_at = :at AND reason = :reason"
        tx.run_for_each(sql, [{"left": REDACTED, "at": at, "reason": reason} for at, reason in found])
    for row, detail in _accepting(tx):
        _redact_detail(tx, row, ["reason"] if (row.at, detail["reason"]) in found else [])
