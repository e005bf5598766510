"""What all descriptions of outside stores share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from airflow_provider_dgs.model.errors import InvalidError, names, problems

_Self = TypeVar("_Self", bound="Description")


def listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _distinct(value: tuple[str, ...]) -> tuple[str, ...]:
    if not value or len(set(value)) < len(value):
        raise ValueError("it must name at least one column, and each only once")
    return value


Name = Annotated[str, Field(min_length=1)]
Names = Annotated[tuple[Name, ...], BeforeValidator(listed), AfterValidator(_distinct)]


class Description(BaseModel, frozen=True, extra="forbid", hide_input_in_errors=True):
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


class StoredData(Description, frozen=True):
    """Describes stored rows that others' code can reach too, such as a table or files. ``track()`` takes these."""

    if TYPE_CHECKING:  # each subclass has these fields, in an order of its own
        conn_id: str | None
        key: tuple[str, ...] | None
        columns: tuple[str, ...] | None
        dgs_id_column: str | None

        def __init__(self, **fields: Any) -> None: ...
