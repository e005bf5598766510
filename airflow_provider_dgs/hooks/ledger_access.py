"""Open the ledger behind an Airflow connection, and tell who is using it."""

from __future__ import annotations

import getpass
import os
from contextvars import ContextVar
from functools import cached_property
from typing import TYPE_CHECKING, Any

from airflow.sdk import conf, get_current_context
from pydantic import ValidationError

from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.hooks.iam import IAM_EXTRAS, iam_login
from airflow_provider_dgs.hooks.lookup import require_connection, with_extras
from airflow_provider_dgs.hooks.sql_engines import postgres_options, refuse_unknown_extras
from airflow_provider_dgs.model.defaults import CONN_ID, INSPECT_GIGABYTES, LEASE_MINUTES, RECHECK_HOURS, STAGING_HOURS
from airflow_provider_dgs.model.errors import InvalidError, problems
from airflow_provider_dgs.model.items import Actor, task_in_words

# The core is imported only when it is used, because every DAG file imports this module.
if TYPE_CHECKING:
    from airflow_provider_dgs.catalog.api import Catalog
    from airflow_provider_dgs.ledger.ledger import Ledger
    from airflow_provider_dgs.ledger.settings import InspectionSettings, LedgerSettings
    from airflow_provider_dgs.runtime.workspace import Workspace

CONN_TYPE = "dgs"
#: Set while one of this provider's operators works.
WORKING: ContextVar[Workspace | None] = ContextVar("dgs_working", default=None)
_OWN_EXTRAS = ("backend", "dgs_schema", "subject_secret", "certificate_private_key", "staging_url")


class LedgerAccess:
    """The provider's own way from a connection to its ledger, which is opened on first use. It is not public."""

    def __init__(self, conn_id: str = CONN_ID) -> None:
        self.conn_id = conn_id

    def settings(self, *, may_create: bool = False) -> LedgerSettings:
        """Read the ledger's settings from its connection, anew each time."""
        from airflow_provider_dgs.ledger.settings import LedgerSettings

        connection = require_connection(self.conn_id, "Run `dgs init` for a SQLite ledger, or add one of type 'dgs'.")
        if connection.conn_type != CONN_TYPE:
            raise InvalidError(
                f"Connection {self.conn_id!r} has the type {connection.conn_type!r}. A ledger needs the type 'dgs'."
            )
        extras = {name: value for name, value in connection.extra_dejson.items() if value not in (None, "")}
        options = {name: value for name, value in extras.items() if name not in (*_OWN_EXTRAS, *IAM_EXTRAS)}
        # On SQLite no driver would object, and a misspelt subject_secret would be ignored for good.
        refuse_unknown_extras(self.conn_id, options.keys() - postgres_options())
        try:
            return LedgerSettings(
                may_create=may_create,
                host=connection.host or None,
                port=connection.port or None,
                database=connection.schema or None,
                login=connection.login or None,
                password=connection.password or None,
                fresh_login=None if extras.get("backend") == "sqlite" else iam_login(with_extras(connection, extras)),
                staging_hours=_number("staging_hours", STAGING_HOURS),
                lease_minutes=_number("lease_minutes", LEASE_MINUTES),
                recheck_hours=_number("recheck_hours", RECHECK_HOURS),
                inspection=inspection_settings(),
                driver_options=options,
                **{name: str(extras[name]) for name in _OWN_EXTRAS if name in extras},  # type: ignore[arg-type]
            )
        except ValidationError as error:
            raise InvalidError(
                f"Connection {self.conn_id!r} or the [dgs] settings are wrong. {problems(error)}."
            ) from None

    @cached_property
    def ledger(self) -> Ledger:
        from airflow_provider_dgs.ledger.ledger import Ledger

        return Ledger(self.settings())

    def workspace(self, actor: Actor, log: Any) -> Workspace:
        from airflow_provider_dgs.runtime.workspace import Workspace

        return Workspace(self.ledger, AirflowConnections(), actor, log)

    def close(self) -> None:
        if ledger := self.__dict__.pop("ledger", None):
            ledger.close()


def running_task() -> Any:
    """Return the task instance that is running, or None outside a task."""
    try:
        return get_current_context()["ti"]
    except RuntimeError:
        return None


def catalog_of(access: LedgerAccess, how: str, team: str | None) -> Catalog:
    """Open the catalog for the running task or the operating system's user. The audit trail says ``how`` they came."""
    from airflow_provider_dgs.catalog.api import Catalog
    from airflow_provider_dgs.catalog.editor import Author

    if (ti := running_task()) is None:
        return Catalog(access.ledger, Author(_system_user(), how, team=team))
    if team is not None:
        raise InvalidError("A task acts for the teams that list its DAG. Leave out team=.")
    return Catalog(access.ledger, Author(task_in_words(ti.dag_id, ti.task_id, ti.run_id), how, ti.dag_id))


def who() -> str:
    """Name the running task, or else the operating system's user."""
    dag, task, run = (os.environ.get(f"AIRFLOW_CTX_{name}") for name in ("DAG_ID", "TASK_ID", "DAG_RUN_ID"))
    return task_in_words(dag, task, run) if dag and task else _system_user()


def _system_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # containers often run under a user id that has no name
        return f"user {os.getuid()}"


def inspection_settings() -> InspectionSettings:
    from airflow_provider_dgs.ledger.settings import InspectionSettings

    try:
        return InspectionSettings(
            inspect_connections=_listed("inspect_connections"),
            inspect_exclude=_listed("inspect_exclude"),
            inspect_gigabytes=_number("inspect_gigabytes", INSPECT_GIGABYTES),
        )
    except ValidationError as error:
        raise InvalidError(f"The [dgs] settings are wrong. {problems(error)}.") from None


def _listed(option: str) -> tuple[str, ...]:
    entries = (conf.get("dgs", option, fallback="") or "").replace("\n", ",").split(",")
    return tuple(filter(None, map(str.strip, entries)))


def _number(option: str, default: float) -> float:
    text = conf.get("dgs", option, fallback=str(default))
    try:
        return float(text)
    except ValueError:
        raise InvalidError(f"[dgs] {option} must be a number, not {text!r}. Correct Airflow's configuration.") from None
