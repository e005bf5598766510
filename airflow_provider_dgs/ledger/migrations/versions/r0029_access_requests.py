"""Access requests, and their packages."""

from __future__ import annotations

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0029"
down_revision = "0028"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _columns(kind: Any, *names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names]


def upgrade() -> None:
    op.create_table(
        "dgs_exports",
        sa.Column("id", sa.Text, primary_key=True),
        *_columns(sa.Text, "reference", "reason", "requested_by", nullable=True),
        *_columns(sa.Text, "due", "state", "kinds", "withhold"),  # the last two are JSON lists
        *_columns(sa.Double, "at", "keep_days"),
        *_columns(sa.Integer, "subjects", "revision", "row_count", "undecided", "failures"),
        *_columns(sa.Double, "gathered_at", "expires_at", "downloaded_at", nullable=True),
        # Sealed JSON: the values that were asked for, and what the package says besides its rows.
        *_columns(sa.LargeBinary, "asked", "summary", nullable=True),
        sa.Column("items", sa.Text),  # JSON: the items whose copies it has, and that other people's erasures may reach
    )
    op.create_table(
        "dgs_export_subjects",
        *_columns(sa.Text, "request"),
        *_columns(sa.Text().with_variant(postgresql.UUID(), "postgresql"), "hash"),
        *_columns(sa.Boolean, "is_own"),  # otherwise it is someone else's, whose rows the package has
        sa.PrimaryKeyConstraint("request", "hash"),
    )
    op.create_index("ix_dgs_export_subjects_hash", "dgs_export_subjects", ["hash"])
    op.create_table(
        "dgs_export_groups",
        sa.Column("id", ID, primary_key=True),
        *_columns(sa.Text, "request", "reason", "decision", "chosen"),
        *_columns(sa.Integer, "row_count"),
        *_columns(sa.LargeBinary, "about"),  # sealed JSON
        sqlite_autoincrement=True,  # people act on these ids, so none may come to mean other rows
    )
    op.create_index("ix_dgs_export_groups_request", "dgs_export_groups", ["request"])
    op.create_table(
        "dgs_export_pages",
        *_columns(ID, "group_id"),
        *_columns(sa.Integer, "first_row", "last_row"),
        *_columns(sa.LargeBinary, "sealed"),  # a line for each row
        sa.PrimaryKeyConstraint("group_id", "first_row"),
    )
