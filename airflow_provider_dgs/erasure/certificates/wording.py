"""What a certificate says in words. They are signed with its figures."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.redactions import TEXTS
from airflow_provider_dgs.model.requests import holds_in_words
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.times import moment, stamp, to_the_minute

#: For a request. Each first sentence is the whole answer.
_STATEMENTS = {
    "complete": "The person's data was erased: {removed}, and {inspected} found no other copy{but}.",
    "complete_with_exceptions": (
        "The person's data was erased, with {exceptions}: {listed}. Apart from that, {removed}, and {inspected} found "
        "no other copy{but}."
    ),
    "incomplete": "The erasure is not complete: {listed}.",
    "held": (
        "Some of the person's data has not been erased, because it is kept under {holds}. Nothing else remains to be "
        "done."
    ),
    "not_found": (
        "Nothing was erased: no tracked or purged data was the person's, and {inspected} found no copy{but}{caveats}."
    ),
}
_PERIOD_STATEMENTS = {
    "complete": "Every tracked copy of the data that expired or was revoked in this period has been removed.",
    "complete_with_exceptions": "Each tracked copy of the period's data was removed, with {exceptions}: {listed}.",
    "incomplete": "Some of this period's data remains, or is not known to be gone: {listed}.",
    "held": "Some of the data has not been removed, because it is kept under {holds}. Nothing else remains to be done.",
    "not_found": "No tracked data expired or was revoked in this period.",
}
_WITHDRAWN = "The request was withdrawn, so this certifies no erasure."
#: How many things a sentence names before it counts the rest.
_NAMED = 3

#: Each has the singular and the plural of what is counted, and what there is to say about it.
_REMAINING = {
    "findings": ("field", "fields", "in which the inspection found the person. Someone must purge or accept that"),
    "unreachable_stores": ("store", "stores", "that could not be inspected"),
    "searches": ("search", "searches", "for the subjects' items, not finished"),
    "shared_subjects": ("subject", "subjects", "that several people have, left alone until someone confirms"),
    "people_with_shared_subjects": ("person", "people", "who would be erased by that confirmation"),
    "reused_ids": ("id", "ids", "that may have been given to someone new, left alone until someone decides"),
    "unrevoked_items": ("item", "items", "that the revocation has yet to reach"),
    "unexpired_items": ("item", "items", "past the time of expiry, and not yet revoked"),
    "copies": ("copy", "copies", "awaiting deletion"),
    "unconfirmed_copies": ("copy", "copies", "of a write that was not confirmed, and may have landed"),
    "unaccounted_copies": ("copy", "copies", "in a service that gave an id which the ledger does not know"),
    "doubtful_copies": ("row", "rows", "not deleted, since the data may be someone else's. A person must decide"),
    "doubtful_rows": ("row", "rows", "that a restore may have brought back"),
    "restored_items": ("item", "items", "of another request for these subjects, back after a restore"),
    "kept_versions": ("item", "items", "with a version that was kept for a released legal hold"),
    "old_versions": ("item", "items", "removed, but still in old versions that a store keeps until {until}"),
    "staged_payloads": ("payload", "payloads", "still in staging"),
    "staged_sources": ("row", "rows", "still in staging, from which a transform can take the subjects again"),
    "items_in_tracked_runs": ("item", "items", "that an unfinished tracked run may have copied"),
    "purges": ("purge target", "purge targets", "not purged yet"),
    "unregistered_retentions": ("purge target", "purge targets", "with a period that its DAG could not register"),
    "unswept": ("purge target", "purge targets", "not cleared of expired rows up to the period's end"),
    "failed_sweeps": ("purge target", "purge targets", "in which expiry has failed"),
    "purge_backups": ("backup", "backups", "made by a purge, and not yet removed"),
    "purge_versions": ("purge target", "purge targets", "purged, but with old versions that stay until {until}"),
    "inspections": ("inspection", "inspections", "of the stores, not made yet. Maintenance makes it"),
    "unknown_items": ("item", "items", "taken out of the ledger with no record of deletion"),
    "unknown_copies": ("copy", "copies", "abandoned with no record of deletion"),
}
_OVERDUE_VERSIONS = (
    "That time has come. Maintenance removes them or, if something such as a table's tag or branch keeps them, "
    "fails and names it."
)
#: The exceptions that an inspection gives.
FOUND_EXCEPTIONS = {
    "found_accepted": ("field", "fields", "in which the person was found, and left on someone's word"),
    "found_held": ("field", "fields", "of held rows that identify the person"),
    "found_retained": ("field", "fields", "of retained rows that still identify the person"),
    "found_blanked": ("field", "fields", "of blanked rows that still identify the person"),
    "found_kept": ("field", "fields", "of rows that a purge policy kept, which still identify the person"),
    "uninspected": ("store or table", "stores or tables", "not inspected, or only in part"),
}
_EXCEPTIONS = {
    **FOUND_EXCEPTIONS,
    "held": ("item", "items", "kept under a legal hold. Deletion follows its release"),
    "held_purges": ("purge target", "purge targets", "in which a legal hold or a retained item kept rows"),
    "held_retentions": ("purge target", "purge targets", "in which a legal hold keeps rows from expiring"),
    "no_period": ("purge target", "purge targets", "with a field for expiry but no period, so that nothing expires"),
    "ended_retentions": ("purge target", "purge targets", "whose retention was ended before the period was swept"),
    "partly_swept": ("purge target", "purge targets", "without data files, or with files that were not searched"),
    "undated": ("row", "rows", "without a time, which cannot expire"),
    "retained": ("item", "items", "derived from the data, and retained as work product"),
    "blanked": ("row", "rows", "kept, with the chosen columns blanked"),
    "absent": ("row", "rows", "not there to be deleted. A row that someone has moved still exists elsewhere"),
    "disowned": ("row", "rows", "left in place, on someone's word that the data there is another person's now"),
    "asserted": ("item", "items", "taken as deleted on someone's word, or in a database that may keep its history"),
    "history": ("resource", "resources", "whose store may keep deleted rows where no deletion reaches them"),
    "overwritten": ("row", "rows", "overwritten by data that is outside this request. That data and the key remain"),
    "moved": ("copy", "copies", "said to have moved. The earlier place was not checked"),
    "unpurged": ("purge target", "purge targets", "unregistered, or let off by a lift, before being purged"),
    "partly_purged": ("purge target", "purge targets", "with rows that were kept or files that were not searched"),
    "unreached": ("table", "tables", "in which the person may have rows that no identifier or reference leads to"),
    "refilled": ("table", "tables", "purged, but filled from something that still has the person"),
    "shared": ("linked value", "linked values", "that other people have too. Rows with only such a value were left"),
    "stored_sources": ("row", "rows", "stored without subjects and left in place, from which the subjects were taken"),
    "unsearched": ("purge target", "purge targets", "searched by a kind of identifier that some subjects lack"),
    "read_again": ("source", "sources", "in which a reader found the subjects again after the purge"),
    "lifted": ("identifier", "identifiers", "taken out of the request by a lift, and so no longer kept out or purged"),
    "orphaned": ("copy", "copies", "abandoned when a context was purged by force. The ledger cannot tell whose"),
}
_FATES = {
    "verified": ("Deleted", "removed, and verified by reading back"),
    "blanked": ("Blanked", "the row stays, with chosen columns overwritten and read back"),
    "absent": ("Absent", "not found where it was written, so not seen to go"),
    "disowned": ("Another's", "its key has someone else's row now, and its own was not found"),
    "asserted": ("Asserted", "gone on someone's word, or deleted in a database that may keep its history"),
    "replaced": ("Replaced", "taken out by a later run of its writer, and not written again"),
    "overwritten": ("Overwritten", "a later write of other data took its place"),
    "moved": ("Moved", "now counted under the place that it was said to have moved to"),
    "retained": ("Retained", "kept as work product"),
    "held": ("Held", "kept under a legal hold"),
    "unknown": ("Unknown", "abandoned, and may still be there"),
    "remaining": ("Remaining", "is or may be there still"),
    "restored": ("Came back", "of those above, how many a restore brought back at some time"),
}
OUTCOMES = {
    "complete": "Complete",
    "complete_with_exceptions": "Complete, with exceptions",
    "incomplete": "Incomplete",
    "held": "Held",
    "withdrawn": "Withdrawn",
    "not_found": "Nothing found",
}
_PURGE_STATES = {
    "done": "Purged and verified",
    "held": "Some rows kept",
    "owed": "Not yet purged",
    "failed": "Failed",
    "unregistered": "Unregistered",
    "lifted": "Not purged",
    "unreached": "Could not be searched",
    "backup": "Earlier backups",
}
_RETENTION_STATES = {
    "done": "Swept and verified",
    "held": "Some rows kept",
    "due": "Not yet swept",
    "failed": "Failed",
    "no_period": "No period",
    "ended": "Retention ended",
}
#: The outcomes that ``of_retention`` words.
RETENTION_OUTCOMES = ("complete", "complete_with_exceptions")

STORE_NOTES = {
    "inspected": None,
    "left_out": "Not inspected: the settings leave it out, or it cannot be searched",
    "gone": "Not inspected: it no longer exists, or was said to be destroyed or moved",
    "failed": "Not inspected: it could not be reached",
}

LIMITS = (
    "Backups, replicas, write-ahead logs and server logs, and deleted rows until a database reuses their space.",
    "What a service keeps after it has said that a record is gone.",
)
ERASURE_LIMITS = (
    "Untracked copies outside the stores that are listed as inspected, such as exports and other databases.",
    "What is not readable as text or rows, such as an image, an encoded value or an upload that was not finished.",
    "Data with none of the person's identifiers that no tracked task derived from theirs, such as a name in free "
    "text, or a plain number in a column that is not known to have such ids.",
    "Data that arrived after the inspection, unless a later search has found it.",
)
PERIOD_LIMITS = (
    "Copies that no tracked task made, and rows that someone moved or put back. No store is inspected for a period.",
    "Copies of items that someone deleted from the ledger itself, with SQL.",
    "Items whose time ran out in the period, but which were revoked after its end. They belong to the next period.",
    "What was derived from these items in other contexts, once it has been pruned from the ledger.",
)
#: With purge targets that have a retention period, the first takes the place of the first of those.
RETENTION_LIMITS = (
    "Untracked data outside the listed purge targets, such as copies of their rows and materialized views, and tracked "
    "rows that someone moved or put back. No store is inspected for a period.",
    "Rows that came into a purge target after its sweep, and rows whose time is wrong. A time without a zone is taken "
    "as UTC, and a date as the end of its day.",
    "Rows count in the period in which their sweep began. A count can be too low if a sweep was interrupted.",
)
_Places = Mapping[str, Sequence[str]]


def _some(texts: Sequence[str], separator: str = ", ") -> str:
    more = f"{separator}and {len(texts) - _NAMED:,} more" if len(texts) > _NAMED else ""
    return separator.join(texts[:_NAMED]) + more


def _listed(
    counts: Mapping[str, int], words: Mapping[str, tuple[str, str, str]], places: _Places
) -> list[dict[str, Any]]:
    listed = []
    for kind in sorted(filter(counts.get, counts), key=list(words).index):
        one, many, rest = words[kind]
        what, *advice = rest.split(". ")
        where = f" ({_some(list(dict.fromkeys(places[kind])))})" if places.get(kind) else ""
        summary = f"{counted(counts[kind], one, many)} {what}{where}"
        listed.append({"kind": kind, "count": counts[kind], "text": ". ".join([summary, *advice]) + "."})
    return listed


def _summary(entry: Mapping[str, Any], words: Mapping[str, tuple[str, str, str]]) -> str:
    """Give an entry's first sentence, without its full stop."""
    _, *advice = words[entry["kind"]][2].split(". ")
    text = str(entry["text"]).removesuffix(f" {_OVERDUE_VERSIONS}")
    return text.removesuffix(".").removesuffix("".join(f". {each}" for each in advice))


