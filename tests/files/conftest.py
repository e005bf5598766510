import pytest

from airflow_provider_dgs.stores.files import rewrite
from tests.support.files import InBucket, OnDisk


@pytest.fixture
def rig(new_rig):
    """The kind of ledger makes no difference to files."""
    return new_rig("sqlite")


@pytest.fixture
def new_area(request, rig, tmp_path):
    def make(kind, **options):
        if kind == "disk":
            return OnDisk(tmp_path / "files")
        bucket = request.getfixturevalue("new_bucket")(versioned=kind == "versioned", **options)
        rig.storage["lake"] = bucket.options
        return InBucket(bucket)

    return make


@pytest.fixture(params=["disk", "s3", "versioned"])
def any_area(request, new_area):
    return new_area(request.param)


@pytest.fixture(params=["disk", "versioned"])
def area(request, new_area):
    return new_area(request.param)


@pytest.fixture
def disk(new_area):
    return new_area("disk")


@pytest.fixture
def lake(new_area):
    """A bucket with versioning."""
    return new_area("versioned")


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(rewrite, "PART_ROWS", 2)
