"""What the text of users' SQL says: its placeholders, the tables that it reads, and where its columns come from."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.lineage import Node, lineage
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import build_scope, traverse_scope

from airflow_provider_dgs.model.schemas import Kind, weakest
from airflow_provider_dgs.model.sql_text import best_match, sqlglot_silenced, statements_in
from airflow_provider_dgs.stores.sql.tables import Table

_WORD = re.compile(r'(?:("[^"]+"|\w+)\s*\.\s*)?("[^"]+"|\w+)')
_CALL = re.compile(r'\bCALL\s+(?:\S+\.)?("[^"]+"|`[^`]+`|[\w$]+)|("[^"]+"|`[^`]+`|\b[\w$]+)\s*\(', re.IGNORECASE)
#: DuckDB's functions that read the tables which a text names.
_READING_FUNCTIONS = ("query", "query_table")
#: Finds a table by a reference to it.
_FindTable = Callable[[exp.Table], Table | None]
#: A table, its column, how the result comes from that, and whether it still has that column's values.
Behind = tuple[Table, str, Kind, bool]
#: The expressions that give the value of their first argument, or some of its values, at most in another spelling.
_PASSING = (
    *(exp.Paren, exp.Cast, exp.Lower, exp.Upper, exp.Trim, exp.Nullif, exp.Window, exp.Filter, exp.Order, exp.Min),
    *(exp.Max, exp.AnyValue, exp.FirstValue, exp.LastValue, exp.Lag, exp.Lead, exp.ArrayAgg, exp.Explode),
)
#: Those that give the value of any of their arguments.
_PICKING = (exp.Coalesce, exp.Greatest, exp.Least, exp.Distinct, exp.Array)
_NAME = re.compile(r'"([^"]+)"|`([^`]+)`|(\w+)')
#: The SQL's length times its columns, above which tracing would take too long.
_MAX_WORK = 20_000_000
_STRING = r"'(?:[^']|'')*'"
_ESCAPED_STRING = r"'(?:[^'\\]|\\.|'')*'"
_REST = r"""
    | "[^"]*" | `[^`]*` | --[^\n]* | /\*.*?\*/ | \$(?P<tag>(?:[A-Za-z_]\w*)?)\$.*?\$(?P=tag)\$ | ::+
    | (?<![\w\]]):(?P<colon>[^\W\d]\w*) | %\((?P<percent>\w+)\)s
    | (?P<end>;) (?=(?:[\s;]|--[^\n]*(?![^\n]))*$)
"""
_STANDARD = re.compile(rf"\b[Ee]{_ESCAPED_STRING} | {_STRING} {_REST}", re.VERBOSE | re.DOTALL)
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|--[^\n]*|/\*.*?\*/", re.DOTALL)
_BACKSLASHED = re.compile(rf"{_ESCAPED_STRING} {_REST}", re.VERBOSE | re.DOTALL)


class Grammar(NamedTuple):
    """How an engine's SQL is parsed."""

    #: sqlglot's name for it.
    name: str
    #: Whether a name without quotes stands for its lower case, and whether a backslash escapes in strings.
    folds_names: bool = False
    backslash_strings: bool = False


@lru_cache(maxsize=8)
def query_in(sql: str, grammar: Grammar) -> exp.Query | None:
    """Parse the query of a SELECT, or of a view's definition."""
    if len(trees := statements_in(sql, grammar.name)) != 1:
        return None
    query = trees[0].expression if isinstance(trees[0], exp.Create) else trees[0]
    return query if isinstance(query, exp.Query) else None


def reference_to(table: exp.Table, grammar: Grammar) -> tuple[str | None, str]:
    def spelled(part: exp.Identifier) -> str:
        return str(part.name.lower() if grammar.folds_names and not part.quoted else part.name)

    return spelled(table.args["db"]) if table.db else None, spelled(table.this)


def tables_of(query: exp.Query, grammar: Grammar) -> set[tuple[str | None, str]]:
    # The name of a WITH clause is kept too: it may shadow the very table that the clause reads.
    found = {reference_to(each, grammar) for each in query.find_all(exp.Table) if isinstance(each.this, exp.Identifier)}
    calls = (each for each in query.find_all(exp.Anonymous) if each.name.lower() in _READING_FUNCTIONS)
    return found.union(*(_words(text.name) for each in calls for text in each.find_all(exp.Literal)))


