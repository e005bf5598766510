"""Read the job file of Gobblin's compliance purger."""

from __future__ import annotations

import os
import re
from typing import Any

from airflow_provider_dgs.model.descriptions import Files, SqlTable
from airflow_provider_dgs.model.documents import read_text
from airflow_provider_dgs.model.errors import InvalidError

_MAX_JOB_FILE_BYTES = 2**18
_PREFIX = "gobblin.compliance."
_ALLOWED = f"{_PREFIX}dataset.whitelist"
_DENIED = f"{_PREFIX}dataset.blacklist"
_FIELD_PATH_KEY = "dataset.descriptor.fieldPath"
_ID_TABLE = f"{_PREFIX}complianceIdTable"
_ID_COLUMN = f"{_PREFIX}complianceId"
_PARALLEL_KEY = f"{_PREFIX}purger.maxWorkunits"
#: The keys of policies, each with the argument that it stands for, and the name of Gobblin's default.
_POLICIES = {
    f"{_PREFIX}purger.policy.class": ("policy", "HivePurgerPolicy"),
    f"{_PREFIX}purger.commit.policy.class": ("commit_policy", "HivePurgerCommitPolicy"),
}
_KEYS = (_ALLOWED, _FIELD_PATH_KEY, _ID_TABLE, _ID_COLUMN, _PARALLEL_KEY, *_POLICIES)
_ONE_NAME = r"[\w*$-]+"
_TABLES = re.compile(rf"([\w$-]+)(?:\.({_ONE_NAME}(?:\|{_ONE_NAME})*))?")


def parse_properties(text: str) -> dict[str, str]:
    """Parse Java properties. The library is imported late, since DAG files import this module."""
    import javaproperties

    try:
        return javaproperties.loads(text)
    except javaproperties.InvalidUEscapeError:
        raise InvalidError(
            "It has a \\u without four hexadecimal digits. Double a backslash that is meant as one."
        ) from None


def job_file_arguments(file: str | os.PathLike[str], warehouse: object) -> dict[str, Any]:
    """Read a job file, and return the arguments of ``purge_dag`` that it stands for.

    :param warehouse: A SQL connection's id, or the ``Files`` under which a table is the folder ``database/table``.
    """
    if not isinstance(warehouse, (str, Files)):
        raise InvalidError(
            "With properties, give warehouse: a SQL connection's id, or Files for a folder of databases."
        )
    try:
        return _arguments(_purger_properties(parse_properties(read_text(file, _MAX_JOB_FILE_BYTES))), warehouse)
    except InvalidError as error:
        raise InvalidError(f"The properties file {os.fspath(file)} is not usable. {error}") from None


def _purger_properties(properties: dict[str, str]) -> dict[str, str]:
    """Pick the purger's keys, and refuse one that it does not know, which could change what is deleted."""
    spelled = {key.casefold(): key for key in _KEYS}
    found = {}
    for key, value in properties.items():
        if known := spelled.get(key.strip().casefold()):
            if "${" in value:
                raise InvalidError(f"{known} refers to another property. Write its value out.")
            found[known] = value.strip()
        elif key.strip().casefold().startswith((_PREFIX, "dataset.descriptor")):
            advice = " To leave tables out, use PurgeTarget's exclude." if key == _DENIED else ""
            raise InvalidError(f"It has the key {key[:80]!r}, which this purger does not know. Remove it.{advice}")
    # Without its id table, a job would quietly go by the erasure requests instead.
    if missing := [key for key in (_ALLOWED, _ID_TABLE, _ID_COLUMN) if not found.get(key)]:
        raise InvalidError(f"It gives no {' and no '.join(missing)}. Add that, on a line of its own.")
    return {key: value for key, value in found.items() if value}


def _arguments(properties: dict[str, str], warehouse: str | Files) -> dict[str, Any]:
    entries = filter(None, map(str.strip, properties[_ALLOWED].split(",")))
    id_tables = _tables_in(_ID_TABLE, properties[_ID_TABLE], warehouse)
    if not re.fullmatch(r"[^.*|]+\.[^.*|]+", properties[_ID_TABLE]):
        raise InvalidError(f"{_ID_TABLE} must name one table, as database.table.")
    found: dict[str, Any] = {
        "targets": [each for entry in entries for each in _tables_in(_ALLOWED, entry, warehouse)],
        "id_table": id_tables[0],
        "id_column": properties[_ID_COLUMN],
    }
    if _FIELD_PATH_KEY in properties:
        found["field_path"] = properties[_FIELD_PATH_KEY]
    if _PARALLEL_KEY in properties:
        if not re.fullmatch("[1-9][0-9]{0,5}", properties[_PARALLEL_KEY]):
            raise InvalidError(f"{_PARALLEL_KEY} must be a whole number of at least 1, with no comment after it.")
        found["parallel"] = int(properties[_PARALLEL_KEY])
    for key, (argument, default) in _POLICIES.items():
        if properties.get(key, default).rpartition(".")[2] != default:
            found[argument] = properties[key]
    return found


def _tables_in(key: str, entry: str, warehouse: str | Files) -> list[SqlTable | Files]:
    if not (match := _TABLES.fullmatch(entry)):
        raise InvalidError(f"{key} has {entry[:80]!r}. Write database or database.table, and commas between entries.")
    database, tables = match[1], (match[2] or "*").split("|")
    if isinstance(warehouse, str):
        return [SqlTable(warehouse, f"{database}.{table}") for table in tables]
    root = warehouse.url.rstrip("/")
    return [warehouse.model_copy(update={"url": f"{root}/{database}/{table}/"}) for table in tables]
