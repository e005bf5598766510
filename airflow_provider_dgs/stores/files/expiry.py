"""Remove the expired rows of a folder of data files. Only the choice of rows differs from a purge's."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from airflow_provider_dgs.formats.base import HiddenRows
from airflow_provider_dgs.formats.fields import fold
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.stores.expiring import Expiry, Swept, first_reason, last_second, last_seconds
from airflow_provider_dgs.stores.files.layout import is_marker
from airflow_provider_dgs.stores.files.matching import FileSearch
from airflow_provider_dgs.stores.files.naming import is_hidden
from airflow_provider_dgs.stores.files.purge import FilePurger
from airflow_provider_dgs.stores.matching import Label
from airflow_provider_dgs.stores.purging import OvertakenError, PurgeScope, PurgeTerms
from airflow_provider_dgs.stores.selection import RowTally, Selection

_EXPIRED = frozenset(["expired"])


@dataclass(frozen=True, kw_only=True)
class _ExpiredRows(Selection):
    """The rows whose time has passed, unless one of their identifiers is spared."""

    expiry: Expiry
    where: str

    def fields(self, identifier: str | Sequence[str]) -> list[str]:
        return [*super().fields(identifier), self.expiry.time_field]

    def judge(self, rows: pa.Table, where: str | Sequence[str]) -> tuple[np.ndarray[Any, Any], RowTally]:
        seconds = last_seconds(rows.columns[-1], self.where)
        expired, reasons = np.flatnonzero(seconds < self.expiry.cutoff), defaultdict[int, set[Any]](set)
        for matcher, column, name in zip(self.matchers, rows.columns, where, strict=False):
            labelled: Any = matcher.find(column.take(expired), name).labelled()
            for position, label in labelled:
                reasons[position] |= label
        going = np.delete(expired, list(reasons))
        tally = RowTally(len(rows), rows_removed=len(going), undated=int(np.isnan(seconds).sum()))
        tally.removed += Counter({_EXPIRED: len(going)})
        tally.spared.update(map(frozenset, reasons.values()))
        return going, tally


class _ExpiredSearch(FileSearch):
    _selection: _ExpiredRows
    _goes_by_identifiers = False

    def _second_of(self, folder: str) -> float:
        """Read the time that a folder's path gives all its rows. NaN if it gives none."""
        selection = self._selection
        return last_second(self.layout.columns(folder).get(fold(selection.expiry.time_field)), selection.where)

    def can_pass_over(self, folder: str) -> bool:
        return self._second_of(folder) >= self._selection.expiry.cutoff

    def listed(self, folder: str) -> list[Label]:
        """Let an expired partition go with its folder, unless that has more in it than is searched."""
        if not self._second_of(folder) < self._selection.expiry.cutoff:
            return []
        entries, root = self.layout.filesystem.entries(folder), self.layout.root
        paths = [folder, *(each.path for each in entries.versions if not is_marker(each.path))]
        has_hidden = any(is_hidden(step) for path in paths for step in path[len(root) :].split("/"))
        return [] if has_hidden or entries.folders or entries.others else [_EXPIRED]

    def _check_hidden(self, hidden: Sequence[HiddenRows], stored: Sequence[str], going: Set[int], label: str) -> None:
        expiry = self._selection.expiry
        for each in hidden if expiry.time_field in stored else ():
            for text in each.columns[stored.index(expiry.time_field)]:
                second = math.nan
                with suppress(InvalidError):  # the lines of a note are no rows
                    second = last_second(text, label)
                if second >= expiry.cutoff if each.position in going else second < expiry.cutoff:
                    raise InvalidError(
                        f"{label}, line {each.line}: one cell seems to have other rows in it, as when two stray quotes "
                        "enclose rows. Expiry would miss a row there, or take one too early. Mend that line."
                    )


class FileSweeper(FilePurger):
    def __init__(self, connections: Connections, scope: PurgeScope, expiry: Expiry) -> None:
        super().__init__(connections, scope)
        people = expiry.people
        self._asked = self._fields if people else []
        matchers = [people.matcher(kind) for kind, _ in scope.fields] if people else []
        where = f"The expiry_field {expiry.time_field!r} of {self.location}"
        self._expired = _ExpiredRows(matchers, expiry=expiry, where=where)

    def _search(self, selection: Selection) -> FileSearch:
        return _ExpiredSearch(self._layout, self._scope.described, self._asked, selection, sparse=self._scope.sparse)

    def sweep(self, terms: PurgeTerms) -> Iterator[Swept]:
        """Yield what becomes of each partition. One that fails stops no other, and its error comes last."""
        done, errors = set[str](), list[DgsError]()
        for _ in range(2):  # rows may have moved to a new partition meanwhile
            for ref in [each.ref for each in self.parts() if each.ref not in done]:
                try:
                    yield self._sweep_part(ref, terms, is_first=not done)
                except OvertakenError:
                    raise
                except DgsError as error:
                    errors.append(error)
                done.add(ref)
        if errors:
            raise errors[0]

    def _sweep_part(self, ref: str, terms: PurgeTerms, *, is_first: bool) -> Swept:
        with self.find(ref, self._expired, terms) as matches:
            (purged,) = matches.remove()
        if purged.missing:
            raise OvertakenError(f"The partitions of {self.location} kept moving while it was swept. Retry.")
        tally = purged.tally
        swept = Swept(tally.rows_removed, undated=tally.undated, hidden=purged.hidden, empty=purged.empty and is_first)
        for label, rows in tally.spared.items():
            swept.staying[first_reason(label)] += rows
        return swept
