"""Find a table's expired rows in one read, and remove them page by page, each page in a transaction."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import best_match
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.stores.expiring import (
    DAY,
    EARLIEST,
    Expiry,
    Seconds,
    Swept,
    last_second,
    numbers_refused,
    type_refused,
)
from airflow_provider_dgs.stores.purging import PurgeScope, PurgeTerms
from airflow_provider_dgs.stores.sql import blanking
from airflow_provider_dgs.stores.sql.dialects.generic import LOCK_SECONDS, Expression, SqlDatabase, literal_sql
from airflow_provider_dgs.stores.sql.expired_trees import ExpiredTrees, TooManyRowsError
from airflow_provider_dgs.stores.sql.identifier_fields import require_exact_text
from airflow_provider_dgs.stores.sql.purge import Neighbours, TablePurger, noticing_races, purging
from airflow_provider_dgs.stores.sql.tables import Table
from airflow_provider_dgs.stores.sql.tied_rows import KeyOwners

#: How many of the target's own rows one transaction takes.
PAGE_ROWS = 10_000
#: How often the table is read. A row may be free to go only once those that refer to it have gone.
_PASSES = 50
_TYPED = ("date", "timestamp", "timestamptz")
_TEXTS = ("text", "padded", "loose", "untyped")


class _ExpiredRow(NamedTuple):
    #: The exact texts of its time and, if the table has those, of its address. Neither tells whose it is.
    text: str
    address: str | None
    second: int


class _TimeColumn:
    def __init__(self, database: SqlDatabase, table: Table, expiry: Expiry) -> None:
        name = best_match(expiry.time_field, table.columns) or expiry.time_field
        table.require([name], "the expiry_field")
        self.name, self._column = name, table.columns[name]
        self._database, self._cutoff = database, expiry.cutoff
        self._where = f"The expiry_field {expiry.time_field!r} of {table.location}"
        self.is_typed = self._column.kind in _TYPED
        if self._column.kind in ("integer", "decimal"):
            raise numbers_refused(self._where)
        if not (self.is_typed or self._column.kind in _TEXTS):
            raise type_refused(self._where, self._column.sql_type)

    def _literal(self, second: int) -> Expression:
        """Write a time so that no setting of the server changes its meaning. A date is cut to its day."""
        text = moment(max(second, 0)).isoformat(" ")
        return literal_sql(f"'{text[: {'date': 10, 'timestamp': 19}.get(str(self._column.kind))]}'")

    def between(self, clause: sa.FromClause, first: int, end: int) -> Expression:
        value = clause.c[self.name]
        return sa.and_(value >= self._literal(first), value < self._literal(end))

    def is_undated(self, clause: sa.FromClause) -> Expression:
        """Select the rows of a typed column that ``candidates`` leaves out because they have no time."""
        return sa.or_(clause.c[self.name].is_(None), clause.c[self.name] < self._literal(EARLIEST))

    def text(self, clause: sa.FromClause) -> Expression:
        return self._database.exact_text(clause.c[self.name])

    def candidates(self, clause: sa.FromClause) -> Expression:
        """Select at least the expired rows. Of text, it leaves out only what begins with a date that is well later."""
        if self.is_typed:
            return self.between(clause, EARLIEST, self._cutoff)
        text, quote = sa.type_coerce(self.text(clause), sa.Text), self._database.exact_quote
        day = sa.func.substr(text, literal_sql(1 + len(quote)), literal_sql(10), type_=sa.Text)
        later = moment(max(self._cutoff, 0) + 2 * DAY).date().isoformat()
        is_later = sa.and_(day.like("____-__-__"), day.between(later, "9999-12-31"))
        return sa.case((is_later, literal_sql(0)), else_=literal_sql(1)) == literal_sql(1)

    def seconds(self, texts: pa.Array) -> Seconds:
        distinct = pc.unique(texts)
        read, column = self._database.from_exact_text, self._column
        values = (read(each, column) if each else None for each in distinct.to_pylist())
        known = np.array([last_second(each, self._where) for each in values], float)
        found: Seconds = known[np.asarray(pc.index_in(texts, distinct))]
        return found


class TableSweeper:
    """:param others: The tables that the references of ``expiry`` reach."""

    def __init__(
        self,
        database: SqlDatabase,
        scope: PurgeScope,
        others: Mapping[Location, PurgeScope],
        expiry: Expiry,
        terms: PurgeTerms,
    ) -> None:
        require_exact_text(database, "A purge target's expiry_field")
        neighbours = Neighbours(KeyOwners(database))
        purgers = [TablePurger(database, neighbours, each) for each in (scope, *others.values())]
        self._database, self._terms, self._cutoff = database, terms, expiry.cutoff
        self._table = table = purgers[0].table
        if table.is_materialized:
            raise InvalidError(
                f"{table.location} is a materialized view, from which no row can be deleted. Give its sources the "
                "retention period, and refresh it."
            )
        self._time = _TimeColumn(database, table, expiry)
        with purging(database, table.location):
            self._address = database.row_address(table)
            self._trees = ExpiredTrees(purgers, self._time.name, expiry, terms)
        self._clause = self._trees.clause
        self._blank, self._follows = scope.blank, len(purgers) > 1 or bool(expiry.ties.get(table.location))

    def sweep(self) -> Iterator[Swept]:
        """Yield what each transaction did, and then what stays. The read that changes nothing is the read-back."""
        with noticing_races(self._database), purging(self._database, self._table.location):
            for _ in range(_PASSES):
                left, is_settled = Swept(), True
                for swept, is_whole in self._pass(left):
                    left.add(Swept(staying=swept.staying, obstacle=swept.obstacle))
                    is_settled &= is_whole and not swept.has_changed
                    yield Swept(swept.rows, swept.dependants, swept.cleared)
                if is_settled or self._terms.preview:
                    yield left
                    return
        raise RetryableError(f"Expired rows keep appearing in {self._table.location}. Stop what writes them, or retry.")

    def _pass(self, left: Swept) -> Iterator[tuple[Swept, bool]]:
        # The pages wait in a file, so that a table without an index is read once, and no cursor is open meanwhile.
        with tempfile.TemporaryFile("w+") as spool:
            page = list[_ExpiredRow]()
            for row in self._expired(left):
                page.append(row)
                if len(page) == PAGE_ROWS:
                    print(json.dumps(page), file=spool)
                    page.clear()
            print(json.dumps(page), file=spool)
            spool.seek(0)
            for rows in filter(None, map(json.loads, spool)):
                yield from self._remove(list(map(_ExpiredRow._make, rows)))

    def _expired(self, left: Swept) -> Iterator[_ExpiredRow]:
        """Judge every time before anything goes, and count the rows that have none."""
        database, clause, time, address = self._database, self._clause, self._time, self._address
        database.begin_full_read()
        unblanked = [blanking.is_unblanked(database, self._table, clause, self._blank.items())] if self._blank else []
        if time.is_typed:
            left.undated += database.count(clause, time.is_undated(clause), *unblanked)
        counts = sa.case((unblanked[0], literal_sql(1)), else_=literal_sql(0)) if unblanked else literal_sql(1)
        texts = [time.text(clause), database.exact_text(counts)]
        texts += [database.exact_text(clause.c[address.name])] if address else []
        query = sa.select(*(each.label(f"dgs_{n}") for n, each in enumerate(texts))).select_from(clause)
        # Rows may still belong to one that is blank.
        query = query.where(time.candidates(clause), *(() if self._follows else unblanked))
        if not address:
            query = query.order_by(clause.c[time.name] if time.is_typed else time.text(clause))
        last = None
        with closing(database.stream_texts(query)) as chunks:
            for times, *rest in (each for each in chunks if len(each[0])):
                seconds = time.seconds(times) if times.null_count < len(times) else np.full(len(times), np.nan)
                left.undated += int((np.isnan(seconds) & np.asarray(pc.equal(rest[0].cast(pa.string()), "1"))).sum())
                chosen = np.flatnonzero(seconds < self._cutoff)
                own = [each.take(chosen).cast(pa.string()).to_pylist() for each in (times, rest[-1])]
                for text, at, second in zip(*own, seconds[chosen].tolist(), strict=True):
                    if address or text != last:  # without an address, all rows of one time are in one page
                        yield _ExpiredRow(last := text, at if address else None, int(second))
        database.connection.rollback()

    def _within(self, page: list[_ExpiredRow]) -> Expression:
        """Select a page's rows, if they still have an expired time. It is good until the transaction ends."""
        database, clause, time, address = self._database, self._clause, self._time, self._address
        conditions = [database.text_in(time.text(clause), {row.text for row in page})]
        if address:
            values = [int(row.address or 0) if address.kind == "integer" else row.address for row in page]
            conditions.append(database.value_in(clause.c[address.name], address, values))
        elif time.is_typed:
            seconds = [row.second for row in page]
            conditions.append(time.between(clause, min(seconds), max(seconds) + 1))
        return sa.and_(*conditions)

    def _remove(self, page: list[_ExpiredRow]) -> Iterator[tuple[Swept, bool]]:
        """Yield what became of a page, and whether all its rows were still where they had been read."""
        database, terms = self._database, self._terms
        try:
            with terms.guard() as guard:
                if terms.preview:
                    database.begin_full_read()
                    swept, found = self._trees.remove(self._within(page), guard, may_split=len(page) > 1)
                else:
                    with database.transaction(self._table, seconds=LOCK_SECONDS, snapshot=True):
                        swept, found = self._trees.remove(self._within(page), guard, may_split=len(page) > 1)
                        guard.fence()
        except TooManyRowsError:
            yield from self._remove(page[: len(page) // 2])
            yield from self._remove(page[len(page) // 2 :])
        else:
            yield swept, found >= len(page)