def _words(sql: str) -> set[tuple[str | None, str]]:
    return {(schema.strip('"') or None, name.strip('"')) for schema, name in _WORD.findall(sql)}


def tables_in(sql: str, grammar: Grammar) -> set[tuple[str | None, str]]:
    """Find the schema and name of each table. If the SQL cannot be parsed, every word may be one."""
    return _words(sql) if (tree := query_in(sql, grammar)) is None else tables_of(tree, grammar)


def calls_in(sql: str) -> set[str]:
    """Find, in lower case, every name that may be that of a called function or procedure."""
    return {(called or applied).strip('"`').lower() for called, applied in _CALL.findall(sql)}


def table_functions_in(sql: str, grammar: Grammar) -> list[str]:
    """Name the functions from which a query selects, unless sqlglot knows them as built in."""
    tree = query_in(sql, grammar) or query_in(sql, Grammar(""))  # sqlglot may not know the engine
    sources = tree.find_all(exp.Table, exp.Lateral, exp.TableFromRows) if tree else ()
    calls = (each.this.expression if isinstance(each.this, exp.Dot) else each.this for each in sources)
    return [each.name for each in calls if isinstance(each, exp.Anonymous)]


def texts_passed(sql: str, grammar: Grammar, functions: Collection[str]) -> str:
    """Join the strings that a query passes to some functions, which may name tables or be SQL themselves."""
    tree = query_in(sql, grammar) if functions else None
    calls = (each for each in tree.find_all(exp.Anonymous) if each.name.lower() in functions) if tree else ()
    return " ".join(text.name for each in calls for text in each.find_all(exp.Literal, exp.RawString))


def names_in_code(code: str) -> set[tuple[str | None, str]]:
    """Find all that may be a table's schema and name in a routine, whatever its language."""
    code = _STRING_OR_COMMENT.sub(lambda found: found[1] or " ", code)
    return _words(code.replace("`", '"'))


def may_join(sql: str, grammar: Grammar) -> bool:
    tree = query_in(sql, grammar)
    return tree is None or bool(tree.find(exp.Join, exp.Lateral)) or len(list(tree.find_all(exp.Table))) != 1


def is_self_joined(sql: str, grammar: Grammar, table: str) -> bool:
    """Whether some SELECT in the query takes columns from two aliases of one table."""
    tree = query_in(sql, grammar)
    for select in tree.find_all(exp.Select) if tree else ():
        direct = (each for each in select.find_all(exp.Table) if each.parent_select is select)
        aliases = {each.alias_or_name.lower() for each in direct if each.name.lower() == table.lower()}
        used = {column.table.lower() for each in select.selects for column in each.find_all(exp.Column)}
        if len(aliases if any(isinstance(each, exp.Star) for each in select.selects) else aliases & used) > 1:
            return True
    return False


def is_anothers(sql: str, grammar: Grammar, columns: Mapping[str, Iterable[str]], table: str, column: str) -> bool:
    """Whether the result column ``column`` is another table's column of that name, and not joined to ``table``'s.

    ``columns`` has the columns of each table that the query reads. What cannot be traced counts as ``table``'s own.
    """
    if (tree := query_in(sql, grammar)) is None:
        return False
    tree = tree.copy()
    for name in tree.find_all(exp.Identifier):
        name.set("this", name.name.lower())
    for each in tree.find_all(exp.Table):
        each.set("db", None)
        each.set("catalog", None)
    schema: dict[str, object] = {name.lower(): {c.lower(): "text" for c in of} for name, of in columns.items()}
    try:
        with sqlglot_silenced():
            tree = qualify(tree, schema=schema, validate_qualify_columns=False)
            root = lineage(exp.column(column.lower()), tree, schema=schema)
        leaves = [node for node in root.walk() if not node.downstream]
    except (SqlglotError, ValueError, RecursionError):
        return False
    origins = {(n.source.name, exp.to_column(n.name).name) for n in leaves if isinstance(n.source, exp.Table)}
    namesakes = {origin for origin in origins if origin[0] in schema and origin[1] == column.lower()}
    return bool(namesakes - _equal_to(tree, (table.lower(), column.lower())))


