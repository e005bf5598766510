"""Carry out shares of a plan, or a whole plan in one process."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from airflow_provider_dgs.erasure.purge.planning import Planned, PurgePlan, Unit
from airflow_provider_dgs.erasure.purge.policies import Policies
from airflow_provider_dgs.erasure.purge.reports import Report
from airflow_provider_dgs.erasure.purge.specs import Spec, by_connection, with_relatives
from airflow_provider_dgs.erasure.purge.subjects import SubjectLists
from airflow_provider_dgs.erasure.purge.target_runs import TargetLock, TargetRun, by_request, requested
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.purge_rounds import CLOSING, RoundOutcome
from airflow_provider_dgs.model.errors import DgsError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.ordering import referring_first
from airflow_provider_dgs.stores.purging import (
    WHOLE,
    CommitGuard,
    OvertakenError,
    Purged,
    Purger,
    PurgeScope,
    Relatives,
)

#: How often a part is begun again at once, because it or the holds changed meanwhile.
_TRIES = 4
#: Targets that are committed together, because they refer to one another in a loop. Mostly it is one.
_Step = dict[TargetRun, Purger]


class _Protection:
    """What the targets of one connection have shown so far about rows that must stay."""

    def __init__(self, runs: Sequence[TargetRun]) -> None:
        self.listed = {run.location for run in runs}
        #: Those of them that are not purged yet, or that still have rows which are to go.
        self.unfinished = set(self.listed)
        #: The targets that nothing may reach, and for others the requests whose rows were spared there.
        self.barred: set[Location] = set()
        self.spared: dict[Location, set[str]] = defaultdict(set)
        #: For each target, who was held at its last search, and what tells whether it may have rows of theirs.
        self.searched: dict[Location, tuple[Set[bytes], Callable[[], bool]]] = {}

    def is_clear_of(self, location: Location, held: Set[bytes]) -> bool:
        """Whether a target is known to have no rows of some held subjects. That may take a scan."""
        if not held or location not in self.searched:
            return not held
        known, may_have_spared = self.searched[location]
        return held <= known and not may_have_spared()


@dataclass
class _CascadingLock(TargetLock):
    """A target's lock that allows the cascades which can reach nothing protected."""

    held: Set[bytes]
    protection: _Protection
    #: The targets that it commits.
    step: Sequence[TargetRun]

    def allows_cascade(self, referrer: Location, reach: Set[Location], detached: Set[Location]) -> bool:
        known = self.protection
        # Only a scan tells whether a purge target has rows of a held subject.
        targets = {each.location for each in self.lock.purges.every()} | known.listed
        is_unsure = not all(known.is_clear_of(each, self.held) for each in targets & reach)
        with self.lock.reading() as ledger:
            if not (is_unsure or any(ledger.rounds.barred(each) for each in reach)):
                return not self._is_too_early(ledger, detached - {run.location for run in self.step})
        known.barred.add(referrer)
        return False

    def _is_too_early(self, ledger: Ledger, detached: Set[Location]) -> bool:
        """Whether a target has yet to be searched by a field that the cascade may clear, which would hide its rows."""
        if not detached:
            return False
        due = {request for run in self.step if run.round for request in run.round.requests}
        requests = [each for each in ledger.requests.searched() if each.id in due]
        others = (each for each in ledger.purges.registered() if each.location in detached - self.protection.listed)
        return bool(detached & self.protection.unfinished) or any(ledger.purges.owed(t.id, requests) for t in others)


