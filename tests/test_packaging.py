"""The built wheel, installed and run away from the checkout."""

from __future__ import annotations

import json
import os
import re
import signal
import subprocess
import sys
import sysconfig
import zipfile
from itertools import takewhile
from pathlib import Path

import environment
import httpx
import psutil
import pytest
import servers

from airflow_provider_dgs.cli import demo

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = "airflow_provider_dgs"


def run(*command: str | Path, cwd: Path, env: dict[str, str] | None = None) -> str:
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, f"{command} exited with {result.returncode}:\n{result.stdout}\n{result.stderr}"
    return result.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Built by way of the source distribution, so a file missing from either is missing here."""
    folder = tmp_path_factory.mktemp("dist")
    options = ["--python", sys.executable, "--build-constraints", "constraints.txt"]
    run(environment.uv(), "build", *options, "--out-dir", folder, cwd=ROOT)
    [built] = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def venv(tmp_path_factory: pytest.TempPathFactory, wheel: Path) -> Path:
    """An environment with the wheel, and with this one's packages except the project itself."""
    folder = tmp_path_factory.mktemp("installed").resolve()
    venv = folder / "venv"
    run(environment.uv(), "venv", "--python", sys.executable, venv, cwd=folder)
    run(environment.uv(), "pip", "install", "--python", venv / "bin/python", "--no-deps", wheel, cwd=folder)
    [site_packages] = venv.glob("lib/*/site-packages")
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        # The editable install's files all carry the package's name.
        if PACKAGE not in entry.name and not (site_packages / entry.name).exists():
            (site_packages / entry.name).symlink_to(entry)
    # A full install has this command too. This environment's own would lead back to the checkout.
    (venv / "bin/airflow").write_text(f"#!{venv}/bin/python\nfrom airflow.__main__ import main\nmain()\n")
    (venv / "bin/airflow").chmod(0o755)
    return venv


@pytest.fixture
def user(tmp_path: Path) -> dict[str, str]:
    """The variables of a user with empty folders, who has not activated any environment."""
    folders = {name: tmp_path / name.lower() for name in ("HOME", "AIRFLOW_HOME", "PWD")}
    for folder in folders.values():
        folder.mkdir()
    kept = {name: value for name, value in os.environ.items() if name in {"LD_LIBRARY_PATH", "TMPDIR"}}
    fixed = {"PATH": os.defpath, "AWS_EC2_METADATA_DISABLED": "true"}
    return kept | fixed | {name: str(folder) for name, folder in folders.items()}


def test_the_wheel_holds_the_whole_package_and_nothing_else(wheel: Path) -> None:
    expected = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / PACKAGE).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_package_is_imported_from_the_wheel(venv: Path, user: dict[str, str]) -> None:
    code = f"import json, sys, {PACKAGE}; print(json.dumps([list({PACKAGE}.__path__), sys.path]))"
    [location], search_path = json.loads(run(venv / "bin/python", "-c", code, cwd=Path(user["PWD"]), env=user))
    assert Path(location).resolve().is_relative_to(venv)
    assert str(ROOT) not in search_path


def test_the_demo_runs_from_the_wheel_and_leaves_the_users_folders_alone(
    venv: Path, user: dict[str, str], capsys: pytest.CaptureFixture[str]
) -> None:
    report = json.loads(run(venv / "bin/dgs", "demo", "--json", cwd=Path(user["PWD"]), env=user))
    before, after = report["before"], report["after"]
    deleted_from = {"dim_customer", "fact_order", "customer_value", "mailing_list"}
    forgotten = [report[stage].pop("mailing_list_old")["theirs"] for stage in ("before", "after", "reloaded")]
    found = [(each["resource"], each["field"]) for each in report["found"]]
    assert (forgotten, found) == ([1, 1, 0], [("sqlite:warehouse.db.mailing_list_old", "email")])
    assert (report["outcome_before"], report["tables"].pop("mailing_list_old")[:6]) == ("incomplete", "copied")
    assert {table for table, count in before.items() if count["theirs"]} == {*deleted_from, "invoices"}
    assert after == {
        table: {"theirs": 0, "rows": count["rows"] - (count["theirs"] if table in deleted_from else 0)}
        for table, count in before.items()
    }
    assert after["country_report"]["rows"] > 0
    assert report["reloaded"] == after
    assert report["invoice"]["before"]["email"] == report["email"]
    assert report["invoice"]["now"] == {**report["invoice"]["before"], "name": None, "email": None}
    assert report["suppressed_items"] == 1 + before["fact_order"]["theirs"]
    source, certificate = report["source"], report["verified"]["certificate"]
    theirs = {"customers": 1, "orders": before["fact_order"]["theirs"]}
    assert {table: count["theirs"] for table, count in source["before"].items()} == theirs
    assert source["after"] == {t: {"theirs": 0, "rows": source["before"][t]["rows"] - n} for t, n in theirs.items()}
    assert certificate["outcome"] == "complete_with_exceptions"
    assert [each["resource"] for each in certificate["sources_not_purged"]] == ["sqlite:warehouse.db.(query)"]
    assert [purge["rows_removed"] for purge in certificate["purges"]] == [1, *theirs.values()]

    demo.print_story(report)
    lines = [line.split()[:5] for line in capsys.readouterr().out.splitlines()]
    assert ["dim_customer", "1", "(40)", "0", "(39)"] in lines
    assert [path for name in ("HOME", "AIRFLOW_HOME", "PWD") for path in Path(user[name]).rglob("*")] == []


@pytest.mark.extended  # a second run of the demo
def test_the_demo_serves_its_data_on_loopback_until_it_is_stopped(venv: Path, user: dict[str, str]) -> None:
    command = [venv / "bin/dgs", "demo", "--serve", "--port", str(servers.free_port())]
    with subprocess.Popen(command, cwd=user["PWD"], env=user, stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = "".join(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
            url, login, password, email = re.search(
                r"at (\S+)/plugin/dgs\nLog in as (\S+) with the password (\S+)\n.* such as (\S+)", printed
            ).groups()
            started = psutil.Process(process.pid).children(recursive=True)
            open_to = {each.laddr.ip for each in psutil.net_connections() if _is_listener(each, started)}
            assert open_to == {"127.0.0.1"}
            with httpx.Client(base_url=url, timeout=300, trust_env=False) as client:
                token = client.post("/auth/token", json={"username": login, "password": password}).json()
                client.headers["Authorization"] = f"Bearer {token['access_token']}"
                assert "mailing_list" in client.post("/dgs/trace", data={"kind": "email", "values": email}).text
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
    assert [each for each in psutil.wait_procs(started, timeout=60)[1] if each.status() != psutil.STATUS_ZOMBIE] == []


def _is_listener(connection, processes) -> bool:
    return connection.status == psutil.CONN_LISTEN and connection.pid in {each.pid for each in processes}
