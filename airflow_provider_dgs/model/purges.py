"""What to purge and by which ids, as DAG authors write it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal, NamedTuple

from pydantic import SerializeAsAny

from airflow_provider_dgs.model.dbt_projects import DbtProject
from airflow_provider_dgs.model.descriptions import Blank, Description, Files, Name, Names, StoredData
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.sql_text import split_columns
from airflow_provider_dgs.model.subjects import identifying_kinds

FIELD_PATH = "complianceSpec.identifierField"
#: The kind of an identifier field whose descriptor names none.
UNKNOWN = "unknown"
#: How many partitions are purged at once.
PARALLEL = 5


class Following(NamedTuple):
    """What a target that follows references says about them."""

    references: dict[str, str]
    mentions: dict[str, str]
    exclude: list[str]
    unsure: Sequence[str] = ()


class PurgeTarget(Description, frozen=True):
    """A table or folder from which the purger may delete rows, and how it finds a person's rows there.

    See docs/guides/purge.md, docs/guides/references.md and docs/guides/retention.md.

    :param resource: A resource such as a ``SqlTable`` or ``Files``, without ``where`` or ``columns``. A ``*`` in the
        last part of its name stands for several tables or folders.
    :param subjects: Whom each row is about. It maps a kind of identifier to a field or a list of fields, as in
        ``{"email": "address"}``.
    :param identifies: The kinds in ``subjects`` that name the same person, so that a request for one identifier also
        erases the others.
    :param descriptor: Instead of ``subjects``: a dataset descriptor, as a dict, as JSON or as the path of a file. With
        neither, it is read from the table's comment or from ``_descriptor.json`` in the folder, or else the fields are
        those that the catalog has tagged as subjects.
    :param exclude: Names that ``*`` does not stand for, and tables into which references are not followed. They may
        have ``*`` too.
    :param sparse: Accept JSON in which no row has an identifier field, and CSV files that lack such a column.
    :param on_revoke: For a table, a ``Blank`` to keep the rows and overwrite some columns.
    :param follow_references: For a table, also purge the rows of other tables that belong to the purged rows, such as a
        customer's orders and their lines.
    :param references: References whose rows belong to the row that they refer to, as in ``{"payments.order_id":
        "orders.id"}``: those without a foreign key, and those whose meaning is not clear.
    :param mentions: References, in the same form, whose rows are someone else's. Those rows stay, with the reference
        cleared.
    :param unsure: Columns that may refer to people's rows, as in ``"page_views.user_id"``. Unless ``references`` or
        ``mentions`` has such a column, it is not followed, and certificates name its table.
    :param expires_in: How long rows are kept after the time in ``expiry_field``. By default, for the approved retention
        period of the target's data product.
    :param expiry_field: The field of dates or times from which ``expires_in`` counts. With it, a target needs no
        subjects.
    """

    resource: SerializeAsAny[StoredData]
    subjects: dict[Name, Names] | None = None
    identifies: Names | None = None
    descriptor: Name | dict[str, Any] | None = None
    exclude: Names | None = None
    sparse: bool = False
    on_revoke: Literal["delete"] | Blank | None = None
    follow_references: bool = False
    references: dict[Name, Name] | None = None
    mentions: dict[Name, Name] | None = None
    unsure: Names | None = None
    expires_in: timedelta | None = None
    expiry_field: Name | None = None

    def __init__(self, resource: StoredData, **options: Any) -> None:
        _require_whole(resource)
        _require_period(options.get("expires_in"), options.get("expiry_field"))
        if isinstance(options.get("descriptor"), os.PathLike):
            options["descriptor"] = os.fspath(options["descriptor"])
        super().__init__(resource=resource, **options)
        if self.subjects is not None and (self.descriptor is not None or not self.subjects):
            raise InvalidError("A PurgeTarget takes either subjects, with at least one kind, or a descriptor.")
        identifying_kinds(self.subjects or (), self.identifies or ())
        self._check_table_options()

    def _check_table_options(self) -> None:
        own = getattr(self.resource, "on_revoke", None)
        if not hasattr(self.resource, "on_revoke") and (blank_of(self) or self.follow_references):
            raise InvalidError(
                "Only a SqlTable can be blanked, or have its references followed. Files lose whole rows."
            )
        if own and self.on_revoke and own != self.on_revoke:
            raise InvalidError("The PurgeTarget and its SqlTable differ in on_revoke. Give it only once.")
        if (self.references or self.mentions or self.unsure) and not self.follow_references:
            raise InvalidError(
                "references, mentions and unsure say how references are followed. Add follow_references=True."
            )
        for entries in (self.references or {}, self.mentions or {}):
            for text in (text for pair in entries.items() for text in pair if "{{" not in text):
                split_columns(text)


def blank_of(target: PurgeTarget) -> Blank | None:
    given = target.on_revoke or getattr(target.resource, "on_revoke", None)
    return given if isinstance(given, Blank) else None


def following_of(target: PurgeTarget) -> Following | None:
    own = Following(
        target.references or {}, target.mentions or {}, list(target.exclude or ()), list(target.unsure or ())
    )
    return own if target.follow_references else None


def _require_period(period: object, field: object) -> None:
    if period is not None and not (isinstance(period, timedelta) and period > timedelta(0)):
        raise InvalidError("expires_in must be a timedelta above zero, such as timedelta(days=30).")
    if period is not None and field is None:
        raise InvalidError("A PurgeTarget's expires_in needs expiry_field, since nothing else tells how old a row is.")


def _require_whole(resource: object) -> None:
    """Refuse a target that names only some rows or columns: the purger would delete what its author meant to keep."""
    if not isinstance(resource, StoredData):
        raise InvalidError(
            f"A purge target is a SqlTable, Files, a PurgeTarget or a DbtProject, not a {type(resource).__name__}."
        )
    if given := [name for name in ("where", "columns") if getattr(resource, name, None)]:
        raise InvalidError(
            f"The purger deletes whole rows wherever they are in a target, so that takes no {names(given)}. "
            "To keep some rows, give the job a PurgePolicy."
        )


@dataclass(frozen=True)
class IdTable:
    """Where the ids are, if they are not those of the erasure requests."""

    resource: StoredData
    column: str


@dataclass(frozen=True)
class Job:
    """The arguments of ``DgsPurgeOperator``, checked."""

    targets: tuple[PurgeTarget, ...]
    ids: IdTable | None = None
    kind: str | None = None
    field_path: str = FIELD_PATH
    backup_days: float | None = None
    backup_folder: Files | None = None
    #: Objects, classes or their dotted paths.
    policy: Any = None
    commit_policy: Any = None
    projects: tuple[DbtProject, ...] = ()

    @classmethod
    def of(cls, *, targets: Any, id_table: Any = None, id_column: Any = None, **options: Any) -> Job:
        listed = targets if isinstance(targets, (list, tuple)) else [] if targets is None else [targets]
        if not listed:
            raise InvalidError("There is nothing to purge. List tables or folders in targets, or give properties.")
        if (id_table is None) != (id_column is None):
            raise InvalidError("Give both id_table and id_column or, to purge by the erasure requests, neither.")
        if id_table is not None and not isinstance(id_table, StoredData):
            raise InvalidError(f"id_table must be a SqlTable or Files, not a {type(id_table).__name__}.")
        others = [each for each in listed if not isinstance(each, DbtProject)]
        job = cls(
            tuple(each if isinstance(each, PurgeTarget) else PurgeTarget(each) for each in others),
            None if id_table is None else IdTable(id_table, str(id_column)),
            projects=tuple(each for each in listed if isinstance(each, DbtProject)),
            **{name: value for name, value in options.items() if value is not None},
        )
        job._check_backups()
        job._check_expiry()
        if job.deriving and job.policy is not None:
            raise InvalidError(
                "A purge policy cannot be combined with follow_references or a DbtProject, since the rows that belong "
                "to a kept row would go. Blank or exclude what is to stay."
            )
        return job

    @property
    def deriving(self) -> set[str | None]:
        """The connections behind which references or dbt projects add targets."""
        followed = {each.resource.conn_id for each in self.targets if each.follow_references}
        return followed | {each.conn_id for each in self.projects}

    @property
    def has_expiry(self) -> bool:
        return any(each.expiry_field for each in self.targets)

    def _check_expiry(self) -> None:
        given = {"id_table": self.ids, "backup_days": self.backup_days, "policy": self.policy}
        if self.has_expiry and (others := [name for name, value in given.items() if value is not None]):
            raise InvalidError(
                f"expiry_field cannot be combined with {names(others)}: expiry goes by time alone, and keeps no "
                "backup. Give the targets that expire a job of their own."
            )

    def _check_backups(self) -> None:
        days, folder = self.backup_days, self.backup_folder
        if days is not None and (type(days) not in (int, float) or not 0 < days <= 3650):
            raise InvalidError(f"backup_days must be a number above 0 and at most 3,650, not {days!r}.")
        if folder is not None and (days is None or not isinstance(folder, Files)):
            raise InvalidError("backup_folder must be Files, and needs backup_days.")
        if days and (self.deriving or any(map(blank_of, self.targets))):
            raise InvalidError(
                "backup_days cannot be combined with Blank, follow_references or a DbtProject, since a restore could "
                "not tell whose the rows are. Look at a preview instead."
            )
        if days and folder is None and any(isinstance(each.resource, Files) for each in self.targets):
            raise InvalidError("Backups of files need a backup_folder, outside the folders that are purged.")
