"""Time read -> chunk transform -> write on PostgreSQL, tracked and untracked, in one run.

    .venv-test/bin/python benchmarks/pipeline.py [--rows 1000000] [--repeat 3]

Each contender is a process of its own, on a throwaway server with PostgreSQL's default settings.
"""

from __future__ import annotations

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psycopg

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))
import servers

COLUMNS = """id bigint PRIMARY KEY, email text, name text, country text, visits integer, balance numeric(12, 2),
             joined timestamptz, active boolean"""
FILL = """INSERT INTO customers SELECT n, 'user' || n || '@example.test', 'name ' || substr(md5(n::text), 1, 12),
              (ARRAY['DE', 'FR', 'NL', 'SE'])[1 + n %% 4], n %% 1000, n %% 100000 / 100.0,
              timestamptz '2024-01-01 00:00+00' + n * interval '1 second', n %% 3 = 0
          FROM generate_series(1, %s) n"""
DIFFERENCES = """SELECT count(*) FROM customers c FULL JOIN target t USING (id)
                 WHERE (c.email, upper(c.name), c.country, c.visits, c.balance, c.joined, c.active)
                 IS DISTINCT FROM (t.email, t.name, t.country, t.visits, t.balance, t.joined, t.active)"""
LEDGER_BYTES = """SELECT coalesce(sum(pg_total_relation_size(relid)), 0) FROM pg_stat_user_tables
                  WHERE schemaname = 'datagovernancesystem' AND relname <> 'dgs_chunks'"""


def environment(url: str, home: str) -> dict[str, str]:
    parts = urlsplit(url)
    where = {"host": parts.hostname, "port": parts.port, "login": parts.username, "schema": "benchmark"}
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith("AIRFLOW")},
        "AIRFLOW_HOME": home,
        "AIRFLOW__CORE__DAGS_FOLDER": str(Path(__file__).with_name("contenders")),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
        "AIRFLOW_CONN_DATA": json.dumps({"conn_type": "postgres", **where}),
        "AIRFLOW_CONN_DGS_DEFAULT": json.dumps({"conn_type": "dgs", **where}),
    }


def quietly(command: list[str], env: dict[str, str]) -> None:
    done = subprocess.run([sys.executable, *command], env=env, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stdout[-5000:] + done.stderr[-5000:])


def measure(name: str, data: psycopg.Connection[Any], env: dict[str, str], rows: int) -> dict[str, float]:
    data.execute("DROP SCHEMA IF EXISTS datagovernancesystem CASCADE")
    data.execute(f"DROP TABLE IF EXISTS target; CREATE TABLE target ({COLUMNS})")
    data.execute("CHECKPOINT")
    result = Path(env["AIRFLOW_HOME"], "result.json")
    quietly([str(Path(env["AIRFLOW__CORE__DAGS_FOLDER"], "pipelines.py")), name, str(result)], env)
    if wrong := data.execute(DIFFERENCES).fetchall()[0][0]:
        raise SystemExit(f"{name}: {wrong} rows of the target are missing or wrong.")
    if name == "tracked":
        counts = "SELECT (SELECT count(*) FROM {0}.dgs_subjects), (SELECT count(*) FROM {0}.dgs_copies)"
        if data.execute(counts.format("datagovernancesystem")).fetchone() != (rows, rows):
            raise SystemExit("The ledger does not have one subject and one copy for each row.")
    return {**json.loads(result.read_text()), "ledger": float(data.execute(LEDGER_BYTES).fetchall()[0][0]) / rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeat", type=int, default=3)
    arguments = parser.parse_args()
    runs: dict[str, list[dict[str, float]]] = {"untracked": [], "tracked": []}
    with servers.postgres(durable=True) as url, tempfile.TemporaryDirectory() as home:
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute("CREATE DATABASE benchmark")
            version = admin.execute("SHOW server_version").fetchall()[0][0]
        print(
            f"{arguments.rows:,} rows; PostgreSQL {version}; Python {platform.python_version()}; {os.cpu_count()} cores"
        )
        env = environment(url, home)
        quietly(["-m", "airflow", "db", "migrate"], env)
        with psycopg.connect(url, dbname="benchmark", autocommit=True) as data:
            data.execute(f"CREATE TABLE customers ({COLUMNS})")
            data.execute(FILL, [arguments.rows])
            data.execute("VACUUM ANALYZE customers")
            for _ in range(arguments.repeat):
                for name, results in runs.items():
                    results.append(run := measure(name, data, env, arguments.rows))
                    print(
                        f"{name:<10} {run['seconds']:6.1f} s {arguments.rows / run['seconds']:8,.0f} rows/s "
                        f"{run['megabytes']:6,.0f} MB peak {run['ledger']:4.0f} ledger bytes/row",
                        flush=True,
                    )
    seconds = {name: statistics.median(run["seconds"] for run in results) for name, results in runs.items()}
    print(f"Tracked runs at {seconds['untracked'] / seconds['tracked']:.2f} times the untracked speed (medians).")


if __name__ == "__main__":
    main()
