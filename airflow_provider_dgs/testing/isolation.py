"""Keep tests away from the real Airflow, ledger and stores.

Airflow reads its home, its database and its secrets backend once, when it is imported. A test module imports its DAG
before any fixture runs, so the scratch home is set as soon as pytest loads the plug-in.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

#: Removed when the process ends.
_home: TemporaryDirectory[str] | None = None
_LOAD_FIRST = 'Put `addopts = "-p airflow_provider_dgs.testing"` in pytest\'s settings, so that the kit loads first.'
#: A cloud's client that has no connection would fall back on the developer's own account.
_NO_ACCOUNT = {
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "BOTO_CONFIG": os.devnull,
    "AWS_EC2_METADATA_DISABLED": "true",
    "GOOGLE_APPLICATION_CREDENTIALS": os.devnull,
}


def pytest_addoption() -> None:
    """Give this process a scratch Airflow home. No other hook is called as soon as the plug-in is loaded."""
    global _home
    if "airflow" in sys.modules:  # too late, so the fixture will refuse
        return
    _home = TemporaryDirectory(prefix="dgs-airflow-", ignore_cleanup_errors=True)
    for name in [name for name in os.environ if name.startswith(("AIRFLOW", "_AIRFLOW"))]:
        del os.environ[name]
    os.environ.update(AIRFLOW_HOME=_home.name, AIRFLOW__CORE__LOAD_EXAMPLES="False")


def scratch_home() -> Path:
    """Return the scratch Airflow's home. Fails the test unless that is the Airflow which this process uses."""
    if _home is None:
        pytest.fail(
            "The fixture dgs will not run, because Airflow may be using your real database and connections: it was "
            f"imported before the kit's plug-in was loaded. {_LOAD_FIRST}",
            pytrace=False,
        )
    from airflow import configuration, settings

    home, conf = Path(_home.name), configuration.conf
    changed = {
        "its home or its airflow.cfg": Path(configuration.AIRFLOW_CONFIG) != home / "airflow.cfg",
        "its database": str(settings.get_engine().url) != f"sqlite:///{home / 'airflow.db'}",
        "an XCom backend": not conf.get("core", "xcom_backend").endswith(".BaseXCom"),
        "a secrets backend": conf.get("secrets", "backend")
        or conf.get("workers", "secrets_backend")
        or any(not type(each).__module__.startswith("airflow.secrets.") for each in configuration.secrets_backend_list),
    }
    if what := [name for name, is_changed in changed.items() if is_changed]:
        pytest.fail(
            f"The fixture dgs will not run, because something has given Airflow {' and '.join(what)} since the kit "
            "was loaded, so a test could reach real data. Take that setting out of conftest.py, .env or the like.",
            pytrace=False,
        )
    return home


def offer_only(patch: pytest.MonkeyPatch, home: Path, connections: Mapping[str, str]) -> None:
    """Hide all connections, cloud accounts and DAG bundles but a test's own. Importing a DAG may have added some."""
    for name in list(os.environ):
        if name.startswith(("AIRFLOW_CONN_", "AWS_")) and not name.startswith("AWS_ENDPOINT_URL"):
            patch.delenv(name)
    bundle = {"name": "dags-folder", "classpath": "airflow.dag_processing.bundles.local.LocalDagBundle"}
    bundles = json.dumps([{**bundle, "kwargs": {"path": str(home / "dags")}}])
    given = {f"AIRFLOW_CONN_{conn_id.upper()}": connection for conn_id, connection in connections.items()}
    for name, value in {**_NO_ACCOUNT, "AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE_CONFIG_LIST": bundles, **given}.items():
        patch.setenv(name, value)
