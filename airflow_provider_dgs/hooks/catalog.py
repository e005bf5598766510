"""``DgsHook``'s methods for the catalog."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from airflow.sdk import get_current_context

from airflow_provider_dgs.hooks.base import LedgerAccess, LedgerHook, system_user
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import task_in_words

# The core is imported only when it is used, because every DAG file imports this module.
if TYPE_CHECKING:
    from airflow_provider_dgs.catalog.api import Catalog
    from airflow_provider_dgs.runtime.workspace import Workspace

#: Set while one of this provider's operators works.
WORKING: ContextVar[Workspace | None] = ContextVar("dgs_working", default=None)


@dataclass(frozen=True)
class CurrentRun:
    #: The run's entity, to tag and show like any other.
    entity: dict[str, str]
    #: By task id, the counts of its governed tasks that have ended, summed over their mapped instances.
    counts: dict[str, dict[str, int]]
    #: In a governed task, each field of its inputs with its type, and with its tags in lower case.
    types: dict[str, str | None]
    tags: dict[str, list[str]]


def _running() -> Any:
    try:
        return get_current_context()["ti"]
    except RuntimeError:
        return None


def catalog_of(access: LedgerAccess, how: str, team: str | None) -> Catalog:
    """The catalog, for the running task or the operating system's user. The audit trail says ``how`` they came."""
    from airflow_provider_dgs.catalog.api import Catalog
    from airflow_provider_dgs.catalog.editor import Author

    if (ti := _running()) is None:
        return Catalog(access.ledger, Author(system_user(), how, team=team))
    if team is not None:
        raise InvalidError("A task acts for the teams that list its DAG. Leave out team=.")
    return Catalog(access.ledger, Author(task_in_words(ti.dag_id, ti.task_id, ti.run_id), how, ti.dag_id))


class CatalogMethods(LedgerHook):
    def catalog(self, *, team: str | None = None) -> Catalog:
        """Tags, templates, search and lineage. In a task, it acts for the teams that have the DAG.

        :param team: Outside a task, act for this team, and so change only what it owns.
        """
        return catalog_of(self._access, "hook", team)

    def current_run(self) -> CurrentRun:
        """What is known of the DAG run so far. Each call asks the ledger, so keep it out of a loop over items."""
        from airflow_provider_dgs.catalog.batch_tags import tags_of
        from airflow_provider_dgs.records import tables

        if (ti := _running()) is None:
            raise InvalidError("There is no current run outside a task. Name one as dag=DAG_ID,run=RUN_ID.")
        counts = defaultdict[str, Counter[str]](Counter)
        for task_id, account in self._access.ledger.tasks.accounts(ti.dag_id, ti.run_id):
            counts[task_id].update(json.loads(account)["counts"])
        inputs = work.inputs if (work := WORKING.get()) else []
        return CurrentRun(
            entity={"dag": ti.dag_id, "run": ti.run_id},
            counts={task_id: dict(own) for task_id, own in counts.items()},
            types={name: kind for batch in inputs for name, kind in tables.types_in(batch.schema).items()},
            tags={name: sorted(own) for name, own in tags_of(work, inputs).items()} if work else {},
        )
