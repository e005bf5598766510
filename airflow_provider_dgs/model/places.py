"""Where copies are, and what becomes of them."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from airflow_provider_dgs.model.blanks import RANDOM, is_random

#: The keys of a block of items are read together, so this bounds the cost of looking one up.
MAX_KEY_BYTES = 2000
#: Stands for the place of a stored row whose key no writer could have written.
NO_KEY = ""


@dataclass(frozen=True)
class Location:
    """A resource's identity. It does not depend on which connection leads there."""

    kind: str
    server: str
    database: str
    schema: str
    name: str

    @property
    def is_path(self) -> bool:
        """Whether its name is a path. Its schema is then the URL's scheme, and its database the bucket."""
        return self.kind == "file"

    @property
    def root(self) -> str:
        """What a user writes before its path: nothing on a disk."""
        return "" if self.schema == "file" else f"{self.schema}://{self.database}"

    @property
    def qualifier(self) -> str:
        """What a user may write before a table's name and a dot."""
        return self.schema or ("main" if self.kind == "sqlite" else self.database)

    def __str__(self) -> str:
        if self.is_path:
            return f"{self.schema}://{self.database}{self.name}"
        return f"{self.kind}:" + ".".join(part for part in (self.database, self.schema, self.name) if part)


@dataclass(frozen=True)
class RecordedResource:
    """A resource as the ledger has it, with all that its kind of store needs to open it again."""

    id: int
    location: Location
    #: The connection that last wrote to it, and its key columns in sorted order. Unset if it was only read.
    conn_id: str | None
    key: tuple[str, ...]
    #: JSON that only its kind of store understands.
    options: Mapping[str, Any] = field(default_factory=dict, compare=False)


class StoredRow(NamedTuple):
    """A whole row, or a whole file, as a store has it."""

    place: str
    #: A JSON object, or the file's bytes.
    content: bytes
    #: False in an old version of a file.
    is_current: bool = True
    is_file: bool = False


class Protected(Protocol):
    """The legal holds on rows that a removal might reach through foreign keys."""

    #: The places that must stay, each with its holds. The remover adds those that it finds.
    kept: dict[str, set[int]]

    def on_table(self, location: Location) -> set[int]:
        """Return the legal holds on all of a table."""

    def key_of(self, location: Location) -> Sequence[str]:
        """Return a table's key columns, or none if no single row of it can be held."""

    def on_rows(self, location: Location, places: Collection[str]) -> dict[str, set[int]]:
        """Return the held ones among a table's places, each with its legal holds."""


@dataclass(frozen=True)
class Removal:
    """How to remove a copy: overwrite the ``blank`` columns or, if that is None, delete the row."""

    blank: tuple[tuple[str, Any], ...] | None = None
    allow_cascade: bool = False
    #: The types in which users' code is to get the key's parts.
    key_types: tuple[str, ...] = ()
    #: Set for the act of removing, if any legal hold is in force.
    protected: Protected | None = field(default=None, compare=False)

    @classmethod
    def of(cls, blank: Mapping[str, Any] | None, allow_cascade: bool) -> Removal:
        values = ((name, RANDOM if is_random(value) else value) for name, value in (blank or {}).items())
        return cls(None if blank is None else tuple(sorted(values)), allow_cascade)


@dataclass(frozen=True)
class Deleted:
    """What has become of the rows that a store was to remove."""

    #: The places whose rows stay, each with the reason.
    failed: Mapping[str, str] = field(default_factory=dict)
    #: Whether the others were read back as gone, in a store that is known to keep no more than it says here.
    #: Otherwise their removal is only *asserted*.
    verified: bool = True
    #: If old versions of the store still have the rows, until when. The store is asked again after that.
    versions_until: datetime | None = None
    #: By this the store then knows which versions are meant: all that came before this removal. It has no key or value.
    versions_mark: str = ""

    def then(self, later: Deleted) -> Deleted:
        """Add the result of a later removal from the same resource."""
        until = max(filter(None, (self.versions_until, later.versions_until)), default=None)
        mark = (later if later.versions_until else self).versions_mark
        return Deleted({**self.failed, **later.failed}, self.verified and later.verified, until, mark)


def if_recordable(place: str | None) -> str | None:
    """Return a place, or None if it is too long for the ledger."""
    return None if place is None or len(place.encode()) > MAX_KEY_BYTES else place


def join_key(parts: Sequence[str]) -> str:
    """Write a place's key as one text. Parts come in the order of their columns' sorted names."""
    return parts[0] if len(parts) == 1 else json.dumps(parts, ensure_ascii=False, separators=(",", ":"))


def split_key(key: str, width: int) -> list[str]:
    return [key] if width == 1 else list(json.loads(key))
