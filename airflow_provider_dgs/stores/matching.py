"""Find the rows whose identifiers are to be purged. Spellings are one identifier as in ``model.subjects``."""

from __future__ import annotations

import re
import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Integral
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import (
    AROUND_ADDRESS,
    CONTACT_KINDS,
    REWRITTEN_ID,
    each_value,
    former_spelling,
    normal_kind,
    normal_value,
    plain_text,
    rewritten_ids,
)
from airflow_provider_dgs.records.bulk_values import UUID_TEXT
from airflow_provider_dgs.records.columns import UUID_TYPE, is_text, plain_column, plain_type
from airflow_provider_dgs.stores.normalising import ASCII_SPACE, plain_normal_values

#: What rows are counted under, such as a request's id.
Label = Hashable
#: A normalised identifier. Where release 0.1.0 may have hashed it otherwise, it is paired with the text as written.
IdKey = str | tuple[str, str]
#: Gives each of some distinct identifiers a label if its rows go, a :class:`Spared`, or else None.
Choose = Callable[[list[IdKey]], Sequence[Any]]

#: Digits in groups of three. They may be a number that a spreadsheet rewrote, or an id such as an IP address.
_GROUPED = "^[ \t]*[1-9][0-9]{0,2}([ .][0-9]{3})+[ \t]*$"
#: The texts that ``Matcher.refuse_rewritten`` has to see.
MAY_BE_REWRITTEN = re.compile(f"{REWRITTEN_ID}|{_GROUPED}")
#: No longer number is written out, since one such as 1e999999999 would fill the memory.
MAX_DIGITS = 200
#: How many keys the dotted field of a purge target may have.
MAX_STEPS = 16

#: The normal value of a whole number that may fit 64 bits.
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
#: The normal value of a number.
NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")
_BYTES = (pa.binary(), pa.large_binary(), pa.binary(16))
#: From here on, one float of so many bits stands for several whole numbers.
_INEXACT = {32: 2.0**24, 64: 2.0**53}
_AROUND_CODES = [code for code in range(128) if re.match(AROUND_ADDRESS, chr(code))]
_SCATTER = np.uint64(0x9E3779B97F4A7C15)
#: Arrow hashes the ids anew for each column, which stops paying when they outnumber its rows so many times.
_IDS_PER_ROW = 8


@dataclass(frozen=True)
class Spared:
    """The answer for an identifier whose rows stay but are counted, such as one under a legal hold."""

    label: Label


def label_of(answer: Any) -> Any:
    """Give an answer's label, whether or not its rows are spared."""
    return answer.label if isinstance(answer, Spared) else answer


def joint_answer(answers: Sequence[Any]) -> Any:
    """Answer for a row that has several identifiers. One that is spared keeps the row."""
    labels = list(map(label_of, answers))
    label = frozenset().union(*labels) if isinstance(labels[0], frozenset) else labels[0]
    return Spared(label) if any(isinstance(each, Spared) for each in answers) else label


class Hits(NamedTuple):
    """Rows that got an answer: the one at ``positions[n]`` has ``answers[codes[n]]``."""

    positions: np.ndarray[Any, Any]
    codes: np.ndarray[Any, Any]
    answers: list[Any]

    def where(self, chosen: np.ndarray[Any, Any]) -> Hits:
        return Hits(self.positions[chosen], self.codes[chosen], self.answers)

    def split(self) -> tuple[Hits, Hits]:
        """Separate the rows that go from those that are spared."""
        spared = np.array([isinstance(answer, Spared) for answer in self.answers], bool)[self.codes]
        return self.where(~spared), self.where(spared)

    def labelled(self) -> Iterable[tuple[int, Label]]:
        """Yield each row's position and label."""
        return zip(self.positions.tolist(), (label_of(self.answers[code]) for code in self.codes.tolist()), strict=True)

    def counts(self) -> Counter[Label]:
        counts: Counter[Label] = Counter()
        for code, rows in enumerate(np.bincount(self.codes).tolist()):
            if rows:
                counts[label_of(self.answers[code])] += rows
        return counts


def _may_be_id(kind: pa.DataType) -> bool:
    is_float = pa.types.is_floating(kind) and kind.bit_width in _INEXACT
    return bool(pa.types.is_integer(kind) or pa.types.is_decimal(kind) or is_float)


