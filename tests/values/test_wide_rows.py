"""Wide rows are held a few at a time, however many `chunk_size` allows."""

import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.pipeline import results
from airflow_provider_dgs.records.tables import BLOCK_BYTES
from airflow_provider_dgs.stores.sql.delete import TableEraser
from airflow_provider_dgs.stores.sql.kind import TableKind
from tests.support.writing import put, remove

WIDTH = 2**20
MOST = BLOCK_BYTES // WIDTH + 1


@pytest.mark.extended
@pytest.mark.matrix
def test_a_source_gives_wide_rows_in_small_tables_even_after_narrow_ones(sql_rig):
    shop, count = sql_rig.shop, 2 * MOST + 5
    wide = f"hex(zeroblob({WIDTH // 2}))" if shop.kind == "sqlite" else f"repeat('0', {WIDTH})"
    rows = ", ".join(f"({number}, {wide if number >= 100 else repr('x')})" for number in range(100 + count))
    shop.run(f"CREATE TABLE t (id int, v {'longtext' if shop.kind == 'mariadb' else 'text'})")
    shop.run(f"INSERT INTO t VALUES {rows}")
    with TableKind().open_source(sql_rig, SqlTable("shop", "t"), []) as source:
        tables = list(source.fetch([], {}, 10_000))
    assert max(table.nbytes for table in tables) <= (MOST + 1) * WIDTH
    assert sorted(number for table in tables for number in table["id"].to_pylist()) == list(range(100 + count))


def test_a_functions_wide_results_are_converted_a_few_at_a_time(new_rig, monkeypatch):
    rig, converted, from_rows = new_rig("sqlite"), [], results.from_rows
    monkeypatch.setattr(results, "from_rows", lambda rows, hints: converted.append(len(rows)) or from_rows(rows, hints))
    rig.shop.run("CREATE TABLE t AS SELECT 1 AS id")
    made = rig.transform(lambda item: ({"v": "0" * WIDTH} for _ in range(2 * MOST)), rig.read("t"))
    assert max(converted) <= MOST
    assert sum(converted) == made["count"] == 2 * MOST


@pytest.mark.extended
def test_the_deleter_looks_at_wide_rows_a_few_at_a_time(new_rig, monkeypatch):
    rig, pages, look = new_rig("sqlite"), [], TableEraser.look
    monkeypatch.setattr(TableEraser, "look", lambda *given: pages.append(len(given[1])) or look(*given))
    remove(rig, *put(rig, [{"id": number, "v": f"{number}" + "x" * WIDTH} for number in range(MOST + 3)]))
    assert rig.warehouse.rows("t") == []
    assert max(pages) <= MOST
