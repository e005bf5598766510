from datetime import datetime, timedelta, timezone
from decimal import Decimal
from zoneinfo import ZoneInfo

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.tables import ID, concat, from_rows, pack, to_rows, unpack

ZONES = [None, timezone.utc, timezone(timedelta(hours=5, minutes=30)), ZoneInfo("Europe/Amsterdam")]
SCALARS = [
    st.booleans(),
    st.integers(),
    st.floats(allow_nan=False),
    st.text(),
    st.binary(),
    st.decimals(allow_nan=False),
    st.uuids(),
    st.dates(),
    st.times(),
    st.timedeltas(),
    *(st.datetimes(timezones=st.just(zone)) for zone in ZONES),
]
NESTED = st.recursive(
    st.one_of(st.none(), *SCALARS),
    lambda inner: (
        st.lists(inner, max_size=3) | st.tuples(inner) | st.dictionaries(st.text() | st.integers(), inner, max_size=3)
    ),
    max_leaves=5,
)
# Columns of one type take Arrow's own types, and the others take the tagged encoding.
ROWS = st.sampled_from([*SCALARS, *(st.lists(each, max_size=2) for each in SCALARS), NESTED]).flatmap(
    lambda values: st.lists(st.dictionaries(st.sampled_from("ab"), st.none() | values), min_size=1, max_size=4)
)


def staged(rows):
    return unpack(pack(from_rows(rows, {}).append_column(ID, pa.array([1] * len(rows)))))


def described(value):
    """A value with its type, and its offset if it is a time."""
    if isinstance(value, dict):
        return {key: described(each) for key, each in value.items() if key != ID}
    if isinstance(value, (list, tuple)):
        return type(value)(map(described, value))
    return type(value), value.isoformat() if isinstance(value, datetime) else value


@pytest.mark.extended
@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(ROWS, ROWS)
def test_dicts_come_back_as_they_were_even_from_chunks_that_differ(one, other):
    assert described(to_rows(concat([staged(one), staged(other)]))) == described(one + other)


@pytest.mark.parametrize(
    "value",
    [
        Decimal("1e100"),
        Decimal("1E+2"),
        2**200,
        "\ud800",
        {"dict": [["x", 1]]},
        {1, 2},
        datetime.max.replace(tzinfo=ZONES[2]),
    ],
)
def test_awkward_values_come_back(value):
    assert to_rows(staged([{"v": value}])) == [{"v": value, ID: 1}]


def test_a_value_that_is_nested_too_deep_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(InvalidError, match=r"field 'v'.*nested more than 100"):
        from_rows([{"v": loop}], {})
