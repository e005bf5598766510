"""The fields that a reader adds to each record, such as its file's name or a property of its source."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping, Sequence

import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.records.tables import is_tracking
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.base import Source

_PROPERTY = "property:"
_OF_FILES = ("file_name", "file_path")


class AddedFields:
    """The metadata that a reader adds to each record, as ``add_fields`` asks."""

    def __init__(self, work: Workspace, source: Source, given: object) -> None:
        self._source = source
        self._constants = {
            "ingest_time": moment(work.ledger.now()),
            "source": str(source.location),
            "dag_id": work.actor.dag_id,
            "run_id": work.actor.run_id,
        }
        known = [*_OF_FILES, *self._constants]
        self._wanted: Mapping[str, str] = given if isinstance(given, Mapping) else {"": ""} if given else {}
        for name, what in self._wanted.items():
            is_named = isinstance(name, str) and name and not is_tracking(name)
            if not (is_named and isinstance(what, str) and (what in known or what.startswith(_PROPERTY))):
                raise InvalidError(
                    f"add_fields maps each new field to one of {', '.join(known)} or property:NAME, as in "
                    '{"loaded_at": "ingest_time"}.'
                )
            if what in _OF_FILES and type(source).files is Source.files:
                raise InvalidError(f"add_fields asks for the {what}, but the source is no Files. Leave it out.")
        times = pa.timestamp("us", "UTC")
        self.schema = pa.schema(
            {name: times if what == "ingest_time" else pa.string() for name, what in self._wanted.items()}
        )

    def check(self, fields: Sequence[str]) -> None:
        if taken := [name for name in self._wanted if name in fields]:
            raise InvalidError(f"add_fields names {names(taken)}, which the source has already. Choose another name.")

    def to(self, payload: pa.Table, rows: pa.Table, properties: Mapping[str, str]) -> pa.Table:
        for field, what in zip(self.schema, self._wanted.values(), strict=True):
            if what in _OF_FILES:
                paths = self._source.files(rows) or []
                values = pa.array(paths if what == "file_path" else map(posixpath.basename, paths), pa.string())
            else:
                value = self._constants.get(what) or properties.get(what.removeprefix(_PROPERTY).casefold())
                values = pa.repeat(pa.scalar(value, field.type), len(payload))
            payload = payload.append_column(field, values)
        return payload
