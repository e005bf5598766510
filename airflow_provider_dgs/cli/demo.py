"""``dgs demo``: run a small shop in a scratch folder, and optionally keep an Airflow running on it, on loopback only.

The DAGs run in a child process, ``demo_story.py``, because importing Airflow here would touch the user's own home.
"""

from __future__ import annotations

import http.client
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from airflow_provider_dgs.cli.certificates import print_verification
from airflow_provider_dgs.cli.command import Command, Commands, Json, optional_number, switch
from airflow_provider_dgs.cli.inspection import print_findings
from airflow_provider_dgs.cli.output import print_table
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.text import counted

_HOST, _USER = "127.0.0.1", "admin"
_START_SECONDS, _STOP_SECONDS = 300, 15


class RunDemo(Command):
    """Run a small shop's DAGs in a scratch Airflow home, erase a customer, and certify that.

    The scratch home is removed at the end, and your own Airflow is not touched. With --serve, the products DAG also
    asks for the review of one data product.
    """

    name = "demo"
    serve = switch("--serve", "then keep Airflow's UI running on loopback, until Ctrl-C")
    port = optional_number("--port", "the port for --serve (default: 8080, or any free one)")

    def run(self) -> Json:
        if self.port is not None and not self.serve:
            raise InvalidError("--port is for --serve. Give both, or neither.")
        if self.serve:
            _free_port(self.port)  # before the wait
        folder = self.afterwards.enter_context(_scratch())
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("AIRFLOW", "_AIRFLOW"))
        }
        environment |= {
            "AIRFLOW_HOME": str(folder),
            "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
            "AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION": "False",
            **{
                f"AIRFLOW_CONN_{name.upper()}": json.dumps({"conn_type": "sqlite", "host": str(folder / f"{name}.db")})
                for name in ("shop", "warehouse")
            },
        }
        print("Running real Airflow DAGs on SQLite, in a scratch folder. This takes under a minute.", file=sys.stderr)
        story = [sys.executable, "-m", f"{__package__}.demo_story"]
        if subprocess.call(story, env=environment, cwd=folder, stdin=subprocess.DEVNULL):
            raise RetryableError(f"The demo failed. Airflow's log is in {folder / 'demo.log'}.")
        result: Json = json.loads((folder / "result.json").read_text(encoding="utf-8"))
        if self.serve:
            serving = _serving(folder, environment, _free_port(self.port))
            result["serving"] = self.afterwards.enter_context(serving)
        return result

    def show(self, result: Json) -> None:
        print_story(result)
        if serving := result.get("serving"):
            print(f"\nAirflow is running with this data at {serving['url']}")
            print(f"Log in as {serving['user']} with the password {serving['password']}")
            print(f"Trace and erase another customer, such as {result['another_email']}")
            print("Ctrl-C stops it, and deletes the scratch folder.")


def print_story(result: Json) -> None:
    stages = [result[stage] for stage in ("before", "after", "reloaded")]
    erasure = result["erasure"]
    print(f"\n$ dgs erase --subject email={result['email']} --reference DSR-1")
    print(f"Request {erasure['id']} revoked {counted(erasure['revoked'], 'item')}.\n")
    print(f"Rows that name {result['name']} (and all rows), counted in the warehouse's own tables:\n")
    rows = [
        [table, *(f"{stage[table]['theirs']} ({stage[table]['rows']})" for stage in stages), note]
        for table, note in result["tables"].items()
    ]
    print_table(["Table", "Before", "After erasure", "In the end", "What it is"], rows)
    print(
        "\nNo task made the last of those. The inspection found it, and kept the certificate "
        f"{result['outcome_before']}:\n\n$ dgs findings"
    )
    print_findings(result["found"], "No finding is open.", with_advice=False)
    print(*(f"$ dgs findings purge {each['id']}" for each in result["found"]), sep="\n")
    print("\nOne of the invoices, which the law makes the shop keep:\n")
    invoices = [
        [when, *("NULL" if v is None else str(v) for v in row.values())] for when, row in result["invoice"].items()
    ]
    print_table(["", *result["invoice"]["before"]], invoices)
    print(
        f"\nThe shop's own tables still had {result['name']}, so on a second load suppression kept "
        f"{counted(result['suppressed_items'], 'row')} out."
    )
    print("No tracked task wrote those tables, so the purger cleared them:\n")
    source = result["source"]
    rows = [
        [table, *(f"{source[when][table]['theirs']} ({source[when][table]['rows']})" for when in source)]
        for table in source["before"]
    ]
    print_table(["Table", "Before", "After the purge"], rows)
    print("\n$ dgs certificate DSR-1 --out certificate.html\n$ dgs verify certificate.html")
    print_verification(result["verified"])
    for exception in result["verified"]["certificate"]["exceptions"]:
        print(f"    {exception['text']}")


