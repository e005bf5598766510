"""Find the rows that are a person's only through their references, and the rows of others that refer to those.

The search goes down: from the person's rows to the values of their keys, and to the rows that have those. The verdict
goes up: each row that was found is traced to the identifiers behind it. So a row is judged by whose it is, and not by
the way in which it was found.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import best_match, split_name
from airflow_provider_dgs.model.subjects import normal_value
from airflow_provider_dgs.model.ties import KeyColumns, KeyReference
from airflow_provider_dgs.stores.matching import Label, Spared, joint_answer, label_of
from airflow_provider_dgs.stores.ordering import closure
from airflow_provider_dgs.stores.purging import PurgeScope, require_same
from airflow_provider_dgs.stores.selection import Selection
from airflow_provider_dgs.stores.sql import key_values
from airflow_provider_dgs.stores.sql.candidates import FieldSearch, list_bytes
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, SqlDatabase
from airflow_provider_dgs.stores.sql.identifier_fields import require_exact_text
from airflow_provider_dgs.stores.sql.key_values import KeyValue
from airflow_provider_dgs.stores.sql.signatures import (
    BLANKED,
    GOES,
    KEPT,
    SHARED,
    SPARED,
    RowGroup,
    SignedRows,
    TableScan,
    Verdict,
)
from airflow_provider_dgs.stores.sql.tables import Table, TableColumn

#: The identifiers, each after its kind, of one person to whom a row leads. It is empty for a row that names nobody.
Claim = frozenset[tuple[str, Any]]
Claims = frozenset[Claim]
#: A key's name, and one of its values.
Named = tuple[str, KeyValue]
_NOBODY = Claim()


@dataclass
class ClearedRows:
    """The rows in which one reference is to be set to NULL: all that have one of the signatures and of the texts."""

    columns: Sequence[str]
    signatures: set[Any] = field(default_factory=set)
    texts: set[Any] = field(default_factory=set)
    rows: Counter[Label] = field(default_factory=Counter)


@dataclass
class TiedScan(TableScan):
    """Also what the tables that these rows refer to must know, before their own rows can go."""

    #: The values for which it searched, by key.
    searched: dict[str, set[KeyValue]] = field(default_factory=dict)
    #: By signature, the values that the person's rows refer to, and those that they have.
    refers_to: dict[Any, set[Named]] = field(default_factory=lambda: defaultdict(set))
    has: dict[Any, set[Named]] = field(default_factory=lambda: defaultdict(set))
    clearing: dict[KeyReference, ClearedRows] = field(default_factory=dict)
    #: The values that others' rows refer to: until the clearing, and after it too.
    cleared: set[Named] = field(default_factory=set)
    uncleared: set[Named] = field(default_factory=set)
    #: The rows that must go on referring, by the reason and the label of what they refer to.
    stuck: Counter[tuple[str, Label]] = field(default_factory=Counter)

    def needed(self, *, after_commit: bool) -> set[Named]:
        """Return the values that must stay where they are, because rows here are found only through them."""
        staying = (own for signature, own in self.refers_to.items() if not (after_commit and signature in self.going))
        return self.uncleared.union(() if after_commit else self.cleared, *staying)


class KeyOwners:
    """Whose the values of keys are, in one database. It remembers, since many tables may ask the same."""

    def __init__(self, database: SqlDatabase) -> None:
        self._database = database
        self._tables: dict[Location | None, Table | None] = {}
        self._readers: dict[Location, TiedRows] = {}
        self._wanted: dict[object, set[KeyValue]] = {}
        self._claims: dict[tuple[str, bool], dict[KeyValue, Claims]] = defaultdict(dict)
        #: Each table's last search.
        self.scans: dict[Location, TiedScan] = {}

    def table(self, scope: PurgeScope) -> Table | None:
        """Find the table of a target that is on record, which must be where it was."""
        if scope.location not in self._tables:
            if (table := self._database.find(*split_name(scope.described.table))) and scope.location:
                require_same(scope.location, table.location)
            self._tables[scope.location] = table
        return self._tables[scope.location]

    def rows(self, scope: PurgeScope, asker: PurgeScope, selection: Selection) -> TiedRows:
        """Open a relative of the target ``asker``. Call it outside any transaction."""
        table = self.table(scope)
        assert table is not None
        scope = replace(scope, relatives=asker.relatives)
        rows = TiedRows(self._database, table, scope, selection.for_fields(scope.fields), self)
        rows.discover(())
        self._readers[table.location] = rows
        return rows

    def _having(self, key: str, asker: PurgeScope) -> list[tuple[PurgeScope, KeyColumns]]:
        listed = asker.relatives.having[key]
        if not listed or any(own.is_home and not self.table(scope) for scope, own in listed):
            raise InvalidError(
                f"The rows of {asker.location} are found through {key}, whose table is missing or is no purge target "
                "now. Run its DAG again, or unregister it too."
            )
        return [(scope, own) for scope, own in listed if self.table(scope)]

    def wanted(self, key: str, asker: PurgeScope, selection: Selection, *, with_spared: bool) -> set[KeyValue]:
        """Find at least the values that are those of the people who are sought. Call it outside any transaction."""
        name = key, selection.everyone.sought
        if with_spared or name not in self._wanted:
            found: set[KeyValue | None] = set()
            for scope, own in self._having(key, asker):
                rows = self.rows(scope, asker, selection)
                for group, verdict in chain.from_iterable(rows.verdicts(with_spared=with_spared)):
                    found.add(rows.value(group, own.columns) if verdict.label or with_spared else None)
            if with_spared:
                return set(filter(None, found))
            self._wanted[name] = set(filter(None, found))
        return self._wanted[name]

    def claims(self, key: str, values: Collection[KeyValue], asker: PurgeScope) -> dict[KeyValue, Claims]:
        """Trace values to people. ``wanted`` must have been asked about the key, which opens its tables."""
        found: dict[KeyValue, Claims] = {}
        for is_home in (True, False):
            known, asked = self._claims[key, is_home], [each for each in values if each not in found]
            if fresh := [each for each in asked if each not in known]:
                known |= self._fetch(key, fresh, asker, is_home=is_home)
            found |= {each: known[each] for each in asked if known[each]}
        return found

    def _fetch(self, key: str, values: list[KeyValue], asker: PurgeScope, *, is_home: bool) -> dict[KeyValue, Claims]:
        found = dict.fromkeys(values, Claims())
        nobody = Claims([_NOBODY])
        for scope, own in self._having(key, asker):
            if own.is_home == is_home and scope.location:
                rows = self._readers[scope.location]
                at = rows.by_value(own.columns, values)
                pairs = [(value, group) for value, groups in at.items() for group in groups]
                for (value, _), claims in zip(pairs, rows.claims([group for _, group in pairs]), strict=True):
                    found[value] |= (claims or nobody) if is_home else claims - nobody
        return found if is_home else {value: _merged(claims) for value, claims in found.items()}

    def forget_homes(self) -> None:
        """Have the next verdicts look again at whose the values are in the tables that give them out."""
        for (_, is_home), known in self._claims.items():
            if is_home:
                known.clear()
        for rows in self._readers.values():
            rows._inherited.clear()

    def forget(self) -> None:
        self._wanted.clear()
        self._claims.clear()


class TiedRows(SignedRows):
    """The rows of a table that has keys or references. Their signature takes in the references that decide."""

    def __init__(
        self, database: SqlDatabase, table: Table, scope: PurgeScope, selection: Selection, owners: KeyOwners
    ) -> None:
        require_exact_text(database, "Following references")
        self._scope, self._owners, self._ties = scope, owners, (ties := scope.ties)
        for columns in (each.columns for each in ties.parts):
            key_values.require_key(table, columns)
        own = {each.key: each.columns for each in ties.keys}
        deciding = ties.owners or [each._replace(rank=1) for each in ties.references if each.guards]
        self._ranked = sorted((each for each in deciding if each.key not in own), key=lambda each: each.rank or 0)
        #: Its reference to a row above in the same table, and the columns that this refers to.
        self._above = next(((each, own[each.key]) for each in ties.owners if each.key in own), None)
        # That reference is not signed, because some databases need it cleared before they delete a chain of rows.
        signed = [name for each in self._ranked for name in each.columns] + list(self._above[1] if self._above else ())
        carried: list[tuple[str, ...]] = [(name,) for each in ties.parts for name in each.columns]
        carried += [each.columns for each in ties.references]
        super().__init__(database, table, scope, selection, signed=signed, carried=carried)
        self._searched: dict[str, set[KeyValue]] = {}
        self._inherited: dict[KeyValue, Claims] = {}

    def value(self, group: RowGroup, columns: Sequence[str]) -> KeyValue | None:
        return key_values.value_of(self.database, self.table, group.carried, columns)

    def _at(self, columns: Sequence[str], values: Iterable[KeyValue]) -> Iterator[list[RowGroup]]:
        """Yield at least the rows with some values. No cursor is open meanwhile, so the caller can ask others."""
        for some in key_values.in_pages(self.database, values):
            chunks = self.groups(key_values.narrowing(self.database, self.table, self.clause, columns, some))
            yield list(chain.from_iterable(chunks))

    def by_value(self, columns: Sequence[str], values: Collection[KeyValue]) -> dict[KeyValue, list[RowGroup]]:
        """Fetch the rows that have each of some values: as it is spelled or, failing that, as the columns compare."""
        exact, alike = defaultdict(list), defaultdict(list)
        is_loose = not all(self.table.columns[name].exact for name in columns)
        for group in chain.from_iterable(self._at(columns, values)):
            if value := self.value(group, columns):
                exact[value].append(group)
                alike[key_values.folded(value) if is_loose else value].append(group)
        found = ((each, exact.get(each) or (is_loose and alike.get(key_values.folded(each)))) for each in values)
        return {value: groups for value, groups in found if groups}

    # Down

    def _candidates(
        self, searches: Sequence[FieldSearch], *, with_spared: bool = False, is_scan: bool = False
    ) -> Iterator[list[RowGroup]]:
        mentions = [each for each in self._ties.references if is_scan and self._is_cleared(each)]
        followed = list(dict.fromkeys([*self._ranked, *mentions]))
        self._searched = searched = {
            each.key: self._owners.wanted(each.key, self._scope, self.selection, with_spared=with_spared)
            for each in followed
        }
        own = list(chain.from_iterable(super()._candidates(searches, with_spared=with_spared)))
        seen, below = set[object](), set[KeyValue | None]()

        def fresh(groups: list[RowGroup]) -> list[RowGroup]:
            groups = [each for each in groups if each.identity not in seen]
            seen.update(each.identity for each in groups)
            below.update(self.value(each, self._above[1]) for each in groups if self._above)
            return groups

        yield fresh(own)
        for reference in followed:
            yield from map(fresh, self._at(reference.columns, searched[reference.key]))
        while self._above and (values := list(filter(None, below))):
            below.clear()
            yield from map(fresh, self._at(self._above[0].columns, values))

    def _is_cleared(self, reference: KeyReference) -> bool:
        return reference.clears and not (self._scope.is_kept or self.table.is_materialized)

    # Up

    def claims(self, groups: Sequence[RowGroup]) -> list[Claims]:
        """Trace rows to the people whose they are."""
        found = self._claims_by_rank(groups)
        if self._above is None:
            return found
        steps = [
            None if own else self.value(each, self._above[0].columns) for each, own in zip(groups, found, strict=True)
        ]
        self._climb(set(filter(None, steps)))
        return [self._inherited[step] if step else own for step, own in zip(steps, found, strict=True)]

    def _climb(self, values: set[KeyValue]) -> None:
        """Learn whose some of the table's own rows are, going up from each until a row says. Each is fetched once."""
        assert self._above is not None
        (reference, key), known, above = self._above, self._inherited, dict[KeyValue, KeyValue]()
        while values := values - known.keys() - above.keys():
            rows = {value: groups[0] for value, groups in self.by_value(key, values).items() if len(groups) == 1}
            known |= dict.fromkeys(values - rows.keys(), Claims())
            for (value, row), claims in zip(rows.items(), self._claims_by_rank(list(rows.values())), strict=True):
                if claims or not (step := self.value(row, reference.columns)):
                    known[value] = claims
                else:
                    above[value] = step
            values = {above[value] for value in rows if value in above}

        def next_of(value: KeyValue) -> list[KeyValue]:
            return [] if value in known else [above[value]]

        for way in (list(closure(start, next_of)) for start in above):
            known |= dict.fromkeys(way, known.get(way[-1], Claims()))  # rows in a loop are nobody's

    def _claims_by_rank(self, groups: Sequence[RowGroup]) -> list[Claims]:
        found = [Claims([own]) if (own := self._own_claim(each)) else Claims() for each in groups]
        for rank, references in groupby(self._ranked, lambda each: each.rank):
            undecided = [n for n, claims in enumerate(found) if rank == 0 or not claims]
            for reference in references:
                values = {n: value for n in undecided if (value := self.value(groups[n], reference.columns))}
                behind = self._owners.claims(reference.key, set(values.values()), self._scope)
                for n, claims in ((n, behind[at]) for n, at in values.items() if at in behind):
                    if rank == 0:
                        found[n] = Claims(own | other for own in found[n] or [_NOBODY] for other in claims)
                    else:
                        found[n] |= claims
        return found

    def _own_claim(self, group: RowGroup) -> Claim:
        pairs = zip(self.identifiers, group.ids, strict=True)
        return Claim((each.kind, one) for each, ids in pairs for one in ids if normal_value(each.kind, one))

    def _verdicts_on(self, every: Iterable[Claims]) -> dict[Claims, Verdict]:
        """Judge rows by their claims. One held person keeps a row, and so does one who is not erased."""
        distinct, by_kind = set(every), defaultdict(set)
        for kind, one in {pair for claims in distinct for claim in claims for pair in claim}:
            by_kind[kind].add(one)
        answers = defaultdict[tuple[str, Any], list[Any]](list)
        for kind, ids in by_kind.items():
            matcher = self.selection.everyone.matcher(kind)
            keys = [(one, key) for one in ids for key in matcher.keys(one)]
            for (one, _), answer in zip(keys, matcher.answers([key for _, key in keys]), strict=True):
                answers[kind, one] += [answer] if answer else []
        found = {}
        for claims in distinct:
            answered = {claim for claim in claims if any(answers[pair] for pair in claim)}
            if own := [answer for claim in answered for pair in claim for answer in answers[pair]]:
                joint, is_shared = joint_answer(own), len(answered) < len(claims)
                fate = SPARED if isinstance(joint, Spared) else SHARED if is_shared else GOES
                found[claims] = Verdict(fate, 0, label_of(joint))
        return found

    def _by_identifiers(self, groups: Sequence[RowGroup]) -> dict[int, Verdict]:
        own = super()._by_identifiers(groups)
        if not (self._ranked or self._above):
            return own
        verdicts = self._verdicts_on(claims := self.claims(groups))
        if not self._ties.owners:  # its rows stay in any case, so all that matters is whether they are held
            held = (n for n, each in enumerate(claims) if each in verdicts and verdicts[each].fate == SPARED)
            return {n: Verdict(SPARED, -1) for n in held} | own
        return {
            n: verdicts[each]._replace(by=own[n].by if n in own else -1)
            for n, each in enumerate(claims)
            if each in verdicts
        }

    def locked(self, condition: Expression) -> Iterable[list[RowGroup]]:
        self._owners.forget_homes()
        self._inherited.clear()
        return list(super().locked(condition))

    def may_have_spared(self, scan: TableScan) -> bool:
        return bool(scan.tally.spared) or self.selection.everyone.spares_others

    # The scan

    def _new_scan(self) -> TableScan:
        self._owners.scans.pop(self.table.location, None)
        self._inherited.clear()
        return TiedScan(self.database.max_list_bytes)

    def scan(self, skip: Collection[Any] = (), *, check_types: bool = False, is_read_back: bool = False) -> TiedScan:
        scan = super().scan(skip, check_types=check_types, is_read_back=is_read_back)
        assert isinstance(scan, TiedScan)
        scan.searched, self._owners.scans[self.table.location] = self._searched, scan
        if scan.has_more and self._above and scan.going and any(self._inherited.values()):
            raise InvalidError(
                f"More rows of {self.table.location} are to go than one transaction takes, and they refer to each "
                "other, so the rest could not be found afterwards. Erase fewer people at once, or list "
                f"{names(self._above[0].columns)} under mentions."
            )
        return scan

    def _note(self, scan: TableScan, groups: Sequence[RowGroup], verdicts: dict[int, Verdict]) -> None:
        assert isinstance(scan, TiedScan)
        for n, verdict in verdicts.items():
            if verdict.fate == GOES or (verdict.fate == SPARED and verdict.label):
                scan.refers_to[groups[n].signature] |= self._named(groups[n], self._ties.references)
                scan.has[groups[n].signature] |= self._named(groups[n], self._ties.keys)
        for reference in filter(self._is_cleared, self._ties.references):
            # The person's own row keeps the reference that makes it theirs, also if it is only blanked.
            own = (GOES, BLANKED, KEPT) if reference.rank is not None else () if self._scope.blank else (GOES,)
            staying = [n for n in range(len(groups)) if n not in verdicts or verdicts[n].fate not in own]
            values = {n: value for n in staying if (value := self.value(groups[n], reference.columns))}
            claims = self._owners.claims(reference.key, set(values.values()), self._scope)
            referred = self._verdicts_on(claims.values())
            for n, value in values.items():
                if (target := referred.get(claims.get(value, Claims()))) and target.label and target.fate != SHARED:
                    self._note_mention(scan, reference, groups[n], value, verdicts.get(n), target)

    def _named(self, group: RowGroup, listed: Iterable[KeyColumns | KeyReference]) -> set[Named]:
        return {(each.key, value) for each in listed if (value := self.value(group, each.columns))}

    def _note_mention(
        self,
        scan: TiedScan,
        reference: KeyReference,
        group: RowGroup,
        value: KeyValue,
        own: Verdict | None,
        target: Verdict,
    ) -> None:
        """Note a staying row that refers to one of an erased person's."""
        if target.fate == SPARED:
            pass
        elif own and own.fate == SPARED:
            scan.tally.spared[target.label] += 0 if target.label <= own.label else group.rows
        elif own and own.fate == SHARED and reference.rank is not None:
            scan.stuck[_two_people(self.table.location, reference.columns), target.label] += group.rows
        elif not (columns := self.clearable(reference)):
            scan.stuck[_cannot_be_cleared(self.table.location, reference.columns), target.label] += group.rows
        elif scan.room < 0:
            scan.has_more = True
        else:
            clearing, text = scan.clearing.setdefault(reference, ClearedRows(columns)), group.carried[reference.columns]
            clearing.signatures.add(group.signature)
            clearing.texts.add(text)
            clearing.rows[target.label] += group.rows
            scan.room -= list_bytes(group.signature) + list_bytes(text)
            scan.cleared.add((reference.key, value))
            return
        scan.uncleared.add((reference.key, value))

    def clearable(self, reference: KeyReference) -> list[str]:
        """List the columns of a reference to set to NULL in a row that stays."""
        having = (own for _, own in self._scope.relatives.having[reference.key])
        return columns_to_clear(self.table, self._scope, reference, having)

    def is_to_clear(self, clause: sa.FromClause, reference: KeyReference, clearing: ClearedRows) -> Expression:
        """Select the rows of a clearing. The condition is good only until the transaction ends."""
        texts = self.database.text_in(self.carried_text(clause, reference.columns), clearing.texts)
        return sa.and_(texts, self.among(clause, clearing.signatures))

    def _way_to(self, group: RowGroup, by: int) -> tuple[TableColumn, Any] | None:
        if by >= 0:
            return super()._way_to(group, by)
        for column in (self.table.columns[name] for name in self._signed):
            if (text := group.carried[column.name,]) is not None and self.database.can_look_up(column):
                value = self.database.from_exact_text(text, column)
                if isinstance(value, int) or (isinstance(value, str) and "\0" not in value):
                    return column, value
        return None


