"""``DgsErasureSensor``."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from airflow.sdk import BaseSensorOperator, PokeReturnValue, conf
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.dgs import access_of
from airflow_provider_dgs.model.defaults import CONN_ID
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.operators.base import safely
from airflow_provider_dgs.triggers.erasure import DgsErasureTrigger

if TYPE_CHECKING:
    from airflow.sdk import Context

_NEVER_BEGUN = "withdrawn before it began"


class DgsErasureSensor(BaseSensorOperator):
    """Wait until an erasure request is closed.

    The sensor waits through the request's own wait, legal holds and open findings. It fails if the request is withdrawn
    before it begins, or has closed but is ``incomplete``. It takes the arguments of Airflow's ``BaseSensorOperator``,
    such as ``timeout``. See docs/guides/erasure.md.

    :param request: The request's id or reference, or the output of a ``DgsEraseOperator``. (templated)
    :param deferrable: Wait in the triggerer, which frees the worker. The default is that of ``[operators]
        default_deferrable``.
    :param dgs_conn_id: The Airflow connection of the ledger. (templated)
    :return: A dict with the request's ``id`` and its certificate's ``outcome``.
    """

    template_fields: Sequence[str] = ("request", "dgs_conn_id")

    def __init__(
        self,
        *,
        request: Any,
        deferrable: bool = conf.getboolean("operators", "default_deferrable", fallback=False),
        dgs_conn_id: str = CONN_ID,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.request = request
        self.deferrable = deferrable
        self.dgs_conn_id = dgs_conn_id

    def _name(self) -> str:
        name = self.request.get("id") if isinstance(self.request, Mapping) else self.request
        if not isinstance(name, (str, int)):
            raise InvalidError("request must be a request's id, or the output of a DgsEraseOperator that made one.")
        return str(name)

    def _look(self) -> dict[str, Any]:
        """The ``outcome`` is None while the request is not closed."""
        from airflow_provider_dgs.erasure.certificates.issuing import request_content

        access = access_of(hook := DgsHook(self.dgs_conn_id))
        try:
            request = hook.request(self._name())
            self.log.info(
                f"Request {request.id} is {request.state}. Remaining: {dict(request.remaining) or 'nothing'}."
            )
            if request.state == "withdrawn":
                return {"id": request.id, "outcome": _NEVER_BEGUN}
            content = request_content(access.ledger, request.id) if request.state == "closed" else None
        finally:
            access.close()
        is_closed = content is not None and content["request"]["closed_at"] is not None
        return {"id": request.id, "outcome": content["outcome"] if content and is_closed else None}

    def poke(self, context: Context) -> PokeReturnValue:
        seen = safely(self._look)
        if seen["outcome"] == _NEVER_BEGUN:
            raise AirflowFailException(f"Request {seen['id']} was withdrawn before it began, so it erases nobody.")
        if seen["outcome"] == "incomplete":
            raise AirflowFailException(
                f"Request {seen['id']} cannot be completed, because some of its data left the ledger without being "
                f"deleted. `dgs certificate {seen['id']}` shows where."
            )
        return PokeReturnValue(seen["outcome"] is not None, seen)

    def execute(self, context: Context) -> Any:
        if self.deferrable:
            return self.execute_complete(context, {"deadline": time.time() + self.timeout})
        return super().execute(context)

    def execute_complete(self, context: Context, event: Mapping[str, Any]) -> Any:
        """A request can open again after the trigger has fired, so the task looks for itself."""
        try:
            if seen := self.poke(context):
                return seen.xcom_value
            request = (seen.xcom_value or {})["id"]
        # These go as they do in Airflow's own loop, which a deferring sensor does not enter.
        except AirflowFailException as error:
            if self.soft_fail or self.never_fail:
                raise AirflowSkipException(str(error)) from None
            raise
        except RetryableError as error:
            if not self.silent_fail:
                raise (AirflowSkipException(str(error)) if self.never_fail else error) from None
            self.log.warning(str(error))
            request = self._name()
        deadline = event["deadline"]
        return self.defer(
            trigger=DgsErasureTrigger(request, self.dgs_conn_id, self.poke_interval, deadline),
            method_name=self.execute_complete.__name__,
            timeout=timedelta(seconds=max(deadline - time.time(), 1)),
        )
