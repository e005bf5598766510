"""Preview a batch, and make its requests. Nothing of a batch is kept but those."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict, replace
from datetime import date
from typing import Any, get_args

from airflow_provider_dgs.erasure import requesting
from airflow_provider_dgs.erasure.batches.columns import SheetColumns
from airflow_provider_dgs.erasure.batches.duplicates import find_earlier_requests, find_repeated_rows, token_of
from airflow_provider_dgs.erasure.batches.matching import BatchSearch
from airflow_provider_dgs.erasure.batches.rows import Row, State, read_rows
from airflow_provider_dgs.formats.sheets import Sheet
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.requests import AlreadyMade, Terms
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.runtime.workspace import Workspace

_LISTED_ROWS = 20


class ErasureBatch:
    """A spreadsheet whose rows have been read, searched for and judged.

    :param columns: They must have a reference and an identifier.
    :param terms: Those of every row. Their due date serves for the rows that have none.
    """

    def __init__(
        self, work: Workspace, sheet: Sheet, columns: SheetColumns, terms: Terms, date_order: str | None
    ) -> None:
        self._work, self._label, self.columns = work, sheet.label, columns
        self.now = work.ledger.now()
        self.rows = read_rows(work.ledger, sheet, columns, terms, date_order)
        readable = self.new
        self._search = BatchSearch(work, readable)
        undone = find_earlier_requests(work.ledger, readable, self.due)
        for row in readable:
            self._search.count(row)
            if row.state == "new":
                self._search.judge(row)
        if terms.wait:  # first, so that no row is the duplicate of one that then gets no request
            self.wait(terms)
        find_repeated_rows(self._search, [row for row in readable if not row.is_unusable], undone, self.due)

    @property
    def new(self) -> list[Row]:
        return [row for row in self.rows if row.state == "new"]

    @property
    def not_searched(self) -> list[str]:
        """The purge targets that could not be searched, and why."""
        return [f"{each['resource']}: {each['error']}" for each in self._search.untracked.entries if each["error"]]

    def due(self, row: Row) -> date:
        return replace(row.terms, wait=None).due_from(self.now)

    def wait(self, terms: Terms) -> None:
        """Give the new rows the wait of some terms. One that is due too soon is set aside, not made without it."""
        for row in self.new:
            row.terms = replace(row.terms, wait=terms.wait)
            try:
                row.terms.due_from(self.now)
            except InvalidError as error:
                row.set_aside("conflict", error)

    def make(self, who: str, *, skip_unusable: bool) -> None:
        """Make a request for each new row. After an interruption, the same batch makes those that are missing."""
        if (unusable := [row for row in self.rows if row.is_unusable]) and not skip_unusable:
            listed = "".join(f"\n  Row {row.number}: {row.notes[0]}" for row in unusable[:_LISTED_ROWS])
            raise InvalidError(
                f"{counted(len(unusable), 'row')} of {self._label} cannot be used. Mend the file, or leave such rows "
                f"out with skip_unusable. The preview lists every row. Nothing was changed.{listed}"
            )
        self._work.ledger.requests.catch_up(self._work.actor)
        for row in self.new:
            self._make_request(row, who)

    @fault_point("batch.make_request")
    def _make_request(self, row: Row, who: str) -> None:
        once, evidence = token_of(self._work.ledger, row), self._search.asked.evidence
        try:
            made = requesting.make(self._work, row.subjects, row.terms, who, once=once, evidence=evidence)
            row.state, row.request = "made", made.id
        except AlreadyMade as earlier:
            row.set_aside("duplicate", "Its request was made at the same time by another.", earlier.request)

    def report(self) -> dict[str, Any]:
        """Tell of the columns and of each row, without any subject."""
        states = Counter(row.state for row in self.rows)
        return {
            "columns": asdict(self.columns),
            "counts": {state: states[state] for state in get_args(State)},
            "rows": [
                {
                    "row": row.number,
                    "state": row.state,
                    "reference": row.terms.reference,
                    "due": None if row.state == "unreadable" else self.due(row).isoformat(),
                    "items": row.items,
                    "purge_rows": row.purge_rows,
                    "request": row.request,
                    "notes": row.notes,
                }
                for row in self.rows
            ],
            "not_searched": self.not_searched,
        }
