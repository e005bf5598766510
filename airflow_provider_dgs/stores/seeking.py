"""Decide which of the sought identifiers a cell has, for every kind of store that can be inspected.

An identifier that could be nothing else is *unmistakable*, and is sought in all text. Any other is sought only in the
fields that are known to have its kind. Whatever a purge would match in those places is found too.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import lru_cache
from itertools import chain
from typing import Any

from airflow_provider_dgs.model.subjects import CONTACT_KINDS, REWRITTEN_ID, Identifier, each_value, normal_value
from airflow_provider_dgs.stores import tokens
from airflow_provider_dgs.stores.cells import Leaf, leaves_of
from airflow_provider_dgs.stores.inspecting import (
    EVERY_TEXT,
    FoundRows,
    Manner,
    Occurrence,
    SearchPlan,
    Sought,
    words_of,
)

_STRONGEST_FIRST = (Manner.WHOLE, Manner.INSIDE, Manner.NEAR)
_PHONE_WORDS = frozenset({"phone", "telephone", "tel", "mobile", "msisdn", "fax"})
_BETWEEN_IDS = re.compile(r"[,;|\r\n\t]")
_AROUND_ID = " ={}[]()\"'"
_REWRITTEN = re.compile(REWRITTEN_ID)
REMEMBERED_PATHS = 4096


class SoughtIndex:
    """The sought identifiers, by the tokens that stand for them. One serves many relations."""

    def __init__(self, sought: Sought) -> None:
        self.sought = {kind: frozenset(values) for kind, values in sought.items() if values}
        self.takes_every_text = EVERY_TEXT in self.sought
        #: By the normal address without its plus-tag, each with the whole normal address.
        self.addresses: dict[str, list[tuple[str, Identifier]]] = defaultdict(list)
        #: The addresses that are no single token, such as one with a space.
        self.odd_addresses: dict[str, re.Pattern[str]] = {}
        self.uuids: dict[str, list[Identifier]] = defaultdict(list)
        self.phones: set[str] = set()
        #: The sought phones, by the other ways to dial them.
        self.near_phones: dict[str, list[str]] = defaultdict(list)
        #: By kind, the values that are sought everywhere, and those that are sought only in known fields.
        self.unmistakable: dict[str, set[str]] = {}
        self.mistakable: dict[str, set[str]] = {}
        for kind, values in self.sought.items():
            for value in () if kind == EVERY_TEXT else values:
                (self.unmistakable if self._add(kind, value) else self.mistakable).setdefault(kind, set()).add(value)
        self.folded = {value.casefold() for values in self.mistakable.values() for value in values}

    def _add(self, kind: str, value: str) -> bool:
        """Index a value, and return whether it is unmistakable."""
        if kind == "phone":
            if not tokens.is_dialled(value):
                return False
            self.phones.add(value)
            for spelling in tokens.near_phones(value):
                self.near_phones[spelling].append(value)
            return len(value) > tokens.PHONE_DIGITS + 1 if value[0] == "+" else len(value) >= tokens.BARE_PHONE_DIGITS
        if (is_token := tokens.is_address(value)) or kind == "email":
            address = value if kind == "email" else normal_value("email", value)
            self.addresses[tokens.without_tag(address)].append((address, Identifier(kind, value)))
            if not is_token:
                self.odd_addresses[value] = re.compile(rf"(?<![\w.+-]){re.escape(value)}(?!\.?\w)", re.IGNORECASE)
            return True
        if is_uuid := tokens.uuids_in(value) == [value]:
            self.uuids[normal_value("", value)].append(Identifier(kind, value))
        return is_uuid


class CellReader:
    """Reads one relation's cells, with what is known of its fields."""

    def __init__(self, plan: SearchPlan, kinds: Set[str]) -> None:
        self.plan = plan
        self.kinds = frozenset(kinds)
        self.kinds_of = lru_cache(REMEMBERED_PATHS)(plan.known.kinds_of)
        self.expects_phones = lru_cache(REMEMBERED_PATHS)(self._expects_phones)

    def kinds_within(self, column: str) -> set[str]:
        """Give the kinds that a column, or a declared path into it, is known to have."""
        below = (kinds for path, kinds in self.plan.known.own.items() if path.startswith(f"{column.casefold()}."))
        return self.kinds_of((column,)).union(*below)

    def searches(self, column: str) -> bool:
        """Whether the plan has a column searched."""
        return not self.plan.only_known or not self.kinds.isdisjoint(self.kinds_within(column))

    def _expects_phones(self, path: tuple[str, ...]) -> bool:
        return "phone" in self.kinds_of(path) or not _PHONE_WORDS.isdisjoint(words_of(path[-1]))

    def candidates(self, column: str, value: Any) -> Iterator[tuple[str, str]]:
        """Yield all in a cell that may be an identifier of the kinds, each after its kind. It is for hashing."""
        ids = self.kinds - CONTACT_KINDS
        for leaf in leaves_of(column, value, lambda path: False):
            known = self.kinds_of(leaf.path) & self.kinds
            for kind in known:
                yield from ((kind, each) for each in (*_wholes(kind, leaf.text), *_listed(kind, leaf)))
            if "email" in self.kinds and "@" in leaf.text and not leaf.is_opened:
                yield from (("email", each) for each in _wholes("email", leaf.text))
            if "phone" in self.kinds and _is_compared(leaf) and tokens.is_dialled(normal_value("phone", leaf.text)):
                yield "phone", leaf.text
            for text in _readings(leaf, known):
                for address in tokens.addresses_in(text):
                    spellings = {address, address.lower(), tokens.without_tag(address)}
                    yield from ((kind, each) for kind in self.kinds - {"phone"} for each in spellings)
                yield from ((kind, each) for each in (tokens.uuids_in(text) if ids else ()) for kind in ids)
                if "phone" in self.kinds:
                    for number in tokens.phones_in(text, expected=self.expects_phones(leaf.path)):
                        yield from (("phone", each) for each in tokens.with_plus(number))


