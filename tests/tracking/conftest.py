import pytest

from tests.support.tracking import load_people


@pytest.fixture
def pg(new_rig):
    """A PostgreSQL warehouse with three people in the table `a`, and an empty table `b`."""
    return load_people(new_rig("sqlite", "postgresql"))


@pytest.fixture
def lite(new_rig):
    return load_people(new_rig("sqlite"))
