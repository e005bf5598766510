"""What the user says of a relation, in ``DbtProject``'s arguments and under ``meta.dgs`` in dbt's YAML."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, StrictBool, ValidationError

from airflow_provider_dgs.mapping.dbt.manifest import DbtNode
from airflow_provider_dgs.model.blanks import RANDOM
from airflow_provider_dgs.model.descriptions import Name, Names
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.subjects import normal_kind


class _Meta(BaseModel, extra="forbid", hide_input_in_errors=True):
    subjects: dict[Name, Names] | None = None
    identifies: Names | None = None
    exclude: StrictBool = False
    keep: StrictBool | None = None
    blank: Names | dict[Name, str | bool | int | float | None] | None = None


class _ColumnMeta(BaseModel, extra="forbid", hide_input_in_errors=True):
    subject: Name | None = None
    blank: StrictBool | Literal["random"] = False


@dataclass
class Declared:
    #: None if nothing is said. Empty if the relation has no personal data.
    subjects: dict[str, list[str]] | None = None
    identifies: set[str] = field(default_factory=set)
    is_excluded: bool = False
    is_kept: bool = False
    #: Whether its rows are to go even if those from which it is built stay.
    is_deleted: bool = False
    blank: dict[str, Any] = field(default_factory=dict)

    @property
    def is_impersonal(self) -> bool:
        return self.subjects == {}

    def add_subjects(self, subjects: dict[str, Any]) -> None:
        self.subjects = self.subjects or {}
        for kind, columns in subjects.items():
            listed = self.subjects.setdefault(normal_kind(kind), [])
            listed += [each for each in columns if each not in listed]

    def add_meta(self, node: DbtNode) -> None:
        inherited = [node.source_meta["dgs"]] if node.source_meta and "dgs" in node.source_meta else []
        for given in (*inherited, *node.metas):
            meta: _Meta = _checked(_Meta, given, repr(node.label))
            if meta.subjects is not None:
                self.add_subjects(meta.subjects)
            self.identifies.update(map(normal_kind, meta.identifies or ()))
            self.is_excluded |= meta.exclude
            self.is_kept |= meta.keep is True
            self.is_deleted |= meta.keep is False
            self.blank |= meta.blank if isinstance(meta.blank, dict) else dict.fromkeys(meta.blank or ())
        for name, column in node.columns.items():
            for given in column.metas:
                said: _ColumnMeta = _checked(_ColumnMeta, given, f"the column {name!r} of {node.label!r}")
                if said.subject:
                    self.add_subjects({said.subject: [name]})
                if said.blank:
                    self.blank[name] = RANDOM if said.blank == "random" else self.blank.get(name)
        if self.is_kept and self.blank:
            raise InvalidError(f"meta.dgs of {node.label!r} says both keep and blank. Remove one.")


def _checked(model: type[BaseModel], given: object, whose: str) -> Any:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
    key = str(problem["loc"][0])[:80] if problem["loc"] else None
    fault = "is no mapping" if key is None else f"has a wrong value for {key!r}: {problem['msg']}"
    fault = f"has the unknown key {key!r}" if problem["type"] == "extra_forbidden" else fault
    raise InvalidError(f"meta.dgs of {whose} {fault}. It takes {names(model.model_fields)}. Correct it, and compile.")