def _equal_to(tree: exp.Query, column: tuple[str, str]) -> set[tuple[str, str]]:
    """Find the (table, column) pairs that the query equates with one, itself included."""
    tables = {each.alias_or_name: each.name for each in tree.find_all(exp.Table)}
    pairs = [
        {(tables.get(side.table, ""), side.name) for side in (eq.left, eq.right)}
        for eq in tree.find_all(exp.EQ)
        if isinstance(eq.left, exp.Column) and isinstance(eq.right, exp.Column)
    ]
    found = {column}
    for _ in pairs:
        found = found.union(*(pair for pair in pairs if pair & found))
    return found


def trace_columns(
    query: exp.Query | None, sql: str, find: _FindTable, tables: Sequence[Table], names: Sequence[str]
) -> dict[str, list[Behind]]:
    """Trace a result's columns, ``names``, to those of the ``tables`` that it may read.

    What cannot be traced is inferred: from columns of the same name or, failing those, from all that the SQL names.
    """
    try:
        with sqlglot_silenced():
            traced = _Tracer(query, find).run(names) if query and len(sql) * len(names) < _MAX_WORK else {}
    except Exception:  # sqlglot has errors of many kinds for SQL that a database takes
        traced = {}
    words = {"".join(groups).casefold() for groups in _NAME.findall(sql)}
    every: list[Behind] = [(table, column, "inferred", False) for table in tables for column in table.columns]
    for name in (name for name in names if name not in traced):
        alike = [each for each in every if each[1].casefold() == name.casefold()]
        traced[name] = alike or [each for each in every if each[1].casefold() in words]
    return traced


