"""Give each row of a tracked run's target an item, derived from the copies that it was made of."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import cast

from airflow_provider_dgs.ledger.bindings import TargetClaim
from airflow_provider_dgs.ledger.copies.lookup import Intent, RecordedCopy
from airflow_provider_dgs.ledger.copies.tombstones import StoredItem
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.items.statuses import Is
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.registration import NewItems
from airflow_provider_dgs.ledger.runs import TrackedRun
from airflow_provider_dgs.model.errors import InvalidError, RetryableError, names
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.pipeline.track.moves import links_of, moved_rows
from airflow_provider_dgs.pipeline.track.parents import KnownRow, ParentRules, RowParents, doubtful_parents
from airflow_provider_dgs.pipeline.track.plan import TrackingPlan
from airflow_provider_dgs.pipeline.track.scan import RowCodes, Spool, SpooledRow
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.tracking import Scanner

_ROUNDS = 5


@dataclass
class LinkCounts:
    rows: int = 0
    linked: int = 0
    #: Those of the linked rows that derive from revoked items, and that keep an earlier version as a parent.
    revoked: int = 0
    in_doubt: int = 0
    untracked: int = 0
    #: Those of the untracked rows that an erasure has blanked.
    blanked: int = 0
    removed: int = 0
    #: Whether the operator's SQL updates rows in part.
    is_in_part: bool = False


def claim_of(target: Scanner) -> TargetClaim:
    return TargetClaim(target.location, target.conn_id, target.key, target.options, target.check_options)


class RunLinker:
    """Links the rows of a run's target to their sources' copies. It is safe to run again, however far it got.

    :param sql: The operator's, as far as it is known.
    :param succeeded: Whether the operator has just succeeded.
    """

    def __init__(
        self,
        work: Workspace,
        run: TrackedRun,
        plan: TrackingPlan,
        target: Scanner,
        sql: Sequence[str],
        *,
        succeeded: bool,
    ) -> None:
        self._work = work
        self._run = run
        self._plan = plan
        self._target = target
        keeps_values = target.keeps_values(sql)
        #: Whether a row that was written since the run began was written by the operator, in full.
        self._trusted = succeeded and (bool(plan.overwrites) if keeps_values is None else not keeps_values)
        self._succeeded = succeeded
        columns = target.columns()
        self._tracked = work.ledger.runs.begin_linking(
            run, claim_of(target), columns, target.removal, plan.linked_on, target.others
        )
        self._rules = ParentRules(frozenset(columns), run.first_write)
        self.counts = LinkCounts(is_in_part=bool(keeps_values))
        #: By their places, the rows that had other keys before, and their copies at those.
        self._moved: dict[str, tuple[SpooledRow, list[RecordedCopy]]] = {}
        #: The old places of those rows, each with whether it is vacant. Its copies stay until the rows are linked.
        self._left: dict[str, bool] = {}

    def link(self) -> None:
        with closing(Spool()) as spool:
            was_alone, self.counts.removed = self._work.ledger.runs.scan(
                self._tracked, partial(self._scan, spool), partial(self._absent, spool)
            )
            self._trusted &= was_alone
            if self._moved:
                self._link_moved()
            else:
                self._require_matches(spool)
            is_new = not self._work.ledger.copies.any_in(self._tracked.resource)
            repeated = self._count_tracked(spool.repeated(STEP))
            if not (repeated and is_new):  # copies would tie the table to a key that has proved to be none
                for rows in spool.keyed(STEP):
                    self._settle([row for row in rows if row.place not in self._moved])
            if lost := repeated + self._count_tracked(spool.keyless(STEP)):
                raise InvalidError(
                    f"{lost:,} rows of {self._target.location} derive from tracked data, but their key "
                    f"{names(self._target.key)} is {'repeated' if repeated else 'NULL, empty or too long'}, so they "
                    "could not be deleted. Correct or remove those rows, or run the task with another key."
                )

    def _link_moved(self) -> None:
        """Link the rows that have new keys, before anything takes their old copies out of the ledger."""
        for some in pages(self._moved.values(), STEP):
            self._settle([row for row, _ in some])
        vacated = {copy for _, copies in self._moved.values() for copy in copies if self._left[copy.place]}
        for copies in pages(vacated, STEP):
            self._work.ledger.runs.drop_moved(self._tracked, copies)

    def _require_matches(self, spool: Spool) -> None:
        """Refuse an ``on`` by which no row leads to a source that has tracked copies. Nothing is linked by it."""
        with self._work.ledger.reading() as ledger:
            unmatched = {
                number
                for number, (watch, source) in enumerate(zip(self._run.sources, self._plan.sources, strict=True))
                if watch.area != self._run.target.area and any(map(source.reads, ledger.runs.watched(watch)))
            }
        tracked, named, has_rows = set(unmatched), set[int](), False
        for rows in spool.every(STEP) if unmatched else ():
            keys = [json.loads(row.keys) for row in rows]
            with self._work.ledger.reading() as ledger:
                unmatched = {
                    n
                    for n in unmatched
                    if not any(self._stored_for(ledger, n, [row_keys[n] for row_keys in keys]).values())
                }
                if not unmatched or self._was_linked(ledger, rows):
                    return
                by_writers = ledger.runs.by_writers(self._tracked, [row.place for row in rows if row.place is not None])
            for row, row_keys in zip(rows, keys, strict=True):
                if not (row.blank or row.place in by_writers) and (self._succeeded or row.written is not False):
                    has_rows = True
                    named.update(n for n in unmatched if row_keys[n] is not None)
        # Beside a source that does match, one whose columns are all NULL is the empty side of an outer join.
        if wrong := unmatched & named or (unmatched if has_rows and unmatched == tracked else None):
            source = self._plan.sources[min(wrong)]
            raise InvalidError(
                f"By on={dict(source.on)}, none of the {self.counts.rows:,} rows of {self._target.location} matches a "
                f"tracked row of {source.label}, so no erasure would reach them. Make on name the columns that have "
                "that source's key, spelled as it is there, and run the task again. If the rows owe nothing to that "
                f"source, use `dgs runs abandon {self._run.id} --reason TEXT`."
            )

    def _was_linked(self, ledger: Ledger, rows: list[SpooledRow]) -> bool:
        """Whether the same ``on`` has linked one of these rows before, whose source row may have left since."""
        earlier = ledger.runs.earlier(self._tracked, [row.place for row in rows if row.place is not None])
        links = links_of(self._work.ledger, self._tracked, rows)
        return any(
            each.link == link for row, link in zip(rows, links, strict=True) for each in earlier.get(str(row.place), ())
        )

    def _scan(self, spool: Spool) -> None:
        ledger = self._work.ledger
        self._codes = codes = RowCodes(ledger, self._target, self._plan.fields)
        fields = list(dict.fromkeys([*self._plan.fields, *codes.recipe.columns]))
        for rows in self._target.scan(fields, self._run.baseline["mark"], STEP):
            spool.add(rows, [source.keys(rows.fields) for source in self._plan.sources], codes.of(rows.fields))
            self.counts.rows += len(rows.places)
        spool.seal()
        self._rules = replace(self._rules, keeps_old_data=self._target.has_old_versions or self.counts.is_in_part)
        # Where the key is among the `on` columns, a row under another key also names another source row.
        if not set(self._target.key) <= set(self._plan.fields) and ledger.copies.any_in(self._tracked.resource):
            for row, copies in moved_rows(ledger, self._tracked, spool, self._sources).items():
                self._moved[str(row.place)] = row, copies
                self._left |= {copy.place: False for copy in copies}

    def _absent(self, spool: Spool, places: list[str]) -> set[str]:
        """Pick those of some places that have no row, and whose rows have not moved."""
        lacking = spool.lacking(places)
        absent = set(lacking) - self._target.still_there(lacking) if lacking else set()
        self._left |= {place: True for place in absent if place in self._left}
        return {place for place in absent if place not in self._left}

    def _count_tracked(self, pages: Iterable[list[SpooledRow]]) -> int:
        count = 0
        for rows in pages:
            with self._work.ledger.reading() as ledger:
                sources = self._sources(ledger, [json.loads(row.keys) for row in rows])
            tracked = sum(bool(found) and not row.blank for row, found in zip(rows, sources, strict=True))
            self.counts.untracked += len(rows) - tracked
            self.counts.blanked += sum(row.blank for row in rows)
            count += tracked
        return count

    def _sources(self, ledger: Ledger, keys: list[list[str | None]]) -> list[list[list[StoredItem]]]:
        """List for each row the items at the source places that it names. Sources without any are left out."""
        found: list[list[list[StoredItem]]] = [[] for _ in keys]
        context = self._run.actor.context if self._plan.ignores_other_contexts else None
        for number, named in enumerate(zip(*keys, strict=True)):
            at = self._stored_for(ledger, number, named)
            for sources, key in zip(found, named, strict=True):
                if stored := [each for each in at.get(key, ()) if context in (None, each.context)]:
                    sources.append(stored)
        return found

    def _stored_for(
        self, ledger: Ledger, number: int, keys: Iterable[str | None]
    ) -> dict[str | None, list[StoredItem]]:
        """Find, by key, the items that one source had at the places that these keys name."""
        watch, source = self._run.sources[number], self._plan.sources[number]
        named = {key for key in keys if key is not None}
        at: dict[str | None, list[StoredItem]] = defaultdict(list)
        for resource in filter(source.reads, ledger.runs.watched(watch)):
            places = source.places(resource, named)
            stored = self._stored(ledger, resource.id, watch.read, set(places.values()))
            for key, place in places.items():
                at[key] += stored.get(place, ())
        return at

    def _stored(
        self, ledger: Ledger, resource: int, read: int, places: set[str | None]
    ) -> dict[str | None, list[StoredItem]]:
        """Find the items at some places of a resource. The place None stands for the whole resource."""
        if whole := None in places:
            stored = ledger.reads.stored_in(resource, read)
        else:
            stored = ledger.reads.stored_at(resource, read, cast("set[str]", places))
        found = defaultdict(list)
        for each in stored:
            found[None if whole else each.place].append(each)
        return found

    def _written(self, row: SpooledRow) -> bool | None:
        if row.written is None and self._plan.overwrites is False:
            return False
        if row.written is False:
            return False
        return True if self._trusted and (row.written or self._plan.overwrites) else None

    def _settle(self, rows: list[SpooledRow]) -> None:
        """Link some rows. Where another task records a copy meanwhile, no one knows who wrote last: judge it again."""
        for number in range(_ROUNDS):
            raced = self._record(rows, again=number > 0)
            if not (rows := [row._replace(codes=b"") for row in rows if row.place in raced]):
                return
        raise RetryableError(f"Other tasks keep writing the same rows of {self._target.location}. Retry.")

    def _look_up(self, ledger: Ledger, rows: list[SpooledRow], again: bool) -> list[KnownRow]:
        keys = json.loads(f"[{','.join(row.keys for row in rows)}]")
        sources = self._sources(ledger, keys)
        places = [str(row.place) for row in rows]
        earlier = ledger.runs.earlier(self._tracked, places)
        departed = ledger.runs.departed(self._tracked, places)
        links = links_of(self._work.ledger, self._tracked, rows)
        return [
            KnownRow(
                link,
                None not in named,
                None if again else self._written(row),
                row.blank,
                {each.item for in_source in stored for each in in_source}.union(
                    copy.item for copy in self._moved_from(place)
                ),
                earlier.get(place, ()),
                departed.get(place, ()),
                stored,
            )
            for row, place, link, named, stored in zip(rows, places, links, keys, sources, strict=True)
        ]

    def _moved_from(self, place: str) -> Sequence[RecordedCopy]:
        return self._moved[place][1] if place in self._moved else ()

    def _record(self, rows: list[SpooledRow], *, again: bool) -> set[str]:
        """Judge some rows and record their items. Return the places where another task's copy came between."""
        spare = self._work.ledger.items.take_ids(len(rows))
        with self._work.ledger.adding_items() as ledger:
            ledger.runs.require_own(self._run)
            found = self._look_up(ledger, rows, again)
            verdicts = list(map(self._rules.judge, found))
            judged = list(zip(rows, found, verdicts, strict=True))
            new = {str(row.place): (row, each, verdict) for row, each, verdict in judged if verdict.parents}
            intent = self._register(ledger, spare[: len(new)], new) if new else None
        if not again:
            self.counts.linked += len(new)
            self.counts.in_doubt += sum(verdict.in_doubt for verdict in verdicts)
            untracked = [row for row, each, _ in judged if not (each.sources or each.earlier or each.departed)]
            self.counts.untracked += len(untracked)
            self.counts.blanked += sum(row.blank for row in untracked)
        superseded = [copy for verdict in verdicts for copy in verdict.superseded]
        rewritten = (
            each for _, each, verdict in judged if each.sources and each.written is not False and not verdict.parents
        )
        earlier = [one.copy for each in rewritten for one in each.earlier]
        standing = self._codes.changed(earlier, {str(row.place): row.codes for row in rows})
        if not (intent or superseded or standing):
            return set()
        seen = {place: [earlier.copy for earlier in each.earlier] for place, (_, each, _) in new.items()}
        return self._work.ledger.runs.confirm(self._tracked, intent, seen, superseded, standing)

    def _register(self, ledger: Ledger, ids: range, new: dict[str, tuple[SpooledRow, KnownRow, RowParents]]) -> Intent:
        parents = [sorted(verdict.parents) for _, _, verdict in new.values()]
        doubtful = [
            (position, parent, is_rival)
            for position, (row, found, verdict) in enumerate(new.values())
            for parent, is_rival in doubtful_parents(found, verdict, partial(self._codes.bears_out, row.codes)).items()
        ]
        # Someone else's row may name the key that a source row had.
        doubtful += [
            (position, copy.item, False)
            for position, (place, (row, _, _)) in enumerate(new.items() if self._moved else ())
            for copy in self._moved_from(place)
            if self._codes.bears_out(row.codes, copy) is False
        ]
        retained = set(ledger.items.having(IdSet(chain.from_iterable(parents)), Is.RETAINED))
        kept = {position for position, row_parents in enumerate(parents) if retained.issuperset(row_parents)}
        draft = NewItems(Parents.of(parents), retained=kept, spendable=True, doubtful_parents=doubtful)
        birth = ledger.items.register(self._run.actor, ids, draft)
        self.counts.revoked += len(birth.revoked)
        fingerprints = self._codes.fingerprints([row.codes for row, _, _ in new.values()], ids)
        return ledger.runs.intend(
            self._tracked, ids, list(new), [found.link for _, found, _ in new.values()], fingerprints
        )
