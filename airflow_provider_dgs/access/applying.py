"""Make a PostgreSQL database's privileges follow the catalog's tags, and choose the tables to check before that."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from airflow_provider_dgs.access import bypasses, classes, privileges
from airflow_provider_dgs.access.policies import parse
from airflow_provider_dgs.access.privileges import GrantedRelation, Server
from airflow_provider_dgs.catalog.editor import Editor, insert_rows
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.filling import crawling
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.recording import recording, task_name
from airflow_provider_dgs.catalog.settings import COLUMN_CLASS, PUBLIC, QUALITY_CLASS, TABLE_CLASS
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.descriptions import SqlTable
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.model.sql_text import fits_table, qualified
from airflow_provider_dgs.model.text import first_lines
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.sql.connect import open_database
from airflow_provider_dgs.stores.sql.describe import expand
from airflow_provider_dgs.stores.sql.tables import Table

_KEY = ("dag_id", "task_id", "map_index", "server", "db_name")
_OF_TASK = " AND ".join(f"{name} = :{name}" for name in _KEY)
_SHOWN = 10


class _Grants:
    """What one task has granted, so that it can withdraw that when a role or a table is no longer its business."""

    def __init__(self, actor: Actor, database: Location) -> None:
        values = actor.dag_id or "", actor.task_id or "", actor.map_index, database.server, database.database
        self._key: dict[str, Any] = dict(zip(_KEY, values, strict=True))

    def earlier(self, tx: Tx, relations: Mapping[int, GrantedRelation]) -> Iterator[tuple[GrantedRelation, str]]:
        """Yield the recorded grants, each by its table's oid, which a rename keeps, or name, which a restore keeps."""
        by_name = {(each.location.schema, each.location.name): each for each in relations.values()}
        for row in tx.rows(f"SELECT * FROM dgs_access_grants WHERE {_OF_TASK}", **self._key):
            if table := relations.get(row.relation) or by_name.get((row.schema_name, row.name)):
                yield table, row.role

    def save(self, tx: Tx, grants: Iterable[tuple[GrantedRelation, str]]) -> None:
        key = tuple(self._key.values())
        rows = {(*key, table.location.schema, table.location.name, table.oid, role) for table, role in grants}
        tx.run(f"DELETE FROM dgs_access_grants WHERE {_OF_TASK}", **self._key)
        insert_rows(tx, "dgs_access_grants", f"{' '.join(_KEY)} schema_name name relation role", sorted(rows))


class _Listing(NamedTuple):
    conn_id: str
    #: With the views.
    tables: list[Table]
    #: Why some sources stand for none. That blocks nothing else, since it would leave columns open.
    problems: list[str]


def _tables(work: Workspace, sources: object, exclude: Sequence[str]) -> _Listing:
    """List the tables and views that some sources stand for, all in one PostgreSQL database."""
    listed: list[Any] = list(sources) if isinstance(sources, (list, tuple)) else [sources]
    conn_ids = {each if isinstance(each, str) else each.conn_id if _is_whole(each) else None for each in listed}
    if len(conn_ids) != 1 or (conn_id := conn_ids.pop()) is None:
        raise InvalidError(
            "sources is a connection's id, a SqlTable without columns= and where=, or a list of them on one "
            "connection. Give each database a task of its own."
        )
    with open_database(work.connections, conn_id) as database:
        if database.dialect != "postgresql":
            raise InvalidError(f"Privileges are set only in PostgreSQL, and {conn_id!r} leads to {database.dialect}.")
        found, problems = dict[Location, Table](), []
        for source in listed:
            try:
                matching = expand(database, crawling.as_description(source), crawling.request(work, exclude))
                found |= {each.location: each for each in matching}
            except InvalidError as error:
                problems.append(str(error))
    return _Listing(conn_id, list(found.values()), problems)


def _is_whole(source: object) -> bool:
    return isinstance(source, SqlTable) and not (source.columns or source.where)


def govern(
    work: Workspace,
    sources: object,
    policies: object,
    exclude: Sequence[str] = (),
    *,
    preview: bool = False,
    fail_on_bypass: bool = False,
) -> dict[str, Any]:
    """Make a PostgreSQL database's privileges follow the catalog's tags, and report the changes and the bypasses."""
    wanted = parse(policies)
    conn_id, governed, problems = _tables(work, sources, exclude)
    with open_database(work.connections, conn_id) as database:
        anywhere = database.locate(None, "*")
        with recording(work, "access") as (recorder, _):
            recorder.meet(Site(anywhere, conn_id))
        server, records = Server(database), _Grants(work.actor, anywhere)
        if server.user in wanted:
            raise InvalidError(f"{conn_id!r} connects as {server.user!r}, which would lock itself out. Use another.")
        relations, places = server.relations(), {each.location for each in governed}
        chosen = [each for each in relations.values() if each.location in places]
        with work.ledger.snapshot() as ledger:
            classes.require_declared(entries := Entries(ledger), wanted)
            earlier = list(records.earlier(ledger.tx, relations))
            server.load([*chosen, *(table for table, _ in earlier)])
            allowed = classes.allowed(entries, wanted, chosen, list(relations.values()), work.log.info)
        planned = privileges.plan(server, relations, _with_withdrawals(allowed, earlier))
        planned.problems += problems + [
            f"The database has no role {role!r}. Create it, or correct its name and letter case."
            for role in wanted
            if role not in server.roles
        ]
        planned.foresee()
        ways = bypasses.find(server, relations, allowed, wanted)
        if not preview:
            _apply(work, server, records, planned, [*earlier, *((each, role) for each in chosen for role in wanted)])
    return _report(work, planned, ways, preview=preview, fail_on_bypass=fail_on_bypass)


