"""Old versions of a file that have a row under a legal hold, with values that the current file lacks."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.places import NO_KEY, Protected, StoredRow
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.records.keys import places_of
from airflow_provider_dgs.stores.files.filesystem import Version, with_data
from airflow_provider_dgs.stores.files.row_files import RowFiles


def in_the_way(files: RowFiles, places: Collection[str], protected: Protected | None) -> dict[str, str]:
    """The places whose removal would destroy such a version, each with the reason. They are noted as kept."""
    if protected is None or not protected.key_of(files.location):
        return {}
    versions = with_data(files.versions())
    wanted, kept = set(places), dict[str, set[int]]()
    for version in (each for each in versions if not each.is_current):
        if not (due := {place for page in _places(files, version) for place in page & wanted}):
            continue
        held = {
            p: own for page in _places(files, version) for p, own in protected.on_rows(files.location, page).items()
        }
        only_here = {(row.place, row.content) for row in rows_in(files, version, held)}
        for current in (each for each in versions if only_here and each.is_current):
            only_here.difference_update((row.place, row.content) for row in rows_in(files, current, held))
        if holds := {hold for place, _ in only_here for hold in held[place]}:
            kept.update({place: holds.union(kept.get(place, ())) for place in due})
    protected.kept.update(kept)
    return dict.fromkeys(kept, "an old version that has it also has the only copy of a row under a legal hold")


def _places(files: RowFiles, version: Version) -> Iterator[set[str]]:
    return ({place for place in page if place is not None} for page in files.places(version))


def rows_in(files: RowFiles, version: Version, places: Collection[str] | None) -> Iterator[StoredRow]:
    """A version's whole rows at some places or, for None, all of them."""
    # Keys are far cheaper to read than rows.
    keys = (place or NO_KEY for page in files.places(version) for place in page)
    if not version.size or (places is not None and not (places and any(place in places for place in keys))):
        return
    with files.store.open_version(version) as stream:
        for table in files.format(version.path).read(stream, files.key, CHUNK_SIZE):
            has_key = set(files.key) <= set(table.column_names)
            found = places_of([table[name] for name in files.key]) if has_key else [None] * len(table)
            chosen = [n for n, place in enumerate(found) if places is None or (place or NO_KEY) in places]
            for position, content in zip(chosen, json_rows.of_table(table.take(chosen)) if chosen else (), strict=True):
                yield StoredRow(found[position] or NO_KEY, content, version.is_current)
