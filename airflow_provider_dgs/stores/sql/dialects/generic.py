"""A connection to a user's database, through SQLAlchemy alone.

Each flag and method here is a way in which engines differ. The class of an engine overrides those in which it does.
``portable`` has the class for an engine of which nothing is known.
"""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar
from uuid import UUID

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.defaults import SCAN_ROWS
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import best_match
from airflow_provider_dgs.records.columns import JSON, to_array, to_values
from airflow_provider_dgs.records.json_values import json_text
from airflow_provider_dgs.records.tables import BLOCK_BYTES, text_bytes
from airflow_provider_dgs.records.tagged import TAGGED, Interval
from airflow_provider_dgs.stores.abilities import MissingRight
from airflow_provider_dgs.stores.base import Fence
from airflow_provider_dgs.stores.sql.misfits import converting, require_storable
from airflow_provider_dgs.stores.sql.parsing import Grammar, calls_in
from airflow_provider_dgs.stores.sql.statements import Statement
from airflow_provider_dgs.stores.sql.tables import Key, Reference, Routine, Table, TableColumn, family_of, kind_of

#: How long anything but a writer waits for others' locks.
LOCK_SECONDS = 20
#: How many stretches of a key, or ends of partitions, a sample reads.
SAMPLE_PIECES = 20
#: How many rows the driver may fetch before their width is known.
_ROWS_AHEAD = 8
_LOOPBACK = (None, "127.0.0.1", "::1")
#: Of the columns that have no kind, only those of floats can be plain identifiers.
_NUMBERS: dict[str | None, Callable[[str], Any]] = {"integer": int, "decimal": Decimal, None: float}

Expression = sa.ColumnElement[Any]
Query = sa.Select[Any]
SqlType = sa.types.TypeEngine[Any]
#: By column, the parameter that stands for its value in each row of a write.
Slots = Mapping[str, sa.BindParameter[Any]]


def literal_sql(text: object) -> sa.ColumnClause[Any]:
    """Put text into a query as it is. Only our own numbers and names may go in."""
    return sa.literal_column(str(text))


#: Conditions that every engine takes. Oracle's dialect may spell ``sa.false()`` as a bare number.
NO_ROW, EVERY_ROW = (literal_sql(1) == literal_sql(each) for each in (0, 1))


def unnest(values: Expression) -> Expression:
    """Spread a list over rows. Importing BigQuery's dialect replaces ``sa.func.unnest`` for every engine."""
    return sa.Function("unnest", values)


def none_of(conditions: Sequence[Expression]) -> Expression:
    """Negate some conditions, any of which may be NULL."""
    return sa.case((sa.or_(*conditions), 0), else_=1) == 1 if conditions else sa.true()


def json_path(steps: Sequence[str]) -> str:
    return "$" + "".join(f'."{step}"' for step in steps)


def json_document(value: Expression) -> Expression:
    """Select text that is to be parsed as JSON. Blank text is no document."""
    return sa.func.nullif(sa.func.trim(value), "")


def _fraction(text: str) -> Decimal | float:
    """Parse a JSON number with a point. A large one was probably a float, and has lost its last digits."""
    return Decimal(text) if abs(number := float(text)) < 2**53 else number


def as_listed(wanted: str, listed: Sequence[str]) -> str | None:
    """Find a name as ``best_match`` does, and give the list's own object, which says how SQL spells it."""
    if (found := best_match(wanted, listed)) is None:
        return None
    if listed.count(found) > 1:
        raise InvalidError(
            f"The database has {found!r} in upper and in lower case, which are one name here. Rename one."
        )
    return listed[listed.index(found)]


def _blocks(rows: Iterable[Sequence[Any]], size: int) -> Iterator[list[Sequence[Any]]]:
    """Group rows by ``size``, or by fewer if they are wide. The last block may be empty."""
    block, used = [], 0
    for row in rows:
        block.append(row)
        used += text_bytes(row)
        if len(block) == size or used >= BLOCK_BYTES:
            yield block
            block, used = [], 0
    yield block


