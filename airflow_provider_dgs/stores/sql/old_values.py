"""Follow a table's old values through a script, which may read them and write them back."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from sqlglot import exp

_TARGET = ("", "")


class OldValues:
    """The tables that have some of one table's old values, statement by statement. All names are case-folded.

    :param schemas: The ways to write the table's schema, with "" if it may be left out.
    :param data: The columns whose old values matter.
    """

    def __init__(self, table: str, schemas: Collection[str], data: Collection[str]) -> None:
        self._table, self._schemas, self._data = table, schemas, data
        self._having = {_TARGET}
        self.come_back = False

    def emptied(self, table: exp.Table) -> None:
        self._having.discard(self._name(table))

    def read(self, statement: exp.Expr) -> None:
        if isinstance(statement, exp.Alter):
            for rename in statement.find_all(exp.AlterRename):
                if self._name(statement.this) in self._having:
                    self._having.discard(self._name(statement.this))
                    self._reach(rename.this, rename.this.db or statement.this.db)
                    self._reach(rename.this)
        elif any(map(self._gives_values, statement.find_all(exp.Table))):
            for write in statement.find_all(exp.Insert, exp.Update, exp.Merge, exp.Create, exp.Into):
                for table in write.this.find_all(exp.Table) if isinstance(write.this, exp.Expression) else ():
                    self._reach(table)

    def _name(self, table: exp.Table, schema: str | None = None) -> tuple[str, str]:
        schema, name = (table.db if schema is None else schema).casefold(), table.name.casefold()
        if schema not in self._schemas:
            return schema, name
        return _TARGET if name == self._table else ("", name)

    def _reach(self, table: exp.Table, schema: str | None = None) -> None:
        self._having.add(name := self._name(table, schema))
        self.come_back |= name == _TARGET

    def _gives_values(self, table: exp.Table) -> bool:
        """Whether a statement takes old values from a table, rather than only choosing rows by it."""
        if (name := self._name(table)) not in self._having or _is_cte(table):
            return False
        return any(
            each.text("table").casefold() in ("", table.alias_or_name.casefold())
            and (each.is_star or name != _TARGET or each.name.casefold() in self._data)
            for each in _taken(table)
        )


def _is_cte(table: exp.Table) -> bool:
    named = (each for each in table.root().find_all(exp.CTE) if each.alias.casefold() == table.name.casefold())
    return not table.db and any(each is not table.find_ancestor(exp.CTE) for each in named)


def _taken(table: exp.Table) -> Iterator[exp.Expr]:
    """Yield the columns and stars in the results of the query, or in the new values of the change, that has a table."""
    scope = table.find_ancestor(exp.Select, exp.Update, exp.Merge)
    if scope is None or (table.parent is scope and table.arg_key == "this") or scope.find_ancestor(exp.Where):
        return
    if isinstance(scope.parent, exp.Except) and scope.arg_key == "expression":
        return
    if isinstance(scope, exp.Select):
        values = scope.expressions
    elif isinstance(scope, exp.Update):
        values = [each.expression for each in scope.expressions if isinstance(each, exp.EQ)]
    else:
        values = list(scope.find_all(exp.When))
    for value in values:
        # An aggregate of the whole table, such as the time of the last load, is nobody's.
        if scope.args.get("group") or not isinstance(value.unalias(), exp.AggFunc):
            yield from [value] if isinstance(value, exp.Star) else value.find_all(exp.Column)
