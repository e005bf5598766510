"""Issue certificates, of an erasure request or of a context's expiry and revocations in a period, and their pages."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime
from importlib.resources import files
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from jinja2 import Environment, StrictUndefined

from airflow_provider_dgs.erasure.certificates import inspection, retention, signing, wording
from airflow_provider_dgs.erasure.certificates.figures import Figures, time_text
from airflow_provider_dgs.erasure.labels import Labels
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.purges import TargetPart
from airflow_provider_dgs.ledger.requests.progress import RequestProgress
from airflow_provider_dgs.ledger.requests.records import REQUEST_CHANGES, RecordedRequest
from airflow_provider_dgs.ledger.requests.redaction import Annotated
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.findings import MANNERS, STATES
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action
from airflow_provider_dgs.model.printed_texts import unprinted
from airflow_provider_dgs.model.redactions import REDACTED

#: What users call them, and what history does.
_CAUSES = {"expiry": [Action.EXPIRED], "revocation": [Action.REVOKED, Action.DELETED_AT_SOURCE]}


def of_request(ledger: Ledger, name: str) -> dict[str, Any]:
    key = signing.private_key(ledger)
    return signing.sign_certificate(request_content(ledger, name), key)


def record_download(ledger: Ledger, who: str, certificate: Mapping[str, Any], file_format: str) -> None:
    """Record in the audit trail that someone has taken a certificate away as a file."""
    about = certificate.get("request")
    kind, target = (REQUEST_CHANGES, about["id"]) if about else ("context", certificate["period"]["context"])
    ledger.audit.record(
        who, "downloaded", kind, target, {"certificate": file_format, "outcome": certificate["outcome"]}
    )


def request_content(ledger: Ledger, name: str) -> dict[str, Any]:
    """Gather what a request's certificate says. All of it describes one moment."""
    with ledger.snapshot() as view:
        content = _of_request(view, progress := view.progress.of(name))
    ledger.progress.record([progress])
    return content


def _of_request(ledger: Ledger, progress: RequestProgress) -> dict[str, Any]:
    request, hashes = progress.request, ledger.requests.subjects(progress.request.id, lifted=True)
    in_targets = {kind for part in progress.purges for kind in part.kinds}
    kinds = {*request.kinds, *in_targets, *ledger.subjects.kinds()}
    labels, linked = Labels(ledger.subjects.mentions(kinds, hashes)), ledger.requests.count_linked(request.id)
    figures = Figures(ledger, labels, progress.members, progress.remains, progress.remaining)
    figures.limits += wording.ERASURE_LIMITS
    figures.holds, figures.released = ledger.progress.holds_on(progress), ledger.requests.released_holds(request.id)
    figures.withdrawn_at, figures.due = request.lifted_at, request.due.isoformat()
    figures.versions_ends = progress.versions_ends
    figures.marked_sources = [
        each.location for each in ledger.resources.by_ids(ledger.source_keys.marked_sources()).values()
    ]
    if stray := [kind for kind in ledger.subjects.unknown_kinds(request.kinds) if kind not in in_targets]:
        figures.limits.insert(0, f"Subjects of the kind {names(stray)}: no tracked item has ever had that kind.")
    figures.exceptions["orphaned"] = sum(each.copies for each in ledger.history.orphaned())
    histories = figures.histories.resources.values()
    figures.exceptions["overwritten"] = sum(sum((+each.displaced).values()) for each in histories)
    figures.exceptions["shared"] = ledger.requests.count_shared(request.id)
    figures.exceptions["stored_sources"] = len(progress.stored_sources)
    unlinked = ledger.requests.count_unlinked(request)
    purges = [_purge(figures, labels, progress, part, unlinked) for part in progress.purges]
    figures.limits[:0] = wording.unsearched(purges, request.kinds)
    closed_at = None if progress.is_open or not request.has_begun else request.closed_at or progress.at
    about: dict[str, Any] = {
        "id": request.id,
        **_texts(ledger, request, labels),
        "requested_at": time_text(request.at),
        "began_at": time_text(request.since) if request.has_begun else None,
        "due": request.due.isoformat(),
        "closed_at": time_text(closed_at),
        "subjects": request.subjects,
        "kinds": list(request.kinds),
        "linked_subjects": linked,
        "unmatched_subjects": request.unmatched,
        "lifted_subjects": ledger.requests.count_lifted(request.id),
    }
    about["withdrawn_at"] = time_text(request.lifted_at or request.withdrawn_at)
    figures.exceptions["lifted"] = 0 if request.lifted_at else about["lifted_subjects"]
    looked = inspection.add(figures, ledger, labels, request.id)
    content = figures.content({"kind": "erasure", "ledger": ledger.id, "request": about}, purges) | looked
    return content if request.has_begun else content | wording.not_begun(request.waits_until, request.withdrawn_at)


def _texts(ledger: Ledger, request: RecordedRequest, labels: Labels) -> dict[str, Any]:
    """Give a request's texts, without those that could name a person. The name of its maker is no typed text."""
    texts = request.terms.texts
    makers = {each.who for each in ledger.audit.of(REQUEST_CHANGES, request.id) if each.action == "made"}
    left_out = [name for name in unprinted(texts) if name != "requested_by" or texts[name] not in makers]
    printed = {name: labels.text(text) for name, text in texts.items() if name not in left_out}
    redacted = ledger.redactions.made(Annotated(REQUEST_CHANGES, request.id))
    shown = {
        name: REDACTED if name in redacted else printed.get(name) for name in ("reference", "reason", "requested_by")
    }
    redactions = [{"text": name, "at": time_text(at.timestamp())} for name, at in redacted.items()]
    return {**shown, "unprinted": left_out, "redactions": redactions}


