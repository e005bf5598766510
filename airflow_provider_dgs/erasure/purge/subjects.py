"""Whose rows are to go: those of an id table's ids or of requests' subjects, unless a legal hold spares them."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, NamedTuple, cast

import pyarrow as pa

from airflow_provider_dgs.erasure.purge.specs import Spec
from airflow_provider_dgs.erasure.subject_lists import is_total, last_row
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.identifiers import SubjectValues
from airflow_provider_dgs.ledger.requests.reach import ReachChange
from airflow_provider_dgs.ledger.subjects.hash_columns import twin
from airflow_provider_dgs.model.defaults import SCAN_ROWS
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.purges import UNKNOWN, IdTable
from airflow_provider_dgs.model.sql_text import best_match
from airflow_provider_dgs.model.subjects import QUOTED_ID, Identifier, former_spelling, is_lasting_kind, normal_value
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read
from airflow_provider_dgs.stores.base import Source
from airflow_provider_dgs.stores.matching import IdKey, Matcher, Spared, ValueMatcher, normal_ids
from airflow_provider_dgs.stores.selection import RowPolicy, Selection

#: Stands for the request of an id that an id table lists.
LISTED = ""
Owners = dict[bytes, frozenset[str]]
#: What spreadsheets and data frames make of whole numbers.
_MANGLED = re.compile(r"\s*-?(\d+[.,]0+|\d[.,]\d+[eE]\+\d+|[1-9]\d{0,2}(,\d{3})+)\s*")


class MetSubject(NamedTuple):
    """A listed identifier that some row has."""

    #: One, or one for each kind that it might be of.
    hashes: tuple[bytes, ...]
    #: The requests that want it gone.
    owners: frozenset[str]


def owners_of(ledger: Ledger, ids: Iterable[str], previewed: Mapping[str, ReachChange] | None = None) -> Owners:
    """Map some requests' subjects to those requests. The ``previewed`` changes count as if they were recorded."""
    owners: Owners = {}
    for request, hashes in ledger.requests.sought(set(ids)).items():
        alone = frozenset([request])
        if change := previewed and previewed.get(request):
            hashes.difference_update(one for one, _ in change.entries)
            hashes.update(change.gained)
        for one in hashes:
            owners[one] = owners[one] | alone if one in owners else alone
    return owners


class _Sparing(Matcher):
    """Also asks about identifiers that are not listed, since one that is held keeps its row."""

    def __init__(self, listed: ValueMatcher, choose: Any, *, tries_former: bool) -> None:
        super().__init__(listed.kind, choose, tries_former=tries_former, values=listed.values, spares_others=True)
        self._listed = listed

    def require_type(self, kind: pa.DataType, where: str) -> None:
        self._listed.require_type(kind, where)


