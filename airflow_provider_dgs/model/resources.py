"""Descriptions of outside stores, as DAG authors write them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from airflow_provider_dgs.model.errors import InvalidError, names, problems

_Self = TypeVar("_Self", bound="_Description")


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _distinct(value: tuple[str, ...]) -> tuple[str, ...]:
    if not value or len(set(value)) < len(value):
        raise ValueError("it must name at least one column, and each only once")
    return value


_Name = Annotated[str, Field(min_length=1)]
_Names = Annotated[tuple[_Name, ...], BeforeValidator(_listed), AfterValidator(_distinct)]


class _Description(BaseModel, frozen=True, extra="forbid", hide_input_in_errors=True):
    #: Fields that may hold personal values, which must stay out of the UI and the logs.
    _hidden: ClassVar[tuple[str, ...]] = ()

    def __init__(self, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError as error:
            raise InvalidError(f"{type(self).__name__} is not valid. {problems(error)}.") from None

    def resolve(self: _Self, context: Mapping[str, Any]) -> _Self:
        """A copy with its templates rendered. Airflow calls this."""
        render: Callable[[Any, Any], Any] = context["task"].render_template
        fields = {name: render(value, context) for name, value in self}
        # None means "not given", so a lost condition would read every row.
        if lost := [name for name, value in self if value is not None and fields[name] is None]:
            raise InvalidError(f"The template in {names(lost)} of a {type(self).__name__} gave nothing. Correct it.")
        return type(self)(**fields)

    def serialize(self) -> dict[str, Any]:
        """What Airflow shows as the rendered field."""
        shown = self.model_dump(mode="json", exclude=set(self._hidden), exclude_defaults=True)
        return {"type": type(self).__name__, **shown}

    def __repr_args__(self) -> Any:
        return [(name, value) for name, value in self if name not in self._hidden and value not in (None, False)]

    def __str__(self) -> str:
        return repr(self)


class Blank(_Description, frozen=True):
    """On revocation, keep the row and overwrite some of its columns.

    :param columns: Column names to set to NULL, or a mapping of column name to the value to set.
    """

    columns: Annotated[dict[_Name, str | bool | int | float | None], Field(min_length=1)]

    def __init__(self, columns: Sequence[str] | Mapping[str, str | bool | int | float | None]) -> None:
        given = _listed(columns)
        super().__init__(columns=dict.fromkeys(given) if isinstance(given, (list, tuple, set)) else given)


class SqlTable(_Description, frozen=True):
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

    conn_id: _Name
    table: _Name
    key: _Names | None = None
    dgs_id_column: _Name | None = None
    columns: _Names | None = None
    where: _Name | None = None
    on_revoke: Literal["delete"] | Blank | None = None
    allow_cascade: bool = False

    def __init__(self, conn_id: str, table: str, **options: Any) -> None:
        super().__init__(conn_id=conn_id, table=table, **options)


class SqlQuery(_Description, frozen=True):
    """A query to read from.

    :param conn_id: The connection.
    :param sql: One SELECT, with ``:name`` placeholders.
    :param parameters: Values for the placeholders. A reader with ``items`` fills the rest from each item.
    :param derives_from: The tracked tables that its rows come from. The query selects their key columns.
    """

    _hidden: ClassVar[tuple[str, ...]] = ("parameters", "sql", "derives_from")

    conn_id: _Name
    sql: _Name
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
