"""`dgs doctor`."""

import json
import shutil
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest
import sqlalchemy as sa

from airflow_provider_dgs import Files, NewItem
from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.ledger.items import lineage, statuses
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import RetryableError
from tests.support import tracking
from tests.support.interruptions import kill
from tests.support.rig import settings_for
from tests.support.services import SHELVES, Service, Shelf
from tests.support.writing import named, put, revoke, stage

KEY = "kit@example.test"


@pytest.fixture
def doctor(dgs):
    """The checks that are not ok, each as its status and its text."""

    def run(*flags):
        result = dgs("doctor", "--json", *flags)
        report = json.loads(result.out)
        assert KEY not in result.out + result.err
        is_ill = any(check["status"] == "problem" for check in report["checks"])
        assert (result.code, report["healthy"]) == (int(is_ill), not is_ill)
        return {
            check["name"]: " ".join([check["status"], *(f"{f['message']} {f['next_step']}" for f in check["findings"])])
            for check in report["checks"]
            if check["status"] != "ok"
        }

    return run


def only(found, name, status="problem"):
    assert (list(found), found[name].split()[0]) == ([name], status), found
    return found[name]


def contents(database):
    schema = "datagovernancesystem" if database.kind == "postgresql" else "main"
    with database.engine().connect() as connection:
        tables = sa.inspect(connection).get_table_names(schema)
    return {table: sorted(map(repr, database.run(f"SELECT * FROM {schema}.{table}"))) for table in tables}


def test_a_sound_ledger_passes(plant, dgs, doctor):
    revoke(plant, put(plant, named(KEY, "b"))[0])
    assert doctor() == {}
    text = dgs("doctor")
    assert (text.code, text.out.count("  ok  "), "Nothing needs attention." in text.out) == (0, 14, True)


@pytest.mark.extended
@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_an_empty_ledger_gets_no_file_schema_or_secret(kind, airflow_home, new_database, monkeypatch, dgs, doctor):
    ledger = new_database(kind)
    monkeypatch.setenv("AIRFLOW_CONN_DGS_DEFAULT", ledger.connection("dgs"))
    if kind == "sqlite":
        assert "There is no file" in doctor()["connection"]
        assert not Path(ledger.url.database).exists()
        Path(ledger.url.database).touch()
    found = doctor()
    assert "dgs db migrate" in found.pop("schema")
    assert (set(found.values()), len(found), contents(ledger)) == ({"skipped"}, 12, {})
    assert "skipped  deletions (needs the schema)" in dgs("doctor").out

    (db := Ledger(settings_for(ledger), unlock=False)).setup.migrate()
    db.close()
    before = contents(ledger)
    assert "no secret yet" in only(doctor(), "secret", "note")
    assert contents(ledger) == before != {}


def test_a_bad_connection_version_or_secret_is_a_finding(new_plant, monkeypatch, doctor):
    plant = new_plant("postgresql", "sqlite")
    found = doctor("--conn-id", "absent")
    assert ("is not defined" in found["connection"], found["schema"]) == (True, "skipped")
    elsewhere = {**json.loads(plant.ledger_database.connection("dgs")), "schema": "no_such_database"}
    monkeypatch.setenv("AIRFLOW_CONN_ELSEWHERE", json.dumps(elsewhere))
    assert "Correct the ledger's connection" in doctor("--conn-id", "elsewhere")["connection"]

    monkeypatch.setenv("AIRFLOW_CONN_OTHER", plant.ledger_database.connection("dgs", subject_secret=KEY))
    assert "another subject_secret" in only(doctor("--conn-id", "other"), "secret")
    for version, step in (("0001", "dgs db migrate"), ("9999", "Upgrade airflow-provider-dgs")):
        plant.sql("UPDATE dgs_version SET version_num = :version", version=version)
        assert step in doctor()["schema"]


def test_a_killed_writer_is_a_problem_once_its_lease_is_over(plant, doctor):
    handle = stage(plant, named(KEY, "b"))
    kill(lambda: plant.write(handle, "t", run="monday"), "write.confirm")
    assert doctor() == {}
    plant.lapse_leases()
    before = contents(plant.ledger_database)
    assert "(run 'monday') is past its lease, and has not confirmed 2 copies" in only(doctor(), "writes")
    assert contents(plant.ledger_database) == before

    put(plant, named("c"))
    assert "ended without confirming 2 copies" in only(doctor(), "writes", "note")
    plant.write(handle, "t", run="monday")
    assert doctor() == {}


def test_an_external_cannot_be_checked_but_its_stuck_copies_show(small_plant, doctor):
    def stop(rows):
        raise RetryableError("Out of order.")

    service = Service(small_plant)
    revoke(small_plant, *service.write(named(KEY)))
    assert "cannot be checked" in only(doctor(), "resources", "note")
    assert "Run its own @task.dgs_deleter" in doctor("--overdue-hours", 0)["deletions"]
    with pytest.raises(RetryableError):
        service.write(named("b", "c"), stop)
    assert doctor()["unaccounted"].startswith("problem Task 'push' of DAG 'dag' left 2 copies in external:crm")


