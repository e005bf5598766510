"""Filter criteria: their fields, their checks, and loading them from objects, JSON or YAML.

A misread file could switch a mask off, so doubt is an error.
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

import yaml

from airflow_provider_dgs.filtering.conditions import NUMBER, Pattern
from airflow_provider_dgs.filtering.paths import loosely
from airflow_provider_dgs.model.documents import TOO_DEEP, NotJsonError, from_json, read_text
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.tables import is_tracking

_MAX_CRITERIA = 2000
_ACTIONS = ("ALLOW", "DISCARD", "REPLACE", "REMOVE")
_LIMITS = ("min", "max", "equals")
_FIELDS = ("filterID", "cardinality", "type", "source", "tag", "pattern", "replacement", *_LIMITS, "action")
_REQUIRED = ("filterID", "cardinality", "type", "action")
_MAX_NAME, _MAX_TEXT, _MAX_DIGITS = 250, 10_000, 100
_MAX_FIELDS = 100  # in one criterion, counting those that it merges in, however often
_YAML = "tag:yaml.org,2002:"


@dataclass(frozen=True, kw_only=True)
class Criterion:
    filter_id: str
    cardinality: Decimal
    item_type: str
    action: str
    source: str | None
    #: Stands for every field that has it, in place of ``source``.
    tag: str | None
    pattern: Pattern | None
    #: The replacement, as the pattern takes it.
    rewrite: str | None
    limits: Mapping[str, Decimal]
    #: As JSON, from which :func:`parse` gives the same criterion again.
    definition: dict[str, Any]

    def __str__(self) -> str:
        field = (f" on {self.source!r}" if self.source else "") + (f" by the tag {self.tag!r}" if self.tag else "")
        return f"Criterion {self.definition['cardinality']} of filter {self.filter_id!r} ({self.action}{field})"

    @property
    def is_unconditional(self) -> bool:
        return self.pattern is None and not self.limits

    def is_for(self, tags: Collection[str]) -> bool:
        """Whether the criterion's tag, which may end in ``*``, is among these folded tags."""
        wanted = (self.tag or "").casefold()
        size = len(wanted) - 1 if wanted.endswith("*") else None
        return bool(wanted) and any(tag[:size] == wanted[:size] for tag in tags)

    @property
    def is_contradictory(self) -> bool:
        if (equals := self.limits.get("equals")) is None:
            return False
        return not self.limits.get("min", equals) <= equals <= self.limits.get("max", equals)


def parse(given: object) -> list[Criterion]:
    """Check one criterion or a list, and sort the criteria by cardinality. Those that tie keep their order."""
    entries = [given] if isinstance(given, Mapping) else given
    if not isinstance(entries, Sequence) or isinstance(entries, (str, bytes)) or not entries:
        raise InvalidError(f"Give one criterion, or a list of them. Each has the fields {', '.join(_REQUIRED)}.")
    if len(entries) > _MAX_CRITERIA:
        raise InvalidError(f"There are more than {_MAX_CRITERIA:,} criteria. Load fewer filters at a time.")
    found = []
    for number, entry in enumerate(entries, 1):
        try:
            found.append(_criterion(entry))
        except InvalidError as error:
            raise InvalidError(f"Criterion number {number}{_known_as(entry)}: {error}.") from None
    _refuse_lookalikes(found)
    return sorted(found, key=lambda criterion: criterion.cardinality)


def by_tags(criteria: Sequence[Criterion], tags: Mapping[str, Collection[str]]) -> list[Criterion]:
    """Replace each criterion that names a tag by one for each field with that tag. ``tags`` are folded."""
    found = []
    for criterion in criteria:
        fields = [name for name, field_tags in tags.items() if criterion.is_for(field_tags)]
        found += [replace(criterion, source=name) for name in fields] or [criterion]
    return found


def _refuse_lookalikes(criteria: list[Criterion]) -> None:
    """Refuse filter ids that look alike, since a slip in one would take its criterion out of the filter."""
    spellings: dict[str, str] = {}
    for number, name in enumerate((criterion.filter_id for criterion in criteria), 1):
        if (first := spellings.setdefault(loosely(name), name)) != name:
            raise InvalidError(
                f"Criterion number {number}: field 'filterID' is {name!r}, and an earlier one has {first!r}. "
                "Spell them the same, or give the filters clearly different ids."
            )


