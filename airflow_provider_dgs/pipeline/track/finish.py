"""Link a run's rows and close its record, or leave it open with the reason."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from enum import Enum

from airflow_provider_dgs.ledger.runs import TrackedRun
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, without_values
from airflow_provider_dgs.pipeline.track.lease import kept_alive
from airflow_provider_dgs.pipeline.track.link import Counts, RunLinker
from airflow_provider_dgs.pipeline.track.plan import Plan
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.tracking import Scanner


class Ending(Enum):
    SUCCEEDED = "succeeded"
    #: It raised an error, or was killed long enough ago.
    STOPPED = "stopped"
    #: It was told to stop, and what it started may go on for a while.
    INTERRUPTED = "interrupted"


def finish(work: Workspace, run: TrackedRun, ending: Ending) -> Counts | None:
    """Needs the run's lease. Returns None if the operator never created the target."""
    try:
        with kept_alive(work.ledger, run):
            return _finish(work, run, ending)
    except Exception as error:
        cause = error if isinstance(error, DgsError) else without_values(error)
    if ending is not Ending.INTERRUPTED:
        with suppress(DgsError):  # failing that, the lease runs out
            work.ledger.runs.release(run, str(cause))
    raise (InvalidError if isinstance(cause, InvalidError) else RetryableError)(
        f"The rows of {run} are not all linked: {cause} Until they are, no item that it may have copied becomes "
        "DELETED. Maintenance and the task's next run try again."
    )


def _finish(work: Workspace, run: TrackedRun, ending: Ending) -> Counts | None:
    plan, counts = Plan.of(run), None
    upstream = work.ledger.runs.upstream(plan.reaches(watch.area for watch in run.sources), run.target.area)
    with plan.open_target(work.connections) as target:
        _require_same_target(run, target)
        if target.exists:
            target.require_linkable(plan.sources, assumed=plan.assumed)
            if ending is not Ending.SUCCEEDED:
                target.wait_for_writers()
            linker = RunLinker(work, run, plan, target, succeeded=ending is Ending.SUCCEEDED)
            linker.link()
            _report(work, target, counts := linker.counts)
    if ending is Ending.INTERRUPTED:
        work.log.warning(f"The operator may still be writing, so {run} stays open until a retry or its lease ends it.")
        return counts
    if upstream is None:
        work.ledger.tracking.close(run)
    else:
        work.ledger.runs.release(run, None)
        work.log.warning(f"{upstream.target.area} is not linked yet, so {run} stays open. Maintenance ends it.")
    return counts


def _require_same_target(run: TrackedRun, target: Scanner) -> None:
    planned, found = run.target.area.location, target.location
    if not run.baseline["existed"]:  # the name's spelling, and its schema, were only a forecast
        found = replace(found, schema=planned.schema, name=planned.name)
    elif not target.exists:
        raise InvalidError(
            f"{planned} is missing, which does not prove that its rows are gone. Restore it. If it was dropped for "
            f"good, say so with `dgs runs abandon {run.id} --reason TEXT`."
        )
    if found != planned:
        raise InvalidError(
            f"Connection {target.conn_id!r} now leads to {target.location} (server {found.server}), but the operator "
            f"wrote to {planned} (server {planned.server}). Point it back."
        )


def _report(work: Workspace, target: Scanner, counts: Counts) -> None:
    work.log.info(
        f"Linking done: {target.location} has {counts.rows:,} rows. {counts.linked:,} got new items, of which "
        f"{counts.revoked:,} are revoked and await deletion; {counts.untracked:,} match no tracked copy; "
        f"{counts.removed:,} more are no longer there."
    )
    if counts.in_doubt:
        work.log.warning(
            f"{counts.in_doubt:,} rows may or may not have been rewritten, so they also derive from their earlier "
            "versions. When only one version is revoked, such a row may wait for a decision in `dgs recheck`. If this "
            "happens in every run, give track() overwrites=True or False."
        )


def recover(work: Workspace, run: TrackedRun, plan: Plan | None = None) -> None:
    """Finish a run whose task is gone. A failure is on record and in the log, and stops nothing else."""
    own = work.ledger.runs.take_over(run, plan.model_dump() if plan else run.plan)
    if own is not None:
        work.log.info(f"Linking what {run} left unfinished.")
        try:
            finish(work, own, Ending.STOPPED)
        except DgsError as error:
            work.log.warning(str(error))


def recover_lapsed(work: Workspace, context: str | None) -> None:
    """Newest first, since a run can only be waiting for a newer one."""
    runs = work.ledger.runs.open(context)
    for run in runs:
        if run.lapsed:
            recover(work, run)


def failures(work: Workspace, context: str | None) -> list[str]:
    runs = work.ledger.runs.open(context)
    return [f"The rows of {run} are not all linked: {run.error}" for run in runs if run.error]
