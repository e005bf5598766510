"""Put the proposed targets and references together, so that the purger's own planner takes nothing on a guess."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from airflow_provider_dgs.mapping.discovery.links import LinkFinder, ProposedLink
from airflow_provider_dgs.mapping.discovery.people import address_book, by_address, find_people
from airflow_provider_dgs.mapping.discovery.proposals import Offer, ProposedTarget, ReferenceLine
from airflow_provider_dgs.mapping.discovery.survey import Survey
from airflow_provider_dgs.mapping.layout import ForeignKey, KeyIdentity
from airflow_provider_dgs.mapping.readings import Interpretation, Meaning, noun_of
from airflow_provider_dgs.mapping.references import FollowedTables, follow, spelled
from airflow_provider_dgs.mapping.rules import TableRule
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.purges import Following
from airflow_provider_dgs.stores.ordering import closure
from airflow_provider_dgs.stores.sql.key_values import require_key
from airflow_provider_dgs.stores.sql.tables import Table

#: How many of the rows that point at an address must have it to themselves.
_APART = 0.8


def unfit(table: Table) -> str:
    """Say why a table cannot be listed as a target, if so."""
    if "*" in table.name:
        return "a * in its name would stand for other tables too"
    return "" if table.is_materialized else table.unwritable or ""


class Composition:
    """The targets for some tables, and what the purger makes of them.

    :param kinds: What the keys of some tables are called already.
    :param left_out: The tables into which no reference is to be followed.
    """

    def __init__(
        self, survey: Survey, tables: Sequence[Table], kinds: Mapping[Location, str], left_out: Sequence[Table] = ()
    ) -> None:
        self._survey, self._layout, self._tables = survey, survey.layout, tables
        self._excluded = {each.location: each for each in left_out}
        self._entries: dict[KeyIdentity, ReferenceLine] = {}
        #: The tables to whose rows those of each table may belong.
        self._above = defaultdict[Location, list[Location]](list)
        #: What is to be checked in a table, besides the lines of the DAG.
        self.checks: list[tuple[Table, str]] = []
        self.targets = find_people(survey, [each for each in tables if not unfit(each)], kinds)
        people = list(self.targets)
        taken = {each.table.location for each in people}
        rest = [each for each in tables if each.location not in taken and not unfit(each)]
        by_email = list(by_address(survey, rest, people))
        links = LinkFinder(survey, tables, [*people, *(each for each in by_email if each.subjects)]).links()
        self._links = {each.key.identity: each for each in links if not each.key.table.unwritable}
        self._exclude_unfollowable()
        self._add_pointed_at()
        self._add_by_address(by_email)
        self._add_views([each for each in links if each.key.table.is_materialized])
        wide = self._follow([each.key for each in self._links.values()])
        self._wide = _meanings(wide)
        for key, reading in self._wide.values():
            self._above[key.table.location] += [key.referred.location] * (reading.meaning is Meaning.BELONGS)
            if (name := key.identity) in self._links and name not in self._entries:
                self._entries[name] = _entry_for(self._links[name], reading)
        self.followed = self._settle()
        for key in (each.key for each in links if each.key.table.unwritable):
            if key.referred.location in self.followed.rules and key.table.location not in self.followed.rules:
                to = f"{key.columns[0]} seems to refer to {key.referred.name}"
                self.checks.append((key.table, f"{to}, but that is not followed, since {key.table.unwritable}."))

    @property
    def _active(self) -> list[ProposedTarget]:
        return [each for each in self.targets if each.subjects]

    def _follow(self, assumed: Sequence[ForeignKey] = ()) -> FollowedTables:
        """Plan as the DAG would. Which target has a line makes no difference to that."""
        listed = [
            TableRule(each.table, {kind: [name] for kind, name in each.subjects.items()}, each.identifies)
            for each in self._active
        ]
        unsure = [spelled(each.key.table, each.key.columns) for each in self._entries.values() if not each.is_active]
        following = {each.table.location: Following({}, {}, [], unsure) for each in self._active if each.follows}
        for entry in (each for each in self._entries.values() if each.is_active):
            key, root = entry.key, self._root_of(entry.key.referred, following)
            if root is None:
                entry.is_active = False
                continue
            lines = following[root].references if entry.belongs else following[root].mentions
            lines[spelled(key.table, key.columns)] = spelled(key.referred, key.referred_columns)
        return follow(self._layout, listed, following, frozenset(self._excluded), assumed)

    def _root_of(self, table: Table, roots: Collection[Location]) -> Location | None:
        """Choose the target under which a reference to a table is written."""
        if table.location in roots:
            return table.location
        above = closure(table.location, self._above.__getitem__)
        return next((each for each in roots if each in above), next(iter(roots), None))

    def _exclude_unfollowable(self) -> None:
        for key in (key for table in self._tables for key in self._layout.keys_from(table)):
            try:
                require_key(key.table, key.columns)
                require_key(key.referred, key.referred_columns)
            except InvalidError:
                self._excluded[key.table.location] = key.table
                check = f"Its reference by {', '.join(key.columns)} is of a type that cannot be followed."
                self.checks.append((key.table, check))

    def _keys_into(self, table: Table) -> list[ForeignKey]:
        guessed = [each.key for each in self._links.values() if each.key.referred == table]
        return [*self._layout.keys_into(table), *guessed]

    def _add_pointed_at(self) -> None:
        """Take the row that a person's row points at, if it is their address."""
        people = {each.table.location for each in self.targets if each.kind}
        for target in (each for each in self._active if each.kind and not each.original):
            for key in self._layout.keys_from(target.table):
                held, sample = key.referred, self._survey.sample(target.table)
                if held.location in people or not self._survey.sample(held).personal or len(key.columns) > 1:
                    continue
                if any(each.referred.location in people for each in self._layout.keys_from(held)):
                    continue
                ids = list(filter(None, sample.ids(key.columns[0])))
                if len(set(ids)) < _APART * len(ids) or held.location in self._excluded:
                    continue
                others = [each for each in self._keys_into(held) if each.table.location not in people]
                theirs = (each for each in others if {*self._survey.sample(each.table).ids(each.columns[0])} & {*ids})
                if noun_of(held) != "address":
                    check = f"A row of {held.name} may be more than that person's."
                elif other := next(theirs, None):
                    check = f"Some of those rows are used by {other.table.name} too."
                else:
                    check = ""
                back = ForeignKey(held, key.referred_columns, target.table, key.columns)
                why = "each person's row points at one, and one that is shared stays"
                self._entries[back.identity] = ReferenceLine(back, True, why, check, is_active=not check)
                for each in () if check else others:
                    why = f"sharing a row of {held.name} makes it nobody's"
                    self._entries[each.identity] = ReferenceLine(each, False, why)

    def _add_by_address(self, targets: Sequence[ProposedTarget]) -> None:
        """List the tables with addresses, unless a reference says whose their rows are."""
        sure = self._follow([each.key for each in self._links.values() if not each.doubt])
        owners = defaultdict[Location, list[ForeignKey]](list)
        for key, reading in _meanings(sure).values():
            if reading.meaning is Meaning.BELONGS and key.table != key.referred:
                owners[key.table.location].append(key)
        for target in targets:
            sample, keys = self._survey.sample(target.table), owners[target.table.location]
            columns = [key.columns[0] for key in keys]
            if not keys:
                self.targets.append(target)
            elif book := next(filter(None, (address_book(sample, keys, each) for each in self._active)), None):
                self.targets.append(book)
            elif column := target.subjects.get("email"):
                rows = zip(sample.ids(column, "email"), *map(sample.ids, columns), strict=False)
                if any(address and not any(ids) for address, *ids in rows):
                    check = f"Some rows have only {column} to go by. In the others, it may be another person's."
                    self.targets.append(ProposedTarget(target.table, offers=[Offer("email", column, check)]))

    def _add_views(self, links: Sequence[ProposedLink]) -> None:
        """List the materialized views that have people's ids. A refresh removes only what their sources have lost."""
        listed = {each.table.location: each for each in self.targets}
        for link in links:
            view, column, person = link.key.table, link.key.columns[0], listed.get(link.key.referred.location)
            if link.doubt or unfit(view) or not (person and person.kind and person.kind in person.subjects):
                continue
            if view.location not in listed:
                self.targets.append(listed.setdefault(view.location, ProposedTarget(view, follows=False)))
            if listed[view.location].subjects.setdefault(person.kind, column) == column:
                listed[view.location].reasons.append(f"{column} is the {person.kind}: {link.why}.")

    def _settle(self) -> FollowedTables:
        """Plan until every reference that deletes is one that the widest reading also has as belonging."""
        while True:
            followed, is_settled = self._follow(), True
            for key in followed.stray:
                self._entries[key.identity].is_active = is_settled = False
            for key, reading in _meanings(followed).values():
                wide = self._wide.get(name := key.identity, (key, reading))[1]
                is_risky = reading.meaning is Meaning.BELONGS and wide.meaning is not Meaning.BELONGS
                if (is_risky or reading.meaning is Meaning.UNCLEAR) and name not in self._entries:
                    why = wide.why if is_risky else reading.why
                    self._entries[name], is_settled = _unclear_entry(key, why, why), False
            if is_settled:
                self._hand_out(followed)
                return followed

    def _hand_out(self, followed: FollowedTables) -> None:
        roots = {each.table.location: each for each in self._active if each.follows}
        met = {key.identity for key, _ in followed.readings}
        for target in self.targets:
            target.entries, target.exclude = [], []
        for name, entry in self._entries.items():
            if name not in met and not entry.check:
                entry = replace(entry, check=f"It counts only once {entry.key.referred.name} is followed.")
            if root := self._root_of(entry.key.referred, roots):
                roots[root].entries.append(entry)
        for table in self._excluded.values():
            above = (key.referred for key in self._layout.keys_from(table) if key.referred.location in followed.rules)
            if (referred := next(above, None)) and (root := self._root_of(referred, roots)):
                roots[root].exclude.append(table)

    def leave_to_others(self, covered: Mapping[Location, Table]) -> None:
        """Drop what concerns only some tables that are purged otherwise. Those that lead to the rest stay."""
        keys = [key for key, _ in (*self.followed.readings, *self._wide.values())]
        starts = {key.referred.location for key in keys if key.table.location not in covered}
        needed = {at for start in starts for at in closure(start, self._above.__getitem__)}
        gone = covered.keys() - needed
        self.targets = [each for each in self.targets if each.table.location not in gone]
        self._entries = {name: each for name, each in self._entries.items() if name[0] not in gone}
        self._excluded |= {at: covered[at] for at in gone}
        self.followed = self._settle()

    def entries(self) -> Iterator[ReferenceLine]:
        return (entry for target in self.targets for entry in target.entries)


def _meanings(followed: FollowedTables) -> dict[KeyIdentity, tuple[ForeignKey, Interpretation]]:
    unclear = [(each.key, Interpretation(Meaning.UNCLEAR, each.why)) for each in followed.unclear]
    return {key.identity: (key, reading) for key, reading in (*followed.readings, *unclear)}


def _unclear_entry(key: ForeignKey, why: str, doubt: str) -> ReferenceLine:
    check = f"It is not clear whose such a row is: {doubt}. If it is someone else's, move this to mentions."
    return ReferenceLine(key, True, why, check, is_active=False)


def _entry_for(link: ProposedLink, reading: Interpretation) -> ReferenceLine:
    belongs, why = reading.meaning is Meaning.BELONGS, f"there is no foreign key, but {link.why}"
    if link.doubt:
        return ReferenceLine(
            link.key, belongs, why, f"It may be a reference: {link.why}, but {link.doubt}.", is_active=False
        )
    if reading.meaning is Meaning.UNCLEAR:
        return _unclear_entry(link.key, why, reading.why)
    return ReferenceLine(link.key, belongs, why if belongs else f"{reading.why}; {why}")
