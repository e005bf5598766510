"""All that is needed to purge one table or folder, in the form that the ledger keeps."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.purges import IdTable
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.stores.registry import dump, load

#: The kind of an identifier field whose descriptor names none.
UNKNOWN = "unknown"


@dataclass(frozen=True)
class Spec:
    resource: SqlTable | Files
    subjects: Mapping[str, list[str]]
    identifies: list[str]
    sparse: bool = False
    #: The id table and the kind of its ids, unless it goes by the erasure requests.
    ids: IdTable | None = None
    kind: str | None = None
    backup_days: float | None = None
    backup_folder: Files | None = None
    #: Whether it has policies of its own, which only its DAG can supply.
    custom: bool = False

    @property
    def fields(self) -> list[tuple[str, str]]:
        """Each identifier field, after its kind."""
        return [(kind, name) for kind, names in self.subjects.items() for name in names]

    @property
    def ids_key(self) -> str:
        """Tells this job's work on a resource from that of jobs with other ids."""
        if self.ids is None:
            return ""
        own = {name: value for name, value in dump(self.ids.resource).items() if name != "where"}
        return json.dumps([own, self.ids.column], sort_keys=True)

    def dump(self) -> dict[str, Any]:
        return vars(self) | {
            "resource": dump(self.resource),
            "ids": self.ids and [dump(self.ids.resource), self.ids.column],
            "backup_folder": self.backup_folder and dump(self.backup_folder),
        }

    @classmethod
    def load(cls, fields: Mapping[str, Any]) -> Spec:
        ids, folder = fields["ids"], fields["backup_folder"]
        loaded = {
            "resource": load(fields["resource"]),
            "ids": ids and IdTable(load(ids[0]), ids[1]),
            "backup_folder": folder and load(folder),
        }
        return cls(**{**fields, **loaded})


def require_same(known: Location, now: Location) -> None:
    if now != known:
        was, there = (f"{each} (server {each.server})" if each.server else str(each) for each in (known, now))
        raise InvalidError(
            f"The purge target is {was}, but its name and connection now lead to {there}. Point them back or, if it "
            "moved for good, use `dgs purge unregister` and run its DAG again."
        )
