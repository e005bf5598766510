import pytest

from airflow_provider_dgs.stores import registry
from tests.services.conftest import install
from tests.support import jars

__all__ = ["install"]


@pytest.fixture(autouse=True)
def _with_jars(monkeypatch):
    monkeypatch.setitem(registry.KINDS, "jar", jars.REGISTRATION)
