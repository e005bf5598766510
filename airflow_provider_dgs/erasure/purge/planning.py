"""Decide what each target has to do, and share it out."""

from __future__ import annotations

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from airflow_provider_dgs.erasure.purge.families import Derivation, save
from airflow_provider_dgs.erasure.purge.links import LinkingTarget, LinkSearch
from airflow_provider_dgs.erasure.purge.reports import Report
from airflow_provider_dgs.erasure.purge.specs import Spec, by_connection, with_relatives
from airflow_provider_dgs.ledger.purge_rounds import RoundOutcome
from airflow_provider_dgs.ledger.purges import RegisteredTarget
from airflow_provider_dgs.ledger.requests.reach import ReachChange
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence
from airflow_provider_dgs.model.errors import DgsError, names, safe_to_show
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.subjects import Identifier
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.ordering import closure, families
from airflow_provider_dgs.stores.purging import MissingTableError, Purger, PurgeScope, require_same


@dataclass(eq=False)
class Planned:
    location: Location
    spec: Spec
    #: None if the ledger does not know it, which is possible only in a preview.
    target: RegisteredTarget | None
    #: The version of each request that it is to serve.
    requests: dict[str, int] = field(default_factory=dict)

    @property
    def seen(self) -> frozenset[str]:
        return self.target.seen if self.target else frozenset()


class Unit(NamedTuple):
    """What one task must do as a whole: a part, or the targets that references tie together."""

    label: str
    parts: list[tuple[Planned, str]]


class Share(NamedTuple):
    id: str
    label: str


