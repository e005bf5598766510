"""Tell a text file's encoding.

Every rule here looks at the first bytes or at single lines, and holds for all lines. So what is left of a file after
rows were dropped is always read as it was before.
"""

from __future__ import annotations

import codecs
import re

from airflow_provider_dgs.model.errors import InvalidError

UTF8 = "utf-8"
WESTERN = "cp1252"

# The mark of UTF-32-LE starts with that of UTF-16-LE.
_MARKS = {codec: "\ufeff".encode(codec) for codec in (UTF8, "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")}
_WIDE = {"utf-32-le": rb"[^\0]\0\0\0", "utf-32-be": rb"\0\0\0[^\0]", "utf-16-le": rb"[^\0]\0", "utf-16-be": rb"\0[^\0]"}
#: Python's codecs that write a mark by themselves.
_MARKING = {"utf-8-sig": UTF8, "utf-16": "utf-16-le", "utf-32": "utf-32-le"}

_UTF8_CHARACTER = rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}"
_UNASSIGNED = rb"[\x81\x8d\x8f\x90\x9d]"
_OTHER_SCRIPT = rb"[\xa1-\xff]{4}"
_DOS_OR_MAC_LETTER = rb"[\x82-\x84\x86-\x8c\x8e\x94\x9f](?<=[A-Za-z].)[a-z]"
# The look-ahead lets the search skip ASCII quickly.
_NOT_WESTERN = re.compile(
    rb"(?=[\x80-\xff])(?:(%s)|%s|%s|%s)" % (_UTF8_CHARACTER, _UNASSIGNED, _OTHER_SCRIPT, _DOS_OR_MAC_LETTER)
)

MIXED = "the file mixes UTF-8 with another encoding. Save all of it in one, or set encoding="
UNKNOWN = "the text is neither UTF-8 nor plainly Windows-1252. Set encoding=, such as 'cp1251' or 'shift_jis'"


def from_start(head: bytes, stated: str | None, label: str) -> tuple[str | None, bytes]:
    """The codec, if the first bytes or the user settle it, and the byte order mark that the file has or is to get."""
    named = _checked(stated, label) if stated else None
    for codec, mark in _MARKS.items():
        if head.startswith(mark):
            return codec, mark
    wide = next((codec for codec, pattern in _WIDE.items() if re.match(pattern, head)), None)
    if named is None or (wide and wide.startswith(named)):
        return wide, b""
    if named in _MARKING:
        return _MARKING[named], b"" if head else _MARKS[_MARKING[named]]
    return named, b""


def _checked(name: str, label: str) -> str:
    try:
        "a".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise InvalidError(f"encoding={name!r} for {label} is no text encoding. Use one such as 'cp1252'.") from None


def doubt_western(data: bytes) -> tuple[int, str] | None:
    """Where, and why, lines should not be taken for Windows-1252 unless the user says so."""
    found = None if data.isascii() else _NOT_WESTERN.search(data)
    return (found.start(), MIXED if found[1] else UNKNOWN) if found else None
