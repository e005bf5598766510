"""Work out what a legal hold covers.

Between the steps of a placement, every child of a covered item is covered or in the hold's frontier. Registration
keeps that true, so a placement's searches need no lock, and anyone can finish one that was interrupted.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial

from airflow_provider_dgs.ledger.database import STEP, Database, Tx
from airflow_provider_dgs.ledger.holds import queries as hold_queries
from airflow_provider_dgs.ledger.holds.queries import (
    CARRIED,
    IS_FOLLOWED,
    LINKED,
    NAMED,
    NEW,
    NEW_SHARED,
    SHARED,
    Holds,
)
from airflow_provider_dgs.ledger.items import lineage, transitions
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.packed_ids import listed_in
from airflow_provider_dgs.ledger.reappearances import Reappearances
from airflow_provider_dgs.ledger.subjects import identity
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.ledger.subjects.hash_columns import digest, twin
from airflow_provider_dgs.ledger.subjects.identity import LinkGraph, Person
from airflow_provider_dgs.ledger.subjects.index import SubjectEntries
from airflow_provider_dgs.ledger.subjects.links import Spelling
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.model.subjects import is_session_kind

_STANDS = "state <> 'released' AND state <> 'releasing'"
#: Runs under the lineage lock, again and again while it returns True.
_Step = Callable[[Tx], bool | None]


@fault_point("holds.inherit")
def inherit(tx: Tx, ids: range, parents: Parents, subjects: SubjectEntries) -> None:
    """Cover the new items that have a held parent or subject. Needs the lineage lock, shared."""
    if not (holds := tx.column(f"SELECT id FROM dgs_legal_holds WHERE {_STANDS}")):
        return
    covered = _by_subject(tx, subjects)
    if by_parent := Holds(tx).covering(parents.everyone):
        children, above = parents.edges(ids)
        is_held = IdSet(by_parent).has(above)
        for item, parent in zip(children[is_held].tolist(), above[is_held].tolist(), strict=True):
            for hold in by_parent[parent]:
                covered[hold].add(item)
    for hold in covered.keys() & holds:
        tx.load("dgs_held", len(covered[hold]), item=sorted(covered[hold]), hold=hold)


def _by_subject(tx: Tx, subjects: SubjectEntries) -> dict[int, set[int]]:
    """By hold, the items that have one of its subjects. It notes their other subjects as carried."""
    covered: dict[int, set[int]] = defaultdict(set)
    hashes = set(subjects["hash"].tolist())
    if not (held := hold_queries.subjects_where(tx, hashes, f"role <> '{CARRIED}'")):
        return covered
    entries, followed = subjects.tolist(), Holds(tx).of_subjects(held.keys(), carried=False)
    under_shared: dict[int, set[int]] = defaultdict(set)
    for item, one, _ in entries:
        for hold in held.get(one, ()):
            (covered if hold in followed.get(one, ()) else under_shared)[hold].add(item)
    for hold, items in under_shared.items():
        covered[hold] |= items - _of_other_sharers(tx, hold, [entry for entry in entries if entry[0] in items])
    for hold, items in covered.items():
        add_subjects(tx, hold, {one for item, one, _ in entries if item in items}, CARRIED)
    return covered


def _of_other_sharers(tx: Tx, hold: int, entries: list[tuple[int, bytes, bool]]) -> set[int]:
    """Of the items under a shared value, those that identify someone else, by a kind that the held people have too."""
    sql = f"SELECT hash FROM dgs_held_subjects WHERE hold = :hold AND {IS_FOLLOWED}"
    graph, own = LinkGraph(tx), set(map(digest, tx.column(sql, hold=hold)))
    held = own | subjects_of(tx, hold, SHARED) | subjects_of(tx, hold, NEW_SHARED)
    telling = {kind for kind in graph.kinds(own).values() if not is_session_kind(kind)}
    telling.discard("phone")  # another number may well be the held person's
    kinds = graph.kinds({one for _, one, identifies in entries if identifies} - held)
    return {item for item, one, identifies in entries if identifies and kinds.get(one) in telling}


def held_people(tx: Tx) -> tuple[set[bytes], set[bytes]]:
    """The subjects that holds name, and all those whose links they follow."""
    rows = tx.rows(f"SELECT hash, role FROM dgs_held_subjects WHERE {IS_FOLLOWED}")
    return {digest(one) for one, role in rows if role == NAMED}, {digest(one) for one, _ in rows}


def gains(tx: Tx, graph: LinkGraph, hashes: Collection[bytes], spellings: Collection[Spelling]) -> dict[int, Person]:
    """By hold, all the subjects that its own among the hashes lead to."""
    starts = defaultdict(set)
    for one, holds in Holds(tx).of_subjects(hashes, carried=False).items():
        for hold in holds:
            starts[hold].add(one)
    respelled = {twin(each.former): each.hash for each in spellings}
    for one, holds in hold_queries.subjects_where(tx, respelled.keys(), f"former AND {IS_FOLLOWED}").items():
        for hold in holds:
            starts[hold].add(respelled[one])
    return {hold: _linked(tx, graph, hold, own) for hold, own in starts.items()}


def _linked(tx: Tx, graph: LinkGraph, hold: int, subjects: set[bytes]) -> Person:
    """Follow the links of a hold's subjects.

    Keeping too much does no harm, so a hold that names a shared value covers all who have it.
    """
    named = hold_queries.subjects_where(tx, subjects, f"role = '{NAMED}' AND hold + 0 = {hold:d}")
    person = identity.everyone(graph.people(subjects, confirmed=named.keys()).values())
    person.shared = graph.with_spellings(person.shared)
    return person


def add_person(tx: Tx, hold: int, person: Person) -> None:
    """Note subjects that a hold has gained, for ``complete`` to find their items."""
    add_subjects(tx, hold, person.hashes, NEW)
    add_subjects(tx, hold, person.shared, NEW_SHARED)


def add_subjects(tx: Tx, hold: int, hashes: Collection[bytes], role: str) -> None:
    """Give a hold some subjects in a role. Two registrations may add the same one at once, which does no harm."""
    enough = {CARRIED: "TRUE", NEW_SHARED: f"role <> '{CARRIED}'"}.get(role, IS_FOLLOWED)
    sql = f"SELECT hash FROM dgs_held_subjects WHERE hash IN :hashes AND hold = :hold AND {enough}"
    for some in pages(sorted(hashes), STEP):
        there = set(map(digest, tx.column(sql, hashes=some, hold=hold)))
        fresh = [one.hex() for one in some if one not in there]
        tx.load("dgs_held_subjects", len(fresh), hash=fresh, hold=hold, role=role)


@fault_point("holds.complete")
def complete(db: Database, hold: int) -> None:
    """Cover all that a hold's subjects and frontier lead to, unless it is released meanwhile. Safe to repeat."""
    for step in _steps(db, hold):
        db.repeat(partial(_while_it_stands, hold, step))


