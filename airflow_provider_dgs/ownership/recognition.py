"""Tell whether the rows at places from which copies were removed are those copies again."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger.copies.lookup import RecordedCopy
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.reappearances import ReappearedRow, RemovedCopies, RemovedCopy
from airflow_provider_dgs.model.defaults import NO_DIGEST
from airflow_provider_dgs.model.places import Removal
from airflow_provider_dgs.ownership.owners import examine
from airflow_provider_dgs.records.fingerprints import Likeness
from airflow_provider_dgs.stores.base import Examiner

#: The row equals the removed one, and no copy accounts for it.
REAPPEARED = "restored"
#: An earlier recheck put it on record, and it is still there.
RECORDED = "recorded"
#: Doubtful: no copy accounts for it, but it differs from the removed row, or that was not seen.
DIFFERS = "differs"
#: Doubtful: a live item has the key now, but the row equals the removed one, or is not what that item wrote.
TAKEN = "taken"
#: Doubtful: it is the removed row, but pruning took what would show whether a legal hold covers it.
MAYBE_HELD = "maybe_held"


class Reappearance(NamedTuple):
    verdict: str
    row: ReappearedRow

    @property
    def is_doubtful(self) -> bool:
        return self.verdict in (DIFFERS, TAKEN, MAYBE_HELD)


class ReappearanceFinder:
    """Judges the rows at one page of places. It opens the resource only if it must, and asks it each question once.

    :param owners: The copies at those places, looked up before this is made.
    """

    def __init__(
        self,
        ledger: Ledger,
        removals: RemovedCopies,
        found: Mapping[str, list[RemovedCopy]],
        owners: Iterable[RecordedCopy],
        opened: Callable[[], Examiner],
    ) -> None:
        self._removals = removals
        self._found = found
        self._owners = defaultdict(list)
        for copy in owners:
            self._owners[copy.place].append(copy)
        self._opened = opened
        self._digests = cache(lambda columns: opened().digests(list(found), columns))
        self._evidence = cache(lambda: examine(ledger, opened().look, chain(*self._owners.values())))
        self._filled = cache(lambda blank: opened().filled(list(found), blank))

    def findings(self) -> Iterator[Reappearance]:
        """Yield the rows that are, or may be, removed ones. It takes for granted that each place has a row."""
        for place, removed in self._found.items():
            # A row that was only deleted at its source has returned by right if a later item is stored there.
            is_taken = not {copy.item for copy in self._owners[place]} <= {each.item for each in removed}
            earlier = [each for each in removed if not (is_taken and each.may_return)]
            blank = {name: value for each in reversed(earlier) for name, value in each.group.removal.blank or ()}
            judged = (self._judge(place, each, earlier, blank) for each in earlier)
            for finding in _distinct(filter(None, judged)):
                if not self._removals.is_dismissed(finding.row.removed, finding.verdict):
                    yield finding

    def _judge(
        self, place: str, removed: RemovedCopy, earlier: list[RemovedCopy], blank: dict[str, Any]
    ) -> Reappearance | None:
        """Judge whether a row is one removed copy. ``blank`` has the value that each column was last blanked to."""
        row = ReappearedRow(removed, place, removed.group.columns, removed.group.removal)
        if any(copy.item == removed.item for copy in self._owners[place]):
            return Reappearance(RECORDED, row)
        others = [copy for copy in self._owners[place] if all(copy.item != each.item for each in earlier)]
        if row.removal.blank is not None:
            return self._judge_blanked(row, others, {name: blank[name] for name, _ in row.removal.blank})
        if others:
            return self._judge_owned(row, others, blank)
        if self._is_same(row):
            return Reappearance(REAPPEARED, row)
        # A later blanking left a row here, and a later deletion speaks for itself.
        return Reappearance(DIFFERS, row) if removed is earlier[0] else None

    def _judge_owned(
        self, row: ReappearedRow, others: list[RecordedCopy], blank: dict[str, Any]
    ) -> Reappearance | None:
        """Judge a deleted row whose key has other copies. Their writers may have left some columns as they were."""
        claimed = _claimed(others)
        unclaimed = (row.columns - claimed) & self._opened().unfilled
        left = self._filled_part(row, {name: blank.get(name) for name in unclaimed})
        taken = self._taken(row._replace(columns=row.columns | claimed), others)
        return Reappearance(DIFFERS, taken.row if taken else left) if left else taken

    def _judge_blanked(
        self, row: ReappearedRow, others: list[RecordedCopy], blank: dict[str, Any]
    ) -> Reappearance | None:
        claimed = _claimed(others)
        if left := self._filled_part(row, {name: value for name, value in blank.items() if name not in claimed}):
            return Reappearance(REAPPEARED if self._is_same(row) else DIFFERS, left)
        whole = None if claimed.isdisjoint(blank) else self._filled_part(row, blank)
        return self._taken(whole, others) if whole else None

    def _filled_part(self, row: ReappearedRow, blank: dict[str, Any]) -> ReappearedRow | None:
        """Return the row as a copy of just these columns, unless they are blank."""
        removal = Removal.of(blank, row.removal.allow_cascade)
        is_filled = bool(blank) and row.place in self._filled(removal.blank)
        return row._replace(columns=frozenset(blank), removal=removal) if is_filled else None

    def _taken(self, row: ReappearedRow, others: list[RecordedCopy]) -> Reappearance | None:
        # The row of a revoked copy goes anyway, and that of an open write is about to change.
        settled = not any(copy.revoked or copy.write.state == "open" for copy in others)
        is_doubtful = settled and (self._is_same(row) or self._is_none_of(others))
        return Reappearance(TAKEN, row._replace(contested=True)) if is_doubtful else None

    def _is_none_of(self, owners: list[RecordedCopy]) -> bool:
        """Whether the row names someone else than the live items wrote, as an older version of the erased row would."""
        found = [self._evidence().of(copy) for copy in owners]
        return Likeness.ANOTHERS in found and max(found) < Likeness.SAME

    def _is_same(self, row: ReappearedRow) -> bool:
        digest = row.removed.digest
        return digest != NO_DIGEST and self._digests(row.removed.group.digested).get(row.place) == digest


def _claimed(copies: Iterable[RecordedCopy]) -> frozenset[str]:
    return frozenset[str]().union(*(copy.columns for copy in copies))


def _distinct(findings: Iterable[Reappearance]) -> Iterator[Reappearance]:
    """Keep one finding for each item, and no doubt about what another finding at the place covers."""
    items, columns, whole = set[int](), set[str](), False
    for finding in sorted(findings, key=lambda each: each.is_doubtful):
        row = finding.row
        is_covered = whole or (row.removal.blank is not None and row.columns <= columns)
        if row.removed.item not in items and not (finding.is_doubtful and is_covered):
            items.add(row.removed.item)
            columns |= row.columns
            whole |= row.removal.blank is None
            yield finding
