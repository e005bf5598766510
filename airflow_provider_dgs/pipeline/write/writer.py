"""The Writer: record copies, then write them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import pyarrow as pa

from airflow_provider_dgs.catalog.filling.base import step, trail_of
from airflow_provider_dgs.catalog.filling.writing import Propagation, TargetEntry
from airflow_provider_dgs.ledger import copies, legal_holds_placing, patience, resources, writes
from airflow_provider_dgs.ledger.copies import RecordedCopy
from airflow_provider_dgs.ledger.database import Lock, Transactions
from airflow_provider_dgs.ledger.writes import Attempt, Fingerprints, Intent
from airflow_provider_dgs.model.accounts import Dataset
from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.description import Description
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.schemas import Schema
from airflow_provider_dgs.ownership.fingerprinting import Fingerprinter
from airflow_provider_dgs.pipeline.write.intents import Intents, Piece, Rows
from airflow_provider_dgs.pipeline.write.keeping import Keeper
from airflow_provider_dgs.pipeline.write.layout import Layout
from airflow_provider_dgs.pipeline.write.replacement import ReplaceGroups, Replacement
from airflow_provider_dgs.pipeline.write.seen_keys import SeenKeys
from airflow_provider_dgs.records.tables import ID, ids_of, types_in, without_ids
from airflow_provider_dgs.records.telling_columns import Recipe
from airflow_provider_dgs.runtime.progress import Progress
from airflow_provider_dgs.runtime.workspace import Workspace, chunk_rows, count_of
from airflow_provider_dgs.staging.batches import Batch, live_rows
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Write
from airflow_provider_dgs.stores.base import Change, StoreError, Target

#: A piece's places by item, if they are at hand.
_Places = dict[int, str] | None


@dataclass(frozen=True, kw_only=True)
class WriteOptions:
    mode: str = "upsert"
    replace_by: str | Sequence[str] | None = None
    propagate: bool | Sequence[str] = True
    propagate_properties: Sequence[str] | Mapping[str, str] | None = None
    chunk_size: int = CHUNK_SIZE

    def __post_init__(self) -> None:
        Propagation.of(self.propagate, self.propagate_properties)
        chunk_rows(self.chunk_size)
        if self.mode not in ("upsert", "replace"):
            raise InvalidError(f'mode must be "upsert" or "replace", not {self.mode!r}.')
        if self.replace_by and self.mode != "replace":
            raise InvalidError('replace_by needs mode="replace".')

    @property
    def groups(self) -> list[str]:
        return [self.replace_by] if isinstance(self.replace_by, str) else sorted(self.replace_by or ())

    @property
    def replaces_all(self) -> bool:
        return self.mode == "replace" and not self.replace_by


def catalogue(
    work: Workspace,
    written: Dataset,
    describe: Callable[[Mapping[str, str | None]], Schema],
    layout: Layout,
    batches: list[Batch],
    options: WriteOptions,
) -> TargetEntry:
    trail = trail_of(batches).passed(layout.fields, "copied", step(work, "wrote it"))
    propagation = Propagation.of(options.propagate, options.propagate_properties)
    return TargetEntry(work, written, describe(types_in(layout.schema)), layout.written, trail, propagation)


def write(work: Workspace, items: object, described: Description, options: WriteOptions) -> dict[str, int]:
    """Everything is checked before anything is recorded or written. Returns the counts."""
    kind = registry.require(Write, described, "target")
    given_key, columns, id_column = kind.target_columns(described)
    key = sorted(given_key)
    batches = work.open(items)
    layout = Layout(batches, given_key, options.groups, columns, id_column)
    progress = Progress(work.log, "Writing")
    with kind.open_target(work.connections, described, layout) as target:
        if not (target.exists or layout.is_known):
            return {**work.account.add(progress.finish()), "removed": 0}
        written = Dataset(target.location, target.conn_id, fields=dict.fromkeys(layout.written))
        work.account.writes = [written]
        with closing(SeenKeys(key, target.location)) as seen:
            for rows in (rows for batch in batches for rows in batch.live()):
                seen.add(target.places(layout.rows(rows)))
            attempt = Attempt(work.ledger, work.actor, _claim(work, target, key), layout.rest, target.removal)
            entry = catalogue(work, written, target.describe, layout, batches, options)
            subjects = {ID, *trail_of(batches).subjects}
            declared = [column for column, field in layout.fields.items() if field in subjects]
            fingerprinter = None if id_column in key else Fingerprinter(work.ledger, layout.key, layout.rest, declared)
            writer = _Writer(work, attempt, target, layout, options, seen, progress, fingerprinter)
            writer.run(batches, keyed_by_id=id_column in key)
    progress.expect(count_of(batches))
    if writer.removed:
        work.log.info(f"Removed {writer.removed:,} rows that this task wrote earlier and did not write now.")
    written.rows = progress.passed
    entry.finish(replaced=options.replaces_all and layout.is_known)
    work.account.add({"replaced": writer.removed} if writer.removed else {})
    return {**work.account.add(progress.finish()), "removed": writer.removed}


def _claim(work: Workspace, target: Target, key: list[str]) -> RecordedResource:
    if not target.exists:
        _warn_if_it_had_copies(work, target.location)
        target.create()
        work.log.info(f"Created {target.location}.")
    with work.db.write(Lock.EXCLUSIVE) as tx:
        target.check_neighbours(resources.neighbours(tx, target.location))
        return resources.claim(tx, target.location, target.conn_id, key, target.options)


def _warn_if_it_had_copies(work: Workspace, location: Location) -> None:
    with work.db.read() as tx:
        if (resource := resources.find(tx, location)) and resources.has_copies(tx, resource.id):
            work.log.warning(
                f"{location} held tracked rows and was missing. If it was renamed or moved rather than dropped, "
                "deletion no longer reaches those rows: remove the old one."
            )


class _Writer:
    def __init__(
        self,
        work: Workspace,
        attempt: Attempt,
        target: Target,
        layout: Layout,
        options: WriteOptions,
        seen: SeenKeys,
        progress: Progress,
        fingerprinter: Fingerprinter | None,
    ) -> None:
        """``fingerprinter`` is None if the key has the item's id, which no other row can have."""
        self._work = work
        self._attempt = attempt
        self._target = target
        self._layout = layout
        self._options = options
        self._seen = seen
        self._progress = progress
        self._size = chunk_rows(options.chunk_size)
        self._fingerprinter = fingerprinter
        #: The recipes that the read-back has narrowed, by write.
        self._recipes: dict[int, Recipe] = {}
        self._intents = Intents(attempt, self._fingerprints)
        self._groups = ReplaceGroups(work.ledger, options.groups)
        self._loaded: tuple[int, pa.Table] | None = None
        self._unwritten: list[int] = []
        self.removed = 0

    @fault_point("writer.run")
    def run(self, batches: list[Batch], *, keyed_by_id: bool) -> None:
        if self._options.mode == "replace" and not self._options.groups and self._work.actor.map_index >= 0:
            self._target.check_partial_replace()
        with self._work.db.write() as tx:
            if self._layout.is_known:  # otherwise the target has not been checked
                self._attempt.adopt(tx)
            rerun = self._attempt.is_rerun(tx)
        if rerun:
            with self._work.db.hold(self._attempt.resource.id, patience=patience.WRITER) as hold, hold.write() as tx:
                self._attempt.end_earlier(tx)
        # A cleared reader gives new ids, so where ids are the keys a rerun must replace the rows of earlier tries.
        replacing = self._options.mode == "replace" or (rerun and keyed_by_id)
        legal_holds_placing.resume(self._work.db)
        stepwise = self._target.per_chunk and not replacing
        with self._intents as intents:
            for batch, chunk, table in self._tables(batches):
                if not stepwise:
                    intents.renew()
                intents.add(batch, chunk, table, self._places(table), self._groups.of(table), keep=stepwise)
                if self._target.respells:  # the next piece's places are known only once this one is written
                    intents.wait()
                if stepwise and intents.pending:
                    self._commit(replacing=False)
            intents.wait()
            if replacing or intents.pending:
                self._commit(replacing=replacing)

    def _load(self, batch: Batch, chunk: int, via: Transactions) -> pa.Table:
        if self._loaded is None or self._loaded[0] != chunk:
            self._loaded = chunk, batch.load(chunk, via)
        return self._loaded[1]

    def _tables(self, batches: list[Batch]) -> Iterator[tuple[Batch, int, pa.Table]]:
        for batch in batches:
            for chunk in batch.chunks:
                staged = self._load(batch, chunk, self._work.db)
                for start in range(0, len(staged), self._size):
                    if len(table := live_rows(self._work.ledger, staged.slice(start, self._size), [batch])):
                        yield batch, chunk, table

    @fault_point("writer.places")
    def _places(self, table: pa.Table) -> list[str]:
        given = self._target.places(self._layout.rows(table))
        places = self._target.respell(given)
        if places != given:
            self._seen.add([place for place, before in zip(places, given, strict=True) if place != before])
        return places

    def _fingerprints(self, table: pa.Table, ids: list[int]) -> Fingerprints:
        rows = self._target.comparable(self._layout.rows(table)) if self._fingerprinter else None
        return self._fingerprinter.take(rows, ids) if self._fingerprinter and rows is not None else Fingerprints()

    @fault_point("writer.commit")
    def _commit(self, *, replacing: bool) -> None:
        """Write the pending pieces in one change of the target."""
        attempt, pieces = self._attempt, self._intents.pending
        if not self._progress.passed:  # again, since of two first writers neither had copies when the other looked
            with self._work.db.read() as tx:
                self._target.check_neighbours(resources.neighbours(tx, self._target.location))
        intents = [piece.intent for piece in pieces]
        with self._work.db.write() as tx:
            attempt.begin(tx, intents)
        with self._work.db.hold(attempt.resource.id, patience=patience.WRITER, waiting=self._intents.renew) as hold:
            with hold.write() as tx:
                attempt.renew(tx, intents)
                writes.end_lapsed(tx, attempt.resource.id)
                for intent in intents:
                    attempt.recheck(tx, intent)
            keeper = Keeper(self._work, attempt, self._target, hold)
            keeper.keep(intents)
            replacement = Replacement(
                self._work, attempt, self._target, hold, self._options.mode == "replace", self._groups.seen
            )

            def fence() -> None:
                with hold.read() as tx:
                    attempt.fence(tx, intents)
                self._intents.pending = []

            # From here until the commit the ledger is only read, since the target may be in the same SQLite file.
            try:
                with self._target.change(fence, seconds=self._work.ledger.settings.lease_minutes * 20) as change:
                    if replacing:
                        replacement.remove(change)
                    whole = [self._write(change, piece, hold) for piece in pieces]
                    if replacing:
                        replacement.remove_blocked(change)
                    others = self._target.other_columns()
            except (StoreError, InvalidError) as error:
                self._intents.pending = pieces if error.refused else self._intents.pending
                raise
            self._intents.pending = []
            self._confirm(hold, zip(intents, whole, strict=True), others)
            if replacing:
                self.removed = replacement.record()
            keeper.drop_unchanged()

    @fault_point("writer.written")
    def _confirm(self, hold: Transactions, written: Iterable[tuple[Intent, _Places]], others: frozenset[str]) -> None:
        for intent, places in written:
            with hold.write() as tx:
                self._attempt.withdraw_items(tx, intent, self._unwritten)
                if (recipe := self._recipes.pop(intent.write, None)) is not None:
                    self._attempt.set_recipe(tx, intent, recipe)
                self._attempt.confirm(tx, intent, others, places=places)

    def _write(self, change: Change, piece: Piece, hold: Transactions) -> _Places:
        with hold.read() as tx:
            kept = piece.rows if piece.rows and self._attempt.count(tx, piece.intent) == len(piece.rows.table) else None
        rows = kept or self._remaining(piece, hold)
        if len(rows.table):
            places, values = list(rows.places.values()), self._layout.rows(rows.table)
            change.write(places, values)
            if self._fingerprinter and self._target.converts_values:
                earlier = partial(self._overwritten, hold, piece.intent)
                recipe = self._fingerprinter.read_back(self._target, piece.recipe, places, values, earlier)
                self._recipes.update({} if recipe == piece.recipe else {piece.intent.write: recipe})
            self._progress.add(received=len(rows.table), passed=len(rows.table))
        return kept.places if kept else None

    def _overwritten(self, hold: Transactions, intent: Intent, places: Collection[str]) -> list[RecordedCopy]:
        with hold.read() as tx:
            found = copies.at_places(tx, self._attempt.resource.id, places, but_write=intent.write)
        return [copy for copy in found if copy.write.state == "confirmed"]

    def _remaining(self, piece: Piece, hold: Transactions) -> Rows:
        """The rows whose copies are still on record."""
        with hold.read() as tx:
            places = self._attempt.places(tx, piece.intent)
        staged = piece.rows.table if piece.rows else self._load(piece.batch, piece.chunk, hold)
        table = without_ids(staged, set(ids_of(staged)).difference(places))
        self._unwritten += places.keys() - ids_of(table)  # revoked and scrubbed since the recheck
        return Rows(table, {item: places[item] for item in ids_of(table)})
