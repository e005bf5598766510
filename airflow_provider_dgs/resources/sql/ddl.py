"""Column types for a target table that does not exist yet."""

from __future__ import annotations

from typing import Any

import pyarrow as pa
import sqlalchemy as sa
from sqlalchemy.dialects import mysql, postgresql

from airflow_provider_dgs.records.columns import UUID_TYPE, is_text

_MYSQL = ("mysql", "mariadb")
_Type = sa.types.TypeEngine[Any]


def column_type(kind: pa.DataType, dialect: str, *, is_key: bool) -> _Type:
    """Types are wide, so that later batches fit too."""
    types = pa.types
    if is_text(kind) or types.is_null(kind):
        return _text(dialect, is_key)
    if types.is_integer(kind) and kind != pa.uint64():
        return sa.BigInteger()
    if types.is_decimal(kind) or kind == pa.uint64():
        scale = getattr(kind, "scale", 0)
        return sa.Numeric() if dialect in ("postgresql", "sqlite") else sa.Numeric(38, min(max(scale, 10), 30))
    if types.is_timestamp(kind):
        return sa.DateTime(timezone=kind.tz is not None).with_variant(mysql.DATETIME(fsp=6), *_MYSQL)
    if types.is_binary(kind) or types.is_fixed_size_binary(kind):
        return sa.LargeBinary().with_variant(mysql.VARBINARY(255) if is_key else mysql.LONGBLOB(), *_MYSQL)
    if kind == UUID_TYPE:
        return sa.Uuid() if dialect == "postgresql" else sa.String(36)
    if types.is_list(kind) and dialect == "postgresql" and not types.is_nested(kind.value_type):
        return postgresql.ARRAY(column_type(kind.value_type, dialect, is_key=False))
    simple: list[tuple[bool, _Type]] = [
        (types.is_boolean(kind), sa.Boolean()),
        (types.is_floating(kind), sa.Double()),
        (types.is_date(kind), sa.Date()),
        (types.is_time(kind), sa.Time().with_variant(mysql.TIME(fsp=6), *_MYSQL)),
        (types.is_duration(kind), postgresql.INTERVAL() if dialect == "postgresql" else sa.Text()),
    ]
    # SQLite would give a column called JSON numeric affinity.
    nested = sa.JSON().with_variant(postgresql.JSONB(), "postgresql").with_variant(sa.Text(), "sqlite")
    return next((sql for fits, sql in simple if fits), nested)


def _text(dialect: str, is_key: bool) -> _Type:
    if dialect in _MYSQL:
        return mysql.VARCHAR(255, collation="utf8mb4_bin") if is_key else mysql.LONGTEXT(charset="utf8mb4")
    return sa.String(255) if is_key and dialect not in ("postgresql", "sqlite") else sa.Text()
