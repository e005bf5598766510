"""Time read -> transform -> write on PostgreSQL, tracked and untracked, in one run.

Each contender is an Airflow DAG, run by `dag.test()` in a process of its own, with a new target and a new ledger. Time
runs from its first task's start to its last one's end. The target is then compared with the source row by row. After a
tracked run the ledger must have each row STORED, and erasing one person must revoke their items and no others.
"""

from __future__ import annotations

import importlib.util
import json
import statistics
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from harness import customers
from harness.bench import SCHEMA, STAGING, Bench, database, server
from harness.measuring import expect, flags, run_python

from airflow_provider_dgs.erasure import maintenance

DAGS = Path(__file__).with_name("contenders")


@dataclass(frozen=True)
class Contender:
    label: str
    dag: str
    tracked: bool = False
    #: Only the last is timed.
    loads: int = 1
    #: Another checkout of the provider to run it with. Its ledger may have another schema, and is not checked.
    checkout: Path | None = None


CONTENDERS = {
    "untracked": Contender("get_records + insert_rows", "untracked"),
    "tracked": Contender("Tracked, by chunk", "tracked", tracked=True),
    "identifies": Contender("Tracked, by chunk, with identifies", "identifies", tracked=True),
    "per-item": Contender("Tracked, by item", "per_item", tracked=True),
    "overwrite": Contender("Tracked, by chunk, overwriting", "tracked", tracked=True, loads=2),
    "dlt": Contender("dlt (pyarrow, CSV COPY)", "dlt"),
    "copy": Contender("Raw COPY pipe", "copy"),
}


def check_ledger(bench: Bench, rows: int, loads: int) -> None:
    expect("All items", bench.statuses(), {"STORED": rows, "REGISTERED": (2 * loads - 1) * rows})
    person, ledger = (rows + 1) // 2, bench.ledger()
    erasure = ledger.erase({"email": customers.email(person)})
    expect("One person's items, matched and revoked", (erasure.matched, erasure.revoked), (loads, 2 * loads))
    due = [item for ids in maintenance.revoked_items(bench.work("get_revoked"), None) for item in ids]
    keys = [dict(copy.key) for copy in ledger.copies(due)]
    expect("The keys that are due for deletion", keys, [{"id": str(person)}])
    bench.close_ledger()


def measure(bench: Bench, contender: Contender, env: Mapping[str, str], rows: int) -> dict[str, float]:
    bench.sql.execute(f"DROP SCHEMA IF EXISTS {SCHEMA} CASCADE")
    bench.sql.execute("DROP TABLE IF EXISTS _dlt_loads, _dlt_pipeline_state, _dlt_version")
    customers.create(bench, "target")
    result = Path(env["AIRFLOW_HOME"], "result.json")
    for load in range(contender.loads):
        if load:  # so that the check would notice a row that was not overwritten
            bench.sql.execute("UPDATE target SET name = 'stale'")
            bench.sql.execute("VACUUM FULL target")
        bench.sql.execute("CHECKPOINT")
        code = {"PYTHONPATH": str(contender.checkout)} if contender.checkout else {}
        run_python(DAGS / "pipelines.py", contender.dag, result, env={**env, **code})
    sizes = bench.ledger_bytes()
    staging = sizes.pop(STAGING, 0)
    customers.check_target(bench, rows)
    if contender.tracked and not contender.checkout:
        check_ledger(bench, rows, contender.loads)
    return {**json.loads(result.read_text()), "ledger": sum(sizes.values()) / rows, "staging": staging / rows}


def race(bench: Bench, contenders: Mapping[str, Contender], rows: int, repeat: int) -> dict[str, list[float]]:
    """Each contender's rows a second in each round."""
    rates: dict[str, list[float]] = {name: [] for name in contenders}
    customers.create(bench, "customers", rows)
    with tempfile.TemporaryDirectory() as home:
        env = {**bench.airflow_environment(home), "AIRFLOW__CORE__DAGS_FOLDER": str(DAGS), "BENCHMARK_URL": bench.url}
        run_python("-m", "airflow", "db", "migrate", env=env)
        for name in list(rates) * repeat:
            run = measure(bench, contenders[name], env, rows)
            rates[name].append(rows / run["seconds"])
            sizes = f"; bytes a row: {run['ledger']:.0f} ledger, {run['staging']:.0f} staging" if run["ledger"] else ""
            print(
                f"{name:<18} {run['seconds']:6.1f} s {rates[name][-1]:9,.0f} rows/s "
                f"{run['seconds'] / rows * 1e6:6.1f} µs a row {run['megabytes']:6,.0f} MB peak{sizes}",
                flush=True,
            )
    return rates


def summarise(rates: Mapping[str, list[float]]) -> None:
    print("Medians and ranges")
    for name, each in rates.items():
        median = statistics.median(each)
        ratio = f" {median / statistics.median(rates['untracked']):.2f}x untracked" if "untracked" in rates else ""
        print(f"{name:<18} {median:9,.0f} rows/s ({min(each):,.0f} to {max(each):,.0f}){ratio}")


def main() -> None:
    parser = flags(__doc__, rows=1_000_000, repeat=3)
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, default=list(CONTENDERS))
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="draw this run's speeds")
    parser.add_argument("--before", type=Path, metavar="CHECKOUT", help="also run the tracked ones with this code")
    options = parser.parse_args()
    contenders = {}
    for name in options.only:
        contenders[name] = CONTENDERS[name]
        if options.before and contenders[name].tracked:
            contenders[f"{name}, before"] = replace(contenders[name], checkout=options.before.resolve())
    for package, wanted in (("dlt", "dlt" in options.only), ("matplotlib", options.chart)):
        if wanted and not importlib.util.find_spec(package):
            parser.error(f"{package} is not installed. Use scripts/benchmark, which installs it.")
    with server() as url, database(url) as bench:
        print(f"{options.rows:,} rows", flush=True)
        rates = race(bench, contenders, options.rows, options.repeat)
    summarise(rates)
    if options.chart:
        from harness import chart

        runs = f"median and range of {options.repeat} runs" if options.repeat > 1 else "one run"
        chart.draw(
            options.chart,
            f"Rows a second to read, transform and write {options.rows:,} rows ({runs})",
            {CONTENDERS[name].label: each for name, each in rates.items() if name in CONTENDERS},
            accented=[each.label for each in CONTENDERS.values() if each.tracked],
        )


if __name__ == "__main__":
    main()
