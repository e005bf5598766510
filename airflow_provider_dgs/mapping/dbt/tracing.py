"""Trace all the columns of a model's SQL in one pass, with the joins between its relations.

sqlglot's own lineage goes through a query once for each column, and does not tell the two sides of a self-join apart.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from sqlglot import exp

from airflow_provider_dgs.mapping.dbt.expressions import strands_of, value_of
from airflow_provider_dgs.mapping.dbt.strands import (
    Equality,
    Mode,
    Pick,
    ResultSql,
    Shape,
    Strand,
    TableUse,
    TracedSql,
    UntraceableError,
    Value,
    either,
)
from airflow_provider_dgs.model.sql_text import statements_in

#: How dbt's name for an ephemeral model's WITH clause begins.
EPHEMERAL = "__dbt__cte__"
#: PostgreSQL cuts longer names.
MAX_NAME = 63
#: A WITH clause is followed anew wherever it is read, so a short query can take very many steps.
_MAX_SELECTS = 5000
_MAX_CHARACTERS = 2_000_000
_BUILT_IN = ("json", "regexp_", "string_to_", "generate_", "each", "skeys", "svals")
_KEYWORDS = ("current_role", "current_schema", "session_user", "user")


class Input(NamedTuple):
    """A relation that a model reads. ``relation`` is None for the model itself, and ``columns`` if they are unknown."""

    relation: str | None
    columns: Sequence[str] | None
    is_loaded: bool = False


#: Finds a relation by its schema and name.
Find = Callable[[str | None, str], Input | None]


class _Clause(NamedTuple):
    query: exp.Expr
    alias: exp.TableAlias
    visible: Mapping[str, _Clause]
    is_recursive: bool


def trace_sql(sql: str, find: Find) -> TracedSql | None:
    """Trace a query. None if that cannot be done."""
    trees = statements_in(sql, "postgres") if len(sql) <= _MAX_CHARACTERS else []
    if len(trees) != 1:
        return None
    tracer = _Tracer(find)
    try:
        tracer.trace.shape = tracer.query(trees[0], {}, None)
    except Exception:  # besides ours, since sqlglot makes trees of many shapes for SQL that a database takes
        return None
    return tracer.trace


def _name(identifier: exp.Expr) -> str:
    return str(identifier.name if identifier.args.get("quoted") else identifier.name.lower())[:MAX_NAME]


def _child(node: exp.Expr, kind: type[exp.Expr]) -> exp.Expr | None:
    """Find a clause by its class, since sqlglot's versions differ on the names of some."""
    return next((each for each in node.args.values() if isinstance(each, kind)), None)


def _renamed(shape: Shape, alias: exp.Expr | None) -> Shape:
    names = [_name(each.this if isinstance(each, exp.ColumnDef) else each) for each in getattr(alias, "columns", ())]
    values = [value for _, value in shape.columns] + ([shape.rest(each) for each in names] if shape.rest else [])
    return Shape((*zip(names, values, strict=False), *shape.columns[len(names) :]), shape.rest)


def _label(node: exp.Expr) -> str:
    """Give the name that PostgreSQL gives a result."""
    while isinstance(node, (exp.Cast, exp.Paren, exp.Window, exp.Filter, exp.Subquery, exp.Select, exp.Bracket)):
        node = node.expressions[0] if isinstance(node, exp.Select) else node.this
    if isinstance(node, (exp.Alias, exp.Column)):
        return _name(node.args.get("alias") or node.this)
    return str(node.sql("postgres").partition("(")[0].lower() if isinstance(node, exp.Func) else "?column?")


