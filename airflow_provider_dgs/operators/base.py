"""What all operators share: who is acting, errors that are safe to log, and the report of how a task went."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from airflow.sdk import Asset, AssetAlias, BaseOperator
from airflow.sdk.definitions.asset import AssetRef
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException
from airflow.sdk.observability import stats

from airflow_provider_dgs.hooks.ledger_access import WORKING, LedgerAccess
from airflow_provider_dgs.model.accounts import Account
from airflow_provider_dgs.model.defaults import CONN_ID, CUSTODIAN
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, without_values
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.operators.downstream import blank_writers
from airflow_provider_dgs.operators.links import GovernanceLink

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.runtime.workspace import Workspace

_T = TypeVar("_T")
HANDLES_KEY = "dgs_handles"
#: The attribute of an error whose message has no row values.
_SAFE = "dgs_is_safe"


class DgsOperator(BaseOperator):
    """The base of the operators: it opens the ledger, runs the task's work and reports how that went.

    :param dgs_conn_id: The Airflow connection of the ledger, of the type ``dgs``. (templated)
    :param dgs_context: The name of the group of DAGs that share this task's items. By default the DAG's ``dgs.context``
        param, or else the DAG id. (templated)
    :param custodian: The name of the system that has the items. By default the DAG's ``dgs.custodian`` param, or else
        ``airflow``. (templated)
    """

    template_fields: Sequence[str] = ("dgs_conn_id", "dgs_context", "custodian")
    ui_color = "#d9f0e3"
    #: Whether the task's output is made of handles to payloads.
    _makes_batches = False
    #: Whether it takes the items that it is given no further.
    _ends_batches = False
    _output: Any = None
    _account: Account | None = None
    operator_extra_links = (GovernanceLink(),)

    def __init__(
        self, *, dgs_conn_id: str = CONN_ID, dgs_context: str | None = None, custodian: str | None = None, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.dgs_conn_id = dgs_conn_id
        self.dgs_context = dgs_context
        self.custodian = custodian

    def _run(self, work: Workspace, context: Context) -> Any:
        raise NotImplementedError

    def _role(self) -> str:
        """Name the task's role, for the web pages."""
        return "task"

    def render_template(self, content: Any, context: Context, *args: Any, **kwargs: Any) -> Any:
        """Render a field. A resource checks itself again once rendered, and no retry would mend what it finds."""
        try:
            return super().render_template(content, context, *args, **kwargs)
        except InvalidError as error:
            raise AirflowFailException(str(error)) from None

    def execute(self, context: Context) -> Any:
        access = LedgerAccess(self.dgs_conn_id)
        try:
            work = safely(partial(open_workspace, access, self, context, self.dgs_context, self.custodian))
            self._account = work.account
            if self._makes_batches:
                work.blank_writers = blank_writers(context["dag"].get_task(self.task_id))
            WORKING.set(work)
            with reported(work):
                self._output = safely(partial(self._run, work, context))
        finally:
            WORKING.set(None)
            access.close()
        self._announce(context)
        return self._output

    def post_execute(self, context: Any, result: Any = None) -> None:
        """Announce the handles again, since the user's ``post_execute`` may have replaced an event's extra."""
        self._announce(context)

    def get_openlineage_facets_on_complete(self, task_instance: Any) -> Any:
        """Give Airflow's OpenLineage provider the datasets that the task used."""
        from airflow_provider_dgs.operators.openlineage import lineage

        return lineage(self._account or Account())

    def _announce(self, context: Context) -> None:
        if self._makes_batches and self._output is not None:
            _announce_handles(context, self.outlets, self._output if isinstance(self._output, list) else [self._output])


def _announce_handles(context: Context, outlets: Iterable[object], handles: list[Any]) -> None:
    """Add the handles to each outlet's event, beside whatever else its extra has."""
    for outlet in outlets:
        if isinstance(outlet, AssetAlias):
            events: list[Any] = context["outlet_events"][outlet].asset_alias_events
        else:
            events = [context["outlet_events"][outlet]] if isinstance(outlet, (Asset, AssetRef)) else []
        for event in events:
            event.extra = {**event.extra, HANDLES_KEY: handles}


def open_workspace(
    access: LedgerAccess, task: BaseOperator, context: Context, dgs_context: str | None, custodian: str | None
) -> Workspace:
    """Open the ledger for a task instance, and record that it has begun."""

    def param(name: str) -> Any:
        """Give a param, if the DAG or the task declares it. Run conf can set any param."""
        declared = name in context["dag"].params or name in task.params
        return context["params"].get(name) if declared else None

    ti = context["ti"]
    actor = Actor(
        context=dgs_context or param("dgs.context") or ti.dag_id,
        custodian=custodian or param("dgs.custodian") or CUSTODIAN,
        dag_id=ti.dag_id,
        run_id=ti.run_id,
        task_id=ti.task_id,
        map_index=-1 if ti.map_index is None else ti.map_index,
    )
    delay = seconds("dgs.pruneDelay", param("dgs.pruneDelay"))
    work = access.workspace(actor, task.log)
    with work.ledger.updating() as ledger:
        ledger.tasks.declare_prune_delay(actor, delay)
        role = task._role() if isinstance(task, DgsOperator) else "tracked"
        ledger.tasks.begin(actor, role, named=bool(dgs_context) or not _is_by_conf(context))
    return work


