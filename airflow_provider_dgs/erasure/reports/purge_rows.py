"""Count a person's rows in the registered purge targets, for traces and previews. Nothing is changed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from airflow_provider_dgs.erasure.labels import Labels
from airflow_provider_dgs.erasure.purge import planning
from airflow_provider_dgs.erasure.purge.links import LinkSearch
from airflow_provider_dgs.erasure.purge.planning import Planned
from airflow_provider_dgs.erasure.purge.policies import Policies
from airflow_provider_dgs.erasure.purge.running import run_targets
from airflow_provider_dgs.erasure.purge.specs import Spec
from airflow_provider_dgs.erasure.purge.subjects import Owners, SubjectList, SubjectLists
from airflow_provider_dgs.erasure.purge.target_runs import TargetRun, requested
from airflow_provider_dgs.ledger.purge_rounds import RoundOutcome
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects
from airflow_provider_dgs.model.errors import DgsError, RetryableError, names, safe_to_show
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.purging import Purged

_COUNTS = ("rows", "remove", "held", "kept")


class UntrackedRows(NamedTuple):
    """What the purge targets have of some people."""

    #: One for each target that was asked. They may go to XCom.
    entries: list[dict[str, Any]]
    #: The given subjects that have led to a row.
    found: set[bytes]
    #: The kinds by which any target is searched, and how many targets were not asked.
    kinds: set[str]
    others: int
    #: Names resources without these people.
    labels: Labels
    #: The targets in which legal holds keep some of the rows.
    held_in: list[Location]
    #: For each target, its rows counted by the given subjects that lead to them, whose hashes are in hex.
    by_subjects: list[Counter[frozenset[str]]]

    @property
    def is_complete(self) -> bool:
        return not (self.others or any(entry["error"] for entry in self.entries))


class _CountingRun(TargetRun):
    """The preview of one target's purge, in which each given subject stands for a request."""

    #: Why a purge would leave the target alone, and whether to search it all the same.
    barred: RoundOutcome | None = None
    counts_anyway = False
    error: DgsError | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.found = Counter[frozenset[str]]()
        self.outcome = RoundOutcome()
        #: How many rows stay because others refer to them, and the resources that have those.
        self.referred = 0
        self.referrers: set[Location] = set()

    def begin(self) -> RoundOutcome | None:
        if (reason := super().begin()) is None or reason.is_for_deleter:
            return None
        self.barred = reason
        return None if self.counts_anyway else reason

    def removed(self, purged: Purged) -> None:
        super().removed(purged)
        tally = purged.tally
        for rows in (
            tally.removed,
            tally.spared,
            tally.kept,
            tally.blanked,
            {each.label: each.rows for each in purged.blocked},
        ):
            self.found.update(requested(rows))
        self.referred += sum(each.rows for each in purged.blocked)
        self.referrers.update(each.referrer for each in purged.blocked)
        self.report.spared += requested(tally.spared).total()
        self.report.kept += sum(requested(rows).total() for rows in (tally.kept, tally.blanked, tally.shared))

    def note(self, outcome: RoundOutcome, *, spared: int = 0, kept: int = 0) -> None:
        self.outcome.add(outcome)

    def fail(self, error: Exception) -> None:
        self.error = self.error or safe_to_show(error)

    def counts(self) -> dict[str, int]:
        remove, held, kept = self.report.rows + self.report.blanked, self.report.spared, self.referred
        kept += self.report.kept
        if self.barred and self.barred.is_for_hold:
            remove, held, kept = 0, remove + held + kept, 0
        elif self.barred:
            remove, kept = 0, remove + kept
        return dict(zip(_COUNTS, (remove + held + kept, remove, held, kept), strict=True))

    def notes(self) -> Iterator[str]:
        if self.barred:
            yield f"The purger leaves it alone, because {self.barred.held}."
        elif self.referred:
            tables = sorted({each.name for each in self.referrers})
            yield f"Rows that would stay in {names(tables)} refer to the kept ones."
        if self.report.blanked:
            yield "Its rows are blanked, not deleted."
        if self.report.cleared:
            yield f"A reference is cleared in {counted(self.report.cleared, 'row')} of other people."
        if self.spec.gap:
            yield f"It may have rows that cannot be found: {self.spec.gap}."
        if self.spec.custom and self.report.rows:
            yield "Only its DAG purges it, and its policies may keep some rows."
        if self.outcome.hidden:
            yield f"Not searched: {counted(self.outcome.hidden, 'hidden file or folder', 'hidden files or folders')}."
        if self.outcome.empty:
            yield "It has no data files."


