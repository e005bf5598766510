from decimal import Decimal

import pytest

from tests.formats.files import SECRET, File, refusal, refusal_by_all


def test_values_keep_their_types():
    text = (
        '{"id":1,"big":123456789012345678901234567890,"x":0.1,"day":"2024-01-01","deep":{"a":[1,{"b":null}]}}\n'
        '{"id":"007","x":0.12345678901234567890,"day":null,"huge":1e400}\n'
    )
    rows = [
        {
            "id": 1,
            "big": 123456789012345678901234567890,
            "x": 0.1,
            "day": "2024-01-01",
            "deep": {"a": [1, {"b": None}]},
        },
        {"id": "007", "x": Decimal("0.12345678901234567890"), "day": None, "huge": Decimal("1e400")},
    ]
    assert File("jsonl", text).rows() == rows
    assert File("jsonl").plus(rows).rows() == rows


@pytest.mark.parametrize(
    ("mark", "codec"), [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("", "cp1252")]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_survivors_keep_their_bytes(mark, codec, end):
    lines = ['{"id": 1}' + end, " " + end, '\t{ "ID":2.0, "a":"é\\u00e9" } ' + end, '{"other":1}' + end, '{"id":"3"}']
    file = File("jsonl", (mark + "".join(lines)).encode(codec), encoding=codec)
    assert file.places() == ["1", "2", None, "3"]
    assert file.rows(["id"]) == [{"id": 1}, {"id": 2.0, "a": "éé"}, {"other": 1}, {"id": "3"}]
    assert file.without("1").data == (mark + "".join(lines[1:])).encode(codec)
    added = '{"id":4,"a":"\\u03a9"}' if codec == "cp1252" else '{"id":4,"a":"Ω"}'
    assert file.plus([{"a": "Ω", "id": 4}]).data == (mark + "".join(lines) + end + added + end).encode(codec)


def test_objects_may_follow_each_other_on_one_line():
    file = File("jsonl", '{"id":1,"a":"}{"}{"id":2} {"id":3}\r\n{"id":4,"a":"}{"}\r\n')
    assert file.rows() == [{"id": 1, "a": "}{"}, {"id": 2}, {"id": 3}, {"id": 4, "a": "}{"}]
    assert file.without("1", "3").data == b'{"id":2}\r\n{"id":4,"a":"}{"}\r\n'
    assert file.without("2", "4").data == b'{"id":1,"a":"}{"} {"id":3}\r\n'


def test_added_fields_are_spelled_as_in_the_file():
    assert File("jsonl", '{"A":0,"ID":1}\n').plus([{"id": 2, "b": 3, "a": 4}]).data.endswith(b'{"A":4,"ID":2,"b":3}\n')


def test_a_tracking_field_can_be_the_key():
    file = File("jsonl", '{"dgsId":5,"a":1}\n', key=["dgsId"])
    assert (file.places(), file.rows()) == (["5"], [{"dgsId": 5, "a": 1}])


def test_values_that_are_no_keys_have_no_place():
    file = File("jsonl", '{"id":null}\n{"id":""}\n{"id":[1]}\n{"id":NaN}\n{"id":"\\ud800"}\n{"id":"\\u0000"}\n')
    assert file.places() == [None] * 6
    assert len(file.rows()) == 6


def test_the_last_row_with_the_key_can_be_dropped_and_checked():
    file = File("jsonl", '{"id":1}\n{"note":"x"}\n')
    file.data = file.without("1").data
    assert file.places() == [None]
    assert "has the key field 'id'" in refusal(File("jsonl", file.data).places)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f'[{{"id":"{SECRET}"}}]', "a JSON array"),
        (f'{{\n  "id": "{SECRET}"\n}}', "over several lines"),
        (f"id,{SECRET}", "format="),
        (f'"{SECRET}"', "not a JSON object"),
        (f'{{"id":"{SECRET}', "not valid JSON (Unterminated string starting at character 7)"),
        (f'{{"id":1}},{{"id":"{SECRET}"}}', "not valid JSON"),
        (f'{{"id":1}}{{"id":"{SECRET}"', "not valid JSON"),
        (f'{{"id":1}}{{"id":2}}{SECRET}', "not a JSON object"),
        (f'{{"id":1,"id":"{SECRET}"}}', "two fields of one name"),
        ('{"Id":1,"ID":2}', "differ from 'id' only in case"),
        ('{"id":1e999999999}', "digits"),
        pytest.param('{"id":' + "1" * 5000 + "}", "digits", id="integer"),
        pytest.param('{"id":' + "[" * 101 + "]" * 101 + "}", "nested more than 100", id="deep"),
        pytest.param('{"id":' + "[" * 100_000, "nested more than 100", id="deeper"),
        pytest.param('{"id":"' + "x" * 8_000_000 + '"}', "longer than", id="long"),
    ],
)
def test_what_is_broken_is_refused(line, cause):
    message = refusal_by_all(File("jsonl", f'{{"id":0}}\n\n{line}\n'))
    assert "line 3" in message
    assert cause in message


def test_too_many_different_fields_are_refused():
    file = File("jsonl", "".join(f'{{"f{number}":1}}\n' for number in range(10_001)))
    assert "more than 10,000 columns" in refusal(file.rows)
