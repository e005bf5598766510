"""The routes and the page that make an erasure request for each row of a spreadsheet."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Base64Bytes, BaseModel, Field

from airflow_provider_dgs.erasure.batches.batch import ErasureBatch
from airflow_provider_dgs.erasure.batches.columns import Choice, ColumnNames, SheetColumns
from airflow_provider_dgs.erasure.batches.rows import MAX_ROWS, State
from airflow_provider_dgs.formats.base import Options
from airflow_provider_dgs.formats.sheets import Sheet, sheet_text
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.printed_texts import GROUNDS, ROLES
from airflow_provider_dgs.model.requests import Terms, proposed_wait, waits_before
from airflow_provider_dgs.web import dag_runs
from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, kind_choices
from airflow_provider_dgs.web.visits import Officer, OfficerVisit

api = APIRouter(tags=["Requests"])
pages = APIRouter()

_LABEL = "The spreadsheet"
#: The preview's form sends the text again, and a body may have 1 MB.
_MAX_TEXT = 900_000
_MAX_COLUMNS = 200
_UNDECIDED, _KIND = "?", "kind:"


class SentBatch(Body):
    """A spreadsheet with a header, and on each row a reference, a due date and one person's identifiers."""

    text: str | None = Field(None, description="CSV or TSV.")
    file: Base64Bytes | None = Field(None, description="Instead of `text`: a CSV, TSV or .xlsx file, in Base64.")
    encoding: str | None = Field(None, description="That of `file`. By default UTF-8.")
    delimiter: str | None = None
    header_line: int | None = Field(None, ge=1)
    columns: dict[str, list[str]] | None = Field(
        None, description="Each kind's columns. By default, those that are named for a kind."
    )
    reference_column: str | None = None
    due_column: str | None = Field(None, description="An empty name says that there is none.")
    date_order: Literal["day-first", "month-first"] | None = None
    reason: str | None = None
    requested_by: str | None = None
    due: str | None = Field(None, description="YYYY-MM-DD, for the rows without a due date.")
    wait: str | None = Field(None, description="How long each request waits, such as 3d.")
    skip_unusable: bool = Field(False, description="Make the other requests although some rows cannot be used.")


class BatchRow(BaseModel):
    row: int = Field(description="As a spreadsheet numbers it.")
    state: State
    reference: str | None
    due: date | None
    items: int | None = Field(description="The tracked items that it reaches. Null if it is unreadable.")
    purge_rows: int | None
    request: str | None = Field(description="The request that was made for it, or that it repeats.")
    notes: list[str]


class BatchReport(BaseModel):
    columns: SheetColumns
    counts: dict[State, int]
    rows: list[BatchRow]
    not_searched: list[str] = Field(description="The purge targets that could not be searched, and why.")


def _read(visit: Officer, asked: SentBatch) -> tuple[Sheet, SheetColumns]:
    if (asked.text is None) == (asked.file is None):
        raise InvalidError("Give either text or a file. Nothing was changed.")
    known = ColumnNames.of(visit.ledger, Choice(asked.columns, asked.reference_column, asked.due_column))
    options = Options("csv", encoding=asked.encoding, delimiter=asked.delimiter, header_line=asked.header_line)
    text = sheet_text(asked.file, options, _LABEL, known.expects) if asked.file else (asked.text or "").lstrip("\ufeff")
    sheet = Sheet(text, options, _LABEL, known.expects)
    if not sheet.names:
        raise InvalidError(f"{_LABEL} is empty. Give a header, and a row for each person. Nothing was changed.")
    return sheet, known.columns(sheet.names, _LABEL)


def _searched(visit: Officer, asked: SentBatch, sheet: Sheet, columns: SheetColumns) -> ErasureBatch:
    terms = Terms.of(None, asked.reason, asked.requested_by, asked.due, asked.wait)
    batch = ErasureBatch(base.workspace(visit, base.ERASING.context), sheet, columns, terms, asked.date_order)
    visit.record_look("previewed", {"rows": [one for row in batch.rows for one in row.asked.hashes]})
    return batch


