import pytest

from tests.support.source_rows import add_rows


@pytest.fixture
def shop(lite):
    """A SQLite rig whose shop has six people."""
    add_rows(lite.shop)
    return lite
