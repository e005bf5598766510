"""What a plan says of one table: how a person's rows are found there, what becomes of them, and why."""

from __future__ import annotations

from dataclasses import dataclass, field

from airflow_provider_dgs.model.descriptions import Blank
from airflow_provider_dgs.model.ties import Ties
from airflow_provider_dgs.stores.sql.tables import Table


@dataclass
class TableRule:
    """A table or a materialized view. The latter can be searched by references, but tells nobody whose a key is."""

    table: Table
    #: Its identifier fields by kind, and the kinds that name one person.
    subjects: dict[str, list[str]] = field(default_factory=dict)
    identifies: list[str] = field(default_factory=list)
    ties: Ties = field(default_factory=Ties)
    #: The person's rows are deleted, unless they are blanked or kept as they are.
    blank: Blank | None = None
    is_kept: bool = False
    #: Why it may have rows of the person that cannot be found. Every certificate has this as an exception.
    gap: str = ""
    #: What a certificate has as an exception if rows were found here, such as that a seed's file still has them.
    caveat: str = ""
    #: For `dgs discover`, from a dbt project's plan: how its rows are found, and what is only a guess.
    reasons: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    #: Whether rows would be taken by an identifier field that is only guessed to be one.
    is_guessed: bool = False

    @property
    def finds_rows(self) -> bool:
        """Whether some of its rows can be a person's: by their identifiers, or by the rows that they belong to."""
        return bool(self.subjects or self.ties.owners)
