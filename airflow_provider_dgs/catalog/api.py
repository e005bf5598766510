"""The catalog, as the hook, the command line and the REST API all use it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from typing import Any

from airflow_provider_dgs.catalog import (
    coverage,
    documents,
    exchange,
    lineage,
    losses,
    products,
    search,
    settings,
    spreading,
    tagging,
    templates,
    views,
)
from airflow_provider_dgs.catalog.coverage import Coverage
from airflow_provider_dgs.catalog.editor import Author, Editor, editing
from airflow_provider_dgs.catalog.entries import Entries, Entry, is_about_rows
from airflow_provider_dgs.catalog.lineage import Lineage
from airflow_provider_dgs.catalog.rights import Bounds, CatalogSession, Named
from airflow_provider_dgs.catalog.settings import Settings
from airflow_provider_dgs.catalog.templates import Revision, Template
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import ForbiddenError, InvalidError
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.versions import ABSENT, require_version, version_of

#: The path of a YAML or JSON file, or the data that it would contain.
Document = str | os.PathLike[str] | Mapping[str, Any] | Sequence[Mapping[str, Any]]
_MAX_PAGE = 1000


class _RollBackError(Exception):
    """Ends a change that was made only to see what it does."""


class Catalog:
    """The catalog, from ``DgsHook.catalog``. Each change is all or nothing, and goes into the audit trail.

    A change that is given the ``version`` which its author read is refused if someone else's change came first.
    """

    def __init__(self, ledger: Ledger, author: Author, bounds: Bounds | None = None) -> None:
        self._ledger, self._author, self._bounds = ledger, author, bounds

    @contextmanager
    def _reading(self) -> Iterator[CatalogSession]:
        with self._ledger.snapshot() as ledger:
            yield CatalogSession(Entries(ledger), self._author, self._bounds)

    @contextmanager
    def _editing(self, how: str | None = None) -> Iterator[tuple[CatalogSession, Editor]]:
        with editing(self._ledger, replace(self._author, how=how or self._author.how)) as editor:
            yield CatalogSession(editor, self._author, self._bounds), editor

    @contextmanager
    def _changing(
        self, given: Named, version: str | None, *, create: bool = True
    ) -> Iterator[tuple[CatalogSession, Editor, Entry]]:
        with self._editing() as (session, editor):
            entity = session.resolve(given) if create else session.entry(given).entity
            session.permit(entity)
            is_new = (found := editor.get(entity)) is None
            require_version(f"The entry {entity}", version, found.version if found else ABSENT)
            entry = editor.ensure(entity)
            spreading.apply_rules(editor, [entry] if is_new and entity.type == "field" else [])
            yield session, editor, entry

    def _settled(self, session: CatalogSession, editor: Editor, entry: Entry) -> views.Metadata:
        spreading.settle(editor, [entry.entity])
        return views.metadata(session, entry.entity).model_copy(
            update={"warnings": tagging.doubts(editor, entry.entity)}
        )

    def tag(
        self,
        entity: Named,
        *tags: str,
        properties: Mapping[str, Any] | None = None,
        inherit: bool = True,
        derived_from: Named | None = None,
        version: str | None = None,
    ) -> views.Metadata:
        """Add tags and set properties. The entity gets an entry if it has none.

        :param inherit: Whether they also apply to what lies under it.
        :param derived_from: The entity from whose metadata you computed them.
        """
        with self._changing(entity, version) as (session, editor, entry):
            source = None if derived_from is None else str(session.resolve(derived_from))
            tagging.add(
                editor, entry, tags, {} if properties is None else properties, inherit=bool(inherit), source=source
            )
            return self._settled(session, editor, entry)

    def attach(
        self, entity: Named, template: str, values: Mapping[str, Any], *, version: str | None = None
    ) -> views.Metadata:
        """Fill in a template, or change some of its values. None clears one."""
        with self._changing(entity, version) as (session, editor, entry):
            tagging.attach(editor, entry, templates.named(templates.every(editor.tx), template), values)
            return self._settled(session, editor, entry)

    def untag(
        self,
        entity: Named,
        *tags: str,
        properties: Sequence[str] = (),
        templates: Sequence[str] = (),
        version: str | None = None,
    ) -> views.Metadata:
        """Remove tags, properties and templates from an entity.

        A tag that is inherited, propagated or given by a rule is blocked here, until you add it again.
        """
        with self._changing(entity, version, create=False) as (session, editor, entry):
            for tag in tags:
                tagging.untag(editor, entry, tag)
            for sort, names in (("property", properties), ("template", templates)):
                for name in _listed(names):
                    tagging.unset(editor, entry, sort, name)
            purged = tagging.still_purged(editor, session.names, entry.entity) if any(map(is_about_rows, tags)) else []
            return self._settled(session, editor, entry).model_copy(update={"warnings": purged})

    def preview_untag(
        self, entity: Named, *tags: str, properties: Sequence[str] = (), templates: Sequence[str] = ()
    ) -> list[str]:
        """Say what would go with those tags, properties and templates, a sentence each. Nothing is changed."""
        found: list[str] = []
        with suppress(_RollBackError), self._changing(entity, None, create=False) as (session, editor, entry):
            for tag in tags:
                reach = losses.TagHolders(editor, entry.entity, documents.checked_name(tag, "tag"))
                tagging.untag(editor, entry, tag)
                spreading.settle(editor, [entry.entity])
                found += losses.of_tag(session, entry.entity, tag, reach.lost())
            for name in _listed(properties):
                found += losses.of_property(session, entry.entity, name, tagging.unset(editor, entry, "property", name))
            for name in _listed(templates):
                found += losses.of_template(editor, entry, name)
                tagging.unset(editor, entry, "template", name)
            found += tagging.still_purged(editor, session.names, entry.entity) if any(map(is_about_rows, tags)) else []
            raise _RollBackError
        return found

    def preview_attach(self, entity: Named, template: str, values: Mapping[str, Any]) -> list[str]:
        """Say what a product would lose by those values, such as its place before consumers. Nothing is changed."""
        with self._reading() as session:
            entry, chosen = session.entry(entity), templates.named(templates.every(session.tx), template)
            if chosen.name.casefold() != products.TEMPLATE:
                return []
            new = templates.filled(chosen, values, entry.template_values(products.TEMPLATE))
            return list(losses.of_product(entry, new))

    def remove(self, entity: Named, *, version: str | None = None) -> int:
        """Delete an entry and all under it, with their lineage. Tags that spread from them stay. Returns how many."""
        with self._changing(entity, version, create=False) as (session, editor, entry):
            for each in (gone := editor.under(entry.entity)):
                session.permit(each.entity)
            for each in gone:
                editor.remove(each)
            return len(gone)

    def show(self, entity: Named, *, scope: str | None = None) -> views.Metadata:
        """Give an entity's metadata, in both scopes or in ``"USER"`` or ``"SYSTEM"``, with each piece's origin."""
        with self._reading() as session:
            return views.metadata(session, session.entry(entity).entity, _scope(scope))

    def may_change(self, entity: Named) -> bool:
        with self._reading() as session:
            try:
                session.permit(session.resolve(entity))
            except ForbiddenError:
                return False
            return True

    def children(self, entity: Named | None = None, *, limit: int = 100, offset: int = 0) -> views.Found:
        """What lies directly under an entity, or at the top."""
        _check_page(limit, offset)
        with self._reading() as session:
            parent = 0 if entity is None else session.entry(entity).id
            order = "type = 'dag', type, CASE WHEN type = 'field' THEN id END, path"
            sql = f"SELECT id FROM dgs_catalog_entities WHERE parent = :parent ORDER BY {order}"
            ids = list(filter(session.visible.sees, session.tx.column(sql, parent=parent)))
            return views.Found(
                entries=views.summaries(session.entries, ids[offset : offset + limit]), total_entries=len(ids)
            )

    def search(
        self,
        query: str,
        *,
        scope: str | None = None,
        types: Sequence[str] = (),
        within: Named | None = None,
        sort: str = "relevance",
        hidden: bool = False,
        limit: int = 50,
        offset: int = 0,
        cursor: str | None = None,
    ) -> views.Found:
        """Find the entries that match a query.

        :param types: Last keys of entities, such as ``table`` or ``field``.
        :param sort: ``"relevance"``, ``"name"``, ``"newest"`` or ``"oldest"``.
        :param hidden: Also find what has a name that begins with an underscore.
        """
        _check_page(limit, offset)
        with self._reading() as session:
            area = None if within is None else session.resolve(within)
            asked = search.CatalogQuery(query, _scope(scope), _listed(types), within=area, sort=sort, hidden=hidden)
            ids = search.find(session.entries, asked, session.visible.ids)
            shown, after = search.page_of(ids, limit, offset, cursor)
            return views.Found(entries=views.summaries(session.entries, shown), total_entries=len(ids), cursor=after)

    def lineage(
        self,
        entity: Named,
        *,
        direction: str = "both",
        depth: int = 10,
        run_id: str | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> Lineage:
        """Follow a field's or a dataset's lineage, in one run or in those from ``since`` until before ``until``."""
        if type(depth) is not int or not 1 <= depth <= 100:
            raise InvalidError("depth must be a whole number from 1 to 100.")
        with self._reading() as session:
            walk = lineage.Walk(session, direction=direction, depth=depth, run_id=run_id, since=since, until=until)
            return walk.of(session.entry(entity))

    def history(
        self, entity: Named | None = None, *, routine: bool = False, limit: int = 50, offset: int = 0
    ) -> views.History:
        """The changes to an entity and all under it, newest first. ``routine`` ones are runs' counts and times."""
        _check_page(limit, offset)
        with self._reading() as session:
            area = None if entity is None else session.entry(entity).entity
            return views.history(session, area, limit, offset, routine=routine)

    def coverage(self, *, limit: int = 100, offset: int = 0) -> Coverage:
        """The datasets with personal data that an erasure would leave, each with the reasons."""
        _check_page(limit, offset)
        with self._reading() as session:
            return coverage.report(session, limit, offset)

    def products(self) -> list[products.Product]:
        """The data products, each with its status."""
        with self._reading() as session:
            return [
                products.described(each) for each in products.every(session.entries) if session.visible.sees(each.id)
            ]

    def templates(self) -> list[Template]:
        with self._reading() as session:
            return [each.model_copy(deep=True) for each in templates.every(session.tx).values()]

    def load_template(
        self, template: Document, *, preview: bool = False, allow_loss: bool = False, version: str | None = None
    ) -> Revision:
        """Publish a template, or change the one of its name together with its tags.

        :param allow_loss: Go ahead even if tags lose values. The ``losses`` of a preview say which.
        """
        with self._editing() as (session, editor):
            session.permit_all("templates")
            with documents.opened(template, "template") as document:
                file = templates.parse(document)
                return templates.publish(editor, file, preview=preview, allow_loss=allow_loss, expected=version)

    def remove_template(self, name: str, *, preview: bool = False, version: str | None = None) -> None:
        """Remove a template that no tag uses. ``preview`` only checks that it can be removed."""
        with self._editing() as (session, editor):
            session.permit_all("templates")
            templates.remove_template(editor, name, version, preview=preview)

    def settings(self) -> Settings:
        with self._reading() as session:
            session.permit_whole_view()
            return settings.load(session.tx)

    def configure(self, given: Document, *, version: str | None = None) -> Settings:
        """Replace all the rules, teams and other settings."""
        with documents.opened(given, "settings file") as document:
            found = settings.parse(document)
        with self._editing() as (session, editor):
            session.permit_all("the catalog's settings")
            require_version("The catalog's configuration", version, version_of(editor.settings.model_dump()))
            tagging.configure(editor, found)
        return found

    def export(self) -> dict[str, Any]:
        """Give the whole catalog but its audit trail, as JSON that :meth:`load` takes."""
        with self._reading() as session:
            session.permit_whole_view()
            return exchange.export(session.entries)

    def load(self, given: Document) -> exchange.Imported:
        """Import an export, or a list of entries. It adds and overwrites, and removes nothing."""
        return self._load(given, f"import by {self._author.how}")

    def _load(self, given: object, how: str) -> exchange.Imported:
        with documents.opened(given, "import", exchange.MAX_BYTES) as document, self._editing(how) as (session, editor):
            return exchange.Importer(editor, session).run(document)

    def push(self, other: exchange.OtherCatalog, query: str = "*") -> int:
        """Hand another catalog the entries that a search finds, 1,000 at a time. Returns how many."""
        with self._reading() as session:
            session.permit_whole_view()
            ids = search.find(session.entries, search.CatalogQuery(query, sort="name", hidden=True), None).tolist()
        for page in pages(ids, _MAX_PAGE):
            with self._reading() as session:
                found = [each.entity for each in session.entries.by_ids(page).values()]
                session.entries.load(found)
                shown = [
                    views.metadata(session, each).model_dump(include={"entity", "tags", "properties", "templates"})
                    for each in found
                ]
            other.push(shown)
        return len(ids)

    def pull(self, other: exchange.OtherCatalog) -> exchange.Imported:
        """Import another catalog's entries, in USER scope."""
        return self._load(list(other.pull()), f"pull from {type(other).__name__}")


def _listed(given: Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else list(given)


def _scope(given: str | None) -> str | None:
    if given is not None and str(given).upper() not in ("USER", "SYSTEM"):
        raise InvalidError("scope must be USER or SYSTEM.")
    return given and given.upper()


def _check_page(limit: int, offset: int) -> None:
    if not (type(limit) is type(offset) is int and 1 <= limit <= _MAX_PAGE and 0 <= offset <= 10**9):
        raise InvalidError(
            f"limit must be a whole number from 1 to {_MAX_PAGE:,}, and offset one that is not negative."
        )
