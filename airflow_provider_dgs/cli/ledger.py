"""``dgs init``, ``dgs db``, ``dgs status`` and ``dgs doctor``: set up the ledger, and check on it."""

from __future__ import annotations

import json
import math
import os
import re
import secrets
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from airflow_provider_dgs.cli.command import CommandGroup, Commands, Json, LedgerCommand, defaulted, optional, required
from airflow_provider_dgs.cli.output import print_table, printable
from airflow_provider_dgs.model.defaults import CONN_ID
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.provider_info import form_defaults

if TYPE_CHECKING:
    from airflow_provider_dgs.ledger.settings import LedgerSettings


class InitLedger(LedgerCommand):
    """Set up a ledger, and put its secrets in its connection.

    If the connection does not exist, this creates it with a SQLite ledger. If the connection comes from the environment
    or a secrets backend, this prints the secret to add to it, and exits with 1. See docs/guides/operations.md.
    """

    name = "init"
    path = optional("--path", "FILE", "the file of a new SQLite ledger (default: dgs/ledger.db in Airflow's home)")

    def run(self) -> Json:
        from airflow.configuration import AIRFLOW_HOME

        from airflow_provider_dgs.hooks.lookup import find_connection

        file = Path(self.path or Path(AIRFLOW_HOME, "dgs", "ledger.db")).expanduser().resolve()
        if (existing := find_connection(self.conn_id)) is None:
            _create_ledger(self.conn_id, file)
        elif self.path and Path(existing.host or "").expanduser().resolve() != file:
            raise InvalidError(
                f"The connection {self.conn_id!r} exists already, and leads elsewhere. "
                "Leave out --path, or give another --conn-id."
            )
        return {"created": existing is None, **_settle_secrets(self.conn_id)}

    def show(self, result: Json) -> None:
        if "add_to_connection" in result:
            _print_secrets(result, "dgs init")
            return
        verb = "Created the connection" if result["created"] else "Kept the existing connection"
        print(f"{verb} {result['conn_id']!r}. Its ledger is ready: {result['location']}.")
        print(f"Certificates are signed with the key {result['certificate_key']}, which `dgs public-key` prints.")
        _print_secrets(result, "dgs init")
        argument = "" if result["conn_id"] == CONN_ID else f"dgs_conn_id={result['conn_id']!r}"
        print(
            "\nDeletion needs the maintenance DAG. Unless you have it, put this in a file in your dags folder:\n\n"
            "    from airflow_provider_dgs.maintenance import maintenance_dag\n\n"
            f"    dag = maintenance_dag({argument})"
        )


def _create_ledger(conn_id: str, file: Path) -> None:
    """Create a SQLite ledger, and its connection in Airflow's database."""
    from airflow.models import Connection
    from airflow.utils.session import create_session
    from sqlalchemy import select
    from sqlalchemy.exc import SQLAlchemyError

    from airflow_provider_dgs.ledger.ledger import Ledger
    from airflow_provider_dgs.ledger.settings import LedgerSettings
    from airflow_provider_dgs.model.errors import describe_driver_error

    if not re.fullmatch(r"[\w.-]{1,250}", conn_id):
        raise InvalidError("--conn-id may have only letters, digits, '_', '.' and '-'.")
    try:
        with create_session() as session:
            session.execute(select(Connection.id).limit(1))  # without the table, stop before Airflow warns about keys
            session.add(Connection(conn_id=conn_id, conn_type="dgs", host=str(file), extra='{"backend": "sqlite"}'))
            session.flush()
            file.parent.mkdir(parents=True, exist_ok=True)
            with closing(
                Ledger(LedgerSettings(backend="sqlite", host=str(file), may_create=True), unlock=False)
            ) as ledger:
                ledger.setup.prepare()  # if this fails, no connection is saved
    except SQLAlchemyError as error:
        raise InvalidError(
            f"Airflow's database did not take the connection: {describe_driver_error(error)}. "
            "Run `airflow db migrate` first."
        ) from None
    except OSError as error:
        raise InvalidError(f"Cannot create {file}: {error.strerror}. Choose another place with --path.") from None


class MigrateLedger(LedgerCommand):
    """Create or upgrade the ledger's schema, and move its secrets to its connection.

    Run it after each upgrade of the provider. See docs/guides/upgrading.md.
    """

    name = "migrate"

    def run(self) -> Json:
        from airflow_provider_dgs.ledger.ledger import Ledger
        from airflow_provider_dgs.ledger.migrate import HEAD

        with closing(Ledger(self.access.settings(may_create=True), unlock=False)) as ledger:
            before = ledger.setup.migrate()
        return {"from": before, "to": HEAD, **_settle_secrets(self.conn_id)}

    def show(self, result: Json) -> None:
        change = {None: "was created at", result["to"]: "is already at"}.get(result["from"], "was upgraded to")
        print(f"The ledger ({result['location']}) {change} schema {result['to']}.")
        _print_secrets(result, "dgs db migrate")


