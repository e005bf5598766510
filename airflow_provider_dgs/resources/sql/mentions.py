"""What a query's text says about the tables that it reads."""

from __future__ import annotations

import logging
import re
from functools import lru_cache

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

_DIALECTS = {"postgresql": "postgres", "mariadb": "mysql", "mssql": "tsql"}
_WORD = re.compile(r'(?:("[^"]+"|\w+)\s*\.\s*)?("[^"]+"|\w+)')


@lru_cache(maxsize=8)
def _parse(sql: str, dialect: str) -> exp.Query | None:
    logger = logging.getLogger("sqlglot")  # its warnings quote the SQL, literals and all
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        tree = sqlglot.parse_one(sql, dialect=_DIALECTS.get(dialect, dialect))
    except (SqlglotError, ValueError, RecursionError):
        return None
    finally:
        logger.setLevel(level)
    query = tree.expression if isinstance(tree, exp.Create) else tree
    return query if isinstance(query, exp.Query) else None


def tables_in(sql: str, dialect: str) -> set[tuple[str | None, str]]:
    """(schema, name) of each table. If the SQL cannot be parsed, every word may be one."""
    tree = _parse(sql, dialect)
    if tree is None:
        return {(schema.strip('"') or None, name.strip('"')) for schema, name in _WORD.findall(sql)}
    fold = dialect == "postgresql"

    def spelled(part: exp.Identifier) -> str:
        return str(part.name.lower() if fold and not part.quoted else part.name)

    # The name of a WITH clause is kept too: it may shadow the very table that the clause reads.
    return {
        (spelled(table.args["db"]) if table.db else None, spelled(table.this))
        for table in tree.find_all(exp.Table)
        if isinstance(table.this, exp.Identifier)
    }


def is_anothers(sql: str, dialect: str, table: str, column: str) -> bool:
    """Whether the result column ``column`` plainly comes from another table, and is not joined to ``table``'s."""
    tree = _parse(sql, dialect)
    if not isinstance(tree, exp.Select):
        return False
    tables = {each.alias_or_name.casefold(): each.name.casefold() for each in tree.find_all(exp.Table)}
    derived = {each.alias.casefold() for each in tree.find_all(exp.CTE, exp.Subquery)}

    def owner(node: object) -> tuple[str | None, str]:
        if not isinstance(node, exp.Column):
            return None, ""
        source = tables.get(node.table.casefold())
        return None if source in derived else source, node.name.casefold()

    wanted = (table.casefold(), column.casefold())
    selected = next(
        (owner(each.unalias()) for each in tree.selects if each.alias_or_name.casefold() == wanted[1]), None
    )
    if selected is None or selected[0] in (None, wanted[0]):
        return False
    shared = {name.name.casefold() for join in tree.find_all(exp.Join) for name in join.args.get("using") or ()}
    equated = any({owner(eq.left), owner(eq.right)} == {selected, wanted} for eq in tree.find_all(exp.EQ))
    return not equated and wanted[1] not in shared