def remaining(
    counts: Mapping[str, int],
    ends: Mapping[str, str],
    places: _Places | None = None,
    due: str | None = None,
    now: str | None = None,
) -> list[dict[str, Any]]:
    """List what remains. ``ends`` says until when each sort of old versions stays, and ``due`` is a request's day."""
    listed = _listed(counts, _REMAINING, places or {})
    for each in (each for each in listed if "{until}" in _REMAINING[each["kind"]][2]):
        until = ends.get(each["kind"], "")
        is_late = bool(due and until[:10] > due)
        when = f"{until}, which is after the due date" if is_late else until or "a later date"
        each.update(until=until, is_after_due=is_late, text=each["text"].replace("{until}", when, 1))
        if now and until and until <= now:
            each["text"] += f" {_OVERDUE_VERSIONS}"
    return listed


def awaited(remaining: Mapping[str, int], versions_until: Any, holds: Sequence[int]) -> str:
    """Say in a few words what a request waits for, its legal holds included."""
    return ", ".join(filter(None, [in_short(remaining, versions_until), holds_in_words(holds) if holds else ""]))


def redactions(certificate: Mapping[str, Any]) -> str:
    """Say which of a request's texts were redacted, and when."""
    entries = certificate.get("request", {}).get("redactions", ())
    return "; ".join(f"{TEXTS[each['text']]}, on {each['at'][:10]}" for each in entries)


