"""Read who may select which columns in PostgreSQL, and plan and run the statements that change it.

A role only ever gets columns, never a whole table, so a column that is added later is closed.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.model.descriptions import Connections, SqlTable
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import qualified, quoted
from airflow_provider_dgs.stores.sql.connect import open_database, require_table
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase

PUBLIC = "public"
#: The column number of a privilege on the whole table.
_WHOLE = 0
_LOCK = 0x646773_61  # "dgsa"
_RELATIONS = """
SELECT c.oid, n.nspname AS schema, c.relname AS name, pg_get_userbyid(c.relowner) AS owner,
       pg_has_role(c.relowner, 'USAGE') AS is_ours
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'f', 'v', 'm') AND n.nspname <> 'information_schema' AND left(n.nspname, 3) <> 'pg_'
ORDER BY 2, 3"""
_OIDS = "ANY(CAST(:oids AS oid[]))"
_COLUMNS = f"""SELECT attrelid, attnum, attname FROM pg_attribute
               WHERE attrelid = {_OIDS} AND attnum > 0 AND NOT attisdropped ORDER BY attnum"""
GRANTEE = f"CASE WHEN p.grantee = 0 THEN '{PUBLIC}' ELSE pg_get_userbyid(p.grantee) END"
_PRIVILEGES = f"""
SELECT a.oid, {GRANTEE}, pg_get_userbyid(p.grantor), a.number, p.is_grantable
FROM (SELECT oid, {_WHOLE} AS number, relacl AS acl FROM pg_class WHERE oid = {_OIDS} UNION ALL
      SELECT attrelid, attnum, attacl FROM pg_attribute WHERE attrelid = {_OIDS} AND NOT attisdropped) a,
     aclexplode(a.acl) p
WHERE p.privilege_type = 'SELECT'"""
_INCARNATIONS = """SELECT a.attname, c.oid, a.attnum FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid
              JOIN pg_namespace n ON n.oid = c.relnamespace
              WHERE n.nspname = :schema AND c.relname = :name AND a.attnum > 0 AND NOT a.attisdropped"""
#: By a table's oid and then by role, the numbers of the columns that it may read.
Allowed = dict[int, dict[str, frozenset[int]]]


class Privilege(NamedTuple):
    grantee: str
    grantor: str
    column: int
    may_pass_on: bool = False


@dataclass
class GrantedRelation:
    oid: int
    location: Location
    owner: str
    #: Whether the connection has its owner's rights.
    is_ours: bool
    columns: dict[int, str] = field(default_factory=dict)
    privileges: set[Privilege] = field(default_factory=set)

    @property
    def label(self) -> str:
        return f"{self.location.schema}.{self.location.name}"

    def from_owner(self, role: str) -> set[Privilege]:
        """The role's privileges that the owner can revoke."""
        return {each for each in self.privileges if (each.grantee, each.grantor) == (role, self.owner)}

    def opened_by(self, privileges: Iterable[Privilege]) -> set[int]:
        numbers = {each.column for each in privileges}
        return set(self.columns) if _WHOLE in numbers else numbers & self.columns.keys()

    def named(self, numbers: Collection[int]) -> list[str]:
        return [name for number, name in self.columns.items() if number in numbers]


