"""Read Parquet's INT96 timestamps: eight bytes of nanoseconds, then four of the Julian day.

Arrow's own reading wraps around after 2262 in nanoseconds. In microseconds, it moves times before 1970 by 584 years if
an older Arrow wrote them, with negative nanoseconds.
"""

from __future__ import annotations

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

_JULIAN_1970 = 2_440_588
_DAY_MICROS = 86_400_000_000
#: How many days from 1970 nanoseconds reach, either way.
_NEAR_DAYS = 106_750


def _parts(stored: pa.ChunkedArray) -> tuple[pa.Array, pa.Array]:
    whole = stored.combine_chunks()
    days = pc.binary_slice(whole, 8, 12).view(pa.int32()).cast(pa.int64())
    return pc.subtract(days, _JULIAN_1970), pc.binary_slice(whole, 0, 8).view(pa.int64())


def _micros(nanos: pa.Array) -> pa.Array:
    return pc.divide(nanos, 1000)


def best_unit(column: Iterable[pa.ChunkedArray]) -> tuple[str, bool]:
    """The unit that loses least of a whole column, and whether it loses nothing."""
    fine = far = False
    for days, nanos in map(_parts, column):
        fine |= bool(pc.any(pc.not_equal(pc.multiply(_micros(nanos), 1000), nanos)).as_py())
        far |= bool(pc.any(pc.greater(pc.abs(days), _NEAR_DAYS)).as_py())
    return "ns" if fine and not far else "us", not (fine and far)


def timestamps(stored: pa.ChunkedArray, kind: pa.DataType) -> pa.Array:
    days, nanos = _parts(stored)
    if kind.unit == "ns":
        return pc.add(pc.multiply(days, _DAY_MICROS * 1000), nanos).cast(kind)
    return pc.add(pc.multiply(days, _DAY_MICROS), _micros(nanos)).cast(kind)
