"""``DgsStatusUpdaterOperator``."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from airflow.sdk import Asset

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.handles import parse_handles
from airflow_provider_dgs.model.items import Status, item_ids, settable
from airflow_provider_dgs.model.wording import counted
from airflow_provider_dgs.operators.base import DgsOperator

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.runtime.workspace import Workspace

#: Revoking operators update it, and the maintenance DAG runs on it.
REVOCATIONS = Asset("dgs_revocations")


class DgsStatusUpdaterOperator(DgsOperator):
    """Set items' status. Given ``items``, it returns them, so that it can stand in a pipeline.

    :param status: REVOKED, which cascades; RETAINED; or DELETED, on your word that every copy is gone. (templated)
    :param items: A handle, or lists of them. (templated)
    :param ids: Item ids, instead of ``items``. (templated)
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "items", "ids", "status")

    def __init__(self, *, status: Status | str, items: Any = None, ids: Any = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if (items is None) == (ids is None):
            raise InvalidError("Give DgsStatusUpdaterOperator either items or ids.")
        self.status = status
        self.items = items
        self.ids = ids
        self._by_ids = ids is not None  # an upstream task without a result renders as None
        if str(status).upper() not in (Status.RETAINED, Status.DELETED):  # a template may turn out to be REVOKED
            self.outlets = [*(outlet for outlet in self.outlets if outlet != REVOCATIONS), REVOCATIONS]

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.update_status import update_batches, update_ids
        from airflow_provider_dgs.model.id_sets import IdSet

        status = settable(self.status)
        if not self._by_ids:
            handles = [handle.model_dump() for handle in parse_handles(self.items)]
            update_batches(work, handles, status)
            return handles[0] if isinstance(self.items, dict) else handles
        ids = item_ids(_flattened(self.ids))
        update_ids(work, IdSet(ids), status)
        self.log.info(f"Setting {status} done: {counted(len(ids), 'item')}.")
        return None


def _flattened(ids: object) -> Iterator[object]:
    """A template renders a list as text, and mapped tasks give a list of lists."""
    if isinstance(ids, str):
        yield from re.findall(r"[^\s,\[\]()'\"]+", ids)
    elif isinstance(ids, Iterable) and not isinstance(ids, (bytes, Mapping)):
        for each in ids:
            yield from _flattened(each)
    else:
        yield ids
