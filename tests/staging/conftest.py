import pytest


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "staging"


@pytest.fixture(params=["postgresql", "sqlite", "postgresql+url", "sqlite+url"])
def rig(request, new_rig, folder):
    """Once for each back end, with payloads in the ledger and under staging_url."""
    backend, _, url = request.param.partition("+")
    return new_rig(backend, "sqlite", staging_url=str(folder) if url else None)
