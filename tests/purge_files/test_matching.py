"""Which rows go."""

from collections import Counter
from datetime import date
from decimal import Decimal
from uuid import UUID

import pyarrow as pa
import pyarrow.compute as pc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from airflow_provider_dgs.erasure.purge.policies import CommitPolicy, PurgePolicy, Staged, require_commit
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.subjects import normal_value
from airflow_provider_dgs.stores.matching import Matcher, Spared, ValueMatcher
from airflow_provider_dgs.stores.purging import CommitRefusedError
from airflow_provider_dgs.stores.selection import Selection

ONE = UUID("0a1b2c3d-0000-4000-8000-00000000000f")


def by_callback(kind, values):
    listed = {normal_value(kind, value) for value in values}
    return Matcher(kind, lambda texts: [text if text in listed else None for text in texts])


@pytest.fixture(params=[ValueMatcher, by_callback])
def matcher(request):
    return request.param


def going(matcher, column):
    return Selection(matcher).judge(pa.table({"id": column}), "the field")[0].tolist()


@pytest.mark.parametrize(
    ("kind", "values", "column", "expected"),
    [
        ("email", ["kit@example.test"], ["Kit@Example.test", " kit@example.test ", "kit2@example.test", None], [0, 1]),
        ("email", ["STRASSE@x.test", "é@x.test"], ["straße@x.test", "E\u0301@x.test\xa0", "e@x.test"], [1]),
        ("email", ["STRAẞE@x.test"], ["straße@x.test", "strasse@x.test"], [0]),
        ("id", [42], ["42", "042", "42x", " 42\t", "42.0", "042.0"], [0, 3, 4]),
        ("id", ["Ab"], ["Ab", "ab", "AB"], [0]),
        ("id", ["42", "043", 44.0], [42, 43, 44, None, 0], [0, 2]),
        ("id", [0, -1], pa.array([None, 0, -1, 1], pa.int8()), [1, 2]),
        ("id", [2**64 - 1], pa.array([2**64 - 1, 2**63], pa.uint64()), [0]),
        ("id", [2**53 + 1], [2**53, 2**53 + 1], [1]),
        ("id", [42], [42.0, 42.5, float("nan"), float("inf")], [0]),
        ("id", [42], [Decimal("42.00"), Decimal("4.20")], [0]),
        ("id", [42], [b"42", b"\xff"], [0]),
        ("id", [ONE], [bytes(16), ONE.bytes], [1]),
        ("id", [ONE], pa.array([bytes(16), ONE.bytes], pa.binary(16)), [1]),
        ("id", [ONE], [str(ONE).upper(), "other"], [0]),
        ("id", [str(ONE)], pa.array([bytes(16), ONE.bytes, None], pa.uuid()), [1]),
        ("id", [42], pa.array(["7", "42", None, "42"]).dictionary_encode(), [1, 3]),
        ("id", [42], pa.chunked_array([["7"], ["42"]], pa.large_string()), [1]),
        ("id", [42], pa.array(["7", "42"], pa.string_view()), [1]),
        ("id", [42], pa.nulls(2), []),
        ("id", ["", " ", None], ["", " ", None], []),
        ("id", [], [1, 2], []),
    ],
)
def test_spellings_of_one_identifier_match_and_no_others(matcher, kind, values, column, expected):
    assert going(matcher(kind, values), column) == expected


TEXTS = st.text(" \t\x1c\xa0aAkK\u212aß0.é@", max_size=3)
NUMBERS = st.integers(-3, 3) | st.integers(-(2**63), 2**63 - 1)


@pytest.mark.extended
@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.sampled_from([("email", TEXTS), ("id", TEXTS), ("id", NUMBERS)]), st.data())
def test_the_fast_paths_agree_with_the_ledgers_normalising(choice, data):
    kind, values = choice
    column = data.draw(st.lists(st.none() | values, min_size=1, max_size=30))
    ids = data.draw(st.lists(values | st.sampled_from(column), max_size=12))
    listed = {normal_value(kind, each) for each in ids} - {""}
    expected = [at for at, value in enumerate(column) if normal_value(kind, value) in listed]
    assert going(ValueMatcher(kind, ids), column) == expected


