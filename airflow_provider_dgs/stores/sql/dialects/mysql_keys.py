"""The foreign keys that MariaDB and MySQL follow, though they hide them from a user without a right on their table."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.sql.tables import Reference, Table

# InnoDB's dictionary has every key of the server. MariaDB spells the names there as it does those of files.
_OF_MARIADB = """
SELECT CONVERT(CONVERT(BINARY substring_index(f.for_name, '/', 1) USING filename) USING utf8mb4),
       CONVERT(CONVERT(BINARY substring_index(f.for_name, '/', -1) USING filename) USING utf8mb4),
       f.type, c.ref_col_name
FROM information_schema.innodb_sys_foreign f JOIN information_schema.innodb_sys_foreign_cols c USING (id)
WHERE f.ref_name = CONVERT(
    concat(BINARY CONVERT(:schema USING filename), '/', BINARY CONVERT(:name USING filename)) USING utf8mb3)"""
_OF_MYSQL = """
SELECT substring_index(f.for_name, '/', 1), substr(f.for_name, locate('/', f.for_name) + 1), f.type, c.ref_col_name
FROM information_schema.innodb_foreign f JOIN information_schema.innodb_foreign_cols c USING (id)
WHERE f.ref_name = concat(:schema, '/', :name)"""
#: The bits of a key's type for CASCADE and SET NULL.
_ON_DELETE, _ON_UPDATE = 1 | 2, 4 | 8
_INDEXED = "SELECT column_name FROM information_schema.statistics WHERE table_schema = :schema AND table_name = :name"
DENIED, _MISSING = (1044, 1142, 1143, 1227), (1049, 1146)


def error_code(error: Any) -> int | None:
    return error.args[0] if error.args and isinstance(error.args[0], int) else None


def require_none_hidden(
    connection: sa.Connection, table: Table, changed: Collection[str] | None, seen: Sequence[Reference]
) -> None:
    """Refuse if a key besides those ``seen`` may pass on a change of some columns or, for None, a delete."""
    names = {"schema": table.location.database, "name": table.name}
    quote = connection.dialect.identifier_preparer.quote_identifier
    columns = {name.casefold() for name in changed or ()}
    dictionary = _OF_MARIADB if getattr(connection.dialect, "is_mariadb", False) else _OF_MYSQL
    try:
        keys = connection.execute(sa.text(dictionary), names).all()
    except sa.exc.DBAPIError as error:
        if error_code(error.orig) not in DENIED:
            raise
        # Only a column with an index can be referred to.
        indexed = map(str.casefold, connection.scalars(sa.text(_INDEXED), names).all())
        if (changed is None or not columns.isdisjoint(indexed)) and not _sees_all_tables(connection):
            raise InvalidError(
                "The connection's user cannot see all tables of the server, so a hidden foreign key could delete or "
                f"change their rows along with those of {table.location}. No row was removed. Let the user see the "
                "keys, which shows it no rows: GRANT REFERENCES ON *.* TO the user."
            ) from None
        return
    known = {(str(each.schema).casefold(), each.table.casefold()) for each in seen}
    for schema, name, kind, column in keys:
        acts = kind & _ON_DELETE if changed is None else kind & _ON_UPDATE and column.casefold() in columns
        if acts and (schema.casefold(), name.casefold()) not in known:
            raise InvalidError(
                f"A foreign key would delete or change rows of {name!r} along with those of {table.location}, and the "
                "connection's user cannot see that table. No row was removed. Let it look for referring rows: "
                f"GRANT SELECT ON {quote(schema)}.{quote(name)} TO the user."
            )


def _sees_all_tables(connection: sa.Connection) -> bool:
    """Whether the user has a right on all databases. Only then does the server admit that any one is missing."""
    try:
        connection.exec_driver_sql("SHOW CREATE TABLE `~no such database`.dgs_no_such_table").close()
    except sa.exc.DBAPIError as error:
        if error_code(error.orig) not in (*DENIED, *_MISSING):
            raise
        return error_code(error.orig) in _MISSING
    return True
