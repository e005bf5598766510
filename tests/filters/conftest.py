import pytest


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "staging"


@pytest.fixture(params=["postgresql", "sqlite+url"])
def rig(request, new_rig, folder):
    """With payloads in a PostgreSQL ledger, and under a SQLite ledger's staging_url."""
    backend, _, url = request.param.partition("+")
    return new_rig(backend, "sqlite", staging_url=str(folder) if url else None)
