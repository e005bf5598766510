"""Purge a folder of data files, or one file, partition by partition: draft, validate, commit and read back.

Nothing is remembered between runs. Each step leaves files from which a new run can see what is left to do.
"""

from __future__ import annotations

import logging
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.formats.fields import fold
from airflow_provider_dgs.model.defaults import SCAN_ROWS
from airflow_provider_dgs.model.descriptions import Connections, Files
from airflow_provider_dgs.model.documents import read_text
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.stores.base import STILL_THERE, StoreError
from airflow_provider_dgs.stores.files.backups import BackedUpFile, BackupFiles, BackupFolder, FileBackup, identity
from airflow_provider_dgs.stores.files.connect import open_writable
from airflow_provider_dgs.stores.files.drafts import FileChange, unreadable
from airflow_provider_dgs.stores.files.filesystem import (
    Fill,
    Version,
    current,
    digest_of,
    failing,
    in_threads,
    live,
    with_data,
)
from airflow_provider_dgs.stores.files.layout import FOLDER_MARK, DatasetLayout, PartitionFiles
from airflow_provider_dgs.stores.files.matching import FileMatches, FileSearch
from airflow_provider_dgs.stores.files.naming import BYTES, Address, folder_of, partition_of
from airflow_provider_dgs.stores.matching import Label
from airflow_provider_dgs.stores.purging import (
    FormerRows,
    FoundRow,
    Matches,
    Purged,
    PurgePart,
    Purger,
    PurgeScope,
    PurgeTerms,
    Restored,
    Staged,
    require_same,
)
from airflow_provider_dgs.stores.selection import RowTally, Selection

log = logging.getLogger(__name__)
_SIDE_FILE = "_descriptor.json"


@dataclass
class PurgedFiles(Purged):
    files: int = 0
    files_changed: int = 0
    #: The old versions that had rows to go, and were deleted.
    versions_removed: int = 0


@dataclass
class _FilePlan:
    """What must become of one file and its old versions."""

    path: str
    live: Version | None
    tally: RowTally = field(default_factory=RowTally)
    #: Of the rows that it will have.
    result: RowTally = field(default_factory=RowTally)
    is_drafted: bool = False
    #: Whether it goes altogether, with all its versions.
    is_deleted: bool = False
    old_going: list[Version] = field(default_factory=list)
    old_labels: set[Label] = field(default_factory=set)
    old_spared: int = 0

    @property
    def changes(self) -> bool:
        return bool(self.tally.rows_removed or self.is_deleted)

    @property
    def keeps_rows(self) -> bool:
        return bool(self.tally.rows > self.tally.rows_removed or self.old_spared)


def _state(version: Version) -> Version:
    """Identify a version so that it stays the same one when another covers it."""
    return version._replace(is_current=False)


def _copy(old: IO[bytes], new: IO[bytes]) -> None:
    old.seek(0)
    shutil.copyfileobj(old, new)


class _PartitionChange:
    """The steps that a purge and a restore have in common. ``change`` is for the partition's drafts."""

    def __init__(self, search: FileSearch, folder: str, terms: PurgeTerms, change: FileChange) -> None:
        self._search = search
        self._layout = search.layout
        self._filesystem = search.layout.filesystem
        self._folder = folder
        self._label = self._layout.label(self._layout.file or folder)
        self._terms = terms
        self._change = change
        self._before = PartitionFiles()
        self._plans: list[_FilePlan] = []

    def _list(self) -> PartitionFiles:
        return self._layout.contents(self._folder)

    def _draft(self, plan: _FilePlan, write: Fill) -> None:
        def fill(new: IO[bytes]) -> None:
            write(new)
            plan.result = self._search(new, plan.path, is_result=True).tally

        self._change.draft(plan.path, plan.live, fill)
        plan.is_drafted = True

    def _approve(self, labels: Iterable[Label] = ()) -> Staged:
        """Have the drafts validated and approved. ``labels`` are others that lose something, though no row."""
        plans, has_changed = self._plans, self._list().versions != self._before.versions
        before, after = RowTally.of(plan.tally for plan in plans), RowTally.of(plan.result for plan in plans)
        removed = Counter(dict.fromkeys([*labels, *(label for plan in plans for label in plan.old_labels)], 0))
        removed.update(before.removed)
        counts = before.rows, before.rows_removed, after.rows, after.rows_removed
        self._terms.approve(staged := Staged(self._label, *counts, has_changed, removed))
        return staged

    @contextmanager
    def _committing(self, staged: Staged) -> Iterator[PartitionFiles]:
        """Swap the drafts in and read them back, under the guard. It gives a fresh listing, for what must follow."""
        with self._terms.guard() as guard:
            self._change.fence = guard.fence
            now = self._list()  # a backup or the guard may have taken long
            if now.versions != self._before.versions and not staged.source_changed:
                self._terms.approve(replace(staged, source_changed=True))
            changing = [plan.path for plan in self._plans if plan.is_drafted or plan.is_deleted]
            self._change.drop_checksums(changing, self._label, now.rest)
            yield self._swap([plan.path for plan in self._plans if plan.is_drafted])

    @fault_point("purge.files.swap")
    def _swap(self, paths: Sequence[str]) -> PartitionFiles:
        self._change.swap(paths)
        self._change.read_back(paths, live((now := self._list()).versions))
        return now


