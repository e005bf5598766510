"""Issue certificates: of an erasure request, and of a context's expiry and revocations in a period."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from airflow_provider_dgs.erasure.certificates import keys, signing, wording
from airflow_provider_dgs.erasure.certificates.findings import Findings, time_text
from airflow_provider_dgs.erasure.certificates.labels import Labels
from airflow_provider_dgs.ledger import (
    erasure,
    history,
    requests,
    requests_holds,
    requests_members,
    requests_standing,
    subject_index,
)
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.purges import Part
from airflow_provider_dgs.ledger.requests_progress import Progress, assess, record
from airflow_provider_dgs.ledger.requests_reach import count_shared
from airflow_provider_dgs.ledger.requests_texts import Mentions
from airflow_provider_dgs.model.errors import InvalidError, names

#: What users call them, and what history does.
_CAUSES = {"expiry": "expired", "revocation": "revoked"}


def of_request(ledger: Ledger, name: str) -> dict[str, Any]:
    key = keys.private(ledger)
    return signing.sign(request_content(ledger, name), key)


def request_content(ledger: Ledger, name: str) -> dict[str, Any]:
    """All of it describes one moment."""
    with ledger.db.snapshot() as tx:
        (progress,) = assess(tx, [requests.named(tx, name)])
        content = _of_request(ledger, tx, progress)
    record(ledger.db, [progress])
    return content


def _of_request(ledger: Ledger, tx: Tx, progress: Progress) -> dict[str, Any]:
    request, hashes = progress.request, requests.subjects(tx, progress.request.id, lifted=True)
    in_targets = {kind for part in progress.purges for kind in part.kinds}
    kinds = {*request.kinds, *in_targets, *subject_index.kinds(tx)}
    labels, linked = Labels(Mentions(ledger, kinds, hashes)), requests.count_linked(tx, request.id)
    findings = Findings(tx, labels, progress.members, progress.standing, progress.remaining)
    findings.limits += wording.ERASURE_LIMITS
    findings.holds, findings.released = requests_holds.in_force(tx, progress), requests_holds.released(tx, request.id)
    findings.withdrawn_at = request.lifted_at
    if stray := [kind for kind in erasure.unknown_kinds(tx, request.kinds) if kind not in in_targets]:
        findings.limits.insert(0, f"Subjects of the kind {names(stray)}: no tracked item has ever had that kind.")
    findings.exceptions["orphaned"] = sum(each.copies for each in history.orphaned(tx))
    accounts = findings.accounts.resources.values()
    findings.exceptions["overwritten"] = sum(sum((+each.displaced).values()) for each in accounts)
    findings.exceptions["shared"] = count_shared(tx, request.id)
    findings.exceptions["stored_sources"] = len(progress.stored_sources)
    unlinked = requests.count_unlinked(tx, request)
    purges = [_purge(findings, labels, progress, part, unlinked) for part in progress.purges]
    closed_at = None if progress.is_open else request.closed_at or progress.at
    about: dict[str, Any] = {
        "id": request.id,
        "reference": labels.text(request.terms.reference),
        "reason": labels.text(request.terms.reason),
        "requested_by": labels.text(request.terms.requested_by),
        "requested_at": time_text(request.at),
        "due": request.due.isoformat(),
        "closed_at": time_text(closed_at),
        "subjects": request.subjects,
        "kinds": list(request.kinds),
        "linked_subjects": linked,
        "unmatched_subjects": request.unmatched,
        "lifted_subjects": requests.count_lifted(tx, request.id),
    }
    about["withdrawn_at"] = time_text(request.lifted_at)
    findings.exceptions["lifted"] = 0 if request.lifted_at else about["lifted_subjects"]
    return findings.content({"kind": "erasure", "ledger": ledger.id, "request": about}, purges)


def _purge(findings: Findings, labels: Labels, progress: Progress, part: Part, unlinked: int) -> dict[str, Any]:
    request, label, state = progress.request, labels.of(part.location), str(part.state)
    if request.lifted_at is not None and state in ("owed", "failed", "held"):
        state = "lifted"
    note = part.detail if state == "done" else ""  # in other states it may quote a path, or be someone's words
    may_have_missed = state == "done" and bool(unlinked) and set(part.kinds).isdisjoint(request.kinds)
    if state == "done" and not set(request.kinds) <= set(part.kinds):  # the kinds of linked subjects are unknown
        whom = f"People in {label} for whom no identifier of the kind {names(part.kinds)} was given or linked."
        findings.limits.insert(0, whom)
    findings.exceptions.update(
        held_purges=int(state == "held"),
        unpurged=int(state in ("unregistered", "lifted")),
        partly_purged=int(bool(note)),
        unsearched=int(may_have_missed),
    )
    findings.purged_any |= bool(part.rows_removed or part.rows_spared or part.found)
    if state == "done" and not (may_have_missed or note):
        findings.purged.append((part.location, part.at or 0))
    return {
        "resource": label,
        "resource_ids": [part.resource],
        "kinds": list(part.kinds),
        "state": state,
        "note": note or None,
        "rows_removed": part.rows_removed,
        "rows_kept": part.rows_spared,
        "verified": state in ("done", "held"),
        "at": time_text(part.at),
        "backups": part.backups,
        "backups_until": time_text(part.backups_until),
    }


def of_period(
    ledger: Ledger, context: str, since: datetime | None, until: datetime | None, cause: str | None
) -> dict[str, Any]:
    """``until`` is the first moment that is left out."""
    if cause not in (None, *_CAUSES):
        raise InvalidError(f"cause must be one of {names(_CAUSES)}, or left out for both.")
    key, causes = keys.private(ledger), [cause] if cause else list(_CAUSES)
    with ledger.db.snapshot() as tx:
        if not (context.isprintable() and tx.value("SELECT 1 FROM dgs_scopes WHERE context = :name", name=context)):
            raise InvalidError(f"The ledger has never had the context {context!r}. `dgs status` lists the contexts.")
        start = since.timestamp() if since else None
        end = min(until.timestamp(), tx.now) if until else tx.now
        if start is not None and start >= end:
            raise InvalidError("The period is empty or has not begun. Correct its start.")
        members = _revoked_in(tx, context, start or 0, end, [_CAUSES[each] for each in causes])
        standing = requests_standing.of_items(tx, members)
        late = _unexpired(tx, context, end) if "expiry" in causes else 0
        remaining = {**standing.remaining, "unexpired_items": late}
        findings = Findings(tx, Labels(Mentions(ledger, (), ())), members, standing, remaining)
        findings.limits += wording.PERIOD_LIMITS
        findings.exceptions["orphaned"] = sum(each.copies for each in history.orphaned(tx) if each.context == context)
        about = {"context": context, "since": time_text(start), "until": time_text(end), "causes": causes}
        return signing.sign(findings.content({"kind": "period", "ledger": ledger.id, "period": about}, []), key)


def _revoked_in(tx: Tx, context: str, start: float, end: float, causes: list[str]) -> requests_members.Ids:
    sql = """SELECT first_item, last_item, ids FROM dgs_history h
             WHERE context = :context AND action IN :actions AND at >= :start AND at < :end
             AND (action <> 'marked' OR (SELECT cause FROM dgs_revocations WHERE id = h.revocation) IN ({}))"""
    given = {"context": context, "actions": [*causes, "marked"], "start": start, "end": end}
    rows = tx.rows(sql.format(", ".join(f"'{cause}'" for cause in causes)), **given)
    return requests_members.with_descendants(tx, requests_members.listed_in(rows))


def _unexpired(tx: Tx, context: str, end: float) -> int:
    sql = """SELECT count(*) FROM dgs_items WHERE expires_at < :end AND NOT marked
             AND scope IN (SELECT id FROM dgs_scopes WHERE context = :context)"""
    return int(tx.value(sql, end=end, context=context))