class Seeker(CellReader):
    """Judges the cells and rows of one relation."""

    def __init__(self, index: SoughtIndex, plan: SearchPlan) -> None:
        super().__init__(plan, index.sought.keys())
        self.index = index

    def judge(self, row: Mapping[str, Any]) -> FoundRows | None:
        """Tell what a row has, or None if it has nothing that is sought."""
        cells = {column: list(self._leaves(column, value)) for column, value in row.items() if value is not None}
        searched: Iterable[Leaf] = (leaf for name, leaves in cells.items() if self.searches(name) for leaf in leaves)
        if self.index.takes_every_text:  # a pivot table's columns, or a document's keys, may be people's names
            searched = chain(searched, (Leaf((name,), name, text=name, is_key=True) for name in row))
        if not (found := _strongest(each for leaf in searched for each in self._in_leaf(leaf))):
            return None
        own = {(each.kind, each.value) for each in found}
        others = (each for leaves in cells.values() for leaf in leaves for each in self._known_in(leaf))
        return FoundRows(found, beside=_strongest(each for each in others if (each.kind, each.value) not in own))

    def occurrences(self, column: str, value: Any) -> frozenset[Occurrence]:
        """Find the sought identifiers in one cell: a text, a number, bytes, a list, a mapping or a ``JsonText``."""
        return _strongest(each for leaf in self._leaves(column, value) for each in self._in_leaf(leaf))

    def _leaves(self, column: str, value: Any) -> Iterator[Leaf]:
        return leaves_of(column, value, self._is_personal)

    def _is_personal(self, path: tuple[str, ...]) -> bool:
        """Whether a key is sought, or stands where the ids of a known field would."""
        is_in_place_of_id = bool(self.kinds_of(path[:-1])) and not self.kinds_of(path)
        return is_in_place_of_id or path[-1].casefold() in self.index.folded

    def _known_in(self, leaf: Leaf) -> Iterator[Occurrence]:
        """Yield the identifiers of a known field. An address is one in any field, such as ``sender``."""
        if leaf.is_opened or leaf.is_key:
            return
        for kind in (known := self.kinds_of(leaf.path)):
            yield from (Occurrence(leaf.field, kind, each, _manner(leaf)) for each in _wholes(kind, leaf.text))
        for each in () if known else filter(tokens.is_address, _wholes("email", leaf.text)):
            yield Occurrence(leaf.field, "email", each, _manner(leaf))

    def _in_leaf(self, leaf: Leaf) -> Iterator[Occurrence]:
        index, known = self.index, self.kinds_of(leaf.path) & self.kinds
        if index.takes_every_text and not leaf.is_opened:
            yield Occurrence(leaf.field, EVERY_TEXT, leaf.text, Manner.INSIDE)
        for kind in known.union(index.unmistakable) if _is_compared(leaf) else known:
            values = index.sought[kind] if kind in known else index.unmistakable[kind]
            for value in filter(values.__contains__, _wholes(kind, leaf.text)):
                yield Occurrence(leaf.field, kind, value, _manner(leaf))
            for value in filter(values.__contains__, _listed(kind, leaf) if kind in known else ()):
                yield Occurrence(leaf.field, kind, value, Manner.INSIDE)
        for text in _readings(leaf, known):
            for (kind, value), is_near in self._in_text(text, leaf.path):
                yield Occurrence(leaf.field, kind, value, Manner.NEAR if is_near else Manner.INSIDE)

    def _in_text(self, text: str, path: tuple[str, ...]) -> Iterator[tuple[Identifier, bool]]:
        """Yield the identifiers whose tokens a text has, each with whether it is only spelled nearly so."""
        index = self.index
        if index.addresses and "@" in text:
            for written in tokens.addresses_in(text):
                address = normal_value("email", written)
                for sought, identifier in index.addresses.get(tokens.without_tag(address), ()):
                    yield identifier, sought != address
            yield from (
                (Identifier("email", each), False) for each, at in index.odd_addresses.items() if at.search(text)
            )
        for written in tokens.uuids_in(text) if index.uuids else ():
            yield from ((identifier, False) for identifier in index.uuids.get(normal_value("", written), ()))
        if index.phones:
            phones = index.phones if "phone" in self.kinds_of(path) else index.unmistakable.get("phone", set())
            for number in tokens.phones_in(text, expected=self.expects_phones(path)):
                alike = {number, *tokens.near_phones(number), *index.near_phones.get(number, ())}
                yield from ((Identifier("phone", each), each != number) for each in alike & phones)