def not_begun(waits_until: float | None, withdrawn_at: float | None) -> dict[str, Any]:
    """Give the verdict on a request that waits, or was withdrawn while it did."""
    if withdrawn_at is not None:
        statement = "The request was withdrawn before it began, so it erased nothing, and this certifies no erasure."
        return {"outcome": "withdrawn", "statement": statement, "remaining": [], "exceptions": []}
    until = waits_until or 0
    text = f"Everything. The request waits until {to_the_minute(moment(until))}, and maintenance then begins it."
    return {
        "outcome": "incomplete",
        "statement": "The erasure has not begun: the request is waiting, and can still be withdrawn.",
        "remaining": [{"kind": "wait", "count": 1, "text": text, "until": stamp(until)}],
        "exceptions": [],
    }


def exceptions(counts: Mapping[str, int], places: _Places) -> list[dict[str, Any]]:
    return _listed(counts, _EXCEPTIONS, places)


def place_of(resource: str, fields: Sequence[str]) -> str:
    """Name a resource with some of its fields, for a sentence."""
    named = list(dict.fromkeys(filter(None, fields)))
    return f"{' and '.join(named)} in {resource}" if named else resource


def histories(kept: Mapping[str, str]) -> list[str]:
    """Name some resources with what their stores keep. Those that keep the same are named together."""
    alike = defaultdict(list)
    for resource, how in sorted(kept.items()):
        alike[how].append(resource)
    return [f"{_some(resources)}: {how}" for how, resources in alike.items()]


