"""Collect the rows that are found for one person: judge whose each is, keep it once, and stay within the limits."""

from __future__ import annotations

import base64
import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass, field
from typing import Any

from airflow_provider_dgs.catalog.withholding import Withholder
from airflow_provider_dgs.erasure.exports.addresses import AddressFinder, of_strangers
from airflow_provider_dgs.erasure.labels import Labels
from airflow_provider_dgs.formats.fields import fold
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.descent import Asker
from airflow_provider_dgs.ledger.requests.exports import GatheredGroup
from airflow_provider_dgs.ledger.subjects.hash_columns import twin
from airflow_provider_dgs.model.access_requests import (
    AGGREGATE,
    EARLIER,
    MENTION,
    OTHERS,
    OWN,
    REVIEW_REASONS,
    SHARED,
    UNSURE,
)
from airflow_provider_dgs.model.errors import safe_to_show
from airflow_provider_dgs.model.places import Location, StoredRow
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.stores.purging import PackageFullError
from airflow_provider_dgs.stores.registry import contains

#: The limits of a package, rows for review included. A dataset that would pass one is left out, as a failure.
MAX_BYTES, MAX_ROWS = 256 * 2**20, 500_000
#: In a sealed row, what stands between its JSON and, if it is a whole file, its content in base64.
BEFORE_FILE = b"\0"
#: If several things are known of a row, the first of these counts. Any sign of someone else comes before its own.
_PRECEDENCE = (AGGREGATE, OTHERS, MENTION, OWN, SHARED, UNSURE, EARLIER)


def strongest(reasons: Iterable[str]) -> str:
    return min(reasons, key=_PRECEDENCE.index)


class Judge:
    """Tells whose a row is by the hashes of its identifiers."""

    def __init__(self, asker: Asker) -> None:
        self.asker = asker
        #: A twin stands for a spelling of release 0.1.0, which items have under the hash itself.
        self.own = asker.own.union(map(twin, asker.own))
        self.known = self.own | asker.shared | asker.dummies

    def strangers(self, hashes: Set[bytes]) -> Set[bytes]:
        return hashes - self.known

    def reason(self, owners: Set[bytes], mentioned: Set[bytes] = frozenset()) -> str | None:
        """Return why a row needs a review, or ``OWN``. None if it is someone else's, who only shares a value."""
        if owners & self.own:
            return OTHERS if self.strangers(owners | mentioned) else OWN
        if mentioned & self.own:
            return MENTION
        if not (shared := (owners | mentioned) & self.asker.shared):
            return UNSURE
        is_anothers = self.strangers(owners or mentioned) and shared.isdisjoint(self.asker.asked_shared)
        return None if is_anothers or (owners and shared.isdisjoint(owners)) else SHARED


@dataclass
class RowFacts:
    """What is known of a row besides its values."""

    reason: str
    #: The other people's hashes in it, and its items if it descends from more people than those.
    others: Set[bytes] = frozenset()
    items: Collection[int] = ()
    #: Where it was first read, if it is tracked.
    sources: Collection[Location] = ()
    #: When it expires, or else what becomes of it in words. Neither is set if nothing ends it.
    expires_at: float | None = None
    fate: str = ""
    #: The person's own hashes, by which it was found.
    own: Set[bytes] = frozenset()


@dataclass
class _Row:
    #: As it is sealed, but that nothing is withheld yet.
    line: bytes
    facts: RowFacts


@dataclass
class _Dataset:
    sites: list[Site]
    #: A row that a purge target has twice is here twice.
    rows: list[_Row] = field(default_factory=list)


