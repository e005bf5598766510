"""What a reference means: that the referring row belongs to the other, or that it only mentions it.

A schema does not say, so this goes by names and constraints. A wrong "belongs" deletes someone else's row, so whatever
has a second plausible reading is unclear, and the user must say.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from airflow_provider_dgs.mapping.layout import ForeignKey, Layout
from airflow_provider_dgs.model.field_names import ID_WORDS, is_role, subject_of
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.inspecting import words_of
from airflow_provider_dgs.stores.ordering import closure
from airflow_provider_dgs.stores.sql.tables import Table

#: What the rows of a table are, if they are people who work on others' rows, and if they are any other people.
STAFF = frozenset(
    {
        *("employee", "staff", "agent", "rep", "clerk", "salesperson", "operator", "admin", "worker", "driver"),
        *("courier", "doctor", "physician", "nurse", "teacher", "instructor", "technician", "manager"),
    }
)
PEOPLE = STAFF | {
    *("customer", "user", "client", "member", "patient", "person", "contact", "student", "guest", "subscriber"),
    *("passenger", "applicant", "candidate", "donor", "buyer", "seller", "visitor", "player", "lead", "author"),
}
#: What several people share or have in turn, even if one of them owns it.
_GROUPS = frozenset(
    {
        *("team", "group", "organization", "organisation", "org", "company", "tenant", "workspace", "project"),
        *("store", "shop", "department", "channel", "household", "family", "product", "course", "forum"),
        *("seat", "room", "slot", "locker", "desk", "bed", "berth", "vehicle", "asset", "inventory", "stock"),
    }
)
#: The words by which a column names the one whose row it is, and those by which it names who wrote the row.
_OWNING = frozenset({"author", "owner", "holder", "writer", "user", "customer", "buyer", "member", "person", "client"})
_WRITING = frozenset({"created", "written", "posted", "sent", "submitted", "uploaded", "added"})
#: With these too, a column such as ``placed_by`` may name the one whose row it is.
_DOING = _WRITING | {
    "owned",
    "placed",
    "ordered",
    "booked",
    "bought",
    "purchased",
    "made",
    "paid",
    "requested",
    "billed",
}
#: What has a person's address in it, and is no person.
_RECORDS = frozenset(
    {
        *("order", "invoice", "ticket", "message", "event", "payment", "booking", "reservation", "request", "review"),
        *("comment", "post", "log", "entry", "sale", "shipment", "submission", "response", "session", "visit", "cart"),
    }
)
#: What is kept about staff. Any other row that refers to one of them may be the firm's, and only their work.
_PERSONNEL = frozenset(
    {
        *("salary", "wage", "payslip", "payroll", "bonus", "timesheet", "shift", "leave", "absence", "attendance"),
        *("dependent", "dependant", "benefit", "qualification", "certification", "skill", "appraisal", "title"),
        *("address", "phone", "email", "profile", "session", "login", "token", "preference", "setting"),
    }
)
#: A table with such a column has people of its own.
_NAMING = frozenset({"name", "firstname", "lastname", "surname", "email", "mail", "phone"})
KEY_WORDS = ID_WORDS | {"key", "sk"}


class Meaning(Enum):
    BELONGS = "belongs"
    MENTIONS = "mentions"
    #: It belongs, unless the table has a plainer way to a person.
    LAST_RESORT = "last resort"
    #: It is a mention if the table has another way to a person, and otherwise unclear.
    WEAK = "weak"
    #: It leads to a row that a person points at, such as an address, which is then someone else's too.
    SHARES = "shares"
    UNCLEAR = "unclear"


class Interpretation(NamedTuple):
    meaning: Meaning
    #: A clause, such as "it is named for that table".
    why: str


def noun_of(table: Table) -> str:
    """Say what one row of a table is, by its name."""
    return "".join(subject_of(words_of(table.name))[-1:])


def is_named_for_people(table: Table, keys: Sequence[ForeignKey]) -> bool:
    """Whether a table with these keys of its own has people. ``team_members`` only pairs them with something."""
    is_pairing = len(keys) > 1 and len(subject_of(words_of(table.name))) > 1
    return noun_of(table) in PEOPLE and not (is_pairing and all(map(_NAMING.isdisjoint, map(words_of, table.columns))))


def is_named_for_records(table: Table) -> bool:
    return noun_of(table) in _RECORDS


def _words(key: ForeignKey) -> list[tuple[str, ...]]:
    """Split the names of a key's columns. A part that only scopes a composite key, such as the tenant, is left out."""
    pairs = list(zip(key.columns, key.referred_columns, strict=True))
    return [words_of(name) for name in [a for a, b in pairs if a.casefold() != b.casefold()] or key.columns]


