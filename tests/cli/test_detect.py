"""`dgs detect`."""

import sys

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.sensitivity.detection import detect
from tests.support.dags import add_people


def test_a_file_is_judged_without_a_ledger_or_duckdb(dgs, tmp_path, airflow_home, monkeypatch):
    monkeypatch.setitem(sys.modules, "duckdb", None)
    (file := tmp_path / "a.csv").write_text("healthy;c1;note;unused\nyes;a@example.test;Ruf an: +49 30 901820;\n")
    found = dgs("detect", file, "--json")
    assert found.json() == {"healthy": [], "c1": ["email"], "note": ["phone"], "unused": []}
    shown = dgs("detect", file)
    assert ["c1", "email"] in [line.split() for line in shown.out.splitlines()]
    assert "no values to judge, or unreadable ones, in 'unused'" in shown.err
    assert "no file or folder" in dgs("detect", tmp_path / "absent.csv").error()


def test_coverage_shows_what_was_detected(small_plant, dgs):
    detect(add_people(small_plant).work(), SqlTable("shop", "people"))
    shown = " ".join(dgs("catalog", "coverage").out.split())
    assert "email (found: email)" in shown
    assert "suggested tags: email subject:email" in shown


def test_a_reference_has_an_encoding_of_its_own(dgs, tmp_path, airflow_home):
    for name, encoding in (("data", "utf-8"), ("known", "cp1250")):
        (tmp_path / f"{name}.csv").write_text("name\nŁukasz\n", encoding)
    check = ["quality", "check", "--rules", "-", "--data", tmp_path / "data.csv"]
    check += ["--reference", f"known={tmp_path / 'known.csv'}", "--json"]
    rules = b'Rules = [ReferentialIntegrity "name" "known.name" = 1]'
    assert "--reference-encoding" in dgs(*check, stdin=rules).error()
    assert dgs(*check, "--reference-encoding", "cp1250", stdin=rules).json()["score"] == 1


def test_a_doubtful_file_is_read_with_the_flag_that_the_error_names(dgs, tmp_path, airflow_home):
    (file := tmp_path / "export.dat").write_bytes(
        "\n".join(["who,,what", "фамилия,n,m", "Иванов,1,2"]).encode("cp1251")
    )
    flags = []
    for flag, value in (("--format", "csv"), ("--encoding", "cp1251"), ("--header-line", 2)):
        assert flag in dgs("detect", file, *flags).error()
        flags += [flag, value]
    assert dgs("detect", file, *flags, "--json").json() == {"фамилия": ["person_name"], "n": [], "m": []}
    checked = dgs("quality", "check", "--rules", "-", "--data", file, *flags, "--json", stdin=b"Rules = [RowCount = 1]")
    assert checked.json()["score"] == 1
    assert "header_line" in dgs("detect", file, *flags[:-1], 0).error()
    (file := tmp_path / "empty.csv").touch()
    assert "no columns" in dgs("detect", file).err
