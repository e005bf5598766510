"""Look at what a table or files hold at some places, without handing any of it on."""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from airflow_provider_dgs.stores.base import RowsAt

Blanked = tuple[tuple[str, Any], ...]


class Contents(ABC):
    #: What ``digests`` is to cover now. A file's rows are always taken whole.
    columns: tuple[str, ...] = ()
    #: The columns that have a value only if someone writes one, where a row can be written in part.
    unfilled: frozenset[str] = frozenset()
    #: How many places to ask about at a time.
    page_size = 10_000
    #: What is missing, if the resource is not all there.
    flaw: str | None = None

    @abstractmethod
    def places(self) -> Iterator[list[str]]:
        """Every place that holds something, maybe more than once, or an error."""

    @abstractmethod
    def digests(self, places: Sequence[str], columns: Sequence[str]) -> dict[str, int]:
        """64 bits for each of the places that hold something."""

    @abstractmethod
    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        """Some columns of the rows at the places, for comparing with fingerprints."""

    def filled(self, places: Sequence[str], blank: Blanked) -> set[str]:
        """The places where one of the columns is neither NULL nor at its blank value."""
        return set()


def shortened(digest: bytes) -> int:
    return int.from_bytes(digest[:8], "little", signed=True)


def digest_of_value(value: object) -> int:
    return shortened(hashlib.blake2b(repr(value).encode(errors="surrogatepass"), digest_size=8).digest())
