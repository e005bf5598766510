"""Purge a table by the identifiers in its rows, and find who is still in its old versions."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.formats.fields import column_at, path_in
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.records.columns import is_text
from airflow_provider_dgs.stores.base import Fence, KeptError, digest_of_value
from airflow_provider_dgs.stores.files.filesystem import failing, in_threads
from airflow_provider_dgs.stores.files.matching import FieldCheck
from airflow_provider_dgs.stores.lakehouse import old_versions
from airflow_provider_dgs.stores.lakehouse.changing import Dropping, FileSwap, sweep
from airflow_provider_dgs.stores.lakehouse.data_files import (
    NO_ROWS,
    hidden_in,
    rows_at_positions,
    stored_rows,
    unless_half_written,
)
from airflow_provider_dgs.stores.lakehouse.table_format import (
    DESCRIPTOR_PROPERTY,
    ConflictError,
    DataFile,
    LogTrace,
    OldFile,
    OpenTable,
    Positions,
    TableVersion,
)
from airflow_provider_dgs.stores.matching import Label, Matcher, Spared
from airflow_provider_dgs.stores.purging import (
    BlockedRows,
    CommitGuard,
    FormerRows,
    FoundRow,
    Matches,
    OvertakenError,
    Purged,
    Purger,
    PurgeScope,
    PurgeTerms,
    Staged,
)
from airflow_provider_dgs.stores.selection import RowTally, Selection

#: Formats cut long texts short in their statistics, to no less than this, and may raise the last character.
_SHORTEST_CUT = 16


@dataclass
class _FileMatches:
    """What a selection has found in one file."""

    #: Of the rows that readers see.
    tally: RowTally = field(default_factory=RowTally)
    #: The positions of the rows that go and their labels, hidden ones included.
    going: Positions = field(default_factory=lambda: NO_ROWS)
    labels: set[Label] = field(default_factory=set)


class _TableSearch:
    """Judges a table's files. It reads only the fields that the selection needs, and each file once."""

    def __init__(self, table: OpenTable, version: TableVersion, fields: Sequence[str], selection: Selection) -> None:
        self._table = table
        self._version = version
        self._selection = selection
        self._fields = selection.fields(fields)
        self._paths = [path_in(version.schema, name, str(table.location)) for name in self._fields]
        self._where = [f"The field {name!r} of {table.location}" for name in fields]
        self._found: dict[DataFile, _FileMatches] = {}

    def in_files(self, files: Sequence[DataFile], *, are_results: bool = False) -> dict[DataFile, _FileMatches]:
        """Judge some files.

        :param are_results: Whether they were rewritten, and so may have lost all that made a field look right.
        """
        due = [file for file in files if file not in self._found]
        self._found.update(zip(due, in_threads(lambda file: self._search(file, not are_results), due), strict=True))
        return {file: self._found[file] for file in files}

    def in_old_file(self, old: OldFile) -> set[Label]:
        with unless_half_written(old):
            return (self._found.get(old.file) or self._search(old.file, False)).labels
        return set()

    def kept_identifiers(self, version: TableVersion) -> set[tuple[str, str]]:
        """Give the kinds and values of the sought identifiers in the rows that the policy keeps."""
        files = (file for file, found in self.in_files(version.files).items() if found.tally.kept)
        return {
            (matcher.kind, value)
            for _, rows in chain.from_iterable(map(self.batches, files))
            for matcher, column in zip(self._selection.matchers, rows.columns, strict=False)
            for value in matcher.met(column.to_pylist())
        }

    def in_trace(self, trace: LogTrace, staying: Set[tuple[str, str]]) -> set[Label]:
        """:param staying: The identifiers that stay in the table, and that each rewrite of their rows logs again."""
        labels = set()
        for path, matcher in zip(self._paths, self._selection.matchers, strict=False):
            values = list(trace.values.get(".".join(path), ()))
            for text in trace.texts:
                for clause in [text] if matcher.kind == "email" else old_versions.clauses_about(text, path):
                    values += old_versions.literals_in(clause)
            labels |= _labels(matcher, values, staying)
        return labels

    def in_cut_bounds(self, version: TableVersion, traces: Sequence[LogTrace], known: Set[Label]) -> list[set[Label]]:
        """For each trace, give those whose identifier one of its bounds may be the beginning of.

        A beginning that a row of the table has too is nobody's, and each rewrite of that row would log it again.

        :param known: Those who are waited for anyway. The search after that wait looks for them here.
        """
        found: list[set[Label]] = [set() for _ in traces]
        for number, (path, matcher) in enumerate(zip(self._paths, self._selection.matchers, strict=False)):
            starts = [_starts(trace.values.get(".".join(path), ())) for trace in traces]
            completed = ((start, _completions(start, matcher)) for start in set[str]().union(*starts))
            owners = {start: own for start, values in completed if values and (own := _labels(matcher, values) - known)}
            telling = self._lacking(version, number, set(owners))
            for labels, some in zip(found, starts, strict=True):
                labels.update(*(owners[start] for start in some & telling))
        return found

    def _lacking(self, version: TableVersion, number: int, starts: set[str]) -> set[str]:
        """Give the texts with which none of a version's rows begins in one of the fields."""
        for file in version.files:
            for _, rows in self.batches(file) if starts else ():
                for length in set(map(len, starts)) if is_text(rows.column(number).type) else ():
                    begun = pc.unique(pc.utf8_slice_codeunits(rows.column(number), 0, length))
                    starts = starts.difference(begun.to_pylist())
        return starts

    def batches(self, file: DataFile) -> Iterator[tuple[Positions, pa.Table]]:
        """Yield the fields that the selection needs, of all that a file stores."""
        columns = list(dict.fromkeys(path[0] for path in self._paths))
        are_narrow = not any(pa.types.is_nested(self._version.schema.field(name).type) for name in columns)
        for positions, rows in stored_rows(self._table, self._version, file, columns, are_narrow=are_narrow):
            yield positions, pa.Table.from_arrays([column_at(rows, path) for path in self._paths], self._fields)

    def spared_rows(self, file: DataFile) -> Iterator[int]:
        """Yield a digest of each of a file's rows that has a spared identifier."""
        spared = [NO_ROWS]
        for positions, rows in self.batches(file):
            for matcher, column, where in zip(self._selection.matchers, rows.columns, self._where, strict=False):
                spared.append(positions[matcher.find(column, where).split()[1].positions])
        shown = np.setdiff1d(np.concatenate(spared), hidden_in(self._table, self._version, file))
        for rows in rows_at_positions(self._table, self._version, file, shown):
            yield from map(digest_of_value, json_rows.of_table(rows))

    def _search(self, file: DataFile, checks_fields: bool) -> _FileMatches:
        found, going, hidden = _FileMatches(), [NO_ROWS], hidden_in(self._table, self._version, file)
        checks = list(map(FieldCheck, self._selection.matchers, self._where)) if checks_fields else []
        for positions, rows in self.batches(file):
            for check, column in zip(checks, rows.columns, strict=False):
                check.add(column)
            is_hidden = np.isin(positions, hidden)
            for are_shown, chosen in ((True, ~is_hidden), (False, is_hidden)):
                if chosen.any():
                    own, tally = self._selection.judge(rows if chosen.all() else rows.filter(chosen), self._where)
                    going.append(positions[chosen][own])
                    found.labels.update(tally.removed)
                    found.tally.add(tally if are_shown else RowTally())
        for check in checks:
            check.finish()
        found.going = np.concatenate(going)
        return found


