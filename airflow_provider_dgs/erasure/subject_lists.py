"""Read whom to erase from a table, a file or typed text. A misread value would erase nobody, so doubt is an error."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import IO, Any

import pyarrow as pa

from airflow_provider_dgs.formats.base import Options
from airflow_provider_dgs.formats.choice import format_for
from airflow_provider_dgs.model.descriptions import Connections, Description
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.subjects import (
    QUOTED_ID,
    is_placeholder,
    normal_kind,
    normal_value,
    plain_text,
    visible,
)
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.runtime.named_fields import Subjects, kinds_and_fields
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read

NOBODY = (
    "There is nobody to look for: every value is empty or a placeholder, such as n/a or an email without @. "
    "Give at least one kind and value."
)
_MAX_SUBJECTS = 2_000_000
_EMAIL = re.compile(r"""(?![<(\["'=])[^\s,;:<>@]+@[^\s,;:<>@()\[\]"'|#=]+(?<!\.)""")
# Several numbers, or one as a spreadsheet rewrites or protects it.
_MANGLED = re.compile(r"\d+(\s*[,;|]\s*\d+)+|\d+(\.0+|([.,]\d+)?[Ee]\+\d+)|[1-9]\d{0,2}([\s.'\u2019]\d{3})+|[='].*")
_MANGLED_PHONE = re.compile(r"\d+(\.0|([.,]\d+)?[Ee]\+\d+)|[='].*|.*\d{4}\s*[,;|]\s*[+(]?\d.{6,}")
#: The label of a spreadsheet's last row, whose sum of ids would be someone else's id.
_TOTAL = re.compile(r"\s*(grand |sub-?)?(totals?|totaal|totalt|totale|sum|summe|summa|gesamt)\s*:?\s*", re.IGNORECASE)
_PLACEHOLDER = "n/a"
_ROWS = 10_000
#: By kind, the values as they were written, placeholders among them. The ledger may know an older spelling.
_ListedSubjects = dict[str, list[str]]
_MAX_LINE = 4096
_QUOTES = ('""', "''", "\u201c\u201d", "\u2018\u2019")
# A list, a second subject, a comment, half a pair of quotes, or a number as a spreadsheet rewrites it.
_DOUBTFUL = re.compile(
    r"""[,;|"\u201c\u201d]|^['=\u2018]|\s\w+=|\s(#|//|--)|^\d+(\.0+|(\.\d+)?E\+\d+)$|^\d+(\s+\d+)+$"""
)
_SPACED_PHONE = re.compile(r"(?=(\s*\d){1,15}$)[\d\s]+")


def from_source(connections: Connections, source: Description, subjects: Subjects) -> _ListedSubjects:
    """Read subjects from a store, without registering or staging its rows. What a database has is taken as it is."""
    pairs = kinds_and_fields(subjects)
    kind = registry.require(Read, source, "source")
    with kind.open_source(connections, source, [field for _, field in pairs]) as opened:
        return _gather(opened.fetch((), {}, _ROWS), pairs, str(opened.location), checked=opened.may_be_handmade)


def from_csv(stream: IO[bytes], options: Options, label: str, subjects: Subjects) -> _ListedSubjects:
    pairs = kinds_and_fields(subjects)
    tables = format_for(options, label).read(stream, [field for _, field in pairs], _ROWS)
    return _gather(tables, pairs, label, checked=True)


def _gather(tables: Iterable[pa.Table], pairs: list[tuple[str, str]], label: str, *, checked: bool) -> _ListedSubjects:
    found: dict[str, set[str]] = defaultdict(set)
    placeholders: _ListedSubjects = defaultdict(list)
    present, rows, last = set[str](), 0, list[Any]()
    for table in tables:
        present.update(table.column_names)
        for kind, field in (pair for pair in pairs if pair[1] in table.column_names):
            for row, cell in enumerate(to_values(table[field]), rows + 1):
                for value in cell if isinstance(cell, list) else [cell]:
                    if checked and (doubt := doubt_about_cell(kind, value)):
                        raise InvalidError(f"Row {row:,} of {label}: {field!r} {doubt}. Nothing was changed.")
                    if normal_value(kind, text := plain_text(kind, value)):
                        found[kind].add(text)
                    elif visible(text):
                        placeholders[kind].append(_PLACEHOLDER)
        rows += len(table)
        last = last_row(table) if checked and len(table) else last
        if sum(map(len, found.values())) > _MAX_SUBJECTS:
            raise InvalidError(f"{label} has more than {_MAX_SUBJECTS:,} subjects. Split it. Nothing was changed.")
    if is_total(last):
        raise InvalidError(f"Row {rows:,} of {label} looks like a total. Take it out. Nothing was changed.")
    if present and (missing := {field for _, field in pairs} - present):
        raise InvalidError(f"{label} has no field {names(sorted(missing))}. Correct the name. Nothing was changed.")
    return {kind: [*found[kind], *placeholders[kind]] for kind in [*found, *placeholders]}


def last_row(table: pa.Table) -> list[Any]:
    return [to_values(column[-1:])[0] for column in table.columns]


def is_total(cells: Iterable[Any]) -> bool:
    return any(isinstance(cell, str) and _TOTAL.fullmatch(cell) for cell in cells)


def _names_nobody(kind: str, text: str) -> bool:
    """Whether a trimmed text is a placeholder. An ``email`` without ``@`` is one, unless it has a domain."""
    return is_placeholder(text) or not (normal_value(kind, text) or re.search(r"\w\.[^\W\d]{2}", text))


def _is_one_line(text: str) -> bool:
    return all(letter.isprintable() or unicodedata.category(letter) == "Zs" for letter in text)


def doubt_about_cell(kind: str, value: Any) -> str | None:
    """Say what is wrong with a cell that a person may have typed or a spreadsheet rewritten, without its value."""
    if not (isinstance(value, str) and (text := visible(value))) or _names_nobody(kind, text):
        return None
    if not _is_one_line(text):
        return "has a tab, a line end or a control character. Take that out"
    if kind == "email":
        return (
            None if _EMAIL.fullmatch(text) else "does not look like one plain address. Give one, with nothing around it"
        )
    if re.match(QUOTED_ID, value):
        return "has quotes that are not the file's own. Take them out, or what stands before them"
    if "phone" not in kind and text.isdecimal() and not text.isascii():
        return "has digits other than 0 to 9. Give the identifier as the data has it"
    if (_MANGLED_PHONE if "phone" in kind else _MANGLED).fullmatch(text):
        return "looks like a list, or like a number that a spreadsheet rewrote. Give one identifier, as the data has it"
    return None


def parse_typed(text: str, where: str, *, in_file: bool = False) -> tuple[str, str]:
    """Split ``KIND=VALUE``. Quotes around the value say that it is meant exactly so.

    :param in_file: Pass an ``email`` such as "has none" as a placeholder. Typed by hand, it is more likely a mistake.
    """
    try:
        return _parse_typed(text, in_file)
    except InvalidError as error:
        raise InvalidError(f"{where}: {error} Nothing was changed.") from None


def _parse_typed(text: str, in_file: bool) -> tuple[str, str]:
    if len(text) > _MAX_LINE:
        raise InvalidError(f"It is longer than {_MAX_LINE} characters. Give one subject at a time.")
    kind, _, written = _unquoted(text).partition("=")
    if not (value := _unquoted(written)) or not re.match(r"\s*[^\W\d]", kind):
        raise InvalidError("It is not KIND=VALUE, such as email=kit@example.test. For a CSV file, give --column.")
    kind = normal_kind(kind)
    if not _is_one_line(shown := visible(value)):
        raise InvalidError("Its value has a tab or a control character. Give one subject, with nothing after it.")
    is_nobody = _names_nobody(kind, shown) if in_file else is_placeholder(shown)
    if value == written.strip() and not is_nobody and _is_doubtful(kind, shown):
        raise InvalidError(
            f"Its value does not look like one plain {'address' if kind == 'email' else 'identifier'}. Give one "
            f"""subject, with nothing around it. If the data has it exactly so, quote it: {kind}="VALUE"."""
        )
    return kind, value


def _is_doubtful(kind: str, text: str) -> bool:
    if kind == "email":
        return not _EMAIL.fullmatch(text)
    return bool(_DOUBTFUL.search(text)) and not (kind == "phone" and _SPACED_PHONE.fullmatch(text))


def _unquoted(text: str) -> str:
    """Take a pair of quotes off a text. A quote inside is doubled, as in CSV, or else they are no pair: ``"1","2"``."""
    text = text.strip()
    if len(text) < 2 or text[0] + text[-1] not in _QUOTES or text[-1] in text[1:-1].replace(text[-1] * 2, ""):
        return text
    return text[1:-1].replace(text[-1] * 2, text[-1]).strip()
