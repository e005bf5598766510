"""``dgs holds``: keep data from deletion for legal reasons."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from airflow_provider_dgs.cli.asking import YES, confirm
from airflow_provider_dgs.cli.command import (
    DECIDED_BY,
    PREVIEW,
    CommandGroup,
    Commands,
    Json,
    LedgerCommand,
    ZipFileFlags,
    optional,
    reason_flag,
    repeatable,
    required,
    switch,
)
from airflow_provider_dgs.cli.inputs import SubjectFlags
from airflow_provider_dgs.cli.output import as_json, print_omissions, print_table, printable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.private_files import private_file
from airflow_provider_dgs.model.releases import ReleasePreview, release_in_words

_HOLD = required("hold", "HOLD", "the hold's number in `dgs holds list`")
_SHOWN_REQUESTS = 20
_STATES = {"in_place": "In place", "kept": "Kept versions", "old_version": "In old files", "staged": "Staged"}


class PlaceHold(LedgerCommand):
    """Place a legal hold, which stops all deletion of some people's data, some items or whole resources."""

    name = "place"
    subjects = SubjectFlags()
    items = repeatable("--item", "ID", "an item to hold, with all that derives from it")
    resources = repeatable("--resource", "ID", "a resource to hold, by its id in `dgs resources list`")
    tables = repeatable("--table", "NAME", "a table to hold behind --via, tracked or not")
    urls = repeatable("--url", "URL", "a file to hold, or a folder with all that is under it, tracked or not")
    via = optional("--via", "CONN", "the connection that leads to --table or --url")
    reason = reason_flag("why the data is held")
    reference = optional("--reference", "TEXT", "your own name for the matter; certificates show it")
    by = DECIDED_BY

    def run(self) -> Json:
        from airflow_provider_dgs.model.items import item_ids

        subjects, resources = self.subjects.read(self), self._resources()
        if self.subjects.files and not subjects:
            raise InvalidError("There is no subject in --file. Check that it is the right one. Nothing was held.")
        if not (subjects or resources or self.items):
            raise InvalidError(
                "There is nothing to hold. Give --subject, --file, --item, --resource, --table or --url."
            )
        self._has_targets = bool(self.access.ledger.purges.registered())
        hold = self.hook.place_hold(
            subjects=subjects,
            items=item_ids(self.items),
            resources=resources,
            reason=self.reason,
            reference=self.reference,
            by=self.by,
        )
        return as_json(hold)

    def _resources(self) -> list[Any]:
        from airflow_provider_dgs.model.descriptions import Files, SqlTable

        if self.tables and not self.via:
            raise InvalidError("--table needs --via, the connection that leads to it. Nothing was held.")
        if self.via and not (self.tables or self.urls):
            raise InvalidError("--via only says where a --table or --url is. Name each one to hold. Nothing was held.")
        tables = [SqlTable(self.via, table) for table in self.tables] if self.via else []
        return [*self.resources, *tables, *(Files(url, conn_id=self.via) for url in self.urls)]

    def show(self, result: Json) -> None:
        _print_hold(result)
        if result["unmatched_subjects"] and self._has_targets:
            print(
                f"No tracked item matches {result['unmatched_subjects']:,} of the subjects given. Their rows in purge "
                "targets are held too. To count those rows, run `dgs trace` with the same subjects."
            )
        elif result["unmatched_subjects"]:
            print(
                f"Warning: no tracked item matches {result['unmatched_subjects']:,} of the subjects given. "
                "They are held all the same; check their kinds and spelling."
            )


class ListHolds(LedgerCommand):
    """List the legal holds in force."""

    name = "list"
    all = switch("--all", "also list those that were released")

    def run(self) -> Json:
        return {"holds": list(map(as_json, self.hook.holds(released=self.all)))}

    def show(self, result: Json) -> None:
        for number, hold in enumerate(result["holds"]):
            if number:
                print()
            _print_hold(hold)
        if not result["holds"]:
            print("No legal hold is in force.")


