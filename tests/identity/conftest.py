import pytest

from tests.support.identities import Shop


@pytest.fixture(params=["tracked", "purged"])
def shop(request, rig):
    """Once with links that readers show, and once with those that the purger finds."""
    return Shop(rig, request.param)
