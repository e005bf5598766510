"""The changelog's upgrade steps work on a ledger that release 0.1.0 stored."""

import re
import shlex
from contextlib import nullcontext, suppress

import pytest

from airflow_provider_dgs.cli.main import main
from tests.stored.archive import World
from tests.support.pages import ROOT, assert_shown, blocks
from tests.support.roles import Roles

PAGE = "CHANGELOG.md"


def test_the_steps_migrate_a_ledger_and_let_the_tasks_role_use_it(
    airflow_home, new_database, new_bucket, tmp_path, monkeypatch, capsys
):
    world = World("postgresql", new_database, new_bucket, tmp_path)
    world.load(ROOT / "tests/stored/0.1.0/postgresql")
    ledger = world.databases["ledger"]
    roles = Roles(ledger)
    role = roles.create("dgs_tasks")
    grants = blocks(PAGE, "sql")[0].replace("dgs_tasks", role)
    ledger.run(f"GRANT USAGE ON SCHEMA datagovernancesystem TO {role}; {grants}")  # on the tables of 0.1.0
    for name in ("shop", "warehouse"):
        monkeypatch.setenv(f"AIRFLOW_CONN_{name.upper()}", world.databases[name].connection())
    monkeypatch.setenv("AIRFLOW_CONN_LAKE", world.area.bucket.connection())
    commands = [shlex.split(line)[1:] for line in "".join(blocks(PAGE, "sh")).splitlines() if line.startswith("dgs ")]

    monkeypatch.setenv("AIRFLOW_CONN_DGS_DEFAULT", ledger.connection("dgs", subject_secret=world.secret))
    main(commands[0])
    assert_shown(PAGE, capsys.readouterr().out)

    as_tasks = roles.connected(role).connection("dgs", subject_secret=world.secret)
    monkeypatch.setenv("AIRFLOW_CONN_DGS_DEFAULT", as_tasks)
    with pytest.raises(SystemExit, match="Grant"):
        main(["findings"])
    ledger.run(grants)
    for command in commands[1:]:
        with suppress(SystemExit) if command == ["doctor"] else nullcontext():  # maintenance is overdue
            main(command)
    printed = capsys.readouterr().out
    assert re.search(r"ok +schema\n +ok +secret", printed)
    assert all(text in printed for text in ("public.leads", "T-1", "No finding is open."))
