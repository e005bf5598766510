"""``DgsHook``."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.hooks.base import who
from airflow_provider_dgs.hooks.catalog import CatalogMethods
from airflow_provider_dgs.hooks.legal_holds import HoldMethods
from airflow_provider_dgs.hooks.requests import RequestMethods
from airflow_provider_dgs.model.defaults import CUSTODIAN
from airflow_provider_dgs.model.handles import SQL_ROW, checked_item_type
from airflow_provider_dgs.model.items import Actor, Change

# The core is imported only when it is used, because every DAG file imports this module.
if TYPE_CHECKING:
    from airflow_provider_dgs.hooks.context_ledger import ContextLedger


class DgsHook(RequestMethods, HoldMethods, CatalogMethods):
    """Reach the ledger.

    :param dgs_conn_id: A connection of type ``dgs``.
    """

    def ledger(self, context: str, *, custodian: str = CUSTODIAN) -> ContextLedger:
        """The ledger, for registering and managing the items of one context."""
        from airflow_provider_dgs.hooks.context_ledger import ContextLedger

        return ContextLedger(self._access.workspace(Actor(context, custodian), self.log), who())

    def load_filters(
        self, criteria: str | os.PathLike[str] | Mapping[str, Any] | Sequence[Mapping[str, Any]]
    ) -> dict[str, int]:
        """Replace the filters that the criteria name, all or none. Returns how many criteria each now has.

        :param criteria: One criterion, a list of them, or the path of a JSON or YAML file with either.
        """
        from airflow_provider_dgs.filtering.loading import checked_criteria

        checked = checked_criteria(criteria, self.log)
        return self._access.ledger.filters.replace(who(), checked)

    def filters(self, filter_id: str | None = None) -> dict[str, list[dict[str, Any]]]:
        """The criteria of one filter or of all, in the order in which they apply."""

        return self._access.ledger.filters.definitions(filter_id)

    def test_filter(
        self,
        filter_id: str,
        record: Mapping[str, Any],
        *,
        item_type: str | None = None,
        default_action: str = "DISCARD",
        tags: Mapping[str, str | Sequence[str]] | None = None,
    ) -> dict[str, Any]:
        """What a filter would do to a record, by default as a row from SQL. Nothing is registered or kept.

        Returns the ``action``, the criterion that it was ``decided_by`` (None for the default action), those that it
        was ``changed_by``, the ``record`` that is passed on, and ``warnings``.

        :param tags: The tags that the record's fields are to have.
        """
        from airflow_provider_dgs.filtering.criteria import by_tags
        from airflow_provider_dgs.filtering.engine import RowFilter, try_on

        criteria = self._access.ledger.filters.criteria_of(filter_id)
        listed = {name: [own] if isinstance(own, str) else own for name, own in (tags or {}).items()}
        criteria = by_tags(criteria, {name: [tag.casefold() for tag in own] for name, own in listed.items()})
        return try_on(RowFilter(criteria, checked_item_type(item_type) or SQL_ROW, default_action), record)

    def remove_filter(self, filter_id: str) -> None:
        """Tasks that use the filter fail from now on."""

        self._access.ledger.filters.remove(who(), filter_id)

    def filter_history(self, filter_id: str | None = None) -> list[Change]:
        """The changes to one filter or to all, oldest first. Each ``detail`` has the ``criteria`` from then on."""

        return self._access.ledger.filters.history(filter_id)
