"""The recheck: find erased data that a restored backup has brought back, put it on record again, and delete it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from airflow_provider_dgs.erasure.deleter import delete_items
from airflow_provider_dgs.erasure.purge.jobs import recheck_targets
from airflow_provider_dgs.ledger.bindings import RESOURCE_CHANGES
from airflow_provider_dgs.ledger.copies.lookup import CONTESTED, RecordedCopy, items_of
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.deleting import Decided
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.reappearances import RemovedCopies, RemovedCopy
from airflow_provider_dgs.ledger.runs import Area
from airflow_provider_dgs.model.errors import InvalidError, RetryableError, safe_to_show
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import RecordedResource, split_key
from airflow_provider_dgs.model.text import check_reason
from airflow_provider_dgs.ownership.recognition import (
    MAYBE_HELD,
    REAPPEARED,
    RECORDED,
    Reappearance,
    ReappearanceFinder,
)
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Examine
from airflow_provider_dgs.stores.base import Examiner

#: What the history of changes files a recheck under.
_RECHECK_CHANGES = "recheck"
#: How many doubtful rows of a resource are listed.
_LISTED = 1000
_COUNTS = ("found", "removed", "held", "remaining", "doubtful", "kept")
_DELETE, _KEEP = "delete", "keep"
_ROUNDS = 5


@dataclass(frozen=True)
class Decision:
    """Someone's word on doubtful rows that a deleter or an earlier recheck reported: those of some items, or all."""

    action: str
    reason: str
    items: Collection[int] = ()

    def on(self, finding: Reappearance, removals: RemovedCopies) -> str | None:
        row = finding.row
        if not removals.was_doubted(row.removed, finding.verdict):  # then no one can have looked at it
            return None
        if self.action == _KEEP and finding.verdict == MAYBE_HELD:
            return None
        return self.on_item(row.removed.item, contested=row.contested)

    def on_item(self, item: int, *, contested: bool) -> str | None:
        """Tell what is to become of an item's doubtful row. One that a live item claims is deleted only by name."""
        is_chosen = item in self.items if self.items else not (contested and self.action == _DELETE)
        return self.action if is_chosen else None


def recheck(
    work: Workspace,
    who: str,
    *,
    only: Sequence[str] = (),
    decision: Decision | None = None,
    preview: bool = False,
    keys: bool = False,
) -> dict[str, Any]:
    """Recheck every resource and purge target.

    One failing resource blocks no other. The result is ``healthy`` if nothing is left to do or to decide.

    :param only: Ids of resources. Purge targets are then left alone.
    :param keys: Whether to give the keys of doubtful rows.
    """
    if decision:
        if decision.action not in (_DELETE, _KEEP):
            raise InvalidError(f"Doubtful rows are to {_DELETE} or to {_KEEP}, not to {decision.action!r}.")
        check_reason(decision.reason)
    with work.ledger.reading() as ledger:
        erased, doubted = ledger.reappearances.resources(), ledger.copies.count_in_doubt()
        chosen = _chosen([each for each in ledger.resources.known() if each in erased or each.id in doubted], only)
    # First, because a purge goes by subject, and so settles rows that would be doubtful by key.
    targets = [] if only else recheck_targets(work, preview=preview)
    searchable = {each.id for each in erased if registry.find(Examine, each)}
    searches = [
        _ResourceRecheck(work, each, decision, preview) for each in chosen if each.id in searchable | doubted.keys()
    ]
    errors = [_try(search) if search.resource.id in searchable else None for search in searches]
    decided = [_decide(work, search.resource, decision, preview=preview) for search in searches]
    for search, outcome in zip(searches, decided, strict=True):
        for copy in outcome.going:
            search.going.setdefault(copy.place, []).append(copy.item)
    going = {item for search in searches for items in search.going.values() for item in items}
    going.update(copy.item for outcome in decided for copy in outcome.kept)  # the deleter marks them DELETED
    failure = _delete(work, IdSet(going)) if going and not preview else None
    listed = [_summary(*each, keys) for each in zip(searches, decided, errors, strict=True)]
    result = {
        "preview": preview,
        "healthy": not any(_is_open(each, preview) for each in listed)
        and all(
            each["state"] not in ("failed", "skipped", "waiting") and not (preview and each["rows"]) for each in targets
        ),
        **{name: sum(each[name] for each in listed) for name in _COUNTS},
        "resources": listed,
        "deletion_error": failure if any(each["remaining"] for each in listed) else None,
        "purge_targets": targets,
        "services_not_covered": [str(each.location) for each in chosen if each in erased and each.id not in searchable],
    }
    if not preview:
        detail = {name: result[name] for name in ("healthy", *_COUNTS)}
        said = {"doubtful_rows": decision.action, "reason": decision.reason} if decision else {}
        work.ledger.audit.record(who, "rechecked", _RECHECK_CHANGES, ", ".join(only) or "all", detail | said)
    return result