def inspected(stores: int, relations: int) -> str:
    if not stores:
        return "an inspection, which had no database or folder to search,"
    return (
        f"an inspection of {counted(relations, 'table or folder', 'tables or folders')} in {counted(stores, 'store')}"
    )


def statement(
    outcome: str, listed: Sequence[Mapping[str, Any]], holds: str, removed: int, inspected: str | None, sources: int
) -> str:
    """Word an outcome.

    :param listed: What remains or, if nothing does, the exceptions.
    :param inspected: What the inspection covered. None for a period.
    :param sources: In how many sources it found the person.
    """
    words = _REMAINING if outcome == "incomplete" else _EXCEPTIONS
    summary, exceptions = _some([_summary(each, words) for each in listed], "; "), counted(len(listed), "exception")
    return (_STATEMENTS if inspected else _PERIOD_STATEMENTS)[outcome].format(
        listed=summary,
        exceptions=exceptions,
        caveats=f", with {exceptions}: {summary}" if listed else "",
        but=f" except in {counted(sources, 'source that is', 'sources that are')} only read" if sources else "",
        holds=holds,
        removed=f"{counted(removed, 'row was', 'rows were')} removed" if removed else "no row was left to remove",
        inspected=inspected,
    )


def of_retention(listed: Sequence[Mapping[str, Any]], *, has_items: bool) -> str:
    """Word the outcome of a period in which nothing remains, if it covers purge targets. ``listed`` are exceptions."""
    tracked = ", and so was every tracked copy of this period's data" if has_items else ""
    said = f"Every row in the listed purge targets that had expired by the end of this period was removed{tracked}"
    summary = _some([_summary(each, _EXCEPTIONS) for each in listed], "; ")
    return f"{said}, with {counted(len(listed), 'exception')}: {summary}." if listed else f"{said}."


