"""Bring columns of numbers or text into the tagged encoding, much faster than value by value."""

from __future__ import annotations

import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.records import tagged
from airflow_provider_dgs.records.columns import convert, is_text, wrap
from airflow_provider_dgs.records.tagged import TAGGED


def as_tagged(column: pa.Array) -> pa.ExtensionArray:
    kind = column.type
    if pa.types.is_integer(kind):
        texts = column.cast(pa.string())
    elif pa.types.is_decimal(kind):
        before, after = tagged.encode(Decimal(0)).split("0")
        texts = pc.binary_join_element_wise(before, column.cast(pa.string()), after, "")
    elif kind == pa.float64() and len(column):
        each = pa.array(json.dumps(column.to_pylist())[1:-1].split(", "))
        texts = pc.if_else(column.is_valid(), each, pa.scalar(None, pa.string()))
    elif is_text(kind):
        coded = column.dictionary_encode()
        texts = pa.array(map(json.dumps, coded.dictionary.to_pylist()), pa.string()).take(coded.indices)
    else:
        return convert(column, TAGGED)
    return wrap(TAGGED, texts)
