"""Take someone's word that a resource's rows are now at another place, after checking all that can be checked."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from airflow_provider_dgs.erasure import assertions
from airflow_provider_dgs.erasure.presence import open_finder, search_copies, still_has_rows
from airflow_provider_dgs.ledger.bindings import RESOURCE_CHANGES, TargetClaim
from airflow_provider_dgs.ledger.copies.lookup import Intent, items_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, hiding_values, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.model.text import check_reason
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.base import Finder

#: How many items of each write are traced back to their sources.
_TRACED = 10


@dataclass
class _Move:
    old: RecordedResource
    new: RecordedResource
    writes: list[Intent]
    found: int = 0
    #: The items of the copies that are not at the new place.
    missing: array[int] = field(default_factory=lambda: array("q"))
    #: How many rows the new place has, if that is known.
    rows: int | None = None
    was_read: bool = False

    @property
    def is_elsewhere(self) -> bool:
        return self.new.location != self.old.location

    def summary(self) -> dict[str, Any]:
        ends = {"from": self.old, "to": self.new}
        return {
            "resource": self.old.id,
            **{
                name: {"location": str(end.location), "server": end.location.server, "conn_id": end.conn_id or ""}
                for name, end in ends.items()
            },
            "found": self.found,
            "missing": len(self.missing),
            "rows": self.rows,
            "was_read": self.was_read,
        }


def rebind(
    work: Workspace,
    numbers: Sequence[str],
    who: str,
    reason: str,
    *,
    all_of: str | None = None,
    conn_id: str | None = None,
    to: str | None = None,
    preview: bool = False,
) -> list[dict[str, Any]]:
    """Rebind some resources, or all of a connection's. If one fails its checks, none is changed.

    :param conn_id: The connection that leads to them now, if it is another.
    :param to: The one resource's new table name or URL, if it has one.
    """
    check_reason(reason)
    moves: list[_Move] = []
    refusals = []
    for resource in _chosen(work, numbers, all_of, to):
        try:
            moves += filter(None, [_plan(work, resource, conn_id, to)])
        except DgsError as error:
            refusals.append(f"Resource {resource.id} ({resource.location}): {error}")
    if refusals:
        raise InvalidError("\n".join(["Nothing was changed.", *refusals]))
    if not moves:
        raise InvalidError(
            "That is where the ledger has them already. Change the connection, or give --to or --to-conn."
        )
    if len({move.new.location for move in moves}) < len(moves):
        raise InvalidError("Nothing was changed. Two of these resources would go to one place. Rebind them one by one.")
    return [move.summary() for move in moves] if preview else _carry_out_all(work, moves, who, reason)


def _carry_out_all(work: Workspace, moves: list[_Move], who: str, reason: str) -> list[dict[str, Any]]:
    done: list[dict[str, Any]] = []
    for move in moves:
        try:
            done.append(_carry_out(work, move, who, reason))
        except DgsError as error:
            if not done:
                raise
            rebound = ", ".join(str(each["resource"]) for each in done)
            raise RetryableError(
                f"{error} Resource {rebound} was rebound before that, and stays so; see `dgs resources history`."
            ) from None
    return done


def _chosen(work: Workspace, numbers: Sequence[str], all_of: str | None, to: str | None) -> list[RecordedResource]:
    if bool(numbers) == bool(all_of):
        raise InvalidError("Name the resources by their ids, or give --all-of. `dgs resources list` shows them.")
    if to is not None and (len(numbers) != 1 or not to):
        raise InvalidError("--to is the new name of one resource. Give one id, and a table's name or a URL.")
    with work.ledger.reading() as ledger:
        if numbers:
            return [assertions.numbered_resource(ledger, number) for number in dict.fromkeys(numbers)]
        if written := [each for each in ledger.copies.resources() if each.conn_id == all_of]:
            return written
    raise InvalidError(f"No tracked copy was written through the connection {all_of!r}. See `dgs resources list`.")


def _plan(work: Workspace, old: RecordedResource, conn_id: str | None, to: str | None) -> _Move | None:
    """Check one resource's move, and return it. Return None if nothing about the resource has changed."""
    with hiding_values():
        new = registry.kind_of(old).relocate(work.connections.unchecked, old, conn_id or old.conn_id or "", to)
    if (new.location, new.conn_id) == (old.location, old.conn_id or ""):
        return None
    with work.ledger.reading() as ledger:
        move = _Move(old, new, ledger.copies.writes_in(old.id))
        _require_free(ledger, move)
    if not move.writes:
        raise InvalidError("It has no tracked copies by which to know it. Use `dgs resources forget` instead.")
    if move.is_elsewhere:
        _require_no_source(work, move)
        if still_has_rows(work, old, move.writes):
            raise InvalidError(
                "It still has tracked rows, which no deletion would reach any more. If they were copied, drop or "
                "empty it. If both names lead to one store, first point its old connection to the new name."
            )
    with open_finder(work.connections.unchecked, new) as finder:
        _search(work, move, finder)
    return move


