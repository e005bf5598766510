"""Describe a database driver's error without the row values that drivers like to quote."""

from __future__ import annotations

import re
import sqlite3

# SQLSTATE prefixes whose primary message names only objects: connection, access, undefined objects, resources.
_POSTGRES_SAFE = ("08", "25", "28", "3D", "3F", "40", "42501", "42702", "42703", "42804", "42883", "42P01", "5")
_SQLITE_SAFE = (
    "no such ",
    "ambiguous column",
    "database ",
    "unable to open",
    "attempt to write",
    "file is not a database",
    "disk I/O",
    "datatype mismatch",
    "foreign key mismatch",
    "UNIQUE constraint",
    "NOT NULL constraint",
    "CHECK constraint",
    "FOREIGN KEY constraint",
    "too many ",
    "duplicate column",
    "string or blob too big",
    "malformed JSON",
    "cannot store ",
)
_MYSQL_SAFE = {
    *(1040, 1044, 1045, 1049, 1142, 1143, 1175, 1290, 2002, 2003, 2006, 2013),  # connections and access
    *(1054, 1060, 1103, 1146, 1166),  # names
    *(1020, 1205, 1213, 1665, 1969),  # concurrency and time-outs
    *(1005, 1071, 1114, 1117, 1118, 1153),  # limits
    *(1048, 1264, 1265, 1364, 1406, 1451, 1452, 4025),  # values and constraints, by the name of the column or key
}
_MYSQL_NAMED = {1062: "duplicate entry", 1064: "syntax error", 1292: "incorrect value", 1366: "incorrect value"}


def describe(error: BaseException) -> str:
    """Only messages known to be free of values are passed on; for the rest, the kind of error and its objects."""
    cause: BaseException = getattr(error, "orig", None) or error
    kind = type(cause).__name__
    if hasattr(cause, "diag"):
        return _postgres(cause)
    if isinstance(cause, sqlite3.Error):
        if str(cause).startswith(_SQLITE_SAFE):
            return str(cause)
        if column := undecodable_column(cause):
            return f"column {column} has text that is not UTF-8"
        return "syntax error" if str(cause).endswith("syntax error") else kind
    if len(cause.args) >= 2 and isinstance(code := cause.args[0], int):
        return f"{cause.args[1] if code in _MYSQL_SAFE else _MYSQL_NAMED.get(code, kind)} (error {code})"
    return kind


def undecodable_column(error: BaseException) -> str | None:
    """The quoted name of the SQLite column whose text could not be read, if that is the error."""
    found = re.match(r"Could not decode to UTF-8 column ('.*?') with text", str(getattr(error, "orig", None) or error))
    return found[1] if found else None


def _postgres(error: BaseException) -> str:
    kind, diag = type(error).__name__, error.diag  # type: ignore[attr-defined]
    if diag.sqlstate is None:  # raised by the client, which quotes values only when it cannot convert one
        return " ".join(str(error).split()) if kind in ("OperationalError", "ConnectionTimeout") else kind
    # A function's own RAISE can put anything under any code.
    if diag.sqlstate.startswith(_POSTGRES_SAFE) and diag.source_function not in ("exec_stmt_raise", "PLy_output"):
        return f"{diag.message_primary} (SQLSTATE {diag.sqlstate})"
    objects = {"table": diag.table_name, "column": diag.column_name, "constraint": diag.constraint_name}
    where = "".join(f", {label} {name!r}" for label, name in objects.items() if name)
    return f"{kind}{where} (SQLSTATE {diag.sqlstate})"
