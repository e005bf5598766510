"""Keep links in step with requests, legal holds and the live data: take in new ones, and prune dead ones.

A subject is *live* while an item has it, a request keeps it out or a hold covers it. A link with a live end stays. So
does a chain of links that leads to one, as from an address through an account to the guest id that events have.
"""

from __future__ import annotations

import json

from airflow_provider_dgs.ledger.database import STEP, Database, Lock, Tx
from airflow_provider_dgs.ledger.holds import coverage
from airflow_provider_dgs.ledger.holds.queries import IS_FOLLOWED, NAMED, NEW, Holds
from airflow_provider_dgs.ledger.requests import reach
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.requests.records import Requests
from airflow_provider_dgs.ledger.requests.reuse import ReuseCheck
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.ledger.subjects import links as subject_links
from airflow_provider_dgs.ledger.subjects.hash_columns import digest
from airflow_provider_dgs.ledger.subjects.identity import LinkGraph
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence, Spelling
from airflow_provider_dgs.model.packed_arrays import distinct, of_hashes
from airflow_provider_dgs.model.pages import pages, pages_by_size
from airflow_provider_dgs.model.subjects import former_placeholders

_HASH_BYTES = 16
#: How many subjects share one pass over the subject index.
_TOGETHER = 200_000
#: Such a pass may read all of the index, so it waits until there is a subject to review for every so many items.
_ITEMS_PER_SUBJECT = 10_000


def learn(tx: Tx, evidence: LinkEvidence, *, is_from_targets: bool = False) -> set[bytes]:
    """Store links and spellings, and return the subjects that requests are to gain. Needs the lineage lock, shared.

    Call ``Erasures.catch_up`` afterwards, or leave that to maintenance.
    """
    if not evidence:
        return set()
    graph, spellings = LinkGraph(tx), subject_links.add_spellings(tx, evidence.spellings)
    hashes = subject_links.add(tx, evidence, _watched(tx, evidence)) | LinkEvidence(spellings=spellings).hashes()
    if not hashes:
        return set()
    hashes = _in_every_spelling(graph, hashes)
    for hold, gained in coverage.gains(tx, graph, hashes, spellings).items():
        coverage.add_person(tx, hold, gained)
    reuse = ReuseCheck(tx, graph, evidence.hashes() if is_from_targets else frozenset())
    return reach.take_in(tx, reach.changes_from(tx, graph, hashes, reuse))


def _in_every_spelling(graph: LinkGraph, hashes: set[bytes]) -> set[bytes]:
    """A request or a hold of 0.1.0 may have a subject under its former hash only."""
    return hashes | graph.with_spellings(graph.current(hashes).values()) if graph.has_former_hashes else hashes


def _watched(tx: Tx, evidence: LinkEvidence) -> set[bytes]:
    """The subjects whose new links may bear on a request or a hold: all those of some evidence, and maybe more."""
    if not (most := sum(len(pairs) for _, pairs in evidence.links)):
        return set()
    followed = reach.followed(has_former_hashes=tx.keyring.has_former_hashes)
    sources = [f"dgs_request_subjects WHERE {followed}", f"dgs_held_subjects WHERE {IS_FOLLOWED}"]
    # The shorter list is the one to send.
    listing = " UNION ALL ".join(f"SELECT hash FROM {source}" for source in sources)
    if len(found := tx.lists(["hash"], f"({listing} LIMIT {most + 1:d}) listed")[0]) > most:
        listing = " UNION ALL ".join(f"SELECT hash FROM {source} AND hash IN :hashes" for source in sources)
        ends = _in_every_spelling(LinkGraph(tx), set(evidence.ends().tolist()))
        found = [one for some in pages(ends, STEP) for one in tx.lists(["hash"], f"({listing}) listed", hashes=some)[0]]
    watched = set(map(digest, found))
    if tx.keyring.has_former_hashes:
        watched.update(each.hash for each in subject_links.spellings(tx, "former", watched))
        watched.update(each.former for each in subject_links.spellings(tx, "hash", watched))
    return watched


def prune(db: Database) -> None:
    """Compact the subjects' tags and links, and delete the links that lead to no data any more."""
    subject_index.compact(db)
    subject_links.compact(db)
    _review(db)


def _review(db: Database) -> None:
    """Look for dead links, starting from the subjects that were noted for review."""
    with db.read() as tx:
        waiting = tx.rows("SELECT id, length(hashes) FROM dgs_link_reviews WHERE id > 0 ORDER BY id")
        items = tx.value("SELECT next_item FROM dgs_ledger")
    if sum(size for _, size in waiting) // _HASH_BYTES * _ITEMS_PER_SUBJECT < items:
        return
    for page in pages_by_size(waiting, lambda row: row[1], _TOGETHER * _HASH_BYTES):
        _prune_some(db, [number for number, _ in page])


def _prune_some(db: Database, reviews: list[int]) -> None:
    with db.read() as tx:
        data = b"".join(tx.column("SELECT hashes FROM dgs_link_reviews WHERE id IN :ids", ids=reviews))
        graph = LinkGraph(tx)
        noted = subject_index.uncarried(tx, distinct(of_hashes([data]))).tolist()  # after a reload, hardly any
        dead = _dead(tx, graph, set(graph.current(noted).values()))
    for some in pages(subject_links.in_stored_order(dead), 3 * STEP):
        with db.write(Lock.EXCLUSIVE) as tx:  # it looks again, since a registration may have relied on their links
            _remove(tx, LinkGraph(tx), set(some))
    with db.write() as tx:
        tx.run("DELETE FROM dgs_link_reviews WHERE id IN :ids", ids=reviews)