@contextmanager
def _scratch() -> Iterator[Path]:
    """Make a scratch folder, and remove it afterwards. It stays after a failure, for its logs."""
    folder = Path(tempfile.mkdtemp(prefix="dgs-demo-")).resolve()
    try:
        yield folder
    except KeyboardInterrupt:
        shutil.rmtree(folder)
        raise
    shutil.rmtree(folder)


def _free_port(wanted: int | None) -> int:
    """Return the wanted port if it is free. Without a wish, return Airflow's usual port or else any."""
    for port in (8080, 0) if wanted is None else (wanted,):
        with socket.socket() as probe, suppress(OSError, OverflowError):
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((_HOST, port))
            return int(probe.getsockname()[1])
    raise InvalidError(f"Port {wanted} cannot be used. Choose another --port, or leave it out.")


@contextmanager
def _serving(folder: Path, environment: Mapping[str, str], port: int) -> Iterator[dict[str, str]]:
    """Start Airflow, and yield its address and login. Leaving without an error waits for Ctrl-C."""
    url, password = f"http://{_HOST}:{port}", secrets.token_urlsafe(9)
    (passwords := folder / "passwords.json").write_text(json.dumps({_USER: password}), encoding="utf-8")
    settings = {
        "API__BASE_URL": url,
        "API_AUTH__JWT_SECRET": secrets.token_hex(32),
        "CORE__EXECUTION_API_SERVER_URL": f"{url}/execution/",
        "CORE__PARALLELISM": "2",
        "CORE__SIMPLE_AUTH_MANAGER_USERS": f"{_USER}:admin",
        "CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(passwords),
    }
    variables = {**environment, **{f"AIRFLOW__{name}": value for name, value in settings.items()}}
    commands = [
        ["api-server", "--host", _HOST, "--port", str(port)],
        ["scheduler", "--skip-serve-logs"],
        ["dag-processor"],
    ]
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    with ExitStack() as stack:
        print("  Starting Airflow ...", file=sys.stderr)
        processes = {each[0]: stack.enter_context(_running(folder, variables, each)) for each in commands}
        deadline = time.monotonic() + _START_SECONDS
        while not _answers(port):
            _pause(folder, processes)
            if time.monotonic() > deadline:
                raise RetryableError(f"Airflow did not start. Its log is in {folder / 'api-server.log'}.")
        yield {"url": f"{url}/plugin/dgs", "user": _USER, "password": password}
        with suppress(KeyboardInterrupt):
            while True:
                _pause(folder, processes)


@contextmanager
def _running(folder: Path, variables: Mapping[str, str], command: list[str]) -> Iterator[subprocess.Popen[bytes]]:
    with (folder / f"{command[0]}.log").open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "airflow", *command],
            env=variables,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        yield process
    finally:
        try:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_STOP_SECONDS)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _pause(folder: Path, processes: Mapping[str, subprocess.Popen[bytes]]) -> None:
    """Wait a moment, and fail if one of Airflow's processes has stopped."""
    time.sleep(0.5)
    for name, process in processes.items():
        if process.poll() is not None:
            raise RetryableError(f"Airflow's {name} stopped. Its log is in {folder / name}.log.")


def _answers(port: int) -> bool:
    with closing(http.client.HTTPConnection(_HOST, port, timeout=10)) as connection, suppress(OSError):
        connection.request("GET", "/api/v2/monitor/health")
        return connection.getresponse().status == 200
    return False


COMMANDS: Commands = [RunDemo]
