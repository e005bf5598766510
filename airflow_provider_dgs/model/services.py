"""Descriptions of stores that users' own code reaches."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from airflow_provider_dgs.model.description import Description, Name, Names
from airflow_provider_dgs.model.errors import InvalidError, cannot_be_used
from airflow_provider_dgs.model.places import Location

#: Stands for the key of a service that assigns ids, where the author gave it no name.
UNNAMED_KEY = ("(assigned)",)


class External(Description, frozen=True):
    """A system that your own functions read, write and delete from.

    :param name: What the ledger knows it by, in every DAG. Use one name for one set of records.
    :param key: The fields that identify a record there. If the service assigns ids, leave it out, or name a field
        that the items do not have.
    """

    name: Name
    key: Names | None = None

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name=name, **options)


class Resource(Description, frozen=True):
    """The protocol for a new kind of store. Subclass it, and name the class in an entry point.

    A subclass is a frozen pydantic model. Its fields are templated, shown in the UI and kept in the ledger, from which
    the deleter builds the object again. Secrets therefore belong in the connection.

    A key is the value of the one ``key`` field, or a dict of several, in the types that were written.
    """

    #: The name of its entry point in the group ``airflow_provider_dgs.resources``.
    kind: ClassVar[str]

    conn_id: Name | None = None
    key: Names | None = None

    def locate(self) -> str:
        """Say where the records are, such as ``host:port/database/collection``, whichever connection leads there.

        Raise if that place is missing or out of reach: its records must never pass for deleted.
        """
        raise lacks(self, "locate")

    def read(self) -> Iterable[Mapping[str, Any]]:
        """Yield every record, with its key fields."""
        raise lacks(self, "read")

    def write(self, records: list[dict[str, Any]]) -> None:
        """Store each record under its key. Nothing of an earlier record with that key may remain."""
        raise lacks(self, "write")

    def delete(self, keys: list[Any]) -> None:
        """Remove exactly these records. A key that has none is no error."""
        raise lacks(self, "delete")

    def exists(self, keys: list[Any]) -> Iterable[Any]:
        """Look in the store, and return those of the keys that have a record."""
        raise lacks(self, "exists")


def lacks(resource: Resource, method: str) -> InvalidError:
    return cannot_be_used(type(resource).__name__, f"it has no {method} method")


def external_named(name: str) -> Location:
    return Location("external", "", "", "", name)


def locate_external(described: object, argument: str) -> Location:
    """Identify the ``source`` or ``target`` of a decorated function."""
    if not isinstance(described, External):
        raise cannot_be_used(
            type(described).__name__,
            f"a function's {argument} must be an External. The operators read, write and delete the other kinds "
            "by themselves",
        )
    return external_named(described.name)