def search_targets(
    work: Workspace,
    asked: NamedSubjects,
    *,
    include_shared: bool = False,
    reads_dag: Callable[[str | None], bool] = lambda _: True,
) -> UntrackedRows:
    """Search the targets as the purge of a request for some subjects would. Their links join ``asked.evidence``.

    :param reads_dag: Ask only the targets whose DAG this accepts.
    """
    ledger, registered = work.ledger, planning.registered(work)
    targets = [each for each in registered if each.target and reads_dag(each.target.dag_id)]
    search = LinkSearch(work, asked.evidence, asked.values)
    failures = search.for_people(planning.linking(targets), asked, include_shared=include_shared)
    with suppress(RetryableError):  # the target that is to blame fails below too
        search.for_holds()
    owners = _owners(ledger.requests.would_follow(asked, include_shared=include_shared)[0])
    runs = _count(work, [each for each in targets if each.location not in failures], owners, search)

    kinds = {kind for each in registered for kind in each.spec.subjects}
    labels = Labels(
        ledger.subjects.mentions(kinds | asked.kinds | ledger.subjects.kinds(), asked.hashes | owners.keys())
    )
    known = [search.values.get(one) for one in owners]
    own_kinds = {each.kind for each in known if each} if all(known) else kinds
    entries = []
    for target in targets:
        run = runs.get(target)
        doubts = _doubts(target, own_kinds, lacks_links=bool(failures))
        entries.append(_entry(target, run, failures.get(target.location), doubts, labels))
    by_subjects = [run.found for run in runs.values()]
    found = {bytes.fromhex(one) for counts in by_subjects for subjects in counts for one in subjects}
    held_in = [each.location for each, run in runs.items() if not run.error and run.counts()["held"]]
    entries.sort(key=lambda entry: entry["resource"])
    return UntrackedRows(entries, found, kinds, len(registered) - len(targets), labels, held_in, by_subjects)


class Forecast(NamedTuple):
    """What a purge of one target would do now."""

    remove: int
    held: int
    #: The rows that would stay because others refer to them, and the resources that have those.
    referred: int
    referrers: set[Location]


def forecast(work: Workspace, location: Location, spec: Spec) -> Forecast:
    """Search a resource as its purge for everyone who is erased would. It need not be a purge target yet."""
    subjects = SubjectLists(work).of(spec, [each.id for each in work.ledger.requests.unlifted()])
    run_targets(work, [run := _CountingRun(work, location, spec, subjects, Policies(), frozenset(), None, {})])
    if run.error:
        raise run.error
    return Forecast(run.counts()["remove"], run.counts()["held"], run.referred, run.referrers)


def _owners(reached: Mapping[bytes, set[bytes]]) -> Owners:
    """Map the subjects that an erasure would reach to the given ones that lead to them."""
    owners: Owners = defaultdict(frozenset)
    for given, hashes in reached.items():
        for one in hashes:
            owners[one] |= {given.hex()}
    return dict(owners)


def _count(
    work: Workspace, targets: Sequence[Planned], owners: Owners, search: LinkSearch
) -> dict[Planned, _CountingRun]:
    if not targets:
        return {}
    ledger, runs = work.ledger, {}
    also_held = ledger.holds.would_gain(search.evidence) if search.evidence else set()
    values = ledger.identifiers.values_of(owners, search.values)
    for each in targets:
        subjects = SubjectList(ledger, owners, None, also_held, values)
        runs[each] = _CountingRun(work, each.location, each.spec, subjects, Policies(), each.seen, None, {})
    run_targets(work, [run for run in runs.values() if run.spec.is_searched])
    barred = [run for run in runs.values() if run.barred]  # they come last, as the others had to see their rows stay
    for run in barred:
        run.counts_anyway = True
    run_targets(work, barred)
    return runs


def _doubts(target: Planned, kinds: Collection[str], *, lacks_links: bool) -> Iterator[str]:
    """Say why a target may have more of a person's rows than were found. ``kinds`` are those of their subjects."""
    if lacks_links:
        yield "The count may be too low, since a target that links identifiers could not be searched."
    elif kinds and target.spec.kinds and set(kinds).isdisjoint(target.spec.kinds):
        yield f"It is searched only by {names(target.spec.kinds)}, and no such identifier was given or is linked."


def _entry(
    target: Planned, run: _CountingRun | None, error: DgsError | None, doubts: Iterator[str], labels: Labels
) -> dict[str, Any]:
    label = labels.of(target.location)

    def shown(text: str) -> str | None:
        return labels.text(text.replace(str(target.location), label)) or None

    entry = {"resource": label, "kinds": target.spec.kinds}
    if run is None or run.error:
        return entry | dict.fromkeys([*_COUNTS, "note"]) | {"error": shown(str(run.error if run else error))}
    return {**entry, **run.counts(), "note": shown(" ".join([*run.notes(), *doubts])), "error": None}
