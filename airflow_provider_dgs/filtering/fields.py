"""One field of a chunk, while criteria test it and change it. Rows are chosen by boolean arrays without nulls."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.filtering import paths
from airflow_provider_dgs.filtering.conditions import (
    NO_TEXT,
    Numbers,
    number_text_of,
    number_texts,
    text_array,
    text_of,
    texts_of,
)
from airflow_provider_dgs.filtering.criteria import Criterion
from airflow_provider_dgs.filtering.paths import near_names
from airflow_provider_dgs.records.columns import JSON, UUID_TYPE, as_tagged, is_number, is_text, to_array, wrap
from airflow_provider_dgs.records.tagged import TAGGED


class Applied(NamedTuple):
    matched: pa.Array
    changed: pa.Array
    #: How many values a limit could not apply to, as they are not numbers.
    strays: int
    #: Whether the source led to anything.
    reached: bool = True
    #: If it did not, the names inside the field that it misses narrowly.
    near: frozenset[str] = frozenset()


def no_rows(length: int) -> pa.Array:
    return pa.repeat(False, length)


def _positions(rows: pa.Array) -> list[int]:
    found: list[int] = pc.indices_nonzero(rows).to_pylist()
    return found


def _taken(column: pa.Array, rows: pa.Array, kept: pa.Array) -> pa.Array:
    """Take some rows of a column, null unless they are ``kept``. Masking would leave bytes under the nulls."""
    return column.take(pc.if_else(kept, pa.arange(0, len(rows)), pa.scalar(None, pa.int64())).filter(rows))


def _over(upper: pa.Array, lower: pa.Array) -> pa.Array:
    """Coalesce, without a copy where one is all null."""
    if upper.null_count == len(upper):
        return lower
    return upper if lower.null_count == len(lower) else pc.coalesce(upper, lower)


def _test(
    criterion: Criterion, among: pa.Array, texts: Callable[[], pa.Array], numbers: Callable[[], Numbers]
) -> tuple[pa.Array, int]:
    """Test a criterion's limits and pattern on some rows. Also counts the values that are no numbers."""
    strays = 0
    if criterion.limits:
        found = numbers()
        strays = pc.and_(among, found.strays).true_count
        tests = {"min": found.at_least, "max": found.at_most, "equals": found.equal}
        for name, limit in criterion.limits.items():
            among = pc.and_(among, tests[name](limit))
    if criterion.pattern is not None:
        few = among.true_count < among.false_count  # otherwise leaving the others out costs more than it saves
        among = pc.and_(among, criterion.pattern.search(pc.if_else(among, texts(), NO_TEXT) if few else texts()))
    return among, strays


def _replacements(criterion: Criterion, texts: pa.Array, matched: pa.Array) -> pa.Array:
    """Compute the new text of each matched value, or null where the text stays as it is."""
    assert criterion.pattern is not None
    assert criterion.rewrite is not None
    new = criterion.pattern.replace(pc.if_else(matched, texts, NO_TEXT), criterion.rewrite)
    return pc.if_else(pc.not_equal(new, texts), new, NO_TEXT)


class Field(ABC):
    def __init__(self, name: str, column: pa.Array, present: pa.Array) -> None:
        self._name = name
        self._column = column
        #: The rows that have the field, be it NULL.
        self.present = present

    @abstractmethod
    def apply(self, criterion: Criterion, path: str | None, rows: pa.Array) -> Applied:
        """Test the criterion on some rows, and carry out its REPLACE or REMOVE. ``path`` leads on from the field."""

    @abstractmethod
    def result(self, rows: pa.Array) -> pa.Array:
        """Give the field's values in some rows, as the criteria have left them."""


def open_field(name: str, column: pa.Array, present: pa.Array, *, by_path: bool) -> Field:
    kind, types = column.type, pa.types
    if types.is_floating(kind) and kind != pa.float64():  # widening it directly would make up digits
        return _Flat(name, column, present, column.cast(pa.string()).cast(pa.float64()))
    plain = is_number(kind) or types.is_temporal(kind) or types.is_boolean(kind) or types.is_null(kind)
    if plain or kind == UUID_TYPE or (is_text(kind) and not by_path):
        return _Flat(name, column, present, column)
    return _Nested(name, column, present)


class _Flat(Field):
    """Plain values of one type, handled a column at a time. Replacements lie over them as text."""

    def __init__(self, name: str, column: pa.Array, present: pa.Array, seen_as: pa.Array) -> None:
        super().__init__(name, column, present)
        self._seen_as = seen_as
        self._replaced = pa.nulls(len(column), pa.string())
        self._original_texts: pa.Array | None = None
        self._cached_numbers: Numbers | None = None

    def _texts(self) -> pa.Array:
        if self._original_texts is None:
            self._original_texts = texts_of(self._seen_as)
        return _over(self._replaced, self._original_texts)

    def _numbers(self) -> Numbers:
        if self._cached_numbers is None:
            column = self._seen_as
            texts = _over(self._replaced, number_texts(column)) if is_number(column.type) else self._texts()
            exact = pa.types.is_integer(column.type) or pa.types.is_decimal(column.type)
            self._cached_numbers = Numbers(texts, all_numeric=exact and self._replaced.null_count == len(column))
        return self._cached_numbers

    def apply(self, criterion: Criterion, path: str | None, rows: pa.Array) -> Applied:
        changed = no_rows(len(rows))
        if path is not None:
            return Applied(changed, changed, 0, reached=False)
        rows = pc.and_(rows, self.present)
        if criterion.action != "REMOVE":
            rows = pc.and_(rows, self._column.is_valid())
        matched, strays = _test(criterion, rows, self._texts, self._numbers)
        if criterion.action == "REMOVE":
            self.present, changed = pc.and_not(self.present, matched), matched
        elif criterion.action == "REPLACE" and matched.true_count:
            new = _replacements(criterion, self._texts(), matched)
            self._replaced, self._cached_numbers, changed = _over(new, self._replaced), None, new.is_valid()
        return Applied(matched, changed, strays)

    def result(self, rows: pa.Array) -> pa.Array:
        replaced = _taken(self._replaced, rows, self.present)
        original = _taken(self._column, rows, pc.and_(self.present, self._replaced.is_null()))
        if replaced.null_count == len(replaced):
            return original
        if original.null_count == len(original):
            return replaced
        if is_text(original.type):
            return pc.coalesce(replaced, original.cast(pa.string()))
        return wrap(TAGGED, pc.coalesce(as_tagged(replaced).storage, as_tagged(original).storage))


