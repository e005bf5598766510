"""Follow references from some tables to all whose rows belong to theirs, however deep."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

from airflow_provider_dgs.mapping.layout import ForeignKey, KeyIdentity, Layout
from airflow_provider_dgs.mapping.readings import (
    Interpretation,
    Interpreter,
    Meaning,
    is_named_for,
    is_named_for_people,
    is_named_for_records,
    noun_of,
)
from airflow_provider_dgs.mapping.rules import TableRule
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.purges import Following
from airflow_provider_dgs.model.sql_text import best_match, fits_table, qualified, split_columns, split_name
from airflow_provider_dgs.model.subjects import CONTACT_KINDS
from airflow_provider_dgs.model.text import first_lines
from airflow_provider_dgs.model.ties import KeyColumns, KeyReference, Ties
from airflow_provider_dgs.stores.ordering import closure
from airflow_provider_dgs.stores.sql.key_values import require_key
from airflow_provider_dgs.stores.sql.tables import Table

_SHOWN = 20
#: What puts an inferred reference behind every declared one of its table.
_AFTER_DECLARED = 100
_SAID = "the DAG says so"


class UnclearReference(NamedTuple):
    key: ForeignKey
    why: str

    @property
    def entry(self) -> tuple[str, str]:
        """How ``references`` and ``mentions`` spell it."""
        return spelled(self.key.table, self.key.columns), spelled(self.key.referred, self.key.referred_columns)

    def __str__(self) -> str:
        return '"{}": "{}" ({})'.format(*self.entry, self.why)


@dataclass
class FollowedTables:
    #: For each table that was given, and each that was reached.
    rules: dict[Location, TableRule]
    unclear: list[UnclearReference]
    #: Each reference that was met, with its meaning.
    readings: list[tuple[ForeignKey, Interpretation]]
    #: The declared references that were not.
    stray: list[ForeignKey]
    #: The columns that are left until someone says what they are.
    unsure: list[tuple[Table, tuple[str, ...]]]

    @property
    def inferred(self) -> list[ForeignKey]:
        """The references by which rows belong to others, though the DAG does not say so."""
        return [key for key, each in self.readings if each.meaning is Meaning.BELONGS and each.why != _SAID]

    def require_clear(self) -> None:
        for key in self.stray:
            raise InvalidError(
                f"The reference {spelled(key.table, key.columns)!r} is excluded, or leads to "
                f"{key.referred.name!r}, whose rows are not followed. Add the reference that makes those a "
                "person's, or take this one out."
            )
        if lines := first_lines(list(map(str, self.unclear)), _SHOWN):
            raise InvalidError(
                "It is not clear whether the rows with these references are the erased person's, or someone else's. "
                "Nothing was purged. On the PurgeTarget that follows references, put each under references={...} to "
                "delete such rows, or under mentions={...} to keep them and clear the reference:\n" + "\n".join(lines)
            )


def spelled(table: Table, columns: Sequence[str]) -> str:
    """Write some columns as ``references`` takes them."""
    plain = [part if part.isidentifier() else '"{}"'.format(part.replace('"', '""')) for part in columns]
    where = [part for part in (table.schema, table.name) if part]
    return f"{'.'.join(where) if all(map(str.isidentifier, where)) else qualified(table.location)}.{','.join(plain)}"


def follow(
    layout: Layout,
    listed: Sequence[TableRule],
    following: Mapping[Location, Following],
    left_out: frozenset[Location] = frozenset(),
    assumed: Sequence[ForeignKey] = (),
) -> FollowedTables:
    """Work out which rows belong to those of the tables in ``following``.

    :param listed: These tables and the job's others. One without subjects only says what becomes of its rows.
    :param left_out: More tables to exclude.
    :param assumed: References to read as if they were foreign keys.
    """
    return _Walk(layout, listed, following, left_out, assumed).run()


class _Walk:
    def __init__(
        self,
        layout: Layout,
        listed: Sequence[TableRule],
        following: Mapping[Location, Following],
        left_out: frozenset[Location],
        assumed: Sequence[ForeignKey],
    ) -> None:
        self._layout = layout
        self._listed = {each.table.location: each for each in listed}
        self._following = following
        self._left_out = left_out
        self._excluded = [name for each in following.values() for name in each.exclude]
        self._interpreter = Interpreter(layout, self._keys_from, self._is_of_people)
        self._declared: dict[KeyIdentity, tuple[ForeignKey, Meaning]] = {}
        for location, each in following.items():
            self._declare(self._listed[location].table, each.references, Meaning.BELONGS)
            self._declare(self._listed[location].table, each.mentions, Meaning.MENTIONS)
        doubted = (
            self._columns(self._listed[at].table, text) for at, each in following.items() for text in each.unsure
        )
        said = {(at, frozenset(columns)) for at, columns, _ in self._declared}
        self._unsure = {(t.location, own): t for t, own in doubted if (t.location, frozenset(own)) not in said}
        # A table does not tell of the keys that only its partitions declare, but the tables that they refer to do.
        known = [key for location in following for key in layout.keys_into(self._listed[location].table)]
        self._more_from: dict[Location, list[ForeignKey]] = defaultdict(list)
        self._more_into: dict[Location, list[ForeignKey]] = defaultdict(list)
        for key in (*known, *assumed, *(key for key, _ in self._declared.values())):
            self._more_from[key.table.location].append(key)
            self._more_into[key.referred.location].append(key)
        #: The tables whose rows are people's, in the order in which they were reached.
        self._reached = {location: self._listed[location].table for location in following}
        self._readings: dict[KeyIdentity, tuple[ForeignKey, Interpretation]] = {}
        self._owners: dict[Location, list[ForeignKey]] = defaultdict(list)
        self._level = cache(self._level_of)

    def _declare(self, root: Table, entries: Mapping[str, str], meaning: Meaning) -> None:
        for pair in entries.items():
            (table, columns), (referred, referred_columns) = (self._columns(root, text) for text in pair)
            if len(columns) != len(referred_columns):
                raise InvalidError(f"{pair[0]!r} and {pair[1]!r} differ in their number of columns. Correct them.")
            same = (each for each in self._layout.keys_into(referred) if each.table.location == table.location)
            own = ForeignKey(table, columns, referred, referred_columns)
            pairs = set(zip(columns, referred_columns, strict=True))
            key = next((k for k in same if set(zip(k.columns, k.referred_columns, strict=True)) == pairs), own)
            if self._declared.setdefault(key.identity, (key, meaning))[1] is not meaning:
                raise InvalidError(f"{pair[0]!r} is under both references and mentions. Take it out of one.")

    def _columns(self, root: Table, text: str) -> tuple[Table, tuple[str, ...]]:
        given, columns = split_columns(text)
        schema, name = split_name(given)
        if (table := self._layout.find(schema or root.schema, name)) is None:
            raise InvalidError(f"The reference {text!r} names a table that is not there. Check it and its schema.")
        if table.unwritable:
            raise InvalidError(f"The reference {text!r} cannot be followed: {table.unwritable}. Name a plain table.")
        found = tuple(best_match(each, table.columns) or each for each in columns)
        table.require(found, f"in the reference {text!r}")
        return table, found

    def _identifiers(self, table: Table) -> dict[str, str]:
        """Give the kind of each column that was listed as an identifier field."""
        rule = self._listed.get(table.location)
        pairs = ((kind, name) for kind, own in (rule.subjects if rule else {}).items() for name in own)
        return {best_match(name, table.columns) or name: kind for kind, name in pairs}

    def _keys_from(self, table: Table) -> list[ForeignKey]:
        return list(
            {
                each.identity: each for each in (*self._layout.keys_from(table), *self._more_from[table.location])
            }.values()
        )

    def _is_surely_of_people(self, table: Table) -> bool:
        own, is_named = self._identifiers(table), is_named_for_people(table, self._keys_from(table))
        if is_named or not own:
            return is_named
        key = self._layout.primary_key(table)
        refers = {name for each in self._layout.keys_from(table) for name in each.columns}
        return len(key) == 1 and key[0] in own and key[0] not in refers

    def _is_of_people(self, table: Table) -> bool:
        """Whether each row is one person: by its name or key, as a person's profile, or by its contact details."""
        if self._is_surely_of_people(table):
            return True
        keys = [each for each in self._keys_from(table) if each.referred.location != table.location]
        if any(self._is_surely_of_people(each.referred) or noun_of(each.referred) == "account" for each in keys):
            return noun_of(table) == "profile"
        has_contact = not CONTACT_KINDS.isdisjoint(self._identifiers(table).values())
        return has_contact and not is_named_for_records(table) and (table.location in self._following or not keys)

    def _is_excluded(self, table: Table) -> bool:
        is_named = fits_table(table.schema, table.name, self._excluded)
        return table.location not in self._listed and (is_named or table.location in self._left_out)

    def _stays(self, table: Table) -> bool:
        """Whether a table's rows are kept for their own sake, and so keep the rows that belong to them."""
        rule = self._listed.get(table.location)
        return bool(rule and rule.blank) and table.location not in self._following

    def _keys_into(self, table: Table) -> Iterator[ForeignKey]:
        every = (*self._layout.keys_into(table), *self._more_into[table.location])
        for key in {each.identity: each for each in every}.values():
            is_asked_for = key.table.location in self._listed or key.identity in self._declared
            is_left = self._is_excluded(key.table) or (key.table.location, key.columns) in self._unsure
            if not is_left and (is_asked_for or not self._stays(table)):
                yield key

    def _read(self, key: ForeignKey) -> Interpretation:
        if declared := self._declared.get(key.identity):
            return Interpretation(declared[1], _SAID)
        if not self._identifiers(key.table).keys().isdisjoint(key.columns):
            return Interpretation(Meaning.BELONGS, "it is one of the table's identifier fields")
        if self._is_pointed_at(key):
            return Interpretation(Meaning.SHARES, "its rows point at such a row too")
        reading = self._interpreter.read(key)
        if reading.meaning is Meaning.UNCLEAR and self._has_declared_owner(key.table):
            return Interpretation(Meaning.MENTIONS, "the DAG names another reference as the one that decides")
        is_inferred = reading.meaning in (Meaning.BELONGS, Meaning.LAST_RESORT) and key.table != key.referred
        if is_inferred and (along := self._kept_along.get(key.table.location)):
            return Interpretation(
                Meaning.UNCLEAR, f"its rows also belong to those of {along.referred.name}, which stay"
            )
        return reading

    def _has_declared_owner(self, table: Table) -> bool:
        return any(name[0] == table.location and how is Meaning.BELONGS for name, (_, how) in self._declared.items())

    def _is_pointed_at(self, key: ForeignKey) -> bool:
        """Whether a key leads to rows that are declared to belong to those that point at them, as addresses may be."""
        said = (each for each, how in self._declared.values() if how is Meaning.BELONGS)
        for own in (each for each in said if (each.table, each.columns) == (key.referred, key.referred_columns)):
            back = [each.columns for each in self._layout.keys_from(own.referred) if each.referred == own.table]
            is_key = own.referred_columns == self._layout.primary_key(own.referred)
            if own.referred_columns in back or (is_named_for(own.referred_columns[-1], own.table) and not is_key):
                return True
        return False

    @cached_property
    def _kept_along(self) -> dict[Location, ForeignKey]:
        """The tables whose rows stay with those that are blanked, each with the key that ties them."""
        found, todo = (
            dict[Location, ForeignKey](),
            [each.table for each in self._listed.values() if self._stays(each.table)],
        )
        for key in (key for table in todo for key in self._layout.keys_into(table)):
            is_new = key.table.location not in found and key.table.location not in self._listed
            if is_new and not self._is_excluded(key.table) and self._interpreter.read(key).meaning is Meaning.BELONGS:
                found[key.table.location] = key
                todo.append(key.table)
        return found

    def _descend(self, table: Table) -> None:
        todo = [table]
        for each in todo:
            for key in self._keys_into(each):
                self._readings[key.identity] = key, (reading := self._read(key))
                if reading.meaning is Meaning.BELONGS and self._accept(key, reading):
                    todo.append(key.table)

    def _accept(self, key: ForeignKey, reading: Interpretation) -> bool:
        """Let a reference make rows someone's, unless that closes a loop. Returns whether its table is new."""
        own, referred = key.table.location, key.referred.location
        is_second = own == referred and any(each.referred.location == own for each in self._owners[own])
        above = closure(referred, lambda each: (k.referred.location for k in self._owners[each]))
        if is_second or (own != referred and own in above):
            if reading.why == _SAID:
                raise InvalidError(
                    f"The reference {spelled(key.table, key.columns)!r} closes a loop, in which rows would belong to "
                    "each other. Put one reference of the loop under mentions."
                )
            self._readings[key.identity] = key, Interpretation(Meaning.MENTIONS, "it leads back")
            return False
        self._owners[own].append(key)
        is_new = own not in self._reached
        self._reached[own] = key.table
        return is_new

    def run(self) -> FollowedTables:
        for table in list(self._reached.values()):
            self._descend(table)
        while key := next((k for k, r in self._readings.values() if r.meaning is Meaning.LAST_RESORT), None):
            self._settle_last_resort(key)
        self._require_excluded()
        stray = [key for name, (key, _) in self._declared.items() if name not in self._readings]
        unclear, unsure = list(self._unclear()), [(table, at[1]) for at, table in self._unsure.items()]
        return FollowedTables(self._rules(), unclear, list(self._readings.values()), stray, unsure)

    def _require_excluded(self) -> None:
        """Refuse an entry of ``exclude`` that names no table. The one that was meant would lose its rows."""
        if exact := [each for each in self._excluded if not {"*", "?"} & set(each)]:
            near = [key.table for table in self._reached.values() for key in self._layout.keys_into(table)]
            schemas = {each.schema for each in (*near, *self._reached.values())}
            known = [(schema, name) for schema in schemas for name in self._layout.database.relations(schema)]
            if stray := [each for each in exact if not any(fits_table(*table, [each]) for table in known)]:
                raise InvalidError(
                    f"exclude names {names(stray)}, and there is no such table. Nothing was purged, in case it was "
                    "renamed or is misspelt. Correct it or take it out, and run the DAG."
                )

    def _settle_last_resort(self, key: ForeignKey) -> None:
        rivals = [k for k, r in self._readings.values() if k.table == key.table and r.meaning is Meaning.LAST_RESORT]
        if key.table.location in self._reached:
            self._readings[key.identity] = (
                key,
                Interpretation(Meaning.MENTIONS, "another reference says whose the row is"),
            )
            return
        reading = Interpretation(Meaning.BELONGS, self._readings[key.identity][1].why)
        for each in rivals:  # as a transfer has two accounts. Such a row goes only if all are one person's.
            self._readings[each.identity] = each, reading
        for each in rivals:
            if self._accept(each, reading):
                self._descend(each.table)

    def _unclear(self) -> Iterator[UnclearReference]:
        for name, (key, reading) in list(self._readings.items()):
            is_direct = self._is_of_people(key.referred)
            is_reached = key.table.location in self._reached
            is_told = is_reached or key.table.location in self._kept_along or self._identifiers(key.table)
            if reading.meaning is Meaning.WEAK and is_told:
                self._readings[name] = key, Interpretation(Meaning.MENTIONS, "something else says whose the row is")
            elif reading.meaning is Meaning.SHARES and is_reached:
                self._readings[name] = key, Interpretation(Meaning.MENTIONS, "it leads back")
            elif reading.meaning in (Meaning.UNCLEAR, Meaning.WEAK):
                self._readings[name] = key, Interpretation(Meaning.UNCLEAR, reading.why)
                yield UnclearReference(key, reading.why)
            elif reading.meaning is Meaning.BELONGS and reading.why != _SAID and not is_direct:
                others = (k for k in self._interpreter.other_people(key) if k.referred.location not in self._reached)
                if (other := next(others, None)) and not self._identifiers(key.table):
                    yield UnclearReference(key, f"the row may as well be that of the person in {names(other.columns)}")

    def _level_of(self, location: Location) -> int:
        """Count the steps from a table to the people themselves."""
        table = self._reached[location]
        if self._is_of_people(table):
            return 0
        above = [self._level(k.referred.location) for k in self._owners[location] if k.referred.location != location]
        return 1 if self._identifiers(table) else 1 + min(above)

    def _rules(self) -> dict[Location, TableRule]:
        rules = {at: replace(each) for at, each in self._listed.items()}
        for key, reading in self._readings.values():
            belongs = reading.meaning is Meaning.BELONGS
            if reading.meaning is Meaning.SHARES:
                self._add_sharer(rules, key)
                continue
            if not belongs and (reading.meaning is Meaning.UNCLEAR or self._may_remain(key)):
                continue
            require_key(key.table, key.columns)
            require_key(key.referred, key.referred_columns)
            rule, above = (rules.setdefault(each.location, TableRule(each)) for each in (key.table, key.referred))
            name = spelled(key.referred, key.referred_columns)
            rank = self._rank(key, reading) if belongs else None
            above.ties |= Ties(keys=(KeyColumns(name, key.referred_columns),))
            rule.ties |= Ties(references=(KeyReference(name, key.columns, rank, not self._stays(key.referred)),))
        for location in self._reached:
            self._add_identifier(rules[location])
        for location in [at for at in rules if at not in self._reached]:
            self._add_guards(rules, location)
        return rules

    def _rank(self, key: ForeignKey, reading: Interpretation) -> int:
        rank, own = self._level(key.referred.location), self._identifiers(key.table)
        if own.keys().isdisjoint(key.columns) and own and not self._is_surely_of_people(key.referred):
            rank = max(rank, 1)  # so that its own identifiers come first
        is_second = rank and reading.why != _SAID and self._has_declared_owner(key.table)
        return rank + _AFTER_DECLARED if is_second else rank

    def _add_sharer(self, rules: dict[Location, TableRule], key: ForeignKey) -> None:
        """Let a table tell that a row which it points at is not only the person's. It loses no rows itself."""
        require_key(key.table, key.columns)
        rule = rules.setdefault(key.table.location, TableRule(key.table))
        for own in self._owners[key.referred.location]:
            if own.columns == key.referred_columns:
                rule.ties |= Ties(keys=(KeyColumns(spelled(own.referred, own.referred_columns), key.columns),))

    def _add_guards(self, rules: dict[Location, TableRule], location: Location) -> None:
        """Tie a table whose rows stay to the people whose they are, so that no held row loses a reference."""
        while rules[location].ties and location not in self._reached and (key := self._kept_along.get(location)):
            name, above = spelled(key.referred, key.referred_columns), key.referred.location
            rules[location].ties |= Ties(references=(KeyReference(name, key.columns, None, False, guards=True),))
            rules.setdefault(above, TableRule(key.referred)).ties |= Ties(
                keys=(KeyColumns(name, key.referred_columns),)
            )
            location = above

    def _may_remain(self, key: ForeignKey) -> bool:
        """Whether a mention needs no clearing. One that cannot be NULL may go on referring to a blanked row."""
        rule = self._listed.get(key.referred.location)
        return self._stays(key.referred) or bool(rule and rule.blank and key.is_required)

    def _add_identifier(self, rule: TableRule) -> None:
        """Take a table's reference to an identifier field as one too. It then finds rows that come after the purge."""
        direct = [each for each in self._owners[rule.table.location] if self._level(each.referred.location) == 0]
        if len(direct) == 1 and len((key := direct[0]).columns) == 1 and key.referred != key.table:
            kind = self._identifiers(key.referred).get(key.referred_columns[0])
            if kind and kind not in rule.subjects and key.columns[0] not in self._identifiers(rule.table):
                rule.subjects = {**rule.subjects, kind: [key.columns[0]]}
