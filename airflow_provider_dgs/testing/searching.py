"""Search a test's stores, and Airflow's own records, with the inspection. Nothing that is found is excused."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from airflow_provider_dgs.erasure.inspection.areas import known_stores
from airflow_provider_dgs.erasure.inspection.fields import FieldKnowledge
from airflow_provider_dgs.erasure.inspection.people import HashedPeople, SoughtPeople, identifier_in
from airflow_provider_dgs.erasure.inspection.searching import StoreSearch
from airflow_provider_dgs.ledger.requests.inspections import GONE, INSPECTED
from airflow_provider_dgs.ledger.settings import InspectionSettings
from airflow_provider_dgs.model.descriptions import SqlTable, StoredData
from airflow_provider_dgs.model.entities import UNNAMED_SCHEMAS
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.subjects import Identifier
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry, tokens
from airflow_provider_dgs.stores.inspecting import EVERY_TEXT, FoundRows, Inspect, Occurrence, Relation, SearchPlan
from airflow_provider_dgs.stores.seeking import Seeker, SoughtIndex

_OWNER = frozenset(["test"])


def folded(text: str) -> str:
    """Spell a text so that letter case, the encoding of accents and the amount of white space make no difference."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@dataclass
class SearchOutcome:
    """What one search came to. Places are named as ``except_in`` takes them, and without rows' values."""

    #: By place, what it has.
    found: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    #: By place, why it was not searched.
    unsearched: dict[str, str] = field(default_factory=dict)
    #: The identifiers that were sought, linked ones included.
    sought: set[Identifier] = field(default_factory=set)
    #: Those that were found, and the others on their rows.
    seen: set[Identifier] = field(default_factory=set)
    #: Every text that the stores have, folded, if the search has read them.
    texts: set[str] = field(default_factory=set)