def _chosen(every: list[RecordedResource], only: Sequence[str]) -> list[RecordedResource]:
    if not {str(each.id) for each in every}.issuperset(only):
        raise InvalidError(
            "Nothing was erased from a resource with that id, so it has nothing to recheck. Nothing was changed. "
            "`dgs recheck --preview` lists the ids."
        )
    return [each for each in every if not only or str(each.id) in only]


def _try(search: _ResourceRecheck) -> str | None:
    try:
        search.run()
    except Exception as error:  # a driver's may quote a key
        return str(safe_to_show(error))
    return None


@fault_point("recheck.delete")
def _delete(work: Workspace, ids: IdSet) -> str | None:
    """Delete the items' copies, and return what the deleter could not do."""
    try:
        delete_items(work, ids)
    except RetryableError as error:
        return str(error)
    finally:
        work.ledger.flush_deleted()
    return None


def _decide(work: Workspace, resource: RecordedResource, decision: Decision | None, *, preview: bool) -> Decided:
    """Carry out a decision on the copies that a deleter has left, because their rows may be someone else's."""

    def goes(copy: RecordedCopy) -> bool | None:
        action = decision and decision.on_item(copy.item, contested=copy.doubt == CONTESTED)
        return None if action is None else action == _DELETE

    if decision is None or preview:
        return work.ledger.deletions.sort_doubts(resource.id, goes)
    with work.ledger.deleting(resource, work.actor) as turn:
        return turn.decide(goes, decision.reason)


def _is_open(summary: dict[str, Any], preview: bool) -> bool:
    due = summary["found"] - summary["held"] if preview else summary["remaining"]
    return bool(summary["state"] == "failed" or summary["doubtful"] or due)


def _summary(search: _ResourceRecheck, decided: Decided, error: str | None, keys: bool) -> dict[str, Any]:
    resource, state = search.resource, "checked"
    if error:
        with search.work.ledger.reading() as ledger:
            state = "forgotten" if not search.rows and _is_forgotten(ledger, resource) else "failed"
    if state == "forgotten" and not search.preview:
        search.work.ledger.reappearances.set_doubts(resource.id, ())
    left, held = (len(search.going), len(search.held)) if search.preview else _left(search)
    doubtful = []
    rows = [(copy.item, copy.place, copy.doubt) for copy in decided.open]
    rows += [(each.row.removed.item, each.row.place, each.verdict) for each in search.doubtful]
    for item, place, why in rows[:_LISTED]:
        key = dict(zip(resource.key, split_key(place, len(resource.key)), strict=True))
        doubtful.append({"item": item, "why": why, **({"key": key} if keys else {})})
    return {
        "id": resource.id,
        "resource": str(resource.location),
        "state": state,
        "error": error if state == "failed" else None,
        "rows": search.rows,
        "found": len(search.going),
        "removed": len(search.going) - left,
        "held": held,
        "remaining": 0 if search.preview else left - held,
        "doubtful": len(rows),
        "kept": search.kept + len(decided.kept),
        "taken_over": search.taken_over,
        "under_other_keys": search.under_other_keys,
        "doubtful_rows": doubtful,
    }


