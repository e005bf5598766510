"""The stored fields that have no known lineage, and the ways by which PostgreSQL clusters were reached."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

_OWN = "kind = 'postgresql'"


def upgrade() -> None:
    op.create_table(
        "dgs_catalog_untraced",
        sa.Column("dataset", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("dag_id", "task_id")),
        # JSON lists of entries' ids: the dataset's fields, and the fields that they may be made from.
        *(sa.Column(name, sa.Text, nullable=False) for name in ("fields", "sources")),
        sa.PrimaryKeyConstraint("dataset", "dag_id", "task_id"),
    )
    columns = ("server", "db_name", "conn_id", "address")
    routes = op.create_table("dgs_routes", *(sa.Column(name, sa.Text, primary_key=True) for name in columns))
    known = set(_known_routes())
    reached = {route[:2] for route in known if route[2]}
    listed = sorted(route for route in known if route[2] or route[:2] not in reached)
    op.bulk_insert(routes, [dict(zip(columns, (*route, ""), strict=True)) for route in listed])


def _known_routes() -> Iterator[tuple[str, str, str]]:
    """Each database with the connections that are on record for it, or with an empty one."""

    def rows(column: str, source: str) -> list[Any]:
        return list(op.get_bind().execute(sa.text(f"SELECT server, db_name, {column} FROM {source} WHERE {_OWN}")))

    for source, column in (("dgs_resources", "coalesce(conn_id, '')"), ("dgs_held_resources", "''")):
        yield from ((server, name, conn_id) for server, name, conn_id in rows(column, source))
    for server, name, conn_ids in rows("conn_ids", "dgs_catalog_databases"):
        yield from ((server, name, conn_id) for conn_id in json.loads(conn_ids))
    for server, name, spec in rows("spec", "dgs_purge_targets t JOIN dgs_resources r ON r.id = t.resource"):
        yield server, name, json.loads(spec)["resource"]["conn_id"]
