"""``dgs export`` and ``dgs exports``: give a person their data."""

from __future__ import annotations

import json
import re
from dataclasses import asdict

from airflow_provider_dgs.cli.command import (
    KEPT_FOR_EVER,
    CommandGroup,
    Commands,
    Json,
    LedgerCommand,
    ZipFileFlags,
    defaulted,
    optional,
    repeatable,
    required,
    switch,
)
from airflow_provider_dgs.cli.inputs import by_kind, typed_subjects
from airflow_provider_dgs.cli.output import as_json, print_omissions, print_table, printable
from airflow_provider_dgs.model.access_requests import ACCESS_STATES, KEEP_DAYS, AccessPackage
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.text import counted

_REQUEST = required("request", "REQUEST", "the access request's id, or its reference")
_WITHHOLD = repeatable("--withhold", "TAG", "leave out the columns that have this tag in the catalog")


class _PackageCommand(LedgerCommand):
    """A command that ends by showing a package. It fails if a store could not be read."""

    def show(self, result: Json) -> None:
        request = result["request"]
        print(f"Access request {request['id']}: {request['state']}, due {request['due']}")
        if "out" in result:
            print(f"Wrote {printable(result['out'])}, with {counted(request['rows'], 'row')}. Only you can read it.")
        if "datasets" not in result:
            print(ACCESS_STATES[request["state"]])
            return
        print()
        rows = [
            [each["name"], each["rows"], each["left_out"], ", ".join(each["withheld"])] for each in result["datasets"]
        ]
        print_table(["Dataset", "Rows", "Left out", "Withheld"], rows, if_empty="No row was found.")
        if result["groups"]:
            print("\nFor review, and left out unless included:\n")
            columns = {"id": "Group", "dataset": "Dataset", "rows": "Rows", "decision": "Decision", "why": "Why"}
            print_table(list(columns.values()), [[each[name] for name in columns] for each in result["groups"]])
        print_omissions(result, "package")
        print("", *map(printable, result["notes"]), *_next_steps(request), sep="\n")


def _next_steps(request: Json) -> list[str]:
    steps, number = [], request["id"]
    if request["failed_stores"]:
        steps.append(f"Mend what failed, then run `dgs exports gather {number}`.")
    if request["rows_to_review"]:
        steps.append(f"Look at a group with `dgs exports review {number} GROUP`. Then `include` or `leave-out` it.")
        steps.append("Afterwards, `dgs exports download` writes the ZIP file with what you included.")
    return [*steps, f"The ledger keeps the package, encrypted, until {request['expires_at']}."]


def _as_json(package: AccessPackage) -> Json:
    """Leave out the subjects, since output often goes to a log."""
    parts = {name: value for name, value in asdict(package).items() if name != "subjects"}
    return {**parts, "request": as_json(package.request), "healthy": not package.failed}


class ExportPerson(_PackageCommand):
    """Make an access request, and write the person's data to a ZIP file.

    It exits with 1 if a store could not be read. See docs/guides/access-requests.md.
    """

    name = "export"
    subject = repeatable("--subject", "KIND=VALUE", "an identifier of the one person, such as email=kit@example.test")
    file = ZipFileFlags()
    withhold = _WITHHOLD
    reference = optional(
        "--reference", "TEXT", "your own name for the request, such as a ticket's number; the ZIP file shows it"
    )
    reason = optional("--reason", "TEXT", f"why the data is exported; {KEPT_FOR_EVER}")
    requested_by = optional("--requested-by", "TEXT", "the team or system that asks (default: your user name)")
    due = optional("--due", "DATE", "when the answer is due (default: in one calendar month)")
    keep_days = defaulted("--keep-days", "DAYS", "how long the ledger keeps the package", float, KEEP_DAYS)

    def run(self) -> Json:
        if not (subjects := by_kind(typed_subjects(self.subject))):
            raise InvalidError("Say whose data to export, as in --subject email=kit@example.test.")
        package = self.hook.export(
            subjects,
            self.file.out,
            overwrite=self.file.overwrite,
            withhold=self.withhold,
            reference=self.reference,
            reason=self.reason,
            requested_by=self.requested_by,
            due=self.due,
            keep_days=self.keep_days,
        )
        return _as_json(package) | {"out": self.file.out}


