"""What all targets and erasers of files share."""

from __future__ import annotations

from collections.abc import Sequence

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.base import Target
from airflow_provider_dgs.stores.files.filesystem import WritableFileSystem


def missing(what: str) -> str:
    return (
        f"{what} is missing, which is no proof that its data is gone. Put it back, or see that this worker has its "
        "disk. If it was moved, use `dgs resources rebind`; if all of it was destroyed, `dgs resources forget`"
    )


def _contains(folder: Location, other: Location) -> bool:
    return folder.name.endswith("/") and other.name.startswith(folder.name)


def require_apart(own: Location, others: Sequence[Location]) -> None:
    """Any file under a folder of whole files can be one of its places, so nothing else may be tracked there."""
    for other in others:
        if other != own and (_contains(own, other) or _contains(other, own)):
            raise InvalidError(
                f"{own} and {other}, which holds tracked copies, lie one inside the other, so one file could be two "
                'places. Give each format="bytes" target a folder that no other target is in.'
            )


class FileTarget(Target):
    def __init__(self, store: WritableFileSystem, name: str, conn_id: str) -> None:
        store.check_erasable(name)
        self.location = store.location(name)
        self.conn_id = conn_id

    def check_neighbours(self, others: Sequence[Location]) -> None:
        require_apart(self.location, others)
