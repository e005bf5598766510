"""Run the example in docs/files.md."""

import re
from pathlib import Path

from airflow.sdk import DAG

from tests.support.files import InBucket, OnDisk

PAGE = Path(__file__).parents[2] / "docs/files.md"


def test_erasure_reaches_the_parts_and_the_letters(new_site, new_bucket, tmp_path, monkeypatch):
    site, lake, disk = new_site("sqlite"), InBucket(new_bucket(versioned=True)), OnDisk(tmp_path / "data")
    site.connect("lake", lake.bucket.connection())
    disk.put("inbox/signups-1.csv", "id,name,email\n007,Kit,kit@example.test\n008,Ada,ada@example.test\n")
    (code,) = re.findall(r"^```python\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    made, enter = [], DAG.__enter__
    with monkeypatch.context() as patch:
        patch.setattr(DAG, "__enter__", lambda dag: made.append(dag) or enter(dag))
        exec(code.replace("/data/", f"{disk.root}/").replace("s3://lake", lake.url), {"__name__": "example"})
    made[0].fileloc = __file__
    site.run(made[0])
    assert lake.ids() == ["007", "008"]
    site.erase(email="kit@example.test")
    assert (lake.ids(), len(lake.bucket.versions())) == (["008"], 1)
    assert disk.names() == ["inbox/signups-1.csv", "letters/008.txt"]
    assert disk.get("letters/008.txt") == b"Welcome, Ada"
