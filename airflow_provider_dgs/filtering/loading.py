"""Load criteria from objects, JSON or YAML. A misread file could switch a mask off, so doubt is an error."""

from __future__ import annotations

import os
from typing import Any

import yaml

from airflow_provider_dgs.filtering.criteria import MAX_CRITERIA, Criterion, parse
from airflow_provider_dgs.model.documents import TOO_DEEP, NotJsonError, from_json, read_text
from airflow_provider_dgs.model.errors import InvalidError

_MAX_FIELDS = 100  # in one criterion, counting those that it merges in, however often
_YAML = "tag:yaml.org,2002:"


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
        _yaml_fields(node, []) if isinstance(node, yaml.MappingNode) else None for node in nodes[: MAX_CRITERIA + 1]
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
