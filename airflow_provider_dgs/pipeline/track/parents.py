"""Judge which items are the parents of a row that a tracked operator may have written.

Dropping a parent whose data is still in the row would end in a false DELETED. So an earlier copy at the row's place
becomes a parent of the new one, unless there is evidence that the row no longer has its data.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from airflow_provider_dgs.ledger.copies.lookup import RecordedCopy
from airflow_provider_dgs.ledger.copies.tombstones import StoredItem
from airflow_provider_dgs.ledger.tracking import EarlierCopy
from airflow_provider_dgs.ownership.owners import rivals_among


class KnownRow(NamedTuple):
    """A row, and what the ledger knows about it."""

    #: The hash of its ``on`` values, and whether none of them is NULL.
    link: str
    complete: bool
    #: Whether the operator wrote it, or None if there is no telling.
    written: bool | None
    blank: bool
    #: The items at the sources' places that it names.
    sources: set[int]
    earlier: Sequence[EarlierCopy]
    #: The items that left its place during the run, and that the operator may have put back.
    departed: Collection[int]
    #: ``sources`` by source, with what the ledger has of each.
    stored: Sequence[Sequence[StoredItem]] = ()


class RowParents(NamedTuple):
    #: The parents of the row's new item. Without any, it gets none.
    parents: Collection[int] = ()
    superseded: Sequence[RecordedCopy] = ()
    #: Whether an earlier copy became a parent only for want of evidence.
    in_doubt: bool = False


_LEAVE = RowParents()


def doubtful_parents(
    row: KnownRow, verdict: RowParents, bears_out: Callable[[StoredItem | RecordedCopy], bool | None]
) -> dict[int, bool]:
    """Find the parents whose data a row may not have, each with whether it surely has that of one of them.

    :param bears_out: Whether the row has a copy's values, or None if they cannot be compared.
    """
    rivals: dict[int, StoredItem | RecordedCopy] = {}
    for stored in row.stored:
        contested = stored if verdict.in_doubt else rivals_among(stored)
        rivals |= {each.item: each for each in contested if each.item in verdict.parents}
    if verdict.in_doubt:
        rivals |= {each.copy.item: each.copy for each in row.earlier if each.copy.item in verdict.parents}
    shown = {item: bears_out(copy) for item, copy in rivals.items()}
    return {item: True not in shown.values() for item, is_shown in shown.items() if not is_shown}


@dataclass(frozen=True)
class ParentRules:
    """Judges the rows of one run, whose operator writes ``columns``."""

    columns: frozenset[str]
    #: Writes from this one on may have come after the operator's.
    first_write: int
    #: Whether what was at a place outlasts a write: the store keeps old versions, or the operator some old values.
    keeps_old_data: bool = False

    def judge(self, row: KnownRow) -> RowParents:
        if not row.earlier:
            return self._first(row)
        if self._stands(row):
            return _LEAVE
        stale = [each for each in row.earlier if self._is_stale(row, each)]
        if not row.sources:
            return RowParents((), [each.copy for each in stale])
        carried = [each.copy for each in row.earlier if each not in stale]
        parents = row.sources | {copy.item for copy in carried}
        if any(self._says_as_much(row, each, parents, each in stale) for each in row.earlier):
            return _LEAVE
        # A revoked copy stays, so that its item is not DELETED before the row is.
        superseded = [each.copy for each in stale] + [copy for copy in carried if not copy.revoked]
        return RowParents(parents, superseded, row.written is None and parents != row.sources)

    def _first(self, row: KnownRow) -> RowParents:
        if row.blank and (row.departed or not row.written):
            return _LEAVE
        return RowParents(row.sources if row.written and row.sources else row.sources.union(row.departed))

    def _stands(self, row: KnownRow) -> bool:
        """Whether the row is untouched, or made of nothing but what it had already."""
        if row.written is False:
            return all(each.link in (None, row.link) and self._was_certain(each.copy) for each in row.earlier)
        return (
            bool(row.sources)
            and row.sources <= {each.copy.item for each in row.earlier}
            and self.columns <= frozenset[str]().union(*(each.copy.columns for each in row.earlier))
        )

    def _was_certain(self, copy: RecordedCopy) -> bool:
        """Whether the row was there, as this copy, before the run began."""
        return copy.write.state == "confirmed" and copy.write.id < self.first_write

    def _is_stale(self, row: KnownRow, earlier: EarlierCopy) -> bool:
        copy = earlier.copy
        if self.keeps_old_data or row.written is False or copy.item in row.sources or copy.write.id >= self.first_write:
            return False
        relinked = earlier.link not in (None, row.link)
        if row.written:
            return relinked or bool(row.sources)
        # Another source row's key is in it now, so it is another record. A NULL may be a foreign key's doing.
        return relinked and row.complete

    def _says_as_much(self, row: KnownRow, earlier: EarlierCopy, parents: set[int], stale: bool) -> bool:
        """Whether a new item would only repeat an earlier one."""
        copy = earlier.copy
        if earlier.link != row.link or copy.write.state != "confirmed" or not self.columns <= copy.columns:
            return False
        if stale:
            return earlier.parents == parents and len(row.earlier) == 1
        return earlier.parents >= parents - {copy.item}
