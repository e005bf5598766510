"""What criteria do to rows."""

import json
import math
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from uuid import UUID

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from airflow_provider_dgs.filtering import conditions
from airflow_provider_dgs.filtering.criteria import parse
from airflow_provider_dgs.filtering.engine import RowFilter
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.records.columns import JSON, as_tagged, to_array, to_values, wrap
from airflow_provider_dgs.records.tables import from_rows
from tests.support.filters import mask, rule, sift


def column(values, *criteria, **options):
    rows = pa.table({"v": values}) if isinstance(values, pa.Array) else [{"v": value} for value in values]
    return [row.get("v", "absent") for row in sift(rows, *criteria, **options)]


def matching(values, **conditions):
    return column(values, rule("ALLOW", "v", **conditions), default="DISCARD")


def test_allow_and_discard_stop_while_replace_and_remove_go_on():
    criteria = [
        rule("ALLOW", "n", equals=1),
        mask("a"),
        rule("DISCARD", "n", equals=2),
        rule("REMOVE", "b"),
        rule("ALLOW", "n", max=3),
        mask("a", replacement="late"),
    ]
    rows = [{"n": n, "a": "a", "b": "b"} for n in (1, 2, 3, 4)]
    assert sift(rows, *criteria, default="DISCARD") == [rows[0], {"n": 3, "a": "X"}]
    assert sift(rows, *criteria) == [rows[0], {"n": 3, "a": "X"}, {"n": 4, "a": "late"}]


def test_cardinality_orders_as_a_number_and_ties_keep_their_order():
    appends = [("10", "d"), (9, "b"), ("9.0", "c"), ("-1", "a")]
    assert column([">"], *(mask("v", "$", letter, cardinality=place) for place, letter in appends)) == [">abcd"]


def test_a_criterion_applies_to_its_type_or_to_all():
    criteria = [mask("v", "$", name, type=name) for name in ("Row", "row", "*", "Other")]
    assert column([""], *criteria) == ["Row*"]
    assert column([""], *criteria, item_type=None) == ["*"]


def test_all_conditions_must_hold_and_limits_are_inclusive():
    assert matching(range(30), min=10, max="20", pattern="[05]$") == [10, 15, 20]
    assert matching(range(40), min=10, max=20, equals=30) == []


def test_later_criteria_see_earlier_changes():
    assert column([5, 7], rule("ALLOW", "v", min=9), mask("v", "5", "50"), rule("DISCARD", "v", min=9)) == [7]
    for value in ("a", ["a"]):
        assert column([value], rule("REMOVE", "v"), rule("DISCARD", "v", pattern="a"), mask("v")) == ["absent"]


def test_limits_apply_only_to_numbers_and_numeric_strings():
    numbers = [1, 1.0, Decimal("1.00"), "1", " +1.0 ", "001", "10e-1"]
    others = [True, None, "", "1x", "1,0", "0x1", "1_0", "NaN", "Infinity", math.nan, [1], {"a": 1}, date(1, 1, 1)]
    assert matching(numbers + others, min=0) == numbers
    for value in numbers + others:  # alone, each has a column type of its own
        assert len(matching([value], min=0)) == len(matching([value], equals=1)) == any(value is n for n in numbers)


def test_comparisons_are_exact():
    big = 2**53
    for kind in (int, str, Decimal):
        values = [kind(n) for n in (big, big + 1, big + 2)]
        assert matching(values, equals=big + 1) == matching(values, min=big + 1, max=big + 1) == values[1:2]
    assert matching([10**40, 10**40 + 1], min=str(10**40 + 1)) == [10**40 + 1]
    assert matching(["0.1", "0.1000000000000000000001", "1e-999"], max=0.1, min=0) == ["0.1", "1e-999"]
    assert matching([0.1, 0.1 + 0.2], equals="0.1") == [0.1]
    assert len(matching(pa.array([0.1], pa.float32()), equals=0.1)) == 1
    assert matching([math.inf, -math.inf], min=0) == matching([math.inf, "x"], min=0) == [math.inf]


@pytest.mark.extended
@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.integers(-(10**22), 10**22), st.integers(0, 25), st.lists(st.integers(-3, 3), min_size=1, max_size=5))
def test_limits_agree_with_fractions(digits, scale, offsets):
    limit, *texts = (f"{digits + offset}e-{scale}" for offset in (0, *offsets))
    for values in (texts, [Decimal(text) for text in texts]):
        assert matching(values, min=limit) == [v for v in values if Fraction(v) >= Fraction(limit)]
        assert matching(values, max=limit) == [v for v in values if Fraction(v) <= Fraction(limit)]


