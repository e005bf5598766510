"""Keep the texts of rows that leave a Parquet file from staying in its metadata."""

from __future__ import annotations

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.formats.parquet_additions import ARROW_SCHEMA
from airflow_provider_dgs.formats.parquet_footer import Footer
from airflow_provider_dgs.formats.parquet_survivors import Survivors, texts_in
from airflow_provider_dgs.model.errors import InvalidError

#: Polars lists an Enum's categories in its field's metadata, each as its length in bytes, a semicolon and its text.
_ENUM = b"_PL_ENUM_VALUES"
#: Keys under which libraries describe types and themselves, in words that a row may have by chance.
_TECHNICAL = re.compile(rb"ARROW:|PARQUET:|_PL_|org\.apache\.spark\.|writer\.|parquet\.|geo$|(iceberg|avro)\.schema$")
#: Those among such descriptions that have a part for users' values, with its name.
_USERS_PART = {
    b"pandas": "attributes",
    b"org.apache.spark.sql.parquet.row.metadata": "metadata",
    b"parquet.avro.schema": "symbols",
    b"avro.schema": "symbols",
}
#: Texts that are in any note by chance.
_SLIGHT = re.compile(rb".{0,2}|[0-9]{3,4}", re.DOTALL)


class Leftovers:
    """The texts that a footer's metadata has, and of the file's rows only those that go."""

    def __init__(self, footer: Footer, survivors: Survivors | None, label: str) -> None:
        self._footer = footer
        self._label = label
        self._categories: set[bytes] = set()
        self._notes = b""
        self._added: dict[str, dict[bytes, None]] = {}
        stored = footer.metadata.get(ARROW_SCHEMA)
        self._schema = pa.ipc.read_schema(pa.py_buffer(b64decode(stored))) if stored else pa.schema([])
        self._note(footer.metadata)
        self._note(self._schema.metadata or {})
        for field in self._schema:
            _with_metadata(field, self._note)
        self._texts: set[bytes] = set()
        if survivors and (self._categories or self._notes):
            self._texts = {text for text in survivors.texts(staying=False) if self._has(text)}
            self._texts.difference_update(survivors.texts(staying=True) if self._texts else ())

    def _note(self, metadata: Mapping[bytes, bytes | None]) -> Mapping[bytes, bytes | None]:
        for key, value in metadata.items():
            if key.startswith(_ENUM):
                self._categories.update(_categories(value or b""))
            elif key in _USERS_PART or not _TECHNICAL.match(key):
                self._notes += b"".join(text + b"\0" for text in _users_texts(key, value or b""))
        return metadata

    def _has(self, text: bytes) -> bool:
        return text in self._categories or self._is_noted(text)

    def _is_noted(self, text: bytes) -> bool:
        if text not in self._notes or _SLIGHT.fullmatch(text):
            return False
        return bool(re.search(rb"(?<![A-Za-z0-9])%b(?![A-Za-z0-9])" % re.escape(text), self._notes))

    def watch(self, added: Iterable[pa.Table]) -> Iterator[pa.Table]:
        """Pass on the rows that are added. Their texts are no leftovers, and an Enum must list them."""
        enums = {f.name.casefold() for f in self._schema if any(key.startswith(_ENUM) for key in f.metadata or ())}
        for table in added:
            for name, column in zip(table.column_names, table.columns, strict=True):
                self._texts.difference_update(texts_in(column) if self._texts else ())
                if name.casefold() in enums:
                    self._added.setdefault(name.casefold(), {}).update(dict.fromkeys(texts_in(column)))
            yield table

    def removed(self) -> Footer:
        """The footer without them. Only an Enum's list can be mended, since what other metadata means is unknown."""
        if any(map(self._is_noted, self._texts)):
            raise InvalidError(
                f"{self._label} cannot be rewritten, because its metadata has a text that only the rows to be removed "
                "have, which would stay there. It is unchanged. Look at its key-value and field metadata with "
                "pyarrow.parquet.read_schema, save the file again without that text (in pandas, clear attrs), and "
                "retry."
            )
        if not (self._texts or self._added):
            return self._footer
        schema = pa.schema(map(self._mended, self._schema), self._schema.metadata)
        return self._footer.with_metadata({**self._footer.metadata, ARROW_SCHEMA: b64encode(schema.serialize())})

    def _mended(self, field: pa.Field) -> pa.Field:
        def listed(old: bytes) -> bytes:
            every = dict.fromkeys(_categories(old)) | self._added.get(field.name.casefold(), {})
            return b"".join(b"%d;%b" % (len(text), text) for text in every if text not in self._texts)

        return _with_metadata(field, lambda own: {k: listed(v) if k.startswith(_ENUM) else v for k, v in own.items()})


def _with_metadata(field: pa.Field, change: Callable[[dict[bytes, bytes]], object]) -> pa.Field:
    """Call ``change`` for a field and all inside it. Its answers are kept in the types that Polars nests."""
    kind = field.type
    inner = [_with_metadata(kind.field(number), change) for number in range(kind.num_fields)]
    if pa.types.is_struct(kind):
        kind = pa.struct(inner)
    elif pa.types.is_large_list(kind):
        kind = pa.large_list(*inner)
    elif pa.types.is_list(kind) or pa.types.is_fixed_size_list(kind):
        kind = pa.list_(*inner, getattr(kind, "list_size", -1))
    return pa.field(field.name, kind, field.nullable, field.metadata and change(field.metadata))


def _categories(listed: bytes) -> Iterator[bytes]:
    end = 0
    while (start := listed.find(b";", end) + 1) and (length := listed[end : start - 1]).isdigit():
        end = start + int(length)
        yield listed[start:end]


def _users_texts(key: bytes, value: bytes) -> Iterator[bytes]:
    """JSON is taken apart, since it may spell a text with escapes."""
    try:
        document = json.loads(value, parse_int=str, parse_float=str)
    except ValueError:
        return iter([key, value])
    texts = _strings(document, _USERS_PART[key]) if key in _USERS_PART else _strings({key.decode("latin-1"): document})
    return (text.encode(errors="replace") for text in texts)


def _strings(value: Any, under: str | None = None) -> Iterator[str]:
    """The keys and texts of a JSON value, or only those inside members that are called ``under``."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from () if under else [name]
            yield from _strings(inner, None if name == under else under)
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner, under)
    elif isinstance(value, str) and not under:
        yield value
