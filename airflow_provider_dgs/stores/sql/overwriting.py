"""Tell from an operator's SQL whether a row that it changes keeps some of its old values."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from sqlglot import exp

from airflow_provider_dgs.model.sql_text import statements_in
from airflow_provider_dgs.stores.sql.old_values import OldValues
from airflow_provider_dgs.stores.sql.parsing import Grammar, find_placeholders

_RUNS_CODE = ("CALL", "DO", "EXEC", "EXECUTE", "UPDATE", "MERGE", "INSERT", "WITH")


def keeps_values(
    texts: Sequence[str],
    grammar: Grammar,
    table: str,
    schemas: Collection[str],
    columns: Sequence[str],
    data: Collection[str],
) -> bool | None:
    """Whether some SQL updates rows of a table in part. None if it does not show how the table is written.

    :param schemas: The ways to write the table's schema, with "" if it may be left out.
    :param columns: All of the table's, in order.
    :param data: Those of them whose old values matter.
    """
    plain = (find_placeholders(text, backslashes=grammar.backslash_strings).plain for text in texts)
    parsed = [statements_in(text, grammar.name) for text in plain]
    table, mattering = table.casefold(), {name.casefold() for name in data}
    old = OldValues(table, {name.casefold() for name in schemas}, mattering)
    script = _Script(table, [name.casefold() for name in columns], mattering, old)
    for statement in (each for statements in parsed for each in statements):
        script.read(statement)
    if old.come_back or script.keeps():
        return True
    return False if script.writes and script.is_clear and all(parsed) else None


class _Script:
    """What the statements so far do to one table."""

    def __init__(self, table: str, columns: list[str], data: set[str], old: OldValues) -> None:
        self._table, self._columns, self._data, self._old = table, columns, data, old
        self.writes = False
        #: The statements that may meet old rows, each with its names for the table.
        self._changes: list[tuple[exp.Expr, set[str]]] = []
        #: The schemas, as they are written, in which a table of that name was emptied. It may be a staging table.
        self._emptied: set[tuple[str, str]] = set()
        self.is_clear = True

    def read(self, statement: exp.Expr) -> None:
        changes = list(statement.find_all(exp.Insert, exp.Update, exp.Merge))
        self._old.read(statement)
        if isinstance(statement, exp.Use) or (isinstance(statement, (exp.Set, exp.Command)) and _sets_path(statement)):
            self._emptied.discard(("", ""))
        if isinstance(statement, exp.Command):
            self.is_clear &= statement.name.upper() not in _RUNS_CODE
        elif isinstance(statement, exp.Query) and not changes and not statement.args.get("into"):
            self.is_clear &= not statement.find(exp.Anonymous)
        elif self._empties(statement):
            self.writes = True
            emptied = statement.this if isinstance(statement, exp.Create) else statement
            self._emptied |= self._schemas_in(emptied)
            for each in () if isinstance(statement, exp.Alter) else emptied.find_all(exp.Table):
                self._old.emptied(each)
        for change in changes:
            if own := self._names_of_target(change):
                self.writes = True
                if not (schemas := self._schemas_in(change.this)) or not schemas <= self._emptied:
                    self._changes.append((change, own))

    def keeps(self) -> bool:
        inserts = (each for change, _ in self._changes for each in _inserts(change))
        filled = set[str]().union(*map(self._filled_by, inserts))
        return any(any(self._updates_in_part(change, own, filled)) for change, own in self._changes)

    def _schemas_in(self, part: exp.Expr) -> set[tuple[str, str]]:
        tables = filter(self._is_target, part.find_all(exp.Table))
        return {(each.catalog.casefold(), each.db.casefold()) for each in tables}

    def _empties(self, statement: exp.Expr) -> bool:
        if isinstance(statement, exp.Delete):
            is_narrowed = any(map(statement.args.get, ("where", "using", "limit")))
            return self._is_target(statement.this) and not (is_narrowed or statement.find(exp.Join, exp.Partition))
        if isinstance(statement, exp.Create):
            return statement.kind == "TABLE" and not statement.args.get("exists") and self._is_target(statement.this)
        if isinstance(statement, exp.Alter):
            return any(self._is_target(each.this) for each in statement.find_all(exp.AlterRename))
        is_dropped = isinstance(statement, exp.Drop) and statement.kind == "TABLE"
        is_removal = is_dropped or (isinstance(statement, exp.TruncateTable) and not statement.find(exp.Partition))
        return is_removal and any(map(self._is_target, statement.find_all(exp.Table)))

    def _is_target(self, named: object) -> bool:
        table = named.this if isinstance(named, exp.Schema) else named
        return isinstance(table, exp.Table) and table.name.casefold() == self._table

    def _names_of_target(self, change: exp.Expr) -> set[str]:
        """Give the names by which a statement calls the table, if it changes it."""
        if not isinstance(changed := change.this, exp.Expression):  # the UPDATE or INSERT of a MERGE
            return set()
        tables = [each for each in changed.find_all(exp.Table) if self._is_target(each)]
        if isinstance(change, exp.Update):
            # SQL Server names an alias here, and MySQL several tables, of which the columns say the changed one.
            tables += [t for t in change.find_all(exp.Table) if self._is_target(t) and t.alias == changed.name]
            names = {each.alias_or_name.casefold() for each in tables}
            is_set = any(column.table.casefold() in ("", *names) for column, _ in _assignments(change))
            return names if is_set else set()
        return {each.alias_or_name.casefold() for each in tables}

    def _updates_in_part(self, change: exp.Expr, own: set[str], filled: set[str]) -> Iterator[bool]:
        """Judge each SET of a statement. Beside an INSERT, only the columns that the script's INSERTs fill count."""
        if isinstance(change, exp.Update):
            yield self._leaves_any(change, self._data, own)
        elif isinstance(change, exp.Merge):
            filled = filled if _inserts(change) else self._data
            yield from (self._leaves_any(each, filled, own) for each in change.find_all(exp.Update) if each.expressions)
        elif (conflict := change.args.get("conflict")) and conflict.expressions:
            same = {each.name.casefold() for key in conflict.args.get("conflict_keys") or () for each in _columns(key)}
            yield self._leaves_any(conflict, filled - same, own)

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
        old |= {column.name.casefold() for column, _ in assigned if isinstance(column.parent, exp.Bracket)}
        return bool(filled & old or filled - {column.name.casefold() for column, _ in assigned})


def _sets_path(statement: exp.Expr) -> bool:
    return "search_path" in statement.sql().casefold()


def _inserts(change: exp.Expr) -> list[exp.Insert]:
    if isinstance(change, exp.Merge):
        return list(change.find_all(exp.Insert))
    return [change] if isinstance(change, exp.Insert) else []


def _assignments(update: exp.Expr) -> Iterator[tuple[exp.Column, exp.Expr]]:
    for each in update.expressions:
        if isinstance(each, exp.EQ):
            yield from ((column, each.expression) for column in _columns(each.this))


def _columns(value: exp.Expr) -> list[exp.Column]:
    return list(value.find_all(exp.Column))


def _is_inserted(column: exp.Column) -> bool:
    """Whether it stands in MySQL's ``VALUES(column)``, which gives the new value."""
    return isinstance(column.parent, exp.Anonymous) and column.parent.name.upper() == "VALUES"