@pytest.mark.parametrize(
    ("value", "pattern", "replacement", "result"),
    [
        ("secret", ".*", "X", "X"),
        ("", ".*", "X", "X"),
        ("one\ntwo\r\n", ".*", "X", "X"),
        ("a1b22", r"\d+", "#", "a#b#"),
        ("aaa", "^a", "", "aa"),
        ("åsa", ".", "*", "***"),
        ("kit@example.test", "(.).*@(.*)", r"$1***@\2", "k***@example.test"),
        ("ab", r"[(](x)|\((y)|(?:a)(?P<second>b)", r"${second}\g<3>${3}", "bbb"),
        ("ab", "(a)(x)?", "$10$2$0", "a0ab"),
        ("a", "(a)", r"\$1 \\1 $ $$", r"$1 \1 $ $$"),
        ("ABC", "(?i)b", "-", "A-C"),
    ],
)
def test_replacements(value, pattern, replacement, result):
    assert column([value], mask("v", pattern, replacement)) == [result]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (52000, "52000"),
        (4.111111111111111e17, "411111111111111100"),
        (Decimal("0.00000010"), "0.00000010"),
        (123456789.0, "123456789"),
        (-1.5e-7, "-0.00000015"),
        (math.inf, "Infinity"),
        (Decimal("12.50"), "12.50"),
        (True, "true"),
        (date(2020, 1, 2), "2020-01-02"),
        (datetime(2020, 1, 2, 3), "2020-01-02T03:00:00"),
        (UUID(int=1), "00000000-0000-0000-0000-000000000001"),
    ],
)
def test_a_pattern_sees_any_value_as_text_whatever_else_its_column_holds(value, text):
    assert column([value, None], mask("v", ".+", "<$0>")) == [f"<{text}>", None]
    assert column([value, "a"], mask("v", ".+", "<$0>")) == [f"<{text}>", "<a>"]


def test_replacing_some_numbers_leaves_the_others_numbers():
    assert column([5, 15, None], mask("v", replacement="REDACTED", min=10)) == [5, "REDACTED", None]
    rows = [{"v": Decimal("5.10"), "w": "w"}, {"v": Decimal(15), "w": "w"}]
    assert sift(rows, mask("w"), mask("v", min=10)) == [{"v": Decimal("5.10"), "w": "X"}, {"v": "X", "w": "X"}]


@pytest.mark.parametrize(
    "value",
    [2**63 - 1, 5.0, -math.inf, 0.1, Decimal("1E-9"), Decimal("-5.10"), 'é"\\', True, date(2020, 1, 2)],
    ids=repr,
)
def test_values_that_share_a_column_with_masks_come_back_exactly(value):
    assert repr(to_values(as_tagged(to_array("v", [value, None, value])))) == repr([value, None, value])


def test_a_replacement_that_changes_nothing_is_no_change():
    for values in (["X", "y"], [["X"], ["y"]]):
        outcome = RowFilter(parse(mask("v")), "Row", "ALLOW").apply(from_rows([{"v": each} for each in values], {}))
        assert outcome.changed.to_pylist() == [False, True]


@pytest.mark.parametrize("value", ["a", ["a"]])
def test_null_and_absent_fields(value):
    rows = [{"k": 1, "v": value}, {"k": 2, "v": None}, {"k": 3}]
    assert sift(rows, rule("DISCARD", "v", pattern=".*")) == sift(rows, rule("DISCARD", "v")) == rows[1:]
    assert sift(rows, rule("REMOVE", "v")) == [{"k": 1}, {"k": 2}, {"k": 3}]
    assert sift(rows, rule("REMOVE", "v", pattern=".*")) == [{"k": 1}, *rows[1:]]
    assert sift(rows, mask("k")) == [{**row, "k": "X"} for row in rows]
    assert sift(rows, rule("DISCARD", "missing")) == rows
    assert sift(rows, rule("DISCARD")) == []


