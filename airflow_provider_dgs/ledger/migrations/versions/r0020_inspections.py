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
    # What remained of it when every store had last been inspected for it. Any change to that voids the inspection.
    op.add_column("dgs_requests", sa.Column("inspected", sa.Text))
    op.create_table(
        "dgs_inspections",
        sa.Column("id", ID, primary_key=True),
        _required("stores"),  # JSON: when each was inspected, and what was left out
    )
    op.create_table(
        "dgs_request_inspections",
        _required("request"),
        _required("inspection", ID),
        _required("basis"),  # as in dgs_requests.inspected
        sa.PrimaryKeyConstraint("request", "inspection"),
    )
    op.create_table(
        "dgs_inspection_rests", sa.Column("store", sa.Text, primary_key=True), _required("until", sa.Double)
    )
    op.create_table(
        "dgs_findings",
        sa.Column("id", ID, primary_key=True),
        _required("request"),
        _required("store"),  # the name of the database or folder
        *_column_and_decision(),
        _required("subject_kind"),
        _required("manner"),
        _required("state"),
        _required("row_count", sa.BigInteger),
        _required("holds"),  # JSON: the legal holds that keep the rows
        _required("described"),  # JSON: how a purge target would name the relation
        _required("detail"),  # why a store could not be inspected
        _required("found_at", sa.Double),
        sqlite_autoincrement=True,  # people act on these ids, so none may come to mean another finding
    )
    op.create_index("ix_dgs_findings_request", "dgs_findings", ["request"])
    op.create_table("dgs_accepted_fields", sa.Column("id", ID, primary_key=True), *_column_and_decision())


def _column_and_decision() -> list[sa.Column[Any]]:
    return [
        *map(_required, ("kind", "server", "db_name", "schema_name", "name", "field")),
        sa.Column("accepted_by", sa.Text),
        sa.Column("accepted_at", sa.Double),
        sa.Column("reason", sa.Text),
    ]
