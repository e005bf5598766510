"""Record the rows that a tracked operator has already written.

The steps are a writer's, intent and then confirm, because the first needs the lineage lock and the second the hold.
But the rows exist, so an item that is born revoked keeps its copy.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from airflow_provider_dgs.ledger import copies, lineage, reads
from airflow_provider_dgs.ledger.copies import RecordedCopy
from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.writes import Attempt, Fingerprints, Intent
from airflow_provider_dgs.model.fault_points import fault_point


class Earlier(NamedTuple):
    """A copy that is on record at the place of a scanned row."""

    copy: RecordedCopy
    #: If ``track()`` recorded it through the same columns: the hash of their values then, and its item's parents.
    link: str | None
    parents: frozenset[int]


@dataclass(frozen=True)
class TrackedCopies:
    attempt: Attempt
    #: Names the ``on`` columns and how their values are spelled.
    linked_on: str
    #: The target's columns that the operator leaves alone.
    others: frozenset[str]

    def _shares_columns(self, copy: RecordedCopy) -> bool:
        return not (self.others and copy.columns and copy.columns.isdisjoint(self.attempt.columns))

    def _settled_at(self, tx: Tx, places: Collection[str]) -> list[RecordedCopy]:
        """An open write may land later, and will then supersede ours."""
        found = copies.at_places(tx, self.attempt.resource.id, places)
        return [copy for copy in found if copy.write.state != "open" and self._shares_columns(copy)]

    def earlier(self, tx: Tx, places: Collection[str]) -> dict[str, list[Earlier]]:
        """By place, the copies in the columns that the operator writes."""
        if not (settled := self._settled_at(tx, places)):
            return {}
        sql = "SELECT id FROM dgs_writes WHERE id IN :ids AND linked_on = :on"
        alike = set(tx.column(sql, ids={copy.write.id for copy in settled}, on=self.linked_on))
        links: dict[int, str] = {}
        if own := {copy.item for copy in settled if copy.write.id in alike}:
            links = dict(zip(*tx.lists(["item", "part"], "dgs_copies WHERE item IN :ids", ids=own), strict=True))
        parents = _parents(tx, links.keys())
        found = defaultdict(list)
        for copy in settled:
            link = links.get(copy.item)
            found[copy.place].append(Earlier(copy, link and link.replace("-", ""), frozenset(parents[copy.item])))
        return found

    def departed(self, tx: Tx, read: int, places: Collection[str]) -> dict[str, set[int]]:
        """By place, the items that left it since the read began and had no successor."""
        resource, found = self.attempt.resource.id, defaultdict(set)
        if tx.value("SELECT 1 FROM dgs_tombstones WHERE read_id = :read LIMIT 1", read=read):
            vacant = set(places).difference(copy.place for copy in copies.at_places(tx, resource, places))
            for each in reads.stored_at(self.attempt.ledger, tx, resource, read, vacant):
                found[each.place].add(each.item)
        return found

    def intend(self, tx: Tx, ids: range, places: list[str], links: list[str], fingerprints: Fingerprints) -> Intent:
        """Call this in the transaction that registers the items."""
        return self.attempt.record(tx, ids, places, links, fingerprints, linked_on=self.linked_on)

    def set_fingerprints(self, tx: Tx, changed: Mapping[RecordedCopy, str | None]) -> None:
        """For copies that keep their items, though the operator may have changed their rows. Needs the hold."""
        for write, group in copies.by_write(copy for copy, fresh in changed.items() if fresh is None).items():
            sql = "UPDATE dgs_copies SET fingerprint = NULL WHERE item IN :ids AND write_id = :write"
            tx.run(sql, ids=[copy.item for copy in group], write=write.id)
        for copy, fresh in changed.items():
            if fresh is not None:
                sql = "UPDATE dgs_copies SET fingerprint = :fresh WHERE item = :item AND write_id = :write"
                tx.run(sql, fresh=fresh, item=copy.item, write=copy.write.id)

    @fault_point("track.confirm")
    def confirm(self, tx: Tx, intent: Intent) -> None:
        """Needs the hold."""
        self.attempt.fence(tx, [intent])
        self.attempt.mark_stored(tx, intent, intent.items)

    def newcomers(self, tx: Tx, places: Collection[str], seen: Collection[tuple[int, int]]) -> set[str]:
        """The places that have a copy whose item and write are not in ``seen``. Call it before ``confirm``."""
        return {copy.place for copy in self._settled_at(tx, places) if (copy.item, copy.write.id) not in seen}

    def supersede(self, tx: Tx, earlier: Sequence[RecordedCopy]) -> None:
        """Needs the hold. Copies that have changed since ``earlier`` was looked up are taken as they are now."""
        wanted = {(copy.item, copy.write.id) for copy in earlier}
        now = copies.of_items(tx, {item for item, _ in wanted}) if wanted else []
        self.attempt.supersede(tx, [copy for copy in now if (copy.item, copy.write.id) in wanted], self.others)

    def end_unconfirmed(self, tx: Tx) -> None:
        """Those of an earlier try to link this run. Needs the hold."""
        tx.run("UPDATE dgs_writes SET state = 'ended' WHERE attempt = :id AND state = 'open'", id=self.attempt.id)

    def places_after(self, tx: Tx, after: str | None) -> list[str]:
        """The next places that have copies, in the order of their stored form."""
        start = "TRUE" if after is None else "place > :after"
        (sealed,) = tx.places.seal([after or ""])
        sql = f"SELECT place FROM dgs_copies WHERE resource = :resource AND {start} ORDER BY place LIMIT {STEP}"
        return tx.places.unseal(dict.fromkeys(tx.column(sql, resource=self.attempt.resource.id, after=sealed)))

    def vacate(self, tx: Tx, places: Collection[str]) -> int:
        """Forget the copies at places that have no row. Needs the hold under which that was seen."""
        attempt = self.attempt
        found = copies.at_places(tx, attempt.resource.id, places)
        # A writer's unconfirmed commit may still be on its way.
        gone = [copy for copy in found if copy.write.state == "confirmed" or copy.write.attempt == attempt.id]
        copies.drop(attempt.ledger, tx, attempt.actor, gone, "replaced")
        return len({copy.place for copy in gone})


def _parents(tx: Tx, ids: Collection[int]) -> dict[int, list[int]]:
    found = defaultdict(list)
    if ids:
        source = f"({lineage.PAIRS_ABOVE}) AS pairs"
        for child, parent in zip(*tx.lists(["id", "parent"], source, ids=set(ids)), strict=True):
            found[child].append(parent)
    return found
