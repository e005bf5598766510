"""Carry out shares of a plan, or a whole plan in one process."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence

from airflow_provider_dgs.erasure.purge import folders, id_tables
from airflow_provider_dgs.erasure.purge.passes import Pass
from airflow_provider_dgs.erasure.purge.planning import Plan, Planned, Unit
from airflow_provider_dgs.erasure.purge.policies import Policies
from airflow_provider_dgs.erasure.purge.reports import Report
from airflow_provider_dgs.erasure.purge.specs import Spec
from airflow_provider_dgs.erasure.purge.sql.tables import Tables
from airflow_provider_dgs.erasure.purge.wanted import Owners, Wanted, listed_ids, owners_of
from airflow_provider_dgs.ledger import purges_rounds
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.model.purges import IdTable
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.sql.connect import open_database


class People:
    """Reads each id table, and each set of requests, only once."""

    def __init__(self, work: Workspace, previewed: Plan | None = None) -> None:
        self._work = work
        self._changes = previewed.changes if previewed else {}
        self._also_held = previewed.also_held if previewed else set()
        self._ids: dict[tuple[IdTable, str], frozenset[str]] = {}
        self._owners: dict[frozenset[str], Owners] = {}

    def wanted(self, spec: Spec, requests: Collection[str], earlier: IdTable | None = None) -> Wanted:
        """:param earlier: The id table as an earlier run had it, whose ids count too."""
        if (among := frozenset(requests)) not in self._owners:
            with self._work.db.read() as tx:
                self._owners[among] = owners_of(tx, among, self._changes)
        ids = {}
        if spec.ids and spec.kind:
            ids[spec.kind] = self._listed(spec.ids, spec.kind)
            ids[spec.kind] |= self._listed(earlier, spec.kind) if earlier else frozenset()
        return Wanted(self._work.ledger, self._owners[among], ids, self._also_held)

    def _listed(self, table: IdTable, kind: str) -> frozenset[str]:
        if (table, kind) not in self._ids:
            self._ids[table, kind] = listed_ids(kind, id_tables.read(self._work.connections, table))
            self._work.log.info(f"The id table has {len(self._ids[table, kind]):,} ids.")
        return self._ids[table, kind]


def _run(work: Workspace, passes: Sequence[Pass]) -> list[Report]:
    by_connection = defaultdict(list)
    for own in passes:
        if isinstance(own.spec.resource, SqlTable):
            by_connection[own.spec.resource.conn_id].append(own)
        else:
            folders.purge(own)
    for conn_id, listed in by_connection.items():
        try:
            with open_database(work.connections, conn_id) as database:
                Tables(database).purge(listed)
        except DgsError as error:
            for own in listed:
                own.fail(error)
    return [own.report for own in passes]


def run_share(work: Workspace, share: str, policies: Policies) -> list[Report]:
    """Its parts that are not done yet."""
    with work.db.read() as tx:
        rounds = purges_rounds.of_share(tx, share)
    people, passes = People(work), []
    for own, parts in rounds:
        spec, target = Spec.load(own.spec), own.target
        passes.append(
            Pass(work, target.location, spec, people.wanted(spec, own.requests), policies, target.seen, own, parts)
        )
    return _run(work, passes)


def _preview(work: Workspace, plan: Plan, units: Sequence[Unit], policies: Policies) -> list[Report]:
    refs: dict[Planned, list[str]] = defaultdict(list)
    for planned, ref in (part for unit in units for part in unit.parts):
        refs[planned].append(ref)
    people, passes = People(work, plan), []
    for each, listed in refs.items():
        wanted = people.wanted(each.spec, each.requests)
        passes.append(Pass(work, each.location, each.spec, wanted, policies, each.seen, None, dict(enumerate(listed))))
    return _run(work, passes)


def run_all(
    work: Workspace, targets: Sequence[Planned], policies: Policies | None, *, again: bool, preview: bool
) -> list[Report]:
    """Without ``policies``, targets that have their own are skipped."""
    plan = Plan(work, targets, again=again, preview=preview)
    units = plan.units(custom=policies is not None)
    if preview:
        return plan.reports + _preview(work, plan, units, policies or Policies())
    shares = plan.share_out(units, 1)
    return plan.reports + [report for share in shares for report in run_share(work, share.id, policies or Policies())]
