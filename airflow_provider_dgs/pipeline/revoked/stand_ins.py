"""Hide personal values from a function behind stand-ins, and put the values back where it has only passed them on."""

from __future__ import annotations

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache, partial
from typing import Any
from uuid import UUID

import pyarrow as pa

from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.model.subjects import CONTACT_KINDS
from airflow_provider_dgs.records.columns import is_text, to_array, values_in
from airflow_provider_dgs.records.tables import data_fields

_PERSONAL_NAME = re.compile(
    r".*(e?mail(address)?|(phone|mobile)(no|number)?|address|street|birth.*)|dob|ssn|iban|passport.*"
    r"|(first|last|given|family|full|sur|display|user|customer|client|contact|member|patient|employee)name"
)
#: How the two sets of stand-ins begin, and how their addresses end. No two are alike in length or in letter case.
_STARTS, _DOMAINS = ("standin", "otherValue"), ("@standin.invalid", "@Some.Other.Example")
_TOKEN = re.compile(r"(?:standin|othervalue)[- ]([0-9a-f]{16})", re.IGNORECASE)
_STAND_IN = re.compile(rf"{_TOKEN.pattern}(?:{'|'.join(map(re.escape, _DOMAINS))})?", re.IGNORECASE)
#: In place of the original of a stand-in that must not be put back.
_UNKNOWN = object()


class HiddenFields:
    """Says which values are personal, by their fields' dotted paths.

    :param blanked: The fields that a writer blanks, and those that such fields are declared to be made from.
    :param unknown: The fields that an earlier function made from stand-ins.
    :param joins: Whether the function has several inputs, which it could not join by stand-ins for numbers.
    """

    def __init__(self, trail: Trail, blanked: Collection[str], unknown: Collection[str], *, joins: bool) -> None:
        self._blanked, self._unknown = ({name.casefold() for name in some} for some in (blanked, unknown))
        self._subjects = {name.casefold() for name in trail.subjects}
        self._contacts = {name.casefold() for name, kind in trail.kinds if kind in CONTACT_KINDS}
        self._joins = joins
        self._hides = cache(self._judge)

    def hide(self, path: str, value: object) -> bool:
        is_id = type(value) is int or isinstance(value, UUID) or (isinstance(value, str) and value.isdigit())
        return self._hides(path.casefold(), is_id)

    def _judge(self, path: str, is_id: bool) -> bool:
        is_personal = _PERSONAL_NAME.fullmatch(re.sub(r"[\W_]", "", path.rpartition(".")[2])) is not None
        if is_personal or _is_within(path, self._contacts | self._unknown):
            return True
        if is_id:
            return not self._joins and _is_within(path, self._blanked)
        return _is_within(path, self._blanked | self._subjects) or any(
            each.startswith(f"{path}.")
            for each in self._subjects  # text that holds JSON
        )

    def is_unknown(self, path: str) -> bool:
        return _is_within(path.casefold(), self._unknown)


def _is_within(path: str, fields: Collection[str]) -> bool:
    return any(path == name or path.startswith(f"{name}.") for name in fields)


