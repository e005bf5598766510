"""What whoever makes a request should know first: it repeats another, or its terms look like a mistake."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.requests.packages import IS_LIVE
from airflow_provider_dgs.ledger.requests.records import KEPT_OUT
from airflow_provider_dgs.ledger.requests.waiting import WaitingRequests
from airflow_provider_dgs.ledger.subjects.hash_columns import requests_by_hash
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects
from airflow_provider_dgs.model.printed_texts import unprinted
from airflow_provider_dgs.model.requests import Caution, Terms, caution_about
from airflow_provider_dgs.model.times import day_of

_FAR_DAYS = 366
_LABELS = {"reference": "The reference", "reason": "The reason", "requested_by": "'Requested by'"}
_UNANSWERED = "An access request of {} is not answered. An erasure destroys its package, and ends it unanswered."


class Cautions(LedgerPart):
    """Compares requests that are about to be made with those on record."""

    @query
    def of_each(self, tx: Tx, planned: Sequence[tuple[NamedSubjects, Terms]]) -> list[list[Caution]]:
        """The warnings about each of some requests. They share the look-ups, and are not compared with each other."""
        hashes = {one for asked, _ in planned for one in _spelled(asked)}
        erased, waiting = _erased(tx, hashes), WaitingRequests(tx).for_subjects(hashes)
        unanswered = _unanswered(tx, hashes)
        references = _by_reference(tx) if any(terms.reference for _, terms in planned) else {}
        return [
            [
                *_repeated(references.get((terms.reference or "").casefold(), [])),
                *_covered(asked, erased, "erased", "An earlier request has erased {}, or is doing so."),
                *_covered(asked, waiting, "waiting", "An earlier request is waiting to erase {}."),
                *_covered(asked, unanswered, "access", _UNANSWERED),
                *_of_terms(terms, day_of(tx.now)),
            ]
            for asked, terms in planned
        ]


def _spelled(asked: NamedSubjects) -> dict[bytes, bytes]:
    """From each hash under which a request may have one of the subjects, to today's."""
    return {each.former: each.hash for each in asked.evidence.spellings if each.hash in asked.hashes} | {
        one: one for one in asked.hashes
    }


def _erased(tx: Tx, hashes: set[bytes]) -> dict[bytes, set[str]]:
    return requests_by_hash(tx, f"dgs_request_subjects WHERE lifted IS NULL AND (hash = via OR {KEPT_OUT})", hashes)


def _unanswered(tx: Tx, hashes: set[bytes]) -> dict[bytes, set[str]]:
    source = f"dgs_export_subjects JOIN dgs_exports ON id = request WHERE is_own AND {IS_LIVE} AND state <> 'answered'"
    return requests_by_hash(tx, source, hashes)


def _by_reference(tx: Tx) -> dict[str, list[str]]:
    """The requests' ids by their folded references. A withdrawn request leaves its own to the corrected one."""
    columns = tx.lists(["reference", "id"], "dgs_requests WHERE reference IS NOT NULL AND withdrawn_at IS NULL")
    found = defaultdict(list)
    for reference, request in zip(*columns, strict=True):
        found[reference.casefold()].append(request)
    return dict(found)


def _repeated(requests: Sequence[str]) -> Iterator[Caution]:
    if requests:
        yield caution_about("reference", "An earlier request has the same reference.", requests)


def _covered(asked: NamedSubjects, owners: Mapping[bytes, set[str]], kind: str, text: str) -> Iterator[Caution]:
    if met := {one: today for one, today in _spelled(asked).items() if one in owners}:
        whom = "this person" if len(asked.hashes) == 1 else f"{len(set(met.values())):,} of these subjects"
        yield caution_about(kind, text.format(whom), {request for one in met for request in owners[one]})


def _of_terms(terms: Terms, today: date) -> Iterator[Caution]:
    if terms.due and terms.due < today:
        yield Caution("due", f"The due date, {terms.due}, has passed, so the request is late from the start.")
    elif terms.due and (terms.due - today).days > _FAR_DAYS:
        yield Caution("due", f"The due date, {terms.due}, is more than a year away.")
    for name in unprinted(terms.texts):
        yield Caution(
            "unprinted",
            f"{_LABELS[name]} could name a person, so the certificate leaves it out. The request keeps it.",
        )
