"""The notices about requests, and who has had them.

A notice is on record for as long as what it tells is true. So it is raised once, nobody is told what has ceased to be
so, and what becomes true again is told again. A *reader* is a task that passes notices on, through its *channels*.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger.database import STEP, Tx, exists
from airflow_provider_dgs.ledger.part import LedgerPart, command, compact, query
from airflow_provider_dgs.model.pages import pages

CLOSED = "closed"
#: The reader that makes Asset events, in whichever DAG. Its row is also the lock on all notices.
EVENTS = "events"
#: What a request that closed before there were inspections may wait for, without anything new having been found.
_CATCHING_UP = {"inspections", "purges", "searches"}
#: A new reader takes over what others have left undelivered, unless they have not run for this long.
_ABANDONED_SECONDS = 7 * 86400
_ITS_REQUEST = "dgs_requests r WHERE r.id = n.request"


class Occasion(NamedTuple):
    """Something that is true of a request now. It is told anew if ``things`` or ``mark`` grows."""

    request: str
    sort: str
    #: None if there is nothing to tell.
    facts: Mapping[str, Any] | None
    things: int = 0
    mark: int = 0


class RecordedNotice(NamedTuple):
    id: int
    at: float
    facts: Mapping[str, Any]


class Notices(LedgerPart):
    """The notices whose occasions still hold, oldest first."""

    @command()
    def lock(self, tx: Tx) -> None:
        """Keep other changes to notices out until the transaction ends, so that their ids are committed in order."""
        sql = "INSERT INTO dgs_notice_readers VALUES (:name, 0, :now) ON CONFLICT (name) DO UPDATE SET seen_at = :now"
        tx.run(sql, name=EVENTS, now=tx.now)

    @command()
    def forget_reopened(self, tx: Tx) -> None:
        """Drop the closings of the requests that have been opened since, so that their next closings are told.

        The first inspection opens every request that closed before there were any. That alone is no news.
        """
        self.lock()
        source = "dgs_request_notices n JOIN dgs_requests r ON r.id = n.request WHERE n.awaits_inspection"
        rows = tx.rows(f"SELECT n.id, r.seen FROM {source} AND r.closed_at IS NULL AND r.seen IS NOT NULL")
        _drop(tx, [number for number, seen in rows if json.loads(seen)["remaining"].keys() - _CATCHING_UP])
        is_over = "r.closed_at IS NOT NULL AND (r.inspected IS NOT NULL OR r.lifted_at IS NOT NULL)"
        tx.run(
            f"""UPDATE dgs_request_notices AS n
                SET awaits_inspection = FALSE, mark = (SELECT openings FROM {_ITS_REQUEST})
                WHERE n.awaits_inspection AND {exists(f"{_ITS_REQUEST} AND {is_over}")}"""
        )
        tx.run(
            f"""DELETE FROM dgs_request_notices AS n WHERE n.sort = '{CLOSED}' AND n.awaits_inspection IS NOT TRUE
                AND {exists(f"{_ITS_REQUEST} AND r.openings <> n.mark")}"""
        )

    @query
    def untold_closings(self, tx: Tx, limit: int) -> dict[str, int]:
        """The closed requests that have no notice of that, each with how often it has been opened."""
        told = f"SELECT 1 FROM dgs_request_notices n WHERE n.request = r.id AND n.sort = '{CLOSED}'"
        sql = f"SELECT id, openings FROM dgs_requests r WHERE closed_at IS NOT NULL AND NOT EXISTS ({told})"
        return dict(map(tuple, tx.rows(f"{sql} ORDER BY closed_at, id LIMIT {limit:d}")))

    @query
    def catching_up(self, tx: Tx) -> set[str]:
        """The requests that closed before there were inspections, and have yet to get their first."""
        return set(tx.column("SELECT request FROM dgs_request_notices WHERE awaits_inspection"))

    @query
    def having(self, tx: Tx, sort: str) -> set[str]:
        """The requests that have a notice of some sort."""
        return set(tx.column("SELECT request FROM dgs_request_notices WHERE sort = :sort", sort=sort))

    @command()
    def add(self, tx: Tx, occasions: Collection[Occasion]) -> None:
        """Raise a notice for each occasion that has none."""
        self.lock()
        sql = """INSERT INTO dgs_request_notices (request, sort, at, things, mark, facts)
                 VALUES (:request, :sort, :now, :things, :mark, :facts) ON CONFLICT DO NOTHING"""
        tx.run_for_each(sql, [n._asdict() | {"facts": n.facts and compact(n.facts), "now": tx.now} for n in occasions])

    @command()
    def keep_only(self, tx: Tx, occasions: Collection[Occasion]) -> None:
        """Make the notices, erasures' closings apart, agree with all the occasions that hold now."""
        self.lock()
        new, ended = {(each.request, each.sort): each for each in occasions}, []
        for row in tx.rows(f"SELECT id, request, sort, things, mark FROM dgs_request_notices WHERE sort <> '{CLOSED}'"):
            now = new.get((row.request, row.sort))
            if now is None or now.things > row.things or now.mark > row.mark:
                ended.append(row.id)
                continue
            del new[row.request, row.sort]
            if (now.things, now.mark) != (row.things, row.mark):
                sql = "UPDATE dgs_request_notices SET things = :things, mark = :mark, facts = :facts WHERE id = :id"
                tx.run(sql, things=now.things, mark=now.mark, facts=compact(now.facts), id=row.id)
        _drop(tx, ended)
        self.add(new.values())

    @command()
    def enrol(self, tx: Tx, reader: str, since: float) -> None:
        """Note that a reader is at work. A new one is owed the notices from ``since``, and those that others owe."""
        self.lock()
        others = "SELECT max(settled) FROM dgs_notice_readers WHERE name <> :events AND seen_at > :lately"
        settled = tx.value(others, events=EVENTS, lately=tx.now - _ABANDONED_SECONDS)
        if settled is None:
            settled = tx.value("SELECT max(id) FROM dgs_request_notices WHERE at < :since", since=since) or 0
        sql = """INSERT INTO dgs_notice_readers VALUES (:name, :settled, :now)
                 ON CONFLICT (name) DO UPDATE SET seen_at = :now"""
        tx.run(sql, name=reader, settled=settled, now=tx.now)

    @command()
    def owed(self, tx: Tx, reader: str, channels: Sequence[str]) -> dict[str, list[RecordedNotice]]:
        """By channel, the notices that it has yet to deliver. The deliveries that all have made are forgotten."""
        self.lock()
        settled = tx.value("SELECT settled FROM dgs_notice_readers WHERE name = :name", name=reader)
        sql = "SELECT id, at, facts FROM dgs_request_notices WHERE id > :settled AND facts IS NOT NULL ORDER BY id"
        notices = [RecordedNotice(row.id, row.at, json.loads(row.facts)) for row in tx.rows(sql, settled=settled)]
        sql = "SELECT notice, channel FROM dgs_notice_deliveries WHERE reader = :name"
        made = set(map(tuple, tx.rows(sql, name=reader)))
        owed = {channel: [each for each in notices if (each.id, channel) not in made] for channel in channels}
        if notices:
            settled = min((own[0].id - 1 for own in owed.values() if own), default=notices[-1].id)
            tx.run("UPDATE dgs_notice_readers SET settled = :settled WHERE name = :name", name=reader, settled=settled)
            sql = "DELETE FROM dgs_notice_deliveries WHERE reader = :name AND notice <= :settled"
            tx.run(sql, name=reader, settled=settled)
        return owed

    @command()
    def delivered(self, tx: Tx, reader: str, channel: str, ids: Collection[int]) -> None:
        sql = "INSERT INTO dgs_notice_deliveries VALUES (:reader, :notice, :channel) ON CONFLICT DO NOTHING"
        tx.run_for_each(sql, [{"reader": reader, "notice": each, "channel": channel} for each in ids])


def _drop(tx: Tx, ids: Collection[int]) -> None:
    for some in pages(ids, STEP):
        tx.run("DELETE FROM dgs_request_notices WHERE id IN :ids", ids=some)
