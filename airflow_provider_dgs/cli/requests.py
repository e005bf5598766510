"""``dgs erase`` and the commands that follow it: list and lift requests, and issue and verify their certificates."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

from airflow_provider_dgs.cli.asking import YES, confirm
from airflow_provider_dgs.cli.batches import BatchFlags, print_batch
from airflow_provider_dgs.cli.command import (
    PREVIEW,
    Commands,
    Json,
    LedgerCommand,
    optional,
    reason_flag,
    repeatable,
    required,
    switch,
)
from airflow_provider_dgs.cli.inputs import SubjectFlags, read_text
from airflow_provider_dgs.cli.lifting import LiftSuppression
from airflow_provider_dgs.cli.output import as_json, print_table, printable, write_file
from airflow_provider_dgs.cli.reports import print_purge_rows
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.findings import STATES
from airflow_provider_dgs.model.requests import (
    OUTLASTED,
    Terms,
    loss_in_words,
    notes_on,
    sharing_in_words,
    staying_in_words,
    unmatched_in_words,
    warnings_on,
)
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.times import to_the_minute

_CERTIFIED = "it is kept for ever, so name nobody"
_MAX_KEY_BYTES = 2**20


class EraseSubjects(LedgerCommand):
    """Revoke people's data everywhere, and keep it out."""

    name = "erase"
    subjects = SubjectFlags()
    reference = optional("--reference", "TEXT", f"your own, such as a ticket's number; {_CERTIFIED}")
    reason = optional("--reason", "TEXT", f"why; {_CERTIFIED}")
    requested_by = optional("--requested-by", "ROLE", f"such as 'The person' (default: your user name); {_CERTIFIED}")
    due = optional("--due", "DATE", "YYYY-MM-DD (default: one calendar month from today)")
    wait = optional("--wait", "TIME", "do nothing for so long, such as 3d or 12h, so that `dgs withdraw` can undo it")
    include_shared = switch("--include-shared", "erase everyone who has a given value, even if several people share it")
    request = optional("--request", "ID", "with --include-shared, confirm that for an earlier request")
    batch = BatchFlags()
    preview = PREVIEW
    yes = YES

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.reports.preview import preview

        given = {"reference": self.reference, "reason": self.reason, "requested_by": self.requested_by, "due": self.due}
        terms = Terms.of(**given, wait=self.wait)
        if self.request is not None:
            return self._confirm_shared(self.request, terms)
        if sheet := self.batch.sheet(self, self.subjects, terms):
            if self.include_shared:
                raise InvalidError("A batch takes no --include-shared. Confirm that for each request afterwards.")
            return self.batch.run(self, sheet, terms, preview=self.preview)
        if not (subjects := self.subjects.read(self, or_pipe=True)):
            raise InvalidError("No subject was given. Use --subject KIND=VALUE, or --file with a list or a CSV.")
        if self.preview:
            return preview(self.workspace("dgs erase"), subjects, terms, include_shared=self.include_shared)
        made = self.hook.erase(subjects, include_shared=self.include_shared, wait=self.wait, **given)
        return {**as_json(made), "reference": terms.reference}

    def _confirm_shared(self, request: str, terms: Terms) -> Json:
        if not self.include_shared or self.subjects.are_given or self.preview or terms != Terms():
            raise InvalidError(
                "--request confirms an earlier request's shared values. Give it with --include-shared, and with no "
                "subjects, terms or --preview. Nothing was changed."
            )
        requests = self.access.ledger.requests
        if not self.yes and (people := requests.awaiting_confirmation(requests.named(request).id)):
            confirm("Erase them all?", lambda: sharing_in_words(people))
        return {"confirmed": self.hook.confirm_shared(request)}

    def show(self, result: Json) -> None:
        if "rows" in result:
            print_batch(result)
            return
        if self.request is not None:
            done = (
                f"Confirmed {counted(result['confirmed'], 'shared value')}. The request now erases all who have them."
            )
            print(done if result["confirmed"] else "That request has no shared value that awaits confirmation.")
            return
        linked = f" and {result['linked_subjects']:,} linked to them" if result["linked_subjects"] else ""
        subjects = counted(result["subjects"] - len(result["awaiting_confirmation"]), "subject") + linked
        if self.preview:
            self._show_preview(result, subjects)
        else:
            print(f"Erasure request {result['id']}" + (f" ({result['reference']})" if result["reference"] else ""))
            print(f"  Due:        {result['due']}")
            if result["begins_at"]:
                print(f"  Waiting:    until {to_the_minute(result['begins_at'])}")
                print(f"  For:        {subjects}")
            else:
                print(f"  Suppressed: {subjects}")
                print(f"  Revoked:    {counted(result['revoked'], 'item')}")
                print(f"  Retained:   {counted(result['retained'], 'item')}")
        if result["unknown_kinds"]:
            print(
                f"Warning: no item has ever had a subject of the kind {names(result['unknown_kinds'])}. "
                "Check its spelling."
            )
        if unmatched := unmatched_in_words(result):
            print(f"Warning: {unmatched} given.")
        for note in [*(f"Warning: {each}" for each in warnings_on(result)), *notes_on(result)]:
            print(note)
        if not self.preview and result["begins_at"]:
            print("Nothing is erased or kept out until maintenance begins it. To take it back, or to begin now:")
            print(f"  dgs withdraw {result['id']} --reason TEXT\n  dgs begin {result['id']}")
        elif not self.preview:
            if result["awaiting_confirmation"]:
                print(f"To confirm:\n  dgs erase --request {result['id']} --include-shared")
            waiting = "The copies stay until the next run of the maintenance DAG. " if result["matched"] else ""
            print(f"{waiting}To see where it stands:\n  dgs certificate {result['id']}")

    def _show_preview(self, result: Json, subjects: str) -> None:
        print("Preview: nothing was changed.")
        print(f"  Would suppress: {subjects}")
        kept = [f"{result[fate]:,} {fate}" for fate in ("retained", "held") if result[fate]]
        print(f"  Would reach:    {counted(result['items'], 'item')}" + (f" ({', '.join(kept)})" if kept else ""))
        print(f"  Would clear:    {counted(result['staged_payloads'], 'staged payload')}")
        if result["resources"]:
            print()
            fields = ("resource", "delete", "blank", "retained", "held")
            print_table(
                [field.capitalize() for field in fields], [[row[f] for f in fields] for row in result["resources"]]
            )
        if result["purge_rows"]:
            print()
            print_purge_rows(result["purge_rows"])
        for hold in result["holds"]:
            print(printable(staying_in_words(hold)))
        if loss := loss_in_words(result):
            print(loss)
        if result["begins_at"]:
            print(f"It would wait until {to_the_minute(result['begins_at'])}, and could be withdrawn until then.")
        elif result["proposed_wait"]:
            print(f"To leave time to notice a mistake, add --wait {result['proposed_wait']}.")


