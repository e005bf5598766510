import io
import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from cluster import environment_for

from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.stores.services.kinds import GROUP
from tests.support.homes import copy_metadata
from tests.support.services import new_shelf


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
        copy_metadata(self._migrated, self.home)

    def __call__(self, *command, stdin="", **variables):
        environment = environment_for(self.home, **variables)
        done = subprocess.run(
            command, cwd=self.folder, env=environment, input=stdin, capture_output=True, text=True, timeout=300
        )
        return Result(done.returncode, done.stdout, done.stderr)


@pytest.fixture
def shell(tmp_path, airflow_home):
    return Shell(tmp_path.resolve(), airflow_home)


@pytest.fixture
def new_plant(airflow_home, new_rig, monkeypatch):
    """Makes a rig whose ledger and stores `dgs` reaches too. `connect` points a connection somewhere, for both."""

    def make(ledger, stores=None):
        rig = new_rig(ledger, stores)

        def connect(conn_id, database):
            rig.databases[conn_id] = database
            monkeypatch.setenv(f"AIRFLOW_CONN_{conn_id.upper()}", database.connection())
            return database

        monkeypatch.setenv("AIRFLOW_CONN_DGS_DEFAULT", rig.ledger_database.connection("dgs"))
        connect("warehouse", rig.warehouse)
        rig.connect = connect
        return rig

    return make


@pytest.fixture(params=["postgresql", "sqlite"])
def plant(request, new_plant):
    return new_plant(request.param)


@pytest.fixture
def small_plant(new_plant):
    """For when the kind of database makes no difference."""
    return new_plant("sqlite")


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """A plug-in's resource."""
    folder = tmp_path / "site-packages" / "shelf-1.dist-info"
    folder.mkdir(parents=True)
    (folder / "METADATA").write_text("Metadata-Version: 2.1\nName: shelf\nVersion: 1\n")
    (folder / "entry_points.txt").write_text(f"[{GROUP}]\nshelf = tests.support.services:Shelf\n")
    monkeypatch.syspath_prepend(folder.parent)
    return new_shelf(tmp_path / "shelf.db")