def _purge(
    figures: Figures, labels: Labels, progress: RequestProgress, part: TargetPart, unlinked: int
) -> dict[str, Any]:
    request, label, state = progress.request, labels.of(part.location), str(part.state)
    if request.lifted_at is not None and state in ("owed", "failed", "held"):
        state = "lifted"
    note = part.detail if state == "done" else ""  # in other states it may quote a path, or be someone's words
    if state == "done" and part.gap and not part.kinds:
        state = "unreached"
    may_have_missed = state == "done" and bool(unlinked and part.kinds) and set(part.kinds).isdisjoint(request.kinds)
    # The blank rows that a search meets include the tracked ones, which are counted already.
    tracked = figures.histories.resources.get(part.resource)
    blanked = max(part.rows_blanked, part.rows_blank - (len(IdSet.union(tracked.items["blanked"])) if tracked else 0))
    has_gap = bool(part.gap) and state in ("done", "unreached")
    caveat = part.caveat if part.found and state == "done" else ""
    for kind in (kind for kind, applies in {"unreached": has_gap, "refilled": caveat}.items() if applies):
        figures.exceptions[kind] += 1
        figures.places[kind].append(label)
    figures.exceptions.update(
        held_purges=int(state == "held"),
        unpurged=int(state in ("unregistered", "lifted")),
        partly_purged=int(bool(note)),
        unsearched=int(may_have_missed),
        blanked=blanked,
    )
    # A search that finds nothing does not show that the person's rows were not deleted there before.
    history = figures.note_history(part.location) if state in ("done", "held") else None
    versions_until = part.versions_until if request.lifted_at is None else None
    figures.places["purge_versions"] += [label] if versions_until else []
    figures.has_matched |= bool(part.rows_removed or part.rows_spared or part.found)
    figures.has_matched |= bool(blanked or part.references_cleared or part.rows_kept_by_policy)
    if state == "done" and not (may_have_missed or note or has_gap):
        figures.purged.append((part.location, part.at or 0))
    return {
        "resource": label,
        "resource_ids": [part.resource],
        "kinds": list(part.kinds),
        "state": state,
        "note": "; ".join(filter(None, [note, part.gap if has_gap else "", caveat])) or None,
        "rows_removed": part.rows_removed,
        "rows_blanked": blanked,
        "references_cleared": part.references_cleared,
        "rows_kept": part.rows_spared,
        "rows_late": part.rows_late,
        "searched_at": time_text(part.searched_at),
        "verified": state in ("done", "held") and not (history or part.has_versions),
        "versions_until": time_text(versions_until),
        "at": time_text(part.at),
        "backups": part.backups,
        "backups_until": time_text(part.backups_until),
    }


def of_period(
    ledger: Ledger, context: str, since: datetime | None, until: datetime | None, cause: str | None
) -> dict[str, Any]:
    """Certify what became of the items that were revoked or expired from ``since`` until just before ``until``."""
    if cause not in (None, *_CAUSES):
        raise InvalidError(f"cause must be one of {names(_CAUSES)}, or left out for both.")
    key, causes = signing.private_key(ledger), [cause] if cause else list(_CAUSES)
    with ledger.snapshot() as view:
        if context not in view.tasks.contexts() and not view.retentions.of_context(context):
            raise InvalidError(f"The ledger has never had the context {context!r}. `dgs status` lists the contexts.")
        start = since.timestamp() if since else None
        end = min(until.timestamp(), view.now()) if until else view.now()
        if start is not None and start >= end:
            raise InvalidError("The period is empty or has not begun. Correct its start.")
        actions, counted = [action for each in causes for action in _CAUSES[each]], (start or 0, end)
        revoked = view.history.revoked_in(context, start or 0, end, actions)
        retentions = retention.in_period(view, context, start, end) if "expiry" in causes else []
        members = view.lineage.with_descendants(revoked)
        remains = view.progress.remains_of(members)
        late = view.items.count_unexpired(context, end) if "expiry" in causes else 0
        remaining = {**remains.remaining, "unexpired_items": late}
        # No sweep reaches the present. So a period without an end stops at the last, if that leaves nothing out.
        swept = None if until or late else retention.swept_until(view, retentions)
        if swept and swept > (start or 0) and not view.history.revoked_in(context, swept, end, actions):
            end = swept
        figures = Figures(view, labels := Labels(ledger.subjects.mentions()), members, remains, remaining)
        figures.limits += wording.PERIOD_LIMITS
        figures.exceptions["orphaned"] = sum(each.copies for each in view.history.orphaned() if each.context == context)
        about = {"context": context, "since": time_text(start), "until": time_text(end), "causes": causes}
        entries = retention.add(figures, view, labels, retentions, counted, end)
        content = figures.content({"kind": "period", "ledger": ledger.id, "period": about}, [])
        return signing.sign_certificate(content | {"retention": entries}, key)


def _page_time(text: str | None) -> str:
    return f"{text[:10]} {text[11:19]}" if text else "\u2014"


def render_page(certificate: Mapping[str, Any], key: Ed25519PrivateKey) -> str:
    """Render a certificate as a signed page to read and print, which needs no other file and runs no script.

    The certificate must be the key's own, or signing its page would vouch for an edit.
    """
    certificate = signing.verify(certificate, key.public_key())
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(time=_page_time, number="{:,}".format)
    template = environment.from_string(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    environment.globals.update(manners=MANNERS, states=STATES)
    text = template.render(certificate, certificate=certificate, words=wording, fates=wording.fates_in(certificate))
    # In ASCII, no editor's or shell's choice of encoding changes it.
    return signing.sign_page(text.encode("ascii", "xmlcharrefreplace").decode() + "\n", key)