class Matcher:
    """Asks ``choose`` about every distinct identifier. Calls come from any thread, one at a time, and may repeat.

    :param values: If they are known, the normal values of all identifiers whose rows may go. A store may then pass
        over the rows that have none of them, even those that would be spared.
    :param spares_others: Whether it may spare identifiers that nobody wants gone, as a legal hold does.
    """

    def __init__(
        self,
        kind: str,
        choose: Choose,
        *,
        tries_former: bool = False,
        values: frozenset[str] | None = None,
        spares_others: bool = False,
    ) -> None:
        self.kind = normal_kind(kind)
        self.values = values
        self.spares_others = spares_others
        self._tries_former = tries_former
        self._choose = choose
        self._lock = threading.Lock()

    @cached_property
    def sorted_values(self) -> list[str]:
        """The ``values`` in order, or none if they are not known."""
        return sorted(self.values or ())

    def require_type(self, kind: pa.DataType, where: str) -> None:
        """Refuse a column in which nothing could be found. One of the null type has no identifiers to miss."""
        kind = plain_type(kind)
        if is_text(kind) or kind in (pa.null(), *_BYTES):
            return
        if not (_may_be_id(kind) or kind == UUID_TYPE):
            name = str(kind).partition("<")[0]
            raise InvalidError(
                f"{where} is of type {name}, which cannot match an identifier. Name a field of text, numbers or UUIDs."
            )
        if self.kind == "email" or not self._has_any(UUID_TEXT if kind == UUID_TYPE else NUMBER):
            raise InvalidError(
                f"{where} is of type {kind}, which cannot match any of the ids, of kind {self.kind!r}. "
                "Check that the field and the ids name people in the same way."
            )

    def key(self, value: object) -> IdKey:
        """Normalise a value into what ``choose`` is asked about. That is empty if the value names nobody."""
        text = normal_value(self.kind, value)
        if self._tries_former and former_spelling(self.kind, value, text):
            return text, plain_text(self.kind, value)
        return text

    def plain_values(self, texts: pa.Array) -> pa.Array:
        """Give the key of each text that is plain, all at once. It is null for those that need ``keys``."""
        return plain_normal_values(self.kind, texts, has_former=self._tries_former)

    def refuse_rewritten(self, texts: list[str], where: str) -> None:
        """Fail on numbers such as ``1,001``, whose rows could not be found. The texts match ``MAY_BE_REWRITTEN``."""
        if not texts or self.kind == "email":
            return
        if any(re.match(REWRITTEN_ID, text) for text in texts):
            raise rewritten_ids(where)
        as_written = self.answers(list(map(self.key, texts)))
        as_digits = self.answers([self.key(re.sub("[ .]", "", text)) for text in texts])
        if any(written is None and digits is not None for written, digits in zip(as_written, as_digits, strict=True)):
            raise rewritten_ids(where)

    def may_match(self, least: int, greatest: int) -> bool:
        """Whether a whole number in this range may get an answer. False is certain."""
        return True

    def find(self, column: pa.Array | pa.ChunkedArray, where: str) -> Hits:
        """Find the rows of a column that get an answer. ``where`` names the column in messages."""
        self.require_type(column.type, where)
        column = plain_column(column)
        column = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
        if column.null_count == len(column):
            return Hits(np.empty(0, np.int64), np.empty(0, np.int64), [])
        require_exact(column, where)
        positions = np.flatnonzero(self._candidates(column))
        is_uuid = column.type == UUID_TYPE
        encoded = (column.storage if is_uuid else column).take(positions).dictionary_encode()
        distinct = pa.ExtensionArray.from_storage(UUID_TYPE, encoded.dictionary) if is_uuid else encoded.dictionary
        answers = self.answers(self._texts(distinct))
        if self.kind == "email" and is_text(distinct.type):
            self._answer_lists(distinct, answers)
        if distinct.type in _BYTES:  # which is how Spark and Hive keep UUIDs
            uuids = self.answers([str(UUID(bytes=each)) if len(each) == 16 else "" for each in distinct.to_pylist()])
            answers = [uuid if text is None else text for text, uuid in zip(answers, uuids, strict=True)]
        hits = Hits(positions, encoded.indices.to_numpy(), answers)
        return hits.where(np.array([answer is not None for answer in answers], bool)[hits.codes])

    def keys(self, value: object) -> list[IdKey]:
        """Return the key of a value, or of each address in a text that has several."""
        return [self.key(one) for one in each_value(self.kind, value)]

    def met(self, values: Iterable[object]) -> dict[str, Any]:
        """Give the answers for those of some values that get one, by their normal values.

        The values are as written, and of any type. One that could not be an identifier is passed over.
        """
        texts, others = list[str](), list[object]()
        for value in values:
            if type(value) is str and value.isascii():
                texts.append(value)
            elif type(value) is int and abs(value) < 2**64:
                texts.append(str(value))
            else:
                others.append(value)
        normal = self.plain_values(column := pa.array(texts, pa.string()))
        others += column.filter(normal.is_null()).to_pylist()
        keys = normal.drop_null().to_pylist() + [key for value in _scalars(others) for key in self.keys(value)]
        answered = ((key, answer) for key, answer in zip(keys, self.answers(keys), strict=True) if answer is not None)
        return {key if isinstance(key, str) else key[0]: answer for key, answer in answered}

    def _answer_lists(self, texts: pa.Array, answers: list[Any]) -> None:
        """Give each text with several addresses their joint answer."""
        positions = np.flatnonzero(pc.greater(pc.count_substring(texts, "@"), 1)).tolist()
        keys = {position: self.keys(texts[position].as_py()) for position in positions}
        asked = [key for in_text in keys.values() for key in in_text]
        known = dict(zip(asked, self.answers(asked), strict=True))
        for position, in_text in keys.items():
            if found := [known[key] for key in in_text if known[key] is not None]:
                answers[position] = joint_answer(found)

    def _texts(self, values: pa.Array) -> list[IdKey]:
        if pa.types.is_integer(values.type) and self.kind != "phone":
            return list(values.cast(pa.string()).to_pylist())
        if not is_text(values.type):
            return list(map(self.key, values.to_pylist()))
        normal = self.plain_values(values)
        keys, odd = normal.to_pylist(), np.flatnonzero(normal.is_null())
        for position, value in zip(odd.tolist(), values.take(odd).to_pylist(), strict=True):
            keys[position] = self.key(value)
        return list(keys)

    def answers(self, texts: Sequence[IdKey]) -> list[Any]:
        """Give each identifier its label, a :class:`Spared`, or None if its rows are of no interest."""
        if not (asked := self._worth_asking(dict.fromkeys(texts))):
            return [None] * len(texts)
        with self._lock:
            answers = {key: each for key, each in zip(asked, self._choose(asked), strict=True) if each is not None}
        if any(answer is False for answer in answers.values()):
            raise TypeError("False would be a label, and its rows would go. Answer None for those that stay.")
        return list(map(answers.get, texts)) if answers else [None] * len(texts)

    def _worth_asking(self, texts: Iterable[IdKey]) -> list[IdKey]:
        return list(filter(None, texts))

    def _has_any(self, shape: re.Pattern[str]) -> bool:
        return True

    def _candidates(self, column: pa.Array) -> np.ndarray[Any, Any]:
        """Mark at least each row that gets an answer, and for no null."""
        return np.asarray(column.is_valid())