def _known_as(entry: object) -> str:
    fields = entry if isinstance(entry, Mapping) else {}
    known = [
        f"{name} {str(value)[:60]!r}"
        for name in ("filterID", "cardinality")
        if isinstance(value := fields.get(name), (str, Decimal)) or (isinstance(value, int) and abs(value) < 10**20)
    ]
    return f" ({', '.join(known)})" if known else ""


@contextmanager
def _field(name: str) -> Iterator[None]:
    try:
        yield
    except InvalidError as error:
        raise InvalidError(f"field {name!r} {error}") from None


def _criterion(entry: object) -> Criterion:
    fields = _checked_fields(entry)
    _check_together(fields)
    with _field("pattern"):
        pattern = Pattern(fields["pattern"]) if "pattern" in fields else None
    with _field("replacement"):
        rewrite = pattern.rewrite(fields["replacement"]) if pattern and "replacement" in fields else None
    return Criterion(
        filter_id=fields["filterID"],
        cardinality=fields["cardinality"],
        item_type=fields["type"],
        action=fields["action"],
        source=fields.get("source"),
        tag=fields.get("tag"),
        pattern=pattern,
        rewrite=rewrite,
        limits={name: fields[name] for name in _LIMITS if name in fields},
        definition={name: _plain(value) if isinstance(value, Decimal) else value for name, value in fields.items()},
    )


def _checked_fields(entry: object) -> dict[str, Any]:
    if not isinstance(entry, Mapping):
        raise InvalidError(f"it is not an object with the fields {', '.join(_REQUIRED)}")
    # A misspelt condition would otherwise widen the criterion, or switch a mask off.
    for name in (str(name)[:60] for name in entry if name not in _FIELDS):
        close = get_close_matches(name.lower(), _FIELDS, 1)
        advice = f"Write {close[0]!r}" if close else f"The fields are {', '.join(_FIELDS)}"
        raise InvalidError(f"field {name!r} is unknown. {advice}")
    fields = {}
    for name in _FIELDS:
        with _field(name):
            if entry.get(name) is not None:
                fields[name] = _value(name, entry[name])
            elif name in _REQUIRED:
                raise InvalidError("is required")
    return fields


def _value(name: str, value: object) -> str | Decimal:
    if name == "cardinality" or name in _LIMITS:
        return _number(value)
    if isinstance(value, bool) or not isinstance(value, (str, int, Decimal)):
        raise InvalidError("must be text. Put it in quotes")
    text = value if isinstance(value, str) else str(_number(value))
    if name == "action":
        if (text := text.strip().upper()) not in _ACTIONS:
            raise InvalidError(f"must be one of {', '.join(_ACTIONS)}")
    elif name in ("filterID", "type", "tag"):
        if not (0 < len(text) <= _MAX_NAME and text.isprintable() and text == text.strip()):
            raise InvalidError(f"must be 1 to {_MAX_NAME} printable characters, with no space at either end")
    elif len(text) > _MAX_TEXT or re.search("[\0\ud800-\udfff]", text):
        raise InvalidError(f"must be text of at most {_MAX_TEXT:,} characters")
    elif not text and name != "replacement":
        raise InvalidError("is empty. Give it a value, or leave it out")
    return text


def _number(value: object) -> Decimal:
    is_short = not isinstance(value, int) or abs(value) < 10**_MAX_DIGITS
    text = str(value).strip() if isinstance(value, (str, int, float, Decimal)) and is_short else ""
    if len(text) > _MAX_DIGITS or not re.fullmatch(NUMBER, text) or abs(Decimal(text).adjusted()) >= _MAX_DIGITS:
        raise InvalidError(f"must be a number such as 1200 or -0.5, of fewer than {_MAX_DIGITS} digits")
    return Decimal(text)


def _plain(number: Decimal) -> int | float | str:
    """A JSON number where every reader gets it back exactly, and otherwise text."""
    if number == int(number):
        return int(number) if abs(int(number)) <= 2**53 else str(number)
    return float(number) if Decimal(repr(float(number))) == number else str(number)