def _has_any(key: ForeignKey, words: frozenset[str]) -> bool:
    return any(not words.isdisjoint(each) for each in _words(key))


def _is_role(key: ForeignKey) -> bool:
    """Whether a key is named for a part in the row, as ``manager_id``, ``updated_by`` and ``locked_user_id`` are."""
    words = {word for each in _words(key) for word in each}
    is_past = any(word.endswith("ed") and len(word) > 4 for word in words)
    return is_role(list(words)) or is_past or not words.isdisjoint(("last", "moderator"))


def _names_an_owner(key: ForeignKey) -> bool:
    """Whether a key's name says whose the row is, and nothing else."""
    allowed = _OWNING | KEY_WORDS | {noun_of(key.referred)}
    return any(not _OWNING.isdisjoint(words) and allowed.issuperset(words) for words in _words(key))


def is_named_for(column: str, table: Table) -> bool:
    return noun_of(table) in subject_of(words_of(column))


def _is_plain(key: ForeignKey) -> bool:
    """Whether a key has the name of what it refers to and no more, as ``order_id`` or ``cust_no`` has."""
    if [each.casefold() for each in key.columns] == [each.casefold() for each in key.referred_columns]:
        return True
    whole = subject_of(words_of(key.referred.name))
    nouns = ["".join(whole[start:]) for start in range(len(whole))]
    stems = ["".join(subject_of([word for word in words if word not in KEY_WORDS])) for words in _words(key)]
    stems += [stem.removesuffix("id") for stem in stems]
    return any(stem and noun.startswith(stem) for stem in stems for noun in nouns)


