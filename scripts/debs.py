"""Get Debian packages: installed on the system by root, or unpacked into the checkout by anyone."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from commands import run, say
from programs import TOOLS, UNPACKED

_CLUSTER_SETTINGS = Path("/etc/postgresql-common/createcluster.d/airflow-provider-dgs.conf")
_INSTALL = ("install", "--yes", "--no-install-recommends", "--no-remove")


def is_available() -> bool:
    return bool(shutil.which("apt-get") and shutil.which("dpkg"))


def install(packages: Sequence[str]) -> None:
    """Install packages on the system. Needs root."""
    say(f"Installing {', '.join(packages)} with apt")
    run("apt-get", "update")
    try:
        if "postgresql" in packages:
            # The package would otherwise create a cluster, and start it now and at every boot.
            _CLUSTER_SETTINGS.parent.mkdir(parents=True, exist_ok=True)
            _CLUSTER_SETTINGS.write_text("create_main_cluster = false\n")
        run("apt-get", *_INSTALL, *packages, variables={"DEBIAN_FRONTEND": "noninteractive"})
    finally:
        _CLUSTER_SETTINGS.unlink(missing_ok=True)


def unpack(packages: Sequence[str]) -> None:
    """Unpack packages, and those of their dependencies that the system lacks, into `UNPACKED`."""
    say(f"Unpacking {', '.join(packages)} into {UNPACKED}")
    with tempfile.TemporaryDirectory(dir=TOOLS) as scratch:
        state = Path(scratch)
        for folder in ("lists/partial", "archives/partial"):
            (state / folder).mkdir(parents=True)
        # The system's package lists may be stale or absent, and only root can refresh them.
        apt = [
            "apt-get",
            f"--option=Dir::State::Lists={state / 'lists'}",
            f"--option=Dir::Cache={state}",
            f"--option=Dir::Cache::Archives={state / 'archives'}",
            "--option=Debug::NoLocking=true",
        ]
        run(*apt, "update")
        run(*apt, *_INSTALL, "--download-only", "--reinstall", *packages)
        for archive in (state / "archives").glob("*.deb"):
            run("dpkg", "--extract", archive, UNPACKED)
