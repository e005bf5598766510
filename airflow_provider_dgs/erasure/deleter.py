"""The Deleter: remove revoked items' copies, read back, and only then set DELETED."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from itertools import chain
from typing import Any

from airflow_provider_dgs.catalog.filling.writing import record_deleter
from airflow_provider_dgs.erasure.clearing import Clearing
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.model.accounts import Account, Dataset
from airflow_provider_dgs.model.defaults import CALL_SIZE
from airflow_provider_dgs.model.descriptions import UNNAMED_KEY, External, locate_external
from airflow_provider_dgs.model.errors import (
    InvalidError,
    RetryableError,
    names,
    safe_to_show,
)
from airflow_provider_dgs.model.handles import Handle
from airflow_provider_dgs.model.id_sets import IdSet, some_of
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.runtime.workspace import Workspace, chunk_rows
from airflow_provider_dgs.staging import cleaning
from airflow_provider_dgs.staging.batches import signed
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Delete
from airflow_provider_dgs.stores.base import Eraser
from airflow_provider_dgs.stores.functions import OnKeys, ServiceEraser
from airflow_provider_dgs.stores.ordering import referring_first

_Erasers = Mapping[RecordedResource, Eraser]


def delete(work: Workspace, items: object, *, preview: bool = False, fail_above: int | None = None) -> dict[str, Any]:
    """Delete the copies of the revoked items behind some handles.

    One failing place or resource stops no other. Failures are raised together at the end.
    """
    deleter = _DeleterRun(work, _is_deletable)
    deleter.add_batches(items)
    return deleter.clear_stores(preview, fail_above)


def delete_items(work: Workspace, ids: IdSet) -> dict[str, Any]:
    """Do as ``delete`` does for some items that are known to be revoked, of any context."""
    deleter = _DeleterRun(work, _is_deletable)
    for some in ids.pages(STEP):
        deleter.add(some, all_revoked=True)
    return deleter.clear_stores(False, None)


def delete_external(
    work: Workspace,
    items: object,
    target: External,
    function: OnKeys,
    *,
    exists: OnKeys | None = None,
    preview: bool = False,
    fail_above: int | None = None,
    chunk_size: int = CALL_SIZE,
) -> dict[str, Any]:
    """Delete from one ``External``: the copies of revoked items, and those that its writers have replaced."""
    location, size = locate_external(target, "target"), chunk_rows(chunk_size)
    deleter = _DeleterRun(work, lambda resource: resource.location == location)
    context = None if any(each.context is None for each in deleter.add_batches(items)) else work.actor.context
    if (resource := work.ledger.resources.find(location)) is None or not resource.key:
        work.log.warning(f"Nothing was ever written to {location}. Check that its writer has the same name.")
        return deleter.run(lambda: None, preview, fail_above)
    if replaced := work.ledger.copies.replaced(resource.id, context):
        deleter.clearing(resource).add(replaced)
    if target.key and resource.key not in (tuple(sorted(target.key)), UNNAMED_KEY):
        raise InvalidError(
            f"{location} was written with the key {names(resource.key)}, not {names(target.key)}. "
            "Give the writer and the deleter the same External."
        )
    if not preview:
        record_deleter(work, location)
    eraser = ServiceEraser(location, resource.key, function, exists, size)
    return deleter.run(lambda: deleter.clearing(resource).run(eraser), preview, fail_above)


def split_by_connection(work: Workspace, handle: Handle) -> list[Handle]:
    """Share revoked items out among deleters: one handle for each connection. Local files share the connection ""."""
    used = set[int]().union(*map(work.ledger.copies.resources_of, work.staging.open(handle).ids()))
    resources = [resource for resource in work.ledger.resources.known() if resource.id in used]
    _warn_of_external(work, resources)
    conn_ids = {str(resource.conn_id) for resource in resources if _is_deletable(resource)}
    return [signed(work.ledger, handle.model_copy(update={"conn_id": conn_id})) for conn_id in sorted(conn_ids)]


def _is_deletable(resource: RecordedResource) -> bool:
    return bool(registry.find(Delete, resource))


def _warn_of_external(work: Workspace, resources: Iterable[RecordedResource]) -> None:
    for location in (resource.location for resource in resources if not _is_deletable(resource)):
        work.log.warning(f"{location} has copies of revoked items. They wait for its own @task.dgs_deleter.")


class _DeleterRun:
    """One deleter task: it sorts the due copies by resource, and clears the resources in a workable order."""

    def __init__(self, work: Workspace, is_responsible_for: Callable[[RecordedResource], bool]) -> None:
        self._heirs = work.ledger.deletions.begin()
        self._work = work
        self._is_responsible_for = is_responsible_for
        self._clearings: dict[RecordedResource, Clearing] = {}
        self._left_to_others: set[RecordedResource] = set()
        #: The items in pages, and those of each page that have no copy.
        self._pages: list[IdSet] = []
        self._copyless: list[IdSet] = []

    def add_batches(self, items: object) -> list[Handle]:
        """Take on the items behind some handles, and return those."""
        batches = self._work.open(items, payloads=False)
        for batch in batches:
            for ids in batch.ids():
                self.add(ids, all_revoked=batch.handle.kind == "revoked", conn_id=batch.handle.conn_id)
        return [batch.handle for batch in batches]

    def add(self, ids: IdSet, *, all_revoked: bool, conn_id: str | None = None) -> None:
        """Take on some items' copies: all, or those that were written through one connection."""
        copies = self._work.ledger.deletions.due(ids, all_revoked=all_revoked)
        for resource, (due, held) in copies.items():
            if self._is_responsible_for(resource) and conn_id in (None, resource.conn_id):
                self.clearing(resource).add(due)
                self.clearing(resource).tally.held += len(held)
            elif conn_id is None:
                self._left_to_others.add(resource)
        self._pages.append(ids)
        self._copyless.append(ids - IdSet.union(chain.from_iterable(copies.values())))

    def clear_stores(self, preview: bool, fail_above: int | None) -> dict[str, Any]:
        _warn_of_external(self._work, self._left_to_others)
        return self.run(self._clear_all, preview, fail_above)

    def clearing(self, resource: RecordedResource) -> Clearing:
        if resource not in self._clearings:
            self._clearings[resource] = Clearing(self._work, resource, self._heirs)
        return self._clearings[resource]

    def run(self, clear: Callable[[], None], preview: bool, fail_above: int | None) -> dict[str, Any]:
        log, clearings = self._work.log, list(self._clearings.values())
        total, deleted = sum(each.tally.copies for each in clearings), 0
        for each in clearings:
            log.info(f"{each.resource.location}: {counted(each.tally.copies, 'copy is', 'copies are')} due.")
        if fail_above is not None and total > fail_above:
            raise InvalidError(
                f"{total:,} copies are due for deletion, more than fail_above={fail_above:,}. Nothing was deleted. "
                "Check that the revocations were meant, then raise the limit and clear this task."
            )
        if preview:
            _report_held(log, clearings)
            log.info(f"Preview: {total:,} copies would be deleted. Nothing was changed.")
        else:
            deleted, failures = self._clear_payloads()  # first, so that removing an item's last copy makes it DELETED
            clear()
            deleted += sum(each.items_deleted for each in clearings)
            _account_for(self._work.account, clearings, deleted)
            _report(log, clearings, deleted, failures)
        return {
            "preview": preview,
            "copies": sum(each.tally.copies for each in clearings),
            "held": sum(each.tally.held for each in clearings),
            "items_deleted": deleted,
            "resources": [{"resource": str(each.resource.location), **vars(each.tally)} for each in clearings],
        }

    def _clear_payloads(self) -> tuple[int, list[str]]:
        work = self._work
        failures = [failure for ids in self._pages for failure in cleaning.scrub(work.staging, ids)]
        return len(work.ledger.deletions.settle(work.actor, IdSet.union(self._copyless))), failures

    def _clear_all(self) -> None:
        by_connection: dict[tuple[str, str], list[Clearing]] = defaultdict(list)
        # If all of a resource's copies are held, it does not matter whether it can be reached.
        for resource, each in ((resource, each) for resource, each in self._clearings.items() if each.todo):
            if registry.kind_of(resource).in_database:
                by_connection[resource.conn_id or "", str(registry.name_of(resource))].append(each)
            else:
                with _isolated(each), self._erasers([each]) as open_eraser:
                    each.run(open_eraser(resource))
        # A row may be freed through another connection to the same database.
        while True:
            before = self._left()
            for _, tables in sorted(by_connection.items()):
                if unfinished := [each for each in tables if each.todo]:
                    with _isolated(*unfinished), self._erasers(unfinished) as open_eraser:
                        self._clear_together(unfinished, open_eraser)
            if len(by_connection) == 1 or self._left() == before:
                break

    def _erasers(self, alike: list[Clearing]) -> AbstractContextManager[Callable[[RecordedResource], Eraser]]:
        resource = alike[0].resource
        return registry.require(Delete, resource).open_erasers(self._work.connections, resource.conn_id or "")

    def _left(self) -> int:
        return sum(len(each.todo) for each in self._clearings.values())

    def _clear_together(self, clearings: list[Clearing], open_eraser: Callable[[RecordedResource], Eraser]) -> None:
        """Clear resources that may refer to one another, and open the loops among them that keep rows from going."""
        erasers = {}
        for each in clearings:
            with _isolated(each):
                erasers[each.resource] = open_eraser(each.resource)
        self._go_round(erasers)
        if loops := _loops({resource: erasers[resource] for resource in erasers if self._clearings[resource].todo}):
            for resource, columns in loops.items():
                with _isolated(self._clearings[resource]):
                    self._clearings[resource].unlink(erasers[resource], columns)
            self._go_round(erasers)

    def _go_round(self, erasers: _Erasers) -> None:
        """Clear each resource after those that refer to it, and again for as long as that frees rows."""
        order, before = [resource for step in _steps(erasers) for resource in step], None
        while self._left() != before:
            before = self._left()
            for resource in order:
                if (each := self._clearings[resource]).todo:
                    with _isolated(each):
                        each.run(erasers[resource])


