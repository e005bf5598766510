"""Make an erasure request, at once or after a wait, and begin those whose wait is over."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from airflow_provider_dgs.erasure.purge import planning
from airflow_provider_dgs.erasure.purge.links import LinkSearch
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.items import Erasure
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.runtime.workspace import Workspace


def make(
    work: Workspace,
    subjects: Mapping[str, Any],
    terms: Terms,
    who: str | None,
    *,
    include_shared: bool = False,
    once: str | None = None,
    evidence: LinkEvidence | None = None,
) -> Erasure:
    """Make a request. One that waits keeps what the purge targets say now about whose its subjects are.

    :param once: A token with which no second request can be made.
    :param evidence: What a search of the purge targets has already found of these subjects, as for a whole batch.
    """
    requests = work.ledger.requests
    if terms.wait and evidence is None:
        evidence = _links_in_targets(work, requests.asked_for(subjects, terms), include_shared=include_shared)
    return requests.erase(work.actor, subjects, terms, who, include_shared=include_shared, once=once, seen=evidence)


def _links_in_targets(work: Workspace, asked: NamedSubjects, *, include_shared: bool = False) -> LinkEvidence:
    """Search the purge targets for the other identifiers of some people. Nothing is changed."""
    if _search_targets(work, asked, include_shared):  # a store that is down must not keep a request from being made
        work.log.warning("A purge target could not be searched. Its links count as they are when the wait is over.")
    return asked.evidence


def _search_targets(work: Workspace, asked: NamedSubjects, include_shared: bool) -> dict[Location, DgsError]:
    search = LinkSearch(work, asked.evidence, asked.values)
    return search.for_people(planning.linking(planning.registered(work)), asked, include_shared=include_shared)


def begin(work: Workspace, name: str, who: str) -> str:
    """End a request's wait, and return its id."""
    request = work.ledger.requests.named(name).id
    return work.ledger.requests.begin_now(work.actor, request, who, _links_now(work, request))


def _links_now(work: Workspace, request: str) -> LinkEvidence:
    """Search the purge targets before a waiting request begins.

    One may have given an address to someone else during the wait, whose items would be revoked for good by the links
    from before it.
    """
    requests = work.ledger.requests
    asked, agreed = work.ledger.waiting.unsealed(request)

    def reached(named: NamedSubjects) -> set[bytes]:
        return set[bytes]().union(*requests.would_follow(named, include_shared=bool(agreed))[0].values())

    bare = replace(asked, evidence=LinkEvidence(spellings=asked.evidence.spellings))
    rests_on_old_links = not reached(asked) <= reached(bare)
    failures = _search_targets(work, asked, bool(agreed))
    if failures and rests_on_old_links:
        location, error = next(iter(failures.items()))
        raise InvalidError(
            f"The request still waits, because the purge target {location} could not be searched, and may have given "
            f"one of the person's identifiers to someone else. Mend or unregister it. {error}"
        )
    return asked.evidence


def begin_ready(work: Workspace) -> None:
    """Begin the requests whose wait is over."""
    for request in work.ledger.waiting.ready():
        try:
            begin(work, request.id, "maintenance")
        except InvalidError as error:  # as when it has just been withdrawn; other requests must go on
            work.log.warning(f"Request {request.id} was not begun. {error}")
        else:
            work.log.info(f"Request {request.id} has begun, since its wait is over.")


def obstacles(work: Workspace) -> list[str]:
    """Say why requests whose wait is over cannot begin. Nothing is changed."""
    causes = {}
    for request in work.ledger.waiting.ready():
        try:
            _links_now(work, request.id)
        except InvalidError as error:
            causes[request.id] = f"Request {request.id} cannot begin. {error}"
    return [causes[each.id] for each in work.ledger.waiting.ready() if each.id in causes]  # some may be withdrawn now
