"""The benchmarks at tiny sizes. Each fails by itself if its result is wrong; no figure is judged here."""

import importlib
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa
import pytest
import servers

from airflow_provider_dgs.context_ledger import ContextLedger

pytestmark = pytest.mark.extended


@pytest.fixture
def run(postgres_url, monkeypatch, capsys):
    monkeypatch.setenv(servers.POSTGRES_URL_VARIABLE, postgres_url)
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")

    def run(command):
        monkeypatch.setattr(sys, "argv", command.split())
        importlib.import_module(sys.argv[0]).main()
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("erasure --small 105 --large 300 --tiny-runs 8 --people 1", "after the tiny runs"),
        ("scale --loads 40 60 --upsert 5 --repeat 2 --people 2 --keys uuid --prune", "that at 40"),
        ("pipeline --rows 300 --repeat 1 --only reload-few reload-all --keys uuid", "reload-all"),
        (f"upgrade --rows 300 {Path(__file__).parents[2]}", "bytes a row"),
        ("expiry --items 200 --chunk 5 --chunks-per-task 2", "The writer's longest gap"),
        ("deletion --rows 200 --delete 20 --repeat 1", "DELETE with BETWEEN"),
        ("listing --few 2 --many 6 --repeat 1", "The long list takes"),
        ("inspection --tables 2 --rows 200 --people 3 --phones", "Inspection by hash"),
        ("lineage --depth 10 --width 20", "all/tenth"),
        ("reloads --rows 50 --days 5", "From day 4 to day 5"),
        ("pages --rows 60 --loads 1 --requests 3 --repeat 1", "The slowest answer"),
        ("search --entities 300 --repeat 1", "The slowest search"),
        ("quality --rows 300 --repeat 1", "Parquet"),
        ("parsing --rounds 1", "parsing both DAGs"),
        ("filter --rows 500 --repeat 1", "with ledger"),
        ("csv_reading --megabytes 1 --only format rewrite", "rewrite"),
        ("purge --rows 400 --files 4 --partitions 2 --ids 10 --repeat 1 --cases few --only purger", "purger"),
        ("lakehouse --rows 400 --files 4 --people 10", "times as long as PyIceberg"),
        ("purge_tables --small 20 --large 40 --people 2 --repeat 1", "The peak of memory"),
        ("access_request --small 300 --large 600 --repeat 1", "The peak of memory"),
        ("purge_models --models 10 --customers 20 --people 2 --repeat 1", "The peak of memory"),
    ],
)
def test_a_benchmark_runs_to_its_end(run, command, ending):
    assert ending in run(command).splitlines()[-1]


def test_detection_is_scored_by_its_labels(run, monkeypatch):
    """The labelled sets need packages that the suite does not install."""
    rows = pa.table({name: ["kit@example.test"] for name in "abc"} | {"d": ["fine"], "e": ["fine"], "phone": [5550188]})
    labels = {"a": "email", "c": "doubtful", "d": "address", "e": "mentions", "phone": "phone"}
    samples = [importlib.import_module("labelled.samples").Sample("one", rows, labels)]
    monkeypatch.setitem(sys.modules, "labelled.second", SimpleNamespace(published=list, made=samples.copy))
    assert re.findall(r"\d+/\d+", run("detection").splitlines()[-1]) == ["2/3", "2/3", "1/2", "1/3"]


def test_a_benchmark_fails_if_the_work_was_not_done(run, monkeypatch):
    monkeypatch.setattr(ContextLedger, "revoked_items", lambda self: [])
    with pytest.raises(SystemExit, match=r"Wrong result\. chain, marked deleted"):
        run("lineage --depth 10 --only chain")


def test_deletion_is_judged_in_the_target(run, monkeypatch):
    deletion = importlib.import_module("deletion")
    delete = deletion.delete

    def delete_one_too_many(work, items):
        delete(work, items)
        work.connections.unchecked.sql.execute("DELETE FROM target WHERE id = 1")

    monkeypatch.setattr(deletion, "delete", delete_one_too_many)
    with pytest.raises(SystemExit, match="the target and its twin differ: 1,"):
        run("deletion --rows 20 --delete 2 --repeat 1 --only range")