def _while_it_stands(hold: int, step: _Step, tx: Tx) -> bool:
    return bool(tx.value(f"SELECT 1 FROM dgs_legal_holds WHERE id = :id AND {_STANDS}", id=hold) and step(tx))


def subjects_of(tx: Tx, hold: int, role: str) -> set[bytes]:
    sql = f"SELECT hash FROM dgs_held_subjects WHERE hold = :hold AND role = '{role}'"
    return set(map(digest, tx.column(sql, hold=hold)))


def _steps(db: Database, hold: int) -> Iterator[_Step]:
    """The steps that complete a hold's coverage.

    Each subject is on record before it is searched for, and before its links are looked at for the last time.
    """
    with db.read() as tx:
        is_placing = tx.value("SELECT state FROM dgs_legal_holds WHERE id = :id", id=hold) == "placing"
        named = subjects_of(tx, hold, NAMED) if is_placing else set()
    recorded, looked_at = set(named), None
    while True:
        with db.read() as tx:
            new = subjects_of(tx, hold, NEW)
            if (starts := named | new) == looked_at:
                break
            person = _linked(tx, LinkGraph(tx), hold, starts)
            linked = person.hashes | _erased_with(tx, named)
        for some in pages(person.shared - linked, STEP):
            yield partial(add_subjects, hold=hold, hashes=some, role=NEW_SHARED)
        for some in pages(linked - recorded, STEP):
            yield partial(add_subjects, hold=hold, hashes=some, role=NEW)
        recorded, looked_at = recorded | linked, starts
    with db.read() as tx:
        found = subject_index.find(tx, starts)
        unmatched = LinkGraph(tx).count_unmatched(named, found)
        shared = subjects_of(tx, hold, NEW_SHARED)
        items = set(found["item"].tolist()) | _under_shared(tx, hold, shared)
    if named:
        yield partial(_count_unmatched, hold=hold, count=unmatched)
    for ids in IdSet(items).pages(STEP):
        yield partial(_seed, hold=hold, ids=ids)
    for ids in _reappeared(db).pages(STEP) if named or new else ():
        yield partial(_seed_reappeared, ids=ids)
    yield partial(_advance, hold=hold)
    for some in pages(new, STEP):
        yield partial(_searched, hold=hold, hashes=some)
    for some in pages(shared, STEP):
        yield partial(_searched_shared, hold=hold, hashes=some)