class SqlDatabase:
    #: How other tools address such a server, if not by the engine's name alone.
    url_scheme: str | None = None
    default_port: int | None = None
    #: How many key values one statement may bind.
    max_parameters = 900
    #: Which floats it can store besides numbers.
    has_nan = has_infinity = True
    #: Whether one database has several schemas. If not, ``*.*`` stands for the connection's own tables.
    has_schemas = True
    has_transactional_ddl = True
    #: Whether a failed ``transaction`` is certain to be undone. If not, all that can be is checked before each change.
    rolls_back = True
    #: Whether a key that the database takes for an existing row's stands for that row. If not, it is refused.
    respells_keys = True
    #: The statements that add a column, and that make a table with the columns of a query.
    adds_column = "ALTER TABLE {} ADD {} {}"
    creates_like = "CREATE TABLE {} AS {}"
    #: Whether ``transaction`` keeps other writers and deleters off the whole table. If not, row locks must.
    excludes_others = False
    #: Whether nobody can change the rows of a ``locking`` query until the transaction ends. If not, it has ``seal``.
    locks_rows = True
    #: The statements that wait for all who write to ``{table}``.
    waits_for_writers: Sequence[str] = ()
    #: Selects the whole row ``{row}`` as the text of JSON, if the server spells its own types best.
    row_as_json: str | None = None
    #: What it takes to add a column.
    altering_needs = "It needs the ALTER privilege, and a moment in which nobody else uses the table."
    #: Whether ``missing_rights`` can tell.
    tells_rights = False
    #: The types of new columns, by family. They are wide, so that later batches fit too.
    column_types: ClassVar[Mapping[str, Callable[[], SqlType]]] = {
        "text": sa.Text,
        "key text": lambda: sa.String(255),
        "integer": sa.BigInteger,
        "bytes": sa.LargeBinary,
        "uuid": lambda: sa.String(36),
        "boolean": sa.Boolean,
        "float": sa.Double,
        "date": sa.Date,
        "time": sa.Time,
        "duration": sa.Text,
        "nested": sa.JSON,
    }

    #: Whether ``exact_text`` holds in the server too, and it has all the methods after that. If not, a purge compares
    #: every identifier in Python, and what needs more is refused.
    has_exact_text = False
    #: What ``exact_text`` puts around text, if anything.
    exact_quote = ""
    #: About how many bytes of values one statement may list.
    max_list_bytes = 2**21
    #: How many values one list may have. A statement has up to three such lists.
    max_listed = sys.maxsize
    #: Whether a key is found in JSON however it is escaped there.
    finds_any_json_key = False
    #: Whether GROUP BY tells long texts apart by more than their beginnings.
    groups_long_text = True
    #: Whether a DELETE checks a table's references to itself after each row, rather than at its end.
    checks_row_by_row = False
    #: Whether a DELETE cascades into rows that are newer than the transaction's snapshot.
    cascades_past_snapshot = False
    #: What an INSERT needs after its columns to write those that the database would fill itself.
    overriding = ""
    #: What an error says if a transaction with a snapshot has lost a race.
    lost_race = "SQLSTATE 40001"

    #: The statements that begin a read-only snapshot in which values are spelled predictably, if it can have one.
    begins_snapshot: tuple[str, ...] = ()
    #: What may keep a deleted row, as certificates say it. None if it is known to be out of every query's reach.
    history: str | None = "the database may keep deleted rows for time travel, in history tables or in its query log"
    #: Whether a database is one file, with no schemas.
    is_one_file = False

    def __init__(self, connection: sa.Connection, name: str | None = None) -> None:
        self.connection = connection
        #: SQLAlchemy's name for the engine, unless the server only passes for that.
        self.dialect = name or connection.dialect.name

    @property
    def forgets_deleted_rows(self) -> bool:
        return self.history is None

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar({"postgresql": "postgres"}.get(name := self.connection.dialect.name, name))

    @staticmethod
    def lookalike(connection: sa.Connection) -> str | None:
        """Name the engine of a server that only speaks this one's protocol, and so may keep what this one forgets."""
        return None

    # Without a connection

    @staticmethod
    def require_existing(url: sa.URL, conn_id: str) -> None:
        """Refuse a database that is not there, if connecting would create it."""

    @staticmethod
    def connect(engine: sa.Engine) -> sa.Connection:
        return engine.connect()

    @staticmethod
    def url_of(table: Location) -> sa.URL | None:
        """Return a URL that reaches a table whatever has become of its connection, if there is one."""
        return None

    @staticmethod
    def catalog_name(conn_id: str, table: Location, schema: str | None) -> str:
        """Return the catalog's name for the database of a table, which SQL names by ``schema``."""
        return conn_id

    @classmethod
    def lineage_name(cls, table: Location, address: Callable[[], tuple[str, int | None] | None]) -> tuple[str, str]:
        """Return a table's OpenLineage namespace and name. Other tools know a server by its address."""
        server = f"{found[0]}:{found[1] or cls.default_port or ''}" if (found := address()) else table.server
        parts = (table.database, table.schema, table.name)
        return f"{cls.url_scheme or table.kind}://{server.rstrip(':')}", ".".join(filter(None, parts))

    @staticmethod
    def remedy(error: Any) -> str | None:
        """Say what to do about a driver's error, if it is for lack of a right that its message does not name."""
        return None

    @staticmethod
    def refused_value(error: Any, columns: Sequence[str]) -> tuple[str | None, str | None]:
        """Tell from a driver's error which column refused a value, and why. The cause is None for other errors."""
        return None, None

    # Finding tables

    def locate(self, schema: str | None, name: str) -> Location:
        """Return where a table of that name is, or would be created."""
        url = self.connection.engine.url
        host = "localhost" if url.host in _LOOPBACK else str(url.host).lower()
        schema = schema or self.connection.dialect.default_schema_name
        return Location(self.dialect, f"{host}:{url.port or ''}", url.database or "", schema or "", name)

    def require_short_name(self, name: str) -> None:
        """Refuse the name of a table or column to be written, if the database would not keep it whole."""

    def schema_of(self, location: Location) -> str | None:
        return location.schema or None

    def named(self, name: str) -> str:
        """Return a name as reflection gives it. ``sql_name`` then spells it in the letter case that is stored."""
        return name

    def schema_names(self) -> list[str]:
        return sa.inspect(self.connection).get_schema_names()

    def find(self, schema: str | None, name: str) -> Table | None:
        inspector = sa.inspect(self.connection)
        if schema is not None and (schema := as_listed(schema, self.schema_names())) is None:
            return None
        views = self._view_names(inspector, schema)
        if (found := as_listed(name, self.table_names(inspector, schema) + views)) is None:
            return None
        columns = {column.name: column for column in self._columns(inspector, schema, found)}
        unwritable = "it is a view" if found in views else self._unwritable(inspector, schema, found)
        return Table(self.locate(schema, found), schema, found, columns, found in views, unwritable)

    def relations(self, schema: str | None) -> list[str]:
        """List a schema's tables and views of every kind."""
        inspector = sa.inspect(self.connection)
        return sorted([*self.table_names(inspector, schema), *self._view_names(inspector, schema)])

    def _view_names(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        return inspector.get_view_names(schema)

    def table_names(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        return inspector.get_table_names(schema)

    def _columns(self, inspector: sa.Inspector, schema: str | None, name: str) -> Iterator[TableColumn]:
        for each in inspector.get_columns(name, schema):
            filled = each.get("default") not in (None, "NULL") or each.get("autoincrement") is True
            filled = filled or "identity" in each or "computed" in each
            traits = {"nullable": each.get("nullable", True), "has_default": filled, "is_generated": "computed" in each}
            yield self.column(self.named(each["name"]), each["type"], **traits)

    def _unwritable(self, inspector: sa.Inspector, schema: str | None, name: str) -> str | None:
        return None

    def column(self, name: str, sql_type: SqlType, **traits: Any) -> TableColumn:
        kind = kind_of(sql_type)
        exact, is_json = kind not in ("text", "padded"), isinstance(sql_type, sa.JSON)
        limits: dict[str, Any] = {"max_length": self._max_length(sql_type), "max_number": self._max_number(sql_type)}
        return TableColumn(name, type(sql_type).__name__, kind, exact=exact, is_json=is_json, **limits | traits)

    def _max_length(self, sql_type: SqlType) -> int | None:
        return 0 if isinstance(sql_type, sa.Enum) else sql_type.length if isinstance(sql_type, sa.String) else None

    def _max_number(self, sql_type: SqlType) -> int | None:
        bits = 64 if isinstance(sql_type, sa.BigInteger) else 32 if isinstance(sql_type, sa.INTEGER) else None
        return bits and (1 << (bits if getattr(sql_type, "unsigned", False) else bits - 1)) - 1

    def column_type(self, kind: pa.DataType, *, key_width: int = 0) -> SqlType:
        """Choose the type of a new column. For a key column, ``key_width`` is how many the key has."""
        kind = kind.value_type if pa.types.is_dictionary(kind) else kind
        return self._column_type(family_of(kind), kind, key_width)

    def _column_type(self, family: str, kind: pa.DataType, key_width: int) -> SqlType:
        if family == "decimal":
            return self._decimal_type(getattr(kind, "precision", 20), getattr(kind, "scale", 0))
        if family == "text" and key_width:
            return self.column_types["key text"]()
        return sa.DateTime(timezone=kind.tz is not None) if family == "timestamp" else self.column_types[family]()

    def _decimal_type(self, digits: int, scale: int) -> SqlType:
        return sa.Numeric(38, min(max(scale, 10), 30))

    def comment(self, table: Table) -> str | None:
        return sa.inspect(self.connection).get_table_comment(table.name, table.schema)["text"]

    def size_of(self, table: Table) -> int | None:
        """Return the bytes of a table without its indexes, if the database tells."""
        return None

    def missing_rights(self, table: Table, privileges: Sequence[str], *, is_written: bool) -> list[MissingRight]:
        """List what the connection lacks for removing a table's rows and, if it ``is_written``, for updating them."""
        return []

    def has_triggers(self, table: Table) -> bool:
        """Whether a trigger or rule may change what is written to a table. An unknown database may have any."""
        return True

    def has_delete_triggers(self, table: Table) -> bool:
        """Whether a trigger or rule may make a DELETE keep a row, or take another."""
        return self.has_triggers(table)

    def view_sql(self, view: Table) -> str:
        return sa.inspect(self.connection).get_view_definition(view.name, view.schema)

    def routines(self, sql: str) -> list[Routine]:
        """List the database's own functions and procedures that some SQL may call."""
        return []

    def _routines(self, query: str, sql: str) -> Sequence[Any]:
        """Ask the catalog about the ``:names`` that some SQL calls."""
        listing = sa.text(query).bindparams(sa.bindparam("names", expanding=True))
        return self.connection.execute(listing, {"names": called}).all() if (called := sorted(calls_in(sql))) else ()

    def references(self, table: Table) -> list[Reference]:
        """List the foreign keys that point at a table."""
        raise NotImplementedError

    def require_known_references(self, table: Table, changed: Collection[str] | None) -> None:
        """Refuse a change of some columns or, for None, a delete, if ``references`` may lack a key that follows it."""

    def referrers(self, reference: Reference) -> set[Location]:
        """Return the table that declares a foreign key and, if that is a partition, the table at the top."""
        return {self.locate(reference.schema, reference.table), self.locate(*reference.whole)}

    def joins(self, reference: Reference, referred: sa.TableClause, referring: sa.FromClause) -> list[Expression]:
        """Return the conditions under which a row of ``referring`` refers to one of ``referred``."""
        return [referred.c[b] == referring.c[a] for a, b in zip(reference.columns, reference.referred, strict=True)]

    # Reading

    def stream(self, query: sa.ClauseElement, parameters: Mapping[str, Any], size: int) -> Iterator[pa.Table]:
        """Run a query. It gives at least one table, of at most ``size`` rows each, or fewer if they are wide."""
        bound = {name: self.adapt(value) for name, value in parameters.items()}
        with self.row_by_row(query, bound) as result:
            fields = list(result.keys())
            for rows in _blocks(result, size):
                columns = list(zip(*rows, strict=True)) or [()] * len(fields)
                yield pa.table([to_array(*each) for each in zip(fields, columns, strict=True)], names=fields)

    def stream_texts(self, query: Query) -> Generator[list[pa.Array], None, None]:
        """Yield chunks of the columns of a query that selects short texts. It is much quicker than ``stream``."""
        options = {"stream_results": True, "max_row_buffer": SCAN_ROWS}
        with self.connection.execute(query, execution_options=options) as result:
            for rows in result.partitions(SCAN_ROWS):
                yield [pa.array(column) for column in zip(*rows, strict=True)]

    def row_by_row(self, query: Any, parameters: Mapping[str, Any] | None = None) -> sa.CursorResult[Any]:
        """Run a query whose rows may be too wide to have in memory at once. Close the result."""
        options = {"stream_results": True, "max_row_buffer": _ROWS_AHEAD}
        return self.connection.execute(query, parameters, execution_options=options)

    def fault_of_query(self, error: sa.exc.DBAPIError) -> str | None:
        """Say what is wrong with a query's SQL, without the server's words, which may quote a row. None if nothing."""
        return None

    def begin_read(self) -> None:
        """End the look-ups' transaction, so that the read sees everything committed until now."""
        self.connection.rollback()

    def begin_full_read(self) -> None:
        """Begin a read in which a policy that would hide a row is an error, so that none passes for absent."""
        self.begin_read()

    def hides_rows(self, query: Query) -> bool:
        """Tell, in a read that has just begun, whether the server refuses a query for want of rights to all rows."""
        return False

    def log_position(self) -> tuple[int, bool]:
        """Give how far the server has come in the log that its standbys replay, or 0, and whether it is a standby."""
        return 0, False

    def begin_brief_read(self) -> None:
        """Begin such a read of a few rows. Where it can, it fails rather than wait long for a lock or a scan."""
        self.begin_full_read()

    def limited(self, query: Query, rows: int) -> Query:
        return query.limit(literal_sql(rows))

    def locking(self, query: Query) -> Query:
        """Make a query keep others from changing its rows until the transaction ends, if the engine can."""
        return query.with_for_update()

    def seal(self, clause: sa.FromClause, columns: Iterable[TableColumn]) -> Expression:
        """Return SQL for a text that changes if a row changes in some columns."""
        raise NotImplementedError

    def count(self, rows: sa.FromClause, *conditions: Expression) -> int:
        return int(self.connection.scalar(sa.select(sa.func.count()).select_from(rows).where(*conditions)) or 0)

    def digest(self, values: Sequence[Expression]) -> Expression | None:
        """Return SQL for a 64-bit digest of some values, if the server can make one."""
        return None

    def write_mark(self, table: Table | None) -> Any:
        """Return JSON from which ``written_since`` can tell the rows that are written from now on."""
        return None

    def written_since(self, table: Table, mark: Any) -> Expression:
        """Return SQL that is 1 for a row written since the mark, 0 for another, and NULL if there is no telling."""
        return sa.null()

    def sample_queries(self, table: Table, columns: Sequence[str], rows: int) -> tuple[list[Query], list[Query]] | None:
        """Return queries for a large table's newest rows, and for some from all over it. None if there are none."""
        clause, half = table.clause(), math.ceil(rows / 2)
        if (key := self._growing_key(table, clause)) is None:
            return None
        every = sa.select(*(clause.c[name] for name in columns))
        ends = (sa.select(end(key)).select_from(clause) for end in (sa.func.min, sa.func.max))
        low, high = (int(self.connection.scalar(each) or 0) for each in ends)
        starts = (literal_sql(low + (high - low) * number // SAMPLE_PIECES) for number in range(SAMPLE_PIECES))
        length = math.ceil(half / SAMPLE_PIECES)
        stretches = [self.limited(every.where(key >= start).order_by(key), length) for start in starts]
        return [self.limited(every.order_by(key.desc()), half)], stretches

    def primary_key(self, table: Table) -> list[str]:
        return sa.inspect(self.connection).get_pk_constraint(table.name, table.schema)["constrained_columns"]

    def _growing_key(self, table: Table, clause: sa.TableClause) -> Expression | None:
        """Find an indexed number that tends to grow as rows are added."""
        key = self.primary_key(table)
        return clause.c[key[0]] if len(key) == 1 and table.columns[key[0]].kind == "integer" else None

    # Changing

    @contextmanager
    def transaction(self, table: Table | None, *, seconds: float, snapshot: bool = False) -> Iterator[None]:
        """Change all or nothing. Where possible, exclude others from ``table``. No wait exceeds ``seconds``.

        :param snapshot: Do not see what others commit meanwhile, so that counts add up.
        """
        self.connection.rollback()
        try:
            self._begin(table, seconds, "REPEATABLE READ" if snapshot else "READ COMMITTED")
            yield
            self._commit()
        except BaseException:
            self._abandon()
            raise

    def fenced(self, fence: Fence) -> AbstractContextManager[None]:
        """Enter this around a transaction. It calls ``fence`` before each change that may not be undone."""
        return nullcontext()

    def change(self, statement: sa.Executable, rows: sa.FromClause, condition: Expression, most: int) -> int:
        """Run a statement on the rows that meet a condition, and count them. Above ``most``, the caller rolls back."""
        return self.connection.execute(statement).rowcount

    def drop(self, table: sa.TableClause) -> None:
        """Drop a table if it is there."""
        self.connection.execute(Statement("DROP TABLE IF EXISTS {}", table))

    def _commit(self) -> None:
        self.connection.commit()

    def _abandon(self) -> None:
        self.connection.rollback()

    def _begin(self, table: Table | None, seconds: float, isolation: str) -> None:
        """Start a transaction. By default its first statement does."""

    def matching(self, clause: sa.FromClause, key: Key, keys: Sequence[str]) -> sa.ColumnElement[bool]:
        columns = [self._compared(clause.c[column.name], column) for column in key.columns]
        values = [list(map(self.adapt, each)) for each in key.values(keys)]
        if len(columns) == 1:
            return columns[0].in_(values[0])
        rows = zip(*values, strict=True)
        return sa.or_(*(sa.and_(*(c == v for c, v in zip(columns, row, strict=True))) for row in rows))

    def _compared(self, cell: Expression, column: TableColumn) -> Expression:
        """Return what a key's column is compared as."""
        return cell

    def _bound_as(self, column: TableColumn) -> SqlType | None:
        """Choose the type of a column's parameters, if the driver cannot be left to."""
        return None

    def page_size(self, key: Key) -> int:
        return self.max_parameters // len(key.names)

    def constant(self, column: TableColumn, value: Any) -> Expression:
        return (
            sa.null()
            if value is None
            else sa.literal(json_text(value) if column.is_json else value, self._bound_as(column))
        )

    def differs(self, clause: Expression, column: TableColumn, value: Any) -> sa.ColumnElement[bool]:
        return sa.or_(clause.is_(None), clause != self.constant(column, value))

    def adapt(self, value: Any) -> Any:
        if isinstance(value, (dict, list, tuple, set)):
            return json_text(value)
        if isinstance(value, datetime) and value.tzinfo:
            return value.astimezone(timezone.utc).replace(tzinfo=None)
        if isinstance(value, Interval):  # drivers go by the exact type
            return timedelta(value.days, value.seconds, value.microseconds)
        return str(value) if isinstance(value, UUID) else value

    def guards_key(self, key: Key) -> bool:
        """Whether the table is certain to store each key as it is given, and in one row. Ask within ``transaction``.

        If so, ``upsert`` needs only one of the ``existing`` keys.
        """
        return False

    def upsert(
        self, key: Key, keys: Sequence[str], rest: Mapping[str, pa.ChunkedArray], existing: Collection[str]
    ) -> bool:
        """Write the columns ``rest`` at ``keys``, of which ``existing`` have a row already.

        Rows that have those values already are left alone. Returns False if the database skipped another of them,
        and so kept its old values.
        """
        columns = [list(map(self.adapt, values)) for values in key.values(keys)]
        columns += [self._cells(key.table, name, values) for name, values in rest.items()]
        clause = key.table.clause()
        slots: dict[str, sa.BindParameter[Any]] = {
            name: sa.bindparam(f"dgs_slot_{number}", type_=self._bound_as(key.table.columns[name]))
            for number, name in enumerate([*key.names, *rest])
        }
        labels = [slot.key for slot in slots.values()]
        rows = dict(zip(keys, zip(*columns, strict=True), strict=True))
        present = {place: row for place, row in rows.items() if place in existing}
        same = self._unchanged(key, list(rest), present) if present and rest else ()
        old = [dict(zip(labels, row, strict=True)) for place, row in present.items() if place not in same]
        new = [dict(zip(labels, row, strict=True)) for place, row in rows.items() if place not in existing]
        if old and new and self._refers_to_itself(key.table):  # an old row may now refer to a new one
            self._insert(clause, slots, new)
            new = []
        if old and rest and not self._update(key, slots, old):
            return False
        if new:
            self._insert(clause, slots, new)
        return True

    def _update(self, key: Key, slots: Slots, rows: Sequence[Mapping[str, Any]]) -> bool:
        """Overwrite rows that exist. Returns False if the database is known to have skipped one."""
        count = self.connection.execute(self._overwriting(key, slots), rows).rowcount
        return not (self.connection.dialect.supports_sane_multi_rowcount and 0 <= count < len(rows))

    def _overwriting(self, key: Key, values: Mapping[str, Expression]) -> sa.Update:
        clause = key.table.clause()
        at = (self._compared(clause.c[each.name], each) == values[each.name] for each in key.columns)
        return sa.update(clause).where(*at).values({name: values[name] for name in values if name not in key.names})

    def _insert(self, clause: sa.TableClause, slots: Slots, rows: Sequence[Mapping[str, Any]]) -> None:
        self.connection.execute(sa.insert(clause).values(dict(slots)), rows)

    def _unchanged(self, key: Key, rest: Sequence[str], rows: Mapping[str, Sequence[Any]]) -> Collection[str | None]:
        """Find the keys at which writing would certainly store just what is there. The rows are locked already.

        :param rows: By key, what the driver would get for the key's columns and then for ``rest``.
        """
        return ()

    def _refers_to_itself(self, table: Table) -> bool:
        keys = sa.inspect(self.connection).get_foreign_keys(table.name, table.schema)
        return any(key["referred_table"].casefold() == table.name.casefold() for key in keys)

    def _cells(self, table: Table, name: str, values: pa.ChunkedArray) -> list[Any]:
        """Convert a column's values to what the driver takes."""
        with converting(table, name):
            if values.type == JSON:
                return list(values.to_pylist())
            convert = json_text if table.columns[name].is_json else self.adapt
            cells = [None if value is None else convert(value) for value in to_values(values, name)]
            if values.type == TAGGED or pa.types.is_floating(values.type):
                for cell in cells:
                    require_storable(table, name, cell, nan=self.has_nan, infinity=self.has_infinity)
        return cells

    # Random blank values

    def random_digits(self, count: int) -> Expression:
        """Return SQL for a text of random hexadecimal digits in lower case, drawn anew for each row."""
        raise self._has_no_random_values()

    def counter(self, first: int) -> Expression:
        """Return SQL that counts up from ``first`` with each row. It is good until the transaction ends."""
        raise self._has_no_random_values()

    def _has_no_random_values(self) -> InvalidError:
        return InvalidError(
            f"Blank(random=...) needs PostgreSQL, SQLite, MariaDB, MySQL or DuckDB, not {self.dialect}. "
            "Use NULL or a constant."
        )

    def as_value_of(self, column: TableColumn, text: Expression) -> Expression:
        """Convert a text to a column's type, if an UPDATE would not."""
        return text

    def has_form(self, value: Expression, start: str, letters: str, lengths: range) -> Expression:
        """Test whether a value is ``start`` and then some letters, which are written as in a pattern's brackets."""
        if not self.has_exact_text:
            raise self._has_no_random_values()
        text = sa.type_coerce(self.exact_text(value), sa.Text)
        return self._fits(text, f"^{start}[{letters}]{{{lengths[0]},{lengths[-1]}}}$")

    def _fits(self, text: Expression, pattern: str) -> Expression:
        """Search an exact text for a regular expression."""
        return text.regexp_match(pattern)

    # Materialized views

    def materialized_names(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        """List a schema's materialized views, if the engine has the methods below."""
        return []

    def sources_of(self, view: Table) -> set[Location]:
        """Find the tables and views from which a view reads, however indirectly."""
        raise NotImplementedError

    def is_populated(self, view: Table) -> bool:
        raise NotImplementedError

    def may_read(self, view: Table) -> bool:
        raise NotImplementedError

    def refresh(self, view: Table) -> None:
        """Compute a populated view anew, within ``transaction``. Where possible, its readers need not wait."""
        raise NotImplementedError

    # Matching identifiers

    def exact_text(self, value: Expression) -> Expression:
        """Spell a value as text that tells it from every other, whatever the column's collation."""
        raise NotImplementedError

    def column_text(self, cell: Expression, column: TableColumn) -> Expression:
        """Spell a column's value as ``exact_text`` does."""
        return self.exact_text(cell)

    def from_exact_text(self, text: Any, column: TableColumn) -> Any:
        """Turn such a text into a number if it is one, and else into ``str``."""
        return _NUMBERS[column.kind](text) if column.kind in _NUMBERS else text

    def joined_texts(self, texts: Sequence[Expression]) -> Expression:
        """Join exact texts into one that no other texts would give."""
        raise NotImplementedError

    def lowered(self, text: Expression) -> Expression:
        """Put an exact text's ASCII letters in lower case. What becomes of other letters is left open."""
        return sa.func.lower(text)

    def has_other_than(self, text: Expression, letters: str, quote: str = "") -> Expression:
        """Test whether an exact text has a character outside a set, which is written as in a pattern's brackets.

        :param quote: What is around the text, which does not count. Without it, only digits and a null pass.
        """
        if not quote:
            return self._fits(text, f"[^{letters}]")
        return ~self._fits(text, f"^({quote}[{letters}]*{quote}|[0-9]+|null)$")

    def indexed_text_in(self, text: Expression, texts: Collection[Any]) -> Expression:
        """Do as ``text_in`` does, in a way that an index of that very expression can serve."""
        return self.text_in(text, texts)

    def text_in(self, text: Expression, texts: Collection[Any]) -> Expression:
        """Test whether an exact text is one of some. They reach the server in no form that its log could show.

        This may run statements, and the condition is good only until the transaction ends.
        """
        raise NotImplementedError

    def can_look_up(self, column: TableColumn) -> bool:
        """Whether ``value_in`` takes a column."""
        return column.kind in ("integer", "decimal", "uuid", "text", "padded")

    def value_in(self, value: Expression, column: TableColumn, values: Collection[Any]) -> Expression:
        """Test as ``text_in`` does, but by the column's own equality, which an index can serve and may be looser."""
        raise NotImplementedError

    def strays(self, value: Expression) -> list[Expression]:
        """Return the conditions under which a column of numbers has something else."""
        return []

    def stream_ranges(
        self, table: Table, column: TableColumn, ranges: Collection[tuple[str, str]]
    ) -> Generator[list[pa.Array], None, None] | None:
        """Stream a text column's exact texts in some ranges, if an index of it sorts by code point. Else None.

        A range leaves out its end, and neither text has a line break.
        """
        return None

    def row_address(self, table: Table) -> TableColumn | None:
        """Return a column by which ``value_in`` fetches rows at once, if there is one. An update may change it."""
        key = self.primary_key(table)
        column = table.columns.get(key[0]) if len(key) == 1 else None
        return column if column and column.kind in ("integer", "uuid") else None

    def json_at(self, value: Expression, column: TableColumn, steps: Sequence[str]) -> Expression:
        """Select the JSON at a path, as exact text."""
        raise NotImplementedError

    def from_json(self, text: str) -> Any:
        return json.loads(text, parse_float=_fraction, parse_int=Decimal)

    def json_keys_at(self, value: Expression, column: TableColumn, steps: Sequence[str]) -> Expression:
        """Select the keys of the object at a path as a JSON list, or else the name of what is there."""
        raise NotImplementedError

    def is_single(self, column: TableColumn) -> bool:
        """Whether a column has floating-point numbers of single precision."""
        return False
