"""Whole columns convert just as their values do one by one."""

from datetime import datetime, timezone
from decimal import Decimal

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.bulk_values import parse_uuids, uuid_texts
from airflow_provider_dgs.records.columns import to_array, to_values
from airflow_provider_dgs.records.comparable import TEXT, codes_of

some = settings(max_examples=60, deadline=None, database=None)


def layouts(array):
    return [array, pa.chunked_array([array[:1], array[1:]]), pa.concat_arrays([array, array])[len(array) :]]


@pytest.mark.extended
@some
@given(st.lists(st.none() | st.uuids()))
def test_uuids(values):
    texts = [value and str(value) for value in values]
    array = parse_uuids(pa.array([None, *texts], pa.string())[1:])
    assert array.to_pylist() == values
    for each in layouts(array):
        assert (to_values(each), uuid_texts(each).to_pylist()) == (values, texts)


@some
@given(st.lists(st.none() | st.datetimes()), st.sampled_from([None, timezone.utc]))
def test_times(values, zone):
    values = [value and value.replace(tzinfo=zone, fold=0) for value in [*values, datetime(1, 1, 1, tzinfo=zone)]]
    for each in layouts(to_array("at", values)):
        assert repr(to_values(each)) == repr(values)


@pytest.mark.parametrize("microseconds", [-(2**63), 2**63 - 1, 2**58])
def test_a_time_that_python_lacks_is_refused(microseconds):
    with pytest.raises(InvalidError, match="outside the years"):
        to_values(pa.array([microseconds], pa.timestamp("us", "UTC")), "at")


@some
@given(
    st.lists(st.none() | st.builds("{}E{}".format, st.integers(-(10**25), 10**25), st.integers(-14, 1)).map(Decimal))
)
def test_decimals(values):
    values = [*values, Decimal("-0.05")]
    array, expected = to_array("total", values), pa.array(values)
    assert array.equals(expected)
    for each in layouts(array):
        assert repr(to_values(each)) == repr(expected.to_pylist())


def test_a_text_has_one_code_however_often_it_is_repeated():
    texts = ["NL", " nl", None, "", "é"]
    assert codes_of(pa.array(texts * 100), TEXT).tolist() == codes_of(pa.array(texts), TEXT).tolist() * 100