def _steps(erasers: _Erasers) -> list[list[RecordedResource]]:
    at = {resource.location: resource for resource in erasers}
    return referring_first(
        {
            resource: {at[each.location] for each in eraser.referrers() if each.location in at}
            for resource, eraser in erasers.items()
        }
    )


def _loops(erasers: _Erasers) -> dict[RecordedResource, set[str]]:
    """Find, for each resource, the columns that close a loop of references and can be set to NULL."""
    found: dict[RecordedResource, set[str]] = defaultdict(set)
    for step in _steps(erasers):
        at = {resource.location: resource for resource in step}
        for location, columns in (each for resource in step for each in erasers[resource].referrers()):
            if referrer := at.get(location):
                found[referrer] |= erasers[referrer].nullable.intersection(columns)
    return {resource: columns for resource, columns in found.items() if columns}


@contextmanager
def _isolated(*given: Clearing) -> Iterator[None]:
    """Turn whatever goes wrong inside into a failure of these resources and no others."""
    try:
        yield
    except Exception as error:
        for each in given:
            each.give_up(str(safe_to_show(error)))


def _account_for(account: Account, clearings: list[Clearing], items_deleted: int) -> None:
    gone = {each.resource: each.tally.removed + each.tally.blanked for each in clearings}
    account.deletions = [Dataset(resource.location, resource.conn_id, count) for resource, count in gone.items()]
    account.add({"removed": sum(gone.values()), "deleted": items_deleted})


