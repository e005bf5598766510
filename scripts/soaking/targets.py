"""The soak's stores, and plain ways to look into them."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import psycopg

TABLES = ("profiles", "pairs", "reports")
FILE = "export.jsonl"
PERSON = re.compile(r"person-\w+-x")

#: A target and a key.
Place = tuple[str, int]


class Row(NamedTuple):
    people: frozenset[str]
    version: str
    item: int


@dataclass(frozen=True)
class Site:
    #: The URLs of the databases `ledger`, `shop` and `warehouse`.
    urls: dict[str, str]
    folder: Path

    @property
    def files(self) -> Path:
        return self.folder / "files"

    def connect(self, database: str) -> psycopg.Connection[Any]:
        return psycopg.connect(self.urls[database], autocommit=True, prepare_threshold=None)

    def create(self) -> None:
        self.files.mkdir()
        with self.connect("shop") as shop:
            shop.execute("CREATE TABLE arrivals (load text, id bigint, people text, PRIMARY KEY (load, id))")
        with self.connect("warehouse") as warehouse:
            for name in TABLES:
                warehouse.execute(
                    f"CREATE TABLE {name} (id bigint PRIMARY KEY, people text, version text, item bigint)"
                )

    def rows(self) -> dict[Place, Row]:
        with self.connect("warehouse") as warehouse:
            query = " UNION ALL ".join(f"SELECT '{name}', id, people, version, item FROM {name}" for name in TABLES)
            found = warehouse.execute(query).fetchall()
        if (file := self.files / FILE).exists():
            records = map(json.loads, file.read_text().splitlines())
            found += [(FILE, each["id"], each["people"], each["version"], each["item"]) for each in records]
        return {
            (target, key): Row(frozenset((people or "").split()), version, item)
            for target, key, people, version, item in found
        }

    def people_in_files(self) -> set[tuple[str, str]]:
        """Each file's name with each person in it, killed writers' drafts included. Nothing may be running."""
        files = (path for path in self.files.rglob("*") if path.is_file())
        return {(path.name, person) for path in files for person in PERSON.findall(path.read_text())}
