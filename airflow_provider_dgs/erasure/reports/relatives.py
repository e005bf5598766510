"""Walk the lineage from some items, no further than a limit. History stands in for what was pruned."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Event

_COUNTED = 50_000


class Family:
    """Some items, with up to ``limit`` of their ancestors and as many of their descendants."""

    def __init__(self, ledger: Ledger, roots: Sequence[int], limit: int) -> None:
        self._ledger = ledger
        self._limit = limit
        self.events: dict[int, list[Event]] = defaultdict(list)
        #: All of an item's parents, whether or not they are members.
        self.parents: dict[int, set[int]] = defaultdict(set)
        self.ancestors: set[int] = set()
        self.descendants: set[int] = set()
        #: Whether there are more than these.
        self.more_ancestors = self.more_descendants = False
        self._roots = set(roots)
        if roots:
            self._climb()
            self._descend()
            self._load(self.descendants)

    def _load(self, ids: set[int]) -> None:
        for event in self._ledger.history.events(IdSet(ids - self.events.keys())):
            self.events[event.item_id].append(event)
            self.parents[event.item_id].update(event.parents)

    def _climb(self) -> None:
        level = self._roots
        while level:
            self._load(level)
            # Someone may have deleted their history.
            for child, parent in self._ledger.lineage.pairs_above(IdSet(level), limit=2 * self._limit + 1):
                self.parents[child].add(parent)
            found = set[int]().union(*(self.parents[item] for item in level)) - self.ancestors - self._roots
            level = set(sorted(found)[: self._limit - len(self.ancestors)])
            self.more_ancestors |= len(level) < len(found)
            self.ancestors |= level

    def _descend(self) -> None:
        """Those that the ledger still has come first."""
        known, level = set(self._roots), self._roots
        while level:
            # More pairs than this would need more children than the limit, or one child many times over.
            pairs = self._ledger.lineage.pairs_below(IdSet(level), limit=(self._limit + len(known) + 1) * len(level))
            level = set()
            for child, parent in sorted(pairs):
                self.parents[child].add(parent)
                if child not in known:
                    if not self._add(child, known):
                        return
                    level.add(child)
        for child in self._ledger.history.children(known, min(self._roots)):
            if not self._add(child, known):
                return

    def _add(self, item: int, known: set[int]) -> bool:
        if len(self.descendants) == self._limit:
            self.more_descendants = True
            return False
        self.descendants.add(item)
        known.add(item)
        return True

    def other_children(self) -> tuple[Counter[int], bool]:
        """By item, how many of its children in the ledger are no members, and whether counting them was cut short."""
        if not self.more_descendants:
            return Counter(), False
        shown = self._roots | self.descendants
        pairs = self._ledger.lineage.pairs_below(IdSet(shown), _COUNTED)
        found = Counter(parent for child, parent in pairs if child not in shown)
        return found, len(pairs) == _COUNTED
