"""Fetch a person's rows from the purge targets and from the tables that refer to those."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from airflow_provider_dgs.erasure.exports.collection import Judge, RowCollection, RowFacts
from airflow_provider_dgs.erasure.purge import families
from airflow_provider_dgs.erasure.purge.planning import Planned
from airflow_provider_dgs.erasure.purge.retention import Expiring
from airflow_provider_dgs.erasure.purge.specs import by_connection, with_relatives
from airflow_provider_dgs.erasure.purge.subjects import SubjectList
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import DgsError, names, safe_to_show
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.model.subjects import Identifier
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.times import duration
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.purging import Purger


def present_targets(work: Workspace) -> tuple[list[Planned], dict[Location, DgsError]]:
    """List the purge targets with the tables that refer to them today, and why some of those could not be listed."""
    specs, failures = families.as_they_are_now(work)
    known = {each.location: each for each in work.ledger.purges.registered()}
    related = zip(specs, with_relatives(specs.items()), strict=True)
    return [Planned(location, spec, known.get(location)) for location, spec in related], failures


def _periods(ledger: Ledger) -> dict[Location, str]:
    """Say in words how long each target that has a retention period keeps its rows."""
    with ledger.reading() as view:
        periods = [(each, each.period(view)) for each in map(Expiring.of, view.retentions.in_force())]
    return {
        each.location: f"{duration(seconds)} after each row's {each.rule.field}" for each, seconds in periods if seconds
    }


class UntrackedSearch:
    """Searches the targets for one person.

    :param values: The identifiers that are known in clear, by their hashes.
    """

    def __init__(self, work: Workspace, judge: Judge, values: Mapping[bytes, Identifier], rows: RowCollection) -> None:
        self._work, self._judge, self._rows = work, judge, rows
        sought = dict.fromkeys(judge.asker.own | judge.asker.shared, frozenset(["asked"]))
        known = work.ledger.identifiers.values_of(sought, values)
        self._subjects = SubjectList(work.ledger, sought, values=known)
        self._kinds = known.unknown_kinds
        if self._kinds is not None:
            self._kinds = self._kinds.union(each.kind for each in known.known.values())
        self._periods = _periods(work.ledger)
        self._hashes_of = lru_cache(10_000, typed=True)(self._hashes_of_value)

    def fetch(self, targets: Iterable[Planned]) -> None:
        searched = []
        for target in targets:
            if target.spec.gap:
                self._note(target, "It may have more rows, which cannot be found.")
                self._rows.remarks.append((target.location, f"Rows may be missed, because {target.spec.gap}."))
            if target.spec.kinds and self._kinds is not None and self._kinds.isdisjoint(target.spec.kinds):
                self._note(target, f"It can be searched only by {names(target.spec.kinds)}, which was not given.")
            elif target.spec.is_searched:
                searched.append(target)
        for (store, conn_id), group in by_connection(searched).items():
            try:
                with store.open_purgers(self._work.connections, conn_id) as open_target:
                    for target in group:
                        with self._rows.reading(target.location):
                            self._fetch(
                                target, open_target(target.spec.scope(self._work, target.location, target.seen))
                            )
            except Exception as error:
                self._rows.failed |= {each.location: str(safe_to_show(error)) for each in group}

    def _note(self, target: Planned, why: str) -> None:
        self._rows.not_fetched.append((target.location, why))

    def _fetch(self, target: Planned, purger: Purger) -> None:
        site, fate = Site(target.location, target.spec.resource.conn_id), self._periods.get(target.location, "")
        for row in purger.rows(self._subjects.selection(target.spec), self._rows.room):
            owners, mentioned = self._hashes(row.owners), self._hashes(row.mentioned)
            if reason := self._judge.reason(owners, mentioned):
                own = self._judge.own
                facts = RowFacts(reason, others=(owners | mentioned) - own, fate=fate, own=owners & own)
                self._rows.add_untracked(site, row.content, row.partition, facts)
        if hidden := purger.count_unsearched():
            self._note(target, f"{counted(hidden, 'hidden file')} in it could not be searched.")

    def _hashes(self, identifiers: Iterable[tuple[str, Any]]) -> frozenset[bytes]:
        return frozenset[bytes]().union(*(self._hashes_of(kind, value) for kind, value in identifiers))

    def _hashes_of_value(self, kind: str, value: Any) -> frozenset[bytes]:
        """Hash an identifier. If the person is known by its spelling of release 0.1.0, that hash stands for it."""
        column = self._work.ledger.subjects.hash_column(kind, [(0, value)], identifies=False)
        formers = {one: former for former, one, _ in column.spellings if former in self._judge.asker.own}
        return frozenset(formers.get(one, one) for one in column.hashes)
