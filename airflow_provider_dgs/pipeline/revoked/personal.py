"""Tell which values of revoked rows a function is not to get: by their fields, and by being unlike any live row's."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from functools import cache
from typing import Any
from uuid import UUID

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.filtering.paths import leads_into
from airflow_provider_dgs.model.subjects import CONTACT_KINDS
from airflow_provider_dgs.pipeline.revoked.constants import Constants
from airflow_provider_dgs.records.columns import is_text, values_in
from airflow_provider_dgs.records.tables import data_fields
from airflow_provider_dgs.records.tagged import LongInt

_PERSONAL_NAME = re.compile(
    r".*(e?mail(address)?|(phone|mobile)(no|number)?|address|street|birth.*)|dob|ssn|iban|passport.*"
    r"|(first|last|given|family|full|sur|display|user|customer|client|contact|member|patient|employee)name"
)
#: An email address, a telephone number, an IP address or an IBAN.
_CONTACT = re.compile(
    r"\w@\w|^\+\d[\d ()/-]{7,}$|^\(?0\d{1,4}[ )-][\d ()-]{7,}$|^\d{1,3}(\.\d{1,3}){3}$|^[A-Z]{2}\d\d[A-Z\d ]{11,}$"
)
_WORD, _DIGITS, _HEX = re.compile(r"[^\W\d_]{2,}"), re.compile(r"\d+"), re.compile(r"(?=.*\d)[0-9a-fA-F-]{8,}")
#: A text in JSON without escapes, and the colon that makes it a key.
_JSON_TEXT = re.compile(r'"([^"]*)"(\s*:)?')
_Visit = Callable[[str, Any], Any]


class PersonalValues:
    """Says which values are personal. Fields are given as dotted paths.

    :param blanked: The fields that a writer blanks, and those that such fields are declared to be made from.
    :param unknown: The fields that an earlier function made from stand-ins.
    :param joins: Whether the function has several inputs, which it could not join by stand-ins for numbers.
    """

    def __init__(
        self, trail: Trail, blanked: Collection[str], unknown: Collection[str], constants: Constants, *, joins: bool
    ) -> None:
        self._blanked, self._unknown = ({name.casefold() for name in some} for some in (blanked, unknown))
        self._subjects = {name.casefold() for name in trail.subjects}
        self._contacts = {name.casefold() for name, kind in trail.kinds if kind in CONTACT_KINDS}
        self.constants = constants
        self._joins = joins
        self._is_named, self._identifies = cache(self._judge), cache(self._is_identifying)
        #: The forms of the texts that revoked rows alone have, and the fields in which that is the reason to hide one.
        self._rare: set[str] = set()
        self._open_paths: set[str] = set()

    def survey(self, revoked: Iterable[pa.Table], live: Iterable[pa.Table]) -> None:
        """Find the texts that no live row shows to be ordinary, as a currency or the form of an order number is."""
        paths = defaultdict[str, set[str]](set)

        def note(path: str, value: Any) -> None:
            if self._may_tell(value):
                paths[_form(value)].update([] if self.is_named(path, value) else [path])

        def strike(path: str, value: Any) -> None:
            if isinstance(value, (str, bytes)) and not self.is_named(path, value):
                paths.pop(_form(value), None)

        for table in revoked:
            self._visit_distinct(table, note)
        for table in live if paths else ():
            self._visit_distinct(table, strike)
        self._rare, self._open_paths = set(paths), set[str]().union(*paths.values())

    def _visit_distinct(self, table: pa.Table, visit: _Visit) -> None:
        def seen(path: str, value: Any) -> Any:
            visit(path, value)
            return value

        for name in (name for name in data_fields(table.schema) if may_have_text(table[name])):
            values = pc.unique(table[name]).to_pylist() if is_text(table[name].type) else values_in(table, name)
            self.walk(values, name, seen)

    def _may_tell(self, value: Any) -> bool:
        """Whether a value could say who someone is. Numbers, dates and short codes do not, unless their field does."""
        if not isinstance(value, str):
            return isinstance(value, bytes) and len(value) != 16  # a UUID
        if _CONTACT.search(value):
            return True
        has_word = any(len(word) > 3 or not word.isupper() for word in _WORD.findall(value))
        return has_word and not _HEX.fullmatch(value) and value not in self.constants

    def is_named(self, path: str, value: object) -> bool:
        """Whether a value is personal because of its field."""
        is_id = type(value) in (int, LongInt) or isinstance(value, UUID) or (isinstance(value, str) and value.isdigit())
        return self._is_named(path, is_id)

    def _judge(self, path: str, is_id: bool) -> bool:
        path = path.casefold()
        if _has_personal_name(path) or _is_within(path, self._contacts | self._unknown):
            return True
        if is_id:
            return not self._joins and _is_within(path, self._blanked)
        holds_subject = any(each.startswith(f"{path}.") for each in self._subjects)  # as text that holds JSON
        return holds_subject or _is_within(path, self._blanked | self._subjects)

    def _is_identifying(self, path: str) -> bool:
        return _has_personal_name(path.casefold()) or _is_within(path.casefold(), self._subjects | self._unknown)

    def is_hidden(self, path: str, value: object, *, is_revoked: bool) -> bool:
        """Whether a revoked row's value is hidden, or a live row's would be if the row were revoked."""
        if self.is_named(path, value):
            return True
        return path in self._open_paths and self._may_tell(value) and (not is_revoked or _form(value) in self._rare)

    def is_hidden_everywhere(self, path: str, text: str, *, is_revoked: bool) -> bool:
        """Whether a hidden text is so in every field and row. A note that says "refund" hides no kind of payment."""
        if text.strip().isdigit():
            return False
        if self._identifies(path) or _CONTACT.search(text):
            return True
        return _form(text) in self._rare if is_revoked else not self.is_named(path, text)

    def is_unknown(self, path: str) -> bool:
        return _is_within(path.casefold(), self._unknown)

    def walk(self, value: Any, path: str, visit: _Visit) -> Any:
        """Do as :func:`walk` does, and also go into text that holds JSON."""

        def inside(path: str, value: Any) -> Any:
            is_json = isinstance(value, str) and value.startswith(('{"', '["', '[{"')) and "\\" not in value
            return _walk_json(value, path, visit) if is_json and not self.is_named(path, value) else visit(path, value)

        return walk(value, path, inside)


def _has_personal_name(path: str) -> bool:
    return _PERSONAL_NAME.fullmatch(re.sub(r"[\W_]", "", path.rpartition(".")[2])) is not None


def _is_within(path: str, fields: Collection[str]) -> bool:
    return any(leads_into(path, name) for name in fields)


def _form(value: object) -> str:
    """Give what two texts share if they differ only in letter case or, unless they are addresses, in their numbers."""
    if not isinstance(value, str):
        return str(hash(value))
    return (value if _CONTACT.search(value) else _DIGITS.sub("0", value)).strip().casefold()


def may_have_text(column: pa.ChunkedArray) -> bool:
    kind = column.type
    is_bytes = pa.types.is_binary(kind) or pa.types.is_large_binary(kind)
    return is_text(kind) or is_bytes or pa.types.is_nested(kind) or isinstance(kind, pa.BaseExtensionType)


def walk(value: Any, path: str, visit: _Visit) -> Any:
    """Copy a value, with what ``visit`` makes of each plain value in it, and of each key that is an address."""
    if isinstance(value, Mapping):
        return {
            visit(path, key) if "@" in str(key) else key: walk(inner, _step(path, key), visit)
            for key, inner in value.items()
        }
    if type(value) in (list, tuple, set):
        return type(value)(walk(inner, path, visit) for inner in value)
    return value if value is None or not isinstance(value, Hashable) else visit(path, value)


def _walk_json(text: str, path: str, visit: _Visit) -> str:
    """Change the texts in some JSON, and leave all else as it is spelt."""
    inner = path

    def changed(match: re.Match[str]) -> str:
        nonlocal inner
        if match[2] and "@" not in match[1]:
            inner = f"{path}.{match[1]}"
            return match[0]
        return f'"{visit(inner, match[1])}"{match[2] or ""}'

    return _JSON_TEXT.sub(changed, text)


def _step(path: str, key: object) -> str:
    return path if "@" in str(key) else f"{path}.{key}"
