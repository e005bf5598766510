"""The rows that a purge leaves blanked, the references that it has cleared, and the retention of purge targets."""

from __future__ import annotations

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _required(name: str, kind: Any = sa.Text) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def upgrade() -> None:
    op.add_column("dgs_purge_results", sa.Column("blanked", sa.BigInteger))  # as the last search counted them
    op.add_column("dgs_purge_results", sa.Column("cleared", sa.BigInteger))
    op.create_table(
        "dgs_retentions",
        sa.Column("id", ID, primary_key=True),
        _required("resource", ID),
        _required("rule"),  # JSON: how to open the target, its field of times and its period
        _required("context"),
        _required("dag_id"),
        _required("task"),  # that lists it, and the run in which that last did
        _required("run_id"),
        _required("registered_at", sa.Double),
        _required("changed_at", sa.Double),
        sa.Column("ended_at", sa.Double),  # a target that returns gets a new row
        sa.Column("unregistered", sa.Integer),  # how many of its task's other targets that run could not register
        sqlite_autoincrement=True,
    )
    in_force = sa.text("ended_at IS NULL")
    op.create_index(
        "uq_dgs_retentions",
        "dgs_retentions",
        ["resource"],
        unique=True,
        postgresql_where=in_force,
        sqlite_where=in_force,
    )
    # A sweep is one pass over one target, for the rows that had expired when it began.
    op.create_table(
        "dgs_sweeps",
        sa.Column("id", ID, primary_key=True),
        _required("retention", ID),
        _required("at", sa.Double),
        sa.Column("seconds", sa.Double),  # the period, if it had one
        _required("state"),
        _required("detail"),
        _required("holds"),  # JSON: those that kept rows
        *(
            _required(name, sa.BigInteger)
            for name in ("removed", "blanked", "dependants", "cleared", "held", "undated")
        ),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_dgs_sweeps_retention", "dgs_sweeps", ["retention", "at"])