class SandboxSearch:
    """One search for some identifiers, and for those that the ledger links to them.

    :param texts: Folded texts to seek too. Unless it is None, the outcome has every text that was read.
    """

    def __init__(self, work: Workspace, identifiers: Set[Identifier], texts: Set[str] | None, tmp_path: Path) -> None:
        self._work, self._texts, self._tmp_path = work, texts, f"{tmp_path}/"
        ledger, by_kind = work.ledger, dict[str, list[str]]()
        for kind, value in identifiers:
            by_kind.setdefault(kind, []).append(value)
        named = ledger.subjects.named(by_kind)
        hashes = named.hashes | ledger.requests.would_reach(named).person.hashes
        self._people = HashedPeople(ledger, dict.fromkeys(hashes, _OWNER), named.values)
        self._knowledge = FieldKnowledge(ledger, self._people.kinds)
        self._outcome = SearchOutcome()

    def run(self, given: Sequence[StoredData | str], side_copies: Iterable[tuple[str, str, Any]]) -> SearchOutcome:
        """Search the given stores, all others that the ledger knows of, and what Airflow has kept."""
        copies = [*side_copies, *self._top_folders()]
        every_text = SoughtPeople({Identifier(EVERY_TEXT, "*"): _OWNER})
        for people in [self._people] if self._texts is None else [self._people, every_text]:
            self._search_stores(given, people)
            self._search_side_copies(copies, people)
        for resource in self._work.ledger.resources.written():
            if not registry.find(Inspect, resource):
                self._outcome.unsearched[resource.location.name] = "The inspection cannot look into a service."
        self._outcome.sought = {*self._people.subjects, *self._people.leads}
        return self._outcome

    def _top_folders(self) -> Iterator[tuple[str, str, Any]]:
        """Yield the names of the folders in ``tmp_path``. Each is a store, whose search begins below its name."""
        for name in (unquote(each.name) for each in Path(self._tmp_path).iterdir() if each.is_dir()):
            column, is_partition, value = name.partition("=")
            yield "tmp_path/*", "(file name)", {column: value} if is_partition else name

    def _search_stores(self, given: Sequence[StoredData | str], people: SoughtPeople) -> None:
        work = self._work
        stores = known_stores(work.ledger, work.connections)
        stores.add_named(work.connections, given)
        search = StoreSearch(work.connections, InspectionSettings(), people, self._knowledge, work.log)
        for store, searched in zip(stores.values(), search.run(stores.values(), self._take, work.ledger), strict=True):
            conn_id = store.ways[0][0].described.conn_id if store.ways else None
            if searched.summary.state not in (INSPECTED, GONE):
                self._outcome.unsearched[self._place(store.location, conn_id)] = self._without_texts(
                    searched.summary.reason
                )
            for location, reason in searched.summary.skipped.items():
                self._outcome.unsearched[self._place(location, conn_id)] = self._without_texts(reason)

    def _take(self, store: Location, relation: Relation, plan: SearchPlan, found: Iterator[FoundRows]) -> None:
        counts = Counter[tuple[str, str]]()
        try:
            for rows in found:
                self._outcome.seen.update(map(identifier_in, rows.beside))
                place = self._place(rows.file or relation.location, relation.described.conn_id)
                for name, kind in {self._shown(each) for each in rows.occurrences if self._is_sought(each)}:
                    counts[f"{place}:{name}" if name else place, kind] += rows.rows
        finally:  # what was found stays found, even if the rest cannot be read
            for (place, kind), count in counts.items():
                self._outcome.found[place].add(f"has the {kind}, in {counted(count, 'row')}")

    def _is_sought(self, found: Occurrence) -> bool:
        """Note an occurrence as seen, and tell whether it is the person's."""
        if found.kind != EVERY_TEXT:
            self._outcome.seen.add(identifier_in(found))
            return True
        self._outcome.texts.update(readings := set(map(folded, [found.value, *tokens.readings_of(found.value)])))
        return any(text in reading for text in self._texts or () for reading in readings)

    def _shown(self, found: Occurrence) -> tuple[str, str]:
        """Give an occurrence's field and kind as a failure names them."""
        if found.kind == EVERY_TEXT:
            return self._masked(found.field), "text"
        return self._without_texts(found.shown_field), found.kind

    def _search_side_copies(self, side_copies: Iterable[tuple[str, str, Any]], people: SoughtPeople) -> None:
        nowhere = Location("airflow", "", "", "", "")
        known = self._knowledge.known([Relation(nowhere, SqlTable("airflow", "xcom"))])[nowhere]
        seeker = Seeker(SoughtIndex(people.sought()), SearchPlan(known))
        for sort, owner, value in side_copies:
            is_row = isinstance(value, Mapping) and not seeker.index.takes_every_text  # a key is a text too
            cells = value.items() if is_row else [(sort, value)]
            found = (each for name, cell in cells for each in seeker.occurrences(name, cell))
            for _, kind in map(self._shown, filter(self._is_sought, found)):
                self._outcome.found[f"{sort}:{self._masked(owner)}"].add(f"has the {kind}")

    def _place(self, location: Location, conn_id: str | None) -> str:
        if folder := location if location.is_path else location.name and registry.kind_of(location).folder_of(location):
            if (path := folder.root + folder.name).startswith(self._tmp_path):
                path = f"tmp_path/{path.removeprefix(self._tmp_path)}"
            return "/".join(map(self._masked, path.rstrip("/").split("/")))
        schema = "" if location.schema in (*UNNAMED_SCHEMAS, location.database) else location.schema
        return ".".join(filter(None, (conn_id, *map(self._without_texts, (schema, location.name)))))

    def _masked(self, name: str) -> str:
        """Hide a name that has a row's value, as a partition's has."""
        text = unquote(name).casefold()
        words = {*text.replace("_", ".").replace("-", ".").split("."), text}
        values = (value.casefold() for _, value in self._people.subjects)
        is_personal = any(value in text if len(value) > 4 else value in words for value in values)
        return "*" if is_personal or "@" in text or "=" in text else self._without_texts(name)

    def _without_texts(self, name: str) -> str:
        """Hide a name that has a sought text, also with other marks between its words, as in ``kit_birch.csv``."""
        words = _words(unquote(name))
        return "*" if any(_words(text) in words for text in self._texts or ()) else name


def _words(text: str) -> str:
    return re.sub(r"[\W_]+", " ", folded(text)).strip()
