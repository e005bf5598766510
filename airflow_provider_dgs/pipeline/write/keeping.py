"""Before a writer overwrites rows that are under a legal hold, keep them in the ledger or refuse the write."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import chain

from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.holds.kept_versions import MAX_VERSION_BYTES, HeldPlace
from airflow_provider_dgs.ledger.writing import WriteTurn
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.pages import pages, pages_by_size
from airflow_provider_dgs.model.places import RecordedResource, StoredRow
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Examine
from airflow_provider_dgs.stores.base import Examiner, Target

#: How many held places to fetch at a time. In files of rows, each time costs a pass.
_PLACES = 250_000
_PAGE_BYTES = 32 * 2**20


class HeldRowKeeper:
    """Keeps the held rows that one turn overwrites. Without legal holds it costs one query."""

    def __init__(self, work: Workspace, target: Target, turn: WriteTurn) -> None:
        self._work = work
        self._target = target
        self._turn = turn
        self._versions = turn.kept_versions()
        #: The places of which versions were kept in this turn, how many, and the id below theirs.
        self._places: set[str] = set()
        self._count = 0
        self._after: int | None = None

    def keep(self) -> None:
        """Commit the held rows that the turn's writes could destroy, or refuse the writes."""
        turn, (_, held) = self._turn, self._turn.look_at(())
        self._target.protected = held if held.in_force else None
        if not held.in_force:
            return
        if kind := registry.find(Examine, turn.resource):
            self._keep(kind)
            return
        for intent in turn.intents:
            self._versions.refuse_overwriting(turn.places(intent))

    def _keep(self, kind: Examine) -> None:
        releases = self._work.ledger.under(self._turn).holds.releases()
        written = (list(self._turn.places(intent).values()) for intent in self._turn.intents)
        with _opener(self._work, self._turn.resource) as stored:
            at_risk = stored().places_at_risk() if kind.writes_risk_other_places else ()
            for held in self._held_among(chain(written, at_risk)):
                for rows in _in_pages(stored().rows(held.keys(), max_bytes=MAX_VERSION_BYTES)):
                    if new := self._versions.keep(rows, held, releases):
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
        with suppress(DgsError), _opener(self._work, self._turn.resource) as stored:
            for held in self._held_among(pages(self._places, STEP)):
                for rows in _in_pages(row for row in stored().rows(held.keys()) if row.is_current):
                    self._count -= self._versions.drop_unneeded(rows, held, self._after)
        if self._count:
            self._work.log.info(f"Kept {counted(self._count, 'earlier version')} of held rows for `dgs holds export`.")

    def _held_among(self, candidates: Iterable[list[str]]) -> Iterator[dict[str, HeldPlace]]:
        held: dict[str, HeldPlace] = {}
        for places in filter(None, candidates):
            held |= self._versions.held_among(set(places))
            if len(held) >= _PLACES:
                yield held
                held = {}
        if held:
            yield held


@contextmanager
def _opener(work: Workspace, resource: RecordedResource) -> Iterator[Callable[[], Examiner]]:
    """Yield a function that connects to the target when it is first called, which most writes never do."""
    kind = registry.require(Examine, resource)
    with ExitStack() as stack:
        yield cache(lambda: stack.enter_context(kind.examine(work.connections, resource)))


def _in_pages(rows: Iterable[StoredRow]) -> Iterator[list[StoredRow]]:
    return pages_by_size(rows, _keepable_size, _PAGE_BYTES, STEP)


def _keepable_size(row: StoredRow) -> int:
    if len(row.content) > MAX_VERSION_BYTES:
        raise InvalidError(
            f"A row under a legal hold has over {MAX_VERSION_BYTES // 10**6} MB, which the ledger cannot "
            "keep, so it was not overwritten. Leave its item out until the hold is released."
        )
    return len(row.content)
