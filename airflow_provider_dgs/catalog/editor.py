"""Change entries. Whatever differs when it is saved goes into the search index and the audit trail."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from airflow_provider_dgs.catalog import settings, terms
from airflow_provider_dgs.catalog.entries import UNTRACKED_ROWS, Entries, Entry, Key, Label
from airflow_provider_dgs.catalog.settings import EXAMINED
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError

#: The SYSTEM properties that each run changes. Their changes are pruned with the runs.
ROUTINE = frozenset(
    ("last_run", "last_read", "last_written", "last_crawled", "rows_read", "rows_written", "dq_score", EXAMINED)
) | {UNTRACKED_ROWS}
_MAX_LABELS = 500
#: The tables and columns that refer to an entry.
_REFERRING = [("dgs_catalog_edges", "source"), ("dgs_catalog_edges", "target"), ("dgs_catalog_uses", "dataset")]
_REFERRING += [(table, "dataset") for table in ("dgs_catalog_untraced", "dgs_quality_results", "dgs_quality_metrics")]


@dataclass(frozen=True)
class Author:
    who: str
    #: Such as "command line" or "writer".
    how: str
    #: The running DAG, the Airflow user or the team that teams' rights go by. With none, they do not apply.
    dag_id: str | None = None
    user: str | None = None
    team: str | None = None


class Editor(Entries):
    def __init__(self, ledger: Ledger, author: Author) -> None:
        super().__init__(ledger)
        self.author = author
        self._next_id: int = self.tx.value("SELECT next_id FROM dgs_catalog")
        #: By id, each touched entry as it is saved, or None if it is new.
        self._before: dict[int, Entry | None] = {}
        self._removed: set[int] = set()
        #: How many entries have been created, and how many labels were added, changed or removed.
        self.created = self.changed = 0

    @cached_property
    def settings(self) -> settings.Settings:
        return settings.load(self.tx)

    def _touch(self, entry: Entry) -> None:
        if entry.id not in self._before:
            self._before[entry.id] = replace(entry, labels=dict(entry.labels))

    def ensure(self, entity: Entity, *, created_at: float | None = None, respell: bool = False) -> Entry:
        if (entry := self.get(entity)) is None:
            parent = self.ensure(entity.parent, respell=respell) if entity.parent else None
            spelled = Entity([*parent.entity.pairs, entity.pairs[-1]]) if parent else entity
            entry = self._keep(Entry(self._next_id, spelled, parent.id if parent else 0, created_at or self.tx.now))
            self._before[entry.id] = None
            self._next_id += 1
        elif respell and entry.entity.pairs != entity.pairs:
            self._touch(entry)
            entry.entity = entity
        return entry

    def put(self, entry: Entry, label: Label) -> None:
        """Put a label on an entry. Unless the label says otherwise, it is the author's and of now."""
        if (old := entry.labels.get(label.key)) and old.says_the_same(label):
            return
        if not old and label.scope == "USER" and len(entry.labels) >= _MAX_LABELS:
            raise InvalidError(
                f"{entry.entity} has {_MAX_LABELS} tags and properties, which is the limit. Remove some."
            )
        self._touch(entry)
        signed = label if label.who else label._replace(who=self.author.who, dag_id=self.author.dag_id or "")
        entry.labels[label.key] = signed._replace(how=label.how or self.author.how, at=label.at or self.tx.now)

    def note(self, entry: Entry, name: str, value: object) -> None:
        """Set a SYSTEM property or, with None, remove it."""
        if value is None:
            self.drop(entry, ("SYSTEM", "property", name))
        else:
            self.put(entry, Label("SYSTEM", "property", name, str(value)))

    def drop(self, entry: Entry, key: Key) -> bool:
        if key not in entry.labels:
            return False
        self._touch(entry)
        del entry.labels[key]
        return True

    def remove(self, entry: Entry) -> None:
        """Remove an entry, with its edges, its uses and its quality results."""
        self._touch(entry)
        entry.labels.clear()
        self._removed.add(entry.id)
        self._by_path[entry.entity.path] = None

    def save(self) -> None:
        touched = [(before, self._by_id[number]) for number, before in self._before.items()]
        changes = [change for before, entry in touched for change in self._changes(before, entry)]
        gone = self._removed
        touched = [
            (before, entry)
            for before, entry in touched
            if before != entry or _respelled(before, entry) or entry.id in gone
        ]
        self._index(touched)
        if existing := {entry.id for before, entry in touched if before}:
            self.tx.run("DELETE FROM dgs_catalog_entities WHERE id IN :ids", ids=existing)
        kept = ((entry, json.dumps(list(entry.labels.values()))) for _, entry in touched if entry.id not in gone)
        rows = [
            (e.id, e.entity.path, str(e.entity), e.entity.type, e.parent, e.created_at, labels) for e, labels in kept
        ]
        insert_rows(self.tx, "dgs_catalog_entities", "id path entity type parent created_at labels", rows)
        insert_rows(self.tx, "dgs_catalog_changes", "at entity name who dag_id how action detail routine", changes)
        if created := sum(before is None for before, _ in touched):
            self.tx.run("UPDATE dgs_catalog SET next_id = :next", next=self._next_id)
        self.created += created
        for table, column in _REFERRING if gone else ():
            self.tx.run(f"DELETE FROM {table} WHERE {column} IN :ids", ids=gone)
        for number in gone:
            del self._by_id[number]
        self._before, self._removed = {}, set()

    def _index(self, touched: list[tuple[Entry | None, Entry]]) -> None:
        added, stale = [], defaultdict(list)
        for before, entry in touched:
            old = terms.of(before) if before else set()
            new = set() if entry.id in self._removed else terms.of(entry)
            added += [(*term, entry.id) for term in new - old]
            for term in old - new:
                stale[term].append(entry.id)
        sql = (
            "DELETE FROM dgs_catalog_terms WHERE word = :word AND under = :under AND scope = :scope AND entity IN :ids"
        )
        for (word, under, scope), ids in stale.items():
            self.tx.run(sql, word=word, under=under, scope=scope, ids=ids)
        insert_rows(self.tx, "dgs_catalog_terms", "word under scope entity", sorted(added))

    def _changes(self, before: Entry | None, entry: Entry) -> Iterator[tuple[Any, ...]]:
        author, old = self.author, before.labels if before else {}

        def change(action: str, detail: dict[str, Any], how: str = "", routine: bool = False) -> tuple[Any, ...]:
            about = self.tx.now, entry.id, str(entry.entity), author.who, author.dag_id or ""
            return *about, how or author.how, action, json.dumps(detail), int(routine)

        if before is None:
            yield change("created", {})
        for key in dict.fromkeys([*old, *entry.labels]):
            was, now = old.get(key), entry.labels.get(key)
            if was and now and was.says_the_same(now) and was.how == now.how:
                entry.labels[key] = was  # withdrawn, and derived again
            elif label := now or was:
                detail = {
                    name: getattr(label, name) for name in ("scope", "sort", "name", "source", "root", "inferred")
                }
                detail |= {"before": was and was.value, "after": now and now.value}
                is_derived = label.sort == "tag" and label.scope == "SYSTEM" and (now is None or now.at == self.tx.now)
                action = "changed" if was and now else "added" if now else "removed"
                self.changed += 1
                is_routine = label.scope == "SYSTEM" and key[2] in ROUTINE
                yield change(action, detail, label.how if is_derived else "", is_routine)
        if entry.id in self._removed:
            yield change("deleted", {})


def _respelled(before: Entry | None, entry: Entry) -> bool:
    return before is not None and before.entity.pairs != entry.entity.pairs


def insert_rows(tx: Tx, table: str, columns: str, rows: list[tuple[Any, ...]]) -> None:
    if rows:
        tx.load(table, len(rows), **dict(zip(columns.split(), map(list, zip(*rows, strict=True)), strict=True)))


@contextmanager
def editing(ledger: Ledger, author: Author) -> Iterator[Editor]:
    """Open an editor, and save all its changes or none. One editor works at a time."""
    with ledger.editing_catalog() as view:
        editor = Editor(view, author)
        yield editor
        editor.save()
