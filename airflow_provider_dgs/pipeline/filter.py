"""The Filter: pass on, change or discard items by criteria from the ledger."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.catalog.trails import Trail, possible_tags, tags_of, task_step, through, trail_of
from airflow_provider_dgs.filtering.criteria import by_tags
from airflow_provider_dgs.filtering.engine import Filtered, RowFilter, checked_default
from airflow_provider_dgs.filtering.paths import leads_into
from airflow_provider_dgs.model.handles import Handle
from airflow_provider_dgs.model.schemas import MASKED
from airflow_provider_dgs.records.tables import ID, common_schema, data_fields, id_set_of, ids_of, with_ids, without_ids
from airflow_provider_dgs.runtime.chunking import Registrar, TaskProgress
from airflow_provider_dgs.runtime.workspace import Workspace, count_of
from airflow_provider_dgs.staging.batches import (
    Batch,
    NewBatch,
    Registered,
    live_rows,
    missing_from,
    unknown_in,
    volatile_in,
)
from airflow_provider_dgs.staging.waits import to_blank


def apply_filter(work: Workspace, items: object, filter_id: str, default_action: str = "DISCARD") -> list[Handle]:
    """Apply a filter to some batches. Return one handle for each type of item, since a batch has one type."""
    default_action = checked_default(default_action)
    criteria = work.ledger.filters.criteria_of(filter_id)
    sources = work.open(items)
    by_type: dict[str | None, list[Batch]] = {}
    for source in [source for source in sources if source.handle.count or source.revoked.staged] or sources[:1]:
        by_type.setdefault(source.handle.item_type, []).append(source)
    by_type, completions = by_type or {None: []}, list[Callable[[], Handle]]()
    with work.staging.new_batches(work.actor, len(by_type), awaiting=work.blank_writers) as batches:
        for batch, (item_type, alike) in zip(batches, by_type.items(), strict=True):
            tags = tags_of(work, alike) if any(each.tag for each in criteria) else {}
            rules = RowFilter(by_tags(criteria, tags), item_type, default_action)
            if tags and count_of(alike):
                rules.require_lineage(tags, possible_tags(work, alike))
            seen = _FilterRun(work, rules, alike, batch).run()
            empty = [] if completions else [each for each in sources if each not in chain(*by_type.values())]
            complete = partial(
                batch.complete,
                left_out=missing_from([*alike, *empty], seen),
                unknown=unknown_in(alike),
                volatile=volatile_in(alike),
            )
            completions.append(
                partial(complete, work.actor.context, item_type, _trail(work, rules, alike, batch.fields).dump())
            )
        return [complete() for complete in completions]


def _trail(work: Workspace, rules: RowFilter, sources: list[Batch], fields: list[str]) -> Trail:
    """Tell where the passed fields come from. A mask may be partial, so a masked field keeps its tags."""
    trail = trail_of(sources).passed({name: name for name in fields}, "copied", None)
    for criterion in (each for each in rules.criteria if each.rewrite is not None and each.source):
        why = f" by the tag {criterion.tag}" if criterion.tag else ""
        masked = task_step(work, f"{MASKED} {criterion.filter_id}{why}")
        for name in trail.fields:
            if leads_into(str(criterion.source), name) or leads_into(name, str(criterion.source)):
                trail.fields[name] = [through(each, "computed", masked) for each in trail.fields[name]]
    return trail


class _FilterRun:
    def __init__(self, work: Workspace, rules: RowFilter, sources: list[Batch], batch: NewBatch) -> None:
        self._work = work
        self._rules = rules
        self._sources = sources
        self._batch = batch
        self._schema = common_schema(source.schema for source in sources)
        self._fields = [name for name in data_fields(self._schema) if name not in rules.never_passed]
        self._typed: set[str] = set()
        self._progress = TaskProgress(work.log, "Filtering")
        self._matches: Counter[int] = Counter()
        self._changed = self._discarded = self._revoked = 0

    def run(self) -> int:
        """Filter the sources. Returns how many rows it has judged, revoked ones included."""
        self._rules.check(data_fields(self._schema))
        # The fields and their order must not depend on which rows pass, or a target's columns would.
        self._batch.declare(pa.schema(dict.fromkeys(self._fields, pa.null())))
        with Registrar(self._work.ledger, self._progress) as registrar:
            for source in self._sources:
                for chunk in source.chunks:
                    staged = source.load(chunk)
                    if len(table := live_rows(self._work.ledger, staged, [source])):
                        self._filter(registrar, source, chunk, table)
                    if self._batch.is_waiting and len(table) < len(staged):
                        self._filter_revoked(registrar, source, chunk, without_ids(staged, ids_of(table)))
        self._rules.check_paths()
        masked = {each.source for each in self._rules.criteria if each.action == "REPLACE"}
        rest = [self._schema.field(name) for name in self._fields if name not in self._typed]
        self._batch.declare(pa.schema(each.with_type(pa.string()) if each.name in masked else each for each in rest))
        seen = self._progress.received + self._revoked
        self._report()
        return seen

    def _filter_revoked(self, registrar: Registrar, source: Batch, chunk: int, table: pa.Table) -> None:
        """Pass on the rows of revoked items, for writers with ``Blank``, unless their fields cannot be judged."""
        deciding = [each.source for each in self._rules.criteria if each.source and each.action in ("ALLOW", "DISCARD")]
        if not any(leads_into(path, name) for path in deciding for name in source.revoked.unknown):
            self._revoked += len(table := with_ids(table, to_blank(self._work.ledger, id_set_of(table))))
            self._pass_on(registrar, source, chunk, table, self._rules.apply(table), are_revoked=True)
        else:
            self._work.log.warning(
                f"{len(table):,} rows of revoked items are left out: the criteria go by a field that a transform "
                "makes from personal values. Filter before that transform."
            )

    def _filter(self, registrar: Registrar, source: Batch, chunk: int, table: pa.Table) -> None:
        outcome = self._rules.apply(table)
        passed, changed = outcome.passed.true_count, outcome.changed.true_count
        self._progress.add(received=len(table), passed=passed - changed)
        self._matches.update({number: effect.matched.true_count for number, effect in enumerate(outcome.effects)})
        self._changed += changed
        self._discarded += len(table) - passed
        self._pass_on(registrar, source, chunk, table, outcome, are_revoked=False)

    def _pass_on(
        self, registrar: Registrar, source: Batch, chunk: int, table: pa.Table, outcome: Filtered, *, are_revoked: bool
    ) -> None:
        passed, changed = outcome.passed.true_count, outcome.changed.true_count
        if not passed:
            return
        self._typed.update(table.column_names)
        if passed > changed:
            self._batch.declare(pa.schema(each for each in table.schema if each.name not in self._rules.never_passed))
        ids = table[ID].filter(outcome.passed)
        enter = partial(
            self._list, source, ids, source.homes(chunk, ids), outcome.changed.filter(outcome.passed), are_revoked
        )
        if changed:
            originals = table[ID].filter(outcome.changed).to_pylist()
            registrar.add_successors(self._batch, outcome.payloads, originals, then=enter)
        else:
            registrar.drain()  # the listings of earlier chunks come first
            enter(None)

    def _list(
        self,
        source: Batch,
        ids: pa.ChunkedArray,
        homes: pa.Array,
        changed: pa.Array,
        are_revoked: bool,
        new: Registered | None,
    ) -> None:
        """List the items that pass, with each changed item in the place of its original."""
        if new is not None:
            ids = pc.replace_with_mask(ids, changed, pa.arange(new.ids.start, new.ids.stop))
            homes = pc.if_else(changed, new.chunk, homes)
        self._batch.add_listing(source.expires_at, ids, homes, borrowed=changed.false_count, are_revoked=are_revoked)

    def _report(self) -> None:
        log = self._work.log
        if count_of(self._sources):
            for number, criterion in enumerate(self._rules.criteria):
                log.info(f"{criterion} matched {self._matches[number]:,}.")
            for warning in self._rules.warnings(data_fields(self._schema)):
                log.warning(warning)
        log.info(f"{self._discarded:,} items were discarded, and {self._changed:,} passed with changes.")
        self._progress.expect(count_of(self._sources))
        self._work.account.add({**self._progress.finish(), "discarded": self._discarded, "changed": self._changed})