class WithdrawRequest(LedgerCommand):
    """Take back a request that is still waiting."""

    name = "withdraw"
    request = required("request", "ID", "the request's id or reference")
    reason = reason_flag("why")
    by = optional("--by", "NAME", "who decided (default: your user name)")

    def run(self) -> Json:
        warnings = list(map(as_json, self.access.ledger.waiting.others_than(self.request)))
        withdrawn = self.hook.withdraw_request(self.request, reason=self.reason, by=self.by)
        return {**as_json(withdrawn), "warnings": warnings}

    def show(self, result: Json) -> None:
        print(f"Withdrew request {result['id']}. It erased nothing, and its identifiers are destroyed.")
        for warning in warnings_on(result):
            print(f"Warning: {warning}")


class BeginRequest(LedgerCommand):
    """Begin a waiting request now."""

    name = "begin"
    request = required("request", "ID", "the request's id or reference")

    def run(self) -> Json:
        return as_json(self.hook.begin_request(self.request))

    def show(self, result: Json) -> None:
        print(f"Request {result['id']} has begun, and can no longer be withdrawn.")
        if people := result["remaining"].get("people_with_shared_subjects"):
            print(f"It asks for what {people:,} people share, and leaves that alone. To erase them all:")
            print(f"  dgs erase --request {result['id']} --include-shared")
        print(f"The maintenance DAG does the deleting. To see where it stands:\n  dgs certificate {result['id']}")


