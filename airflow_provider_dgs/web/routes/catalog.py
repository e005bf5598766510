"""The catalog's routes and pages. Someone who may read only some DAGs sees the datasets that their contexts used."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.catalog import products, templates
from airflow_provider_dgs.catalog.coverage import Coverage
from airflow_provider_dgs.catalog.documents import Text
from airflow_provider_dgs.catalog.exchange import Imported
from airflow_provider_dgs.catalog.lineage import Lineage
from airflow_provider_dgs.catalog.products import Product
from airflow_provider_dgs.catalog.settings import Settings
from airflow_provider_dgs.catalog.templates import Revision, Template
from airflow_provider_dgs.catalog.views import Found, History, Metadata, origin_in_words
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.ordering import closure
from airflow_provider_dgs.web.access import AnyVisit, OfficerVisit, OperatorVisit, OverseerVisit, Visit
from airflow_provider_dgs.web.drawing import Drawing, Node, lay_out
from airflow_provider_dgs.web.rendering import address, page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, Page, Paged, Paging

api = APIRouter(prefix="/catalog", tags=["Catalog"])
pages = APIRouter(prefix="/catalog")
EntityName = Annotated[str, Query(examples=["database=shop,table=customers,field=email"])]
Scope = Literal["USER", "SYSTEM"] | None
Sort = Literal["relevance", "name", "newest", "oldest"]


class Tagging(Body):
    entity: str
    tags: list[str] = Field([])
    properties: dict[str, Any] = Field({})
    inherit: bool = True
    derived_from: str | None = None


class Untagging(Body):
    entity: str
    tags: list[str] = Field([])
    properties: list[str] = Field([])
    templates: list[str] = Field([])


class Attachment(Body):
    entity: str
    template: str
    values: dict[str, Any] = Field(description="Null clears one. Those that are left out stay as they are.")


class Document(Body):
    document: dict[str, Any] | list[Any] | str = Field(description="The data, or its YAML or JSON text.")

    @property
    def given(self) -> Any:
        """The document as the catalog takes it, which would take plain text for the path of a file."""
        return Text(self.document) if isinstance(self.document, str) else self.document


class Removed(BaseModel):
    removed: int


@api.get("/search")
def search(
    visit: AnyVisit,
    paging: Paged,
    query: str,
    scope: Scope = None,
    type: Annotated[list[str] | None, Query(description="Such as table or field.")] = None,
    within: str | None = None,
    sort: Sort = "relevance",
    hidden: bool = False,
    cursor: str | None = None,
) -> Found:
    """Find entries. Terms are ORed, and one with a + must match: `word`, `key:value`, `prod*`, `rows:>100`."""
    options: dict[str, Any] = {"scope": scope, "within": within, "sort": sort, "hidden": hidden, "cursor": cursor}
    return visit.catalog.search(query, types=type or (), **options, **vars(paging))


@api.get("/children")
def list_children(visit: AnyVisit, paging: Paged, entity: str | None = None) -> Found:
    """What lies directly under an entity, or at the top."""
    return visit.catalog.children(entity, **vars(paging))


@api.get("/entry")
def get_entry(visit: AnyVisit, entity: EntityName, scope: Scope = None) -> Metadata:
    """An entity's metadata, with where each piece comes from."""
    return visit.catalog.show(entity, scope=scope)


@api.delete("/entry")
def remove_entry(visit: OperatorVisit, entity: EntityName) -> Removed:
    """Delete an entry, with all under it and their lineage."""
    return Removed(removed=visit.catalog.remove(entity))


@api.get("/lineage")
def get_lineage(
    visit: AnyVisit,
    entity: EntityName,
    direction: Literal["both", "upstream", "downstream"] = "both",
    depth: int = 10,
    run_id: str | None = None,
    since: str | None = None,
    until: str | None = None,
) -> Lineage:
    """A field's or a dataset's lineage. `since` and `until` are dates, ISO 8601 times, or such as `now-7d`."""
    return visit.catalog.lineage(entity, direction=direction, depth=depth, run_id=run_id, since=since, until=until)


@api.get("/history")
def get_history(visit: AnyVisit, paging: Paged, entity: str | None = None, routine: bool = False) -> History:
    """Who changed what, when and how. `routine` adds each run's counts and times."""
    return visit.catalog.history(entity, routine=routine, **vars(paging))


@api.get("/coverage")
def get_coverage(visit: AnyVisit, paging: Paged) -> Coverage:
    """The datasets with personal data that is neither tracked nor purged."""
    return visit.catalog.coverage(**vars(paging))


@api.get("/products")
def list_products(visit: AnyVisit, paging: Paged) -> Page[Product]:
    """The data products. To submit one, attach `data_product` with the status PENDING."""
    return paging.page(visit.catalog.products())


