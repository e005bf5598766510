"""Read a batch's rows. A row that cannot be read says why, without its values, and does not stop the others."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal

from airflow_provider_dgs.erasure.batches.columns import SheetColumns
from airflow_provider_dgs.erasure.batches.dates import DateColumn
from airflow_provider_dgs.erasure.subject_lists import doubt_about_cell, is_total
from airflow_provider_dgs.formats.sheets import Sheet
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.model.subjects import is_placeholder, normal_value, visible

MAX_ROWS = 1000
_MAX_IDENTIFIER = 1000
_REWRITTEN_NUMBER = re.compile(r"\d([.,]\d+)?[Ee]\+\d+|\d+\.0")
#: A ``new`` row is ``made`` once it has its request. A ``duplicate`` needs none. The other two need mending.
State = Literal["new", "made", "duplicate", "conflict", "unreadable"]


@dataclass
class Row:
    """One row of a batch, and what is known of it so far."""

    number: int
    state: State = "new"
    terms: Terms = field(default_factory=Terms)
    subjects: dict[str, list[str]] = field(default_factory=dict, repr=False)
    asked: NamedSubjects = field(default_factory=NamedSubjects, repr=False)
    notes: list[str] = field(default_factory=list)
    #: The request that was made for it, or that it repeats.
    request: str | None = None
    #: How many tracked items and rows of purge targets its identifiers lead to. None if it was not searched for.
    items: int | None = None
    purge_rows: int | None = None

    @property
    def is_unusable(self) -> bool:
        return self.state in ("conflict", "unreadable")

    def set_aside(self, state: State, why: object, request: str | None = None) -> None:
        self.state, self.request = state, request
        self.notes.insert(0, str(why).replace(" Nothing was changed.", ""))


def read_rows(ledger: Ledger, sheet: Sheet, columns: SheetColumns, terms: Terms, date_order: str | None) -> list[Row]:
    """Read each row's subjects, reference and due date.

    :param terms: Those of every row. Their due date serves for the rows that have none.
    """
    lines = list(islice(sheet.rows(), MAX_ROWS + 1))
    if len(lines) > MAX_ROWS:
        raise InvalidError(f"{sheet.label} has more than {MAX_ROWS:,} rows. Split it. Nothing was changed.")
    if not lines:
        raise InvalidError(f"{sheet.label} has no rows below its header. Nothing was changed.")
    whole = {n: dict(zip(sheet.names, cells, strict=True)) for n, cells in lines if len(cells) == len(sheet.names)}
    dates = DateColumn((cells.get(columns.due or "", "") for cells in whole.values()), date_order)
    rows = [Row(number) for number, _ in lines]
    for row, (_, cells) in zip(rows, lines, strict=True):
        try:
            if row.number not in whole:
                raise InvalidError(
                    f"It has {len(cells):,} cells, but the header has {len(sheet.names):,}, so they may be in the "
                    "wrong columns. Mend the row, or take it out."
                )
            named = whole[row.number]
            if is_total(cells if row is rows[-1] else (named[name] for name in named if name not in columns.ignored)):
                raise InvalidError("It looks like a total. Take it out.")
            row.subjects = _subjects(named, columns)
            for name, kind in columns.kinds.items():
                if visible(named[name]) and not normal_value(kind, named[name]):
                    row.notes.append(f"Its {name!r} is skipped, as a placeholder such as n/a or #REF!.")
            own = replace(terms, reference=_reference(named[columns.reference or ""]), wait=None)
            # Only now is the reference known to have no subject, so that it may be shown.
            row.asked, row.terms = ledger.requests.asked_for(row.subjects, replace(own, due=None)), own
            if not is_placeholder(due := visible(named.get(columns.due or "", ""))):
                row.terms = replace(own, due=None)
                row.terms = replace(own, due=Terms.of(None, None, None, dates.read(due)).due)
            elif columns.due:
                row.notes.append("It has no due date, so it gets the default.")
        except InvalidError as error:
            row.set_aside("unreadable", error)
    return rows


def _subjects(cells: dict[str, str], columns: SheetColumns) -> dict[str, list[str]]:
    found = defaultdict(list)
    for name, kind in columns.kinds.items():
        if len(cells[name]) > _MAX_IDENTIFIER:
            raise InvalidError(f"Its {name!r} has more than {_MAX_IDENTIFIER:,} characters. Give one identifier.")
        if doubt := doubt_about_cell(kind, cells[name]):
            raise InvalidError(f"Its {name!r} {doubt}.")
        if normal_value(kind, cells[name]):
            found[kind].append(cells[name])
    if not found:
        raise InvalidError("It has no identifier, or only a placeholder such as n/a. Fill one in, or take the row out.")
    return dict(found)


def _reference(cell: str) -> str | None:
    if is_placeholder(text := visible(cell)):
        raise InvalidError("It has no reference. Give it one of its own.")
    if _REWRITTEN_NUMBER.fullmatch(text):
        raise InvalidError("Its reference looks like a number that a spreadsheet rewrote. Format the column as text.")
    if "@" in text:
        raise InvalidError("Its reference looks like an address. A reference is kept for ever, so it must name nobody.")
    return Terms.of(text, None, None, None).reference