class _PartitionMatches(_PartitionChange, Matches):
    """A partition whose files have been searched and, unless it is a preview, drafted without the rows."""

    def __init__(
        self, search: FileSearch, folder: str, terms: PurgeTerms, change: FileChange, backups: BackupFolder | None
    ) -> None:
        super().__init__(search, folder, terms, change)
        self._backups = backups
        self._before = self._list()
        if not terms.preview:
            change.sweep(list(self._before.data))
            self._before = self._list() if self._before.hidden else self._before
        #: The folders that are named after a listed identifier, with its labels.
        self._listed: dict[str, list[Label]] = {}
        self._is_passed_over = search.can_pass_over(folder)
        if not self._is_passed_over:
            self._listed = {each: labels for each in self._before.folders if (labels := search.listed(each))}
            self._plans = in_threads(self._plan, [each for _, each in sorted(self._before.data.items()) if each])
        kept = [plan.path for plan in self._plans if plan.keeps_rows]
        self._emptied = tuple(top for top in self._listed if not any(path.startswith(top) for path in kept))

    @fault_point("purge.files.plan")
    def _plan(self, versions: list[Version]) -> _FilePlan:
        plan = _FilePlan(versions[0].path, current(versions))
        may_delete = plan.path.startswith(tuple(self._listed))  # then it goes if no row stays in it
        for version in versions:
            if not (version.is_current or version.is_delete_marker):
                self._plan_old(plan, version, may_delete=may_delete)
        if plan.live:
            with self._filesystem.open_version(plan.live) as old:
                found = self._search(old, plan.path)
                plan.tally.add(found.tally)
                plan.is_deleted = may_delete and not plan.keeps_rows
                if not plan.changes:
                    plan.result = RowTally(found.tally.rows)
                elif not (plan.is_deleted or self._terms.preview):
                    self._draft(plan, lambda new: found.write_survivors(old, new))
        return plan

    def _plan_old(self, plan: _FilePlan, version: Version, *, may_delete: bool) -> None:
        with self._filesystem.open_version(version) as old:
            try:
                found = self._search(old, plan.path)
            except InvalidError as error:
                raise unreadable(version, error) from None
            tally = found.tally
            is_due = bool(tally.rows_removed or may_delete)
            if is_due and (not tally.spared or self._lives_on(plan, found, old)):
                plan.old_going += [version] if tally.rows_removed else []
                plan.old_labels.update(tally.removed)
            else:
                plan.old_spared += is_due
                plan.tally.add(RowTally(spared=tally.spared + tally.removed, kept=tally.kept))

    def _lives_on(self, plan: _FilePlan, found: FileMatches, old: IO[bytes]) -> bool:
        """Whether the file now is exactly this version's survivors, as after a kill that followed the swap."""
        if plan.live is None:
            return False
        with tempfile.TemporaryFile() as survivors, self._filesystem.open_version(plan.live) as now:
            try:
                found.write_survivors(old, survivors)
            except InvalidError:
                return False
            return digest_of(survivors) == digest_of(now)

    def remove(self, tied: Sequence[Any] = ()) -> list[Purged]:
        if self._is_passed_over:
            return [PurgedFiles()]
        result, plans, known = self._result(), self._plans, set(self._before.versions)
        if self._terms.preview:
            return [result]
        if self._emptied or any(plan.changes or plan.old_going for plan in plans):
            self._filesystem.check_erasable(self._change.resource)
            staged = self._approve(label for top in self._emptied for label in self._listed[top])
            if self._backups and result.files_changed:
                changing = [
                    (plan.live, self._change.digests.get(plan.path)) for plan in plans if plan.live and plan.changes
                ]
                self._backups.make(self._folder, changing)
            with self._committing(staged) as now:
                known.update(each for path, each in live(now.versions).items() if path in self._change.digests)
                self._drop_due(now)
        self._verify(set(map(_state, known)))
        return [result]

    def _result(self) -> PurgedFiles:
        plans = self._plans
        if hidden := sum(not path.startswith(self._emptied) for path in self._before.hidden):
            log.warning("%d hidden files in %s were not searched. Delete those that have data.", hidden, self._label)
        files, old = sum(plan.live is not None for plan in plans), sum(len(plan.old_going) for plan in plans)
        return PurgedFiles(
            RowTally.of(plan.tally for plan in plans),
            versions_spared=sum(plan.old_spared for plan in plans),
            hidden=hidden,
            # The top folder is a partition only if it has files, or nothing at all, as a disk that is not mounted has.
            empty=self._folder == self._layout.root and not (files or hidden or old),
            files=files,
            files_changed=sum(plan.changes for plan in plans),
            versions_removed=old,
        )

    def _due(self, now: PartitionFiles) -> list[Version]:
        """List what is still there and must go. A data file that has not been searched never is."""
        old = {_state(each) for plan in self._plans for each in plan.old_going}
        old.update(_state(plan.live) for plan in self._plans if plan.live and plan.is_drafted)
        deleted, tops = {plan.path for plan in self._plans if plan.is_deleted}, self._emptied
        whole = {_state(each) for each in self._before.versions if each.path in deleted or each.path.startswith(tops)}
        marks = {top[:-1] + FOLDER_MARK for top in tops}
        return [
            *(each for each in now.versions if _state(each) in whole or (_state(each) in old and not each.is_current)),
            *(each for each in now.rest if each.path.startswith(tops) or each.path in marks),
        ]

    def _drop_due(self, now: PartitionFiles) -> None:
        due, root = self._due(now), self._layout.root
        if self._emptied:
            self._filesystem.keep_folder(root, [version.path for version in due])
        # A folder's mark lies beside it, and would not be found once the folder has gone.
        marks = [version for version in due if version.path.endswith(FOLDER_MARK)]
        self._change.drop_all(marks, self._label)
        self._change.drop_all(set(due).difference(marks), self._label)
        for top in self._emptied:
            for folder in sorted((each for each in now.folders if each.startswith(top)), reverse=True):
                self._filesystem.tidy(folder_of(top[:-1]), folder)
        if self._emptied and not self._filesystem.has_folder(root):  # two tasks each left it to the other's files
            self._filesystem.make_folder(root, to_stay_empty=True)

    def _verify(self, searched: set[Version]) -> None:
        """See that all that had to go is gone, and search whatever others have added meanwhile."""
        now, changed = self._list(), {_state(plan.live) for plan in self._plans if plan.live and plan.changes}
        if self._due(now) or not changed.isdisjoint(map(_state, now.versions)):
            raise StoreError(f"The purge of {self._label} failed: {STILL_THERE}. Retry.")

        def has_matches(version: Version) -> bool:
            with self._filesystem.open_version(version) as stream:
                found = self._search(stream, version.path, is_result=version.path in self._change.digests)
                return bool(found.tally.rows_removed)

        fresh = [each for each in now.versions if _state(each) not in searched and not each.is_delete_marker]
        if any(in_threads(has_matches, fresh)) or any(map(self._filesystem.has_folder, self._emptied)):
            raise RetryableError(f"More to purge arrived in {self._label} while it was being purged. Retry.")


