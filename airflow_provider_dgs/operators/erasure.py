"""The operators that revoke items and erase people, and those of maintenance, which then deletes the copies."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any

from airflow.sdk import Asset
from airflow.sdk.exceptions import AirflowSkipException

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.handles import parse_handles
from airflow_provider_dgs.model.items import Status, item_ids, settable
from airflow_provider_dgs.model.requests import (
    Terms,
    loss_in_words,
    notes_on,
    purge_rows_in_words,
    staying_in_words,
    unknown_kinds_in_words,
    unmatched_in_words,
    warnings_on,
)
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.operators.base import DgsOperator, flag, seconds, with_asset

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.model.descriptions import Description
    from airflow_provider_dgs.runtime.workspace import Workspace


#: Revoking operators update it, and the maintenance DAG runs on it.
REVOCATIONS = Asset("dgs_revocations")


class DgsStatusUpdaterOperator(DgsOperator):
    """Set the status of some items, usually to revoke them.

    Revoking starts the maintenance DAG, through the Asset ``REVOCATIONS``. See docs/concepts/ledger.md.

    :param status: ``"REVOKED"``, which also reaches all derived items; ``"RETAINED"``; or ``"DELETED"``, on your word
        that every copy is gone. (templated)
    :param items: A handle, or lists of handles. (templated)
    :param ids: Item ids, instead of ``items``. (templated)
    :return: The handles in ``items``, so that the task can stand in a pipeline. With ``ids``, nothing.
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
            self.outlets = with_asset(self.outlets, REVOCATIONS)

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
    """Yield ids from nested lists or text: a template renders a list as text, and mapped tasks give lists of lists."""
    if isinstance(ids, str):
        yield from re.findall(r"[^\s,\[\]()'\"]+", ids)
    elif isinstance(ids, Iterable) and not isinstance(ids, (bytes, Mapping)):
        for each in ids:
            yield from _flattened(each)
    else:
        yield ids