def _is_by_conf(context: Context) -> bool:
    return "dgs.context" in (getattr(context.get("dag_run"), "conf", None) or {})


def safely(step: Callable[[], _T]) -> _T:
    """Run a step, and raise only errors that are safe to log. Airflow is told which are not worth a retry."""
    failure: Exception
    try:
        return step()
    # A function may skip or fail its task, but its words for that may quote a row like any others.
    except AirflowSkipException:
        failure = AirflowSkipException("The function skipped this task.")
    except AirflowFailException as error:
        failure = AirflowFailException(str(without_values(error)))
    except InvalidError as error:
        failure = AirflowFailException(str(error))
    except DgsError as error:
        failure = RetryableError(str(error))
    except (Exception, SystemExit) as error:
        failure = without_values(error)
    except BaseException as error:
        # Airflow's timeout can strike while an error that quotes a row is being handled, and its log would show both.
        error.__context__ = error.__cause__ = None
        raise
    setattr(failure, _SAFE, True)
    # Raised out here, it refers neither to the original error nor to the frames that have rows.
    raise failure


def with_asset(given: Iterable[Any], asset: Asset | AssetAlias) -> list[Any]:
    """Add an asset to a task's inlets or outlets, where the DAG's author may have put it already."""
    return [*(each for each in given if each != asset), asset]


def seconds(name: str, value: object) -> float | None:
    """Read an argument that is a number of seconds, a template's text of one, or a ``timedelta``."""
    if value is None or value == "":
        return None
    try:
        number = value.total_seconds() if hasattr(value, "total_seconds") else float(str(value))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InvalidError(f"{name} must be a number of seconds, not {value!r}.")
    return float(number)


def flag(name: str, value: object) -> bool:
    """Read a boolean argument. A template renders False as "False", which is true."""
    if (text := str(value).strip().lower()) not in ("true", "false"):
        raise InvalidError(f"{name} must be True or False, not {value!r}.")
    return text == "true"


def patterns(given: str | Sequence[str] | None) -> list[str]:
    """Read an argument that is one pattern of names, or several."""
    return [given] if isinstance(given, str) else list(map(str, given or ()))


@contextmanager
def reported(work: Workspace, *, measured: bool = True) -> Iterator[None]:
    """Tell the ledger and Airflow's metrics how a task went. Neither can change how it ends.

    A tracked operator's errors may quote rows, so only the messages that ``safely`` has made are kept.
    """
    error, skipped = None, False
    try:
        yield
    except AirflowSkipException:
        skipped = True
        raise
    except BaseException as raised:
        is_safe = getattr(raised, _SAFE, False)
        error = str(raised) if is_safe else f"{type(raised).__name__} was raised. See the task's log."
        raise
    finally:
        with _aside(work, "The governance pages will not show how this task ended."):
            work.ledger.tasks.end(work.actor, {**work.account.as_json(), "skipped": skipped}, error)
        with _aside(work, "This task's metrics were not sent."):
            if measured:
                _measure(work, failed=error is not None)


@contextmanager
def _aside(work: Workspace, consequence: str) -> Iterator[None]:
    try:
        yield
    except Exception as failure:
        work.log.warning(f"{consequence} {failure if isinstance(failure, DgsError) else without_values(failure)}")


def _measure(work: Workspace, *, failed: bool) -> None:
    account, tags = work.account, {"dag_id": work.actor.dag_id, "task_id": work.actor.task_id}
    counts = {
        "items_read": account.counts["read"],
        "items_dropped": account.counts["dropped"],
        "items_expired": account.counts["expired"],
        "items_pruned": account.counts["pruned"],
        "copies_written": sum(each.rows or 0 for each in account.writes),
        "copies_deleted": sum(each.rows or 0 for each in account.deletions),
        "rows_purged": account.counts["purged"],
        "task_failures": int(failed),
    }
    for name, count in counts.items():
        if count:
            stats.incr(f"dgs.{name}", count, tags=tags)
    if account.longest_wait is not None:
        stats.timing("dgs.deletion_lag", timedelta(seconds=account.longest_wait), tags=tags)
    if account.backlog is not None:
        copies, age = account.backlog
        stats.gauge("dgs.copies_waiting", copies, tags=tags)
        stats.gauge("dgs.oldest_wait_seconds", round(age), tags=tags)
