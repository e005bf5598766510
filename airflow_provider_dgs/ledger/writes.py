"""A writer's side of the ledger: intent, recheck, confirm.

1. ``intend`` commits the copies before anything is written. If they were only planned, ``begin`` follows.
2. Under a hold on the resource, ``recheck`` withdraws those whose items were revoked meanwhile.
3. The writer writes, calls ``fence`` to learn that it may still commit, and commits.
4. ``confirm`` makes the copies certain, and supersedes those that they overwrote.
"""

from __future__ import annotations

import json
import uuid
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import copies, history, resources, spent, statuses
from airflow_provider_dgs.ledger.codes import exists
from airflow_provider_dgs.ledger.copies import RecordedCopy
from airflow_provider_dgs.ledger.database import STEP, Transactions, Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.items import Actor, Status
from airflow_provider_dgs.model.places import RecordedResource, Removal
from airflow_provider_dgs.records.telling_columns import Recipe

SAME_TASK = "resource = :resource AND dag_id = :dag_id AND task_id = :task_id AND attempt <> :attempt"
SAME_INSTANCE = "run_id = :run_id AND map_index = :map_index"
#: A condition on a copy ``c``, for ``Intent.params``.
OWN = "c.item IN :items AND c.write_id = :write"
#: The copies ``c`` of a write ``w``.
COPIES_OF_WRITE = "dgs_copies c WHERE c.item BETWEEN w.first_item AND w.last_item AND c.write_id = w.id"
_REWRITTEN = exists(
    """dgs_copies ours WHERE ours.resource = c.resource AND ours.place = c.place
       AND (SELECT attempt FROM dgs_writes WHERE id = ours.write_id) = :attempt"""
)


def end_lapsed(tx: Tx, resource: int) -> None:
    """Give up on writers whose lease has run out. Needs a hold on the resource."""
    _end(tx, "resource = :resource AND lease_until < :now", resource=resource, now=tx.now)


def _end(tx: Tx, condition: str, /, **params: object) -> None:
    """A write that was only planned cannot have landed, so it leaves no doubt about whose rows are there."""
    stopped = f"{condition} AND state = 'open'"
    sql = f"DELETE FROM dgs_writes WHERE {stopped} AND planned RETURNING id, first_item, last_item"
    for row in tx.rows(sql, **params):
        _drop_copies(tx, Intent(*row))
    tx.run(f"UPDATE dgs_writes SET state = 'ended' WHERE {stopped}", **params)


def _drop_copies(tx: Tx, intent: Intent) -> None:
    spent.review(tx, *tx.returning(f"DELETE FROM dgs_copies AS c WHERE {OWN}", ["item"], **intent.params))


def lapsed_at(tx: Tx, ids: Collection[int]) -> list[int]:
    """The resources where a write of one of these items seems to have outlasted its lease."""
    sql = """SELECT DISTINCT c.resource FROM dgs_copies c JOIN dgs_writes w ON w.id = c.write_id
             WHERE c.item IN :ids AND w.state = 'open' AND w.lease_until < :now"""
    return tx.column(sql, ids=ids, now=tx.now)


class Fingerprints(NamedTuple):
    """Those of one write's copies. A store that cannot be looked into has none."""

    recipe: Recipe = Recipe()
    values: list[str] | None = None


_NO_FINGERPRINTS = Fingerprints()


@dataclass(frozen=True)
class Intent:
    """One write, and where to find its copies."""

    write: int
    first: int
    last: int
    #: Its items, if their ids lie far apart. A filter's batch mixes old items with new ones.
    scattered: Sequence[int] = field(default=(), compare=False)

    @property
    def items(self) -> Sequence[int]:
        """At least those that it has copies of."""
        return list(self.scattered) or range(self.first, self.last + 1)

    @property
    def params(self) -> dict[str, Any]:
        return {"write": self.write, "items": self.items}


