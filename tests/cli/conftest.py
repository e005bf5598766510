import io
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest

from airflow_provider_dgs.cli.main import main
from tests.support.airflow_cluster import environment_for


class Result(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    def error(self):
        """The message of a command that refused, as it should: with code 1 and no traceback."""
        assert (self.code, "Traceback" in self.err) == (1, False), self
        return self.err[self.err.index("Error: ") :]


@pytest.fixture
def dgs(capsys, monkeypatch):
    """Runs `dgs` in this process, which is quick."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        capsys.readouterr()
        code = 0
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        return Result(1, out, err + code) if isinstance(code, str) else Result(code, out, err)

    return run


class Shell:
    """Runs commands as processes, in an Airflow home that starts out empty."""

    def __init__(self, folder, migrated_home):
        self.folder, self.home, self._migrated = folder, folder / "home", Path(migrated_home)

    def migrate(self):
        """What `airflow db migrate` would leave, in a fraction of its time."""
        self.home.mkdir(exist_ok=True)
        with (
            closing(sqlite3.connect(self._migrated / "airflow.db")) as source,
            closing(sqlite3.connect(self.home / "airflow.db")) as copy,
        ):
            source.backup(copy)

    def __call__(self, *command, stdin="", **variables):
        environment = environment_for(self.home, **variables)
        done = subprocess.run(
            command, cwd=self.folder, env=environment, input=stdin, capture_output=True, text=True, timeout=300
        )
        return Result(done.returncode, done.stdout, done.stderr)


@pytest.fixture
def shell(tmp_path, airflow_home):
    return Shell(tmp_path.resolve(), airflow_home)
