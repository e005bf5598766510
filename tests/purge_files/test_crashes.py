"""Stop a purge, a restore and a removal at each change of the store, and then run it again.

On a disk the process really dies. On S3, where a process costs too much, no later change gets through.
"""

import itertools
import os
import pickle
import traceback
from contextlib import suppress

import pytest

from airflow_provider_dgs.stores.files.backups import remove_backup
from airflow_provider_dgs.stores.files.s3 import Client
from tests.support.lakes import backups_in, guests, selecting

_KILLED = 77
_ON_DISK = ("fsync", "replace", "unlink", "rmdir", "mkdir")
_ON_S3 = ("create_multipart_upload", "complete_multipart_upload", "abort_multipart_upload", "delete_objects")


class Stopped(BaseException):
    pass


def killed(task, step):
    if not (child := os.fork()):
        steps = itertools.count()

        def dying(function):
            return lambda *given, **named: os._exit(_KILLED) if next(steps) == step else function(*given, **named)

        try:
            for name in _ON_DISK:
                setattr(os, name, dying(getattr(os, name)))
            task()
            os._exit(0)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code in (0, _KILLED)
    return code == _KILLED


def stopped(task, step):
    steps, call = itertools.count(), Client.call

    def stopping(client, method, **arguments):
        if method in _ON_S3 and next(steps) >= step:
            raise Stopped
        return call(client, method, **arguments)

    with pytest.MonkeyPatch.context() as patch, suppress(Stopped):
        patch.setattr(Client, "call", stopping)
        task()
        return False
    return True


def interrupted(new_lake, kind, prepare, task):
    """A new lake for each step of the task, stopped just before it."""
    for step in itertools.count():
        prepare(lake := new_lake(kind))
        if not (killed if kind == "disk" else stopped)(lambda: task(lake), step):
            assert step > 1
            return
        yield lake


def two_files(lake):
    lake.put("a.parquet", guests(1, 7, 42))
    lake.put("b.csv", guests(2, 42))
    lake.put(".a.parquet.crc", b"stale")


def assert_clean(lake, ids):
    for backup in lake.recorded:
        remove_backup(lake, backup)
    assert (lake.ids(), lake.area.drafts()) == (ids, [])
    assert not lake.area.holds("name-42-")


kinds = pytest.mark.parametrize("kind", ["disk", "versioned"])


@pytest.mark.sampled
@kinds
def test_a_purge(new_lake, kind, tmp_path):
    def purge(lake):
        """The record outlives the process, as a ledger's would."""
        notes = tmp_path / lake.area.url.replace("/", "-")

        def record(backup):
            with notes.open("ab") as file:
                pickle.dump(backup, file)

        lake.purge([42], backups=backups_in(lake.area.files("backups"), record))
        with notes.open("rb") as file, suppress(EOFError):
            while True:
                lake.recorded.append(pickle.load(file))

    for lake in interrupted(new_lake, kind, two_files, purge):
        assert [id for id in lake.ids() if id != 42] == [1, 2, 7]
        assert ".a.parquet.crc" not in lake.names() or b"name-42-" in lake.get("a.parquet")
        purge(lake)
        assert_clean(lake, [1, 2, 7])


@pytest.mark.sampled
@kinds
def test_a_purge_of_a_personal_folder(new_lake, kind):
    def prepare(lake):
        lake.put("guest=4242/day=1/a.csv", guests(5))
        lake.put("guest=4242/day=1/a.csv", guests(42))
        lake.put("guest=4242/_SUCCESS", b"")
        lake.put("guest=4242_$folder$", b"")
        lake.put("guest=1/a.csv", guests(1))

    for lake in interrupted(new_lake, kind, prepare, lambda lake: lake.purge([4242])):
        assert lake.ids() in ([1], [1, 42])
        lake.purge([4242])
        assert_clean(lake, [1])
        assert not lake.area.holds("=4242")


def purged(lake):
    two_files(lake)
    lake.purge([2, 7, 42], backups=lake.backups())


@pytest.mark.extended
@kinds
def test_a_restore(new_lake, kind):
    def restore(lake):
        lake.dataset().restore(lake.recorded[0], selecting([42]))

    for lake in interrupted(new_lake, kind, purged, restore):
        assert not any(b"name-42-" in data for name, data in lake.area.everything() if name.startswith("events/"))
        restore(lake)
        assert_clean(lake, [1, 2, 7])


@pytest.mark.extended
@kinds
def test_a_removal(new_lake, kind):
    for lake in interrupted(new_lake, kind, purged, lambda lake: remove_backup(lake, lake.recorded[0])):
        assert_clean(lake, [1])
        assert not lake.area.holds(lake.recorded[0].id)
