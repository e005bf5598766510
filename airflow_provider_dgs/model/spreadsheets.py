"""Keep text from being run as a formula by a spreadsheet that opens a CSV file."""

from __future__ import annotations

import re

# A spreadsheet may also split a line at semicolons, and then takes no notice of the quotes around a line end.
_FORMULA = re.compile(r"""(^|[;\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


def inert(text: str) -> str:
    """The text with an apostrophe before whatever a spreadsheet would take for a formula."""
    return _FORMULA.sub(r"\1'", text)