class SubjectList:
    """The people whose rows go from one target, and those whom a legal hold spares.

    :param ids: An id table's ids under their kind, normalised.
    :param also_held: In a preview, the subjects that holds would gain.
    :param values: What is known of the owners' values. Those that are met are added. Without it, all go by hash.
    """

    def __init__(
        self,
        ledger: Ledger,
        owners: Owners,
        ids: Mapping[str, Collection[str]] | None = None,
        also_held: Collection[bytes] = (),
        values: SubjectValues | None = None,
    ) -> None:
        self._values = values or SubjectValues({}, set(owners), None)
        self._also_held = also_held
        self._ledger = ledger
        self._owners = owners
        self._ids = dict(ids or {})
        unknown = self._ids.get(UNKNOWN, ())
        self._are_emails = any("@" in one for one in unknown)
        if self._are_emails:
            if not all("@" in one for one in unknown):
                raise InvalidError(
                    "Only some of the ids look like email addresses, so it is not clear whether letter case matters. "
                    "Give the job a kind, such as 'email'."
                )
            self._ids[UNKNOWN] = normal_ids("email", unknown)
        self._matchers: dict[str, Matcher] = {}
        self._kinds = {UNKNOWN}
        self.held: set[bytes] = set()
        #: The listed identifiers that were come across, since the caller last emptied this.
        self.met: set[MetSubject] = set()
        #: The requests' subjects that were met by hash, since the caller last emptied this.
        self.learnt: set[Identifier] = set()

    def note_holds(self, ledger: Ledger) -> None:
        """Read who is held. Until this is called, nobody is spared."""
        held, self._kinds = ledger.holds.all_subjects().union(self._also_held), self._kinds | ledger.holds.kinds()
        if bool(held) != bool(self.held):
            self._matchers = {}
        self.held = held

    def try_kinds(self, kinds: Iterable[str]) -> None:
        """Also hash identifiers of no known kind under these."""
        self._kinds = self._kinds.union(kinds)

    def is_outdated(self, ledger: Ledger) -> bool:
        """Whether a hold has come, or someone who was met has been lifted or is shared. Those leave the list."""
        asked = {one for hit in self.met for one in hit.hashes if one in self._owners}
        still = ledger.requests.owners(
            asked.union(map(twin, asked)) if self._ledger.keyring.has_former_hashes else asked
        )
        lifted = [one for one in asked if self._owners[one].isdisjoint(still.get(one) or still.get(twin(one), ()))]
        for one in lifted:
            del self._owners[one]
        return bool(lifted) or not ledger.holds.all_subjects() <= self.held

    def met_by_id(self) -> set[str]:
        """The requests whose rows were met by an id, or by a subject of unknown kind."""
        known = self.known_values
        ids = (hit for hit in self.met if hit.hashes[0] not in known or is_lasting_kind(known[hit.hashes[0]].kind))
        return {request for hit in ids for request in hit.owners}

    @property
    def known_values(self) -> Mapping[bytes, Identifier]:
        return self._values.known

    def selection(self, spec: Spec, policy: RowPolicy | None = None) -> Selection:
        """Say which rows of a target go, by the holds that were last noted."""
        return Selection([self.matcher(kind) for kind, _ in spec.fields], policy, self)

    @property
    def sought(self) -> Hashable:
        return id(self._owners), *map(frozenset, self._ids.values())

    @property
    def spares_others(self) -> bool:
        return bool(self.held)

    def matcher(self, kind: str) -> Matcher:
        """Return what answers for identifiers of one kind. Each label is the requests that want one gone."""
        if kind not in self._matchers:
            self._matchers[kind] = self._new_matcher(kind)
        return self._matchers[kind]

    def _new_matcher(self, kind: str) -> Matcher:
        choose, rules = partial(self._answers, kind), "email" if kind == UNKNOWN and self._are_emails else kind
        tries_former = self._ledger.keyring.has_former_hashes
        if self._ids and not self._owners:
            listed = ValueMatcher(rules, self._ids.get(kind, ()), choose, are_normal=True)
            return _Sparing(listed, choose, tries_former=tries_former) if self.held else listed
        values = self._values_of(kind)
        if values is None or self.held or tries_former:
            return Matcher(rules, choose, tries_former=tries_former, values=values, spares_others=bool(self.held))
        return ValueMatcher(rules, values, choose, are_normal=True, must_fit=False)

    def _values_of(self, kind: str) -> frozenset[str] | None:
        """Return the normal values of all that is to go from a field of some kind, unless one is not known."""
        if self._values.lacks(kind) or (kind == UNKNOWN and self._owners):
            return None
        known = (each.value for each in self._values.known.values() if each.kind == kind)
        return frozenset([*known, *self._ids.get(kind, ())])

    def _worth_a_look(self, kind: str, keys: list[IdKey]) -> list[IdKey]:
        """Drop the identifiers that get no answer, as most do, with as little work for each as can be."""
        ids, held, owners = self._ids.get(kind, ()), self.held, self._owners
        if not (held or owners):
            return [key for key in keys if _normal(key) in ids]
        if kind == UNKNOWN:
            return keys
        texts, pairs = cast("list[str]", keys), list[IdKey]()
        if self._ledger.keyring.has_former_hashes:
            texts, pairs = [key for key in keys if type(key) is str], [key for key in keys if type(key) is not str]
        hashed = zip(texts, self._ledger.keyring.digests(f"subject {kind}", texts), strict=True)
        return pairs + [text for text, one in hashed if one in owners or one in held or text in ids]

    def _answers(self, kind: str, keys: list[IdKey]) -> list[frozenset[str] | Spared | None]:
        """Answer for identifiers as their matcher spells them. Each one's label is the requests that want it gone."""
        ids, held, owners = self._ids.get(kind, ()), self.held, self._owners
        asked = self._worth_a_look(kind, keys)
        found: dict[IdKey, frozenset[str] | Spared] = {}
        for key, hashes in zip(asked, self._hashes(kind, asked), strict=True):
            wanting = (
                owners.get(hashes[0])
                if len(hashes) == 1
                else frozenset[str]().union(*(owners.get(one, ()) for one in hashes))
            )
            if wanting and kind != UNKNOWN and hashes[0] in self._values.unknown:
                self._learn(hashes[0], Identifier(kind, _normal(key)))
            if ids and _normal(key) in ids:
                wanting = frozenset([LISTED, *(wanting or ())])
            if held and not held.isdisjoint(hashes):
                found[key] = Spared(wanting or frozenset())
            elif wanting:
                found[key] = wanting
                self.met.add(MetSubject(hashes, wanting))
        return list(map(found.get, keys)) if found else [None] * len(keys)

    def _learn(self, one: bytes, identifier: Identifier) -> None:
        self.learnt.add(identifier)
        self._values.known[one] = identifier
        self._values.unknown.discard(one)

    def _hashes(self, kind: str, keys: list[IdKey]) -> Iterable[tuple[bytes, ...]]:
        """Hash each identifier as today and as release 0.1.0 did, under each kind that it may be of."""
        ledger, kinds = self._ledger, list(self._kinds) if kind == UNKNOWN else [kind]
        texts = list(map(_normal, keys)) if ledger.keyring.has_former_hashes else cast("list[str]", keys)
        by_kind = [[normal_value(k, text) for text in texts] for k in kinds] if kind == UNKNOWN else [texts]
        current = zip(
            *(ledger.keyring.digests(f"subject {k}", spelled) for k, spelled in zip(kinds, by_kind, strict=True)),
            strict=True,
        )
        if not ledger.keyring.has_former_hashes:
            return current
        return (
            hashes if isinstance(key, str) and kind != UNKNOWN else (*hashes, *self._former_hashes(kinds, key))
            for key, hashes in zip(keys, current, strict=True)
        )

    def _former_hashes(self, kinds: list[str], key: IdKey) -> Iterator[bytes]:
        written = key if isinstance(key, str) else key[1]
        for kind in kinds:
            if former := former_spelling(kind, written, normal_value(kind, written)):
                (one,) = self._ledger.keyring.digests(f"subject {kind}", [former.text])
                yield twin(one) if former.is_ambiguous else one


