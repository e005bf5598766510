"""The routes and pages that trace an item or a subject: provenance, copies and history, but never payloads or keys."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable
from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.erasure.reports import trace
from airflow_provider_dgs.model.defaults import TRACE_LIMIT
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError
from airflow_provider_dgs.model.items import item_ids
from airflow_provider_dgs.model.requests import purge_rows_in_words
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.web.drawing import Drawing, Node, columns_of, lay_out, store_node
from airflow_provider_dgs.web.rendering import address, page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, Id, Subjects, kind_choices
from airflow_provider_dgs.web.visits import AnyVisit, OperatorVisit, Visit

api = APIRouter(tags=["Items"])
pages = APIRouter()
Limit = Annotated[int, Query(ge=1, le=trace.MAX_LIMIT, description="The most items to follow in each direction.")]


class Copy(BaseModel):
    resource: str
    columns: list[str]
    confirmed: bool


class Event(BaseModel):
    at: datetime
    status: str | None
    action: str
    resource: str | None
    dag_id: str | None = Field(description="Also null if the user may not read that DAG.")
    run_id: str | None
    task_id: str | None
    from_custodian: str | None


class Item(BaseModel):
    id: int
    context: str | None
    custodian: str | None
    status: str = Field(description="A status, or PURGED for an item that left the ledger with its context.")
    pruned: bool
    expires_at: datetime | None
    staged: bool
    in_tracked_run: bool = Field(description="Whether an operator under track() may have an unlinked copy of it.")
    holds: list[int]
    parents: list[int]
    other_parents: int = Field(description="Those beyond the limit, or in contexts that the user may not see.")
    other_children: int
    copies: list[Copy]
    events: list[Event] = Field(description="The first, and the latest 100.")
    other_events: int


class SubjectMatches(BaseModel):
    subjects: int
    linked_subjects: int
    shared_subjects: int = Field(
        description="Linked values that were not followed, because other people have them too."
    )
    awaiting_confirmation: list[int] = Field(
        description="For each given value that is shared, how many people have it."
    )
    matched: int = Field(description="How many items carry one of them.")
    unknown_kinds: list[str]
    requests: list[str] = Field(description="Those that have erased them. Empty unless the user may read every DAG.")
    waiting_requests: list[str] = Field(description="Those that will, unless they are withdrawn. Empty likewise.")
    holds: list[int]


class PurgeRows(BaseModel):
    """A person's rows in one purge target. If it could not be searched, the counts are null."""

    resource: str
    kinds: list[str] = Field(description="The kinds of subject that it is searched by.")
    rows: int | None
    remove: int | None = Field(description="Those that an erasure would remove.")
    held: int | None = Field(description="Those that a legal hold would spare.")
    kept: int | None = Field(description="Those that would stay for another reason, which `note` gives.")
    note: str | None
    error: str | None


class TracedPlace(BaseModel):
    sort: Literal["resource", "staging", "tracked_run", "unknown"]
    place: str = Field(description="A resource's name, or the other sorts in words.")
    copies: int
    statuses: dict[str, int] = Field(description="The copies, by the status of their items.")


class Trace(BaseModel):
    subject: SubjectMatches | None = None
    whereabouts: list[TracedPlace] = Field(description="Of all the roots and descendants, whatever the limit.")
    roots: list[int]
    items: list[Item]
    more_roots: bool
    more_ancestors: bool
    more_descendants: bool
    uncounted_children: bool = Field(description="Whether `other_children` is only a lower bound.")
    purge_rows: list[PurgeRows] = Field([], description="For subjects, an entry for each registered purge target.")
    other_purge_targets: int = Field(0, description="Those that were not searched, as the user may not read their DAG.")


class Lookup(Body):
    subjects: Subjects


