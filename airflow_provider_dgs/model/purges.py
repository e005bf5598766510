"""What to purge and by which ids, as DAG authors write it."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

from pydantic import SerializeAsAny

from airflow_provider_dgs.model.description import Description, Name, Names, StoredData
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.subjects import identifying_kinds

FIELD_PATH = "complianceSpec.identifierField"
#: How many partitions are purged at once.
PARALLEL = 5


class PurgeTarget(Description, frozen=True):
    """An entry in the purger's allow-list.

    :param resource: A table, a file or a folder. A ``*`` in the last part of its name stands for several.
    :param subjects: Whom each row is about: a kind, such as ``email``, to a field or a list of fields.
    :param identifies: The kinds that name one person, so that a request for one also erases the others.
    :param descriptor: Instead of ``subjects``: a dataset descriptor, as a dict, as JSON or as the path of a file.
        With neither, it is read from the table's comment or from ``_descriptor.json`` in the folder, or else the
        fields are those that the catalog has tagged as subjects.
    :param exclude: Names that ``*`` does not stand for. They may have ``*`` too.
    :param sparse: Accept JSON in which no row has the identifier field.
    """

    resource: SerializeAsAny[StoredData]
    subjects: dict[Name, Names] | None = None
    identifies: Names | None = None
    descriptor: Name | dict[str, Any] | None = None
    exclude: Names | None = None
    sparse: bool = False

    def __init__(self, resource: StoredData, **options: Any) -> None:
        _require_whole(resource)
        if isinstance(options.get("descriptor"), os.PathLike):
            options["descriptor"] = os.fspath(options["descriptor"])
        super().__init__(resource=resource, **options)
        if self.subjects is not None and (self.descriptor is not None or not self.subjects):
            raise InvalidError("A PurgeTarget takes either subjects, with at least one kind, or a descriptor.")
        identifying_kinds(self.subjects or (), self.identifies or ())


def _require_whole(resource: object) -> None:
    """An option that is ignored would let the purger delete what the author meant to keep."""
    if not isinstance(resource, StoredData):
        raise InvalidError(f"A purge target is a SqlTable, Files or a PurgeTarget, not a {type(resource).__name__}.")
    given = [name for name in ("where", "columns") if getattr(resource, name, None)]
    if getattr(resource, "on_revoke", None) not in (None, "delete"):
        given.append("on_revoke")
    if given:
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

    @classmethod
    def of(cls, *, targets: Any, id_table: Any = None, id_column: Any = None, **options: Any) -> Job:
        listed = targets if isinstance(targets, (list, tuple)) else [] if targets is None else [targets]
        if not listed:
            raise InvalidError("There is nothing to purge. List tables or folders in targets, or give properties.")
        if (id_table is None) != (id_column is None):
            raise InvalidError("Give both id_table and id_column or, to purge by the erasure requests, neither.")
        if id_table is not None and not isinstance(id_table, StoredData):
            raise InvalidError(f"id_table must be a SqlTable or Files, not a {type(id_table).__name__}.")
        job = cls(
            tuple(each if isinstance(each, PurgeTarget) else PurgeTarget(each) for each in listed),
            None if id_table is None else IdTable(id_table, str(id_column)),
            **{name: value for name, value in options.items() if value is not None},
        )
        job._check_backups()
        return job

    def _check_backups(self) -> None:
        days, folder = self.backup_days, self.backup_folder
        if days is not None and (type(days) not in (int, float) or not 0 < days <= 3650):
            raise InvalidError(f"backup_days must be a number above 0 and at most 3,650, not {days!r}.")
        if folder is not None and (days is None or not isinstance(folder, Files)):
            raise InvalidError("backup_folder must be Files, and needs backup_days.")
        if days and folder is None and any(isinstance(each.resource, Files) for each in self.targets):
            raise InvalidError("Backups of files need a backup_folder, outside the folders that are purged.")
