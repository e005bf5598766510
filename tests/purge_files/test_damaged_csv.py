"""Damage that leaves valid CSV hides nobody from a purge, and cells that are meant so are not refused."""

import pytest

from airflow_provider_dgs.model.errors import InvalidError
from tests.support.lakes import selecting

#: Each has guest 42 in a row that begins on line 3, or in the record that does.
HIDING = {
    "stray quotes": 'guest,name\n7,Ada\n8,"Bo\n42,Kit\n9,Cy"\n',
    "stray quotes, last row": 'guest,name\r\n7,Ada\r\n8,"Bo\r\n42,Kit"\r\n',
    "stray quotes, first row": 'name,guest\nAda,7\n"Kit,42\nBo",8\n',
    "stray quotes around ids": 'guest,name\n7,Ada\n"8,Bo\n42,Kit\n9",Cy\n',
    "stray quotes, one column": 'guest\n7\n"8\n42\n9"\n',
    "stray quotes, other columns": 'guest;a;b\n7;x;y\n8;x;"y\n\n42;x, z;y\n9;x";\n',
    "stray quotes, spaces": 'guest, name\n7, Ada\n8, "Bo\n42, Kit\n9, Cy"\n',
    "a quoted row": 'guest,name\n7,Ada\n"42,Kit",\n',
    "a quoted row with quotes": 'name,guest,x\nAda,7,\n"""Kit, K"",42,y",,\n',
    "a quoted row, one column": 'guest\n7\n"42,Kit"\n',
    "quoted rows": 'guest,name\n7,Ada\n"8,Bo\n42,Kit",\n',
    "a row with other delimiters": "guest;name\n7;Ada\n42,Kit;\n",
}


def refusal(lake, data, ids, **options):
    lake.put("a.csv", data)
    before = lake.snapshot()
    with pytest.raises(InvalidError) as caught:
        lake.purge(ids, lake.dataset(**options))
    assert lake.snapshot() == before
    return str(caught.value).partition("a.csv")[2]


@pytest.mark.parametrize("name", HIDING)
def test_a_hidden_row_fails_the_purge_of_its_id_only(disk, name):
    message = refusal(disk, HIDING[name], [42])
    assert message.startswith(", line 3: one cell seems to have other rows")
    assert "42" not in message
    assert disk.purge([7]).rows_removed == 1


def test_a_hidden_row_is_found_among_many(disk):
    rows = "".join(f"{number},name\n" for number in range(100, 600))
    assert refusal(disk, f'guest,name\n\n{rows}8,"Bo\n42,Kit"\n{rows}', [42]).startswith(", line 503:")


def test_a_row_does_not_take_hidden_ones_with_it(disk):
    assert "take someone else's" in refusal(disk, HIDING["stray quotes"], [8])


@pytest.mark.parametrize(
    "data",
    [
        b"guest\n7\n" + "42\n".encode("utf-16-le"),
        b"guest\r\n7\r\n" + "8\r\n42".encode("utf-16-le"),
        b"guest\n7\n" + "42\n".encode("utf-16-be"),
        b"guest,name\n7,Ada\n" + "42,Kit\n".encode("utf-16-be"),
    ],
)
def test_appended_lines_of_utf_16_fail_a_purge(disk, data):
    assert "Save the whole file in one encoding" in refusal(disk, data, [42])


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_lines_that_were_appended_to_utf_16_fail_a_purge(disk, encoding):
    data = "guest\r\n上田\r\n".encode(encoding) + b"80\r\n42\r\n"
    assert refusal(disk, data, [42], encoding=encoding).startswith(", line 3:")
    assert disk.purge(["上田"], disk.dataset(encoding=encoding)).rows_removed == 1


@pytest.mark.parametrize(
    "cell",
    ["Flat 3\n42, High Street", "12 Main St\nSpringfield,IL", "ordered:\n42\n7", "a,b,c\n42,x,y", "42,Kit", "a\0b"],
)
def test_a_cell_that_is_meant_so_is_not_refused(disk, cell):
    disk.put("a.csv", f'guest,note\n7,"{cell}"\n8,"{cell}"\n42,x\n')
    assert disk.purge([7, 42]).rows_removed == 2
    assert disk.get("a.csv").decode() == f'guest,note\n8,"{cell}"\n'


def test_a_list_of_addresses_in_one_cell_is_no_hidden_row(disk):
    disk.put("a.csv", 'guest\n"kit@x.test, sam@x.test"\n"Lee, Bo <bo@x.test>"\nada@x.test\n')
    assert disk.purge(selecting(["kit@x.test", "bo@x.test"], "email")).rows_removed == 2
