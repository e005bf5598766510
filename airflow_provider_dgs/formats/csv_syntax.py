"""CSV's grammar: RFC 4180 with any delimiter and line end. A quote inside an unquoted field is a plain character."""

from __future__ import annotations

import re
import sys
from functools import lru_cache

from airflow_provider_dgs.formats.text_streams import line_end, split_lines

#: The delimiters that are found without being named.
USUAL = ",;\t|"
#: Old DOS programs end a file with the last of these.
_SPACE = " \t\xa0\x1a"
# Giving characters back never leads to a match. Where Python can be told so, failing is much quicker.
_ALL = "*+" if sys.version_info >= (3, 11) else "*"
_QUOTED = rf'"[^"]{_ALL}(?:""[^"]{_ALL})*"(?!")'


class Syntax:
    """Splits text into records and fields.

    :param delimiters: One character or, while it is not known which, all that it may be.
    :param spaced: A space after a delimiter belongs to it.
    """

    def __init__(self, delimiters: str, spaced: bool = False) -> None:
        self.delimiters = delimiters
        self.spaced = spaced
        marks = re.escape(delimiters)
        start = rf"(?:(?<![^{marks}\r\n])|(?<=[{marks}] ))" if spaced else rf"(?<![^{marks}\r\n])"
        quoted = rf"{start}{_QUOTED}(?![^{marks}\r\n])"
        # No text matches in two ways, so matching takes linear time even when it fails.
        fields = rf'[^"\r\n]{_ALL}(?:(?:{quoted}|(?!{start})")[^"\r\n]{_ALL})*'
        record = rf"(?!\Z){fields}(?:\r\n|\n|\r|\Z)"
        self.record = re.compile(record).match
        self.is_blank = re.compile(rf'(?:[{marks}{_SPACE}]|""(?!"))*[\r\n]*\Z').match
        self._records = re.compile(rf"({record})|[\s\S]+").findall
        self._fields = re.compile(fields).match
        self._quoted = re.compile(quoted)
        self._field = re.compile(rf"({_QUOTED}|[^{marks}]*)[{marks}]{' ?' * spaced}").findall
        self._needs_quotes = re.compile(rf'[{marks}"\r\n]|\A[{_SPACE}]|[{_SPACE}]\Z').search

    def split(self, text: str) -> tuple[list[str], str]:
        """The records that whole lines start with, and the rest, which has a quote that is still open or is wrong."""
        if '"' not in text:
            return split_lines(text), ""
        records = self._records(text)
        if records[-1]:
            return records, ""
        return records[:-1], text[sum(map(len, records)) :]

    def is_open(self, text: str) -> bool:
        """Whether more lines could complete the record that ``text`` starts with, and that does not match."""
        good = self._fields(text)
        return good is not None and not re.compile(_QUOTED).match(text, good.end())

    def fields(self, record: str) -> list[str]:
        text = record.removesuffix(line_end(record))
        if '"' not in text and not self.spaced:
            return text.split(self.delimiters)
        found = self._field(text + self.delimiters)
        return [field[1:-1].replace('""', '"') if field.startswith('"') else field for field in found]

    def outline(self, record: str) -> str:
        """The record with one character in place of each quoted field, so that all delimiters left are real ones."""
        return self._quoted.sub(lambda field: '"' if field[0][1:-1].strip() else "", record).rstrip("\r\n")

    def write(self, text: str, *, always_quote: bool = False) -> str:
        return '"' + text.replace('"', '""') + '"' if always_quote or self._needs_quotes(text) else text


syntax_of = lru_cache(maxsize=32)(Syntax)
