"""How the core reaches outside systems without knowing Airflow."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from sqlalchemy import Engine


class Connections(Protocol):
    def engine(self, conn_id: str) -> Engine:
        """A new engine for a SQL connection. The caller disposes of it."""

    def path(self, url: str, conn_id: str | None = None) -> Any:
        """A ``pathlib``-like object for a URL in object storage."""