class _ConnectionRun:
    """Purges the targets behind one connection, each after those that refer to it or that it is computed from.

    A part that fails keeps no other from being purged, but for the rows that its own refer to.
    """

    def __init__(self, runs: Sequence[TargetRun], open_target: Callable[[PurgeScope], Purger]) -> None:
        self._runs = runs
        self._open = open_target
        self._protection = _Protection(runs)

    def purge(self) -> None:
        opened, earlier = {}, {}
        for run in self._runs:
            with _failing(run):
                purger = self._open(run.scope)
                run.parts = run.parts or dict(enumerate(each.ref for each in purger.parts()))
                earlier[run.location], opened[run.location] = purger.earlier(), (run, purger)
        for step in (dict(map(opened.__getitem__, loop)) for loop in referring_first(earlier)):
            for part, ref in next(iter(step)).parts.items():
                with _failing(*step):
                    self._purge_part(step, part, ref)

    @fault_point("purge.part")
    def _purge_part(self, step: _Step, part: int, ref: str) -> None:
        if ref == CLOSING:
            return self._close(next(iter(step)))
        for run, purger in step.items():
            run.look_at_sources(purger.sources())
        for run, outcome in self._outcomes(step, ref):
            if ref == WHOLE:
                run.close(outcome)
            elif run.finish_part(part, outcome):
                self._close(run)
        return None

    def _close(self, run: TargetRun) -> None:
        """Purge the parts that are new since the plan. If one has gone, its rows may be in any other by now."""
        total, done = run.so_far()
        for _ in range(_TRIES):
            if total.missing:
                total, done = RoundOutcome(), set()
            purger = self._open(run.scope)
            for ref in (each.ref for each in purger.parts() if each.ref not in done):
                for _, outcome in self._outcomes({run: purger}, ref):
                    total.add(outcome)
            if not total.missing:
                return run.close(total)
        raise OvertakenError(f"The partitions of {run.location} kept moving while it was purged. Retry.")

    def _outcomes(self, step: _Step, ref: str) -> Iterator[tuple[TargetRun, RoundOutcome]]:
        """Search and remove until the store has read back that nothing is left. Yields each target's outcome."""
        step, setbacks = dict(step), 0
        while setbacks <= _TRIES:
            for run in list(step):
                if reason := run.begin():
                    self._protection.barred.add(run.location)
                    self._protection.unfinished.discard(run.location)
                    del step[run]
                    run.note(reason)
                    yield run, reason
            if not step:
                return
            try:
                results = self._try(step, ref)
            except OvertakenError:
                if (setbacks := setbacks + 1) >= _TRIES:
                    raise
                continue
            if all(each.is_verified for each in results.values()):
                for run, purged in results.items():
                    self._protection.spared[run.location].update(by_request(requested(purged.tally.spared)))
                yield from ((run, self._outcome(run, purged)) for run, purged in results.items())
                return
            if not any(each.has_more for each in results.values()):
                setbacks += 1
        raise RetryableError(
            f"Rows that are to go keep appearing in {next(iter(step)).location}. Stop what writes them, then retry."
        )

    def _try(self, step: _Step, ref: str) -> dict[TargetRun, Purged]:
        with ExitStack() as stack:
            found, guard = [], partial(self._guard, *step)
            for run, purger in step.items():
                found.append(matches := stack.enter_context(purger.find(ref, run.selection(), run.terms(guard))))
                run.note_seen(matches.seen)
                run.affected = matches.affected
                self._protection.searched[run.location] = run.subjects.held, matches.may_have_spared
            results = dict(zip(step, found[0].remove(found[1:]), strict=True))
        for run, purged in results.items():
            run.removed(purged)
        return results

    @contextmanager
    def _guard(self, first: TargetRun, *tied: TargetRun) -> Iterator[CommitGuard]:
        held = first.subjects.held.union(*(run.subjects.held for run in tied))
        if first.round is None:  # a preview locks nothing
            yield _CascadingLock(first.work.ledger, held, self._protection, [first, *tied])
            return
        for run in (first, *tied):
            run.look_for_new_owners()
        for run in tied:
            run.reopen()
        with first.guard() as lock:
            for run in tied:
                run.check(lock)
            yield _CascadingLock(lock, held, self._protection, [first, *tied])

    def _is_barred(self, run: TargetRun, location: Location) -> bool:
        """Whether a referring table is left alone. The plan has given such a member of a family no part."""
        is_unplanned = bool(run.spec.family) and location not in self._protection.listed
        barred = run.work.ledger.rounds.barred(location) if is_unplanned else None
        return location in self._protection.barred or bool(barred and barred.is_for_hold)

    def _outcome(self, run: TargetRun, purged: Purged) -> RoundOutcome:
        known, spared, kept = self._protection, requested(purged.tally.spared), requested(purged.tally.kept)
        outcome = RoundOutcome(kept=by_request(kept), hidden=purged.hidden, missing=purged.missing, empty=purged.empty)
        outcome.blanked, outcome.shared = (
            by_request(requested(n)) for n in (purged.tally.blanked, purged.tally.shared)
        )
        for blocked in purged.blocked:
            requests: Any = blocked.label
            if self._is_barred(run, blocked.referrer) or requests <= known.spared[blocked.referrer]:
                spared[requests] += blocked.rows
                known.spared[run.location] |= requests
                outcome.retry = True
            else:
                outcome.blocked |= dict.fromkeys(requests, blocked.reason)
        spared += run.judge_recomputed(requested(purged.recomputed), outcome)
        if not outcome.blocked:
            known.unfinished.discard(run.location)
        outcome.spared = by_request(spared)
        if purged.versions_spared:  # which of those that were met they have is not known
            outcome.spared.update({one: 1 for met in run.subjects.met for one in met.owners - outcome.spared.keys()})
        run.note(outcome, spared=spared.total(), kept=kept.total())
        return outcome