class ListExports(LedgerCommand):
    """List the access requests that wait for an answer."""

    name = "list"
    all = switch("--all", "also list those that were answered or have ended")

    def run(self) -> Json:
        return {"requests": list(map(as_json, self.hook.access_requests(closed=self.all)))}

    def show(self, result: Json) -> None:
        rows = [
            [
                e["id"],
                e["reference"] or "",
                e["state"],
                e["due"] + " (late)" * e["late"],
                e["rows"],
                e["rows_to_review"],
            ]
            for e in result["requests"]
        ]
        none = "There is no access request." if self.all else "No access request waits for an answer."
        print_table(["Request", "Reference", "State", "Due", "Rows", "To review"], rows, if_empty=none)


class ShowExport(_PackageCommand):
    """Show where an access request stands, and what its package has."""

    name = "show"
    request = _REQUEST

    def run(self) -> Json:
        request = self.hook.access_request(self.request)
        return _as_json(self.hook.access_package(request.id)) if request.has_package else {"request": as_json(request)}


class GatherExport(_PackageCommand):
    """Gather an access request's data now.

    An earlier package is destroyed, with the decisions on it. --withhold replaces the request's tags.
    """

    name = "gather"
    request = _REQUEST
    withhold = _WITHHOLD

    def run(self) -> Json:
        return _as_json(self.hook.gather_access(self.request, withhold=self.withhold or None))


class _GroupCommand(LedgerCommand):
    request = _REQUEST
    group = required("group", "GROUP", "the group's number in `dgs exports show`")


class ReviewGroupRows(_GroupCommand):
    """Print the rows of a group that needs review, because they may be other people's."""

    name = "review"
    offset = defaulted("--offset", "N", "how many rows to skip", int, 0)
    limit = defaulted("--limit", "N", "how many rows to print", int, 100)

    def run(self) -> Json:
        from airflow_provider_dgs.records.json_rows import spell

        found = self.hook.review_rows(self.request, _number(self.group), offset=self.offset, limit=self.limit)
        rows = json.loads(spell(found.rows), parse_float=str)  # as text, a fraction loses no digit
        return {"group": asdict(found.group), "columns": found.columns, "rows": rows}

    def show(self, result: Json) -> None:
        group, columns = result["group"], result["columns"]
        print(
            printable(f"{group['dataset']}: {len(result['rows']):,} of {counted(group['rows'], 'row')}. {group['why']}")
        )
        rows = result["rows"].items()
        print()
        print_table(
            ["Row", *columns], [[n, *("" if row.get(c) is None else str(row[c]) for c in columns)] for n, row in rows]
        )


class IncludeGroup(_PackageCommand, _GroupCommand):
    """Decide that a reviewed group's rows go into the ZIP file."""

    name = "include"
    row = repeatable("--row", "N", "include only the row with this number in `dgs exports review`")

    def run(self) -> Json:
        self.hook.include_rows(self.request, _number(self.group), rows=list(map(_number, self.row)) or None)
        return _as_json(self.hook.access_package(self.request)) | {"healthy": True}


class LeaveOutGroup(_PackageCommand, _GroupCommand):
    """Decide that a reviewed group's rows stay out of the ZIP file."""

    name = "leave-out"

    def run(self) -> Json:
        self.hook.include_rows(self.request, _number(self.group), rows=[])
        return _as_json(self.hook.access_package(self.request)) | {"healthy": True}


class DownloadExport(_PackageCommand):
    """Write an access request's package to a ZIP file, which answers the request."""

    name = "download"
    request = _REQUEST
    file = ZipFileFlags()

    def run(self) -> Json:
        package = self.hook.download_package(self.request, self.file.out, overwrite=self.file.overwrite)
        return _as_json(package) | {"out": self.file.out}


class DiscardExport(LedgerCommand):
    """Destroy an access request's package.

    If the package was never downloaded, the request is withdrawn.
    """

    name = "discard"
    request = _REQUEST

    def run(self) -> Json:
        return as_json(self.hook.discard_package(self.request))

    def show(self, result: Json) -> None:
        print(f"Access request {result['id']} is {result['state']}. The ledger has nothing of the person for it now.")


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text.strip()):
        raise InvalidError("Groups and rows go by their numbers, which `dgs exports show` and `review` give.")
    return int(text)


COMMANDS: Commands = [
    ExportPerson,
    CommandGroup(
        "exports",
        "Review, download and discard the packages of access requests.\n\nSee docs/guides/access-requests.md.",
        [
            ListExports,
            ShowExport,
            GatherExport,
            ReviewGroupRows,
            IncludeGroup,
            LeaveOutGroup,
            DownloadExport,
            DiscardExport,
        ],
    ),
]
