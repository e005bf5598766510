"""Give tags by rule, and carry them along the lineage.

A propagated tag names the field that it came from, and goes when that loses it. It does not go when the lineage
changes, because the rows that were written before are still there.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from airflow_provider_dgs.catalog import terms
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.entries import LAST, PROPAGATION, RULE, WITHIN, Entry, Label, is_about_rows, span
from airflow_provider_dgs.catalog.settings import tags_by_rule
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.sql_text import fits

#: What an edge passes, as patterns. One that begins with ! keeps tags back.
ALL, NOTHING = '["*"]', "[]"
#: Above this many changed entities, looking at all edges is quicker than looking under each.
_MANY = 50


def _passes(tag: str, patterns: Sequence[str]) -> bool:
    """Whether an edge with some patterns passes a tag on.

    A subject's tag never passes: the target's column may also have other things' ids, whose rows would be erased.
    """
    if is_about_rows(tag):
        return False
    kept_back = [each[1:] for each in patterns if each.startswith("!")]
    wanted = [each for each in patterns if not each.startswith("!")] or (["*"] if kept_back else [])
    return fits(tag, wanted) and not fits(tag, kept_back)


def apply_rules(editor: Editor, fields: Iterable[Entry]) -> list[Entity]:
    """Give fields the tags that the rules give them, and no others by rule. Returns the fields that changed."""
    changed = []
    for entry in fields:
        given = tags_by_rule(editor.settings, entry.entity.name, entry.fact("type"), entry.entity.parent)
        wanted = {tag.casefold(): tag for tag in given}
        had = {each.key[2] for each in entry.each("tag", "SYSTEM") if each.how == RULE}
        for tag in had - wanted.keys():
            editor.drop(entry, ("SYSTEM", "tag", tag))
        for tag in wanted.keys() - had:
            editor.put(entry, Label("SYSTEM", "tag", wanted[tag], how=RULE))
        changed += [entry.entity] if had != wanted.keys() else []
    return changed


def settle(editor: Editor, changed: Collection[Entity]) -> None:
    """Bring all that lies downstream in line, after the tags of these entities have changed."""
    if not changed:
        return
    editor.save()
    # A folder's field stands for that field in all its files.
    areas = {
        each.parent if each.type == "field" and each.parent and each.parent.type == "folder" else each
        for each in changed
    }
    sources, followers = set[int](), set[int]()
    for area in areas if len(areas) <= _MANY else [None]:
        sql = "SELECT id FROM dgs_catalog_entities x WHERE EXISTS (SELECT 1 FROM dgs_catalog_edges WHERE source = x.id)"
        sources.update(editor.tx.column(f"{sql} AND {WITHIN}", **span(area)) if area else editor.tx.column(sql))
        followers.update(_followers(editor, area.path if area else "", prefix=True))
    stale = [
        (entry, label)
        for entry in editor.by_ids(followers).values()
        for label in propagated(entry)
        if editor.get(source := Entity.stored(str(label.source))) and label.key[2] not in editor.tags(source)
    ]
    withdraw(editor, stale, also=editor.by_ids(sources).values())
    refill(editor, [entry for entity in changed if entity.type == "field" and (entry := editor.get(entity))])


def propagated(entry: Entry) -> list[Label]:
    return [each for each in entry.each("tag", "SYSTEM") if each.how == PROPAGATION]


def _followers(editor: Editor, path: str, *, prefix: bool = False) -> list[int]:
    """The entries with a tag that came from an entity, as last saved."""
    low = terms.came_from(path)
    sql = "SELECT entity FROM dgs_catalog_terms WHERE word >= :low AND word <= :high"
    return editor.tx.column(sql, low=low, high=low + LAST if prefix else low)


def withdraw(editor: Editor, labels: list[tuple[Entry, Label]], also: Iterable[Entry] = ()) -> None:
    """Take propagated tags off with all that came from them, and then put back what still has another way there.

    In that order, the tags on a cycle of edges cannot keep each other in place.
    """
    todo, emptied = list(labels), {}
    while todo:
        entry, label = todo.pop()
        if not editor.drop(entry, label.key):
            continue
        emptied[entry.id] = entry
        for follower in editor.by_ids(_followers(editor, entry.entity.path)).values():
            copy = follower.labels.get(label.key)
            if copy and copy.how == PROPAGATION and Entity.stored(str(copy.source)) == entry.entity:
                todo.append((follower, copy))
    _spread(editor, [*also, *emptied.values()])
    refill(editor, emptied.values())


def refill(editor: Editor, targets: Iterable[Entry]) -> None:
    """Give entries the tags that their sources have."""
    if ids := {each.id for each in targets}:
        _spread(editor, _carry(editor, _edges(editor, "target", ids)))


def _spread(editor: Editor, sources: Iterable[Entry]) -> None:
    level = list(sources)
    while level:
        level = _carry(editor, _edges(editor, "source", {each.id for each in level}))


def _edges(editor: Editor, end: str, ids: set[int]) -> Sequence[Any]:
    """Give the edges that pass tags from or to some entries. The surest come first, so that they explain a tag."""
    sql = f"SELECT DISTINCT source, target, kind, passes FROM dgs_catalog_edges WHERE {end} IN :ids"
    rows = editor.tx.rows(f"{sql} AND passes <> '{NOTHING}'", ids=ids)
    return sorted(rows, key=lambda edge: (edge.kind == "inferred", *edge))


def _carry(editor: Editor, edges: Sequence[Any]) -> list[Entry]:
    """Carry tags along some edges. Returns the targets that got one."""
    entries = editor.by_ids({end for edge in edges for end in edge[:2]})
    editor.load(each.entity for each in entries.values())
    reached = {}
    for edge in edges:
        source, target = entries[edge.source], entries[edge.target]
        for tag, (label, on) in editor.tags(source.entity).items():
            if ("SYSTEM", "tag", tag) in target.labels or not _passes(tag, json.loads(edge.passes)):
                continue
            root = (label.root if label.how == PROPAGATION else None) or str(on)
            if root != str(target.entity):
                inferred = label.inferred or edge.kind == "inferred"
                came = {"source": str(source.entity), "root": root, "inferred": inferred}
                editor.put(target, Label("SYSTEM", "tag", label.name, how=PROPAGATION)._replace(**came))  # type: ignore[arg-type]
                reached[target.id] = target
    return list(reached.values())
