"""Time searches of a large catalog, in process, on PostgreSQL and on SQLite.

The catalog is imported: databases of 100 tables, each with 19 fields, with tags, owners, texts, counts and dates.
Each query's count is compared with one that is worked out from the entries as they were generated. A time covers
parsing, ranking all matches, and loading the first page with what it inherits.
"""

from __future__ import annotations

import random
import statistics
import tempfile
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import Any

from harness.bench import SECRET, database, server
from harness.measuring import expect, flags, timed

from airflow_provider_dgs.catalog.api import Catalog
from airflow_provider_dgs.catalog.editor import Author
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.settings import LedgerSettings

WORDS = [
    "amount",
    "city",
    "code",
    "count",
    "created",
    "customer",
    "email",
    "id",
    "name",
    "order",
    "phone",
    "price",
    "region",
    "status",
    "total",
]
Entry = dict[str, Any]

#: Each query, its options, and which entries it should find.
QUERIES: list[tuple[str, dict[str, Any], Callable[[Entry], bool]]] = [
    ("t7", {}, lambda e: "t7" in e["words"]),
    ("tags:pii", {}, lambda e: "pii" in e["tags"]),
    ("email", {}, lambda e: "email" in e["words"]),
    ("+email +tags:pii", {}, lambda e: "email" in e["words"] and "pii" in e["tags"]),
    ("email phone city name price", {}, lambda e: bool({"email", "phone", "city", "name", "price"} & e["words"])),
    ("cust*", {}, lambda e: "customer" in e["words"]),
    ("c*", {}, lambda e: any(word.startswith("c") for word in e["words"])),
    ("owner:team3", {"types": ["table"]}, lambda e: e["properties"].get("owner") == "team3"),
    ("properties:kind", {}, lambda e: "kind" in e["properties"]),
    ("kind:text", {"sort": "name"}, lambda e: e["properties"].get("kind") == "text"),
    ("rows:>=500000", {}, lambda e: e["properties"].get("rows", 0) >= 500_000),
    ("DATE:loaded:<2025-07-01", {}, lambda e: e["properties"].get("loaded", "9") < "2025-07-01"),
    ("*", {"sort": "name", "offset": 50}, lambda e: True),
]


def entries(count: int) -> list[Entry]:
    chance, found = random.Random(1), []

    def add(entity: str, name: str, tags: list[str], **properties: Any) -> None:
        words = {*name.split("_"), *properties.get("description", "").split()}
        found.append({"entity": entity, "tags": tags, "properties": properties, "words": words})

    for number in range(count):
        above = f"database=db{number // 100}"
        if number % 100 == 0:
            add(above, f"db{number // 100}", [])
        name, day = f"{chance.choice(WORDS)}_t{number}", date(2025, 1, 1) + timedelta(chance.randrange(365))
        facts = {"rows": chance.randrange(10**6), "loaded": str(day), "owner": f"team{number % 10}"}
        add(table := f"{above},table={name}", name, [], description=" ".join(chance.sample(WORDS, 6)), **facts)
        for field in range(19):
            name, tags = f"{chance.choice(WORDS)}_{chance.choice(WORDS)}_f{field}", ["pii"] * (chance.random() < 0.1)
            add(f"{table},field={name}", name, tags, kind=chance.choice(["text", "text", "integer", "numeric"]))
        if len(found) >= count:
            break
    return found[:count]


def measure(store: Ledger, made: list[Entry], repeat: int, settle: Callable[[], object]) -> float:
    catalog = Catalog(store, Author("benchmark", "hook"))
    seconds, _ = timed(catalog.load, [{name: each[name] for name in ("entity", "tags", "properties")} for each in made])
    settle()
    print(
        f"{store.label.split()[0]}: {len(made):,} entities imported in {seconds:.1f} s\n"
        f"{'ms':34} matches  median   worst"
    )
    slowest = 0.0
    for query, options, fits in QUERIES:
        runs = [timed(partial(catalog.search, query, **options)) for _ in range(repeat)]
        expect(f"The matches of {query}", runs[0][1].total_entries, sum(map(fits, made)))
        times = [seconds * 1000 for seconds, _ in runs]
        label = query + " (by name)" * ("sort" in options)
        print(f"{label:34}{runs[0][1].total_entries:8,}{statistics.median(times):8.0f}{max(times):8.0f}", flush=True)
        slowest = max(slowest, *times)
    return slowest


def main() -> None:
    options = flags(__doc__, entities=100_000, repeat=10).parse_args()
    made = entries(options.entities)
    with server() as url, database(url) as bench, tempfile.TemporaryDirectory() as folder:
        # VACUUM stands in for autovacuum, which follows an import within a minute.
        slowest = measure(bench.core, made, options.repeat, partial(bench.sql.execute, "VACUUM ANALYZE"))
        settings = {"backend": "sqlite", "host": f"{folder}/ledger.db", "may_create": True, **SECRET}
        store = Ledger(LedgerSettings.model_validate(settings))
        slowest = max(slowest, measure(store, made, options.repeat, lambda: None))
        store.close()
    print(f"The slowest search took {slowest:.0f} ms.")


if __name__ == "__main__":
    main()