def _under_shared(tx: Tx, hold: int, shared: set[bytes]) -> set[int]:
    """The items that have one of some shared values, and may be a held person's."""
    items = set(subject_index.find(tx, shared)["item"].tolist()) if shared else set()
    for some in pages(sorted(items), STEP):
        items -= _of_other_sharers(tx, hold, subject_index.of_items(tx, some).tolist())
    return items


def _searched_shared(tx: Tx, hold: int, hashes: list[bytes]) -> None:
    sql = "UPDATE dgs_held_subjects SET role = :done WHERE hash IN :hashes AND hold + 0 = :hold AND role = :new"
    tx.run(sql, done=SHARED, new=NEW_SHARED, hashes=hashes, hold=hold)


def _erased_with(tx: Tx, named: Collection[bytes]) -> set[bytes]:
    """The subjects that erasures have reached together with these. A purge takes them, whatever links say by now."""
    sql = """SELECT hash FROM dgs_suppressions WHERE via IN :named
             UNION SELECT via FROM dgs_suppressions WHERE hash IN :named"""
    return set(map(digest, tx.column(sql, named=named))) if named else set()


def _count_unmatched(tx: Tx, hold: int, count: int) -> None:
    tx.run("UPDATE dgs_legal_holds SET unmatched_subjects = :count WHERE id = :id", count=count, id=hold)


def _searched(tx: Tx, hold: int, hashes: list[bytes]) -> None:
    sql = (
        f"UPDATE dgs_held_subjects SET role = '{LINKED}' WHERE hash IN :hashes AND hold + 0 = :hold AND role = '{NEW}'"
    )
    counted = hold_queries.subjects_where(tx, hashes, f"role IN ('{NAMED}', '{LINKED}') AND hold + 0 = {hold:d}")
    (searched,) = tx.returning(sql, ["hash"], hashes=hashes, hold=hold)
    count = len(set(map(digest, searched)).difference(counted))
    tx.run("UPDATE dgs_legal_holds SET linked_subjects = linked_subjects + :count WHERE id = :id", count=count, id=hold)


@fault_point("holds.seed")
def _seed(tx: Tx, hold: int, ids: IdSet) -> None:
    add_subjects(tx, hold, set(subject_index.of_items(tx, ids)["hash"].tolist()), CARRIED)
    lineage.add_to_hold(tx, hold, ids)


def _reappeared(db: Database) -> IdSet:
    """The items that a recheck has brought back. Pruning may have taken their subjects."""
    with db.survey() as tx:
        return listed_in(tx, "dgs_history WHERE action = 'restored'")


def _seed_reappeared(tx: Tx, ids: IdSet) -> None:
    Reappearances(tx).extend_holds(Items(tx).having(ids, Is.REVOKED))


@fault_point("holds.advance")
def _advance(tx: Tx, hold: int) -> bool:
    waiting = f"SELECT item FROM dgs_held_frontier WHERE hold = :hold ORDER BY item LIMIT {STEP}"
    if not (ids := tx.column(waiting, hold=hold)):
        return False
    tx.run("DELETE FROM dgs_held_frontier WHERE hold = :hold AND item <= :last", hold=hold, last=ids[-1])
    if fresh := transitions.cover(tx, hold, IdSet(ids)):
        lineage.add_to_hold(tx, hold, fresh, children=True)
    return True