def _settled(visit: Officer, asked: SentBatch) -> ErasureBatch:
    sheet, columns = _read(visit, asked)
    lacks = {
        f"It is not certain whether {names(columns.doubtful)} identifies the people. Give columns.": columns.doubtful,
        "No column is named for a kind of subject, such as email. Give columns.": not columns.kinds,
        "No column is named Reference. Give reference_column.": not columns.reference,
        f"{names(columns.maybe_due)} may have the due dates. Give due_column.": columns.maybe_due,
    }
    if problem := next(filter(lacks.get, lacks), None):
        raise InvalidError(f"{problem} Nothing was changed.")
    return _searched(visit, asked, sheet, columns)


def _make(visit: Officer, batch: ErasureBatch, *, skip_unusable: bool) -> None:
    try:
        batch.make(visit.name, skip_unusable=skip_unusable)
    finally:
        if any(row.state == "made" for row in batch.rows):
            dag_runs.wake_maintenance(visit.user)


@api.post("/requests/batch/preview")
def preview_batch(visit: OfficerVisit, asked: SentBatch) -> BatchReport:
    """What each row matches, and whether it would get a request. Nothing is changed, but the look-up is recorded."""
    return BatchReport(**_settled(visit, asked).report())


@api.post("/requests/batch")
def create_batch(visit: OfficerVisit, asked: SentBatch) -> BatchReport:
    """Make a request for each new row. Sending a batch again makes only the requests that are missing."""
    _make(visit, batch := _settled(visit, asked), skip_unusable=asked.skip_unusable)
    return BatchReport(**batch.report())


@dataclass
class Upload:
    form: defaultdict[str, str]
    file: bytes | None


async def _upload(request: Request) -> Upload:
    async with request.form(max_files=1, max_fields=_MAX_COLUMNS + 20) as sent:
        files = [await each.read() for each in sent.values() if not isinstance(each, str) and each.filename]
        texts = {name: each for name, each in sent.items() if isinstance(each, str)}
    return Upload(defaultdict(str, texts), files[0] if files else None)


def _form(visit: Officer, form: defaultdict[str, str], **values: Any) -> Response:
    return page(visit.request, "batch_form", form=form, roles=ROLES, grounds=GROUNDS, most=MAX_ROWS, **values)


@pages.get("/requests/batch")
def show_form(visit: OfficerVisit) -> Response:
    return _form(visit, base.blank())


@pages.post("/requests/batch")
def take_step(visit: OfficerVisit, sent: Annotated[Upload, Depends(_upload)]) -> Response:
    """Show the columns and the rows, or make the requests if the rows are still as they were shown."""
    if sent.form["step"] == "edit":
        return _form(visit, sent.form)
    try:
        return _preview_or_make(visit, sent)
    except InvalidError as error:
        return _form(visit, sent.form, **base.refused(InvalidError(_for_page(str(error)))))


def _for_page(message: str) -> str:
    """Replace advice to set an argument, which the form does not have."""
    cause = message.partition(". ")[0]
    if "encoding=" in message:
        return f"{cause}. Choose the file again with its encoding, or save it as .xlsx or as CSV UTF-8."
    if re.search(r"\b(format|delimiter|header_line)=", message):
        return f"{cause}. Check that it has one header above its rows, and save it as .xlsx or copy its cells."
    return message


def _asked(sent: Upload) -> SentBatch:
    form = sent.form
    if sent.file is None and not form["text"].strip():
        raise InvalidError("Choose a file, or paste the rows, with their header.")
    if form["requested_by"] not in ("", *ROLES):
        raise InvalidError("Choose who asked from the list.")
    given: dict[str, Any] = {n: form[n] or None for n in ("encoding", "date_order", "reason", "requested_by", "wait")}
    return SentBatch.model_construct(text=form["text"] if sent.file is None else None, file=sent.file, **given)


