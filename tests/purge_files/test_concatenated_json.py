"""JSON objects with no line end between them, as Firehose writes them."""

import gzip
import json

import pytest

from airflow_provider_dgs.formats import text_streams
from airflow_provider_dgs.model.errors import InvalidError


def events(*guests, gap=""):
    return gap.join(json.dumps({"guest": each, "note": 'é}{"guest":7}\\'}, ensure_ascii=False) for each in guests)


@pytest.mark.parametrize("gap", ["", " ", "\ufeff"])
@pytest.mark.parametrize("name", ["stream-1-2024-01-31-00-00-00-5e1f", "events.json", "events.gz"])
def test_the_others_keep_their_bytes(lake, name, gap):
    is_zipped, data = name.endswith(".gz"), events(8, 7, 9, 7, gap=gap).encode()
    lake.put(name, gzip.compress(data) if is_zipped else data)
    assert lake.purge([7]).rows_removed == 2
    assert (gzip.decompress(lake.get(name)) if is_zipped else lake.get(name)).decode() == events(8, 9, gap=gap)


@pytest.mark.parametrize("block_bytes", [7, 4096])
def test_lines_stay_apart(disk, monkeypatch, block_bytes):
    monkeypatch.setattr(text_streams, "BLOCK_BYTES", block_bytes)
    disk.put("a.jsonl", f"{events(8, 7)}\n{events(7)}\n{events(7, 9)}\n")
    disk.purge([7])
    assert disk.get("a.jsonl").decode() == f"{events(8)}\n{events(9)}\n"


@pytest.fixture
def small_limits(monkeypatch):
    """A block ends at every possible place in an object, and the file is far longer than a row may be."""
    monkeypatch.setattr(text_streams, "BLOCK_BYTES", 53)
    monkeypatch.setattr(text_streams, "MAX_RECORD", 200)


@pytest.mark.extended
@pytest.mark.usefixtures("small_limits")
def test_a_file_may_be_longer_than_the_longest_row(disk):
    disk.put("stream", events(*range(300)))
    assert disk.purge([0, 7, 299]).rows_removed == 3
    assert disk.get("stream").decode() == events(*(each for each in range(1, 299) if each != 7))


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize("text", [events(7, 8)[:-1], events(*range(9)) + '{"guest" 7}' + events(*range(99))])
def test_a_broken_object_is_an_error_and_changes_nothing(disk, text):
    disk.put("stream", text)
    with pytest.raises(InvalidError, match="line 1: this is not valid JSON"):
        disk.purge([7])
    assert disk.get("stream").decode() == text