def _require_free(ledger: Ledger, move: _Move) -> None:
    location = move.new.location
    for each in (move.old.location, location):
        ledger.resources.require_no_writer(each)
        ledger.resources.require_no_reader(each)
    if not move.is_elsewhere:
        return
    if (there := ledger.resources.find(location)) and ledger.copies.any_in(there.id):
        raise InvalidError(
            f"{location} has tracked copies of its own (resource {there.id}), so the ledger could not tell whose a row "
            "is. If it is the right place, remove the rows that were not written again since the move, then use "
            f"`dgs resources forget {move.old.id}`."
        )
    ledger.resources.require_apart(location, move.old.location)


def _require_no_source(work: Workspace, move: _Move) -> None:
    """Refuse a move to the place that the items were read from, which often has the very same keys and columns."""
    kind = registry.kind_of(move.new)
    sources = [each.id for each in work.ledger.resources.known() if kind.may_read(each.location, move.new.location)]
    if not sources:
        return
    traced = items_of(copy for write in move.writes for copy in work.ledger.copies.of_write(write)[:_TRACED])
    with work.ledger.reading() as ledger:
        readings = [ledger.resources.use_as_source(source, traced) for source in sources]
    if any(reading.of_these for reading in readings):
        raise InvalidError(
            f"Its items were read from {move.new.location}, and nothing is ever deleted from a source. Name the place "
            "that has the written rows."
        )
    move.was_read = any(reading.ever for reading in readings)


def _search(work: Workspace, move: _Move, finder: Finder) -> None:
    location = move.new.location
    if finder.missing_part:
        raise InvalidError(f"{location} is not all there. Check the name, and that the move is complete.")
    confirmed = Counter[bool]()
    columns: set[str] = set()
    for copy, is_there in search_copies(work, finder, move.writes):
        move.found += is_there
        confirmed[is_there] += copy.write.state == "confirmed"
        columns |= copy.columns
        if not is_there:
            move.missing.append(copy.item)
    if not move.is_elsewhere:  # its identity is proof enough
        return
    if lacking := finder.lacking(columns):
        raise InvalidError(
            f"{location} lacks the written column {names(sorted(lacking))}. Check that it is the right table."
        )
    if not move.found or confirmed[False] > confirmed[True]:  # an unconfirmed copy may never have landed
        raise InvalidError(
            f"{location} has only {move.found:,} of the {move.found + len(move.missing):,} recorded keys. Check that "
            "it is the right place, and that the move is complete."
        )
    move.rows = finder.count()


@fault_point("rebind.carry_out")
def _carry_out(work: Workspace, move: _Move, who: str, reason: str) -> dict[str, Any]:
    old = move.old
    with work.ledger.rebinding(old) as ledger:
        _require_free(ledger, move)
        now = ledger.copies.writes_in(old.id)
        if not now or not set(now) <= set(move.writes):
            raise RetryableError(f"{old.location} changed while it was being checked, and was not rebound. Retry.")
        claim = TargetClaim(move.new.location, move.new.conn_id or "", move.new.key, move.new.options)
        new = ledger.resources.rebind(work.actor, old, claim, IdSet(move.missing), reason)
        summary = {**move.summary(), "new_resource": new}
        ledger.audit.record(who, "rebound", RESOURCE_CHANGES, str(old.location), {**summary, "reason": reason})
    return summary
