"""Read dbt's ``manifest.json``: the nodes that can be relations, and what its tests say of their columns."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from airflow_provider_dgs.model.documents import read_text
from airflow_provider_dgs.model.errors import InvalidError

MAX_BYTES = 2**28
#: The versions of the manifest's schema, which dbt Core 1.5 and later write.
_VERSIONS = range(9, 13)
_VERSION = re.compile(r"/manifest/v(\d{1,4})\.json")
_RELATIONS = ("model", "snapshot", "seed", "source", "test")
_SOURCE = re.compile(r"""source\(\s*['"]([^'"]+)['"]\s*,\s*['"]([^'"]+)['"]""")
_AGAIN = "Run dbt compile, and give the path of the target/manifest.json that it writes."


class _Part(BaseModel, hide_input_in_errors=True):
    pass


class _Config(_Part):
    materialized: str | None = None
    meta: dict[str, Any] | None = None
    unique_key: Any = None
    where: str | None = None


class _Described(_Part):
    meta: dict[str, Any] | None = None
    config: _Config | None = None

    @property
    def metas(self) -> list[Any]:
        """What it has under ``meta.dgs``, in the old place and in the new."""
        return [each["dgs"] for each in (self.meta, self.config and self.config.meta) if each and "dgs" in each]


class _Needs(_Part):
    nodes: list[str] = []


class _GenericTest(_Part):
    name: str
    kwargs: dict[str, Any] = {}


class DbtNode(_Described):
    unique_id: str
    resource_type: str
    name: str
    package_name: str
    database: str | None = None
    schema_name: str = Field(alias="schema")
    alias: str | None = None
    identifier: str | None = None
    source_name: str | None = None
    source_meta: dict[str, Any] | None = None
    version: str | int | float | None = None
    language: str = "sql"
    compiled_code: str | None = None
    columns: dict[str, _Described] = {}
    depends_on: _Needs = _Needs()
    test_metadata: _GenericTest | None = None
    attached_node: str | None = None
    is_disabled: bool = False

    @property
    def table_name(self) -> str:
        return self.identifier or self.alias or self.name

    @property
    def is_ephemeral(self) -> bool:
        return bool(self.config and self.config.materialized == "ephemeral")

    @property
    def keeps_old_rows(self) -> bool:
        return self.resource_type == "snapshot" or bool(self.config and self.config.materialized == "incremental")

    @property
    def is_loaded(self) -> bool:
        """Whether its rows come from outside, and not from a query of dbt's."""
        return self.resource_type in ("source", "seed")

    @property
    def label(self) -> str:
        """Its name in messages, which ``subjects`` and ``exclude`` take too."""
        name = f"{self.source_name}.{self.name}" if self.source_name else self.name
        return name if self.version is None else f"{name}.v{self.version}"

    @property
    def spellings(self) -> set[str]:
        return {self.name, self.label, f"{self.package_name}.{self.label}", self.unique_id}


class Relationship(NamedTuple):
    """A test that each value of a column is in another. Nodes go by their ids."""

    node: str
    column: str
    to: str
    field: str
    #: The SQL that narrows the test to some rows.
    condition: str


@dataclass(frozen=True)
class DbtManifest:
    path: str
    project: str
    nodes: list[DbtNode]

    def relationships(self) -> Iterator[Relationship]:
        for test, tested, given in self._tests("relationships", "relationships_where"):
            to = next((each for each in test.depends_on.nodes if each != tested), tested)
            conditions = (test.config and test.config.where, given.get("from_condition"))
            condition = " and ".join(str(each) for each in conditions if each)
            yield Relationship(tested, str(given.get("column_name")), to, str(given.get("field")), condition)

    def unique_columns(self) -> Iterator[tuple[str, str]]:
        for test, tested, given in self._tests("unique"):
            if not (test.config and test.config.where):
                yield tested, str(given.get("column_name"))
        for node in self.nodes:
            key = node.config and node.config.unique_key
            # An incremental model's key may be a day, all of whose rows are replaced at once.
            if node.resource_type == "snapshot" and isinstance(key, str):
                yield node.unique_id, key

    def _tests(self, *names: str) -> Iterator[tuple[DbtNode, str, dict[str, Any]]]:
        for node in self.nodes:
            if node.test_metadata and node.test_metadata.name in names and not node.is_disabled:
                given = node.test_metadata.kwargs
                # A test on a source is attached to nothing.
                match = _SOURCE.search(str(given.get("model")))
                sources = (each for each in node.depends_on.nodes if match and each.endswith(f".{match[1]}.{match[2]}"))
                if tested := node.attached_node or next(sources, None):
                    yield node, tested, given


def read_manifest(path: str) -> DbtManifest:
    what = f"The dbt manifest {path}"
    try:
        document = json.loads(read_text(path, MAX_BYTES, what))
    except InvalidError:
        raise
    except (ValueError, RecursionError):
        raise InvalidError(f"{what} is not JSON, or dbt is still writing it. {_AGAIN}") from None
    about = document.get("metadata") if isinstance(document, dict) else None
    if not isinstance(about, dict) or not (version := _VERSION.search(str(about.get("dbt_schema_version")))):
        raise InvalidError(f"{path} is not a dbt manifest. {_AGAIN}")
    if int(version[1]) not in _VERSIONS:
        raise InvalidError(
            f"{what} is of version {version[1]}, and only {_VERSIONS[0]} to {_VERSIONS[-1]} are known. "
            "Compile the project with dbt Core 1.5 to 1.11."
        )
    if (adapter := about.get("adapter_type")) != "postgres":
        raise InvalidError(
            f"{what} is for the adapter {str(adapter)[:40]!r}. Compile the project for a target of the type postgres."
        )
    nodes = [_node(what, *each) for each in _entries(what, document)]
    return DbtManifest(path, str(about.get("project_name") or about.get("project_id") or ""), nodes)


def _entries(what: str, document: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for part in ("nodes", "sources", "disabled"):
        entries = (document.get(part) or {}) if part == "disabled" else document.get(part)
        if not isinstance(entries, dict):
            raise InvalidError(f"{what} has no {part}. {_AGAIN}")
        for name, entry in entries.items():
            for each in entry if isinstance(entry, list) else [entry]:
                if not isinstance(each, dict) or "resource_type" not in each:
                    raise InvalidError(f"{what} is damaged at {name[:200]!r}. {_AGAIN}")
                if each["resource_type"] in _RELATIONS:
                    yield name, {**each, "is_disabled": part == "disabled"}


def _node(what: str, name: str, entry: dict[str, Any]) -> DbtNode:
    try:
        return DbtNode.model_validate(entry)
    except ValidationError as error:
        field = error.errors()[0]["loc"][0]
        raise InvalidError(f"{what} is damaged at the field {field!r} of {name[:200]!r}. {_AGAIN}") from None
