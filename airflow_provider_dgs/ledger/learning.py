"""Take in new links between subjects, and tell the requests and legal holds that they bear on."""

from __future__ import annotations

from airflow_provider_dgs.ledger import legal_holds_coverage, requests_reach, subject_links
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.identity import Graph
from airflow_provider_dgs.ledger.subject_links import Evidence


def learn(tx: Tx, evidence: Evidence) -> set[bytes]:
    """Store links and spellings, and return the subjects that requests are to gain. Needs the lineage lock, shared.

    Call ``erasure.catch_up`` afterwards, or leave that to maintenance.
    """
    if not (evidence and (fresh := subject_links.add(tx, evidence))):
        return set()
    graph, hashes = Graph(tx), fresh.hashes()
    if graph.has_former_hashes:  # a request or a hold of 0.1.0 may have a subject under its former hash only
        hashes |= graph.with_spellings(graph.current(hashes).values())
    for hold, gained in legal_holds_coverage.gains(tx, graph, hashes, fresh.spellings).items():
        legal_holds_coverage.add_person(tx, hold, gained)
    return requests_reach.take_in(tx, requests_reach.changes_from(tx, graph, hashes))
