import csv
import gzip
import io
import zipfile

import pytest

from tests.formats.files import SECRET, File, refusal, refusal_by_all

ROWS = [{"id": "007", "name": "Zoë"}, {"id": "8", "name": None}, {"id": "9", "name": "Kit"}]
NEW = {"id": "10", "name": 'Ève; "E", |\t\n'}
CLEAN = "id,name\n007,Zoë\n8,\n9,Kit\n"
#: Each has Zoë's row in angle brackets.
SAVED = {
    "clean": "id,name\n<007,Zoë\n>8,\n9,Kit\n",
    "semicolons": "id;name\r\n<007;Zoë\r\n>8;\r\n9;Kit\r\n",
    "tabs": "id\tname\r<007\tZoë\r>8\t\r9\tKit",
    "bars": "id|name\n<007|Zoë\n>8|\n9|Kit",
    "sep line": "sep=§\r\nid§name\r\n<007§Zoë\r\n>8§\r\n9§Kit\r\n",
    "quoted": '"id","name"\n<"007","Zoë"\n>"8",""\n"9","Kit"\n',
    "blank rows": '\nid;name\n\n<007;Zoë\n>;\n;;;\n8;\n \n"";""\n9;Kit\n\n\x1a',
    "doubled returns": "id,name\r\r\n<007,Zoë\r>\r\n8,\r\r\n9,Kit\r\r\n",
    "title": "Customers\nid,name\n<007,Zoë\n>8,\n9,Kit\n",
    "padded title": '"Customers; all";\n;\nid;name\n<007;Zoë\n>8;\n9;Kit\n',
    "title with a comma": '"Best" customers\nAs of March 1, 2024\n\nid;name\n<007;Zoë\n>8;\n9;Kit\n',
    "trailing delimiters": "id,name,,\n<007,Zoë,,\n>8,,,\n9,Kit,,\n",
    "some trailing delimiters": "id,name\n<007,Zoë,\n>8,\n9,Kit,,\n",
    "spaces after delimiters": 'id, "name"\n<007, "Zoë"\n>8, \n9,Kit\n',
    "stray spaces": " id , name\xa0\n<007,Zoë\n>8,\n9,Kit\n",
}
ENCODINGS = [("", "utf-8"), ("", "cp1252"), ("", "utf-16-le"), ("", "utf-16-be")] + [
    ("\ufeff", codec) for codec in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le")
]


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them(form):
    above, rest = SAVED[form].split("<")
    row, below = rest.split(">")
    for mark, codec in ENCODINGS:
        file = File("csv", (mark + above + row + below).encode(codec), encoding=codec)
        assert file.rows() == ROWS
        assert file.places() == ["007", "8", "9"]
        assert file.without("007").data == (mark + above + below).encode(codec)
        assert file.plus([NEW]).data.startswith(file.data)
        assert file.plus([NEW]).rows() == [*ROWS, NEW]
        empty = file.without("007", "8", "9")
        assert (empty.rows(), empty.tables()[0].column_names) == ([], ["id", "name"])
        assert empty.plus([NEW]).rows() == [NEW]


def test_added_rows_are_in_the_files_dialect():
    file = File("csv", "Name;ID;\r\nZoë;1;".encode("cp1252"), encoding="cp1252")
    assert file.plus([{"id": 2, "name": "1,5 €"}]).data == "Name;ID;\r\nZoë;1;\r\n1,5 €;2;\r\n".encode("cp1252")
    assert File("csv", '"id","a"\n').plus([{"id": 1, "a": "x"}]).data == b'"id","a"\n"1","x"\n'


@pytest.mark.parametrize(
    ("options", "data"),
    [
        ({}, "id,a\n1,é\n".encode()),
        ({"delimiter": ";", "encoding": "latin-1"}, b"id;a\n1;\xe9\n"),
        ({"encoding": "utf-8-sig"}, "\ufeffid,a\n1,é\n".encode()),
        ({"encoding": "UTF-16"}, "\ufeffid,a\n1,é\n".encode("utf-16-le")),
        ({"header_line": 3}, "\n\nid,a\n1,é\n".encode()),
    ],
)
def test_a_new_file(options, data):
    file = File("csv", **options).plus([{"id": 1, "a": "é"}])
    assert (file.data, file.rows()) == (data, [{"id": "1", "a": "é"}])


