"""JSON whose keys are people's data."""

import json

import pytest

from airflow_provider_dgs import Files
from airflow_provider_dgs.model.entities import looks_personal
from tests.support.catalogs import MASK
from tests.support.filters import run_filter

KEYS = ["kit@example.test", "+31 6 1234 5678", "(415) 555-0132", "0b9f6c1e-52a7-4c0e-9d55-0e6f1a2b3c4d"]
TABLES = ("entities", "terms", "changes", "edges")


@pytest.fixture
def lake(tmp_path):
    (folder := tmp_path.resolve() / "lake").mkdir()
    (folder / "in.jsonl").write_text("".join(json.dumps({"id": n, key: "seen"}) + "\n" for n, key in enumerate(KEYS)))
    return folder


def copied_and_masked(rig, lake):
    rig.write(rig.transform(dict, rig.read(Files(lake / "in.jsonl"))), Files(lake / "out.jsonl", key=["id"]))
    return rig.items(run_filter(rig, rig.read(Files(lake / "out.jsonl")), {**MASK, "filterID": "f"}))


@pytest.mark.extended
def test_they_stay_out_of_the_catalog_and_their_tags_still_act(small, notes, lake):
    notes.tag(f"file={lake}/in.jsonl", "pii")
    assert [row[key] for row, key in zip(copied_and_masked(small, lake), KEYS, strict=True)] == ["x"] * 4
    kept = str([small.sql(f"SELECT * FROM dgs_catalog_{table}") for table in TABLES])
    assert "field=(personal keys)" in kept
    assert [part for part in ("kit@", "1234 5678", "555-0132", "0b9f6c1e") if part in kept] == []


def test_a_user_can_still_tag_such_a_name(small, notes, lake):
    notes.tag(f"file={lake}/in.jsonl,field={KEYS[3]}", "pii")
    assert copied_and_masked(small, lake)[3][KEYS[3]] == "x"


@pytest.mark.parametrize("name", ["2024-01-31", "20240131", "2024-01-31 10", "q_123456789", "@type", "a@b", "12.5"])
def test_ordinary_names_are_kept(name):
    assert not looks_personal(name)
