"""What is left of some items. It is judged by their copies and payloads, never by their status alone."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from airflow_provider_dgs.ledger import doubts, legal_holds, removed
from airflow_provider_dgs.ledger.codes import DELETED, HAS_PAYLOAD, KNOWN, MAY_BE_COPIED, RETAINED
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.requests_members import Ids, among, in_pages, union

_FACTS = (f"i.status = {RETAINED}", "i.marked", HAS_PAYLOAD, MAY_BE_COPIED, f"{KNOWN} AND i.status <> {DELETED}")
_SORT = f"""(SELECT CASE WHEN NOT w.keyed THEN 'unaccounted_copies' WHEN {doubts.AWAITS_DECISION} THEN 'doubtful_copies'
                         WHEN w.state <> 'confirmed' THEN 'unconfirmed_copies' ELSE 'copies' END
             FROM dgs_writes w WHERE w.id = c.write_id)"""
_BLANKS = "(SELECT count(w.blank) FROM dgs_writes w WHERE w.id = c.write_id)"


@dataclass
class Standing:
    #: What must yet happen or go, counted by sort.
    remaining: Counter[str] = field(default_factory=Counter)
    #: By resource, the items that have a copy there: "remaining", "retained" or "held".
    copies: dict[int, dict[str, list[Ids]]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(list)))
    #: By resource, what is to become of the remaining copies.
    to_delete: Counter[int] = field(default_factory=Counter)
    to_blank: Counter[int] = field(default_factory=Counter)
    retained: int = 0
    held: int = 0
    holds: set[int] = field(default_factory=set)
    #: Those that are in the active tables, and not DELETED.
    active: list[Ids] = field(default_factory=list)


def of_items(tx: Tx, members: Ids) -> Standing:
    """Use a snapshot: between two queries, data can pass from where one looks to where the other has looked."""
    standing, any_hold = Standing(), legal_holds.in_force(tx)
    for ids in in_pages(members):
        _add_page(tx, standing, ids, any_hold)
    for item, resource in removed.doubted(tx):
        if among(one := union([[item]]), members).all():
            standing.remaining["doubtful_rows"] += 1
            standing.copies[resource]["remaining"].append(one)
    standing.remaining = +standing.remaining
    return standing


def _add_page(tx: Tx, standing: Standing, ids: list[int], any_hold: bool) -> None:
    columns = ["i.id", *(f"CASE WHEN {fact} THEN 1 ELSE 0 END" for fact in _FACTS)]
    found, *facts = tx.lists(columns, "dgs_items i WHERE i.id IN :ids", ids=ids)
    retained, marked, staged, copied, active = (
        {i for i, yes in zip(found, fact, strict=True) if yes} for fact in facts
    )
    covered = legal_holds.covering(tx, ids) if any_hold else {}
    held = {item: covered[item] for item in (staged | copied | active) - retained if item in covered}
    standing.remaining["unrevoked_items"] += len(found) - len(marked)
    standing.remaining["staged_payloads"] += len(staged - retained - held.keys())
    standing.remaining["items_in_tracked_runs"] += len(copied - retained)

    kept = {copy[:2]: holds for copy, holds in legal_holds.of_copies(tx, ids).items()} if any_hold else {}
    groups = defaultdict(list)
    copies = tx.lists(["c.item", "c.resource", _SORT, _BLANKS], "dgs_copies c WHERE c.item IN :ids", ids=ids)
    for item, resource, sort, blanks in zip(*copies, strict=True):
        fate = "retained" if item in retained else "held" if (item, resource) in kept else "remaining"
        groups[resource, fate].append(item)
        if fate == "held":
            held[item] = held.get(item, set()) | kept[item, resource]
        elif fate == "remaining":
            standing.remaining[sort or "copies"] += 1
            (standing.to_blank if blanks else standing.to_delete)[resource] += 1
    for (resource, fate), items in groups.items():
        standing.copies[resource][fate].append(union([items]))
    for item, holds in legal_holds.of_versions(tx, set(ids) - retained).items():
        if holds:
            held[item] = held.get(item, set()) | holds
        else:
            standing.remaining["kept_versions"] += 1
    standing.retained += len(retained)
    standing.held += len(held)
    standing.holds.update(*held.values())
    standing.active.append(union([active]))
