"""What became of each purge target, for the log and for a task's result or failure."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.runtime.workspace import Workspace

_SHOWN = 10
#: The counts that a task's result has only if they are not zero.
_WHERE_ANY = ("blanked", "cleared")


@dataclass
class Report:
    """What became of one target. Nothing in it is personal."""

    target: str
    #: "done", "held", "waiting", "failed", "skipped" or "unreached".
    state: str = "done"
    rows: int = 0
    spared: int = 0
    kept: int = 0
    detail: str = ""
    #: Whether a retry could mend its failure.
    retryable: bool = False
    #: Orders failures, since one may be the cause of those that follow.
    failed_at: float = 0
    #: The rows that were blanked rather than removed, and others' rows that lost a reference.
    blanked: int = 0
    cleared: int = 0
    #: If it is of a sweep for expired rows: the period, the cutoff and how many rows have no time.
    expiry: dict[str, Any] | None = None
    #: Until when its store keeps old versions that have the rows.
    versions_until: str | None = None

    def fail(self, error: DgsError) -> Report:
        self.retryable = self.retryable or not isinstance(error, InvalidError)
        if self.state != "failed":
            self.state, self.detail, self.failed_at = "failed", str(error), time.monotonic()
        return self

    def hold(self, reason: str) -> Report:
        if self.state != "failed":
            self.state, self.detail = "held", reason
        return self

    def wait(self, reason: str) -> None:
        if self.state != "failed":
            self.state, self.detail = "waiting", reason

    def as_dict(self) -> dict[str, Any]:
        optional = (*_WHERE_ANY, "expiry", "versions_until")
        left_out = ["retryable", "failed_at", *(name for name in optional if not getattr(self, name))]
        return {name: value for name, value in vars(self).items() if name not in left_out}


def log_reports(work: Workspace, reports: Sequence[Report], *, preview: bool = False) -> None:
    for each in reports:
        counts = [f"{counted(each.rows, 'row')} {'would be removed' if preview else 'removed'}"]
        fates = {"blanked": each.blanked, "with a reference cleared": each.cleared, "spared": each.spared}
        counts += [f"{rows:,} {fate}" for fate, rows in (fates | {"kept by the policy": each.kept}).items() if rows]
        counts += [f"old versions stay until {each.versions_until}"] if each.versions_until else []
        name, expiry = each.target, each.expiry or {}
        if expiry:
            name += f", expiry after {expiry['period']} (before {expiry['cutoff']})" if expiry["period"] else ", expiry"
            counts += [f"{expiry['rows_without_time']:,} without a time"] if expiry["rows_without_time"] else []
        log = work.log.info if each.state == "done" else work.log.warning
        log(f"{name}: {each.state}, {', '.join(counts)}." + (f" ({each.detail})" if each.detail else ""))


def failure(reports: Sequence[Report]) -> DgsError | None:
    if not (failed := [each for each in reports if each.state == "failed"]):
        return None
    lines = list(dict.fromkeys(each.detail for each in sorted(failed, key=lambda each: each.failed_at)))
    if len(lines) > _SHOWN:
        lines[_SHOWN:] = [f"The log has {len(lines) - _SHOWN:,} more."]
    return (RetryableError if any(each.retryable for each in failed) else InvalidError)("\n".join(lines))


def conclude(work: Workspace, reports: Sequence[Report], *, preview: bool = False) -> dict[str, Any]:
    """Log the reports, and make a task's result. Raises if any target failed."""
    log_reports(work, reports, preview=preview)
    for each in () if preview else reports:
        work.account.purged[each.target] += each.rows + each.blanked
        work.account.counts["purged"] += each.rows + each.blanked
    if error := failure(reports):
        raise error
    totals = {name: sum(getattr(each, name) for each in reports) for name in ("rows", "spared", "kept")}
    totals |= {name: rows for name in _WHERE_ANY if (rows := sum(getattr(each, name) for each in reports))}
    return {"preview": preview, **totals, "targets": [each.as_dict() for each in reports]}