class _PartitionRestore(_PartitionChange):
    """Puts a backup's files back, each without the rows that are still to be purged. Those are never in the dataset."""

    def run(self, backup: BackupFiles, entries: list[BackedUpFile]) -> Restored:
        root, is_preview = self._layout.root, self._terms.preview
        if not is_preview:
            self._change.sweep([root + entry.name for entry in entries])
        self._before = self._list()

        def plan_for(number: int) -> tuple[_FilePlan, bool]:
            path = root + entries[number].name
            plan = _FilePlan(path, current(self._before.data.get(path, ())))
            with backup.open(number, entries[number]) as old, tempfile.TemporaryFile() as new:
                differs = self._prepare(plan, entries[number], old, new)
                if differs and not is_preview:
                    self._filesystem.make_folder(self._folder, to_stay_empty=False)
                    self._draft(plan, lambda draft: _copy(new, draft))
            return plan, differs

        planned = in_threads(plan_for, range(len(entries)))
        self._plans = [plan for plan, _ in planned]
        if self._change.digests:
            staged = self._approve()
            backup.note_restore([self._change.digests.get(plan.path) for plan in self._plans])
            with self._committing(staged):
                pass  # the old versions go in the purge that follows
        return Restored(
            "files", sum(differs for _, differs in planned), RowTally.of(plan.tally for plan in self._plans)
        )

    def _prepare(self, plan: _FilePlan, entry: BackedUpFile, old: IO[bytes], new: IO[bytes]) -> bool:
        """Write what the file is to be. Returns whether it is not that already."""
        found = self._search(old, plan.path)
        plan.tally, plan.result = found.tally, RowTally(found.rows_staying)
        if not found.rows_staying:
            return False
        (found.write_survivors if found.tally.rows_removed else _copy)(old, new)
        now = None
        if plan.live:
            with self._filesystem.open_version(plan.live) as stream:
                now = digest_of(stream)
        if now == digest_of(new):
            return False
        if now not in (entry.before, *entry.after):
            raise InvalidError(
                f"{self._layout.label(plan.path)} has been changed or removed since this backup's purge, and a restore "
                "would undo that. Nothing was restored. If a later purge changed it, undo all of that one first. Or "
                "take the rows that you need from the backup's files, which are numbered copies of the old ones."
            )
        return True


