"""The ledger as users' own code sees it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Any

from airflow_provider_dgs.catalog import retention
from airflow_provider_dgs.erasure import maintenance, requesting, update_status
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.registration import NewItems
from airflow_provider_dgs.ledger.subjects.hashing import require_mapping
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Copy, Erasure, Event, NewItem, Status, item_ids, settable
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.model.subjects import identifying_kinds, normal_kind
from airflow_provider_dgs.model.times import epoch
from airflow_provider_dgs.runtime.workspace import Workspace


class ContextLedger:
    """One context's view of the ledger, from ``DgsHook.ledger``.

    Ids are unique across contexts, so methods that take ids take any. Cascades and erasures cross contexts.
    """

    def __init__(self, work: Workspace, who: str | None = None) -> None:
        self._work = work
        self._who = who
        self._ledger = work.ledger
        self._actor = work.actor

    def register(self, items: Iterable[NewItem]) -> list[int]:
        """Register all of the items or none, and return their ids in order."""
        drafts = [self._draft(some) for some in pages(items, STEP)]
        blocks = [self._ledger.items.take_ids(len(draft.parents)) for draft in drafts]
        with self._ledger.adding_items() as ledger:
            for ids, draft in zip(blocks, drafts, strict=True):
                ledger.items.register(self._actor, ids, draft)
        if any(column.may_show_links for draft in drafts for column in draft.subjects):
            self._ledger.requests.catch_up(self._actor)
        return [item for ids in blocks for item in ids]

    def _draft(self, items: list[NewItem]) -> NewItems:
        subjects = defaultdict(list)
        for position, item in enumerate(items):
            if not isinstance(item, NewItem):
                raise InvalidError(f"register takes NewItem objects, not a {type(item).__name__}.")
            if not isinstance(item.retain, bool):
                raise InvalidError("retain must be True or False.")
            require_mapping(item.subjects)
            identifying = identifying_kinds(item.subjects, item.identifies)
            for kind, value in item.subjects.items():
                subjects[kind, normal_kind(kind) in identifying].append((position, value))
        try:
            expiry = [None if item.expires_at is None else epoch(item.expires_at) for item in items]
        except ValueError:
            raise InvalidError("expires_at must be a datetime.") from None
        hashed = self._ledger.subjects.hash_column
        return NewItems(
            Parents.of([item_ids(item.parents) for item in items]),
            subjects=[hashed(kind, values, identifies=flag) for (kind, flag), values in subjects.items()],
            expires_at=expiry,
            retained={position for position, item in enumerate(items) if item.retain},
        )

    def set_status(self, ids: Iterable[int], status: Status | str) -> None:
        """Set REVOKED, which cascades; RETAINED; or DELETED, on your word that every copy is gone."""
        update_status.update_ids(self._work, IdSet(item_ids(ids)), settable(status))

    def statuses(self, ids: Iterable[int]) -> dict[int, Status]:
        """Return the items' current statuses. Pruned and unknown ids are left out."""
        return self._ledger.items.statuses(IdSet(item_ids(ids)))

    def copies(self, ids: Iterable[int]) -> list[Copy]:
        """List the places where the items are stored."""
        return self._ledger.copies.describe(IdSet(item_ids(ids)))

    def history(self, ids: Iterable[int]) -> list[Event]:
        """List the items' events, oldest first, even after pruning. The first of each names its parents."""
        return self._ledger.history.events(IdSet(item_ids(ids)))

    def erase(
        self,
        subjects: Mapping[str, Any],
        *,
        reference: str | None = None,
        reason: str | None = None,
        requested_by: str | None = None,
        due: date | str | None = None,
        include_shared: bool = False,
        wait: timedelta | str | None = None,
    ) -> Erasure:
        """Revoke the subjects' items in all contexts and suppress the subjects. A kind may have a list of values.

        This makes a request, as ``DgsHook.erase`` does. With ``wait``, it does nothing for so long.
        """
        terms = Terms.of(reference, reason, requested_by, due, wait)
        return requesting.make(self._work, subjects, terms, self._who, include_shared=include_shared)

    def lift_suppression(self, subjects: Mapping[str, Any]) -> int:
        """Let erased subjects' new data in again. What was revoked stays so. Returns how many were lifted."""
        return self._ledger.requests.lift(subjects, self._who)

    def expire(self) -> int:
        """Revoke this context's items that are past their time. Returns how many were, descendants included."""
        return retention.expire(self._work, self._actor.context)

    def revoked_items(self) -> list[int]:
        """Run expiry, clear revoked payloads, mark revoked items without copies DELETED, and return the rest."""
        return [item for ids in maintenance.revoked_items(self._work, self._actor.context) for item in ids]

    def prune(self, delay: float | None = None) -> int:
        """Expire staging, retire spent items, and remove childless items that have been DELETED for ``delay`` seconds.

        Without ``delay`` the context's own applies; zero or less means 30. Returns how many were removed.
        """
        if delay is not None and not isinstance(delay, (int, float)):
            raise InvalidError(f"delay is a number of seconds, not a {type(delay).__name__}.")
        return maintenance.prune(self._work, self._actor.context, delay)["pruned"]
