"""Read ``KIND=VALUE`` subjects from flags and files. A misread one would erase nobody, so doubt is an error."""

from __future__ import annotations

import codecs
import re
import sys
from collections.abc import Iterator

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import normal_kind

_MAX_BYTES = 64 * 2**20
_MAX_LINE = 4096
_MARKS = [(codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16")]
_QUOTES = ('""', "''", "\u201c\u201d", "\u2018\u2019")
_EMAIL = re.compile(r"""(?![<(\["'=])[^\s,;:<>@]+@[^\s,;:<>@()\[\]"'|#=]+(?<!\.)""")
# A list, a second subject, a comment, half a pair of quotes, or a number as a spreadsheet rewrites it.
_DOUBTFUL = re.compile(
    r"""[,;|"\u201c\u201d]|^['=\u2018]|\s\w+=|\s(#|//|--)|^\d+(\.0+|(\.\d+)?E\+\d+)$|^\d+(\s+\d+)+$"""
)


def parse(text: str, where: str) -> tuple[str, str]:
    """Quotes around the value say that it is meant exactly so."""
    try:
        return _parse(text)
    except InvalidError as error:
        raise InvalidError(f"{where}: {error} Nothing was erased.") from None


def _parse(text: str) -> tuple[str, str]:
    if len(text) > _MAX_LINE:
        raise InvalidError(f"It is longer than {_MAX_LINE} characters. Give one subject at a time.")
    kind, _, written = _unquoted(text).partition("=")
    if not (value := _unquoted(written)) or not re.match(r"\s*[^\W\d]", kind):
        raise InvalidError("It is not KIND=VALUE, such as email=kit@example.test.")
    kind = normal_kind(kind)
    if not value.replace("\xa0", " ").isprintable():
        raise InvalidError("Its value has a tab or an invisible character. Give one subject, with nothing after it.")
    if value == written.strip() and (not _EMAIL.fullmatch(value) if kind == "email" else _DOUBTFUL.search(value)):
        raise InvalidError(
            f"Its value does not look like one plain {'address' if kind == 'email' else 'identifier'}. Give one "
            f"""subject, with nothing around it. If the data has it exactly so, quote it: {kind}="VALUE"."""
        )
    return kind, value


def _unquoted(text: str) -> str:
    """A quote inside is doubled, as in CSV. Otherwise the outer two are no pair: ``"1","2"``."""
    text = text.strip()
    if len(text) < 2 or text[0] + text[-1] not in _QUOTES or text[-1] in text[1:-1].replace(text[-1] * 2, ""):
        return text
    return text[1:-1].replace(text[-1] * 2, text[-1]).strip()


def from_file(name: str) -> Iterator[tuple[str, str]]:
    """``-`` is standard input. Blank lines and those that start with # are skipped."""
    where = "standard input" if name == "-" else name
    for number, line in enumerate(re.split(r"\r\n|\r|\n", _text(name, where)), 1):
        if (line := line.strip("\ufeff\x1a").strip()) and not line.startswith("#"):
            yield parse(line, f"Line {number} of {where}")


def _text(name: str, where: str) -> str:
    try:
        if name == "-":
            data = sys.stdin.buffer.read(_MAX_BYTES + 1)
        else:
            with open(name, "rb") as file:
                data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise InvalidError(f"Cannot read {where}: {error.strerror}. Nothing was erased.") from None
    if len(data) > _MAX_BYTES:
        raise InvalidError(f"{where} is larger than {_MAX_BYTES // 2**20} MB. Split it. Nothing was erased.")
    try:
        text = data.decode(next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "utf-8"))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InvalidError(f"{where} is not UTF-8 text. Save it as UTF-8. Nothing was erased.")
    return text
