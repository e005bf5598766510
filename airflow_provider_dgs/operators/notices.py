"""The operators that tell people of requests, by Asset events and through notifiers."""

from __future__ import annotations

import asyncio
import contextvars
import copy
import inspect
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from airflow.sdk import Asset, AssetAlias, BaseNotifier, conf

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.operators.base import DgsOperator, with_asset

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.runtime.workspace import Workspace

#: It gets one event for each notice, with the notice as its extra.
NOTICES = Asset("dgs_notices")
#: A plain outlet gets one event from each success. An alias can have none, or several.
_ALIAS = AssetAlias("dgs_notice_events")
#: Maintenance runs one run at a time, so a notifier that never returned would stop all deletion.
_NOTIFIER_SECONDS = 60
Notifier = Callable[["Context"], Any]


class _NoticeOperator(DgsOperator):
    def __init__(self, *, due_soon_days: int | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if due_soon_days is not None and (type(due_soon_days) is not int or due_soon_days < 0):
            raise InvalidError(f"due_soon_days must be a whole number, 0 or more, not {due_soon_days!r}.")
        self.due_soon_days = due_soon_days

    def _role(self) -> str:
        return "notifier"


class DgsAnnounceOperator(_NoticeOperator):
    """Emit an event of the Asset ``NOTICES`` for each new notice about a request, such as that it has closed.

    Without a new notice there is no event. See docs/guides/notifications.md.

    :param due_soon_days: How many days before its due date an open request gets a notice. By default 7.
    :return: A dict with the number of ``notices``.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.inlets = with_asset(self.inlets, NOTICES)
        self.outlets = with_asset(self.outlets, _ALIAS)

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure import notices

        def announced_since(time: float) -> set[Any]:
            events: Any = context["inlet_events"][NOTICES]
            return {str((event.extra or {}).get("id")) for event in events.after(moment(time).isoformat())}

        notices.review(work.ledger, self.due_soon_days)
        found = notices.unannounced(work.ledger, _base_url(), announced_since)
        for notice in found:
            context["outlet_events"][_ALIAS].add(NOTICES, extra=notice)
        self.log.info(f"Announcing {counted(len(found), 'notice')}.")
        return {"notices": len(found)}


class DgsNotifyOperator(_NoticeOperator):
    """Call notifiers once for each new notice about a request.

    A notifier that fails gets the notice again in the next run. See docs/guides/notifications.md.

    :param notify: An Airflow notifier, a function, or a list of them. Each is called with the task's context, to which
        ``notice`` is added.
    :param due_soon_days: How many days before its due date an open request gets a notice. By default 7.
    :return: A dict with the number of ``deliveries``.
    """

    def __init__(self, *, notify: Notifier | Sequence[Notifier], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.notify = notify
        _by_name(notify)

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure import notices

        run = context["dag_run"]
        since = min((run.start_date or run.run_after).timestamp(), work.ledger.now())
        notices.review(work.ledger, self.due_soon_days)
        channels = {name: partial(_call_in_time, each, context) for name, each in _by_name(self.notify).items()}
        made = notices.deliver(work, _base_url(), channels, since)
        self.log.info(f"Made {counted(made, 'delivery', 'deliveries')}.")
        return {"deliveries": made}


def _base_url() -> str:
    return conf.get("api", "base_url", fallback="") or f"http://localhost:{conf.get('api', 'port', fallback='8080')}"


def _by_name(notify: Any) -> dict[str, Notifier]:
    """Name notifiers by their class or function, so that adding one does not change what the others are owed."""
    found, counts = {}, Counter[str]()
    for each in notify if isinstance(notify, (list, tuple)) else [notify]:
        if isinstance(each, type) or not callable(each):
            raise InvalidError("notify must be a notifier such as SmtpNotifier(...), a function, or a list of them.")
        name = getattr(each.func if isinstance(each, partial) else each, "__name__", type(each).__name__)
        counts[name] += 1
        found[name if counts[name] == 1 else f"{name} number {counts[name]}"] = each
    if not found:
        raise InvalidError("notify is empty. Give a notifier, or leave DgsNotifyOperator out.")
    return found


def _call_in_time(notifier: Notifier, context: Context, notice: dict[str, Any]) -> None:
    """Call a notifier in a thread that can be left behind. An alarm would displace the task's own timeout."""
    ended = Future[None]()

    def call() -> None:
        try:
            _call(notifier, {**context, "notice": notice})
            ended.set_result(None)
        except BaseException as error:  # not even sys.exit() may keep the other notifiers from their turn
            ended.set_exception(error if isinstance(error, Exception) else RuntimeError(repr(error)))

    thread = threading.Thread(target=contextvars.copy_context().run, args=[call], daemon=True)
    thread.start()
    thread.join(_NOTIFIER_SECONDS)
    if thread.is_alive():
        raise TimeoutError(f"It did not return within {_NOTIFIER_SECONDS} seconds.")
    ended.result()


def _call(notifier: Any, context: Any) -> None:
    if isinstance(notifier, BaseNotifier):
        notifier = copy.copy(notifier)  # rendering overwrites its templates
        for field in notifier.template_fields:
            setattr(notifier, field, copy.deepcopy(getattr(notifier, field)))
        notifier.context = context
    is_only_async = isinstance(notifier, BaseNotifier) and type(notifier).notify is BaseNotifier.notify
    if inspect.isawaitable(result := notifier if is_only_async else notifier(context)):
        asyncio.run(asyncio.wait_for(result, _NOTIFIER_SECONDS))
