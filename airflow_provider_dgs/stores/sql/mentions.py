"""What a query's text says about the tables that it reads."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.lineage import lineage
from sqlglot.optimizer.qualify import qualify

from airflow_provider_dgs.model.sql_text import quietly, statements_in

_WORD = re.compile(r'(?:("[^"]+"|\w+)\s*\.\s*)?("[^"]+"|\w+)')


class Grammar(NamedTuple):
    """How an engine's SQL is parsed."""

    #: sqlglot's name for it.
    name: str
    #: Whether a name without quotes stands for its lower case, and whether a backslash escapes in strings.
    folds_names: bool = False
    backslash_strings: bool = False


@lru_cache(maxsize=8)
def query_in(sql: str, grammar: Grammar) -> exp.Query | None:
    """Of a SELECT, or of a view's definition."""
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
    return {
        reference_to(table, grammar) for table in query.find_all(exp.Table) if isinstance(table.this, exp.Identifier)
    }


def tables_in(sql: str, grammar: Grammar) -> set[tuple[str | None, str]]:
    """(schema, name) of each table. If the SQL cannot be parsed, every word may be one."""
    if (tree := query_in(sql, grammar)) is None:
        return {(schema.strip('"') or None, name.strip('"')) for schema, name in _WORD.findall(sql)}
    return tables_of(tree, grammar)


def may_join(sql: str, grammar: Grammar) -> bool:
    tree = query_in(sql, grammar)
    return tree is None or bool(tree.find(exp.Join, exp.Lateral)) or len(list(tree.find_all(exp.Table))) != 1


def is_self_joined(sql: str, grammar: Grammar, table: str) -> bool:
    """Whether some SELECT in the query takes columns from two aliases of one table."""
    tree = query_in(sql, grammar)
    for select in tree.find_all(exp.Select) if tree else ():
        own = (each for each in select.find_all(exp.Table) if each.parent_select is select)
        aliases = {each.alias_or_name.lower() for each in own if each.name.lower() == table.lower()}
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
    schema: dict[str, object] = {name.lower(): {c.lower(): "text" for c in own} for name, own in columns.items()}
    try:
        with quietly():
            tree = qualify(tree, schema=schema, validate_qualify_columns=False)
            root = lineage(exp.column(column.lower()), tree, schema=schema)
        leaves = [node for node in root.walk() if not node.downstream]
    except (SqlglotError, ValueError, RecursionError):
        return False
    origins = {(n.source.name, exp.to_column(n.name).name) for n in leaves if isinstance(n.source, exp.Table)}
    namesakes = {origin for origin in origins if origin[0] in schema and origin[1] == column.lower()}
    return bool(namesakes - _equal_to(tree, (table.lower(), column.lower())))


def _equal_to(tree: exp.Query, column: tuple[str, str]) -> set[tuple[str, str]]:
    """The (table, column) pairs that the query equates with one, itself included."""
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