def test_a_tracked_run_that_lapsed_or_failed_shows(small_plant, doctor):
    plant = tracking.load_people(small_plant)
    tracking.begin(plant)
    assert doctor() == {}
    tracking.lapse(plant)
    assert "has stopped" in only(doctor(), "tracked_runs", "note")
    assert "has stopped" in only(doctor("--overdue-hours", 0), "tracked_runs")
    plant.warehouse.run("DROP TABLE b")
    maintenance.get_revoked(plant.work(), None)
    assert "dgs runs abandon 1" in only(doctor(), "tracked_runs")


def test_an_interrupted_cascade_and_a_late_expiry_show_until_maintenance(plant, doctor, monkeypatch):
    monkeypatch.setattr(lineage, "_LEVELS", 0)
    ledger = plant.ledger()
    (parent,) = ledger.register([NewItem()])
    ledger.register([NewItem(parents=[parent]), NewItem(expires_at=datetime.now(timezone.utc) + timedelta(hours=1))])
    kill(lambda: revoke(plant, parent), "cascade.finish")
    assert "has yet to reach 1 item" in only(doctor(), "cascades", "note")

    plant.sql("UPDATE dgs_revocations SET at = at - 86400")
    plant.sql("UPDATE dgs_item_states SET expires_at = expires_at - 4 * 3600")
    only(doctor(), "cascades")
    assert "over 2 h late for 1 item" in doctor("--overdue-hours", 2)["expiries"]
    plant.delete()
    assert doctor("--overdue-hours", 0) == {}


def test_an_erasure_that_stopped_while_searching_shows_until_maintenance(plant, doctor):
    kill(lambda: plant.ledger().erase({"email": KEY}), "subjects.find")
    assert "has yet to find its subjects' items" in only(doctor(), "cascades", "note")
    plant.delete()
    assert doctor() == {}


@pytest.mark.extended
def test_a_deletion_is_overdue_by_the_time_of_its_own_revocation(plant, doctor, monkeypatch):
    monkeypatch.setattr(statuses, "STEP", 2)
    ids = put(plant, named(KEY, *"bcdefg"))
    revoke(plant, ids[1], ids[4])
    plant.sql("UPDATE dgs_item_states SET revoked_at = revoked_at - 25 * 3600")
    revoke(plant, ids[0], ids[2], ids[4])
    revoke(plant, ids[5], ids[6])
    text = only(doctor(), "deletions")
    assert f"over 24 h late for 2 items (id {ids[1]}, {ids[4]})" in text
    assert ".t has 2 copies of those items" in text
    assert doctor("--overdue-hours", 26) == {}
    plant.delete()
    assert doctor("--overdue-hours", 0) == {}


@pytest.mark.parametrize("hours", ["-1", "nan", "inf"])
def test_the_threshold_is_checked(hours, dgs):
    assert "0 or more" in dgs("doctor", "--overdue-hours", hours).error()


@pytest.mark.extended
def test_tables_are_opened_as_their_deleter_would(plant, new_database, dgs, doctor):
    for name in ("t", "u"):
        put(plant, named(KEY), name)
    plant.warehouse.run("ALTER TABLE t RENAME TO moved")
    text = only(doctor(), "resources")
    assert ("is missing" in text, "dgs resources rebind 1" in text, "Resource 2" in text) == (True, True, False)
    printed = dgs("doctor")
    assert (printed.code, "PROBLEM  resources" in printed.out, "Next: If it moved" in printed.out) == (1, True, True)

    plant.warehouse.run("CREATE TABLE t (id text, name text)")
    assert "would pass for deleted" in only(doctor(), "resources")
    plant.connect("warehouse", new_database(plant.warehouse.kind)).run("CREATE TABLE t (id text, name text)")
    assert only(doctor(), "resources").count("now leads to") == 2


def test_files_and_plug_ins_are_opened_too(small_plant, shelf, tmp_path, doctor, monkeypatch):
    out = tmp_path / "out"
    put(small_plant, named(KEY), Files(out / "a.csv", key="id"))
    put(small_plant, [{"path": KEY, "content": "x"}], Files(out / "letters", format="bytes"))
    put(small_plant, [{"id": KEY}], shelf)
    assert doctor() == {}

    with monkeypatch.context() as patch:
        patch.setattr(Shelf, "exists", lambda self, keys: {}[keys[0]])
        assert "KeyError was raised" in only(doctor(), "resources")
    shutil.rmtree(out)
    SHELVES["shelf"].unlink()
    text = only(doctor(), "resources")
    assert [part for part in ("The file is missing", "The folder is missing", "Resource 3") if part not in text] == []
    assert not out.exists()
