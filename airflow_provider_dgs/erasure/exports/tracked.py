"""Fetch a person's tracked copies, also those that no longer carry an identifier."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from airflow_provider_dgs.erasure.exports.collection import Judge, RowCollection, RowFacts, strongest
from airflow_provider_dgs.erasure.stored_values import copies_by_resource
from airflow_provider_dgs.ledger.copies.lookup import RecordedCopy
from airflow_provider_dgs.ledger.requests.descent import Descent
from airflow_provider_dgs.model.access_requests import AGGREGATE, EARLIER, OTHERS, OWN, UNSURE
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.ownership.owners import Evidence, examine, is_better
from airflow_provider_dgs.records.fingerprints import Likeness
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Examine
from airflow_provider_dgs.stores.base import Examiner
from airflow_provider_dgs.stores.purging import PackageFullError

_BEING_DELETED = "Due for deletion"


class TrackedRows:
    """A person's items, as the ledger has them now, and the rows at their places."""

    def __init__(self, work: Workspace, judge: Judge, rows: RowCollection) -> None:
        self._work, self._judge, self._rows = work, judge, rows
        with work.ledger.snapshot() as ledger:
            own = ledger.descents.carrying(judge.asker.own)
            self._family = ledger.descents.family_of(own | ledger.descents.carrying(judge.asker.shared))
            #: A reader that named no subjects may have stored the very row from which a later task took theirs.
            self._bare = ledger.descents.bare_sources(own)
            self._descents = ledger.descents.of(self._family, self._family)
            self._copies = copies_by_resource(ledger, self._family | self._bare)
            self._locations = {str(each.location): each.location for each in ledger.resources.known()}
            self._held = ledger.holds.covering(self._family)

    def sources(self) -> set[Location]:
        """Where the rows that have the person's own subjects were first read."""
        roots = (each for each in self._descents.values() if each.subjects & self._judge.own and len(each.sources) == 1)
        return {self._locations[name] for each in roots for name in each.sources}

    def has(self, location: Location) -> bool:
        return any(registry.contains(each.location, location) for each in self._copies)

    def fetch(self) -> None:
        for resource, copies in self._copies.items():
            theirs = [copy for copy in copies if self._reason(copy.item)]
            with self._rows.reading(resource.location):
                self._fetch(resource, theirs)
        for number, kept in self._work.ledger.descents.kept_versions(self._family):
            resource, own = self._work.ledger.resources.by_id(number), [n for n in kept.items if self._reason(n)]
            with self._rows.reading(resource.location):
                if own:
                    facts = replace(self._facts(own, EARLIER), expires_at=None, fate="")
                    self._rows.add_tracked(Site(resource.location, resource.conn_id), kept.row, facts)

    def _reason(self, item: int) -> str | None:
        """Say why an item's rows need a review, or ``OWN``. None if it is not the person's."""
        if item not in self._family:
            return UNSURE if item in self._bare else None
        descent = self._descents[item]
        if (reason := self._judge.reason(descent.subjects)) is None:
            return None
        if descent.has_strangers or (descent.is_grouped and reason == OTHERS):
            return AGGREGATE if descent.subjects & (self._judge.own | self._judge.asker.asked_shared) else None
        return UNSURE if descent.is_doubtful and reason == OWN else reason

    def _fetch(self, resource: RecordedResource, copies: Sequence[RecordedCopy]) -> None:
        if not copies:
            return
        if (kind := registry.find(Examine, resource)) is None:
            why = f"It was sent {counted(len(copies), 'record')}, which cannot be read back from it."
            self._rows.not_fetched.append((resource.location, why))
            return
        places, replaced = sorted({copy.place for copy in copies}), 0
        with kind.examine(self._work.connections, resource) as examiner:
            for some in pages(places, examiner.page_size):
                replaced += self._fetch_page(resource, examiner, some)
        if replaced:
            why = f"It no longer has {counted(replaced, 'row')} as written: the key is gone, or names someone else now."
            self._rows.not_fetched.append((resource.location, why))

    def _fetch_page(self, resource: RecordedResource, examiner: Examiner, places: list[str]) -> int:
        """Add the person's rows at some places. Returns how many of the places have none."""
        ledger, at = self._work.ledger, defaultdict[str, list[RecordedCopy]](list)
        copies = ledger.copies.at_places(resource.id, places)
        for copy in copies:
            at[copy.place].append(copy)
        if others := IdSet({copy.item for copy in copies} - self._descents.keys()):
            self._descents |= ledger.descents.of(others, self._family)
        # A row must be theirs both before and after it is read, since a load may put someone else's in its place.
        before = examine(ledger, examiner.look, copies)
        stored, size = [], 0
        for row in (each for each in examiner.rows(set(places)) if each.is_current):
            stored.append(row)
            if (size := size + len(row.content)) > self._rows.room:
                raise PackageFullError
        after, counts, found = examine(ledger, examiner.look, copies), Counter(row.place for row in stored), set()
        for row in stored:
            if facts := self._judged(at[row.place], before, after, is_alone=counts[row.place] == 1):
                self._rows.add_tracked(Site(resource.location, resource.conn_id), row, facts)
                found.add(row.place)
        return len({copy.place for copy in copies if copy.write.state == "confirmed"} - found)

    def _judged(
        self, here: list[RecordedCopy], before: Evidence, after: Evidence, *, is_alone: bool
    ) -> RowFacts | None:
        """Judge the row at a place by all the copies there. None if it is someone else's."""
        likeness = {copy: min(before.of(copy), after.of(copy)) for copy in here}
        standing = [
            copy
            for copy in here
            if likeness[copy] != Likeness.ANOTHERS
            and not any(copy.columns <= other.columns and is_better(likeness[other], likeness[copy]) for other in here)
        ]
        if not (own := {copy: reason for copy in standing if (reason := self._reason(copy.item))}):
            return None
        reasons = list(own.values())
        for descent in (self._descents[copy.item] for copy in standing if copy not in own):  # of its other columns
            reasons += [AGGREGATE] if descent.has_strangers else [OTHERS] if descent.subjects else []
        # Without a fingerprint, nothing shows that an unconfirmed write has replaced the earlier row.
        least = {copy: Likeness.UNKNOWN if copy.write.state == "confirmed" else Likeness.SAME for copy in own}
        is_seen = all(here[0].place in (each.present or ()) for each in (before, after))
        is_sure = is_alone and is_seen and any(likeness[copy] >= least[copy] and not copy.doubt for copy in own)
        reason = strongest(reasons)
        return self._facts([copy.item for copy in standing], UNSURE if reason == OWN and not is_sure else reason)

    def _facts(self, items: Iterable[int], reason: str) -> RowFacts:
        descents: dict[int, Descent] = {item: self._descents[item] for item in items}
        # No erasure deletes a retained row, so none needs to destroy a package that has it.
        erasable = {item: each for item, each in descents.items() if not each.is_retained}
        ending = [each for item, each in erasable.items() if item not in self._held]
        is_revoked = any(each.is_revoked for each in ending)
        return RowFacts(
            reason,
            others=frozenset[bytes]().union(*(each.subjects for each in erasable.values())) - self._judge.own,
            items=[item for item, each in erasable.items() if each.has_strangers],
            sources={
                self._locations[name] for each in descents.values() for name in each.sources & self._locations.keys()
            },
            expires_at=None if is_revoked else min(filter(None, (each.expires_at for each in ending)), default=None),
            fate=_BEING_DELETED if is_revoked else "",
            own=frozenset[bytes]().union(*(each.subjects for each in descents.values())) & self._judge.own,
        )
