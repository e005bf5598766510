"""The distinct values of ``Blank(random=...)``: a form for each type of column, in which SQL can draw and know them."""

from __future__ import annotations

import secrets
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.blanks import TEXT_DIGITS, TEXT_START, UUID_START
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, SqlDatabase, literal_sql
from airflow_provider_dgs.stores.sql.tables import Table, TableColumn

_NUMBERS = 10**8
#: By the largest number of a column's type, the first of the numbers that are set apart in it.
_FIRST_NUMBERS = {2**31 - 1: -21 * 10**8, 2**63 - 1: -21 * 10**8, 2**32 - 1: 41 * 10**8, 2**64 - 1: 18 * 10**18}
_INSTEAD = "Give it NULL or a constant instead, as in Blank({column: value})"


@dataclass(frozen=True)
class Form(ABC):
    table: Table
    column: TableColumn

    @abstractmethod
    def is_blank(self, database: SqlDatabase, cell: Expression) -> Expression:
        """Test whether a cell has this form. For NULL it may give NULL."""

    @abstractmethod
    def drawn(self, database: SqlDatabase) -> Expression:
        """Return SQL for a new value in each row. It is good until the transaction ends."""

    @abstractmethod
    def draw(self, database: SqlDatabase, count: int) -> list[Any]:
        """Return new values, for rows that are written in this transaction before any others are drawn."""

    def overwrite(self, database: SqlDatabase) -> Expression:
        """Return what an UPDATE sets the column to. A value that is blank already stays."""
        cell: Expression = sa.column(sa.quoted_name(self.column.name, True))
        return sa.case((self.is_blank(database, cell), cell), else_=self.drawn(database))

    def require_usable(self, database: SqlDatabase) -> None:
        """Refuse a database that cannot draw such values, or a column in which they could be mistaken."""
        database.random_digits(1)


class _Text(Form):
    @property
    def _digits(self) -> int:
        room = self.column.max_length
        return TEXT_DIGITS[-1] if room is None else min(room - len(TEXT_START), TEXT_DIGITS[-1])

    def is_blank(self, database: SqlDatabase, cell: Expression) -> Expression:
        return database.has_form(cell, TEXT_START, "0-9a-f", TEXT_DIGITS)

    def drawn(self, database: SqlDatabase) -> Expression:
        return _text(TEXT_START) + database.random_digits(self._digits)

    def draw(self, database: SqlDatabase, count: int) -> list[Any]:
        return [TEXT_START + secrets.token_hex(TEXT_DIGITS[-1])[: self._digits] for _ in range(count)]


class _Uuid(Form):
    """The fourth group begins with 9, since MariaDB refuses a UUID of version 8 where it begins with 80."""

    def is_blank(self, database: SqlDatabase, cell: Expression) -> Expression:
        return database.has_form(cell, UUID_START, "0-9a-f-", range(21, 22))

    def drawn(self, database: SqlDatabase) -> Expression:
        digits = database.random_digits
        text = _text(UUID_START) + digits(3) + _text("-9") + digits(3) + _text("-") + digits(12)
        return database.as_value_of(self.column, text)

    def draw(self, database: SqlDatabase, count: int) -> list[Any]:
        drawn = (secrets.token_hex(9) for _ in range(count))
        return [f"{UUID_START}{each[:3]}-9{each[3:6]}-{each[6:]}" for each in drawn]


class _Number(Form):
    """A range is too small for numbers that are drawn one by one to differ. So they count up from a random one."""

    @property
    def _range(self) -> range:
        first = _FIRST_NUMBERS[self.column.max_number or 0]
        return range(first, first + _NUMBERS)

    def is_blank(self, database: SqlDatabase, cell: Expression) -> Expression:
        return _within(cell, self._range)

    def drawn(self, database: SqlDatabase) -> Expression:
        return database.counter(self._next(database))

    def draw(self, database: SqlDatabase, count: int) -> list[Any]:
        first = self._next(database)
        return list(range(first, first + count))

    def overwrite(self, database: SqlDatabase) -> Expression:
        return self.drawn(database)  # however unlikely, a real number may be in the range

    def require_usable(self, database: SqlDatabase) -> None:
        super().require_usable(database)
        self._next(database)

    def _next(self, database: SqlDatabase) -> int:
        """Find the first free number. Real numbers near the range suggest that there are some in it too."""
        own, cell = self._range, self.table.clause().c[self.column.name]
        near = range(own.start - 10 * _NUMBERS, own.stop + 10 * _NUMBERS)
        is_extreme = cell.in_([literal_sql(each) for each in (-(2**31), 1 - 2**31, 2**32 - 1)])  # "unknown" or "none"
        last = sa.func.max(sa.case((_within(cell, own), cell)))
        query = sa.select(last, sa.func.count(sa.case((~_within(cell, own), cell))))
        used, others = database.connection.execute(query.where(_within(cell, near), ~is_extreme)).one()
        if others or (used is not None and used >= own.stop - _NUMBERS // 10):
            raise InvalidError(
                f"Column {self.column.name!r} of {self.table.location} has numbers near those that Blank sets apart "
                f"for random values ({own[0]:,} to {own[-1]:,}), so a real one could pass for blank. {_INSTEAD}."
            )
        return own.start + secrets.randbelow(_NUMBERS // 2) if used is None else int(used) + 1


def form_of(table: Table, name: str) -> Form:
    """Choose the form of a column's random values, or refuse the column."""
    column, least = table.columns[name], len(TEXT_START) + TEXT_DIGITS[0]
    problem = f"Column {name!r} of {table.location} cannot take random values"
    if column.kind == "uuid" or column.sql_type.upper() == "UUID":
        return _Uuid(table, column)
    if column.kind == "integer":
        if column.max_number not in _FIRST_NUMBERS:
            raise InvalidError(f"{problem}: {column.sql_type} has too few numbers. {_INSTEAD}, or make it an INTEGER.")
        return _Number(table, column)
    if column.kind not in ("text", "padded") or column.max_length == 0:
        raise InvalidError(f"{problem}: it is {column.sql_type}, and not text, a UUID or an integer. {_INSTEAD}.")
    if column.max_length is not None and column.max_length < least:
        raise InvalidError(
            f"{problem}: they need {least} characters, and it takes {column.max_length}. {_INSTEAD}, or widen it."
        )
    return _Text(table, column)


def _text(text: str) -> Expression:
    return sa.literal_column(f"'{text}'", sa.Text)


def _within(cell: Expression, numbers: range) -> Expression:
    return cell.between(literal_sql(numbers[0]), literal_sql(numbers[-1]))
