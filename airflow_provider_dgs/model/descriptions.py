"""Outside stores as DAG authors describe them, and the connections through which the core reaches them."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Protocol, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from airflow_provider_dgs.model.blanks import RANDOM
from airflow_provider_dgs.model.errors import InvalidError, cannot_be_used, names, problems
from airflow_provider_dgs.model.places import Location

if TYPE_CHECKING:
    from sqlalchemy import Engine

_Self = TypeVar("_Self", bound="Description")
#: Stands for the key of a service that assigns ids, where the author gave it no name.
UNNAMED_KEY = ("(assigned)",)


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _distinct(value: tuple[str, ...]) -> tuple[str, ...]:
    if not value or len(set(value)) < len(value):
        raise ValueError("it must name at least one column, and each only once")
    return value


Name = Annotated[str, Field(min_length=1)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_listed), AfterValidator(_distinct)]


class Description(BaseModel, frozen=True, extra="forbid", hide_input_in_errors=True):
    """The base of all descriptions: checked when made, templated by Airflow, and shown without personal values."""

    #: Fields that may have personal values, which must stay out of the UI and the logs.
    _hidden: ClassVar[tuple[str, ...]] = ()

    def __init__(self, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError as error:
            raise InvalidError(f"{type(self).__name__} is not valid. {problems(error)}.") from None

    def resolve(self: _Self, context: Mapping[str, Any]) -> _Self:
        """Return a copy with its templates rendered. Airflow calls this."""
        render: Callable[[Any, Any], Any] = context["task"].render_template
        fields = {name: render(value, context) for name, value in self}
        # None means "not given", so a lost condition would read every row.
        if lost := [name for name, value in self if value is not None and fields[name] is None]:
            raise InvalidError(f"The template in {names(lost)} of a {type(self).__name__} gave nothing. Correct it.")
        return type(self)(**fields)

    def serialize(self) -> dict[str, Any]:
        """Return what Airflow shows as the rendered field."""
        shown = self.model_dump(mode="json", exclude=set(self._hidden), exclude_defaults=True)
        return {"type": type(self).__name__, **shown}

    def __repr_args__(self) -> Any:
        return [(name, value) for name, value in self if name not in self._hidden and value not in (None, False)]

    def __str__(self) -> str:
        return repr(self)


class StoredData(Description, frozen=True):
    """Describes stored rows that others' code can reach too, such as a table or files. ``track()`` takes these."""

    if TYPE_CHECKING:  # each subclass has these fields, in an order of its own
        conn_id: str | None
        key: tuple[str, ...] | None
        columns: tuple[str, ...] | None
        dgs_id_column: str | None

        def __init__(self, **fields: Any) -> None: ...


class Blank(Description, frozen=True):
    """Says that a revoked row is kept, with some of its columns overwritten. Give it as a table's ``on_revoke``.

    See docs/guides/blanking.md.

    :param columns: A list of the columns to set to NULL, as in ``Blank(["name"])``, or a mapping of each column to the
        value to set, as in ``Blank({"name": "erased"})``.
    :param random: Columns of text, UUIDs or integers in which each row gets a random value, as a unique column needs.
    """

    #: Every blanked column. The value of a random one is ``blanks.RANDOM``.
    columns: Annotated[dict[Name, str | bool | int | float | tuple[Literal["random"]] | None], Field(min_length=1)]

    def __init__(self, columns: Sequence[str] | Mapping[str, Any] = (), *, random: Sequence[str] = ()) -> None:
        given, drawn = _listed(columns), _listed(random)
        given = dict.fromkeys(given) if isinstance(given, (list, tuple, set)) else given
        if not isinstance(drawn, (list, tuple, set)) or not all(isinstance(name, str) for name in drawn):
            raise InvalidError('Blank is not valid. random is a list of column names, as in random=["email"].')
        if isinstance(given, Mapping):
            if both := [name for name in drawn if name in given]:
                raise InvalidError(f"Blank names {names(both)} in both columns and random. Name a column once.")
            given = {**given, **dict.fromkeys(drawn, RANDOM)}
        super().__init__(columns=given)


