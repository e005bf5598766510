"""Erase people: revoke their items in every context, and keep them from coming back.

Subjects are suppressed before they are searched for. No live item can then gain one, so the search needs no lock.
"""

from __future__ import annotations

import uuid
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import revocation
from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.database import STEP, Database, Lock, Transactions, Tx
from airflow_provider_dgs.ledger.holds import placing
from airflow_provider_dgs.ledger.part import query
from airflow_provider_dgs.ledger.purges import Purges
from airflow_provider_dgs.ledger.requests import identifiers, reach, waiting
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.requests.cautions import Cautions
from airflow_provider_dgs.ledger.requests.reach import ReachChange
from airflow_provider_dgs.ledger.requests.records import REQUEST_CHANGES, Requests, require_begun
from airflow_provider_dgs.ledger.requests.reuse import ReuseCheck
from airflow_provider_dgs.ledger.revocation import Revocations
from airflow_provider_dgs.ledger.subjects import identity, learning
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.ledger.subjects import links as subject_links
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects, Subjects
from airflow_provider_dgs.ledger.subjects.identity import LinkGraph, Person
from airflow_provider_dgs.ledger.subjects.index import SubjectEntries
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence
from airflow_provider_dgs.ledger.subjects.mentions import SubjectMentions
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action, Actor, Erasure
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.requests import AlreadyMade, Terms
from airflow_provider_dgs.model.times import duration, moment


class ErasureReach(NamedTuple):
    """What an erasure would find."""

    person: Person
    items: IdSet
    unmatched: int
    #: For each subject that is shared and would await confirmation, how many people have it.
    awaiting_confirmation: list[int]
    #: How many of the unmatched subjects were not found elsewhere either.
    unfound: int


