"""Bind a resource to the place where its rows are: when it is first written, and when it or its server has moved.

Rebinding moves copies to the new place's own resource, and the old one keeps its identity. So history still says where
things happened, and a deleter that has already opened the old place finds nothing of its own to clear there.

A PostgreSQL cluster is known by its system identifier, which ``pg_upgrade`` and a restore from a dump change. Tables
would then pass for ones that the ledger has never heard of, so all that it has on a server can move to another.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import history, source_keys
from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.copies import recording
from airflow_provider_dgs.ledger.copies.lookup import HAS_COPIES, Copies
from airflow_provider_dgs.ledger.database import STEP, Lock, Tx
from airflow_provider_dgs.ledger.holds import placing
from airflow_provider_dgs.ledger.items.lineage import ItemLineage
from airflow_provider_dgs.ledger.packed_ids import unpacked
from airflow_provider_dgs.ledger.part import command, query
from airflow_provider_dgs.ledger.resources import IN_DATABASE, Resources
from airflow_provider_dgs.ledger.runs import Area, Runs, TrackedRun
from airflow_provider_dgs.model.errors import InvalidError, RetryableError, names
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action, Actor
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.stores import registry

#: What the history of changes files resources under.
RESOURCE_CHANGES = "resource"
_AT = "r.kind = :kind AND r.server = :server AND r.db_name = :database"
_GENERATIONS = 1000
_RESOURCES = f"SELECT id FROM dgs_resources WHERE {IN_DATABASE}"
_AT_STAKE = (
    f"SELECT 1 FROM dgs_resources r WHERE {IN_DATABASE} AND {HAS_COPIES}",
    f"SELECT 1 FROM dgs_held_resources WHERE {IN_DATABASE}",
    f"SELECT 1 FROM dgs_run_reads WHERE resource IN ({_RESOURCES})",
    f"SELECT 1 FROM dgs_source_reads WHERE resource IN ({_RESOURCES})",
    f"SELECT 1 FROM dgs_retentions WHERE resource IN ({_RESOURCES}) AND ended_at IS NULL",
    f"""SELECT 1 FROM dgs_purge_targets WHERE resource IN ({_RESOURCES})
        AND (registered_at IS NOT NULL
             OR id IN (SELECT target FROM dgs_purge_backups UNION SELECT target FROM dgs_purge_versions))""",
)


class SourceUse(NamedTuple):
    """How a place has served as a source."""

    ever: bool
    #: Whether the items that were asked about came from it.
    of_these: bool


class TargetClaim(NamedTuple):
    """That a task writes to a place, through a connection and by a key."""

    location: Location
    conn_id: str
    key: Sequence[str]
    options: Mapping[str, Any] | None = None
    #: Refuses ``options`` if they would hide tracked rows. It gets the recorded options, and the tracked places.
    check_options: Callable[[Mapping[str, Any], Iterator[list[str]]], None] | None = None


class Bindings(Resources):
    """The resources, with where each is bound and who is using it."""

    @command(Lock.EXCLUSIVE)
    def claim(self, tx: Tx, claim: TargetClaim, instead_of: Location | None = None) -> RecordedResource:
        """Make a resource a target, maybe one that takes the place of another."""
        location, conn_id, key, options, check_options = claim
        self.require_apart(location, instead_of)
        resource = self.ensure(location)
        if resource.key != tuple(key) and Copies(tx).any_in(resource.id):
            raise InvalidError(
                f"{location} has tracked rows under the key {names(resource.key)}, not {names(key)}. With two keys the "
                "ledger could not tell when one row replaces another. Use the same key, or write to a new table."
            )
        if check_options:
            check_options(resource.options, Copies(tx).places_in(resource.id))
        sql = "UPDATE dgs_resources SET conn_id = :conn_id, key_columns = :key, options = :options WHERE id = :id"
        tx.run(sql, conn_id=conn_id, key=json.dumps(key), options=json.dumps(dict(options or {})), id=resource.id)
        return self.by_id(resource.id)

    @query
    def require_apart(self, tx: Tx, location: Location, instead_of: Location | None = None) -> None:
        """Refuse a target if one of its places might also be a place in another resource that has copies."""
        others = [each for each in Copies(tx).neighbours(location) if each != instead_of]
        registry.kind_of(location).require_apart(location, others)

    @query
    def require_no_writer(self, tx: Tx, location: Location) -> None:
        sql = f"""SELECT w.dag_id, w.task_id FROM dgs_resources r JOIN dgs_writes w ON w.resource = r.id
                  WHERE {_AT} AND r.schema_name = :schema AND r.name = :name AND w.state = 'open'
                  AND w.lease_until >= :now LIMIT 1"""
        if row := tx.row(sql, now=tx.now, **vars(location)):
            raise RetryableError(
                f"Task {row.task_id!r} of DAG {row.dag_id!r} may still be writing to {location}. Wait for it to end "
                "or, if it was killed, for [dgs] lease_minutes."
            )
        _require_none(Runs(tx).writers_of([Area(location)]), location)

    @query
    def require_no_reader(self, tx: Tx, location: Location) -> None:
        """Fail if a task is reading a location, since it looks for parents in the resource that it began with."""
        reading = [run for run in Runs(tx).open() if any(watch.area.covers(location) for watch in run.sources)]
        _require_none(reading, location)
        sql = f"""SELECT b.dag_id, b.task_id FROM dgs_resources r JOIN dgs_reads d ON d.resource = r.id
                  JOIN dgs_batches b ON b.id = d.batch
                  WHERE {_AT} AND (r.name = '' OR (r.schema_name = :schema AND r.name = :name)) LIMIT 1"""
        if row := tx.row(sql, **vars(location)):
            raise RetryableError(
                f"Task {row.task_id!r} of DAG {row.dag_id!r} may still be reading {location}. Wait for it to end or, "
                "if it was killed, clear it."
            )

    @query
    def use_as_source(self, tx: Tx, resource: int, items: IdSet) -> SourceUse:
        """Whether a reader ever took items from a resource, and whether these items are or descend from such."""
        sql = """SELECT first_item, last_item, ids FROM dgs_history
                 WHERE resource = :resource AND status NOT IN ('STORED', 'DELETED')"""
        if not (rows := tx.rows(sql, resource=resource)):
            return SourceUse(False, False)
        line = level = items
        for _ in range(_GENERATIONS):
            if not (level := next((ItemLineage(tx).parents(level) - line).pages(STEP), IdSet())):
                break
            line |= level
        return SourceUse(True, any(unpacked(row) & line for row in rows))

    @command(Lock.EXCLUSIVE)
    def rebind(
        self, tx: Tx, actor: Actor, old: RecordedResource, claim: TargetClaim, missing: IdSet, reason: str
    ) -> int:
        """Bind a resource to another place or connection, and return its new id. Call it in ``Ledger.rebinding``.

        :param missing: The items whose rows are not at the new place. Reading them back as absent will prove nothing.
        """
        recording.end_lapsed(tx, old.id)
        new = self.claim(claim, old.location)
        source_keys.follow(tx, old, new)
        if new.location != old.location:
            recording.move(tx, old.id, new.id)
            placing.follow(tx, old.location, new.location)
            history.record_on_trust(tx, actor, missing, Action.MISSED, new.id, reason)
        return new.id

    @query
    def given_up(self, tx: Tx) -> set[int]:
        """The resources that someone has said were destroyed or have moved, and in which nothing was stored since."""
        said = {}
        for change in Audit(tx).of(RESOURCE_CHANGES):
            resource = change.detail.get("resource")
            if change.action == "forgotten" or change.detail.get("new_resource", resource) != resource:
                said[change.detail["resource"]] = change.at.timestamp()
        return {each for each, at in said.items() if not history.ItemHistory(tx).was_stored_since(each, at)}

    @query
    def has_stake(self, tx: Tx, server: str, database: str) -> bool:
        """Whether a database has copies, legal holds, tracked runs, purge targets or keys that readers watch."""
        return any(tx.value(f"{sql} LIMIT 1", server=server, database=database) for sql in _AT_STAKE)

    @command(Lock.EXCLUSIVE)
    def move_database(self, tx: Tx, server: str, database: str, new_server: str) -> dict[str, int]:
        """Give a database's resources and holds another server, and return counts.

        The resources keep their ids, so their copies, purge targets and history go with them.
        """
        old = {"server": server, "database": database}
        own = self.in_database(server, database)
        targets = (
            f"SELECT count(*) FROM dgs_purge_targets WHERE registered_at IS NOT NULL AND resource IN ({_RESOURCES})"
        )
        counts = {
            "resources": sum(Copies(tx).any_in(each.id) for each in own),
            "holds": tx.value(f"SELECT count(DISTINCT hold) FROM dgs_held_resources WHERE {IN_DATABASE}", **old),
            "purge_targets": tx.value(targets, **old),
        }
        for run in Runs(tx).open():
            if (run.target.area.location.server, run.target.area.location.database) == (server, database):
                # Transaction ids of the old cluster no longer show which rows the operator wrote.
                baseline = json.dumps({**run.baseline, "mark": None})
                tx.run("UPDATE dgs_runs SET baseline = :baseline WHERE id = :id", baseline=baseline, id=run.id)
        for resource in own:
            _move_resource(tx, resource, new_server)
        for table in ("dgs_held_resources", "dgs_access_grants", "dgs_findings", "dgs_accepted_fields"):
            tx.run(f"UPDATE {table} SET server = :new WHERE {IN_DATABASE}", new=new_server, **old)
        # A restore gives tables new oids, so that an old one may be another table's.
        tx.run(f"UPDATE dgs_access_grants SET relation = 0 WHERE {IN_DATABASE}", server=new_server, database=database)
        tx.run(f"DELETE FROM dgs_routes WHERE {IN_DATABASE}", **old)
        return counts


def _require_none(runs: Sequence[TrackedRun], location: Location) -> None:
    if runs:
        raise RetryableError(
            f"{location} is in use by {runs[0]}. Wait for that to end or, if it cannot, use `dgs runs abandon`."
        )


def _move_resource(tx: Tx, old: RecordedResource, server: str) -> None:
    """Give one resource another server.

    A task may have met the table in the new cluster already. The record that has copies stands for it.
    """
    rename = "UPDATE dgs_resources SET server = :server WHERE id = :id"
    if (new := Resources(tx).find(replace(old.location, server=server))) is None:
        tx.run(rename, server=server, id=old.id)
        return
    kept, other = (new, old) if Copies(tx).any_in(new.id) else (old, new)
    if Copies(tx).any_in(other.id):
        raise InvalidError(
            f"Nothing was changed. {old.location} has tracked copies under both servers, so the ledger could not tell "
            f"whose a row is. Remove the rows that were not written again since the move, use `dgs resources forget "
            f"{old.id}`, and repeat this command."
        )
    if kept is old:  # they change places, by way of a name that none has
        for each, name in ((new, ""), (old, server), (new, old.location.server)):
            tx.run(rename, server=name, id=each.id)
    sql = """UPDATE dgs_purge_targets SET resource = :kept WHERE resource = :other
             AND ids NOT IN (SELECT ids FROM dgs_purge_targets WHERE resource = :kept)"""
    tx.run(sql, kept=kept.id, other=other.id)
    sql = """UPDATE dgs_retentions SET resource = :kept WHERE resource = :other
             AND NOT EXISTS (SELECT 1 FROM dgs_retentions WHERE resource = :kept AND ended_at IS NULL)"""
    tx.run(sql, kept=kept.id, other=other.id)
    recording.move(tx, other.id, kept.id, ["dgs_kept_versions", *recording.OF_REMOVED])
    source_keys.follow(tx, other, replace(kept, conn_id=None))
