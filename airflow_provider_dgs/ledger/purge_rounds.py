"""A round is one pass over all parts of one target. It serves its requests only when its last part is done."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import purges, resources
from airflow_provider_dgs.ledger.copies import lookup
from airflow_provider_dgs.ledger.copies.lookup import Copies
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.holds.queries import Holds
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.ledger.purges import DOUBTED, Purges, RegisteredTarget
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.requests.records import Requests
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.requests import holds_in_words
from airflow_provider_dgs.stores.registry import contains

#: How long an unfinished round is kept.
MAX_DAYS = 30
#: The reference of the part that ends a round over files, by looking for partitions that came or moved meanwhile.
CLOSING = "closing"


@dataclass
class RoundOutcome:
    """What a purge has left behind. Rows are counted by request."""

    spared: Counter[str] = field(default_factory=Counter)
    #: Rows that the purge policy kept.
    kept: Counter[str] = field(default_factory=Counter)
    #: Why some of a request's rows could not go.
    blocked: dict[str, str] = field(default_factory=dict)
    #: Why the target was left alone, and whether that excuses it. Only a hold on the target itself does.
    held: str = ""
    excused: bool = False
    #: Whether rows were spared for something other than a hold on their subject.
    retry: bool = False
    #: How many files and folders were not searched.
    hidden: int = 0
    #: Whether a partition had gone when its turn came, and whether the target has no data file at all.
    missing: bool = False
    empty: bool = False

    def add(self, other: RoundOutcome) -> None:
        self.spared.update(other.spared)
        self.kept.update(other.kept)
        self.blocked |= other.blocked
        for name in ("held", "excused", "retry", "missing", "empty"):
            setattr(self, name, getattr(self, name) or getattr(other, name))
        self.hidden += other.hidden

    def of(self, request: str) -> tuple[str, str]:
        """A request's state, and its detail."""
        if request in self.blocked:
            return "failed", self.blocked[request]
        if self.held:
            return "held" if self.excused else "owed", self.held
        if self.spared[request]:
            return "held", "rows were spared for a legal hold or for retained copies"
        notes = {
            f"rows that its purge policy kept: {self.kept[request]:,}": self.kept[request],
            f"hidden files or folders that were not searched: {self.hidden:,}": self.hidden,
            "it had no data files": self.empty,
        }
        return "done", "; ".join(filter(notes.get, notes))


class Round(NamedTuple):
    id: int
    target: RegisteredTarget
    spec: dict[str, Any]
    #: The version of each request's subjects, and the number of released holds, from before the scan.
    requests: dict[str, int]
    releases: int


