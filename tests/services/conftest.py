import pytest

from airflow_provider_dgs.stores.services.kinds import GROUP
from tests.support.api import serve


@pytest.fixture
def api(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serve() as api:
        for name in ("API", "CRM"):
            monkeypatch.setenv(f"AIRFLOW_CONN_{name}", api.connection())
        yield api


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a package that has nothing but an entry point for a kind of resource."""

    def install(kind, code):
        folder = tmp_path / "site-packages" / f"plugin_{kind}-1.dist-info"
        folder.mkdir(parents=True)
        (folder / "METADATA").write_text(f"Metadata-Version: 2.1\nName: plugin-{kind}\nVersion: 1\n")
        (folder / "entry_points.txt").write_text(f"[{GROUP}]\n{kind} = {code}\n")
        monkeypatch.syspath_prepend(folder.parent)
        return folder / "entry_points.txt"

    return install
