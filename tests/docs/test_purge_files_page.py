"""Run the example in docs/guides/purge-files.md."""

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
