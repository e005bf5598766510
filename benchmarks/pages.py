"""Time every page on a large ledger, over HTTP, on a real API server with a scheduler beside it.

A DAG loads one table into several, with two items and one copy for each row. One item gets a tenth of a load as its
parents and another as its children. Then people are erased, one to a request, and a tenth of a load is revoked and left
waiting. Each page is asked for while the server is making its first count in the background, and again after that.
"""

from __future__ import annotations

import shutil
import statistics
import tempfile
from pathlib import Path
from typing import Any

from harness import customers
from harness.bench import SCHEMA, Bench, database, server
from harness.clusters import Cluster
from harness.measuring import expect, flags, timed

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.erasure import holds

#: By name: a path, the form to post if any, and words that the answer must have.
Pages = dict[str, tuple[str, dict[str, str] | None, str]]


def fill(bench: Bench, run_id: str, rows: int, loads: int, requests: int) -> Pages:
    ledger, wide = bench.ledger(), max(rows // 10, 3)
    stored = f"SELECT dataId FROM {SCHEMA}.events WHERE action = 'stored' AND taskId = %s ORDER BY dataId DESC LIMIT %s"
    last = [item for (item,) in bench.sql.execute(stored, [f"write_{loads - 1}", 2 * wide])]
    (total,) = ledger.register([NewItem(parents=last[:wide])])
    ledger.register([NewItem(parents=[total])] * wide)
    ledger.set_status(last[wide:], "REVOKED")
    made = [ledger.erase({"email": customers.email(number + 2)}).id for number in range(requests)]
    large = ledger.erase({"email": [customers.email(rows // 3 + number) for number in range(wide // 10 + 1)]}).id
    medium = ledger.erase({"email": [customers.email(rows // 2 + number) for number in range(wide // 200 + 1)]}).id
    holds.place(bench.work("hold"), who="benchmark", reason="A case", subjects={"email": customers.email(2)})
    person, task = {"kind": "email", "values": customers.email(1)}, f"/dags/loads/tasks/write_0?run_id={run_id}"
    resource = bench.value(f"SELECT id FROM {SCHEMA}.dgs_resources WHERE name = 'target_0'")
    listed = task.replace("?", "/items?") + f"&action=stored&resource_id={resource}&offset={rows - 50}"
    return {
        "overview": ("/", None, "Tracked items"),
        "waiting copies": ("/deletions", None, "Copies waiting"),
        "failures": ("/failures", None, "No governed task failed"),
        "DAG": ("/dags/loads", None, "governance is enabled"),
        "task": (task, None, f"{rows:,} items"),
        "task's items, last page": (listed, None, "Status now"),
        "trace form": ("/trace", None, "Trace the person"),
        "trace of a subject": ("/trace", person, "target_0"),
        "item": ("/items/1", None, "Provenance"),
        "item with wide fans": (f"/items/{total}", None, "Provenance"),
        "requests": ("/requests", None, made[0][:8] if requests < 50 else "Next"),
        "request form": ("/requests/new", None, "Preview"),
        "preview": ("/requests/new", {**person, "step": "preview"}, "target_0"),
        "request": (f"/requests/{made[-1]}", None, "awaiting deletion"),
        "medium request": (f"/requests/{medium}", None, "In progress"),
        "large request": (f"/requests/{large}", None, "In progress"),
        "certificate": (f"/api/v1/requests/{made[-1]}/certificate?format=html", None, "Incomplete"),
        "holds": ("/holds", None, "A case"),
        "hold form": ("/holds/new", None, "target_0"),
        "suppressions": ("/suppressions", None, "Lift"),
        "resources": ("/resources", None, "target_0"),
        "filters": ("/filters", None, "no filters yet"),
        "filter form": ("/filters/edit", None, "Criteria"),
        "audit": ("/audit", None, "legal hold"),
        "catalog search": ("/catalog?query=email", None, "target_0"),
        "catalog entry": ("/catalog/entry?entity=database=data,table=customers,field=email", None, "target_0"),
    }


def milliseconds(cluster: Cluster, path: str, form: dict[str, str] | None, words: str) -> float:
    seconds, answer = timed(lambda: cluster.api.request("POST" if form else "GET", f"/dgs{path}", data=form))
    expect(f"The answer to {path}", (answer.status_code, words in answer.text), (200, True))
    return seconds * 1000


def counted(cluster: Cluster) -> Any:
    found = [cluster.api.get(f"/dgs/api/v1/{name}").json() for name in ("overview", "resources")]
    return all(each["freshness"]["counted_at"] for each in found) and found[0]


def measure(cluster: Cluster, pages: Pages, items: int, repeat: int) -> None:
    first = milliseconds(cluster, *pages["trace form"])
    print(f"The server's first answer, which imports the pages' code, took {first:,.0f} ms.")
    seconds, cold = timed(lambda: {name: milliseconds(cluster, *page) for name, page in pages.items()})
    waited, totals = timed(cluster.wait_for, "the first count", lambda: counted(cluster))
    expect("Items counted", sum(totals["items"].values()), items)
    print(f"{items:,} items were counted within {seconds + waited:.0f} s.\n{'ms':24}   first  median   worst")
    slowest = max(cold.values())
    for name, page in pages.items():
        times = [milliseconds(cluster, *page) for _ in range(repeat)]
        print(f"{name:24}{cold[name]:8.0f}{statistics.median(times):8.0f}{max(times):8.0f}", flush=True)
        slowest = max(slowest, *times)
    print(f"The slowest answer after the first took {slowest:.0f} ms.")


def main() -> None:
    options = flags(__doc__, rows=1_000_000, loads=5, requests=1000, repeat=10).parse_args()
    with server() as url, database(url) as bench, database(url) as metadata, tempfile.TemporaryDirectory() as folder:
        (dags := Path(folder, "dags")).mkdir()
        shutil.copy(Path(__file__).with_name("contenders") / "loads.py", dags)
        customers.create(bench, "customers", options.rows)
        own = {name: value for name, value in bench.airflow_environment(folder).items() if "AIRFLOW_CONN" in name}
        with Cluster(Path(folder), metadata.url, {**own, "LOADS": str(options.loads)}).running() as cluster:
            run_id = cluster.start("loads")
            expect("The loads", cluster.finish("loads", run_id), "success")
            pages = fill(bench, run_id.replace("+", "%2B"), options.rows, options.loads, options.requests)
            measure(cluster, pages, bench.value(f"SELECT count(*) FROM {SCHEMA}.dataItems"), options.repeat)


if __name__ == "__main__":
    main()
