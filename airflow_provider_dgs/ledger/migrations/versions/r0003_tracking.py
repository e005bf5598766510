"""Runs of operators under track()."""

from __future__ import annotations

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _required(name: str, kind: Any = sa.Text) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def upgrade() -> None:
    # A row lasts from before the operator starts until all that it wrote has been linked.
    op.create_table(
        "dgs_runs",
        sa.Column("id", ID, primary_key=True),
        _required("context"),
        _required("custodian"),
        *(sa.Column(name, sa.Text) for name in ("dag_id", "run_id", "task_id")),
        _required("map_index", sa.Integer),
        _required("plan"),  # JSON: the target, and how its rows find their sources
        _required("baseline"),  # JSON: what the target was like before
        _required("first_write", ID),  # writes from this one on may have landed after it began
        _required("overlapped", sa.Boolean),  # another run had the same target at the same time
        _required("began_at", sa.Double),
        _required("holder"),  # whoever has the lease
        _required("lease_until", sa.Double),
        sa.Column("error", sa.Text),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "dgs_run_reads",
        sa.Column("read_id", ID, primary_key=True, autoincrement=False),
        _required("run", ID),
        _required("resource", ID),
        _required("prefix"),  # if the resource has no name, it stands for those under or above this path
        _required("is_target", sa.Boolean),
    )
    # Set if track() recorded the write. Its copies' parts are then hashes of the values in these columns.
    op.add_column("dgs_writes", sa.Column("linked_on", sa.Text))
