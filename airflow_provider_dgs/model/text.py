"""Text for people and from them: counts in words, the reasons that they give, and cells for spreadsheets."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal

from airflow_provider_dgs.model.errors import InvalidError

_MAX_REASON = 1000
# A spreadsheet may also split a line at semicolons, and then takes no notice of the quotes around a line end.
_FORMULA = re.compile(r"""(^|[;\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def first_few(texts: Sequence[object], most: int, separator: str = ", ") -> str:
    """List the first few of some things for a sentence, and count the rest."""
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return separator.join(map(str, texts[:most])) + more


def first_lines(lines: Sequence[str], most: int) -> list[str]:
    """Keep the first few lines of a message, and add one that counts the rest."""
    return [*lines[:most], f"And {len(lines) - most:,} more."] if len(lines) > most else list(lines)


def figure(number: float, digits: int = 12) -> str:
    """Write a number with no exponent, unless it is extreme. A fraction gets the digits that tell it from a whole."""
    if isinstance(number, int):
        return f"{number:,}"
    if not 1e-12 <= abs(number) < 1e18:  # also zero, infinity and NaN
        return f"{number:.{digits}g}"
    if number.is_integer():
        return f"{int(number):,}"
    tries = (f"{number:.{count}g}" for count in range(digits, 18))
    return f"{Decimal(next(text for text in tries if not float(text).is_integer())):,f}"


def number_in(text: str) -> int | None:
    """Read an id or a count that someone has typed. None unless it is plain digits, few enough for a database."""
    return int(text) if text.isascii() and text.isdigit() and len(text) <= 18 else None


def shortened(text: str, most: int) -> str:
    """Cut the middle out of a long text. The end of a name or a traceback tells most."""
    return text if len(text) <= most else f"{text[: most // 2]}\u2026{text[len(text) - (most - 1) // 2 :]}"


def one_line(name: str, text: object, most: int) -> str:
    """Check what someone says about their own act. It is kept for ever, and shown in lists and reports."""
    if not (isinstance(text, str) and text.strip() and len(text) <= most and text.replace("\xa0", " ").isprintable()):
        raise InvalidError(f"{name!r} must be one line of 1 to {most:,} printable characters. Nothing was changed.")
    return text.strip()


def check_reason(reason: object) -> str:
    return one_line("reason", reason, _MAX_REASON)


def inert(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run as a formula."""
    return _FORMULA.sub(r"\1'", text)
