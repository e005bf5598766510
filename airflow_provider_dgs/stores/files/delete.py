"""Delete tracked rows from files, and whole files from folders."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing

from airflow_provider_dgs.model.places import Deleted, Removal
from airflow_provider_dgs.stores.base import SEVERAL_ROWS, Eraser, Fence, RowsAt
from airflow_provider_dgs.stores.files import row_files
from airflow_provider_dgs.stores.files.examine import FolderExaminer, RowExaminer
from airflow_provider_dgs.stores.files.filesystem import (
    ChangedError,
    Version,
    WritableFileSystem,
    failing,
    live,
    missing,
)
from airflow_provider_dgs.stores.files.folder_change import FolderChange
from airflow_provider_dgs.stores.files.naming import is_plain
from airflow_provider_dgs.stores.files.rewrite import Edits, Rewrite
from airflow_provider_dgs.stores.files.row_files import RowFiles


class RowEraser(Eraser):
    page_size = RowExaminer.page_size

    def __init__(self, files: RowFiles) -> None:
        self._files = files
        self.examiner: RowExaminer = RowExaminer(files)
        #: The current files at the last look, until this eraser changes them itself.
        self._seen: dict[str, Version] | None = None

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        with failing("Reading", self._files.location):
            self._seen = live(self._files.versions())
        return self.examiner.look(places, columns)

    def stop_writes(self, places: list[str], fence: Fence) -> None:
        with failing("Deleting from", self._files.location):
            self._files.sweep(fence)

    def erase_old_versions(self, places: list[str], how: Removal, fence: Fence) -> Deleted:
        with failing("Deleting from", self._files.location), closing(Edits()) as edits:
            kept = row_files.kept_by_old_versions(self._files, places, how.protected)
            edits.remove([place for place in places if place not in kept])
            rewrite = Rewrite(self._files, edits, fence)
            return Deleted(rewrite.left_in(rewrite.drop_old_versions()) | kept)

    def erase(self, places: list[str], how: Removal, fence: Fence, *, landed: bool) -> Deleted:
        seen, self._seen = self._seen, None
        with failing("Deleting from", self._files.location), closing(Edits()) as edits:
            kept = row_files.kept_by_old_versions(self._files, places, how.protected)
            edits.remove([place for place in places if place not in kept] if kept else places)
            rewrite = Rewrite(self._files, edits, fence)
            if seen is not None and seen != live(self._files.versions()):
                raise ChangedError
            rewrite.swap()
            failed = rewrite.left_in(rewrite.drop_old_versions()) | dict.fromkeys(rewrite.repeated, SEVERAL_ROWS)
            if landed and rewrite.lacks_a_file:
                failed |= dict.fromkeys(
                    edits.unlocated(), missing("a part file" if self._files.has_parts else "the file")
                )
            return Deleted(failed | kept)


class FolderEraser(Eraser):
    page_size = FolderExaminer.page_size

    def __init__(self, filesystem: WritableFileSystem, folder: str) -> None:
        self._filesystem = filesystem
        self._location = filesystem.location(folder)
        self.examiner = FolderExaminer(filesystem, self._location)

    def stop_writes(self, places: list[str], fence: Fence) -> None:
        folder = self._location.name
        with failing("Deleting from", self._location):
            self._filesystem.sweep(folder, [folder + place for place in places if is_plain(place)], fence)

    def erase_old_versions(self, places: list[str], how: Removal, fence: Fence) -> Deleted:
        with failing("Deleting from", self._location):
            return Deleted(FolderChange(self._filesystem, self._location.name, fence).remove_old_versions(places))

    def erase(self, places: list[str], how: Removal, fence: Fence, *, landed: bool) -> Deleted:
        with failing("Deleting from", self._location):
            if landed and not self._filesystem.has_folder(self._location.name):
                return Deleted(dict.fromkeys(places, missing("the folder")))
            return Deleted(FolderChange(self._filesystem, self._location.name, fence).remove(places, how))
