"""What a certificate says in words. They are signed with its figures."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from airflow_provider_dgs.model.text import counted

STATEMENTS = {
    "complete": "Every tracked copy has been removed.",
    "complete_with_exceptions": "Every tracked copy has been removed, apart from the exceptions that are listed.",
    "incomplete": "Some of the data remains, or is not known to be gone.",
    "held": "Some of the data has not been removed, because it is kept under {holds}. Nothing else remains to be done.",
    "withdrawn": "The request was withdrawn, so this certifies no erasure.",
    "not_found": "No such data was found. That says nothing about data which the ledger does not track.",
}
SOURCES = "The sources that are listed as not purged may still hold the data."

#: Each has the singular and the plural of what is counted, and what there is to say about it.
_REMAINING = {
    "searches": ("search", "searches", "for the subjects' items, not finished"),
    "shared_subjects": ("subject", "subjects", "that several people have, left alone until someone confirms"),
    "people_with_shared_subjects": ("person", "people", "who would be erased by that confirmation"),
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
    "purge_backups": ("backup", "backups", "made by a purge, and not yet removed"),
    "unknown_items": ("item", "items", "taken out of the ledger with no record of deletion"),
    "unknown_copies": ("copy", "copies", "abandoned with no record of deletion"),
}
_EXCEPTIONS = {
    "held": ("item", "items", "kept under a legal hold. Deletion follows its release"),
    "held_purges": ("purge target", "purge targets", "in which a legal hold or a retained item kept rows"),
    "retained": ("item", "items", "derived from the data, and retained as work product"),
    "blanked": ("row", "rows", "kept, with the chosen columns blanked"),
    "absent": ("row", "rows", "not there to be deleted. A row that someone has moved still exists elsewhere"),
    "disowned": ("row", "rows", "left in place, on someone's word that the data there is another person's now"),
    "asserted": ("item", "items", "taken as deleted on someone's word, or in a database that may keep its history"),
    "overwritten": ("row", "rows", "overwritten by data that is outside this request. That data and the key remain"),
    "moved": ("copy", "copies", "said to have moved. The earlier place was not checked"),
    "unpurged": ("purge target", "purge targets", "unregistered, or let off by a lift, before being purged"),
    "partly_purged": ("purge target", "purge targets", "with rows that were kept or files that were not searched"),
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
    "replaced": ("Replaced", "taken out by a later run of its writer"),
    "overwritten": ("Overwritten", "a later write took its place"),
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
PURGE_STATES = {
    "done": "Purged and verified",
    "held": "Some rows kept",
    "owed": "Not yet purged",
    "failed": "Failed",
    "unregistered": "Unregistered",
    "lifted": "Not purged",
    "backup": "Earlier backups",
}

LIMITS = (
    "Copies that no tracked task made and no listed purge reached: other jobs' output, exports, materialized views "
    "and tables filled by triggers.",
    "Rows that someone moved to another key or place. They read back as absent.",
    "Backups, replicas, write-ahead logs and server logs, and deleted rows until a database reuses their space.",
    "What a service keeps after it has said that a record is gone.",
    "Whatever was put back after a deletion or a purge, unless a recheck has found it.",
    "Copies of items that someone deleted from the ledger itself, with SQL.",
)
ERASURE_LIMITS = (
    "Data that was tracked without these subjects, and derives from none that had them.",
    "Data that was deleted or blanked, and pruned from the ledger, before the request was made.",
)
PERIOD_LIMITS = (
    "Items whose time ran out in the period, but which were revoked after its end. They belong to the next period.",
    "What was derived from these items in other contexts, once it has been pruned from the ledger.",
)


def _listed(counts: Mapping[str, int], words: Mapping[str, tuple[str, str, str]]) -> list[dict[str, Any]]:
    return [
        {"kind": kind, "count": count, "text": f"{counted(count, one, many)} {rest}."}
        for kind, count in sorted(counts.items(), key=lambda pair: list(words).index(pair[0]))
        if count
        for one, many, rest in [words[kind]]
    ]


def remaining(counts: Mapping[str, int], versions_until: str | None) -> list[dict[str, Any]]:
    listed = _listed(counts, _REMAINING)
    for each in (each for each in listed if each["kind"] == "old_versions"):
        each.update(until=versions_until, text=each["text"].format(until=versions_until))
    return listed


def exceptions(counts: Mapping[str, int]) -> list[dict[str, Any]]:
    return _listed(counts, _EXCEPTIONS)


def withdrawn(before: int, after: int) -> str:
    """Word the statement of a lifted request, given how many rows were deleted before the lift and after it."""
    said = f"{STATEMENTS['withdrawn']} By then it had deleted {counted(before, 'row')}, which that did not bring back."
    return f"{said} It had also revoked {counted(after, 'row')} that went later." if after else said


def fates_in(certificate: Mapping[str, Any]) -> dict[str, tuple[str, str]]:
    """Choose the columns that a certificate's table of resources needs, each with its heading and its meaning."""
    used = {fate for entry in certificate["resources"] for fate in _FATES if entry.get(fate)}
    return {fate: words for fate, words in _FATES.items() if fate in {*used, "verified", "remaining"}}


def in_short(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{kind.replace('_', ' ')}: {counts[kind]:,}" for kind in _REMAINING if kind in counts)


def heading(certificate: Mapping[str, Any]) -> str:
    if request := certificate.get("request"):
        reference = f" ({request['reference']})" if request["reference"] else ""
        return f"Erasure request {request['id']}{reference}, due {request['due']}"
    period = certificate["period"]
    causes, since = " and ".join(period["causes"]).capitalize(), period["since"] or "the beginning"
    return f"{causes} in the context {period['context']!r}, from {since} until {period['until']}"
