"""Where the ledger is, and how it is tuned."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel, Field, SecretStr, field_validator

from airflow_provider_dgs.model.defaults import INSPECT_GIGABYTES, LEASE_MINUTES, RECHECK_HOURS, STAGING_HOURS


class InspectionSettings(BaseModel, frozen=True, extra="forbid"):
    """Where the inspection looks. It can do so without a ledger."""

    inspect_connections: tuple[str, ...] = ()
    inspect_exclude: tuple[str, ...] = ()
    inspect_gigabytes: float = Field(default=INSPECT_GIGABYTES, ge=0)


class LedgerSettings(BaseModel, frozen=True, extra="forbid", hide_input_in_errors=True):
    backend: Literal["postgresql", "sqlite"] = "postgresql"
    host: str | None = None
    port: int | None = None
    database: str | None = None
    login: str | None = None
    password: SecretStr | None = None
    #: Gives the driver's ``user`` and ``password`` for each new connection, where a password is a short-lived token.
    fresh_login: Callable[[], dict[str, str]] | None = None
    #: Whether a SQLite file that is missing, or has no ledger, may get one. Otherwise it is taken for a mistyped path.
    may_create: bool = False
    dgs_schema: str = "DataGovernanceSystem"
    subject_secret: SecretStr | None = None
    certificate_private_key: SecretStr | None = None
    staging_url: str | None = None
    driver_options: dict[str, Any] = Field(default_factory=dict, repr=False)
    staging_hours: float = Field(default=STAGING_HOURS, gt=0)
    lease_minutes: float = Field(default=LEASE_MINUTES, gt=0)
    recheck_hours: float = Field(default=RECHECK_HOURS, ge=0)
    inspection: InspectionSettings = InspectionSettings()

    @field_validator("dgs_schema")
    @classmethod
    def _usable_schema(cls, name: str) -> str:
        # PostgreSQL cuts longer names short, which could make two ledgers one, and reads "$user" as a role's name.
        folded = name.lower()
        if not (folded.isprintable() and 1 <= len(folded.encode()) <= 63) or folded.startswith(("pg_", "$user")):
            raise ValueError("must be 1 to 63 bytes of printable text that does not start with pg_ or $user")
        return name
