"""What the provider adds to parsing a DAG file.

Each round starts a new Python, which imports Airflow and parses a plain DAG with two tasks. It then times the parsing
of a file with a governed DAG and the maintenance DAG, which imports the operators, the decorators and the resources.
The figures are medians. Bytecode is cached, as it is after any installation.
"""

from __future__ import annotations

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from harness.measuring import expect, flags, run_python

_PLAIN = """
from airflow.sdk import dag, task

@dag
def plain():
    task(lambda: 1, task_id="one")() >> task(lambda: 2, task_id="two")()

plain()
"""
_GOVERNED = """
from airflow.sdk import DAG, task

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.maintenance import maintenance_dag
from airflow_provider_dgs.operators import DgsReaderOperator, DgsWriterOperator

with DAG("governed"):
    read = DgsReaderOperator(task_id="read", source=SqlTable("shop", "customers"), subjects={"email": "email"})

    @task.dgs_transform
    def clean(item):
        return item

    DgsWriterOperator(task_id="write", items=clean(read.output), target=SqlTable("warehouse", "people", key=["id"]))

maintenance = maintenance_dag()
"""


def _parse(folder: Path) -> None:
    from airflow.dag_processing.dagbag import DagBag

    expect("the plain DAGs", DagBag(folder / "plain.py").dag_ids, ["plain"])
    began, cpu = time.perf_counter(), time.process_time()
    bag = DagBag(folder / "governed.py")
    with (folder / "seconds").open("a") as file:
        print(time.perf_counter() - began, time.process_time() - cpu, file=file)
    expect("the governed DAGs", sorted(bag.dag_ids), ["dgs_maintenance", "governed"])


def main() -> None:
    rounds = flags(__doc__, rounds=9).parse_args().rounds
    with tempfile.TemporaryDirectory() as home:
        Path(home, "plain.py").write_text(_PLAIN)
        Path(home, "governed.py").write_text(_GOVERNED)
        kept = {name: value for name, value in os.environ.items() if not name.startswith("AIRFLOW")}
        kept.pop("PYTHONDONTWRITEBYTECODE", None)
        for _ in range(rounds):
            run_python(__file__, "child", home, env={**kept, "AIRFLOW_HOME": home})
        rows = [map(float, line.split()) for line in Path(home, "seconds").read_text().splitlines()]
    elapsed, cpu = map(statistics.median, zip(*rows, strict=True))
    print(f"Importing the provider and parsing both DAGs: {elapsed:.3f} s, or {cpu:.3f} s of CPU")


if __name__ == "__main__":
    if sys.argv[1:2] == ["child"]:
        _parse(Path(sys.argv[2]))
    else:
        main()