class _Targets:
    """What a path leads to in some rows: the *targets*, and the plain values inside them, their *leaves*."""

    def __init__(self, values: list[Any], rows: list[int], path: str | None) -> None:
        self.targets: list[Any] = []
        self.leaves: list[Any] = []
        #: The row of each target, and the target of each leaf.
        self.rows: list[int] = []
        self.owners: list[int] = []
        for row in rows:
            paths.at_path(values[row], path, self._add_target)
            self.rows += [row] * (len(self.targets) - len(self.rows))

    def _add_target(self, target: Any) -> Any:
        paths.at_leaves(target, self._add_leaf)
        self.targets.append(target)
        return target

    def _add_leaf(self, leaf: Any) -> Any:
        self.leaves.append(leaf)
        self.owners.append(len(self.targets))
        return leaf

    def texts(self) -> pa.Array:
        return text_array([text_of(leaf) for leaf in self.leaves])

    def numbers(self) -> Numbers:
        return Numbers(text_array([number_text_of(self.targets[owner]) for owner in self.owners]))


class _Nested(Field):
    """Lists, dicts, JSON, bytes and mixed types. They are walked in Python, and their leaves tested all at once."""

    def __init__(self, name: str, column: pa.Array, present: pa.Array) -> None:
        super().__init__(name, column, present)
        self._values = column.to_pylist(maps_as_pydicts="strict")
        self._unparsed = set(range(len(column)) if column.type == JSON else ())
        self._rewritten: set[int] = set()

    def apply(self, criterion: Criterion, path: str | None, rows: pa.Array) -> Applied:
        chosen = _positions(pc.and_(rows, self.present))
        if criterion.action == "REMOVE" and criterion.is_unconditional and path is None:
            self.present, removed = pc.and_not(self.present, rows), pc.and_(self.present, rows)
            return Applied(removed, removed, 0)
        self._parse(chosen)
        found = _Targets(self._values, chosen, path)
        leaves, strays = _test(criterion, pa.repeat(True, len(found.leaves)), found.texts, found.numbers)
        if criterion.is_unconditional:
            hits = {n for n, target in enumerate(found.targets) if target is not None or criterion.action == "REMOVE"}
        else:
            hits = {found.owners[leaf] for leaf in _positions(leaves)}
        changed: list[int] = []
        if criterion.action == "REMOVE":
            numbers = iter(range(len(found.targets)))
            changed = self._rewrite(chosen, path, lambda old: paths.REMOVED if next(numbers) in hits else old)
        elif criterion.action == "REPLACE" and hits:
            texts = iter(_replacements(criterion, found.texts(), leaves).to_pylist())
            changed = self._rewrite(chosen, path, lambda old: paths.at_leaves(old, lambda v: _swap(v, next(texts))))
        matched = self._mask([found.rows[hit] for hit in hits])
        missed = chosen if path and not found.targets else ()
        near = frozenset(name for row in missed for name in near_names(self._values[row], str(path)))
        return Applied(matched, self._mask(changed), strays, bool(found.targets), near)

    def _parse(self, rows: list[int]) -> None:
        for row in self._unparsed.intersection(rows):
            self._values[row] = self._values[row] and paths.load_json(self._values[row])
        self._unparsed.difference_update(rows)

    def _mask(self, rows: list[int]) -> pa.Array:
        return pc.is_in(pa.arange(0, len(self._column)), pa.array(rows, pa.int64()))

    def _rewrite(self, rows: list[int], path: str | None, change: Callable[[Any], Any]) -> list[int]:
        """Change the targets in some rows, in the order in which they were found. Returns the rows that changed."""
        changed = []
        for row in rows:
            if (new := paths.at_path(self._values[row], path, change)) is not self._values[row]:
                self._values[row] = new
                changed.append(row)
        self._rewritten.update(changed)
        removed = self._mask([row for row in changed if self._values[row] is paths.REMOVED])
        self.present = pc.and_not(self.present, removed)
        return changed

    def result(self, rows: pa.Array) -> pa.Array:
        original, kind = _taken(self._column, rows, self.present), self._column.type
        rewritten = self._rewritten.intersection(_positions(pc.and_(rows, self.present)))
        if not rewritten:
            return original
        encode = paths.dump_json if kind == JSON else lambda value: value
        pairs = zip(_positions(rows), original.to_pylist(maps_as_pydicts="strict"), strict=True)
        values = [encode(self._values[row]) if row in rewritten else value for row, value in pairs]
        if kind == JSON:
            return wrap(JSON, pa.array(values, pa.string()))
        if pa.types.is_nested(kind):
            with suppress(pa.ArrowException, TypeError, ValueError, OverflowError):
                if (same := pa.array(values, kind)).to_pylist(maps_as_pydicts="strict") == values:
                    return same
        return to_array(self._name, values)


def _swap(old: Any, text: str | None) -> Any:
    if text is None:
        return old
    return text.encode() if isinstance(old, bytes) else text