class Interpreter:
    """Reads the foreign keys of one database.

    :param keys_from: Lists a table's references, with those that are no foreign keys.
    :param is_of_people: Whether each row of a table is one person.
    """

    def __init__(
        self, layout: Layout, keys_from: Callable[[Table], list[ForeignKey]], is_of_people: Callable[[Table], bool]
    ) -> None:
        self._layout = layout
        self._keys_from = keys_from
        self._is_of_people = is_of_people

    def read(self, key: ForeignKey) -> Interpretation:
        if key.table.location == key.referred.location:
            if _has_any(key, frozenset(["parent"])) and not self._is_of_people(key.table):
                return Interpretation(Meaning.BELONGS, "it leads to the row above")
            return Interpretation(Meaning.MENTIONS, "it leads to another row of its table")
        reading = self._to_person(key) if self._is_of_people(key.referred) else self._to_thing(key)
        if reading.meaning not in (Meaning.BELONGS, Meaning.LAST_RESORT):
            return reading
        doubtful = Meaning.UNCLEAR if self._is_of_people(key.referred) else Meaning.WEAK
        if key.on_delete == "clear":
            return Interpretation(doubtful, f"{reading.why}, but it is ON DELETE SET NULL, so its rows may be to stay")
        # A row of ``user_groups`` that refers to a group is a membership, and no group.
        if (noun := noun_of(key.table)) in _GROUPS and all(noun_of(k.referred) != noun for k in self._others(key)):
            return Interpretation(doubtful, f"{reading.why}, but other people may share a {noun}")
        return reading

    def _others(self, key: ForeignKey) -> list[ForeignKey]:
        own = self._keys_from(key.table)
        return [each for each in own if each.columns != key.columns and each.referred.location != key.table.location]

    def _to_role(self, key: ForeignKey) -> Interpretation:
        is_anothers = self._is_of_people(key.table) or noun_of(key.table) in _GROUPS or self.other_people(key)
        if _has_any(key, _DOING) and not (noun_of(key.referred) in STAFF or is_anothers):
            return Interpretation(Meaning.WEAK, "it may name the one whose row it is, or only who entered it")
        return Interpretation(Meaning.MENTIONS, "it names someone who only has a part in the row")

    def _between_people(self, key: ForeignKey) -> Interpretation:
        if noun_of(key.table) == "profile" and (_is_plain(key) or _names_an_owner(key)):
            return Interpretation(Meaning.BELONGS, "a profile is its person's")
        if key.columns == self._layout.primary_key(key.table):
            return Interpretation(Meaning.BELONGS, "it is the table's primary key")
        if noun_of(key.referred) in STAFF and noun_of(key.table) not in STAFF:
            return Interpretation(Meaning.MENTIONS, "each row is another person")
        return Interpretation(Meaning.UNCLEAR, "each row is a person, who may be the same or another")

    def _to_person(self, key: ForeignKey) -> Interpretation:
        if _is_role(key) and not _is_plain(key):
            return self._to_role(key)
        if self._is_of_people(key.table):
            return self._between_people(key)
        is_staff, others = noun_of(key.referred) in STAFF, self._others(key)
        rivals = [each for each in others if self._is_of_people(each.referred) and not _is_role(each)]
        served = [each for each in rivals if noun_of(each.referred) not in STAFF]
        if is_staff and served:
            return Interpretation(Meaning.MENTIONS, f"the row is about the person in {_columns(served[0])}")
        for rival in rivals if is_staff else served:
            is_same = rival.referred.location == key.referred.location
            if is_same and _is_plain(rival) and not _is_plain(key):
                return Interpretation(Meaning.MENTIONS, f"the row is about the person in {_columns(rival)}")
            if not (is_same and _is_plain(key) and not _is_plain(rival)):
                return Interpretation(
                    Meaning.UNCLEAR, f"the row may as well be that of the person in {_columns(rival)}"
                )
        if is_staff and (far := next(self._served_through(others), None)):
            return Interpretation(Meaning.UNCLEAR, f"the row may as well be that of someone in {far.name}")
        if is_staff and not self._is_personnel(key):
            return Interpretation(Meaning.UNCLEAR, "the row may be the firm's, and only handled by that person")
        if _is_plain(key):
            return Interpretation(Meaning.BELONGS, "it is named for that table")
        if _names_an_owner(key):
            return Interpretation(Meaning.BELONGS, "its name says whose the row is")
        if not others and (key.on_delete == "delete" or key.is_required):
            return Interpretation(Meaning.BELONGS, "every row has it, and refers to nothing else")
        return Interpretation(Meaning.UNCLEAR, "its name does not say whose the row is")

    def _is_personnel(self, key: ForeignKey) -> bool:
        """Whether the rows with a key to staff are about those people."""
        words = {*subject_of(words_of(key.table.name))}
        is_named = any(noun_of(key.referred).startswith(word) for word in words if len(word) > 2)
        is_keyed = set(key.columns) <= set(self._layout.primary_key(key.table))
        return is_named or is_keyed or key.on_delete == "delete" or not _PERSONNEL.isdisjoint(words)

    def _served_through(self, keys: list[ForeignKey]) -> Iterator[Table]:
        """Yield the tables of people other than staff to which some keys lead, however indirectly."""
        tables = {each.referred.location: each.referred for each in keys}
        for start in list(tables):
            for at in closure(start, lambda each: self._referred_from(tables, each)):
                if self._is_of_people(tables[at]) and noun_of(tables[at]) not in STAFF:
                    yield tables[at]

    def _referred_from(self, tables: dict[Location, Table], location: Location) -> list[Location]:
        keys = [each for each in self._keys_from(tables[location]) if not _is_role(each)]
        tables |= {each.referred.location: each.referred for each in keys}
        return [each.referred.location for each in keys]

    def _to_thing(self, key: ForeignKey) -> Interpretation:
        if self._is_of_people(key.table):
            return Interpretation(Meaning.MENTIONS, "each row is a person of its own")
        others = self._others(key)
        people = [each for each in others if self._is_of_people(each.referred) and noun_of(each.referred) not in STAFF]
        writers = [each for each in people if _has_any(each, _WRITING)]
        if writers and all(map(_is_role, people)):
            return Interpretation(Meaning.WEAK, f"the row may as well be that of the person in {_columns(writers[0])}")
        if _is_plain(key):
            return Interpretation(Meaning.BELONGS, "it is named for that table")
        if _has_any(key, _OWNING | {"by", "sender", "recipient"}):
            return Interpretation(
                Meaning.UNCLEAR, f"it is named for a person, whom a row of {key.referred.name} may be"
            )
        if key.on_delete == "delete" or key.is_required:
            return Interpretation(Meaning.LAST_RESORT, "no row can be without the row that it refers to")
        return Interpretation(
            Meaning.WEAK, "it may be NULL, and its name does not say that the row is a part of the other"
        )

    def other_people(self, key: ForeignKey) -> list[ForeignKey]:
        """List the keys by which the rows that have ``key`` may be some people's directly, staff apart."""
        direct = (each for each in self._others(key) if self._is_of_people(each.referred) and not _is_role(each))
        return [each for each in direct if noun_of(each.referred) not in STAFF]


def _columns(key: ForeignKey) -> str:
    return ", ".join(key.columns)
