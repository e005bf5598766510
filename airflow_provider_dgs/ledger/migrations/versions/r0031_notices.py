"""What people have been told of requests."""

from __future__ import annotations

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    pass
