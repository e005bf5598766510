"""The rules on whole files, on a disk and in a bucket."""

import hashlib
import os
from datetime import datetime, timedelta, timezone

import pytest

from airflow_provider_dgs import Files, SqlTable
from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.quality.checking import check, check_without_ledger
from airflow_provider_dgs.quality.file_rules import FileRules
from airflow_provider_dgs.quality.parsing import parse
from tests.support.files import InBucket

SMALL, LARGE = b"id\n1\n", b"id\n" + b"2\n" * 1000
FILES = {"in/a.csv": SMALL, "in/old/a.csv": b"id\n3\n", "in/b.csv": SMALL, "in/z.csv": LARGE, "in/notes.txt": b""}
FILES |= {"in/_SUCCESS": b"", "copy/1.csv": SMALL, "copy/z.csv": LARGE, "inner/secret.csv": b"kit"}
MD5, SHA = hashlib.md5(SMALL).hexdigest(), hashlib.sha256(SMALL).hexdigest()
#: With @ for the area's URL. The source is in/, and the reference `copy` is copy/.
RULES = {
    "FileSize > 0 B": (True, 1),
    'FileSize "@/in/" > 0 B': (False, 0.8),
    'FileSize "@/in" between 1 KB and 2 KB with threshold = 0.2': (True, 0.2),
    'FileSize "@/in/z.csv" = 2003 B': (True, 1),
    'FileSize "@/in/_SUCCESS" = 0 B': (True, 1),
    'FileSize "@/in/*.csv" < 1 KB': (False, 2 / 3),
    'FileSize < 1 KB with failFast = "true"': (False, 0),
    'FileSize "copy" < 1 KB': (False, 0.5),
    r'FileSize "@/in/" > 0 B with uriRegex = "\.csv$"': (True, 1),
    r'FileSize "@/in/" > 0 B with uriRegex = "(?!.*\.txt$).*"': (True, 1),
    'FileSize > 0 B with uriRegex = "nothing"': (False, None),
    "FileSize not between 2 KB and 1 KB": (False, None),
    'FileSize "@/in/none.csv" >= 0 B': (False, None),
    'FileSize "@/inner/secret.csv" > 0 B': (False, None),
    'FileSize "@/in/../inner/" > 0 B': (False, None),
    'FileSize "@/" > 0 B': (False, None),
    "FileFreshness > (now() - 1 hours)": (True, 1),
    'FileFreshness between "2020-01-01" and (now() - 1 days)': (False, 0),
    "FileUniqueness = 1": (False, 0.5),
    "FileUniqueness not between 0.9 and 0": (False, 0.5),
    'FileUniqueness "copy" = 1': (True, 1),
    'FileUniqueness > 0.3 with matchFileName = "true"': (False, 0.25),
    f'FileMatch "@/in/a.csv" in ["{SHA.upper()}"]': (True, 1),
    f'FileMatch in ["{MD5}"] with hashAlgorithm = "MD5"': (False, 0.5),
    f'FileMatch "@/in/z.csv" not in ["{SHA}"]': (True, 1),
    'FileMatch "@/in/a.csv" "@/copy/1.csv"': (True, 1),
    'FileMatch "@/in/a.csv" "@/in/old/a.csv"': (False, 0),
    'FileMatch "@/in/[bz].csv" "copy"': (True, 1),
    'FileMatch "@/in/[bz].csv" "copy" with matchFileName = "true"': (False, 0.5),
    'FileMatch "copy" "primary"': (False, 0.5),
    "(RowCount = 1003) and (FileSize < 1 MB)": (True, None),
}


@pytest.fixture(params=["disk", "s3"])
def area(request, monkeypatch):
    if request.param == "disk":
        return request.getfixturevalue("disk")
    bucket = request.getfixturevalue("new_bucket")()
    monkeypatch.setenv("AIRFLOW_CONN_LAKE", bucket.connection())
    return InBucket(bucket)


@pytest.mark.matrix
def test_every_file_rule(area):
    for name, data in FILES.items():
        area.put(name, data)
    rules = f"Rules = [{', '.join(RULES)}]".replace("@", area.url)
    references = {"copy": area.files("copy/", format="bytes")}
    result = check_without_ledger(AirflowConnections(), rules, area.files("in/"), references)
    assert {rule: (each.reason is None, each.metric) for rule, each in zip(RULES, result.rules, strict=True)} == RULES
    assert {"Dataset.*.FileCount": 4, "Dataset.*.MaximumFileSize": 2003}.items() <= result.rules[0].metrics.items()
    reasons = " ".join(each.reason or "" for each in result.rules)
    assert [each for each in ("z.csv", "kit", SHA) if each in reasons.replace(area.url, "")] == []


@pytest.mark.parametrize(
    ("rule", "share"),
    [
        ('> "8:30 AM"', 0.5),
        ('between "12:15 AM" and "21:45"', 0.5),
        ('> "9:30" with timeZone = "Europe/Paris"', 0.5),
        ('> "9:30"', 0),
        ('= "2025-03-01"', 0.5),
        ('> "2025-03-01"', 1),
        ("> (now() - 1 days) with recentFiles = 1", 1),
        ('< "9:00" with recentFiles = 1 with uriRegex = "old" with filterOrder = ["uriRegex", "recentFiles"]', 1),
    ],
)
def test_a_files_time_is_compared_with_today_in_a_zone(tmp_path_factory, rule, share):
    folder, now = tmp_path_factory.mktemp("in"), datetime(2025, 3, 3, 12, tzinfo=timezone.utc)
    for name, hours in (("new.csv", 3), ("old.csv", 48)):
        (folder / name).touch()
        os.utime(folder / name, (0, (now - timedelta(hours=hours)).timestamp()))
    (parsed,) = parse(f"Rules = [FileFreshness {rule}]").rules
    assert FileRules(AirflowConnections(), {"primary": Files(folder)}).measure(parsed, now).result() == share


def test_a_table_has_no_files_but_its_references_may(lite, disk, tmp_path):
    lite.shop.run("CREATE TABLE t (id integer)")
    disk.put("scans/1.pdf", b"%PDF")
    (tmp_path / "secret").write_text("kit")
    rules = f'Rules = [FileSize > 0 B, FileSize "scans" > 0 B, RowCount = 0, FileSize "{tmp_path}/secret" > 0 B]'
    result = check(lite.work(), rules, SqlTable("shop", "t"), {"scans": disk.files("scans")})
    assert [each.reason and each.reason.partition(".")[0] for each in result.rules] == [
        "primary is not made of files",
        None,
        None,
        "Its path is in neither the source nor a reference",
    ]
    assert check(lite.work(), "Rules = [FileUniqueness = 1]", disk.files("scans", format="bytes")).score == 1
