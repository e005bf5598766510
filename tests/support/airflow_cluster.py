"""A real Airflow on loopback: API server, scheduler and DAG processor, whose tasks are processes with log files."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx

_PATIENCE_SECONDS = 400


def environment_for(home, **variables):
    """For a process with an Airflow home of its own."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("AIRFLOW", "_AIRFLOW", "PG"))}
    path = os.pathsep.join([str(Path(sys.executable).parent), kept.get("PATH", os.defpath)])
    return kept | {"PATH": path, "AIRFLOW_HOME": str(home), "AIRFLOW__CORE__LOAD_EXAMPLES": "False"} | variables


class Cluster:
    def __init__(self, home, database, variables):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self._port = probe.getsockname()[1]
        url = f"http://127.0.0.1:{self._port}"
        settings = {
            "DATABASE__SQL_ALCHEMY_CONN": database.url.render_as_string(hide_password=False),
            "API__BASE_URL": url,
            "API_AUTH__JWT_SECRET": uuid.uuid4().hex * 2,
            "CORE__EXECUTION_API_SERVER_URL": f"{url}/execution/",
            "CORE__EXECUTOR": "LocalExecutor",
            "CORE__PARALLELISM": "2",
            "CORE__DAGS_ARE_PAUSED_AT_CREATION": "False",
            "CORE__DAGBAG_IMPORT_TIMEOUT": str(_PATIENCE_SECONDS),
            "CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS": "True",
            "CORE__TEST_CONNECTION": "Enabled",
            "DAG_PROCESSOR__DAG_FILE_PROCESSOR_TIMEOUT": str(_PATIENCE_SECONDS),
            "DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "3600",
            "WORKERS__EXECUTION_API_TIMEOUT": "60",
        }
        self.home, self.database = home, database
        self.api = httpx.Client(base_url=url, timeout=_PATIENCE_SECONDS, trust_env=False)
        self._environment = environment_for(home, **variables, **{f"AIRFLOW__{k}": v for k, v in settings.items()})
        self._processes = {}

    def airflow(self, *arguments):
        """Run a command, and return what it printed."""
        done = subprocess.run(
            ["airflow", *arguments], env=self._environment, capture_output=True, text=True, timeout=_PATIENCE_SECONDS
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def running(self):
        self.airflow("db", "migrate")
        with ExitStack() as stack:
            stack.callback(self.api.close)
            stack.enter_context(self._serve("api-server", "--host", "127.0.0.1", "--port", str(self._port)))
            stack.enter_context(self._serve("scheduler", "--skip-serve-logs"))
            stack.enter_context(self._serve("dag-processor"))
            self.api.headers["Authorization"] = f"Bearer {self.wait_for('the API server', self._token)}"
            yield self

    def _token(self):
        with suppress(httpx.TransportError):
            return self.api.get("/auth/token").json()["access_token"]

    @contextmanager
    def _serve(self, name, *arguments):
        with (self.home / f"{name}.out").open("wb") as output:
            self._processes[name] = process = subprocess.Popen(
                ["airflow", name, *arguments],
                env=self._environment,
                cwd=self.home,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def wait_for(self, what, look):
        """Poll until `look` gives something. The processes offer nothing to block on."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (found := look()):
            for name, process in self._processes.items():
                assert process.poll() is None, (self.home / f"{name}.out").read_text()[-4000:]
            assert not self.database.rows("import_error", "stacktrace")
            assert time.monotonic() < deadline, f"Gave up waiting for {what}."
            time.sleep(0.25)
        return found

    def start(self, dag_id):
        self.wait_for(f"the DAG {dag_id}", lambda: dag_id in self.database.column("serialized_dag", "dag_id"))
        response = self.api.post(f"/api/v2/dags/{dag_id}/dagRuns", json={"logical_date": None})
        return response.raise_for_status().json()["dag_run_id"]

    def finish(self, dag_id, run_id):
        """Wait for a run to end, and return its state."""
        ended = f"dag_run WHERE dag_id = '{dag_id}' AND run_id = '{run_id}' AND state IN ('success', 'failed')"
        return self.wait_for(f"the end of {dag_id}", lambda: self.database.column(ended, "state"))[0]

    def run(self, dag_id):
        return self.finish(dag_id, self.start(dag_id))

    def tasks(self, dag_id):
        """For a DAG that ran once: each task's state and number of tries."""
        rows = self.database.rows(f"task_instance WHERE dag_id = '{dag_id}'", "task_id, state, try_number")
        return {name: (state, tries) for name, state, tries in rows}

    def log(self, dag_id, task_id):
        """A task's log records, from all of its runs and tries."""
        files = sorted(self.home.glob(f"logs/dag_id={dag_id}/*/task_id={task_id}/**/*.log"))
        return [json.loads(line) for file in files for line in file.read_text().splitlines()]