class Erasures(Requests):
    """The requests, with their making and widening."""

    def asked_for(self, subjects: Mapping[str, Any], terms: Terms) -> NamedSubjects:
        """The subjects of a request, if it can be made."""
        if not (asked := Subjects(self._db).named(subjects)).hashes:
            raise InvalidError(
                "There is no subject to erase: every value is empty or a placeholder, such as n/a or an email "
                "without @. Give at least one kind and value."
            )
        SubjectMentions(self._keyring, asked.kinds, asked.hashes).refuse(terms.texts)
        if terms.wait:
            with self._db.read() as tx:
                terms.due_from(tx.now)
        return asked

    @query
    def would_follow(
        self, tx: Tx, asked: NamedSubjects, *, include_shared: bool
    ) -> tuple[dict[bytes, set[bytes]], set[bytes]]:
        """The hashes to which each subject of an erasure would lead, and those whose links decide that."""
        graph = LinkGraph(tx, asked.evidence)
        people = graph.people(asked.hashes, confirmed=asked.hashes if include_shared else (), to_erase=asked.hashes)
        return {one: person.hashes for one, person in people.items()}, graph.consulted

    @query
    def would_reach(
        self, tx: Tx, asked: NamedSubjects, elsewhere: Collection[bytes] = (), *, include_shared: bool = False
    ) -> ErasureReach:
        """What an erasure would find. ``elsewhere`` are those of its subjects that have led to untracked rows."""
        graph = LinkGraph(tx, asked.evidence)
        people = graph.people(asked.hashes, confirmed=asked.hashes if include_shared else (), to_erase=asked.hashes)
        person, shared = identity.everyone(people.values()), {one for one in people if people[one].people}
        person.shared -= shared
        found = subject_index.find(tx, person.hashes)
        counts = sorted((people[one].people for one in shared), reverse=True)
        sought = asked.hashes - shared
        unmatched, unfound = (graph.count_unmatched(some, found) for some in (sought, sought.difference(elsewhere)))
        return ErasureReach(person, IdSet(found["item"]), unmatched, counts, unfound)

    def erase(
        self,
        actor: Actor,
        subjects: Mapping[str, Any],
        terms: Terms | None = None,
        who: str | None = None,
        *,
        include_shared: bool = False,
        once: str | None = None,
        seen: LinkEvidence | None = None,
    ) -> Erasure:
        """Make a request. ``who`` makes it, and stands for whoever asked unless the terms say.

        :param once: A token with which no second request can be made.
        :param seen: Links that the ledger may lack. A request that waits keeps those that bear on its subjects.
        """
        if not isinstance(include_shared, bool):
            raise InvalidError("include_shared must be True or False. Nothing was changed.")
        terms = terms or Terms()
        asked = self.asked_for(subjects, terms)
        (warnings,) = Cautions(self._db).of_each([(asked, terms)])
        request = _id_for(once) if once else str(uuid.uuid4())
        with self._db.write(Lock.EXCLUSIVE) as tx:  # so each new link either sees the request, or is seen by it
            Erasures(tx).refuse_repeat(once)
            terms = replace(terms, requested_by=terms.requested_by or who)
            request_records.create(tx, request, terms, asked.kinds, len(asked.hashes))
            if terms.wait:
                asked.evidence.links += seen.links if seen else []
                waiting.seal(tx, request, asked, include_shared=include_shared)
            else:
                learning.learn(tx, asked.evidence)
                _start(tx, actor, request, asked, confirmed=asked.hashes if include_shared else set())
            unknown = Subjects(tx).unknown_kinds(set(asked.kinds) - Purges(tx).kinds())
            if who is not None:
                detail = {"subjects": len(asked.hashes), "kinds": sorted(asked.kinds)}
                shared = {"include_shared": True} if include_shared else {}
                wait = {"wait": duration(terms.wait)} if terms.wait else {}
                Audit(tx).record(who, "made", REQUEST_CHANGES, request, detail | shared | wait)
            made = Requests(tx).named(request)
        return Erasure(
            id=request,
            subjects=len(asked.hashes),
            unknown_kinds=unknown,
            due=made.due,
            placeholders=asked.placeholders,
            begins_at=None if made.waits_until is None else moment(made.waits_until),
            warnings=warnings,
            **(self._foreseen(asked, include_shared) if terms.wait else self._carried_out(actor, request, asked)),
        )

    @query
    def refuse_repeat(self, tx: Tx, once: str | None) -> None:
        """Fail if a request was made with this token."""
        if once and request_records.by_ids(tx, [_id_for(once)]):
            raise AlreadyMade(_id_for(once))

    def _foreseen(self, asked: NamedSubjects, include_shared: bool) -> dict[str, Any]:
        found = self.would_reach(asked, include_shared=include_shared)
        return {
            "unmatched_subjects": found.unmatched,
            "linked_subjects": len(found.person.subjects - asked.hashes),
            "matched": len(found.items),
            "revoked": 0,
            "retained": 0,
            "shared_subjects": len(found.person.shared),
            "awaiting_confirmation": found.awaiting_confirmation,
        }

    def _carried_out(self, actor: Actor, request: str, asked: NamedSubjects) -> dict[str, Any]:
        found = _carry_out(self._db, actor, request)
        if asked.evidence:
            self.catch_up(actor)
        with self._db.read() as tx:
            revoked, retained = tx.row("SELECT revoked, retained FROM dgs_revocations WHERE id = :id", id=request)
            return {
                "unmatched_subjects": Requests(tx).named(request).unmatched or 0,
                "linked_subjects": Requests(tx).count_linked(request),
                "matched": len(found),
                "revoked": revoked,
                "retained": retained,
                "shared_subjects": Requests(tx).count_shared(request),
                "awaiting_confirmation": Requests(tx).awaiting_confirmation(request),
            }

    @fault_point("requests.begin")
    def begin_now(self, actor: Actor, name: str, who: str, seen: LinkEvidence | None = None) -> str:
        """End a request's wait, and return its id. If this is interrupted, it still waits, or ``resume`` goes on.

        :param seen: The links that the purge targets have now.
        """
        with self._db.write(Lock.EXCLUSIVE) as tx:
            asked, agreed = waiting.take(tx, request := Requests(tx).named(name))
            asked.evidence.links += seen.links if seen else []
            learning.learn(tx, asked.evidence)
            subject_links.review(tx, set(asked.evidence.ends().tolist()))
            people = LinkGraph(tx).count_people(agreed)
            _start(tx, actor, request.id, asked, confirmed={one for one in agreed if people[one] <= agreed[one]})
            early = {"early": True} if tx.now < (request.waits_until or 0) else {}
            Audit(tx).record(who, "began", REQUEST_CHANGES, request.id, early)
        self._carried_out(actor, request.id, asked)
        return request.id

    def confirm_shared(self, actor: Actor, name: str, who: str | None = None) -> int:
        """Erase everyone who has the shared values that a request asked for. Returns how many values there were."""
        with self._db.write() as tx:
            request = require_begun(Requests(tx).named(name)).id
            people = Requests(tx).awaiting_confirmation(request)
            if not reach.confirm(tx, request):
                return 0
            if who is not None:
                Audit(tx).record(
                    who, "confirmed", REQUEST_CHANGES, request, {"shared": len(people), "people": sum(people)}
                )
        _carry_out(self._db, actor, request)
        self.catch_up(actor)
        return len(people)

    def resume(self) -> None:
        """Suppress and search for the subjects of unfinished erasures, and leave their items to the cascade."""
        resume_searches(self._db)

    @fault_point("erasure.catch_up")
    def catch_up(self, actor: Actor) -> None:
        """Carry out the requests that new links have widened, if there are any."""
        with self._db.read() as tx:
            if not tx.value("SELECT 1 FROM dgs_revocations WHERE searching LIMIT 1"):
                return
        self.resume()
        Revocations(self._db).finish(actor)

    def ready_to_purge(self, *, preview: bool) -> list[request_records.RequestVersion]:
        """Finish interrupted searches and holds, and return the unlifted requests whose subjects are all known."""
        if not preview:
            self.resume()
            placing.finish_interrupted(self._db)
        return self.searched()

    @query
    def foresee(
        self, tx: Tx, requests: Collection[str], evidence: LinkEvidence, first: Collection[str]
    ) -> tuple[list[ReachChange], set[bytes]]:
        """How some evidence would change requests, and the hashes whose links decide that.

        :param first: The requests for which purge targets are searched for the first time.
        """
        graph = LinkGraph(tx, evidence)
        # One that has waited searched them when it was made. Its confirmation does not cover those who came since.
        first = {each.id for each in request_records.by_ids(tx, set(first)) if each.began_at is None}
        reuse = ReuseCheck(tx, graph, evidence.hashes())
        return reach.change_of_each(tx, graph, requests, first, reuse), graph.consulted

    def learn(self, actor: Actor, evidence: LinkEvidence, foreseen: Iterable[ReachChange]) -> None:
        """Store the links that purge targets have shown, and bring holds and requests up to date with them."""
        if evidence:
            with self._db.write(Lock.SHARED) as tx:
                for change in foreseen:
                    reach.extend_confirmations(tx, change)
                learning.learn(tx, evidence, is_from_targets=True)
            placing.finish_interrupted(self._db)
            self.catch_up(actor)


