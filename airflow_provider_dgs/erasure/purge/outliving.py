"""Which rows may be meant to outlive an expired row, so that a sweep takes them only if its DAG says so.

Erasure asks whose a row is, and an order is as much its customer's as the visit in which it was placed. A sweep asks
whether a row is a part of another, and the order is no part of the visit.
"""

from __future__ import annotations

from collections.abc import Mapping, Set
from typing import TYPE_CHECKING

from airflow_provider_dgs.erasure.purge.specs import Spec
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import fits_table
from airflow_provider_dgs.stores.ordering import closure

if TYPE_CHECKING:
    from airflow_provider_dgs.mapping.layout import ForeignKey, Layout
    from airflow_provider_dgs.mapping.references import FollowedTables


class Outliving:
    """Judges which tables a sweep may reach, by what the other targets say of them.

    :param targets: All purge targets.
    :param dated: Those with a retention period.
    """

    def __init__(self, targets: Mapping[Location, Spec], dated: Set[Location]) -> None:
        self._targets, self._dated = targets, dated

    def _why_kept(self, table: Location) -> str:
        if table in self._dated:
            return "its table has a retention period of its own"
        near = (spec for at, spec in self._targets.items() if at.database == table.database)
        excluded = [name for spec in near if spec.following for name in spec.following.exclude]
        is_excluded = fits_table(table.qualifier, table.name, excluded)
        return "another target excludes its table" if is_excluded else ""

    def allow_cascade(self, reach: Set[Location]) -> bool:
        """Whether the database may change some tables: none keeps its rows, or is the way to rows outside them."""
        specs = [self._targets[at] for at in reach if at in self._targets]
        referring = (each for spec in specs for key in spec.ties.keys for each in spec.relatives.referring[key.key])
        is_kept = any(map(self._why_kept, reach)) or any(spec.blank or spec.is_kept for spec in specs)
        return not is_kept and all(each.location in reach for each in referring)

    def require_parts(self, layout: Layout, followed: FollowedTables, top: Location) -> None:
        """Refuse the references by which rows would go with those of ``top`` on a guess."""
        # Late, since parsing SQL is slow to import.
        from airflow_provider_dgs.mapping.references import UnclearReference

        tree = {top, *(at for at, rule in followed.rules.items() if rule.ties.owners)}
        doubts = (UnclearReference(key, self._doubt(layout, key, tree)) for key in followed.inferred)
        if lines := [str(each) for each in doubts if each.why]:
            raise InvalidError(
                f"It is not clear whether the rows with these references are to go when those of {top} expire. Nothing "
                "has expired. On that PurgeTarget, put each under references={...} to delete such rows whatever their "
                "age, or under mentions={...} to keep them and clear the reference, or exclude its table:\n"
                + "\n".join(lines)
            )

    def _doubt(self, layout: Layout, key: ForeignKey, tree: Set[Location]) -> str:
        from airflow_provider_dgs.mapping.readings import is_named_for

        table, spec = key.table, self._targets.get(key.table.location)
        if why := self._why_kept(table.location):
            return why
        same = [each for each in spec.ties.references if each.columns == key.columns] if spec else []
        if same and all(each.rank is None and not each.guards for each in same):
            return "erasure takes it for a mention"
        if key.on_delete == "delete" or is_named_for(table.name, key.referred):
            return ""
        if not key.is_required:
            return "it may be NULL, so its rows can be without the other"
        if spec and not set(key.columns).issuperset(name for _, name in spec.fields):
            return "its rows name their own person"
        others = (each for each in layout.keys_from(table) if each.referred.location not in tree)
        other = next((each for each in others if self._leads_to_people(layout, each)), None)
        return f"its rows may as well belong to those of {other.referred.name}" if other else ""

    def _leads_to_people(self, layout: Layout, key: ForeignKey) -> bool:
        from airflow_provider_dgs.mapping.readings import PEOPLE, STAFF, is_named_for_records, noun_of

        tables = {key.referred.location: key.referred}

        def above(location: Location) -> list[Location]:
            found = {each.referred.location: each.referred for each in layout.keys_from(tables[location])}
            tables.update(found)
            return list(found)

        return any(
            noun_of(tables[at]) in PEOPLE - STAFF
            or is_named_for_records(tables[at])
            or (at in self._targets and self._targets[at].subjects)
            for at in closure(key.referred.location, above)
        )
