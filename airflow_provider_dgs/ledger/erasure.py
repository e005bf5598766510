"""Erase people: revoke their items in every context, and keep them from coming back.

Subjects are suppressed before they are searched for. No live item can then gain one, so the search needs no lock.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import (
    changes,
    identity,
    learning,
    link_pruning,
    requests,
    requests_members,
    requests_reach,
    revocation,
    subject_index,
)
from airflow_provider_dgs.ledger.database import STEP, Database, Lock, Tx
from airflow_provider_dgs.ledger.identity import Graph, Person
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests import digest
from airflow_provider_dgs.ledger.requests_texts import Mentions
from airflow_provider_dgs.ledger.subject_index import Subjects
from airflow_provider_dgs.ledger.subject_links import twin
from airflow_provider_dgs.ledger.subjects import Named, named
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.items import Actor, Erasure
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.requests import Terms

_Transaction = Callable[[], AbstractContextManager[Tx]]


def asked_for(ledger: Ledger, subjects: Mapping[str, Any], terms: Terms) -> Named:
    """The subjects of a request, if it can be made."""
    if not (asked := named(ledger, subjects)).hashes:
        raise InvalidError(
            "There is no subject to erase: every value is empty or a placeholder, such as n/a or an email without @. "
            "Give at least one kind and value."
        )
    Mentions(ledger, asked.kinds, asked.hashes).refuse(terms.texts)
    return asked


def erase(
    ledger: Ledger,
    actor: Actor,
    subjects: Mapping[str, Any],
    terms: Terms | None = None,
    who: str | None = None,
    *,
    include_shared: bool = False,
) -> Erasure:
    """Make a request. ``who`` makes it, and stands for whoever asked unless the terms say."""
    if not isinstance(include_shared, bool):
        raise InvalidError("include_shared must be True or False. Nothing was changed.")
    terms, db = terms or Terms(), ledger.db
    asked = asked_for(ledger, subjects, terms)
    with db.write(Lock.SHARED if asked.evidence else Lock.NONE) as tx:
        learning.learn(tx, asked.evidence)
        request = revocation.begin(tx, actor, "erased", searching=True)
        terms = replace(terms, requested_by=terms.requested_by or who)
        due = requests.create(tx, request, terms, asked.kinds, asked.hashes, confirmed=include_shared)

        unknown = unknown_kinds(tx, asked.kinds)
        if who is not None:
            detail = {"subjects": len(asked.hashes), "kinds": sorted(asked.kinds)}
            changes.record(
                tx, who, "made", requests.KIND, request, detail | {"include_shared": True} if include_shared else detail
            )
    found = _carry_out(db, actor, request)
    if asked.evidence:
        catch_up(db, actor)
    with db.read() as tx:
        revoked, retained = tx.row("SELECT revoked, retained FROM dgs_revocations WHERE id = :id", id=request)
        return Erasure(
            id=request,
            subjects=len(asked.hashes),
            unmatched_subjects=requests.named(tx, request).unmatched or 0,
            linked_subjects=requests.count_linked(tx, request),
            matched=len(set(found["item"].tolist())),
            revoked=revoked,
            retained=retained,
            unknown_kinds=unknown,
            due=due,
            placeholders=asked.placeholders,
            shared_subjects=requests_reach.count_shared(tx, request),
            awaiting_confirmation=requests_reach.awaiting_confirmation(tx, request),
        )


def confirm_shared(ledger: Ledger, actor: Actor, name: str, who: str | None = None) -> int:
    """Erase everyone who has the shared values that a request asked for. Returns how many values there were."""
    with ledger.db.write() as tx:
        request = requests.named(tx, name).id
        people = requests_reach.awaiting_confirmation(tx, request)
        if not requests_reach.confirm(tx, request):
            return 0
        if who is not None:
            changes.record(tx, who, "confirmed", requests.KIND, request, {"shared": len(people), "people": sum(people)})
    _carry_out(ledger.db, actor, request)
    return len(people)


def _carry_out(db: Database, actor: Actor, request: str) -> Subjects:
    found = _search(db.read, partial(db.write, Lock.EXCLUSIVE), request)
    revocation.finish(db, actor)
    with db.read() as tx:
        members = requests_members.current(tx, request, [found["item"]])
        members = members[~requests_members.among(members, requests_members.stored(tx, request))]
    with db.write() as tx:
        requests_members.add(tx, request, members)
    return found


def unknown_kinds(tx: Tx, kinds: Collection[str]) -> list[str]:
    return sorted(set(kinds).difference(subject_index.kinds(tx)))


class Reach(NamedTuple):
    """What an erasure would find."""

    person: Person
    items: Subjects
    unmatched: int
    #: For each subject that is shared and would await confirmation, how many people have it.
    awaiting_confirmation: list[int]


def would_reach(tx: Tx, asked: Named, *, include_shared: bool = False) -> Reach:
    graph = Graph(tx, asked.evidence)
    people = graph.people(asked.hashes, confirmed=asked.hashes if include_shared else ())
    person, waiting = identity.everyone(people.values()), {one for one in people if people[one].people}
    person.shared -= waiting
    found = subject_index.find(tx, person.hashes)
    counts = sorted((people[one].people for one in waiting), reverse=True)
    return Reach(person, found, graph.count_unmatched(asked.hashes - waiting, found), counts)


def resume(db: Database) -> None:
    """Suppress and search for the subjects of erasures that have not finished, and leave their items to the cascade."""
    _resume(db.read, partial(db.write, Lock.EXCLUSIVE))


@fault_point("erasure.catch_up")
def catch_up(db: Database, actor: Actor) -> None:
    """Carry out the requests that new links have widened, if there are any. Call it with no lock held."""
    with db.read() as tx:
        if not tx.value("SELECT 1 FROM dgs_revocations WHERE searching LIMIT 1"):
            return
    resume(db)
    revocation.finish(db, actor)


def _resume(read: _Transaction, locked: _Transaction) -> None:
    with read() as tx:
        unfinished = tx.column("SELECT id FROM dgs_revocations WHERE searching")
    for request in unfinished:
        _search(read, locked, request)


def _within(tx: Tx) -> _Transaction:
    return lambda: nullcontext(tx)


def _search(read: _Transaction, locked: _Transaction, request: str) -> Subjects:
    """Follow a request's links, suppress its subjects, and hand their items to the cascade. Returns those."""
    while True:
        openings = _follow_links(read, locked, request)
        with read() as tx:
            erased = requests.subjects(tx, request)
            found = subject_index.find(tx, erased)
            unmatched = Graph(tx).count_unmatched(requests.asked(tx, request) & erased, found)
        _enqueue(locked, request, found)
        with locked() as tx:
            if requests.named(tx, request).openings == openings:  # otherwise a new link may have come meanwhile
                tx.run("UPDATE dgs_revocations SET searching = NULL WHERE id = :id", id=request)
                sql = "UPDATE dgs_requests SET unmatched = :count WHERE id = :id AND unmatched IS NULL"
                tx.run(sql, count=unmatched, id=request)
                return found