def _scalars(values: Iterable[object]) -> Iterator[object]:
    """Yield the values that could be identifiers, and those in lists. Sixteen bytes may also be a UUID."""
    for value in values:
        if isinstance(value, (list, tuple, set, frozenset)):
            yield from _scalars(value)
        elif isinstance(value, (bytes, bytearray, memoryview)):
            yield from (data := bytes(value), *([UUID(bytes=data)] if len(data) == 16 else []))
        elif isinstance(value, Decimal):
            yield from [value] if abs(value.adjusted()) < MAX_DIGITS else []
        elif isinstance(value, Integral):
            yield from [value] if not isinstance(value, bool) and abs(int(value)) < 10**MAX_DIGITS else []
        elif isinstance(value, (str, float, UUID)):
            yield value


def require_exact(column: pa.Array, where: str) -> None:
    if pa.types.is_floating(column.type):
        large = pc.and_(pc.is_finite(column), pc.greater_equal(pc.abs(column), _INEXACT[column.type.bit_width]))
        if pc.any(large).as_py():
            raise InvalidError(
                f"{where} has floating-point numbers so large that several identifiers round to each, so it cannot "
                "match for certain. Store the identifiers as integers or text."
            )


def bare_uuids(values: Iterable[str]) -> list[str]:
    """Spell the UUIDs among some normal values without their dashes."""
    return [each.replace("-", "") for each in values if len(each) == 36 and UUID_TEXT.fullmatch(each)]


