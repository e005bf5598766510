"""What all certificates share: the items' fate in each resource, what remains, the exceptions, and the outcome."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from airflow_provider_dgs.erasure.certificates import wording
from airflow_provider_dgs.erasure.labels import Labels
from airflow_provider_dgs.ledger.bindings import RESOURCE_CHANGES
from airflow_provider_dgs.ledger.history import HistoryEntry
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.remains import Remains
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action, CopyEffect, Status
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.printed_texts import unprinted
from airflow_provider_dgs.model.requests import holds_in_words
from airflow_provider_dgs.model.times import stamp
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.registry import contains

#: An item that met several fates in one resource is counted under the first. What is there now outranks history.
_FATES = (
    *("remaining", "held", "retained", "unknown", "disowned", "absent", "asserted"),
    *("blanked", "verified", "replaced", "overwritten"),
)


def time_text(seconds: float | None) -> str | None:
    return None if seconds is None else stamp(seconds).replace("+00:00", "Z")


class Figures:
    """A certificate's figures. Callers add to its public attributes before they ask for the content."""

    def __init__(
        self, ledger: Ledger, labels: Labels, members: IdSet, remains: Remains, remaining: Mapping[str, int]
    ) -> None:
        self._ledger = ledger
        self._labels = labels
        self._items = len(members)
        self.histories = histories = _ItemHistories(ledger, members, remains)
        self._resources = self._by_label()
        total = {fate: sum(each[fate] for each in self._resources) for fate in (*_FATES, "moved")}
        self.remaining = Counter({**remaining, "unknown_items": histories.unknown, "unknown_copies": total["unknown"]})
        self.exceptions = Counter(held=remains.held, retained=remains.retained, asserted=histories.asserted)
        self.exceptions.update({fate: total[fate] for fate in ("blanked", "moved", "absent", "disowned")})
        #: The targets that are clear of the subjects, and since when.
        self.purged: list[tuple[Location, float]] = []
        #: Whether anything besides tracked items has matched: a purged row, or one that an inspection found.
        self.has_matched = False
        #: Whether it covers purge targets with a retention period.
        self.has_retentions = False
        #: For some of the remainders and exceptions, where they are. And the sources in which the person was found.
        self.places: dict[str, list[str]] = defaultdict(list)
        self.sources_with_rows: list[str] = []
        #: The sources with soft-deleted rows. Those may be anyone's, since they have no items.
        self.marked_sources: Iterable[Location] = ()
        #: What the inspection covered, in words. A certificate of a period has none.
        self.inspected: str | None = None
        #: The legal holds that keep some of the data, and those that did until their release.
        self.holds = set(remains.holds)
        self.released: set[int] = set()
        #: When the request was lifted, if it was.
        self.withdrawn_at: float | None = None
        self.limits = list(wording.LIMITS)
        #: Until when each sort of old versions stays, and the day on which the request is due.
        self.versions_ends = {"old_versions": remains.versions_until} if remains.versions_until else {}
        self.due: str | None = None
        #: By label, the resources whose stores keep a history that nothing reaches, and what they keep.
        self._histories: dict[str, str] = {}
        self.places["old_versions"] = sorted(self._labels.of(self._location(each)) for each in remains.versions_in)
        for resource in sorted(histories.resources):
            self.note_history(self._location(resource))

    def note_history(self, location: Location) -> str | None:
        """Make an exception of a resource that may have had the rows, if its store may keep them. Returns how."""
        if kept := registry.kind_of(location).unreached_history(location):
            self._histories[self._labels.of(location)] = kept
        return kept

    def _location(self, resource: int) -> Location:
        return self._ledger.resources.by_id(resource).location

    def _by_label(self) -> list[dict[str, Any]]:
        """Make an entry for each resource. Files whose names are left out share one."""
        alike = defaultdict(list)
        for resource in sorted(self.histories.resources):
            alike[self._labels.of(self._location(resource))].append(resource)
        return [self._entry(label, ids) for label, ids in sorted(alike.items())]

    def _entry(self, label: str, ids: list[int]) -> dict[str, Any]:
        histories, counts = [self.histories.resources[resource] for resource in ids], Counter[str]()
        for resource, history in zip(ids, histories, strict=True):
            counts.update(history.counts(was_rebound=resource in self.histories.rebound))
        return {
            "resource": label,
            "resource_ids": ids,
            **counts,
            "first_stored_at": time_text(min(_known(each.first_stored for each in histories), default=None)),
            "last_removed_at": time_text(max(_known(each.last_removed for each in histories), default=None)),
        }

    def _sources(self) -> list[dict[str, Any]]:
        """List the sources that are not purged. One where a reader met the subjects after a purge is an exception."""
        counts = Counter({self._labels.of(each): 0 for each in self.marked_sources if self._purged_at(each) is None})
        for resource, count in self.histories.sources().items():
            if resource is None:
                counts["(a source that was not named)"] += count
                continue
            purged_at = self._purged_at(location := self._location(resource))
            if purged_at is None or purged_at < self.histories.last_read[resource]:
                counts[self._labels.of(location)] += count
                self.exceptions["read_again"] += purged_at is not None
        return [{"resource": label, "items": count} for label, count in sorted(counts.items())]

    def _purged_at(self, source: Location) -> float | None:
        names = (source, replace(source, name=f"{source.name}/"))
        times = (at for target, at in self.purged if any(contains(target, name) for name in names))
        return max(times, default=None)

    def _holds(self) -> list[dict[str, Any]]:
        ended = {each.id: each.released_at for each in self._ledger.holds.listed(released=True) if self.released}
        return [
            {
                **hold,
                "reference": self._labels.text(_printable(hold["reference"])),
                "released_at": time_text(at.timestamp()) if (at := ended.get(hold["id"])) else None,
            }
            for hold in self._ledger.holds.describe(self.holds | self.released)
        ]

    def _outcome(self, *, remains: bool, has_exceptions: bool) -> str:
        if self.withdrawn_at is not None:
            return "withdrawn"
        if remains:
            return "incomplete"
        if self.holds:
            return "held"
        if not (self._items or self.has_matched):
            return "not_found"
        return "complete_with_exceptions" if has_exceptions else "complete"

    def _statement(self, outcome: str, listed: list[dict[str, Any]], purged: int) -> str:
        if self.withdrawn_at is not None:
            deleted = sum(count for at, count in self.histories.removals if at <= self.withdrawn_at)
            later = sum(count for _, count in self.histories.removals) - deleted
            return wording.withdrawn(deleted + purged, later)
        removed = purged + sum(each[fate] for each in self._resources for fate in ("verified", "replaced"))
        holds, sources = holds_in_words(self.holds), len(set(self.sources_with_rows))
        if self.has_retentions and outcome in wording.RETENTION_OUTCOMES:
            return wording.of_retention(listed, has_items=bool(self._items))
        return wording.statement(outcome, listed, holds, removed, self.inspected, sources)

    def content(self, subject: Mapping[str, Any], purges: list[dict[str, Any]]) -> dict[str, Any]:
        """Put the certificate's content together. ``subject`` says what is certified."""
        sources, holds = self._sources(), self._holds()
        ends = {sort: time_text(until) or "" for sort, until in self.versions_ends.items()}
        remaining = wording.remaining(self.remaining, ends, self.places, self.due, time_text(self._ledger.now()))
        self.exceptions["history"], self.places["history"] = len(self._histories), wording.histories(self._histories)
        exceptions = wording.exceptions(self.exceptions, self.places)
        outcome = self._outcome(remains=bool(remaining), has_exceptions=bool(exceptions))
        statement = self._statement(outcome, remaining or exceptions, sum(each["rows_removed"] for each in purges))
        unpurged = wording.sources(self.sources_with_rows, [each["resource"] for each in sources])
        return {
            "outcome": outcome,
            "statement": " ".join([statement, *unpurged]),
            "issued_at": time_text(self._ledger.now()),
            **subject,
            "items": self._items,
            "remaining": remaining,
            "exceptions": exceptions,
            "resources": self._resources,
            "purges": purges,
            "holds": holds,
            "histories": [{"resource": label, "keeps": kept} for label, kept in sorted(self._histories.items())],
            "sources_not_purged": sources,
            "not_covered": self.limits,
        }


