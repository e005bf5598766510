"""Which stores were inspected for which requests, and when.

An inspection counts for a request only on its *basis*: what remained of the request when the inspection began. So one
that came before a deletion, whose trigger may write a copy, or before a reopening, closes nothing.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from typing import Any

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.part import LedgerPart, command, compact, query
from airflow_provider_dgs.ledger.requests import findings
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.requests.findings import RecordedFinding, Seen, SeenCount
from airflow_provider_dgs.model.places import Location

#: What became of a store: it was searched; it was not, for its ``reason``; it no longer exists; it has failed.
INSPECTED, LEFT_OUT, GONE, FAILED = "inspected", "left_out", "gone", "failed"
#: A store whose inspection took at least so many seconds is left alone for so many times as long.
LONG_SECONDS, REST_FACTOR = 30, 20


def _key_of(store: Location) -> str:
    return compact(astuple(store))


@dataclass
class StoreInspection:
    """One look at one database, folder or file."""

    location: Location
    #: When it began, by the ledger's clock.
    at: float = 0
    seconds: float = 0
    state: str = INSPECTED
    reason: str = ""
    #: How many relations were searched, wholly or in part, and why some were not searched wholly.
    relations: int = 0
    skipped: dict[Location, str] = field(default_factory=dict)

    def dump(self) -> dict[str, Any]:
        skipped = [[astuple(location), reason] for location, reason in self.skipped.items()]
        return vars(self) | {"location": astuple(self.location), "skipped": skipped}

    @classmethod
    def load(cls, fields: Mapping[str, Any]) -> StoreInspection:
        skipped = {Location(*location): reason for location, reason in fields["skipped"]}
        return cls(**{**fields, "location": Location(*fields["location"]), "skipped": skipped})


class Inspections(LedgerPart):
    """The inspections that count for requests, and the stores that rest after a long one."""

    @query
    def resting(self, tx: Tx) -> dict[Location, float]:
        """The stores that are to be left alone, each with the time until which."""
        rows = tx.rows("SELECT store, until FROM dgs_inspection_rests WHERE until > :now", now=tx.now)
        return {Location(*json.loads(store)): until for store, until in rows}

    @query
    def latest(self, tx: Tx, request: str) -> list[StoreInspection]:
        """Each store's last inspection for a request."""
        sql = """SELECT stores FROM dgs_inspections WHERE id IN (
                     SELECT inspection FROM dgs_request_inspections WHERE request = :id) ORDER BY id"""
        return list({each.location: each for stores in tx.column(sql, id=request) for each in _loaded(stores)}.values())

    @query
    def covered(self, tx: Tx, bases: Mapping[str, str]) -> dict[str, set[Location]]:
        """By request, the stores that have been inspected on its present basis."""
        return {request: set[Location]().union(*own.values()) for request, own in _counting(tx, bases).items()}

    @command()
    def record(
        self,
        tx: Tx,
        bases: Mapping[str, str],
        stores: Sequence[StoreInspection],
        needed: Collection[Location],
        seen: Mapping[Seen, SeenCount],
        is_over: Callable[[RecordedFinding], bool],
    ) -> None:
        """Record one pass over some stores for some requests, with its findings.

        :param bases: The basis of each request from before the pass.
        :param needed: All the stores that must have been inspected before a request closes.
        """
        request_records.lock(tx, set(bases))  # it keeps two passes apart
        settled = _settled(tx, bases)
        own, earlier = {each.location for each in stores}, _counting(tx, bases)
        number = tx.insert("dgs_inspections", stores=compact([each.dump() for each in stores]))
        tx.run("DELETE FROM dgs_request_inspections WHERE request IN :ids", ids=set(bases))
        links, done = [], []
        for request, basis in sorted(bases.items()):
            kept = {each: covered for each, covered in earlier[request].items() if not covered <= own}
            links += [{"request": request, "inspection": each, "basis": basis} for each in (*kept, number)]
            done.append({"id": request, "basis": basis if own.union(*kept.values()).issuperset(needed) else None})
        tx.run_for_each("INSERT INTO dgs_request_inspections VALUES (:request, :inspection, :basis)", links)
        tx.run_for_each("UPDATE dgs_requests SET inspected = :basis WHERE id = :id", done)
        tx.run("DELETE FROM dgs_inspections WHERE id NOT IN (SELECT inspection FROM dgs_request_inspections)")
        findings.update(tx, bases, seen, is_over)
        request_records.reopen(tx, [n for n, each in findings.counts_of(tx, settled).items() if each.need_inspection])
        _rest(tx, [each for each in stores if each.seconds >= LONG_SECONDS and each.state == INSPECTED])


def _settled(tx: Tx, bases: Mapping[str, str]) -> list[str]:
    """Pick the requests that are closed, or that someone may be about to close on an earlier inspection."""
    found, requests = findings.counts_of(tx, bases), request_records.by_ids(tx, set(bases))
    inspected = (each.id for each in requests if not each.is_open or each.inspected == bases[each.id])
    return [each for each in inspected if not found[each].need_inspection]


def _rest(tx: Tx, stores: Sequence[StoreInspection]) -> None:
    sql = """INSERT INTO dgs_inspection_rests VALUES (:store, :until)
             ON CONFLICT (store) DO UPDATE SET until = excluded.until"""
    ends = {_key_of(each.location): each.at + each.seconds * (1 + REST_FACTOR) for each in stores}
    tx.run_for_each(sql, [{"store": store, "until": until} for store, until in sorted(ends.items())])


def _loaded(stores: str) -> list[StoreInspection]:
    return list(map(StoreInspection.load, json.loads(stores)))


def _counting(tx: Tx, bases: Mapping[str, str]) -> dict[str, dict[int, set[Location]]]:
    """By request, the inspections that were made on its present basis, each with its stores."""
    links = tx.rows("SELECT * FROM dgs_request_inspections WHERE request IN :ids", ids=set(bases))
    links = [each for each in links if each.basis == bases[each.request]]
    sql, ids = "SELECT id, stores FROM dgs_inspections WHERE id IN :ids", {each.inspection for each in links}
    stores = {
        number: {each.location for each in _loaded(text)} for number, text in (tx.rows(sql, ids=ids) if ids else ())
    }
    found = defaultdict[str, dict[int, set[Location]]](dict)
    for each in links:
        found[each.request][each.inspection] = stores[each.inspection]
    return found
