"""Tell whom some items are about, by their own subjects and those of all their ancestors. Nothing is written."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np

from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.history import ItemHistory
from airflow_provider_dgs.ledger.holds import kept_versions
from airflow_provider_dgs.ledger.holds.kept_versions import KeptVersion
from airflow_provider_dgs.ledger.items import edges
from airflow_provider_dgs.ledger.items.lineage import ItemLineage
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.subjects import identity
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects
from airflow_provider_dgs.ledger.subjects.identity import LinkGraph
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Event
from airflow_provider_dgs.model.subjects import CONTACT_KINDS

#: A value that more people have than this is a dummy, such as an address for those who gave none.
MOST_SHARING = 10
#: An item with more parents than this that are not the person's is an aggregate, and those are not looked at.
_MOST_STRANGERS = 50


class Asker(NamedTuple):
    """The person who asks for their data."""

    own: set[bytes]
    #: The values that they may have in common with a few others, and those of them that were asked for.
    shared: set[bytes]
    asked_shared: set[bytes]
    #: The values that they have in common with so many that no row is sought by them.
    dummies: set[bytes]
    #: For each value that was asked for and is shared, how many people have it.
    sharing: list[int]
    #: How many people the values that were asked for are, if only links count.
    people: int
    #: The hashes whose links decide all this.
    consulted: set[bytes]
    #: Their addresses and phones that were not asked for, and may belong to another holder of their id.
    doubted: set[bytes]


@dataclass(frozen=True)
class Descent:
    """What an item and its ancestors say."""

    subjects: frozenset[bytes]
    #: Where the first of its ancestors were read, and whether any item on the way has only a doubtful parent.
    sources: frozenset[str]
    is_doubtful: bool
    #: Whether several rows of one dataset went into it, and whether some of those may be about unknown people.
    is_grouped: bool
    has_strangers: bool
    #: When its first ancestor expires, which revokes it too.
    expires_at: float | None
    is_retained: bool
    is_revoked: bool


class Descents(LedgerPart):
    """What an access request needs to know of a person, and of the items that may be theirs."""

    @query
    def asker(self, tx: Tx, asked: NamedSubjects) -> Asker:
        """Follow the links of some subjects as an erasure would, with those in their evidence."""
        graph = LinkGraph(tx, asked.evidence)
        people = graph.people(asked.hashes)
        person, sharing = identity.everyone(people.values()), {one: each.people for one, each in people.items()}
        asked_shared = {one for one, count in sharing.items() if count}
        counts = graph.counted(person.shared) | {one: sharing[one] for one in asked_shared}
        dummies = graph.with_spellings(one for one, count in counts.items() if count > MOST_SHARING)
        return Asker(
            person.hashes,
            graph.with_spellings(counts) - dummies - person.hashes,
            graph.with_spellings(asked_shared),
            dummies,
            sorted(filter(None, sharing.values()), reverse=True),
            identity.count_groups(each.subjects for each in people.values()),
            graph.consulted,
            graph.with_spellings(_doubted(graph, person.hashes, graph.with_spellings(asked.hashes))),
        )

    @query
    def carrying(self, tx: Tx, hashes: set[bytes]) -> IdSet:
        """The items that have one of some subjects themselves."""
        return IdSet(subject_index.find(tx, hashes)["item"])

    @query
    def bare_sources(self, tx: Tx, carrying: IdSet) -> IdSet:
        """The items without a subject from which alone some items were made, in one step or in several."""
        found, level = IdSet(), carrying
        while level:
            parents = _parents(tx, level, IdSet())[0].values()
            level = IdSet.union(own for own in parents if len(own) == 1) - found
            level -= IdSet(subject_index.of_items(tx, level)["item"])
            found |= level
        return found

    @query
    def of(self, tx: Tx, ids: IdSet, family: IdSet) -> dict[int, Descent]:
        """Describe some items and their ancestors. ``family`` is the person's items with their descendants."""
        ancestry, found = _Ancestry(tx, ids, family), dict[int, Descent]()
        for item in TopologicalSorter(ancestry.parents).static_order():
            found[item] = ancestry.describe(item, found)
        return found

    def family_of(self, carrying: IdSet) -> IdSet:
        return ItemLineage(self._source).with_descendants(carrying)

    def kept_versions(self, ids: IdSet) -> Iterator[tuple[int, KeptVersion]]:
        """The overwritten rows of some items that legal holds keep, each after its resource."""
        for some in ids.pages(STEP):
            with self._db.read() as tx:
                versions = tx.column("SELECT DISTINCT version FROM dgs_kept_items WHERE item IN :ids", ids=some)
            for version in sorted(versions):
                with self._db.read() as tx:
                    found = kept_versions.unsealed(tx, [version])
                yield from found


