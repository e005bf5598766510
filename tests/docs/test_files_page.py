"""Run the example in docs/guides/files.md."""

from tests.support.files import InBucket, OnDisk
from tests.support.pages import assert_shown, blocks, logged, run_code


def test_erasure_reaches_the_parts_and_the_letters(new_site, new_bucket, tmp_path, capfd):
    site, lake, disk = new_site("sqlite"), InBucket(new_bucket(versioned=True)), OnDisk(tmp_path / "data")
    site.connect("lake", lake.bucket.connection())
    disk.put("inbox/signups-1.csv", "id,name,email\n007,Kit,kit@example.test\n008,Ada,ada@example.test\n")
    (code,) = blocks("docs/guides/files.md", "python")
    run_code(site, code.replace("/data/", f"{disk.root}/").replace("s3://lake", lake.url))
    assert lake.ids() == ["007", "008"]
    log = logged(capfd.readouterr().out).replace(f"{disk.root}/", "/data/").replace(lake.url, "s3://lake")
    assert_shown("docs/guides/files.md", log, in_order=False)
    site.erase(email="kit@example.test")
    assert (lake.ids(), len(lake.bucket.versions())) == (["008"], 1)
    assert disk.names() == ["inbox/signups-1.csv", "letters/008.txt"]
    assert disk.get("letters/008.txt") == b"Welcome, Ada"
