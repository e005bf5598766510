"""What DuckDB cannot keep in memory."""

import os
import tempfile

import pyarrow as pa
import pytest

from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.quality import duck
from airflow_provider_dgs.quality.duck import Spill

ROWS, STEP = 600_000, 20_000


def people():
    for start in range(0, ROWS, STEP):
        yield pa.table({"email": [f"person-{number:0100}@example.test" for number in range(start, start + STEP)]})
    yield pa.table({"email": [letter * 600_000 for letter in "abc"]})


@pytest.fixture(autouse=True)
def little_memory(monkeypatch, tmp_path):
    monkeypatch.setattr(duck, "_MEMORY", "64MB")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def test_spilled_rows_are_read_back_and_no_file_with_a_name_ever_has_them(monkeypatch, tmp_path):
    written, named, write_at = [], set(), Spill.write_at

    def watched(self, path, start, data):
        write_at(self, path, start, data)
        written.append(len(data))
        named.update(os.listdir(tmp_path))

    monkeypatch.setattr(Spill, "write_at", watched)
    with duck.opened() as engine:
        engine._db.execute("SET threads = 2")
        engine.add_rows("primary", people(), infer=False)
        engine.lock_down()
        sql = f"SELECT count(DISTINCT email), sum(length(email)) FROM {engine.relations['primary'].sql}"
        assert engine._query(sql)[1] == [(ROWS + 3, ROWS * 120 + 1_800_000)]
        assert written
        assert not named
        assert not os.listdir(tmp_path)


def test_a_full_disk_can_be_retried(monkeypatch):
    monkeypatch.setattr(os, "pwrite", lambda *_: 0)
    with pytest.raises(RetryableError, match="free disk space"), duck.opened() as engine:
        engine.add_rows("primary", people(), infer=False)