def test_new_columns_keep_the_title_and_the_dialect():
    file = File("csv", "Customers\r\nid;a\r\n1;x\r\n")
    assert file.plus([{"id": 2, "b,c": "y"}], without=["1"]).data == b'Customers\r\nid;"b,c"\r\n2;y\r\n'
    assert "set header_line=" in refusal(file.plus, [{"id": 2}], without=["1"])
    assert "would not be found again" in refusal(File("csv").plus, [{"id": 2, "": 1}])


def test_the_index_of_pandas_is_a_column():
    file = File("csv", ",id\n0,a\n")
    assert file.plus([{"id": "b"}]).rows() == [{"column_1": "0", "id": "a"}, {"column_1": None, "id": "b"}]


def test_one_column():
    file = File("csv").plus([{"id": value} for value in ["a", "b,c", "d;e", " "]])
    assert file.places() == ["a", "b,c", "d;e", " "]
    assert File("csv", File("csv", delimiter=";").plus([{"id": "b,c"}]).data).places() == ["b,c"]
    foreign = f"id\na\n{SECRET}, Jo\n"
    assert "last value of a single column" in refusal_by_all(File("csv", foreign))
    assert "delimiter=" in refusal_by_all(File("csv", foreign, header_line=1))
    assert "line 102" in refusal_by_all(File("csv", "id\n" + "a\n" * 100 + f"{SECRET};x\n"))
    assert File("csv", foreign, delimiter=";").places() == ["a", f"{SECRET}, Jo"]


@pytest.mark.parametrize(
    ("text", "cause", "options"),
    [
        (
            f"id;a,b\n1;{SECRET},2\n",
            "line 1: the delimiter could be any of ',', ';'. Set delimiter=",
            {"delimiter": ";"},
        ),
        (f"Owner,{SECRET}\nid,a\n1,x\n", "Line 2 has; if that is the header, set header_line=2", {"header_line": 2}),
        (f"id:a\n1:{SECRET}\n", "delimiter=", {"delimiter": ":"}),
        (f"id,a\n1,{SECRET} Привет\n".encode("cp1251"), "line 2: the text is not UTF-8", {"encoding": "cp1251"}),
        (f"id,a\n1,{SECRET} Jörg\n2,März\n".encode("cp850"), "line 2: the text is not UTF-8", {"encoding": "cp850"}),
        (b"id,a\n1,\xc3\xa9\n2,\xe9\n", "line 3: the text is not UTF-8", {"encoding": "cp1252"}),
    ],
)
def test_what_is_ambiguous_names_the_argument_that_settles_it(text, cause, options):
    assert cause in refusal_by_all(File("csv", text))
    assert File("csv", text, **options).places()[0] == "1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"7,{SECRET}\n8,x\n", "line 1: this looks like a row of values"),
        (f"Kit,{SECRET}@example.test\n", "line 1: this looks like a row of values"),
        ("Customers, all\n\nid,a\n1,x\n", "line 1: this may be the header, or a title"),
        ("Customers\n\nid\n1\n", "line 1: this may be the header, or a title"),
        ("Person,,Place\nid,a,b\n", "line 1: this line leaves a column without a name"),
        (f"id\nKit\n{SECRET}, Jo\n", "line 3: this may be a header under a title"),
    ],
)
def test_a_doubtful_header_is_not_guessed(text, cause):
    message = refusal(File("csv", text).rows)
    assert cause in message
    assert "header_line=" in message


def test_a_name_that_the_user_gave_lifts_the_doubt():
    assert File("csv", "ID,2024\na,1\n").rows(["id"]) == [{"id": "a", "2024": "1"}]


