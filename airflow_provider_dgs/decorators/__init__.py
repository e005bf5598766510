"""``@task.dgs_transform``."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from airflow.sdk.bases.decorator import DecoratedOperator, task_decorator_factory

from airflow_provider_dgs.operators.binding import Bound, bind_arguments
from airflow_provider_dgs.operators.transform import BaseTransform

if TYPE_CHECKING:
    from airflow.sdk import Context
    from airflow.sdk.bases.decorator import TaskDecorator

__all__ = ["dgs_transform"]


class _DecoratedTransform(DecoratedOperator, BaseTransform):
    custom_operator_name = "@task.dgs_transform"
    template_fields: Sequence[str] = (*DecoratedOperator.template_fields, *BaseTransform.template_fields)

    def _bind(self, context: Context) -> Bound:
        return bind_arguments(self.python_callable, list(self.op_args), self.op_kwargs, context)


def dgs_transform(python_callable: Callable[..., Any] | None = None, **kwargs: Any) -> TaskDecorator:
    """Make a function a transform. It takes the arguments of ``DgsTransformOperator``, ``items`` apart."""
    # A "-> dict" annotation would otherwise have Airflow split the handle into one XCom for each field.
    kwargs["multiple_outputs"] = False
    return task_decorator_factory(python_callable, decorated_operator_class=_DecoratedTransform, **kwargs)
