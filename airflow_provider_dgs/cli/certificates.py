"""``dgs certificate``, ``dgs verify`` and ``dgs public-key``: issue signed statements, and check them."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

from airflow_provider_dgs.cli.command import (
    Commands,
    Json,
    LedgerCommand,
    optional,
    repeatable,
    required,
)
from airflow_provider_dgs.cli.inputs import read_text
from airflow_provider_dgs.cli.output import print_table, printable, write_file
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.findings import STATES

_MAX_KEY_BYTES = 2**20


class IssueCertificate(LedgerCommand):
    """Issue a signed statement of what a request has erased, or of what a context has deleted in a period.

    It prints a summary. The signed certificate comes from --out or --json. See docs/guides/certificates.md.
    """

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
        if any(entry["kind"] == "reused_ids" for entry in certificate["remaining"]):
            request = certificate["request"]["id"]
            print(f"\nIf the id is someone else's now:\n  dgs lift --request {request} --reused")
            print(f"If it is still the erased person's:\n  dgs erase --request {request} --include-shared")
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
    """Check a certificate's signature, and exit with 1 if the file was edited or another key signed it.

    See docs/guides/certificates.md.
    """

    name = "verify"
    file = required("file", "FILE", "a certificate's JSON or HTML; - is standard input")
    key = optional("--key", "FILE", "a file with the issuer's public key; no ledger is needed then")

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.certificates import signing

        text = read_text(self.file, signing.MAX_BYTES)
        if self.key is None:
            certificate = self.hook.verify_certificate(text)
        else:  # this loads neither Airflow nor the ledger
            certificate = signing.verify(text, signing.parse_public_key(read_text(self.key, _MAX_KEY_BYTES)))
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
    """Print the public key with which others verify this ledger's certificates.

    See docs/guides/certificates.md.
    """

    name = "public-key"

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.certificates.signing import fingerprint, parse_public_key

        pem = self.hook.public_key()
        return {"public_key": pem, "fingerprint": fingerprint(parse_public_key(pem))}

    def show(self, result: Json) -> None:
        print(result["public_key"], end="")


COMMANDS: Commands = [IssueCertificate, VerifyCertificate, ShowPublicKey]
