"""``track``: govern an operator that copies data by itself."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TypeVar

from airflow.sdk import BaseOperator
from airflow.sdk.definitions.mappedoperator import MappedOperator
from airflow.sdk.exceptions import AirflowFailException, TaskAwaitingInput, TaskDeferred

from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from airflow_provider_dgs.model.defaults import CONN_ID
from airflow_provider_dgs.model.descriptions import Description, Files, SqlTable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.schemas import checked_lineage
from airflow_provider_dgs.model.tracking import Tracking
from airflow_provider_dgs.operators.base import DgsOperator, open_workspace, reported, safely

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.model.accounts import Account
    from airflow_provider_dgs.pipeline.track.session import TrackedTry
    from airflow_provider_dgs.runtime.workspace import Workspace

_T = TypeVar("_T")
_On = str | Sequence[str] | Mapping[str, str]
#: The attribute through which the trackings of one operator share an account.
_ACCOUNT = "_dgs_account"


def track(
    operator: _T,
    *,
    reads: SqlTable | Files | Sequence[SqlTable | Files],
    writes: SqlTable | Files,
    on: _On | Sequence[_On] | None = None,
    overwrites: bool | None = None,
    other_contexts: str | None = None,
    field_lineage: Mapping[str, str | Sequence[str]] | None = None,
    dgs_conn_id: str = CONN_ID,
    dgs_context: str | None = None,
    custodian: str | None = None,
) -> _T:
    """Govern an operator that copies data by itself, such as an ``INSERT … SELECT``, so that erasure reaches its rows.

    The operator runs as before. Afterwards, each row that it wrote is linked by key to the rows that it came from. An
    operator that is deferrable or expanded is refused. See docs/guides/track.md.

    :param operator: An operator, or the result of calling a ``@task`` function.
    :param reads: The ``SqlTable`` or ``Files`` that the operator copies from, or a list of them. (templated)
    :param writes: The ``SqlTable`` or ``Files`` that the operator writes. (templated)
    :param on: The target's columns that contain a source's key. Give a name or a list of names if they are named as in
        the source, or else a mapping of target column to key column. With several ``reads``, give a list with an entry
        for each.
    :param overwrites: True if every run writes afresh each row that has a source, and False if no run changes a row
        that exists. It counts only where the store and the operator's ``sql`` do not show that.
    :param other_contexts: What to do with source rows that another context wrote: ``"link"`` derives from them, and
        ``"ignore"`` does not.
    :param field_lineage: Maps a column of the target to the source columns that it is made from. Other columns are
        traced through the operator's ``sql``, or matched by name.
    :param dgs_conn_id: The Airflow connection of the ledger. (templated)
    :param dgs_context: The task's context. By default the DAG's ``dgs.context`` param, or else the DAG id. (templated)
    :param custodian: The system that has the items. By default the DAG's ``dgs.custodian`` param, or else ``airflow``.
        (templated)
    :return: ``operator`` itself.
    """
    task = _trackable(operator)
    said = replace(
        Tracking.of(reads, writes, on, overwrites, other_contexts), field_lineage=checked_lineage(field_lineage)
    )
    inner = vars(task).get("execute")
    if inner is not None and not isinstance(inner, _Tracked):
        raise InvalidError(f"Something has replaced the execute method of {task.task_id!r}, so it cannot be tracked.")
    if inner and writes in inner.targets:
        raise InvalidError(f"{task.task_id!r} is tracked for that target already. Name all its sources in one reads.")
    vars(task)["execute"] = _Tracked(said, dgs_conn_id, dgs_context, custodian, inner)
    return operator


def _trackable(given: object) -> BaseOperator:
    task = getattr(given, "operator", None) if hasattr(given, "iter_references") else given
    if isinstance(task, MappedOperator):
        raise InvalidError(
            f"{task.task_id!r} is expanded, and track() cannot follow it into its instances. Track it inside a "
            "@task_group and expand that."
        )
    if not isinstance(task, BaseOperator):
        raise InvalidError(
            f"track() takes an operator, or the result of calling a @task function, not a {type(given).__name__}."
        )
    if isinstance(task, DgsOperator):
        raise InvalidError(f"{task.task_id!r} records its own copies. Leave out track().")
    if getattr(task, "deferrable", False) or task.start_from_trigger:
        raise InvalidError(
            f"{task.task_id!r} is deferrable, so it would write while no task is there to track it. "
            "Give it deferrable=False."
        )
    return task


@dataclass(frozen=True)
class _Tracked:
    """Stands in for ``execute`` on one operator, whose class, serialised form and other methods stay as they are.

    Airflow runs a rendered copy of the operator, so this keeps no reference to it, and takes it from the context.
    """

    said: Tracking
    dgs_conn_id: str
    dgs_context: str | None
    custodian: str | None
    #: The tracking of another of the operator's targets.
    inner: _Tracked | None

    @property
    def targets(self) -> list[object]:
        return [self.said.writes, *(self.inner.targets if self.inner else ())]

    def __call__(self, context: Context) -> Any:
        task: Any = context["task"]
        if vars(task).get("execute") is not self:
            raise AirflowFailException("A tracked operator must be a task of its own, and not be run by another.")
        vars(task).pop("execute")  # an operator may call its own execute again
        if self.inner:
            vars(task)["execute"] = self.inner
        render = partial(_render, task, context)
        access = LedgerAccess(safely(partial(render, self.dgs_conn_id)))
        outer = vars(task).get(_ACCOUNT)
        try:
            work = safely(
                lambda: open_workspace(access, task, context, render(self.dgs_context), render(self.custodian))
            )
            vars(task)[_ACCOUNT] = work.account = outer or work.account
            _offer_lineage(task, work.account)
            with reported(work, measured=outer is None):
                return _run(
                    safely(partial(self._begin, work, render, getattr(task, "sql", None))),
                    partial(task.execute, context=context),
                )
        finally:
            vars(task)["execute"] = self
            vars(task)[_ACCOUNT] = outer
            access.close()

    def _begin(self, work: Workspace, render: Callable[[Any], Any], sql: object) -> TrackedTry:
        from airflow_provider_dgs.pipeline.track.session import TrackedTry

        said = replace(self.said, reads=list(map(render, self.said.reads)), writes=render(self.said.writes))
        return TrackedTry(work, said, sql)


def _offer_lineage(task: BaseOperator, account: Account) -> None:
    """Give Airflow's OpenLineage provider the tracked datasets, unless the operator reports its own."""

    def facets(task_instance: Any) -> Any:
        from airflow_provider_dgs.operators.openlineage import lineage

        return lineage(account)

    if not any(hasattr(type(task), f"get_openlineage_facets_on_{when}") for when in ("start", "complete")):
        vars(task)["get_openlineage_facets_on_complete"] = facets


def _render(task: BaseOperator, context: Context, value: Any) -> Any:
    """Render an argument of ``track``, without ``template_ext``, which would load ``out.json`` as a template."""
    from jinja2 import TemplateError

    plain = copy.copy(task)
    plain.template_ext = ()
    renderer = SimpleNamespace(render_template=lambda content, _: plain.render_template(content, context))
    try:
        if isinstance(value, Description):
            return value.resolve({"task": renderer})
        return renderer.render_template(value, context)
    except TemplateError as error:
        raise InvalidError(f"A template in the arguments of track() failed: {error}. Correct it.") from None


def _run(session: TrackedTry, execute: Callable[[], Any]) -> Any:
    try:
        with session.running():
            result = execute()
    except (TaskDeferred, TaskAwaitingInput):
        session.failed(interrupted=True)
        raise AirflowFailException(
            "The operator deferred, and track() cannot follow what it goes on to write. Make it wait in the task."
        ) from None
    except BaseException as error:
        # After a timeout or a signal, Airflow has yet to stop what the operator started.
        session.failed(interrupted=not isinstance(error, (Exception, SystemExit)))
        raise
    safely(session.succeeded)
    return result
