"""The routes and pages that list and submit data products."""

from __future__ import annotations

from typing import Any

from fastapi import APIRouter, Response

from airflow_provider_dgs.catalog import products
from airflow_provider_dgs.catalog.products import Product
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Page, Paged, Paging
from airflow_provider_dgs.web.steward_dags import ProductsDag, products_dag
from airflow_provider_dgs.web.visits import AnyVisit, OperatorVisit, Visit

api = APIRouter(prefix="/catalog", tags=["Catalog"])
pages = APIRouter(prefix="/catalog")


class Products(Page[Product]):
    dag: ProductsDag


@api.get("/products")
def list_products(visit: AnyVisit, paging: Paged) -> Products:
    """The data products, and their DAG. To submit one, attach `data_product` with the status PENDING."""
    found = visit.catalog.products()
    return Products(entries=paging.of(found), total_entries=len(found), dag=products_dag(visit))


def _products(visit: Visit, paging: Paging, **more: Any) -> Response:
    found = list_products(visit, paging)
    changeable = {each.entity for each in found.entries if visit.is_operator and visit.catalog.may_change(each.entity)}
    return page(visit.request, "catalog_products", products=found, paging=paging, may_change=changeable, **more)


@pages.get("/products")
def show_products(visit: AnyVisit, paging: Paged) -> Response:
    return _products(visit, paging)


@pages.post("/products")
def submit_product(visit: OperatorVisit, form: base.Fields) -> Response:
    values = {products.STATUS: products.PENDING}
    try:
        visit.catalog.attach(form["entity"], products.TEMPLATE, values, version=form["version"] or None)
    except InvalidError as error:
        return _products(visit, Paging(), **base.refused(error))
    return base.go_to(visit, "/catalog/products")
