"""``@task.dgs_transform``."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from airflow.sdk.bases.decorator import DecoratedOperator, task_decorator_factory
from airflow.sdk.definitions.xcom_arg import PlainXComArg

from airflow_provider_dgs.operators.binding import Bound, bind_arguments
from airflow_provider_dgs.operators.transform import BaseTransform

if TYPE_CHECKING:
    from airflow.sdk import Context
    from airflow.sdk.bases.decorator import TaskDecorator

__all__ = ["dgs_transform"]


class _DecoratedTransform(DecoratedOperator, BaseTransform):
    custom_operator_name = "@task.dgs_transform"
    template_fields: Sequence[str] = (*DecoratedOperator.template_fields, *BaseTransform.template_fields)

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
        return bind_arguments(self.python_callable, list(self.op_args), self.op_kwargs, self._wired, context)


def _is_batch(value: object) -> bool:
    """Whether it is the output of a reader or a transform, or a list that holds one."""
    if isinstance(value, (list, tuple)):
        return any(map(_is_batch, value))
    if not isinstance(value, PlainXComArg) or value.key != "return_value":
        return False
    return getattr(value.operator.operator_class, "_makes_batches", False)


def dgs_transform(python_callable: Callable[..., Any] | None = None, **kwargs: Any) -> TaskDecorator:
    """Make a function a transform. It takes the arguments of ``DgsTransformOperator``, ``items`` apart."""
    # A "-> dict" annotation would otherwise have Airflow split the handle into one XCom for each field.
    kwargs["multiple_outputs"] = False
    return task_decorator_factory(python_callable, decorated_operator_class=_DecoratedTransform, **kwargs)
