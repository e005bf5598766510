"""Check what users give the catalog: names, tags and values, and documents, in which each mistake has a position."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from difflib import get_close_matches
from typing import Any, TypeVar, cast

import yaml

from airflow_provider_dgs.catalog.entries import SUBJECT, is_about_rows
from airflow_provider_dgs.model.documents import File, from_json, read_text
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import ForbiddenError, InvalidError
from airflow_provider_dgs.model.subjects import normal_kind

_T = TypeVar("_T")
MAX_BYTES = 2**20
_MAX_DEPTH = 12
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


_MAX_VALUE = 10_000
_NAME = re.compile(r"[^\s=*\"+!-][^\s=*\"]{0,99}")


def checked_name(name: object, what: str) -> str:
    if not (isinstance(name, str) and _NAME.fullmatch(name) and name.isprintable()):
        shown = f" {name[:60]!r}" if isinstance(name, str) else ""
        raise InvalidError(
            f"The {what}{shown} must be 1 to 100 characters without spaces, =, * or quotes, "
            "and not begin with +, - or !."
        )
    return name


def checked_tag(tag: object, entity: Entity | None = None) -> str:
    name = checked_name(tag, "tag")
    if name.casefold().startswith(SUBJECT):
        normal_kind(name[len(SUBJECT) :])
    if is_about_rows(name) and entity and entity.type != "field":
        raise InvalidError(f"The tag {name!r} says what a field holds. Put it on {entity},field=NAME.")
    return name


def checked_text(value: object, what: str) -> str:
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**100):
        value = json.dumps(value)
    elif isinstance(value, Decimal):
        value = str(value)
    if not isinstance(value, str) or len(value) > _MAX_VALUE or re.search("[\0\ud800-\udfff]", value):
        raise InvalidError(f"{what} must be a number, or text of at most {_MAX_VALUE:,} characters.")
    return value


class Text(str):
    """A document itself, where a plain string would be the path of its file."""


class _Lined(dict[str, Any]):
    lines: dict[str, int]


class _LinedList(list[Any]):
    lines: list[int]


class _PlacedError(InvalidError):
    pass


class Part:
    """A value in a document, with its position."""

    def __init__(self, value: Any, path: str = "", line: int | None = None) -> None:
        self.value, self._path, self._line = value, path, line

    def error(self, message: object) -> InvalidError:
        where = filter(None, (f"line {self._line}" if self._line else "", self._path))
        return _PlacedError(f"At {', '.join(where) or 'the top'}: {message}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except (_PlacedError, ForbiddenError):
            raise
        except InvalidError as error:
            raise self.error(error) from None

    def checked(self, check: Callable[[Any], _T]) -> _T:
        with self.blamed():
            return check(self.value)

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> Part:
        line = getattr(self.value, "lines", {}).get(key, self._line)
        return Part(self.value.get(key), f"{self._path}.{str(key)[:60]}".lstrip("."), line)

    def pairs(self) -> list[tuple[Any, Part]]:
        if self and not isinstance(self.value, Mapping):
            raise self.error("This must be a mapping of names to values.")
        return [(key, self[key]) for key in self.value or ()]

    def having(self, required: Collection[str], optional: Collection[str] = ()) -> Part:
        known = [*required, *optional]
        if not isinstance(self.value, Mapping):
            raise self.error(f"This must be a mapping with the keys {', '.join(known)}.")
        for key in self.value:
            if key not in known:
                close = get_close_matches(str(key)[:60].lower(), known, 1)
                advice = f"Write {close[0]!r}" if close else f"The keys are {', '.join(known)}"
                raise self[key].error(f"This key is unknown. {advice}.")
        if missing := [key for key in required if self.value.get(key) is None]:
            raise self.error(f"{missing[0]!r} is required.")
        return self

    def each(self, most: int = 10**9) -> Iterator[Part]:
        """Yield the parts of a list. A single text counts as a list of one."""
        values = [self.value] if isinstance(self.value, str) else self.value if self else []
        if not isinstance(values, (list, tuple)) or len(values) > most:
            raise self.error("This must be a list" + (f" of at most {most:,} entries." if most < 10**9 else "."))
        lines = getattr(values, "lines", None)
        for number, value in enumerate(values):
            yield Part(value, f"{self._path}[{number}]", lines[number] if lines else self._line)

    def text(self, default: str = "", most: int = 2000) -> str:
        if not self:
            return default
        if not isinstance(self.value, str) or len(self.value) > most or not "".join(self.value.split()).isprintable():
            raise self.error(f"This must be text of at most {most:,} characters.")
        return self.value.strip()

    def flag(self, *, default: bool = False) -> bool:
        if self and (truth := _TRUTHS.get(str(self.value).lower())) is None:
            raise self.error("This must be true or false.")
        return bool(truth) if self else default

    def whole(self, default: int, low: int, high: int) -> int:
        text = str(self.value) if self else str(default)
        if not (text.isascii() and text.removeprefix("-").isdigit() and len(text) < 19 and low <= int(text) <= high):
            raise self.error(f"This must be a whole number from {low:,} to {high:,}.")
        return int(text)


@contextmanager
def opened(given: object, what: str, most: int = MAX_BYTES) -> Iterator[Part]:
    """Open a document from a path, ``Text`` or the data itself. Errors from within say which document it is."""
    is_file = isinstance(given, (str, os.PathLike)) and not isinstance(given, Text)
    try:
        if is_file:
            given = read_text(cast(File, given), most)
        yield Part(_parsed(given, most) if isinstance(given, str) else given)
    except InvalidError as error:
        kind = InvalidError if isinstance(error, _PlacedError) else type(error)
        raise kind(f"The {what} was refused, and nothing was changed. {error}") from None


def _parsed(text: str, most: int) -> Any:
    if len(text) > most:
        raise InvalidError(f"It is larger than {most // 1024:,} KB. Split it.")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    start = text[:1000].lstrip()
    if start[:1] == "[" or (start[:1] == "{" and start[1:].lstrip()[:1] in ('"', "}")):
        return from_json(text)
    if len(text) > MAX_BYTES:
        raise InvalidError(f"YAML may have at most {MAX_BYTES // 1024} KB. Write it as JSON.")
    try:
        return _from_events(yaml.parse(text, yaml.SafeLoader))
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = f"Line {mark.line + 1}, column {mark.column + 1}" if mark else "It"
        raise InvalidError(f"{where} is not valid YAML: {error.problem}. Indent with spaces, and quote text.") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InvalidError(f"Line {line} has a character that YAML does not allow. Remove it.") from None
    except (ValueError, OverflowError) as error:
        raise (
            error if isinstance(error, InvalidError) else InvalidError("It has an escape that is no character.")
        ) from None


def _from_events(events: Iterator[Any]) -> Any:
    """Build a YAML document in which scalars stay text, so that ``no`` and ``007`` mean what they say."""
    found = [_value(next(events), events, 0) for event in events if isinstance(event, yaml.DocumentStartEvent)]
    if len(found := [each for each in found if each is not None]) > 1:
        raise InvalidError("It has several documents, between lines of ---. Give one at a time.")
    return found[0] if found else None


def _value(event: Any, events: Iterator[Any], depth: int) -> Any:
    line = event.start_mark.line + 1
    if isinstance(event, yaml.AliasEvent) or (event.tag and not event.tag.startswith("tag:yaml.org")):
        raise InvalidError(f"Line {line} has a value that begins with * or !. Put it in quotes.")
    if depth > _MAX_DEPTH:
        raise InvalidError(f"Line {line} is nested more than {_MAX_DEPTH} levels deep.")
    if isinstance(event, yaml.ScalarEvent):
        return None if not event.style and event.value in ("", "~", "null") else event.value
    values = _LinedList()
    values.lines = []
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        values.lines.append(inner.start_mark.line + 1)
        values.append(_value(inner, events, depth + 1))
    if isinstance(event, yaml.SequenceStartEvent):
        return values
    mapping = _Lined()
    mapping.lines = {}
    for key, value, line in zip(values[::2], values[1::2], values.lines[::2], strict=True):
        if not isinstance(key, str) or key in mapping:
            raise InvalidError(f"Line {line} repeats a key, or has one that is no text. Start each entry with a dash.")
        mapping[key], mapping.lines[key] = value, line
    return mapping
