"""The life of a tracked run: record it, keep its lease while the operator works, link its rows, and close it."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from enum import Enum
from functools import partial

from airflow_provider_dgs.catalog.filling.writing import record_tracked, tracked_sources
from airflow_provider_dgs.ledger.history import task_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.runs import Area, TrackedRun, Watch
from airflow_provider_dgs.model.accounts import Dataset
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, safe_to_show
from airflow_provider_dgs.model.tracking import Tracking, other_context_error, sql_texts
from airflow_provider_dgs.pipeline import standbys
from airflow_provider_dgs.pipeline.track import plan
from airflow_provider_dgs.pipeline.track.link import LinkCounts, RunLinker, claim_of
from airflow_provider_dgs.pipeline.track.plan import TrackingPlan
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.tracking import Scanner

_RENEWALS = 5  # in the length of one lease, so that a short outage of the ledger does not cost it


class TrackedTry:
    """One try of a tracked task. Making it checks all that can be checked, and commits the run's record.

    :param sql: The operator's SQL, if it has any.
    """

    def __init__(self, work: Workspace, said: Tracking, sql: object = None) -> None:
        self._work = work
        self._sql = sql_texts(sql)
        sources, self._plan = plan.make_plan(work.connections, said)
        with self._plan.open_target(work.connections) as target:
            target.require_linkable(self._plan.sources, assumed=self._plan.assumed)
            self._areas = [*sources, Area(target.location)]
        self._written = Dataset(target.location, target.conn_id)
        work.account.reads += [
            Dataset(area.start, getattr(each, "conn_id", None)) for area, each in zip(sources, said.reads, strict=True)
        ]
        work.account.writes.append(self._written)
        self._catalogue = partial(record_tracked, work, said, tracked_sources(work, said), self._written, sql)
        self._recover_earlier()
        with work.ledger.reading() as ledger:
            self._check_sources(ledger, said.other_contexts)
        self.run = self._begin()
        try:
            self._await_standbys(said)
        except DgsError:
            work.ledger.runs.close(self.run)  # the operator has not begun
            raise

    def _await_standbys(self, said: Tracking) -> None:
        for source, area in zip(said.reads, self._areas, strict=False):
            if standbys.may_have_any(area.location):
                with self.running():
                    standbys.await_table(self._work, str(source.conn_id), area.location)

    def _recover_earlier(self) -> None:
        """Finish the runs in this one's way. This task instance's earlier tries are over whatever their leases say."""
        for run in self._work.ledger.runs.open():
            is_earlier_try = task_of(run.actor) == task_of(self._work.actor)
            # The same try may have another run open, for another target.
            if (is_earlier_try and run.target.area == self._areas[-1]) or (
                run.lapsed and any(map(run.target.area.meets, self._areas))
            ):
                _recover(self._work, run)

    def _check_sources(self, ledger: Ledger, other_contexts: str | None) -> None:
        context = self._work.actor.context
        for area, source in zip(self._areas[:-1], self._plan.sources, strict=True):
            if not (tracked := list(filter(source.reads, ledger.runs.watched(Watch(area, 0))))):
                self._work.log.warning(f"{source.label} has no tracked copies, so no erasure reaches rows through it.")
            for resource in tracked:
                if other_contexts is None and (others := set(ledger.copies.contexts_in(resource.id)) - {context}):
                    raise other_context_error(resource.location, min(others), context, "leave their copies untracked")

    def _begin(self) -> TrackedRun:
        work, plan, sources = self._work, self._plan, self._plan.reaches(self._areas[:-1])
        with plan.open_target(work.connections) as target:
            baseline = {"existed": target.exists, "mark": target.baseline()}
            self._kept = baseline if target.is_baseline_kept else {**baseline, "mark": None}
            run, resource = work.ledger.runs.begin(
                work.actor, sources, self._areas[-1], claim_of(target), plan.model_dump(), self._kept
            )
        with _kept_alive(work.ledger, run):
            work.ledger.runs.wait_for_deleters(resource.id)
        return replace(run, baseline=baseline)

    def running(self) -> AbstractContextManager[None]:
        """Keep the run's lease alive around the operator's work."""
        return _kept_alive(self._work.ledger, self.run)

    def succeeded(self) -> None:
        if not self._still_ours():
            _finish(self._work, self._begin_again(), _Ending.STOPPED, self._sql)
            raise RetryableError(
                f"A retry or maintenance took over {self.run} while its operator was still working, since its lease "
                "([dgs] lease_minutes) could not be renewed. Its rows are linked, except any whose source was deleted "
                "meanwhile. Check the target for those."
            )
        if (counts := _finish(self._work, self.run, _Ending.SUCCEEDED, self._sql)) is None:
            raise InvalidError(
                f"The operator succeeded, but {self._areas[-1]} does not exist. Whatever it wrote is not tracked. "
                "Correct writes=, and run the task again."
            )
        self._written.rows, self._written.untracked = counts.linked, counts.untracked - counts.blanked
        self._mend_earlier()
        self._catalogue()

    def failed(self, *, interrupted: bool) -> None:
        """Link what a failed operator wrote. It raises none of its own errors, so as not to hide the operator's."""
        try:
            run = self.run if self._still_ours() else self._begin_again()
            _finish(self._work, run, _Ending.INTERRUPTED if interrupted else _Ending.STOPPED, self._sql)
        except DgsError as error:
            self._work.log.error(str(error))
        with suppress(DgsError):  # it may have written some rows, or not even made its target
            self._catalogue()

    def _still_ours(self) -> bool:
        return self._work.ledger.runs.renew(self.run)

    def _begin_again(self) -> TrackedRun:
        return self._work.ledger.runs.record(self._work.actor, self._areas, self.run.plan, self._kept)

    def _mend_earlier(self) -> None:
        """Link this task's failed runs again, with the ``on`` and the key that have now worked."""
        actor = self._work.actor
        for run in self._work.ledger.runs.open():
            is_alike = [watch.area for watch in (*run.sources, run.target)] == self._areas
            is_same_task = (run.actor.dag_id, run.actor.task_id) == (actor.dag_id, actor.task_id)
            if run.error and run.lapsed and is_alike and is_same_task:
                _recover(self._work, run, self._plan)


