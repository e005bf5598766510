"""Plan a generated dbt project, and purge people from it, against hand-written DELETEs in the same run.

The project has customers, orders and payments as sources, and one declaration. A fifth of its models are views and a
tenth are aggregates. The others are tables, incremental models and snapshots, which have a customer's id or only an
order's. No model has an index. dbt does not run: the benchmark builds the models, and writes the manifest.

A purge is timed whole, as in a task without Airflow, and so includes its planning. The first also registers the
targets and records the lineage, with nobody to erase, and is timed apart. The DELETEs run in one transaction.
"""

from __future__ import annotations

import json
import statistics
import tempfile
from pathlib import Path
from typing import Any

from harness.bench import DATA, Bench, database, server
from harness.measuring import expect, flags, peak_megabytes, timed

from airflow_provider_dgs import DbtProject
from airflow_provider_dgs.erasure.purge import jobs
from airflow_provider_dgs.mapping.dbt.plan import plan_project
from airflow_provider_dgs.mapping.layout import open_layout
from airflow_provider_dgs.model.purges import Job

_ORDERS_EACH = 3
_SOURCES = {
    "customers": "n AS id, 'name ' || n AS name, 'user' || n || '@example.test' AS email, mod(n, 20) AS region",
    "orders": "n AS id, mod(n, {people}) AS user_id, DATE '2026-01-01' + mod(n, 300) AS day, mod(n, 4) AS status",
    "payments": "n AS id, n AS order_id, mod(n * 7, 5000) AS cents, mod(n, 3) AS method",
}
_STAGED = "with source as (select * from {%s}), renamed as (select %s from source) select * from renamed"
#: Ten models that are repeated: each one's materialization, the column by which rows are deleted by hand, and its SQL.
_MODELS = {
    "stg_orders": ("view", None, _STAGED % ("orders", "id as order_id, user_id as customer_id, day, status")),
    "stg_payments": (
        "view",
        None,
        _STAGED % ("payments", "id as payment_id, order_id, cents / 100.0 as amount, method"),
    ),
    "order_payments": (
        "table",
        "order_id",
        """select order_id, sum(case when method = 0 then amount else 0 end) as by_card,
                  sum(case when method = 1 then amount else 0 end) as by_coupon, sum(amount) as amount
           from {stg_payments} group by 1""",
    ),
    "fct_orders": (
        "incremental",
        "customer_id",
        """with orders as (select * from {stg_orders}), paid as (select * from {order_payments}), final as (
               select orders.*, paid.by_card, paid.by_coupon, coalesce(paid.amount, 0) as amount,
                      row_number() over (partition by customer_id order by day) as order_number
               from orders left join paid on orders.order_id = paid.order_id)
           select * from final""",
    ),
    "dim_customers": (
        "table",
        "customer_id",
        """with customers as (select id as customer_id, name, lower(trim(email)) as email, region from {customers}),
           summary as (
               select customer_id, min(day) as first_order, max(day) as last_order, count(*) as orders,
                      sum(amount) as spent from {fct_orders} group by customer_id)
           select md5(cast(coalesce(cast(customers.customer_id as text), '_null_') as text)) as customer_key,
                  customers.*, summary.first_order, summary.last_order, summary.orders, summary.spent,
                  case when summary.orders > 1 then 'returning' else 'new' end as customer_type
           from customers left join summary on customers.customer_id = summary.customer_id""",
    ),
    "customer_history": ("snapshot", "customer_id", "select customer_id, name, email, region from {dim_customers}"),
    "fct_payments": (
        "incremental",
        "order_id",
        "select p.*, o.day from {stg_payments} p join {stg_orders} o on p.order_id = o.order_id where o.status < 3",
    ),
    "activity": (
        "table",
        "customer_id",
        """select customer_id, day, 'order' as what, amount from {fct_orders}
           union all select customer_id, first_order, 'first', null from {dim_customers}""",
    ),
    "customer_months": (
        "table",
        "customer_id",
        """with months as (
               select customer_id, date_trunc('month', day) as month, sum(amount) as amount
               from {activity} group by 1, 2)
           select months.*, c.region, sum(amount) over (partition by customer_id order by month) as running
           from months join {dim_customers} c using (customer_id)""",
    ),
    "daily": (
        "table",
        None,
        "select day, count(distinct customer_id) as buyers, sum(amount) from {fct_orders} group by 1",
    ),
}


