"""NumPy arrays of hashes and of records, handled as plain bytes.

NumPy copies records field by field, and compares them by sorting. These functions are many times faster.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Packed: TypeAlias = NDArray[np.void]
HASH = np.dtype("V16")


def of_hashes(hashes: Iterable[bytes] | Packed) -> Packed:
    """Make an array of 128-bit hashes. Its ``tolist`` gives them back."""
    return np.ascontiguousarray(hashes) if isinstance(hashes, np.ndarray) else np.frombuffer(b"".join(hashes), HASH)


def joined(parts: Iterable[Packed], dtype: np.dtype[np.void]) -> Packed:
    return np.concatenate([_plain(np.empty(0, dtype)), *map(_plain, parts)]).view(dtype)


def chosen(values: NDArray[Any], which: NDArray[Any]) -> NDArray[Any]:
    """Choose values by their positions, or by a mask."""
    positions = np.flatnonzero(which) if which.dtype == np.bool_ else which
    return _plain(values).take(positions).view(values.dtype)


def among(values: Packed, wanted: Packed) -> NDArray[np.bool_]:
    """Tell for each value whether it is one of the wanted ones."""
    found: NDArray[np.bool_] = pc.is_in(_in_arrow(values), _in_arrow(wanted)).to_numpy(zero_copy_only=False)
    return found


def distinct(values: Packed) -> Packed:
    """Drop repeats, and keep the order."""
    found = pc.unique(_in_arrow(values))
    return values if len(found) == len(values) else np.frombuffer(found.buffers()[1], values.dtype, len(found))


def _plain(values: NDArray[Any]) -> Packed:
    return np.ascontiguousarray(values).view(f"V{values.itemsize}")


def _in_arrow(values: Packed) -> pa.Array:
    data = pa.py_buffer(_plain(values).view(np.uint8))
    return pa.Array.from_buffers(pa.binary(values.itemsize), len(values), [None, data])