def _check_together(fields: Mapping[str, Any]) -> None:
    action = fields["action"]
    if "tag" in fields:
        if "source" in fields or len(fields["tag"].split()) > 1:
            raise InvalidError("field 'tag' is one tag, in place of 'source'. Write a criterion for each")
        fields = {**fields, "source": "tagged"}
    needs = {"REPLACE": ("source", "pattern", "replacement"), "REMOVE": ("source",)}.get(action, ())
    if missing := [name for name in needs if name not in fields]:
        hint = '. To replace the whole value, use ".*"' if missing[0] == "pattern" else ""
        raise InvalidError(f"field {missing[0]!r} is required for {action}{hint}")
    if "replacement" in fields and "pattern" not in fields:
        raise InvalidError("field 'replacement' needs a 'pattern'")
    if "replacement" in fields and action == "ALLOW":
        raise InvalidError("field 'replacement' would be ignored, since ALLOW changes nothing. Use REPLACE")
    if "source" not in fields and (conditions := [name for name in ("pattern", *_LIMITS) if name in fields]):
        raise InvalidError(f"field 'source' is required, to say what {conditions[0]!r} applies to")
    if is_tracking(fields.get("source", "").partition(".")[0]):
        raise InvalidError("field 'source' names a tracking field. Criteria apply to data fields only")
    if "min" in fields and "max" in fields and fields["min"] > fields["max"]:
        raise InvalidError("field 'min' is greater than 'max', so nothing could match")


def checked_criteria(given: object, log: Any) -> list[Criterion]:
    where = ""
    try:
        if isinstance(given, (str, os.PathLike)):
            where = f"{os.fspath(given)}: "
            given = criteria_in(read_text(given), only_json=os.fspath(given).lower().endswith(".json"))
        criteria = parse(given)
    except InvalidError as error:
        raise InvalidError(f"{where}{error} No filter was changed.") from None
    for criterion in criteria:
        if criterion.is_contradictory:
            log.warning(f"{criterion} can never match, because its equals lies outside its min and max.")
    return criteria


def criteria_in(text: str, *, only_json: bool = False) -> Any:
    try:
        return from_json(text)
    except NotJsonError:
        if only_json:
            raise
    return _from_yaml(text)


class _Loader(yaml.SafeLoader):
    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        # YAML would drop the "!word" that a value begins with.
        if getattr(event, "tag", None) not in (None, f"{_YAML}str", f"{_YAML}int", f"{_YAML}float"):
            raise InvalidError(f"Line {event.start_mark.line + 1} has a value that begins with !. Put it in quotes.")
        return super().compose_node(parent, index)


def _from_yaml(text: str) -> list[Any]:
    """Read criteria from YAML's nodes, so that ``007`` and ``no`` stay text and aliases do not expand in depth."""
    try:
        documents = list(yaml.compose_all(text, _Loader))
    except RecursionError:
        raise InvalidError(TOO_DEEP) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InvalidError(
            f"Line {line} is not valid YAML: {error.problem}. Indent with spaces, and put patterns and replacements "
            "in single quotes."
        ) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        if isinstance(error, InvalidError):
            raise
        raise InvalidError("It has a character that YAML does not allow. Save it as plain UTF-8 text.") from None
    filled = [each for each in documents if each.value != ""]
    nodes = [node for each in filled for node in (each.value if isinstance(each, yaml.SequenceNode) else [each])]
    return [
        _yaml_fields(node, []) if isinstance(node, yaml.MappingNode) else None for node in nodes[: _MAX_CRITERIA + 1]
    ]


def _yaml_fields(node: yaml.Node, seen: list[yaml.Node]) -> dict[str, Any]:
    written: dict[str, Any] = {}
    merged: dict[str, Any] = {}
    for key, value in node.value:
        seen.append(key)
        where = f"Line {key.start_mark.line + 1}"
        if len(seen) > _MAX_FIELDS or not isinstance(key, yaml.ScalarNode):
            raise InvalidError(f"{where} is not part of a criterion, which is a few fields with one value each.")
        if key.tag == f"{_YAML}merge":
            others = value.value if isinstance(value, yaml.SequenceNode) else [value]
            if len(others) > _MAX_FIELDS or not all(isinstance(other, yaml.MappingNode) for other in others):
                raise InvalidError(f"{where} merges something other than a few criteria.")
            for other in others:
                merged = _yaml_fields(other, seen) | merged
        elif key.value in written:
            raise InvalidError(f"{where} gives the field {key.value[:60]!r} again. Start each criterion with a dash.")
        else:
            written[key.value] = _yaml_scalar(value, f"{where}: field {key.value[:60]!r}")
    return merged | written


def _yaml_scalar(node: yaml.Node, where: str) -> str | list[None] | None:
    if not isinstance(node, yaml.ScalarNode):
        return []  # checking the criterion refuses it, and says which criterion that is
    if node.tag != f"{_YAML}null":
        return str(node.value)
    if not node.value:
        raise InvalidError(f"{where} has no value. If that begins with # or &, put it in quotes.")
    return None
