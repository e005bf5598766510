"""Run the example in docs/guides/purge-files.md."""

from airflow_provider_dgs import Files, PurgeTarget
from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.maintenance import purge_dag
from tests.support.files import OnDisk
from tests.support.pages import assert_shown, blocks, run_code

PAGE = "docs/guides/purge-files.md"


def test_the_file_is_left_with_the_other_customers_click(new_site, tmp_path):
    site, disk = new_site("sqlite"), OnDisk(tmp_path / "data")
    disk.put("clicks/day=1/a.jsonl", "".join(f'{{"id": {n}, "metadata": {{"customer": {n}}}}}\n' for n in (1, 2)))
    site.ledger().erase({"customer": 2})
    run_code(site, blocks(PAGE, "python")[0].replace("/data/", f"{disk.root}/"))
    assert_shown(PAGE, disk.get("clicks/day=1/a.jsonl").decode())
    assert disk.ids("clicks") == ["1"]


def test_unlike_csv_files_are_searched_by_the_columns_that_each_has(new_site, tmp_path, capsys):
    site, disk = new_site("sqlite"), OnDisk(tmp_path / "data")
    files = {
        "a.csv": ("id,e-mail\r\n1,ada@example.test\r\n", "2,KIT@example.test\r\n"),
        "b.csv": ("total;customer_id\n2;1\n", "1;2\n"),
        "c.csv": ("sku,price\n2,2\n", ""),
    }
    for name, rows in files.items():
        disk.put(f"exports/{name}", "".join(rows))
    names = {"Files": Files, "PurgeTarget": PurgeTarget}
    exec(blocks(PAGE, "python")[1].replace("/data/", f"{disk.root}/"), names)
    site.ledger().erase({"customer": 2, "email": "kit@example.test"})
    site.run(purge_dag("purge_exports", names["exports"]))
    assert [disk.get(f"exports/{name}").decode() for name in files] == [staying for staying, _ in files.values()]

    capsys.readouterr()
    main(["holds", "place", "--subject", "email=ada@example.test", "--reason", "Claim"])
    main(["erase", "--subject", "email=ada@example.test"])
    printed = capsys.readouterr().out
    assert "Their rows in purge targets are held too" in printed
    assert "Maintenance will search 1 purge target" in printed
    assert "Warning" not in printed
