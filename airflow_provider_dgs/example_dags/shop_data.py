"""Create the example's tables, and make up a shop. It is safe to run again.

python -m airflow_provider_dgs.example_dags.shop_data
"""

from __future__ import annotations

import random
from datetime import date, timedelta
from decimal import Decimal
from itertools import product
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.hooks.connections import AirflowConnections

_SHOP = [
    "customers (id integer PRIMARY KEY, name text, email text, country text)",
    "orders (id integer PRIMARY KEY, customer_id integer REFERENCES customers, total numeric(10, 2), placed_on date)",
]
# The writers create the warehouse's other tables themselves.
_WAREHOUSE = [
    "dim_customer (id integer PRIMARY KEY, name text, email text, country text)",
    """fact_order (id integer PRIMARY KEY, customer_id integer REFERENCES dim_customer, country text,
                   total numeric(10, 2), placed_on date)""",
    "customer_value (customer_id integer PRIMARY KEY REFERENCES dim_customer, orders integer, spent numeric(12, 2))",
]
_FIRST_NAMES = ("ada", "kit", "noor", "sam", "tove", "ravi", "lena", "yuki")
_LAST_NAMES = ("ash", "birch", "cedar", "elm", "maple")
_COUNTRIES = ("DE", "FR", "NL", "SE")


def _rows() -> dict[str, list[dict[str, Any]]]:
    chance = random.Random(1)
    customers = [
        {"id": n, "name": f"{a} {b}", "email": f"{a.title()}.{b}@example.test", "country": chance.choice(_COUNTRIES)}
        for n, (a, b) in enumerate(product(_FIRST_NAMES, _LAST_NAMES), 1)
    ]
    buyers = [customer["id"] for customer in customers for _ in range(chance.randint(2, 5))]
    orders = [
        {
            "id": n,
            "customer_id": buyer,
            "total": Decimal(chance.randint(500, 20_000)) / 100,
            "placed_on": date(2025, 1, 1) + timedelta(days=chance.randrange(365)),
        }
        for n, buyer in enumerate(buyers, 1001)
    ]
    return {"customers": customers, "orders": orders}


def create() -> None:
    for conn_id, tables, contents in (("shop", _SHOP, _rows()), ("warehouse", _WAREHOUSE, {})):
        with AirflowConnections().engine(conn_id).begin() as connection:
            for table in tables:
                connection.exec_driver_sql(f"CREATE TABLE IF NOT EXISTS {table}")
            for name, rows in contents.items():
                if not connection.exec_driver_sql(f"SELECT count(*) FROM {name}").scalar():
                    connection.execute(sa.Table(name, sa.MetaData(), autoload_with=connection).insert(), rows)


if __name__ == "__main__":
    create()
