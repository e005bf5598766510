"""Before a writer overwrites rows that are under a legal hold, keep them in the ledger or refuse the write."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import chain
from typing import NamedTuple

from airflow_provider_dgs.ledger import copies, kept_versions, legal_holds
from airflow_provider_dgs.ledger.database import STEP, Transactions, Tx
from airflow_provider_dgs.ledger.legal_holds import Holds
from airflow_provider_dgs.ledger.writes import Attempt, Intent
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.legal_holds import named
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import StoredRow
from airflow_provider_dgs.model.wording import counted
from airflow_provider_dgs.ownership.held_rows import HeldRows
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Inspect
from airflow_provider_dgs.stores.base import Inspector, Target

#: How many held places to fetch at a time. In files of rows, each time costs a pass.
_PLACES = 250_000
_PAGE_BYTES = 32 * 2**20


class _Held(NamedTuple):
    """Some held places, each with its holds and with the items whose data its row may have."""

    holds: dict[str, Holds]
    items: dict[str, set[int]]


def refuse_overwriting(tx: Tx, attempt: Attempt, places: Mapping[int, str], *, assigned: bool = False) -> None:
    """Refuse to send items to a service that may put them over held records. Needs the hold on the resource.

    :param places: By item, the keys that are about to be written.
    :param assigned: Whether the service chooses the keys. It may then merge an item into a record of the same person.
    """
    if not (places and legal_holds.in_force(tx)):
        return
    resource = attempt.resource
    holds = legal_holds.on_resource(tx, resource.location)
    if assigned:
        for hold in set[int]().union(*legal_holds.covering(tx, places.keys()).values()):
            sql = """SELECT c.item FROM dgs_held h CROSS JOIN dgs_copies c
                     WHERE h.hold = :hold AND c.item = h.item + 0 AND c.resource + 0 = :resource
                     AND (SELECT attempt FROM dgs_writes WHERE id = c.write_id) <> :attempt"""
            if set(tx.column(sql, hold=hold, resource=resource.id, attempt=attempt.id)).difference(places):
                holds.add(hold)
    else:
        there = copies.at_places(tx, resource.id, set(places.values()))
        # An earlier try's copy of the very item that is sent again has nothing to lose.
        others = {copy.item for copy in there if places.get(copy.item) != copy.place}
        holds = holds.union(*legal_holds.covering(tx, others).values())
    if holds:
        raise InvalidError(
            f"This write could overwrite records in {resource.location} that are under {named(holds)}, and a service's "
            "records cannot be kept first. It stopped before those items. Leave them out with a filter or a transform, "
            "or pause the task until the hold is released."
        )


class Keeper:
    """Good for one turn under the hold on a resource. Without legal holds it costs one query."""

    def __init__(self, work: Workspace, attempt: Attempt, target: Target, hold: Transactions) -> None:
        self._work = work
        self._attempt = attempt
        self._resource = attempt.resource
        self._target = target
        self._hold = hold
        #: The places of which versions were kept in this turn, how many, and the id below theirs.
        self._places: set[str] = set()
        self._count = 0
        self._after: int | None = None

    def keep(self, intents: Collection[Intent]) -> None:
        """Commit the held rows that these writes could destroy, or refuse the writes."""
        with self._hold.read() as tx:
            legal = HeldRows(self._hold, tx, self._resource, ())
            self._target.protected = legal if legal.in_force else None
        if not legal.in_force:
            return
        if registry.find(Inspect, self._resource):
            self._keep(intents)
            return
        for intent in intents:
            with self._hold.read() as tx:
                refuse_overwriting(tx, self._attempt, self._attempt.places(tx, intent))

    def _keep(self, intents: Collection[Intent]) -> None:
        with self._hold.read() as tx:
            releases = legal_holds.releases(tx)
        with _opener(self._work, self._attempt) as stored:
            risks_others = registry.require(Inspect, self._resource).writes_risk_other_places
            at_risk = stored().places_at_risk() if risks_others else ()
            for held in self._held_among(chain(self._written(intents), at_risk)):
                for rows in _in_pages(stored().rows(held.holds.keys(), max_bytes=kept_versions.MAX_BYTES)):
                    if new := kept_versions.keep(self._work.ledger, self._resource, rows, held.items, releases):
                        self._after = min(new) - 1 if self._after is None else self._after
                        self._places.update(row.place for row in rows)
                        self._count += len(new)

    def drop_unchanged(self) -> None:
        """After the confirmation, destroy this turn's versions of rows that stayed as they were and are still held.

        Only the store can tell what a write changes, since it converts values and has triggers.
        """
        if self._after is None:
            return
        # The write stands whatever happens here, and a version too many harms no one.
        with suppress(DgsError), _opener(self._work, self._attempt) as stored:
            for held in self._held_among(pages(self._places, STEP)):
                for rows in _in_pages(row for row in stored().rows(held.holds.keys()) if row.is_current):
                    with self._hold.write() as tx:
                        self._count -= kept_versions.drop_unneeded(
                            self._work.ledger, tx, self._resource.id, rows, held.holds, self._after
                        )
        if self._count:
            self._work.log.info(f"Kept {counted(self._count, 'earlier version')} of held rows for `dgs holds export`.")

    def _written(self, intents: Collection[Intent]) -> Iterator[list[str]]:
        for intent in intents:
            with self._hold.read() as tx:
                places = self._attempt.places(tx, intent)
            yield list(places.values())

    def _held_among(self, candidates: Iterable[list[str]]) -> Iterator[_Held]:
        held = _Held({}, {})
        for places in filter(None, candidates):
            with self._hold.read() as tx:
                self._add(tx, held, set(places))
            if len(held.holds) >= _PLACES:
                yield held
                held = _Held({}, {})
        if held.holds:
            yield held

    def _add(self, tx: Tx, held: _Held, places: set[str]) -> None:
        coming: dict[str, set[int]] = defaultdict(set)
        there: dict[str, set[int]] = defaultdict(set)
        for copy in copies.at_places(tx, self._resource.id, places):
            is_coming = copy.write.attempt == self._attempt.id and copy.write.state == "open"
            (coming if is_coming else there)[copy.place].add(copy.item)
        # A row that the ledger does not know, at the key of a held item, is most likely that person's.
        items = coming | there
        by_item = legal_holds.covering(tx, set(chain.from_iterable(items.values())))
        by_area = legal_holds.areas(tx).at(self._resource.location, places)
        for place in places if by_item or by_area else ():
            own = items.get(place, set())
            if holds := by_area.get(place, set()).union(*(by_item.get(item, ()) for item in own)):
                held.holds[place], held.items[place] = holds, own


@contextmanager
def _opener(work: Workspace, attempt: Attempt) -> Iterator[Callable[[], Inspector]]:
    """Yields a function that connects to the target when it is first called, which most writes never do."""
    kind = registry.require(Inspect, attempt.resource)
    with ExitStack() as stack:
        yield cache(lambda: stack.enter_context(kind.inspect(work.connections, attempt.resource)))


def _in_pages(rows: Iterable[StoredRow]) -> Iterator[list[StoredRow]]:
    page: list[StoredRow] = []
    size = 0
    for row in rows:
        if len(row.content) > kept_versions.MAX_BYTES:
            raise InvalidError(
                f"A row under a legal hold has over {kept_versions.MAX_BYTES // 10**6} MB, which the ledger cannot "
                "keep, so it was not overwritten. Leave its item out until the hold is released."
            )
        page.append(row)
        size += len(row.content)
        if len(page) == STEP or size > _PAGE_BYTES:
            yield page
            page, size = [], 0
    if page:
        yield page