class _Tracer:
    """Each table gets a plain name of its own, so that schemas, quotes and letter case no longer matter."""

    def __init__(self, query: exp.Query, find: _FindTable) -> None:
        self._tree = query.copy()
        self._tables: dict[str, Table] = {}
        for scope in traverse_scope(self._tree):
            for reference in scope.tables:
                is_stored = scope.sources.get(reference.alias_or_name) is reference
                if is_stored and isinstance(reference.this, exp.Identifier) and (table := find(reference)):
                    self._rename(reference, table)
        for name in self._tree.find_all(exp.Identifier):
            name.set("this", name.name.lower())
        for each in self._tree.find_all(exp.Column):
            each.set("db", None)
            each.set("catalog", None)
        self._schema: dict[str, object] = {
            name: dict.fromkeys(map(str.lower, table.columns), "text") for name, table in self._tables.items()
        }

    def _rename(self, reference: exp.Table, table: Table) -> None:
        if not reference.alias:
            reference.set("alias", exp.TableAlias(this=reference.this.copy()))
        self._tables[name := f"dgs_table_{len(self._tables)}"] = table
        reference.set("this", exp.to_identifier(name))
        reference.set("db", None)
        reference.set("catalog", None)

    def run(self, names: Sequence[str]) -> dict[str, list[Behind]]:
        # Databases differ on where * puts the columns that a join merges.
        merges = any(each.args.get("using") or each.method for each in self._tree.find_all(exp.Join))
        is_ordered = not (merges and self._tree.find(exp.Star))
        tree = qualify(self._tree, schema=self._schema, validate_qualify_columns=False, identify=False)
        selects, scope = tree.selects, build_scope(tree)
        labels = [each.alias_or_name for each in selects]
        is_aligned = is_ordered and len(selects) == len(names) and not any(each.is_star for each in selects)
        found = {}
        for position, name in enumerate(names):
            label = labels[position] if is_aligned else name.lower()
            if labels.count(label) == 1:
                root = lineage(exp.column(label), tree, self._schema, scope=scope, trim_selects=False, copy=False)
                if (leaves := self._leaves(root, {})) is not None:
                    found[name] = leaves
        return found

    def _leaves(self, node: Node, seen: dict[int, list[Behind] | None]) -> list[Behind] | None:
        """Find the stored columns behind a node.

        None if the way is lost. Nodes are shared, and the ways through them can be exponentially many.
        """
        if id(node) not in seen:
            is_end = isinstance(node.expression, (exp.Table, exp.Placeholder))
            seen[id(node)] = self._stored(node) if is_end else self._made(node, seen)
        return seen[id(node)]

    def _stored(self, node: Node) -> list[Behind] | None:
        made, name = node.expression, node.name.rpartition(".")[2].strip('"')
        table = self._tables.get(made.name)
        if name == "*" or (table and made.alias_column_names):  # as in FROM people AS p(a, b)
            return self._whole_rows([made.alias, node.name.partition(".")[0]]) or None
        if table and (column := best_match(name, table.columns)):
            return [(table, column, "copied", True)]
        return self._whole_rows([name]) or None

    def _made(self, node: Node, seen: dict[int, list[Behind] | None]) -> list[Behind] | None:
        value = node.expression.unalias()
        rows = [each.table for each in value.find_all(exp.Column) if isinstance(each.this, exp.Star)]
        rows += [each.name for each in value.find_all(exp.TableColumn)]
        is_merged = isinstance(node.source, exp.SetOperation) or isinstance(node.source.parent, exp.SetOperation)
        step: Kind = "copied" if isinstance(value, exp.Column) and not is_merged else "computed"
        found = self._whole_rows(rows) if rows else []
        passed = {each.sql().replace('"', "") for each in _passed_by(value)}
        for inner in node.downstream:
            if (leaves := self._leaves(inner, seen)) is None:
                return None
            is_passed = isinstance(value, exp.Column) or inner.name.replace('"', "") in passed
            found += [(table, column, weakest(step, kind), kept and is_passed) for table, column, kind, kept in leaves]
        return list({(each[0].location, *each[1:3]): each for each in sorted(found, key=lambda e: e[3])}.values())

    def _whole_rows(self, aliases: Sequence[str]) -> list[Behind]:
        """List the columns behind whole rows, as in ``to_json(c)``, which the SQL does not name."""
        named = [each.parent for each in self._tree.find_all(exp.TableAlias) if each.name in aliases and each.parent]
        stored = [self._tables.get(each.name) for each in named]
        tables = (
            self._tables.values() if None in stored else filter(None, stored)
        )  # None is a subquery's or a WITH clause's
        return [(table, column, "inferred", False) for table in tables for column in table.columns]


def _passed_by(value: exp.Expr | None) -> list[exp.Column]:
    """List the columns whose values an expression can give, as a cast does and a count does not."""
    if isinstance(value, exp.Column):
        return [value]
    if isinstance(value, (exp.Case, exp.If)):
        parts = [*value.args.get("ifs", ()), *map(value.args.get, ("true", "false", "default"))]
    elif isinstance(value, _PICKING):
        parts = [value.this, *value.expressions]
    else:
        parts = [value.this] if isinstance(value, _PASSING) else []
    return [column for part in parts for column in _passed_by(part)]


@dataclass(frozen=True)
class ScannedSql:
    #: For ``sqlalchemy.text``: the only unescaped colons are those of the placeholders.
    text: str
    #: For a parser: NULL stands for each placeholder.
    plain: str
    names: tuple[str, ...]


def find_placeholders(sql: str, *, backslashes: bool) -> ScannedSql:
    """Find the ``:name`` and ``%(name)s`` placeholders outside strings and comments.

    A closing semicolon is dropped, so that the SQL can be nested. ``backslashes`` is MySQL's rule for strings.
    """
    text, plain, position = [], [], 0
    found: dict[str, None] = {}
    for match in (_BACKSLASHED if backslashes else _STANDARD).finditer(sql):
        name = match["colon"] or match["percent"]
        if name or match["end"]:
            before, position = sql[position : match.start()], match.end()
            text.append(before.replace(":", "\\:") + (f" :{name} " if name else ""))
            plain.append(before + (" NULL " if name else ""))
            if name:
                found[name] = None
    rest = sql[position:]
    return ScannedSql("".join(text) + rest.replace(":", "\\:"), "".join(plain) + rest, tuple(found))
