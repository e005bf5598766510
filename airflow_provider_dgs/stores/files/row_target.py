"""Write rows to files, and delete them there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from functools import cache, partial

import pyarrow as pa

from airflow_provider_dgs.formats.base import Addition, DropByPlace
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Removal
from airflow_provider_dgs.records.comparable import BYTES, form_of
from airflow_provider_dgs.records.keys import required_places
from airflow_provider_dgs.stores.base import Change, Eraser, Fence, RowsAt, Shape, StoreError
from airflow_provider_dgs.stores.files import held_versions
from airflow_provider_dgs.stores.files.contents import RowInspector, look_at_rows
from airflow_provider_dgs.stores.files.drafts import FileChange
from airflow_provider_dgs.stores.files.edits import Edits
from airflow_provider_dgs.stores.files.filesystem import ChangedError, Version, failing, live
from airflow_provider_dgs.stores.files.naming import folder_of
from airflow_provider_dgs.stores.files.rewriting import Rewrite
from airflow_provider_dgs.stores.files.row_files import RowFiles
from airflow_provider_dgs.stores.files.target import FileTarget, missing

#: How many places are removed at a time. Each page costs a pass over the files.
_PAGE = 250_000
_REPEATED = "the key matches several rows, and no one knows which is the tracked one. Remove the others"


class RowTarget(FileTarget):
    per_chunk = False
    page_size = _PAGE

    def __init__(self, files: RowFiles, conn_id: str, shape: Shape) -> None:
        super().__init__(files.store, files.name, conn_id)
        self._files = files
        self._types = cache(shape.types)
        self._has_rows = False
        self.options = asdict(files.options)
        self.exists = bool(live(files.versions()))
        files.format(files.name)  # refuses options that do not suit it

    def places(self, rows: pa.Table) -> list[str]:
        self._has_rows |= len(rows) > 0
        return required_places(rows, self._files.key, self.location)

    def comparable(self, rows: pa.Table) -> pa.Table:
        """A file of text spells binary values in another way."""
        return rows.select([name for name in rows.column_names if form_of(rows[name]) != BYTES])

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        return look_at_rows(self._files, places, columns)

    def create(self) -> None:
        """A file that is to have rows first appears with them, so that no one takes it for finished too early."""
        files, store = self._files, self._files.store
        with failing("Creating", self.location):
            store.make_folder(folder_of(files.name), to_stay_empty=False)
            if self._has_rows:
                return
            path, header = next(files.unused_paths(files.versions())), Addition(self._types(), ())
            fill = partial(files.format(path).rewrite, None, key=files.key, drop=DropByPlace(lambda _: ()), add=header)
            # Another task may be making it.
            with suppress(ChangedError, FileNotFoundError), FileChange(store, files.name) as change:
                change.draft(path, None, fill)
                change.swap([path])

    @contextmanager
    def change(self, fence: Fence, *, seconds: float) -> Iterator[Change]:
        tries: list[Rewrite] = []
        try:
            with failing("Writing to", self.location), closing(Edits()) as edits:
                yield edits
                while edits:
                    tries.append(Rewrite(self._files, edits, fence))
                    try:
                        self._carry_out(tries[-1])
                        break
                    except ChangedError:
                        # Another task's create() holds no lock, so a file that was missing may appear at any time.
                        if len(tries) > 1 or not tries[0].lacks_a_file:
                            raise
                        fence()
                        edits.forget_files()
                if not any(each.change.has_begun for each in tries):
                    fence()
        except (StoreError, InvalidError) as error:
            error.refused = not any(each.change.has_begun for each in tries)
            raise

    def _carry_out(self, rewrite: Rewrite) -> None:
        if rewrite.repeated:
            raise InvalidError(
                f"In {self.location}, {len(rewrite.repeated):,} values of the key {names(self._files.key)} match "
                "several rows each. Nothing was changed. Remove the repeats from the file, or choose a longer key."
            )
        rewrite.check_old_versions()
        rewrite.swap(self._types)
        if stuck := rewrite.drop_old_versions():
            raise StoreError(
                f"{self.location} was written, but {len(stuck):,} old versions must go and cannot: "
                f"{next(iter(stuck.values()))}. Mend that, then retry."
            )


class RowEraser(Eraser):
    page_size = _PAGE

    def __init__(self, files: RowFiles) -> None:
        self._files = files
        self.inspector = RowInspector(files)
        #: The current files at the last look, until this eraser changes them itself.
        self._seen: dict[str, Version] | None = None

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        with failing("Reading", self._files.location):
            self._seen = live(self._files.versions())
        return look_at_rows(self._files, places, columns)

    def stop_writes(self, places: list[str], fence: Fence) -> None:
        with failing("Deleting from", self._files.location):
            self._files.sweep(fence)

    def erase_old_versions(self, places: list[str], how: Removal, fence: Fence) -> dict[str, str]:
        with failing("Deleting from", self._files.location), closing(Edits()) as edits:
            kept = held_versions.in_the_way(self._files, places, how.protected)
            edits.remove([place for place in places if place not in kept])
            rewrite = Rewrite(self._files, edits, fence)
            return rewrite.left_in(rewrite.drop_old_versions()) | kept

    def erase(self, places: list[str], how: Removal, fence: Fence, *, landed: bool) -> dict[str, str]:
        seen, self._seen = self._seen, None
        with failing("Deleting from", self._files.location), closing(Edits()) as edits:
            kept = held_versions.in_the_way(self._files, places, how.protected)
            edits.remove([place for place in places if place not in kept] if kept else places)
            rewrite = Rewrite(self._files, edits, fence)
            if seen is not None and seen != live(self._files.versions()):
                raise ChangedError
            rewrite.swap()
            failed = rewrite.left_in(rewrite.drop_old_versions()) | dict.fromkeys(rewrite.repeated, _REPEATED)
            if landed and rewrite.lacks_a_file:
                failed |= dict.fromkeys(
                    edits.unlocated(), missing("a part file" if self._files.has_parts else "the file")
                )
            return failed | kept
