"""What a person does about findings: list them, have them purged, accept them, or take that back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from airflow_provider_dgs.erasure.inspection.verdicts import is_purgeable, purges_by
from airflow_provider_dgs.erasure.purge.specs import Spec, checked_fields, open_purger
from airflow_provider_dgs.erasure.reports.purge_rows import Forecast, forecast
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.purges import RegisteredTarget
from airflow_provider_dgs.ledger.requests.findings import FINDING_CHANGES, RecordedFinding, Seen
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.findings import (
    ACCEPTED,
    DOUBTFUL,
    INSIDE,
    LEAD,
    NEAR,
    OPEN,
    STATISTICS,
    UNREACHABLE,
    WHOLE,
    Finding,
)
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.text import check_reason, counted
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry

_OTHERWISE = "remove the data yourself, or accept it with a reason."
DOUBTS = (
    "they also have an identifier that is not the person's, or the field names a role, as updated_by does, or it is an "
    "id that may number the table's own rows"
)
_ADVICE = {
    WHOLE: f"Purge these whole rows, {_OTHERWISE}",
    DOUBTFUL: (f"These rows may be someone else's: {DOUBTS}. Look at them. Then purge them anyway, {_OTHERWISE}"),
    INSIDE: f"A purge by this field would not match it, and the rows may be about others too. So {_OTHERWISE}",
    NEAR: f"It may be someone else's. If it is the person's, erase that spelling too and purge it. Or {_OTHERWISE}",
    LEAD: (
        "This identifier was found on one row with the person's, and the request does not erase it. If it is theirs, "
        f"erase it too and purge it. Or {_OTHERWISE}"
    ),
    STATISTICS: "No row has it. Have the table's owner run ANALYZE once it has rows, or accept it with a reason.",
    UNREACHABLE: "Mend that. If the store is gone for good, accept this with a reason.",
}
AWAITS_PURGE = (
    "It is a purge target, so its next purge takes these rows. If that fails, `dgs purge targets` says why. Mend it, "
    f"or use `dgs purge unregister` and then {_OTHERWISE}"
)


def listed(ledger: Ledger, request: str | None = None, *, only_open: bool = True) -> list[Finding]:
    """List the findings of all requests or of one, oldest first."""
    with ledger.reading() as view:
        chosen = None if request is None else view.requests.named(request).id
        return _described(view, view.findings.listed(request=chosen, only_open=only_open))


def is_undecided(finding: Finding) -> bool:
    """Whether a finding waits for a person, and not merely for its purge."""
    return finding.advice not in ("", AWAITS_PURGE)


def _described(ledger: Ledger, found: list[RecordedFinding]) -> list[Finding]:
    if not found:
        return []
    targets = {each.location: each for each in ledger.purges.registered()}
    references = ledger.requests.references({each.seen.request for each in found})
    return [_finding(each, references[each.seen.request], targets) for each in found]


def _finding(found: RecordedFinding, reference: str | None, targets: Mapping[Location, RegisteredTarget]) -> Finding:
    seen, target = found.seen, targets.get(found.seen.location)
    is_matched = is_purgeable(seen)
    is_targeted = is_matched and target is not None and purges_by(target, seen.field, seen.kind)
    advice = AWAITS_PURGE if is_targeted else f"{found.counted.detail} {_ADVICE[seen.manner]}".strip()
    return Finding(
        id=found.id,
        request=seen.request,
        reference=reference,
        resource=str(seen.location),
        field=seen.field,
        kind=seen.kind,
        rows=found.counted.rows,
        manner=seen.manner,
        state=seen.state,
        found_at=moment(found.found_at),
        can_purge=is_matched and not is_targeted,
        advice=advice if seen.state == OPEN else "",
        accepted_by=found.acceptance and found.acceptance.by,
        reason=found.acceptance and found.acceptance.reason,
    )


def current(ledger: Ledger, number: object) -> Finding:
    """Describe one finding as it is now."""
    with ledger.reading() as view:
        return _described(view, [view.findings.by_id(number)])[0]


def _require_flag(name: str, value: object) -> None:
    if not isinstance(value, bool):  # a template renders the text "False"
        raise InvalidError(f"{name} must be True or False. Nothing was changed.")


def accept(ledger: Ledger, number: object, who: str, reason: str, *, always: bool = False) -> Finding:
    """Let a finding's rows stay, as an exception on the certificate. ``always`` covers its field from now on."""
    _require_flag("always", always)
    reason, found = check_reason(reason), ledger.findings.by_id(number)
    with ledger.reading() as view:
        request = view.requests.named(found.seen.request)
        kinds = {*request.kinds, *view.subjects.kinds(), *filter(None, [found.seen.kind])}
        view.subjects.mentions(kinds, view.requests.subjects(request.id, lifted=True)).refuse({"reason": reason})
        shown = _described(view, [found])[0]
    if shown.advice == AWAITS_PURGE:
        raise InvalidError(
            f"{shown.resource} is a purge target, whose next purge would take these rows even if they were accepted. "
            "Nothing was changed. To keep them, place a legal hold, or first use `dgs purge unregister`."
        )
    ledger.progress.refresh(ledger.findings.accept(found.id, who, reason, always=always))
    return current(ledger, found.id)