def columns_to_clear(
    table: Table, scope: PurgeScope, reference: KeyReference, having: Iterable[KeyColumns]
) -> list[str]:
    """Choose the columns of a reference that can be set to NULL without hiding the row from an erasure.

    Identifier fields stay, and so does a part that other keys or references share, such as the tenant.

    :param having: The columns that have the key, in the tables that it refers to.
    """
    taken = {name for each in scope.ties.parts if each.columns != reference.columns for name in each.columns}
    identifiers = {best_match(name, table.columns) for _, name in scope.fields}
    columns = (table.columns[name] for name in reference.columns if name not in taken and name not in identifiers)
    free = [each.name for each in columns if each.nullable and not each.is_generated]
    common = {name for each in having for name in each.columns}
    return [name for name in free if name not in common] or free


def _merged(claims: Claims) -> Claims:
    """Take what some tables say of a value by other kinds of identifier as being about the same people."""
    by_kinds = defaultdict[frozenset[str], set[Claim]](set)
    for claim in claims:
        by_kinds[frozenset(kind for kind, _ in claim)].add(claim)
    found, known = set[Claim](), set[str]()
    for kinds in sorted(by_kinds, key=lambda each: (-len(each), sorted(each))):
        own = by_kinds[kinds]
        found = {a | b for a in found for b in own} if found and known.isdisjoint(kinds) else found | own
        known |= kinds
    return Claims(found)


def _cannot_be_cleared(location: Location, columns: Sequence[str]) -> str:
    return (
        f"Rows of {location} that are someone else's refer to an erased person's rows by {names(columns)}, which "
        "cannot be NULL. They were not changed. Point them elsewhere or allow NULL there or, if such rows are the "
        "erased person's own, list that reference under references."
    )


def _two_people(location: Location, columns: Sequence[str]) -> str:
    return (
        f"Rows of {location} lead to an erased person by {names(columns)}, and to someone else by another reference. "
        "They were not changed. List the reference that says whose they are under references, or give it subjects."
    )
