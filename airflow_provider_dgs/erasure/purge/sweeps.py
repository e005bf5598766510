"""Sweep purge targets: remove the rows that are past their retention period, and keep the accounts of that."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from airflow_provider_dgs.erasure.purge import planning
from airflow_provider_dgs.erasure.purge.outliving import Outliving
from airflow_provider_dgs.erasure.purge.planning import Planned
from airflow_provider_dgs.erasure.purge.policies import CommitPolicy, require_commit
from airflow_provider_dgs.erasure.purge.reports import Report
from airflow_provider_dgs.erasure.purge.retention import NO_PERIOD_TEXT, Expiring, is_sweep_due
from airflow_provider_dgs.erasure.purge.sparing import SparedPeople, owed_by
from airflow_provider_dgs.erasure.purge.specs import Spec, open_purger
from airflow_provider_dgs.erasure.purge.swept_copies import SweptCopies
from airflow_provider_dgs.erasure.purge.target_runs import TargetLock
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.retentions import DONE, NO_PERIOD
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, safe_to_show
from airflow_provider_dgs.model.pacing import LogPace
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.requests import holds_in_words
from airflow_provider_dgs.model.sql_text import fits_table, split_name
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.ties import Ties
from airflow_provider_dgs.model.times import duration, stamp
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.expiring import BARRED, BLOCKED, HELD, WAITING, Expiry, Swept
from airflow_provider_dgs.stores.ordering import referring_first
from airflow_provider_dgs.stores.purging import CommitGuard, OvertakenError, PurgeTerms

#: How often a sweep is begun again at once, because the target, the holds or the requests changed meanwhile.
_TRIES = 4


@dataclass
class _SweepLock(TargetLock):
    """Allows a cascade only while nobody's rows must stay, since it cannot tell whose it takes."""

    spares_anyone: bool
    outliving: Outliving

    def allows_cascade(self, referrer: Location, reach: Set[Location], detached: Set[Location]) -> bool:
        if not self.outliving.allow_cascade(reach):
            return False
        with self.lock.reading() as ledger:
            is_asked = any(each.is_open for each in ledger.requests.unlifted())
            return not (self.spares_anyone or is_asked or any(_bar(ledger, each) for each in reach))


def _bar(ledger: Ledger, location: Location) -> tuple[str, set[int]] | None:
    """Say why nothing may expire in a table or folder, and under which holds."""
    if barred := ledger.rounds.barred(location):
        return barred.held, ledger.holds.on_contents(location) if barred.is_for_hold else set()
    return None


def _telling(spec: Spec) -> Collection[str]:
    """List the kinds that tell whose a row with identifier fields is. References count if they start from those."""
    referring = {name for each in spec.ties.owners for name in each.columns}
    return spec.subjects if referring.isdisjoint(name for _, name in spec.fields) else spec.kinds