def workbook():
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", SECRET)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"id,{SECRET},{SECRET} \n", "line 1: columns 2 and 3 have the same name"),
        ("Id,ID\n1,2\n", "2 columns differ from 'id' only in case"),
        (f'id,a\n1,"x\ny"\n2,{SECRET},z\n', "line 4: the row has 3 fields, but the header on line 1 names 2"),
        (f"id,a\n1,x\n{SECRET}\n", "line 3: the row has 1 fields"),
        (f"id,a,\n1,x,{SECRET}\n", "line 2: the row has 3 fields"),
        (f'id,a\n1,x\n2,"{SECRET}\n3,y\n', "line 3: a quote is never closed"),
        (f'id,a\n1,"{SECRET}\n2,"y"\n', "line 2: a quoted field goes on"),
        (f'id,a\n1,"{SECRET} \\"x\\""\n', "line 2: a quoted field goes on"),
        (f'id,"{SECRET}\n1,2\n', "line 1: a quote in the header"),
        (f"Kit,{SECRET}\n", "no column 'id'"),
        (f'{{"id":1,"a":"{SECRET}"}}\n', "format='jsonl'"),
        ("<!DOCTYPE html>\n<p>Sign in, please</p>", "HTML"),
        (b"\xef\xbb\xbfid,a\n1,\xe9\n", "line 2: the text is not UTF-8"),
        (b"\0\0\0\0\0\0", "not UTF-8"),
        (b"\1\2\3", "not plain text"),
        pytest.param(workbook(), "Excel", id="workbook"),
        pytest.param(File("parquet").plus([{"id": 1}]).data, "format='parquet'", id="parquet"),
        pytest.param(gzip.compress(CLEAN.encode())[:-9], "cut short", id="cut"),
        pytest.param(gzip.compress(CLEAN.encode())[:-8] + bytes(8), "damaged", id="damaged"),
        pytest.param("id,a\n1," + "x" * 8_000_000, "line 2: the row is longer than", id="long"),
        pytest.param('id,a\n1,"' + ("x" * 999 + "\n") * 9000, "line 2: a quote is not closed within", id="open"),
        pytest.param("id," + ",".join(f"c{n}" for n in range(10_000)), "more than 10,000 columns", id="wide"),
    ],
)
def test_what_is_broken_is_refused(text, cause):
    assert cause in refusal_by_all(File("csv", text))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "base64"}, "no text encoding"),
        ({"encoding": "klingon"}, "no text encoding"),
        ({"delimiter": '"'}, "no quote"),
        ({"header_line": 9}, "line 9: this line is blank"),
        ({"gzip": True}, "is not one"),
        ({"encoding": "utf-16"}, "lacks the byte order mark"),
    ],
)
def test_wrong_arguments_are_refused(options, cause):
    assert cause in refusal_by_all(File("csv", CLEAN, **options))


def test_another_encoding_may_show_late_in_a_file():
    filler = "".join(f"{number},{'x' * 100}\n" for number in range(25_000))
    data = f"id,a\n{filler}Łukasz,last\n".encode("cp1250")
    assert "line 25002: the text is not UTF-8. Set encoding=" in refusal_by_all(File("csv", data))
    file = File("csv", data, encoding="cp1250")
    assert file.places()[-1] == "Łukasz"
    assert file.plus([{"id": "ü", "a": "x"}]).data == file.data + b"\xfc,x\n"


def test_a_long_field_is_read_and_other_users_of_csv_keep_their_limit():
    value = "x" * 200_000
    assert File("csv", f'id,a\n1,"{value}"\n').rows() == [{"id": "1", "a": value}]
    assert csv.field_size_limit() < len(value)


def test_text_that_the_encoding_cannot_store_is_refused():
    file = File("csv", CLEAN.encode("cp1252"), encoding="cp1252")
    assert "cp1252" in refusal(file.plus, [{"id": 1, "name": SECRET + "Ω"}])


def test_bytes_that_would_be_respelled_are_refused():
    file = File("csv", b"id,a\n1,\x87\x90\n2,x\n", encoding="cp932")
    assert file.places() == ["1", "2"]
    assert "rows that stay would change" in refusal(file.without, "2")
    assert "cannot store" in refusal(File("csv", encoding="shift_jis").plus, [{"id": "¥"}])


def test_a_dos_end_mark_does_not_become_part_of_the_last_value():
    assert "line 3: a DOS end mark" in refusal_by_all(File("csv", b"name,id\r\nSam,1\r\nKit,2\x1a"))
