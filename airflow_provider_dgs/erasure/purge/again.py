"""Purge the registered targets of everyone who is erased, as after a restore."""

from __future__ import annotations

from typing import Any

from airflow_provider_dgs.erasure.purge import planning, running
from airflow_provider_dgs.runtime.workspace import Workspace


def purge_again(work: Workspace, *, preview: bool) -> list[dict[str, Any]]:
    """One report for each target. A target that fails holds up no other."""
    if not (targets := planning.registered(work)):
        return []
    return [report.as_dict() for report in running.run_all(work, targets, None, again=True, preview=preview)]