@fault_point("erasure.follow_links")
def _follow_links(read: _Transaction, locked: _Transaction, request: str) -> int:
    """Bring a request's subjects up to date. Returns its count of openings from before the last look at its links.

    A registration tells only the requests that already have an end of a new link, so each change needs another look.
    """
    while True:
        with read() as tx:
            openings, asked = requests.named(tx, request).openings, requests.asked(tx, request)
        is_settled = True
        for some in pages(sorted(asked), STEP):
            with read() as tx:
                change = requests_reach.change(tx, Graph(tx), request, some)
            with locked() as tx:
                if change.entries and requests.named(tx, request).openings != openings:
                    change = requests_reach.change(tx, Graph(tx), request, some)
                requests_reach.apply(tx, change)
                requests_reach.suppress(tx, request, some)
            openings, is_settled = openings + bool(change.entries), is_settled and not change.entries
        if is_settled:
            return openings


def _enqueue(locked: _Transaction, request: str, found: Subjects) -> None:
    """A subject that was lifted during the search may have new items, and lifting has dealt with its old ones."""
    for some in pages(sorted(found.tolist()), STEP):
        with locked() as tx:
            unlifted = requests.owners(tx, {one for _, one, _ in some}, [request])
            revocation.enqueue(tx, request, {item for item, one, _ in some if one in unlifted})


