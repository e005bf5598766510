"""List the places that a target has now, with some fields of each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import pyarrow as pa

from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.records.keys import places_of
from airflow_provider_dgs.stores.files.filesystem import WritableFileSystem, live
from airflow_provider_dgs.stores.files.naming import is_plain
from airflow_provider_dgs.stores.files.row_files import RowFiles

Page = tuple[list[str | None], pa.Table]


def rows(files: RowFiles, fields: Sequence[str]) -> Iterator[Page]:
    wanted = list(dict.fromkeys([*files.key, *fields]))
    for version in (each for each in live(files.versions()).values() if each.size):
        missing, has_rows = set(wanted), False
        with files.store.open_version(version) as stream:
            for table in filter(len, files.format(version.path).read(stream, wanted, CHUNK_SIZE)):
                missing, has_rows = missing.difference(table.column_names), True
                if missing and files.options.format != "jsonl":  # where later lines may have more fields
                    break
                columns = {name: table[name] if name in table.column_names else pa.nulls(len(table)) for name in wanted}
                yield places_of([columns[name] for name in files.key]), pa.table(columns).select(list(fields))
        if has_rows and missing:
            raise InvalidError(f"{files.label(version)} has no column {names(sorted(missing))}. Correct the name.")


def whole_files(store: WritableFileSystem, folder: str, key: str, fields: Sequence[str]) -> Iterator[Page]:
    if other := [name for name in fields if name != key]:
        raise InvalidError(f'With format="bytes", a file is known only by its name, {key!r}, not by {names(other)}.')
    for page in pages(store.files_in(folder), CHUNK_SIZE):
        texts = [name.encode(errors="replace").decode() for name in page]
        places = [name if is_plain(name) else None for name in page]
        yield places, pa.table({key: pa.array(texts, pa.string())}).select(list(fields))
