"""The rights that a PostgreSQL role needs, and how to give those that it lacks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Table, join_name

_WHY_BYPASS = "No policy is enough, not even USING (true), because a row that a policy hid would pass for deleted"
#: By the server's function that raises the error, which is the same in every language.
_REMEDIES = {
    "check_enable_rls": f"The connection's role needs BYPASSRLS: ALTER ROLE ... BYPASSRLS. {_WHY_BYPASS}. Give it that",
    "InitTempTableNamespace": (
        "To update rows, the connection's role needs the TEMPORARY (TEMP) privilege: "
        "GRANT TEMPORARY ON DATABASE ... TO .... Give it that"
    ),
}
# Column privileges may be enough, so only their complete absence is certain to be in the way.
_RIGHTS = """
SELECT quote_ident(current_user) AS role, quote_ident(current_database()) AS database,
       row_security_active(t) AS is_filtered, has_database_privilege(current_database(), 'TEMPORARY') AS has_temporary,
       has_any_column_privilege(t, 'SELECT') AS "SELECT", has_any_column_privilege(t, 'INSERT') AS "INSERT",
       has_any_column_privilege(t, 'UPDATE') AS "UPDATE", has_table_privilege(t, 'DELETE') AS "DELETE"
FROM (SELECT c.oid AS t FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE n.nspname = :schema AND c.relname = :name) AS found"""


class MissingRight(NamedTuple):
    what: str
    #: The statement that gives it.
    grant: str


def remedy(error: BaseException) -> str | None:
    """What to do about a driver's error, if it is for lack of a right that its message does not name."""
    diag = getattr(getattr(error, "orig", None) or error, "diag", None)
    return _REMEDIES.get(diag.source_function) if diag and diag.sqlstate == "42501" else None


def missing(database: SqlDatabase, table: Table, privileges: Sequence[str], *, is_written: bool) -> list[MissingRight]:
    """What a PostgreSQL role lacks for removing a table's rows and, if it ``is_written``, for updating them.

    Before a row goes, the tables that refer to it are searched, so those count too.
    """
    found = list(_on_table(database, table.schema, table.name, privileges, is_written=is_written))
    for reference in database.references(table):
        found += _on_table(database, reference.schema, reference.table, ["SELECT"], is_written=False)
    return list(dict.fromkeys(found))


def _on_table(
    database: SqlDatabase, schema: str | None, name: str, privileges: Sequence[str], *, is_written: bool
) -> Iterator[MissingRight]:
    row = database.connection.execute(sa.text(_RIGHTS), {"schema": schema, "name": name}).mappings().one()
    role, table = row["role"], join_name(schema, name)
    if lacking := ", ".join(each for each in privileges if not row[each]):
        yield MissingRight(f"The role {role} lacks {lacking} on {table}.", f"GRANT {lacking} ON {table} TO {role}")
    if row["is_filtered"]:
        what = f"Row-level security on {table} applies to the role {role}, which lacks BYPASSRLS. {_WHY_BYPASS}."
        yield MissingRight(what, f"ALTER ROLE {role} BYPASSRLS")
    if is_written and row["INSERT"] and not row["has_temporary"]:
        what = f"The role {role} lacks the TEMPORARY (TEMP) privilege, which a writer needs to update rows."
        yield MissingRight(what, f"GRANT TEMPORARY ON DATABASE {row['database']} TO {role}")
