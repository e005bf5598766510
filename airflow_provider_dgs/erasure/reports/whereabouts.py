"""Where the data of some items, and of all that was made of them, is now. No limit of a trace cuts these counts."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any

from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.items.statuses import Is
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.id_sets import IdSet

#: The status of an item that left the ledger with its context, which says nothing of its copies.
PURGED = "PURGED"
#: The places that are no resource.
_ELSEWHERE = {
    "staging": "Staging, between tasks",
    "tracked_run": "Perhaps the target of a tracked run that is not linked yet",
    "unknown": "Unknown, since their context was purged",
}


def whereabouts(ledger: Ledger, ids: IdSet, contexts: set[str] | None, purged: int) -> list[dict[str, Any]]:
    """Count, for each place, the copies of some items and their descendants by their items' status. Ask a snapshot.

    :param contexts: Count only the items in these.
    :param purged: How many of them are known to have left the ledger with their context.
    """
    stored = defaultdict[int, Counter[str]](Counter)
    elsewhere = {sort: Counter[str]() for sort in _ELSEWHERE} | {"unknown": +Counter({PURGED: purged})}
    for page in ledger.lineage.with_descendants(ids).pages(STEP):
        own = page
        if contexts is not None:
            own = IdSet(item for item, owner in ledger.items.owners(page).items() if owner.context in contexts)
        statuses = ledger.items.statuses(own)
        for item, resource in ledger.copies.with_resources(own):
            stored[resource][statuses[item].value] += 1
        staged, copied = ledger.items.by_fact(own, Is.STAGED, Is.IN_TRACKED_RUN)
        elsewhere["staging"].update(statuses[item].value for item in staged)
        elsewhere["tracked_run"].update(statuses[item].value for item in copied)
    names = {number: str(each.location) for number, each in ledger.resources.by_ids(list(stored)).items()}
    places = [("resource", names[number], stored[number]) for number in sorted(stored, key=names.__getitem__)]
    places += [(sort, _ELSEWHERE[sort], counts) for sort, counts in elsewhere.items() if counts]
    return [
        {"sort": sort, "place": place, "copies": counts.total(), "statuses": dict(sorted(counts.items()))}
        for sort, place, counts in places
    ]