class CopyLedger(LedgerCommand):
    """Move a SQLite ledger to PostgreSQL, then close and empty the old one.

    See docs/guides/moving.md.
    """

    name = "copy"
    to = required("--to", "CONN", "a connection of type dgs to an empty PostgreSQL ledger")
    _percent = -1

    def run(self) -> Json:
        from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
        from airflow_provider_dgs.ledger.moving import move_ledger

        old = self.access.settings()
        moved = move_ledger(old, LedgerAccess(self.to).settings(), self.user, self._show_progress)
        return {
            "ledger": moved.ledger_id,
            "from": moved.old_label,
            "to": moved.new_label,
            "rows": moved.rows,
            "missing_extras": _carry_extras(old, self.to),
        }

    def _show_progress(self, done: int, total: int) -> None:
        if (percent := 100 * done // total) > self._percent:
            self._percent = percent
            print(f"Copied {done:,} of {counted(total, 'row')} ({percent}%).", file=sys.stderr, flush=True)

    def show(self, result: Json) -> None:
        print(
            f"The ledger is now in {result['to']}.\n"
            f"The old one ({result['from']}) is emptied, and refuses all use. Its backups still have its data.\n\n"
            f"Next, give the connection {self.conn_id!r} the host, port, database, login, password and dgs_schema of "
            f"{self.to!r}, and its extras for IAM and TLS, wherever Airflow runs. Remove `backend` from its extras, "
            "and keep the others."
        )
        if missing := result["missing_extras"]:
            print(f"To use {self.to!r} itself, first give it these extras of {self.conn_id!r}: {', '.join(missing)}.")


def _carry_extras(old: LedgerSettings, conn_id: str) -> list[str]:
    """Give a connection the extras that belong to a ledger wherever it is. Returns those that it still lacks."""
    from pydantic import SecretStr

    from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
    from airflow_provider_dgs.hooks.lookup import add_extra

    names = ("subject_secret", "certificate_private_key", "staging_url")
    extras = {name: value for name in names if (value := getattr(old, name))}
    for name, value in extras.items():
        add_extra(conn_id, name, value.get_secret_value() if isinstance(value, SecretStr) else value)
    new = LedgerAccess(conn_id).settings()
    return [name for name in extras if getattr(new, name) is None]


def _settle_secrets(conn_id: str) -> Json:
    """Give a new ledger its secrets, or move an old ledger's out. Safe to repeat after a kill at any point.

    If the connection cannot be written, the ledger keeps what it has and ``add_to_connection`` says what to add.
    """
    from airflow_provider_dgs.erasure.certificates import signing
    from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
    from airflow_provider_dgs.hooks.lookup import add_extra
    from airflow_provider_dgs.ledger.ledger import Ledger

    settings = (access := LedgerAccess(conn_id)).settings(may_create=True)
    with closing(Ledger(settings, unlock=False)) as ledger:
        ledger.setup.require_current()
        found = ledger.setup.secrets()
    result = {"conn_id": conn_id, "ledger": found.ledger_id, "location": ledger.label}
    if settings.subject_secret is None and (found.is_new or found.kept_secret):
        secret = found.kept_secret.get_secret_value() if found.kept_secret else secrets.token_urlsafe(32)
        add_extra(conn_id, "subject_secret", secret)
        settings = access.settings()  # only what tasks would get counts as kept
        if settings.subject_secret is None:
            if "AIRFLOW_CTX_TASK_ID" in os.environ:
                raise InvalidError(
                    f"Connection {conn_id!r} has no subject_secret, and a task could show it only in its log. "
                    "Run this command at a terminal."
                )
            return {**result, "healthy": False, "add_to_connection": {"subject_secret": secret}}
    with closing(Ledger(settings, unlock=False)) as ledger:
        moved = ledger.setup.finish_migration(_report_packing)
        ledger.unlock()
        key = signing.private_key(ledger)
    if settings.certificate_private_key is None and (moved or found.is_new):
        add_extra(conn_id, "certificate_private_key", signing.private_pem(key))
    for name, default in form_defaults().items():  # Airflow's form shows a field only if the connection has its extra
        add_extra(conn_id, name, default)
    return {**result, "secrets_moved": moved, "certificate_key": signing.fingerprint(key.public_key())}


def _report_packing(what: str, done: int, total: int) -> None:
    print(f"Packed {done:,} of {total:,} {what}.", file=sys.stderr, flush=True)


def _print_secrets(result: Json, command: str) -> None:
    conn_id = result["conn_id"]
    if missing := result.get("add_to_connection"):
        print(
            f"Not finished: the ledger's secret belongs in the connection {conn_id!r}, which this command cannot "
            "change because it comes from the environment or a secrets backend.\n"
            f"Add this to its extras wherever Airflow runs, then run `{command}` again. Until then tasks fail.\n\n"
            f"    {json.dumps(missing)[1:-1]}\n"
        )
    elif result["secrets_moved"]:
        print(
            "The ledger now has no secret, staged row or text key in clear. Its earlier backups still have them.\n"
            f"Every other connection to this ledger needs the subject_secret of {conn_id!r}."
        )
    print(
        f"Keep a copy of the subject_secret of {conn_id!r} in a safe place, apart from the ledger's backups. "
        "It cannot be replaced, and without it no one can be found or erased."
    )


class ShowStatus(LedgerCommand):
    """Count items by status and copies by resource, and list the open runs of operators under track()."""

    name = "status"
    context = optional("--context", "NAME", "count only this context")

    def run(self) -> Json:
        return {"context": self.context, **self.access.ledger.overview.summary(self.context)}

    def show(self, result: Json) -> None:
        from airflow_provider_dgs.model.items import Status

        print(f"Ledger: {result['location']}\n")
        if result["contexts"]:
            rows = [[name, *(counts[status] for status in Status)] for name, counts in result["contexts"].items()]
            print_table(["Context", *(status.capitalize() for status in Status)], rows)
        elif result["context"] is not None:
            print(f"No items are tracked in the context {result['context']!r}. Leave out --context to list them all.")
        else:
            print("No items are tracked here. A DgsReaderOperator registers them when its DAG runs.")
        if result["resources"]:
            print()
            fields = ["resource", "conn_id", "copies", "awaiting_deletion", "unconfirmed"]
            headers = ["Resource", "Connection", "Copies", "Awaiting deletion", "Unconfirmed"]
            if result["legal_holds"]:
                fields, headers = [*fields, "held"], [*headers, "Revoked but held"]
            print_table(headers, [[resource[field] for field in fields] for resource in result["resources"]])
        if result["tracked_runs"]:
            self._show_runs(result["tracked_runs"])
        if result["suppressed_subjects"]:
            subjects, items = (
                counted(result["suppressed_subjects"], "subject"),
                counted(result["suppressed_items"], "item"),
            )
            print(f"\nSuppressed: {subjects}, keeping out {items} so far.")
        held = result["held_revoked_items"]
        if result["legal_holds"]:
            holds = counted(result["legal_holds"], "legal hold")
            print(f"\nIn force: {holds}, keeping {counted(held, 'revoked item')} from deletion. See `dgs holds list`.")
        if revoked := sum(counts[Status.REVOKED] for counts in result["contexts"].values()) - held:
            last = result["last_deletion"] or "never"
            print(f"\nWaiting for the maintenance DAG: {counted(revoked, 'revoked item')}. Last deletion: {last}.")

    def _show_runs(self, runs: list[Json]) -> None:
        print("\nThese tracked runs are open, and nothing that they may have copied becomes DELETED:")
        fields = ("id", "dag_id", "task_id", "target", "began", "state")
        print_table(
            ["Run", "DAG", "Task", "Target", "Began", "State"], [[run[name] for name in fields] for run in runs]
        )
        for run in runs:
            if run["error"]:
                print(f"\nRun {run['id']}: {run['error']}")


class RunDoctor(LedgerCommand):
    """Check the ledger and its resources, and exit with 1 on a problem.

    Each problem comes with the next step. See docs/guides/operations.md.
    """

    name = "doctor"
    overdue_hours = defaulted(
        "--overdue-hours", "HOURS", "how long deletion and expiry may take before that is a problem", float, 24
    )

    def run(self) -> Json:
        from airflow_provider_dgs.doctor import examine
        from airflow_provider_dgs.hooks.connections import AirflowConnections

        if not 0 <= self.overdue_hours < math.inf:
            raise InvalidError("--overdue-hours must be a number of hours, 0 or more.")
        return examine(self.access.settings, AirflowConnections(), self.overdue_hours)

    def show(self, result: Json) -> None:
        if result["location"]:
            print(f"Ledger: {printable(result['location'])}\n")
        for check in result["checks"]:
            status = check["status"].upper() if check["status"] == "problem" else check["status"]
            why = f" (needs the {check['needs']})" if "needs" in check else ""
            print(f"  {status:<9}{check['name'].replace('_', ' ')}{why}")
            for finding in check["findings"]:
                for line in (*finding["message"].splitlines(), f"  Next: {finding['next_step']}"):
                    print(f"{'':13}{printable(line)}")
        failed = sum(check["status"] == "problem" for check in result["checks"])
        print(f"\n{counted(failed, 'check')} found a problem." if failed else "\nNothing needs attention.")


COMMANDS: Commands = [
    InitLedger,
    CommandGroup("db", "Upgrade or move the ledger's database.", [MigrateLedger, CopyLedger]),
    ShowStatus,
    RunDoctor,
]
