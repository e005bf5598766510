"""``@task.dgs_reader``, ``@task.dgs_transform``, ``@task.dgs_writer`` and ``@task.dgs_deleter``."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.decorators.base import Decorated, decorate
from airflow_provider_dgs.model.defaults import CALL_SIZE
from airflow_provider_dgs.model.descriptions import External
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators.erasure import BaseDeleter
from airflow_provider_dgs.operators.pipeline import BaseReader, BaseTransform, BaseWriter

if TYPE_CHECKING:
    from airflow.sdk import Context
    from airflow.sdk.bases.decorator import TaskDecorator

    from airflow_provider_dgs.runtime.workspace import Workspace

__all__ = ["dgs_deleter", "dgs_reader", "dgs_transform", "dgs_writer"]


class _Reader(Decorated, BaseReader):
    custom_operator_name = "@task.dgs_reader"
    template_fields: Sequence[str] = (*Decorated.template_fields, *BaseReader.template_fields, "source")
    _needs_input = False

    def __init__(self, *, source: External | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.source = source

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.pipeline.read import read_function

        inputs, function = self._bind_one(context)
        return self._as_xcom(read_function(work, self.source, function, self._options(), inputs or None))


class _Transform(Decorated, BaseTransform):
    custom_operator_name = "@task.dgs_transform"
    template_fields: Sequence[str] = (*Decorated.template_fields, *BaseTransform.template_fields)


class _Writer(Decorated, BaseWriter):
    custom_operator_name = "@task.dgs_writer"
    template_fields: Sequence[str] = (*Decorated.template_fields, *BaseWriter.template_fields, "target")

    def __init__(self, *, target: External, chunk_size: int = CALL_SIZE, **kwargs: Any) -> None:
        super().__init__(chunk_size=chunk_size, **kwargs)
        self.target = target

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.pipeline.write.external import write_external

        inputs, function = self._bind_one(context)
        return write_external(work, inputs, self.target, function, self._options())


class _Deleter(Decorated, BaseDeleter):
    custom_operator_name = "@task.dgs_deleter"
    template_fields: Sequence[str] = (*Decorated.template_fields, *BaseDeleter.template_fields, "target")
    shallow_copy_attrs: Sequence[str] = ("python_callable", "exists")

    def __init__(
        self,
        *,
        target: External,
        exists: Callable[[list[Any]], Any] | None = None,
        chunk_size: int = CALL_SIZE,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if exists is not None and not callable(exists):
            raise InvalidError(f"exists must be a function of a list of keys, not a {type(exists).__name__}.")
        self.target = target
        self.exists = exists
        self.chunk_size = chunk_size

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.deleter import delete_external

        inputs, function = self._bind_one(context)
        options = {"exists": self.exists, "chunk_size": self.chunk_size, **self._options()}
        return delete_external(work, inputs, self.target, function, **options)


def dgs_reader(python_callable: Callable[..., Any] | None = None, **kwargs: Any) -> TaskDecorator:
    """Register what a function yields. Given a handle, the function is called with each item, from which they derive.

    It takes the arguments of ``DgsReaderOperator``, ``items`` apart. ``source`` is an ``External``, and optional.
    """
    return decorate(_Reader, python_callable, kwargs)


def dgs_transform(python_callable: Callable[..., Any] | None = None, **kwargs: Any) -> TaskDecorator:
    """Make a function a transform. It takes the arguments of ``DgsTransformOperator``, ``items`` apart."""
    return decorate(_Transform, python_callable, kwargs)


def dgs_writer(python_callable: Callable[..., Any] | None = None, **kwargs: Any) -> TaskDecorator:
    """Record copies in an ``External``, then call a function with a list of dicts to write them.

    If the service assigns ids, the function returns or yields one for each dict, in order. It takes the arguments of
    ``DgsWriterOperator``, ``items`` apart.
    """
    return decorate(_Writer, python_callable, kwargs)


def dgs_deleter(python_callable: Callable[..., Any] | None = None, **kwargs: Any) -> TaskDecorator:
    """Call a function with lists of the keys to delete from an ``External``, its ``target``.

    ``exists`` takes such a list and returns the keys that are still there. Without it, DELETED is only asserted.
    It also takes ``chunk_size``, and the arguments of ``DgsDeleterOperator``, ``items`` apart.
    """
    return decorate(_Deleter, python_callable, kwargs)