@pytest.mark.parametrize("column", [[True], [date(2020, 1, 1)], [[42]], [{"id": 42}], pa.array([b"42"], pa.binary(2))])
def test_a_type_that_holds_no_identifiers_is_refused(matcher, column):
    with pytest.raises(InvalidError, match=r"the field is of type .* cannot match"):
        going(matcher("id", [42]), column)


def test_numbers_are_refused_where_no_id_could_be_one(matcher):
    for each in (matcher("email", ["kit@example.test"]), ValueMatcher("id", ["kit", "042"])):
        with pytest.raises(InvalidError, match="int64, which cannot match") as caught:
            going(each, [42])
        assert "kit" not in str(caught.value)


def test_floats_that_have_lost_digits_are_refused(matcher):
    with pytest.raises(InvalidError, match="several identifiers round to each"):
        going(matcher("id", [2**53 + 1]), [float(2**53 + 1)])


def test_a_callback_sees_each_identifier_once_and_its_labels_are_counted():
    asked, answers = [], {"a": "first", "b": "first", "c": Spared("second")}
    matcher = Matcher("id", lambda texts: asked.extend(texts) or list(map(answers.get, texts)))
    positions, tally = Selection(matcher).judge(pa.table({"id": ["a", "a ", "b", "c", "d", "n/a", None]}), "")
    assert (asked, positions.tolist()) == (["a", "b", "c", "d"], [0, 1, 2])
    assert (tally.rows, tally.rows_removed, tally.removed, tally.spared) == (7, 3, {"first": 3}, {"second": 1})


def test_a_callback_that_answers_false_removes_nobody():
    with pytest.raises(TypeError, match="Answer None"):
        going(Matcher("id", lambda texts: [text == "1" for text in texts]), [1, 2])


def test_any_listed_field_takes_a_row_and_any_spared_one_keeps_it():
    matcher = Matcher("id", lambda texts: list(map({"1": "one", "2": "two", "9": Spared("nine")}.get, texts)))
    rows = pa.table({"from": [1, 5, 1, 1, 1, 5, 5], "to": [5, 2, 2, 1, 9, 9, 5]})
    positions, tally = Selection([matcher, matcher]).judge(rows, ["from", "to"])
    assert (positions.tolist(), tally.rows_removed) == ([0, 1, 2, 3], 4)
    assert (tally.removed, tally.spared, tally.kept) == ({"one": 3, "two": 2}, {"one": 1, "nine": 2}, {})


def judged(goes):
    policy = type("Own", (PurgePolicy,), {"fields": ["paid"], "goes": lambda self, rows: goes(rows)})()
    rows = pa.table({"id": [1, 1, 2], "paid": [True, False, True]})
    return Selection(ValueMatcher("id", [1]), policy).judge(rows, "")


def test_a_policy_can_keep_listed_rows_but_take_no_others():
    positions, tally = judged(lambda rows: rows["paid"])
    assert (positions.tolist(), tally.removed, tally.kept) == ([0], {"1": 1}, {"1": 1})


@pytest.mark.parametrize("answer", [None, True, [True], [1, 0], pa.array([True, None])])
def test_a_policy_must_answer_for_each_row(answer):
    with pytest.raises(InvalidError, match=r"Own\.goes must give True or False"):
        judged(lambda rows: answer)


def test_a_failing_policy_shows_no_value():
    value = "s3cr3t"
    with pytest.raises(RetryableError, match="ArrowInvalid was raised") as caught:
        judged(lambda rows: pc.cast(pa.array([value]), pa.int8()))
    assert value not in str(caught.value)


class Always(CommitPolicy):
    def refusal(self, staged):
        return None


@pytest.mark.parametrize(
    ("policy", "after", "left", "changed", "message"),
    [
        (CommitPolicy(), 8, 0, True, "changed it meanwhile"),
        (Always(), 8, 1, False, "1 rows that should go"),
        (Always(), 7, 0, False, "has 7 rows, but 8 should stay"),
    ],
)
def test_no_policy_commits_a_wrong_result(policy, after, left, changed, message):
    staged = Staged("t", 10, 2, after, left, changed, Counter(kit=2))
    assert "kit" not in repr(staged)
    with pytest.raises(CommitRefusedError, match=message):
        require_commit(policy, staged)
