"""Scan sampled rows for personal data, and keep a small profile of each column meanwhile."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from decimal import Decimal
from itertools import islice
from time import monotonic
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import number_text
from airflow_provider_dgs.records.columns import JSON, UUID_TYPE, is_text, to_values
from airflow_provider_dgs.records.tables import data_fields
from airflow_provider_dgs.sensitivity.recognizers import contacts, numbers, people
from airflow_provider_dgs.sensitivity.recognizers.evidence import ColumnName, share
from airflow_provider_dgs.sensitivity.recognizers.people import Mentions
from airflow_provider_dgs.stores.abilities import SampledRows

#: What most of a column's values must be.
_OF_COLUMNS = {
    "address": contacts.is_address_column,
    "birth_date": numbers.is_birth_date_column,
    "card": numbers.is_card_column,
    "iban": numbers.is_iban_column,
    "ip_address": contacts.is_ip_column,
    "national_id": numbers.is_national_id_column,
    "person_name": people.is_name_column,
    "phone": contacts.is_phone_column,
}
#: What is looked for in every row: with RE2 first, and in Python only in what passes that.
_IN_TEXT: dict[str, tuple[str, Callable[[str], bool]]] = {
    "card": (numbers.CARD_PREFILTER, numbers.has_card),
    "email": (contacts.EMAIL_PREFILTER, contacts.has_email),
    "iban": (numbers.IBAN_PREFILTER, numbers.has_iban),
    "national_id": (numbers.SSN_PREFILTER, numbers.has_national_id),
    "phone": (contacts.PHONE_PREFILTER, contacts.has_phone),
}
_KEPT, _LENGTH, _LEAVES, _DEPTH = 300, 500, 200, 20
#: A long code that a spreadsheet has written as a number.
_AS_NUMBER = re.compile(r"(\d{7,})[.,]0{1,2}|(\d{1,3}(?:[,.'\s]\d{3}){4,6})(?:[.,]0{1,2})?")
_NOTHING = {"", "-", "?", "n/a", "na", "nan", "null", "none", "unknown", "\\n"}
#: A value, or a part of a nested one under the key that it has there.
_Leaf = tuple[str | None, str]
_MAX_COLUMNS = 2000


class ColumnFinding(NamedTuple):
    kinds: frozenset[str]
    #: Whether there were values, and all could be read and understood. Otherwise finding nothing proves nothing.
    is_conclusive: bool
    #: The kind of identifier that the values are, whole, if erasure could go by them.
    subject: str | None = None


class Scan(NamedTuple):
    findings: dict[str, ColumnFinding]
    rows: int
    #: False if the time ran out before the newest rows were reached.
    saw_newest: bool


def scan(chunks: Generator[SampledRows, None, None], seconds: float, names_model: object = None) -> Scan:
    """Go through some rows once, in bounded memory and time, and say what each column contains."""
    mentions = None if names_model is None else Mentions(names_model)
    profiles: dict[str, _Profile] = {}
    deadline, rows, saw_newest = monotonic() + seconds, 0, True
    with closing(chunks):
        for table, is_spare in chunks:
            if rows and len(table) and monotonic() > deadline:
                saw_newest = is_spare
                break
            fields = data_fields(table.schema)
            profiles |= {name: _new(name, n) for n, name in enumerate(fields, 1) if name not in profiles}
            if len(profiles) > _MAX_COLUMNS:
                raise InvalidError(f"The data has more than {_MAX_COLUMNS:,} columns. Name those to judge in columns=.")
            for name in fields:
                profiles[name].add(table[name])
            rows += len(table)
    return Scan({name: profile.finding(mentions) for name, profile in profiles.items()}, rows, saw_newest)


def glance(name: str, position: int, texts: Sequence[str]) -> ColumnFinding:
    """Say what a few of a column's values contain. It skips the slow search for prose, so it is never conclusive."""
    profile = _new(name, position, may_name_people=True)
    profile.add(pa.chunked_array([texts], pa.string()))
    return profile.finding(None)._replace(is_conclusive=False)


def _new(name: str, position: int, *, may_name_people: bool = False) -> _Profile:
    if _is_value(name):
        raise InvalidError(
            f"The name of column {position} is itself personal data, and names are shown and kept. If a file has no "
            "header, add one. Otherwise rename the column."
        )
    return _Profile(name, may_name_people)


