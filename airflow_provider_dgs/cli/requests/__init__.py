"""The commands for erasure requests and certificates."""

from __future__ import annotations

from airflow_provider_dgs.cli.table import CONN, CSV, JSON, PREVIEW, Command, option, repeatable, switch

_COLUMNS = "a column of the CSV, and its kind of subject (default: all, if they are named for kinds)"

#: What ``subject_input.gathered`` reads.
SUBJECT_FLAGS = [
    repeatable("--subject", "KIND=VALUE", "a person, such as email=kit@example.test"),
    repeatable("--file", "FILE", "one KIND=VALUE on each line, or CSV with a header; - is standard input"),
    repeatable("--column", "KIND=COLUMN", _COLUMNS),
    *CSV,
]

_KEPT = "it goes on the certificate, so name no subject"
_TERMS = [
    option("--reference", "TEXT", f"your own, such as a ticket's number; {_KEPT}"),
    option("--reason", "TEXT", f"why; {_KEPT}"),
    option("--requested-by", "NAME", f"who asked (default: your user name); {_KEPT}"),
    option("--due", "DATE", "YYYY-MM-DD (default: one calendar month from today)"),
]
_SHARED = [
    switch("--include-shared", "erase everyone who has a given value, even if several people share it"),
    option("--request", "ID", "with --include-shared, confirm that for an earlier request"),
]
_LISTED = [switch("--all", "closed ones too"), switch("--overdue", "only those that are overdue")]
_WHOLE = option("--request", "ID", "all the subjects of this request")
_CERTIFIED = [
    option("request", "ID", "the request's id or reference", nargs="?"),
    option("--context", "NAME", "instead of a request, this context's expiry and plain revocations"),
    option("--since", "TIME", "with --context, the period's first date or time (default: the beginning)"),
    option("--until", "TIME", "with --context, its last date or its end (default: now)"),
    option("--cause", "CAUSE", "with --context, only expiry or only revocation", choices=["expiry", "revocation"]),
    repeatable("--out", "FILE", "write FILE.html, a page to print, or FILE.json"),
]
_VERIFIED = [
    option("file", "FILE", "a certificate's JSON or HTML; - is standard input"),
    option("--key", "FILE", "the issuer's public key; no ledger is needed then"),
]

COMMANDS = [
    Command(
        "erase",
        "Revoke people's data everywhere, and keep it out",
        "requests.erase",
        [*SUBJECT_FLAGS, *_TERMS, *_SHARED, PREVIEW, CONN, JSON],
    ),
    Command(
        "requests", "List the erasure requests that are open or overdue", "requests.listing", [*_LISTED, CONN, JSON]
    ),
    Command("lift", "Let erased people's new data in again", "requests.lift", [*SUBJECT_FLAGS, _WHOLE, CONN, JSON]),
    Command(
        "certificate", "Issue a signed statement of what was erased", "requests.certificate", [*_CERTIFIED, CONN, JSON]
    ),
    Command(
        "verify",
        "Check a certificate's signature; exit with 1 if it fails",
        "requests.verify",
        [*_VERIFIED, CONN, JSON],
    ),
    Command("public-key", "Print the key with which others verify certificates", "requests.public_key", [CONN, JSON]),
]
