"""The Filter: pass on, change or discard items by criteria from the ledger."""

from __future__ import annotations

from collections import Counter
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.catalog.trails import Trail, possible_tags, tags_of, task_step, through, trail_of
from airflow_provider_dgs.filtering.criteria import by_tags
from airflow_provider_dgs.filtering.engine import RowFilter, checked_default
from airflow_provider_dgs.filtering.paths import leads_into
from airflow_provider_dgs.model.handles import Handle
from airflow_provider_dgs.model.schemas import MASKED
from airflow_provider_dgs.records.tables import ID, common_schema, data_fields
from airflow_provider_dgs.runtime.chunking import Registrar, TaskProgress
from airflow_provider_dgs.runtime.workspace import Workspace, count_of
from airflow_provider_dgs.staging.batches import Batch, NewBatch, Registered, live_rows


def apply_filter(work: Workspace, items: object, filter_id: str, default_action: str = "DISCARD") -> list[Handle]:
    """Apply a filter to some batches. Return one handle for each type of item, since a batch has one type."""
    default_action = checked_default(default_action)
    criteria = work.ledger.filters.criteria_of(filter_id)
    sources = work.open(items)
    by_type: dict[str | None, list[Batch]] = {}
    for source in [source for source in sources if source.handle.count] or sources[:1]:
        by_type.setdefault(source.handle.item_type, []).append(source)
    by_type, trails = by_type or {None: []}, []
    with work.staging.new_batches(work.actor, len(by_type)) as batches:
        for batch, (item_type, alike) in zip(batches, by_type.items(), strict=True):
            tags = tags_of(work, alike) if any(each.tag for each in criteria) else {}
            rules = RowFilter(by_tags(criteria, tags), item_type, default_action)
            if tags and count_of(alike):
                rules.require_lineage(tags, possible_tags(work, alike))
            _FilterRun(work, rules, alike, batch).run()
            trails.append(_trail(work, rules, alike, batch.fields).dump())
        return [
            batch.complete(work.actor.context, *rest) for batch, *rest in zip(batches, by_type, trails, strict=True)
        ]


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
        self._changed = self._discarded = 0

    def run(self) -> None:
        self._rules.check(data_fields(self._schema))
        # The fields and their order must not depend on which rows pass, or a target's columns would.
        self._batch.declare(pa.schema(dict.fromkeys(self._fields, pa.null())))
        with Registrar(self._work.ledger, self._progress) as registrar:
            for source in self._sources:
                for chunk in source.chunks:
                    if len(table := live_rows(self._work.ledger, source.load(chunk), [source])):
                        self._filter(registrar, source, chunk, table)
        self._rules.check_paths()
        masked = {each.source for each in self._rules.criteria if each.action == "REPLACE"}
        rest = [self._schema.field(name) for name in self._fields if name not in self._typed]
        self._batch.declare(pa.schema(each.with_type(pa.string()) if each.name in masked else each for each in rest))
        self._report()

    def _filter(self, registrar: Registrar, source: Batch, chunk: int, table: pa.Table) -> None:
        outcome = self._rules.apply(table)
        passed, changed = outcome.passed.true_count, outcome.changed.true_count
        self._progress.add(received=len(table), passed=passed - changed)
        self._matches.update({number: effect.matched.true_count for number, effect in enumerate(outcome.effects)})
        self._changed += changed
        self._discarded += len(table) - passed
        if not passed:
            return
        self._typed.update(table.column_names)
        if passed > changed:
            self._batch.declare(pa.schema(each for each in table.schema if each.name not in self._rules.never_passed))
        ids = table[ID].filter(outcome.passed)
        enter = partial(self._list, source, ids, source.homes(chunk, ids), outcome.changed.filter(outcome.passed))
        if changed:
            originals = table[ID].filter(outcome.changed).to_pylist()
            registrar.add_successors(self._batch, outcome.payloads, originals, then=enter)
        else:
            registrar.drain()  # the listings of earlier chunks come first
            enter(None)

    def _list(
        self, source: Batch, ids: pa.ChunkedArray, homes: pa.Array, changed: pa.Array, new: Registered | None
    ) -> None:
        """List the items that pass, with each changed item in the place of its original."""
        if new is not None:
            ids = pc.replace_with_mask(ids, changed, pa.arange(new.ids.start, new.ids.stop))
            homes = pc.if_else(changed, new.chunk, homes)
        self._batch.add_listing(source.expires_at, ids, homes, borrowed=changed.false_count)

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
