"""Work out what must become of a partition's files, and draft and check their replacements."""

from __future__ import annotations

import os
import tempfile
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import IO, TypeVar

from airflow_provider_dgs.erasure.purge.files.searching import Found, Search
from airflow_provider_dgs.erasure.purge.matching import Label
from airflow_provider_dgs.erasure.purge.policies import Staged
from airflow_provider_dgs.erasure.purge.selection import Tally
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.stores.files.filesystem import Draft, Version, current, digest_of

_In = TypeVar("_In")
_Out = TypeVar("_Out")

#: Files at once in a process, however many partitions it purges. Each holds a row group in memory. One more than
#: the cores, since one is often waiting for the store.
THREADS = min((os.cpu_count() or 1) + 1, 4)
_TURNS = threading.Semaphore(THREADS)


def in_threads(function: Callable[[_In], _Out], values: Sequence[_In]) -> list[_Out]:
    """After a failure, no other call starts, and those under way end before this does."""

    def in_turn(value: _In) -> _Out:
        with _TURNS:
            return function(value)

    if len(values) < 2:
        return list(map(in_turn, values))
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(in_turn, values))


@dataclass
class Plan:
    """For one file."""

    path: str
    live: Version | None
    tally: Tally = field(default_factory=Tally)
    #: Of the rows that it will have.
    result: Tally = field(default_factory=Tally)
    draft: Draft | None = None
    draft_digest: str | None = None
    #: Whether it goes altogether, with all its versions.
    is_deleted: bool = False
    old_going: list[Version] = field(default_factory=list)
    old_labels: set[Label] = field(default_factory=set)
    old_held: int = 0

    @property
    def changes(self) -> bool:
        return bool(self.tally.rows_removed or self.is_deleted)

    @property
    def keeps_rows(self) -> bool:
        return bool(self.tally.rows > self.tally.rows_removed or self.old_held)


def total(tallies: Iterable[Tally]) -> Tally:
    whole = Tally()
    for tally in tallies:
        whole.add(tally)
    return whole


def summary(name: str, plans: Sequence[Plan], labels: Iterable[Label], *, source_changed: bool) -> Staged:
    """:param labels: Others that lose something, though no row."""
    before, after = total(plan.tally for plan in plans), total(plan.result for plan in plans)
    removed = Counter(dict.fromkeys([*labels, *(label for plan in plans for label in plan.old_labels)], 0))
    removed.update(before.removed)
    return Staged(name, before.rows, before.rows_removed, after.rows, after.rows_removed, source_changed, removed)


class Stage:
    """The drafts of one partition. Those that have not been swapped in go when it is left."""

    def __init__(self, search: Search, folder: str) -> None:
        self.search = search
        self.store = search.layout.store
        self.resource = search.layout.resource(folder)
        self._drafts: list[Draft] = []

    def __enter__(self) -> Stage:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.each(self.store.discard, self._drafts)

    def sweep(self, paths: Iterable[str]) -> None:
        """Remove the drafts that a killed run left. One that is still running can then no longer commit."""
        self.store.sweep(self.resource, list(paths), lambda: None)

    def draft(self, plan: Plan, write: Callable[[IO[bytes]], None], *, with_digest: bool = False) -> None:
        def fill(new: IO[bytes]) -> None:
            write(new)
            plan.result = self.search(new, plan.path, is_result=True).tally
            plan.draft_digest = digest_of(new) if with_digest else None

        plan.draft = self.store.draft(self.resource, plan.path, plan.live, fill)
        self._drafts.append(plan.draft)

    @fault_point("purge.files.swap")
    def swap(self, draft: Draft) -> None:
        self.store.swap(draft)
        self._drafts.remove(draft)

    @fault_point("purge.files.plan")
    def plan(self, versions: list[Version], *, may_delete: bool, preview: bool, with_digest: bool) -> Plan:
        """:param may_delete: Whether the file goes if no row stays in it."""
        plan = Plan(versions[0].path, current(versions))
        for version in versions:
            if not (version.is_current or version.is_delete_marker):
                self._plan_old(plan, version, may_delete=may_delete)
        if plan.live:
            with self.store.open_version(plan.live) as old:
                found = self.search(old, plan.path)
                plan.tally.add(found.tally)
                plan.is_deleted = may_delete and not plan.keeps_rows
                if not plan.changes:
                    plan.result = Tally(found.tally.rows)
                elif not (plan.is_deleted or preview):
                    self.draft(plan, lambda new: found.write_survivors(old, new), with_digest=with_digest)
        return plan

    def _plan_old(self, plan: Plan, version: Version, *, may_delete: bool) -> None:
        with self.store.open_version(version) as old:
            try:
                found = self.search(old, plan.path)
            except InvalidError as error:
                raise InvalidError(
                    f"An old version may hold the rows, but cannot be searched. Delete version {version.id}. {error}"
                ) from None
            tally = found.tally
            is_due = bool(tally.rows_removed or may_delete)
            if is_due and (not tally.spared or self._lives_on(plan, found, old)):
                plan.old_going += [version] if tally.rows_removed else []
                plan.old_labels.update(tally.removed)
            else:
                plan.old_held += is_due
                plan.tally.add(Tally(spared=tally.spared + tally.removed, kept=tally.kept))

    def _lives_on(self, plan: Plan, found: Found, old: IO[bytes]) -> bool:
        """Whether the file now is exactly this version's survivors, as after a kill that followed the swap."""
        if plan.live is None:
            return False
        with tempfile.TemporaryFile() as survivors, self.store.open_version(plan.live) as live:
            try:
                found.write_survivors(old, survivors)
            except InvalidError:
                return False
            return digest_of(survivors) == digest_of(live)
