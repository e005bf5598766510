"""Remove what a writer's task wrote before and does not write now, in the transaction that writes the rest."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal

import pyarrow as pa

from airflow_provider_dgs.ledger import copies, doubts
from airflow_provider_dgs.ledger.copies import RecordedCopy
from airflow_provider_dgs.ledger.database import Transactions, Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.writes import Attempt
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import join_key
from airflow_provider_dgs.model.subjects import number_text
from airflow_provider_dgs.ownership import owners, removal
from airflow_provider_dgs.ownership.held_rows import HeldRows
from airflow_provider_dgs.pipeline.groups import group_keys
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.base import Change, Target


class ReplaceGroups:
    """The ``replace_by`` groups of a writer's items, as keyed hashes."""

    def __init__(self, ledger: Ledger, fields: list[str]) -> None:
        self._ledger = ledger
        self._fields = fields
        #: None if the writer has no groups.
        self.seen: set[str] | None = set() if fields else None

    def of(self, table: pa.Table) -> list[str] | None:
        if self.seen is None:
            return None
        texts = (join_key([_group_text(value) for value in key]) for key in group_keys(table, self._fields))
        parts = self._ledger.hashes(f"part {self._fields}", texts)
        self.seen.update(parts)
        return parts


def _group_text(value: object) -> str:
    if isinstance(value, (int, float, Decimal)) and not isinstance(value, bool):
        return f"={number_text(value)}"
    return "" if value is None else f"={value}"


class Replacement:
    def __init__(
        self,
        work: Workspace,
        attempt: Attempt,
        target: Target,
        hold: Transactions,
        other_runs: bool,
        parts: Collection[str] | None,
    ) -> None:
        self._work = work
        self._attempt = attempt
        self._target = target
        self._hold = hold
        self._other_runs = other_runs
        self._parts = parts
        self._blocked: list[RecordedCopy] = []
        self._reason = ""
        #: How many old copies stay because of a legal hold. A run after its release removes them.
        self._held = 0
        #: The sorted items to remove, by write.
        self._old: dict[int, array[int]] = {}
        #: What to drop from the ledger after the commit: (action, write) to items. Eight bytes a row.
        self._done: dict[tuple[str, int], array[int]] = defaultdict(lambda: array("q"))
        #: The same for the old copies whose rows may be someone else's, by the doubt.
        self._doubts: dict[tuple[str, int], array[int]] = defaultdict(lambda: array("q"))

    def remove(self, change: Change) -> None:
        """Old rows go before new ones come, which frees their values in unique columns."""
        for found in self._attempt.leftovers(self._hold, other_runs=self._other_runs, parts=self._parts):
            for write, group in copies.by_write(found).items():
                self._old[write.id] = array("q", sorted([*self._old.get(write.id, ()), *(c.item for c in group)]))
        # Only now is it known which of the copies that share a place will go.
        for page in pages(self._old_copies(), self._target.page_size):
            self._blocked += self._try(change, page)

    def _old_copies(self) -> Iterator[RecordedCopy]:
        for write, items in self._old.items():
            with self._hold.read() as tx:
                found = _copies(tx, write, items)
            yield from found

    def _is_old(self, copy: RecordedCopy) -> bool:
        items = self._old.get(copy.write.id, ())
        position = bisect_left(items, copy.item)
        return position < len(items) and items[position] == copy.item

    def remove_blocked(self, change: Change) -> None:
        """Try again the rows that others referred to. Revoked ones may stay: the deleter reports on those."""
        while self._blocked and len(still := self._try(change, self._blocked)) < len(self._blocked):
            self._blocked = still
        if stuck := sum(not copy.revoked for copy in self._blocked):
            raise RetryableError(
                f"Replacing must remove {stuck:,} old rows from {self._target.location}, but cannot: "
                f"{self._reason}. {'Mend that, then retry' if self._target.whole_records else 'Nothing was changed'}."
            )

    def _try(self, change: Change, wanted: list[RecordedCopy]) -> list[RecordedCopy]:
        target, own = self._target, {copy.place for copy in wanted}
        with self._hold.read() as tx:
            found = copies.at_places(tx, self._attempt.resource.id, own)
            legal = HeldRows(self._hold, tx, self._attempt.resource, found)
        own.difference_update(legal.kept)
        evidence = owners.examine(self._work.ledger, target.look, (copy for copy in found if copy.place in own))
        plan = removal.plan(found, own, evidence, self._is_old, target.filled, whole_records=target.whole_records)
        for why, doubted in plan.doubts.items():
            for copy in doubted:
                self._doubts[why, copy.write.id].append(copy.item)
        blocked: dict[str, str] = {}
        for how, places in plan.removals.items():
            blocked |= change.remove(places, legal.sparing(how))
        # Only a deleter can clear the old versions of a row that stays.
        plan.displaced = {} if target.whole_records else plan.displaced
        for action, dropped in plan.outcome(failed=blocked).items():
            for copy in dropped:
                self._done[action, copy.write.id].append(copy.item)
        if legal.kept:
            self._held += sum(copy.place in legal.kept for copy in wanted)
            blocked = {place: why for place, why in blocked.items() if place not in legal.kept}
        self._reason = next(iter(blocked.values()), self._reason)
        return [copy for copy in wanted if copy.place in blocked]

    @fault_point("writer.record_replaced")
    def record(self) -> int:
        """Call this after the commit. Returns how many copies went."""
        if self._held:
            self._work.log.info(f"{self._held:,} old rows stay in {self._target.location} because of a legal hold.")
        for (why, write), items in self._doubts.items():
            with self._hold.write() as tx:
                doubts.record(tx, _copies(tx, write, items), why)
        if doubted := sum(map(len, self._doubts.values())):
            self._work.log.warning(
                f"{doubted:,} old rows stay in {self._target.location}, because they may be someone else's now. "
                "Decide on them with `dgs recheck`."
            )
        count = 0
        for (action, write), items in self._done.items():
            with self._hold.write() as tx:
                gone = _copies(tx, write, items)
                copies.drop(self._work.ledger, tx, self._work.actor, gone, action)
            count += len(gone)
        return count


def _copies(tx: Tx, write: int, items: Iterable[int]) -> list[RecordedCopy]:
    return copies.select(tx, "c.item IN :ids AND c.write_id = :write", ids=set(items), write=write)
