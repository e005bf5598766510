"""A store gives values back in other types and spellings than were written. That must not pass for another row."""

from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from uuid import UUID

import pytest

from tests.support.layout import all_copies
from tests.support.writing import put, revoke, table, trigger

#: Two values of each sort. The row of the first is deleted, and that of the second is given the first value.
SORTS = {
    "text": ["Łukasz =1", "ß"],
    "digits": ["007", "1.50"],
    "integer": [2**60 + 1, 2**60],
    "float": [0.1 + 0.2, -1e-7],
    "decimal": [Decimal("12.50"), Decimal("0.07")],
    "date": [date(2026, 2, 28), date(1969, 7, 1)],
    "naive": [datetime(2026, 3, 1, 10, 0, 0, 250_000), datetime(1969, 7, 1, 0, 0, 1, 5)],
    "zoned": [datetime(2026, 3, 1, 23, 30, tzinfo=timezone(timedelta(hours=-5))), datetime.now(timezone.utc)],
    "uuid": [UUID(int=10**30), UUID(int=5)],
    "json": [{"b": [1, 2.5], "a": {"email": "kit@example.test"}}, {"b": [], "a": None, "c": "x"}],
    "mixed": [1, "one"],
}
OTHERS = {"flag": True, "clock": time(10, 30), "span": timedelta(hours=2), "blob": b"\xff\0", "none": None}


def rows_of(values):
    return [{"id": key, "v": value} for key, value in enumerate(values, 1)]


def doubtful_after(rig, ids):
    revoke(rig, *ids)
    return sum(each["doubtful"] for each in rig.delete()["resources"])


@pytest.mark.extended
@pytest.mark.matrix
def test_a_table_gives_every_sort_of_value_back_as_the_same_and_as_no_other(sql_rig):
    rig = sql_rig
    for sort, values in SORTS.items():
        ids = put(rig, rows_of(values), f"t_{sort}")
        rig.warehouse.run(f"UPDATE t_{sort} SET v = (SELECT v FROM (SELECT * FROM t_{sort}) AS o WHERE id = 1)")
        doubtful_after(rig, ids)
        assert (sort, rig.warehouse.column(f"t_{sort}", "id")) == (sort, [2])


@pytest.mark.extended
@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_a_file_gives_every_sort_of_value_back_as_the_same(rig, new_area, suffix):
    disk, ids = new_area("disk"), []
    sorts = SORTS | {name: [value, None] for name, value in OTHERS.items()}
    for sort in (sort for sort in sorts if suffix != "parquet" or sort not in ("json", "mixed")):
        ids += put(rig, rows_of(sorts[sort]), disk.target(f"{sort}.{suffix}"))
    revoke(rig, *ids)
    report = rig.delete()["resources"]
    assert [each["resource"] for each in report if each["removed"] != 2] == []


@pytest.mark.extended
def test_columns_that_the_table_converts_are_left_out_of_the_comparison(new_rig):
    rig = new_rig("postgresql")
    rig.warehouse.run("CREATE TABLE t (id int, email text, name char(20), total numeric(5, 1), at timestamp)")
    trigger(rig.warehouse, "INSERT", "t", postgresql="NEW.email = md5(NEW.email); RETURN NEW")
    rows = [
        {"id": n, "email": f"{n}@example.test", "name": f"N {n}", "total": n / 3, "at": f"2026-01-0{n}"}
        for n in (1, 2, 3, 4)
    ]
    ids = put(rig, rows, table(), chunk_size=2)
    rig.warehouse.run("UPDATE t SET name = 'Zoe' WHERE id = 4")
    assert doubtful_after(rig, ids) == 1
    assert rig.warehouse.column("t", "id") == [4]


def test_the_ledger_does_not_show_which_copies_have_equal_values(rig):
    put(rig, [{"id": n, "email": "kit@example.test", "name": "Kit"} for n in range(20)])
    prints = [copy.fingerprint for copy in all_copies(rig)]
    assert all(len({each[start : start + 8] for each in prints}) == 20 for start in range(0, 32, 8))
