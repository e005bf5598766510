"""`dgs export` and `dgs exports`."""

from zipfile import ZipFile

import pytest

from airflow_provider_dgs.erasure.exports import zipping
from tests.support import purging
from tests.support.purging import ADA, KIT, fill


@pytest.fixture
def shop(small_plant, tmp_path, monkeypatch):
    small_plant.connect("shop", small_plant.shop)
    fill(
        small_plant.shop,
        "letters",
        "id integer, sender text, recipient text",
        (1, KIT, None),
        (2, ADA, KIT),
        (3, KIT, ADA),
    )
    purging.purge(small_plant, purging.table("letters", email=["sender", "recipient"]))
    (folder := tmp_path / "out").mkdir()
    monkeypatch.chdir(folder)
    return folder


def has(file, text):
    with ZipFile(file) as zipped:
        return any(text.encode() in zipped.read(name) for name in zipped.namelist())


def test_a_request_is_exported_reviewed_and_downloaded_again(shop, dgs):
    first = dgs("export", "--subject", f"email={KIT}", "--out", "kit.zip", "--reference", "T-1")
    assert (first.code, "Wrote kit.zip, with 1 row" in first.out, KIT in first.out + first.err) == (0, True, False)
    assert ((shop / "kit.zip").stat().st_mode & 0o777, has("kit.zip", KIT), has("kit.zip", ADA)) == (0o600, True, False)
    (group,) = dgs("exports", "show", "T-1", "--json").json()["groups"]
    assert ADA in dgs("exports", "review", "T-1", group["id"]).out
    assert dgs("exports", "include", "T-1", group["id"], "--row", 2, "--json").json()["request"]["rows"] == 2
    assert "ready" in dgs("exports", "list").out
    assert "--overwrite" in dgs("exports", "download", "T-1", "--out", "kit.zip").error()
    assert not has("kit.zip", ADA)
    assert dgs("exports", "download", "T-1", "--out", "kit.zip", "--overwrite").code == 0
    assert has("kit.zip", ADA)
    assert dgs("exports", "leave-out", "T-1", group["id"], "--json").json()["request"]["rows"] == 1
    assert "is answered" in dgs("exports", "discard", "T-1").out
    assert "Its package was downloaded" in dgs("exports", "show", "T-1").out
    assert "no package any more" in dgs("exports", "download", "T-1", "--out", "again.zip").error()
    assert [each.name for each in shop.iterdir()] == ["kit.zip"]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["--out", "a.zip"], "Say whose data"),
        (["--subject", KIT, "--out", "a.zip"], "KIND=VALUE"),
        (["--subject", f"email={KIT}", "--out", "missing/a.zip"], "Cannot write"),
        (["--subject", f"email={KIT}", "--out", "."], "not a plain file"),
        (["--subject", f"email={KIT}", "--out", "a.zip", "--withhold", "pii"], "would withhold nothing"),
        (["--subject", f"email={KIT}", "--out", "a.zip", "--due", "soon"], "due must be a date"),
    ],
)
def test_bad_input_leaves_no_request_and_no_file(shop, dgs, arguments, error):
    assert error in dgs("export", *arguments).error()
    assert (dgs("exports", "list", "--all", "--json").json(), list(shop.iterdir())) == ({"requests": []}, [])


def test_a_full_disk_leaves_no_half_file_and_the_request_open(shop, dgs, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(zipping, "add_csv", fail)
    assert "No space left" in dgs("export", "--subject", f"email={KIT}", "--out", "kit.zip").error()
    assert (list(shop.iterdir()), "review" in dgs("exports", "list").out) == ([], True)


def test_a_store_that_fails_makes_the_command_fail_until_it_is_gathered_again(shop, small_plant, dgs):
    small_plant.shop.run("ALTER TABLE letters RENAME TO away")
    result = dgs("export", "--subject", f"email={KIT}", "--out", "kit.zip", "--reference", "T-1")
    assert (result.code, "FAILED" in result.out, has("kit.zip", "not complete")) == (1, True, True)
    small_plant.shop.run("ALTER TABLE away RENAME TO letters")
    assert dgs("exports", "gather", "T-1", "--json").json()["request"]["rows"] == 1
