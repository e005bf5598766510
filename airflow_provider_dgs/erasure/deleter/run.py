"""The Deleter: remove revoked items' copies, read back, and only then set DELETED."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from airflow_provider_dgs.erasure.deleter import report
from airflow_provider_dgs.erasure.deleter.clearing import Clearing
from airflow_provider_dgs.erasure.deleter.split import warn_of_external
from airflow_provider_dgs.ledger import copies, doubts, legal_holds, legal_holds_placing, resources, statuses
from airflow_provider_dgs.model.defaults import CALL_SIZE
from airflow_provider_dgs.model.errors import DgsError, InvalidError, names, without_values
from airflow_provider_dgs.model.handles import Handle
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.model.services import UNNAMED_KEY, External, locate_external
from airflow_provider_dgs.runtime.workspace import Workspace, chunk_rows
from airflow_provider_dgs.staging import cleaning
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Delete
from airflow_provider_dgs.stores.base import Eraser
from airflow_provider_dgs.stores.functions import OnKeys, ServiceEraser
from airflow_provider_dgs.stores.ordering import referring_first

_Erasers = Mapping[RecordedResource, Eraser]


def delete(work: Workspace, items: object, *, preview: bool = False, fail_above: int | None = None) -> dict[str, Any]:
    """One failing place or resource holds up no other. Failures are raised together at the end."""
    deleter = _Deleter(work, items, lambda resource: bool(registry.find(Delete, resource)))
    warn_of_external(work, deleter.left_to_others)
    return deleter.run(deleter.clear_all, preview, fail_above)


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
    deleter = _Deleter(work, items, lambda resource: resource.location == location)
    with work.db.read() as tx:
        if (resource := resources.find(tx, location)) is None or not resource.key:
            work.log.warning(f"Nothing was ever written to {location}. Check that its writer has the same name.")
            return deleter.run(lambda: None, preview, fail_above)
        if replaced := copies.replaced(tx, resource.id, deleter.context):
            deleter.clearing(resource).add(replaced)
    if target.key and resource.key not in (tuple(sorted(target.key)), UNNAMED_KEY):
        raise InvalidError(
            f"{location} was written with the key {names(resource.key)}, not {names(target.key)}. "
            "Give the writer and the deleter the same External."
        )
    eraser = ServiceEraser(location, resource.key, function, exists, size)
    return deleter.run(lambda: deleter.clearing(resource).run(eraser), preview, fail_above)


class _Deleter:
    def __init__(self, work: Workspace, items: object, is_own: Callable[[RecordedResource], bool]) -> None:
        legal_holds_placing.require_linked(work.db)
        legal_holds_placing.resume(work.db)
        self._work = work
        self._batches = work.open(items, payloads=False)
        self._clearings: dict[RecordedResource, Clearing] = {}
        self.context = None if any(each.handle.context is None for each in self._batches) else work.actor.context
        self._copyless = array("q")
        with work.db.read() as tx:
            self._heirs = doubts.heirs(tx)
        self.left_to_others: set[RecordedResource] = set()
        for batch in self._batches:
            for ids in batch.ids():
                self._share_out(ids, batch.handle, is_own)

    def _share_out(self, ids: list[int], handle: Handle, is_own: Callable[[RecordedResource], bool]) -> None:
        holders = defaultdict(list)
        with self._work.db.read() as tx:
            for item, holder in copies.of_revoked(tx, ids, all_revoked=handle.kind == "revoked"):
                holders[holder].append(item)
            known = {resource.id: resource for resource in resources.known(tx)}
            held = Counter((holder, item) for item, holder, _ in legal_holds.of_copies(tx, ids, held_back=False))
        for holder, items in holders.items():
            if is_own(resource := known[holder]) and handle.conn_id in (None, resource.conn_id):
                due = _without_held(holder, items, held)
                self.clearing(resource).add(due)
                self.clearing(resource).tally.held += len(items) - len(due)
            elif handle.conn_id is None:
                self.left_to_others.add(resource)
        self._copyless.extend(set(ids).difference(*holders.values()))

    def clearing(self, resource: RecordedResource) -> Clearing:
        if resource not in self._clearings:
            self._clearings[resource] = Clearing(self._work, resource, self._heirs)
        return self._clearings[resource]

    def run(self, clear: Callable[[], None], preview: bool, fail_above: int | None) -> dict[str, Any]:
        log, clearings = self._work.log, list(self._clearings.values())
        total, deleted = sum(each.tally.copies for each in clearings), 0
        for each in clearings:
            log.info(f"{each.resource.location}: {each.tally.copies:,} copies are due.")
        if fail_above is not None and total > fail_above:
            raise InvalidError(
                f"{total:,} copies are due for deletion, more than fail_above={fail_above:,}. Nothing was deleted. "
                "Check that the revocations were meant, then raise the limit and clear this task."
            )
        if preview:
            report.report_held(log, clearings)
            log.info(f"Preview: {total:,} copies would be deleted. Nothing was changed.")
        else:
            deleted, failures = self._clear_payloads()  # first, so that removing an item's last copy makes it DELETED
            clear()
            deleted += sum(each.items_deleted for each in clearings)
            report.account_for(self._work.account, clearings, deleted)
            report.report(log, clearings, deleted, failures)
        return {
            "preview": preview,
            "copies": sum(each.tally.copies for each in clearings),
            "held": sum(each.tally.held for each in clearings),
            "items_deleted": deleted,
            "resources": [{"resource": str(each.resource.location), **vars(each.tally)} for each in clearings],
        }

    def _clear_payloads(self) -> tuple[int, list[str]]:
        work = self._work
        failures = [one for batch in self._batches for ids in batch.ids() for one in cleaning.scrub(work.staging, ids)]
        return statuses.settle_all(work.db, work.actor, self._copyless), failures

    def clear_all(self) -> None:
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
                if own := [each for each in tables if each.todo]:
                    with _isolated(*own), self._erasers(own) as open_eraser:
                        self._clear_together(own, open_eraser)
            if len(by_connection) == 1 or self._left() == before:
                break

    def _erasers(self, alike: list[Clearing]) -> AbstractContextManager[Callable[[RecordedResource], Eraser]]:
        resource = alike[0].resource
        return registry.require(Delete, resource).open_erasers(self._work.connections, resource.conn_id or "")

    def _left(self) -> int:
        return sum(len(each.todo) for each in self._clearings.values())

    def _clear_together(self, own: list[Clearing], open_eraser: Callable[[RecordedResource], Eraser]) -> None:
        """Clear resources that may refer to one another, and open the loops among them that keep rows from going."""
        erasers = {}
        for each in own:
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


def _without_held(resource: int, items: list[int], held: Counter[tuple[int, int]]) -> list[int]:
    """Leave out the items all of whose copies in a resource are held. The rest are judged under its lock."""
    if not held:
        return items
    counts = Counter(items)
    return [item for item in items if held[resource, item] < counts[item]]


@contextmanager
def _isolated(*given: Clearing) -> Iterator[None]:
    """Whatever goes wrong here fails these resources and no others."""
    try:
        yield
    except Exception as error:
        for each in given:
            each.give_up(str(error if isinstance(error, DgsError) else without_values(error)))