class RowCollection:
    """The rows, and the gaps, of one package."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._datasets: dict[Location, _Dataset] = {}
        #: By the digest of their values, the rows of each purge target that no tracked copy has turned out to be.
        self._untracked: dict[Location, dict[bytes, list[_Row]]] = defaultdict(lambda: defaultdict(list))
        self.room = MAX_BYTES
        self._rows = 0
        self.failed: dict[Location, str] = {}
        self.not_fetched: list[tuple[Location, str]] = []
        #: What only whoever answers is told about a store.
        self.remarks: list[tuple[Location, str]] = []

    @contextmanager
    def reading(self, location: Location) -> Iterator[None]:
        """Note any failure within as that of one store. Rows that it gave before stay, unless they were too many."""
        room, rows, sizes = self.room, self._rows, {at: len(each.rows) for at, each in self._datasets.items()}
        try:
            yield
        except Exception as error:
            self.failed.setdefault(location, str(safe_to_show(error)))
            if isinstance(error, PackageFullError):
                self.room, self._rows = room, rows
                self._untracked.pop(location, None)
                for at, dataset in self._datasets.items():
                    del dataset.rows[sizes.get(at, 0) :]

    def add_untracked(self, site: Site, content: bytes, partition: Mapping[str, Any], facts: RowFacts) -> None:
        values = json_rows.parse(content)
        row = self._add(site, json_rows.encode(json_rows.spell({**values, **partition})), facts)
        self._untracked[site.location][_digest(values)].append(row)

    def add_tracked(self, site: Site, stored: StoredRow, facts: RowFacts) -> None:
        """Add a copy, unless a purge target has given the same row. Call it after all of those were added."""
        if stored.is_file:
            about = {"path": stored.place, "bytes": len(stored.content)}
            self._add(
                site, json_rows.of_row(about, about.values()) + BEFORE_FILE + base64.b64encode(stored.content), facts
            )
            return
        values = json_rows.parse(stored.content)
        for at in (at for at in self._untracked if facts.reason != EARLIER and contains(at, site.location)):
            if same := self._untracked[at].get(_digest(values)):
                row, sites = same.pop(), self._datasets[at].sites
                row.facts = _merged(row.facts, facts)
                sites += [site] if site not in sites else []
                return
        self._add(site, json_rows.encode(json_rows.spell(values)), facts)

    def _add(self, site: Site, line: bytes, facts: RowFacts) -> _Row:
        self.room, self._rows = self.room - len(line), self._rows + 1
        if self.room < 0 or self._rows > MAX_ROWS:
            raise PackageFullError
        self._datasets.setdefault(site.location, _Dataset([site])).rows.append(row := _Row(line, facts))
        return row

    def judge_addresses(self, judge: Judge, *, is_any_known: bool) -> None:
        """Send the rows that have someone else's address anywhere to a review. Call it after all rows were added."""
        finder, rows = AddressFinder(self._ledger), (row for each in self._datasets.values() for row in each.rows)
        having = [(row.facts, found) for row in rows if (found := set(finder.in_text(_text_of(row.line))))]
        in_own = {each for facts, found in having if facts.reason == OWN for each in found}
        strangers = of_strangers(in_own, judge.known, is_any_known=is_any_known)
        for facts, found in having:
            facts.others = frozenset(facts.others).union(*(each.hashes for each in found)) - judge.own
            if facts.reason == OWN and found & strangers:
                facts.reason = OTHERS

    def doubt_links(self, asked: Set[bytes], doubted: Set[bytes]) -> None:
        """Send to a review the rows that have a doubted value, and those with none of the asked contact values."""
        for facts in self.facts():
            if facts.reason == OWN and (facts.own & doubted or facts.own.isdisjoint(asked)):
                facts.reason = UNSURE

    def facts(self) -> Iterator[RowFacts]:
        return (row.facts for dataset in self._datasets.values() for row in dataset.rows)

    def groups(self, labels: Labels, withhold: Collection[str]) -> Iterator[GatheredGroup]:
        """Sort each dataset's rows by their reasons, without the fields that have some tags."""
        for number, location in enumerate(sorted(self._datasets, key=str)):
            dataset, by_reason = self._datasets[location], defaultdict[str, list[_Row]](list)
            for row in dataset.rows:
                by_reason[row.facts.reason].append(row)
            for reason in filter(by_reason.get, (OWN, *REVIEW_REASONS)):
                rows = by_reason[reason]
                withheld = _withhold(rows, Withholder(self._ledger, dataset.sites, withhold)) if withhold else []
                times = [row.facts.expires_at for row in rows if row.facts.expires_at]
                about = {
                    "number": number,
                    "location": astuple(location),
                    "dataset": labels.of(location),
                    "sources": sorted(set(map(labels.of, {at for row in rows for at in row.facts.sources}))),
                    "expiries": [min(times), max(times)] if times else [],
                    "fates": sorted({row.facts.fate for row in rows if row.facts.fate or not row.facts.expires_at}),
                    "withheld": withheld,
                }
                yield GatheredGroup(reason, about, [row.line for row in rows])


def _text_of(line: bytes) -> str:
    """A row's JSON and, if it is a whole file of text, that text."""
    text, _, content = line.partition(BEFORE_FILE)
    with suppress(UnicodeDecodeError):
        return f"{text.decode()} {base64.b64decode(content).decode()}"
    return text.decode()


def _digest(values: Mapping[str, Any]) -> bytes:
    """Equal for one row, also if two readers spell or order its file's header differently."""
    cells = sorted((fold(name), json_rows.spell(value)) for name, value in values.items())
    return hashlib.blake2b(ascii(cells).encode(), digest_size=16).digest()


def _merged(untracked: RowFacts, tracked: RowFacts) -> RowFacts:
    reason, others = strongest([untracked.reason, tracked.reason]), untracked.others | tracked.others
    fate = tracked.fate or untracked.fate
    return RowFacts(
        reason, others, tracked.items, tracked.sources, tracked.expires_at, fate, untracked.own | tracked.own
    )


def _withhold(rows: Iterable[_Row], withholder: Withholder) -> list[str]:
    """Take the withheld fields out of some rows, and name those that they had."""
    for row in rows:
        row.line = _without_withheld(row.line, withholder)
    return sorted(withholder.withheld)


def _without_withheld(line: bytes, withholder: Withholder) -> bytes:
    text, is_file, content = line.partition(BEFORE_FILE)
    values = withholder.without(json_rows.parse(text) | ({"content": None} if is_file else {}))
    has_content = bool(is_file) and values.pop("content", False) is None
    return json_rows.encode(json_rows.spell(values)) + (BEFORE_FILE + content if has_content else b"")
