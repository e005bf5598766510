"""The stored rows without subjects from which a request's subjects were taken, and holds that await links."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("dgs_request_sources", sa.Column("is_stored", sa.Boolean))  # otherwise it is in staging
    op.add_column("dgs_legal_holds", sa.Column("awaits_links", sa.Boolean))  # a purge target is yet to be searched