class _TargetSweep:
    """One sweep of one target, and of the tables whose rows belong to its own.

    :param targets: All purge targets. They tell whose a row is, and what becomes of those that belong to one.
    """

    def __init__(
        self,
        work: Workspace,
        own: Expiring,
        targets: Mapping[Location, Planned],
        outliving: Outliving,
        policy: CommitPolicy,
    ) -> None:
        self._work, self._own, self._targets, self._policy = work, own, targets, policy
        self._location, self._rule, self._outliving = own.location, own.rule, outliving
        self._report, self._swept = Report(str(own.location)), Swept()
        self._seconds: float | None = None
        self._number: int | None = None
        self._holds: set[int] = set()
        #: By the JSON of a dbt project.
        self._rebuilt: dict[str, set[Location]] = {}
        self._pace, self._copies = LogPace(), SweptCopies(work)

    def run(self, at: float) -> Report:
        """Remove the rows that had expired at some time."""
        ledger, report, state = self._work.ledger, self._report, "failed"
        with ledger.reading() as view:
            self._seconds = seconds = self._own.period(view)
        if self._own.retention:
            self._number = ledger.retentions.begin_sweep(self._own.retention, at, seconds)
        try:
            state, report.detail = self._sweep(cutoff_of(at, seconds)) if seconds else (NO_PERIOD, NO_PERIOD_TEXT)
            report.state = "skipped" if state == NO_PERIOD else state
        except Exception as error:
            report.fail(safe_to_show(error))
        swept, counts = self._swept, self._counts()
        report.rows, report.blanked = counts["removed"] + swept.dependants, counts["blanked"]
        report.cleared, report.spared = swept.cleared, swept.staying[HELD]
        report.expiry = {
            "period": seconds and duration(seconds),
            "cutoff": seconds and stamp(cutoff_of(at, seconds)),
            "rows_without_time": swept.undated,
        }
        if self._number is not None:
            ending = {"state": state, "detail": report.detail, "held": report.spared, "undated": swept.undated}
            ledger.retentions.note_sweep(self._number, self._holds if state == HELD else (), **counts, **ending)
        return report

    def _counts(self) -> dict[str, Any]:
        swept, blanked = self._swept, self._swept.rows if self._rule.spec.blank else 0
        own = {"removed": swept.rows - blanked, "blanked": blanked}
        return own | {"dependants": swept.dependants, "cleared": swept.cleared}

    def _sweep(self, cutoff: int) -> tuple[str, str]:
        """Sweep, and begin again if holds or requests change. Returns the state that it ends in, and the detail."""
        try:
            for _ in range(_TRIES - 1):
                with suppress(OvertakenError):
                    return self._try(cutoff)
            return self._try(cutoff)
        finally:
            if self._swept.has_changed:
                self._copies.record()

    def _try(self, cutoff: int) -> tuple[str, str]:
        work, location, earlier = self._work, self._location, self._swept
        self._swept = Swept(earlier.rows, earlier.dependants, earlier.cleared) if self._own.retention else Swept()
        specs, ties = self._tables()
        outside = self._add_found_through(specs, ties)
        known = [self._targets[at] for at in specs if at in self._targets]
        with work.ledger.reading() as ledger:
            bars, owed = {at: bar for at in specs if (bar := _bar(ledger, at))}, owed_by(ledger, known)
        if location in bars:
            reason, self._holds = bars[location]
            return HELD if self._holds else WAITING, reason
        people = SparedPeople(work, list(self._targets.values()), owed)
        kinds = specs[location].kinds if specs[location].ties.owners else specs[location].subjects
        telling: list[Collection[str]] = [] if self._rule.is_impersonal else [kinds]
        telling += [_telling(spec) for at, spec in specs.items() if spec.subjects and at not in (location, *outside)]
        if holds := set[int]().union(*map(people.holds_beyond, telling)):
            self._holds = holds
            return HELD, f"none of its subjects could tell which rows are of the people under {holds_in_words(holds)}"
        untouchable = dict.fromkeys(outside, BLOCKED) | {at: HELD if by else BARRED for at, (_, by) in bars.items()}
        expiry = Expiry(self._rule.field, cutoff, people if people.held or owed else None, ties, untouchable)
        guard = partial(self._guard, people, known, specs.keys() - untouchable.keys())
        for at in (at for at, spec in specs.items() if spec.blank and at not in untouchable):
            if work.ledger.rounds.with_copies(at):
                raise InvalidError(
                    f"{at} has tracked copies, which the ledger could not know again once a sweep had blanked them. "
                    "Nothing has expired. Give their reader expires_in, and their writer the Blank, instead."
                )
        terms = PurgeTerms(
            partial(require_commit, self._policy),
            guard,
            preview=self._own.retention is None,
            needs_totals=type(self._policy) is not CommitPolicy,
        )
        scopes = {at: spec.scope(work, at) for at, spec in specs.items()}
        for step in self._rule.spec.store.expire(work.connections, scopes.pop(location), scopes, expiry, terms):
            self._note(step)
        self._holds = people.holds_met().union(*(holds for _, holds in bars.values()))
        return self._ending({at: reason for at, (reason, holds) in bars.items() if not holds})

    def _note(self, step: Swept) -> None:
        self._swept.add(step)
        if self._number is not None and step.has_changed:
            self._work.ledger.retentions.note_sweep(self._number, **self._counts())
        if self._pace.is_due():
            self._work.log.info(f"Sweeping {self._location}: {self._swept.rows:,} expired rows so far.")

    def _ending(self, bars: Mapping[Location, str]) -> tuple[str, str]:
        swept, staying = self._swept, self._swept.staying
        if staying[BLOCKED]:
            text = f"{counted(staying[BLOCKED], 'expired row')} of {self._location} stayed, because {swept.obstacle}."
            if self._own.retention:
                raise RetryableError(text)
            return WAITING, text  # in a preview, those that refer to them may be about to expire too
        if staying[BARRED]:
            at, reason = next(iter(bars.items()))
            return WAITING, f"{counted(staying[BARRED], 'expired row')} stayed for the rows in {at}, and {reason}"
        if staying[WAITING]:
            return WAITING, f"{counted(staying[WAITING], 'expired row')} stayed for erasure requests to remove first"
        if staying[HELD]:
            return HELD, f"rows were spared for {holds_in_words(self._holds)}"
        notes = {
            f"hidden files or folders that were not searched: {swept.hidden:,}": swept.hidden,
            "it had no data files": swept.empty,
        }
        return DONE, "; ".join(filter(notes.get, notes))

    def _tables(self) -> tuple[dict[Location, Spec], dict[Location, Ties]]:
        """Describe the target and the tables that its references reach, and say how their rows hang together."""
        own, known = self._rule.spec, self._targets.get(self._location)
        if known:
            own = replace(known.spec, resource=own.resource, sparse=own.sparse, blank=own.blank, is_kept=False)
        if not self._rule.spec.following:
            return {self._location: own}, {}
        # A cascade would take what was excluded.
        own = replace(own, resource=own.resource.model_copy(update={"allow_cascade": False}))
        specs, ties = self._reached()
        return specs | {self._location: own}, ties

    def _add_found_through(self, specs: dict[Location, Spec], ties: dict[Location, Ties]) -> set[Location]:
        """Add the other tables whose rows erasure finds through these, and would lose. Returns those.

        Those that dbt builds anew are left out, since they lose their rows only after their sources have.
        """
        outside, deleting = set[Location](), [(at, spec) for at, spec in specs.items() if not spec.blank]
        for location, spec, key in ((at, each, key) for at, each in deleting for key in each.ties.keys):
            for scope in spec.relatives.referring[key.key] if key.is_home else ():
                own = tuple(each._replace(rank=None, clears=True) for each in scope.ties.owners if each.key == key.key)
                is_other = (at := scope.location) in self._targets and (at in outside or at not in specs)
                if own and at and is_other and not (spec.project and at in self._rebuilt_in(spec)):
                    outside.add(at)
                    specs[at], ties[at] = self._targets[at].spec, ties.get(at, Ties()) | Ties(references=own)
                    ties[location] = ties.get(location, Ties()) | Ties(keys=(key,))
        return outside

    def _rebuilt_in(self, member: Spec) -> set[Location]:
        """Give the tables that any dbt project of a target's family builds anew. Projects may share a source."""
        from airflow_provider_dgs.mapping.dbt.graph import Graph
        from airflow_provider_dgs.mapping.layout import open_layout

        family = (each.spec for each in self._targets.values() if each.spec.relatives is member.relatives)
        own = (each.project for each in (member, *family) if each is member or not each.is_left_over)
        projects = {each.model_dump_json(): each for each in own if each}
        for key in projects.keys() - self._rebuilt.keys():
            with open_layout(self._work.connections, projects[key].conn_id) as layout:
                models = (each for each in Graph(layout, projects[key]).relations if each.node and not each.is_loaded)
                self._rebuilt[key] = {each.location for each in models if not (each.node and each.node.keeps_old_rows)}
        return set[Location]().union(*(self._rebuilt[key] for key in projects))

    def _reached(self) -> tuple[dict[Location, Spec], dict[Location, Ties]]:
        # Late, since parsing SQL is slow to import.
        from airflow_provider_dgs.mapping import references
        from airflow_provider_dgs.mapping.layout import open_layout
        from airflow_provider_dgs.mapping.rules import TableRule

        own, location, following = self._rule.spec, self._location, self._rule.spec.following
        assert following is not None
        with open_layout(self._work.connections, own.resource.conn_id or "") as layout:
            if (top := layout.at(location)) is None:
                return {}, {}  # opening it fails, and says why
            said = {}
            for at, spec in ((at, each.spec) for at, each in self._targets.items()):
                table = layout.at(at) if spec.blank and spec.store is own.store else None
                # A target in another database may have the name of a table in this one.
                if table and table.location == at and not fits_table(table.schema, table.name, following.exclude):
                    said[at] = spec
            for spec in self._rule.beside:
                if table := layout.find(*split_name(spec.store.given_name(spec.resource))):
                    said[table.location] = spec
                elif spec.blank:
                    raise InvalidError(
                        f"{spec.store.given_name(spec.resource)!r} is missing, so it is not known which rows are to be "
                        f"blanked when those of {location} expire. Restore it, or correct the DAG and run it."
                    )
            # Its field stands in for subjects, so that the walk has somewhere to start from.
            listed = [TableRule(top, dict(own.subjects) or {"expiry": [self._rule.field]}, blank=own.blank)]
            tables = ((layout.at(at), spec) for at, spec in said.items() if at != location)
            listed += [TableRule(table, dict(spec.subjects), blank=spec.blank) for table, spec in tables if table]
            (followed := references.follow(layout, listed, {location: following})).require_clear()
            self._outliving.require_parts(layout, followed, location)
            rules, specs = {at: each for at, each in followed.rules.items() if each.ties}, {}
            for at, rule in rules.items():
                spec = self._targets[at].spec if at in self._targets else said.get(at) or Spec(own.resource, {}, [])
                specs[at] = replace(spec, resource=layout.described(rule.table), blank=rule.blank or spec.blank)
        return specs, {at: each.ties for at, each in rules.items()}

    @contextmanager
    def _guard(self, people: SparedPeople, known: Sequence[Planned], free: Set[Location]) -> Iterator[CommitGuard]:
        """Lock the target for a commit, and check that it may still be made. No hold can be placed meanwhile."""
        core, retention = self._work.ledger, self._own.retention
        self._copies.look_before(free if retention else ())
        with core.purging(self._location) if retention else nullcontext(core) as lock:
            with lock.reading() as ledger:
                if (retention and not ledger.retentions.is_current(retention)) or (
                    self._own.period(ledger) != self._seconds
                ):
                    raise RetryableError(
                        f"The retention of {self._location} has changed or ended, so this sweep has stopped. The next "
                        "goes by what holds now."
                    )
                if any(_bar(ledger, at) for at in free) or people.has_changed(ledger, known):
                    raise OvertakenError(f"Holds or requests kept changing while {self._location} was swept. Retry.")
            yield _SweepLock(lock, bool(people.held), self._outliving)


