"""Apply a filter's criteria to a table of items of one type, or try them on one record."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.filtering.criteria import Criterion
from airflow_provider_dgs.filtering.fields import Applied, Field, no_rows, open_field
from airflow_provider_dgs.filtering.paths import leads_into, nearly_leads_into, rest_of
from airflow_provider_dgs.model.errors import DgsError, InvalidError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.records.tables import ABSENT, data_fields, from_rows, to_rows

_CHANGES = ("REPLACE", "REMOVE")


@dataclass(frozen=True)
class Filtered:
    #: The rows that pass, and those of them that were changed.
    passed: pa.Array
    changed: pa.Array
    #: The changed rows' new payloads, without ids.
    payloads: pa.Table
    #: One for each of the filter's criteria.
    effects: list[Applied]


def checked_default(action: object) -> str:
    if (name := str(action).strip().upper()) not in ("ALLOW", "DISCARD"):
        raise InvalidError(f'default_action must be "ALLOW" or "DISCARD", not {action!r}.')
    return name


class RowFilter:
    """The criteria of one filter, in order, for one type of item."""

    def __init__(self, criteria: Sequence[Criterion], item_type: str | None, default_action: str) -> None:
        self._all = criteria
        self._item_type = item_type
        self.default_action = checked_default(default_action)
        self.criteria = [each for each in criteria if each.item_type in ("*", item_type)]
        self._sources = [each.source for each in self.criteria if each.source]
        self._strays: Counter[int] = Counter()
        #: For each criterion that items got as far as, whether its source led to anything in one of them.
        self._reached: dict[int, bool] = {}
        self._near: dict[int, set[str]] = defaultdict(set)
        #: The sources that are removed from every item that passes, whatever its value.
        self.never_passed: set[str | None] = set()
        for each in self.criteria:
            if each.action == "ALLOW" and (each.source or not each.tag):
                break
            if each.action == "REMOVE" and each.is_unconditional:
                self.never_passed.add(each.source)

    def check(self, fields: Sequence[str]) -> None:
        """Refuse a source that misses a field only by its spelling, since a mask would then let everything through."""
        for criterion in self._without_field(fields):
            self._refuse_near(criterion, [name for name in fields if nearly_leads_into(str(criterion.source), name)])

    def check_paths(self) -> None:
        """Refuse a misspelt path into nested values. Call it once all items have been filtered."""
        for number, near in self._near.items():
            if not self._reached.get(number):
                self._refuse_near(self.criteria[number], sorted(near))

    def _refuse_near(self, criterion: Criterion, near: list[str]) -> None:
        """Refuse a criterion that narrowly misses some fields, unless a like criterion names those fields exactly."""
        actions = _CHANGES if criterion.action in _CHANGES else (criterion.action,)
        spelled = [f".{each.source}." for each in self.criteria if each.action in actions and each is not criterion]
        if close := [name for name in near if not any(f".{name}." in source for source in spelled)]:
            raise InvalidError(
                f"{criterion} matches no field, but the items have {names(close[:20])}. Spell its source the same way. "
                f"If that is another field, add a {criterion.action} criterion for it, which need match nothing."
            )

    def require_lineage(self, tags: Mapping[str, Collection[str]], possible: Mapping[str, Collection[str]]) -> None:
        """Refuse fields that a criterion by tag may be missing.

        :param tags: Each field's tags.
        :param possible: The tags that a field may lack, because it was made without a known lineage.
        """
        changed = {each.source for each in self.criteria if each.action == "REPLACE" and not each.tag}
        covered = changed | self.never_passed
        for criterion in (each for each in self.criteria if each.action != "ALLOW"):
            doubtful = (name for name, lacked in possible.items() if criterion.is_for(lacked) and name not in covered)
            if missed := sorted(name for name in doubtful if not criterion.is_for(tags.get(name, ()))):
                raise InvalidError(
                    f"Filter {criterion.filter_id!r} goes by the tag {criterion.tag!r}, but {names(missed[:20])} may "
                    "be made from a field with that tag, and would pass as it is. In the task that makes it, say what "
                    f'it is made from: field_lineage={{"{missed[0]}": ["FIELD"]}}, or [] for none. Then run that again.'
                )

    def _without_field(self, fields: Sequence[str]) -> list[Criterion]:
        return [c for c in self.criteria if c.source and not any(leads_into(c.source, name) for name in fields)]

    def warnings(self, fields: Sequence[str]) -> Iterator[str]:
        """Say where the filter, as applied so far, has likely not done what its author meant."""
        if not self.criteria:
            yield (
                f"No criterion of filter {self._all[0].filter_id!r} is for items of type {self._item_type!r}, so all "
                f"get the default action, {self.default_action}. It has criteria for "
                f"{names(sorted({each.item_type for each in self._all}))}. Set item_type upstream, or use the type '*'."
            )
        unreached = [self.criteria[number] for number, reached in self._reached.items() if not reached]
        for name in dict.fromkeys(map(str, [*self._without_field(fields), *unreached])):
            yield f"{name} matches nothing, because the items have no such field."
        for each in (each for each in self.criteria if each.tag and not each.source):
            yield f"{each} matches nothing, because no field has that tag."
        for number, count in sorted((+self._strays).items()):
            yield f"{self.criteria[number]} did not match {count:,} of the values because they are not numbers."

    @fault_point("filter.apply")
    def apply(self, table: pa.Table) -> Filtered:
        fields: dict[str, Field] = {}
        allowed = changed = no_rows(len(table))
        undecided = pc.invert(allowed)
        effects = []
        for number, criterion in enumerate(self.criteria):
            effects.append(effect := self._effect(criterion, table, fields, undecided))
            self._strays[number] += effect.strays
            self._near[number] |= effect.near
            if undecided.true_count:
                self._reached[number] = effect.reached or self._reached.get(number, False)
            changed = pc.or_(changed, effect.changed)
            if criterion.action == "ALLOW":
                allowed = pc.or_(allowed, effect.matched)
            if criterion.action in ("ALLOW", "DISCARD"):
                undecided = pc.and_not(undecided, effect.matched)
        passed = pc.or_(allowed, undecided) if self.default_action == "ALLOW" else allowed
        changed = pc.and_(changed, passed)
        return Filtered(passed, changed, self._payloads(table, fields, changed), effects)

    def _effect(self, criterion: Criterion, table: pa.Table, fields: dict[str, Field], rows: pa.Array) -> Applied:
        none = no_rows(len(rows))
        if (source := criterion.source) is None:
            return Applied(none if criterion.tag else rows, none, 0)
        effects = [Applied(none, none, 0, reached=False)]
        try:
            for name in (name for name in data_fields(table.schema) if leads_into(source, name)):
                if name not in fields:
                    by_path = any(other.startswith(f"{name}.") for other in self._sources)
                    fields[name] = open_field(name, _array(table[name]), _present(table, name), by_path=by_path)
                effects.append(fields[name].apply(criterion, rest_of(source, name), rows))
        except DgsError as error:
            raise type(error)(f"{criterion} failed: {error}.") from None
        except RecursionError:
            raise InvalidError(f"{criterion} failed: a value is nested too deeply. Flatten it.") from None
        matched, changed, strays, reached, near = zip(*effects, strict=True)
        missed = frozenset[str]().union(*near)
        return Applied(reduce(pc.or_, matched), reduce(pc.or_, changed), sum(strays), any(reached), missed)

    def _payloads(self, table: pa.Table, fields: dict[str, Field], rows: pa.Array) -> pa.Table:
        kept = [name for name in data_fields(table.schema) if name not in self.never_passed]
        columns = {name: fields[name].result(rows) if name in fields else table[name].filter(rows) for name in kept}
        present = {name: fields[name].present if name in fields else _present(table, name) for name in kept}
        lacking = {name: has.filter(rows) for name, has in present.items() if has.false_count}
        return pa.table({**columns, ABSENT: _absent(lacking, rows.true_count)})


def _array(column: pa.ChunkedArray) -> pa.Array:
    return column.combine_chunks() if column.num_chunks else pa.nulls(0, column.type)


def _present(table: pa.Table, name: str) -> pa.Array:
    if ABSENT not in table.column_names or table[ABSENT].null_count == len(table):
        return pa.repeat(True, len(table))
    absent = _array(table[ABSENT])
    rows = pc.list_parent_indices(absent).filter(pc.equal(pc.list_flatten(absent), name))
    return pc.invert(pc.is_in(pa.arange(0, len(table)), rows))


def _absent(present: dict[str, pa.Array], length: int) -> pa.Array:
    """Make the column that lists each row's absent fields. Rows lack few different sets, so each is made once."""
    kind = pa.list_(pa.string())
    if not present:
        return pa.nulls(length, kind)
    flags = pc.binary_join_element_wise(
        *(pc.if_else(has, "+", "-") for has in present.values()), ""
    ).dictionary_encode()
    lists = [
        [name for name, flag in zip(present, row, strict=True) if flag == "-"] or None
        for row in flags.dictionary.to_pylist()
    ]
    return pa.array(lists, kind).take(flags.indices)


def try_on(rules: RowFilter, record: object) -> dict[str, Any]:
    """Apply a filter to one record, and say which criteria decided on it and changed it."""
    if not isinstance(record, Mapping) or not all(isinstance(name, str) for name in record):
        raise InvalidError('A sample record is an object of field names and values, such as {"salary": 1200}.')
    table = from_rows([record], {})
    fields = data_fields(table.schema)
    rules.check(fields)
    outcome = rules.apply(table)
    rules.check_paths()
    steps = list(zip(rules.criteria, outcome.effects, strict=True))
    matched = [criterion.definition for criterion, effect in steps if effect.matched.true_count]
    result = None
    if outcome.passed.true_count:
        result = {name: record[name] for name in fields}
    if outcome.changed.true_count:
        new = outcome.payloads
        (result,) = to_rows(new) if data_fields(new.schema) else [{}]
    return {
        "action": "DISCARD" if result is None else "ALLOW",
        "decided_by": next((each for each in matched if each["action"] in ("ALLOW", "DISCARD")), None),
        "changed_by": [criterion.definition for criterion, effect in steps if effect.changed.true_count],
        "record": result,
        "warnings": list(rules.warnings(fields)),
    }
