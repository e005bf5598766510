"""What a store says of a dataset's fields, and of where they come from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location

#: How a field came from another: with its values untouched, by a known computation, or only going by their names.
Kind = Literal["copied", "computed", "inferred"]
#: How the step of a filter's mask begins.
MASKED = "masked by the filter"
#: The steps of SQL that do not hand a column's values on, or not for certain.
COMPUTED_IN_SQL, UNTRACED_SQL = "computed in SQL", "in SQL that could not be traced"
#: The property that says whether a view stores its rows.
MATERIALIZED = "materialized"
_CERTAINTY = ("copied", "computed", "inferred")


def weakest(*kinds: Kind) -> Kind:
    return max(kinds, key=_CERTAINTY.index)


class Site(NamedTuple):
    """A dataset, and the connection through which it was reached. A folder's name ends in a slash."""

    location: Location
    conn_id: str | None = None


class Step(NamedTuple):
    dag_id: str | None
    task_id: str | None
    what: str


class Origin(NamedTuple):
    """A stored field from which another comes."""

    site: Site
    field: str
    kind: Kind = "copied"
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Schema:
    site: Site
    #: The fields, each with its type if that is known.
    fields: Mapping[str, str | None]
    #: Whether it has no other fields.
    is_whole: bool = False
    properties: Mapping[str, str] = field(default_factory=dict)
    #: For a view, where each field comes from.
    origins: Mapping[str, Sequence[Origin]] | None = None


class Traced(NamedTuple):
    """Where a source's fields come from, and the datasets that it reads. A view follows its tables."""

    origins: Mapping[str, Sequence[Origin]]
    schemas: Sequence[Schema]
    #: Whether a row may be put together from several stored ones.
    is_joined: bool = False

    @classmethod
    def whole(cls, schema: Schema, fields: Sequence[str], behind: Sequence[Schema] = ()) -> Traced:
        return cls({name: [Origin(schema.site, name)] for name in fields}, [*behind, schema])


def checked_lineage(given: object) -> dict[str, list[str]]:
    """Check the argument ``field_lineage``, and give each result field a list of inputs."""
    if given is None:
        return {}
    pairs = given.items() if isinstance(given, Mapping) else [(None, None)]
    listed = {name: [inputs] if isinstance(inputs, str) else inputs for name, inputs in pairs}
    if not all(
        isinstance(inputs, (list, tuple)) and all(isinstance(each, str) for each in (name, *inputs))
        for name, inputs in listed.items()
    ):
        raise InvalidError(
            'field_lineage maps each result field to the input fields that it is made from, such as {"contact": '
            '"email", "name": ["first", "last"]}.'
        )
    return {str(name): list(inputs or ()) for name, inputs in listed.items()}