def _with_withdrawals(allowed: privileges.Allowed, earlier: list[tuple[GrantedRelation, str]]) -> privileges.Allowed:
    found = {oid: dict(by_role) for oid, by_role in allowed.items()}
    for table, role in earlier:
        found.setdefault(table.oid, {}).setdefault(role, frozenset())
    return found


def _apply(
    work: Workspace,
    server: Server,
    records: _Grants,
    planned: privileges.PrivilegePlan,
    managed: list[tuple[GrantedRelation, str]],
) -> None:
    """Carry out a plan. A grant is on record before it is made, and until its withdrawal has been committed."""
    with work.ledger.updating() as ledger:
        records.save(ledger.tx, [*_granted(managed), *((each.table, each.role) for each in planned.changes)])
    summaries = [each.summary() for each in planned.changes]
    privileges.carry_out(server, planned)
    with work.ledger.updating() as ledger:
        for change, summary in zip(planned.changes, summaries, strict=True):
            detail = {name: value for name, value in summary.items() if value and name != "table"}
            ledger.audit.record(task_name(work), "changed", "access", str(change.table.location), detail)
    # The commit let other runs of this task in, so the records and the privileges may both have changed.
    server.begin()
    relations = server.relations()
    with work.ledger.snapshot() as ledger:
        recorded = list(records.earlier(ledger.tx, relations))
    server.load(table for table, _ in recorded)
    with work.ledger.updating() as ledger:
        records.save(ledger.tx, _granted(recorded))


def _granted(managed: list[tuple[GrantedRelation, str]]) -> list[tuple[GrantedRelation, str]]:
    return [(table, role) for table, role in managed if role != table.owner and table.from_owner(role)]


def _report(
    work: Workspace,
    planned: privileges.PrivilegePlan,
    ways: list[bypasses.Bypass],
    *,
    preview: bool,
    fail_on_bypass: bool,
) -> dict[str, Any]:
    for statement in (statements := planned.statements()):
        work.log.info(f"{'Would run' if preview else 'Ran'}: {statement}")
    for each in ways:
        work.log.warning(str(each))
    summaries = [each.summary() for each in planned.changes]
    counts = {name: sum(len(each[name]) for each in summaries) for name in ("granted", "revoked")}
    outcome = "would be" if preview else "were"
    work.log.info(f"{counts['granted']:,} column privileges {outcome} granted, and {counts['revoked']:,} revoked.")
    work.account.add({} if preview else counts)
    if faults := list(dict.fromkeys([*planned.problems, *map(str, ways if fail_on_bypass else ())])):
        head = f"All other privileges {outcome} set, but access does not match the policies:"
        raise InvalidError("\n".join([head, *first_lines(faults, _SHOWN)]))
    return {**counts, "changes": summaries, "statements": statements, "bypasses": [each._asdict() for each in ways]}


def _pattern_for(where: Location, patterns: Sequence[str]) -> str | None:
    return next((each for each in patterns if fits_table(where.schema, where.name, [each])), None)


def _label(where: Location) -> str:
    return f"{where.schema}.{where.name}"


def listed(work: Workspace, sources: object, exclude: Sequence[str], patterns: Sequence[str]) -> list[dict[str, str]]:
    """List the tables that fit a pattern, each with the first pattern that it fits."""
    conn_id, found, _ = _tables(work, sources, exclude)
    chosen = [
        {"conn_id": conn_id, "table": qualified(each.location), "label": _label(each.location), "pattern": pattern}
        for each in found
        if (pattern := _pattern_for(each.location, patterns))
    ]
    for pattern in (each for each in patterns if each not in {table["pattern"] for table in chosen}):
        work.log.warning(f"No table goes by the pattern {pattern!r}.")
    return chosen


def close_unchecked(
    work: Workspace,
    sources: object,
    exclude: Sequence[str],
    patterns: Sequence[str],
    *,
    rated: Collection[str],
    scanned: Collection[str],
) -> dict[str, list[str]]:
    """Withdraw the verdicts on tables whose checks did not finish, since those say nothing of today's rows.

    ``patterns`` are those of the tables with rules.
    """
    places = [each.location for each in _tables(work, sources, exclude).tables]
    unrated = [each for each in places if _pattern_for(each, patterns) and qualified(each) not in rated]
    unscanned = [each for each in places if qualified(each) not in scanned]
    with recording(work, "governance DAG") as (_, editor):
        naming = Names(editor)
        for unchecked, withdraw in ((unrated, _withdraw_quality), (unscanned, _withdraw_public)):
            for entity in filter(None, map(naming.of, unchecked)):
                withdraw(editor, entity)
                work.log.warning(f"A check of {entity} did not finish, so its last verdict no longer counts.")
    return {"unrated": list(map(_label, unrated)), "unscanned": list(map(_label, unscanned))}


def _withdraw_quality(editor: Editor, table: Entity) -> None:
    if entry := editor.get(table):
        editor.note(entry, QUALITY_CLASS, None)


def _withdraw_public(editor: Editor, table: Entity) -> None:
    """Withdraw detection's word that a table's columns are public. What detection did find stays."""
    for entry in editor.under(table):
        for key in (COLUMN_CLASS, TABLE_CLASS):
            if entry.fact(key) == PUBLIC:
                editor.note(entry, key, None)
