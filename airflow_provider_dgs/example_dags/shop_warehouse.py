"""An Airflow DAG that loads a shop's customers and orders into a warehouse, tracking every row."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from airflow.sdk import DAG, task

from airflow_provider_dgs import Blank, SqlTable
from airflow_provider_dgs.operators import DgsReaderOperator, DgsWriterOperator

Row = dict[str, Any]


@task.dgs_transform
def clean(customer: Row) -> Row:
    return {**customer, "name": customer["name"].title(), "email": customer["email"].strip().lower()}


@task.dgs_transform(per="all", frame="dicts")
def join(customers: list[Row], orders: list[Row]) -> Iterator[Row]:
    by_id = {customer["id"]: customer for customer in customers}
    for order in orders:
        if customer := by_id.get(order["customer_id"]):
            # Each row keeps the ids of both of its sources, so erasing either one reaches it.
            yield {**customer, **order, "dgsId_customer": customer["dgsId"]}


@task.dgs_transform(per="group", by="customer_id", frame="dicts")
def value(orders: list[Row]) -> Row:
    spent = round(sum(order["total"] for order in orders), 2)
    return {"customer_id": orders[0]["customer_id"], "orders": len(orders), "spent": spent}


@task.dgs_transform(per="group", by="country", frame="dicts", retain=True)
def report(orders: list[Row]) -> Row:
    """A work product: it stays when one of the customers behind it is erased."""
    return {"country": orders[0]["country"], "revenue": round(sum(order["total"] for order in orders), 2)}


@task.dgs_transform
def invoice(order: Row) -> Row:
    return {"number": f"INV-{order['id']}", "total": order["total"], "name": order["name"], "email": order["email"]}


with DAG("shop_warehouse", params={"dgs.context": "shop"}, tags=["dgs", "example"]) as dag:
    read_customers = DgsReaderOperator(
        task_id="read_customers",
        source=SqlTable("shop", "customers", key=["id"]),
        subjects={"email": "email", "customer": "id"},
        identifies=["email", "customer"],
        expires_in=timedelta(days=30),
    )
    read_orders = DgsReaderOperator(
        task_id="read_orders", source=SqlTable("shop", "orders", key=["id"]), subjects={"customer": "customer_id"}
    )
    customers = clean(read_customers.output)
    sales = join(customers, read_orders.output)

    write_customers = DgsWriterOperator(
        task_id="write_customers", items=customers, target=SqlTable("warehouse", "dim_customer", key=["id"])
    )
    write_orders = DgsWriterOperator(
        task_id="write_orders",
        items=sales,
        target=SqlTable(
            "warehouse", "fact_order", key=["id"], columns=["customer_id", "country", "total", "placed_on"]
        ),
    )
    write_value = DgsWriterOperator(
        task_id="write_value", items=value(sales), target=SqlTable("warehouse", "customer_value", key=["customer_id"])
    )
    write_customers >> [write_orders, write_value]

    DgsWriterOperator(
        task_id="write_report",
        items=report(sales),
        target=SqlTable("warehouse", "country_report", key=["country"]),
        mode="replace",
    )
    DgsWriterOperator(
        task_id="write_invoices",
        items=invoice(sales),
        target=SqlTable("warehouse", "invoices", key=["number"], on_revoke=Blank(["name", "email"])),
    )