def sources(with_rows: Sequence[str], unpurged: Sequence[str]) -> list[str]:
    """Name the sources that were only read: those in which the inspection found the person, and then the others."""
    found = list(dict.fromkeys(with_rows))
    others = [each for each in unpurged if each not in found]
    sentences = (
        [f"The data is still in sources that are only read, and were not purged: {_some(found)}."] if found else []
    )
    return sentences + ([f"Sources that were not purged may still hold the data: {_some(others)}."] if others else [])


def unsearched(purges: Sequence[Mapping[str, Any]], asked: Sequence[str]) -> list[str]:
    """Name the purged targets that are not searched by every kind of a request. Linked subjects' kinds are unknown."""
    by_kinds = defaultdict(list)
    for each in purges:
        if each["state"] == "done" and each["kinds"] and not set(asked) <= set(each["kinds"]):
            by_kinds[names(each["kinds"])].append(each["resource"])
    return [
        f"People in {_some(labels)} for whom no identifier of the kind {kinds} was given or linked."
        for kinds, labels in reversed(by_kinds.items())
    ]


def withdrawn(before: int, after: int) -> str:
    """Word the statement of a lifted request, given how many rows were deleted before the lift and after it."""
    said = f"{_WITHDRAWN} By then it had deleted {counted(before, 'row')}, which that did not bring back."
    return f"{said} It had also revoked {counted(after, 'row')} that went later." if after else said


def fates_in(certificate: Mapping[str, Any]) -> dict[str, tuple[str, str]]:
    """Choose the columns that a certificate's table of resources needs, each with its heading and its meaning."""
    used = {fate for entry in certificate["resources"] for fate in _FATES if entry.get(fate)}
    return {fate: words for fate, words in _FATES.items() if fate in {*used, "verified", "remaining"}}


def purge_state(entry: Mapping[str, Any]) -> str:
    if entry["state"] != "done" or entry["verified"]:
        return _PURGE_STATES[entry["state"]]
    until = entry["versions_until"]
    return f"Purged, old versions stay until {until[:10]}" if until else "Purged, history not checked"


def retention_state(entry: Mapping[str, Any]) -> str:
    is_unsure = entry.get("history") and entry["state"] == "done"
    return "Swept, history not checked" if is_unsure else _RETENTION_STATES[entry["state"]]


def in_short(counts: Mapping[str, int], versions_until: object = None) -> str:
    listed = ", ".join(f"{kind.replace('_', ' ')}: {counts[kind]:,}" for kind in _REMAINING if kind in counts)
    return f"{listed}; versions stay until {str(versions_until)[:10]}" if versions_until else listed


def heading(certificate: Mapping[str, Any]) -> str:
    if request := certificate.get("request"):
        reference = f" ({request['reference']})" if request["reference"] else ""
        return f"Erasure request {request['id']}{reference}, due {request['due']}"
    period = certificate["period"]
    causes, since = " and ".join(period["causes"]).capitalize(), period["since"] or "the beginning"
    return f"{causes} in the context {period['context']!r}, from {since} until {period['until']}"
