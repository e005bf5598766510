"""Two tasks that change one file on a disk without sharing a lock in the ledger."""

import fcntl
import os

import pytest

from airflow_provider_dgs import Files, PurgeTarget
from tests.support import purging
from tests.support.purging import ADA, KIT, NOOR


def test_nobody_else_gets_between_the_comparison_and_the_rename(new_rig, tmp_path, monkeypatch):
    rig, folder = new_rig("sqlite"), tmp_path / "lake"
    folder.mkdir()
    purging.people(rig.shop)
    (folder / "old.csv").write_text(f"id,email\n1,{ADA}\n2,{KIT}\n")
    rig.write(rig.read("people", subjects={"email": "email"}), Files(str(folder / "new.csv"), key=["id"]))
    purging.erase(rig, email=KIT)
    replace, swapped = os.replace, []

    def watched(draft, path):
        descriptor = os.open(folder, os.O_RDONLY)
        with pytest.raises(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        os.close(descriptor)
        swapped.append(os.path.basename(path))
        replace(draft, path)

    monkeypatch.setattr(os, "replace", watched)
    rig.delete()
    purging.purge(rig, PurgeTarget(Files(f"{folder}/"), subjects={"email": "email"}))
    assert swapped == ["new.csv", "old.csv"]
    assert [KIT in (folder / name).read_text() for name in swapped] == [False, False]
    assert NOOR in (folder / "new.csv").read_text()
