"""Arrow's less usual layouts, and its limits."""

from io import BytesIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from airflow_provider_dgs.records.columns import to_array, to_values
from airflow_provider_dgs.records.tables import from_frame, pack, unpack

TEXTS = pa.array(["the row that stays", "the row that is revoked"])
CODED = TEXTS.dictionary_encode()
SHARING = {
    "dictionary": CODED,
    "view": TEXTS.cast(pa.string_view()),
    "runs": pc.run_end_encode(TEXTS),
    "map of dictionary": pa.MapArray.from_arrays([0, 1, 2], ["k", "k"], CODED),
    "map of views": pa.MapArray.from_arrays([0, 1, 2], ["k", "k"], TEXTS.cast(pa.string_view())),
    "list view": pa.ListViewArray.from_arrays([0, 1], [1, 1], TEXTS),
    "large list view out of order": pa.LargeListViewArray.from_arrays([1, 0], [1, 1], TEXTS.take([1, 0])),
    "struct of list view": pa.StructArray.from_arrays([pa.ListViewArray.from_arrays([0, 1], [1, 1], CODED)], ["x"]),
    "union": pa.UnionArray.from_sparse(pa.array([0, 0], pa.int8()), [CODED]),
}


@pytest.mark.parametrize("layout", SHARING)
def test_a_staged_row_has_no_bytes_of_another(layout):
    table = from_frame(pa.table({"a": SHARING[layout]}), {})
    assert to_values(table["a"]) == SHARING[layout].to_pylist()
    staged = unpack(pack(table.slice(0, 1)))
    with pa.ipc.new_stream(stream := BytesIO(), staged.schema) as writer:
        writer.write_table(staged)
    assert b"stays" in stream.getvalue()
    assert b"revoked" not in stream.getvalue()


def test_a_result_may_reach_past_the_offsets_of_32_bits():
    """Nothing touches the zeros, so they take no memory."""
    data = np.zeros(2**31 + 4, np.uint8)
    data[-4:] = list(b"abcd")
    offsets = np.array([2**31, 2**31 + 1, 2**31 + 4], np.int64)
    column = pa.Array.from_buffers(pa.large_string(), 2, [None, pa.py_buffer(offsets), pa.py_buffer(data)])
    assert from_frame(pa.table({"a": column}), {}).equals(pa.table({"a": ["a", "bcd"]}))


@pytest.mark.parametrize("zone", [None, "UTC", "Europe/Amsterdam"])
def test_nanoseconds_survive_a_dict(zone):
    values = [pd.Timestamp(1, tz=zone), None, pd.Timestamp(2000, tz=zone)]
    assert to_values(to_array("at", values)) == values