def suppressed_among(tx: Tx, subjects: Subjects, gained: Collection[bytes] = ()) -> set[int]:
    """The items that have a suppressed subject, or one that a request is about to gain."""
    # The shorter list is the one to send.
    listed = tx.column(f"SELECT hash FROM dgs_suppressions LIMIT {len(subjects) // 4 + 1}")
    if len(listed) > len(subjects) // 4:
        hashes = {one.hex() for one in subjects["hash"].tolist()}
        listed = tx.column("SELECT hash FROM dgs_suppressions WHERE hash IN :hashes", hashes=hashes)
    if not (suppressed := set(map(digest, listed)).union(gained)):
        return set()
    return {item for item, one, _ in subjects.tolist() if one in suppressed}


def lift(ledger: Ledger, subjects: Mapping[str, Any], who: str | None = None) -> int:
    """Let the subjects in again, with those that were suppressed through them. Returns how many were lifted."""
    asked = named(ledger, subjects)
    with ledger.db.write(Lock.EXCLUSIVE) as tx:
        _finish_searches(tx)
        graph = Graph(tx, asked.evidence)
        hashes = graph.with_spellings(graph.current(asked.hashes).values())
        rows = _unlifted(tx, "hash IN :hashes", hashes)
        rows += _unlifted(tx, "hash IN :hashes AND former", set(map(twin, hashes - asked.hashes)))
        return _lift(tx, rows, who, "by subject")


def lift_request(ledger: Ledger, name: str, who: str | None = None) -> int:
    """Lift all the subjects of one request. Those that another request has erased too stay suppressed."""
    with ledger.db.write(Lock.EXCLUSIVE) as tx:
        request = requests.named(tx, name).id
        _finish_searches(tx)
        return _lift(tx, [(request, one, one) for one in requests.asked(tx, request)], who, request)


def _finish_searches(tx: Tx) -> None:
    """Find the items of unfinished requests. After a lift, a subject no longer tells them from new ones."""
    _resume(_within(tx), _within(tx))


def _unlifted(tx: Tx, condition: str, hashes: Collection[bytes], **params: str) -> list[tuple[str, bytes, bytes]]:
    sql = f"SELECT request, hash, via FROM dgs_request_subjects WHERE {condition} AND lifted IS NULL"
    rows = (row for some in pages(hashes, STEP) for row in tx.rows(sql, hashes=[one.hex() for one in some], **params))
    return [(request, digest(one), digest(via)) for request, one, via in rows]


def _lift(tx: Tx, chosen: Collection[tuple[str, bytes, bytes]], who: str | None, what: str) -> int:
    """:param chosen: Each has a request, one of its subjects, and the subject that was asked for and led to it."""
    asked, linked = defaultdict[str, set[bytes]](set), defaultdict[str, set[bytes]](set)
    for request, one, via in chosen:
        (asked if one == via else linked)[request].add(one)
    touched = {one for _, one, _ in chosen}
    for request, vias in asked.items():
        touched.update(one for _, one, _ in _unlifted(tx, "request = :id AND via IN :hashes", vias, id=request))
    before, lifting = _suppressed(tx, touched), asked.keys() | linked.keys()
    for request, ids in requests_members.carrying(tx, requests.owners(tx, touched, lifting)).items():
        found = requests_members.union([ids])
        requests_members.add(tx, request, found[~requests_members.among(found, requests_members.stored(tx, request))])
    for request in sorted(lifting):
        requests.mark_lifted(tx, request, asked[request], linked[request])
    requests_reach.unsuppress(tx, touched)
    link_pruning.review(tx, touched)
    lifted = len(set(Graph(tx).current(before - _suppressed(tx, touched)).values()))
    if touched and who is not None:
        changes.record(tx, who, "lifted", "suppression", what, {"lifted": lifted})
    return lifted


def _suppressed(tx: Tx, hashes: Collection[bytes]) -> set[bytes]:
    sql = "SELECT hash FROM dgs_suppressions WHERE hash IN :hashes"
    return {digest(one) for some in pages(hashes, STEP) for one in tx.column(sql, hashes=[one.hex() for one in some])}
