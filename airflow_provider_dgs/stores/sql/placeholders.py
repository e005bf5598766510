"""Find the ``:name`` and ``%(name)s`` placeholders in users' SQL, outside its strings and comments."""

from __future__ import annotations

import re
from dataclasses import dataclass

_STRING = r"'(?:[^']|'')*'"
_ESCAPED_STRING = r"'(?:[^'\\]|\\.|'')*'"
_REST = r"""
    | "[^"]*" | `[^`]*` | --[^\n]* | /\*.*?\*/ | \$(?P<tag>(?:[A-Za-z_]\w*)?)\$.*?\$(?P=tag)\$ | ::+
    | (?<![\w\]]):(?P<colon>[^\W\d]\w*) | %\((?P<percent>\w+)\)s
    | (?P<end>;) (?=(?:[\s;]|--[^\n]*(?![^\n]))*$)
"""
_STANDARD = re.compile(rf"\b[Ee]{_ESCAPED_STRING} | {_STRING} {_REST}", re.VERBOSE | re.DOTALL)
_BACKSLASHED = re.compile(rf"{_ESCAPED_STRING} {_REST}", re.VERBOSE | re.DOTALL)


@dataclass(frozen=True)
class Sql:
    #: For ``sqlalchemy.text``: the only unescaped colons are those of the placeholders.
    text: str
    #: For a parser: NULL stands for each placeholder.
    plain: str
    names: tuple[str, ...]


def scan(sql: str, *, backslashes: bool) -> Sql:
    """A closing semicolon is dropped, so that the SQL can be nested. ``backslashes`` is MySQL's rule for strings."""
    text, plain, position = [], [], 0
    found: dict[str, None] = {}
    for match in (_BACKSLASHED if backslashes else _STANDARD).finditer(sql):
        name = match["colon"] or match["percent"]
        if name or match["end"]:
            before, position = sql[position : match.start()], match.end()
            text.append(before.replace(":", "\\:") + (f" :{name} " if name else ""))
            plain.append(before + (" NULL " if name else ""))
            if name:
                found[name] = None
    rest = sql[position:]
    return Sql("".join(text) + rest.replace(":", "\\:"), "".join(plain) + rest, tuple(found))