def reopen(ledger: Ledger, number: object, who: str) -> Finding:
    """Take back a finding's acceptance, which opens its request again."""
    ledger.progress.refresh(ledger.findings.reopen(number, who))
    return current(ledger, number)


class PlannedPurge(NamedTuple):
    """The purge of a finding's relation, which has passed every check but has not been ordered."""

    finding: Finding
    location: Location
    spec: Spec
    #: The requests that have open findings in the relation.
    requests: set[str]
    #: An open finding in the same field whose rows may be someone else's, if there is one.
    doubted: int | None
    forecast: Forecast


def purge(work: Workspace, number: object, who: str, *, anyway: bool = False) -> Finding:
    """Make a finding's relation a purge target by its field. Maintenance then deletes the rows, for all requests."""
    _require_flag("anyway", anyway)
    if (shown := current(work.ledger, number)).advice == AWAITS_PURGE:
        return shown
    return order_purge(work.ledger, plan_purge(work, number, anyway=anyway), who)


def plan_purge(work: Workspace, number: object, *, anyway: bool) -> PlannedPurge:
    """Count what a finding's purge would remove, and refuse one that is not safe or could not work."""
    ledger = work.ledger
    found = ledger.findings.by_id(number)
    if not (shown := current(ledger, found.id)).can_purge:
        why = shown.advice or "It is not open."
        raise InvalidError(f"Finding {found.id} cannot be purged. {why} Nothing was changed.")
    location, beside = found.seen.location, ledger.findings.in_relation(found.seen.location)
    _require_free(ledger, location, beside)
    doubted = next((each.id for each in beside if _is_doubted_beside(each.seen, found.seen)), None)
    if doubted and not anyway:
        raise InvalidError(
            f"The rows of finding {doubted} in {location} may be someone else's: {DOUBTS}. Nothing was changed. "
            "Look at them and, if the whole rows are to go, purge with --anyway."
        )
    spec = _with_field(ledger, found)
    with open_purger(work, spec, location) as purger:
        purger.require_fields(spec.fields)
    _require_rights(work, location, spec)
    expected = forecast(work, location, spec)
    _require_way(ledger, location, expected)
    return PlannedPurge(shown, location, spec, {n.seen.request for n in beside if n.state == OPEN}, doubted, expected)


def _is_doubted_beside(other: Seen, own: Seen) -> bool:
    """Whether a purge by one finding's field would take another's rows, which may be someone else's."""
    return (other.field, other.kind, other.manner, other.state) == (own.field, own.kind, DOUBTFUL, OPEN)


def order_purge(ledger: Ledger, order: PlannedPurge, who: str) -> Finding:
    shown, spec = order.finding, order.spec
    with ledger.updating() as view:
        target = view.purges.save(who, None, order.location, spec.ids_key, spec.dump())
        view.purges.owe(target.id, order.requests)
        detail = {"finding": shown.id, "request": shown.request, "field": shown.field, "anyway": bool(order.doubted)}
        view.audit.record(who, "purged", FINDING_CHANGES, shown.resource, detail)
    return current(ledger, shown.id)


