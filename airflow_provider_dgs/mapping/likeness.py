"""What names and column lists suggest about identifiers, where nobody has declared anything.

A missed column makes a false certificate, and a wrong one a finding that a person must accept. A bare ``id`` is in
nearly every table, so it needs more than its name.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass

from airflow_provider_dgs.catalog.declarations import FieldKind
from airflow_provider_dgs.model.field_names import ID_WORDS, is_generic, is_measure, is_only_marks, subject_of
from airflow_provider_dgs.model.subjects import CONTACT_KINDS
from airflow_provider_dgs.stores.inspecting import words_of

_CONTACT_NAMES = {
    "email": ("email", "emails", "emailaddress", "emailaddr", "mail", "mailaddress"),
    "phone": tuple(
        word + ending
        for word in ("phone", "telephone", "tel", "mobile", "cell", "cellphone", "msisdn")
        for ending in ("", "s", "number", "no", "nr", "num")
    ),
}
#: The words of columns that tables of all sorts have.
_COMMON = frozenset(
    {
        *("created", "updated", "modified", "deleted", "loaded", "inserted", "at", "on", "by", "date", "time", "ts"),
        *("timestamp", "description", "title", "status", "state", "type", "kind", "active", "is", "version", "note"),
        *("notes", "comment", "slug", "position", "tenant", "dgs"),
    }
)
#: The words that make a table the record of another's changes.
_CHANGES = frozenset(
    {"audit", "log", "history", "hist", "change", "changelog", "version", "revision", "journal", "trail", "cdc"}
    | {"deleted", "deletion", "removed", "erased", "trash", "tombstone", "outbox"}
)
#: The keys under which such a record has a row, inside a column.
_ROW_KEYS = ("", "old.", "new.", "before.", "after.", "row.", "old_row.", "new_row.", "record.", "data.")
#: What such a record puts before a key's name, to tell it from its own.
_ROW_WORDS = ("row", "record", "entity", "object", "item", "original", "old")
#: With fewer columns, two tables are alike by chance.
_DISTINCT_LIST = 4
#: How much of a word an abbreviation keeps, as ``cust`` does.
_ABBREVIATED = 4


@dataclass(frozen=True)
class TableShape:
    """A table or a file, by what can be seen without reading it."""

    #: What one row is, by the words of its name.
    subject: tuple[str, ...]
    #: In lower case. None are known for some files.
    columns: frozenset[str]

    @classmethod
    def of(cls, name: str, columns: Iterable[str], *, is_path: bool) -> TableShape:
        last = name.rstrip("/").rpartition("/")[2].lstrip(".").partition(".")[0] if is_path else name
        return cls(subject_of(words_of(last)), frozenset(map(str.casefold, columns)))

    def is_named_for(self, kind: str) -> bool:
        """Whether its rows are the things that a kind identifies, as those of ``shop_customers`` are for customers."""
        stem = subject_of(_stem(kind))
        is_grouped = is_measure(self.subject) or not {"by", "to"}.isdisjoint(self.subject)
        return bool(stem) and kind not in CONTACT_KINDS and self.subject[-len(stem) :] == stem and not is_grouped

    def is_copy_of(self, original: TableShape) -> bool:
        """Whether it has another's rows, as a backup, a former partition or a renamed table does."""
        shared = self.columns & original.columns
        is_distinctive = not all(map(_is_common, shared))
        if self.columns == original.columns and is_distinctive and self._is_named_like(original):
            return True
        if self._has_distinct_columns_of(original):
            return True
        if not self._has_words_of(original):
            return False
        has_most = 2 * len(shared) > len(original.columns)
        if self.subject == original.subject:
            return has_most or self.columns <= original.columns or not original.columns
        return has_most and is_distinctive

    def is_surely_copy_of(self, original: TableShape) -> bool:
        """Whether a copy has more than a likeness. ``customer_notes`` may have a customer's columns, and its own id."""
        return self.subject == original.subject or self._has_distinct_columns_of(original)

    def abbreviated(self) -> TableShape:
        """Keep of its name what :meth:`is_copy_of` needs for a table with the same columns. Many then are equal."""
        return TableShape(tuple(word[:_ABBREVIATED] for word in self.subject[-1:]), self.columns)

    def records_changes_of(self, original: TableShape) -> bool:
        """Whether its name makes it another's audit table."""
        return self._has_words_of(original) and not _CHANGES.isdisjoint(set(self.subject) - set(original.subject))

    def nested(self, key: str) -> Iterator[str]:
        """Yield the paths at which an audit table may have a column of the rows that it records."""
        yield from self.columns & {f"{word}{gap}{key}" for word in _ROW_WORDS for gap in ("_", "")}
        yield from (f"{column}.{inner}{key}" for column in self.columns if not _is_plain(column) for inner in _ROW_KEYS)

    def _has_distinct_columns_of(self, other: TableShape) -> bool:
        is_same = self.columns == other.columns and len(self.columns) >= _DISTINCT_LIST
        return is_same and not all(map(_is_common, self.columns))

    def _is_named_like(self, other: TableShape) -> bool:
        """Whether its name is only a copy's mark, or has the other's in short or run together, as ``custbak`` has."""
        starts = [word[:_ABBREVIATED] for word in other.subject[-1:] if len(word) >= _ABBREVIATED]
        return is_only_marks(self.subject) or any(start in "".join(self.subject) for start in starts)

    def _has_words_of(self, other: TableShape) -> bool:
        return bool(other.subject) and set(other.subject) <= set(self.subject)


def _is_common(column: str) -> bool:
    return is_generic([word for word in words_of(column) if word not in _COMMON])


def _is_plain(column: str) -> bool:
    """Whether a column's name is that of an id or a time, which cannot have a row inside."""
    return not {"id", "at"}.isdisjoint(words_of(column)[-1:])


def _stem(kind: str) -> tuple[str, ...]:
    """Give what a kind identifies: ``customer`` for ``customer_id``, and nothing for ``id``."""
    words = words_of(kind)
    stem = words[:-1] if words and words[-1] in ID_WORDS else words
    return () if is_generic(stem) else stem


def names_for_kind(kind: str) -> set[str]:
    """List the names that follow from a kind alone, each with its words run together."""
    if kind in _CONTACT_NAMES:
        return set(_CONTACT_NAMES[kind])
    own = set() if is_generic(words_of(kind)) else {"".join(words_of(kind))}
    if not (stem := _stem(kind)):
        return own
    one = "".join(subject_of(stem))
    return own | {one, f"id{one}", f"{one}sid"} | {one + ending for ending in ID_WORDS}


def names_like(table: TableShape, fields: Set[FieldKind]) -> Iterator[tuple[str, str]]:
    """Yield the names, each with its kind, that other tables would give a table's identifier fields."""
    for path, kind in fields:
        steps = [words_of(step) for step in path.split(".")]
        if not is_generic(steps[-1]):
            yield "".join(steps[-1]), kind
        elif not is_generic(owner := subject_of(steps[-2]) if len(steps) > 1 else table.subject):
            yield "".join((*owner, *steps[-1])), kind


def is_bare(path: str) -> bool:
    """Whether a field is known only where it is, since its name does not say what it identifies."""
    return is_generic(words_of(path.rpartition(".")[2]))