class ListRequests(LedgerCommand):
    """List the erasure requests that are waiting, open or overdue."""

    name = "requests"
    all = switch("--all", "closed and withdrawn ones too")
    overdue = switch("--overdue", "only those that are past their due date, also if they are held")
    find = optional("--find", "TEXT", "only those with this in their id or reference, closed ones too")

    def run(self) -> Json:
        found = self.hook.requests(closed=self.all or self.find is not None)
        matching = None if self.find is None else set(self.access.ledger.requests.matching(self.find))
        chosen = [
            each for each in found if (each.late or not self.overdue) and (matching is None or each.id in matching)
        ]
        return {
            "listed": "overdue" if self.overdue else "all" if self.all else "open",
            "requests": list(map(as_json, sorted(chosen, key=lambda request: request.due))),
        }

    def show(self, result: Json) -> None:
        from airflow_provider_dgs.erasure.certificates import wording

        if not (requests := result["requests"]) and self.find is not None:
            print("No request matches.")
            return
        if not requests:
            everything = result["listed"] == "all"
            print(
                "No request has been made."
                if everything
                else f"No request is {result['listed']}. --all lists every one."
            )
            return
        rows = [
            [
                each["id"],
                each["reference"] or "",
                each["at"][:10],
                each["due"],
                each["subjects"],
                ("OVERDUE" if each["state"] == "overdue" else each["state"])
                + (", OVERDUE" if each["late"] and each["state"] != "overdue" else "")
                + (", lifted" if each["lifted_at"] else ""),
                f"begins {to_the_minute(each['begins_at'])}"
                if each["state"] == "waiting"
                else wording.awaited(each["remaining"], each["versions_until"], each["holds"]),
            ]
            for each in requests
        ]
        print_table(["Request", "Reference", "Made", "Due", "Subjects", "State", "Remaining"], rows)
        if late := sum((each["versions_until"] or "")[:10] > each["due"] for each in requests):
            print(f"\nOld versions will keep {counted(late, 'request')} open past the due date. {OUTLASTED}")
        print("\n`dgs certificate ID` has the details.")


