"""Run the examples in docs/guides/retention.md."""

from tests.support.expiry import NEW, OLD
from tests.support.pages import assert_shown, blocks, logged, run_code, run_commands
from tests.support.shops import ids, make

PAGE = "docs/guides/retention.md"


def test_the_dag_removes_expired_rows_and_the_command_certifies_that(new_site, tmp_path, monkeypatch, capsys):
    site = new_site("sqlite")
    make(site.shop, "visits", "customer_id integer", "visited_at date", rows=[(1, 7, OLD), (2, 7, NEW)])
    for day in (OLD, NEW):
        (folder := tmp_path / "clicks" / f"day={day}").mkdir(parents=True)
        (folder / "0.csv").write_text("page\nhome\n")
    run_code(site, blocks(PAGE, "python")[0].replace("/data", str(tmp_path)))
    assert ids(site.shop, "visits") == [[2]]
    assert [each.name for each in (tmp_path / "clicks").glob("day=*")] == [f"day={NEW}"]
    monkeypatch.chdir(tmp_path)
    assert_shown(PAGE, logged(capsys.readouterr().out), in_order=False)
    run_commands(PAGE)
    assert_shown(PAGE, capsys.readouterr().out, block=1)
    assert "<strong>Complete</strong>" in (tmp_path / "retention.html").read_text()
