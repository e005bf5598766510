"""Read the job file of Gobblin's compliance purger."""

from __future__ import annotations

import os
import re
from typing import Any

from airflow_provider_dgs.model.documents import read_text
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.resources import SqlTable

_MAX_BYTES = 2**18
_PREFIX = "gobblin.compliance."
_ALLOWED = f"{_PREFIX}dataset.whitelist"
_DENIED = f"{_PREFIX}dataset.blacklist"
_FIELD_PATH = "dataset.descriptor.fieldPath"
_ID_TABLE = f"{_PREFIX}complianceIdTable"
_ID_COLUMN = f"{_PREFIX}complianceId"
_PARALLEL = f"{_PREFIX}purger.maxWorkunits"
#: Each with the argument that it stands for, and the name of Gobblin's default.
_POLICIES = {
    f"{_PREFIX}purger.policy.class": ("policy", "HivePurgerPolicy"),
    f"{_PREFIX}purger.commit.policy.class": ("commit_policy", "HivePurgerCommitPolicy"),
}
_KEYS = (_ALLOWED, _FIELD_PATH, _ID_TABLE, _ID_COLUMN, _PARALLEL, *_POLICIES)

_ONE_NAME = r"[\w*$-]+"
_TABLES = re.compile(rf"([\w$-]+)(?:\.({_ONE_NAME}(?:\|{_ONE_NAME})*))?")


def parse(text: str) -> dict[str, str]:
    """Parse Java properties. The library is imported late, since every DAG file imports this module."""
    import javaproperties

    try:
        return javaproperties.loads(text)
    except javaproperties.InvalidUEscapeError:
        raise InvalidError(
            "It has a \\u without four hexadecimal digits. Double a backslash that is meant as one."
        ) from None


def arguments(file: str | os.PathLike[str], warehouse: object) -> dict[str, Any]:
    """The arguments of ``purge_dag`` that a job file stands for.

    :param warehouse: A SQL connection's id, or the ``Files`` under which a table is the folder ``database/table``.
    """
    if not isinstance(warehouse, (str, Files)):
        raise InvalidError(
            "With properties, give warehouse: a SQL connection's id, or Files for a folder of databases."
        )
    try:
        return _arguments(_known(parse(read_text(file, _MAX_BYTES))), warehouse)
    except InvalidError as error:
        raise InvalidError(f"The properties file {os.fspath(file)} is not usable. {error}") from None


def _known(properties: dict[str, str]) -> dict[str, str]:
    """Other keys configure Gobblin itself. One of the purger's that is ignored could change what is deleted."""
    spelled = {key.casefold(): key for key in _KEYS}
    found = {}
    for key, value in properties.items():
        if own := spelled.get(key.strip().casefold()):
            if "${" in value:
                raise InvalidError(f"{own} refers to another property. Write its value out.")
            found[own] = value.strip()
        elif key.strip().casefold().startswith((_PREFIX, "dataset.descriptor")):
            advice = " To leave tables out, use PurgeTarget's exclude." if key == _DENIED else ""
            raise InvalidError(f"It has the key {key[:80]!r}, which this purger does not know. Remove it.{advice}")
    # Without its id table, a job would quietly go by the erasure requests instead.
    if missing := [key for key in (_ALLOWED, _ID_TABLE, _ID_COLUMN) if not found.get(key)]:
        raise InvalidError(f"It gives no {' and no '.join(missing)}. Add that, on a line of its own.")
    return {key: value for key, value in found.items() if value}


def _arguments(properties: dict[str, str], warehouse: str | Files) -> dict[str, Any]:
    entries = filter(None, map(str.strip, properties[_ALLOWED].split(",")))
    id_tables = _resources(_ID_TABLE, properties[_ID_TABLE], warehouse)
    if not re.fullmatch(r"[^.*|]+\.[^.*|]+", properties[_ID_TABLE]):
        raise InvalidError(f"{_ID_TABLE} must name one table, as database.table.")
    found: dict[str, Any] = {
        "targets": [each for entry in entries for each in _resources(_ALLOWED, entry, warehouse)],
        "id_table": id_tables[0],
        "id_column": properties[_ID_COLUMN],
    }
    if _FIELD_PATH in properties:
        found["field_path"] = properties[_FIELD_PATH]
    if _PARALLEL in properties:
        if not re.fullmatch("[1-9][0-9]{0,5}", properties[_PARALLEL]):
            raise InvalidError(f"{_PARALLEL} must be a whole number of at least 1, with no comment after it.")
        found["parallel"] = int(properties[_PARALLEL])
    for key, (argument, default) in _POLICIES.items():
        if properties.get(key, default).rpartition(".")[2] != default:
            found[argument] = properties[key]
    return found


def _resources(key: str, entry: str, warehouse: str | Files) -> list[SqlTable | Files]:
    if not (match := _TABLES.fullmatch(entry)):
        raise InvalidError(f"{key} has {entry[:80]!r}. Write database or database.table, and commas between entries.")
    database, tables = match[1], (match[2] or "*").split("|")
    if isinstance(warehouse, str):
        return [SqlTable(warehouse, f"{database}.{table}") for table in tables]
    root = warehouse.url.rstrip("/")
    return [warehouse.model_copy(update={"url": f"{root}/{database}/{table}/"}) for table in tables]