@api.post("/tag")
def tag(visit: OperatorVisit, asked: Tagging) -> Metadata:
    """Add tags and set properties."""
    return visit.catalog.tag(asked.entity, *asked.tags, **asked.model_dump(exclude={"entity", "tags"}))


@api.post("/untag")
def untag(visit: OperatorVisit, asked: Untagging) -> Metadata:
    """Remove tags, properties and templates. A tag that is inherited, propagated or given by a rule is blocked."""
    return visit.catalog.untag(asked.entity, *asked.tags, properties=asked.properties, templates=asked.templates)


@api.post("/attach")
def attach(visit: OperatorVisit, asked: Attachment) -> Metadata:
    """Fill in a template."""
    return visit.catalog.attach(asked.entity, asked.template, asked.values)


@api.get("/templates")
def list_templates(visit: AnyVisit, paging: Paged) -> Page[Template]:
    """The built-in templates, and those that were published."""
    return paging.page(visit.catalog.templates())


@api.post("/templates")
def load_template(visit: OfficerVisit, body: Document, preview: bool = False) -> Revision:
    """Publish a template, or change the one of its name together with its tags."""
    return visit.catalog.load_template(body.given, preview=preview)


@api.delete("/templates/{name}", status_code=204)
def remove_template(visit: OfficerVisit, name: str) -> None:
    """Remove a template that no tag uses."""
    visit.catalog.remove_template(name)


@api.get("/settings")
def get_settings(visit: OverseerVisit) -> Settings:
    """The rules and teams."""
    return visit.catalog.settings()


@api.put("/settings")
def put_settings(visit: OfficerVisit, body: Document) -> Settings:
    """Replace all the rules, teams and other settings."""
    return visit.catalog.configure(body.given)


@api.get("/export")
def export(visit: OverseerVisit) -> dict[str, Any]:
    """The whole catalog, without its audit trail."""
    return visit.catalog.export()


@api.post("/import")
def load(visit: OperatorVisit, body: Document) -> Imported:
    """Add an export, or a list of entries, of up to 1 MB. `dgs catalog import` takes larger ones."""
    return visit.catalog.load(body.given)


@pages.get("")
def show_search(visit: AnyVisit, paging: Paged, query: str = "", type: str = "", sort: str = "relevance") -> Response:
    shown: dict[str, Any] = {"query": query, "type": type, "sort": sort, "paging": paging}
    try:
        if query.strip() or type:
            found = visit.catalog.search(query.strip() or "*", types=[type] if type else [], sort=sort, **vars(paging))
        else:
            found = visit.catalog.children(**vars(paging))
    except InvalidError as error:
        return page(visit.request, "catalog", found=None, **shown, **base.refused(error))
    return page(visit.request, "catalog", found=found, **shown)


def _entry(
    visit: Visit, entity: str, paging: Paging, form: defaultdict[str, str], run_id: str = "", **more: Any
) -> Response:
    catalog = visit.catalog
    entry, lineage = catalog.show(entity), catalog.lineage(entity, run_id=run_id or None)
    pairs = Entity.stored(entry.entity).pairs
    return page(
        visit.request,
        "catalog_entry",
        entry=entry,
        crumbs=[(pairs[size - 1][1], str(Entity(pairs[:size]))) for size in range(1, len(pairs))],
        children=catalog.children(entity, **vars(paging)),
        paging=paging,
        lineage=lineage,
        run_id=run_id,
        drawing=_draw(lineage, lambda name: address(visit.request, "/catalog/entry", entity=name)),
        history=catalog.history(entity, limit=8),
        may_change=visit.is_operator and catalog.may_change(entity),
        templates=catalog.templates(),
        origin=origin_in_words,
        form=form,
        **more,
    )


@pages.get("/entry")
def show_entry(visit: AnyVisit, paging: Paged, entity: str, run_id: str = "") -> Response:
    return _entry(visit, entity, paging, base.blank(), run_id)


@pages.post("/entry")
def change_entry(visit: OperatorVisit, form: base.Fields, entity: str) -> Response:
    try:
        if form["untag"] or form["unset"] or form["detach"]:
            tags, properties, named = ([form[name]] if form[name] else [] for name in ("untag", "unset", "detach"))
            if warnings := visit.catalog.untag(entity, *tags, properties=properties, templates=named).warnings:
                return _entry(visit, entity, Paging(), base.blank(), problem=" ".join(warnings))
        elif form["tags"].strip() or form["name"].strip() or form["value"]:
            values = {form["name"].strip(): form["value"]} if form["name"].strip() or form["value"] else {}
            visit.catalog.tag(entity, *form["tags"].replace(",", " ").split(), properties=values)
        else:
            raise InvalidError("Give a tag, or a property's name and value.")
    except InvalidError as error:
        return _entry(visit, entity, Paging(), form, **base.refused(error))
    return base.go_to(visit, "/catalog/entry", entity=entity)