def cutoff_of(at: float, seconds: float) -> int:
    """Give the second before which a row's time must be, for it to have expired at some time."""
    return max(math.floor(at - seconds), 0)


def sweep(
    work: Workspace, expiring: Sequence[Expiring], policy: CommitPolicy, planned: Sequence[Planned] = ()
) -> list[Report]:
    """Sweep some targets, each after those that refer to it. One that fails stops no other.

    :param planned: Purge targets that may not be registered, as in a preview.
    """
    if not expiring:
        return []
    targets = {each.location: each for each in (*planning.registered(work), *planned)}
    own, referrers = {each.location: each for each in expiring}, {each.location: set[Location]() for each in expiring}
    for each in expiring if len(expiring) > 1 else ():
        spec = targets[each.location].spec if each.location in targets else each.rule.spec
        with suppress(DgsError), open_purger(work, spec, each.location) as purger:  # or its sweep fails
            referrers[each.location] = purger.referrers()
    at, order = work.ledger.now(), (location for loop in referring_first(referrers) for location in loop)
    dated = {*own, *(each.location for each in work.ledger.retentions.in_force())}
    outliving = Outliving({location: each.spec for location, each in targets.items()}, dated)
    return [_TargetSweep(work, own[location], targets, outliving, policy).run(at) for location in order]


def sweep_due(work: Workspace, context: str | None) -> list[Report]:
    """Sweep the registered targets whose turn it is, but for those that only their own DAG can."""
    with work.ledger.reading() as ledger:
        own = (each for each in ledger.retentions.in_force() if context in (None, each.context))
        due = [Expiring.of(each) for each in own if not each.rule["spec"]["custom"] and is_sweep_due(ledger, each)]
    return sweep(work, due, CommitPolicy())
