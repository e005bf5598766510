"""Find all stored fields that have people's identifiers: declared, tagged, or with the values of one that is."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from airflow_provider_dgs.catalog import declarations, terms
from airflow_provider_dgs.catalog.declarations import OTHER_VALUES, READ_AS, WRITTEN_AS, FieldKind
from airflow_provider_dgs.catalog.entries import LAST, SUBJECT, Entries, Entry
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.ledger.purges import RegisteredTarget
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.purges import UNKNOWN
from airflow_provider_dgs.model.schemas import Site

#: A cycle of edges can nest a field without end.
_MAX_DEPTH = 8
_EDGES = """SELECT DISTINCT source, target, dag_id, task_id, steps,
            (SELECT count(*) FROM dgs_catalog_edges o WHERE o.shape = e.shape AND o.target = e.target) AS ways
            FROM dgs_catalog_edges e"""


class _Found(NamedTuple):
    dataset: Entity
    #: In lower case.
    path: str
    kind: str


def subject_fields(
    entries: Entries, naming: Names, targets: Iterable[RegisteredTarget]
) -> dict[Entity, set[FieldKind]]:
    """Give the fields with identifiers by dataset, in lower case. It takes a few statements for each step of lineage.

    What someone has declared also holds for the fields that it was copied from. What was only written does not, since
    a column can be filled from several sources.
    """
    fields = _described(entries)
    declared = {each for field in fields for each in (*_noted(field, READ_AS), *_tagged(entries, field))}
    for target in targets:
        dataset = target_entity(naming, target)
        declared.update(_Found(dataset, path.casefold(), kind) for path, kind in purged_by(target))
    written = {each for field in fields for each in _noted(field, WRITTEN_AS)}
    found = defaultdict[Entity, set[FieldKind]](set)
    for each in _spread(entries, _spread(entries, declared, upstream=True) | written, upstream=False):
        found[each.dataset].add(FieldKind(each.path, each.kind))
    return dict(found)


def target_entity(naming: Names, target: RegisteredTarget) -> Entity:
    return naming.expected(Site(target.location, target.spec["resource"].get("conn_id")))


def purged_by(target: RegisteredTarget) -> list[FieldKind]:
    """List a purge target's identifier fields, but for those whose descriptor names no kind."""
    subjects: Mapping[str, list[str]] = target.spec["subjects"]
    return [FieldKind(path, kind) for kind, paths in subjects.items() for path in paths if kind != UNKNOWN]


def _described(entries: Entries) -> list[Entry]:
    """Find the fields with a subject's tag, or with a subject on record."""
    tagged = f"word >= :low AND word <= :high AND under = '{terms.TAGS}'"
    source = f"dgs_catalog_terms WHERE word IN :words OR ({tagged})"
    words = [terms.has_key(READ_AS), terms.has_key(WRITTEN_AS)]
    (ids,) = entries.tx.lists(["entity"], source, words=words, low=SUBJECT, high=SUBJECT + LAST)
    fields = [each for each in entries.by_ids(set(ids)).values() if each.entity.type == "field"]
    entries.load(each.entity for each in fields)
    return fields


def _in(field: Entry, path: str, kind: str) -> _Found:
    return _Found(Entity(field.entity.pairs[:-1]), path.casefold(), kind)


def _noted(field: Entry, fact: str) -> Iterator[_Found]:
    return (_in(field, *each) for each in declarations.kinds_noted(field, [fact]))


def _tagged(entries: Entries, field: Entry) -> Iterator[_Found]:
    tags = (tag for tag in entries.tags(field.entity) if tag.startswith(SUBJECT))
    return (_in(field, field.entity.name, tag.removeprefix(SUBJECT)) for tag in tags)


def _spread(entries: Entries, start: set[_Found], *, upstream: bool) -> set[_Found]:
    """Add to some fields all that have their values by the lineage, in one direction."""
    found, level = set(start), start
    while level:
        level = {each for each in _step(entries, level, upstream=upstream) if each.path.count(".") < _MAX_DEPTH} - found
        found |= level
    return found


def _step(entries: Entries, level: set[_Found], *, upstream: bool) -> Iterator[_Found]:
    starts = [(each, cut) for each in level for cut, letter in enumerate(f"{each.path}.") if letter == "."]
    columns = [(each.dataset.child("field", each.path[:cut]), each.path[cut:], each.kind) for each, cut in starts]
    entries.load(column for column, _, _ in columns)
    inside = defaultdict(list)
    for column, rest, kind in columns:
        if entry := entries.get(column):
            inside[entry.id].append((rest, kind))
    near = "target" if upstream else "source"
    edges = _unrefuted(entries.tx.rows(f"{_EDGES} WHERE {near} IN :ids", ids=set(inside)) if inside else ())
    ends = entries.by_ids({end for edge in edges for end in (edge.source, edge.target)})
    for edge in edges:
        source, target = ends[edge.source], ends[edge.target]
        place = declarations.passed_on(source.entity.name, target.entity.name, _steps(edge), edge.ways)
        if place is None or (upstream and place != target.entity.name):
            continue
        far, name = (source, source.entity.name) if upstream else (target, place)
        yield from (_in(far, name + rest, kind) for rest, kind in inside[getattr(edge, near)])


def _steps(edge: Any) -> list[str]:
    return [what for _, _, what in json.loads(edge.steps)]


def _unrefuted(edges: Iterable[Any]) -> list[Any]:
    """Leave out a task's edges between two fields if any run has seen the values differ. An empty run sees nothing."""
    listed = list(edges)
    refuted = {tuple(edge[:4]) for edge in listed if OTHER_VALUES in _steps(edge)}
    return [edge for edge in listed if tuple(edge[:4]) not in refuted]