def _visible(visit: Visit, found: dict[str, Any]) -> Trace:
    """Cut a trace down to what the user may see. Items of other contexts become counts on their relatives."""
    result = Trace(**found)
    if visit.sees_all:
        return result
    shown = {item.id: item for item in result.items if visit.sees(item.context)}
    for item in result.items:
        seen = [parent for parent in item.parents if parent in shown]
        item.other_parents, item.parents, item.holds = item.other_parents + len(item.parents) - len(seen), seen, []
        for parent in () if item.id in shown else seen:
            shown[parent].other_children += 1
        for event in (event for event in item.events if not visit.reads(event.dag_id)):
            event.dag_id = event.run_id = event.task_id = None
    result.roots, result.items = [root for root in result.roots if root in shown], list(shown.values())
    if result.subject:
        hidden = {"linked_subjects": 0, "shared_subjects": 0, "awaiting_confirmation": [], "requests": [], "holds": []}
        result.subject = result.subject.model_copy(update=hidden | {"waiting_requests": []})
    for each in result.purge_rows:  # holds and the causes of failures are not this user's to see
        if each.error:
            each.error = "Ask someone who may read every DAG why."
        else:
            each.held, each.kept, each.note = 0, (each.held or 0) + (each.kept or 0), None
    return result


@api.get("/items/{item_id}/trace")
def trace_item(visit: AnyVisit, item_id: Id, limit: Limit = TRACE_LIMIT) -> Trace:
    """An item with its ancestors and descendants. It works after pruning too."""
    try:
        found = _visible(visit, trace.trace_items(visit.ledger, [item_id], limit=limit, contexts=visit.contexts))
    except NotFoundError:
        found = None
    if not (found and found.roots):
        raise NotFoundError(f"The ledger has no item {item_id} in a context that you may see. Check the id.")
    return found


@api.get("/items/{item_id}")
def get_item(visit: AnyVisit, item_id: Id) -> Item:
    """One item's status, parents, copies and history."""
    return next(item for item in trace_item(visit, item_id).items if item.id == item_id)


@api.post("/subjects/trace")
def trace_subjects(visit: OperatorVisit, lookup: Lookup, limit: Limit = TRACE_LIMIT) -> Trace:
    """The items and untracked rows that have these subjects or ones linked to them. The look-up is recorded."""
    work = base.workspace(visit, "dgs trace")
    found = trace.trace_subjects(work, lookup.subjects, limit=limit, contexts=visit.contexts, reads_dag=visit.reads)
    visit.record_look("looked up", lookup.subjects)
    return _visible(visit, found)


@api.get("/subjects/kinds")
def list_kinds(visit: AnyVisit) -> list[str]:
    """The kinds of subject that items have had, or that purge targets are searched by."""
    return sorted(base.known_kinds(visit))


def _search(visit: Visit, form: defaultdict[str, str], trace: Trace | None = None, **values: Any) -> Response:
    return page(visit.request, "trace", form=form, kinds=kind_choices(visit), trace=trace, **values)


def _shown(visit: Visit, trace: Trace) -> dict[str, Any]:
    return {"trace": trace, "drawing": _draw(trace, address(visit.request, "")), "birth": _birth}


@pages.get("/trace")
@pages.get("/items")
def show_search(visit: AnyVisit) -> Response:
    return _search(visit, base.blank())


@pages.post("/trace")
def trace_subject(visit: OperatorVisit, form: base.Fields) -> Response:
    try:
        found = trace_subjects(visit, Lookup(subjects=base.subjects_in(form)))
    except InvalidError as error:
        return _search(visit, form, **base.refused(error))
    in_targets = purge_rows_in_words(list(map(vars, found.purge_rows)))
    return _search(visit, form, in_targets=in_targets, **_shown(visit, found))


@pages.post("/items")
def find_item(visit: AnyVisit, form: base.Fields) -> Response:
    """Go to an item's page. It takes POST, since someone may type a subject into the wrong field."""
    try:
        (item,) = item_ids(form["item"])
    except InvalidError:
        return _search(visit, form, status=400, problem="An item's id is a number, such as 42 or dgs:42.")
    try:
        trace_item(visit, item, limit=1)
    except InvalidError as error:
        return _search(visit, form, **base.refused(error))
    return base.go_to(visit, f"/items/{item}")


@pages.get("/items/{item_id}")
def show_item(visit: AnyVisit, item_id: Id) -> Response:
    found = trace_item(visit, item_id)
    return page(
        visit.request, "item", item=next(each for each in found.items if each.id == item_id), **_shown(visit, found)
    )


#: Up to this many alike items are drawn one by one, and so are this many resources.
_FEW, _STORES = 2, 12


