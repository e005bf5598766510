"""What the decorators share: finding the handles among a function's arguments."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from airflow.sdk.bases.decorator import DecoratedOperator, task_decorator_factory
from airflow.sdk.definitions.xcom_arg import PlainXComArg

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators.binding import Bound, bind_arguments

if TYPE_CHECKING:
    from airflow.sdk import Context
    from airflow.sdk.bases.decorator import TaskDecorator


class Decorated(DecoratedOperator):
    #: Whether the function can do without a handle.
    _needs_input = True

    def __init__(
        self,
        *,
        python_callable: Callable[..., Any],
        op_args: Sequence[Any] | None = None,
        op_kwargs: Mapping[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(python_callable=python_callable, op_args=op_args, op_kwargs=op_kwargs, **kwargs)
        # Noted before rendering, after which a missing or overwritten XCom looks like any plain argument.
        given: list[tuple[int | str, Any]] = [*enumerate(self.op_args), *self.op_kwargs.items()]
        self._wired = [slot for slot, value in given if _is_batch(value)]

    def _bind(self, context: Context) -> Bound:
        arguments = self.python_callable, list(self.op_args), self.op_kwargs, self._wired
        return bind_arguments(*arguments, context, required=self._needs_input)

    def _bind_one(self, context: Context) -> Bound:
        inputs, function = self._bind(context)
        if len(inputs) > 1:
            raise InvalidError(
                f"{self.operator_name} takes one input, but the function has {len(inputs)}. "
                "To treat them alike, pass them as one list."
            )
        return inputs, function


def _is_batch(value: object) -> bool:
    """Whether it is the output of a task that makes batches, or a list that holds one."""
    if isinstance(value, (list, tuple)):
        return any(map(_is_batch, value))
    if not isinstance(value, PlainXComArg) or value.key != "return_value":
        return False
    return getattr(value.operator.operator_class, "_makes_batches", False)


def decorate(kind: type[Decorated], function: Callable[..., Any] | None, options: dict[str, Any]) -> TaskDecorator:
    # A "-> dict" annotation would otherwise have Airflow split the result into one XCom for each field.
    return task_decorator_factory(function, decorated_operator_class=kind, **{**options, "multiple_outputs": False})
