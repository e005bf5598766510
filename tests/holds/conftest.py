import pytest

from tests.cli.conftest import dgs, new_plant, plant, shelf, small_plant  # noqa: F401
from tests.support.files import InBucket


@pytest.fixture(params=["disk", "versioned"])
def area(request, lite):
    if request.param == "disk":
        return request.getfixturevalue("disk")
    bucket = request.getfixturevalue("new_bucket")(versioned=True)
    lite.storage["lake"] = bucket.options
    return InBucket(bucket)
