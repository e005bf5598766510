"""Text for people and from them: counts in words, the reasons that they give, and cells for spreadsheets."""

from __future__ import annotations

import re

from airflow_provider_dgs.model.errors import InvalidError

_MAX_REASON = 1000
# A spreadsheet may also split a line at semicolons, and then takes no notice of the quotes around a line end.
_FORMULA = re.compile(r"""(^|[;\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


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
