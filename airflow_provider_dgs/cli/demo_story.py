"""The demo itself, run by ``dgs demo`` as a process whose Airflow home is a scratch folder."""

from __future__ import annotations

import io
import json
import os
import runpy
import shutil
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Any

from airflow_provider_dgs import example_dags
from airflow_provider_dgs.cli.main import main as dgs

_FORGOTTEN = "mailing_list_old"
#: For each table of the warehouse: what it is, and which of its rows name the customer.
_TABLES = {
    "dim_customer": ("read and cleaned", "id = :id OR email = :email"),
    "fact_order": ("joined, with a foreign key", "customer_id = :id"),
    "customer_value": ("aggregated", "customer_id = :id"),
    "mailing_list": ("made by a second DAG", "email = :email"),
    "invoices": ("kept, but blanked", "email = :email OR name = :name"),
    "country_report": ("retained", "FALSE"),
    _FORGOTTEN: ("copied by hand, and forgotten", "email = :email"),
}
_SOURCES = {"customers": "id = :id OR lower(email) = :email", "orders": "customer_id = :id"}
_MAINTENANCE = "from airflow_provider_dgs.maintenance import maintenance_dag\n\ndag = maintenance_dag()\n"
_PRODUCTS = "from airflow_provider_dgs.governance import product_dag\n\ndag = product_dag()\n"
_PRODUCT = (
    "data_product_name=Customers",
    "data_domain=Sales",
    "data_confidentiality=Confidential",
    "business_owner=sales@example.test",
    "technical_owner=data@example.test",
    "data_latency_slo=daily",
    "data_retention_period=2_years",
    "data_product_status=PENDING",
)


def _command(*arguments: str) -> Any:
    os.environ.pop("AIRFLOW_CTX_TASK_ID", None)  # dag.test() leaves it, and the command would pass for that task's
    with redirect_stdout(io.StringIO()) as output:
        dgs([*arguments, "--json"])
    return json.loads(output.getvalue())


def _rows(file: str, sql: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute(sql, parameters)]


def _count(customer: dict[str, Any], file: str = "warehouse.db") -> dict[str, dict[str, int]]:
    sql = "SELECT count(*) FILTER (WHERE {}) AS theirs, count(*) AS rows FROM {}"
    tables = _SOURCES if file == "shop.db" else {table: theirs for table, (_, theirs) in _TABLES.items()}
    return {table: _rows(file, sql.format(theirs, table), customer)[0] for table, theirs in tables.items()}


def _set_up() -> None:
    from airflow.utils.db import initdb

    from airflow_provider_dgs.example_dags import shop_data

    initdb()
    _command("init")
    shop_data.create()
    for field in ("name", "email"):
        _command("catalog", "tag", f"database=shop,table=customers,field={field}", "pii")
    Path("dags").mkdir()
    Path("dags/dgs_maintenance.py").write_text(_MAINTENANCE, encoding="utf-8")
    Path("dags/dgs_products.py").write_text(_PRODUCTS, encoding="utf-8")
    for name in ("shop_warehouse.py", "shop_marketing.py", "shop_purge.py"):
        shutil.copyfile(Path(example_dags.__file__).with_name(name), Path("dags", name))


def _tell(say: Callable[[str], None]) -> dict[str, Any]:
    def run(*dag_ids: str) -> None:
        for dag_id in dag_ids:
            say(f"Running the DAG {dag_id}")
            if runpy.run_path(os.path.abspath(f"dags/{dag_id}.py"))["dag"].test().state != "success":
                raise SystemExit(f"The DAG {dag_id} failed.")

    say("Setting up Airflow, the ledger and a shop")
    _set_up()
    (customer,) = _rows("shop.db", "SELECT id, lower(trim(email)) AS email FROM customers WHERE id = 8", {})
    run("shop_warehouse", "shop_marketing")
    customer |= _rows("warehouse.db", "SELECT name FROM dim_customer WHERE id = :id", customer)[0]
    result = {"name": customer["name"], "email": customer["email"]}
    invoice = _rows("warehouse.db", "SELECT * FROM invoices WHERE email = :email", customer)[0]

    _rows("warehouse.db", f"CREATE TABLE {_FORGOTTEN} AS SELECT * FROM mailing_list", {})
    result["before"] = _count(customer)

    say(f"Erasing {customer['email']}")
    result["erasure"] = _command("erase", "--subject", f"email={customer['email']}", "--reference", "DSR-1")
    run("dgs_maintenance")
    result["after"] = _count(customer)
    result["found"] = _command("findings")["findings"]
    result["outcome_before"] = _command("certificate", "DSR-1")["outcome"]
    say("Purging the copy that the inspection has found")
    for finding in result["found"]:
        _command("findings", "purge", str(finding["id"]))

    run("shop_warehouse", "shop_marketing")
    (kept,) = _rows("warehouse.db", "SELECT * FROM invoices WHERE number = :number", invoice)
    source = _count(customer, "shop.db")
    run("shop_purge", "dgs_maintenance")

    # With --serve, the scheduler takes it to its review.
    _command("catalog", "tag", "database=warehouse,table=dim_customer", "--template", "data_product", *_PRODUCT)

    say("Issuing a certificate, and verifying it")
    _command("certificate", "DSR-1", "--out", "certificate.html")
    return result | {
        "source": {"before": source, "after": _count(customer, "shop.db")},
        "verified": _command("verify", "certificate.html"),
        "another_email": _rows("warehouse.db", "SELECT min(email) AS email FROM mailing_list", {})[0]["email"],
        "reloaded": _count(customer),
        "invoice": {"before": invoice, "now": kept},
        "tables": {table: note for table, (note, _) in _TABLES.items()},
        "suppressed_items": _command("status")["suppressed_items"],
    }


def main() -> None:
    with os.fdopen(os.dup(sys.stderr.fileno()), "w") as terminal, open("demo.log", "wb") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
        result = _tell(lambda step: print(f"  {step} ...", file=terminal, flush=True))
    Path("result.json").write_text(json.dumps(result), encoding="utf-8")


if __name__ == "__main__":
    main()
