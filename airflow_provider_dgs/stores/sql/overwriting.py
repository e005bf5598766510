"""Tell from an operator's SQL whether a row that it changes keeps some of its old values."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from sqlglot import exp

from airflow_provider_dgs.model.sql_text import statements_in
from airflow_provider_dgs.stores.sql.parsing import Grammar, find_placeholders

_RUNS_CODE = ("CALL", "DO", "EXEC", "EXECUTE", "UPDATE", "MERGE", "INSERT", "WITH")


def keeps_values(
    texts: Sequence[str], grammar: Grammar, table: str, columns: Sequence[str], data: Collection[str]
) -> bool | None:
    """Whether some SQL updates rows of a table in part. None if it does not show how the table is written.

    :param columns: All of the table's, in order.
    :param data: Those of them whose old values matter.
    """
    plain = (find_placeholders(text, backslashes=grammar.backslash_strings).plain for text in texts)
    parsed = [statements_in(text, grammar.name) for text in plain]
    script = _Script(table.casefold(), [name.casefold() for name in columns], {name.casefold() for name in data})
    for statement in (each for statements in parsed for each in statements):
        script.read(statement)
    if script.keeps:
        return True
    return False if script.writes and script.is_clear and all(parsed) else None


class _Script:
    """What the statements so far do to one table."""

    def __init__(self, table: str, columns: list[str], data: set[str]) -> None:
        self._table, self._columns, self._data = table, columns, data
        self.writes = self.keeps = False
        #: The schemas, as they are written, in which a table of that name was emptied. It may be a staging table.
        self._emptied: set[tuple[str, str]] = set()
        self.is_clear = True

    def read(self, statement: exp.Expr) -> None:
        changes = list(statement.find_all(exp.Insert, exp.Update, exp.Merge))
        if isinstance(statement, exp.Command):
            self.is_clear &= statement.name.upper() not in _RUNS_CODE
        elif isinstance(statement, exp.Query) and not changes and not statement.args.get("into"):
            self.is_clear &= not statement.find(exp.Anonymous)
        elif self._empties(statement):
            self.writes = True
            self._emptied |= self._schemas_in(statement.this if isinstance(statement, exp.Create) else statement)
        for change in changes:
            if own := self._names_of_target(change):
                self.writes = True
                is_emptied = bool(schemas := self._schemas_in(change.this)) and schemas <= self._emptied
                self.keeps |= not is_emptied and any(self._updates_in_part(change, own))

    def _schemas_in(self, part: exp.Expr) -> set[tuple[str, str]]:
        tables = filter(self._is_target, part.find_all(exp.Table))
        return {(each.catalog.casefold(), each.db.casefold()) for each in tables}

    def _empties(self, statement: exp.Expr) -> bool:
        if isinstance(statement, exp.Delete):
            return self._is_target(statement.this) and not any(map(statement.args.get, ("where", "using", "limit")))
        if isinstance(statement, exp.Create):
            return statement.kind == "TABLE" and not statement.args.get("exists") and self._is_target(statement.this)
        if isinstance(statement, exp.Alter):
            return any(self._is_target(each.this) for each in statement.find_all(exp.AlterRename))
        is_removal = isinstance(statement, exp.TruncateTable) or statement.args.get("kind") == "TABLE"
        return is_removal and any(map(self._is_target, statement.find_all(exp.Table)))

    def _is_target(self, named: object) -> bool:
        table = named.this if isinstance(named, exp.Schema) else named
        return isinstance(table, exp.Table) and table.name.casefold() == self._table

    def _names_of_target(self, change: exp.Expr) -> set[str]:
        """Give the names by which a statement calls the table, if it changes it."""
        if not isinstance(changed := change.this, exp.Expr):  # the UPDATE or INSERT of a MERGE
            return set()
        tables = [each for each in changed.find_all(exp.Table) if self._is_target(each)]
        if isinstance(change, exp.Update):
            # SQL Server names an alias here, and MySQL several tables, of which the columns say the changed one.
            tables += [t for t in change.find_all(exp.Table) if self._is_target(t) and t.alias == changed.name]
            names = {each.alias_or_name.casefold() for each in tables}
            is_set = any(column.table.casefold() in ("", *names) for column, _ in _assignments(change))
            return names if is_set else set()
        return {each.alias_or_name.casefold() for each in tables}

    def _updates_in_part(self, change: exp.Expr, own: set[str]) -> Iterator[bool]:
        """Judge each SET of a statement. A column that its INSERT fills with no one's data may stay."""
        if isinstance(change, exp.Update):
            yield self._leaves_any(change, self._data, own)
        elif isinstance(change, exp.Merge):
            inserts = list(change.find_all(exp.Insert))
            filled = set[str]().union(*map(self._filled_by, inserts)) if inserts else self._data
            yield from (self._leaves_any(each, filled, own) for each in change.find_all(exp.Update) if each.expressions)
        elif (conflict := change.args.get("conflict")) and conflict.expressions:
            same = {each.name.casefold() for key in conflict.args.get("conflict_keys") or () for each in _columns(key)}
            yield self._leaves_any(conflict, self._filled_by(change) - same, own)

    def _filled_by(self, insert: exp.Expr) -> set[str]:
        listed = insert.this.expressions if isinstance(insert.this, (exp.Schema, exp.Tuple)) else ()
        names = [each.name.casefold() for each in listed] or self._columns
        query = insert.expression
        if isinstance(query, exp.Select) and not query.is_star:
            names = [name for name, value in zip(names, query.selects, strict=False) if _columns(value)]
        return self._data.intersection(names)

    def _leaves_any(self, update: exp.Expr, filled: set[str], own: set[str]) -> bool:
        """Whether a SET leaves out one of some columns, or computes a value from the old value of one."""
        assigned = list(_assignments(update))
        old = {
            column.name.casefold()
            for _, value in assigned
            for column in _columns(value)
            if column.table.casefold() in own or not (column.table or _is_inserted(column))
        }
        return bool(filled & old or filled - {column.name.casefold() for column, _ in assigned})


def _assignments(update: exp.Expr) -> Iterator[tuple[exp.Column, exp.Expr]]:
    for each in update.expressions:
        if isinstance(each, exp.EQ):
            yield from ((column, each.expression) for column in _columns(each.this))


def _columns(value: exp.Expr) -> list[exp.Column]:
    return list(value.find_all(exp.Column))


def _is_inserted(column: exp.Column) -> bool:
    """Whether it stands in MySQL's ``VALUES(column)``, which gives the new value."""
    return isinstance(column.parent, exp.Anonymous) and column.parent.name.upper() == "VALUES"
