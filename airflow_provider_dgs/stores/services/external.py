"""How the ledger knows an ``External``."""

from __future__ import annotations

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.services import External

KIND = "external"
#: Stands for the key of a service that assigns ids, where the author gave it no name.
UNNAMED_KEY = ("(assigned)",)


def location_of(name: str) -> Location:
    return Location(KIND, "", "", "", name)


def locate(described: object, argument: str) -> Location:
    if not isinstance(described, External):
        raise InvalidError(
            f"A function's {argument} must be an External, not a {type(described).__name__}. "
            "The operators read, write and delete the other kinds by themselves."
        )
    return location_of(described.name)
