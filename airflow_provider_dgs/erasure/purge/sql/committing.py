"""One transaction: lock the rows that a scan found, delete them, validate, and commit by the policy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.erasure.purge.passes import OvertakenError, Pass, Rows
from airflow_provider_dgs.erasure.purge.policies import CommitRefusedError, Staged, require_commit
from airflow_provider_dgs.erasure.purge.sql import backups, references
from airflow_provider_dgs.erasure.purge.sql.scanning import GOES, Scan, TableRows
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.sql.tables import Reference


@dataclass
class Purging:
    """One table on its way."""

    own: Pass
    rows: TableRows
    references: list[Reference]
    scan: Scan = field(default_factory=Scan)
    #: The signatures of rows that must stay, each with the reference that keeps it.
    blocked: dict[Any, Reference] = field(default_factory=dict)
    backup: str | None = None

    def removed(self) -> Rows:
        counts: Rows = Counter()
        for signature, count in self.scan.going.items():
            counts[self.scan.owners[signature]] += count
        return counts

    def count(self, *conditions: sa.ColumnElement[Any], clause: sa.TableClause) -> int:
        query = sa.select(sa.func.count()).select_from(clause).where(*conditions)
        return int(self.rows.database.connection.execute(query).scalar_one())


def block(step: Sequence[Purging], pending: Mapping[Location, Purging], may_follow: set[Reference]) -> None:
    """Take out of ``going`` the rows that a staying row refers to. In a loop, that may keep others in turn.

    :param pending: The tables whose going rows are still there.
    """
    in_step = {each.own.location for each in step}
    again = True
    while again:
        again = False
        for table in step:
            for reference in table.references:
                if table.scan.going and reference not in may_follow:
                    source = references.source_of(table.rows.database, reference)
                    others = (pending[source].rows, pending[source].scan.going) if source in pending else None
                    for signature in set(references.referred(table.rows, table.scan.going, reference, others)):
                        table.blocked[signature] = reference
                        table.scan.skipped[signature] = table.scan.going.pop(signature)
                        again = again or _is_loop(step, in_step)


def _is_loop(step: Sequence[Purging], in_step: set[Location]) -> bool:
    first = step[0]
    return any(references.source_of(first.rows.database, each) in in_step for each in first.references)


def apply(step: Sequence[Purging], may_follow: set[Reference]) -> None:
    """Call it in a transaction with a snapshot, in which counts add up whatever others write."""
    changed = [_lock(table) for table in step if table.scan.going]
    block(step, {each.own.location: each for each in step}, may_follow)
    busy = [table for table in step if table.scan.going]
    before = {table.own.location: table.count(clause=table.rows.table.clause()) for table in busy}
    for table in busy:
        if table.backup and backups.fill(table.rows, table.scan.going, table.backup) != table.scan.going.total():
            raise OvertakenError(f"{table.own.location} kept changing while it was backed up. Retry.")
    for table in _unlinked(busy):
        clause = table.rows.table.clause()
        gone = table.rows.database.connection.execute(
            sa.delete(clause).where(table.rows.among(clause, table.scan.going))
        )
        if gone.rowcount > table.scan.going.total():
            raise OvertakenError(f"{table.own.location} kept changing while it was purged. Retry.")
    for table in busy:
        _validate(table, before[table.own.location], any(changed))


def _lock(table: Purging) -> bool:
    """Judge the very rows that the DELETE will take. Returns whether they are other than the scan's."""
    found: Counter[Any] = Counter()
    for groups in table.rows.groups(table.scan.going):
        verdicts = table.rows.judge(groups, table.own.wanted)
        if len(verdicts) < len(groups) or any(verdict.fate != GOES for verdict in verdicts.values()):
            raise InvalidError(
                f"Rows of {table.own.location} that are to go cannot be told from rows that are to stay, so none was "
                "deleted. Does the purge policy give the same answer each time?"
            )
        found.update(group.signature for group in groups)
    has_changed, table.scan.going = found != table.scan.going, found
    return has_changed


@fault_point("purge.sql.check_references")
def _unlinked(tables: Sequence[Purging]) -> list[Purging]:
    """Open loops of foreign keys, by setting references to NULL in going rows. Returns the order to delete in."""
    at = {table.own.location: table for table in tables}
    edges: dict[Location, set[Location]] = {location: set() for location in at}
    for table in tables:
        for reference in table.references:
            if referrer := at.get(references.source_of(table.rows.database, reference)):
                rows = referrer.rows
                free = [
                    n for n in reference.columns if rows.table.columns[n].nullable and n not in rows.deciding_columns
                ]
                if free and (referrer is not table or rows.database.checks_row_by_row):
                    clause = rows.table.clause()
                    update = sa.update(clause).where(rows.among(clause, referrer.scan.going))
                    rows.database.connection.execute(update.values(dict.fromkeys(free, sa.null())))
                else:
                    edges[table.own.location].add(referrer.own.location)
    return [at[location] for step in references.steps(edges) for location in step]


def _validate(table: Purging, before: int, has_changed: bool) -> None:
    clause = table.rows.table.clause()
    staged = Staged(
        name=str(table.own.location),
        rows_before=before,
        rows_removed=table.scan.going.total(),
        rows_after=table.count(clause=clause),
        matches_left=table.count(table.rows.among(clause, table.scan.going), clause=clause),
        source_changed=has_changed,
        removed=Counter[Any](table.removed()),
    )
    try:
        require_commit(table.own.policies.commit, staged)
    except CommitRefusedError as error:
        raise OvertakenError(str(error)) if has_changed else error from None
