"""Which rows a deleter or a replacing writer must leave because of legal holds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from airflow_provider_dgs.ledger import copies, legal_holds, resources
from airflow_provider_dgs.ledger.copies import RecordedCopy
from airflow_provider_dgs.ledger.database import Transactions, Tx
from airflow_provider_dgs.ledger.legal_holds import Holds
from airflow_provider_dgs.model.places import Location, RecordedResource, Removal


class HeldRows:
    """Good for one turn under a resource's lock. A row is kept whole, whoever else has columns in it.

    :param found: At least every copy at the places that are to be cleared.
    """

    def __init__(self, lock: Transactions, tx: Tx, resource: RecordedResource, found: Sequence[RecordedCopy]) -> None:
        self._lock = lock
        self._resource = resource
        #: The places that must stay. A table adds those that held rows refer to.
        self.kept: dict[str, Holds] = defaultdict(set)
        self._direct: dict[tuple[int, str], Holds] = {}
        self.in_force = legal_holds.in_force(tx)
        if self.in_force:
            self._areas = legal_holds.areas(tx)
            self._look(tx, found)

    def _look(self, tx: Tx, found: Sequence[RecordedCopy]) -> None:
        own = legal_holds.covering(tx, {copy.item for copy in found})
        at = self._areas.at(self._resource.location, (copy.place for copy in found))
        for copy in found if own or at else ():
            if holds := {*own.get(copy.item, ()), *at.get(copy.place, ())}:
                self._direct[copy.item, copy.place] = holds
                if copy.write.keyed:  # unaccounted copies all have the same place, but share nothing
                    self.kept[copy.place] |= holds

    def sparing(self, how: Removal) -> Removal:
        return replace(how, protected=self) if self.in_force else how

    def keeps(self, copy: RecordedCopy) -> bool:
        return (copy.item, copy.place) in self._direct or (copy.write.keyed and copy.place in self.kept)

    def record(self, tx: Tx, wanted: Sequence[RecordedCopy]) -> None:
        """Note the copies that stay only for another row's sake, so that reports do not call them late."""
        if not (self.in_force and wanted):
            return
        resource = self._resource.id
        sql = "DELETE FROM dgs_held_back WHERE item IN :ids AND resource = :resource"
        tx.run(sql, ids={copy.item for copy in wanted}, resource=resource)
        behind = (copy for copy in wanted if self.keeps(copy) and (copy.item, copy.place) not in self._direct)
        pairs = sorted({(copy.item, hold) for copy in behind for hold in self.kept[copy.place]})
        items, holds = [item for item, _ in pairs], [hold for _, hold in pairs]
        tx.load("dgs_held_back", len(pairs), item=items, resource=resource, hold=holds)

    # What a table asks while it follows its foreign keys: see ``Protected``.

    def on_table(self, location: Location) -> Holds:
        return self._areas.over(location)

    def key_of(self, location: Location) -> Sequence[str]:
        with self._lock.read() as tx:
            resource = resources.find(tx, location)
            may_have = resource and resources.has_copies(tx, resource.id) and tx.value("SELECT 1 FROM dgs_held LIMIT 1")
        return resource.key if resource and may_have else ()

    def on_rows(self, location: Location, places: Collection[str]) -> dict[str, Holds]:
        with self._lock.read() as tx:
            resource = resources.find(tx, location)
            found = copies.at_places(tx, resource.id, places) if resource else []
            own = legal_holds.covering(tx, {copy.item for copy in found})
        held: dict[str, Holds] = defaultdict(set)
        for copy in (copy for copy in found if copy.item in own):
            held[copy.place] |= own[copy.item]
        return held
