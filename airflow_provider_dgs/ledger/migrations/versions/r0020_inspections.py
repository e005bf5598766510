"""Requests' sealed identifiers, what inspections of the stores have seen, and the findings that were accepted."""

from __future__ import annotations

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _required(name: str, kind: Any = sa.Text) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def upgrade() -> None:
    op.create_table(
        "dgs_request_identifiers",
        sa.Column("id", ID, primary_key=True),
        _required("request"),
        _required("sealed", sa.LargeBinary),  # JSON: normal values by kind
        _required("are_leads", sa.Boolean),  # they were found beside its subjects, and are sought but not erased
    )
    op.create_index("ix_dgs_request_identifiers_request", "dgs_request_identifiers", ["request"])
