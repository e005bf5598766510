"""How the rows of purge targets hang together: which rows tell whose a key is, and which rows carry that key.

A *key* is a name for some values, such as the ids of orders. Each table that has the key and leads to a person tells
whose each value is. A table with a reference to the key is then searched by the values that are an erased person's.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple


class KeyColumns(NamedTuple):
    """Columns that have a key, in rows that tell whose each value is."""

    key: str
    columns: tuple[str, ...]
    #: Whether the key is given out here. Other tables are asked only about the values that no home has.
    is_home: bool = True


class KeyReference(NamedTuple):
    """Columns that refer to a key."""

    key: str
    columns: tuple[str, ...]
    #: How directly it says whose the row is. The lowest rank that leads to anyone decides, and a row's identifier
    #: fields have rank 0. At rank 0 one erased person is enough; at any other, all references must agree. None never
    #: makes a row anyone's.
    rank: int | None
    #: Whether it is set to NULL in a row that stays, when the row that it refers to goes.
    clears: bool = True
    #: Whether, without a rank, it still tells whose a row is that stays in any case. A legal hold then covers the row.
    guards: bool = False


@dataclass(frozen=True)
class Ties:
    """One table's part in that. References with a rank form no loop, but a table may refer to itself."""

    keys: tuple[KeyColumns, ...] = ()
    references: tuple[KeyReference, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.keys or self.references)

    def __or__(self, other: Ties) -> Ties:
        return Ties(
            tuple(dict.fromkeys(self.keys + other.keys)), tuple(dict.fromkeys(self.references + other.references))
        )

    @property
    def owners(self) -> list[KeyReference]:
        """The references that can make a row someone's."""
        return [each for each in self.references if each.rank is not None]

    @property
    def parts(self) -> list[KeyColumns | KeyReference]:
        return [*self.keys, *self.references]

    def dump(self) -> dict[str, Any]:
        return {name: [[key, list(columns), *rest] for key, columns, *rest in own] for name, own in vars(self).items()}

    @classmethod
    def load(cls, fields: Mapping[str, Any]) -> Ties:
        return cls(
            tuple(KeyColumns(key, tuple(columns), *rest) for key, columns, *rest in fields["keys"]),
            tuple(KeyReference(key, tuple(columns), *rest) for key, columns, *rest in fields["references"]),
        )