def _meanings(sheet: Sheet, columns: SheetColumns, form: defaultdict[str, str]) -> dict[str, str]:
    """Give each column's choice in the form: what the officer chose, or else what its name says."""
    by_name = dict.fromkeys([*columns.doubtful, *columns.maybe_due], _UNDECIDED)
    by_name |= {name: _KIND + kind for name, kind in columns.kinds.items()}
    by_name |= {columns.reference or "": "reference", columns.due or "": "due"}
    return {name: form.get(f"column_{n}", by_name.get(name, "")) for n, name in enumerate(sheet.names)}


def _chosen(meanings: dict[str, str], kinds: list[str]) -> SheetColumns | str:
    """Give the columns, or say what is yet to be chosen."""
    references, dues = ([name for name in meanings if meanings[name] == each] for each in ("reference", "due"))
    own = {name: kind for name in meanings for kind in kinds if meanings[name] == _KIND + kind}
    if undecided := [name for name in meanings if meanings[name] == _UNDECIDED]:
        return f"Say what {names(undecided)} is. Its name leaves that in doubt, and nothing is guessed."
    if not own:
        return "Say which column identifies the people."
    if len(references) != 1 or len(dues) > 1:
        return "Choose one column for the reference, and no more than one for the due date."
    return SheetColumns(
        own, references[0], dues[0] if dues else None, [name for name in meanings if not meanings[name]]
    )


def _preview_or_make(visit: Officer, sent: Upload) -> Response:
    form, asked, kinds = sent.form, _asked(sent), kind_choices(visit)
    sheet, named = _read(visit, asked)
    if len(sheet.text.encode()) > _MAX_TEXT or len(sheet.names) > _MAX_COLUMNS:
        raise InvalidError(
            f"{_LABEL} has more than 900 KB of text or {_MAX_COLUMNS} columns. Take out the columns that are not "
            "needed, or split it."
        )
    meanings, first = _meanings(sheet, named, form), next(sheet.rows(), None)
    form["text"] = sheet.text
    shown: dict[str, Any] = {"form": form, "meanings": meanings, "kinds": kinds}
    shown["samples"] = dict(zip(sheet.names, first.cells if first else (), strict=False))
    if isinstance(columns := _chosen(meanings, kinds), str):
        return page(visit.request, "batch_preview", batch=None, question=columns, **shown)
    batch = _searched(visit, asked, sheet, columns)
    shown |= {"batch": batch} | _waiting(batch, form)
    mark = _mark(batch)
    if form["step"] == "make" and form["confirmed"] == mark:
        _make(visit, batch, skip_unusable=True)
        return page(visit.request, "batch_made", report=batch.report(), **shown)
    if form["step"] == "make":
        shown["problem"] = "The rows are no longer as they were shown, so nothing was done now. Read them again."
    return page(visit.request, "batch_preview", report=batch.report(), mark=mark, **shown)


def _waiting(batch: ErasureBatch, form: defaultdict[str, str]) -> dict[str, Any]:
    """Give the waits to offer. Until the officer chooses, rows that cannot return get the proposed one."""
    dues = [batch.due(row) for row in batch.new]
    may_lose = any(row.purge_rows for row in batch.new) or bool(batch.not_searched)
    repeats = [batch.due(row) for row in batch.rows if row.state == "duplicate" and not row.request]
    if not form["wait"] and dues and may_lose and (proposed := proposed_wait(min(dues + repeats), batch.now)):
        form["wait"] = proposed
        batch.wait(Terms.of(None, None, None, None, proposed))
    waits = waits_before(max(dues), batch.now) if dues else {}
    if form["wait"] not in ("", "none"):
        waits.setdefault(form["wait"], form["wait"])
    return {"waits": waits, "may_lose": may_lose}


def _mark(batch: ErasureBatch) -> str:
    """Stand for what the officer agrees to: who gets a request, on which terms, and whether anything matches."""
    rows = [
        (row.terms.reference, row.terms.due, sorted(row.asked.hashes), bool(row.items), bool(row.purge_rows))
        for row in batch.new
    ]
    return hashlib.sha256(repr(rows).encode()).hexdigest()