@contextmanager
def _failing(*runs: TargetRun) -> Iterator[None]:
    """Fail these targets, and no others, if anything goes wrong within."""
    try:
        yield
    except Exception as error:
        for run in runs:
            run.fail(error)


def run_targets(work: Workspace, runs: Sequence[TargetRun]) -> list[Report]:
    """Purge or preview some targets, connection by connection. One that fails stops no other."""
    for (store, conn_id), group in by_connection(runs).items():
        with _failing(*group), store.open_purgers(work.connections, conn_id) as open_target:
            _ConnectionRun(group, open_target).purge()
    return [run.report for run in runs]


def run_share(work: Workspace, share: str, policies: Policies) -> list[Report]:
    """Purge the parts of a share that are not done yet."""
    rounds = work.ledger.rounds.of_share(share)
    lists, runs = SubjectLists(work), []
    relatives = _relatives(work, {round.spec.get("family") for round, _ in rounds})
    for round, parts in rounds:
        spec, target = Spec.load(round.spec), round.target
        spec = replace(spec, relatives=relatives.get((spec.family, spec.resource.conn_id), spec.relatives))
        subjects = lists.of(spec, round.requests)
        runs.append(TargetRun(work, target.location, spec, subjects, policies, target.seen, round, parts))
    return run_targets(work, runs)


def _relatives(work: Workspace, families: Set[str | None]) -> dict[tuple[str, str | None], Relatives]:
    """Look up all members of some families. Those that a share does not purge can still tell whose a key is."""
    every = work.ledger.purges.every() if any(families) else []
    own = (each for each in every if each.spec.get("family", "") in families)
    specs = with_relatives(
        (each.location, Spec.load(each.spec)) for each in own if each.registered_at or each.spec["ids"]
    )
    return {(each.family, each.resource.conn_id): each.relatives for each in specs}


def _preview(work: Workspace, plan: PurgePlan, units: Sequence[Unit], policies: Policies) -> list[Report]:
    refs: dict[Planned, list[str]] = defaultdict(list)
    for planned, ref in (part for unit in units for part in unit.parts):
        refs[planned].append(ref)
    lists, runs = SubjectLists(work, plan.changes, plan.also_held, plan.values), []
    for each, listed in refs.items():
        subjects, parts = lists.of(each.spec, each.requests), dict(enumerate(listed))
        runs.append(TargetRun(work, each.location, each.spec, subjects, policies, each.seen, None, parts))
    return run_targets(work, runs)


def run_all(
    work: Workspace,
    targets: Sequence[Planned],
    policies: Policies | None,
    *,
    recheck: bool,
    preview: bool,
    broken: Mapping[Location, DgsError] | None = None,
) -> list[Report]:
    """Plan and purge in this process. Without ``policies``, targets that have their own are skipped."""
    plan = PurgePlan(work, targets, custom=policies is not None, recheck=recheck, preview=preview, broken=broken)
    units = plan.units()
    if preview:
        return plan.reports + _preview(work, plan, units, policies or Policies())
    shares = plan.share_out(units, 1)
    return plan.reports + [report for share in shares for report in run_share(work, share.id, policies or Policies())]