def _id_for(once: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, once))


def _start(tx: Tx, actor: Actor, request: str, asked: NamedSubjects, *, confirmed: set[bytes]) -> None:
    """Give a request its subjects and its revocation. From here on, it erases."""
    revocation.begin(tx, actor, Action.ERASED, searching=True, request=request)
    for hashes, is_confirmed in ((confirmed, True), (asked.hashes - confirmed, None)):
        for some in pages(sorted(hashes), STEP):
            request_records.add_subjects(tx, request, [(one, one) for one in some], confirmed=is_confirmed)
    identifiers.seal(tx, request, asked.values.values())


def _carry_out(db: Database, actor: Actor, request: str) -> IdSet:
    found = IdSet(_search(db, request)["item"])
    Revocations(db).finish(actor)
    with db.read() as tx:
        members = request_records.members(tx, request, found) - request_records.recorded_members(tx, request)
    with db.write() as tx:
        request_records.add_members(tx, request, members)
    return found


def resume_searches(source: Transactions) -> None:
    """Find the items of unfinished requests. A lift does this first, while subjects still tell them from new ones."""
    with source.read() as tx:
        unfinished = tx.column("SELECT id FROM dgs_revocations WHERE searching")
    for request in unfinished:
        _search(source, request)


def _search(source: Transactions, request: str) -> SubjectEntries:
    """Follow a request's links, suppress its subjects, and hand their items to the cascade. Returns those."""
    while True:
        openings = _follow_links(source, request)
        with source.read() as tx:
            erased = Requests(tx).subjects(request)
            found = subject_index.find(tx, erased)
            unmatched = LinkGraph(tx).count_unmatched(request_records.asked(tx, request) & erased, found)
        _enqueue(source, request, found)
        with source.write(Lock.EXCLUSIVE) as tx:
            if Requests(tx).named(request).openings == openings:  # otherwise a new link may have come meanwhile
                tx.run("UPDATE dgs_revocations SET searching = NULL WHERE id = :id", id=request)
                sql = "UPDATE dgs_requests SET unmatched = :count WHERE id = :id AND unmatched IS NULL"
                tx.run(sql, count=unmatched, id=request)
                return found


@fault_point("erasure.follow_links")
def _follow_links(source: Transactions, request: str) -> int:
    """Bring a request's subjects up to date. Returns its count of openings from before the last look at its links.

    A registration tells only the requests that already have an end of a new link, so each change needs another look.
    """
    while True:
        with source.read() as tx:
            openings, asked = Requests(tx).named(request).openings, request_records.asked(tx, request)
        is_settled = True
        for some in pages(sorted(asked), STEP):
            with source.read() as tx:
                change = reach.change(tx, LinkGraph(tx), request, some)
            with source.write(Lock.EXCLUSIVE) as tx:
                if change.entries and Requests(tx).named(request).openings != openings:
                    change = reach.change(tx, LinkGraph(tx), request, some)
                reach.apply(tx, change)
                reach.suppress(tx, request, some)
            openings, is_settled = openings + bool(change.entries), is_settled and not change.entries
        if is_settled:
            return openings


def _enqueue(source: Transactions, request: str, found: SubjectEntries) -> None:
    """Leave the items that a search has found to the cascade.

    A subject that was lifted during the search may have new items, and lifting has dealt with its old ones.
    """
    for some in pages(sorted(found.tolist()), STEP):
        with source.write(Lock.EXCLUSIVE) as tx:
            unlifted = Requests(tx).owners({one for _, one, _ in some}, [request])
            Revocations(tx).enqueue(request, IdSet(item for item, one, _ in some if one in unlifted))
