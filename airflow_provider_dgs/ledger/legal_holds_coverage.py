"""Work out what a legal hold covers.

Between the steps of a placement, every child of a covered item is covered or in the hold's frontier. Registration
keeps that true, so a placement's searches need no lock, and anyone can finish one that was interrupted.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import chain

from airflow_provider_dgs.ledger import id_groups, identity, legal_holds, lineage, restoring, subject_index
from airflow_provider_dgs.ledger.codes import REVOKED
from airflow_provider_dgs.ledger.database import STEP, Database, Tx
from airflow_provider_dgs.ledger.identity import Graph
from airflow_provider_dgs.ledger.legal_holds import CARRIED, LINKED, NAMED, NEW
from airflow_provider_dgs.ledger.requests import digest
from airflow_provider_dgs.ledger.subject_index import Subjects
from airflow_provider_dgs.ledger.subject_links import Spelling, twin
from airflow_provider_dgs.model.pages import pages

_STANDS = "state <> 'released' AND state <> 'releasing'"
#: Runs under the lineage lock, again and again while it returns True.
_Step = Callable[[Tx], bool | None]


def inherit(tx: Tx, ids: range, parents: Sequence[Sequence[int]], subjects: Subjects) -> None:
    """Cover the new items that have a held parent or subject. Needs the lineage lock, shared."""
    if not (holds := tx.column(f"SELECT id FROM dgs_legal_holds WHERE {_STANDS}")):
        return
    covered = _by_subject(tx, subjects)
    if by_parent := legal_holds.covering(tx, set(chain.from_iterable(parents))):
        for item, own in zip(ids, parents, strict=True):
            for hold in (hold for parent in own for hold in by_parent.get(parent, ())):
                covered[hold].add(item)
    for hold in covered.keys() & holds:
        tx.load("dgs_held", len(covered[hold]), item=sorted(covered[hold]), hold=hold)


def _by_subject(tx: Tx, subjects: Subjects) -> dict[int, set[int]]:
    """By hold, the items that have one of its subjects. It notes their other subjects as carried."""
    covered = defaultdict(set)
    if held := legal_holds.of_subjects(tx, set(subjects["hash"].tolist()), carried=False):
        entries = subjects.tolist()
        for item, one, _ in entries:
            for hold in held.get(one, ()):
                covered[hold].add(item)
        for hold, items in covered.items():
            add_subjects(tx, hold, {one for item, one, _ in entries if item in items}, CARRIED)
    return covered


def gains(tx: Tx, graph: Graph, hashes: Collection[bytes], spellings: Collection[Spelling]) -> dict[int, set[bytes]]:
    """By hold, all the subjects that its own among the hashes lead to."""
    starts = defaultdict(set)
    for one, holds in legal_holds.of_subjects(tx, hashes, carried=False).items():
        for hold in holds:
            starts[hold].add(one)
    respelled = {twin(each.former): each.hash for each in spellings}
    for one, holds in legal_holds.subjects_where(tx, respelled.keys(), f"former AND role <> '{CARRIED}'").items():
        for hold in holds:
            starts[hold].add(respelled[one])
    return {hold: _linked(tx, graph, hold, own) for hold, own in starts.items()}


def _linked(tx: Tx, graph: Graph, hold: int, subjects: set[bytes]) -> set[bytes]:
    """Keeping too much does no harm, so a hold that names a shared value covers all who have it."""
    named = legal_holds.subjects_where(tx, subjects, f"role = '{NAMED}' AND hold + 0 = {hold:d}")
    return identity.everyone(graph.people(subjects, confirmed=named.keys()).values()).hashes


def add_subjects(tx: Tx, hold: int, hashes: Collection[bytes], role: str) -> None:
    """Two registrations may add the same one at once, which does no harm."""
    enough = "TRUE" if role == CARRIED else f"role <> '{CARRIED}'"
    sql = f"SELECT hash FROM dgs_held_subjects WHERE hash IN :hashes AND hold = :hold AND {enough}"
    for some in pages(sorted(hashes), STEP):
        there = set(map(digest, tx.column(sql, hashes=[one.hex() for one in some], hold=hold)))
        fresh = [one.hex() for one in some if one not in there]
        tx.load("dgs_held_subjects", len(fresh), hash=fresh, hold=hold, role=role)


def enqueue(tx: Tx, hold: int, ids: Collection[int], query: str = "SELECT id FROM dgs_items WHERE id IN :ids") -> None:
    sql = f"""INSERT INTO dgs_held_frontier (hold, item)
              SELECT :hold, id FROM ({query}) AS found WHERE TRUE ON CONFLICT DO NOTHING"""
    tx.run(sql, hold=hold, ids=ids)


def inherited_subjects(db: Database, ids: Collection[int]) -> set[bytes]:
    """The subjects of some items and of all their ancestors."""
    seen, todo, found = set(ids), list(ids), set()
    while todo:
        level, todo[-STEP:] = todo[-STEP:], []
        with db.read() as tx:
            found.update(subject_index.of_items(tx, level)["hash"].tolist())
            fresh = set(tx.column(lineage.PARENTS, ids=level)) - seen
        seen |= fresh
        todo += fresh
    return found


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
    """Each subject is on record before it is searched for, and before its links are looked at for the last time."""
    with db.read() as tx:
        is_placing = tx.value("SELECT state FROM dgs_legal_holds WHERE id = :id", id=hold) == "placing"
        named = subjects_of(tx, hold, NAMED) if is_placing else set()
    recorded, looked_at = set(named), None
    while True:
        with db.read() as tx:
            new = subjects_of(tx, hold, NEW)
            if (starts := named | new) == looked_at:
                break
            linked = _linked(tx, Graph(tx), hold, starts) | _erased_with(tx, named)
        for some in pages(linked - recorded, STEP):
            yield partial(add_subjects, hold=hold, hashes=some, role=NEW)
        recorded, looked_at = recorded | linked, starts
    with db.read() as tx:
        found = subject_index.find(tx, starts)
        unmatched = Graph(tx).count_unmatched(named, found)
    if named:
        yield partial(_count_unmatched, hold=hold, count=unmatched)
    for ids in pages(sorted(set(found["item"].tolist())), STEP):
        yield partial(_seed, hold=hold, ids=ids)
    for ids in pages(_restored(db) if named or new else (), STEP):
        yield partial(_seed_restored, ids=ids)
    yield partial(_advance, hold=hold)
    for some in pages(new, STEP):
        yield partial(_searched, hold=hold, hashes=some)


def _erased_with(tx: Tx, named: Collection[bytes]) -> set[bytes]:
    """The subjects that erasures have reached together with these. A purge takes them, whatever links say by now."""
    sql = """SELECT hash FROM dgs_suppressions WHERE via IN :named
             UNION SELECT via FROM dgs_suppressions WHERE hash IN :named"""
    return set(map(digest, tx.column(sql, named=[one.hex() for one in named]))) if named else set()


def _count_unmatched(tx: Tx, hold: int, count: int) -> None:
    tx.run("UPDATE dgs_legal_holds SET unmatched_subjects = :count WHERE id = :id", count=count, id=hold)


def _searched(tx: Tx, hold: int, hashes: list[bytes]) -> None:
    sql = (
        f"UPDATE dgs_held_subjects SET role = '{LINKED}' WHERE hash IN :hashes AND hold + 0 = :hold AND role = '{NEW}'"
    )
    count = len(set(*tx.returning(sql, ["hash"], hashes=[one.hex() for one in hashes], hold=hold)))
    tx.run("UPDATE dgs_legal_holds SET linked_subjects = linked_subjects + :count WHERE id = :id", count=count, id=hold)


def _seed(tx: Tx, hold: int, ids: list[int]) -> None:
    add_subjects(tx, hold, set(subject_index.of_items(tx, ids)["hash"].tolist()), CARRIED)
    enqueue(tx, hold, ids)


def _restored(db: Database) -> list[int]:
    """The items that a recheck has brought back. Pruning may have taken their subjects."""
    with db.survey() as tx:
        rows = tx.rows("SELECT first_item, last_item, ids FROM dgs_history WHERE action = 'restored'")
    return sorted({item for row in rows for item in id_groups.members(row)})


def _seed_restored(tx: Tx, ids: list[int]) -> None:
    restoring.extend_holds(tx, tx.column(f"SELECT id FROM dgs_items WHERE id IN :ids AND status = {REVOKED}", ids=ids))


def _advance(tx: Tx, hold: int) -> bool:
    waiting = f"SELECT item FROM dgs_held_frontier WHERE hold = :hold ORDER BY item LIMIT {STEP}"
    if not (ids := tx.column(waiting, hold=hold)):
        return False
    tx.run("DELETE FROM dgs_held_frontier WHERE hold = :hold AND item <= :last", hold=hold, last=ids[-1])
    sql = "INSERT INTO dgs_held (item, hold) SELECT id, :hold FROM dgs_items WHERE id IN :ids ON CONFLICT DO NOTHING"
    (fresh,) = tx.returning(sql, ["item"], hold=hold, ids=ids)
    if fresh:
        enqueue(tx, hold, fresh, lineage.CHILDREN)
    return True
