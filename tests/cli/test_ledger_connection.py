"""The connection that `dgs init` makes, and one whose path is mistyped."""

import json
import sqlite3
from contextlib import closing

import pytest
from airflow.api_fastapi.app import create_app

from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.provider_info import form_defaults
from tests.support.dags import add_people, copy_dag
from tests.support.web import client_for, text_of


@pytest.fixture(scope="module")
def admin(airflow_home):
    return client_for(create_app("core"), "admin")


def test_the_form_has_every_extra_and_saving_it_loses_none(admin, tmp_path):
    main(["init", "--conn-id", "formed", "--path", str(tmp_path / "a ?#%41.db")])
    before = DgsHook("formed").test_connection()
    shown = admin.get("/api/v2/connections/formed").json()
    extras = json.loads(shown["extra"])
    assert extras == form_defaults() | {"backend": "sqlite", "subject_secret": "***", "certificate_private_key": "***"}
    admin.patch("/api/v2/connections/formed", json={**shown, "description": "saved"}).raise_for_status()
    assert (DgsHook("formed").test_connection(), before[0]) == (before, True)
    assert (tmp_path / "a ?#%41.db").stat().st_size
    admin.delete("/api/v2/connections/formed").raise_for_status()


@pytest.mark.parametrize("there", ["nothing", "an empty file", "another database"])
def test_a_mistyped_path_gets_no_ledger(new_site, admin, tmp_path, there):
    site = add_people(new_site("sqlite"))
    (folder := tmp_path / "typo").mkdir()
    if there != "nothing":
        with closing(sqlite3.connect(folder / "leger.db")) as database:
            database.execute("CREATE TABLE mine (id)" if there == "another database" else "SELECT 1")
    before = {each: each.read_bytes() for each in folder.iterdir()}
    connection = {**json.loads(site.ledger_database.connection("dgs")), "host": str(folder / "leger.db")}
    site.connect("dgs_default", json.dumps(connection))

    works, message = DgsHook().test_connection()
    assert (works, "Correct the host" in message) == (False, True)
    assert "leger.db" in text_of(admin.get("/dgs/catalog"), 503)
    for command in (["status"], ["erase", "--subject", "email=kit@example.test"]):
        with pytest.raises(SystemExit, match="Correct the host"):
            main(command)
    with pytest.raises(SystemExit):
        main(["doctor"])
    if there == "nothing":
        site.run(copy_dag(site), expect="failed")
    assert {each: each.read_bytes() for each in folder.iterdir()} == before

    main(["init"])
    assert DgsHook().test_connection()[0]
