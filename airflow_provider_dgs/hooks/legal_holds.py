"""``DgsHook``'s methods for legal holds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.hooks.base import LedgerHook, who
from airflow_provider_dgs.model.defaults import CUSTODIAN
from airflow_provider_dgs.model.items import Actor

# The core is imported only when it is used, because every DAG file imports this module.
if TYPE_CHECKING:
    from airflow_provider_dgs.model.files import Files
    from airflow_provider_dgs.model.legal_holds import LegalHold
    from airflow_provider_dgs.model.resources import SqlTable
    from airflow_provider_dgs.model.services import External, Resource

_ACTOR = Actor("dgs holds", CUSTODIAN)


class HoldMethods(LedgerHook):
    def place_hold(
        self,
        *,
        reason: str,
        subjects: Mapping[str, Any] | None = None,
        items: Iterable[int] = (),
        resources: Sequence[SqlTable | Files | External | Resource | int] = (),
        reference: str | None = None,
        by: str | None = None,
    ) -> LegalHold:
        """Stop all deletion of these, in every context. When it returns, none is under way.

        :param subjects: Kind to value, or to a list of values.
        :param items: Item ids. Their descendants are held too.
        :param resources: Whole tables, files, folders or services, or their ids in ``dgs resources list``.
        :param reference: Your own name for the matter. Certificates show it.
        :param by: Who decided. By default, the running task or the operating system's user.
        """
        from airflow_provider_dgs.erasure.holds import place

        return place(
            self._access.workspace(_ACTOR, self.log),
            who=who() if by is None else by,
            reason=reason,
            reference=reference,
            subjects=subjects,
            items=items,
            resources=resources,
        )

    def release_hold(self, hold_id: int | str, *, reason: str, by: str | None = None) -> LegalHold:
        """Maintenance then deletes what is due, unless another hold covers it."""
        from airflow_provider_dgs.erasure.legal_holds import release

        return release(
            self._access.workspace(_ACTOR, self.log), hold_id, who=who() if by is None else by, reason=reason
        )

    def holds(self, *, released: bool = False) -> list[LegalHold]:
        """The legal holds in force, oldest first, and with ``released`` also those that have ended."""

        return self._access.ledger.holds.listed(released=released)