def _dead(tx: Tx, graph: LinkGraph, subjects: set[bytes]) -> set[bytes]:
    graph.current(subjects)
    hashes = set(subject_index.uncarried(tx, of_hashes(graph.with_spellings(subjects))).tolist())
    hashes -= Holds(tx).of_subjects(hashes).keys()
    source = "dgs_request_subjects WHERE lifted IS NULL"
    # The shorter list is the one to send.
    if len(listed := tx.lists(["hash"], f"(SELECT hash FROM {source} LIMIT {len(hashes) + 1}) l")[0]) > len(hashes):
        source += " AND hash IN :hashes"
        listed = [one for some in pages(hashes, STEP) for one in tx.lists(["hash"], source, hashes=some)[0]]
    hashes.difference_update(map(digest, listed))
    if not graph.has_former_hashes:
        return hashes
    return {one for one in subjects if graph.with_spellings([one]) <= hashes}


def _remove(tx: Tx, graph: LinkGraph, start: set[bytes]) -> None:
    linked: dict[bytes, set[bytes]] = {}
    seen, level = set(start), start
    while level := _dead(tx, graph, level):
        linked |= graph.linked(level)
        level = {other for one in level for other in linked[one]} - seen
        seen |= level
    to_live = {(one, other) for one, others in linked.items() for other in others if other not in linked}
    needed = level = {one for one, _ in graph.passable(to_live)}
    while level := {other for one in level for other in linked[one] if other in linked} - needed:
        needed = needed | level
    unneeded = linked.keys() - needed
    subject_links.remove_between(tx, graph.with_spellings(unneeded))
    for some in pages(unneeded - {one for one, _ in to_live}, STEP) if graph.has_former_hashes else ():
        tx.run("DELETE FROM dgs_spellings WHERE hash IN :hashes", hashes=some)


def finish_upgrade(db: Database) -> None:
    """Take placeholders out of 0.1.0's links, requests and suppressions, and follow requests' and holds' links anew.

    That needs the secret, which a migration lacks.
    """
    with db.read() as tx:
        if not tx.value("SELECT former_placeholders FROM dgs_ledger"):
            return
    digests = db.keyring.digests
    with db.write(Lock.EXCLUSIVE) as tx:
        if not tx.run("UPDATE dgs_ledger SET former_placeholders = NULL WHERE former_placeholders"):
            return
        kinds = Holds(tx).kinds().union(*(request.kinds for request in Requests(tx).listed("all")))
        for spec in tx.column("SELECT spec FROM dgs_purge_targets"):
            kinds.update(json.loads(spec)["subjects"])
        _forget(tx, [one for kind in kinds for one in digests(f"subject {kind}", former_placeholders(kind))])
        unlifted = [(request, request_records.asked(tx, request.id)) for request in Requests(tx).unlifted()]
        known = {Spelling(one, one, each.kinds[0]) for each, asked in unlifted if len(each.kinds) == 1 for one in asked}
        subject_links.add_spellings(tx, known | _follow_holds_again(tx))
        for request, asked in sorted(unlifted, key=lambda pair: pair[0].id):
            if (change := reach.change(tx, LinkGraph(tx), request.id, asked)).entries:
                reach.take_in(tx, [change])


def _follow_holds_again(tx: Tx) -> set[Spelling]:
    """Have each hold follow its links anew before the next deletion. Returns the kinds that the holds tell."""
    known = set()
    for hold in tx.rows("SELECT id, kinds FROM dgs_legal_holds WHERE state <> 'released'"):
        sql = f"SELECT DISTINCT hash, role FROM dgs_held_subjects WHERE hold = :hold AND {IS_FOLLOWED}"
        roles = [(digest(one), role) for one, role in tx.rows(sql, hold=hold.id)]
        again = {one for one, _ in roles} - {one for one, role in roles if role == NEW}
        tx.load("dgs_held_subjects", len(again), hash=[one.hex() for one in again], hold=hold.id, role=NEW)
        if len(kinds := json.loads(hold.kinds)) == 1:
            known |= {Spelling(one, one, kinds[0]) for one, role in roles if role == NAMED}
    return known


def _forget(tx: Tx, placeholders: list[bytes]) -> None:
    """A request that asked for a placeholder keeps its rows as lifted ones, since it has revoked their items."""
    subject_links.remove_touching(tx, placeholders)
    tx.run("DELETE FROM dgs_suppressions WHERE hash IN :hashes OR via IN :hashes", hashes=placeholders)
    tx.run("DELETE FROM dgs_request_subjects WHERE hash IN :hashes AND hash <> via", hashes=placeholders)
    sql = "SELECT request, hash FROM dgs_request_subjects WHERE hash IN :hashes AND lifted IS NULL"
    for request, one in tx.rows(sql, hashes=placeholders):
        request_records.mark_lifted(tx, request, [digest(one)], ())
