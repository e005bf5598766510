"""Say what goes with a tag, a property or a template's values: retention, consumers' view, masks and access.

A removal is judged by making it in a transaction that is then rolled back, so the answer follows the real rules.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from airflow_provider_dgs.catalog import products, settings
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.entries import SENSITIVITY, Entries, Entry, is_about_rows
from airflow_provider_dgs.catalog.rights import CatalogSession
from airflow_provider_dgs.filtering.criteria import parse
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.text import counted, first_few

_SHOWN = 10
_SENSITIVE = "sensitive_field"
_Values = Mapping[str, Any]


def some_entities(texts: Sequence[object]) -> str:
    """List the first few of some entities, whose names have commas."""
    return first_few(texts, _SHOWN, "; ")


def of_product(entry: Entry, new: _Values | None) -> Iterator[str]:
    """Yield what a product loses if its template gets other values or, with None, is removed."""
    old, product = entry.template_values(products.TEMPLATE), products.described(entry)
    name, status = f"The product {product.name}", None if new is None else products.status_in(new)
    if product.status in products.SHARED and status not in products.SHARED:
        yield f"{name} is {product.status}. Consumers no longer see it, and only a new review launches it again."
    if product.status == products.REVIEW and status != products.REVIEW:
        yield f"{name} is being reviewed. That review ends, and an answer to it changes nothing."
    if not (product.retention and products.seconds_in(product.retention)):
        return
    period = f"retention of {product.retention.replace('_', ' ')}, which {product.approved_by} approved"
    if new is None:
        yield f"{name} loses its {period}. Its rows are no longer deleted when they are that old."
    elif products.PERIOD in old and products.PERIOD not in new:
        yield f"{name} no longer shows its {period}. That period stays in force until a review approves another."


def of_template_change(template: str, changes: Sequence[tuple[Entry, _Values, _Values]]) -> Iterator[str]:
    """Yield what depends on the values of a template's tags, each of which is given with its old and new values."""
    if template.casefold() == products.TEMPLATE:
        lost = [line for entry, _, new in changes for line in of_product(entry, new)]
        yield from lost[: 5 * _SHOWN]
        if len(lost) > 5 * _SHOWN:
            yield f"And {len(lost) - 5 * _SHOWN:,} more such effects on products."
    fields = [entry.entity for entry, old, new in changes if old.get(_SENSITIVE) and _SENSITIVE not in new]
    if fields and template.casefold() == SENSITIVITY:
        yield f"The coverage report no longer counts these as personal data by this template: {some_entities(fields)}."


def of_template(entries: Entries, entry: Entry, name: str) -> Iterator[str]:
    """Yield what goes with a template's tag, before it is removed."""
    values = entry.template_values(name.casefold())
    if name.casefold() == products.TEMPLATE:
        yield from of_product(entry, None)
        periods = products.approved_periods(entries)
        periods.pop(entry.entity, None)
        if (around := products.nearest(entry.entity, periods)) and periods[around]:
            yield "It lies in another product, whose retention period will then delete its tracked rows."
    else:
        yield from of_template_change(name, [(entry, values, {})])
    yield f"Its values for {name} go: {', '.join(values) or 'none are filled in'}. The audit trail keeps them."


class TagHolders:
    """Notes where a tag applies before it is removed, in order to say afterwards what that removal did."""

    def __init__(self, editor: Editor, entity: Entity, tag: str) -> None:
        self._editor, self._tag = editor, tag.casefold()
        area = entity.parent if entity.type == "field" and entity.parent else entity  # a folder's field is its files'
        sql = "SELECT DISTINCT entity FROM dgs_catalog_terms WHERE word = :tag AND under = 'tags'"
        near = {**editor.by_ids(editor.tx.column(sql, tag=self._tag)), **{e.id: e for e in editor.under(area)}}
        editor.load(each.entity for each in near.values())
        self._had = [each.entity for each in near.values() if self._tag in editor.tags(each.entity)]

    def lost(self) -> list[Entity]:
        return sorted((each for each in self._had if self._tag not in self._editor.tags(each)), key=str)


def of_tag(session: CatalogSession, entity: Entity, tag: str, lost: Sequence[Entity]) -> Iterator[str]:
    """Yield what went with a tag that ``lost`` had, after it was removed from ``entity``."""
    entries, entry = session.entries, session.entries.get(entity)
    is_blocked = entry and ("USER", "block", tag.casefold()) in entry.labels
    yield f"The tag {tag} goes from {entity}." + (" It is blocked there until you add it again." if is_blocked else "")
    if others := [session.visible.named(str(each)) for each in lost if each != entity]:
        how_many = counted(len(others), "entry", "entries")
        yield f"It also goes from {how_many} that had it from there: {some_entities(others)}."
    yield from _of_filters(session, tag)
    if is_about_rows(tag):
        yield "Readers and purges that go by tags no longer find people by this field, so an erasure can miss its rows."
    if settings.means_personal(settings.load(entries.tx), [tag]):
        yield "The coverage report no longer counts that as personal data by this tag."
    yield from _of_grants(session, lost, "this tag")


def of_property(session: CatalogSession, entity: Entity, name: str, value: str) -> Iterator[str]:
    """Yield what went with a property, after it was removed."""
    entries = session.entries
    instead = entries.properties(entity).get(name.casefold())
    yield f"The property {name} goes from {entity}. Its value is: {value[:300]}"
    if instead:
        yield f"This value applies instead: {instead.label.value[:300]}"
    if settings.values_of(settings.load(entries.tx), name) is not None:
        yield from _of_grants(session, [each.entity for each in entries.under(entity)], "this property")


def _of_filters(session: CatalogSession, tag: str) -> Iterator[str]:
    definitions = session.entries.ledger.filters.definitions().values()
    criteria = [each for listed in definitions for each in parse(listed) if each.is_for([tag.casefold()])]
    if criteria and session.visible.used is not None:  # filters span all contexts, which this user may not see
        yield "A filter goes by this tag, and no longer masks or judges those values."
        return
    for each in criteria[:_SHOWN]:
        is_mask = each.action in ("REPLACE", "REMOVE")
        yield f"{each} no longer applies there" + (", so those values pass unmasked." if is_mask else ".")


def _of_grants(session: CatalogSession, touched: Collection[Entity], what: str) -> Iterator[str]:
    """Yield the roles that policies have let into some entities' tables. The policies themselves are in DAG files."""
    tables = {each.parent if each.type == "field" else each for each in touched}
    kinds = {(each.server, each.db_name): each.kind for each in session.names.databases}
    found = set()
    for row in session.entries.ledger.tasks.grants():
        where = Location(kinds.get((row.server, row.db_name), ""), row.server, row.db_name, row.schema_name, row.name)
        if where.kind and (table := session.names.of(where)) and table in tables:
            role = row.role if session.visible.reads(row.dag_id) else "a role"
            found.add(f"{role} on {session.visible.named(str(table))}")
    if found:
        grants = some_entities(sorted(found))
        yield f"If their access policies name {what}, these grants change on the next run: {grants}."