def normal_ids(kind: str, values: Iterable[object]) -> frozenset[str]:
    return frozenset(filter(None, (normal_value(kind, one) for value in values for one in each_value(kind, value))))


class ValueMatcher(Matcher):
    """Matches plain values, which it keeps in memory. Empty ones match nothing.

    :param choose: Is asked only about those that are found. By default, each one's label is its normalised value.
    :param are_normal: Take the values as they are. Normalising an odd one twice could change it, and miss its rows.
    :param must_fit: Refuse a column of numbers or UUIDs if none of the values is one.
    """

    values: frozenset[str]

    def __init__(
        self,
        kind: str,
        values: Iterable[Any],
        choose: Choose | None = None,
        *,
        are_normal: bool = False,
        must_fit: bool = True,
    ) -> None:
        normal = frozenset(values) if are_normal else normal_ids(normal_kind(kind), values)
        super().__init__(kind, choose or list, values=normal)
        self._must_fit = must_fit
        self._shapes: dict[re.Pattern[str], bool] = {}

    def may_match(self, least: int, greatest: int) -> bool:
        if self.kind in CONTACT_KINDS:  # a phone's sign is dropped, and numbers for addresses must be seen and refused
            return True
        return bool(np.searchsorted(self._integers, least) < np.searchsorted(self._integers, greatest, "right"))

    def _worth_asking(self, texts: Iterable[IdKey]) -> list[IdKey]:
        return [text for text in texts if text in self.values]

    def _has_any(self, shape: re.Pattern[str]) -> bool:
        if shape not in self._shapes:
            self._shapes[shape] = not (self._must_fit and self.values) or any(map(shape.fullmatch, self.values))
        return self._shapes[shape]

    def _candidates(self, column: pa.Array) -> np.ndarray[Any, Any]:
        if pa.types.is_signed_integer(column.type) and self.kind != "phone":
            numbers = (column.fill_null(0) if column.null_count else column).to_numpy()
            found: np.ndarray[Any, Any] = self._hash_table.take(_slots(numbers, len(self._hash_table)))
            return found & super()._candidates(column) if column.null_count else found
        if is_text(column.type) and self.kind != "phone" and len(self.values) <= _IDS_PER_ROW * len(column):
            lowered = pc.ascii_lower(pc.ascii_trim(column, ASCII_SPACE))
            alike = pc.is_in(lowered, self._lowered)
            if self.kind != "email":
                alike = pc.or_(alike, pc.or_(pc.ends_with(lowered, ".0"), pc.ends_with(lowered, ".00")))
            elif not _are_bare_addresses(lowered):
                alike = pc.or_(alike, pc.match_substring_regex(lowered, f"{AROUND_ADDRESS}|[^ -~]"))
            if self.kind == "email" and len(self._lowered) < len(self.values):
                alike = pc.or_(alike, pc.match_substring(lowered, "xn--"))
            return np.asarray(pc.or_(alike, pc.invert(pc.string_is_ascii(column))).fill_null(False))
        return super()._candidates(column)

    @cached_property
    def _integers(self) -> np.ndarray[Any, Any]:
        numbers = map(int, filter(INTEGER.fullmatch, self.values))
        return np.sort(np.fromiter((number for number in numbers if -(2**63) <= number < 2**63), np.int64))

    @cached_property
    def _hash_table(self) -> np.ndarray[Any, Any]:
        """Make a table of hashes that few other numbers pass."""
        table = np.zeros(2 ** min(max(len(self._integers).bit_length() + 8, 16), 26), bool)
        table[_slots(self._integers, len(table))] = True
        return table

    @cached_property
    def _lowered(self) -> pa.Array:
        return pa.array(
            [value.lower() for value in self.values if value.isascii()] + bare_uuids(self.values), pa.string()
        )


def _are_bare_addresses(texts: pa.Array) -> bool:
    """Whether all texts are printable ASCII with nothing around an address. One look at all their bytes is quick."""
    if not (data := bytes(texts.buffers()[2] or b"")):
        return True
    codes = np.frombuffer(data, np.uint8)
    return bool(ord(" ") <= codes.min() <= codes.max() <= ord("~")) and not any(map(data.__contains__, _AROUND_CODES))


def _slots(numbers: np.ndarray[Any, Any], size: int) -> np.ndarray[Any, Any]:
    hashes = numbers.astype(np.int64, copy=False).view(np.uint64) * _SCATTER
    hashes >>= np.uint64(65 - size.bit_length())
    return np.asarray(hashes.view(np.int64))
