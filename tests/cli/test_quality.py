"""`dgs quality`."""

import pytest


@pytest.fixture
def check(dgs, tmp_path, airflow_home):
    (tmp_path / "a.csv").write_text("id;land\n1;SE\n2;XX\n")
    (tmp_path / "b.jsonl").write_text('{"code": "SE"}\n')
    rules = b'Rules = [IsPrimaryKey "id", ReferentialIntegrity "land" "lands.code" = 1, RowCount > last()]'
    files = ("--data", tmp_path / "a.csv", "--reference", f"lands={tmp_path}/b.jsonl")
    return lambda *more: dgs("quality", "check", "--rules", "-", *files, *more, stdin=rules)


def test_files_are_checked_without_a_ledger(check):
    result = check("--json").json()
    assert [(each["outcome"], each["metric"]) for each in result["rules"]] == [
        ("Passed", 1),
        ("Failed", 0.5),
        ("Passed", 2),
    ]
    assert (result["score"], "last() is 0" in result["warnings"][0]) == (2 / 3, True)
    low = check("--fail-below", "0.9")
    assert (low.code, "Score: 66.7% (2 of 3 passed)" in low.out) == (1, True)
    assert "no file or folder" in check("--data", "absent.csv").error()


def test_a_ledger_keeps_the_results(check, small_plant):
    assert [check("--json").json()["rules"][2]["outcome"] for _ in range(2)] == ["Passed", "Failed"]


def test_parse_gives_line_and_column(dgs):
    assert "1 rule, 0 analyzers" in dgs("quality", "parse", "-", stdin="Rules = [RowCount > 0]".encode("utf-8-sig")).out
    assert "Line 2, column 3" in dgs("quality", "parse", "-", stdin=b"Rules = [\n  Rowcount > 0]").error()
