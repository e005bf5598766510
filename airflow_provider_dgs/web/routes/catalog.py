"""The catalog's routes and pages. Someone who may read only some DAGs sees the datasets that their contexts used."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.catalog.coverage import Coverage
from airflow_provider_dgs.catalog.documents import Text
from airflow_provider_dgs.catalog.exchange import Imported
from airflow_provider_dgs.catalog.lineage import Lineage
from airflow_provider_dgs.catalog.settings import Settings
from airflow_provider_dgs.catalog.views import Found, History, Metadata, origin_in_words
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError, StaleError
from airflow_provider_dgs.model.versions import require_version, version_of
from airflow_provider_dgs.stores.ordering import closure
from airflow_provider_dgs.web.drawing import Drawing, Node, lay_out
from airflow_provider_dgs.web.rendering import address, page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, Paged, Paging
from airflow_provider_dgs.web.routes.confirming import Question
from airflow_provider_dgs.web.visits import AnyVisit, OfficerVisit, OperatorVisit, OverseerVisit, Visit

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
    version: base.Version = None


class Untagging(Body):
    entity: str
    tags: list[str] = Field([])
    properties: list[str] = Field([])
    templates: list[str] = Field([])
    version: base.Version = None


class Losses(BaseModel):
    losses: list[str]


class Attachment(Body):
    entity: str
    template: str
    values: dict[str, Any] = Field(description="Null clears one. Those that are left out stay as they are.")
    version: base.Version = None


class Document(Body):
    document: dict[str, Any] | list[Any] | str = Field(description="The data, or its YAML or JSON text.")

    @property
    def given(self) -> Any:
        """The document as the catalog takes it, which would take plain text for the path of a file."""
        return Text(self.document) if isinstance(self.document, str) else self.document


class VersionedDocument(Document):
    version: base.Version = None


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
def remove_entry(visit: OperatorVisit, entity: EntityName, version: str | None = None) -> Removed:
    """Delete an entry, with all under it and their lineage."""
    return Removed(removed=visit.catalog.remove(entity, version=version))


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


@api.post("/tag")
def tag(visit: OperatorVisit, asked: Tagging) -> Metadata:
    """Add tags and set properties."""
    return visit.catalog.tag(asked.entity, *asked.tags, **asked.model_dump(exclude={"entity", "tags"}))


@api.post("/untag")
def untag(visit: OperatorVisit, asked: Untagging) -> Metadata:
    """Remove tags, properties and templates. A tag that is inherited, propagated or given by a rule is blocked."""
    return visit.catalog.untag(asked.entity, *asked.tags, **asked.model_dump(exclude={"entity", "tags"}))


@api.post("/untag/preview")
def preview_untag(visit: OperatorVisit, asked: Untagging) -> Losses:
    """Say what would go with them: retention, masks and access. Nothing is changed."""
    more = asked.model_dump(include={"properties", "templates"})
    return Losses(losses=visit.catalog.preview_untag(asked.entity, *asked.tags, **more))


@api.post("/attach")
def attach(visit: OperatorVisit, asked: Attachment) -> Metadata:
    """Fill in a template."""
    return visit.catalog.attach(asked.entity, asked.template, asked.values, version=asked.version)


@api.get("/settings")
def get_settings(visit: OverseerVisit, response: Response) -> Settings:
    """The rules and teams. The header ETag has their version, in quotes."""
    found = visit.catalog.settings()
    response.headers["ETag"] = f'"{version_of(found.model_dump())}"'
    return found


@api.put("/settings")
def put_settings(visit: OfficerVisit, body: VersionedDocument) -> Settings:
    """Replace all the rules, teams and other settings."""
    return visit.catalog.configure(body.given, version=body.version and body.version.strip('"'))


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
        **{"is_stale": False, **more},
    )


@pages.get("/entry")
def show_entry(visit: AnyVisit, paging: Paged, entity: str, run_id: str = "", edit: str = "") -> Response:
    form = base.blank()
    if edit and (value := _own_property(visit.catalog.show(entity), edit)) is not None:
        form.update(name=edit, value=value, seen_name=edit, seen=version_of(value))
    return _entry(visit, entity, paging, form, run_id)


def _own_property(entry: Metadata, name: str) -> str | None:
    own = (
        each for each in entry.provenance if (each.sort, each.scope, each.inherited_from) == ("property", "USER", None)
    )
    return next((each.value for each in own if each.name.casefold() == name.casefold()), None)


def _remove_label(visit: Visit, entry: Metadata, form: defaultdict[str, str]) -> Response | None:
    """Remove a tag, a property or a template's tag once the user has said so. Until then, give the page that asks."""
    tags, properties, named = ([form[name]] if form[name] else [] for name in ("untag", "unset", "detach"))
    effects = visit.catalog.preview_untag(entry.entity, *tags, properties=properties, templates=named)
    title = f"Remove {', '.join([*tags, *properties, *named])} from {entry.name}?"
    back = address(visit.request, "/catalog/entry", entity=entry.entity)
    if asking := Question(title, effects, "Remove", back, "/catalog", entry.version).unless_answered(visit, form):
        return asking
    visit.catalog.untag(entry.entity, *tags, properties=properties, templates=named, version=entry.version)
    return None


def _set_property(visit: Visit, entry: Metadata, form: defaultdict[str, str]) -> None:
    """Set a property, unless that would overwrite a value which the user has not seen."""
    name, form["value"] = form["name"].strip(), form["value"].replace("\r\n", "\n")
    now = _own_property(entry, name)
    seen = form["seen"] if form["seen_name"].casefold() == name.casefold() else version_of(None)
    form.update(seen_name=name, seen=version_of(now))  # the page that comes back shows that value
    if now != form["value"]:
        require_version(f"The property {name!r}", seen, version_of(now))
    visit.catalog.tag(entry.entity, properties={name: form["value"]}, version=entry.version)


@pages.post("/entry")
def change_entry(visit: OperatorVisit, form: base.Fields, entity: str) -> Response:
    try:
        entry = visit.catalog.show(entity)
    except NotFoundError as error:
        return unsaved(visit, error, {name: form[name] for name in ("tags", "name", "value")})
    tags = form["tags"].replace(",", " ").split()
    try:
        if form["untag"] or form["unset"] or form["detach"]:
            if asking := _remove_label(visit, entry, form):
                return asking
        elif tags:
            visit.catalog.tag(entity, *tags)
        elif form["name"].strip() or form["value"]:
            _set_property(visit, entry, form)
        else:
            raise InvalidError("Give a tag, or a property's name and value.")
    except InvalidError as error:
        return _entry(visit, entity, Paging(), form, is_stale=isinstance(error, StaleError), **base.refused(error))
    return base.go_to(visit, "/catalog/entry", entity=entity)


def unsaved(visit: Visit, error: InvalidError, typed: dict[str, str]) -> Response:
    """Answer a form whose subject has gone meanwhile, with what the user typed."""
    return page(visit.request, "catalog_unsaved", typed=typed, **base.refused(error))


@pages.get("/history")
def show_history(visit: AnyVisit, paging: Paged, entity: str = "", routine: bool = False) -> Response:
    found = visit.catalog.history(entity or None, routine=routine, **vars(paging))
    return page(visit.request, "catalog_history", history=found, paging=paging, entity=entity, routine=routine)


@pages.get("/coverage")
def show_coverage(visit: AnyVisit, paging: Paged) -> Response:
    return page(visit.request, "catalog_coverage", coverage=visit.catalog.coverage(**vars(paging)), paging=paging)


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
