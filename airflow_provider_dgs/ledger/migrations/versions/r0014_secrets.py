"""The ledger's own keys, encrypted under the connection's secret.

A migration does not know that secret, so `dgs db migrate` fills these columns, and empties the clear ones, afterwards.
"""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("dgs_ledger", sa.Column("sealed_handle_key", sa.LargeBinary))
    op.add_column("dgs_ledger", sa.Column("sealed_certificate_key", sa.LargeBinary))
    op.execute("UPDATE dgs_ledger SET handle_key = '' WHERE secret_check IS NULL")  # it has signed nothing
