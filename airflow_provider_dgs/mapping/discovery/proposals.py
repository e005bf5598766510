"""What is proposed for the DAG. Whatever has a ``check`` is a guess, and deletes nothing as it is written."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from airflow_provider_dgs.mapping.layout import ForeignKey
from airflow_provider_dgs.model.descriptions import Blank
from airflow_provider_dgs.stores.sql.tables import Table


class Offer(NamedTuple):
    """An identifier field that is commented out."""

    kind: str
    column: str
    check: str


@dataclass(eq=False)
class ReferenceLine:
    """A line of ``references`` or, unless it ``belongs``, of ``mentions``."""

    key: ForeignKey
    belongs: bool
    why: str
    check: str = ""
    is_active: bool = True


@dataclass(eq=False)
class ProposedTarget:
    """A ``PurgeTarget``. It is commented out unless it has subjects."""

    table: Table
    subjects: dict[str, str] = field(default_factory=dict)
    identifies: list[str] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    follows: bool = True
    #: If each row is a person: the kind of its key, and that column if it has one.
    kind: str | None = None
    key: str | None = None
    #: Why its kind may be the wrong one.
    check: str = ""
    #: The table of people whose rows it repeats.
    original: ProposedTarget | None = None
    entries: list[ReferenceLine] = field(default_factory=list)
    exclude: list[Table] = field(default_factory=list)


class Keeping(NamedTuple):
    """How a table's rows could be kept instead of deleted."""

    table: Table
    why: str
    blank: Blank | None


@dataclass
class ProjectProposal:
    """A ``DbtProject``."""

    manifest: str
    subjects: dict[str, dict[str, str]] = field(default_factory=dict)
    identifies: list[str] = field(default_factory=list)
    #: By the name that dbt has for the table.
    offers: list[tuple[str, Offer]] = field(default_factory=list)
    #: The names of what is left alone until someone has checked it, each with why.
    exclude: dict[str, str] = field(default_factory=dict)
    #: Why its purge cannot be planned as it stands.
    refusal: str = ""
