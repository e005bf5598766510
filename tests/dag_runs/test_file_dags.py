"""Files in real DAG runs, through an `aws` connection."""

import json

import pytest
from airflow.sdk import ObjectStoragePath, task

from airflow_provider_dgs import Files
from airflow_provider_dgs.hooks import connections
from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.operators import DgsReaderOperator, DgsWriterOperator
from tests.support.files import InBucket, OnDisk


@pytest.mark.extended
def test_files_are_erased_across_dags_and_leave_no_side_copy(new_site, new_bucket, tmp_path, capfd):
    lake, staging, disk = InBucket(new_bucket(versioned=True)), InBucket(new_bucket()), OnDisk(tmp_path / "files")
    site = new_site("sqlite", staging_url=f"s3://lake@{staging.bucket.name}/staging")
    site.connect("lake", lake.bucket.connection())
    disk.put("people.csv", "id,email\n1,marker@example.test\n2,kit@example.test\n")

    with site.dag() as load:
        people = DgsReaderOperator(task_id="read", source=disk.files("people.csv"), subjects={"email": "email"})
        target = Files(f"{lake.url}/{{{{ 'people' }}}}/", conn_id="lake", format="jsonl", key="email")
        DgsWriterOperator(task_id="write", items=people.output, target=target)

    with site.dag() as send:

        @task.dgs_transform
        def letter(item):
            return {"path": f"{item['email']}/letter.txt", "content": f"Dear {item['email']}"}

        stored = DgsReaderOperator(
            task_id="read", source=Files(ObjectStoragePath(f"{lake.url}/people", conn_id="lake"))
        )
        DgsWriterOperator(task_id="write", items=letter(stored.output), target=lake.files("letters/", format="bytes"))

    site.run(load)
    site.run(send)
    assert len(lake.names()) == 3
    assert staging.names()
    site.ledger().erase({"email": "marker@example.test"})

    site.connect("lake", lake.bucket.connection(password="wrong"))
    site.maintain(expect="failed")
    assert lake.holds("marker")
    site.connect("lake", lake.bucket.connection())
    site.maintain()
    assert lake.names() == ["letters/kit@example.test/letter.txt", "people/part-00000.dgs.jsonl"]
    assert lake.rows("people") == [{"id": "2", "email": "kit@example.test"}]
    assert not lake.holds("marker")
    assert not staging.holds("marker")
    assert "marker@" not in "".join(capfd.readouterr())
    for database in (site.home / "airflow.db", site.ledger_database.url.database):
        with open(database, "rb") as file:
            assert b"marker@" not in file.read()

    with site.ledger()._work.ledger._db.write() as tx:
        tx.run("UPDATE dgs_batches SET expires_at = 0")
    site.maintain()
    assert staging.names() == []


def test_a_bad_connection_is_refused_before_any_client_is_made(new_site, monkeypatch):
    site = new_site("sqlite")
    monkeypatch.setattr("airflow.sdk.io.attach", lambda *_: pytest.fail("no file system may be made"))
    monkeypatch.setattr(connections, "ObjectStoragePath", lambda *_, **__: pytest.fail("no path may be made"))
    with pytest.raises(RetryableError, match="'absent' is not defined"):
        AirflowConnections().path("s3://bucket/", "absent")
    site.connect("other", json.dumps({"conn_type": "postgres"}))
    with pytest.raises(InvalidError, match="needs 'aws'"):
        AirflowConnections().path("s3://other@bucket/")
    monkeypatch.setattr(connections, "find_spec", lambda name: None)
    with pytest.raises(InvalidError, match=r"pip install 'airflow-provider-dgs\[s3\]'"):
        AirflowConnections().path("s3://bucket/", "other")


def test_an_unknown_scheme_is_refused(airflow_home):
    with pytest.raises(InvalidError, match="no file system for nowhere://"):
        AirflowConnections().path("nowhere://bucket/")
