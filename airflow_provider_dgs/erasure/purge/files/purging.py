"""Purge one partition: stage, validate, commit, and read back.

Nothing is remembered between runs. Each step leaves files from which a new run can see what is left to do.
"""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from airflow_provider_dgs.erasure.purge.files.backups import BackupFolder
from airflow_provider_dgs.erasure.purge.files.deleting import delete_versions
from airflow_provider_dgs.erasure.purge.files.layout import FOLDER_MARK, Contents, checksum_of
from airflow_provider_dgs.erasure.purge.files.results import Guard, Purged
from airflow_provider_dgs.erasure.purge.files.searching import Search
from airflow_provider_dgs.erasure.purge.files.staging import Plan, Stage, in_threads, summary, total
from airflow_provider_dgs.erasure.purge.policies import CommitPolicy, Staged, require_commit
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.stores.base import STILL_THERE, StoreError
from airflow_provider_dgs.stores.files.filesystem import Version
from airflow_provider_dgs.stores.files.naming import folder_of

log = logging.getLogger(__name__)


def _state(version: Version) -> Version:
    """A version stays the same one when another covers it."""
    return version._replace(is_current=False)


class Run:
    """What a purge and a restore of a partition have in common."""

    def __init__(self, search: Search, folder: str, policy: CommitPolicy, guard: Guard | None) -> None:
        self._search = search
        self._layout = search.layout
        self._store = search.layout.store
        self._folder = folder
        self._label = self._layout.label(self._layout.file or folder)
        self._policy = policy
        self._guard = guard or nullcontext

    def _contents(self) -> Contents:
        return self._layout.contents(self._folder)

    @contextmanager
    def _guarded(self, staged: Staged, before: Contents) -> Iterator[Contents]:
        """A backup or the guard may have taken long, so the source is looked at once more."""
        with self._guard(staged):
            now = self._contents()
            if now.versions != before.versions and not staged.source_changed:
                require_commit(self._policy, replace(staged, source_changed=True))
            yield now

    def _swap(self, stage: Stage, plans: Sequence[Plan], now: Contents) -> None:
        """Checksums go first: Hadoop reads a file that has none, but not one whose checksum is wrong."""
        checksums = {checksum_of(plan.path) for plan in plans if plan.draft or plan.is_deleted}
        delete_versions(self._store, [version for version in now.rest if version.path in checksums], self._label)
        self._store.each(stage.swap, [plan.draft for plan in plans if plan.draft])


class Purge(Run):
    def run(self, backups: BackupFolder | None, *, preview: bool) -> Purged:
        with Stage(self._search, self._folder) as stage:
            before = self._contents()
            if not preview:
                stage.sweep(before.data)
                before = self._contents() if before.hidden else before
            if self._search.can_pass_over(self._folder):
                return Purged()
            listed = {folder: labels for folder in before.folders if (labels := self._search.listed(folder))}

            def plan_for(versions: list[Version]) -> Plan:
                may_delete = versions[0].path.startswith(tuple(listed))
                return stage.plan(versions, may_delete=may_delete, preview=preview, with_digest=bool(backups))

            plans = in_threads(plan_for, [versions for _, versions in sorted(before.data.items()) if versions])
            emptied = [top for top in listed if not any(p.keeps_rows for p in plans if p.path.startswith(top))]
            result = self._result(plans, sum(not path.startswith(tuple(emptied)) for path in before.hidden))
            if preview:
                return result
            if emptied or any(plan.changes or plan.old_going for plan in plans):
                self._store.check_erasable(stage.resource)
                labels = [label for folder in emptied for label in listed[folder]]
                staged = summary(
                    self._label, plans, labels, source_changed=self._contents().versions != before.versions
                )
                require_commit(self._policy, staged)
                if backups and result.files_changed:
                    result.backup = backups.make(self._folder, [plan for plan in plans if plan.changes])
                with self._guarded(staged, before) as now:
                    self._swap(stage, plans, now)
                    self._delete(plans, emptied, before)
        self._read_back(plans, emptied, before)
        return result

    def _result(self, plans: Sequence[Plan], hidden: int) -> Purged:
        if hidden:
            log.warning("%d hidden files in %s were not searched. Delete those that hold data.", hidden, self._label)
        return Purged(
            total(plan.tally for plan in plans),
            files=sum(plan.live is not None for plan in plans),
            files_changed=sum(plan.changes for plan in plans),
            versions_removed=sum(len(plan.old_going) for plan in plans),
            versions_held=sum(plan.old_held for plan in plans),
            hidden=hidden,
        )

    def _due(self, plans: Sequence[Plan], emptied: Sequence[str], before: Contents, now: Contents) -> list[Version]:
        """What is still there and must go. A data file that has not been searched never is."""
        old = {_state(each) for plan in plans for each in plan.old_going}
        old.update(_state(plan.live) for plan in plans if plan.live and plan.draft)
        deleted, tops = {plan.path for plan in plans if plan.is_deleted}, tuple(emptied)
        whole = {_state(each) for each in before.versions if each.path in deleted or each.path.startswith(tops)}
        marks = {top[:-1] + FOLDER_MARK for top in tops}
        return [
            *(each for each in now.versions if _state(each) in whole or (_state(each) in old and not each.is_current)),
            *(each for each in now.rest if each.path.startswith(tops) or each.path in marks),
        ]

    def _delete(self, plans: Sequence[Plan], emptied: Sequence[str], before: Contents) -> None:
        now, root = self._contents(), self._layout.root
        due = self._due(plans, emptied, before, now)
        if emptied:
            self._store.keep_folder(root, [version.path for version in due])
        # A folder's mark lies beside it, and would not be found once the folder has gone.
        marks = [version for version in due if version.path.endswith(FOLDER_MARK)]
        delete_versions(self._store, marks, self._label)
        delete_versions(self._store, set(due).difference(marks), self._label)
        for top in emptied:
            for folder in sorted((each for each in now.folders if each.startswith(top)), reverse=True):
                self._store.tidy(folder_of(top[:-1]), folder)
        if emptied and not self._store.has_folder(root):  # two tasks each left it to the other's files
            self._store.make_folder(root, to_stay_empty=True)

    def _read_back(self, plans: Sequence[Plan], emptied: Sequence[str], before: Contents) -> None:
        """Search every version that is new: the rewritten files, and whatever others have added meanwhile."""
        now, known = self._contents(), set(map(_state, before.versions))
        changed = {_state(plan.live) for plan in plans if plan.live and plan.changes}
        if self._due(plans, emptied, before, now) or not changed.isdisjoint(map(_state, now.versions)):
            raise StoreError(f"The purge of {self._label} failed: {STILL_THERE}. Retry.")
        ours = {plan.path for plan in plans if plan.draft}

        def has_matches(version: Version) -> bool:
            with self._store.open_version(version) as stream:
                return bool(self._search(stream, version.path, is_result=version.path in ours).tally.rows_removed)

        fresh = [each for each in now.versions if _state(each) not in known and not each.is_delete_marker]
        if any(in_threads(has_matches, fresh)) or any(map(self._store.has_folder, emptied)):
            raise RetryableError(f"More to purge arrived in {self._label} while it was being purged. Retry.")
