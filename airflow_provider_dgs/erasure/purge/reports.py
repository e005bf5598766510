"""What became of each target, for the log and for a task's result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError
from airflow_provider_dgs.runtime.workspace import Workspace

_SHOWN = 10


@dataclass
class Report:
    """What became of one target. Nothing in it is personal."""

    target: str
    #: "done", "held", "failed" or "skipped".
    state: str = "done"
    rows: int = 0
    spared: int = 0
    kept: int = 0
    detail: str = ""
    #: Whether a retry could mend its failure.
    retryable: bool = False

    def fail(self, error: DgsError) -> Report:
        self.retryable = self.retryable or not isinstance(error, InvalidError)
        if self.state != "failed":
            self.state, self.detail = "failed", str(error)
        return self

    def hold(self, reason: str) -> Report:
        if self.state != "failed":
            self.state, self.detail = "held", reason
        return self

    def as_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "retryable"}


def log_reports(work: Workspace, reports: Sequence[Report], *, preview: bool = False) -> None:
    for each in reports:
        counts = [f"{each.rows:,} rows {'would be removed' if preview else 'removed'}"]
        counts += [
            f"{rows:,} {fate}" for rows, fate in ((each.spared, "spared"), (each.kept, "kept by the policy")) if rows
        ]
        log = work.log.info if each.state == "done" else work.log.warning
        log(f"{each.target}: {each.state}, {', '.join(counts)}." + (f" ({each.detail})" if each.detail else ""))


def failure(reports: Sequence[Report]) -> DgsError | None:
    if not (failed := [each for each in reports if each.state == "failed"]):
        return None
    lines = list(dict.fromkeys(each.detail for each in failed))
    if len(lines) > _SHOWN:
        lines[_SHOWN:] = [f"The log has {len(lines) - _SHOWN:,} more."]
    return (RetryableError if any(each.retryable for each in failed) else InvalidError)("\n".join(lines))


def conclude(work: Workspace, reports: Sequence[Report], *, preview: bool = False) -> dict[str, Any]:
    """Log the reports, and make a task's result. Raises if any target failed."""
    log_reports(work, reports, preview=preview)
    for each in () if preview else reports:
        work.account.purged[each.target] += each.rows
        work.account.counts["purged"] += each.rows
    if error := failure(reports):
        raise error
    totals = {name: sum(getattr(each, name) for each in reports) for name in ("rows", "spared", "kept")}
    return {"preview": preview, **totals, "targets": [each.as_dict() for each in reports]}
