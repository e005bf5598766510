"""What Airflow's provider discovery reads."""

from __future__ import annotations

from typing import Any

from airflow_provider_dgs.model.defaults import CONN_ID, INSPECT_GIGABYTES, LEASE_MINUTES, RECHECK_HOURS, STAGING_HOURS

_TEXT = ["string", "null"]

_CONNECTION: dict[str, Any] = {
    "connection-type": "dgs",
    "hook-class-name": "airflow_provider_dgs.hooks.dgs.DgsHook",
    "hook-name": "Data Governance System",
    "ui-field-behaviour": {
        "hidden-fields": [],
        "relabeling": {"schema": "Database", "host": "Host (or SQLite file)"},
        "placeholders": {"port": "5432"},
    },
    "conn-fields": {
        "backend": {
            "label": "Back end",
            "description": "The database of the ledger. SQLite suits one machine only.",
            "schema": {"type": _TEXT, "enum": ["postgresql", "sqlite"], "default": "postgresql"},
        },
        "dgs_schema": {
            "label": "Ledger schema",
            "description": "The PostgreSQL schema of the ledger, folded to lower case.",
            "schema": {"type": _TEXT, "default": "DataGovernanceSystem"},
        },
        "subject_secret": {
            "label": "Subject secret",
            "description": "Encrypts the ledger's rows and keys its hashes. It can never change: keep a copy.",
            "schema": {"type": _TEXT, "format": "password"},
        },
        "certificate_private_key": {
            "label": "Certificate key",
            "description": "The Ed25519 private key that signs certificates. If empty, the ledger keeps one.",
            "schema": {"type": _TEXT, "format": "password"},
        },
        "staging_url": {
            "label": "Staging URL",
            "description": "Object storage for payloads between tasks. If empty, they wait in the ledger.",
            "schema": {"type": _TEXT},
        },
        "iam": {
            "label": "Log in with IAM",
            "description": "Use a token of AWS in place of the password, as Airflow's Postgres provider does.",
            "schema": {"type": ["boolean", "null"], "default": False},
        },
        "aws_conn_id": {
            "label": "AWS connection",
            "description": "Whose credentials sign the token. If empty, those of aws_default or of the machine.",
            "schema": {"type": _TEXT},
        },
    },
}


def form_defaults() -> dict[str, str | bool | None]:
    """Give the extras that the connection's form has a field for, each with its default."""
    return {name: field["schema"].get("default") for name, field in _CONNECTION["conn-fields"].items()}


def _option(description: str, default: float | str, since: str = "0.2.0") -> dict[str, Any]:
    return {
        "description": description,
        "version_added": since,
        "type": "string" if isinstance(default, str) else "float",
        "example": None,
        "default": str(default),
    }


def get_provider_info() -> dict[str, Any]:
    return {
        "package-name": "airflow-provider-dgs",
        "name": "Data Governance System",
        "description": "Track every record through DAGs, revoke it, and delete every copy.",
        "connection-types": [_CONNECTION],
        "task-decorators": [
            {"name": name, "class-name": f"airflow_provider_dgs.decorators.{name}"}
            for name in ("dgs_deleter", "dgs_reader", "dgs_transform", "dgs_writer")
        ],
        "extra-links": ["airflow_provider_dgs.operators.links.GovernanceLink"],
        "plugins": [{"name": "dgs", "plugin-class": "airflow_provider_dgs.web.plugin.DgsPlugin"}],
        "cli": ["airflow_provider_dgs.cli.main.airflow_commands"],
        "config": {
            "dgs": {
                "description": "Settings of the Data Governance System provider.",
                "options": {
                    "staging_hours": _option(
                        "How long a batch's payloads wait for later tasks.", STAGING_HOURS, "0.1.0"
                    ),
                    "lease_minutes": _option(
                        "How long deletion waits for a writer that stopped without confirming.", LEASE_MINUTES, "0.1.0"
                    ),
                    "recheck_hours": _option(
                        "How often each purge target is searched again for everyone who is erased. 0 is every run.",
                        RECHECK_HOURS,
                    ),
                    "inspect_connections": _option(
                        "The connections of more databases to inspect for erased people, with commas between them.", ""
                    ),
                    "inspect_exclude": _option(
                        "The relations that the inspection leaves out, such as logs.*, with commas between them.",
                        "",
                    ),
                    "inspect_gigabytes": _option(
                        "The size above which a table or folder is inspected only in its known identifier columns.",
                        INSPECT_GIGABYTES,
                    ),
                    "ui_conn_id": _option(
                        "The connection of the ledger that the UI and the REST API show.", CONN_ID, "0.1.0"
                    ),
                },
            }
        },
    }