def _labels(matcher: Matcher, values: Iterable[Any], but: Set[tuple[str, str]] = frozenset()) -> set[Label]:
    met = matcher.met(values).items()
    return {answer for value, answer in met if not isinstance(answer, Spared) and (matcher.kind, value) not in but}


def _starts(bounds: Iterable[Any]) -> set[str]:
    """Give what is certain of the bounds that may have been cut short."""
    return {each[:-1] for each in bounds if isinstance(each, str) and len(each) >= _SHORTEST_CUT}


def _completions(start: str, matcher: Matcher) -> list[str]:
    """List the sought identifiers that begin with a text. Some kinds are kept in lower case."""
    values = matcher.sorted_values
    return [
        value
        for each in {start, start.lower()}
        for value in values[bisect_left(values, each) : bisect_left(values, each + "\U0010ffff")]
    ]


class LakehousePurger(Purger):
    descriptor_at = f"the table property {DESCRIPTOR_PROPERTY!r}"

    def __init__(self, table: OpenTable, scope: PurgeScope) -> None:
        self._table = table
        self._kinds = [kind for kind, _ in scope.fields]
        self._fields = [name for _, name in scope.fields]
        self.location = table.location
        self._opened = table.current()
        table.require_changeable(self._opened, adds_rows=False)

    def descriptor(self) -> str | None:
        return self._opened.properties.get(DESCRIPTOR_PROPERTY)

    def require_fields(self, fields: Sequence[tuple[str, str]]) -> None:
        for _, name in fields:
            path_in(self._opened.schema, name, str(self.location))

    @contextmanager
    def find(self, ref: str, selection: Selection, terms: PurgeTerms) -> Iterator[Matches]:
        table = self._table
        try:
            with failing("Purging", self.location):
                if not terms.preview:
                    _sweep_under_guard(table, terms)
                version = table.current()
                table.require_changeable(version, adds_rows=False)
                with closing(FileSwap(table, version)) as swap:
                    yield _TableMatches(
                        table, version, _TableSearch(table, version, self._fields, selection), swap, terms
                    )
        except ConflictError as error:
            raise OvertakenError(str(error)) from None

    def identifiers(self, selection: Selection) -> Iterator[list[tuple[str, list[Any]]]]:
        with failing("Reading", self.location):
            search = _TableSearch(self._table, version := self._table.current(), self._fields, selection)
            for file, found in search.in_files(version.files).items():
                if not len(found.going):
                    continue
                is_hidden = np.isin(found.going, hidden_in(self._table, version, file))
                for positions, rows in search.batches(file):
                    for chunk, chosen in ((list, ~is_hidden), (FormerRows, is_hidden)):
                        columns = rows.filter(np.isin(positions, found.going[chosen])).columns
                        yield chunk(zip(self._kinds, (each.to_pylist() for each in columns), strict=False))

    def rows(self, selection: Selection, max_bytes: int) -> Iterator[FoundRow]:
        with failing("Reading", self.location):
            table, version = self._table, self._table.current()
            paths = [path_in(version.schema, name, str(self.location)) for name in self._fields]
            for file, found in _TableSearch(table, version, self._fields, selection).in_files(version.files).items():
                shown = np.setdiff1d(found.going, hidden_in(table, version, file)) if len(found.going) else NO_ROWS
                for rows in rows_at_positions(table, version, file, shown):
                    ids = (column_at(rows, path).to_pylist() for path in paths)
                    for content, *own in zip(json_rows.of_table(rows), *ids, strict=True):
                        yield FoundRow(content, list(zip(self._kinds, own, strict=True)))

    def has_spared_versions(self, mark: str, selection: Selection) -> bool:
        with failing("Reading", self.location):
            search = _TableSearch(self._table, version := self._table.current(), self._fields, selection)
            only_old: set[int] = set()
            for old in (old for old in self._table.history(version).files if old.mark <= int(mark)):
                with unless_half_written(old):
                    only_old.update(search.spared_rows(old.file))
            for file in version.files:
                only_old.difference_update(search.spared_rows(file) if only_old else ())
        return bool(only_old)

    def expire_versions(self, mark: str, fence: Fence) -> datetime | None:
        with suppress(KeptError):  # the search that follows tells whether what is kept has anyone's rows
            return old_versions.expire(self._table, mark, fence)
        return None


