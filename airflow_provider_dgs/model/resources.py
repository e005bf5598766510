"""Descriptions of SQL tables and queries, as DAG authors write them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from airflow_provider_dgs.model.description import Description, Name, Names, StoredData, listed
from airflow_provider_dgs.model.errors import InvalidError


class Blank(Description, frozen=True):
    """On revocation, keep the row and overwrite some of its columns.

    :param columns: Column names to set to NULL, or a mapping of column name to the value to set.
    """

    columns: Annotated[dict[Name, str | bool | int | float | None], Field(min_length=1)]

    def __init__(self, columns: Sequence[str] | Mapping[str, str | bool | int | float | None]) -> None:
        given = listed(columns)
        super().__init__(columns=dict.fromkeys(given) if isinstance(given, (list, tuple, set)) else given)


class SqlTable(StoredData, frozen=True):
    """A table behind an Airflow SQL connection.

    :param conn_id: The connection.
    :param table: ``name`` or ``schema.name``. Put double quotes around a part that holds a dot.
    :param key: The columns that identify a row. A target needs this or ``dgs_id_column``.
    :param dgs_id_column: A column that receives the item's id, and is the key if ``key`` is not given.
    :param columns: The columns to read or write. By default, all.
    :param where: A SQL condition on the rows to read.
    :param on_revoke: ``"delete"`` or a :class:`Blank`. Unless given it is ``"delete"``, provided that the
        table has no columns that only someone else fills.
    :param allow_cascade: Delete a row even if the database then deletes or changes rows that refer to it.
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

    :param conn_id: The connection.
    :param sql: One SELECT, with ``:name`` placeholders.
    :param parameters: Values for the placeholders. A reader with ``items`` fills the rest from each item.
    :param derives_from: The tracked tables that its rows come from. The query selects their key columns.
    """

    _hidden: ClassVar[tuple[str, ...]] = ("parameters", "sql", "derives_from")

    conn_id: Name
    sql: Name
    parameters: dict[str, Any] | None = None
    derives_from: tuple[SqlTable, ...] | None = None

    def __init__(self, conn_id: str, sql: str, **options: Any) -> None:
        super().__init__(conn_id=conn_id, sql=sql, **options)
        if _holds_task_output(self.parameters):
            raise InvalidError(
                "A task's output inside parameters would create no dependency. Drive the reader with items=, or "
                "use a template such as \"{{ ti.xcom_pull('task') }}\" and set the dependency with >>."
            )


def _holds_task_output(value: object) -> bool:
    if isinstance(value, (dict, list, tuple)):
        return any(map(_holds_task_output, value.values() if isinstance(value, dict) else value))
    return hasattr(value, "iter_references")
