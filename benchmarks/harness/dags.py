"""Run the DAGs of ``contenders/pipelines.py``, each in a process of its own."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from harness.bench import Bench
from harness.measuring import run_python

_DAGS = Path(__file__).parents[1] / "contenders"


class Run(NamedTuple):
    #: From the first task's start to the last one's end.
    seconds: float
    #: The peak of the process that ran all the tasks.
    megabytes: float


class Airflow:
    def __init__(self, home: str) -> None:
        self._home = home

    def python(self, bench: Bench, *arguments: str | Path, **variables: str) -> None:
        own = {"AIRFLOW__CORE__DAGS_FOLDER": str(_DAGS), "BENCHMARK_URL": bench.url}
        run_python(*arguments, env={**bench.airflow_environment(self._home), **own, **variables})

    def run(self, bench: Bench, dag: str, checkout: Path | None = None) -> Run:
        """Load ``customers`` into ``target``, starting from a checkpoint, perhaps with another checkout's code."""
        result, code = Path(self._home, "result.json"), {"PYTHONPATH": str(checkout)} if checkout else {}
        bench.sql.execute("CHECKPOINT")
        self.python(bench, _DAGS / "pipelines.py", dag, result, **code)
        return Run(**json.loads(result.read_text()))


@contextmanager
def airflow(bench: Bench) -> Iterator[Airflow]:
    with tempfile.TemporaryDirectory() as home:
        (made := Airflow(home)).python(bench, "-m", "airflow", "db", "migrate")
        yield made
