"""One try of a tracked task: record the run, let the operator work, and link what it wrote."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from airflow_provider_dgs.catalog.filling import tracked
from airflow_provider_dgs.ledger import history, legal_holds, legal_holds_placing, patience, tracking
from airflow_provider_dgs.ledger.database import Lock, Tx
from airflow_provider_dgs.ledger.tracking import Area, Run
from airflow_provider_dgs.model.accounts import Dataset
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError
from airflow_provider_dgs.model.legal_holds import named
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
        self._catalogue = partial(tracked.record, work, said, tracked.sources_of(work, said), self._written, sql)
        self._recover_earlier()
        with work.db.read() as tx:
            self._check_sources(tx, said.other_contexts)
        legal_holds_placing.resume(work.db)
        self.run = self._begin()
        try:
            self._await_standbys(said)
        except DgsError:
            with work.db.write(Lock.EXCLUSIVE) as tx:  # the operator has not begun
                tracking.close(tx, self.run)
            raise

    def _await_standbys(self, said: Tracking) -> None:
        for source, area in zip(said.reads, self._areas, strict=False):
            if standbys.may_have_any(area.location):
                with self.running():
                    standbys.await_table(self._work, str(source.conn_id), area.location)

    def _recover_earlier(self) -> None:
        """This task instance's earlier tries are over whatever their leases say."""
        with self._work.db.read() as tx:
            runs = tracking.open_runs(tx)
        for run in runs:
            is_earlier_try = history.task_of(run.actor) == history.task_of(self._work.actor)
            # The same try may have another run open, for another target.
            if (is_earlier_try and run.target.area == self._areas[-1]) or (
                run.lapsed and any(map(run.target.area.meets, self._areas))
            ):
                recover(self._work, run)

    def _check_sources(self, tx: Tx, other_contexts: str | None) -> None:
        own = self._work.actor.context
        for area, source in zip(self._areas[:-1], self._plan.sources, strict=True):
            if not (tracked := list(filter(source.reads, tracking.Watch(area, 0).resources(tx)))):
                self._work.log.warning(f"{source.label} has no tracked copies, so no erasure reaches rows through it.")
            for resource in tracked:
                if other_contexts is None and (others := set(tracking.contexts_in(tx, resource.id)) - {own}):
                    raise InvalidError(
                        f"{resource.location} holds rows written in context {min(others)!r}, and this task is in "
                        f'{own!r}. Give both DAGs the same dgs.context param, or set other_contexts="link" so that '
                        'revocation crosses over, or other_contexts="ignore" to leave their copies untracked.'
                    )

    def _refuse_held_target(self, tx: Tx) -> None:
        """Needs the lineage lock, so that a hold which is placed later finds this run and waits for it."""
        target = self._areas[-1].location
        if self._plan.overwrites is not False and (holds := legal_holds.on_contents(tx, target)):
            raise InvalidError(
                f"{target} has rows under {named(holds)}, and track() cannot keep the operator from deleting or "
                "overwriting them, so it was not run. Load the target with a Writer, which keeps held versions, or "
                "pause the task until the hold is released. If the operator only adds rows, set overwrites=False."
            )

    def _begin(self) -> Run:
        work, (*sources, area) = self._work, self._areas
        with self._plan.open_target(work.connections) as target:
            baseline = {"existed": target.exists, "mark": target.baseline()}
            self._kept = baseline if target.is_baseline_kept else {**baseline, "mark": None}
            with work.db.write(Lock.EXCLUSIVE) as tx:
                if upstream := self._plan.upstream(tx, sources, area):
                    raise tracking.not_linked(upstream)
                self._refuse_held_target(tx)
                resource = claim(tx, target)
                run = tracking.begin(work.ledger, tx, work.actor, self._areas, self._plan.model_dump(), self._kept)
        # A deleter that chose its rows before the run was on record must be done before they change hands.
        with kept_alive(work.ledger, run), work.db.hold(resource.id, patience=patience.WRITER):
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
        with self._work.db.write() as tx:
            return tracking.renew(self._work.ledger, tx, self.run)

    def _begin_again(self) -> Run:
        work = self._work
        with work.db.write(Lock.EXCLUSIVE) as tx:
            return tracking.begin(work.ledger, tx, work.actor, self._areas, self.run.plan, self._kept)

    def _mend_earlier(self) -> None:
        """This task's runs that could not be linked get the ``on`` and the key that have now worked."""
        own = self._work.actor
        with self._work.db.read() as tx:
            runs = tracking.open_runs(tx)
        for run in runs:
            is_alike = [watch.area for watch in (*run.sources, run.target)] == self._areas
            if (
                run.error
                and run.lapsed
                and is_alike
                and (run.actor.dag_id, run.actor.task_id) == (own.dag_id, own.task_id)
            ):
                recover(self._work, run, self._plan)