class DgsEraseOperator(DgsOperator):
    """Make one erasure request for all the people in a table or file.

    Their identifiers pass through neither the run's conf nor XCom. If the source has none, the task is skipped.
    ``reference``, ``reason`` and ``requested_by`` are kept for ever, so they must name nobody. See
    docs/guides/erasure.md.

    :param source: The resource that has the identifiers, such as a ``SqlTable``, a ``SqlQuery`` or ``Files``.
        (templated)
    :param subjects: Maps a kind of identifier to the field or fields that have it, as in ``{"email": "address"}``.
    :param reference: Your own name for the request, such as a ticket's number. (templated)
    :param reason: Why the people are erased. (templated)
    :param requested_by: The role or system that asked. By default, this task. (templated)
    :param due: The date by which the erasure must be done. By default one calendar month from today. (templated)
    :param include_shared: Erase everyone who has a value that several people share, without waiting for a person to
        confirm it. (templated)
    :param wait: How long the request does nothing, so that a mistake can be withdrawn: a ``timedelta``, or a text such
        as ``"3d"``. (templated)
    :param preview: Make no request, and only count what one would reach in each resource and purge target. (templated)
    :return: A dict with the request's ``id``, its ``due`` date, and counts such as ``subjects`` and ``revoked``. It can
        be given to ``DgsErasureSensor``. A preview has only counts.
    """

    template_fields: Sequence[str] = (
        *DgsOperator.template_fields,
        *("source", "reference", "reason", "requested_by", "due", "include_shared", "wait", "preview"),
    )
    template_ext: Sequence[str] = (".sql",)

    def __init__(
        self,
        *,
        source: Description,
        subjects: Mapping[str, str | Sequence[str]],
        reference: str | None = None,
        reason: str | None = None,
        requested_by: str | None = None,
        due: date | str | None = None,
        include_shared: bool | str = False,
        wait: timedelta | str | None = None,
        preview: bool | str = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.source = source
        self.subjects = subjects
        self.reference = reference
        self.reason = reason
        self.requested_by = requested_by
        self.due = due
        self.include_shared = include_shared
        self.wait = wait
        self.preview = preview
        if preview is not True:
            self.outlets = with_asset(self.outlets, REVOCATIONS)

    def execute(self, context: Context) -> Any:
        if (result := super().execute(context)) is None:
            raise AirflowSkipException("The source has no identifier, so no request was made.")
        return result

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.catalog.filling.reading import record_list
        from airflow_provider_dgs.erasure import requesting, subject_lists
        from airflow_provider_dgs.erasure.reports import preview

        terms = Terms.of(self.reference, self.reason, self.requested_by, self.due, self.wait)
        is_preview = flag("preview", self.preview)
        if not (subjects := subject_lists.from_source(work.connections, self.source, self.subjects)):
            return None
        include_shared = flag("include_shared", self.include_shared)
        if is_preview:
            result = preview.preview(work, subjects, terms, include_shared=include_shared)
            reached = f"{counted(result['subjects'], 'subject')} would reach {counted(result['items'], 'item')}"
            self.log.info(f"Preview: {reached}. Nothing was changed.")
            if result["purge_rows"]:
                self.log.info(purge_rows_in_words(result["purge_rows"]))
            for each in (each for each in result["purge_rows"] if each["error"]):
                self.log.warning(f"{each['resource']} could not be searched. {each['error']}")
            for note in filter(None, [*map(staying_in_words, result["holds"]), loss_in_words(result)]):
                self.log.info(note)
        else:
            record_list(work, self.source)
            who = f"task {self.task_id!r} of DAG {self.dag_id!r}"
            made = requesting.make(work, subjects, terms, who, include_shared=include_shared)
            begins_at = made.begins_at and made.begins_at.isoformat(timespec="seconds")
            result = {**asdict(made), "due": made.due.isoformat(), "begins_at": begins_at}
            done = f"{counted(made.subjects, 'subject')} suppressed, {counted(made.revoked, 'item')} revoked"
            self.log.info(f"Request {made.id}: {f'waiting until {begins_at}' if begins_at else done}.")
        if result["unknown_kinds"]:
            self.log.warning(f"Check the spelling: {unknown_kinds_in_words(result)}.")
        if unmatched := unmatched_in_words(result):
            self.log.warning(f"{unmatched.capitalize()}.")
        for note in [*notes_on(result), *warnings_on(result)]:
            self.log.warning(note)
        return result


class _Scoped(DgsOperator):
    """An operator that works on its own context, or on all."""

    def __init__(self, *, all_contexts: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.all_contexts = all_contexts

    def _scope(self, work: Workspace) -> str | None:
        return None if flag("all_contexts", self.all_contexts) else work.actor.context


class DgsGetRevokedItemsOperator(_Scoped):
    """Collect the revoked items that still have copies, for a deleter.

    It first revokes the items that have expired, clears revoked rows from staging, and marks revoked items without
    copies DELETED. This is the first step of ``maintenance_dag``. See docs/guides/erasure.md.

    :param all_contexts: Work on every context, not only this task's.
    :return: A handle to the items' ids, for ``DgsDeleterOperator`` or ``@task.dgs_deleter``.
    """

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.maintenance import get_revoked

        return get_revoked(work, self._scope(work)).model_dump()


class BaseDeleter(DgsOperator):
    """The arguments that the deleter's operator and decorator share."""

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
    """Delete the copies of revoked items, read back that they are gone, and mark the items DELETED.

    Copies under a legal hold stay, and those in an ``External`` are left to ``@task.dgs_deleter``. A resource that
    fails stops no other, and fails the task at its end. See docs/guides/erasure.md.

    :param items: A handle, or lists of handles. Items that are not revoked are left alone. (templated)
    :param preview: Only count the copies that are due, and delete nothing. (templated)
    :param fail_above: Fail, and delete nothing, if more copies than this are due. Those under a legal hold do not
        count. (templated)
    :return: A dict with the numbers of ``copies`` that were due, of copies ``held`` and of ``items_deleted``, and
        counts for each of the ``resources``.
    """

    template_fields: Sequence[str] = (*BaseDeleter.template_fields, "items")

    def __init__(self, *, items: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.items = items

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.deleter import delete

        return delete(work, self.items, **self._options())


class DgsPruneOperator(_Scoped):
    """Finish a round of maintenance: inspect the stores, close the requests that are done, and tidy the ledger.

    It also removes expired batches from staging, stores' old versions whose time is up, and purge targets' expired
    rows. Tidying marks spent items DELETED, and takes DELETED items out of the ledger's active tables. Their history
    stays. See docs/guides/erasure.md.

    :param prune_delay: How long an item must have been DELETED before it is pruned, in seconds or as a ``timedelta``.
        By default, its context's ``dgs.pruneDelay``. Zero or less means 30 seconds. (templated)
    :param all_contexts: Work on every context, not only this task's. The task then also gathers the access requests
        that wait.
    :return: A dict that counts the ``expired_batches``, and the items that were ``spent`` and ``pruned``.
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "prune_delay")

    def __init__(self, *, prune_delay: float | timedelta | str | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.prune_delay = prune_delay

    def _role(self) -> str:
        return "maintainer" if self.all_contexts is True else "pruner"

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.maintenance import prune

        return prune(work, self._scope(work), seconds("prune_delay", self.prune_delay))
