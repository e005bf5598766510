"""Column types for a target table that does not exist yet."""

from __future__ import annotations

from typing import Any

import pyarrow as pa
import sqlalchemy as sa
from sqlalchemy.dialects import mysql, postgresql

from airflow_provider_dgs.records.columns import UUID_TYPE, is_text

_MYSQL = ("mysql", "mariadb")
_SQLITE_DIGITS = 15  # it keeps a NUMERIC as a float
_MYSQL_KEY_CHARACTERS = 750  # an index entry holds 3,072 bytes, and a character may take four
_Type = sa.types.TypeEngine[Any]


def column_type(kind: pa.DataType, server: sa.Dialect, *, key_width: int = 0) -> _Type:
    """Types are wide, so that later batches fit too. For a key column, ``key_width`` is how many the key has."""
    types, dialect, is_key = pa.types, server.name, key_width > 0
    kind = kind.value_type if types.is_dictionary(kind) else kind
    if is_text(kind) or types.is_null(kind):
        return _text(server, key_width)
    if types.is_integer(kind) and kind != pa.uint64():
        return sa.BigInteger()
    if types.is_decimal(kind) or kind == pa.uint64():
        return _decimal(dialect, getattr(kind, "precision", 20), getattr(kind, "scale", 0))
    if types.is_timestamp(kind):
        return sa.DateTime(timezone=kind.tz is not None).with_variant(mysql.DATETIME(fsp=6), *_MYSQL)
    if types.is_binary(kind) or types.is_large_binary(kind) or types.is_fixed_size_binary(kind):
        return sa.LargeBinary().with_variant(mysql.VARBINARY(255) if is_key else mysql.LONGBLOB(), *_MYSQL)
    if kind == UUID_TYPE:
        return sa.Uuid() if dialect == "postgresql" else sa.String(36)
    if types.is_list(kind) and dialect == "postgresql" and not types.is_nested(kind.value_type):
        return postgresql.ARRAY(column_type(kind.value_type, server))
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


def _decimal(dialect: str, digits: int, scale: int) -> _Type:
    if dialect == "sqlite":
        return sa.Numeric() if digits <= _SQLITE_DIGITS else sa.Text()
    if dialect == "postgresql":
        return sa.Numeric()
    return sa.Numeric(65 if dialect in _MYSQL else 38, min(max(scale, 10), 30))


def _text(server: sa.Dialect, key_width: int) -> _Type:
    if server.name in _MYSQL and key_width:
        # Other collations take "a", "A" or "a " for one key.
        exact = "utf8mb4_nopad_bin" if getattr(server, "is_mariadb", False) else "utf8mb4_0900_bin"
        return mysql.VARCHAR(min(255, _MYSQL_KEY_CHARACTERS // key_width), collation=exact)
    if server.name in _MYSQL:
        return mysql.LONGTEXT(charset="utf8mb4")
    return sa.String(255) if key_width and server.name not in ("postgresql", "sqlite") else sa.Text()