@dataclass(frozen=True)
class Attempt:
    """One try of one writer at one resource."""

    ledger: Ledger
    actor: Actor
    resource: RecordedResource
    columns: Sequence[str]
    removal: Removal
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def who(self) -> dict[str, object]:
        return {"resource": self.resource.id, "attempt": self.id, **history.task_of(self.actor)}

    @fault_point("write.is_rerun")
    def is_rerun(self, tx: Tx) -> bool:
        return bool(tx.value(f"SELECT 1 FROM dgs_writes WHERE {SAME_TASK} AND {SAME_INSTANCE} LIMIT 1", **self.who))

    def end_earlier(self, tx: Tx) -> None:
        """Keep earlier tries of this task instance from committing. Needs the hold."""
        _end(tx, f"{SAME_TASK} AND {SAME_INSTANCE}", **self.who)

    def adopt(self, tx: Tx) -> None:
        """Apply what a target now says about revocation to the rows that its task wrote before, revoked ones included.

        Otherwise nothing could free a row that is held up by a bad ``Blank`` or for want of ``allow_cascade``.
        A ``Blank`` meant for other columns might leave data behind, so such writes keep their own.
        """
        blank = self.removal.blank
        tx.run(
            f"""UPDATE dgs_writes
            SET allow_cascade = :cascade, blank = CASE WHEN columns = :columns THEN nullif(:blank, '') ELSE blank END
            WHERE {SAME_TASK} AND map_index = :map_index
            AND (allow_cascade <> :cascade OR (columns = :columns AND coalesce(blank, '') <> :blank))""",
            cascade=self.removal.allow_cascade,
            blank=json.dumps(dict(blank)) if blank else "",
            columns=json.dumps(self.columns),
            **self.who,
        )

    @fault_point("write.intend")
    def intend(
        self,
        tx: Tx,
        ids: list[int],
        places: list[str],
        parts: list[str] | None,
        fingerprints: Fingerprints = _NO_FINGERPRINTS,
        *,
        planned: bool = False,
    ) -> Intent:
        """Needs the lineage lock, shared, so that no item becomes DELETED while it gains a copy."""
        if resources.by_id(tx, self.resource.id).key != self.resource.key:
            raise RetryableError(f"Another task is writing {self.resource.location} with another key. Use one key.")
        intent = self.record(tx, ids, places, parts, fingerprints, planned=planned or None)
        self.withdraw_items(tx, intent, statuses.not_live(tx, ids))
        return intent

    def record(
        self,
        tx: Tx,
        ids: list[int] | range,
        places: list[str],
        parts: list[str] | None,
        fingerprints: Fingerprints = _NO_FINGERPRINTS,
        **details: object,
    ) -> Intent:
        """An open write with its copies, whatever the items' status."""
        first, last = min(ids), max(ids)
        blank = self.removal.blank
        write = tx.insert(
            "dgs_writes",
            first_item=first,
            last_item=last,
            columns=json.dumps(self.columns),
            blank=blank and json.dumps(dict(blank)),
            allow_cascade=self.removal.allow_cascade,
            key_types=json.dumps(self.removal.key_types) if self.removal.key_types else None,
            recipe=fingerprints.recipe.dumps(),
            state="open",
            lease_until=self.ledger.lease_until(tx),
            **details,
            **self.who,
        )
        own = {"item": ids, "place": tx.places.seal(places), "part": parts, "fingerprint": fingerprints.values}
        if (location := self.resource.location).kind == "file" and location.name.endswith("/"):
            own["path_tags"] = list(map(tx.places.path_tags, places))
        tx.load("dgs_copies", len(ids), write_id=write, resource=self.resource.id, **own)
        return Intent(write, first, last, array("q", ids) if last - first > 2 * len(ids) else ())

    @fault_point("write.begin")
    def begin(self, tx: Tx, intents: Collection[Intent]) -> None:
        """Commit this before writing what was planned."""
        tx.run("UPDATE dgs_writes SET planned = NULL WHERE id IN :writes", writes=[intent.write for intent in intents])

    def renew(self, tx: Tx, intents: Collection[Intent]) -> None:
        """Extend the lease, or fail if others have given up on this attempt."""
        sql = "UPDATE dgs_writes SET lease_until = :until WHERE id IN :writes AND state = 'open'"
        tx.run(sql, until=self.ledger.lease_until(tx), writes=[intent.write for intent in intents])
        self.fence(tx, intents)

    @fault_point("write.fence")
    def fence(self, tx: Tx, intents: Collection[Intent]) -> None:
        """Fail if the hold was lost, or others have given up on this attempt."""
        sql = "SELECT count(*) FROM dgs_writes WHERE id IN :writes AND state = 'open'"
        if tx.value(sql, writes=[intent.write for intent in intents]) < len(intents):
            raise RetryableError(
                f"This attempt to write {self.resource.location} was overtaken by a retry or outlasted its lease "
                "([dgs] lease_minutes), so it stopped without committing. Retry."
            )

    @fault_point("write.drop_revoked")
    def recheck(self, tx: Tx, intent: Intent) -> None:
        """Withdraw the items that must not be written after all. Needs the hold."""
        self.withdraw_items(tx, intent, statuses.not_live(tx, intent.items))

    def withdraw_items(self, tx: Tx, intent: Intent, ids: Collection[int]) -> None:
        if ids:
            tx.run("DELETE FROM dgs_copies WHERE item IN :ids AND write_id = :write", ids=ids, write=intent.write)

    def count(self, tx: Tx, intent: Intent) -> int:
        return int(tx.value(f"SELECT count(*) FROM dgs_copies c WHERE {OWN}", **intent.params))

    def places(self, tx: Tx, intent: Intent) -> dict[int, str]:
        items, places = tx.lists(["c.item", "c.place"], f"dgs_copies c WHERE {OWN}", **intent.params)
        return dict(zip(items, tx.places.unseal(places), strict=True))

    def withdraw(self, tx: Tx, intent: Intent) -> None:
        """Only for a write that is known not to have landed."""
        tx.run("DELETE FROM dgs_writes WHERE id = :write", write=intent.write)
        _drop_copies(tx, intent)

    @fault_point("write.confirm")
    def confirm(
        self,
        tx: Tx,
        intent: Intent,
        others: frozenset[str],
        is_own: Callable[[RecordedCopy], bool] = lambda copy: False,
        places: Mapping[int, str] | None = None,
    ) -> None:
        """Needs the hold under which the write was committed.

        :param others: The columns that it left alone.
        :param is_own: Whether a copy that an earlier try made counts as this attempt's.
        :param places: Its copies, if the caller has them at hand.
        """
        places = self.places(tx, intent) if places is None else places
        self.mark_stored(tx, intent, places.keys())
        sql = "SELECT 1 FROM dgs_writes WHERE resource = :resource AND attempt <> :attempt LIMIT 1"
        if tx.value(sql, **self.who):
            earlier = copies.at_places(tx, self.resource.id, set(places.values()), but_write=intent.write)
            # An open write may land after ours, so it stays. So does an item of ours that a service merged with this.
            old = [c for c in earlier if c.write.state != "open" and c.write.attempt != self.id and not is_own(c)]
            self.supersede(tx, old, others)

    def set_recipe(self, tx: Tx, intent: Intent, recipe: Recipe) -> None:
        """Say which of the columns that its fingerprints cover are still to be compared."""
        tx.run("UPDATE dgs_writes SET recipe = :recipe WHERE id = :write", recipe=recipe.dumps(), write=intent.write)

    def mark_stored(self, tx: Tx, intent: Intent, ids: Collection[int]) -> None:
        tx.run("UPDATE dgs_writes SET state = 'confirmed' WHERE id = :write", write=intent.write)
        history.record(tx, self.actor, ids, Status.STORED, "stored", resource=self.resource.id)

    @fault_point("write.supersede")
    def supersede(self, tx: Tx, earlier: list[RecordedCopy], others: frozenset[str]) -> None:
        written = frozenset(self.columns)
        narrowed, gone = defaultdict(list), []

        @cache
        def left_of(columns: frozenset[str]) -> frozenset[str]:
            kept = columns - written
            # If it has all the others, the rest were dropped: there is no column that they could have been renamed to.
            return others if others <= kept else kept

        for copy in earlier:
            if not (kept := left_of(copy.columns)):
                gone.append(copy)
            elif kept != copy.columns:
                narrowed[copy.write.id, kept].append(copy.item)
        for (write, kept), ids in narrowed.items():
            sql = "UPDATE dgs_copies SET kept = :kept WHERE item IN :ids AND write_id = :write"
            tx.run(sql, kept=json.dumps(sorted(kept)), ids=ids, write=write)
        copies.drop(self.ledger, tx, self.actor, gone, "superseded")

    def leftovers(
        self, hold: Transactions, *, other_runs: bool, parts: Collection[str] | None
    ) -> Iterator[list[RecordedCopy]]:
        """What this task wrote before, at places that this attempt does not write. Needs the hold.

        That is the work of earlier attempts of this task instance and, with ``other_runs``, of the task's other runs.
        """
        runs = f"({SAME_INSTANCE}) OR run_id <> :run_id" if other_runs else SAME_INSTANCE
        with hold.read() as tx:
            sql = f"SELECT id, first_item, last_item FROM dgs_writes WHERE {SAME_TASK} AND ({runs}) AND state <> 'open'"
            earlier = [Intent(*row) for row in tx.rows(f"{sql} ORDER BY id", **self.who)]
        condition = f"{OWN} AND {'TRUE' if parts is None else 'c.part IN :parts'} AND NOT {_REWRITTEN}"
        found: list[RecordedCopy] = []
        for intent in earlier:
            with hold.read() as tx:
                found += copies.select(tx, condition, parts=parts, attempt=self.id, **intent.params)
            if len(found) >= STEP or (found and intent is earlier[-1]):
                yield found
                found = []
