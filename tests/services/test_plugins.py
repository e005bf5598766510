"""Subclasses of Resource, and the contract tests for them."""

import inspect

import pytest

from airflow_provider_dgs import External, Resource
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.testing import ResourceContract
from tests.support.interruptions import at, kill
from tests.support.services import SHELVES, Shelf, new_shelf
from tests.support.writing import fail_to_remove, put, recorded, remove, revoke, stage, statuses


@pytest.fixture
def entry_point(install):
    return install("shelf", "tests.support.services:Shelf")


@pytest.fixture
def shelf(entry_point, tmp_path):
    return new_shelf(tmp_path / "shelf.db")


def notes(*keys, text="x"):
    return [{"id": key, "text": text} for key in keys]


class TestShelf(ResourceContract):
    @pytest.fixture
    def resource(self, shelf):
        return shelf

    @pytest.fixture
    def lose_store(self):
        return SHELVES["shelf"].unlink


FAULTS = {
    "patterns": {"delete": lambda self, keys: [self._run("DELETE FROM shelf WHERE id LIKE ?", key) for key in keys]},
    "all for none": {"delete": lambda self, keys: Shelf.delete(self, keys) if keys else self._run("DELETE FROM shelf")},
    "first only": {"delete": lambda self, keys: Shelf.delete(self, keys[:1])},
    "never there": {"exists": lambda self, keys: []},
    "merges": {"write": lambda self, records: Shelf.write(self, [each for each in records if "text" in each])},
    "lost is empty": {
        "locate": lambda self: "shelf",
        "exists": lambda self, keys: Shelf.exists(self, keys) if SHELVES["shelf"].exists() else [],
    },
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_contract_catches_a_faulty_resource(fault, tmp_path):
    faulty, failed = type("Faulty", (Shelf,), {"__module__": __name__, **FAULTS[fault]}), []
    for name, test in inspect.getmembers(ResourceContract(), inspect.ismethod):
        if name.startswith("test_") and "build_it_again" not in name:
            path = tmp_path / name
            fixtures = {"resource": new_shelf(path, kind=faulty), "lose_store": path.unlink}
            try:
                test(*(fixtures[each] for each in inspect.signature(test).parameters))
            except AssertionError:
                failed.append(name)
    assert failed


def test_it_is_written_read_replaced_and_deleted_like_a_table(rig, shelf):
    put(rig, notes(1, 2, 3, text="old"), shelf, mode="replace")
    two, _ = put(rig, notes(2, 3), shelf, mode="replace")
    assert shelf.read() == notes(2, 3)
    rig.write(rig.read(shelf), "t")
    remove(rig, two)
    assert (shelf.read(), rig.warehouse.column("t", "id")) == (notes(3), [3])


@pytest.mark.extended
def test_a_killed_writer_is_retried_and_leaves_nothing_behind(rig, shelf):
    handle = stage(rig, notes(1, 2, 3, 4))
    kill(lambda: rig.write(handle, shelf, run="r", chunk_size=2), "shelf.write", call=2, after=True)
    rig.write(handle, shelf, run="r")
    assert shelf.read() == notes(1, 2, 3, 4)
    remove(rig, *rig.ids(handle))
    assert shelf.read() == []


def test_a_write_that_fails_halfway_keeps_its_copies(new_rig, shelf):
    rig = new_rig("sqlite")
    with pytest.raises(ZeroDivisionError), at("shelf.write", lambda: 1 / 0, after=True):
        put(rig, notes(1), shelf)
    assert (shelf.read(), recorded(rig)) == (notes(1), ["1"])


def test_a_store_that_moved_or_is_missing_is_a_failure_that_holds_up_no_other(new_rig, shelf, entry_point, tmp_path):
    rig = new_rig("sqlite")
    (item,) = put(rig, notes(1), shelf)
    revoke(rig, *put(rig, notes(1)))
    new_shelf(tmp_path / "other.db")
    fail_to_remove(rig, item, match="now leads to")
    assert rig.warehouse.rows("t") == []
    SHELVES["shelf"] = tmp_path / "missing.db"
    fail_to_remove(rig, item, match="OperationalError")
    SHELVES["shelf"] = tmp_path / "shelf.db"
    entry_point.write_text("")
    fail_to_remove(rig, item, match="Install it on every worker")
    assert (shelf.read(), statuses(rig, item)) == (notes(1), ["REVOKED"])


class Unlisted(Shelf):
    kind = "unlisted"


class Impostor(Shelf):
    pass


class ReadOnly(Resource):
    kind = "read_only"
    locate = Shelf.locate
    _run = Shelf._run
    read = Shelf.read


@pytest.mark.parametrize(
    ("target", "message"),
    [
        (Unlisted(conn_id="shelf", key="id"), "entry point group"),
        (Impostor(conn_id="shelf", key="id"), "this very class"),
        (ReadOnly(conn_id="shelf", key="id"), "no write method"),
        (Shelf(conn_id="shelf"), "needs key="),
        (External("crm"), "use @task.dgs_writer"),
    ],
)
def test_nothing_is_written_where_it_could_not_be_deleted(new_rig, shelf, install, target, message):
    install("read_only", f"{__name__}:ReadOnly")
    with pytest.raises(InvalidError, match=message):
        put(new_rig("sqlite"), notes(1), target)
    assert shelf.read() == []
