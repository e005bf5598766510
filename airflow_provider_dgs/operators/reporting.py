"""Tell the ledger and Airflow's metrics how a task went. Neither can change how it ends."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from airflow.sdk.exceptions import AirflowSkipException
from airflow.sdk.observability import stats

from airflow_provider_dgs.model.errors import DgsError, without_values

if TYPE_CHECKING:
    from airflow_provider_dgs.runtime.workspace import Workspace

#: The attribute of an error whose message has no row values.
SAFE = "dgs_is_safe"


@contextmanager
def reported(work: Workspace, *, measured: bool = True) -> Iterator[None]:
    """A tracked operator's own errors may quote rows, so only those that ``safely`` has made are kept."""
    error, skipped = None, False
    try:
        yield
    except AirflowSkipException:
        skipped = True
        raise
    except BaseException as raised:
        is_safe = getattr(raised, SAFE, False)
        error = str(raised) if is_safe else f"{type(raised).__name__} was raised. See the task's log."
        raise
    finally:
        with _aside(work, "The governance pages will not show how this task ended."):
            _record(work, error, skipped=skipped)
        with _aside(work, "This task's metrics were not sent."):
            if measured:
                _measure(work, failed=error is not None)


@contextmanager
def _aside(work: Workspace, consequence: str) -> Iterator[None]:
    try:
        yield
    except Exception as failure:
        work.log.warning(f"{consequence} {failure if isinstance(failure, DgsError) else without_values(failure)}")


def _record(work: Workspace, error: str | None, *, skipped: bool) -> None:

    work.ledger.tasks.end(work.actor, {**work.account.as_json(), "skipped": skipped}, error)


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
        copies, seconds = account.backlog
        stats.gauge("dgs.copies_waiting", copies, tags=tags)
        stats.gauge("dgs.oldest_wait_seconds", round(seconds), tags=tags)