class Server:
    """A transaction in PostgreSQL, for which other access tasks wait."""

    def __init__(self, database: SqlDatabase) -> None:
        self._database = database
        self._connection = database.connection
        self.begin()
        self.user: str = self.rows("SELECT current_user")[0][0]
        self.roles = {name for (name,) in self.rows("SELECT rolname FROM pg_roles")}

    def begin(self) -> None:
        self._connection.rollback()
        self.run("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        self.run("SET LOCAL lock_timeout = '5min'")
        self.run(f"SELECT pg_advisory_xact_lock({_LOCK})")

    def rows(self, sql: str, **params: object) -> list[Any]:
        return list(self._connection.execute(sa.text(sql), params))

    def run(self, statement: str) -> None:
        self._connection.exec_driver_sql(statement, execution_options={"no_parameters": True})

    def commit(self) -> None:
        self._connection.commit()

    def relations(self) -> dict[int, GrantedRelation]:
        """List all of the database's relations, without their columns and privileges."""
        return {
            row.oid: GrantedRelation(row.oid, self._database.locate(row.schema, row.name), row.owner, row.is_ours)
            for row in self.rows(_RELATIONS)
        }

    def load(self, relations: Iterable[GrantedRelation]) -> None:
        """Fill in some relations' columns and privileges, as they are now."""
        by_oid = {each.oid: each for each in relations}
        for each in by_oid.values():
            each.columns, each.privileges = {}, set()
        oids = oid_array(by_oid)
        for oid, number, name in self.rows(_COLUMNS, oids=oids):
            by_oid[oid].columns[number] = name
        for oid, *privilege in self.rows(_PRIVILEGES, oids=oids):
            by_oid[oid].privileges.add(Privilege(*privilege))

    def schema_use(self, role: str, schema: str) -> tuple[bool, bool]:
        """Whether the role may use the schema, and whether the connection may let it."""
        sql = """SELECT has_schema_privilege(CAST(:role AS name), CAST(:schema AS text), 'USAGE'),
                        has_schema_privilege(CAST(:schema AS text), 'USAGE WITH GRANT OPTION')"""
        has, may_grant = self.rows(sql, role=role, schema=schema)[0]
        return has, may_grant


def oid_array(oids: Iterable[int]) -> str:
    return "{" + ",".join(map(str, oids)) + "}"


def incarnation(oid: int, column: int) -> str:
    return f"{oid}.{column}"


def incarnations_of(connections: Connections, table: object) -> dict[str, str]:
    """Tell each PostgreSQL column from a dropped one of the same name. Other stores' columns have no incarnations."""
    if not isinstance(table, SqlTable):
        return {}
    with open_database(connections, table.conn_id) as database:
        if database.dialect != "postgresql":
            return {}
        where = require_table(database, table.conn_id, table.table).location
        rows = database.connection.execute(sa.text(_INCARNATIONS), {"schema": where.schema, "name": where.name})
        return {name: incarnation(oid, number) for name, oid, number in rows}


@dataclass(frozen=True)
class _GrantChange:
    table: GrantedRelation
    role: str
    before: frozenset[Privilege]
    after: frozenset[Privilege]

    def statements(self) -> list[str]:
        table, role = qualified(self.table.location), quoted(self.role)
        columns = ", ".join(map(quoted, self.table.named(self.table.opened_by(self.after))))
        # Revoking on the table also revokes on each of its columns.
        revoke = [f"REVOKE SELECT ON {table} FROM {role}"] if self.before - self.after else []
        return [*revoke, f"GRANT SELECT ({columns}) ON {table} TO {role}"] if columns else revoke

    def summary(self) -> dict[str, Any]:
        table = self.table
        before, after = table.opened_by(self.before), table.opened_by(self.after)
        granted, revoked = table.named(after - before), table.named(before - after)
        return {"role": self.role, "table": table.label, "granted": granted, "revoked": revoked}


@dataclass
class PrivilegePlan:
    changes: list[_GrantChange] = field(default_factory=list)
    #: The roles that need USAGE, each with its schema.
    usage: list[tuple[str, str]] = field(default_factory=list)
    #: What cannot be done. It blocks nothing else, since that would leave columns open.
    problems: list[str] = field(default_factory=list)

    def statements(self) -> list[str]:
        usage = [f"GRANT USAGE ON SCHEMA {quoted(schema)} TO {quoted(role)}" for role, schema in self.usage]
        return usage + [statement for each in self.changes for statement in each.statements()]

    def foresee(self) -> None:
        """Give the tables the privileges that they are going to have."""
        for each in self.changes:
            each.table.privileges = (each.table.privileges - each.before) | each.after


def plan(server: Server, relations: dict[int, GrantedRelation], allowed: Allowed) -> PrivilegePlan:
    found, schemas = PrivilegePlan(), set[tuple[str, str]]()
    for oid, by_role in allowed.items():
        table = relations[oid]
        for role, columns in by_role.items():
            if role not in server.roles or role == table.owner:
                continue
            before = frozenset(table.from_owner(role))
            after = frozenset(Privilege(role, table.owner, number) for number in columns)
            if before != after and (problem := _obstacle(server, table, role)):
                found.problems.append(problem)
                continue
            if before != after:
                found.changes.append(_GrantChange(table, role, before, after))
            if columns:
                schemas.add((role, table.location.schema))
    for role, schema in sorted(schemas):
        has, may_grant = server.schema_use(role, schema)
        if not has and may_grant:
            found.usage.append((role, schema))
        elif not has:
            found.problems.append(f"{role!r} may not use the schema {schema!r}. Have its owner grant USAGE.")
    return found


def _obstacle(server: Server, table: GrantedRelation, role: str) -> str | None:
    if not table.is_ours:
        return f"{table.label} belongs to {table.owner!r}. Make {server.user!r} a member of that role, or exclude it."
    if any(each.grantor == role for each in table.privileges):
        return (
            f"{role!r} has passed its privileges on {table.label} on to other roles, which would lose them too. "
            "Revoke its grant option with CASCADE."
        )
    return None


def carry_out(server: Server, planned: PrivilegePlan) -> None:
    """Run a plan, and read the outcome back, since PostgreSQL only warns of a GRANT or REVOKE without effect."""
    for statement in planned.statements():
        server.run(statement)
    server.load(each.table for each in planned.changes)
    for each in planned.changes:
        if each.table.from_owner(each.role) != each.after:
            raise RetryableError(
                f"The privileges of {each.role!r} on {each.table.label} did not come out as planned, so nothing was "
                "changed. Retry if the table was being altered, or else connect as its owner."
            )
    server.commit()