class SqlTable(StoredData, frozen=True):
    """A table behind an Airflow SQL connection.

    The connection needs its own Airflow provider. Those for PostgreSQL and SQLite come with this one. See
    docs/reference/sql-engines.md.

    :param conn_id: The Airflow connection of the database.
    :param table: ``name`` or ``schema.name``. It is found as spelled, or else in another letter case. Put double quotes
        around a part that has a dot.
    :param key: The columns that identify a row. A target needs this or ``dgs_id_column``, and should have an index on
        the key.
    :param dgs_id_column: A column that receives the item's id. If ``key`` is not given it is the key, and each run then
        adds rows.
    :param columns: The columns to read or write. By default, all. A writer always writes the key too.
    :param where: A SQL condition on the rows to read. It stays out of Airflow's rendered fields.
    :param on_revoke: What becomes of a revoked row: ``"delete"``, or a ``Blank`` to keep it without its personal
        values. By default it is deleted, provided that the table has no columns that only someone else fills.
    :param allow_cascade: Delete a row even if a foreign key then deletes or changes rows that are not revoked.
    """

    _hidden: ClassVar[tuple[str, ...]] = ("where",)

    conn_id: Name
    table: Name
    key: Names | None = None
    dgs_id_column: Name | None = None
    columns: Names | None = None
    where: Name | None = None
    on_revoke: Literal["delete"] | Blank | None = None
    allow_cascade: bool = False

    def __init__(self, conn_id: str, table: str, **options: Any) -> None:
        super().__init__(conn_id=conn_id, table=table, **options)


class SqlQuery(Description, frozen=True):
    """A query to read from.

    ``sql`` and ``parameters`` stay out of Airflow's rendered fields, since they may have personal values. See
    docs/guides/pipelines.md.

    :param conn_id: The Airflow connection of the database.
    :param sql: One SELECT, or the name of a ``.sql`` file. Its placeholders are ``:name`` or ``%(name)s``, and a ``%``
        needs no doubling.
    :param parameters: A dict of the placeholders' values. A reader with ``items`` fills the other placeholders from
        each item.
    :param derives_from: The tracked tables that the query's rows come from, each a ``SqlTable``. The query must select
        their key columns.
    """

    _hidden: ClassVar[tuple[str, ...]] = ("parameters", "sql", "derives_from")

    conn_id: Name
    sql: Name
    parameters: dict[str, Any] | None = None
    derives_from: tuple[SqlTable, ...] | None = None

    def __init__(self, conn_id: str, sql: str, **options: Any) -> None:
        super().__init__(conn_id=conn_id, sql=sql, **options)
        if _has_task_output(self.parameters):
            raise InvalidError(
                "A task's output inside parameters would create no dependency. Drive the reader with items=, or "
                "use a template such as \"{{ ti.xcom_pull('task') }}\" and set the dependency with >>."
            )


def _has_task_output(value: object) -> bool:
    if isinstance(value, (dict, list, tuple)):
        return any(map(_has_task_output, value.values() if isinstance(value, dict) else value))
    return hasattr(value, "iter_references")


def usable_url(url: str) -> str:
    if "\0" in url:
        raise ValueError("it must have no NUL character")
    if re.match(r"[^/]*://[^/@]*:[^/]*@", url):
        raise ValueError("it must have no password, which Airflow would show. Put that in a connection")
    return url


def url_text(url: object) -> object:
    """Spell a path as text. An ``ObjectStoragePath`` is no ``PathLike``, but its text is its URL and connection."""
    return str(url) if isinstance(url, os.PathLike) or hasattr(url, "protocol") else url


def code_page(encoding: str | None) -> str | None:
    """Return one name for an encoding that can misread another's bytes. For Unicode's, which fail, return None."""
    try:
        name = codecs.lookup(encoding or "utf-8").name
    except (LookupError, ValueError):
        return encoding
    return None if name.startswith(("utf-8", "utf-16", "utf-32")) else name


