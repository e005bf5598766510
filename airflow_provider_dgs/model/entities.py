"""Whatever the catalog describes: an ordered set of keys and values."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from airflow_provider_dgs.model.errors import InvalidError

_MAX_PAIRS = 10
#: Its path is indexed, and a PostgreSQL index entry takes about 2,700 bytes.
MAX_BYTES = 2000
#: The schemas that a table's entity leaves out.
DEFAULT_SCHEMAS = ("", "public")
#: What engines call the schema of a table that names none: PostgreSQL, and SQLite and DuckDB.
UNNAMED_SCHEMAS = ("public", "main")

_KEY = re.compile(r"[a-z][a-z0-9_.-]{0,49}")
_PART = re.compile(r"(?:\\.|[^,])*", re.DOTALL)
#: Their values match in any letter case, since a tag on `Email` must not miss the column `email`.
_SQL_KEYS = ("database", "schema", "table", "field")
#: An e-mail address or a UUID anywhere, or a whole name or step of a path that is a phone or card number.
_PERSONAL = re.compile(
    r"[\w.+-]@[\w-]+\.\w|[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"
    r"|(?:^|[.:])(?!\d{4}-\d\d-\d\d)(?:\+(?:[ ()./-]{0,3}\d){7,}|(?:[ ()./-]{0,3}\d){9,})(?:$|\.)",
    re.IGNORECASE,
)
#: The one field that stands for all of a dataset's fields with such names.
PERSONAL_KEYS = "(personal keys)"
_EXAMPLE = "Write it like database=shop,table=customers,field=email"


class Entity:
    """What the catalog describes, such as a table or a field. Two are equal if they have the same ``path``."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.pairs = tuple(pairs)

    @classmethod
    def of(cls, given: object) -> Entity:
        """Make an entity from what a user wrote: text, or a mapping."""
        if isinstance(given, Entity):
            return given
        if isinstance(given, Mapping):
            return _checked(list(given.items()))
        if not isinstance(given, str) or len(given) > MAX_BYTES:
            raise InvalidError(f"An entity is a mapping, or text of at most {MAX_BYTES:,} bytes. {_EXAMPLE}.")
        return _checked(_split(given))

    @classmethod
    def stored(cls, text: str) -> Entity:
        """Make an entity from the text of one that has been checked."""
        return cls(_split(text))

    def __str__(self) -> str:
        return _joined(self.pairs)

    def __repr__(self) -> str:
        return f"Entity({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and self.path == other.path

    def __hash__(self) -> int:
        return hash(self.path)

    @cached_property
    def path(self) -> str:
        return _joined((key, value.casefold() if key in _SQL_KEYS else value) for key, value in self.pairs)

    @property
    def prefix(self) -> str:
        """What the paths of all that lies under it begin with."""
        return self.path if self.type == "folder" and len(self.pairs) == 1 else f"{self.path},"

    @property
    def type(self) -> str:
        return self.pairs[-1][0]

    @property
    def name(self) -> str:
        return self.pairs[-1][1]

    @property
    def parent(self) -> Entity | None:
        return Entity(self.pairs[:-1]) if len(self.pairs) > 1 else None

    def get(self, key: str) -> str | None:
        return dict(self.pairs).get(key)

    def child(self, key: str, value: str) -> Entity:
        """Make the entity of something inside this one. ``value`` comes from a store, and may be any text."""
        return Entity([*self.pairs, (key, printable(value))])

    @cached_property
    def above(self) -> list[Entity]:
        """What it inherits from, nearest first. A file's field also inherits from that field of its folders."""
        chain = [Entity(self.pairs[:size]) for size in range(len(self.pairs) - 1, 0, -1)]
        key, path = self.pairs[0]
        if key != "folder":
            return chain
        first = path.find("://") + 3 if "://" in path else 1
        ends = [end + 1 for end in range(len(path) - 1, first - 1, -1) if path[end] == "/"]
        folders = [Entity([("folder", path[:end])]) for end in ends]
        fields = [each.child("field", self.name) for each in folders] if self.type == "field" else []
        return [each for each in dict.fromkeys([*fields, *chain, *folders]) if each != self]


def looks_personal(name: str) -> bool:
    """Whether a field's name is likely someone's data, as when JSON has addresses, numbers or ids for keys."""
    return bool(_PERSONAL.search(name))


def printable(text: str, most: int = 250) -> str:
    """Make any text a name that is printable, not empty, and of at most so many bytes."""
    if not text.isprintable():
        text = "".join(each if each.isprintable() else "?" for each in text)
    return text.encode()[:most].decode(errors="ignore").strip() or "(unnamed)"


def _joined(pairs: Iterable[tuple[str, str]]) -> str:
    return ",".join(f"{key}=" + value.replace("\\", "\\\\").replace(",", "\\,") for key, value in pairs)


def _split(text: str) -> list[tuple[str, str]]:
    pairs, start = [], 0
    while start <= len(text):
        part = _PART.match(text, start)[0]  # type: ignore[index]
        key, equals, value = part.partition("=")
        if not equals:
            raise InvalidError(
                f"The entity has no KEY=VALUE at character {start + 1}. {_EXAMPLE}, with \\, for a comma in a value."
            )
        pairs.append((key, re.sub(r"\\([\\,])", r"\1", value) if "\\" in value else value))
        start += len(part) + 1
    return pairs


def _checked(given: list[tuple[str, str]]) -> Entity:
    if not 0 < len(given) <= _MAX_PAIRS:
        raise InvalidError(f"An entity has 1 to {_MAX_PAIRS} keys. {_EXAMPLE}.")
    found: dict[str, str] = {}
    for number, (key, value) in enumerate(given, 1):
        key = str(key).strip().lower()
        key = "field" if key == "column" else key
        if not _KEY.fullmatch(key) or key in found:
            raise InvalidError(
                f"Key number {number} of the entity must be a short word of letters, digits, '_', '.' and '-' that "
                f"it has only once. {_EXAMPLE}."
            )
        if not (isinstance(value, str) and value.strip() and value.isprintable()):
            raise InvalidError(f"The entity's {key} must be printable text that is not empty.")
        found[key] = value.strip()
    if "database" in found and found.keys() <= set(_SQL_KEYS):
        if list(found) != [key for key in _SQL_KEYS if key in found] or ("field" in found and "table" not in found):
            raise InvalidError(f"An entity's keys go from the whole to the part. {_EXAMPLE}.")
        if found.get("schema", "").casefold() in DEFAULT_SCHEMAS:
            if "schema" in found and "table" not in found:
                # Its tables lie right under the database, whose tags and retention reach the other schemas too.
                raise InvalidError(
                    "The schema public is no entity of its own. Name its tables, or leave out the schema to mean the "
                    "whole database, with all of its schemas."
                )
            found.pop("schema", None)
    entity = Entity(_with_folder(list(found.items())))
    if len(entity.path.encode()) > MAX_BYTES:
        raise InvalidError(f"The entity is longer than {MAX_BYTES:,} bytes. Shorten it.")
    return entity


def _with_folder(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Spell a leading folder in the one way that is stored, and split a file's whole path into folder and name."""
    (key, path), *rest = pairs
    if key == "folder":
        return [(key, path.removeprefix("file://").rstrip("/") + "/"), *rest]
    folder, slash, name = path.removeprefix("file://").rpartition("/")
    if key == "file" and slash and name and "folder" not in dict(rest):
        return [("folder", folder + slash), (key, name), *rest]
    return pairs
