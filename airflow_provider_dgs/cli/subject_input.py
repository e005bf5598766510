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


def parse(text: str, where: str) -> tuple[str, str]:
    if len(text) > _MAX_LINE:
        raise InvalidError(f"{where} is longer than {_MAX_LINE} characters. Nothing was erased.")
    kind, equals, value = _unquoted(text).partition("=")
    if not equals or not (value := _unquoted(value)):
        raise InvalidError(f"{where} is not KIND=VALUE, such as email=kit@example.test. Nothing was erased.")
    try:
        kind = normal_kind(kind)
    except InvalidError as error:
        raise InvalidError(f"{where}: {error} Nothing was erased.") from None
    if (
        not value.replace("\xa0", " ").isprintable()
        or value[-1] in ",;"
        or (kind == "email" and re.search("[,; ]", value))
    ):
        raise InvalidError(
            f"{where} has a separator or an invisible character in its value. Give one subject at a time, with "
            "nothing after it. Nothing was erased."
        )
    return kind, value


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] + text[-1] in _QUOTES else text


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