class SubjectLists:
    """Makes the lists of several targets, and reads each id table and each set of requests only once.

    In a preview, ``changes`` are how links would change each request, and ``also_held`` whom holds would gain.
    ``values`` are identifiers that the caller has in clear, by their hashes.
    """

    def __init__(
        self,
        work: Workspace,
        changes: Mapping[str, ReachChange] | None = None,
        also_held: Collection[bytes] = (),
        values: Mapping[bytes, Identifier] | None = None,
    ) -> None:
        self._values = values
        self._work = work
        self._changes = changes or {}
        self._also_held = also_held
        self._ids: dict[tuple[IdTable, str], frozenset[str]] = {}
        self._owners: dict[frozenset[str], tuple[Owners, SubjectValues]] = {}

    def of(self, spec: Spec, request_ids: Collection[str], earlier: IdTable | None = None) -> SubjectList:
        """List a target's subjects. ``earlier`` is the id table as an earlier run had it, whose ids count too."""
        if (among := frozenset(request_ids)) not in self._owners:
            with self._work.ledger.reading() as ledger:
                owners = owners_of(ledger, among, self._changes)
                self._owners[among] = owners, ledger.identifiers.values_of(owners, self._values)
        ids = {}
        if spec.ids and spec.kind:
            ids[spec.kind] = self._listed(spec.ids, spec.kind)
            ids[spec.kind] |= self._listed(earlier, spec.kind) if earlier else frozenset()
        owners, values = self._owners[among]
        return SubjectList(self._work.ledger, owners, ids, self._also_held, values)

    def _listed(self, table: IdTable, kind: str) -> frozenset[str]:
        if (table, kind) not in self._ids:
            self._ids[table, kind] = normal_ids(kind, _read_ids(self._work.connections, table))
            self._work.log.info(f"The id table has {len(self._ids[table, kind]):,} ids.")
        return self._ids[table, kind]


def _normal(key: IdKey) -> str:
    return key if isinstance(key, str) else key[0]


def _open_ids(connections: Connections, ids: IdTable) -> AbstractContextManager[Source]:
    store = registry.require(Read, ids.resource, "id_table")
    return store.open_source(connections, store.narrowed(connections, ids.resource, ids.column), [ids.column])


def locate_ids(connections: Connections, ids: IdTable) -> Location:
    with _open_ids(connections, ids) as source:
        return source.location


def _read_ids(connections: Connections, ids: IdTable) -> Iterator[Any]:
    with _open_ids(connections, ids) as source:
        where = f"The id column {ids.column!r} of {source.location}"
        last: list[Any] = []
        for rows in source.fetch([], {}, SCAN_ROWS):
            if (column := best_match(ids.column, rows.column_names)) is None and len(rows):
                raise InvalidError(f"{where} is missing. Correct id_column.")
            for value in to_values(rows[column]) if column else ():
                _require_id(value, where, is_typed=not source.may_be_handmade)
                yield value
            if column and len(rows) and source.may_be_handmade:
                has_number = str(to_values(rows[column][-1:])[0]).strip().isdecimal()
                last = last_row(rows) if has_number else []
        if is_total(last):
            raise InvalidError(
                f"The last row of {source.location} looks like a total, whose sum would be someone else's id. "
                "Take it out."
            )


def _require_id(value: object, where: str, *, is_typed: bool) -> None:
    if isinstance(value, (bool, list, dict)) or hasattr(value, "isoformat"):
        raise InvalidError(f"{where} has values of type {type(value).__name__}. Name a column of text or numbers.")
    if isinstance(value, float) and abs(value) >= 2**53:
        raise InvalidError(f"{where} has floating-point numbers too large to be exact. Store them as integers or text.")
    if isinstance(value, str) and not is_typed and _MANGLED.fullmatch(value):
        raise InvalidError(
            f"{where} has a number that is written like 42.0, 1,234 or 1.2E+11, and would match no id. "
            "Save the ids as plain digits."
        )
    if isinstance(value, str) and not is_typed and "@" not in value and re.match(QUOTED_ID, value):
        raise InvalidError(f'{where} has an id with quotes left around it, like ="0042". Save the ids without them.')