class _Ending(Enum):
    SUCCEEDED = "succeeded"
    #: It raised an error, or was killed long enough ago.
    STOPPED = "stopped"
    #: It was told to stop, and what it started may go on for a while.
    INTERRUPTED = "interrupted"


def _finish(work: Workspace, run: TrackedRun, ending: _Ending, sql: Sequence[str] = ()) -> LinkCounts | None:
    """Link a run's rows and close its record, or leave it open with the reason.

    It needs the run's lease, and returns None if the operator never created the target.
    """
    try:
        with _kept_alive(work.ledger, run):
            return _link_and_close(work, run, ending, sql)
    except Exception as error:
        cause = safe_to_show(error)
    if ending is not _Ending.INTERRUPTED:
        with suppress(DgsError):  # failing that, the lease runs out
            work.ledger.runs.release(run, str(cause))
    raise (InvalidError if isinstance(cause, InvalidError) else RetryableError)(
        f"The rows of {run} are not all linked: {cause} Until they are, no item that it may have copied becomes "
        "DELETED. Maintenance and the task's next run try again."
    )


def _link_and_close(work: Workspace, run: TrackedRun, ending: _Ending, sql: Sequence[str]) -> LinkCounts | None:
    plan, counts = TrackingPlan.of(run), None
    upstream = work.ledger.runs.upstream(plan.reaches(watch.area for watch in run.sources), run.target.area)
    with plan.open_target(work.connections) as target:
        _require_same_target(run, target)
        if target.exists:
            target.require_linkable(plan.sources, assumed=plan.assumed)
            if ending is not _Ending.SUCCEEDED:
                target.wait_for_writers()
            linker = RunLinker(work, run, plan, target, sql, succeeded=ending is _Ending.SUCCEEDED)
            linker.link()
            _report(work, target, counts := linker.counts)
    if ending is _Ending.INTERRUPTED:
        work.log.warning(f"The operator may still be writing, so {run} stays open until a retry or its lease ends it.")
        return counts
    if upstream is None:
        work.ledger.runs.close(run)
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


def _report(work: Workspace, target: Scanner, counts: LinkCounts) -> None:
    work.log.info(
        f"Linking done: {target.location} has {counts.rows:,} rows. {counts.linked:,} got new items, of which "
        f"{counts.revoked:,} are revoked and await deletion; {counts.untracked:,} match no tracked copy; "
        f"{counts.removed:,} more are no longer there."
    )
    if counts.in_doubt:
        cause, advice = "may or may not have been rewritten", "give track() overwrites=True or False"
        if counts.is_in_part:
            cause, advice = "may keep values that the SQL does not set afresh", "have it set every column that it fills"
        work.log.warning(
            f"{counts.in_doubt:,} rows {cause}, so they also derive from their earlier versions. When only one version "
            f"is revoked, such a row may wait for a decision in `dgs recheck`. If this happens in every run, {advice}."
        )


def _recover(work: Workspace, run: TrackedRun, plan: TrackingPlan | None = None) -> None:
    """Finish a run whose task is gone. A failure is on record and in the log, and stops nothing else."""
    taken = work.ledger.runs.take_over(run, plan.model_dump() if plan else run.plan)
    if taken is not None:
        work.log.info(f"Linking what {run} left unfinished.")
        try:
            _finish(work, taken, _Ending.STOPPED)
        except DgsError as error:
            work.log.warning(str(error))


def recover_lapsed_runs(work: Workspace, context: str | None) -> None:
    """Finish the runs whose leases have run out. The newest go first, since a run can only wait for a newer one."""
    for run in work.ledger.runs.open(context):
        if run.lapsed:
            _recover(work, run)


def linking_failures(work: Workspace, context: str | None) -> list[str]:
    runs = work.ledger.runs.open(context)
    return [f"The rows of {run} are not all linked: {run.error}" for run in runs if run.error]


@contextmanager
def _kept_alive(ledger: Ledger, run: TrackedRun) -> Iterator[None]:
    done = threading.Event()

    def renew() -> None:
        while not done.wait(ledger.settings.lease_minutes * 60 / _RENEWALS):
            with suppress(DgsError):
                if not ledger.runs.renew(run):
                    return

    thread = threading.Thread(target=renew, name=f"dgs lease of {run.name}", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
