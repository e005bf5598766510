"""The part of ``dgs erase`` that makes a request for each row of a spreadsheet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from airflow_provider_dgs.cli.command import Flags, Json, LedgerCommand, optional, switch
from airflow_provider_dgs.cli.inputs import SubjectFlags, SubjectSheet, errors_with_flags
from airflow_provider_dgs.cli.output import print_table
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.text import counted

if TYPE_CHECKING:
    from airflow_provider_dgs.model.requests import Terms


class BatchFlags(Flags):
    """Whether a file is a batch, and how to read it."""

    batch = switch("--batch", "make a request for each row (default: if the file has references or due dates)")
    reference_column = optional(
        "--reference-column", "COLUMN", "the column with a batch's references (default: found by its name)"
    )
    due_column = optional(
        "--due-column", "COLUMN", "the column with a batch's due dates, or '' for none (default: found by its name)"
    )
    date_order = optional(
        "--date-order",
        "ORDER",
        "how to read a due date such as 03/04/2027: day-first or month-first",
        ["day-first", "month-first"],
    )
    skip_unusable = switch("--skip-unusable", "make a batch's other requests although some rows cannot be used")

    @property
    def _are_given(self) -> bool:
        named = self.reference_column, self.due_column, self.date_order
        return self.batch or self.skip_unusable or any(each is not None for each in named)

    def sheet(self, command: LedgerCommand, subjects: SubjectFlags, terms: Terms) -> SubjectSheet | None:
        """Give the batch, unless the flags and the file ask for a single request."""
        if not self._are_given and (subjects.columns or terms.reference):
            return None
        files = subjects.named_files(or_pipe=True)
        sheets = [subjects.sheet(command, name, self.reference_column, self.due_column) for name in files]
        if not self._are_given and not any(each and (each.columns.reference or each.columns.due) for each in sheets):
            return None
        if subjects.typed or terms.reference or len(sheets) != 1 or not (sheet := sheets[0]):
            raise InvalidError(
                "A batch is one spreadsheet with a header, in which each row has its own reference. Give it with "
                "--file, and no --subject, --reference or other file. Nothing was changed."
            )
        sheet.require_identifiers()
        if sheet.columns.reference is None:
            raise InvalidError(
                f"No column of {sheet.label} is named Reference. Name the one with each row's reference by "
                "--reference-column, or make one request for all rows with --reference. Nothing was changed."
            )
        if sheet.columns.maybe_due:
            raise InvalidError(
                f"{names(sheet.columns.maybe_due)} in {sheet.label} may have the due dates. Name the column with "
                "--due-column, or give --due-column '' if there is none. Nothing was changed."
            )
        return sheet

    def run(self, command: LedgerCommand, sheet: SubjectSheet, terms: Terms, *, preview: bool) -> Json:
        from airflow_provider_dgs.erasure.batches.batch import ErasureBatch

        with errors_with_flags():
            batch = ErasureBatch(command.workspace("dgs erase"), sheet.sheet, sheet.columns, terms, self.date_order)
        for row in batch.rows:
            row.notes = [note.replace("the order of dates", "--date-order") for note in row.notes]
        if not preview:
            with errors_with_flags():
                batch.make(command.user, skip_unusable=self.skip_unusable)
        return {"preview": preview, **batch.report()}


def print_batch(result: Json) -> None:
    columns, counts = result["columns"], result["counts"]
    if result["preview"]:
        print(f"Preview: nothing was changed. It would make {counted(counts['new'], 'request')}.")
    else:
        print(f"Made {counted(counts['made'], 'request')}.")
    print(f"  Identifiers: {', '.join(f'{name!r} as {kind}' for name, kind in columns['kinds'].items())}")
    print(f"  References:  {columns['reference']!r}")
    print(f"  Due dates:   {repr(columns['due']) if columns['due'] else 'no column, so each row has the default'}")
    print(f"  Ignored:     {names(columns['ignored'])}\n")
    fields = ("row", "reference", "due", "state", "items", "purge_rows", "request")
    print_table(
        [*(field.replace("_", " ").capitalize() for field in fields), "Note"],
        [[*("" if row[f] is None else row[f] for f in fields), " ".join(row["notes"])] for row in result["rows"]],
    )
    for target in result["not_searched"]:
        print(f"Warning: a purge target was not searched, and may have more rows. {target}")
    if unusable := counts["conflict"] + counts["unreadable"]:
        print(
            f"\n{counted(unusable, 'row')} cannot be used. Mend the file and send it again: no request is made twice."
        )
