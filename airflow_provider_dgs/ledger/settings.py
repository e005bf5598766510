"""Where the ledger is, and how it is tuned."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, Field, SecretStr

from airflow_provider_dgs.model.defaults import LEASE_MINUTES, STAGING_HOURS


class Settings(BaseModel, frozen=True, extra="forbid", hide_input_in_errors=True):
    backend: Literal["postgresql", "sqlite"] = "postgresql"
    host: str | None = None
    port: int | None = None
    database: str | None = None
    login: str | None = None
    password: SecretStr | None = None
    dgs_schema: str = Field(default="DataGovernanceSystem", min_length=1, max_length=63)
    subject_secret: SecretStr | None = None
    staging_url: str | None = None
    driver_options: dict[str, Any] = Field(default_factory=dict, repr=False)
    staging_hours: float = Field(default=STAGING_HOURS, gt=0)
    lease_minutes: float = Field(default=LEASE_MINUTES, gt=0)