def _template(visit: Visit, name: str) -> templates.Template:
    return templates.named({each.name.casefold(): each for each in visit.catalog.templates()}, name)


def _template_form(visit: Visit, entity: str, name: str, values: dict[str, Any] | None = None, **more: Any) -> Response:
    template, entry = _template(visit, name), visit.catalog.show(entity)
    saved = entry.templates.get(template.name, {})
    shown = {key: str(value).lower() if isinstance(value, bool) else value for key, value in (values or saved).items()}
    return page(visit.request, "catalog_attach", entry=entry, chosen=template, values=shown, **more)


@pages.get("/attach")
def show_template_form(visit: OperatorVisit, entity: str, template: str) -> Response:
    return _template_form(visit, entity, template)


@pages.post("/attach")
def submit_values(visit: OperatorVisit, form: base.Fields, entity: str, template: str) -> Response:
    values = {each.field: form[each.field] for each in _template(visit, template).fields}
    try:
        visit.catalog.attach(entity, template, values)
    except InvalidError as error:
        return _template_form(visit, entity, template, values, **base.refused(error))
    return base.go_to(visit, "/catalog/entry", entity=entity)


@pages.get("/history")
def show_history(visit: AnyVisit, paging: Paged, entity: str = "", routine: bool = False) -> Response:
    found = visit.catalog.history(entity or None, routine=routine, **vars(paging))
    return page(visit.request, "catalog_history", history=found, paging=paging, entity=entity, routine=routine)


@pages.get("/coverage")
def show_coverage(visit: AnyVisit, paging: Paged) -> Response:
    return page(visit.request, "catalog_coverage", coverage=visit.catalog.coverage(**vars(paging)), paging=paging)


def _products(visit: Visit, paging: Paging, **more: Any) -> Response:
    found = list_products(visit, paging)
    drafts = (each.entity for each in found.entries if visit.is_operator and each.status == products.DRAFT)
    submittable = set(filter(visit.catalog.may_change, drafts))
    return page(visit.request, "catalog_products", products=found, paging=paging, may_submit=submittable, **more)


@pages.get("/products")
def show_products(visit: AnyVisit, paging: Paged) -> Response:
    return _products(visit, paging)


@pages.post("/products")
def submit_product(visit: OperatorVisit, form: base.Fields) -> Response:
    try:
        visit.catalog.attach(form["entity"], products.TEMPLATE, {products.STATUS: products.PENDING})
    except InvalidError as error:
        return _products(visit, Paging(), **base.refused(error))
    return base.go_to(visit, "/catalog/products")


@pages.get("/templates")
def show_templates(visit: AnyVisit) -> Response:
    return page(visit.request, "catalog_templates", templates=visit.catalog.templates(), text="", revision=None)


@pages.post("/templates")
def submit_template(visit: OfficerVisit, form: base.Fields) -> Response:
    shown: dict[str, Any] = {"templates": visit.catalog.templates(), "text": form["text"]}
    try:
        revision = visit.catalog.load_template(Text(form["text"]), preview=form["step"] != "publish")
    except InvalidError as error:
        return page(visit.request, "catalog_templates", revision=None, **shown, **base.refused(error))
    if form["step"] == "publish":
        return base.go_to(visit, "/catalog/templates")
    return page(visit.request, "catalog_templates", revision=revision, **shown)


_MAX_NODES = 80


def _node(text: str, href: str, *, is_root: bool) -> Node:
    entity = Entity.stored(text)
    above = [value for _, value in entity.pairs[:-1]]
    lines = [above[-1], ".".join(above[:-1])] if entity.type == "field" and above else [".".join(above), entity.type]
    style = "registered root" if is_root else "" if entity.type == "field" else "store"
    return Node(entity.name, lines, style, href, text)


def _draw(lineage: Lineage, href: Callable[[str], str]) -> Drawing:
    """Draw the nearest part of a field's or a dataset's lineage. An edge that would close a cycle is left out."""
    names = [lineage.entity, *lineage.upstream[: _MAX_NODES // 2], *lineage.downstream[: _MAX_NODES // 2]]
    nodes: dict[Hashable, Node] = {name: _node(name, href(name), is_root=name == lineage.entity) for name in names}
    edges: dict[tuple[Hashable, Hashable], str] = {}
    onward = defaultdict[str, set[str]](set)

    for edge in lineage.edges:
        is_shown = edge.source in nodes and edge.target in nodes
        if is_shown and edge.source not in closure(edge.target, onward.__getitem__):
            onward[edge.source].add(edge.target)
            is_sure = not edge.inferred or edges.get((edge.source, edge.target)) == ""
            edges[edge.source, edge.target] = "" if is_sure else "inferred"
    return lay_out(nodes, edges)
