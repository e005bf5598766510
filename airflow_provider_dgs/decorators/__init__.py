"""``@task.dgs_reader``, ``@task.dgs_transform``, ``@task.dgs_writer`` and ``@task.dgs_deleter``."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from airflow.sdk.bases.decorator import DecoratedOperator, task_decorator_factory
from airflow.sdk.definitions.xcom_arg import PlainXComArg

from airflow_provider_dgs.model.defaults import CALL_SIZE
from airflow_provider_dgs.model.descriptions import External
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators.binding import Bound, bind_arguments
from airflow_provider_dgs.operators.erasure import BaseDeleter
from airflow_provider_dgs.operators.pipeline import BaseReader, BaseTransform, BaseWriter

if TYPE_CHECKING:
    from airflow.sdk import Context
    from airflow.sdk.bases.decorator import TaskDecorator

    from airflow_provider_dgs.runtime.workspace import Workspace

__all__ = ["dgs_deleter", "dgs_reader", "dgs_transform", "dgs_writer"]


class _Decorated(DecoratedOperator):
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
    """Whether it is the output of a task that makes batches, or a list that has one."""
    if isinstance(value, (list, tuple)):
        return any(map(_is_batch, value))
    if not isinstance(value, PlainXComArg) or value.key != "return_value":
        return False
    return getattr(value.operator.operator_class, "_makes_batches", False)


def _decorate(kind: type[_Decorated], function: Callable[..., Any] | None, options: dict[str, Any]) -> TaskDecorator:
    # A "-> dict" annotation would otherwise have Airflow split the result into one XCom for each field.
    return task_decorator_factory(function, decorated_operator_class=kind, **{**options, "multiple_outputs": False})


class _Reader(_Decorated, BaseReader):
    custom_operator_name = "@task.dgs_reader"
    template_fields: Sequence[str] = (*_Decorated.template_fields, *BaseReader.template_fields, "source")
    _needs_input = False

    def __init__(self, *, source: External | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.source = source

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.pipeline.read import read_function

        inputs, function = self._bind_one(context)
        return self._as_xcom(read_function(work, self.source, function, self._options(context), inputs or None))


class _Transform(_Decorated, BaseTransform):
    custom_operator_name = "@task.dgs_transform"
    template_fields: Sequence[str] = (*_Decorated.template_fields, *BaseTransform.template_fields)


class _Writer(_Decorated, BaseWriter):
    custom_operator_name = "@task.dgs_writer"
    template_fields: Sequence[str] = (*_Decorated.template_fields, *BaseWriter.template_fields, "target")

    def __init__(self, *, target: External, chunk_size: int = CALL_SIZE, **kwargs: Any) -> None:
        super().__init__(chunk_size=chunk_size, **kwargs)
        self.target = target

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.pipeline.write.external import write_external

        inputs, function = self._bind_one(context)
        return write_external(work, inputs, self.target, function, self._options())


class _Deleter(_Decorated, BaseDeleter):
    custom_operator_name = "@task.dgs_deleter"
    template_fields: Sequence[str] = (*_Decorated.template_fields, *BaseDeleter.template_fields, "target")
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
    """Make a function a reader: each record that it yields or returns is registered as an item.

    If you pass the task a handle, the function is called with each of its items, and the results derive from that item.
    See docs/guides/services.md.

    :param python_callable: The function. It gives dicts, lists of dicts, or tables.
    :param source: The ``External`` that the function reads. A record that a writer put there then becomes the parent of
        the item that is read for it. (templated)
    :param kwargs: The arguments of ``DgsReaderOperator``, except ``items``.
    :return: A handle to the items or, with ``shards``, a list of handles.
    """
    return _decorate(_Reader, python_callable, kwargs)


def dgs_transform(python_callable: Callable[..., Any] | None = None, **kwargs: Any) -> TaskDecorator:
    """Make a function a transform. Pass handles to the function's own parameters, one for each input.

    See docs/guides/pipelines.md.

    :param python_callable: The function. It returns a dict, a table, several of those, or None.
    :param kwargs: The arguments of ``DgsTransformOperator``, except ``items``.
    :return: A handle to the results.
    """
    return _decorate(_Transform, python_callable, kwargs)


def dgs_writer(python_callable: Callable[..., Any] | None = None, **kwargs: Any) -> TaskDecorator:
    """Make a function a writer to any other system. The ledger records each copy before the function gets the item.

    Pass a handle to the function's own parameter. See docs/guides/services.md.

    :param python_callable: The function. It gets a list of dicts. If the service assigns ids, it returns or yields one
        for each dict, in order.
    :param target: The ``External`` that the function writes to. (templated)
    :param chunk_size: The most items that one call gets.
    :param kwargs: The other arguments of ``DgsWriterOperator``, except ``items`` and ``add_columns``.
    :return: The same counts as ``DgsWriterOperator``. Here ``removed`` counts the replaced records that are left for
        the deleter.
    """
    return _decorate(_Writer, python_callable, kwargs)


def dgs_deleter(python_callable: Callable[..., Any] | None = None, **kwargs: Any) -> TaskDecorator:
    """Make a function the deleter of an ``External``, from which the maintenance DAG cannot delete.

    Pass it the output of ``DgsGetRevokedItemsOperator``. See docs/guides/services.md.

    :param python_callable: The function. It gets a list of the keys to delete.
    :param target: The ``External`` that the function deletes from. (templated)
    :param exists: A function that takes a list of keys, and returns those that are still there. Without it, the
        deletion is recorded as asserted, not as verified.
    :param chunk_size: The most keys that one call gets.
    :param kwargs: The arguments of ``DgsDeleterOperator``, except ``items``.
    :return: The same counts as ``DgsDeleterOperator``.
    """
    return _decorate(_Deleter, python_callable, kwargs)
