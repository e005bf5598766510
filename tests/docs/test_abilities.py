"""The docs' table of stores and their abilities is the registry's."""

import os
import re
from pathlib import Path

from airflow_provider_dgs.stores import abilities, inspecting, purging, registry, tracking

PAGE = Path(__file__).parents[2] / "docs/concepts/stores.md"
TABLE = re.compile(r"(?<=<!-- abilities -->\n).*?(?=<!-- end -->)", re.DOTALL)
ABILITIES = {
    "Read": abilities.Read,
    "Crawl": abilities.Describe,
    "Query": abilities.Query,
    "Write": abilities.Write,
    "Delete": abilities.Delete,
    "Recheck": abilities.Examine,
    "Track": tracking.Track,
    "Purge": purging.Purge,
    "Inspect": inspecting.Inspect,
}
PAGES = {
    "table": "../reference/sql-engines.md",
    "query": "../guides/pipelines.md",
    "files": "../guides/files.md",
    "delta": "../guides/lakehouse.md",
    "iceberg": "../guides/lakehouse.md",
    "mongo": "../guides/mongodb.md",
    "plugin": "../guides/services.md",
    "external": "../guides/services.md",
}


def test_the_table_of_abilities_is_the_registrys():
    having = [dict(registry.kinds_with(ability)) for ability in ABILITIES.values()]
    rows = [["Store", *ABILITIES], ["---"] * (1 + len(ABILITIES))]
    for name in sorted(registry.KINDS, key=list(PAGES).index):
        store = f"[`{registry.KINDS[name].description.__name__}`]({PAGES[name]})"
        rows.append([store, *("yes" if name in each else "no" for each in having)])
    made = "\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"
    if os.environ.get("DGS_TEST_REWRITE"):
        PAGE.write_text(TABLE.sub(made, PAGE.read_text()))
    assert TABLE.search(PAGE.read_text())[0] == made, "Run this test with DGS_TEST_REWRITE=1."
