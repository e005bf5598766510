"""Tell the sources from the other datasets: governed tasks read them, and nothing in this provider changes them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.names import Names, path_of
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.ordering import closure

_USED = "SELECT DISTINCT dataset FROM dgs_catalog_uses WHERE latest = 1 AND access = :access"


class SourceDatasets:
    """The datasets that tasks have only read. It asks the ledger when it is made, and never later.

    :param changed: The written resources and the registered purge targets.
    """

    def __init__(self, entries: Entries, naming: Names, changed: Iterable[Location]) -> None:
        self._names = naming
        changed = set(changed)
        self._changed_paths = [each for each in changed if each.is_path]
        read, written = (set(entries.tx.column(_USED, access=access)) for access in ("read", "write"))
        used = entries.by_ids(read | written)
        barred = {used[each].entity for each in written} | {naming.of(each) for each in changed if not each.is_path}
        # A materialized view has rows of its own, which are a copy if a table behind it is written or purged.
        views = {each for each in read if used[each].fact("type") == "view"}
        behind = _tables_behind(entries, views)
        copies = {
            view
            for view in views
            if any(used[each].entity in barred for each in closure(view, behind.__getitem__) if each in used)
        }
        self._read = {used[each].entity for each in read - copies} - barred
        self._many = [each for each in self._read if each.type == "folder" or is_pattern(each.name)]

    def has(self, location: Location) -> bool:
        """Whether the table or the file at a location is a source."""
        overlaps = (
            registry.contains(a, b) for each in self._changed_paths for a, b in ((each, location), (location, each))
        )
        if any(overlaps):
            return False
        around = filter(None, (path_of(each, location) for each in self._many))
        return self._names.of(location) in self._read or any(stands_for(each, location) for each in around)

    def has_entity(self, dataset: Entity) -> bool:
        return dataset in self._read


def is_pattern(name: str) -> bool:
    """Whether a file's name stands for several files."""
    return any(mark in name for mark in "*?[{")


def stands_for(source: Location, file: Location) -> bool:
    """Whether a reader of a folder or a pattern gets a file. One ``*`` does not reach into folders."""
    if registry.contains(source, file):
        return True
    is_deep = "**" in source.name or source.name.endswith("/")
    is_level = is_deep or source.name.count("/") == file.name.count("/")
    return is_level and not file.name.endswith("/") and registry.kind_of(source).may_read(source, file)


def _tables_behind(entries: Entries, views: set[int]) -> defaultdict[int, set[int]]:
    behind = defaultdict[int, set[int]](set)
    sql = "SELECT DISTINCT source, target FROM dgs_catalog_edges WHERE target IN :ids"
    for source, target in entries.tx.rows(sql, ids=views) if views else ():
        behind[target].add(source)
    return behind
