"""Find the e-mail addresses in a package's rows, also in free text and in fields that nobody has declared."""

from __future__ import annotations

from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.subjects import DESK_ADDRESS
from airflow_provider_dgs.stores import tokens


class FoundAddress(NamedTuple):
    #: Of each way to read it, and of those without a plus-tag.
    hashes: frozenset[bytes]
    #: False for a firm's desk, and for what only looks like an address, as ``logo@2x.png`` does.
    is_personal: bool


class AddressFinder:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._address = lru_cache(10_000)(self._hashed)

    def in_text(self, text: str) -> Iterator[FoundAddress]:
        for number, reading in enumerate(tokens.readings_of(text)):
            for found in map(self._address, tokens.ways_to_read_addresses(reading)):
                # A later reading takes the n of a line break for the start of an address.
                yield found._replace(is_personal=False) if number else found

    def _hashed(self, ways: tuple[str, ...]) -> FoundAddress:
        spellings = {each.lower() for each in (*ways, *map(tokens.without_tag, ways))}
        column = self._ledger.subjects.hash_column("email", enumerate(spellings), identifies=False)
        is_personal = tokens.has_domain(ways[0]) and not any(map(DESK_ADDRESS.match, spellings))
        return FoundAddress(frozenset(column.hashes), is_personal)


def of_strangers(found: Set[FoundAddress], known: Set[bytes], *, is_any_known: bool) -> set[FoundAddress]:
    """Pick those of the addresses in a person's rows that may be someone else's.

    If no address of the person's is known and all their rows have only one, it is taken for theirs.
    """
    unknown = {each for each in found if each.is_personal and each.hashes.isdisjoint(known)}
    is_any_known = is_any_known or any(each.hashes & known for each in found)
    return unknown if is_any_known or len(unknown) > 1 else set()