class PurgePlan:
    """What some targets owe, once links have been followed. One whose repeat search is due goes by every request.

    :param custom: Whether the caller has the policies of targets that have their own.
    :param recheck: Also go by the requests that the targets have served, as after a restore.
    :param broken: The targets that fail if they owe anything, because their family could not be worked out.
    """

    def __init__(
        self,
        work: Workspace,
        targets: Sequence[Planned],
        *,
        custom: bool,
        recheck: bool,
        preview: bool,
        broken: Mapping[Location, DgsError] | None = None,
    ) -> None:
        self._work = work
        self._custom = custom
        self._recheck = recheck
        self._preview = preview
        self._active = list(targets)
        #: Of the targets that get no part.
        self.reports: list[Report] = []
        #: In a preview, how links would change each request, and the subjects that holds would gain.
        self.changes: dict[str, ReachChange] = {}
        self.also_held: set[bytes] = set()
        #: In a preview, the identifiers that links have shown, by their hashes.
        self.values: dict[bytes, Identifier] = {}
        # A request that comes from now on has not had its links followed, and must wait for the next plan.
        self._requests = {each.id for each in work.ledger.requests.ready_to_purge(preview=preview)}
        #: For the targets that were asked, the resources that must be purged before them.
        self._earlier: dict[Planned, set[Location]] = {}
        self._due = self._due_for_search()
        self._assign()
        self._link()
        self._assign()
        if broken:
            self._fail_broken(broken)

    def _fail_broken(self, broken: Mapping[Location, DgsError]) -> None:
        for planned in [each for each in self._active if each.location in broken and each.requests]:
            self._fail(planned, broken[planned.location])

    def _due_for_search(self) -> set[Planned]:
        """Pick the targets that are to be searched again for everyone who is erased."""
        now, hours = self._work.ledger.now(), self._work.ledger.settings.recheck_hours
        due = [each for each in self._active if each.target and each.target.is_search_due(now, hours)]
        return set(self._searchable(due)) if self._requests else set()

    def _searchable(self, targets: Iterable[Planned]) -> list[Planned]:
        """Leave out the targets that this plan could not purge by requests."""
        allowed = (each for each in targets if each.spec.ids is None and (self._custom or not each.spec.custom))
        with self._work.ledger.reading() as ledger:
            return [each for each in allowed if not ledger.rounds.barred(each.location, each.spec.blank)]

    def _assign(self) -> None:
        with self._work.ledger.reading() as ledger:
            now = [each for each in ledger.requests.searched() if each.id in self._requests]
            for planned in (each for each in self._active if each.spec.ids is None):
                target = None if self._recheck or planned in self._due else planned.target
                owed = {each.id for each in (ledger.purges.owed(target.id, now) if target else now)}
                planned.requests = {each.id: each.version for each in now if each.id in owed or each.id in self.changes}
        if any(each.requests for each in self._active):
            self._extend_to_earlier({each.location: each for each in self._searchable(self._active)})

    def _extend_to_earlier(self, targets: Mapping[Location, Planned]) -> None:
        """Make each target go by the requests of those that come after it, even if it has served them.

        A late row in it would keep the row that it refers to, be hidden by a cascade, or come back with a refresh.
        """
        every = {request for each in targets.values() for request in each.requests}
        if all(len(each.requests) == len(every) for each in targets.values()):
            return
        for (store, conn_id), group in by_connection(targets.values()).items():
            if any(each.requests and each not in self._earlier for each in group):
                # What cannot be opened fails later, if it has work to do.
                with suppress(Exception), store.open_purgers(self._work.connections, conn_id) as open_target:
                    for each in (each for each in group if each.spec.is_searched):
                        with suppress(DgsError):
                            self._earlier[each] = open_target(each.spec.scope(self._work, each.location)).earlier()

        def just_before(planned: Planned) -> list[Planned]:
            return [targets[at] for at in self._earlier.get(planned, set()) & targets.keys()]

        for planned in targets.values():
            for earlier in closure(planned, just_before):
                earlier.requests |= planned.requests

    def _link(self) -> None:
        """Search the targets for links until they show no more. Only then is it known which values are shared."""
        work, evidence = self._work, LinkEvidence()
        search = LinkSearch(work, evidence)
        changes = self._link_requests(search)
        awaiting, linked = work.ledger.holds.awaiting_links(), []
        with self._trying(*self._active):  # any of them may have rows of a held person under an unknown identifier
            search.for_holds()
            linked = awaiting
        if self._preview:
            self.changes = {change.request: change for change in changes if change.entries}
            self.also_held = work.ledger.holds.would_gain(evidence) if evidence else set()
            self.values = search.values
        else:
            work.ledger.requests.learn(work.actor, evidence, changes)
            work.ledger.holds.note_linked(linked)
            if search.values:
                work.ledger.identifiers.learn(search.values.values())
            if search.former:
                work.ledger.identifiers.lead_from(search.former)

    def _link_requests(self, search: LinkSearch) -> list[ReachChange]:
        work, evidence = self._work, search.evidence
        targets = [each for each in self._active if each.spec.identifies and each.spec.ids is None]
        if not (owed := {request for planned in targets for request in planned.requests}):
            return []
        first = owed - work.ledger.purges.ever_searched([each.target.id for each in targets if each.target])
        changes: list[ReachChange] = []

        def consult() -> set[bytes]:
            changes[:], consulted = work.ledger.requests.foresee(owed, evidence, first)
            return consulted

        idle = {each.location for each in targets if not each.requests}
        failures = search.follow(linking(targets), consult, idle)
        for planned in (each for each in targets if each.location in failures):
            self._fail(planned, failures[planned.location])
        return changes

    @contextmanager
    def _trying(self, *targets: Planned) -> Iterator[None]:
        try:
            yield
        except Exception as raised:
            for planned in (each for each in targets if each in self._active):
                self._fail(planned, safe_to_show(raised))

    def _leave_alone(self, planned: Planned, why: RoundOutcome) -> None:
        if planned.target and not self._preview:
            self._work.ledger.rounds.leave_alone(planned.target, planned.requests, why)
        report = self._leave(planned)
        (report.wait if why.is_for_deleter else report.hold)(why.held)

    def _fail(self, planned: Planned, error: DgsError) -> None:
        if isinstance(error, MissingTableError) and planned.target and planned.target.is_for_findings:
            # Dropping a forgotten copy is the usual next step. If it was only renamed, the inspection finds it again.
            self._leave_alone(planned, RoundOutcome(held="it is no longer there"))
            return
        self._leave(planned).fail(error)
        if planned.target and not self._preview:
            self._work.ledger.rounds.fail(planned.target.id, planned.requests, str(error))

    def _leave(self, planned: Planned) -> Report:
        self._active.remove(planned)
        self.reports.append(report := Report(str(planned.location)))
        return report

    def units(self) -> list[Unit]:
        """Split the work into units. A target that has none gets a report instead."""
        for planned in list(self._active):
            with self._trying(planned):
                self._weed(planned)
        found: list[Unit] = []
        for (store, conn_id), group in by_connection(self._active).items():
            with self._trying(*group), store.open_purgers(self._work.connections, conn_id) as open_target:
                found += self._units_of(group, open_target)
        return found

    def _units_of(self, targets: Sequence[Planned], open_target: Callable[[PurgeScope], Purger]) -> Iterator[Unit]:
        units, earlier = {}, {}
        for planned in targets:
            with self._trying(planned):
                purger, at = open_target(planned.spec.scope(self._work, planned.location)), planned.location
                units[at] = [Unit(f"{at}{name}", [(planned, ref)]) for ref, name in purger.parts()]
                earlier[at] = purger.earlier()
        for family in families(earlier):
            members = [unit for at in sorted(family, key=str) for unit in units[at]]
            yield from members if len(family) == 1 else [_joined(members)]

    def _weed(self, planned: Planned) -> None:
        if planned.spec.ids is None and not planned.requests:
            self._leave(planned).detail = "it owes no request"
            return
        if not planned.spec.is_searched:
            self._only_name(planned)
            return
        if planned.spec.custom and not self._custom:
            report = self._leave(planned)
            report.state, report.detail = "skipped", "it has policies of its own, so only its DAG can purge it"
            return
        with self._work.ledger.reading() as ledger:
            if not (barred := ledger.rounds.barred(planned.location, planned.spec.blank)) and planned.spec.backup_days:
                ledger.rounds.require_untracked(planned.location)
        if barred:
            self._leave_alone(planned, barred)
        elif planned.requests:
            self._note_other_kinds(planned)

    def _only_name(self, planned: Planned) -> None:
        """Serve the requests in a table that cannot be searched, or that only tells who else has a key."""
        if planned.target and planned.requests and not self._preview:
            with self._work.ledger.updating() as ledger:
                ledger.rounds.close(ledger.rounds.start(planned.target, "", planned.requests, []), RoundOutcome())
        report = self._leave(planned)
        report.state, report.detail = "unreached" if planned.spec.gap else "done", planned.spec.gap

    def _note_other_kinds(self, planned: Planned) -> None:
        asked = self._work.ledger.requests.kinds_asked(planned.requests.keys())
        if asked.isdisjoint(planned.spec.kinds):
            self._work.log.info(
                f"{planned.location} is searched by {names(planned.spec.kinds)}, and the requests name "
                f"{names(sorted(asked))}. It can match only subjects that are linked to those."
            )

    def share_out(self, units: Sequence[Unit], most: int) -> list[Share]:
        """Record the rounds. If there are more units than ``most``, neighbours share a task."""
        count, actor = min(most, len(units)), self._work.actor
        shares, parts = [], defaultdict(list)
        for number in range(count):
            unit = _joined(units[number * len(units) // count : (number + 1) * len(units) // count])
            shares.append(share := Share(secrets.token_hex(12), unit.label))
            for planned, ref in unit.parts:
                parts[planned].append((share.id, ref))
        for planned, listed in parts.items():
            assert planned.target is not None
            # A later round has all the requests that this one leaves unserved, but perhaps not its ids.
            planner = f"{actor.dag_id} {actor.task_id} {actor.map_index} {actor.run_id if planned.spec.ids else ''}"
            self._work.ledger.rounds.start(planned.target, planner, planned.requests, listed, is_recheck=self._recheck)
        return shares


def _joined(units: Sequence[Unit]) -> Unit:
    label = units[0].label[-200:] + (f" and {len(units) - 1:,} more" if len(units) > 1 else "")
    return Unit(label, [part for unit in units for part in unit.parts])


def registered(work: Workspace) -> list[Planned]:
    targets = work.ledger.purges.registered()
    specs = with_relatives((each.location, Spec.load(each.spec)) for each in targets)
    return [Planned(each.location, spec, each) for each, spec in zip(targets, specs, strict=True)]


def linking(targets: Iterable[Planned]) -> list[LinkingTarget]:
    """Pick the targets that link a person's identifiers to each other."""
    return [LinkingTarget(each.location, each.spec, each.seen) for each in targets if each.spec.identifies]


class Enrolment:
    """Keeps a job's targets in the ledger. If the job goes by the requests, that registers them."""

    def __init__(self, work: Workspace, who: str, registered: Iterable[RegisteredTarget], *, preview: bool) -> None:
        self._work = work
        self._who = who
        self._preview = preview
        self._by_name = defaultdict(list)
        for target in registered:
            self._by_name[_name(Spec.load(target.spec))].append(target.location)

    def of_one(self, location: Location, spec: Spec) -> Planned:
        self._require_unmoved(location, spec)
        if self._preview:
            return Planned(location, spec, self._known(location, spec))
        purges, dag_id = self._work.ledger.purges, self._work.actor.dag_id
        return Planned(location, spec, purges.save(self._who, dag_id, location, spec.ids_key, spec.dump()))

    def of_family(self, made: Derivation) -> list[Planned]:
        for location, spec in made.specs.items():
            self._require_unmoved(location, spec)
        saved = None if self._preview else save(self._work, self._who, self._work.actor.dag_id, made)
        return [
            Planned(location, spec, self._known(location, spec) if saved is None else saved[location])
            for location, spec in zip(made.specs, with_relatives(made.specs.items()), strict=True)
        ]

    def _require_unmoved(self, location: Location, spec: Spec) -> None:
        for known in self._by_name[_name(spec)] if spec.ids is None else ():
            require_same(known, location)

    def _known(self, location: Location, spec: Spec) -> RegisteredTarget | None:
        target = self._work.ledger.purges.find(location, spec.ids_key)
        return target if target and not target.searches_otherwise(spec.dump()) else None


def _name(spec: Spec) -> tuple[str | None, str]:
    return spec.resource.conn_id, spec.store.given_name(spec.resource)
