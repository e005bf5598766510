import pytest


@pytest.fixture
def ledger(rig):
    return rig.ledger("crm")
