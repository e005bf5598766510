"""Read a column of due dates. A wrong guess would move a legal deadline by months, so none is made."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import visible

_DAY_FIRST, _MONTH_FIRST = _ORDERS = ("day-first", "month-first")
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(r"(t|,? (at )?)\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt|[+-]\d\d(:?\d\d)?)?$")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ] ?(\d\d?)[-/. ] ?(\d\d?)\.?|(20\d\d)(\d\d)(\d\d)", re.ASCII)
#: With dashes and a year of two digits, the year may as well be the first number.
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|(?<!-)\d\d)", re.ASCII)
_DAY, _NAME, _YEAR = r"(?P<day>\d\d?)(st|nd|rd|th)?", r"(?P<month>[a-z]{3,9})", r"(?P<year>\d{4}|\d\d)"
_NAMED = [
    re.compile(r"[-/., ]*(?:of )?".join(first) + r"(?:[-/., ]+|(?<=[a-z]))" + last, re.ASCII)
    for *first, last in ((_DAY, _NAME, _YEAR), (_NAME, _DAY, _YEAR), (r"(?P<year>\d{4})", _NAME, _DAY))
]


class DateColumn:
    """Reads each of a column's texts in the light of the others.

    :param order: "day-first" or "month-first", if the user has said it.
    """

    def __init__(self, texts: Iterable[str], order: str | None = None) -> None:
        if order not in (None, *_ORDERS):
            raise InvalidError(f"The order of dates is {_DAY_FIRST} or {_MONTH_FIRST}. Nothing was changed.")
        self._stated = order
        #: By whether they have dots, the orders that dates show. Those with dots come from another locale than others.
        self._shown: dict[bool, set[str]] = {True: set(), False: set()}
        for text in texts:
            if len(found := _readings(text)) == 1:
                self._shown[_has_dots(text)].update(found)

    def read(self, text: str) -> date:
        if not (found := _readings(text)):
            if re.fullmatch(r"\d{5}([.,]\d+)?", text.strip()):
                raise InvalidError("The due date is a spreadsheet's number for a day. Format the column as dates.")
            raise InvalidError("The due date is no date, or lacks its day or year. Write it as 2027-04-30.")
        if self._stated and self._stated not in found:
            raise InvalidError(f"The due date cannot be read {self._stated}. Write it as 2027-04-30.")
        if len(set(found.values())) == 1:
            return next(iter(found.values()))
        orders = {self._stated} if self._stated else self._shown[_has_dots(text)]
        if len(orders) == 1:
            return found[next(iter(orders))]
        if not orders and _has_dots(text):  # no locale writes month.day.year
            return found[_DAY_FIRST]
        others = "the other dates have both orders" if orders else "no other date settles it"
        raise InvalidError(
            f"The due date may have the day or the month first, and {others}. Give the order of dates, or write "
            "it as 2027-04-30."
        )


def _tidy(text: str) -> str:
    return _WEEKDAY.sub("", " ".join(visible(text).lower().split()))


def _has_dots(text: str) -> bool:
    return _TIME.sub("", _tidy(text)[:100]).count(".") == 2


def _readings(text: str) -> dict[str, date]:
    """The date that a text is in each order in which it is one."""
    text, parts = _TIME.sub("", _tidy(text)[:100]), {}
    if found := _YEAR_FIRST.fullmatch(text):
        parts = dict.fromkeys(_ORDERS, tuple(filter(None, found.groups())))
    elif found := _YEAR_LAST.fullmatch(text):
        parts = {_DAY_FIRST: found.group(4, 3, 1), _MONTH_FIRST: found.group(4, 1, 3)}
    elif found := next(filter(None, (each.fullmatch(text) for each in _NAMED)), None):
        month = next((n for n, name in enumerate(_MONTHS.split(), 1) if name.startswith(found["month"])), 0)
        parts = dict.fromkeys(_ORDERS, (found["year"], str(month), found["day"]))
    readings = {}
    for order, (year, *rest) in parts.items():
        with suppress(ValueError):
            readings[order] = date(int(year) + (2000 if len(year) == 2 else 0), *map(int, rest))
    return readings
