"""See which results of a transform's function have the values of a subject, by comparing the first with their parents.

Names cannot tell: after a join, ``id`` may be either side's, and ``field_lineage`` declares a count like a rename.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.catalog.declarations import FieldKind, path_within
from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.field_names import is_measure
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.model.schemas import Step
from airflow_provider_dgs.model.subjects import normal_value
from airflow_provider_dgs.records.tables import ID, is_tracking, to_rows
from airflow_provider_dgs.stores.inspecting import words_of

#: How many results are compared, with how many parents of each, and how many values of a row.
_RESULTS, _PARENTS, _VALUES = 50, 5, 500
_LONGEST = 320
#: A row's values by their dotted paths, in lower case.
_Values = dict[str, set[str]]


@dataclass
class _Comparison:
    """How one field of the results compares with one subject of their parents."""

    same: int = 0
    other: int = 0
    #: The values that it shares with parents which have no other, unless its namesake there has them too.
    telling: set[str] = field(default_factory=set)

    @property
    def agrees(self) -> bool:
        return self.same >= max(self.other, 1)


class CopiedValues:
    """Compares a function's first results with its inputs. It keeps no value once it has done so.

    :param inputs: The trail of each input.
    """

    def __init__(self, inputs: Sequence[Trail]) -> None:
        self._inputs = inputs
        self._first: dict[int, pa.Table] = {}
        self._is_done = not any(each.kinds for each in inputs)
        self._has_one_parent_each = False
        self._compared = defaultdict[tuple[str, int, FieldKind], _Comparison](_Comparison)

    def see_input(self, number: int, table: pa.Table) -> None:
        if not self._is_done and self._inputs[number].kinds and len(table):
            self._first.setdefault(number, table)

    def see_results(self, table: pa.Table, parents: Parents) -> None:
        if self._is_done or not len(table):
            return
        results, parents = list(map(_values, _rows(table.slice(0, _RESULTS)))), parents[:_RESULTS]
        self._has_one_parent_each = parents.is_one_each
        wanted = pa.array({one for each in parents for one in islice(each, _PARENTS)}, pa.int64())
        for number, given in self._first.items():
            found = {row[ID]: _values(row) for row in _rows(given.filter(pc.is_in(given[ID], wanted)))}
            for result, own in zip(results, parents, strict=False):  # results without fields give no rows
                self._compare(result, number, [found[one] for one in islice(own, _PARENTS) if one in found])
        self._is_done, self._first = True, {}

    def _compare(self, result: _Values, number: int, parents: list[_Values]) -> None:
        for subject in self._inputs[number].kinds:
            theirs = _normal(subject.kind, *(each.get(subject.field.casefold(), set()) for each in parents))
            for path, values in result.items() if theirs else ():
                own, seen = _normal(subject.kind, values), self._compared[path, number, subject]
                if own & theirs:
                    seen.same += 1
                    is_namesakes = any(each.get(path) == values for each in parents)
                    seen.telling |= theirs if len(theirs) == 1 and not is_namesakes else set()
                elif len(theirs) == 1:  # among several, the value may be that of a parent which was not compared
                    seen.other += 1

    def correct(self, trail: Trail, declared: Mapping[str, Sequence[str]], step: Step) -> None:
        """Correct what the results' trail says of their subjects, which went by names alone."""
        expected = {FieldKind(path.casefold(), kind) for path, kind in trail.kinds}
        spelled = {name.casefold(): name for name in [*trail.fields, *trail.untraced]}
        inputs = {name.casefold(): sources for name, sources in declared.items()}
        copied, differing = set[FieldKind](), set[FieldKind]()
        for (path, number, subject), seen in self._compared.items():
            result, name = FieldKind(path, subject.kind), spelled.get(path, path)
            is_declared = any(path_within(subject.field, each) is not None for each in inputs.get(path, ()))
            is_shown = is_declared or (len(seen.telling) > 1 and not seen.other)
            if seen.agrees and (result in expected or (is_shown and not is_measure(words_of(name)))):
                copied.add(result)
                is_one_row = self._has_one_parent_each and not seen.other and len(self._inputs) == 1
                trail.one_person |= {name} if is_one_row and subject.field in self._inputs[0].one_person else set()
            elif seen.other and (is_declared or subject.field.casefold() == path):
                differing.add(result)
                trail.note_other_values(name, self._inputs[number].fields.get(subject.field, ()), step)
        kept = {each for each in trail.kinds if FieldKind(each.field.casefold(), each.kind) not in differing - copied}
        trail.kinds = kept | {FieldKind(spelled.get(path, path), kind) for path, kind in copied - expected}


def _rows(table: pa.Table) -> list[dict[str, Any]]:
    """Give a table's rows, or none if Python cannot have their values. A function of frames may never have asked."""
    try:
        return list(to_rows(table))
    except (InvalidError, ValueError, OverflowError):
        return []


def _values(row: Mapping[str, Any]) -> _Values:
    found = defaultdict[str, set[str]](set)
    leaves = chain.from_iterable(_leaves(name, value) for name, value in row.items() if not is_tracking(name))
    for path, value in islice(leaves, _VALUES):
        with suppress(InvalidError, ValueError):  # it is no identifier
            if text := normal_value("", value):
                found[path.casefold()].add(text)
    return found


def _leaves(path: str, value: object) -> Iterator[tuple[str, object]]:
    if path.count(".") > 4:
        return
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _leaves(f"{path}.{key}", inner)
    elif isinstance(value, (list, tuple)):
        yield from (leaf for inner in value if not isinstance(inner, (list, tuple)) for leaf in _leaves(path, inner))
    elif not (isinstance(value, (str, bytes)) and len(value) > _LONGEST):
        yield path, value


def _normal(kind: str, *values: set[str]) -> set[str]:
    return {normal_value(kind, each) for each in set[str]().union(*values)} - {""}
