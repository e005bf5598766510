"""Search once for all the people of a batch, and tell for each row what matches and whether that is one person."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from airflow_provider_dgs.erasure.batches.rows import Row
from airflow_provider_dgs.erasure.reports.purge_rows import search_targets
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.subjects import CONTACT_KINDS, is_session_kind
from airflow_provider_dgs.runtime.workspace import Workspace


class BatchSearch:
    """What the ledger and the purge targets have of some rows' subjects."""

    def __init__(self, work: Workspace, rows: Sequence[Row]) -> None:
        self.asked = asked = NamedSubjects()
        for row in rows:
            asked.values |= row.asked.values
            asked.kinds |= row.asked.kinds
            asked.evidence.spellings |= row.asked.evidence.spellings
        self.untracked = search_targets(work, asked)
        #: By subject, its groups of rows: each a target's number, and the subjects that lead to those rows.
        self._groups = defaultdict[bytes, set[tuple[int, frozenset[str]]]](set)
        for target, counts in enumerate(self.untracked.by_subjects):
            for subjects in counts:
                for one in subjects:
                    self._groups[bytes.fromhex(one)].add((target, subjects))
        with work.ledger.snapshot() as view:
            self.matches = view.matches.of_each(asked)
            starts = {str(row.number): IdSet.union(self.matches[n].items for n in row.asked.hashes) for row in rows}
            self._items = view.lineage.each_with_descendants(starts)

    def reach(self, row: Row) -> set[bytes]:
        """The subjects that a request for a row would erase."""
        return {one for given in row.asked.hashes for one in self.matches[given].hashes}

    def count(self, row: Row) -> None:
        groups = {group for one in row.asked.hashes for group in self._groups[one]}
        row.items = len(self._items[str(row.number)])
        row.purge_rows = sum(self.untracked.by_subjects[target][subjects] for target, subjects in groups)

    def judge(self, row: Row) -> None:
        """Set a counted row aside if its identifiers are different people's, and note whatever else needs a look."""
        kinds = {one: each.kind for one, each in row.asked.values.items()}
        own = [one for one in kinds if not self.matches[one].people]
        known = [one for one in own if self.matches[one].items or self._groups[one]]
        apart = [pair for pair in combinations(known, 2) if not self._are_together(*pair)]
        for one, other in apart:
            if self._are_different_people(one, other):
                row.set_aside(
                    "conflict",
                    f"Its {kinds[one]} and its {'other ' * (kinds[one] == kinds[other])}{kinds[other]} belong to "
                    "different people in the data. Correct the one that is wrong, or give each a row.",
                )
                return
        if apart:
            row.notes.append("No record has its identifiers together. Check that they are one person's.")
        for one in kinds:
            if people := self.matches[one].people:
                row.notes.append(
                    f"{people:,} people have its {kinds[one]}. The request leaves that alone, and stays open, until "
                    "someone confirms it for all of them."
                )
            elif known and one not in known:
                row.notes.append(f"Its {kinds[one]} matches nothing. Check that the rest is this person's.")
        if own and not known:
            row.notes.append(
                "Nothing matches. Check the spelling. A request keeps later data out all the same."
                if self.untracked.is_complete
                else "Nothing matches where it could be searched for."
            )

    def _are_together(self, one: bytes, other: bytes) -> bool:
        first, second = self.matches[one], self.matches[other]
        return bool(
            first.hashes & second.hashes or first.items & second.items or self._groups[one] & self._groups[other]
        )

    def _are_different_people(self, one: bytes, other: bytes) -> bool:
        """Whether two subjects that are nowhere together lead to different ids, or to different rows of one table."""
        first, second = self.matches[one], self.matches[other]
        if any(not is_session_kind(kind) for kind in (first.kinds & second.kinds) - CONTACT_KINDS):
            return True
        kinds = {self.asked.values[each].kind for each in (one, other)}
        if len(kinds) == 1 or any(map(is_session_kind, kinds)):  # someone's two addresses are on different rows
            return False
        targets, others = ({target for target, _ in self._groups[each]} for each in (one, other))
        return bool(first.readers & second.readers or targets & others)