class Project:
    def __init__(self, bench: Bench, manifest: Path, models: int, people: int) -> None:
        self._bench, self._database = bench, bench.value("SELECT current_database()")
        #: The tables that have people's rows, each with the column by which those are deleted. Sources come last.
        self.tables: dict[str, str] = {}
        sources = {f"source.shop.raw.{name}": self._source(name, people) for name in _SOURCES}
        nodes = dict(self._model(list(_MODELS)[n % len(_MODELS)], n // len(_MODELS)) for n in range(models))
        self.tables |= {"payments": "order_id", "orders": "user_id", "customers": "id"}
        about = {"dbt_schema_version": "/manifest/v12.json", "adapter_type": "postgres", "project_name": "shop"}
        manifest.write_text(json.dumps({"metadata": about, "nodes": nodes, "sources": sources}))
        self.described = DbtProject(DATA, manifest=manifest, subjects={"raw.customers": {"customer": "id"}})
        bench.sql.execute("VACUUM ANALYZE")

    def _node(self, unique_id: str, **fields: Any) -> dict[str, Any]:
        kind, package, *_, name = unique_id.split(".")
        where = {"database": self._database, "schema": "public"}
        return {"unique_id": unique_id, "resource_type": kind, "package_name": package, "name": name, **where, **fields}

    def _source(self, name: str, people: int) -> dict[str, Any]:
        rows = people if name == "customers" else people * _ORDERS_EACH
        columns = _SOURCES[name].format(people=people)
        self._bench.sql.execute(f"CREATE TABLE {name} AS SELECT {columns} FROM generate_series(0, {rows - 1:d}) n")
        self._bench.sql.execute(f"ALTER TABLE {name} ADD PRIMARY KEY (id)")
        return self._node(f"source.shop.raw.{name}", source_name="raw")

    def _model(self, stem: str, number: int) -> tuple[str, dict[str, Any]]:
        (materialized, column, sql), name = _MODELS[stem], f"{stem}_{number}"
        tables = {each: each for each in _SOURCES} | {each: f"{each}_{number}" for each in _MODELS}
        reads = [
            f"source.shop.raw.{table}" if each in _SOURCES else f"model.shop.{table}"
            for each, table in tables.items()
            if f"{{{each}}}" in sql
        ]
        sql = sql.format(**{each: f'"{self._database}"."public"."{table}"' for each, table in tables.items()})
        self._bench.sql.execute(f"CREATE {'VIEW' if materialized == 'view' else 'TABLE'} {name} AS {sql}")
        self.tables |= {name: column} if column else {}
        unique_id = f"{'snapshot' if materialized == 'snapshot' else 'model'}.shop.{name}"
        fields = {"config": {"materialized": materialized}, "compiled_code": sql, "depends_on": {"nodes": reads}}
        return unique_id, self._node(unique_id, **fields)

    def plan(self) -> None:
        with open_layout(self._bench, DATA) as layout:
            rules = plan_project(layout, self.described).rules
        expect("The planned tables", {each.table.name for each in rules if not each.gap}, set(self.tables))

    def purge(self) -> None:
        jobs.purge(self._bench.work("purge"), Job.of(targets=self.described))

    def _conditions(self, people: list[int]) -> list[tuple[str, str, list[int]]]:
        orders = self._bench.value("SELECT array_agg(id) FROM orders WHERE user_id = ANY(%s)", people)
        return [(table, column, orders if column == "order_id" else people) for table, column in self.tables.items()]

    def delete_by_hand(self, people: list[int]) -> None:
        with self._bench.sql.transaction():
            for table, column, values in self._conditions(people):
                self._bench.sql.execute(f"DELETE FROM {table} WHERE {column} = ANY(%s)", [values])

    def erase(self, people: list[int], *, by_hand: bool) -> float:
        """Returns the seconds that it took. The rows of these people must go, and no others."""
        conditions = self._conditions(people)

        def counts() -> list[tuple[int, int]]:
            sql = "SELECT count(*) FILTER (WHERE {} = ANY(%s)), count(*) FROM {}"
            return [self._bench.sql.execute(sql.format(c, t), [values]).fetchall()[0] for t, c, values in conditions]

        before = counts()
        for each in () if by_hand else people:
            self._bench.ledger().erase({"customer": each})
        seconds, _ = timed(self.delete_by_hand, people) if by_hand else timed(self.purge)
        expect("Their rows and all rows", counts(), [(0, rows - theirs) for theirs, rows in before])
        return seconds


def main() -> None:
    parser = flags(__doc__, models=500, customers=10_000, people=100, repeat=3)
    options = parser.parse_args()
    if options.models < len(_MODELS) or options.customers < (least := 2 * options.people * options.repeat):
        parser.error(f"--models must be at least {len(_MODELS)}, and --customers twice --people times --repeat")
    step = options.customers // options.people
    groups = [list(range(start, options.customers, step))[: options.people] for start in range(least // options.people)]
    with server() as url, database(url) as bench, tempfile.TemporaryDirectory() as folder:
        project = Project(bench, Path(folder, "manifest.json"), options.models, options.customers)
        bench.sql.execute("CHECKPOINT")  # or the server's own would compete with the purges
        print(f"Registering {len(project.tables):,} tables, with their lineage: {timed(project.purge)[0]:.2f} s")
        rounds = [
            (
                timed(project.plan)[0],
                project.erase(groups.pop(), by_hand=True),
                project.erase(groups.pop(), by_hand=False),
            )
            for _ in range(options.repeat)
        ]
    planning, by_hand, purger = map(statistics.median, zip(*rounds, strict=True))
    print(f"Planning {options.models:,} models: {planning:.2f} s")
    print(f"Purging {options.people:,} people, with planning: {purger:.2f} s, against {by_hand:.2f} s of DELETEs")
    print(f"Without planning, {(purger - planning) / by_hand:.2f} times the DELETEs")
    print(f"With planning on both sides, {purger / (by_hand + planning):.2f} times")
    print(f"Medians of {options.repeat}. The peak of memory was {peak_megabytes():,.0f} MB.")


if __name__ == "__main__":
    main()
