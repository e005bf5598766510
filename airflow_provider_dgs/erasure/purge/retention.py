"""A purge target's retention: its rule, the period that is in force, and whether a sweep is due."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from airflow_provider_dgs.catalog.retention import product_period
from airflow_provider_dgs.erasure.purge.reports import Report
from airflow_provider_dgs.erasure.purge.specs import Spec
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.purges import is_due
from airflow_provider_dgs.ledger.retentions import HELD, SETTLED, Retention, Sweep, instance_of
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.purges import PurgeTarget, blank_of, following_of
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.model.sql_text import fits_table
from airflow_provider_dgs.model.times import duration, stamp
from airflow_provider_dgs.runtime.workspace import Workspace

NO_PERIOD_TEXT = (
    "it has an expiry_field, but neither expires_in nor a data product's approved period, so nothing expires"
)


@dataclass(frozen=True)
class RetentionRule:
    """When a target's rows expire, and what becomes of them."""

    spec: Spec
    field: str
    #: None if its data product gives the period.
    seconds: float | None
    #: Whether its descriptor says that it has no personal data.
    is_impersonal: bool = False
    #: If it follows references, its job's other tables, which say what becomes of their own rows.
    beside: tuple[Spec, ...] = ()

    def is_asked_by(self, at: Location, targets: Iterable[PurgeTarget]) -> bool:
        """Whether some targets that could not be listed still give this rule, as far as their text tells."""
        given = [
            (each.expiry_field, each.expires_in and each.expires_in.total_seconds(), blank_of(each), following_of(each))
            for each in targets
            if each.expiry_field and self._may_be_named_by(at, each)
        ]
        own = self.field, self.seconds, self.spec.blank, self.spec.following
        return bool(given) and all(each == own for each in given)

    def _may_be_named_by(self, at: Location, target: PurgeTarget) -> bool:
        own, store = self.spec.resource, self.spec.store
        if type(target.resource) is not type(own) or target.resource.conn_id != own.conn_id:
            return False
        pattern, name = (PurePosixPath(each).name for each in (store.given_name(target.resource), at.name))
        is_named = fits_table(at.schema, name, [pattern.replace('"', "")])
        return is_named and not fits_table(at.qualifier, name, target.exclude or ())

    def dump(self) -> dict[str, Any]:
        return vars(self) | {"spec": self.spec.dump(), "beside": [each.dump() for each in self.beside]}

    @classmethod
    def load(cls, fields: Mapping[str, Any]) -> RetentionRule:
        return cls(**{**fields, "spec": Spec.load(fields["spec"]), "beside": tuple(map(Spec.load, fields["beside"]))})


class Expiring(NamedTuple):
    location: Location
    rule: RetentionRule
    #: None in a preview.
    retention: Retention | None = None

    @classmethod
    def of(cls, retention: Retention) -> Expiring:
        return cls(retention.location, RetentionRule.load(retention.rule), retention)

    def period(self, ledger: Ledger) -> float | None:
        """Look up the seconds for which its rows are kept now. Ask a view."""
        if self.rule.seconds is not None:
            return self.rule.seconds
        own = Site(self.location, self.rule.spec.resource.conn_id)
        others = [
            Site(each.location, each.rule["spec"]["resource"].get("conn_id"))
            for each in ledger.retentions.in_force()
            if each.rule["seconds"] is None and each.location != self.location
        ]
        return product_period(ledger, own, others)


def enrol(
    work: Workspace,
    who: str,
    rules: Mapping[Location, RetentionRule],
    unlisted: Collection[PurgeTarget],
    unusable: int,
    *,
    preview: bool,
) -> tuple[list[Expiring], list[Report]]:
    """Register a task's rules, and end those that it no longer has: nobody may want those rows deleted now.

    :param unlisted: The task's targets for which it has no rule, or not all, since something could not be listed.
    :param unusable: How many of those have an ``expiry_field``, and gave no rule for some table or folder.
    """
    if preview:
        return [Expiring(*each) for each in rules.items()], []
    retentions, actor, saved, failures = work.ledger.retentions, work.actor, [], []
    for old in retentions.in_force():
        is_own = (old.dag_id, old.task) == (actor.dag_id, instance_of(actor))
        if is_own and old.location not in rules and not Expiring.of(old).rule.is_asked_by(old.location, unlisted):
            retentions.end(old, who, "its DAG no longer gives it this period")
            work.log.warning(f"{old.location} is no longer listed with its period, so its rows no longer expire.")
    for location, rule in rules.items():
        try:
            saved.append(Expiring.of(retentions.save(who, actor, location, rule.dump())))
        except DgsError as error:
            failures.append(Report(str(location)).fail(error))
    retentions.note_unregistered(actor, unusable + len(failures))
    return saved, failures


def is_still_held(ledger: Ledger, sweep: Sweep) -> bool:
    return set(sweep.holds) <= {each.id for each in ledger.holds.listed()}


def is_sweep_due(ledger: Ledger, retention: Retention) -> bool:
    """Whether maintenance is to sweep a target: as often as it repeats searches, and after any change. Ask a view."""
    last = ledger.retentions.last_sweep(retention, since=retention.changed_at)
    if last is None or last.state not in SETTLED or last.seconds != Expiring.of(retention).period(ledger):
        return True
    is_released = last.state == HELD and not is_still_held(ledger, last)
    return is_released or is_due(ledger.now() - last.at, ledger.settings.recheck_hours)


def described(ledger: Ledger, retention: Retention) -> dict[str, Any]:
    """Say where a target's retention stands. Ask a view."""
    own, last = Expiring.of(retention), ledger.retentions.last_sweep(retention)
    seconds, totals = own.period(ledger), ledger.retentions.totals(retention, 0, ledger.now() + 1)
    return {
        "id": retention.name,
        "target": str(retention.location),
        "dag_id": retention.dag_id,
        "context": retention.context,
        "expiry_field": own.rule.field,
        "period": seconds and duration(seconds),
        "period_from": "expires_in" if own.rule.seconds else seconds and "product",
        "custom_policies": own.rule.spec.custom,
        "state": last.state if last else "not_swept",
        "detail": (last and last.detail) or None,
        "swept_at": last and stamp(last.at),
        "rows_removed": totals["removed"],
        "rows_blanked": totals["blanked"],
        "rows_held": last.held if last else 0,
        "rows_without_time": last.undated if last else 0,
    }