class _Tracer:
    def __init__(self, find: Find) -> None:
        self.trace = TracedSql()
        self.loaded: set[int] = set()
        self._find = find
        self._steps = count()

    def query(self, node: exp.Expr, clauses: Mapping[str, _Clause], outer: _Select | None) -> Shape:
        if next(self._steps) > _MAX_SELECTS:
            raise UntraceableError
        if declared := _child(node, exp.With):
            for each in declared.expressions:
                clause = _Clause(each.this, each.args["alias"], clauses, bool(declared.args.get("recursive")))
                clauses = {**clauses, _name(clause.alias.this): clause}
        if isinstance(node, (exp.Subquery, exp.Paren)):
            return self.query(node.this, clauses, outer)
        if isinstance(node, exp.Union):
            return self._union(node, clauses, outer)
        if isinstance(node, exp.SetOperation):
            return self.query(node.this, clauses, outer)
        if isinstance(node, exp.Select):
            return _Select(self, clauses, outer).run(node)
        if isinstance(node, exp.Values):
            return _Select(self, clauses, outer).function(node)
        raise UntraceableError

    def _union(self, node: exp.Expr, clauses: Mapping[str, _Clause], outer: _Select | None) -> Shape:
        branches = [node.expression]
        while isinstance(node := node.this, exp.Union) and not _child(node, exp.With):
            branches.append(node.expression)
        union, shapes = next(self._steps), []
        for number, branch in enumerate([node, *reversed(branches)]):
            start = len(self.trace.uses)
            shapes.append(self.query(branch, clauses, outer))
            for use in self.trace.uses[start:]:
                use.branches[union] = number
        if any(each.rest or len(each.columns) != len(shapes[0].columns) for each in shapes):
            raise UntraceableError
        columns = []
        for stacked in zip(*(each.columns for each in shapes), strict=True):
            values = [value for _, value in stacked]
            is_whole = all(each.strands for each in values)
            columns.append((stacked[0][0], either(values) if is_whole else either(values).optional()))
        return Shape(tuple(columns))

    def table(self, node: exp.Table, clauses: Mapping[str, _Clause]) -> Shape:
        schema, name = _name(node.args["db"]) if node.db else None, _name(node.this)
        clause = None if schema else clauses.get(name)
        found = self._find(schema, name) if not clause or name.startswith(EPHEMERAL) else None
        if found:
            return self._read(found)
        if not clause:
            raise UntraceableError
        visible = clause.visible
        if clause.is_recursive and isinstance(body := clause.query.unnest(), exp.Union):
            # One round shows where the values of any number of rounds can come from, unless they change columns.
            visible = {**visible, name: clause._replace(query=body.this, is_recursive=False)}
        return _renamed(self.query(clause.query, visible, None), clause.alias)

    def _read(self, found: Input) -> Shape:
        use = len(self.trace.uses)
        if found.relation is not None:
            self.trace.uses.append(TableUse(found.relation))
            self.loaded.update([use] if found.is_loaded else [])

        def value(name: str) -> Value:
            return Value() if found.relation is None else Value(frozenset([Strand(use, name)]))

        return Shape(tuple((name, value(name)) for name in found.columns or ()), None if found.columns else value)


