"""Work out the ranges of a text index in which every spelling of some ids must lie, if it sorts by code point.

A spelling of an ASCII id follows the id up to some position. There it ends, or goes on with a space, a point, the other
case of a UUID's letter, or a character that is not ASCII, such as an invisible one. So each position gives a range or
two, and those are empty in a clean table. No such ranges exist for an address, which may stand behind any name.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator

from airflow_provider_dgs.records.bulk_values import UUID_TEXT

#: From the first text up to, and without, the second.
TextRange = tuple[str, str]
_LAST = "\U0010ffff"
#: From so many digits on, a number with ``.0`` after it may have been rounded, and then lies in no range of its id's.
_ROUNDED_DIGITS = 16


def ranges_of(ids: Collection[str], most: int) -> set[TextRange] | None:
    """Return ranges that have each spelling of some normal ids, and the rewritten numbers that fail a purge.

    None if an id has spellings that no ranges hold, or if they would be more than ``most``.
    """
    ranges = set(_rewritten())
    for one in ids:
        if not (one.isascii() and one.isprintable()) or (one.lstrip("-").isdigit() and len(one) >= _ROUNDED_DIGITS):
            return None
        ranges.update(_of_uuid(one) if UUID_TEXT.fullmatch(one) else _of_text(one))
        if len(ranges) > most:
            return None
    return ranges


def _starting(prefix: str) -> TextRange:
    return prefix, prefix + _LAST


def _not_ascii_after(prefix: str) -> TextRange:
    return prefix + "\x7f", prefix + _LAST


def _rewritten() -> Iterator[TextRange]:
    """Cover what begins with a space, a sign or a formula, and numbers like ``1,001`` and ``1.2E+11``."""
    yield from (("\x01", "!"), _not_ascii_after(""), _starting("-"), _starting("="))
    yield from (_starting(f"{digit}.") for digit in range(10))
    for number in range(1000):
        yield from ((f"{number}'", f"{number}-"), _not_ascii_after(str(number)))


def _of_text(text: str) -> Iterator[TextRange]:
    yield from ((text, f"{text}!"), _starting(f"{text}."))
    yield from (_not_ascii_after(text[:end]) for end in range(1, len(text) + 1))
    if text.isdigit() and len(text) > 3:  # as in 1.001 and 1 001
        yield from (_starting(text[: len(text) % 3 or 3] + mark) for mark in ". ")


def _of_uuid(uuid: str) -> Iterator[TextRange]:
    """Follow the UUID in each case, with and without dashes. Only a text of mixed case leaves those at a letter."""
    for text in {case(each) for each in (uuid, uuid.replace("-", "")) for case in (str.lower, str.upper)}:
        yield from _of_text(text)
        letters = [position for position, letter in enumerate(text) if letter.isalpha()]
        yield from (_starting(text[:position] + text[position].swapcase()) for position in letters[1:])
