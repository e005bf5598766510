"""The legal holds that keep, or once kept, some of a request's data."""

from __future__ import annotations

from airflow_provider_dgs.ledger import legal_holds, requests
from airflow_provider_dgs.ledger.database import Database, Tx
from airflow_provider_dgs.ledger.legal_holds import Holds
from airflow_provider_dgs.ledger.requests_progress import Progress, assess


def in_force(tx: Tx, progress: Progress) -> Holds:
    """The holds that keep its items, or its rows in purge targets."""
    holds = set(progress.standing.holds)
    for part in (part for part in progress.purges if part.state == "held" and legal_holds.in_force(tx)):
        on_people = legal_holds.of_subjects(tx, requests.subjects(tx, progress.request.id)).values()
        own = legal_holds.on_resource(tx, part.location).union(*on_people)
        # Otherwise the rows are also about someone else, and the purge did not record whose hold kept them.
        holds |= own or legal_holds.on_copies_in(tx, part.location) or {each.id for each in legal_holds.listed(tx)}
    return holds


def released(tx: Tx, request: str) -> Holds:
    return set(tx.column("SELECT hold FROM dgs_request_holds WHERE request = :request", request=request))


def note_release(db: Database, hold: int) -> None:
    """Remember which requests a hold keeps open. Call it before the release, which forgets what the hold covers."""
    with db.snapshot() as tx:
        kept = [each.request.id for each in assess(tx, requests.still_open(tx)) if hold in in_force(tx, each)]
    with db.write() as tx:
        for request in kept:
            sql = "INSERT INTO dgs_request_holds (request, hold) VALUES (:request, :hold) ON CONFLICT DO NOTHING"
            tx.run(sql, request=request, hold=hold)
