"""Choose the columns of a write that tell its rows' people apart."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.records import comparable
from airflow_provider_dgs.records.columns import is_text
from airflow_provider_dgs.records.comparable import BYTES, DIGITS, EMPTY, INTEGER, NESTED, NUMBER, TEXT, TIME

#: How well a column tells people apart, the best first. A ``VARIED`` one merely differs from row to row.
DECLARED, IDENTIFIER, PHONE, PERSONAL, VARIED = range(5)
#: How many columns a fingerprint covers one by one.
TELLING = 3

_PERSON = "customer|user|person|member|patient|employee|client|subscriber|account|contact|guest|visitor|student"
_BY_NAME = {
    IDENTIFIER: re.compile(rf".*e?mail(addr(ess)?)?|.*({_PERSON})(id|uuid|key|no|number)|username|ssn|iban|passport.*"),
    PHONE: re.compile(r".*(phone|mobile)(no|number)?|tel|msisdn"),
    PERSONAL: re.compile(rf"(first|last|given|family|full|sur|display|{_PERSON})?name|street|address|dob|.*birth.*"),
}
#: Columns that are edited in the ordinary course of things, or that name someone who merely deals with the row.
_PASSING = re.compile(
    r".*(manager|agent|assignee|salesrep|createdby|updatedby|modifiedby).*|.*(updated|modified|changed|status|state)(at|on|date|time)?"
    r"|last(seen|login|active).*"
)
_PREFERRED = [TEXT, DIGITS, BYTES, INTEGER, TIME, NUMBER, NESTED]
#: How many rows the choice rests on.
SAMPLE = 500


class Telling(NamedTuple):
    name: str
    form: str
    rank: int


class Recipe(NamedTuple):
    """Which columns the fingerprints of one write cover. The ledger keeps it as JSON."""

    #: At most ``TELLING``. None stands for one that the store proved not to keep as it was written.
    telling: tuple[Telling | None, ...] = ()
    #: The other columns with their forms, which are covered together, or None if they cannot be compared.
    rest: tuple[tuple[str, str], ...] | None = None
    #: Whether every written value is covered.
    is_whole: bool = False
    #: Whether the key itself names the person.
    has_personal_key: bool = False

    @property
    def columns(self) -> list[str]:
        return [*(each.name for each in self.telling if each), *(name for name, _ in self.rest or ())]

    def without(self, names: Collection[str]) -> Recipe:
        """The same recipe for fingerprints that were taken already, but with some columns no longer compared."""
        if not set(self.columns).intersection(names):
            return self
        telling = tuple(None if each is None or each.name in names else each for each in self.telling)
        rest = None if any(name in names for name, _ in self.rest or ()) else self.rest
        return self._replace(telling=telling, rest=rest, is_whole=False)

    def dumps(self) -> str:
        return json.dumps(self, separators=(",", ":"))


@lru_cache(maxsize=256)
def load_recipe(text: str) -> Recipe:
    telling, rest, *flags = json.loads(text)
    others = None if rest is None else tuple(map(tuple, rest))
    return Recipe(tuple(each and Telling(*each) for each in telling), others, *flags)


def choose(rows: pa.Table, key: Sequence[str], written: Sequence[str], declared: Collection[str]) -> Recipe:
    """Make the recipe for some rows.

    :param rows: Their key columns, and those of the ``written`` columns that can be compared later.
    :param declared: The columns that hold a subject or the item's id.
    """
    sample = rows.slice(0, SAMPLE)
    forms = {name: form for name in rows.column_names if (form := comparable.form_of(rows[name]))}
    forms |= {name: DIGITS for name in forms if forms[name] == TEXT and _BY_NAME[PHONE].fullmatch(_plain(name))}
    ranks = {name: _rank(name, sample[name], form, declared) for name, form in forms.items()}
    in_key = [name for name in key if ranks.get(name) in (DECLARED, IDENTIFIER)]
    # An address cannot be reused as a number can, and a person's number says more than columns that merely vary.
    by_address = any(_has_addresses(sample[name]) for name in in_key)
    worst = DECLARED if by_address else PERSONAL if in_key else VARIED
    own = [name for name in written if name in forms]
    ranked = [Telling(name, forms[name], rank) for name in own if (rank := ranks[name]) is not None and rank <= worst]
    if any(each.rank < VARIED for each in ranked):  # nested values are slow to compare
        own = [name for name in own if forms[name] != NESTED or name in declared]
    ranked = [each for each in ranked if each.name in own]
    telling = sorted(ranked, key=lambda each: (each.rank, _PREFERRED.index(each.form)))[:TELLING]
    rest = tuple((name, forms[name]) for name in own if all(name != each.name for each in telling))
    is_whole = len(own) == len(written) and not any(_is_cut(rows[name]) for name in own if forms[name] == BYTES)
    return Recipe(tuple(telling), rest, is_whole, bool(in_key))


def _rank(name: str, sample: pa.ChunkedArray, form: str, declared: Collection[str]) -> int | None:
    if name in declared:
        return DECLARED
    if pa.types.is_boolean(sample.type) or _PASSING.fullmatch(plain := _plain(name)):
        return None
    if _has_addresses(sample):
        return IDENTIFIER
    rank = next((rank for rank, pattern in _BY_NAME.items() if pattern.fullmatch(plain)), None)
    if rank == PERSONAL or (rank is not None and form in (TEXT, DIGITS, INTEGER)):
        return rank
    codes = comparable.codes_of(sample, form)
    filled = codes[codes != EMPTY]
    return VARIED if len(filled) and 2 * len(np.unique(filled)) > len(filled) else None


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _has_addresses(sample: pa.ChunkedArray) -> bool:
    if not is_text(sample.type) or sample.null_count == len(sample):
        return False
    return bool(pc.mean(pc.match_substring_regex(sample.cast(pa.large_string()), r"^\S+@\S+\.\w+$")).as_py() > 0.5)


def _is_cut(column: pa.ChunkedArray) -> bool:
    return bool((pc.max(pc.binary_length(column)).as_py() or 0) >= comparable.LEADING_BYTES)
