"""The ability to inspect: to look for people's identifiers in all that a database or a folder has.

A store lists and reads, and knows nothing of the ledger. It gives the rows that have an identifier, and the caller
decides what they mean. Whatever cannot be read is an error or is named, and never passes for empty.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from airflow_provider_dgs.model.descriptions import Connections, StoredData
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.field_names import changes_meaning, without_version
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.stores.abilities import StoreKind

#: The identifiers to look for: by kind, their normal values.
Sought = Mapping[str, Set[str]]
#: Sought as a kind, with any value, it makes each text an occurrence. That reads every row, so only tests ask for it.
EVERY_TEXT = "(text)"
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W_]+")


class UnreadableError(InvalidError):
    """A relation cannot be read, and a retry would not help. The message is a reason, and names nothing personal."""

    #: Whether all was searched that ever can be, as in a folder with an image. What was not found again is then gone.
    has_read_the_rest = False


class SearchArea(NamedTuple):
    """A database, a folder or a file to inspect, and one way to it."""

    #: A database's has no schema and no name. None if only the connection is known.
    location: Location | None
    described: StoredData
    #: Other areas. What they have is left to them.
    others: frozenset[Location] = frozenset()


@dataclass(frozen=True)
class Relation:
    """A table with its partitions, a materialized view, a folder or a file."""

    location: Location
    #: How a purge target would name it.
    described: StoredData
    #: Its columns, if the store knows them before reading.
    fields: Sequence[str] = ()
    #: For each column of a foreign key, or one that a view hands on, the relations and columns that it refers to.
    references: Mapping[str, Sequence[tuple[Location, str]]] = field(default_factory=dict)
    #: About how large it is, without indexes.
    bytes: int = 0
    #: The partitions, under whose own names its rows can be read too.
    parts: Sequence[Location] = ()
    #: Whether a purge would compute all its rows anew, as for a materialized view.
    is_refreshed: bool = False


def words_of(name: str) -> tuple[str, ...]:
    """Split a name into its words, so that ``customer_id``, ``CustomerID`` and ``Customer Id`` are alike."""
    return tuple(word.casefold() for word in _WORD.findall(name))


@dataclass(frozen=True)
class KnownFields:
    """The fields of one relation that are known to have identifiers of some kinds."""

    #: The kinds by column, or by dotted path into one. The names are in lower case.
    own: Mapping[str, Set[str]] = field(default_factory=dict)
    #: The kinds by the words of a name, run together. They hold for any column or nested key that ends in those words,
    #: unless the words before them make it a figure or a flag.
    named: Mapping[str, Set[str]] = field(default_factory=dict)
    #: The columns, in lower case, whose names say nothing, because a foreign key shows that they have other values.
    misnamed: Set[str] = frozenset()
    #: Those of ``own`` that only the table's name suggests. Such an ``id`` may as well number the table's own rows.
    unsure: Set[str] = frozenset()

    def kinds_of(self, path: Sequence[str]) -> set[str]:
        """Give the kinds that a column, or a path of keys into one, is known to have. ``customer.id`` is one name."""
        found = set(self.own.get(whole := ".".join(path).casefold(), ()))
        steps = [words_of(step) for step in path if whole not in self.misnamed]
        for depth, step in enumerate(steps):
            below = [word for inner in steps[depth + 1 :] for word in inner]
            for start in range(len(step)):
                name = [*step[start:], *below]
                for words in (name, without_version(name)) if len(path) == 1 else (name,):
                    if (kinds := self.named.get("".join(words))) and not changes_meaning(step[:start], words):
                        found.update(kinds)
        return found


@dataclass(frozen=True)
class SearchPlan:
    """How to search one relation."""

    known: KnownFields
    #: Whether to leave out the other fields, because the relation is too large.
    only_known: bool = False
    #: The resource that the ledger has there, if it was written. Found rows then come with their places.
    written: RecordedResource | None = None
    #: Says which of some places in that resource have a copy. The ledger answers for a whole file that it tracks.
    tracked: Callable[[Sequence[str]], Set[str]] | None = None


class Manner(str, Enum):
    """How a field has an identifier."""

    #: So that a purge by that field would take the row.
    WHOLE = "whole"
    #: In longer text, or wherever else a purge by that field would not match it.
    INSIDE = "inside"
    #: Spelled nearly so: with a plus-tag, or without the country code.
    NEAR = "near"
    #: In no row any more, but in the statistics that the database keeps of the column.
    STATISTICS = "statistics"


class Occurrence(NamedTuple):
    """An identifier in a field."""

    #: A column, or a dotted path into one. It is kept for ever, so it has no key that could be personal.
    field: str
    kind: str
    #: The normal value, as it was sought.
    value: str
    manner: Manner = Manner.WHOLE

    @property
    def shown_field(self) -> str:
        """The field, or ``*`` if it is named after the identifier, as a column of a pivot table can be."""
        return "*" if len(self.value) > 4 and self.value.casefold() in self.field.casefold() else self.field

    def inside(self, field: str) -> Occurrence:
        """Put it in a field by which no purge could take it. A near spelling stays one."""
        return self._replace(field=field, manner=Manner.NEAR if self.manner is Manner.NEAR else Manner.INSIDE)

    def __repr__(self) -> str:
        return f"Occurrence({self.shown_field!r}, {self.kind!r})"


class FoundRows(NamedTuple):
    """Rows, or whole files, that are alike in all that is said here."""

    occurrences: frozenset[Occurrence]
    rows: int = 1
    #: The other identifiers in their known fields, of any kind, and the addresses in any. They tell whose the rows are.
    beside: frozenset[Occurrence] = frozenset()
    #: As the ledger would spell it, if the plan has a written resource and the row has a key.
    place: str | None = None
    #: The file, if the relation is a folder.
    file: Location | None = None
    #: Whether they are only in old versions or logs that the store keeps, and that ``expire_versions`` can end.
    is_old: bool = False


class Inspector(ABC):
    """A database or a folder that is open for inspection. Opening it has shown that it is the one on record.

    A method that gets a relation raises :class:`UnreadableError` if that cannot be read, if need be after it has
    yielded what it could read. The inspector stays usable. Any other error means that the store has failed.
    """

    location: Location

    @abstractmethod
    def relations(self) -> list[Relation]:
        """List all that has rows of its own, readable or not, but for a ledger's tables."""

    @abstractmethod
    def search(self, relation: Relation, sought: Sought, plan: SearchPlan) -> Iterator[FoundRows]:
        """Yield each row that has an identifier, once. Values never go into the text of a statement."""

    @abstractmethod
    def identifiers(self, relation: Relation, kinds: Set[str], plan: SearchPlan) -> Iterator[tuple[str, list[Any]]]:
        """Yield chunks of all that ``search`` could take for an identifier of some kinds, each after its kind.

        They are for comparing by hash, where the values are not known. They come as written, and may repeat.
        """

    def clear_statistics(self, relation: Relation, sought: Sought, plan: SearchPlan) -> set[Occurrence]:
        """Have the store drop from its statistics some identifiers that no row has. Returns those that stay."""
        return set()


class Inspect(StoreKind):
    """All that is in its databases or folders can be searched for people's identifiers."""

    @abstractmethod
    def area_of_written(self, resource: RecordedResource) -> SearchArea:
        """Say what to inspect because a resource was written."""

    @abstractmethod
    def area_around(self, described: Any, location: Location | None) -> SearchArea:
        """Say what to inspect because of a purge target, or of a resource that someone has named."""

    def series_of(self, area: SearchArea) -> SearchArea | None:
        """Give the area with the earlier and later issues of one whose name has a date, such as a daily export."""
        return None

    @abstractmethod
    def open_inspector(self, connections: Connections, area: SearchArea) -> AbstractContextManager[Inspector]:
        """Open an area. It raises :class:`UnreadableError` for a store that cannot be inspected at all."""
