"""Who is asking, and what they may see. A route names the rights that it needs by the type of its ``visit``."""

from __future__ import annotations

from collections import defaultdict
from functools import cache, cached_property, partial
from typing import Annotated, Any, cast

from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.auth.managers.models.resource_details import DagAccessEntity, DagDetails
from airflow.api_fastapi.core_api.security import GetUserDep
from airflow.models import DagModel
from fastapi import Depends, HTTPException, Request

from airflow_provider_dgs.catalog.api import Catalog
from airflow_provider_dgs.catalog.editor import Author
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.session import Session
from airflow_provider_dgs.catalog.sight import Bounds
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.overview import Counted
from airflow_provider_dgs.web import metadata

#: No DAG can have this id, so only a right to all DAGs covers it.
_ANY_DAG = "dgs:any"


class Visit:
    """One request of someone who is logged in."""

    def __init__(self, request: Request, user: GetUserDep) -> None:
        self.request = request
        self.user = user
        self.name: str = user.get_name()
        self._manager = get_auth_manager()
        self._counts: dict[str, Counted] = {}
        request.state.dgs_visit = self  # an error's page shows the menu too
        self._check()

    def _check(self) -> None:
        """Raise if the user lacks this kind's rights."""

    @cached_property
    def ledger(self) -> Ledger:
        ledger: Ledger = self.request.app.state.ledgers.ledger()
        return ledger

    @cached_property
    def is_operator(self) -> bool:
        """Of Airflow's own roles, Op and Admin may edit variables. No auth manager has rights of our own."""
        return bool(self._manager.is_authorized_variable(method="PUT", user=self.user))

    @cached_property
    def _dags(self) -> set[str]:
        return set(self._manager.get_authorized_dag_ids(user=self.user))

    @cached_property
    def sees_all(self) -> bool:
        may = self._manager.is_authorized_dag(method="GET", details=DagDetails(id=_ANY_DAG), user=self.user)
        return bool(may) and self._dags >= metadata.dag_ids()  # teams take DAGs out of a right to all

    @property
    def is_officer(self) -> bool:
        return self.is_operator and self.sees_all

    def reads(self, dag_id: str | None) -> bool:
        return self.sees_all or dag_id in self._dags

    def reads_logs(self, dag_id: str) -> bool:
        details = DagDetails(id=dag_id, team_name=DagModel.get_team_name(dag_id))
        asked: dict[str, Any] = {"access_entity": DagAccessEntity.TASK_LOGS, "details": details, "user": self.user}
        return bool(self._manager.is_authorized_dag(method="GET", **asked))

    @cached_property
    def dags_by_context(self) -> dict[str, list[str]]:
        """The DAGs that the user may read, by the contexts in which their tasks have worked.

        Whoever may trigger a DAG can put any context in its conf, so that counts only if the DAG's param offers it.
        """
        uses = [each for each in self.ledger.tasks.uses_of_contexts() if self.reads(each.dag_id)]
        shape, found = cache(partial(metadata.shape, self.request.app.state.airflow.dag_bag)), defaultdict(set)
        for context, dag_id, named in uses:
            if named or self.sees_all or ((own := shape(dag_id)) and context in (own.context, *own.choices)):
                found[context].add(dag_id)
        return {context: sorted(dags) for context, dags in found.items()}

    @property
    def contexts(self) -> set[str] | None:
        """Those that the user may see, or None for all."""
        return None if self.sees_all else set(self.dags_by_context)

    def sees(self, context: str | None) -> bool:
        return self.sees_all or context in self.dags_by_context

    def as_overseer(self) -> Overseer | None:
        """For a page that shows more to those who may see it."""
        return cast("Overseer", self) if self.sees_all else None

    @cached_property
    def _in_catalog(self) -> tuple[Author, Bounds | None]:
        how = "REST API" if "/api/v1/" in self.request.url.path else "UI"
        bounds = None if self.sees_all else Bounds(self.dags_by_context, self.reads)
        return Author(self.name, how, user=self.name), bounds

    @property
    def catalog(self) -> Catalog:
        return Catalog(self.ledger, *self._in_catalog)

    def catalog_session(self, ledger: Ledger) -> Session:
        return Session(Entries(ledger), *self._in_catalog)

    def counted(self, name: str) -> Counted:
        """The rows of a count that the user may see. Each starts with a context."""
        if name not in self._counts:
            found = self.ledger.overview.counted(name)
            self._counts[name] = found._replace(rows=[row for row in found.rows if self.sees(row[0])])
        return self._counts[name]


class Operator(Visit):
    """May look up subjects."""

    def _check(self) -> None:
        super()._check()
        if not self.is_operator:
            raise HTTPException(403, "This needs the rights of an operator or an admin. Ask Airflow's administrator.")

    def record_look(self, action: str, subjects: dict[str, Any]) -> None:
        """Call it before showing what was found. Neither the values nor their kinds, as typed, are kept."""
        count = sum(len(values) if isinstance(values, list) else 1 for values in subjects.values())
        self.ledger.audit.record(self.name, action, "subject", "", {"subjects": count})


class Overseer(Visit):
    """May see what spans all contexts."""

    def _check(self) -> None:
        super()._check()
        if not self.sees_all:
            raise HTTPException(
                403, "This spans all contexts, so it needs the right to read every DAG. Ask Airflow's administrator."
            )


class Officer(Operator, Overseer):
    """May change what spans all contexts."""


AnyVisit = Annotated[Visit, Depends(Visit)]
OperatorVisit = Annotated[Operator, Depends(Operator)]
OverseerVisit = Annotated[Overseer, Depends(Overseer)]
OfficerVisit = Annotated[Officer, Depends(Officer)]
