"""``DgsErasureTrigger``."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from airflow.triggers.base import BaseTrigger, TriggerEvent

from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.dgs import access_of
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point


class DgsErasureTrigger(BaseTrigger):
    """Fires when a request is closed, or when waiting is of no use. ``DgsErasureSensor`` then sees which.

    :param deadline: The sensor's, which it gets back in the event: ``dag.test()`` drops a deferral's own arguments.
    """

    def __init__(self, request_id: str, dgs_conn_id: str, interval: float, deadline: float) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.request_id = request_id
        self.dgs_conn_id = dgs_conn_id
        self.interval = interval
        self.deadline = deadline

    def serialize(self) -> tuple[str, dict[str, Any]]:
        arguments = {name: getattr(self, name) for name in ("request_id", "dgs_conn_id", "interval", "deadline")}
        return f"{__name__}.{type(self).__name__}", arguments

    @fault_point("trigger.look")
    def _is_over(self) -> bool:
        hook = DgsHook(self.dgs_conn_id)
        try:
            return hook.request(self.request_id).state in ("closed", "withdrawn")
        except RetryableError as error:  # a wait of weeks must outlast a restart of the ledger
            self.log.warning(str(error))
            return False
        except InvalidError as error:
            self.log.warning(str(error))
            return True
        finally:
            access_of(hook).close()

    async def run(self) -> AsyncIterator[TriggerEvent]:
        while True:
            await asyncio.sleep(self.interval)  # the task has just looked
            if await asyncio.to_thread(self._is_over):
                yield TriggerEvent({"deadline": self.deadline})
                return
