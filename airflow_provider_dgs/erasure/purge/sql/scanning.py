"""Find a table's rows that are to go.

Rows are told apart by their *signature*: the exact text of all the fields that decide about them. So the database
can delete them by signature, and no collation or conversion of types can make it take another row.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.erasure.purge.matching import MAY_BE_REWRITTEN, Spared
from airflow_provider_dgs.erasure.purge.passes import Rows
from airflow_provider_dgs.erasure.purge.policies import PurgePolicy, ask
from airflow_provider_dgs.erasure.purge.specs import Spec
from airflow_provider_dgs.erasure.purge.sql import identifiers
from airflow_provider_dgs.erasure.purge.sql.identifiers import Identifier, Sample
from airflow_provider_dgs.erasure.purge.wanted import Wanted
from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import normal_value
from airflow_provider_dgs.model.table_names import best_match
from airflow_provider_dgs.records.columns import to_array
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Table

#: How many signatures one transaction takes. They are sent in one statement, twice at most.
MAX_SIGNATURES = 50_000
_MAX_BYTES = 2**21
GOES, SPARED, KEPT = "goes", "spared", "kept"


class Group(NamedTuple):
    """Rows with one signature."""

    signature: Any
    rows: int
    #: The ids in each identifier field, and the values of the policy's fields.
    ids: list[list[Any]]
    others: Sequence[Any]


class Verdict(NamedTuple):
    fate: str
    owners: frozenset[str] = frozenset()


@dataclass
class Scan:
    #: Rows by signature, for as many signatures as one transaction takes.
    going: Counter[Any] = field(default_factory=Counter)
    is_whole: bool = True
    owners: dict[Any, frozenset[str]] = field(default_factory=dict)
    #: All the rows that someone wants gone, by their fate. Those that were to be passed over are in ``skipped``.
    counts: dict[str, Rows] = field(default_factory=lambda: {fate: Counter() for fate in (GOES, SPARED, KEPT)})
    skipped: Counter[Any] = field(default_factory=Counter)
    #: Whether any row is a held subject's, wanted or not.
    has_held: bool = False
    size: int = 0

    def take(self, group: Group, owners: frozenset[str]) -> None:
        if group.signature not in self.going:
            if len(self.going) == MAX_SIGNATURES or self.size > _MAX_BYTES:
                self.is_whole = False
                return
            self.size += len(group.signature or "")
        self.going[group.signature] += group.rows
        self.owners[group.signature] = owners


class TableRows:
    def __init__(self, database: SqlDatabase, table: Table, spec: Spec, policy: PurgePolicy | None = None) -> None:
        self.database = database
        self.table = table
        self.identifiers = self._declared = identifiers.declared(database, table, spec.fields)
        self._sparse = spec.sparse
        self._policy = None if type(policy) is PurgePolicy else policy
        asked = self._policy.fields if self._policy else ()
        own = {name for _, name in spec.fields}
        self._asked = [name for name in dict.fromkeys([asked] if isinstance(asked, str) else asked) if name not in own]
        self._others = [best_match(name, table.columns) or name for name in self._asked]
        table.require(self._others, "a field of the purge policy")

    @property
    def deciding_columns(self) -> set[str]:
        return {*(each.column.name for each in self.identifiers), *self._others}

    def discover(self, seen: Collection[str]) -> set[str]:
        """Find out how rows spell the nested fields. Returns those that some row has."""
        self.database.begin_full_read()
        found: list[Identifier] = []
        present = set()
        for identifier in self._declared:
            spelled, has_documents = [identifier], False
            if identifier.steps:
                spelled, has_documents = identifiers.spellings(self.database, self.table, identifier)
                present |= {identifier.field} if spelled else set()
            if not spelled and has_documents and not self._sparse and identifier.field not in seen:
                raise InvalidError(
                    f"{identifier.where} is in no row. Correct its name or, if rows may lack it, set sparse=True."
                )
            found += spelled or [identifier]
        self.identifiers = found
        return present

    def signature(self, clause: sa.FromClause) -> Expression:
        texts = [each.text(clause) for each in self.identifiers]
        texts += [self.database.exact_text(clause.c[name]) for name in self._others]
        return texts[0] if len(texts) == 1 else self.database.joined_texts(texts)

    def among(self, clause: sa.FromClause, signatures: Collection[Any]) -> Expression:
        signature, known = self.signature(clause), [each for each in signatures if each is not None]
        exact, (first, *others) = self.database.text_in(signature, known), self.identifiers
        if not (others or self._others) and first.steps is None:
            exact = sa.and_(*self.database.by_index(clause.c[first.column.name], first.column, known), exact)
        return exact if len(known) == len(signatures) else sa.or_(exact, signature.is_(None))

    def groups(self, signatures: Collection[Any] | None = None) -> Iterator[list[Group]]:
        """Chunks of all rows or, locking them, of those with some signatures. A signature may come several times."""
        clause, width = self.table.clause(), len(self.identifiers)
        texts = [each.text(clause) for each in self.identifiers]
        texts += [self.signature(clause)] if width > 1 or self._others else []
        query = sa.select(*(text.label(f"dgs_{n}") for n, text in enumerate(texts))).select_from(clause)
        # The policy's fields may be of a type that has no order.
        may_be_long = not self.database.groups_long_text and any(each.steps is not None for each in self.identifiers)
        if signatures is None and not (self._others or may_be_long):
            positions: list[Expression] = [sa.literal_column(str(n + 1)) for n in range(len(texts))]
            query = query.add_columns(sa.func.count()).group_by(*positions)
        else:
            query = query.add_columns(sa.literal_column("1"), *(clause.c[name] for name in self._others))
        if signatures is not None:
            query = query.where(self.among(clause, signatures)).with_for_update()
        options = {"stream_results": True, "max_row_buffer": CHUNK_SIZE}
        last, read = len(texts) - 1, [each.values for each in self.identifiers]
        with self.database.connection.execute(query, execution_options=options) as result:
            for rows in result.partitions(CHUNK_SIZE):
                yield [
                    Group(row[last], row[last + 1], [read[n](row[n]) for n in range(width)], row[last + 2 :])
                    for row in rows
                ]

    def judge(self, groups: Sequence[Group], wanted: Wanted) -> dict[int, Verdict]:
        """By position, for the groups that are wanted or held. One held identifier keeps its row."""
        found: dict[int, Verdict] = {}
        for number, identifier in enumerate(self.identifiers):
            matcher = wanted.matcher(identifier.kind)
            values = ((n, one) for n, group in enumerate(groups) for one in group.ids[number])
            if matcher.kind == "email":
                texts = [(n, key) for n, one in values for key in matcher.keys(one)]
            else:
                texts = [(n, matcher.key(one)) for n, one in values]
            distinct = list({text for _, text in texts if text})
            answers = {t: a for t, a in zip(distinct, wanted.answers(identifier.kind, distinct), strict=True) if a}
            for position, answer in ((n, answers[text]) for n, text in texts if text in answers):
                fate, owners = found.get(position, Verdict(GOES))
                wanting: Any = answer.label if isinstance(answer, Spared) else answer
                found[position] = Verdict(SPARED if isinstance(answer, Spared) else fate, owners | wanting)
        if self._policy and (listed := [n for n, verdict in found.items() if verdict.fate == GOES]):
            for position, goes in zip(listed, self._ask([groups[n] for n in listed], wanted), strict=True):
                found[position] = found[position]._replace(fate=GOES if goes else KEPT)
        return found

    def _ask(self, groups: Sequence[Group], wanted: Wanted) -> list[bool]:
        assert self._policy is not None
        columns = {}
        for declared in self._declared:
            spellings = [n for n, each in enumerate(self.identifiers) if each.field == declared.field]
            ids = (next((one for n in spellings for one in group.ids[n]), None) for group in groups)
            rules = wanted.matcher(declared.kind).kind
            columns[declared.field] = pa.array([normal_value(rules, one) or None for one in ids], pa.string())
        for number, name in enumerate(self._asked):
            columns[name] = to_array(name, [group.others[number] for group in groups])
        return list(ask(self._policy, pa.table(columns)))

    def scan(self, wanted: Wanted, skip: Collection[Any] = (), *, check_types: bool = False) -> Scan:
        self.database.begin_full_read()
        scan, samples = Scan(), [Sample(each) for each in self.identifiers]
        for groups in self.groups():
            for number, sample in enumerate(samples):
                values, identifier = [one for group in groups for one in group.ids[number]], self.identifiers[number]
                sample.add(values)
                doubtful = [one for one in values if isinstance(one, str) and MAY_BE_REWRITTEN.match(one)]
                wanted.matcher(identifier.kind).refuse_rewritten(doubtful, identifier.where)
            for position, (fate, owners) in self.judge(groups, wanted).items():
                group, scan.has_held = groups[position], scan.has_held or fate == SPARED
                if fate == GOES and group.signature in skip:
                    scan.skipped[group.signature] += group.rows
                    scan.owners[group.signature] = owners
                elif owners:
                    scan.counts[fate][owners] += group.rows
                    if fate == GOES:
                        scan.take(group, owners)
        self.database.connection.rollback()
        for identifier, sample in zip(self.identifiers, samples, strict=True) if check_types else ():
            sample.require_match(wanted.matcher(identifier.kind))
        return scan