def _is_compared(leaf: Leaf) -> bool:
    """Whether unmistakable identifiers are sought in a leaf. A column of numbers must be known to have them."""
    return not leaf.is_number or len(leaf.path) > 1


def _readings(leaf: Leaf, known: Set[str]) -> list[str]:
    """List the texts in which to look for a leaf's tokens."""
    return [] if leaf.is_opened or (leaf.is_number and "phone" not in known) else tokens.readings_of(leaf.text)


def _wholes(kind: str, text: str) -> Iterator[str]:
    """Yield the normal values that a purge would compare."""
    if kind != "email" or "@" in text:
        yield from filter(None, (normal_value(kind, each) for each in each_value(kind, text)))


def _listed(kind: str, leaf: Leaf) -> Iterator[str]:
    """Yield the normal values of the ids in a text such as ``41, 42``, ``{42}``, ``="0042"`` or ``1,001``."""
    if kind == "email" or leaf.is_opened or leaf.is_number:
        return
    pieces = [piece.strip(_AROUND_ID) for piece in _BETWEEN_IDS.split(leaf.text)]
    if _REWRITTEN.match(leaf.text) and '"' not in leaf.text:
        is_list = not any(piece.startswith("0") for piece in pieces)
        pieces = [re.sub("[,'\u2019\xa0\u202f]", "", leaf.text), *(pieces if is_list else ())]
    yield from (value for piece in pieces if piece != leaf.text and (value := normal_value(kind, piece)))


def _manner(leaf: Leaf) -> Manner:
    return Manner.WHOLE if leaf.is_purgeable else Manner.INSIDE


def _strongest(found: Iterable[Occurrence]) -> frozenset[Occurrence]:
    """Keep one occurrence of each identifier in each field."""
    weakest_first = sorted(found, key=lambda each: -_STRONGEST_FIRST.index(each.manner))
    return frozenset({each[:3]: each for each in weakest_first}.values())
