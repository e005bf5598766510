"""Finish the upgrade of a ledger that has hashes of release 0.1.0. That needs the secret, which a migration lacks."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable

from airflow_provider_dgs.ledger import legal_holds, requests, requests_reach, subject_links
from airflow_provider_dgs.ledger.database import Database, Lock, Tx
from airflow_provider_dgs.ledger.identity import Graph
from airflow_provider_dgs.ledger.subject_links import Evidence, Spelling
from airflow_provider_dgs.model.subjects import former_placeholders

_Digests = Callable[[str, Iterable[str]], list[bytes]]


def adopt(db: Database, digests: _Digests) -> bool:
    """Finish the upgrade if nobody has yet, and return whether the ledger has hashes of 0.1.0."""
    with db.read() as tx:
        former_items, is_unfinished = tx.row("SELECT former_items, former_placeholders FROM dgs_ledger")
    if is_unfinished:
        _finish(db, digests)
    return former_items is not None


def _finish(db: Database, digests: _Digests) -> None:
    """Take placeholders out of links, requests and suppressions, and follow requests' and holds' links anew."""
    with db.write(Lock.EXCLUSIVE) as tx:
        if not tx.run("UPDATE dgs_ledger SET former_placeholders = NULL WHERE former_placeholders"):
            return
        kinds = legal_holds.kinds(tx).union(*(request.kinds for request in requests.every(tx)))
        for spec in tx.column("SELECT spec FROM dgs_purge_targets"):
            kinds.update(json.loads(spec)["subjects"])
        _forget(tx, [one.hex() for kind in kinds for one in digests(f"subject {kind}", former_placeholders(kind))])
        unlifted = [(request, requests.asked(tx, request.id)) for request in requests.unlifted(tx)]
        known = {Spelling(one, one, each.kinds[0]) for each, asked in unlifted if len(each.kinds) == 1 for one in asked}
        subject_links.add(tx, Evidence(spellings=known | _follow_holds_again(tx)))
        for request, asked in sorted(unlifted, key=lambda pair: pair[0].id):
            if (change := requests_reach.change(tx, Graph(tx), request.id, asked)).entries:
                requests_reach.take_in(tx, [change])


def _follow_holds_again(tx: Tx) -> set[Spelling]:
    """Have each hold follow its links anew before the next deletion. Returns the kinds that the holds tell."""
    known = set()
    for hold in tx.rows("SELECT id, kinds FROM dgs_legal_holds WHERE state <> 'released'"):
        sql = f"SELECT DISTINCT hash, role FROM dgs_held_subjects WHERE hold = :hold AND {legal_holds.IS_FOLLOWED}"
        roles = [(requests.digest(one), role) for one, role in tx.rows(sql, hold=hold.id)]
        again = {one for one, _ in roles} - {one for one, role in roles if role == legal_holds.NEW}
        tx.load("dgs_held_subjects", len(again), hash=[one.hex() for one in again], hold=hold.id, role=legal_holds.NEW)
        if len(kinds := json.loads(hold.kinds)) == 1:
            known |= {Spelling(one, one, kinds[0]) for one, role in roles if role == legal_holds.NAMED}
    return known


def _forget(tx: Tx, placeholders: list[str]) -> None:
    """A request that asked for a placeholder keeps its rows as lifted ones, since it has revoked their items."""
    tx.run("DELETE FROM dgs_subject_links WHERE one IN :hashes OR other IN :hashes", hashes=placeholders)
    tx.run("DELETE FROM dgs_suppressions WHERE hash IN :hashes OR via IN :hashes", hashes=placeholders)
    tx.run("DELETE FROM dgs_request_subjects WHERE hash IN :hashes AND hash <> via", hashes=placeholders)
    sql = "SELECT request, hash FROM dgs_request_subjects WHERE hash IN :hashes AND lifted IS NULL"
    for request, one in tx.rows(sql, hashes=placeholders):
        requests.mark_lifted(tx, request, [requests.digest(one)], ())
