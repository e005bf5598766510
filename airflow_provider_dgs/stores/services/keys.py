"""Keys between the ledger's text and the values that users' functions get.

They go back in the types that were written: asked to delete ``"42"`` for ``42``, a store might find nothing.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from numbers import Integral
from typing import Any
from uuid import UUID

import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import if_recordable, split_key
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.records.keys import place_of, required_places

Types = tuple[str, ...]

_READERS: dict[str, Callable[[str], Any]] = {"text": str, "integer": int, "uuid": UUID, "date": date.fromisoformat}
_TYPED = re.compile(r"(?:(integer|text):)?(0|-?[1-9][0-9]*)")


def _type_of(value: object) -> str | None:
    if isinstance(value, (float, Decimal)):  # pandas and SQL's NUMERIC give whole numbers as these
        return "integer" if Decimal(value).is_finite() and value == int(value) else None
    if isinstance(value, Integral) and not isinstance(value, bool):
        return "integer"
    if isinstance(value, UUID):
        return "uuid"
    return "text" if isinstance(value, str) else "date" if type(value) is date else None


class Keys:
    """One resource's keys. Their types are settled by the first that it sees."""

    def __init__(self, fields: Sequence[str], where: object, types: Types = ()) -> None:
        self.fields = sorted(fields)
        self.types = types
        self._where = where

    def of_rows(self, rows: pa.Table) -> list[str]:
        places = required_places(rows, self.fields, self._where)
        if not all(map(self._fits, zip(*(to_values(rows[name]) for name in self.fields), strict=True))):
            raise InvalidError(
                f"Each field of the key {names(self.fields)} for {self._where} must have one type in all items: "
                "text, integer, UUID or date. Nothing was written. Convert it in a transform."
            )
        return places

    def _fits(self, parts: Sequence[object]) -> bool:
        types = tuple(kind for kind in map(_type_of, parts) if kind)
        if len(types) < len(parts):
            return False
        self.types = self.types or types
        return types == self.types

    def of_new(self, key: object) -> str | None:
        """The place of a key that a service assigned, or None if it is no key like the others."""
        parts, place = self._parts(key), self.place(key)
        return place if if_recordable(place) and self._fits(parts) else None

    def of_text(self, text: str) -> str | None:
        """The place of a key as someone typed it: the value, or a JSON object if it has several fields."""
        kind = self.types[0] if self.types else "text"
        if len(self.fields) == 1 and (digits := _TYPED.fullmatch(text)):
            if not (digits[1] or self.types):
                raise InvalidError(
                    f"No key of {self._where} is on record to show whether its ids are numbers or text. Say which "
                    "its deleter must get, as in --key integer:42 or --key text:42."
                )
            kind, text = digits[1] or kind, digits[2]
        try:
            if len(self.fields) == 1:
                return self.of_new(_READERS[kind](text))
            return self.of_new(json.loads(text))
        except (ValueError, RecursionError):
            return None

    def place(self, key: object) -> str | None:
        return place_of([int(part) if _type_of(part) == "integer" else part for part in self._parts(key)])

    def _parts(self, key: Any) -> list[Any]:
        if isinstance(key, Mapping):
            return [key.get(name) for name in self.fields]
        return [key] if len(self.fields) == 1 else [None]

    def value(self, place: str) -> Any:
        texts = split_key(place, len(self.fields))
        parts = [_READERS[kind](text) for kind, text in zip(self.types, texts, strict=True)]
        return parts[0] if len(parts) == 1 else dict(zip(self.fields, parts, strict=True))
