"""What the functions that make DAGs share."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from airflow.sdk import DAG, BaseOperator
from airflow.sdk.exceptions import AirflowFailException

if TYPE_CHECKING:
    from airflow.sdk import Context

_DEFAULTS: dict[str, Any] = {"catchup": False, "max_active_runs": 1, "tags": ["dgs"]}


def new_dag(dag_id: str, **arguments: Any) -> DAG:
    """Make a DAG whose file is that of the factory's caller. Airflow would take the factory's module for it."""
    dag = DAG(dag_id, **_DEFAULTS | arguments)
    dag.fileloc = sys._getframe(2).f_code.co_filename  # inspect.stack() would look through every loaded module
    return dag


class FailTheRun(BaseOperator):
    """Fails a run after a failed task. A run takes its state from its last tasks, and some of those always succeed."""

    def __init__(self, *, outcome: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.outcome = outcome

    def execute(self, context: Context) -> None:
        raise AirflowFailException(f"An earlier task of this run failed, so {self.outcome}. See its log.")
