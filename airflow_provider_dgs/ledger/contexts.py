"""Contexts, their custodians and their settings."""

from __future__ import annotations

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.items import Actor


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


def declare_prune_delay(tx: Tx, actor: Actor, delay: float | None) -> None:
    """Keep a DAG's ``dgs.pruneDelay`` for its context. Only the DAG that set it can take it away by dropping it."""
    if delay is None:
        sql = "DELETE FROM dgs_contexts WHERE name = :name AND prune_delay_from = :dag"
    else:
        sql = """INSERT INTO dgs_contexts (name, prune_delay, prune_delay_from) VALUES (:name, :delay, :dag)
                 ON CONFLICT (name) DO UPDATE SET prune_delay = :delay, prune_delay_from = :dag"""
    tx.run(sql, name=actor.context, delay=delay, dag=actor.dag_id)
