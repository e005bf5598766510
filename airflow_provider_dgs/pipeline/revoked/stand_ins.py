"""Hide personal values from a function behind stand-ins, and put the values back where it has only passed them on."""

from __future__ import annotations

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import partial
from itertools import groupby
from typing import Any
from uuid import UUID

import pyarrow as pa

from airflow_provider_dgs.pipeline.revoked.personal import PersonalValues, may_have_text, walk
from airflow_provider_dgs.records.columns import to_array, values_in
from airflow_provider_dgs.records.tables import data_fields

#: How the two sets of stand-ins begin, and how their addresses end. Their mixed case shows a change of case.
_STARTS, _DOMAINS = ("standIn", "otherValue"), ("@standin.invalid", "@Some.Other.Example")
_TOKEN = re.compile(r"(?:standin|othervalue)[-_ ]([0-9a-f]{16})", re.IGNORECASE)
#: In place of the original of a stand-in that must not be put back.
_UNKNOWN = object()


class StandIns:
    """Stand-ins for the personal values of some rows. Equal values get equal ones, so joins and groups still work.

    A text's stand-in has a keyed hash of it, and so is the same in every task: two inputs can be tidied alike.

    :param variant: 0 or 1. What a function makes of a value differs between the two. The second keeps those parts of a
        revoked row's value that are constants of the function, so a rule that singles them out gives another result.
    """

    def __init__(self, key: bytes, personal: PersonalValues, variant: int) -> None:
        self._key = key
        self._personal = personal
        self._variant = variant
        #: By a text without its letter case, its hash. And by a hash, the stand-in for each spelling.
        self._tokens: dict[str, str] = {}
        self._spellings: dict[str, dict[str, str]] = defaultdict(dict)
        #: The hashes of revoked rows' texts, and of the texts that are hidden in any field.
        self._revoked: set[str] = set()
        self._everywhere: set[str] = set()
        #: By the digits in a stand-in, what each of its forms is to become again.
        self._texts: dict[str, dict[str, str]] = defaultdict(dict)
        #: By path and value, the stand-ins for all that is not text, and the way back.
        self._others: dict[tuple[str, Hashable], Any] = {}
        self._originals: dict[tuple[str, Hashable], Any] = {}
        self._counts = Counter[str]()

    def learn(self, rows: pa.Table, *, are_revoked: bool) -> None:
        """Choose stand-ins for the personal values of some rows."""
        for name in data_fields(rows.schema):
            if may_have_text(rows[name]) or self._personal.is_named(name, None):
                self._personal.walk(values_in(rows, name), name, partial(self._learn, are_revoked))

    def _learn(self, is_revoked: bool, path: str, value: Any) -> Any:
        personal = self._personal
        if not personal.is_hidden(path, value, is_revoked=is_revoked):
            return value
        is_unknown = is_revoked and personal.is_unknown(path)
        if not isinstance(value, str):
            is_shown = self._variant and is_revoked and value in personal.constants
            if (path, value) not in self._others and not is_shown:
                self._counts[path] += 1
                self._others[path, value] = made = _like(value, self._counts[path], self._variant)
                is_clear = not is_unknown and (path, made) not in self._originals
                self._originals[path, made] = value if is_clear else _UNKNOWN
        elif folded := value.strip().casefold():
            self._tokens[folded] = token = self._hash(folded)
            self._revoked.update([token] if is_revoked and not is_unknown else [])
            self._everywhere.update(
                [token] if personal.is_hidden_everywhere(path, value, is_revoked=is_revoked) else []
            )
            self._spell(token, value.strip(), is_unknown=is_unknown)
        return value

    def _hash(self, folded: str) -> str:
        return hashlib.blake2b(folded.encode(errors="surrogatepass"), key=self._key, digest_size=8).hexdigest()

    def _spell(self, token: str, text: str, *, is_unknown: bool = False) -> str:
        """Give a text's stand-in. Those of texts that differ only in letter case do so too."""
        known, digits = self._spellings[token], token[::-1] if self._variant else token
        if text not in known:
            start = "".join(c.swapcase() if len(known) >> n & 1 else c for n, c in enumerate(_STARTS[self._variant]))
            kept = self._personal.constants.positions_in(text) if self._variant and token in self._revoked else set()
            end = _DOMAINS[self._variant] if "@" in text and text.index("@") not in kept else ""
            known[text] = made = _in_gaps(
                text, kept, f"{start}{' ' if ' ' in text else '-_'[self._variant]}{digits}{end}"
            )
            for change in () if is_unknown else (str, str.lower, str.upper, str.title):
                self._texts[digits].setdefault(change(made), change(text))
        return known[text]

    def put_in(self, rows: pa.Table) -> pa.Table:
        """Replace the values that were learnt, in whichever row they are."""
        paths = {path for path, _ in self._others}
        for name in data_fields(rows.schema):
            if name in paths or may_have_text(rows[name]):
                values = values_in(rows, name)
                if (changed := self._personal.walk(values, name, self._stand_in)) != values:
                    rows = rows.set_column(
                        rows.column_names.index(name), name, to_array(name, changed, rows[name].type)
                    )
        return rows

    def _stand_in(self, path: str, value: Any) -> Any:
        if not isinstance(value, str):
            return self._others.get((path, value), value)
        token = self._tokens.get(value.strip().casefold())
        if token is None or not (token in self._everywhere or self._personal.is_named(path, value)):
            return value
        return value.replace(value.strip(), self._spell(token, value.strip()))

    def take_out(self, result: Mapping[str, Any]) -> dict[str, Any]:
        """Put the values back for the stand-ins that a result has unchanged, or changed in letter case alone."""
        return {name: walk(value, name, self._original) for name, value in result.items()}

    def _original(self, path: str, value: Any) -> Any:
        if not isinstance(value, str):
            return value if (found := self._originals.get((path, value), _UNKNOWN)) is _UNKNOWN else found
        for digits in _TOKEN.findall(value):
            for made, text in self._texts.get(digits.lower(), {}).items():
                value = value.replace(made, text)
        return value


def has_stand_in(value: object) -> bool:
    return isinstance(value, (str, list, dict)) and _TOKEN.search(str(value)) is not None


def _in_gaps(text: str, kept: set[int], stand_in: str) -> str:
    """Keep some characters of a text. The stand-in takes the place of the first run of others, and "x" of the rest."""
    fillers = iter([stand_in])
    runs = groupby(enumerate(text), lambda each: each[0] in kept)
    return "".join("".join(c for _, c in run) if is_kept else next(fillers, "x") for is_kept, run in runs)


def _like(value: Any, number: int, variant: int) -> Any:
    """Make the stand-in for a field's nth value that is not text."""
    if isinstance(value, bool):
        return bool(variant)
    if isinstance(value, (int, float, Decimal)):
        return type(value)((2 * 10**9, -(10**8) - 1)[variant] + number)
    if isinstance(value, date):
        day = (date(2200, 1, 1), date(1700, 7, 17))[variant] + timedelta(number % 20_000)
        return (
            datetime(day.year, day.month, day.day, variant, tzinfo=value.tzinfo) if isinstance(value, datetime) else day
        )
    if isinstance(value, UUID):
        return UUID(int=(2**127 + 1) * variant + number)
    return f"{_STARTS[variant]}{number}".encode() if isinstance(value, bytes) else None
