"""Put a backup's files back, each without the rows that are still to be purged. Those are never in the dataset."""

from __future__ import annotations

import shutil
import tempfile
from typing import IO

from airflow_provider_dgs.erasure.purge.files.backups import Entry, Stored
from airflow_provider_dgs.erasure.purge.files.purging import Run
from airflow_provider_dgs.erasure.purge.files.results import Purged
from airflow_provider_dgs.erasure.purge.files.staging import Plan, Stage, in_threads, summary, total
from airflow_provider_dgs.erasure.purge.policies import require_commit
from airflow_provider_dgs.erasure.purge.selection import Tally
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.files.filesystem import current, digest_of


def _copy(old: IO[bytes], new: IO[bytes]) -> None:
    old.seek(0)
    shutil.copyfileobj(old, new)


class Restore(Run):
    def run(self, stored: Stored, entries: list[Entry], *, preview: bool) -> Purged:
        with Stage(self._search, self._folder) as stage:
            if not preview:
                stage.sweep(self._layout.root + entry.name for entry in entries)
            before = self._contents()

            def plan_for(number: int) -> tuple[Plan, bool]:
                path = self._layout.root + entries[number].name
                plan = Plan(path, current(before.data.get(path, ())))
                with stored.open(number, entries[number]) as old, tempfile.TemporaryFile() as new:
                    differs = self._prepare(plan, entries[number], old, new)
                    if differs and not preview:
                        self._store.make_folder(self._folder, to_stay_empty=False)
                        stage.draft(plan, lambda draft: _copy(new, draft), with_digest=True)
                return plan, differs

            planned = in_threads(plan_for, range(len(entries)))
            plans = [plan for plan, _ in planned]
            if any(plan.draft for plan in plans):
                staged = summary(self._label, plans, (), source_changed=self._contents().versions != before.versions)
                require_commit(self._policy, staged)
                stored.note_restore([plan.draft_digest for plan in plans])
                with self._guarded(staged, before) as now:
                    self._swap(stage, plans, now)
        return Purged(total(plan.tally for plan in plans), len(plans), sum(differs for _, differs in planned))

    def _prepare(self, plan: Plan, entry: Entry, old: IO[bytes], new: IO[bytes]) -> bool:
        """Write what the file is to be. Returns whether it is not that already."""
        found = self._search(old, plan.path)
        plan.tally, plan.result = found.tally, Tally(found.rows_staying)
        if not found.rows_staying:
            return False
        (found.write_survivors if found.tally.rows_removed else _copy)(old, new)
        now = None
        if plan.live:
            with self._store.open_version(plan.live) as live:
                now = digest_of(live)
        if now == digest_of(new):
            return False
        if now not in (entry.before, *entry.after):
            raise InvalidError(
                f"{self._layout.label(plan.path)} has been changed or removed since this backup's purge, and a restore "
                "would undo that. Nothing was restored. If a later purge changed it, undo all of that one first. Or "
                "take the rows that you need from the backup's files, which are numbered copies of the old ones."
            )
        return True
