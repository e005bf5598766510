"""``dgs doctor``: check a ledger and its resources, and say what to do about each finding. Nothing is changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.erasure.presence import open_finder
from airflow_provider_dgs.erasure.purge.retention import described
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.migrate import HEAD
from airflow_provider_dgs.ledger.retentions import SETTLED
from airflow_provider_dgs.ledger.settings import LedgerSettings
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.findings import MANNERS
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.requests import OUTLASTED
from airflow_provider_dgs.model.text import counted, figure
from airflow_provider_dgs.model.times import stamp
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Delete, Find, MissingRight

_MAINTAIN = "See that the maintenance DAG is unpaused, and run it."
_CONNECT = "Correct the ledger's connection, or start its database. `dgs init` makes a new SQLite ledger."
#: The checks that need the connection and the schema, in order. Each is a method of ``_Checks``.
_LATER = (
    "secret",
    "writes",
    "unaccounted",
    "tracked_runs",
    "cascades",
    "expiries",
    "deletions",
    "requests",
    "purges",
    "retention",
    "findings",
    "resources",
)


class _Diagnosis(NamedTuple):
    #: A "problem" needs a person. A "note" does not.
    level: str
    message: str
    next_step: str


def examine(
    find_settings: Callable[[], LedgerSettings], connections: Connections, overdue_hours: float
) -> dict[str, Any]:
    """Run every check, in order. Those after the schema need it and the connection, but not each other."""
    try:
        ledger = Ledger(settings := find_settings(), unlock=False)
    except DgsError as error:
        return _report(None, [_check("connection", [_Diagnosis("problem", str(error), _CONNECT)])])
    with closing(ledger):
        checker = _Checks(ledger, settings, connections, overdue_hours)
        checks = [_check("connection", _reach(ledger))]
        if checks[-1]["status"] == "ok":
            checks.append(_check("schema", checker.schema()))
        if checks[-1]["status"] == "ok":
            checks += [_check(name, getattr(checker, name)()) for name in _LATER]
    return _report(ledger.label, checks)


def _copies(count: int) -> str:
    return counted(int(count), "copy", "copies")


def _items(count: int) -> str:
    return counted(count, "item")


@dataclass
class _Checks:
    ledger: Ledger
    settings: LedgerSettings
    connections: Connections
    overdue_hours: float
    is_unlocked: bool = False

    def schema(self) -> Iterator[_Diagnosis]:
        found = self.ledger.setup.version()
        if found is None:
            step = "If it should have items, correct the connection. If it is new, run `dgs db migrate`."
            yield _Diagnosis("problem", "The ledger is empty: it has no schema.", step)
        elif found != HEAD:
            step = "Run `dgs db migrate`." if found < HEAD else "Upgrade airflow-provider-dgs here."
            yield _Diagnosis("problem", f"The ledger has schema {found}, and this provider needs {HEAD}.", step)
        elif not self.ledger.setup.is_packed():
            clear = (
                ", and it keeps secrets, rows or keys in clear" if self.ledger.setup.secrets().has_clear_keys else ""
            )
            yield _Diagnosis("problem", f"The ledger's migration is not finished{clear}.", "Run `dgs db migrate`.")

    def secret(self) -> Iterator[_Diagnosis]:
        if (secrets := self.ledger.setup.secrets()).is_new:  # unlocking would bind it to the connection's secret
            level = "note" if self.settings.subject_secret else "problem"
            yield _Diagnosis(level, "The ledger has no secret yet.", "Run `dgs init`.")
            return
        if secrets.has_clear_keys:
            yield _Diagnosis("problem", "The ledger keeps secrets, rows or keys in clear.", "Run `dgs db migrate`.")
            return
        try:
            self.ledger.unlock()  # later checks read the keys of copies
            self.is_unlocked = True
        except InvalidError as error:
            yield _Diagnosis(
                "problem", str(error), "Correct the connection's subject_secret. Until then every task fails."
            )

    def _stopped(self, *, keyed: bool) -> list[tuple[Any, str]]:
        with self.ledger.reading() as ledger:
            return [
                (row, f"{_copies(row.copies)} in {ledger.resources.by_id(row.resource).location}")
                for row in ledger.copies.stopped_writes()
                if bool(row.keyed) == keyed
            ]

    def writes(self) -> Iterator[_Diagnosis]:
        for row, copies in self._stopped(keyed=True):
            task = f"Task {row.task_id!r} of DAG {row.dag_id!r} (run {row.run_id!r})"
            if row.state == "open":
                step = "Clear the task, since its rows may not have been written."
                yield _Diagnosis("problem", f"{task} is past its lease, and has not confirmed {copies}.", step)
            else:
                step = "Deletion reaches them anyway. Writing those rows again settles whose they are."
                yield _Diagnosis("note", f"{task} ended without confirming {copies}.", step)

    def unaccounted(self) -> Iterator[_Diagnosis]:
        for row, copies in self._stopped(keyed=False):
            message = f"Task {row.task_id!r} of DAG {row.dag_id!r} left {copies} whose ids are unknown."
            yield _Diagnosis(
                "problem", message, "See `dgs copies list`, look in the service, then `dgs copies confirm`."
            )

    def tracked_runs(self) -> Iterator[_Diagnosis]:
        with self.ledger.reading() as ledger:
            runs, before = ledger.runs.open(), ledger.now() - self.overdue_hours * 3600
        for run in (run for run in reversed(runs) if run.lapsed):
            if run.error:
                step = f"Mend that and run maintenance. If the target is gone for good: `dgs runs abandon {run.id}`."
                yield _Diagnosis("problem", f"Linking {run} failed: {run.error}", step)
            else:
                message = f"The rows of {run}, begun at {stamp(run.began_at)}, are not linked, and it has stopped."
                yield _Diagnosis("problem" if run.began_at <= before else "note", message, _MAINTAIN)

    def cascades(self) -> Iterator[_Diagnosis]:
        with self.ledger.reading() as ledger:
            rows, before = ledger.revocations.unfinished(), ledger.now() - self.settings.lease_minutes * 60
            holds = ledger.holds.listed()
        for row in rows:
            left = f"reach {_items(row.items)} or more" if row.items else "find its subjects' items"
            message = f"The revocation {row.id} of {stamp(row.at)} has yet to {left}."
            if row.at <= before:
                yield _Diagnosis("problem", message, _MAINTAIN)
            else:
                yield _Diagnosis("note", message, "It may still be running. If not, maintenance finishes it.")
        for hold in (hold for hold in holds if hold.state != "active"):
            level = "problem" if (hold.released_at or hold.placed_at).timestamp() <= before else "note"
            yield _Diagnosis(level, f"Legal hold {hold.id} is still {hold.state}.", _MAINTAIN)

    def expiries(self) -> Iterator[_Diagnosis]:
        with self.ledger.reading() as ledger:
            count, first = ledger.items.count_expired(ledger.now() - self.overdue_hours * 3600)
        if first is not None:
            message = f"Expiry is over {figure(self.overdue_hours)} h late for {_items(count)}, since {stamp(first)}."
            yield _Diagnosis("problem", message, _MAINTAIN)

    def deletions(self) -> Iterator[_Diagnosis]:
        with self.ledger.reading() as ledger:
            late = ledger.overview.overdue(ledger.now() - self.overdue_hours * 3600)
            overdue = [(ledger.resources.by_id(each).location, count) for each, count in sorted(late.copies.items())]
            doubted = [
                (ledger.resources.by_id(each).location, count)
                for each, count in sorted(ledger.copies.count_in_doubt().items())
            ]
        for location, count in doubted:
            message = f"{location} has {_copies(count)} that may be someone else's now, and were not deleted."
            yield _Diagnosis("problem", message, "Look with `dgs recheck --show-keys`, which says how to decide.")
        if late.items:
            message = f"Deletion is over {figure(self.overdue_hours)} h late for {_items(late.items)}"
            examples = ", ".join(map(str, late.examples)) + (", ..." if late.items > len(late.examples) else "")
            yield _Diagnosis("problem", f"{message} (id {examples}).", _MAINTAIN)
        for location, count in overdue:
            step = "If maintenance runs, the log of its delete task says what is in the way."
            if not registry.find(Delete, location):
                step = "Run its own @task.dgs_deleter. Maintenance does not delete from an External."
            yield _Diagnosis("problem", f"{location} has {_copies(count)} of those items.", step)
        if late.held:
            yield _Diagnosis("note", f"Legal holds keep {_items(late.held)} from deletion.", "See `dgs holds list`.")

    def requests(self) -> Iterator[_Diagnosis]:
        for ready in self.ledger.waiting.ready():
            if self.ledger.now() - (ready.waits_until or 0) > self.overdue_hours * 3600:
                message = f"The wait of the erasure request {ready.id} ended over {figure(self.overdue_hours)} h ago"
                yield _Diagnosis("problem", f"{message}, and it has not begun.", _MAINTAIN)
        for request in self.ledger.progress.late():
            message = f"The erasure request {request.id} was due on {request.due}"
            if request.state == "held":
                yield _Diagnosis("note", f"{message}, and waits for a legal hold.", "See `dgs holds list`.")
            else:
                step = f"`dgs certificate {request.id}` shows what remains, and where."
                yield _Diagnosis("problem", f"{message}, and is not complete.", step)
        for request in (each for each in self.ledger.progress.outlasted() if each.state == "open"):
            message = f"The erasure request {request.id} is due on {request.due}, but waits for old versions"
            yield _Diagnosis("problem", f"{message} until {request.versions_until:%Y-%m-%d}.", OUTLASTED)

    def purges(self) -> Iterator[_Diagnosis]:
        with self.ledger.reading() as ledger:
            targets, now = (
                [(each, ledger.purges.unsearched_since(each)) for each in ledger.purges.registered()],
                ledger.now(),
            )
        for target, since in ((target, since) for target, since in targets if since is not None):
            name = f"The purge target {target.location}"
            step = _MAINTAIN
            if target.spec["custom"]:
                step = f"It has policies of its own, so only its DAG can search it. Run and schedule {target.dag_id!r}."
            elif target.is_for_findings:
                step += f" If it was dropped, use `dgs purge unregister {target.id}`."
            if target.search_failure:
                message = f"{name} could not be searched again for erased people: {target.search_failure}"
                yield _Diagnosis("problem", message, f"Mend that. {step}")
            elif now - since > (self.settings.recheck_hours + self.overdue_hours) * 3600:
                message = f"{name} has not been searched for everyone who is erased since {stamp(since)}"
                if barred := self.ledger.rounds.barred(target.location, target.blank):
                    yield _Diagnosis("note", f"{message}, because {barred.held}.", "It is searched once that ends.")
                else:
                    yield _Diagnosis("problem", f"{message}, and its repeat search is overdue.", step)

    def retention(self) -> Iterator[_Diagnosis]:
        with self.ledger.reading() as ledger:
            now, sweeps = ledger.now(), ledger.retentions
            targets = [(each, described(ledger, each), sweeps.last_sweep(each, SETTLED)) for each in sweeps.in_force()]
        for own, shown, settled in targets:
            name, since = f"the purge target {own.location}", settled.at if settled else own.registered_at
            step = _MAINTAIN
            if shown["custom_policies"]:
                step = f"It has a commit policy, so only its DAG can sweep it. Run and schedule {own.dag_id!r}."
            if shown["period"] is None:
                step = "Give it expires_in, or have a period approved for its data product."
                yield _Diagnosis("problem", f"Nothing expires in {name}: it has an expiry_field, but no period.", step)
            elif shown["state"] == "failed":
                yield _Diagnosis("problem", f"Expiry has failed in {name}: {shown['detail']}", f"Mend that. {step}")
            elif now - since > (self.settings.recheck_hours + self.overdue_hours) * 3600:
                why = f", because {shown['detail']}" if shown["state"] == "waiting" else ""
                yield _Diagnosis("problem", f"Expiry is overdue in {name}, since {stamp(since)}{why}.", step)
            elif shown["state"] == "held":
                message = f"Expired rows may stay in {name}: {shown['detail']}."
                yield _Diagnosis("note", message, "They go after the release.")

    def findings(self) -> Iterator[_Diagnosis]:
        for each in decisions.listed(self.ledger):
            where = (
                f"{counted(each.rows, 'row')} of {each.resource}, in {each.field!r}," if each.field else each.resource
            )
            message = f"Finding {each.id}, for the request {each.request}: {where} {each.kind} {MANNERS[each.manner]}."
            level = "note" if each.advice == decisions.AWAITS_PURGE else "problem"
            yield _Diagnosis(level, " ".join(message.split()), f"{each.advice} See `dgs findings`.")

    def resources(self) -> Iterator[_Diagnosis]:
        for resource in self.ledger.copies.resources():
            name = f"Resource {resource.id} ({resource.location})"
            if not registry.find(Find, resource):
                message = f"{name} cannot be checked, because only your own functions reach it."
                yield _Diagnosis("note", message, "See that its deleter runs.")
            elif problem := self._problem_with(resource):
                step = (
                    f"If it moved: `dgs resources rebind {resource.id}`. "
                    f"If it was destroyed: `dgs resources forget {resource.id}`."
                )
                yield _Diagnosis("problem", f"{name}: {problem}", step)
        for location, right in _missing_rights(self.ledger, self.connections):
            yield _Diagnosis("problem", f"{location}: {right.what}", f"Have an administrator run: {right.grant}")

    def _some_places(self, resource: RecordedResource) -> tuple[list[str], tuple[str, ...]]:
        return self.ledger.copies.outer_places(resource.id) if self.is_unlocked else ([], ())

    def _problem_with(self, resource: RecordedResource) -> str | None:
        places, types = self._some_places(resource)
        try:
            with open_finder(self.connections, resource) as finder:
                if not places:  # no write was confirmed, or no key can be read
                    return None
                if finder.missing_part:
                    return f"{finder.missing_part}."
                if not finder.finds_by_key or finder.present(places, types, wait=False):
                    return None
        except DgsError as error:
            return str(error)
        if self._some_places(resource)[0] != places:  # a task has just removed them
            return None
        return "It is there, but has none of a sample of its tracked rows. If they moved, they would pass for deleted."


def _missing_rights(ledger: Ledger, connections: Connections) -> Iterator[tuple[Location, MissingRight]]:
    """Yield each tracked resource and purge target with each right that its connection lacks."""
    with ledger.reading() as view:
        tracked = [(each, view.copies.deletes_rows(each.id)) for each in view.copies.resources()]
        targets = view.purges.registered()
    cleared = [(each.location, each.conn_id, deletes, True) for each, deletes in tracked]
    for target in (each for each in targets if each.kinds):
        deletes = not (target.spec.get("blank") or target.spec.get("is_kept"))
        cleared.append((target.location, target.spec["resource"].get("conn_id"), deletes, "blank" in target.spec))
    for location, conn_id, deletes, is_written in cleared:
        if conn_id:
            kind = registry.kind_of(location)
            for right in kind.missing_rights(connections, conn_id, location, deletes=deletes, is_written=is_written):
                yield location, right


def _check(name: str, findings: Iterable[_Diagnosis]) -> dict[str, Any]:
    listed = []
    try:
        for finding in findings:
            listed.append(finding)
    except DgsError as error:
        listed.append(_Diagnosis("problem", str(error), "This check did not finish. Run `dgs doctor` again."))
    levels = {finding.level for finding in listed}
    status = "problem" if "problem" in levels else "note" if levels else "ok"
    return {"name": name, "status": status, "findings": [finding._asdict() for finding in listed]}


def _report(location: str | None, checks: list[dict[str, Any]]) -> dict[str, Any]:
    skipped = [
        {"name": name, "status": "skipped", "needs": checks[-1]["name"], "findings": []}
        for name in ("connection", "schema", *_LATER)[len(checks) :]
    ]
    healthy = all(check["status"] != "problem" for check in checks)
    return {"healthy": healthy, "location": location, "checks": checks + skipped}


def _reach(ledger: Ledger) -> Iterator[_Diagnosis]:
    try:
        ledger.setup.version()
    except DgsError as error:
        yield _Diagnosis("problem", str(error), _CONNECT)
