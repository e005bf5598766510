"""Gather all that may be an identifier from many cells at once, for comparing by hash.

Most cells are plain, and give their values to a few patterns. Only those that a sieve would call doubtful are taken
apart one by one.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from decimal import Decimal
from itertools import product
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.subjects import CONTACT_KINDS, number_text
from airflow_provider_dgs.records.columns import is_text, to_values
from airflow_provider_dgs.records.json_values import JsonText
from airflow_provider_dgs.stores import tokens
from airflow_provider_dgs.stores.inspecting import SearchPlan
from airflow_provider_dgs.stores.named_keys import PLAIN_ID, REST_OF_KEY, NamedKeys
from airflow_provider_dgs.stores.seeking import CellReader
from airflow_provider_dgs.stores.sieve import PHONE_RUN, UUID_RUN, doubts_about

_ADDRESS = "[a-z0-9][a-z0-9._-]*@[a-z0-9]+(?:[.-][a-z0-9]+)*"
#: Each ``@`` is in an address that is the whole text, or a whole string in JSON.
_ONLY_PLAIN_ADDRESSES = rf'^({_ADDRESS}|[^@]*|\s*[\[{{]([^@]|"{_ADDRESS}")*)$'
_QUOTED_ADDRESS = re.compile(f'"({_ADDRESS})(?=")', re.IGNORECASE)
_PLAIN_PHONE = r"^\+[0-9]+$"
_ODD_PHONE = r"\+[ (]*[)./-]|[0-9+][ ()./-]{3,}[0-9]"
_FRACTION = re.compile(r"-?[0-9]+\.[0-9]+")
#: How many values are remembered, so that those which repeat are hashed once.
_REMEMBERED = 400_000
_MOSTLY = 0.99


class Gatherer(CellReader):
    """Gathers from one relation's cells at least what ``CellReader.candidates`` would give."""

    def __init__(self, plan: SearchPlan, kinds: Set[str]) -> None:
        super().__init__(plan, kinds)
        self._ids = self.kinds - CONTACT_KINDS
        self._has_phones = "phone" in self.kinds
        self._named = {kind: NamedKeys(plan.known, {kind}) for kind in self.kinds - {"email"}}
        doubts = doubts_about(addresses=True, phones=self._has_phones, uuids=bool(self._ids))
        doubts += dict.fromkeys(doubt for named in self._named.values() for doubt in named.doubts)
        self._doubtful = "|".join([*doubts, *([_ODD_PHONE] if self._has_phones else ())])
        self._given: dict[str, set[Any]] = defaultdict(set)

    def fresh(self, column: str, values: Sequence[Any]) -> Iterator[tuple[str, list[Any]]]:
        """Yield by kind what some cells of a column may have, without most of what was yielded before."""
        return self._unseen(self._gather(column, set(values) - {None}))

    def fresh_in_array(self, column: str, values: pa.ChunkedArray) -> Iterator[tuple[str, list[Any]]]:
        """Do as ``fresh`` does for an array of plain type, without a step in Python for each of its usual values."""
        known, distinct = self.kinds_of((column,)) & self.kinds - {"email"}, pc.unique(values.drop_null())
        rest, bare, kinds = distinct, distinct[:0], known
        if pa.types.is_integer(values.type) and "phone" not in known:
            rest, bare = bare, rest
        elif is_text(values.type) and not known:
            (rest, bare), kinds = self._split(column, distinct), set(self.kinds) - {"phone"}
        is_unique = len(distinct) > _MOSTLY * len(values)  # then remembering them would cost more than it saves
        for kind, listed in product(kinds, [bare.to_pylist()] if len(bare) else []):
            yield from [(kind, listed)] if is_unique else self._unseen({kind: set(listed)})
        yield from self.fresh(column, to_values(rest)) if len(rest) else ()

    def _split(self, column: str, texts: pa.Array) -> tuple[pa.Array, pa.Array]:
        """Separate the texts that need a closer look from those that are only an address. The others have nothing."""
        opens = ["[{]"] if any(named.begins_in((column,)) for named in self._named.values()) else []
        anchors = (named.pattern + REST_OF_KEY for named in self._named.values() if named.anchors)
        runs = [*([UUID_RUN] if self._ids else ()), *([PHONE_RUN] if self._has_phones else ())]
        is_busy = pc.match_substring_regex(pc.ascii_lower(texts), "|".join([self._doubtful, *opens, *anchors, *runs]))
        is_bare = pc.and_not(pc.match_substring_regex(texts, f"^{_ADDRESS}$"), is_busy)
        is_other = pc.or_(is_busy, pc.and_not(pc.match_substring(texts, "@"), is_bare))
        return texts.filter(is_other), texts.filter(is_bare)

    def _unseen(self, gathered: Mapping[str, set[Any]]) -> Iterator[tuple[str, list[Any]]]:
        if sum(map(len, self._given.values())) > _REMEMBERED:
            self._given.clear()
        for kind, found in gathered.items():
            if found := found - self._given[kind]:
                self._given[kind] |= found
                yield kind, list(found)

    def _gather(self, column: str, values: set[Any]) -> dict[str, set[Any]]:
        found: dict[str, set[Any]] = defaultdict(set)
        known = self.kinds_of((column,)) & self.kinds - {"email"}
        if (types := set(map(type, values))) == {int} and "phone" not in known:
            return dict.fromkeys(known, values)
        texts = list(values) if types <= {str, JsonText} else [each for each in values if isinstance(each, str)]
        odd = list(values.difference(texts)) if len(texts) < len(values) else []
        for value in [*odd, *self._take_plain(column, texts, known, found)]:
            for kind, text in self.candidates(column, value):
                found[kind].add(text)
        return found

    def _take_plain(self, column: str, texts: list[str], known: Set[str], found: dict[str, set[Any]]) -> list[str]:
        """Add what the plain ones among some texts have to ``found``, and return the others."""
        try:
            lowered = pc.ascii_lower(pa.array(texts, pa.large_string()))
        except UnicodeError:  # half a character
            return texts

        def having(pattern: str) -> pa.Array:
            return pc.match_substring_regex(lowered, pattern)

        def chosen(mask: pa.Array) -> list[str]:
            return list(map(texts.__getitem__, pc.indices_nonzero(mask).to_numpy().tolist()))

        def plain(pattern: str) -> list[str]:
            return chosen(pc.and_(is_plain, having(pattern)))

        is_plain = pc.and_not(having(_ONLY_PLAIN_ADDRESSES), having(self._doubtful))
        anchored = {kind: named for kind, named in self._named.items() if named.anchors}
        for named in anchored.values():
            is_plain = pc.and_not(is_plain, named.have_odd_values(lowered))
        if any(named.begins_in((column,)) for named in self._named.values()):
            is_plain = pc.and_not(is_plain, having("[{]"))
        if known:
            is_plain = pc.and_(is_plain, having(f"^[{PLAIN_ID}]*$"))
        for kind in known:
            found[kind].update(chosen(is_plain))
        addresses = {*plain("^[a-z0-9][^@]*@"), *_QUOTED_ADDRESS.findall(",".join(plain(r"^\s*[\[{][^@]*@")))}
        for kind in self.kinds - {"phone"}:
            found[kind].update(addresses, () if kind == "email" else map(str.lower, addresses))
        uuids = tokens.uuids_in(",".join(plain(UUID_RUN))) if self._ids else ()
        for kind in self._ids:
            found[kind].update(uuids)
        for kind, named in anchored.items():
            found[kind].update(members := list(filter(None, named.values_in(",".join(plain(named.pattern))))))
            fractions = _FRACTION.findall(",".join(members))
            found[kind].update(number_text(Decimal(each)) for each in fractions)
        if self._has_phones:
            found["phone"].update(whole := set(plain(_PLAIN_PHONE)))
            others = ",".join(text for text in plain(PHONE_RUN) if text not in whole)
            found["phone"].update(*map(tokens.with_plus, tokens.phones_in(others, expected=True)))
        return chosen(pc.invert(is_plain))
