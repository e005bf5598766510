"""Read subjects from flags, lists and CSV files. A misread one would erase nobody, so doubt is an error."""

from __future__ import annotations

import io
import re
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator

from airflow_provider_dgs.cli import file_input, text_input
from airflow_provider_dgs.erasure.requests import lists
from airflow_provider_dgs.erasure.requests.typed import parse
from airflow_provider_dgs.formats.base import Options
from airflow_provider_dgs.model.documents import decode
from airflow_provider_dgs.model.errors import InvalidError

_MAX_BYTES = 64 * 2**20


def gathered(arguments: Namespace, *, stdin: bool) -> dict[str, list[str]]:
    """The values that ``SUBJECT_FLAGS`` give, by kind. With ``stdin``, a pipe serves if they give no subject."""
    given = [parse(text, f"--subject number {n}") for n, text in enumerate(arguments.subject or (), 1)]
    is_piped = stdin and not given and sys.stdin is not None and not sys.stdin.isatty()
    files = arguments.file or (["-"] if is_piped else [])
    if arguments.column and not files:
        raise InvalidError("--column names a column of a CSV file. Give that with --file. Nothing was changed.")
    for file in files:
        given += _from_file(file, arguments)
    subjects = defaultdict(list)
    for kind, value in given:
        subjects[kind].append(value)
    return dict(subjects)


def _from_file(name: str, arguments: Namespace) -> Iterator[tuple[str, str]]:
    """In a list, blank lines and those that start with # are skipped."""
    data, where = text_input.read_bytes(name, _MAX_BYTES), text_input.label(name)
    text, unreadable = "", None
    try:
        text = decode(data, where)
    except InvalidError as error:  # a CSV file may be in another encoding
        unreadable = error
    lines = enumerate((line.strip("\ufeff\x1a").strip() for line in re.split(r"\r\n|\r|\n", text)), 1)
    filled = [(number, line) for number, line in lines if line and not line.startswith("#")]
    is_list = bool(filled and re.match(r'"?(?!sep=)[^\W\d][\w.\- ]*=', filled[0][1], re.IGNORECASE))
    if arguments.column or (name.lower().endswith((".csv", ".tsv")) and not is_list):
        yield from _from_csv(data, where, arguments)
    elif unreadable:
        raise InvalidError(f"{unreadable} Nothing was changed.")
    else:
        yield from (parse(line, f"Line {number} of {where}", in_file=True) for number, line in filled)


def _from_csv(data: bytes, where: str, arguments: Namespace) -> Iterator[tuple[str, str]]:
    columns = defaultdict(list)
    for kind, has_name, name in (text.partition("=") for text in arguments.column or ()):
        columns[kind].append((name if has_name else kind).strip())
    if arguments.header_line is not None and arguments.header_line < 1:
        raise InvalidError("--header-line is counted from 1.")
    options = Options("csv", False, arguments.encoding, arguments.delimiter, arguments.header_line)
    with file_input.errors_with_flags():
        subjects = columns or _named_columns(arguments.conn_id, data, options, where)
        found = lists.from_csv(io.BytesIO(data), options, where, subjects)
    return ((kind, value) for kind, values in found.items() for value in values)


def _named_columns(conn_id: str, data: bytes, options: Options, where: str) -> dict[str, str]:
    from airflow_provider_dgs.hooks import DgsHook

    return lists.named_columns(DgsHook(conn_id)._ledger, io.BytesIO(data), options, where)
