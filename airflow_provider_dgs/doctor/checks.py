"""Check a ledger and its resources, and say what to do about each finding. Nothing is changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from airflow_provider_dgs.doctor.missing_rights import missing_rights
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.migrate import HEAD
from airflow_provider_dgs.ledger.settings import Settings
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.model.times import stamp
from airflow_provider_dgs.model.wording import counted
from airflow_provider_dgs.runtime.resource_search import open_finder
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Delete, Find

_MAINTAIN = "See that the maintenance DAG is unpaused, and run it."
_CONNECT = "Correct the ledger's connection, or start its database. `dgs init` makes a new SQLite ledger."


class Finding(NamedTuple):
    #: A "problem" needs a person. A "note" does not.
    level: str
    message: str
    next_step: str


def _copies(count: int) -> str:
    return counted(int(count), "copy", "copies")


def _items(count: int) -> str:
    return counted(count, "item")


@dataclass
class _Checks:
    ledger: Ledger
    settings: Settings
    connections: Connections
    overdue_hours: float
    is_unlocked: bool = False

    def schema(self) -> Iterator[Finding]:
        found = self.ledger.setup.version()
        if found is None:
            step = "If it should have items, correct the connection. If it is new, run `dgs db migrate`."
            yield Finding("problem", "The ledger is empty: it has no schema.", step)
        elif found != HEAD:
            step = "Run `dgs db migrate`." if found < HEAD else "Upgrade airflow-provider-dgs here."
            yield Finding("problem", f"The ledger has schema {found}, and this provider needs {HEAD}.", step)

    def secret(self) -> Iterator[Finding]:
        if (secrets := self.ledger.setup.secrets()).is_new:  # unlocking would bind it to the connection's secret
            level = "note" if self.settings.subject_secret else "problem"
            yield Finding(level, "The ledger has no secret yet.", "Run `dgs init`.")
            return
        if secrets.has_clear_keys:
            yield Finding("problem", "The ledger keeps secrets, rows or keys in clear.", "Run `dgs db migrate`.")
            return
        try:
            self.ledger.unlock()  # later checks read the keys of copies
            self.is_unlocked = True
        except InvalidError as error:
            yield Finding(
                "problem", str(error), "Correct the connection's subject_secret. Until then every task fails."
            )

    def _stopped(self, *, keyed: bool) -> list[tuple[Any, str]]:
        with self.ledger.reading() as ledger:
            return [
                (row, f"{_copies(row.copies)} in {ledger.resources.by_id(row.resource).location}")
                for row in ledger.copies.stopped_writes()
                if bool(row.keyed) == keyed
            ]

    def writes(self) -> Iterator[Finding]:
        for row, copies in self._stopped(keyed=True):
            task = f"Task {row.task_id!r} of DAG {row.dag_id!r} (run {row.run_id!r})"
            if row.state == "open":
                step = "Clear the task, since its rows may not have been written."
                yield Finding("problem", f"{task} is past its lease, and has not confirmed {copies}.", step)
            else:
                step = "Deletion reaches them anyway. Writing those rows again settles whose they are."
                yield Finding("note", f"{task} ended without confirming {copies}.", step)

    def unaccounted(self) -> Iterator[Finding]:
        for row, copies in self._stopped(keyed=False):
            message = f"Task {row.task_id!r} of DAG {row.dag_id!r} left {copies} whose ids are unknown."
            yield Finding("problem", message, "See `dgs copies list`, look in the service, then `dgs copies confirm`.")

    def tracked_runs(self) -> Iterator[Finding]:
        with self.ledger.reading() as ledger:
            runs, before = ledger.runs.open(), ledger.now() - self.overdue_hours * 3600
        for run in (run for run in reversed(runs) if run.lapsed):
            if run.error:
                step = f"Mend that and run maintenance. If the target is gone for good: `dgs runs abandon {run.id}`."
                yield Finding("problem", f"Linking {run} failed: {run.error}", step)
            else:
                message = f"The rows of {run}, begun at {stamp(run.began_at)}, are not linked, and it has stopped."
                yield Finding("problem" if run.began_at <= before else "note", message, _MAINTAIN)

    def cascades(self) -> Iterator[Finding]:
        with self.ledger.reading() as ledger:
            rows, before = ledger.revocations.unfinished(), ledger.now() - self.settings.lease_minutes * 60
            holds = ledger.holds.listed()
        for row in rows:
            left = f"reach {_items(row.items)} or more" if row.items else "find its subjects' items"
            message = f"The revocation {row.id} of {stamp(row.at)} has yet to {left}."
            if row.at <= before:
                yield Finding("problem", message, _MAINTAIN)
            else:
                yield Finding("note", message, "It may still be running. If not, maintenance finishes it.")
        for hold in (hold for hold in holds if hold.state != "active"):
            level = "problem" if (hold.released_at or hold.placed_at).timestamp() <= before else "note"
            yield Finding(level, f"Legal hold {hold.id} is still {hold.state}.", _MAINTAIN)

    def expiries(self) -> Iterator[Finding]:
        with self.ledger.reading() as ledger:
            count, first = ledger.items.count_expired(ledger.now() - self.overdue_hours * 3600)
        if first is not None:
            message = f"Expiry is over {self.overdue_hours:g} h late for {_items(count)}, since {stamp(first)}."
            yield Finding("problem", message, _MAINTAIN)

    def deletions(self) -> Iterator[Finding]:
        with self.ledger.reading() as ledger:
            late = ledger.overview.overdue(ledger.now() - self.overdue_hours * 3600)
            holders = [(ledger.resources.by_id(each).location, count) for each, count in sorted(late.copies.items())]
            doubted = [
                (ledger.resources.by_id(each).location, count)
                for each, count in sorted(ledger.copies.count_in_doubt().items())
            ]
        for location, count in doubted:
            message = f"{location} has {_copies(count)} that may be someone else's now, and were not deleted."
            yield Finding("problem", message, "Look with `dgs recheck --show-keys`, which says how to decide.")
        if late.items:
            message = f"Deletion is over {self.overdue_hours:g} h late for {_items(late.items)}"
            examples = ", ".join(map(str, late.examples)) + (", ..." if late.items > len(late.examples) else "")
            yield Finding("problem", f"{message} (id {examples}).", _MAINTAIN)
        for location, count in holders:
            step = "If maintenance runs, the log of its delete task says what is in the way."
            if not registry.find(Delete, location):
                step = "Run its own @task.dgs_deleter. Maintenance does not delete from an External."
            yield Finding("problem", f"{location} has {_copies(count)} of those items.", step)
        if late.held:
            yield Finding("note", f"Legal holds keep {_items(late.held)} from deletion.", "See `dgs holds list`.")

    def requests(self) -> Iterator[Finding]:
        for request in self.ledger.progress.late():
            message = f"The erasure request {request.id} was due on {request.due}"
            if request.state == "held":
                yield Finding("note", f"{message}, and waits for a legal hold.", "See `dgs holds list`.")
            else:
                step = f"`dgs certificate {request.id}` shows what remains, and where."
                yield Finding("problem", f"{message}, and is not complete.", step)

    def resources(self) -> Iterator[Finding]:
        listed = self.ledger.copies.holders()
        for resource in listed:
            name = f"Resource {resource.id} ({resource.location})"
            if not registry.find(Find, resource):
                message = f"{name} cannot be checked, because only your own functions reach it."
                yield Finding("note", message, "See that its deleter runs.")
            elif flaw := self._flaw(resource):
                step = (
                    f"If it moved: `dgs resources rebind {resource.id}`. "
                    f"If it was destroyed: `dgs resources forget {resource.id}`."
                )
                yield Finding("problem", f"{name}: {flaw}", step)
        for location, right in missing_rights(self.ledger, self.connections):
            yield Finding("problem", f"{location}: {right.what}", f"Have an administrator run: {right.grant}")

    def _sample(self, resource: RecordedResource) -> tuple[list[str], tuple[str, ...]]:
        return self.ledger.copies.outer_places(resource.id) if self.is_unlocked else ([], ())

    def _flaw(self, resource: RecordedResource) -> str | None:
        places, types = self._sample(resource)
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
        if self._sample(resource)[0] != places:  # a task has just removed them
            return None
        return "It is there, but has none of a sample of its tracked rows. If they moved, they would pass for deleted."


_LATER = (
    "secret",
    "writes",
    "unaccounted",
    "tracked_runs",
    "cascades",
    "expiries",
    "deletions",
    "requests",
    "resources",
)


def _check(name: str, findings: Iterable[Finding]) -> dict[str, Any]:
    listed = []
    try:
        for finding in findings:
            listed.append(finding)
    except DgsError as error:
        listed.append(Finding("problem", str(error), "This check did not finish. Run `dgs doctor` again."))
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


def _reach(ledger: Ledger, settings: Settings) -> Iterator[Finding]:
    if settings.backend == "sqlite" and not Path(settings.host or "").expanduser().is_file():
        yield Finding("problem", "The ledger's file does not exist.", _CONNECT)  # connecting would create it
        return
    try:
        ledger.setup.version()
    except DgsError as error:
        yield Finding("problem", str(error), _CONNECT)


def examine(find_settings: Callable[[], Settings], connections: Connections, overdue_hours: float) -> dict[str, Any]:
    """Every check, in order. Those after the schema need it and the connection, but not each other."""
    try:
        ledger = Ledger(settings := find_settings(), unlock=False)
    except DgsError as error:
        return _report(None, [_check("connection", [Finding("problem", str(error), _CONNECT)])])
    with closing(ledger):
        own = _Checks(ledger, settings, connections, overdue_hours)
        checks = [_check("connection", _reach(ledger, settings))]
        if checks[-1]["status"] == "ok":
            checks.append(_check("schema", own.schema()))
        if checks[-1]["status"] == "ok":
            checks += [_check(name, getattr(own, name)()) for name in _LATER]
    return _report(ledger.label, checks)
