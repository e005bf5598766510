"""Gather the package of an access request from the stores. It changes nothing there, and nothing of any erasure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from airflow_provider_dgs.erasure.exports.collection import Judge, RowCollection
from airflow_provider_dgs.erasure.exports.requests import notes_on_identifiers
from airflow_provider_dgs.erasure.exports.tracked import TrackedRows
from airflow_provider_dgs.erasure.exports.untracked import UntrackedSearch, present_targets
from airflow_provider_dgs.erasure.labels import Labels
from airflow_provider_dgs.erasure.purge.links import LinkSearch
from airflow_provider_dgs.erasure.purge.planning import Planned, linking
from airflow_provider_dgs.erasure.stored_values import values_in_copies
from airflow_provider_dgs.ledger.requests.exports import Gathered, GatheringTerms
from airflow_provider_dgs.model.access_requests import AccessRequest
from airflow_provider_dgs.model.errors import RetryableError, safe_to_show
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.subjects import CONTACT_KINDS
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.registry import contains

#: How often a gathering begins again at once, because someone in its rows was erased meanwhile.
_TRIES = 3
_SOURCE = "Data was copied from it, but it is not set up to be searched, so its own rows are not here."
_ANOTHER_ADDRESS = (
    "The person's id has been stored with another address or phone, so some rows wait for a review. They may have "
    "changed it, or the id may have been someone else's too. Include the rows only if they are this person's."
)


def gather(work: Workspace, name: str, who: str) -> AccessRequest:
    """Gather and seal a request's package, unless it has one or has ended. A store that fails stops no other."""
    exports = work.ledger.exports
    for _ in range(_TRIES):
        if terms := exports.to_gather(name):
            exports.save(terms, _gathered(work, terms), who)
        if (request := exports.named(name)).state != "gathering":
            return request
    raise RetryableError(
        f"Erasures of other people in the rows of access request {request.id} kept overtaking its gathering. The "
        "next maintenance run tries again."
    )


def gather_waiting(work: Workspace) -> list[str]:
    """Gather every request that waits for it. The log has only counts. Returns why some could not be gathered."""
    failures = []
    for waiting in work.ledger.exports.listed("gathering"):
        try:
            request = gather(work, waiting.id, "maintenance")
        except Exception as error:
            failures.append(f"Access request {waiting.id} could not be gathered. {safe_to_show(error)}")
            continue
        work.log.info(
            f"Access request {request.id}: {request.state}, with {counted(request.rows, 'row')} and "
            f"{request.rows_to_review:,} more to review."
        )
        if request.failed_stores:
            work.log.warning(f"{counted(request.failed_stores, 'store')} could not be read. The request says which.")
    return failures


def _gathered(work: Workspace, terms: GatheringTerms) -> Gathered:
    ledger, rows = work.ledger, RowCollection(work.ledger)
    asked, (targets, failures) = ledger.subjects.named(terms.asked), present_targets(work)
    search, tracked_only = LinkSearch(work, asked.evidence, asked.values), ledger.descents.asker(asked)
    if targets and (unknown := tracked_only.consulted - asked.hashes - tracked_only.dummies):
        search.values |= values_in_copies(work, unknown & (tracked_only.own | tracked_only.shared))
    failures |= search.follow(linking(targets), lambda: ledger.descents.asker(asked).consulted)
    rows.failed |= {location: str(error) for location, error in failures.items()}

    judge = Judge(asker := ledger.descents.asker(asked))
    UntrackedSearch(work, judge, search.values, rows).fetch(targets)
    (tracked := TrackedRows(work, judge, rows)).fetch()
    rows.judge_addresses(judge, is_any_known="email" in asked.kinds)
    if asker.doubted:
        rows.doubt_links({one for one, each in asked.values.items() if each.kind in CONTACT_KINDS}, asker.doubted)
    rows.not_fetched += [(each, _SOURCE) for each in _unsearched_sources(tracked, targets)]

    own, others = asker.own | asked.hashes, set[bytes]().union(*(each.others for each in rows.facts()))
    kinds = ledger.subjects.kinds().union(*(each.spec.subjects for each in targets))
    labels = Labels(ledger.subjects.mentions(kinds, own | others))

    def gap(location: Location, why: str) -> dict[str, str]:
        name = labels.of(location)
        return {"name": name, "why": labels.masked(why.replace(str(location), name))}

    summary = {
        "failed": [gap(*each) for each in rows.failed.items()],
        "not_fetched": [gap(*each) for each in rows.not_fetched],
        "notes": [
            *notes_on_identifiers(asker, sorted(asked.kinds - kinds)),
            *([_ANOTHER_ADDRESS] if asker.doubted else []),
            *("{name}: {why}".format_map(gap(*each)) for each in rows.remarks),
        ],
    }
    items = IdSet(item for each in rows.facts() for item in each.items)
    return Gathered(list(rows.groups(labels, terms.request.withhold)), summary, own, others, items)


def _unsearched_sources(tracked: TrackedRows, targets: Sequence[Planned]) -> Iterator[Location]:
    for source in sorted(tracked.sources(), key=str):
        if not (tracked.has(source) or any(contains(each.location, source) for each in targets)):
            yield source
