"""The purger's operator."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from airflow.sdk import conf

from airflow_provider_dgs.model.dbt_projects import DbtProject
from airflow_provider_dgs.model.descriptions import Files, SqlTable
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.job_files import job_file_arguments
from airflow_provider_dgs.model.purges import Job, PurgeTarget
from airflow_provider_dgs.operators.base import DgsOperator, flag

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.runtime.workspace import Workspace

#: The arguments that make up a ``Job``.
JOB = ("targets", "id_table", "id_column", "kind", "field_path", "backup_days", "backup_folder")
POLICIES = ("policy", "commit_policy")
_Entry = PurgeTarget | SqlTable | Files | DbtProject


def with_properties(arguments: dict[str, Any], properties: Any, warehouse: object) -> dict[str, Any]:
    """The arguments that were given, and those that a properties file stands for."""
    given = {name: value for name, value in arguments.items() if value is not None}
    if properties is None:
        if warehouse is not None:
            raise InvalidError("warehouse only says where the tables of a properties file are. Give properties too.")
        return given
    read = job_file_arguments(properties, warehouse)
    if twice := read.keys() & given.keys():
        raise InvalidError(f"The properties file gives {names(sorted(twice))} already. Leave that argument out.")
    return given | read


class DgsPurgeOperator(DgsOperator):
    """Delete people's rows from tables and files that were never tracked, all in one task.

    ``purge_dag`` does the same with a mapped task for each partition. See docs/guides/purge.md.

    :param targets: Where rows may be deleted: a ``PurgeTarget``, a ``DbtProject``, a resource such as a ``SqlTable`` or
        ``Files``, or a list of them. (templated)
    :param id_table: A ``SqlTable`` or ``Files`` that lists the identifiers to purge. Without it, the task purges the
        people of the erasure requests, and registers its targets so that maintenance purges them for later requests.
        (templated)
    :param id_column: The column of ``id_table`` that has the identifiers.
    :param kind: The kind of those identifiers, such as ``"email"``. It is also the kind of a target's identifier field
        if its descriptor names none.
    :param field_path: The path at which a dataset descriptor names the identifier field. By default
        ``complianceSpec.identifierField``.
    :param properties: The path of a Gobblin job file, instead of the arguments that the file stands for.
    :param warehouse: Where the job file's tables are: a SQL connection's id, or ``Files`` for a folder of databases.
    :param preview: Only count the rows, and change nothing. (templated)
    :param recheck: Also search for the people of requests that the targets have served already. (templated)
    :param backup_days: Keep a backup of what is purged for this many days, at most 3,650. By default no backup is made.
    :param backup_folder: The ``Files`` folder for backups of files, outside the folders that are purged. (templated)
    :param policy: Decides which of the matching rows go: a ``PurgePolicy``, a subclass of it, or the dotted path of
        one.
    :param commit_policy: Decides whether a validated result is committed: a ``CommitPolicy``, given in the same ways.
    :return: A dict that counts the ``rows`` removed, those ``spared`` for legal holds and those ``kept``, with a report
        on each of the ``targets``.
    """

    template_fields: Sequence[str] = (
        *DgsOperator.template_fields,
        *("targets", "id_table", "preview", "recheck", "backup_folder"),
    )

    def __init__(
        self,
        *,
        targets: _Entry | Sequence[_Entry] | None = None,
        id_table: SqlTable | Files | None = None,
        id_column: str | None = None,
        kind: str | None = None,
        field_path: str | None = None,
        properties: str | os.PathLike[str] | None = None,
        warehouse: str | Files | None = None,
        preview: bool | str = False,
        recheck: bool | str = False,
        backup_days: float | None = None,
        backup_folder: Files | None = None,
        policy: Any = None,
        commit_policy: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.targets = targets
        self.id_table = id_table
        self.id_column = id_column
        self.kind = kind
        self.field_path = field_path
        self.properties = properties
        self.warehouse = warehouse
        self.preview = preview
        self.recheck = recheck
        self.backup_days = backup_days
        self.backup_folder = backup_folder
        self.policy = policy
        self.commit_policy = commit_policy

    def _job(self) -> Job:
        given = {name: getattr(self, name) for name in (*JOB, *POLICIES)}
        given |= {name: value.policy for name, value in given.items() if isinstance(value, NamedPolicy)}
        arguments = with_properties(given, self.properties, self.warehouse)
        arguments.pop("parallel", None)
        return Job.of(**{"targets": None, **arguments})

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.purge import jobs

        return jobs.purge(
            work, self._job(), preview=flag("preview", self.preview), recheck=flag("recheck", self.recheck)
        )


class NamedPolicy:
    """Gives a policy a fixed text, since Airflow saves mapped arguments as text and an address changes the DAG."""

    def __init__(self, policy: object) -> None:
        self.policy = policy

    def __repr__(self) -> str:
        name = getattr(self.policy, "__name__", type(self.policy).__name__)
        return self.policy if isinstance(self.policy, str) else name


class PlanPurge(DgsPurgeOperator):
    """The first task of ``purge_dag``: it divides the job into shares, one for each mapped task."""

    custom_operator_name = "DgsPurgeOperator"

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.purge import jobs

        if flag("preview", self.preview):  # which keeps nothing in the ledger, so it cannot be shared out
            return [{"purge": "preview", "label": "preview"}]
        most = conf.getint("core", "max_map_length", fallback=1024)
        return jobs.plan(work, self._job(), most, recheck=flag("recheck", self.recheck))


class PurgeShare(DgsPurgeOperator):
    """Purges one of the shares that ``PlanPurge`` has made."""

    custom_operator_name = "DgsPurgeOperator"

    def __init__(self, *, share: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.share = share

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.purge import jobs

        job = self._job()
        if self.share["purge"] == "preview":
            return jobs.purge(work, job, preview=True, recheck=flag("recheck", self.recheck))
        return jobs.run_share(work, self.share, job.policy, job.commit_policy)


class ExpireRows(DgsPurgeOperator):
    """Removes the targets' rows that are past their retention period."""

    custom_operator_name = "DgsPurgeOperator"

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.purge import jobs

        # A preview has registered nothing, and its one task counts the expired rows too.
        return None if flag("preview", self.preview) else jobs.expire(work, self._job())