def ordered_target(ledger: Ledger, number: object) -> RegisteredTarget:
    """Give the purge target that a finding waits for, if it was a decision on findings that made it."""
    found = ledger.findings.by_id(number)
    target = ledger.purges.find(found.seen.location, "")
    if target is None or current(ledger, found.id).advice != AWAITS_PURGE:
        raise InvalidError(f"Finding {found.id} does not wait for a purge. Nothing was changed.")
    if target.dag_id is not None:
        raise InvalidError(
            f"{target.location} is a purge target of the DAG {target.dag_id!r}, so it is for that DAG's author to take "
            "it out. Nothing was changed. To keep the rows meanwhile, place a legal hold."
        )
    return target


def call_off(ledger: Ledger, number: object, who: str) -> Finding:
    """Unregister the purge target that a finding waits for, so that the finding can be decided anew."""
    with ledger.updating() as view:
        view.purges.unregister(ordered_target(view, number), who, "The purge of a finding was called off")
    return current(ledger, number)


def _require_free(ledger: Ledger, location: Location, beside: list[RecordedFinding]) -> None:
    """Refuse to make a purge target of a relation with rows that are to stay."""
    if barred := ledger.rounds.barred(location):
        raise InvalidError(f"{location} cannot be purged now, because {barred.held}. So {_OTHERWISE}")
    if kept := [each.id for each in beside if each.state == ACCEPTED]:
        raise InvalidError(
            f"A purge of {location} would also take the rows of finding {kept[0]}, which was accepted. Nothing was "
            f"changed. Take that back with `dgs findings reopen {kept[0]}`, or {_OTHERWISE}"
        )


def _require_rights(work: Workspace, location: Location, spec: Spec) -> None:
    conn_id, kind = spec.resource.conn_id, registry.kind_of(location)
    if conn_id and (
        lacking := kind.missing_rights(work.connections, conn_id, location, deletes=True, is_written=False)
    ):
        raise InvalidError(
            f"A purge of {location} would fail. {' '.join(each.what for each in lacking)} Nothing was changed. Have "
            f"the database's administrator run `{'; '.join(each.grant for each in lacking)}`, or {_OTHERWISE}"
        )


def _require_way(ledger: Ledger, location: Location, expected: Forecast) -> None:
    """Refuse a purge that a foreign key would stop, unless the referring rows can be purged too."""
    targets = {each.location for each in ledger.purges.registered()}
    found = {each.seen.location for each in ledger.findings.listed(only_open=True) if is_purgeable(each.seen)}
    if in_the_way := expected.referrers - ((targets | found) - {location}):
        raise InvalidError(
            f"A purge of {location} would fail, because rows in {names(sorted(map(str, in_the_way)))} refer to "
            f"{counted(expected.referred, 'row')} that it would delete. Nothing was changed. Have the referring rows "
            f"deleted or purged first. Or {_OTHERWISE}"
        )


def _with_field(ledger: Ledger, found: RecordedFinding) -> Spec:
    """Describe a finding's relation as a purge target, with the fields that earlier findings have given it."""
    seen, subjects = found.seen, dict[str, list[str]]()
    if (target := ledger.purges.find(seen.location, "")) and target.registered_at is not None:
        if target.dag_id is not None:
            raise InvalidError(
                f"{seen.location} is a purge target of the DAG {target.dag_id!r}, by other fields. Nothing was "
                f"changed. Add the field {seen.field!r} to its subjects of the kind {seen.kind!r}, and run that DAG."
            )
        subjects = target.spec["subjects"]
    fields = checked_fields({**subjects, seen.kind: [*subjects.get(seen.kind, ()), seen.field]}, ())
    # The field was seen, so its absence from later rows is no sign of a misspelling.
    return Spec(registry.load(found.counted.described), *fields, sparse=True)
