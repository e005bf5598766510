"""Parse DQDL, and check what each type of rule takes. Each error gives its line and column."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.quality.file_options import FILE_TYPES, FileOptions
from airflow_provider_dgs.quality.rules import (
    Condition,
    DqdlRule,
    Formula,
    Function,
    Keyword,
    Now,
    RuleError,
    Ruleset,
    Size,
    Value,
)

_MAX_BYTES, _MAX_RULES, _MAX_DEPTH = 2**18, 2000, 30
_PIECES = re.compile(r'"(?:\\.|[^"\\])*"|#[^\n]*|[()"]', re.DOTALL)
_WORDS = {"STRING": "text in double quotes", "NAME": "a name", "NUMBER": "a number", "VARIABLE": "a $constant"}
_WORDS |= {"_AND": "'and'", "_JOIN": "'and'", "$END": "the end"}
_KEYS = {"metadata": ("Version",), "sources": ("Primary", "AdditionalDataSources")}


class _Shape(NamedTuple):
    """What a type of rule takes."""

    fewest: int
    most: int
    #: The kinds of condition. With None among them, it may have none.
    kinds: tuple[str | None, ...]
    has_where: bool = True
    has_threshold: bool = False

    @property
    def counts(self) -> str:
        return str(self.fewest) if self.fewest == self.most else f"{self.fewest} to {self.most}"


_NUMBER, _NONE, _MANY = ("number",), (None,), 32
_TYPES = {
    "RowCount": _Shape(0, 0, _NUMBER),
    "ColumnCount": _Shape(0, 0, _NUMBER, False),
    **dict.fromkeys(("ColumnExists", "ColumnNamesMatchPattern"), _Shape(1, 1, _NONE, False)),
    "IsComplete": _Shape(1, 1, _NONE),
    "Uniqueness": _Shape(1, _MANY, _NUMBER),
    **dict.fromkeys(("IsUnique", "IsPrimaryKey"), _Shape(1, _MANY, _NONE)),
    **dict.fromkeys(("Completeness", "UniqueValueRatio", "DistinctValuesCount", "Entropy"), _Shape(1, 1, _NUMBER)),
    **dict.fromkeys(("Sum", "Mean", "StandardDeviation", "Variance", "ColumnLength"), _Shape(1, 1, _NUMBER)),
    "ColumnCorrelation": _Shape(2, 2, _NUMBER),
    "ColumnValues": _Shape(1, 1, ("number", "text", "date"), True, True),
    "ColumnDataType": _Shape(1, 1, ("text",), True, True),
    "DataFreshness": _Shape(1, 1, ("duration",)),
    "CustomSql": _Shape(1, 1, ("number", None), False, True),
    **dict.fromkeys(("ReferentialIntegrity", "AggregateMatch"), _Shape(2, 2, _NUMBER, False)),
    **dict.fromkeys(("RowCountMatch", "SchemaMatch"), _Shape(1, 1, _NUMBER, False)),
    "DatasetMatch": _Shape(2, 3, _NUMBER, False),
    "DetectAnomalies": _Shape(1, 1 + _MANY, _NONE, False),
    "FileFreshness": _Shape(0, 1, ("date", "text"), False, True),
    "FileSize": _Shape(0, 1, ("size",), False, True),
    "FileUniqueness": _Shape(0, 1, _NUMBER, False),
    "FileMatch": _Shape(0, 2, ("text", None), False),
}
_ANALYZERS = {name: shape for name, shape in _TYPES.items() if "number" in shape.kinds and name not in FILE_TYPES}
_ANALYZERS |= {"AllStatistics": _Shape(1, 1, _NONE)}
#: The metrics that ``DetectAnomalies`` takes, by their lower case: AWS spells one "CustomSQL" there.
_WATCHED = {name.lower(): name for name in _ANALYZERS if name not in ("AllStatistics", "ColumnValues")}
_UNITS = ("B", "KB", "MB", "GB", "TB")


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("dqdl.lark").read_text(encoding="utf-8")
    return Lark(grammar.replace("RULE_TYPES", "|".join(_TYPES)), parser="lalr", propagate_positions=True)


def parse(text: object) -> Ruleset:
    """Parse a ruleset, and refuse one with a rule that could never be judged."""
    if not isinstance(text, str) or len(text) > _MAX_BYTES:
        raise InvalidError(f"A ruleset is text of at most {_MAX_BYTES // 1024} KB.")
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    _look_over(text)
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        raise _unexpected(error, text) from None
    return _Builder(text, tree).ruleset()


def _error_in(text: str, position: int, message: str) -> InvalidError:
    line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
    return InvalidError(f"Line {line}, column {column}: {message}")


def _look_over(text: str) -> None:
    """Refuse odd characters, deep nesting and open quotes, of which the parser would say nothing useful."""
    if odd := re.search("[\0\ud800-\udfff]", text):
        raise _error_in(text, odd.start(), "This is no character of text. Save the file as UTF-8.")
    depth, spanning = 0, None
    for piece in _PIECES.finditer(text):
        if (depth := depth + (piece[0] == "(") - (piece[0] == ")")) > _MAX_DEPTH:
            raise _error_in(text, piece.start(), f"This is nested more than {_MAX_DEPTH} levels deep.")
        spanning = spanning or (piece if piece[0][0] == '"' and "\n" in piece[0] else None)
        if piece[0] == '"':  # a quote that is missing earlier pairs all later ones wrongly
            raise _error_in(text, (spanning or piece).start(), "A quote is not closed, probably this one.")


def _unexpected(error: Any, text: str) -> InvalidError:
    is_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    position = len(text.rstrip()) if is_end else error.pos_in_stream
    found = "The ruleset ends too early" if is_end else f"{text[position:].split()[0][:30]!r} does not belong here"
    names = error.accepts if isinstance(error, UnexpectedToken) else error.allowed
    wanted = sorted({_WORDS.get(name) or repr(_parser().get_terminal(name).pattern.value) for name in names or ()})
    advice = f"Expected {', '.join(wanted)}." if 0 < len(wanted) < 9 else "Check for a missing comma, quote or bracket."
    return _error_in(text, position, f"{found}. {advice}")


class _Builder:
    def __init__(self, text: str, tree: Tree[Token]) -> None:
        self._text = text
        self._sections: dict[str, Any] = {}
        constants: dict[str, Any] = {}
        section: Any
        for section in tree.children:
            if section.data == "constant":
                name, value = section.children
                if name in constants or name[0] in "._":
                    raise _error_at(name, "A constant is defined only once, and its name does not begin with . or _.")
                constants[str(name)] = value.children if isinstance(value, Tree) else value
            elif self._sections.setdefault(section.data, section) is not section:
                raise _error_at(section, "This section is there twice. Merge them.")
            for entry in section.children[0].children if section.data in _KEYS else ():
                if _text_of(entry.children[0]) not in _KEYS[section.data]:
                    raise _error_at(entry, f"The key must be {' or '.join(_KEYS[section.data])}.")
        _refuse_nesting(constants)
        self._conditions = _Conditions(constants)

    def _listed(self, section: str) -> list[Any]:
        found = self._sections[section].children if section in self._sections else []
        if len(found) > _MAX_RULES:
            raise _error_at(found[_MAX_RULES], f"A ruleset has at most {_MAX_RULES:,} rules.")
        return list(found)

    def ruleset(self) -> Ruleset:
        defaults = {key: value for each in self._listed("defaults") for key, value in _labels(each, {}).items()}
        rules = [replace(rule, labels={**defaults, **rule.labels}) for rule in map(self._any, self._listed("rules"))]
        found = Ruleset(rules, [self._rule(each, _ANALYZERS) for each in self._listed("analyzers")])
        if not (found.rules or found.analyzers):
            raise InvalidError('Line 1, column 1: There is no rule. Write Rules = [ IsComplete "id" ].')
        return found

    def _source(self, tree: Any) -> str:
        return self._text[tree.meta.start_pos : tree.meta.end_pos]

    def _any(self, tree: Any) -> DqdlRule:
        if tree.data == "rule":
            return self._rule(tree, _TYPES)
        if tree.data != "group":
            return DqdlRule(
                self._source(tree), "or" if tree.data == "any" else "and", parts=tuple(map(self._any, tree.children))
            )
        inner = self._any(tree.children[0])
        return (
            replace(inner, labels=_labels(tree.children[1].children[0], inner.labels)) if tree.children[1:] else inner
        )

    def _rule(self, tree: Any, types: Mapping[str, _Shape]) -> DqdlRule:
        name, *rest = tree.children
        if (shape := types.get(name)) is None:
            close = get_close_matches(name[:60], list(types), 1, 0.5)
            what = "rule" if types is _TYPES else "analyzer"
            raise _error_at(
                name, f"There is no {what} {name[:60]!r}." + (f" Did you mean {close[0]}?" if close else "")
            )
        arguments = [self._conditions.text(each) for each in rest if isinstance(each, Token)]
        if not shape.fewest <= len(arguments) <= shape.most:
            wrong = f"{name} takes {shape.counts} names, and has {len(arguments)}."
            raise _error_at(name, f"{wrong} Is a comma missing after it?")
        rule = DqdlRule(self._source(tree), str(name), tuple(arguments))
        for each in (each for each in rest if isinstance(each, Tree)):
            rule = self._with(rule, shape, each, is_analyzer=types is _ANALYZERS)
        if name == "CustomSql" and rule.condition and rule.threshold:
            raise _error_at(name, "CustomSql takes a condition on its number, or a threshold on its rows, not both.")
        if types is _TYPES and rule.condition is None and None not in shape.kinds:
            raise _error_at(name, f"{name} needs a condition, such as > 0.")
        try:
            if name in FILE_TYPES:
                FileOptions.of(rule)
            return _watching(rule) if name == "DetectAnomalies" else rule
        except RuleError as error:
            raise _error_at(name, str(error)) from None

    def _with(self, rule: DqdlRule, shape: _Shape, tree: Any, *, is_analyzer: bool) -> DqdlRule:
        if tree.data == "labels":
            return replace(rule, labels=_labels(tree.children[0], rule.labels))
        if tree.data == "where":
            if not shape.has_where or rule.where or not (where := _text_of(tree.children[0]).strip()):
                raise _error_at(tree, f"{rule.type} takes {'one where, not empty' if shape.has_where else 'no where'}.")
            return replace(rule, where=where)
        if tree.data != "option":
            condition, kinds = self._conditions.of(tree), [] if is_analyzer else list(filter(None, shape.kinds))
            if condition.kind not in kinds and not (condition.kind is None and rule.type == "ColumnValues"):
                raise _error_at(
                    tree, f"{rule.type} takes " + (f"a {' or '.join(kinds)} here." if kinds else "no condition here.")
                )
            return replace(rule, condition=condition)
        name, given = tree.children
        if given.data != "strings":
            condition = self._conditions.of(given)
        elif name == "filterOrder":
            condition = Condition("=", (",".join(map(_text_of, given.children)),), False, "text")
        else:
            raise _error_at(given, "Only filterOrder takes a list.")
        if name == "threshold":
            if not shape.has_threshold or rule.threshold or condition.kind != "number":
                raise _error_at(
                    tree, f"{rule.type} takes {'one threshold, a number' if shape.has_threshold else 'no threshold'}."
                )
            return replace(rule, threshold=condition)
        if (condition.test, condition.negated) != ("=", False) or name in rule.options:
            raise _error_at(tree, f'Give this once, as in with {name[:60]} = "value".')
        return replace(rule, options={**rule.options, str(name): str(condition.values[0])})


def _watching(rule: DqdlRule) -> DqdlRule:
    """Turn ``DetectAnomalies`` into the rule that measures its metric."""
    metric, *names = rule.arguments
    if metric.lower() == "columnvalues":
        raise RuleError("A column's least and greatest value are rows' values, which are not kept. Watch its Mean.")
    if (kind := _WATCHED.get(metric.lower())) is None:
        raise RuleError(f"DetectAnomalies takes one of {', '.join(_WATCHED.values())}.")
    if rule.options:
        raise RuleError("DetectAnomalies takes no tags.")
    if not (shape := _TYPES[kind]).fewest <= len(names) <= shape.most:
        raise RuleError(f"{kind} takes {shape.counts} names after it, and has {len(names)}.")
    watched = replace(rule, type=kind, arguments=tuple(names), detects_anomalies=True)
    if kind != "ColumnLength":
        return watched
    ends = replace(watched, text="The shortest", type="MinimumLength"), replace(watched, text="The longest")
    return replace(rule, type="and", parts=ends)


def _refuse_nesting(constants: Mapping[str, list[Token] | Token]) -> None:
    """Refuse a constant that names another. Within quotes, the name would silently stay as it is written."""
    for token in (each for value in constants.values() for each in (value if isinstance(value, list) else [value])):
        named = {each.rstrip(".") for each in re.findall(r"\$([A-Za-z0-9_.]+)", token)}
        if token.type == "VARIABLE" or named & constants.keys():
            raise _error_at(token, "A constant cannot use another constant. Write its text out.")


def _labels(pairs: Any, earlier: Mapping[str, str]) -> dict[str, str]:
    labels = dict(earlier)
    for pair in pairs.children:
        key, value = map(_text_of, pair.children)
        if key in labels:
            raise _error_at(pair, f"The label {key[:60]!r} is there twice. Keep one.")
        labels[key] = value
    return labels


_KINDS = {Decimal: "number", Function: "number", Formula: "number", str: "text", date: "date", Now: "date"}
_KINDS |= {timedelta: "duration", Size: "size"}
_TIME = re.compile(r"\d\d?:\d\d( [AP]M)?")


def _error_at(where: Any, message: str) -> InvalidError:
    place = where if isinstance(where, Token) else where.meta
    return InvalidError(f"Line {place.line}, column {place.column}: {message}")


def _text_of(token: str, *, in_list: bool = False) -> str:
    """Give the text inside a quoted token. Backslashes stay, for regular expressions, except in lists."""
    return re.sub(
        r"\\(.)", lambda pair: pair[1] if in_list or pair[1] == '"' else pair[0], token[1:-1], flags=re.DOTALL
    )


def _kind(value: Value) -> str | None:
    return None if value is Keyword.NULL else _KINDS.get(type(value), "text")


class _Conditions:
    """Turns a condition's parse tree into its values, which must be of one kind."""

    def __init__(self, constants: Mapping[str, list[Token] | Token]) -> None:
        self._constants = constants

    def _constant(self, name: Token, kind: type[Any]) -> Any:
        if not isinstance(found := self._constants.get(name[1:]), kind):
            example = '["a", "b"]' if kind is list else '"a"'
            raise _error_at(name, f"Define this before the rules, as in {name[1:61]} = {example}.")
        return found

    def text(self, token: Token) -> str:
        if token.type == "VARIABLE":
            token = self._constant(token, Token)
        return _text_of(token) if token.type == "STRING" else str(token)

    def of(self, tree: Any) -> Condition:
        negated = isinstance(tree.children[0], Token) and tree.children[0].type == "NOT"
        given, test = tree.children[negated:], {"among": "in"}.get(tree.data, str(tree.data))
        if test == "matches":
            return Condition(test, (self.text(given[0]),), negated, "text")
        if test == "comparison":
            sign = str(given.pop(0).children[0])
            test, negated = ("=", True) if sign == "!=" else (sign, False)
        if test == "in" and isinstance(self._constants.get(str(given[0])[1:]), list) and len(given) == 1:
            given = self._constant(given[0], list)
        values = tuple(self._value(each, in_list=test == "in") for each in given)
        kinds = {_kind(each) for each in values if not isinstance(each, Keyword)} or set(map(_kind, values)) - {None}
        if len(kinds) > 1:
            raise _error_at(tree, f"These values are of different kinds: {' and '.join(sorted(map(str, kinds)))}.")
        kind = next(iter(kinds), None)
        is_time = all(isinstance(each, str) and _TIME.fullmatch(each) for each in values)
        if (
            test not in ("=", "in")
            and not is_time
            and (kind == "text" or any(isinstance(each, Keyword) for each in values))
        ):
            raise _error_at(tree, "Text and NULL allow only =, !=, in and matches.")
        return Condition(test, values, negated, kind)

    def _value(self, tree: Any, *, in_list: bool = False) -> Value:
        if isinstance(tree, Token):
            text = _text_of(self._constant(tree, Token) if tree.type == "VARIABLE" else tree, in_list=in_list)
            try:
                return date.fromisoformat(text) if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text) else text
            except ValueError:
                raise _error_at(tree, "There is no such date.") from None
        first, *rest = tree.children
        if tree.data == "keyword":
            return Keyword(first.upper())
        if tree.data in ("number", "amount"):
            return _number(first, rest[0].children[0] if rest else None)
        if tree.data == "call":
            return Now() if (first, rest) == ("now", []) else Function(str(first), tuple(map(self._numeric, rest)))
        signs = [str(each.children[0]) for each in rest[::2]]
        if isinstance(start := self._value(first), Now):
            if signs not in (["+"], ["-"]) or not isinstance(offset := self._value(rest[1]), timedelta):
                raise _error_at(tree, "Write a time as in (now() - 3 days).")
            return Now(start.offset + (offset if signs == ["+"] else -offset))
        return Formula(self._numeric(first, start), tuple(zip(signs, map(self._numeric, rest[1::2]), strict=True)))

    def _numeric(self, tree: Any, known: Value | None = None) -> Value:
        if _kind(value := self._value(tree) if known is None else known) != "number":
            raise _error_at(tree, "This must be a number.")
        return value


def _number(token: Token, unit: str | None) -> Value:
    if len(token) > 38 or (unit and not token.isdigit()) or (unit and unit.islower() and len(token) > 7):
        raise _error_at(token, "A number has at most 38 digits. A duration or a size is a short whole one.")
    if unit is None:
        return Decimal(str(token))
    if unit.islower() and (duration := timedelta(**{str(unit): int(token)})).days < 36_500:
        return duration
    if unit.islower():
        raise _error_at(token, "A duration is less than 100 years.")
    return Size(int(token) * 1024 ** _UNITS.index(unit))
