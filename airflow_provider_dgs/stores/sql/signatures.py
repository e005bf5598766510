"""Find a table's rows that are to be purged.

Rows are told apart by their *signature*: the exact text of all the fields that decide about them. So the database
can delete them by signature, and no collation or conversion of types can make it take another row. Whatever else a
statement names, such as the rows' addresses, only spares it a scan.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import sqlalchemy as sa

from airflow_provider_dgs.model.defaults import SCAN_ROWS
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pacing import LogPace
from airflow_provider_dgs.model.sql_text import best_match
from airflow_provider_dgs.model.subjects import normal_value
from airflow_provider_dgs.records.columns import to_array
from airflow_provider_dgs.stores.matching import Label, Spared, label_of
from airflow_provider_dgs.stores.purging import PurgeScope
from airflow_provider_dgs.stores.selection import RowTally, Selection, ask
from airflow_provider_dgs.stores.sql import blanking
from airflow_provider_dgs.stores.sql.candidates import FieldSearch, list_bytes
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, Query, SqlDatabase, literal_sql
from airflow_provider_dgs.stores.sql.identifier_fields import IdentifierField, declared, spellings
from airflow_provider_dgs.stores.sql.tables import Table, TableColumn, table_clause

#: How many signatures one transaction takes. They are sent in one statement, twice at most.
MAX_SIGNATURES = 50_000
GOES, SPARED, KEPT, BLANKED, SHARED = "goes", "spared", "kept", "blanked", "shared"
#: Among the texts that a row carries, the one that says whether it is blank.
_IS_BLANK = ()
#: Values by column, of which each of some rows has one. It lets the database fetch those rows without a scan.
Shortcut = dict[TableColumn, set[Any]]


class RowGroup(NamedTuple):
    """Rows with one signature."""

    signature: Any
    rows: int
    #: The exact text of each identifier field, the ids in each, and the values of the policy's fields.
    texts: Sequence[Any]
    ids: list[list[Any]]
    others: Sequence[Any]
    #: The exact text of each row's address, if the table has those.
    addresses: list[Any]
    #: More exact texts, each of one column or of several together. Rows that differ in those are separate groups.
    carried: Mapping[tuple[str, ...], Any]

    @property
    def identity(self) -> object:
        """Rows that are alike in this are found by the same queries."""
        return self.signature, tuple(self.carried.values())

    @property
    def is_blank(self) -> bool:
        """Whether the target has a ``Blank``, and the rows are as that leaves them."""
        return self.carried.get(_IS_BLANK) in ("1", b"1")


class Verdict(NamedTuple):
    fate: str
    #: The number of the first identifier field that got an answer, or -1.
    by: int
    #: The union of its identifiers' labels, which are sets.
    label: Any = frozenset()


@dataclass
class TableScan:
    #: How many more bytes of signatures one transaction takes.
    room: int = 0
    #: How many signatures one statement can list.
    most: int = MAX_SIGNATURES
    #: Rows by signature, for as many signatures as one transaction takes, and whether more were found.
    going: Counter[Any] = field(default_factory=Counter)
    has_more: bool = False
    #: Rows that are to go but must be passed over, by signature.
    skipped: Counter[Any] = field(default_factory=Counter)
    labels: dict[Any, Label] = field(default_factory=dict)
    #: The candidates that got an answer, but for those that were skipped from the start.
    tally: RowTally = field(default_factory=RowTally)
    #: The ways to the going rows, where there are any. The first reaches every row with one of their signatures, and
    #: the second only those that the scan saw, while they are not updated.
    by_value: Shortcut | None = field(default_factory=lambda: defaultdict(set))
    by_address: Shortcut | None = field(default_factory=lambda: defaultdict(set))

    def take(self, group: RowGroup, label: Label) -> bool:
        """Add some rows to those that go, if there is room for them."""
        if group.signature not in self.going:
            if len(self.going) == min(self.most, MAX_SIGNATURES) or self.room < 0:
                self.has_more = True
                return False
            self.room -= list_bytes(group.signature)
        self.going[group.signature] += group.rows
        self.labels[group.signature] = label
        return True

    def by_label(self, rows: Counter[Any]) -> Counter[Label]:
        counts: Counter[Label] = Counter()
        for signature, count in rows.items():
            counts[self.labels[signature]] += count
        return counts


class SignedRows:
    """A table's rows by their signatures, as a selection judges them.

    :param signed: More columns that decide about a row.
    :param carried: The columns, alone or together, whose exact texts each group is to have.
    """

    def __init__(
        self,
        database: SqlDatabase,
        table: Table,
        scope: PurgeScope,
        selection: Selection,
        *,
        signed: Iterable[str] = (),
        carried: Iterable[tuple[str, ...]] = (),
    ) -> None:
        self.database = database
        self.table = table
        self.selection = selection
        self.identifiers = self._declared = declared(database, table, scope.fields)
        self._address = database.row_address(table)
        columns = {*table.columns, self._address.name} if self._address else table.columns
        self.clause = table_clause(table.schema, table.name, columns)
        self._searches: list[FieldSearch] = []
        self._log, self._pace, self._read = scope.log, LogPace(), 0
        self._sparse = scope.sparse
        self._policy = selection.policy
        fields = [name for _, name in scope.fields]
        self._matchers = dict(zip(fields, selection.matchers, strict=True))
        #: The policy's other fields, as it spells them and as the table does.
        self._asked = selection.fields(fields)[len(fields) :]
        self._others = [best_match(name, table.columns) or name for name in self._asked]
        table.require(self._others, "a field of the purge policy")
        self._blank, self._is_kept = scope.blank, scope.is_kept
        table.require(self._blank or (), "in Blank")
        self._signed = list(dict.fromkeys(signed))
        self._carried = list(dict.fromkeys([*carried, *([_IS_BLANK] if self._blank else [])]))

    @property
    def deciding_columns(self) -> set[str]:
        return {*(each.column.name for each in self.identifiers), *self._others, *self._signed}

    @property
    def _is_signed_by_one_field(self) -> bool:
        return len(self.identifiers) == 1 and not (self._others or self._signed or self._blank)

    def discover(self, seen: Collection[str]) -> set[str]:
        """Find out how rows spell the nested fields. Returns those that some row has."""
        self.database.begin_full_read()
        found: list[IdentifierField] = []
        present = set()
        for identifier in self._declared:
            spelled, has_documents = [identifier], False
            if identifier.steps:
                spelled, has_documents = spellings(self.database, self.table, identifier)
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
        texts += [self.database.column_text(clause.c[n], self.table.columns[n]) for n in (*self._others, *self._signed)]
        texts += [self.carried_text(clause, _IS_BLANK)] if self._blank else []
        return self._joined(texts or [self.database.exact_text(literal_sql(1))])

    def _joined(self, texts: Sequence[Expression]) -> Expression:
        return texts[0] if len(texts) == 1 else self.database.joined_texts(texts)

    def carried_text(self, clause: sa.FromClause, columns: tuple[str, ...]) -> Expression:
        if columns:
            return self._joined([self.database.exact_text(clause.c[name]) for name in columns])
        is_unblanked = blanking.is_unblanked(self.database, self.table, clause, (self._blank or {}).items())
        return self.database.exact_text(sa.case((is_unblanked, literal_sql(0)), else_=literal_sql(1)))

    def among(self, clause: sa.FromClause, signatures: Collection[Any], shortcut: Shortcut | None = None) -> Expression:
        """Select the rows that have some signatures. The condition is good only until the transaction ends."""
        signature, known = self.signature(clause), [each for each in signatures if each is not None]
        exact = self.database.text_in(signature, known)
        if shortcut:
            ways = [self.database.value_in(clause.c[each.name], each, values) for each, values in shortcut.items()]
            exact = sa.and_(sa.or_(*ways), exact)
        return exact if len(known) == len(signatures) else sa.or_(exact, signature.is_(None))

    def _texts(self) -> Query:
        """Select each identifier field's text, the signature unless that is all, the address and what is carried."""
        clause, address = self.clause, self._address
        texts = [each.text(clause) for each in self.identifiers]
        texts += [self.signature(clause)] if not self._is_signed_by_one_field else []
        texts += [self.database.exact_text(clause.c[address.name])] if address else []
        texts += [self.carried_text(clause, each) for each in self._carried]
        return sa.select(*(text.label(f"dgs_{n}") for n, text in enumerate(texts))).select_from(clause)

    def _grouped(self, rows: Iterable[Sequence[Any]]) -> list[RowGroup]:
        """Group rows of ``_texts``, which may be followed by the policy's fields."""
        width = len(self.identifiers)
        at = 0 if self._is_signed_by_one_field else width
        first_carried = at + 1 + bool(self._address)
        first_other = first_carried + len(self._carried)
        alike = defaultdict(list)
        is_exact = self.database.has_exact_text
        for row in rows:
            # Where a signature may lose something, rows that share one are still judged apart.
            alike[(row[at], is_exact or repr(row), *row[first_carried:first_other])].append(row)
        return [
            RowGroup(
                signature,
                len(same),
                same[0][:width],
                [each.values(text) for each, text in zip(self.identifiers, same[0], strict=False)],
                same[0][first_other:],
                [row[at + 1] for row in same] if self._address else [],
                dict(zip(self._carried, carried, strict=True)),
            )
            for (signature, _, *carried), same in alike.items()
        ]

    def groups(self, *conditions: Expression, lock: bool = False) -> Iterator[list[RowGroup]]:
        """Yield chunks of all the rows that meet some conditions. A signature may repeat."""
        query = self._texts().add_columns(*(self.clause.c[name] for name in self._others)).where(*conditions)
        options = {"stream_results": True, "max_row_buffer": SCAN_ROWS}
        query = self.database.locking(query) if lock else query
        with self.database.connection.execute(query, execution_options=options) as result:
            for rows in result.partitions(SCAN_ROWS):
                self._note_read(len(rows))
                yield self._grouped(rows)

    def locked(self, condition: Expression) -> Iterable[list[RowGroup]]:
        """Lock the rows that meet a condition, and give them in chunks that can be judged."""
        return self.groups(condition, lock=True)

    def _new_searches(self, *, refuses: bool) -> list[FieldSearch]:
        fields = len(self.identifiers)
        return [
            FieldSearch(each, self._matchers[each.field], self.clause, fields, self._note_read, refuses=refuses)
            for each in self.identifiers
        ]

    def _candidates(
        self, searches: Sequence[FieldSearch], *, with_spared: bool = False, is_scan: bool = False
    ) -> Iterator[list[RowGroup]]:
        """Begin a read, and yield chunks of at least the rows that have an identifier which is to go."""
        self.database.begin_full_read()
        if (where := self._where(searches, with_spared)) is None:
            return
        if not self._others:
            with closing(self.database.stream_texts(self._texts().where(*where))) as chunks:
                yield from (self._answered(searches, columns) for columns in chunks)
            return
        for groups in self.groups(*where):  # the policy gets its fields as the driver gives them
            for number, search in enumerate(searches):
                search.see(group.ids[number] for group in groups)
            yield groups

    def _where(self, searches: Sequence[FieldSearch], with_spared: bool) -> list[Expression] | None:
        """Return what narrows the table down to its candidates, or None if it is known to have none."""
        conditions = []
        for search in searches:
            if (own := search.conditions(with_spared=with_spared)) is None:
                self.database.begin_full_read()  # a stream that was cut short may have ended the transaction
                return []
            conditions += own
        return [sa.or_(*conditions)] if conditions else None

    def _answered(self, searches: Sequence[FieldSearch], columns: Sequence[pa.Array]) -> list[RowGroup]:
        """Group those rows of ``_texts`` that get an answer. No other becomes an object of Python."""
        self._note_read(len(columns[0]))
        hits = [
            pc.is_in(texts, pa.array(list(answers), texts.type))
            for search, texts in zip(searches, columns, strict=False)
            if (answers := search.answers(texts))
        ]
        chosen = [each.filter(reduce(pc.or_, hits)).to_pylist() for each in columns] if hits else []
        return self._grouped(zip(*chosen, strict=True))

    def _note_read(self, count: int) -> None:
        self._read += count
        if self._pace.is_due():
            self._log(f"Searching {self.table.location}: {self._read:,} values compared so far.")

    def verdicts(self, *, with_spared: bool = False) -> Iterator[list[tuple[RowGroup, Verdict]]]:
        """Yield chunks of the rows that have an identifier which is to go or, if asked, one that is spared."""
        for groups in self._candidates(self._new_searches(refuses=False), with_spared=with_spared):
            yield [(groups[position], verdict) for position, verdict in self.judge(groups).items()]
        self.database.connection.rollback()

    def may_have_spared(self, scan: TableScan) -> bool:
        """Whether a scan spared rows, or may have passed over some that only have a spared identifier."""
        return bool(scan.tally.spared) or any(each.spares_others for each in self._matchers.values())

    def judge(self, groups: Sequence[RowGroup]) -> dict[int, Verdict]:
        """Give the groups that get an answer their verdicts, by position. One spared identifier keeps its row."""
        found = self._by_identifiers(groups)
        if self._policy and (listed := [n for n, verdict in found.items() if verdict.fate == GOES]):
            for position, goes in zip(listed, self._ask([groups[n] for n in listed]), strict=True):
                found[position] = found[position]._replace(fate=GOES if goes else KEPT)
        for position, verdict in found.items() if self._is_kept or self._blank else ():
            if self._is_kept and verdict.fate == GOES:
                found[position] = verdict._replace(fate=KEPT)
            elif verdict.fate == GOES and groups[position].is_blank:
                found[position] = verdict._replace(fate=BLANKED)
        return found

    def _by_identifiers(self, groups: Sequence[RowGroup]) -> dict[int, Verdict]:
        found: dict[int, Verdict] = {}
        for number, identifier in enumerate(self.identifiers):
            matcher = self._matchers[identifier.field]
            values = ((n, one) for n, group in enumerate(groups) for one in group.ids[number])
            if matcher.kind == "email":
                texts = [(n, key) for n, one in values for key in matcher.keys(one)]
            else:
                texts = [(n, matcher.key(one)) for n, one in values]
            distinct = list({text for _, text in texts if text})
            answers = {t: a for t, a in zip(distinct, matcher.answers(distinct), strict=True) if a}
            for position, answer in ((n, answers[text]) for n, text in texts if text in answers):
                fate, by, label = found.get(position, Verdict(GOES, number))
                found[position] = Verdict(SPARED if isinstance(answer, Spared) else fate, by, label | label_of(answer))
        return found

    def _ask(self, groups: Sequence[RowGroup]) -> list[bool]:
        assert self._policy is not None
        columns = {}
        for asked in self._declared:
            spellings = [n for n, each in enumerate(self.identifiers) if each.field == asked.field]
            ids = (next((one for n in spellings for one in group.ids[n]), None) for group in groups)
            rules = self._matchers[asked.field].kind
            columns[asked.field] = pa.array([normal_value(rules, one) or None for one in ids], pa.string())
        for number, name in enumerate(self._asked):
            columns[name] = to_array(name, [group.others[number] for group in groups])
        return list(ask(self._policy, pa.table(columns)))

    @fault_point("purge.sql.scan")
    def scan(self, skip: Collection[Any] = (), *, check_types: bool = False, is_read_back: bool = False) -> TableScan:
        """Judge every candidate. Those with the signatures in ``skip`` are counted apart.

        :param is_read_back: Where the last scan had to compare every identifier, ask only for those that it met.
        """
        how = " by hash" if any(each.values is None for each in self._matchers.values()) else ""
        self._log(f"Reading back {self.table.location}." if is_read_back else f"Searching {self.table.location}{how}.")
        self._searches = self._searches if is_read_back else self._new_searches(refuses=True)
        tally = (scan := self._new_scan()).tally
        counts = {GOES: tally.removed, SPARED: tally.spared, KEPT: tally.kept}
        counts |= {BLANKED: tally.blanked, SHARED: tally.shared}
        for groups in self._candidates(self._searches, is_scan=True):
            self._note(scan, groups, verdicts := self.judge(groups))
            for position, (fate, by, label) in verdicts.items():
                group = groups[position]
                if fate == GOES and group.signature in skip:
                    scan.skipped[group.signature] += group.rows
                    scan.labels[group.signature] = label
                    continue
                counts[fate][label] += group.rows
                if fate == GOES and scan.take(group, label):
                    self._note_shortcuts(scan, group, by)
        for search in self._searches if check_types else ():
            search.require_match()
        self.database.connection.rollback()
        return scan

    def _new_scan(self) -> TableScan:
        return TableScan(self.database.max_list_bytes, self.database.max_listed)

    def _note(self, scan: TableScan, groups: Sequence[RowGroup], verdicts: dict[int, Verdict]) -> None:
        """Add to a scan whatever else some candidates mean."""

    def _way_to(self, group: RowGroup, by: int) -> tuple[TableColumn, Any] | None:
        """Give a column and a value by which an index finds all rows with a group's signature."""
        value = self.identifiers[by].stored(group.texts[by])
        return None if value is None else (self.identifiers[by].column, value)

    def _note_shortcuts(self, scan: TableScan, group: RowGroup, by: int) -> None:
        """Add the ways to some going rows. ``by`` is the number of a field in which they have an id that is to go."""
        address = self._address
        if scan.by_value is not None and (way := self._way_to(group, by)):
            scan.by_value[way[0]].add(way[1])
        else:
            scan.by_value = None
        if address and scan.by_address is not None and len(scan.by_address[address]) + group.rows <= MAX_SIGNATURES:
            scan.by_address[address].update(self.database.from_exact_text(each, address) for each in group.addresses)
        else:
            scan.by_address = None
