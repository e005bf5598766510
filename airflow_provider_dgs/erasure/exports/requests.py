"""Make access requests, review their packages and end them. Nothing here needs a store, so a page can do it all."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any

from airflow_provider_dgs.catalog.withholding import checked_tags
from airflow_provider_dgs.erasure.exports.collection import BEFORE_FILE
from airflow_provider_dgs.erasure.labels import Labels
from airflow_provider_dgs.erasure.stored_values import copies_by_resource
from airflow_provider_dgs.erasure.subject_lists import NOBODY
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.descent import MOST_SHARING, Asker
from airflow_provider_dgs.ledger.requests.exports import OpenedPackage, SealedGroup, group_among
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects
from airflow_provider_dgs.model.access_requests import (
    KEEP_DAYS,
    OWN,
    REVIEW_REASONS,
    AccessPackage,
    AccessRequest,
    ExportedDataset,
    ReviewGroup,
    ReviewRows,
)
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.times import moment

_MAX_SUBJECTS, _MAX_KEEP_DAYS, _MAX_REVIEWED = 20, 365, 1000
_MOST_ALIKE = 500
_REPEAT = "An earlier access request has the same reference."
_NO_END = "No end date is set"


def _asked_for(ledger: Ledger, subjects: Mapping[str, Any], terms: Terms) -> NamedSubjects:
    if not (asked := ledger.subjects.named(subjects)).hashes:
        raise InvalidError(NOBODY)
    if len(asked.hashes) > _MAX_SUBJECTS:
        raise InvalidError(
            f"An access request is for one person, and takes at most {_MAX_SUBJECTS} values. Make one for each person."
        )
    ledger.subjects.mentions(asked.kinds, asked.hashes).refuse(terms.texts)
    return asked


def notes_on_identifiers(asker: Asker, unknown_kinds: Sequence[str]) -> list[str]:
    """Say in sentences what whoever answers should know about the person's identifiers."""
    notes = []
    if unknown_kinds:
        notes.append(f"No data is known by the kind {names(unknown_kinds)}. Check its spelling.")
    if asker.people > 1:
        notes.append(
            "Nothing links all the values that were given to each other. The package has the data of all of them, so "
            "make sure that they are one person's."
        )
    for count in asker.sharing:
        outcome = "no row is sought by it" if count > MOST_SHARING else "its rows wait for a review"
        notes.append(f"{count:,} people have a value that was given, so {outcome}. Ask by the person's own id instead.")
    if dummies := len(asker.dummies - asker.asked_shared):
        notes.append(f"No row is sought by {counted(dummies, 'linked value')} that many other people have too.")
    return notes


def look_up(ledger: Ledger, subjects: Mapping[str, Any], terms: Terms | None = None) -> dict[str, Any]:
    """Tell what the ledger alone knows of a person. It refuses what ``make`` would, and changes nothing."""
    asked = _asked_for(ledger, subjects, terms or Terms())
    with ledger.snapshot() as view:
        asker, targets = view.descents.asker(asked), view.purges.registered()
        kinds = view.subjects.kinds() | view.purges.kinds()
        labels = Labels(view.subjects.mentions(kinds, asker.own | asked.hashes))
        copies = copies_by_resource(view, view.descents.family_of(view.descents.carrying(asker.own)))
        counts = [(labels.of(each.location), len({copy.place for copy in own})) for each, own in copies.items()]
        hashes, reference = asker.own | asked.hashes, terms.reference if terms else None
        erasures = [*view.requests.owners(hashes).values(), *view.waiting.for_subjects(hashes).values()]
        alike = view.exports.matching(reference, _MOST_ALIKE) if reference else []
        is_repeat = any(str(each.reference).casefold() == str(reference).casefold() for each in alike)
        return {
            "subjects": len(asked.hashes),
            "linked_subjects": len(asker.own - asked.hashes),
            "placeholders": asked.placeholders,
            "datasets": [{"name": name, "rows": count} for name, count in sorted(counts)],
            "purge_targets": sorted(labels.of(each.location) for each in targets),
            "erasures": sorted(set[str]().union(*erasures)),
            "access_requests": [each.id for each in view.exports.about(hashes)],
            "notes": notes_on_identifiers(asker, sorted(asked.kinds - kinds)) + [_REPEAT] * is_repeat,
        }


