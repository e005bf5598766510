"""Store the rows of revoked items in a target with ``Blank``, as the deleter would have left them.

Each is recorded, written without its personal values, and at once taken off the record as blanked. A copy that a crash
leaves on record is a revoked one, which the deleter clears like any other.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

import pyarrow as pa

from airflow_provider_dgs.catalog.trails import trail_of
from airflow_provider_dgs.ledger.copies.lookup import Intent
from airflow_provider_dgs.ledger.reappearances import RemovedCopies
from airflow_provider_dgs.ledger.writing import WriteTurn
from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.subjects import CONTACT_KINDS
from airflow_provider_dgs.pipeline.write.layout import FieldLayout
from airflow_provider_dgs.pipeline.write.seen_keys import SeenKeys
from airflow_provider_dgs.records.tables import ID, id_set_of, ids_of, to_rows, with_ids
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging import cleaning
from airflow_provider_dgs.staging.batches import Batch, missing_from, unknown_in, volatile_in
from airflow_provider_dgs.staging.waits import to_blank
from airflow_provider_dgs.stores.base import Target

_NO_KEY = "dgs_id_column is its key, by which a reload could not find them again"
_UPSTREAM = "they were revoked by id, or did not reach this task: see the warnings before it, or clear the reader"


class BlankedRows:
    """Chooses the revoked rows that one try of a writer stores, and accounts for those that it does not.

    :param groups: The fields of ``replace_by``.
    """

    def __init__(
        self,
        work: Workspace,
        target: Target,
        layout: FieldLayout,
        batches: list[Batch],
        groups: list[str],
        *,
        has_key: bool,
        replaces: bool,
    ) -> None:
        self._work = work
        self._target = target
        self._layout = layout
        self._batches = batches
        self._groups = groups
        self._has_key = has_key
        self._replaces = replaces
        self.columns = {name for name, _ in target.removal.blank or ()}
        #: The items whose rows may be stored, should they be revoked, and those that have been stored either way.
        self._allowed: list[IdSet] = []
        self._written: list[IdSet] = []
        self._left_out = Counter[str]()
        #: By write, the places whose rows were blanked on an earlier occasion.
        self._repeats: dict[int, set[str]] = {}
        self._removed: RemovedCopies | None = None
        self.stored = 0

    def allow(self, live: pa.Table) -> None:
        """Note live rows whose keys have been checked."""
        self._allowed += [id_set_of(live)] if self._has_key else []

    def check(self, seen: SeenKeys) -> None:
        """Check the keys of the revoked rows. Call it after the live ones, which keep a key that both have."""
        live, refusal = IdSet.union(self._allowed), self._refusal()
        for batch in self._batches if missing_from(self._batches, len(live)) else ():
            for table in map(batch.load, batch.chunks):
                if not len(rows := self._revoked(table, id_set_of(table) - live)):
                    continue
                if refusal:
                    self._left_out[refusal] += len(rows)
                    continue
                if not len(rows := self._without_quoting(rows)):
                    continue
                are_new = seen.add_new(self._target.places(self._layout.rows(rows)))
                self._allowed.append(IdSet(item for item, is_new in zip(ids_of(rows), are_new, strict=True) if is_new))
                self._left_out["another row has their key"] += are_new.count(False)
        self._allowed = [IdSet.union(self._allowed)]

    def _without_quoting(self, rows: pa.Table) -> pa.Table:
        """Leave out the rows in which a stored column quotes a subject's address or number that is not to be stored.

        It would come back after its request has closed, where no certificate tells of it.
        """
        stored = {field for name, field in self._layout.fields.items() if name not in self.columns}
        contacts = {name for name, kind in trail_of(self._batches).kinds if kind in CONTACT_KINDS} - stored
        if contacts.isdisjoint(rows.column_names):
            return rows
        are_clean = []
        for row in to_rows(rows):
            own = [value.strip() for name in contacts if isinstance(value := row.get(name), str)]
            quoting = sorted(name for name in stored - {ID} if any(_quotes(row.get(name), each) for each in own))
            are_clean.append(not quoting)
            if quoting:
                self._left_out[f"{names(quoting)} has the person's address or number: add that to Blank"] += 1
        return rows.filter(are_clean)

    def _refusal(self) -> str | None:
        unknown, kept = unknown_in(self._batches), self._layout.fields.items()
        if not self._has_key:
            return _NO_KEY
        if ID in unknown:
            return "a transform chooses its rows by personal values, or reaches outside for them"
        if wrong := sorted(unknown & {*self._groups, *(field for name, field in kept if name not in self.columns)}):
            return f"a transform makes {names(wrong)} from personal values: add that to Blank, or read it as it is"
        if self._replaces and (
            changing := sorted(volatile_in(self._batches) & {f for n, f in kept if n in self._layout.key})
        ):
            return f"a transform makes their key {names(changing)} anew each time, so every load would add them again"
        return None

    def _revoked(self, table: pa.Table, ids: IdSet) -> pa.Table:
        return with_ids(table, to_blank(self._work.ledger, ids))

    def among(self, table: pa.Table, *, but: pa.Table) -> pa.Table:
        """Pick the rows of a table that are to be stored blanked, ``but`` for those that were found to be live."""
        return self._revoked(table, (id_set_of(table) - id_set_of(but)) & self._allowed[0])

    def take(self, rows: pa.Table) -> None:
        """Note rows that this try has dealt with."""
        self._written.append(id_set_of(rows))

    def latecomers(self) -> Iterator[tuple[Batch, int, pa.Table]]:
        """Yield the rows that were withdrawn, because their items were revoked while they were being written."""
        late = self._allowed[0] - IdSet.union(self._written)
        for batch in self._batches if late else ():
            for chunk in batch.chunks:
                table = batch.load(chunk)
                if len(rows := self._revoked(table, id_set_of(table) & late)):
                    yield batch, chunk, rows

    def prepare(self, turn: WriteTurn) -> None:
        """Withdraw the copies that would blank held rows, and see which rows are blank already."""
        for intent in (each for each in turn.intents if each.is_blanked):
            self._prepare(turn, intent)

    def _prepare(self, turn: WriteTurn, intent: Intent) -> None:
        ledger, places = self._work.ledger.under(turn), turn.places(intent)
        is_blank = self._target.blank_states(list(places.values()))
        filled = {place for place, blank in is_blank.items() if not blank}
        if filled and ledger.holds.in_force() and (held := turn.kept_versions().held_among(filled)):
            turn.withdraw(intent, spared := IdSet(item for item, place in places.items() if place in held))
            self._written.append(spared)
            self._left_out["a legal hold keeps the rows that are there as they are"] += len(spared)
        others = ledger.copies.at_places(turn.resource.id, is_blank.keys() - filled, but_write=intent.write)
        claimed = {copy.place for copy in others if not copy.columns.isdisjoint(self._layout.rest)}
        self._repeats[intent.write] = is_blank.keys() - filled - claimed

    def write(self, turn: WriteTurn, intent: Intent, places: list[str], rows: pa.Table) -> None:
        """Write some rows within the target's change."""
        around = self._work.ledger.under(turn).copies.at_places(turn.resource.id, places, but_write=intent.write)
        shared = {copy.place for copy in around if copy.columns.difference(self._layout.rest)}
        self._target.write_blanked(places, rows, as_before=self._repeats[intent.write], shared=shared)
        self.stored += len(places)

    def record(self, turn: WriteTurn) -> None:
        """Take the confirmed copies of blanked rows off the record."""
        for intent in (each for each in turn.intents if each.is_blanked):
            if self._removed is None:
                self._removed = self._work.ledger.under(turn).reappearances.removed_from(turn.resource)
            turn.record_blanked(intent, self._repeats.pop(intent.write), self._removed)

    def report_others(self, passed: int) -> None:
        """After a load that replaces the whole table with ``passed`` live rows, tell of blanked rows that it lacks."""
        rows, blank = self._target.count_blank()
        if (others := min(blank, rows - passed) - self.stored) > 0:
            self._work.log.warning(
                f"{others:,} blanked rows in {self._target.location} are not in this load, and stay. "
                "The table's totals include them. Delete any that should not count."
            )

    def finish(self, passed: int, where: object) -> dict[str, int]:
        """Log and return the counts. ``passed`` is how many live rows were written."""
        log = self._work.log
        missing = missing_from(self._batches, passed + self.stored)
        self._left_out[_UPSTREAM if self._has_key else _NO_KEY] += missing - self._left_out.total()
        if self.stored:
            log.info(
                f"Stored {self.stored:,} rows of revoked items in {where}, with {names(sorted(self.columns))} blank."
            )
        for why, count in (+self._left_out).items():
            log.warning(
                f"{count:,} rows of revoked items were NOT stored in {where}, so its totals may be wrong, "
                f"because {why}. Rows that were blanked earlier stay as they are."
            )
        return {name: count for name, count in {"blanked": self.stored, "left_out": missing}.items() if count}


def _quotes(value: object, identifier: str) -> bool:
    if not isinstance(value, (str, list, dict)) or not any(each == "@" or each.isdigit() for each in identifier):
        return False
    text, identifier = str(value).casefold(), identifier.casefold()
    is_there = len(identifier) > 6 and identifier in text  # a short one is a placeholder, or there by chance
    return is_there and re.search(rf"(?<![\w.]){re.escape(identifier)}(?!\w)", text) is not None


def release(work: Workspace) -> None:
    """Take out of staging the revoked rows that were waiting only for this writer."""
    for failure in cleaning.release(work.staging, work.actor, work.instances):
        work.log.warning(f"Maintenance will try again to clear staging. {failure}")