def _known(times: Iterable[float | None]) -> list[float]:
    return [time for time in times if time is not None]


@dataclass
class _ResourceHistory:
    """What became of the items in one resource."""

    items: dict[str, list[IdSet]] = field(default_factory=lambda: defaultdict(list))
    first_stored: float | None = None
    last_removed: float | None = None
    #: By run of a task: the members that it overwrote, less those that it wrote. Retained ones are left out: a report
    #: that is made again without the person is as it should be.
    displaced: Counter[tuple[str | None, ...]] = field(default_factory=Counter)
    #: By run of a task, how many members it wrote, overwrote and replaced.
    turnover: dict[tuple[str | None, ...], Counter[Action]] = field(default_factory=lambda: defaultdict(Counter))

    def counts(self, *, was_rebound: bool) -> dict[str, int]:
        """Count rows by their fate. An item that only gave way to a later load of the same data is not one more."""
        counts, counted = {}, IdSet()
        for fate in (*_FATES, "stored"):
            items = IdSet.union(self.items[fate])
            counts[fate], counted = len(items - counted), counted | items
        # A confirmed copy leaves without an event only if its resource is rebound, or if someone abandons it.
        unexplained = counts.pop("stored")
        counts["moved"] = unexplained if was_rebound else 0
        counts["unknown"] += unexplained - counts["moved"]
        runs = self.turnover.values()
        overwritten = sum(max(0, run[Action.SUPERSEDED] - run[Action.STORED]) for run in runs)
        gone = sum(max(0, run[Action.SUPERSEDED] + run[Action.REPLACED] - run[Action.STORED]) for run in runs)
        counts["overwritten"] = min(counts["overwritten"], overwritten)
        counts["replaced"] = min(counts["replaced"], gone - overwritten)
        return {
            "stored": sum(counts.values()),
            "loads": len(counted),
            **counts,
            "restored": len(IdSet.union(self.items["restored"])),
        }