class StandIns:
    """Stand-ins for the personal values of some rows. Equal values get equal ones, so joins and groups still work.

    A text's stand-in has a keyed hash of it, and so is the same in every task.

    :param variant: 0 or 1. What a function makes of a value differs between the two.
    """

    def __init__(self, key: bytes, hidden: HiddenFields, variant: int) -> None:
        self._key = key
        self._hidden = hidden
        self._variant = variant
        #: By a text without its letter case, its hash. And by a hash, the stand-in for each spelling.
        self._tokens: dict[str, str] = {}
        self._spellings: dict[str, dict[str, str]] = defaultdict(dict)
        #: The hashes that were met in the stand-ins of an earlier task.
        self._inherited: set[str] = set()
        #: By path and value, the stand-ins for all that is not text.
        self._others: dict[tuple[str, Hashable], Any] = {}
        self._counts = Counter[str]()
        self._originals: dict[Hashable, Any] = {}

    def learn(self, rows: pa.Table, *, are_revoked: bool) -> None:
        """Choose stand-ins for the personal values of some rows."""
        for name in data_fields(rows.schema):
            if _may_have_text(rows[name]) or self._hidden.hide(name, None):
                _walk(values_in(rows, name), name, partial(self._learn, are_revoked))

    def _learn(self, is_revoked: bool, path: str, value: Any) -> Any:
        if not self._hidden.hide(path, value):
            return value
        is_unknown = is_revoked and self._hidden.is_unknown(path)
        if not isinstance(value, str):
            if (path, value) not in self._others:
                self._counts[path] += 1
                self._others[path, value] = made = _like(value, self._counts[path], self._variant)
                is_clear = not is_unknown and (path, made) not in self._originals
                self._originals[path, made] = value if is_clear else _UNKNOWN
        elif folded := value.strip().casefold():
            earlier = _TOKEN.search(folded) if is_unknown else None
            self._tokens[folded] = token = earlier[1] if earlier else self._hash(folded)
            self._inherited.update([token] if earlier else [])
            self._spell(token, value.strip(), is_unknown=is_unknown)
        return value

    def _hash(self, folded: str) -> str:
        return hashlib.blake2b(folded.encode(errors="surrogatepass"), key=self._key, digest_size=8).hexdigest()

    def _spell(self, token: str, text: str, *, is_unknown: bool = False) -> str:
        """Give a text's stand-in. Those of texts that differ only in letter case do so too."""
        known = self._spellings[token]
        if text not in known:
            number = 0 if is_unknown else sum(each in self._originals for each in known.values())
            start = "".join(c.swapcase() if number >> n & 1 else c for n, c in enumerate(_STARTS[self._variant]))
            end = _DOMAINS[self._variant] if "@" in text else ""
            digits = token[::-1] if self._variant else token
            known[text] = made = f"{start}{' ' if ' ' in text else '-'}{digits}{end}"
            if not is_unknown:
                self._originals[made] = _UNKNOWN if made in self._originals else text
        return known[text]

    def put_in(self, rows: pa.Table) -> pa.Table:
        """Replace the values that were learnt, in whichever row and field they are."""
        paths = {path for path, _ in self._others}
        for name in data_fields(rows.schema):
            if name in paths or _may_have_text(rows[name]):
                values = values_in(rows, name)
                if (changed := _walk(values, name, self._stand_in)) != values:
                    rows = rows.set_column(
                        rows.column_names.index(name), name, to_array(name, changed, rows[name].type)
                    )
        return rows

    def _stand_in(self, path: str, value: Any) -> Any:
        if not isinstance(value, str):
            return self._others.get((path, value), value)
        token = self._tokens.get(folded := value.strip().casefold())
        if token is None and self._inherited and self._hidden.hide(path, value):
            token = own if (own := self._hash(folded)) in self._inherited else None
        if token is None or (folded.isdigit() and not self._hidden.hide(path, value)):
            return value
        return value.replace(value.strip(), self._spell(token, value.strip()))

    def take_out(self, result: Mapping[str, Any]) -> dict[str, Any]:
        """Put the values back for the stand-ins that a result has unchanged."""
        return {name: _walk(value, name, self._original) for name, value in result.items()}

    def _original(self, path: str, value: Any) -> Any:
        def known(key: Hashable, otherwise: Any) -> Any:
            return otherwise if (found := self._originals.get(key, _UNKNOWN)) is _UNKNOWN else found

        if isinstance(value, str):
            return _STAND_IN.sub(lambda match: known(match[0], match[0]), value)
        return known((path, value), value)


def has_stand_in(value: object) -> bool:
    return isinstance(value, (str, list, dict)) and _TOKEN.search(str(value)) is not None


def _may_have_text(column: pa.ChunkedArray) -> bool:
    return is_text(column.type) or pa.types.is_nested(column.type) or isinstance(column.type, pa.BaseExtensionType)


def _walk(value: Any, path: str, visit: Callable[[str, Any], Any]) -> Any:
    """Copy a value, with what ``visit`` makes of each plain value in it."""
    if isinstance(value, Mapping):
        return {key: _walk(inner, f"{path}.{key}", visit) for key, inner in value.items()}
    if type(value) in (list, tuple, set):
        return type(value)(_walk(inner, path, visit) for inner in value)
    return value if value is None or not isinstance(value, Hashable) else visit(path, value)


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
