"""Find the rows of a batch that need no request, because an earlier row or request erases all that they name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import date

from airflow_provider_dgs.erasure.batches.matching import BatchSearch
from airflow_provider_dgs.erasure.batches.rows import Row
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.requests import AlreadyMade

#: Gives a row's due date, which may be the default.
_Due = Callable[[Row], date]


def token_of(ledger: Ledger, row: Row) -> str:
    """Give what makes a row's request the same whenever the row is sent."""
    text = " ".join([*sorted(one.hex() for one in row.asked.hashes), str(row.terms.reference).casefold()])
    return ledger.keyring.hashes("batch row", [text])[0]


def find_earlier_requests(ledger: Ledger, rows: Sequence[Row], due: _Due) -> set[str]:
    """Set aside the rows that were sent before, whose reference is in use, or whose subjects are all erased.

    Returns the ids of those of the rows' own requests that have since been withdrawn or lifted.
    """
    hashes, undone = {one for row in rows for one in row.asked.hashes}, set()
    with ledger.reading() as view:
        erased, waiting = view.requests.owners(hashes), view.waiting.for_subjects(hashes)
        for row, cautions in zip(rows, view.cautions.of_each([(row.asked, row.terms) for row in rows]), strict=True):
            owners = [{*erased.get(one, ()), *waiting.get(one, ())} for one in sorted(row.asked.hashes)]
            same = {request for each in cautions if each.kind == "reference" for request in each.requests}
            if own := _sent_before(view, row) or min(same.intersection(*owners), default=None):
                request = view.requests.named(own)
                if fate := "withdrawn" if request.withdrawn_at else "lifted" if request.lifted_at else None:
                    undone.add(own)
                    row.notes.append(f"That was {fate}. To erase the person after all, give the row a new reference.")
                elif row.terms.due and row.terms.due != request.due:
                    row.notes.append(f"That stays due on {request.due}.")
                row.set_aside("duplicate", "Its request was made before.", own)
            elif same:
                why = "An earlier request has this reference, but does not erase all that the row names."
                row.set_aside("conflict", f"{why} Give the row a new reference.", min(same))
            elif all(owners):
                is_erased = row.asked.hashes <= erased.keys()
                why = "has erased this person, or is doing so" if is_erased else "is waiting to erase this person"
                request = view.requests.named(min(owners[0]))
                if request.is_open and due(row) < request.due:
                    row.notes.append(f"That is due later, on {request.due}. See that it is done by this row's date.")
                row.set_aside("duplicate", f"An earlier request {why}.", request.id)
            else:
                row.notes += [each.text for each in cautions]
    return undone


def _sent_before(ledger: Ledger, row: Row) -> str | None:
    try:
        ledger.requests.refuse_repeat(token_of(ledger, row))
    except AlreadyMade as earlier:
        return earlier.request
    return None


def find_repeated_rows(search: BatchSearch, rows: Sequence[Row], undone: Collection[str], due: _Due) -> None:
    """Set aside the rows that repeat an earlier one, and all that share a reference but not a person.

    :param undone: Requests that were taken back. Another row for the same person must not erase them unnoticed.
    """
    by_reference = defaultdict(list)
    for row in rows:
        by_reference[str(row.terms.reference).casefold()].append(row)
    for first, *others in by_reference.values():
        # A request for only the first would close, and be certified, while the others' data is still there.
        is_repeat = all(row.asked.hashes <= search.reach(first) | first.asked.hashes for row in others)
        numbers = ", ".join(str(row.number) for row in [first, *others][:10])
        for row in (row for row in (others if is_repeat else [first, *others]) if row.state == "new"):
            if is_repeat:
                _set_aside_for(first, row, f"It repeats row {first.number}.", due)
            else:
                why = f"Rows {numbers} have one reference and different identifiers. Give each its own reference."
                row.set_aside("conflict", why)
    covered: dict[bytes, Row] = {}
    for row in rows:
        if row.state == "new" and row.asked.hashes <= covered.keys():
            first = covered[min(row.asked.hashes)]
            if first.request in undone:
                why = f"It is the same person as row {first.number}, whose request was taken back."
                row.set_aside("conflict", f"{why} To erase them after all, take that row out.")
                continue
            _set_aside_for(first, row, f"It is the same person as row {first.number}.", due)
        elif row.state == "new" or (row.state == "duplicate" and row.request):
            for one in search.reach(row):
                covered.setdefault(one, row)


def _set_aside_for(first: Row, row: Row, why: str, due: _Due) -> None:
    row.set_aside("duplicate", why)
    if due(row) < due(first):
        row.notes.append("That row is due later. To keep this due date, take that row out.")
