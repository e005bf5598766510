"""Register a task's chunks while it prepares the next ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import pyarrow as pa

from airflow_provider_dgs.ledger.items.statuses import Is, UnknownItemError
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.registration import NewItems
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.runtime.look_ahead import LookAhead
from airflow_provider_dgs.runtime.progress import Progress
from airflow_provider_dgs.staging.filling import NewBatch, Registered

_Then = Callable[[Registered], None] | None


class Registrar(LookAhead):
    """Registers and stages a task's chunks in threads."""

    def __init__(self, ledger: Ledger, progress: Progress) -> None:
        super().__init__(ledger.parallel_writes)
        self._ledger = ledger
        self._progress = progress
        #: Set once rows have shown links or spellings, which may widen requests.
        self._linking_actor: Actor | None = None

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        super().__exit__(kind)
        if kind is None and self._linking_actor:  # only now, since a later chunk may show that a value is shared
            self._ledger.erasures.catch_up(self._linking_actor)

    def register(
        self,
        batch: NewBatch,
        table: pa.Table,
        draft: NewItems,
        link: Callable[[Ledger], None] | None = None,
        then: _Then = None,
    ) -> None:
        """Give rows their items, and stage them. ``then`` is called once they are staged, in the order of the calls."""
        ids = self._ledger.items.take_ids(len(table))  # here, so that ids and chunks keep the rows' order
        if any(column.may_show_links for column in draft.subjects):
            self._linking_actor = batch.actor
        self.add(partial(batch.register, ids, table, draft, link), partial(self._accept, batch, then))

    def add_successors(
        self,
        batch: NewBatch,
        table: pa.Table,
        originals: Sequence[int],
        *,
        received_from: str | None = None,
        then: _Then = None,
    ) -> None:
        """Register rows that each carry on one item: a row is derived from that item, and retained if that is."""
        draft = NewItems(list(zip(originals)), spendable=True, received_from=received_from)

        def link(ledger: Ledger) -> None:
            try:
                ledger.items.require_known(parents := IdSet(originals), "parent")
            except UnknownItemError as error:  # it was erased and pruned meanwhile; a retry skips it
                raise RetryableError(str(error)) from None
            if retained := ledger.items.having(parents, Is.RETAINED):
                draft.retained = [position for position, parent in enumerate(originals) if parent in retained]

        self.register(batch, table, draft, link, then)

    def _accept(self, batch: NewBatch, then: _Then, done: Registered) -> None:
        batch.accept(done)
        if then is not None:
            then(done)
        self._progress.add(
            passed=len(done.table), dropped=len(done.birth.revoked), suppressed=len(done.birth.suppressed)
        )
