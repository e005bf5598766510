"""The operator, the factory and maintenance, in Airflow."""

import json

import pytest
from airflow.serialization.serialized_objects import DagSerialization

from airflow_provider_dgs import CommitPolicy, DgsError, PurgeTarget, SqlTable
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.maintenance import purge_dag
from airflow_provider_dgs.operators import DgsPurgeOperator
from tests.support.files import OnDisk
from tests.support.purging import ADA, fill, people, table

MARKER = "zq7marker"


@pytest.mark.extended
def test_partitions_are_mapped_tasks_and_the_person_is_left_nowhere(new_site, tmp_path, monkeypatch, capfd):
    site, disk, hook = new_site("sqlite"), OnDisk(tmp_path / "lake"), DgsHook()
    monkeypatch.setenv("AIRFLOW__CORE__MAX_MAP_LENGTH", "4")
    for guest in (MARKER, *"abcdef"):
        disk.put(f"events/x={{{{ y }}}}/guest={guest}/0.csv", f"id\n{guest}\n")
    fill(site.shop, "guests", "id text PRIMARY KEY", MARKER, "a")
    site.shop.run(f"CREATE TRIGGER t BEFORE DELETE ON guests BEGIN SELECT RAISE(ABORT, '{MARKER}'); END")
    targets = [PurgeTarget(disk.files("events/"), subjects={"guest": "guest"}), table("{{ 'guests' }}", guest="id")]
    request = hook.erase({"guest": MARKER}).id

    run = site.run(purge_dag(site.dag().dag_id, targets), expect="failed")
    assert sorted(run.tasks.values()) == ["failed", "success", "success", "success"]
    assert (disk.ids(), hook.certificate(request)["outcome"]) == (list("abcdef"), "incomplete")

    site.shop.run("PRAGMA secure_delete = ON", "DROP TRIGGER t")
    assert site.maintain().xcom("delete", 0)["rows"] == 1
    certificate = hook.certificate(request)
    assert (site.shop.rows("guests"), certificate["outcome"]) == ([("a",)], "complete")
    assert site.maintain().tasks["delete"] == "skipped"

    assert MARKER not in json.dumps(certificate) + "".join(capfd.readouterr())
    files = [path for folder in (site.home, tmp_path) for path in folder.rglob("*") if path.is_file()]
    assert [path for path in files if MARKER in str(path) or MARKER.encode() in path.read_bytes()] == []


def test_the_operator_previews_and_purges(new_site):
    site = new_site("sqlite")
    target = people(site.shop)
    fill(site.shop, "gone", "email text", ADA)
    job = {"targets": target, "id_table": SqlTable("shop", "{{ 'gone' }}"), "id_column": "email"}
    previewing = site.run(purge_dag(site.dag().dag_id, preview="{{ True }}", **job))
    assert (previewing.xcom("purge", 0)["rows"], len(site.shop.rows("people"))) == (1, 3)
    with site.dag() as dag:
        DgsPurgeOperator(task_id="purge", **job)
    assert (site.run(dag).xcom("purge")["rows"], site.shop.column("people", "id")) == (1, [2, 3])


def test_five_run_at_once_unless_told_otherwise_and_each_parse_gives_the_same_dag():
    target = table("t", guest="id")
    policies = CommitPolicy(), CommitPolicy()
    one, other = (purge_dag("same", target, commit_policy=policy) for policy in policies)
    assert DagSerialization.to_dict(one) == DagSerialization.to_dict(other)
    assert (one.fileloc, one.get_task("purge").max_active_tis_per_dagrun) == (__file__, 5)
    assert purge_dag("two", target, parallel=2).get_task("purge").max_active_tis_per_dagrun == 2
    with pytest.raises(DgsError, match="at least 1"):
        purge_dag("none", target, parallel=0)
