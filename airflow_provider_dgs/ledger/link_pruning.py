"""Delete the links that lead to no data any more, so that they follow the live data as items do.

A subject is *live* while an item has it, a request keeps it out or a hold covers it. A link with a live end stays. So
does a chain of links that leads to one, as from an address through an account to the guest id that events have.
"""

from __future__ import annotations

from collections.abc import Collection

from airflow_provider_dgs.ledger import legal_holds, subject_index, subject_links
from airflow_provider_dgs.ledger.codes import exists
from airflow_provider_dgs.ledger.database import STEP, Database, Lock, Tx
from airflow_provider_dgs.ledger.identity import Graph
from airflow_provider_dgs.ledger.subject_links import from_text
from airflow_provider_dgs.model.pages import pages

_HASH_BYTES = 16
#: How many subjects share one pass over the subject index.
_TOGETHER = 200_000
#: Such a pass may read all of the index, so it waits until there is a subject to review for every so many items.
_ITEMS_PER_SUBJECT = 10_000


def review(tx: Tx, hashes: Collection[bytes]) -> None:
    """Note subjects that may have stopped being live."""
    if hashes and tx.value(f"SELECT {exists('dgs_subject_links')} OR {exists('dgs_spellings')}"):
        for some in pages(hashes, 5 * STEP):
            tx.insert("dgs_link_reviews", hashes=b"".join(some))


def prune(db: Database) -> None:
    """Review the subjects that were noted."""
    with db.read() as tx:
        waiting = tx.rows("SELECT id, length(hashes) FROM dgs_link_reviews WHERE id > 0 ORDER BY id")
        items = tx.value("SELECT next_item FROM dgs_ledger")
    if sum(size for _, size in waiting) // _HASH_BYTES * _ITEMS_PER_SUBJECT < items:
        return
    reviews, total = list[int](), 0
    for number, size in waiting:
        reviews, total = [*reviews, number], total + size
        if total >= _TOGETHER * _HASH_BYTES or number == waiting[-1][0]:
            _prune_some(db, reviews)
            reviews, total = [], 0


def _prune_some(db: Database, reviews: list[int]) -> None:
    with db.read() as tx:
        data = b"".join(tx.column("SELECT hashes FROM dgs_link_reviews WHERE id IN :ids", ids=reviews))
        graph = Graph(tx)
        noted = graph.current({data[at : at + _HASH_BYTES] for at in range(0, len(data), _HASH_BYTES)})
        dead = _dead(tx, graph, set(noted.values()))
    for some in pages(dead, 3 * STEP):
        with db.write(Lock.EXCLUSIVE) as tx:  # it looks again, since a registration may have relied on their links
            _remove(tx, Graph(tx), set(some))
    with db.write() as tx:
        tx.run("DELETE FROM dgs_link_reviews WHERE id IN :ids", ids=reviews)


def _dead(tx: Tx, graph: Graph, subjects: set[bytes]) -> set[bytes]:
    graph.current(subjects)
    hashes = graph.with_spellings(subjects)
    hashes -= subject_index.probably_carried(tx, hashes)
    hashes -= legal_holds.of_subjects(tx, hashes).keys()
    for some in pages(list(hashes), STEP):
        source = "dgs_request_subjects WHERE hash IN :hashes AND lifted IS NULL"
        hashes.difference_update(map(from_text, *tx.lists(["hash"], source, hashes=[one.hex() for one in some])))
    return {one for one in subjects if graph.with_spellings([one]) <= hashes}


def _remove(tx: Tx, graph: Graph, start: set[bytes]) -> None:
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
    for some in pages(unneeded - {one for one, _ in to_live}, STEP):
        tx.run("DELETE FROM dgs_spellings WHERE hash IN :hashes", hashes=[one.hex() for one in some])
