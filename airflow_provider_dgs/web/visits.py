"""Who is asking, and what of the ledger they may see. A route names its rights by the type of its ``visit``."""

from __future__ import annotations

import time
from collections import defaultdict
from functools import cache, cached_property, partial
from typing import Annotated, Any, cast

from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.auth.managers.models.resource_details import ConnectionDetails, DagAccessEntity, DagDetails
from airflow.api_fastapi.core_api.security import GetUserDep
from airflow.configuration import conf
from airflow.models import Connection, DagModel
from fastapi import Depends, HTTPException, Request

from airflow_provider_dgs.catalog.api import Catalog
from airflow_provider_dgs.catalog.editor import Author
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.rights import Bounds, CatalogSession
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from airflow_provider_dgs.hooks.lookup import find_connection
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.overview import Counted
from airflow_provider_dgs.model.defaults import CONN_ID
from airflow_provider_dgs.model.errors import DgsError, RetryableError
from airflow_provider_dgs.web import metadata

#: After this long, the ledger's schema version and secret are checked again.
_TRUSTED_SECONDS = 60
#: No DAG can have this id, so only a right to all DAGs covers it.
_ANY_DAG = "dgs:any"


class NoLedgerError(RetryableError):
    def __init__(self, title: str, message: str) -> None:
        super().__init__(message)
        self.title = title


def ledger_conn_id() -> str:
    return conf.get("dgs", "ui_conn_id", fallback=CONN_ID) or CONN_ID


class Ledgers:
    """Keeps the ledger open between requests, for as long as its connection stays the same."""

    _open: tuple[Ledger, float] | None = None

    def ledger(self) -> Ledger:
        """Give the open ledger. One that is replaced closes itself once its last request has ended."""
        try:
            settings, kept = LedgerAccess(ledger_conn_id()).settings(), self._open
            if kept is None or kept[0].settings != settings or time.monotonic() > kept[1]:
                self._open = kept = Ledger(settings), time.monotonic() + _TRUSTED_SECONDS
        except DgsError as error:
            title = "The ledger is not available" if find_connection(ledger_conn_id()) else "There is no ledger yet"
            raise NoLedgerError(title, str(error)) from None
        return kept[0]


class Visit:
    """One request of someone who is logged in."""

    def __init__(self, request: Request, user: GetUserDep) -> None:
        self.request = request
        self.user = user
        self.name: str = user.get_name()
        self._manager = get_auth_manager()
        self._counts: dict[str, Counted] = {}
        self.dag_bag = request.app.state.airflow.dag_bag
        #: Describes a DAG's latest version, whether or not the user may read it.
        self.declared_dag = cache(partial(metadata.declared_dag, self.dag_bag))
        request.state.dgs_visit = self  # an error's page shows the menu too
        self._check()

    def _check(self) -> None:
        """Raise if the user lacks the rights that this class of visit stands for."""

    @cached_property
    def ledger(self) -> Ledger:
        ledger: Ledger = self.request.app.state.ledgers.ledger()
        return ledger

    @cached_property
    def is_operator(self) -> bool:
        """Whether the user may edit variables, as Op and Admin may. No auth manager knows rights of this provider."""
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
        return self._may(dag_id, method="GET", access_entity=DagAccessEntity.TASK_LOGS)

    def may_trigger(self, dag_id: str) -> bool:
        return self._may(dag_id, method="POST", access_entity=DagAccessEntity.RUN)

    def may_unpause(self, dag_id: str) -> bool:
        return self._may(dag_id, method="PUT")

    def _may(self, dag_id: str, **asked: Any) -> bool:
        details = DagDetails(id=dag_id, team_name=DagModel.get_team_name(dag_id))
        return bool(self._manager.is_authorized_dag(details=details, user=self.user, **asked))

    def may_use(self, conn_id: str) -> bool:
        """Whether the user may edit a connection, and so could reach what is behind it anyway."""
        details = ConnectionDetails(conn_id=conn_id, team_name=Connection.get_team_name(conn_id))
        return bool(self._manager.is_authorized_connection(method="PUT", details=details, user=self.user))

    @cached_property
    def dags_by_context(self) -> dict[str, list[str]]:
        """The DAGs that the user may read, by the contexts in which their tasks have worked.

        Whoever may trigger a DAG can put any context in its conf, so that counts only if the DAG's param offers it.
        """
        uses = [each for each in self.ledger.tasks.uses_of_contexts() if self.reads(each.dag_id)]
        found = defaultdict(set)
        for context, dag_id, named in uses:
            if (
                named
                or self.sees_all
                or ((dag := self.declared_dag(dag_id)) and context in (dag.context, *dag.choices))
            ):
                found[context].add(dag_id)
        return {context: sorted(dags) for context, dags in found.items()}

    @property
    def contexts(self) -> set[str] | None:
        """The contexts that the user may see, or None for all."""
        return None if self.sees_all else set(self.dags_by_context)

    def sees(self, context: str | None) -> bool:
        return self.sees_all or context in self.dags_by_context

    def as_overseer(self) -> Overseer | None:
        """Give this visit as an overseer's, if the user is one, for a page that shows more to those."""
        return cast("Overseer", self) if self.sees_all else None

    @cached_property
    def _in_catalog(self) -> tuple[Author, Bounds | None]:
        how = "REST API" if "/api/v1/" in self.request.url.path else "UI"
        bounds = None if self.sees_all else Bounds(self.dags_by_context, self.reads)
        return Author(self.name, how, user=self.name), bounds

    @property
    def catalog(self) -> Catalog:
        return Catalog(self.ledger, *self._in_catalog)

    def catalog_session(self, ledger: Ledger) -> CatalogSession:
        return CatalogSession(Entries(ledger), *self._in_catalog)

    def counted(self, name: str) -> Counted:
        """The rows of a count that the user may see. Each starts with a context."""
        if name not in self._counts:
            found = self.ledger.overview.counted(name)
            self._counts[name] = found._replace(rows=[row for row in found.rows if self.sees(row[0])])
        return self._counts[name]


class Operator(Visit):
    """The visit of someone who may look up subjects."""

    def _check(self) -> None:
        super()._check()
        if not self.is_operator:
            raise HTTPException(403, "This needs the rights of an operator or an admin. Ask Airflow's administrator.")

    def record_look(self, action: str, subjects: dict[str, Any]) -> None:
        """Record a look-up of subjects, before showing what was found. Neither values nor typed kinds are kept."""
        count = sum(len(values) if isinstance(values, list) else 1 for values in subjects.values())
        self.ledger.audit.record(self.name, action, "subject", "", {"subjects": count})


class Overseer(Visit):
    """The visit of someone who may see what spans all contexts."""

    def _check(self) -> None:
        super()._check()
        if not self.sees_all:
            raise HTTPException(
                403, "This spans all contexts, so it needs the right to read every DAG. Ask Airflow's administrator."
            )


class Officer(Operator, Overseer):
    """The visit of someone who may change what spans all contexts."""


AnyVisit = Annotated[Visit, Depends(Visit)]
OperatorVisit = Annotated[Operator, Depends(Operator)]
OverseerVisit = Annotated[Overseer, Depends(Overseer)]
OfficerVisit = Annotated[Officer, Depends(Officer)]
