"""Where copies are, and what becomes of them."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

#: Keys are indexed in the ledger, and a PostgreSQL index entry holds about 2,700 bytes.
MAX_KEY_BYTES = 2000


@dataclass(frozen=True)
class Location:
    """A resource's identity. It does not depend on which connection leads there."""

    kind: str
    server: str
    database: str
    schema: str
    name: str

    def __str__(self) -> str:
        if self.kind == "file":  # its schema is the URL's scheme, its database the bucket and its name the path
            return f"{self.schema}://{self.database}{self.name}"
        return f"{self.kind}:" + ".".join(part for part in (self.database, self.schema, self.name) if part)


@dataclass(frozen=True)
class Removal:
    """How to remove a copy: overwrite the ``blank`` columns or, if that is None, delete the row."""

    blank: tuple[tuple[str, Any], ...] | None = None
    allow_cascade: bool = False
    #: The types in which users' code is to get the key's parts.
    key_types: tuple[str, ...] = ()

    @classmethod
    def of(cls, blank: Mapping[str, Any] | None, allow_cascade: bool) -> Removal:
        return cls(None if blank is None else tuple(sorted(blank.items())), allow_cascade)


def join_key(parts: Sequence[str]) -> str:
    """A place's key as one text. Parts come in the order of their columns' sorted names."""
    return parts[0] if len(parts) == 1 else json.dumps(parts, ensure_ascii=False, separators=(",", ":"))


def split_key(key: str, width: int) -> list[str]:
    return [key] if width == 1 else list(json.loads(key))