def _left(search: _ResourceRecheck) -> tuple[int, int]:
    """Count the rows that were to go and are still on record, and those of them that are held."""
    left = held = 0
    for places in pages(search.going, STEP):
        with search.work.ledger.reading() as ledger:
            found = ledger.copies.at_places(search.resource.id, places)
            recorded = [copy for copy in found if copy.item in search.going[copy.place]]
            holds = ledger.holds.of_copies(items_of(recorded))
        left += len({copy.place for copy in recorded})
        held += len({copy.place for copy in recorded if (copy.item, search.resource.id, copy.place) in holds})
    return left, held


def _is_forgotten(ledger: Ledger, resource: RecordedResource) -> bool:
    """Whether someone has said that it was destroyed, and nothing was stored in it since."""
    said = ledger.audit.of(RESOURCE_CHANGES, str(resource.location))
    times = [each.at for each in said if each.action == "forgotten" and each.detail["resource"] == resource.id]
    return bool(times) and not ledger.history.was_stored_since(resource.id, times[-1].timestamp())


@dataclass
class _ResourceRecheck:
    """Searches one resource for rows that were removed from it, and puts them on record again."""

    work: Workspace
    resource: RecordedResource
    decision: Decision | None
    preview: bool
    rows: int = 0
    under_other_keys: int = 0
    #: The items whose copies are to go, by place.
    going: dict[str, list[int]] = field(default_factory=dict)
    doubtful: list[Reappearance] = field(default_factory=list)
    kept: int = 0
    #: Erased keys whose rows pass for those of the live items that have them now.
    taken_over: int = 0
    #: In a preview, the places of ``going`` that holds would keep.
    held: set[str] = field(default_factory=set)

    def run(self) -> None:
        """Search the resource. What it has found stays found, even if it then fails."""
        with self.work.ledger.reading() as ledger:
            self._require_settled(ledger)
            removals = ledger.reappearances.removed_from(self.resource, with_deleted=True)
        self.under_other_keys = removals.under_other_keys
        self._search(removals)
        if not self.preview:  # only a whole search shows that the other doubts are over
            self.work.ledger.reappearances.set_doubts(self.resource.id, _doubts(self.doubtful))

    def _search(self, removals: RemovedCopies) -> None:
        with registry.require(Examine, self.resource).examine(self.work.connections, self.resource) as examiner:
            matches: set[str] = set()
            for places in examiner.places():
                self.rows += len(places)
                matches.update(removals.among(places))
            for places in pages(sorted(matches), examiner.page_size):
                self._settle(removals, examiner, places)
        if examiner.missing_part:
            raise InvalidError(f"{examiner.missing_part}.")

    def _require_settled(self, ledger: Ledger) -> None:
        ledger.runs.require_linked([Area(self.resource.location)])
        if ledger.resources.by_id(self.resource.id) != self.resource:
            raise RetryableError("A writer changed its key or its connection meanwhile. Run this again.")

    def _owners(self, ledger: Ledger, places: Collection[str]) -> list[RecordedCopy]:
        return ledger.copies.at_places(self.resource.id, places)

    def _settle(self, removals: RemovedCopies, examiner: Examiner, places: list[str]) -> None:
        """Judge and record the rows at some places. Where a task comes between the two, the row is judged again."""
        for _ in range(_ROUNDS):
            with self.work.ledger.reading() as ledger:
                owners = self._owners(ledger, places)
            found = removals.at(places)
            findings = list(ReappearanceFinder(self.work.ledger, removals, found, owners, lambda: examiner).findings())
            taken = {copy.place for copy in owners if _overlaps(copy, found[copy.place])}
            self.taken_over += len(taken.difference(each.row.place for each in findings))
            there = examiner.digests(sorted({each.row.place for each in findings}), ()) if findings else {}
            raced = set[str]()
            for some in _by_whole_places([each for each in findings if each.row.place in there]):
                raced |= self._record(removals, some, owners)
            if not (places := sorted(raced)):
                return
        raise RetryableError("Other tasks keep writing the same rows. Run this again when they have finished.")

    @fault_point("recheck.record")
    def _record(self, removals: RemovedCopies, findings: list[Reappearance], owners: list[RecordedCopy]) -> set[str]:
        """Record some findings. Leave out, and return, the places whose copies are no longer ``owners``."""
        places = {each.row.place for each in findings}
        with self.work.ledger.reading() if self.preview else self.work.ledger.recording_reappearances() as ledger:
            self._require_settled(ledger)
            before = {copy for copy in owners if copy.place in places}
            raced = {copy.place for copy in before.symmetric_difference(self._owners(ledger, places))}
            going, kept, doubtful = self._sort(
                ledger, removals, [each for each in findings if each.row.place not in raced]
            )
            if self.preview:
                self.held |= self._would_be_held(ledger, going)
            else:
                self._write(ledger, going, kept)
                ledger.reappearances.add_doubts(self.resource.id, _doubts(doubtful), removals)
        for each in going:
            self.going.setdefault(each.row.place, []).append(each.row.removed.item)
        self.kept += len(kept)
        self.doubtful += doubtful
        return raced

    def _sort(
        self, ledger: Ledger, removals: RemovedCopies, findings: list[Reappearance]
    ) -> tuple[list[Reappearance], ...]:
        """Sort findings into those that are to go, those that someone says to keep, and those that stay in doubt."""
        unsure = ledger.reappearances.maybe_held(_items(each for each in findings if each.verdict == REAPPEARED))
        fates: dict[str | None, list[Reappearance]] = {_DELETE: [], _KEEP: [], None: []}
        for each in findings:
            if each.verdict == REAPPEARED and each.row.removed.item in unsure:
                each = Reappearance(MAYBE_HELD, each.row)
            decided = self.decision.on(each, removals) if self.decision else None
            fates[decided if each.is_doubtful else _DELETE].append(each)
        return tuple(fates.values())

    def _would_be_held(self, ledger: Ledger, going: list[Reappearance]) -> set[str]:
        ids = _items(going)
        held = {item for item, _ in ledger.reappearances.holds_on(ids)}.union(ledger.holds.covering(ids))
        inside = ledger.holds.areas().at(self.resource.location, (each.row.place for each in going))
        return {each.row.place for each in going if each.row.removed.item in held}.union(inside)

    def _write(self, ledger: Ledger, going: list[Reappearance], kept: list[Reappearance]) -> None:
        actor, resource = self.work.actor, self.resource.id
        ledger.reappearances.record(actor, resource, [each.row for each in going if each.verdict == REAPPEARED], None)
        decided = [each.row for each in going if each.verdict not in (REAPPEARED, RECORDED)]
        ledger.reappearances.record(actor, resource, decided, self.decision.reason if self.decision else None)
        ledger.reappearances.extend_holds(_items(going))
        ledger.reappearances.dismiss(resource, _doubts(kept))


def _doubts(findings: list[Reappearance]) -> list[tuple[RemovedCopy, str]]:
    return [(each.row.removed, each.verdict) for each in findings]


def _items(findings: Iterable[Reappearance]) -> IdSet:
    return IdSet(each.row.removed.item for each in findings)


def _overlaps(copy: RecordedCopy, earlier: list[RemovedCopy]) -> bool:
    return not copy.revoked and any(not copy.columns.isdisjoint(each.group.columns) for each in earlier)


def _by_whole_places(findings: list[Reappearance]) -> Iterator[list[Reappearance]]:
    """Cut findings into steps for the lineage lock. A split place's first part would look like another task's work."""
    some: list[Reappearance] = []
    for each in findings:
        if len(some) >= STEP and each.row.place != some[-1].row.place:
            yield some
            some = []
        some.append(each)
    if some:
        yield some
