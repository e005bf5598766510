"""The operators that maintenance is made of."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators.base import DgsOperator, flag, seconds

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.runtime.workspace import Workspace


class _Scoped(DgsOperator):
    def __init__(self, *, all_contexts: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.all_contexts = all_contexts

    def _scope(self, work: Workspace) -> str | None:
        return None if flag("all_contexts", self.all_contexts) else work.actor.context


class DgsGetRevokedItemsOperator(_Scoped):
    """Run expiry, clear revoked payloads, mark revoked items without copies DELETED, and return a handle to the rest.

    :param all_contexts: Work on every context, not only this task's.
    """

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.upkeep import get_revoked

        return get_revoked(work, self._scope(work)).model_dump()


class BaseDeleter(DgsOperator):
    """What the operator and the decorator share."""

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "preview", "fail_above")

    def __init__(self, *, preview: bool | str = False, fail_above: int | str | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.preview = preview
        self.fail_above = fail_above

    def _role(self) -> str:
        return "deleter"

    def _options(self) -> dict[str, Any]:
        limit = None if self.fail_above is None else str(self.fail_above).strip()
        if limit is not None and not limit.isdecimal():
            raise InvalidError(f"fail_above must be a whole number, not {limit!r}.")
        return {"preview": flag("preview", self.preview), "fail_above": int(limit) if limit else None}


class DgsDeleterOperator(BaseDeleter):
    """Delete the copies of revoked items, read back, and set DELETED. Returns its counts.

    :param items: A handle, or lists of them. Items that are not revoked are left alone. (templated)
    :param preview: Only count. (templated)
    :param fail_above: Fail, deleting nothing, if more copies than this are due. (templated)
    """

    template_fields: Sequence[str] = (*BaseDeleter.template_fields, "items")

    def __init__(self, *, items: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.items = items

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.deleter.run import delete

        return delete(work, self.items, **self._options())


class DgsPruneOperator(_Scoped):
    """Expire staging, retire spent items, and take deleted items out of the active tables. Returns its counts.

    :param prune_delay: How many seconds an item must have been DELETED. By default, its context's
        ``dgs.pruneDelay``. Zero or less means 30. (templated)
    :param all_contexts: Work on every context, not only this task's.
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "prune_delay")

    def __init__(self, *, prune_delay: float | timedelta | str | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.prune_delay = prune_delay

    def _role(self) -> str:
        return "maintainer" if self.all_contexts is True else "pruner"

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.upkeep import prune

        return prune(work, self._scope(work), seconds("prune_delay", self.prune_delay))