def _sweep_under_guard(table: OpenTable, terms: PurgeTerms) -> None:
    """Sweep, and take the guard only if there is something to remove."""
    with ExitStack() as stack:
        guards: list[CommitGuard] = []

        def fence() -> None:
            if not guards:
                guards.append(stack.enter_context(terms.guard()))
            guards[0].fence()

        sweep(table, fence)


class _TableMatches(Matches):
    def __init__(
        self, table: OpenTable, version: TableVersion, search: _TableSearch, swap: FileSwap, terms: PurgeTerms
    ) -> None:
        self._table = table
        self._version = version
        self._search = search
        self._swap = swap
        self._terms = terms
        self._found = search.in_files(version.files)
        self._tally = RowTally.of(each.tally for each in self._found.values())
        self._dropping = {file: each.going for file, each in self._found.items() if len(each.going)}

    def may_have_spared(self) -> bool:
        return bool(self._tally.spared)

    def remove(self, tied: Sequence[Any] = ()) -> list[Purged]:
        if self._terms.preview:
            return [Purged(self._tally)]
        version, is_verified = self._version, True
        if self._dropping:
            self._terms.approve(self._staged())
            with self._terms.guard() as guard:
                self._swap.commit(self._as_approved, guard.fence)
            version = self._table.current()
            is_verified = not any(len(each.going) for each in self._search.in_files(version.files).values())
        return [self._with_history(Purged(self._tally, is_verified), version)]

    def _staged(self) -> Staged:
        """Write the rows that stay, and count them in the new files themselves."""
        results = []
        for file, going in self._dropping.items() if self._swap.rewrite(self._version, self._dropping) else ():
            written = self._swap.rewrite(self._version, {file: going})
            results += [DataFile(new.path, constants=file.constants) for new in written]
        kept = (each.tally for file, each in self._found.items() if file not in self._dropping)
        after = RowTally.of([*kept, *(e.tally for e in self._search.in_files(results, are_results=True).values())])
        removed = Counter({label: 0 for each in self._found.values() for label in each.labels})
        removed.update(self._tally.removed)
        counts = self._tally.rows, self._tally.rows_removed, after.rows, after.rows_removed
        # What others commit meanwhile is kept as it is, and a change to these files makes the commit fail.
        return Staged(str(self._table.location), *counts, False, removed)

    def _as_approved(self, version: TableVersion) -> Dropping:
        if not set(version.files).issuperset(self._dropping):
            raise OvertakenError(
                f"Others kept changing the files of {self._table.location} while it was purged. Retry."
            )
        return self._dropping

    def _with_history(self, purged: Purged, version: TableVersion) -> Purged:
        """Add whose rows are to go and are in old versions, and until when, or what keeps them there."""
        files, traces = self._table.history(version)
        records: list[OldFile | LogTrace] = [*files, *traces]
        search = self._search
        in_files = list(in_threads(search.in_old_file, files))
        staying = search.kept_identifiers(version)
        in_traces = [search.in_trace(trace, staying) for trace in traces]
        in_cuts = search.in_cut_bounds(version, traces, set[Label]().union(*in_files, *in_traces))
        met = zip(records, [*in_files, *map(set.union, in_traces, in_cuts)], strict=True)
        if not (found := [(each, labels) for each, labels in met if labels]):
            return purged
        kept = old_versions.kept_before(self._table, max(each.mark for each, _ in found))
        times = (kept.versions_until, *(each.abandoned_at for each, _ in found))
        where = self._table.location
        keepers = {label: each.kept_by for each, labels in found if each.kept_by for label in labels}
        return replace(
            purged,
            in_old_versions={label for each, labels in found if not each.kept_by for label in labels},
            history=replace(kept, versions_until=max(filter(None, times))),
            blocked=[
                BlockedRows(label, 1, where, f"Rows that are to go from {where} are still kept by {keeper}.")
                for label, keeper in keepers.items()
            ],
        )