class Files(StoredData, frozen=True):
    """A file, a folder or a glob, on a local disk or in an object store.

    See docs/guides/files.md and docs/reference/formats.md.

    :param url: A path, or a URL such as ``s3://bucket/folder/``. For a reader with ``items``, each ``{field}`` in it is
        filled from the item.
    :param conn_id: The Airflow connection of the object store.
    :param format: ``"csv"``, ``"jsonl"``, ``"parquet"``, or ``"bytes"`` for one item a file. By default, as the file
        name says. ``"orc"`` can only be purged.
    :param key: The columns that identify a row or, with ``"bytes"``, the field with a file's name.
    :param dgs_id_column: A column that receives the item's id, and is the key if ``key`` is not given.
    :param columns: The columns to read or write. By default, all.
    :param encoding: A text file's encoding, such as ``"cp1250"``. By default UTF-8; it is never guessed.
    :param delimiter: What separates a CSV file's fields, where it cannot be told for certain.
    :param header_line: The line of a CSV file's header, counted from 1, where it cannot be told for certain.
    """

    url: Annotated[Name, AfterValidator(usable_url)]
    conn_id: Name | None = None
    format: Literal["csv", "jsonl", "parquet", "orc", "bytes"] | None = None
    key: Names | None = None
    dgs_id_column: Name | None = None
    columns: Names | None = None
    encoding: Name | None = None
    delimiter: Annotated[str, Field(min_length=1, max_length=1)] | None = None
    header_line: Annotated[int, Field(gt=0)] | None = None

    def __init__(self, url: str | os.PathLike[str], **options: Any) -> None:
        super().__init__(url=url_text(url), **options)


class External(Description, frozen=True):
    """A system that your own functions read, write and delete from.

    See docs/guides/services.md.

    :param name: The name by which the ledger knows the system, in every DAG. Use one name for one set of records.
    :param key: The fields that identify a record there. If the service assigns ids, leave it out, or name a field that
        the items do not have.
    """

    name: Name
    key: Names | None = None

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name=name, **options)


class Resource(Description, frozen=True):
    """The base class for a new kind of store. Subclass it, and name the class in an entry point.

    A subclass is a frozen pydantic model. Its fields are templated, shown in the UI and kept in the ledger, from which
    the deleter builds the object again. Secrets therefore belong in the connection. See docs/guides/services.md.

    :param conn_id: The Airflow connection of the store.
    :param key: The fields that identify a record. The methods get a key as the value of the one field, or as a dict of
        several, in the types that were written.
    """

    #: The name of its entry point in the group ``airflow_provider_dgs.resources``.
    kind: ClassVar[str]

    conn_id: Name | None = None
    key: Names | None = None

    def locate(self) -> str:
        """Say where the records are, such as ``host:port/database/collection``, whichever connection leads there.

        Raise if that place is missing or out of reach: its records must never pass for deleted.
        """
        raise lacks(self, "locate")

    def read(self) -> Iterable[Mapping[str, Any]]:
        """Yield every record, with its key fields."""
        raise lacks(self, "read")

    def write(self, records: list[dict[str, Any]]) -> None:
        """Store each record under its key. Nothing of an earlier record with that key may remain.

        :param records: The records, each a dict with its key fields.
        """
        raise lacks(self, "write")

    def delete(self, keys: list[Any]) -> None:
        """Remove exactly the records with these keys.

        :param keys: The keys. One that has no record is no error.
        """
        raise lacks(self, "delete")

    def exists(self, keys: list[Any]) -> Iterable[Any]:
        """Look in the store, and return those of the keys that have a record.

        :param keys: The keys to look for.
        """
        raise lacks(self, "exists")


def lacks(resource: Resource, method: str) -> InvalidError:
    return cannot_be_used(type(resource).__name__, f"it has no {method} method")


def external_named(name: str) -> Location:
    return Location("external", "", "", "", name)


def locate_external(described: object, argument: str) -> Location:
    """Identify the ``source`` or ``target`` of a decorated function."""
    if not isinstance(described, External):
        raise cannot_be_used(
            type(described).__name__,
            f"a function's {argument} must be an External. The operators read, write and delete the other kinds "
            "by themselves",
        )
    return external_named(described.name)


class ConnectionSettings(NamedTuple):
    """A connection to a store that has a client of its own."""

    conn_type: str | None
    extras: Mapping[str, Any]
    #: Makes the hook that the connection's Airflow provider has for it.
    hook: Callable[[], Any]
    #: Is told which database the connection led to, at what address and in which server process. It may refuse that.
    on_arrival: Callable[[Location, str, str], None] = lambda database, address, process: None

    def __repr__(self) -> str:
        return f"ConnectionSettings({self.conn_type!r})"


class Connections(Protocol):
    """How the core reaches outside systems without knowing Airflow."""

    def engine(self, conn_id: str) -> Engine:
        """Make a new engine for a SQL connection. The caller disposes of it."""

    def path(self, url: str, conn_id: str | None = None) -> Any:
        """Make a ``pathlib``-like object for a URL in object storage."""

    def settings(self, conn_id: str) -> ConnectionSettings:
        """Look up any other connection."""