def _report_held(log: Any, clearings: list[Clearing]) -> None:
    for each in (each for each in clearings if each.tally.held):
        log.info(
            f"{each.resource.location}: {each.tally.held:,} copies stay because of a legal hold. They go after its "
            "release; see `dgs holds list`."
        )


def _report(log: Any, clearings: list[Clearing], items_deleted: int, staging_failures: list[str]) -> None:
    """Log what a deleter did, and fail its task if a copy could not go."""
    _report_held(log, clearings)
    problems = list(dict.fromkeys(staging_failures))
    for each in clearings:
        where, tally = each.resource.location, each.tally
        if tally.waiting:
            log.warning(f"{where}: {tally.waiting:,} copies wait for a write or a purge. A later run takes them.")
        if tally.doubtful:
            log.warning(
                f"{where}: {tally.doubtful:,} rows were not deleted, because they may be someone else's. Their "
                "requests stay open. Look at them with `dgs recheck --show-keys`, which says how to decide."
            )
        if tally.absent:
            log.warning(
                f"{where}: {tally.absent:,} rows were not there to be deleted, which their certificates say. If they "
                "were moved, as by renaming the table or changing their keys, remove them where they are now."
            )
        if tally.lost:
            log.warning(
                f"{where}: {tally.lost:,} deleted rows may have had the data of live items too, as when a service "
                "merges records. Their copies are recorded as lost. Run the writer again to restore them."
            )
        problems += [
            f"{where}: {len(ids):,} blocked (item {some_of(ids)}): {reason}" for reason, ids in each.failures.items()
        ]
    counts = {name: sum(getattr(each.tally, name) for each in clearings) for name in ("copies", "removed", "blanked")}
    log.info(
        f"Deleting done: {counted(counts['copies'], 'copy', 'copies')} in, {counts['removed']:,} deleted, "
        f"{counts['blanked']:,} blanked; {counted(items_deleted, 'item is', 'items are')} now DELETED."
    )
    if problems:
        raise RetryableError(
            "Some copies could not be deleted. Their items stay REVOKED, and the next run tries again.\n"
            + "\n".join(problems)
        )
