"""The values of `deleted_field`."""

import time
from datetime import date, datetime, timezone
from decimal import Decimal

import pytest

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.pipeline.deletes.flags import DeletedField
from airflow_provider_dgs.records.tables import from_rows
from tests.support.source_rows import add_rows, load

DELETED = [True, 1, 1.0, Decimal(1), b"\x01", "TRUE", " t", "Yes", "Y", "1", "1.0", date(2020, 3, 1), "2020-03-01"]
DELETED += [datetime.now(timezone.utc), "2020-03-01T10:00:00Z", "2020-03-01 10:00:00.12+00", "2020-03-01 10:00 UTC"]
LIVE = [None, False, 0, 0.0, b"\x00", "", "False", "f", "no", "N", "0", "NULL", "\\N", "NaT"]
AMBIGUOUS = [2, -1, 1583056800, 0.5, "deleted", "x", "01/03/2020", "20200301", "0000-00-00 00:00:00", "infinity", [1]]
AMBIGUOUS += [datetime(1970, 1, 1), "0001-01-01", date(9999, 12, 31), "2020-03-01 or so"]


def marks(*values):
    return DeletedField("gone", time.time).marks(from_rows([{"gone": value} for value in values], {})).tolist()


def test_spellings():
    expected = [True] * len(DELETED) + [False] * len(LIVE)
    assert [marks(value, None)[0] for value in (*DELETED, *LIVE)] == marks(*DELETED, *LIVE) == expected


@pytest.mark.parametrize("value", AMBIGUOUS, ids=str)
def test_an_ambiguous_value_is_refused(value):
    with pytest.raises(InvalidError, match="deleted_field 'gone' has a value that"):
        marks(value)


@pytest.mark.sampled
@pytest.mark.matrix
@pytest.mark.parametrize(("kind", "value"), [("boolean", "TRUE"), ("timestamp NULL", "'2020-03-01 10:00:00'")])
def test_the_types_of_databases(sql_rig, kind, value):
    add_rows(sql_rig.shop, flag=kind)
    sql_rig.shop.run(f"UPDATE people SET gone = {value} WHERE id = 1")
    assert load(sql_rig, deleted_field="gone") == [2, 3, 4, 5, 6]


@pytest.mark.parametrize(("name", "text"), [("a.csv", "id,other\n1,1\n"), ("a.jsonl", '{"id": 1, "other": 1}\n')])
def test_a_field_that_no_row_has_is_refused(lite, disk, name, text):
    disk.put(name, text)
    with pytest.raises(InvalidError, match="deleted_field names the field 'gone'"):
        load(lite, disk.files(name, key="id"), deleted_field="gone")


def test_a_header_or_a_folder_may_spell_the_field_otherwise(lite, disk):
    disk.put("in/a.csv", "id,gone\n1,0\n2,0\n3,0\n")
    load(lite, source := disk.files("in/", key="id"), deleted_field="gone")
    disk.put("in/a.csv", "ID,Gone\n1,0\n2,1\n3,0\n")
    disk.put("in/GONE=true/b.csv", "id\n4\n")
    assert load(lite, source, deleted_field="gone") == [1, 3]


def test_json_may_leave_the_field_out_of_live_rows(lite, disk):
    disk.put("in/a.jsonl", '{"id": 1}\n{"id": 2}\n')
    disk.put("in/b.jsonl", '{"id": 3, "gone": true}\n{"id": 4}\n')
    assert load(lite, disk.files("in/", key="id"), deleted_field="gone") == [1, 2, 4]