class IssueCertificate(LedgerCommand):
    """Issue a signed statement of what was erased."""

    name = "certificate"
    request = optional("request", "ID", "the request's id or reference")
    context = optional("--context", "NAME", "instead of a request, this context's expiry and plain revocations")
    since = optional("--since", "TIME", "with --context, the period's first date or time (default: the beginning)")
    until = optional("--until", "TIME", "with --context, its last date or its end (default: now)")
    cause = optional("--cause", "CAUSE", "with --context, only expiry or only revocation", ["expiry", "revocation"])
    files = repeatable("--out", "FILE", "write FILE.html, a page to print, or FILE.json")

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.certificates.issuing import record_download

        period: dict[str, Any] = {"since": self.since, "until": self.until, "cause": self.cause}
        if self.context is not None and self.request is None:
            certificate = self.hook.period_certificate(self.context, **period)
        elif self.request is not None and self.context is None and not any(period.values()):
            certificate = self.hook.certificate(self.request)
        else:
            raise InvalidError(
                "Give either a request's id, or else --context with any of --since, --until and --cause."
            )
        for file in map(Path, self.files):
            is_page = {".html": True, ".htm": True, ".json": False}.get(file.suffix.lower(), not self.prints_json)
            text = self.hook.certificate_page(certificate) if is_page else json.dumps(certificate, indent=2) + "\n"
            write_file(file, text)
            print(f"Wrote {printable(str(file))}", file=sys.stderr)
            record_download(self.access.ledger, self.user, certificate, "html" if is_page else "json")
        return certificate

    def show(self, certificate: Json) -> None:
        from airflow_provider_dgs.erasure.certificates import wording

        print(f"{printable(wording.heading(certificate))}\n")
        print(f"{wording.OUTCOMES[certificate['outcome']].upper()}. {certificate['statement']}")
        if redacted := wording.redactions(certificate):
            print(f"\nRedacted: {redacted}.")
        for title, name in (("What remains", "remaining"), ("Exceptions", "exceptions")):
            if certificate[name]:
                print(f"\n{title}:", *(printable(f"  {entry['text']}") for entry in certificate[name]), sep="\n")
        if entries := certificate.get("inspections"):
            print("\nInspection of the stores:")
            rows = [[each["store"], each["relations"], each["at"], each["note"] or ""] for each in entries]
            print_table(["Store", "Searched", "Time", ""], rows)
        if entries := certificate.get("findings"):
            print("\nWhere it found the person:")
            rows = [[n["id"], n["resource"], n["field"], n["rows"], STATES[n["state"]]] for n in entries]
            print_table(["Finding", "Resource", "Field", "Rows", "Now"], rows)
        if entries := certificate["resources"]:
            fates = wording.fates_in(certificate)
            print("\nTracked copies:")
            rows = [
                [each["resource"], each["stored"], *map(each.get, fates), each["last_removed_at"] or ""]
                for each in entries
            ]
            print_table(["Resource", "Stored", *(heading for heading, _ in fates.values()), "Last removal"], rows)
        if entries := certificate["purges"]:
            print("\nPurges of untracked data:")
            counts = {
                "rows_removed": "Removed",
                "rows_late": "Of those, late",
                "rows_kept": "Kept",
                "backups": "Backups",
            }
            others = {"rows_blanked": "Blanked", "references_cleared": "References cleared"}
            counts |= {name: heading for name, heading in others.items() if any(each[name] for each in entries)}
            rows = [
                [
                    each["resource"],
                    wording.purge_state(each),
                    *map(each.get, counts),
                    each["searched_at"] or "",
                ]
                for each in entries
            ]
            print_table(["Target", "State", *counts.values(), "Last searched"], rows)
        if entries := certificate.get("retention"):
            print("\nRetention of untracked data:")
            counts = {"rows_removed": "Removed", "rows_blanked": "Blanked", "dependent_rows": "With them"}
            counts |= {"rows_held": "Held", "rows_without_time": "No time"}
            rows = [
                [
                    n["resource"],
                    n["period"] or "",
                    wording.retention_state(n),
                    *map(n.get, counts),
                    n["cutoff"] or "",
                ]
                for n in entries
            ]
            print_table(["Target", "Kept for", "State", *counts.values(), "Cutoff"], rows)
        if entries := certificate["sources_not_purged"]:
            print("\nSources that were read and not purged:")
            print_table(["Source", "Items read"], [[each["resource"], each["items"]] for each in entries])
        print(
            "\nThis is a summary. The signed certificate, "
            "from --json or --out FILE.html, also says what it cannot cover."
        )


class VerifyCertificate(LedgerCommand):
    """Check a certificate's signature; exit with 1 if it fails."""

    name = "verify"
    file = required("file", "FILE", "a certificate's JSON or HTML; - is standard input")
    key = optional("--key", "FILE", "the issuer's public key; no ledger is needed then")

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.certificates import signing
        from airflow_provider_dgs.erasure.certificates.signing import parse_public_key

        text = read_text(self.file, signing.MAX_BYTES)
        if self.key is None:
            certificate = self.hook.verify_certificate(text)
        else:  # this loads neither Airflow nor the ledger
            certificate = signing.verify(text, parse_public_key(read_text(self.key, _MAX_KEY_BYTES)))
        return {"valid": True, "outcome": certificate["outcome"], "certificate": certificate}

    def show(self, result: Json) -> None:
        print_verification(result)


def print_verification(result: Json) -> None:
    from airflow_provider_dgs.erasure.certificates import wording

    certificate = result["certificate"]
    print(
        f"The signature is valid: the key {certificate['signature']['key']} signed this at {certificate['issued_at']}."
    )
    print(f"  {printable(wording.heading(certificate))}")
    print(f"  Outcome: {wording.OUTCOMES[certificate['outcome']]}")


class ShowPublicKey(LedgerCommand):
    """Print the key with which others verify certificates."""

    name = "public-key"

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.certificates.signing import fingerprint, parse_public_key

        pem = self.hook.public_key()
        return {"public_key": pem, "fingerprint": fingerprint(parse_public_key(pem))}

    def show(self, result: Json) -> None:
        print(result["public_key"], end="")


COMMANDS: Commands = [
    EraseSubjects,
    WithdrawRequest,
    BeginRequest,
    ListRequests,
    LiftSuppression,
    IssueCertificate,
    VerifyCertificate,
    ShowPublicKey,
]