class _Select:
    """One SELECT, and the surroundings of its expressions."""

    def __init__(self, tracer: _Tracer, clauses: Mapping[str, _Clause], outer: _Select | None) -> None:
        self.group_keys: frozenset[Strand] = frozenset()
        self.aggregates = False
        self.windows: Mapping[str, exp.Window] = {}
        self._tracer, self._clauses, self._outer = tracer, clauses, outer
        self._trace = tracer.trace
        self._start = len(self._trace.uses)
        self._sources: dict[str, Shape] = {}
        #: What ``*`` stands for, where USING has merged some columns.
        self._all = Shape(())

    def run(self, node: exp.Select) -> Shape:
        before = len(self._trace.equalities)
        if source := _child(node, exp.From):
            self._join(exp.Join(), source.this)
        for join in node.args.get("joins") or ():
            self._join(join, join.this)
        if where := node.args.get("where"):
            self._condition(where.this)
        self.windows = {each.name.lower(): each for each in node.args.get("windows") or ()}
        group, distinct = node.args.get("group"), node.args.get("distinct")
        given = _correlated(self._trace.equalities[before:], self._start)
        self.group_keys = given | self._keys(group.expressions if group else (), node)
        shape = self._results(node)
        if distinct and distinct.args.get("on"):
            pick = Pick(given | self._keys(distinct.args["on"].expressions, node), is_row=True)
            return shape.changed(lambda value: value.picked(pick))
        if group or distinct or self.aggregates:
            self._group(self._start)
        if (limit := node.args.get("limit")) and limit.expression and limit.expression.name == "1":
            return shape.changed(lambda value: value.picked(Pick(given)))
        return shape

    def _group(self, start: int) -> None:
        for use in self._trace.uses[start:]:
            use.is_grouped = True

    def _results(self, node: exp.Select) -> Shape:
        columns: list[tuple[str, Value]] = []
        rest = None
        for each in node.expressions:
            if isinstance(each, exp.Star) or (isinstance(each, exp.Column) and isinstance(each.this, exp.Star)):
                shape = self._source(_name(each.args["table"])) if each.args.get("table") else self._all
                if shape is None:
                    raise UntraceableError
                columns += shape.columns
                rest = _both(rest, shape.rest)
            else:
                value, made = value_of(each, self), each.unalias()
                is_made = value.strands and not isinstance(made, exp.Column)
                columns.append(
                    (_label(each), value._replace(recipe=ResultSql(made, self.column)) if is_made else value)
                )
        return Shape(tuple(columns), rest)

    def _keys(self, keys: Sequence[exp.Expr], node: exp.Select) -> frozenset[Strand]:
        """Trace what rows are grouped by, which may be a result's position or name."""
        found: set[Strand] = set()
        results = self._results(node) if keys else Shape(())
        for key in keys:
            if key.is_int and 0 < int(key.name) <= len(results.columns):
                found |= results.columns[int(key.name) - 1][1].strands
            elif isinstance(key, exp.Column) and not key.table and self._all.get(_name(key.this)) is None:
                found |= (results.get(_name(key.this)) or self.column(key)).strands
            elif not isinstance(key, (exp.Rollup, exp.Cube, exp.GroupingSets)):
                found |= strands_of(key.expressions if isinstance(key, exp.Tuple) else [key], self)
        return frozenset(found)

    # FROM

    def _join(self, join: exp.Join, node: exp.Expr) -> None:
        known, start = set(self._sources), len(self._trace.uses)
        left, right = self._all, self._add(node)
        merged = [_name(each.this if isinstance(each, exp.Column) else each) for each in join.args.get("using") or ()]
        if join.method == "NATURAL":
            merged = [name for name, _ in left.columns if right.get(name)]
        pairs = [(_required(left, name), _required(right, name)) for name in merged]
        self._equate(pairs, is_certain=True)
        if join.side in ("LEFT", "FULL"):
            right = self._loosen(right, set(self._sources) - known, self._trace.uses[start:])
        if join.side in ("RIGHT", "FULL"):
            left = self._loosen(left, known, self._trace.uses[self._start : start])
        shared = [either(pair) if join.side == "FULL" else pair[join.side == "RIGHT"] for pair in pairs]
        others = (each for each in (*left.columns, *right.columns) if each[0] not in merged)
        self._all = Shape((*zip(merged, shared, strict=True), *others), _both(left.rest, right.rest))
        if condition := join.args.get("on"):
            self._condition(condition)

    def _loosen(self, shape: Shape, aliases: set[str], uses: Sequence[TableUse]) -> Shape:
        for use in uses:
            use.is_optional = True
        self._sources.update({alias: self._sources[alias].changed(Value.optional) for alias in aliases})
        return shape.changed(Value.optional)

    def _add(self, node: exp.Expr) -> Shape:
        alias = node.args.get("alias")
        inner = node.this if isinstance(node, (exp.Lateral, exp.Table, exp.Subquery)) else node
        if isinstance(node, exp.Subquery) and isinstance(inner, exp.Table):  # joins in brackets
            nested = _Select(self._tracer, self._clauses, self._outer)
            for join in [exp.Join(), *(inner.args.get("joins") or ())]:
                nested._join(join, join.this or inner)
            self._sources.update(nested._sources)
            shape = nested._all
        elif isinstance(node, exp.Table) and isinstance(inner, exp.Identifier):
            shape = self._tracer.table(node, self._clauses)
        elif isinstance(inner, exp.Query):
            shape = self._tracer.query(inner, self._clauses, self if isinstance(node, exp.Lateral) else self._outer)
        elif isinstance(inner, (exp.Unnest, exp.Values, exp.Func)):
            alias, shape = alias or inner.args.get("alias"), self.function(inner)
        else:
            raise UntraceableError
        name = _name(alias.this) if alias and alias.this else _name(inner) if inner.name else inner.key
        shape = self._sources[name] = _renamed(shape, alias)
        return shape

    def function(self, node: exp.Expr) -> Shape:
        """Trace a list of rows, or a function that gives rows."""
        arguments = [each for each in node.iter_expressions() if not isinstance(each, exp.TableAlias)]
        if isinstance(node, exp.Values):
            stacked = zip(*(row.expressions for row in arguments), strict=True)
            values = (either(value_of(each, self) for each in cells) for cells in stacked)
            return Shape(tuple((f"column{number}", value) for number, value in enumerate(values, 1)))
        if isinstance(node, exp.Anonymous) and not node.name.lower().startswith(_BUILT_IN):
            raise UntraceableError  # the user's own function may read any table
        value = Value(strands_of(arguments, self), is_computed=True).weakened(Mode.DERIVED)
        return Shape((), lambda _: value)

    # Conditions

    def _condition(self, node: exp.Expr, *, is_certain: bool = True) -> None:
        pairs = []
        for each in _conjuncts(node):
            if isinstance(each, exp.Or):
                for side in each.flatten():
                    self._condition(side, is_certain=False)
            elif isinstance(each, exp.Exists):
                self.subquery(each.this)
            elif isinstance(each, exp.In) and each.args.get("query"):
                start = len(self._trace.uses)
                listed = self._tracer.query(each.args["query"], self._clauses, self)
                self._group(start)
                tested = each.this.expressions if isinstance(each.this, exp.Tuple) else [each.this]
                pairs += [(value_of(a, self), b) for a, (_, b) in zip(tested, listed.columns, strict=False)]
            elif isinstance(each, (exp.EQ, exp.LTE)) and each.expression.name == "1" and is_certain:
                self._keep_first(value_of(each.this, self))
            elif isinstance(each, (exp.EQ, exp.NullSafeEQ)):
                pairs.append((value_of(each.this, self), value_of(each.expression, self)))
        self._equate(pairs, is_certain=is_certain)

    def _equate(self, pairs: Sequence[tuple[Value, Value]], *, is_certain: bool) -> None:
        real = [pair for pair in pairs if pair[0].strands and pair[1].strands]
        for pair in real:
            self._trace.equalities.append(Equality(*pair, is_certain, tuple(each for each in real if each != pair)))

    def _keep_first(self, number: Value) -> None:
        """Note a condition such as ``row_number = 1``, which picks one row of each group."""
        for alias, shape in self._sources.items():
            if number.ranks is not None and any(value == number for _, value in shape.columns):
                pick, own = Pick(number.ranks, is_row=True), {value for _, value in shape.columns}
                picked = {value: value.picked(pick) for value in own}
                self._sources[alias] = shape.changed(lambda value, to=picked: to.get(value, value))  # type: ignore[misc]
                self._all = self._all.changed(lambda value, to=picked: to.get(value, value))  # type: ignore[misc]

    # What expressions ask for

    def _levels(self) -> Iterator[_Select]:
        level: _Select | None = self
        while level:
            yield level
            level = level._outer

    def _source(self, alias: str) -> Shape | None:
        return next((level._sources[alias] for level in self._levels() if alias in level._sources), None)

    def column(self, column: exp.Column) -> Value:
        name = _name(column.this)
        if column.table:
            if (shape := self._source(_name(column.args["table"]))) is None:
                raise UntraceableError
            return _whole_row(shape) if isinstance(column.this, exp.Star) else _required(shape, name)
        for level in self._levels():
            if value := level._all.get(name):
                return value
        if shape := self._source(name):
            return _whole_row(shape)
        if rest := next((level._all.rest for level in self._levels() if level._all.rest), None):
            return rest(name)
        if name not in _KEYWORDS:
            raise UntraceableError
        return Value()

    def subquery(self, query: exp.Expr) -> Value:
        start, before = len(self._trace.uses), len(self._trace.equalities)
        shape = self._tracer.query(query, self._clauses, self)
        self._group(start)
        for use in self._trace.uses[start:]:
            use.is_optional = True
        value = either(value for _, value in shape.columns).optional()
        value = value.picked(Pick(_correlated(self._trace.equalities[before:], start)))
        # What it takes from the outer row is picked from no other.
        return value._replace(
            strands=frozenset(e if e.use >= start else e._replace(picks=e.picks[:-1]) for e in value.strands)
        )

    def is_loaded(self, strand: Strand) -> bool:
        return strand.use in self._tracer.loaded