class ExportHold(LedgerCommand):
    """Write the data under a legal hold to a ZIP file.

    It exits with 1 if a store could not be read.
    """

    name = "export"
    hold = _HOLD
    file = ZipFileFlags()
    by = optional("--by", "NAME", "who exports, for the audit trail (default: your user name)")

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.hold_export import export

        work, file = self.workspace("dgs holds"), Path(self.file.out)
        with private_file(file, overwrite=self.file.overwrite) as stream:
            manifest = export(work, self.hold, stream, who=self.user if self.by is None else self.by)
        return {**manifest, "out": str(file), "healthy": not manifest["failed"]}

    def show(self, result: Json) -> None:
        print(
            f"Wrote {printable(result['out'])}, with the data under legal hold {result['hold']}. Only you can read it."
        )
        if rows := [[each["name"], *(each["rows"].get(state, 0) for state in _STATES)] for each in result["datasets"]]:
            print()
            print_table(["Dataset", *_STATES.values()], rows)
        else:
            print("It has no rows.")
        print_omissions(result, "export")
        print("\nThe file is not tracked, so no erasure reaches it. Delete it when the matter ends.")


class ReleaseHold(LedgerCommand):
    """End a legal hold, and destroy the versions that were kept for it.

    Maintenance then deletes what is due. At a terminal, the command shows what that is, and asks.
    """

    name = "release"
    hold = _HOLD
    reason = reason_flag("why the hold ends")
    by = DECIDED_BY
    preview = PREVIEW
    yes = YES

    def run(self) -> Json:
        if self.preview:
            return as_json(self.hook.preview_release(self.hold))
        if not self.yes:
            confirm("Release the hold?", lambda: release_in_words(self.hook.preview_release(self.hold)))
        return as_json(self.hook.release_hold(self.hold, reason=self.reason, by=self.by))

    def show(self, result: Json) -> None:
        if self.preview:
            effects = (f"  {printable(each)}" for each in release_in_words(ReleasePreview(**result)))
            print("Preview: nothing was changed. After the release:", *effects, sep="\n")
            return
        _print_hold(result)
        print("The next run of the maintenance DAG deletes what is revoked, unless another hold covers it.")


def _print_hold(hold: Json) -> None:
    lines = [("Reference", hold["reference"])] if hold["reference"] else []
    lines.append(("Placed", f"{hold['placed_at']} by {hold['placed_by']}: {hold['reason']}"))
    if hold["released_at"]:
        lines.append(("Released", f"{hold['released_at']} by {hold['released_by']}: {hold['release_reason']}"))
    if hold["subjects"]:
        linked = f", and {hold['linked_subjects']:,} linked to them" if hold["linked_subjects"] else ""
        lines.append(("Subjects", f"{hold['subjects']:,}{linked}"))
    if hold["subjects"] or hold["named_items"]:
        named = f", {hold['named_items']:,} of them named" if hold["named_items"] else ""
        lines.append(("Items", f"{hold['items']:,} with descendants{named}"))
    lines += [("Resource", resource) for resource in hold["resources"]]
    lines += [("Request", request) for request in hold["requests"][:_SHOWN_REQUESTS]]
    if (more := len(hold["requests"]) - _SHOWN_REQUESTS) > 0:
        lines.append(("Request", f"and {more:,} more, which --json lists"))
    print(f"Legal hold {hold['id']}: {hold['state']}")
    for label, text in lines:
        print(f"  {label + ':':<11}{printable(text)}")
    if hold["state"] in ("placing", "releasing"):
        print("  It is not finished. If the command was interrupted, run the maintenance DAG.")


COMMANDS: Commands = [
    CommandGroup(
        "holds",
        "Keep data from deletion for legal reasons.\n\nSee docs/guides/holds.md.",
        [PlaceHold, ListHolds, ExportHold, ReleaseHold],
    )
]
