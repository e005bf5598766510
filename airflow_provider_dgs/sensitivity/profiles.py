"""What is kept of a column while its rows go by: a few of its values, and the kinds that were met in any."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.subjects import number_text
from airflow_provider_dgs.records.columns import JSON, UUID_TYPE, is_text, to_values
from airflow_provider_dgs.sensitivity.hints import Name
from airflow_provider_dgs.sensitivity.recognizers import (
    addresses,
    birth_dates,
    emails,
    ip_addresses,
    national_ids,
    payments,
    people,
    phones,
    prose,
)
from airflow_provider_dgs.sensitivity.recognizers.mentions import Mentions
from airflow_provider_dgs.sensitivity.recognizers.shares import share

#: What most of a column's values must be.
_OF_COLUMNS = {
    "address": addresses.is_column,
    "birth_date": birth_dates.is_column,
    "card": payments.is_card_column,
    "iban": payments.is_iban_column,
    "ip_address": ip_addresses.is_column,
    "national_id": national_ids.is_column,
    "person_name": people.is_column,
    "phone": phones.is_column,
}
#: What is looked for in every row: with RE2 first, and in Python only in what passes that.
_IN_TEXT: dict[str, tuple[str, Callable[[str], bool]]] = {
    "card": (payments.CARD_SIEVE, payments.card_is_in),
    "email": (emails.SIEVE, emails.is_in),
    "iban": (payments.IBAN_SIEVE, payments.iban_is_in),
    "national_id": (national_ids.SIEVE, national_ids.is_in),
    "phone": (phones.SIEVE, phones.is_in),
}
_KEPT, _LENGTH, _LEAVES, _DEPTH = 300, 500, 200, 20
#: A long code that a spreadsheet has written as a number.
_AS_NUMBER = re.compile(r"(\d{7,})[.,]0{1,2}|(\d{1,3}(?:[,.'\s]\d{3}){4,6})(?:[.,]0{1,2})?")
_NOTHING = {"", "-", "?", "n/a", "na", "nan", "null", "none", "unknown", "\\n"}

#: A value, or a part of a nested one under the key that it has there.
Leaf = tuple[str | None, str]


class Finding(NamedTuple):
    kinds: frozenset[str]
    #: Whether there were values, and all could be read and understood. Otherwise finding nothing proves nothing.
    is_judged: bool
    #: The kind of identifier that the values are, whole, if erasure could go by them.
    subject: str | None = None


class Profile:
    def __init__(self, name: str) -> None:
        self._name = name
        self._random = np.random.default_rng(0)
        #: Each value draws a lot, and those with the lowest are kept.
        self._kept: dict[tuple[Leaf, ...], float] = {}
        self._bar = 1.0
        self._met: set[str] = set()
        self._has_stray_phone = self._has_unreadable = self._may_name_people = False

    def add(self, column: pa.ChunkedArray) -> None:
        values = self._readable(column.drop_null())
        if is_text(values.type):
            values = pc.unique(pc.utf8_trim_whitespace(values.cast(pa.large_string())))
            self._search(values)
        lots = self._random.random(len(values))
        drawn = np.argsort(lots)[:_KEPT]
        drawn = drawn[lots[drawn] < self._bar]
        for lot, value in zip(lots[drawn], to_values(values.take(drawn)), strict=True):
            if leaves := tuple(islice(_leaves(None, value, 0), _LEAVES)):
                self._kept.setdefault(leaves, lot)
        if len(self._kept) > _KEPT:
            self._kept = dict(sorted(self._kept.items(), key=lambda each: each[1])[:_KEPT])
            self._bar = max(self._kept.values())

    def _readable(self, column: pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
        """Whatever may hold text becomes text, and nested values JSON."""
        kind = column.type
        if pa.types.is_dictionary(kind):
            return self._readable(column.cast(kind.value_type).drop_null())
        if kind == JSON:
            return column.cast(pa.large_string())
        if is_text(kind) or kind == UUID_TYPE or pa.types.is_primitive(kind) or pa.types.is_decimal(kind):
            return (
                column.cast(pa.string())
                if pa.types.is_temporal(kind) and kind != pa.month_day_nano_interval()
                else column
            )
        texts = [
            json.dumps(each, default=self._text, ensure_ascii=False)
            if isinstance(each, (dict, list))
            else self._text(each)
            for each in to_values(column)
        ]
        return pa.array(texts, pa.large_string())

    def _text(self, value: object) -> str:
        if not isinstance(value, bytes):
            return str(value)
        with suppress(UnicodeDecodeError):
            if b"\0" not in value:
                return value.decode()
        self._has_unreadable = True
        return ""

    def _search(self, texts: pa.Array) -> None:
        self._may_name_people = self._may_name_people or prose.has_capitals(texts)
        for kind, (sieve, is_in) in _IN_TEXT.items():
            if kind not in self._met:
                passed = texts.filter(pc.match_substring_regex(texts, sieve)).to_pylist()
                if any(map(is_in, passed)):
                    self._met.add(kind)
                elif kind == "phone" and not self._has_stray_phone:
                    self._has_stray_phone = any(map(phones.is_stray, passed))

    def finding(self, mentions: Mentions | None) -> Finding:
        parts = defaultdict[str | None, dict[str, None]](dict)
        for leaves in sorted(self._kept, key=self._kept.__getitem__):
            for key, text in leaves:
                parts[key][text] = None
        kinds, own = set(self._met), set[str]()
        for key, texts in islice(parts.items(), _LEAVES):
            name, values = Name(key or self._name), list(texts)[:_KEPT]
            found = _most_telling({kind for kind, is_column in _OF_COLUMNS.items() if is_column(name, values)}, name)
            kinds |= found
            if mentions and not found and "person_name" not in kinds and mentions.are_in(values):
                kinds.add("person_name")
            own = found if key is None else own
        plain = list(parts.get(None, ()))
        if self._has_stray_phone and share(plain, re.compile(r"[^\W\d]{2}|^\D*$").search) >= 0.5:
            kinds.add("phone")
        if "email" in kinds and share(plain, re.compile(r"[^\s@,;<\[]+@[^\s@,;>]+").fullmatch) >= 0.8:
            own = {"email"}
        subject = next((each for each in ("email", "phone", "national_id") if each in own), None)
        sampled = (text for texts in parts.values() for text in texts)
        needs_model = not (mentions or kinds) and (self._may_name_people or prose.has_listed_name(sampled))
        return Finding(frozenset(kinds), bool(parts) and not (self._has_unreadable or needs_model), subject)


def is_value(name: str) -> bool:
    """Whether a column's name is beyond doubt someone's data, as when a file's first row is taken for its header."""
    return any(test(name) for test in (emails.is_in, phones.is_stray, payments.is_card, payments.iban_is_in))


def _most_telling(kinds: set[str], name: Name) -> set[str]:
    """Digits may fit several kinds. A check digit says more than a phone number's shape."""
    return kinds - {"phone"} if kinds & {"card", "national_id"} and not name.names("phone") else kinds


def _leaves(key: str | None, value: Any, depth: int) -> Iterator[Leaf]:
    if isinstance(value, str) and value.startswith(("{", "[", '"')) and not depth:
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, (dict, list)):
        for own, inner in value.items() if isinstance(value, dict) else ((key or "", each) for each in value):
            yield from _leaves(own, inner, depth + 1) if depth < _DEPTH else ()
    elif value is not None:
        text = number_text(value) if isinstance(value, (float, Decimal)) else str(value).strip()
        if match := _AS_NUMBER.fullmatch(text):
            text = re.sub(r"\D", "", match[1] or match[2])
        if text.casefold() not in _NOTHING:
            yield key, text[:_LENGTH]
