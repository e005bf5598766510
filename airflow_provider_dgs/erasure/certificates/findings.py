"""The part that all certificates share: resources, sources, what remains, the exceptions, and so the outcome."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from airflow_provider_dgs.erasure.certificates import wording
from airflow_provider_dgs.erasure.certificates.accounts import FATES, Accounts
from airflow_provider_dgs.erasure.certificates.labels import Labels
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.remains import Remains
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.legal_holds import named
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.stores.registry import contains


def time_text(seconds: float | None) -> str | None:
    return None if seconds is None else moment(seconds).isoformat(timespec="seconds").replace("+00:00", "Z")


class Findings:
    """Callers add to its public attributes before they ask for the content."""

    def __init__(
        self, ledger: Ledger, labels: Labels, members: IdSet, remains: Remains, remaining: Mapping[str, int]
    ) -> None:
        self._ledger = ledger
        self._labels = labels
        self._items = len(members)
        self._versions_until = time_text(remains.versions_until)
        self.accounts = accounts = Accounts(ledger, members, remains)
        self._resources = self._by_label()
        total = {fate: sum(each[fate] for each in self._resources) for fate in (*FATES, "moved")}
        self.remaining = Counter({**remaining, "unknown_items": accounts.unknown, "unknown_copies": total["unknown"]})
        self.exceptions = Counter(held=remains.held, retained=remains.retained, asserted=accounts.asserted)
        self.exceptions.update({fate: total[fate] for fate in ("blanked", "moved", "absent", "disowned")})
        #: The targets that are clear of the subjects, and since when.
        self.purged: list[tuple[Location, float]] = []
        self.purged_any = False
        #: The legal holds that keep some of the data, and those that did until their release.
        self.holds = set(remains.holds)
        self.released: set[int] = set()
        #: When the request was lifted, if it was.
        self.withdrawn_at: float | None = None
        self.limits = list(wording.LIMITS)

    def _location(self, resource: int) -> Location:
        return self._ledger.resources.by_id(resource).location

    def _by_label(self) -> list[dict[str, Any]]:
        """Files whose names are left out share an entry."""
        alike = defaultdict(list)
        for resource in sorted(self.accounts.resources):
            alike[self._labels.of(self._location(resource))].append(resource)
        return [self._entry(label, ids) for label, ids in sorted(alike.items())]

    def _entry(self, label: str, ids: list[int]) -> dict[str, Any]:
        own, counts = [self.accounts.resources[resource] for resource in ids], Counter[str]()
        for resource, account in zip(ids, own, strict=True):
            counts.update(account.counts(was_rebound=resource in self.accounts.rebound))
        return {
            "resource": label,
            "resource_ids": ids,
            **counts,
            "first_stored_at": time_text(min(_known(each.first_stored for each in own), default=None)),
            "last_removed_at": time_text(max(_known(each.last_removed for each in own), default=None)),
        }

    def _sources(self) -> list[dict[str, Any]]:
        """Also counts, as exceptions, those in which a reader has met the subjects since their purge."""
        counts = Counter[str]()
        for resource, count in self.accounts.sources().items():
            if resource is None:
                counts["(a source that was not named)"] += count
                continue
            purged_at = self._purged_at(location := self._location(resource))
            if purged_at is None or purged_at < self.accounts.last_read[resource]:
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
                "reference": self._labels.text(hold["reference"]),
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
        if not (self._items or self.purged_any):
            return "not_found"
        return "complete_with_exceptions" if has_exceptions else "complete"

    def content(self, subject: Mapping[str, Any], purges: list[dict[str, Any]]) -> dict[str, Any]:
        """``subject`` says what is certified."""
        sources, holds = self._sources(), self._holds()
        remaining = wording.remaining(self.remaining, self._versions_until)
        exceptions = wording.exceptions(self.exceptions)
        outcome = self._outcome(remains=bool(remaining), has_exceptions=bool(exceptions))
        statement = wording.STATEMENTS[outcome]
        if self.withdrawn_at is not None:
            deleted = sum(count for at, count in self.accounts.removals if at <= self.withdrawn_at)
            later = sum(count for _, count in self.accounts.removals) - deleted
            statement = wording.withdrawn(deleted + sum(each["rows_removed"] for each in purges), later)
        elif outcome == "held":
            statement = statement.format(holds=named(self.holds))
        return {
            "outcome": outcome,
            "statement": " ".join([statement, *([wording.SOURCES] if sources else [])]),
            "issued_at": time_text(self._ledger.now()),
            **subject,
            "items": self._items,
            "remaining": remaining,
            "exceptions": exceptions,
            "resources": self._resources,
            "purges": purges,
            "holds": holds,
            "sources_not_purged": sources,
            "not_covered": self.limits,
        }


def _known(times: Iterable[float | None]) -> list[float]:
    return [time for time in times if time is not None]
