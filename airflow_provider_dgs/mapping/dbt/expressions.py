"""What one SQL expression keeps of the columns in it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Protocol

from sqlglot import exp

from airflow_provider_dgs.mapping.dbt.strands import Encoding, Mode, Pick, Strand, Value, either

#: These give their first argument, at most in another spelling.
_RESPELLING = (exp.Alias, exp.Paren, exp.Trim, exp.Collate, exp.IgnoreNulls, exp.Order)
_CHOOSING = (exp.Coalesce, exp.Greatest, exp.Least, exp.Distinct)
#: The aggregates and window functions that give one of the values, and those that give them all.
_PICKING = (exp.Min, exp.Max, exp.AnyValue, exp.First, exp.Last, exp.FirstValue, exp.LastValue, exp.NthValue)
_NEIGHBOURING = (exp.Lag, exp.Lead)
_LISTING = re.compile(r"agg\Z|groupconcat")
_ENCODING = re.compile(r"md5\w*|sha\d*|sha\d+digest|digest|hmac|hashtext\w*|uuid_generate_v[35]|concat|concatws|dpipe")
_BLURRING = (exp.Predicate, exp.Connector, exp.Not, exp.Extract, exp.TimestampTrunc, exp.DateTrunc, exp.Length)
_NUMBERING = ("rownumber", "rank", "denserank")
_LOSSY_TYPES = (*exp.DataType.TEMPORAL_TYPES, exp.DataType.Type.BOOLEAN)


class Surroundings(Protocol):
    """The SELECT in which an expression stands."""

    #: What the rows of one group have in common, and whether an aggregate was met.
    group_keys: frozenset[Strand]
    aggregates: bool
    windows: Mapping[str, exp.Window]

    def column(self, column: exp.Column) -> Value: ...

    def subquery(self, query: exp.Expr) -> Value: ...

    def is_loaded(self, strand: Strand) -> bool:
        """Whether a strand starts at a source or a seed."""


def value_of(node: exp.Expr, around: Surroundings) -> Value:
    if isinstance(node, exp.Column):
        return around.column(node)
    if isinstance(node, exp.Query):
        return around.subquery(node)
    if (isinstance(node, _RESPELLING) and node.this) or (
        isinstance(node, exp.Cast) and not node.to.is_type(*_LOSSY_TYPES)
    ):
        return value_of(node.this, around)
    if isinstance(node, (exp.Lower, exp.Upper)):
        value = value_of(node.this, around)
        return value._replace(strands=frozenset(each._replace(case=node.key) for each in value.strands))
    if isinstance(node, exp.Nullif):
        return value_of(node.this, around).optional()
    if isinstance(node, _CHOOSING):
        return either(value_of(each, around) for each in node.iter_expressions())
    if isinstance(node, (exp.Case, exp.If)):
        return _case(node, around)
    if isinstance(node, exp.Window):
        return _window(node, around)
    if _is_aggregate(node):
        around.aggregates = True
        return _aggregate(node, around, Pick(around.group_keys))
    if isinstance(node, (exp.JSONExtract, exp.JSONExtractScalar, exp.JSONBExtract, exp.JSONBExtractScalar)):
        return _nested(node, around)
    return _computed(node, around)


def strands_of(nodes: Iterable[exp.Expr], around: Surroundings) -> frozenset[Strand]:
    return frozenset().union(*(value_of(each, around).strands for each in nodes))


def _function(node: exp.Expr) -> str:
    return str(node.name.lower() if isinstance(node, exp.Anonymous) else node.key)


def _is_aggregate(node: exp.Expr) -> bool:
    if isinstance(node, exp.Bracket):
        return isinstance(node.this.unnest(), (exp.ArrayAgg, exp.Filter))
    return isinstance(node, (exp.AggFunc, exp.Filter, exp.WithinGroup)) or bool(_LISTING.search(_function(node)))


def _computed(node: exp.Expr, around: Surroundings) -> Value:
    parts = either(value_of(each, around) for each in node.iter_expressions())
    if _ENCODING.fullmatch(_function(node)):
        return parts.weakened(Mode.ENCODED)._replace(formula=_formula(node, around))
    is_domain = isinstance(node, exp.SplitPart) and [each.name for each in node.iter_expressions()][1:] == ["@", "2"]
    return parts.weakened(Mode.BLURRED if is_domain or isinstance(node, (*_BLURRING, exp.Cast)) else Mode.DERIVED)


def _formula(node: exp.Expr, around: Surroundings) -> Encoding | None:
    template, inputs = [], []
    for each in node.dfs(prune=lambda part: isinstance(part, exp.Column)):
        if isinstance(each, (exp.Query, exp.Window, exp.AggFunc)):
            return None
        if isinstance(each, exp.Column):
            inputs.append(around.column(each))
        template.append(str(each.this) if isinstance(each, (exp.Literal, exp.DataType)) else _function(each))
    return Encoding(tuple(template), tuple(inputs))


def _case(node: exp.Expr, around: Surroundings) -> Value:
    branches = node.args.get("ifs") or [node]
    results = [*(each.args.get("true") for each in branches), node.args.get("default"), node.args.get("false")]
    tests = {id(each): each for each in (node.this, *(branch.this for branch in branches)) if each}
    value = either(value_of(each, around) for each in results if each).optional()
    asked = Value(strands_of(tests.values(), around)).weakened(Mode.BLURRED)
    return value._replace(strands=value.strands | asked.strands, is_computed=value.is_computed or not value.strands)


def _window(node: exp.Window, around: Surroundings) -> Value:
    named = around.windows.get(node.alias.lower(), node)
    keys = strands_of(node.args.get("partition_by") or named.args.get("partition_by") or (), around)
    if _function(node.this) in _NUMBERING:
        return Value(is_computed=True, ranks=keys)
    return _aggregate(node.this, around, Pick(keys))


def _aggregate(node: exp.Expr, around: Surroundings, pick: Pick) -> Value:
    if isinstance(node, (exp.Filter, exp.IgnoreNulls, exp.RespectNulls)):
        return _aggregate(node.this, around, pick).optional()
    if isinstance(node, exp.Bracket) and (listed := node.find(exp.ArrayAgg)):
        return value_of(listed.this, around).picked(pick)
    if isinstance(node, exp.WithinGroup) and _function(node.this) in ("mode", "percentiledisc"):
        return either(value_of(each.this, around) for each in node.expression.expressions).picked(pick)
    if isinstance(node, (*_PICKING, *_NEIGHBOURING)):
        value = value_of(node.this, around).picked(pick)
        return value.optional() if isinstance(node, _NEIGHBOURING) else value
    parts = Value(strands_of(node.iter_expressions(), around), is_computed=True)
    return (
        parts.weakened(Mode.DERIVED).picked(pick) if _LISTING.search(_function(node)) else parts.weakened(Mode.SUMMARY)
    )


def _nested(node: exp.Expr, around: Surroundings) -> Value:
    """Follow a path into a source's JSON. The purger can search such a field, as ``payload.user``."""
    document, path = value_of(node.this, around), node.expression
    if isinstance(path, exp.JSONPath):
        keys = [str(each.this) if isinstance(each, exp.JSONPathKey) else "" for each in path.expressions[1:]]
    else:  # as in payload #>> '{user,id}'
        keys = path.name.strip("{}").split(",") if path.is_string else []
    is_plain = keys and all(re.fullmatch(r"(?!\d+$)\w+", each) for each in keys)
    if not is_plain or document.is_computed or not all(map(around.is_loaded, document.strands)):
        return document.weakened(Mode.DERIVED)
    return Value(frozenset(each._replace(column=".".join([each.column, *keys])) for each in document.strands))
