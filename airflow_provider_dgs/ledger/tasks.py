"""The contexts in which tasks work, and how the tasks ended. No deletion depends on their outcomes."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

from airflow_provider_dgs.ledger.database import Tx, exists
from airflow_provider_dgs.ledger.history import task_of
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.text import shortened

#: The roles of tasks that more than their own page asks about. A maintainer prunes all contexts.
_DELETER, _MAINTAINER = "'deleter'", "'maintainer'"
_PRUNERS = f"('pruner', {_MAINTAINER})"
_KEPT_DAYS = 30
_MAX_ERROR = 4000
_INSTANCE = "dag_id = :dag_id AND run_id = :run_id AND task_id = :task_id AND map_index = :map_index"
_ITS_TASK = "t.dag_id = o.dag_id AND t.task_id = o.task_id AND t.context = o.context"
_IS_LATEST = exists(f"dgs_tasks t WHERE {_ITS_TASK} AND t.run_id = o.run_id")
# A maintenance run with nothing left to delete skips its deleters, so only its pruning shows that it came.
_WAS_PRUNED_SINCE = exists(
    f"""dgs_tasks p WHERE p.dag_id = o.dag_id AND p.role IN {_PRUNERS}
        AND p.run_id <> o.run_id AND p.began_at > o.began_at"""
)
_WAS_SKIPPED_SINCE = exists(f"dgs_tasks t WHERE {_ITS_TASK} AND t.role = {_DELETER} AND {_WAS_PRUNED_SINCE}")


class Tasks(LedgerPart):
    """What tasks have said about themselves."""

    @command()
    def declare_prune_delay(self, tx: Tx, actor: Actor, delay: float | None) -> None:
        """Keep a DAG's ``dgs.pruneDelay`` for its context. Only the DAG that set it can take it away by dropping it."""
        if delay is None:
            sql = "DELETE FROM dgs_contexts WHERE name = :name AND prune_delay_from = :dag"
        else:
            sql = """INSERT INTO dgs_contexts (name, prune_delay, prune_delay_from) VALUES (:name, :delay, :dag)
                     ON CONFLICT (name) DO UPDATE SET prune_delay = :delay, prune_delay_from = :dag"""
        tx.run(sql, name=actor.context, delay=delay, dag=actor.dag_id)

    @command()
    def begin(self, tx: Tx, actor: Actor, role: str, *, named: bool) -> None:
        """Record that a task has begun.

        ``named`` says that the context comes from the DAG's code, and not from a run's conf.
        """
        given = {**task_of(actor), "context": actor.context, "custodian": actor.custodian, "role": role, "now": tx.now}
        tx.run(
            """INSERT INTO dgs_tasks (dag_id, task_id, context, role, run_id, began_at, named)
               VALUES (:dag_id, :task_id, :context, :role, :run_id, :now, :named) ON CONFLICT (dag_id, task_id, context)
               DO UPDATE SET role = :role, run_id = :run_id, began_at = :now, named = dgs_tasks.named OR :named""",
            named=named,
            **given,
        )
        tx.run(
            """INSERT INTO dgs_outcomes (dag_id, run_id, task_id, map_index, context, custodian, began_at)
               VALUES (:dag_id, :run_id, :task_id, :map_index, :context, :custodian, :now)
               ON CONFLICT (dag_id, run_id, task_id, map_index) DO UPDATE SET context = :context,
               custodian = :custodian, began_at = :now, ended_at = NULL, error = NULL, account = NULL""",
            **given,
        )

    @command()
    def end(self, tx: Tx, actor: Actor, account: Mapping[str, Any], error: str | None) -> None:
        """Record how a task has ended. ``error`` must be safe to log."""
        if error is not None:
            error = "".join(
                each if each.isprintable() or each == "\n" else "?" for each in shortened(error, _MAX_ERROR)
            )
        sql = f"UPDATE dgs_outcomes SET ended_at = :now, error = :error, account = :account WHERE {_INSTANCE}"
        tx.run(sql, now=tx.now, error=error, account=json.dumps(account), **task_of(actor))

    @query
    def contexts(self, tx: Tx) -> list[str]:
        """The contexts that have ever had an item, in order."""
        return sorted(tx.column("SELECT DISTINCT context FROM dgs_scopes"))

    @query
    def grants(self, tx: Tx) -> Sequence[Any]:
        """The roles that access tasks have let into each table, with the DAG that did."""
        return tx.rows("SELECT DISTINCT dag_id, server, db_name, schema_name, name, role FROM dgs_access_grants")

    @query
    def uses_of_contexts(self, tx: Tx) -> Sequence[Any]:
        """Rows of a context, a DAG that has worked in it, and whether the DAG's code named it."""
        return tx.rows("SELECT DISTINCT context, dag_id, named FROM dgs_tasks")

    @query
    def of_dag(self, tx: Tx, dag_id: str) -> Sequence[Any]:
        """A row for each of a DAG's tasks and each of its contexts, the one that began last at the end."""
        return tx.rows("SELECT * FROM dgs_tasks WHERE dag_id = :dag_id ORDER BY began_at", dag_id=dag_id)

    @query
    def outcomes(self, tx: Tx, dag_id: str, run_id: str, task_id: str) -> Sequence[Any]:
        """How a task ended in one run, as a row for each mapped instance."""
        sql = "SELECT * FROM dgs_outcomes WHERE dag_id = :dag_id AND run_id = :run_id AND task_id = :task_id"
        return tx.rows(f"{sql} ORDER BY map_index", dag_id=dag_id, run_id=run_id, task_id=task_id)

    @query
    def accounts(self, tx: Tx, dag_id: str, run_id: str) -> Sequence[Any]:
        """The task and the account of each instance in a run that has ended."""
        sql = "SELECT task_id, account FROM dgs_outcomes WHERE dag_id = :dag_id AND run_id = :run_id"
        return tx.rows(f"{sql} AND account IS NOT NULL", dag_id=dag_id, run_id=run_id)

    @query
    def troubles(self, tx: Tx) -> Sequence[Any]:
        """The failed and the unfinished of the last 30 days that no later run has made stale. Newest first."""
        sql = f"""SELECT dag_id, run_id, task_id, map_index, coalesce(ended_at, began_at) AS at, error, account
                  FROM dgs_outcomes o WHERE (error IS NOT NULL OR ended_at IS NULL) AND began_at > :since
                  AND {_IS_LATEST} AND NOT ({_WAS_SKIPPED_SINCE})"""
        return tx.rows(f"{sql} ORDER BY at DESC", since=tx.now - _KEPT_DAYS * 86400)

    @query
    def last_maintenance(self, tx: Tx) -> Any:
        """The maintainer that began last or, failing that, the pruner, and whether a task of its run failed.

        A task that only tells of requests does not count.
        """
        tells = exists("dgs_tasks n WHERE n.dag_id = o.dag_id AND n.task_id = o.task_id AND n.role = 'notifier'")
        in_run = "dgs_outcomes o WHERE o.dag_id = t.dag_id AND o.run_id = t.run_id"
        failed = exists(f"{in_run} AND o.error IS NOT NULL AND NOT ({tells})")
        sql = f"SELECT dag_id, run_id, began_at, {failed} AS failed FROM dgs_tasks t WHERE role IN {_PRUNERS}"
        return tx.row(f"{sql} ORDER BY role = {_MAINTAINER} DESC, began_at DESC LIMIT 1")


def scope_of(tx: Tx, actor: Actor) -> int:
    """The number that stands for a context and custodian in the item table."""
    find = "SELECT id FROM dgs_scopes WHERE context = :context AND custodian = :custodian"
    who = {"context": actor.context, "custodian": actor.custodian}
    if (scope := tx.value(find, **who)) is None:
        tx.run(
            "INSERT INTO dgs_scopes (context, custodian) VALUES (:context, :custodian) ON CONFLICT DO NOTHING", **who
        )
        scope = tx.value(find, **who)
    return int(scope)


def prune(tx: Tx) -> None:
    """Drop old outcomes. Each task's latest run stays, however old."""
    sql = f"DELETE FROM dgs_outcomes AS o WHERE o.began_at < :before AND NOT {_IS_LATEST}"
    tx.run(sql, before=tx.now - _KEPT_DAYS * 86400)
