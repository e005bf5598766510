import pytest


@pytest.fixture
def pg(new_rig):
    """A PostgreSQL shop and warehouse. The kind of ledger makes no difference to values."""
    return new_rig("sqlite", "postgresql")
