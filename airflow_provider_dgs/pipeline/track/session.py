"""One try of a tracked task: record the run, let the operator work, and link what it wrote."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from airflow_provider_dgs.catalog.filling.writing import record_tracked, tracked_sources
from airflow_provider_dgs.ledger.history import task_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.runs import Area, TrackedRun, Watch
from airflow_provider_dgs.model.accounts import Dataset
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError
from airflow_provider_dgs.model.tracking import Tracking
from airflow_provider_dgs.pipeline.track import plan
from airflow_provider_dgs.pipeline.track.finish import Ending, finish, recover
from airflow_provider_dgs.pipeline.track.lease import kept_alive
from airflow_provider_dgs.pipeline.track.link import claim
from airflow_provider_dgs.runtime import standbys
from airflow_provider_dgs.runtime.workspace import Workspace


class Session:
    """Making one checks all that can be, and commits the run's record."""

    def __init__(self, work: Workspace, said: Tracking, sql: object = None) -> None:
        """``sql`` is the operator's, if it has any."""
        self._work = work
        sources, self._plan = plan.make(work.connections, said)
        with self._plan.open_target(work.connections) as target:
            target.require_linkable(self._plan.sources, assumed=self._plan.assumed)
            self._areas = [*sources, Area(target.location)]
        self._written = Dataset(target.location, target.conn_id)
        work.account.reads += [Dataset(area.start) for area in sources]
        work.account.writes.append(self._written)
        self._catalogue = partial(record_tracked, work, said, tracked_sources(work, said), self._written, sql)
        self._recover_earlier()
        with work.ledger.reading() as ledger:
            self._check_sources(ledger, said.other_contexts)
        self.run = self._begin()
        try:
            self._await_standbys(said)
        except DgsError:
            work.ledger.tracking.close(self.run)  # the operator has not begun
            raise

    def _await_standbys(self, said: Tracking) -> None:
        for source, area in zip(said.reads, self._areas, strict=False):
            if standbys.may_have_any(area.location):
                with self.running():
                    standbys.await_table(self._work, str(source.conn_id), area.location)

    def _recover_earlier(self) -> None:
        """This task instance's earlier tries are over whatever their leases say."""
        runs = self._work.ledger.runs.open()
        for run in runs:
            is_earlier_try = task_of(run.actor) == task_of(self._work.actor)
            # The same try may have another run open, for another target.
            if (is_earlier_try and run.target.area == self._areas[-1]) or (
                run.lapsed and any(map(run.target.area.meets, self._areas))
            ):
                recover(self._work, run)

    def _check_sources(self, ledger: Ledger, other_contexts: str | None) -> None:
        own = self._work.actor.context
        for area, source in zip(self._areas[:-1], self._plan.sources, strict=True):
            if not (tracked := list(filter(source.reads, ledger.runs.watched(Watch(area, 0))))):
                self._work.log.warning(f"{source.label} has no tracked copies, so no erasure reaches rows through it.")
            for resource in tracked:
                if other_contexts is None and (others := set(ledger.copies.contexts_in(resource.id)) - {own}):
                    raise InvalidError(
                        f"{resource.location} holds rows written in context {min(others)!r}, and this task is in "
                        f'{own!r}. Give both DAGs the same dgs.context param, or set other_contexts="link" so that '
                        'revocation crosses over, or other_contexts="ignore" to leave their copies untracked.'
                    )

    def _begin(self) -> TrackedRun:
        work, plan, sources = self._work, self._plan, self._plan.reaches(self._areas[:-1])
        with plan.open_target(work.connections) as target:
            baseline = {"existed": target.exists, "mark": target.baseline()}
            self._kept = baseline if target.is_baseline_kept else {**baseline, "mark": None}
            run, resource = work.ledger.tracking.begin(
                work.actor, sources, self._areas[-1], claim(target), plan.model_dump(), self._kept
            )
        with kept_alive(work.ledger, run):
            work.ledger.tracking.wait_for_deleters(resource.id)
        return replace(run, baseline=baseline)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Around the operator's work."""
        with kept_alive(self._work.ledger, self.run):
            yield

    def succeeded(self) -> None:
        if not self._still_ours():
            finish(self._work, self._begin_again(), Ending.STOPPED)
            raise RetryableError(
                f"A retry or maintenance took over {self.run} while its operator was still working, since its lease "
                "([dgs] lease_minutes) could not be renewed. Its rows are linked, except any whose source was deleted "
                "meanwhile. Check the target for those."
            )
        if (counts := finish(self._work, self.run, Ending.SUCCEEDED)) is None:
            raise InvalidError(
                f"The operator succeeded, but {self._areas[-1]} does not exist. Whatever it wrote is not tracked. "
                "Correct writes=, and run the task again."
            )
        self._written.rows = counts.linked
        self._mend_earlier()
        self._catalogue()

    def failed(self, *, interrupted: bool) -> None:
        """Raises none of its own errors, so as not to hide the operator's."""
        try:
            run = self.run if self._still_ours() else self._begin_again()
            finish(self._work, run, Ending.INTERRUPTED if interrupted else Ending.STOPPED)
        except DgsError as error:
            self._work.log.error(str(error))
        with suppress(DgsError):  # it may have written some rows, or not even made its target
            self._catalogue()

    def _still_ours(self) -> bool:
        return self._work.ledger.runs.renew(self.run)

    def _begin_again(self) -> TrackedRun:
        return self._work.ledger.tracking.record(self._work.actor, self._areas, self.run.plan, self._kept)

    def _mend_earlier(self) -> None:
        """This task's runs that could not be linked get the ``on`` and the key that have now worked."""
        own = self._work.actor
        runs = self._work.ledger.runs.open()
        for run in runs:
            is_alike = [watch.area for watch in (*run.sources, run.target)] == self._areas
            if (
                run.error
                and run.lapsed
                and is_alike
                and (run.actor.dag_id, run.actor.task_id) == (own.dag_id, own.task_id)
            ):
                recover(self._work, run, self._plan)