def _doubted(graph: LinkGraph, own: set[bytes], asked: set[bytes]) -> Iterator[bytes]:
    """Yield the contact values that only an id ties to others of their kind. Those on one row count as one."""
    links = [each for each in graph.links_read() if {each.one, each.other} <= own]
    for kind in CONTACT_KINDS:
        ends = [{one for one, its in ((n.one, n.one_kind), (n.other, n.other_kind)) if its == kind} for n in links]
        if identity.count_groups(filter(None, ends)) > 1:
            yield from set[bytes]().union(*ends).difference(*(each for each in ends if each & asked))


def _parents(tx: Tx, ids: IdSet, family: IdSet) -> tuple[dict[int, set[int]], set[int]]:
    """Each item's parents, and the items that have so many outside a family that only those in it are given."""
    found: dict[int, set[int]] = {item: set() for item in ids}
    strangers: Counter[int] = Counter()
    for each in edges.above(tx, ids):
        is_stranger = ~family.has(each.parents)
        children, counts = np.unique(each.children[is_stranger], return_counts=True)
        strangers.update(dict(zip(children.tolist(), counts.tolist(), strict=True)))
        crowded = [child for child in children.tolist() if strangers[child] > _MOST_STRANGERS]
        few = each.where(~(is_stranger & np.isin(each.children, crowded)))
        for child, parent in zip(few.children.tolist(), few.parents.tolist(), strict=True):
            found[child].add(parent)
    crowds = {item for item, count in strangers.items() if count > _MOST_STRANGERS}
    return found | {item: set(family & found[item]) for item in crowds}, crowds


class _Ancestry:
    """What the ledger has on some items and their ancestors."""

    def __init__(self, tx: Tx, ids: IdSet, family: IdSet) -> None:
        self.parents: dict[int, set[int]] = {}
        self._crowds: set[int] = set()
        while ids:
            parents, crowds = _parents(tx, ids, family)
            self.parents |= parents
            self._crowds |= crowds
            ids = IdSet(set[int]().union(*parents.values()) - self.parents.keys())
        every = IdSet(self.parents)
        self._subjects = defaultdict[int, set[bytes]](set)
        self._births: dict[int, Event] = {}
        self._doubtful: set[int] = set()
        for some in every.pages(STEP):
            for item, one, _ in subject_index.of_items(tx, some).tolist():
                self._subjects[item].add(one)
            for event in ItemHistory(tx).events(some - self._crowds):
                self._births.setdefault(event.item_id, event)
            self._doubtful.update(tx.column("SELECT item FROM dgs_doubtful_parents WHERE item IN :ids", ids=some))
        self._owners = Items(tx).owners(every)
        self._retained, self._revoked = map(set, Items(tx).by_fact(every, Is.RETAINED, Is.REVOKED))

    def _maker(self, item: int) -> object:
        """Items with the same maker are rows of one dataset."""
        birth = self._births.get(item)
        return birth and (birth.resource or (birth.dag_id, birth.task_id))

    def describe(self, item: int, known: dict[int, Descent]) -> Descent:
        """Describe an item, given its parents."""
        parents, birth = {each: known[each] for each in self.parents[item]}, self._births.get(item)
        makers = Counter(map(self._maker, parents))
        # One row without subjects from a dataset of its own is reference data. Any other may be about someone.
        has_strangers = any(not each.subjects and makers[self._maker(one)] > 1 for one, each in parents.items())
        has_lost_parents = birth is not None and len(birth.parents) > max(len(parents), 1)
        has_strangers |= has_lost_parents or item in self._crowds
        times = [each.expires_at for each in (self._owners.get(item), *parents.values()) if each and each.expires_at]
        sources = frozenset[str]().union(*(each.sources for each in parents.values()))
        return Descent(
            subjects=frozenset(self._subjects.get(item, ())).union(*(each.subjects for each in parents.values())),
            sources=sources or frozenset([birth.resource] if birth and birth.resource else ()),
            is_doubtful=item in self._doubtful or any(each.is_doubtful for each in parents.values()),
            is_grouped=len(makers) < len(parents) or any(each.is_grouped for each in parents.values()),
            has_strangers=has_strangers or any(each.has_strangers for each in parents.values()),
            expires_at=min(times, default=None),
            is_retained=item in self._retained,
            is_revoked=item in self._revoked,
        )
