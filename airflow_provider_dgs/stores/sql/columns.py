"""Which tables' columns each result column of some SQL comes from."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from sqlglot import exp
from sqlglot.lineage import Node, lineage
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import build_scope, traverse_scope

from airflow_provider_dgs.model.schemas import Kind, weakest
from airflow_provider_dgs.model.sql_text import quietly
from airflow_provider_dgs.model.table_names import best_match
from airflow_provider_dgs.stores.sql.tables import Table

#: Finds a table by a reference to it.
Find = Callable[[exp.Table], Table | None]
#: A table, its column, and how the result comes from that.
Behind = tuple[Table, str, Kind]

_WORD = re.compile(r'"([^"]+)"|`([^`]+)`|(\w+)')
#: The SQL's length times its columns, above which tracing would take too long.
_MAX_WORK = 20_000_000


def trace(
    query: exp.Query | None, sql: str, find: Find, tables: Sequence[Table], names: Sequence[str]
) -> dict[str, list[Behind]]:
    """``names`` are the result's columns in order, and ``tables`` those that it may read.

    What cannot be traced is inferred: from columns of the same name or, failing those, from all that the SQL names.
    """
    try:
        with quietly():
            traced = _Tracer(query, find).run(names) if query and len(sql) * len(names) < _MAX_WORK else {}
    except Exception:  # sqlglot has errors of many kinds for SQL that a database takes
        traced = {}
    words = {"".join(groups).casefold() for groups in _WORD.findall(sql)}
    every: list[Behind] = [(table, column, "inferred") for table in tables for column in table.columns]
    for name in (name for name in names if name not in traced):
        alike = [each for each in every if each[1].casefold() == name.casefold()]
        traced[name] = alike or [each for each in every if each[1].casefold() in words]
    return traced


class _Tracer:
    """Each table gets a plain name of its own, so that schemas, quotes and letter case no longer matter."""

    def __init__(self, query: exp.Query, find: Find) -> None:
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
        """None if the way is lost. Nodes are shared, and the ways through them can be exponentially many."""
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
            return [(table, column, "copied")]
        return self._whole_rows([name]) or None

    def _made(self, node: Node, seen: dict[int, list[Behind] | None]) -> list[Behind] | None:
        value = node.expression.unalias()
        rows = [each.table for each in value.find_all(exp.Column) if isinstance(each.this, exp.Star)]
        rows += [each.name for each in value.find_all(exp.TableColumn)]
        is_merged = isinstance(node.source, exp.SetOperation) or isinstance(node.source.parent, exp.SetOperation)
        own: Kind = "copied" if isinstance(value, exp.Column) and not is_merged else "computed"
        found = self._whole_rows(rows) if rows else []
        for inner in node.downstream:
            if (leaves := self._leaves(inner, seen)) is None:
                return None
            found += [(table, column, weakest(own, kind)) for table, column, kind in leaves]
        return list({(each[0].location, *each[1:]): each for each in found}.values())

    def _whole_rows(self, aliases: Sequence[str]) -> list[Behind]:
        """A row, as in ``to_json(c)``, is made of columns that the SQL does not name."""
        named = [each.parent for each in self._tree.find_all(exp.TableAlias) if each.name in aliases and each.parent]
        own = [self._tables.get(each.name) for each in named]
        tables = self._tables.values() if None in own else filter(None, own)  # None is a subquery's or a WITH clause's
        return [(table, column, "inferred") for table in tables for column in table.columns]
