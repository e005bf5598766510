"""Run the example in docs/guides/quality.md, and look at its result on the page."""

import os

from airflow.api_fastapi.app import create_app

from airflow_provider_dgs.example_dags import shop_data
from tests.support.pages import assert_shown, blocks, logged, run_code, run_commands
from tests.support.web import client_for, got, text_of


def test_the_commands_print_what_the_page_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for suffix in ("csv", "dqdl"):
        (tmp_path / f"orders.{suffix}").write_text(*blocks("docs/guides/quality.md", suffix))
    run_commands("docs/guides/quality.md")
    assert capsys.readouterr().out.split() == blocks("docs/guides/quality.md", "text")[0].split()


def test_the_example_passes_and_then_fails_for_bad_rows(site):
    shop_data.create()
    viewer, code = client_for(create_app("core"), "viewer"), blocks("docs/guides/quality.md", "python")[0]
    assert "No quality check has run yet" in text_of(viewer.get("/dgs/quality"))
    run_code(site, code)
    site.shop.run("DELETE FROM orders WHERE id = 1001", "UPDATE orders SET total = 0 WHERE id < 1010")
    run_code(site, code, expect="failed")
    assert [each["score"] for each in got(viewer, "/quality", entity="database=shop,table=orders")["entries"]] == [
        0.5,
        1,
    ]
    assert "2 of 4 passed" in text_of(viewer.get("/dgs/quality"))
    assert "dq_class DQ_LT_50" in text_of(viewer.get("/dgs/catalog/entry?entity=database=shop,table=orders"))


def test_a_repeated_file_is_refused_and_the_next_is_loaded(new_site, tmp_path, capsys):
    site, page = new_site("sqlite"), "docs/guides/quality.md"
    code = blocks(page, "python")[1].replace("/data/inbox", str(inbox := tmp_path / "inbox"))
    inbox.mkdir()
    for day in (1, 2):
        (inbox / f"leads_{day}.csv").write_text("id,email\n1,kit@example.test\n")
    os.utime(inbox / "leads_1.csv", (0, 0))
    run_code(site, code.replace("ds }}", "2 }}"), expect="failed")
    assert_shown(page, logged(capsys.readouterr().out), block=1, in_order=False)
    (inbox / "leads_3.csv").write_text("id,email\n2,ada@example.test\n")
    run_code(site, code.replace("ds }}", "3 }}"))
    assert site.warehouse.column("leads", "email") == ["ada@example.test"]