PERSON = {"name": "kit", "cards": [{"no": "4111", "max": 10}, {"no": "5500", "max": 99}]}
SHAPES = {
    "dicts": lambda: from_rows([{"p": PERSON}, {"p": None}], {}),
    "struct": lambda: pa.table({"p": [PERSON, None]}),
    "json": lambda: pa.table({"p": wrap(JSON, pa.array([json.dumps(PERSON), None]))}),
    "text": lambda: pa.table({"p": [json.dumps(PERSON), None]}),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_dotted_path_reaches_into_every_kind_of_nesting(shape):
    def cards(*criteria):
        first, second = sift(SHAPES[shape](), *criteria)
        assert second == {"p": None}
        person = json.loads(first["p"]) if shape == "text" else first["p"]
        assert person["name"] == "kit"
        return person.get("cards")

    one, two = PERSON["cards"]
    assert cards(mask("p.cards.no", r"^\d\d")) == [{**one, "no": "X11"}, {**two, "no": "X00"}]
    assert cards(mask("p.cards.max", min=50)) == [one, {**two, "max": "X"}]
    assert cards(mask("p.cards", "^4111$")) == [{**one, "no": "X"}, two]
    assert cards(rule("REMOVE", "p.cards.no", pattern="^5")) == [one, {"max": 99}]
    assert cards(rule("REMOVE", "p.cards.0")) == [two]
    assert cards(rule("REMOVE", "p.cards", pattern="55")) is None
    assert cards(rule("DISCARD", "p.name.first"), rule("DISCARD", "p.cards.max", min=100)) == [one, two]
    assert sift(SHAPES[shape](), rule("DISCARD", "p.cards.max", equals=99)) == [{"p": None}]


def test_every_reading_of_a_dotted_name_is_masked():
    row = {"a.b.c": "1", "a.b": {"c": "2"}, "a": {"b.c": "3", "b": {"c": "4", "cc": "5"}}}
    assert sift([row], mask("a.b.c")) == [
        {"a.b.c": "X", "a.b": {"c": "X"}, "a": {"b.c": "X", "b": {"c": "X", "cc": "5"}}}
    ]


def test_maps_tuples_sets_and_bytes_are_masked_too():
    assert column(pa.array([[("k", "a")]], pa.map_(pa.string(), pa.string())), mask("v.k")) == [[("k", "X")]]
    assert column([("a",), {"a"}, b"a"], mask("v")) == [("X",), {"X"}, b"X"]


def test_json_keeps_the_digits_of_what_is_not_masked():
    assert column(['{"a":"é","n":0.10000000000000000000010,"s":1}'], mask("v.s")) == [
        '{"a": "é", "n": 0.10000000000000000000010, "s": "X"}'
    ]


@pytest.mark.parametrize(
    ("value", "source"),
    [
        ('{"s": "marker"', "v.s"),
        ('{"marker": 1, "marker": 2}', "v.s"),
        ("marker".encode("utf-16"), "v"),
        ("[" * 9999, "v.s"),
    ],
    ids=["cut short", "repeated name", "not UTF-8", "deep"],
)
def test_a_value_that_cannot_be_searched_fails_unless_it_was_discarded(value, source):
    with pytest.raises(InvalidError, match=r"Criterion 1 of filter 'f' \(REPLACE on 'v") as caught:
        column([value], mask(source))
    assert "marker" not in str(caught.value)
    assert column([value], rule("DISCARD"), mask(source)) == []
    assert column([value], rule("REMOVE", "v"), mask(source)) == ["absent"]


def test_a_source_that_misses_a_field_only_by_its_spelling_is_refused():
    for field in ("Salary", "salary "):
        with pytest.raises(InvalidError, match=f"the items have '{field}'"):
            RowFilter(parse(mask("salary.net")), "Row", "ALLOW").check([field])
    RowFilter(parse([mask("salary"), mask("Salary")]), "Row", "ALLOW").check(["Salary"])


def test_a_pattern_that_would_backtrack_for_ever_ends():
    value = "a" * 100_000 + "!"
    assert column([value], rule("DISCARD", "v", pattern="^(a+)+$"), mask("v", "^(a|aa)*b")) == [value]


def test_a_replacement_that_takes_quadratic_time_is_given_up(monkeypatch):
    monkeypatch.setattr(conditions, "TIMEOUT_SECONDS", 0.001)
    pattern = conditions.Pattern("a*b|a")
    with pytest.raises(RetryableError, match="took more than"):
        pattern.replace(pa.array(["a" * 20_000]), "")
