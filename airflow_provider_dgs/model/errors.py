"""The project's errors, and how others' errors are told without the row values that they quote. All are safe to log."""

from __future__ import annotations

import re
import sqlite3
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError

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
    *(1040, 1044, 1045, 1049, 1142, 1143, 1175, 1290, 2002, 2003, 2006, 2013, 2026, 2055),  # connections and access
    *(1054, 1060, 1103, 1146, 1166),  # names
    *(1020, 1205, 1213, 1665, 1969),  # concurrency and time-outs
    *(1005, 1071, 1114, 1117, 1118, 1153),  # limits
    *(1048, 1264, 1265, 1364, 1406, 1451, 1452, 4025),  # values and constraints, by the name of the column or key
}
_MYSQL_NAMED = {1062: "duplicate entry", 1064: "syntax error", 1292: "incorrect value", 1366: "incorrect value"}


class DgsError(Exception):
    """The base of every error that this provider raises."""


class InvalidError(DgsError, ValueError):
    """The input or the set-up is wrong, so trying again cannot help."""

    #: Set by a target that is certain that nothing took effect, although it had begun.
    refused = False


class NotFoundError(InvalidError):
    """The ledger has nothing by the name or id that was given."""


class ForbiddenError(InvalidError):
    """The entry belongs to another team."""


class StaleError(InvalidError):
    """What was to be changed is no longer as its editor saw it."""


class RetryableError(DgsError):
    """Something failed that may work next time."""


def refuse_newer(what: str, found: object, own: int) -> None:
    """Refuse stored data of a newer format. Call it before anything else is read, since that may differ in any way."""
    if type(found) is int and own < found < 10**6:
        raise InvalidError(
            f"{what} has format {found}, so a newer version made it. This one reads up to {own}. "
            "Upgrade airflow-provider-dgs here."
        )


def missing_extra(what: str, extra: str) -> InvalidError:
    return InvalidError(f"{what} needs the extra {extra!r}. Run: pip install 'airflow-provider-dgs[{extra}]'")


def cannot_be_used(what: str, why: str) -> InvalidError:
    """Make the error for a store that lacks the ability which a task needs."""
    return InvalidError(f"{what} cannot be used this way, because {why}.")


def names(values: Iterable[str]) -> str:
    """Quote column or table names for a message."""
    return ", ".join(repr(value) for value in values) or "none"


def problems(error: ValidationError) -> str:
    """List each invalid field and what is wrong with it, without its value."""
    return "; ".join(f"{problem['loc'][0]}: {problem['msg']}" for problem in error.errors())


def without_values(error: BaseException) -> RetryableError:
    """Say what was raised and where, leaving out its message, which may quote a row."""
    frames = "".join(traceback.format_list(traceback.extract_tb(error.__traceback__)[-8:]))
    return RetryableError(
        f"{type(error).__name__} was raised. Its message is withheld because it may quote row values. "
        f"Mend the last of these lines, then clear the task:\n{frames}"
    )


def safe_to_show(error: Exception) -> DgsError:
    """Return one of the project's errors as it is, and any other :func:`without_values`."""
    return error if isinstance(error, DgsError) else without_values(error)


@contextmanager
def hiding_values() -> Iterator[None]:
    """Replace an error of a plug-in or a driver, which may quote a row, by one :func:`without_values`."""
    try:
        yield
    except DgsError:
        raise
    except Exception as error:
        raise without_values(error) from None


def describe_driver_error(error: BaseException) -> str:
    """Describe a database driver's error: by its message if that is known to have no values, or else by its kind."""
    cause: BaseException = getattr(error, "orig", None) or error
    kind = type(cause).__name__
    if hasattr(cause, "diag"):
        return _describe_postgres_error(cause)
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
    """Return the quoted name of the SQLite column whose text could not be read, if that is the error."""
    found = re.match(r"Could not decode to UTF-8 column ('.*?') with text", str(getattr(error, "orig", None) or error))
    return found[1] if found else None


def _describe_postgres_error(error: BaseException) -> str:
    kind, diag = type(error).__name__, error.diag  # type: ignore[attr-defined]
    if diag.sqlstate is None:  # raised by the client, which quotes values only when it cannot convert one
        return " ".join(str(error).split()) if kind in ("OperationalError", "ConnectionTimeout") else kind
    # A function's own RAISE can put anything under any code.
    if diag.sqlstate.startswith(_POSTGRES_SAFE) and diag.source_function not in ("exec_stmt_raise", "PLy_output"):
        return f"{diag.message_primary} (SQLSTATE {diag.sqlstate})"
    objects = {"table": diag.table_name, "column": diag.column_name, "constraint": diag.constraint_name}
    where = "".join(f", {label} {name!r}" for label, name in objects.items() if name)
    return f"{kind}{where} (SQLSTATE {diag.sqlstate})"
