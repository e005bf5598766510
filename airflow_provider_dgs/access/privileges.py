"""Read and set who may select which columns in PostgreSQL."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase

PUBLIC = "public"
#: The column number of a privilege on the whole table.
WHOLE = 0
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
FROM (SELECT oid, {WHOLE} AS number, relacl AS acl FROM pg_class WHERE oid = {_OIDS} UNION ALL
      SELECT attrelid, attnum, attacl FROM pg_attribute WHERE attrelid = {_OIDS} AND NOT attisdropped) a,
     aclexplode(a.acl) p
WHERE p.privilege_type = 'SELECT'"""


class Privilege(NamedTuple):
    grantee: str
    grantor: str
    column: int
    may_pass_on: bool = False


@dataclass
class Relation:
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
        return set(self.columns) if WHOLE in numbers else numbers & self.columns.keys()

    def named(self, numbers: Collection[int]) -> list[str]:
        return [name for number, name in self.columns.items() if number in numbers]


class Server:
    """Other access tasks wait for its transaction."""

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

    def relations(self) -> dict[int, Relation]:
        """All of the database's, without their columns and privileges."""
        return {
            row.oid: Relation(row.oid, self._database.locate(row.schema, row.name), row.owner, row.is_ours)
            for row in self.rows(_RELATIONS)
        }

    def load(self, relations: Iterable[Relation]) -> None:
        """Fill in their columns and privileges, as they are now."""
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