class _Profile:
    """What is kept of a column while its rows go by: a few of its values, and the kinds that were met in any."""

    def __init__(self, name: str, may_name_people: bool) -> None:
        self._name = name
        self._random = np.random.default_rng(0)
        #: Each value draws a lot, and those with the lowest are kept.
        self._kept: dict[tuple[_Leaf, ...], float] = {}
        self._bar = 1.0
        self._met: set[str] = set()
        self._has_stray_phone = self._has_unreadable = False
        self._may_name_people = may_name_people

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
        """Turn whatever may contain text into text, and nested values into JSON."""
        kind = column.type
        if pa.types.is_dictionary(kind):
            return self._readable(column.cast(kind.value_type).drop_null())
        if kind == JSON:
            return column.cast(pa.large_string())
        if is_text(kind) or kind == UUID_TYPE or pa.types.is_primitive(kind) or pa.types.is_decimal(kind):
            is_time = pa.types.is_temporal(kind) and kind != pa.month_day_nano_interval()
            return column.cast(pa.string()) if is_time else column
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
        self._may_name_people = self._may_name_people or people.has_capitals(texts)
        for kind, (prefilter, is_in) in _IN_TEXT.items():
            if kind not in self._met:
                passed = texts.filter(pc.match_substring_regex(texts, prefilter)).to_pylist()
                if any(map(is_in, passed)):
                    self._met.add(kind)
                elif kind == "phone" and not self._has_stray_phone:
                    self._has_stray_phone = any(map(contacts.is_phone, passed))

    def finding(self, mentions: Mentions | None) -> ColumnFinding:
        parts = defaultdict[str | None, dict[str, None]](dict)
        for leaves in sorted(self._kept, key=self._kept.__getitem__):
            for key, text in leaves:
                parts[key][text] = None
        kinds, whole = set(self._met), set[str]()
        for key, texts in islice(parts.items(), _LEAVES):
            name, values = ColumnName(key or self._name), list(texts)[:_KEPT]
            found = _most_telling({kind for kind, is_column in _OF_COLUMNS.items() if is_column(name, values)}, name)
            kinds |= found
            if mentions and not found and "person_name" not in kinds and mentions.are_in(values):
                kinds.add("person_name")
            whole = found if key is None else whole
        plain = list(parts.get(None, ()))
        if self._has_stray_phone and share(plain, re.compile(r"[^\W\d]{2}|^\D*$").search) >= 0.5:
            kinds.add("phone")
        if "email" in kinds and share(plain, re.compile(r"[^\s@,;<\[]+@[^\s@,;>]+").fullmatch) >= 0.8:
            whole = {"email"}
        subject = next((each for each in ("email", "phone", "national_id") if each in whole), None)
        sampled = (text for texts in parts.values() for text in texts)
        needs_model = not (mentions or kinds) and (self._may_name_people or people.has_listed_name(sampled))
        return ColumnFinding(frozenset(kinds), bool(parts) and not (self._has_unreadable or needs_model), subject)


def _is_value(name: str) -> bool:
    """Whether a column's name is beyond doubt someone's data, as when a file's first row is taken for its header."""
    return any(test(name) for test in (contacts.has_email, contacts.is_phone, numbers.is_card, numbers.has_iban))


def _most_telling(kinds: set[str], name: ColumnName) -> set[str]:
    """Drop the kind ``phone`` where digits also fit a kind with a check digit, which says more than a shape."""
    return kinds - {"phone"} if kinds & {"card", "national_id"} and not name.names("phone") else kinds


def _leaves(key: str | None, value: Any, depth: int) -> Iterator[_Leaf]:
    if isinstance(value, str) and value.startswith(("{", "[", '"')) and not depth:
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, (dict, list)):
        for name, inner in value.items() if isinstance(value, dict) else ((key or "", each) for each in value):
            yield from _leaves(name, inner, depth + 1) if depth < _DEPTH else ()
    elif value is not None:
        text = number_text(value) if isinstance(value, (float, Decimal)) else str(value).strip()
        if match := _AS_NUMBER.fullmatch(text):
            text = re.sub(r"\D", "", match[1] or match[2])
        if text.casefold() not in _NOTHING:
            yield key, text[:_LENGTH]