class _MissingPartition(Matches):
    def remove(self, tied: Sequence[Any] = ()) -> list[Purged]:
        return [PurgedFiles(missing=True)]


class _Onlooker:
    """As a policy it is shown the identifiers of the matching rows, and gives them all one answer."""

    fields: Sequence[str] = ()

    def __init__(self, *, lets_go: bool = False) -> None:
        self._lets_go = lets_go
        self.shown: list[pa.Table] = []

    def goes(self, rows: pa.Table) -> Any:
        self.shown.append(rows)
        return [self._lets_go] * len(rows)


def _going_rows(found: FileMatches, stream: IO[bytes], label: str) -> Iterator[bytes]:
    """Read a file again, and yield the JSON of each row that a search has chosen."""
    assert found.format
    goes, start = pc.invert(pa.chunked_array(found.staying, pa.bool_())), 0
    stream.seek(0)
    for table in found.format.whole_rows(stream, found.stored, SCAN_ROWS):
        if (start := start + len(table)) <= len(goes) and len(table):
            yield from json_rows.of_table(table.filter(goes.slice(start - len(table), len(table))))
    if start != len(goes):
        raise InvalidError(f"The rows of {label} cannot be told apart for certain. Mend its empty or damaged lines.")


class FilePurger(Purger):
    descriptor_at = _SIDE_FILE

    def __init__(self, connections: Connections, scope: PurgeScope) -> None:
        self._connections = connections
        self._scope = scope
        self._fields = [name for _, name in scope.fields]
        files: Files = scope.described
        if files.format == BYTES:
            raise InvalidError(f"Purging {files.url} needs files of rows, and an identifier field. Give both.")
        address = Address.of(files)
        with failing("Opening", files.url):
            self._layout = DatasetLayout(
                open_writable(connections, address), address.absolute, self._fields, scope.secret
            )
        self.location = self._layout.location
        require_same(scope.location or self.location, self.location)
        self._hidden: set[str] = set()

    def descriptor(self) -> str | None:
        filesystem, path = self._layout.filesystem, self._layout.root + _SIDE_FILE
        with failing("Reading", filesystem.location(path)):
            if not filesystem.is_file(path):
                return None
            with filesystem.open(path) as stream:
                return read_text(stream)

    def parts(self) -> list[PurgePart]:
        with failing("Listing", self.location):
            return self._layout.partitions()

    def _search(self, selection: Selection) -> FileSearch:
        return FileSearch(self._layout, self._scope.described, self._fields, selection, sparse=self._scope.sparse)

    def _change(self, folder: str) -> FileChange:
        return FileChange(self._layout.filesystem, self._layout.resource(folder))

    @contextmanager
    def find(self, ref: str, selection: Selection, terms: PurgeTerms) -> Iterator[Matches]:
        with failing("Purging", self.location):
            backups = BackupFolder(self._connections, terms.backups, self._layout) if terms.backups else None
            if (folder := self._layout.folder(ref)) is None:
                yield _MissingPartition()
                return
            self._scope.log(f"Searching {self._layout.label(self._layout.file or folder)}.")
            with self._change(folder) as change:
                yield _PartitionMatches(self._search(selection), folder, terms, change, backups)

    def identifiers(self, selection: Selection) -> Iterator[list[tuple[str, list[Any]]]]:
        kinds = [kind for kind, _ in self._scope.fields]
        for part in self.parts():
            with failing("Reading", self.location):
                if (folder := self._layout.folder(part.ref)) is None or self._search(selection).can_pass_over(folder):
                    continue
                self._scope.log(f"Searching {self._layout.label(self._layout.file or folder)}.")
                versions = with_data(chain.from_iterable(self._layout.contents(folder).data.values()))
                found = in_threads(partial(self._matching, selection), versions)
            for version, tables in zip(versions, found, strict=True):
                chunk = list if version.is_current else FormerRows
                yield from (chunk(zip(kinds, map(to_values, rows.columns), strict=True)) for rows in tables)

    def _matching(self, selection: Selection, version: Version) -> list[pa.Table]:
        """Give the identifier fields of a version's matching rows."""
        search = self._search(Selection(selection.matchers, onlooker := _Onlooker()))
        with self._layout.filesystem.open_version(version) as stream:
            try:
                search(stream, version.path)
            except InvalidError as error:
                raise error if version.is_current else unreadable(version, error) from None
        return onlooker.shown

    def rows(self, selection: Selection, max_bytes: int) -> Iterator[FoundRow]:
        for part in self.parts():
            with failing("Reading", self.location):
                if (folder := self._layout.folder(part.ref)) is None:
                    raise RetryableError(f"A partition of {self.location} has moved while it was read. Retry.")
                if not self._search(selection).can_pass_over(folder):
                    contents = self._layout.contents(folder)
                    self._hidden.update(contents.hidden)
                    for version in filter(None, (current(each) for _, each in sorted(contents.data.items()))):
                        yield from self._rows_in(version, selection)

    def _rows_in(self, version: Version, selection: Selection) -> Iterator[FoundRow]:
        kinds, onlooker = [kind for kind, _ in self._scope.fields], _Onlooker(lets_go=True)
        with self._layout.filesystem.open_version(version) as stream:
            found = self._search(Selection(selection.matchers, onlooker))(stream, version.path)
            if not found.tally.rows_removed:
                return
            ids = (row for rows in onlooker.shown for row in zip(*map(to_values, rows.columns), strict=True))
            partition = partition_of(version.path.removeprefix(self._layout.root))
            for content, own in zip(_going_rows(found, stream, self._layout.label(version.path)), ids, strict=True):
                stored = set(map(fold, json_rows.parse(content))) if partition else set()
                added = {name: value for name, value in partition.items() if fold(name) not in stored}
                yield FoundRow(content, list(zip(kinds, own, strict=True)), partition=added)

    def count_unsearched(self) -> int:
        return len(self._hidden)

    def restore(self, place: Mapping[str, Any], selection: Selection, terms: PurgeTerms) -> Restored:
        """Bring back a backup's files, then purge the rest of their partition by the same selection."""
        with failing("Restoring", self.location):
            backup = BackupFiles.reach(self._connections, FileBackup.at(place))
            manifest = backup.manifest()
            if manifest.dataset != identity(self._layout):
                raise InvalidError(f"{self.location} is not the dataset of {backup.label}. Restore it to that one.")
            with self._change(folder := self._layout.root + manifest.folder) as change:
                restored = _PartitionRestore(self._search(selection), folder, terms, change).run(
                    backup, manifest.entries
                )
        if terms.preview:
            return restored
        with self.find(self._layout.ref(folder), selection, terms) as matches:
            (purged,) = matches.remove()
        assert isinstance(purged, PurgedFiles)
        return Restored("files", restored.number + purged.files_changed, RowTally.of([restored.tally, purged.tally]))
