"""Remove what a writer's task wrote before and does not write now, in the transaction that writes the rest."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal

import pyarrow as pa

from airflow_provider_dgs.ledger.copies.lookup import Intent, RecordedCopy, by_write, items_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.writing import WriteTurn
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import join_key
from airflow_provider_dgs.model.subjects import number_text
from airflow_provider_dgs.ownership import owners, removal
from airflow_provider_dgs.pipeline.groups import group_keys
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.base import Target, TargetChange

#: Copies as the ids of their items, by write. That takes at most eight bytes a row.
_ByWrite = dict[int, IdSet]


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
        parts = self._ledger.keyring.hashes(f"part {self._fields}", texts)
        self.seen.update(parts)
        return parts


def _group_text(value: object) -> str:
    if isinstance(value, (int, float, Decimal)) and not isinstance(value, bool):
        return f"={number_text(value)}"
    return "" if value is None else f"={value}"


class Replacement:
    """Removes one turn's old rows from the target, and records that once the target has committed."""

    def __init__(
        self, work: Workspace, target: Target, turn: WriteTurn, other_runs: bool, parts: Collection[str] | None
    ) -> None:
        self._work = work
        self._target = target
        self._whole_records = registry.kind_of(turn.resource).whole_records
        self._turn = turn
        self._copies = work.ledger.under(turn).copies
        self._other_runs = other_runs
        self._parts = parts
        self._blocked: list[RecordedCopy] = []
        self._reason = ""
        #: How many old copies stay because of a legal hold. A run after its release removes them.
        self._held = 0
        self._old: _ByWrite = {}
        #: What to drop from the ledger after the commit, and the old copies whose rows may be someone else's, by doubt.
        self._done: dict[Action, _ByWrite] = defaultdict(dict)
        self._doubts: dict[str, _ByWrite] = defaultdict(dict)

    def remove(self, change: TargetChange) -> None:
        """Remove the old rows. They go before new ones come, which frees their values in unique columns."""
        for found in self._turn.leftovers(other_runs=self._other_runs, parts=self._parts):
            _add(self._old, found)
        # Only now is it known which of the copies that share a place will go.
        for page in pages(self._look_up(self._old), self._target.page_size):
            self._blocked += self._try(change, page)

    def _look_up(self, items: _ByWrite) -> Iterator[RecordedCopy]:
        return (copy for write, ids in items.items() for copy in self._copies.of_write(Intent(write, ids)))

    def _is_old(self, copy: RecordedCopy) -> bool:
        return copy.item in self._old.get(copy.write.id, ())

    def remove_blocked(self, change: TargetChange) -> None:
        """Try again the rows that others referred to. Revoked ones may stay: the deleter reports on those."""
        while self._blocked and len(still := self._try(change, self._blocked)) < len(self._blocked):
            self._blocked = still
        if stuck := sum(not copy.revoked for copy in self._blocked):
            raise RetryableError(
                f"Replacing must remove {stuck:,} old rows from {self._target.location}, but cannot: "
                f"{self._reason}. {'Mend that, then retry' if self._whole_records else 'Nothing was changed'}."
            )

    def _try(self, change: TargetChange, wanted: list[RecordedCopy]) -> list[RecordedCopy]:
        target, wanted_places = self._target, {copy.place for copy in wanted}
        found, held = self._turn.look_at(wanted_places)
        wanted_places.difference_update(held.kept)
        evidence = owners.examine(
            self._work.ledger, target.look, (copy for copy in found if copy.place in wanted_places)
        )
        plan = removal.plan(
            found, wanted_places, evidence, self._is_old, target.filled, whole_records=self._whole_records
        )
        for why, doubted in plan.doubts.items():
            _add(self._doubts[why], doubted)
        blocked: dict[str, str] = {}
        for how, places in plan.removals.items():
            blocked |= change.remove(places, held.sparing(how))
        # Only a deleter can clear the old versions of a row that stays.
        plan.displaced = {} if self._whole_records else plan.displaced
        for action, dropped in plan.outcome(failed=blocked).items():
            _add(self._done[action], dropped)
        if held.kept:
            self._held += sum(copy.place in held.kept for copy in wanted)
            blocked = {place: why for place, why in blocked.items() if place not in held.kept}
        self._reason = next(iter(blocked.values()), self._reason)
        return [copy for copy in wanted if copy.place in blocked]

    @fault_point("writer.record_replaced")
    def record(self) -> int:
        """Tell the ledger what went, after the commit. Returns how many copies that was."""
        if self._held:
            self._work.log.info(f"{self._held:,} old rows stay in {self._target.location} because of a legal hold.")
        for why, items in self._doubts.items():
            for write, ids in items.items():
                self._turn.doubt(self._copies.of_write(Intent(write, ids)), why)
        if doubted := sum(len(ids) for items in self._doubts.values() for ids in items.values()):
            self._work.log.warning(
                f"{doubted:,} old rows stay in {self._target.location}, because they may be someone else's now. "
                "Decide on them with `dgs recheck`."
            )
        gone = ((Intent(*each), action) for action, items in self._done.items() for each in items.items())
        return sum(self._turn.record_removed(*each) for each in gone)


def _add(items: _ByWrite, copies: Iterable[RecordedCopy]) -> None:
    for write, group in by_write(copies).items():
        items[write.id] = items_of(group) | items.get(write.id, ())