def make(
    ledger: Ledger,
    subjects: Mapping[str, Any],
    terms: Terms,
    who: str,
    *,
    withhold: str | Iterable[str] = (),
    keep_days: float = KEEP_DAYS,
) -> AccessRequest:
    """Record a request, which then waits to be gathered."""
    if isinstance(keep_days, bool) or not (isinstance(keep_days, (int, float)) and 0 < keep_days <= _MAX_KEEP_DAYS):
        raise InvalidError(f"A package can be kept for more than 0 and at most {_MAX_KEEP_DAYS} days.")
    asked = _asked_for(ledger, subjects, terms)
    return ledger.exports.create(asked, terms, checked_tags(ledger, withhold), keep_days, who)


def package(ledger: Ledger, name: str) -> AccessPackage:
    """Sum a request's package up. Fails if it has none."""
    return described(ledger.exports.opened(name))


def by_dataset(opened: OpenedPackage) -> list[list[SealedGroup]]:
    found = defaultdict(list)
    for group in opened.groups:
        found[group.about["number"]].append(group)
    return list(found.values())


def described(opened: OpenedPackage) -> AccessPackage:
    return AccessPackage(
        request=opened.request,
        subjects=opened.asked,
        datasets=list(map(_dataset, by_dataset(opened))),
        groups=[_for_review(each) for each in opened.groups if each.reason != OWN],
        **opened.summary,
    )


def _for_review(group: SealedGroup) -> ReviewGroup:
    return ReviewGroup(
        id=group.id,
        dataset=group.about["dataset"],
        reason=group.reason,
        why=REVIEW_REASONS[group.reason],
        rows=group.rows,
        decision=group.decision,
        chosen=group.chosen,
    )


def _dataset(groups: Sequence[SealedGroup]) -> ExportedDataset:
    """Describe a dataset by the groups that are in the ZIP file, so that nothing tells of the others' rows."""
    rows, included = sum(each.included for each in groups), [each.about for each in groups if each.included]

    def joined(name: str) -> list[Any]:
        return sorted({one for about in included for one in about[name]})

    days = sorted({moment(each).date().isoformat() for each in joined("expiries")})
    until = [f"From {days[0]} to {days[-1]}, row by row"] if len(days) > 1 else days
    return ExportedDataset(
        name=groups[0].about["dataset"],
        rows=rows,
        left_out=sum(each.rows for each in groups) - rows,
        sources=joined("sources"),
        kept_until=until + [each or _NO_END for each in joined("fates")],
        withheld=joined("withheld"),
    )


def review(ledger: Ledger, name: str, group: int, who: str, *, offset: int = 0, limit: int = 100) -> ReviewRows:
    """Give some rows of a group. The audit trail records who has seen them."""
    if offset < 0 or not 1 <= limit <= _MAX_REVIEWED:
        raise InvalidError(f"The offset is at least 0, and the limit from 1 to {_MAX_REVIEWED:,}.")
    opened = ledger.exports.opened(name)
    found = group_among(opened.groups, group)
    lines = islice(ledger.exports.rows(found, offset + 1), limit)
    rows = {number: json.loads(line.partition(BEFORE_FILE)[0], parse_float=Decimal) for number, line in lines}
    ledger.exports.note_look(opened.request, found, len(rows), who)
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    return ReviewRows(group=_for_review(found), columns=columns, rows=rows)


def include(ledger: Ledger, name: str, group: int, who: str, *, rows: Collection[int] | None = None) -> AccessRequest:
    """Put a group into the ZIP file: all of it, or only the rows with some numbers."""
    ledger.exports.decide(name, group, rows, who)
    return ledger.exports.named(name)


def leave_out(ledger: Ledger, name: str, group: int, who: str) -> AccessRequest:
    return include(ledger, name, group, who, rows=())


def gather_again(ledger: Ledger, name: str, who: str, *, withhold: str | Iterable[str] | None = None) -> AccessRequest:
    """Destroy a package with the decisions on it, and have it gathered anew. ``withhold`` replaces its tags."""
    ledger.exports.start_again(name, None if withhold is None else checked_tags(ledger, withhold), who)
    ledger.flush_deleted()
    return ledger.exports.named(name)


def discard(ledger: Ledger, name: str, who: str) -> AccessRequest:
    """Destroy a request's package and its subjects. One that was never downloaded is then withdrawn."""
    ledger.exports.discard(name, who)
    ledger.flush_deleted()
    return ledger.exports.named(name)