class _ItemHistories:
    """What history says became of some items, resource by resource."""

    def __init__(self, ledger: Ledger, members: IdSet, remains: Remains) -> None:
        self._members = members.array
        self.resources: dict[int, _ResourceHistory] = defaultdict(_ResourceHistory)
        #: By the resource that they were read from, if it has a name: how many members, and how many without parents.
        self._read: Counter[int | None] = Counter()
        self._roots: Counter[int | None] = Counter()
        #: When rows were deleted or blanked, and how many.
        self.removals: list[tuple[float, int]] = []
        self.last_read: dict[int | None, float] = {}
        self._gone, self._asserted, self._retained = (np.zeros(len(members), bool) for _ in range(3))
        for entry in ledger.history.entries(members):
            self._add(entry)
        for resource, fates in remains.copies.items():
            for fate, parts in fates.items():
                self.resources[resource].items[fate] += parts
        self.asserted = int(self._asserted.sum())
        #: Items that left the ledger, and of whose deletion history has no record.
        self.unknown = int((~self._gone & ~IdSet.union(remains.active).has(self._members)).sum())
        rebindings = (change.detail for change in ledger.audit.of(RESOURCE_CHANGES) if change.action == "rebound")
        self.rebound = {each["resource"] for each in rebindings if each["new_resource"] != each["resource"]}

    def _add(self, entry: HistoryEntry) -> None:
        action, positions = entry.action, np.searchsorted(self._members, entry.items.array)
        self._retained[positions] |= entry.status is Status.RETAINED
        # Purging a context accounts for each copy that it leaves, as orphaned.
        if entry.status is Status.DELETED or action in (Action.RESTORED, Action.PURGED):
            self._gone[positions] = action is not Action.RESTORED
            self._asserted[positions] |= action is Action.ASSERTED
        if entry.status is Status.REGISTERED:
            self._read[entry.resource] += len(entry.items)
            self.last_read[entry.resource] = entry.at
            self._roots[entry.resource] += entry.roots
        elif entry.status is not Status.DELETED and entry.resource is not None and action.fate:
            history = self.resources[entry.resource]
            # Where a copy only left the ledger, nobody has said that its row is gone.
            fate = "asserted" if entry.unverified and action.effect is not CopyEffect.UNRECORDS else action.fate
            history.items[fate].append(entry.items)
            self._asserted[positions] |= fate == "asserted"
            if CopyEffect.REMOVES in action.effect:
                history.last_removed = entry.at
            if action.fate in ("verified", "blanked"):
                self.removals.append((entry.at, len(entry.items)))
            if action is Action.STORED:
                history.first_stored = history.first_stored or entry.at
            sign = {Action.SUPERSEDED: 1, Action.STORED: -1}.get(action, 0)
            history.displaced[entry.task] += sign * int((~self._retained[positions]).sum())
            history.turnover[entry.task][action] += len(entry.items)

    def sources(self) -> dict[int | None, int]:
        """Count by resource where members came from, other than from each other and from their own tracked copies."""
        found = {
            each: self._roots[each] if each is None or each in self.resources else n for each, n in self._read.items()
        }
        return {resource: count for resource, count in found.items() if count}


def _printable(reference: str | None) -> str | None:
    """Leave out a hold's reference if it could name someone. It would be on other people's certificates too."""
    return None if reference and unprinted({"reference": reference}) else reference