def _birth(item: Item) -> Event | None:
    return next((event for event in item.events if event.action in ("registered", "received")), None)


def _groups(trace: Trace) -> dict[int, list[Item]]:
    """Group alike items, by the first one's id: they share a status, a task run, and their parents' nodes."""
    levels = defaultdict(list)
    depth = columns_of((item.id for item in trace.items), ((p, item.id) for item in trace.items for p in item.parents))
    for item in trace.items:
        levels[depth[item.id]].append(item)
    roots, node_of, groups = set(trace.roots), dict[int, int](), {}
    for level in sorted(levels):
        alike = defaultdict(list)
        for item in levels[level]:
            origin = (first.dag_id, first.run_id, first.task_id) if (first := _birth(item)) else None
            parents = frozenset(node_of[parent] for parent in item.parents)
            alike[item.id in roots, item.status, item.context, origin, bool(item.copies), parents].append(item)
        for members in alike.values():
            for group in [members] if len(members) > _FEW else [[item] for item in members]:
                groups[group[0].id] = group
                node_of |= dict.fromkeys((item.id for item in group), group[0].id)
    return groups


def _node(group: list[Item], root: str, *, is_root: bool) -> Node:
    item, first = group[0], _birth(group[0])
    maker = first.task_id if first and first.task_id else item.context or ""
    style = f"item {item.status.lower()}" + (" root" if is_root else "")
    state = item.status.capitalize() + (", held" if any(each.holds for each in group) else "")
    if len(group) > 1:
        return Node(counted(len(group), "item"), [state, maker], f"{style} many", f"#item-{item.id}", maker)
    return Node(f"Item {item.id}", [state, maker], style, f"{root}/items/{item.id}", maker)


def _draw(trace: Trace, root: str) -> Drawing:
    """Draw a trace, with one node for items that are alike and many. ``root`` is where the pages' addresses start."""
    groups, roots = _groups(trace), set(trace.roots)
    node_of = {item.id: key for key, group in groups.items() for item in group}
    nodes: dict[Hashable, Node] = {}
    edges: dict[tuple[Hashable, Hashable], str] = {}
    sources, copies = Counter[tuple[str, int]](), Counter[tuple[str, int]]()
    for key, group in groups.items():
        nodes[key] = _node(group, root, is_root=key in roots)
        for item in group:
            edges |= {(node_of[parent], key): "" for parent in item.parents}
            copies.update((copy.resource, key) for copy in item.copies)
            if (first := _birth(item)) and first.resource and not item.parents:
                sources[first.resource, key] += 1
        if others := max(item.other_parents for item in group):  # they may share them, so a sum could be too high
            nodes["parents", key] = _more(others, "parent", "parents", is_exact=len(group) == 1)
            edges[("parents", key), key] = "faint"
        if others := sum(item.other_children for item in group):
            nodes["children", key] = _more(others, "child", "children", is_exact=not trace.uncounted_children)
            edges[key, ("children", key)] = "faint"
    for store, node, users in _stores(sources, "source", ("row read", "rows read")):
        nodes[store] = node
        edges |= {(store, user): "faint" for user in users}
    for store, node, users in _stores(copies, "copy", ("copy", "copies")):
        nodes[store] = node
        edges |= {(user, store): "faint" for user in users}
    return lay_out(nodes, edges)


def _more(count: int, one: str, many: str, *, is_exact: bool) -> Node:
    return Node(
        counted(count, f"more {one}", f"more {many}"), ["not shown" if is_exact else "or more, not shown"], "rest"
    )


def _stores(
    uses: Counter[tuple[str, int]], role: str, words: tuple[str, str]
) -> list[tuple[Hashable, Node, list[int]]]:
    by_resource = defaultdict[str, Counter[int]](Counter)
    for (resource, node), count in uses.items():
        by_resource[resource][node] += count
    if len(by_resource) > _STORES:
        every = sum(by_resource.values(), Counter[int]())
        return [
            (role, Node(f"{len(by_resource):,} resources", [counted(every.total(), *words)], "store many"), [*every])
        ]
    return [((role, name), store_node(name, counted(n.total(), *words)), [*n]) for name, n in by_resource.items()]
