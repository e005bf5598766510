"""Real dbt, on the example project. A customer is erased, and every table is searched, also after dbt has run again."""

import json
import os
import re
import runpy
import shutil
import subprocess

import environment
import pytest

from airflow_provider_dgs.erasure.certificates import issuing
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from airflow_provider_dgs.model.items import Actor
from tests.support.pages import ROOT, blocks, run_code

EXAMPLE = ROOT / "examples/dbt"
KITS_KEY = "SELECT md5('7002')"
#: Her id, her orders, her payments, and the words that only her rows have.
KIT = r"\b(7002|800[23]|900[23]|kit|birch|silver|%s)\b"


class Warehouse:
    def __init__(self, site, folder):
        self.site, self.database, self.program = site, site.warehouse, environment.dbt()
        self.folder = shutil.copytree(EXAMPLE / "shop", folder / "shop")
        self.database.run((self.folder / "sources.sql").read_text())
        self._kit = re.compile(KIT % self.database.run(KITS_KEY)[0][0], re.IGNORECASE)

    def dbt(self, *arguments):
        url = self.database.url
        where = {"PGHOST": url.host, "PGPORT": str(url.port), "PGUSER": url.username, "PGDATABASE": url.database}
        variables = {**os.environ, **where, "PGPASSWORD": url.password or "", "DO_NOT_TRACK": "1", "PYTHONPATH": ""}
        done = subprocess.run(
            [self.program, *arguments], cwd=self.folder, env=variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def build(self, *arguments):
        self.dbt("build", *arguments)
        shutil.copy(self.folder / "target/manifest.json", self.folder)

    def rows(self):
        """Every stored row, by its table."""
        tables = self.database.run(
            """SELECT CAST(CAST(oid AS regclass) AS text) FROM pg_class WHERE relkind IN ('r', 'm')
               AND CAST(CAST(relnamespace AS regnamespace) AS text) ~ '^(raw|analytics)'"""
        )
        return {
            name.split(".")[1]: self.database.column(f"{name} t", "CAST(to_jsonb(t) AS text)") for (name,) in tables
        }

    def with_kit(self):
        return {name for name, rows in self.rows().items() if any(map(self._kit.search, rows))}

    def of_others(self):
        """The rows that are not Kit's, with NULL where they mention her."""
        found = {}
        for name, rows in self.rows().items():
            cleared = [
                {k: None if re.match("referre|newest", k) and self._kit.search(str(v)) else v for k, v in row.items()}
                for row in map(json.loads, rows)
            ]
            found[name] = sorted(text for text in map(json.dumps, cleared) if not self._kit.search(text))
        return found


@pytest.fixture
def warehouse(new_site, tmp_path):
    return Warehouse(new_site("sqlite", "postgresql"), tmp_path)


def test_a_customer_is_erased_from_every_materialization_and_stays_erased(warehouse):
    site, database = warehouse.site, warehouse.database
    warehouse.build()
    # An order that only the incremental models still have, and a table that a failed run has left.
    database.run(
        "DELETE FROM raw.payments WHERE id = 9003",
        "DELETE FROM raw.orders WHERE id = 8003",
        "CREATE TABLE analytics.dim_customers__dbt_backup AS TABLE analytics.dim_customers",
    )
    assert (
        warehouse.with_kit()
        == warehouse.rows().keys()
        == {
            *("customers", "orders", "payments", "loyalty", "dim_customers", "dim_customers__dbt_backup", "fct_orders"),
            *(
                "fct_payments",
                "customer_orders",
                "daily_orders",
                "customer_history",
                "payment_history",
                "known_addresses",
            ),
        }
    )
    others = warehouse.of_others()

    run_code(site, blocks("docs/guides/dbt.md", "python")[0].replace("/opt/dbt/shop", str(warehouse.folder)))
    request = site.ledger().erase({"email": "kit@example.test"}).id
    site.maintain()

    assert warehouse.with_kit() == set()
    assert warehouse.of_others() == others
    certificate = issuing.of_request(LedgerAccess().workspace(Actor("test", "airflow"), None).ledger, request)
    (exception,) = certificate["exceptions"]
    assert "loyalty" in json.dumps(exception)

    seed = warehouse.folder / "seeds/loyalty.csv"
    seed.write_text(seed.read_text().replace("7002,silver\n", ""))
    for arguments in ([], ["--full-refresh"]):
        warehouse.build(*arguments)
        assert warehouse.with_kit() == set()
        assert database.column("analytics.dim_customers", "name") == ["Ada Moss", "Noor Vale"]
        assert database.column("analytics.fct_payments", "receipt") == ["paid by ada", "paid by noor"]


@pytest.mark.extended
def test_cosmos_runs_the_models_and_the_purger_follows(warehouse, monkeypatch):
    monkeypatch.setenv("SHOP_DBT_PROJECT", str(warehouse.folder))
    monkeypatch.setenv("SHOP_DBT_PROGRAM", str(warehouse.program))
    monkeypatch.setenv("AIRFLOW__COSMOS__ENABLE_TELEMETRY", "False")
    monkeypatch.setenv("AIRFLOW__COSMOS__ENABLE_CACHE", "False")
    monkeypatch.setenv("DO_NOT_TRACK", "1")
    connection = json.loads(warehouse.database.connection())
    warehouse.site.connect("warehouse", json.dumps({**connection, "password": connection["password"] or "unused"}))
    warehouse.build()
    warehouse.database.run(
        "INSERT INTO raw.orders VALUES (8005, 7002, '2026-03-03', 'for kit'), (8006, 7001, '2026-03-03', 'for ada')"
    )
    warehouse.site.ledger().erase({"customer": 7002})

    run = warehouse.site.run(runpy.run_path(str(EXAMPLE / "shop_with_cosmos.py"))["dag"])

    assert set(run.tasks) == {"build.fct_orders_run", "build.customer_history_snapshot", "purge"}
    assert warehouse.database.column("analytics.fct_orders", "order_id") == [8001, 8004, 8006]
    assert warehouse.with_kit() == set()
