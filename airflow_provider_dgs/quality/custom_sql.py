"""Translate the Spark SQL of ``where`` and ``CustomSql``, and keep it to the declared tables."""

from __future__ import annotations

import re
from typing import Any

from sqlglot import ErrorLevel, exp, parse_one
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.scope import traverse_scope

from airflow_provider_dgs.model.sql_text import best_match, quoted, sqlglot_silenced, statements_in
from airflow_provider_dgs.quality.engines import PRIMARY, Engine
from airflow_provider_dgs.quality.rules import RuleError

#: A function that sqlglot does not know could read a file or another table, and so could some that it knows.
_BARRED: tuple[Any, ...] = (exp.Anonymous, exp.AnonymousAggFunc)
#: These change or lock something, or leave a gap to be filled.
_BARRED += (exp.Into, exp.Lock, exp.DML, exp.DDL, exp.Command, exp.Placeholder)
#: PostgreSQL also calls a function that is written as a field of a value, as in ``(a).f``.
_BARRED += (exp.Dot, exp.Lateral, exp.Unnest, exp.Explode)
_BARRED_NAMES = ("Read", "NextValue", "Current", "Session", "Parameter", "Open", "XML")
_ALLOWED_NAMES = ("CurrentDate", "CurrentTimestamp")


def predicate(engine: Engine, text: str) -> str:
    query = _parsed(f"SELECT 1 FROM {PRIMARY} WHERE ({text}\n)")
    clauses = {name for name, value in query.args.items() if value}
    if not isinstance(query, exp.Select) or clauses - {"expressions", "from", "from_", "where"}:
        raise RuleError("Its where is not one condition.")
    return _sql(engine, _checked(engine, query).args["where"].this)


def query(engine: Engine, text: str) -> str:
    return _sql(engine, _checked(engine, _parsed(text)))


def _parsed(text: str) -> exp.Query:
    if len(trees := statements_in(text, "spark")) != 1 or not isinstance(trees[0], exp.Query):
        raise RuleError("Its SQL is not one valid query or condition in Spark SQL.")
    return trees[0]


def _checked(engine: Engine, tree: exp.Query) -> exp.Query:
    tree.transform(_portable, copy=False)
    for node in tree.walk():
        kind = type(node).__name__
        is_raw = isinstance(node, exp.Var) and not re.fullmatch(r"\w+", node.name)  # it is written out unquoted
        if is_raw or isinstance(node, _BARRED) or (kind.startswith(_BARRED_NAMES) and kind not in _ALLOWED_NAMES):
            raise RuleError(
                f"Its SQL may only read the declared tables, with standard functions: "
                f"{(node.name or kind)[:60]!r} is not allowed."
            )
    _spell(engine, tree)
    # Every table is replaced, unless it is a WITH clause's. Those get names that no real table has.
    try:
        with sqlglot_silenced():
            of_clauses = {
                id(each)
                for scope in traverse_scope(tree)
                for each in scope.tables
                if not each.db and each.name in scope.cte_sources
            }
    except (SqlglotError, RecursionError):
        raise RuleError("Its SQL is not one valid query or condition in Spark SQL.") from None
    for table in list(tree.find_all(exp.Table)):
        if not isinstance(table.this, exp.Identifier) or table.db:
            raise RuleError("Its SQL may only read the declared tables, by their aliases.")
        alias = table.args.get("alias") or exp.TableAlias(this=table.this.copy())
        if id(table) in of_clauses:
            table.set("alias", alias)
            table.set("this", _clause_name(table.name))
        else:
            relation = engine.relation(table.name)
            inner = parse_one(
                f"SELECT {', '.join(map(quoted, relation.columns)) or 1} FROM {relation.sql} AS dgs", engine.dialect
            )
            table.replace(exp.Subquery(this=inner, alias=alias, joins=table.args.get("joins")))
    for clause in tree.find_all(exp.CTE):
        clause.args["alias"].set("this", _clause_name(clause.alias))
    return tree


def _portable(node: Any) -> Any:
    if isinstance(node, exp.Anonymous) and node.name.lower() in ("isnull", "isnotnull") and len(node.expressions) == 1:
        test = exp.paren(exp.paren(node.expressions[0]).is_(exp.null()))
        return test if node.name.lower() == "isnull" else exp.paren(test.not_())
    return node


def _clause_name(name: str) -> exp.Identifier:
    return exp.to_identifier(f"dgs_with_{name}", quoted=True)


def _spell(engine: Engine, tree: exp.Query) -> None:
    """Spell names as the data does, since Spark's names match in any letter case and PostgreSQL's do not."""
    known = dict.fromkeys(name for relation in engine.relations.values() for name in relation.columns)
    for each in tree.find_all(exp.Identifier):
        each.set("this", best_match(each.name, known) or each.name.lower())
        each.set("quoted", True)


def _sql(engine: Engine, tree: Any) -> str:
    try:
        with sqlglot_silenced():
            for cast in list(tree.find_all(exp.TryCast))[::-1] if engine.dialect == "postgres" else ():
                cast.replace(exp.Cast(this=cast.this, to=cast.to))  # it has no other kind
            sql = str(tree.sql(engine.dialect, comments=False, unsupported_level=ErrorLevel.RAISE))
            # What the database will see must name the very tables that were checked.
            if _tables(parse_one(sql, engine.dialect)) <= _tables(tree):
                return sql
    except (SqlglotError, RecursionError):
        pass
    raise RuleError("Its SQL uses something that this database does not have.")


def _tables(tree: Any) -> set[tuple[str, str]]:
    return {(each.db, each.name) for each in tree.find_all(exp.Table)}