class PurgeRounds(LedgerPart):
    """The rounds of purges, and what keeps one out of a whole table or folder."""

    @query
    def barred(self, tx: Tx, location: Location) -> RoundOutcome | None:
        """Why a target must be left alone, if it must. The purger cannot tell a protected copy from the other rows."""
        if Holds(tx).in_force():
            if holds := Holds(tx).on_resource(location):
                return RoundOutcome(held=f"it is under {holds_in_words(holds)}", excused=True)
            if holds := Holds(tx).on_copies_in(location):
                return RoundOutcome(held=f"it has tracked copies that are under {holds_in_words(holds)}")
        for resource in _overlapping(tx, location):
            if lookup.has_retained(tx, resource):
                return RoundOutcome(held="it has tracked copies that are retained")
            if tx.value("SELECT 1 FROM dgs_writes WHERE resource = :id AND blank IS NOT NULL LIMIT 1", id=resource):
                return RoundOutcome(held="it has tracked rows that are to be blanked, not deleted")
        return None

    @query
    def require_untracked(self, tx: Tx, location: Location) -> None:
        """Refuse a backup of a target that has tracked copies."""
        if any(map(Copies(tx).any_in, _overlapping(tx, location))):
            raise InvalidError(
                f"{location} has tracked copies, and a backup would keep their rows after the ledger calls them "
                "deleted. Purge it without backup_days."
            )

    @command()
    def start(
        self,
        tx: Tx,
        target: RegisteredTarget,
        planner: str,
        versions: Mapping[str, int],
        parts: Sequence[tuple[str, str]],
    ) -> Round:
        """Record a new round. ``parts`` has each part's share and reference."""
        replaced = "target = :id AND (planner = :planner OR began_at < :oldest)"
        purges.drop_rounds(tx, replaced, id=target.id, planner=planner, oldest=tx.now - MAX_DAYS * 86_400)
        purges.begin(tx, target.id, versions)
        texts = {
            "spec": json.dumps(target.spec),
            "requests": json.dumps(versions),
            "outcome": json.dumps(vars(RoundOutcome())),
        }
        texts["refs"], released = json.dumps([ref for _, ref in parts]), Holds(tx).releases()
        number = tx.insert(
            "dgs_purge_rounds", target=target.id, planner=planner, releases=released, began_at=tx.now, **texts
        )
        tx.load("dgs_purge_parts", len(parts), round=number, share=[s for s, _ in parts], ref=[ref for _, ref in parts])
        return Round(number, target, target.spec, dict(versions), released)

    @query
    def of_share(self, tx: Tx, share: str) -> list[tuple[Round, dict[int, str]]]:
        """The rounds in which a share has parts left, with those parts' references."""
        parts: dict[int, dict[int, str]] = {}
        for row in tx.rows("SELECT * FROM dgs_purge_parts WHERE share = :share ORDER BY id", share=share):
            parts.setdefault(row.round, {})[row.id] = row.ref
        found = []
        for row in (
            tx.rows("SELECT * FROM dgs_purge_rounds WHERE id IN :ids ORDER BY id", ids=set(parts)) if parts else ()
        ):
            target = Purges(tx).by_id(row.target)
            own = Round(row.id, target, json.loads(row.spec), json.loads(row.requests), row.releases)
            found.append((own, parts[row.id]))
        return found

    @query
    def is_current(self, tx: Tx, own: Round) -> bool:
        """Whether a round still counts: it was not planned again, nor its target changed or unregistered."""
        return bool(tx.value("SELECT 1 FROM dgs_purge_rounds WHERE id = :id", id=own.id))

    @command()
    def count_removed(self, tx: Tx, target: int, removed: Mapping[str, int]) -> None:
        """Add to the rows that a target has removed for each request."""
        sql = "UPDATE dgs_purge_results SET removed = removed + :count WHERE request = :request AND target = :target"
        for request, count in sorted(removed.items()):
            tx.run(sql, count=count, request=request, target=target)

    @command()
    def finish_part(self, tx: Tx, own: Round, part: int, outcome: RoundOutcome) -> bool:
        """Record a partition's outcome. Returns whether it was the last, whose part then stays as ``CLOSING``."""
        lock = "UPDATE dgs_purge_rounds SET planner = planner WHERE id = :id"
        if not (tx.run(lock, id=own.id) and tx.value("SELECT 1 FROM dgs_purge_parts WHERE id = :id", id=part)):
            return False
        (total := self.so_far(own)).add(outcome)
        tx.run("UPDATE dgs_purge_rounds SET outcome = :text WHERE id = :id", text=json.dumps(vars(total)), id=own.id)
        if tx.value("SELECT 1 FROM dgs_purge_parts WHERE round = :id AND id <> :part LIMIT 1", id=own.id, part=part):
            tx.run("DELETE FROM dgs_purge_parts WHERE id = :id", id=part)
            return False
        tx.run("UPDATE dgs_purge_parts SET ref = :ref WHERE id = :id", ref=CLOSING, id=part)
        return True

    @query
    def so_far(self, tx: Tx, own: Round) -> RoundOutcome:
        """The outcome of a round's finished parts together."""
        stored = tx.value("SELECT outcome FROM dgs_purge_rounds WHERE id = :id", id=own.id)
        fields = json.loads(stored) if stored else vars(RoundOutcome())
        return RoundOutcome(**fields | {name: Counter(fields[name]) for name in ("spared", "kept")})

    @query
    def planned_refs(self, tx: Tx, own: Round) -> set[str]:
        return set(json.loads(tx.value("SELECT refs FROM dgs_purge_rounds WHERE id = :id", id=own.id) or "[]"))

    @command()
    def close(self, tx: Tx, own: Round, total: RoundOutcome) -> None:
        """Give the requests their results. A round with blocked rows stays, for a retry to do again."""
        if not tx.run("UPDATE dgs_purge_rounds SET planner = planner WHERE id = :id", id=own.id):
            return
        rows = tx.rows("SELECT * FROM dgs_purge_results WHERE target = :id", id=own.target.id)
        shared = {"releases": own.releases, "retry": total.retry or bool(total.held)}
        unserved = []
        for row in sorted((row for row in rows if row.request in own.requests), key=lambda row: row.request):
            (state, detail), version = total.of(row.request), own.requests[row.request]
            # A request that was served keeps its time, and stays served while the target is merely left alone.
            is_same = total.held or (state == "done" and row.detail in (detail, DOUBTED))
            if row.version <= version and not (is_same and (row.state, row.version) == ("done", version)):
                result = {"state": state, "detail": detail, "version": version, "spared": total.spared[row.request]}
                purges.set_result(tx, own.target.id, row.request, **result, **shared)
                if state != "done":
                    unserved.append(row.request)
        request_records.reopen(tx, unserved)
        if not total.blocked:
            purges.drop_rounds(tx, "id = :id", id=own.id)

    @command()
    def fail(self, tx: Tx, target: int, ids: Collection[str], reason: str) -> None:
        """Record why a target has failed some requests. Those that it has served stay served."""
        purges.begin(tx, target, ids)
        unserved = Purges(tx).owed(target, [each for each in Requests(tx).unlifted() if each.id in ids], held=True)
        for request in sorted(each.id for each in unserved):
            purges.set_result(tx, target, request, state="failed", detail=reason)


def _overlapping(tx: Tx, location: Location) -> list[int]:
    """The written resources that overlap with a location."""
    written = resources.written_under(tx, replace(location, name=""))
    return [each.id for each in written if contains(each.location, location) or contains(location, each.location)]