def _conjuncts(node: exp.Expr) -> Iterator[exp.Expr]:
    todo = [node]
    while todo:
        if isinstance(each := todo.pop(), (exp.And, exp.Paren)):
            todo += reversed(list(each.iter_expressions()))
        else:
            yield each


def _correlated(equalities: Sequence[Equality], start: int) -> frozenset[Strand]:
    """Find what a subquery's rows have in common because it is equated with the outer row."""
    sides = (pair for each in equalities if each.is_certain for pair in (each[:2], each[1::-1]))
    fixed = (inner for inner, outer in sides if all(each.use < start for each in outer.strands))
    return frozenset(each for inner in fixed for each in inner.strands if each.use >= start)


def _required(shape: Shape, name: str) -> Value:
    if value := shape.get(name):
        return value
    if shape.rest is None:
        raise UntraceableError
    return shape.rest(name)


def _whole_row(shape: Shape) -> Value:
    values = [value for _, value in shape.columns] + ([shape.rest("")] if shape.rest else [])
    return either(values).weakened(Mode.DERIVED)


def _both(one: Callable[[str], Value] | None, other: Callable[[str], Value] | None) -> Callable[[str], Value] | None:
    if one and other:
        return lambda name: either([one(name), other(name)]).weakened(Mode.DERIVED)
    return one or other
