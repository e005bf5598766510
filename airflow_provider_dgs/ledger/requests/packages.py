"""Destroy the packages of access requests: when their time is up, and when an erasure reaches anyone in them.

An erasure does so when it suppresses a subject, and again in the transaction that closes it, since a package may have
been gathered in between. So no request closes while a package has its person.
"""

from __future__ import annotations

import json
from collections.abc import Collection

from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.requests.findings import Findings
from airflow_provider_dgs.ledger.requests.records import KEPT_OUT, recorded_members_of_each
from airflow_provider_dgs.model.findings import CLEARED
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.registry import overlap

#: What the audit trail files access requests under.
ACCESS_CHANGES = "access request"
#: A condition on a request: it has a package, or is to get one.
IS_LIVE = "asked IS NOT NULL"
_ERASURE = "an erasure"


def _drop_rows(tx: Tx, request: str) -> None:
    """Destroy all that was gathered for a request. It keeps its own subjects."""
    # First, so that its row is locked.
    sql = """UPDATE dgs_exports SET summary = NULL, items = NULL, expires_at = NULL, revision = revision + 1
             WHERE id = :id"""
    tx.run(sql, id=request)
    groups = "SELECT id FROM dgs_export_groups WHERE request = :id"
    tx.run(f"DELETE FROM dgs_export_pages WHERE group_id IN ({groups})", id=request)
    tx.run("DELETE FROM dgs_export_groups WHERE request = :id", id=request)
    tx.run("DELETE FROM dgs_export_subjects WHERE request = :id AND NOT is_own", id=request)


def end(tx: Tx, request: str, cause: str, who: str) -> None:
    """Destroy a request's package and its subjects. ``cause`` becomes its state, unless it was ever downloaded."""
    sql = f"""UPDATE dgs_exports SET asked = NULL, undecided = 0,
                  state = CASE WHEN downloaded_at IS NULL THEN :cause ELSE 'answered' END
              WHERE id = :id AND {IS_LIVE}"""
    if tx.run(sql, cause=cause, id=request):
        _drop_rows(tx, request)
        tx.run("DELETE FROM dgs_export_subjects WHERE request = :id", id=request)
        Audit(tx).record(who, "discarded", ACCESS_CHANGES, request, {"cause": cause})


def start_again(tx: Tx, request: str, who: str) -> None:
    """Destroy a request's package, and have it gathered anew."""
    _drop_rows(tx, request)
    sql = """UPDATE dgs_exports SET state = 'gathering', gathered_at = NULL, downloaded_at = NULL, row_count = 0,
                 undecided = 0, failures = 0 WHERE id = :id"""
    tx.run(sql, id=request)
    Audit(tx).record(who, "restarted", ACCESS_CHANGES, request, {})


def drop_erased(tx: Tx, erasures: Collection[str], among: str | None = None) -> None:
    """Destroy the packages that have the people of some erasures. Other people's open requests are gathered anew.

    :param among: Look only at the access request with this id.
    """
    live = {row.id: row for row in tx.rows(f"SELECT id, items FROM dgs_exports WHERE {IS_LIVE}")} if erasures else {}
    if not live:
        return
    erased = f"SELECT 1 FROM dgs_request_subjects r WHERE r.hash = s.hash AND r.request IN :ids AND {KEPT_OUT} LIMIT 1"
    sql = f"SELECT DISTINCT request, is_own FROM dgs_export_subjects s WHERE ({erased}) IS NOT NULL"
    met = tx.rows(sql, ids=erasures)
    theirs, others = {request for request, is_own in met if is_own}, {request for request, _ in met}
    if with_items := [row for row in live.values() if row.items]:
        members = IdSet.union(recorded_members_of_each(tx, erasures).values())
        others.update(row.id for row in with_items if members & json.loads(row.items))
    others |= _from_places_of_findings(tx, erasures)
    for request in sorted(others if among is None else others & {among}):
        sql = f"SELECT state FROM dgs_exports WHERE id = :id AND {IS_LIVE} {tx.db.locks_rows}"
        if request in theirs or (state := tx.value(sql, id=request)) == "answered":
            end(tx, request, "erased", _ERASURE)
        elif state:
            start_again(tx, request, _ERASURE)


def _from_places_of_findings(tx: Tx, erasures: Collection[str]) -> set[str]:
    """The packages with rows from where an inspection found erased people, who have been removed from there since.

    A package knows every address in its rows. It knows any other identifier only from the declared fields.
    """
    found = (each.seen for erasure in erasures for each in Findings(tx).listed(request=erasure))
    places, requests = {each.location for each in found if each.state == CLEARED and each.kind != "email"}, set()
    for request, about in tx.rows("SELECT request, about FROM dgs_export_groups") if places else ():
        dataset = Location(*tx.sealer.unseal_json(about)["location"])
        if any(overlap(place, dataset) for place in places):
            requests.add(request)
    return requests
