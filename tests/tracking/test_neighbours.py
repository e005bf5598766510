"""Readers, the deleter and the command line, while a tracked run is open."""

import json

import pytest

from airflow_provider_dgs import Files, SqlQuery
from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from airflow_provider_dgs.model.errors import RetryableError
from tests.support.tracking import COPY, A, B, begin, lapse, open_runs, tracked
from tests.support.writing import table


@pytest.mark.extended
def test_the_deleter_does_not_take_a_row_whose_key_has_changed_hands_during_the_run(lite):
    lite.warehouse.run("CREATE TABLE c (n bigint, who bigint)")
    how = A, table("c", key="n"), {"who": "id"}
    tracked(lite, "INSERT INTO c VALUES (1, 2)", *how)
    session = begin(lite, *how)
    lite.warehouse.run("DELETE FROM c", "INSERT INTO c VALUES (1, 1), (2, 2)")
    lite.erase(login="kit")
    session.succeeded()
    lite.delete()
    assert lite.warehouse.rows("c") == [(1, 1)]


@pytest.mark.extended
def test_a_reader_does_not_take_unlinked_rows_for_new_data(lite, tmp_path):
    export = tmp_path / "out" / "b.csv"
    sessions = [begin(lite), begin(lite, A, Files(str(export), key="id"))]
    lite.warehouse.run(COPY)
    export.parent.mkdir()
    for path in (export, tmp_path / "other.csv"):
        path.write_text("id,email\n2,kit\n")
    for source in (B, SqlQuery("warehouse", "SELECT * FROM b"), Files(f"{tmp_path}/out/*.csv")):
        with pytest.raises(RetryableError, match="cannot be traced yet"):
            lite.read(source)
    assert lite.read(Files(f"{tmp_path}/other.csv"))["count"] == 1
    for session in sessions:
        session.succeeded()
    handle = lite.read(B)
    lite.erase(login="kit")
    assert [row["id"] for row in lite.items(handle)] == [1, 3]


def test_a_run_is_abandoned_from_the_command_line(lite, monkeypatch, capsys):
    monkeypatch.setattr(LedgerAccess, "ledger", lite.core)
    number = begin(lite).run.id
    lite.warehouse.run("DROP TABLE b")
    lapse(lite)
    lite.delete()
    with pytest.raises(SystemExit, match="Give the run's number"):
        main(["runs", "abandon", "b", "--reason", "dropped"])
    capsys.readouterr()
    main(["runs", "abandon", str(number), "--reason", "dropped", "--json"])
    assert (json.loads(capsys.readouterr().out), open_runs(lite)) == ({"run": number, "items": 3}, [])
