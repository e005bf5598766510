"""Read what commands are given: documents, files of rows, and lists of people. The name ``-`` is standard input."""

from __future__ import annotations

import io
import re
import shlex
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from airflow_provider_dgs.cli.command import Flags, LedgerCommand, optional, optional_number, repeatable
from airflow_provider_dgs.model import documents
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.text import counted

if TYPE_CHECKING:
    from airflow_provider_dgs.erasure.batches.columns import SheetColumns
    from airflow_provider_dgs.formats.base import Options
    from airflow_provider_dgs.formats.sheets import Sheet
    from airflow_provider_dgs.model.descriptions import Files

_MAX_LIST_BYTES = 64 * 2**20


def read_text(name: str, most: int) -> str:
    return documents.read_text(_file(name), most, _label(name))


def _file(name: str) -> documents.File:
    return sys.stdin.buffer if name == "-" else name


def _label(name: str) -> str:
    return "standard input" if name == "-" else name


@contextmanager
def errors_with_flags(*, on_encoding: str = "") -> Iterator[None]:
    """Reword errors that name an argument of ``Files``, such as ``encoding=``, so that they name its flag.

    :param on_encoding: A sentence to add to errors about the encoding.
    """
    try:
        yield
    except InvalidError as error:
        text = f"{error} {on_encoding}" if "encoding=" in str(error) else str(error)
        text = re.sub(r"\b(format|encoding|delimiter|header_line)=(\w?)", r"--\1 \2", text)
        text = text.replace("--header_line", "--header-line").replace("skip_unusable", "--skip-unusable")
        raise InvalidError(re.sub(r"(?<=\S) ([.,]?(?: |$))", r"\1", text)) from None


class TextFileFlags(Flags):
    """How to read a text file."""

    encoding = optional("--encoding", "NAME", "the file's encoding, such as cp1250 (default: UTF-8)")
    delimiter = optional("--delimiter", "CHARACTER", "the CSV's delimiter, where it cannot be told for certain")
    header_line = optional_number(
        "--header-line", "the line of the CSV's header, counted from 1, where it cannot be told for certain"
    )

    def options(self) -> dict[str, Any]:
        return {"encoding": self.encoding, "delimiter": self.delimiter, "header_line": self.header_line}


class DataFileFlags(Flags):
    """How to read files of rows."""

    format = optional(
        "--format",
        "NAME",
        "the format, where the suffix does not say it: csv, jsonl or parquet",
        ["csv", "jsonl", "parquet"],
    )
    text = TextFileFlags()

    def files(self, url: str) -> Files:
        from airflow_provider_dgs.model.descriptions import Files

        return Files(url, format=self.format, **self.text.options())


class SubjectSheet(NamedTuple):
    """A file with a header, and what its columns are."""

    label: str
    sheet: Sheet
    columns: SheetColumns

    def require_identifiers(self) -> None:
        if doubtful := self.columns.doubtful:
            sure, maybe = (
                " ".join(f"--column {shlex.quote(f'{kind}={name}')}" for name, kind in each.items())
                for each in (self.columns.kinds, doubtful)
            )
            raise InvalidError(
                f"It is not certain whether {names(doubtful)} in {self.label} identifies the people. Name every column "
                f"that does: {maybe} if so{f', and in any case {sure}' if sure else ''}. Nothing was changed."
            )
        if not self.columns.kinds:
            raise InvalidError(
                f"{self.label} does not start with a header that has a kind of subject which the ledger knows, such as "
                "email. Say which columns to use, as in --column email=Address. Nothing was changed."
            )


class SubjectFlags(Flags):
    """People, given one by one, in lists or in CSV files. A misread one would erase nobody, so doubt is an error."""

    typed = repeatable("--subject", "KIND=VALUE", "a person's identifier, such as email=kit@example.test")
    files = repeatable(
        "--file", "FILE", "a file of people: one KIND=VALUE on each line, or CSV or .xlsx; - is standard input"
    )
    columns = repeatable(
        "--column",
        "KIND=COLUMN",
        "a kind of identifier, and the file's column that has it (default: the columns that are named for kinds)",
    )
    text = TextFileFlags()

    @property
    def are_given(self) -> bool:
        return bool(self.typed or self.files)

    def read(self, command: LedgerCommand, *, or_pipe: bool = False) -> dict[str, list[str]]:
        """Return the subjects' values by kind. With ``or_pipe``, standard input serves if the flags give none."""
        given = typed_subjects(self.typed)
        files = self.named_files(or_pipe=or_pipe)
        if self.columns and not files:
            raise InvalidError("--column names a column of a CSV file. Give that with --file. Nothing was changed.")
        for file in files:
            given += self._from_sheet(sheet) if (sheet := self.sheet(command, file)) else self._from_list(command, file)
        return by_kind(given)

    def named_files(self, *, or_pipe: bool) -> list[str]:
        is_piped = or_pipe and not self.typed and sys.stdin is not None and not sys.stdin.isatty()
        return self.files or (["-"] if is_piped else [])

    def sheet(
        self, command: LedgerCommand, name: str, reference: str | None = None, due: str | None = None
    ) -> SubjectSheet | None:
        """Read a file's header, unless the file is a list. The last two arguments name columns."""
        from airflow_provider_dgs.erasure.batches.columns import Choice, ColumnNames, SheetColumns
        from airflow_provider_dgs.formats.csv_header import possible_names
        from airflow_provider_dgs.formats.sheets import Sheet, is_workbook, sheet_text

        choice = Choice(self._named_columns() or None, reference, due)
        data, where, options = _bytes(command, name), _label(name), self._options()

        @cache
        def known() -> ColumnNames:  # a list, or named columns, need no ledger
            return ColumnNames(choice) if self.columns else ColumnNames.of(command.access.ledger, choice)

        def expects(cell: str) -> bool:
            return known().expects(cell)

        with errors_with_flags(on_encoding="Nothing was changed."):
            text = sheet_text(data, options, where, expects)
            if not (self.columns or is_workbook(data)):
                if re.match(r'"?(?!sep=)[^\W\d][\w.\- ]*=', next(_filled_lines(text), (0, ""))[1], re.IGNORECASE):
                    return None
                cells = (cell for line in possible_names(text, "", 1) for cell in line)
                if not (name.lower().endswith((".csv", ".tsv")) or any(map(expects, cells))):
                    return None
            sheet = Sheet(text, options, where, expects)
            return SubjectSheet(where, sheet, known().columns(sheet.names, where) if sheet.names else SheetColumns())

    def _named_columns(self) -> dict[str, list[str]]:
        given = (text.partition("=") for text in self.columns)
        return by_kind((kind, (column if has_name else kind).strip()) for kind, has_name, column in given)

    def _options(self) -> Options:
        from airflow_provider_dgs.formats.base import Options

        if self.text.header_line is not None and self.text.header_line < 1:
            raise InvalidError("--header-line is counted from 1.")
        return Options("csv", **self.text.options())

    def _from_list(self, command: LedgerCommand, name: str) -> Iterator[tuple[str, str]]:
        from airflow_provider_dgs.erasure.subject_lists import parse_typed
        from airflow_provider_dgs.formats.sheets import sheet_text

        text, where = sheet_text(_bytes(command, name), self._options(), name, bool), _label(name)
        if "\0" in text:
            raise InvalidError(f"{where} is not UTF-8 text: it has a NUL. Save it as UTF-8. Nothing was changed.")
        return (parse_typed(line, f"Line {number} of {where}", in_file=True) for number, line in _filled_lines(text))

    def _from_sheet(self, found: SubjectSheet) -> Iterator[tuple[str, str]]:
        from airflow_provider_dgs.erasure import subject_lists

        if not self.columns:
            found.require_identifiers()
        fields = by_kind((kind, name) for name, kind in found.columns.kinds.items())
        options = replace(self._options(), encoding=None, header_line=found.sheet.header_line)
        with errors_with_flags():
            subjects = subject_lists.from_csv(
                io.BytesIO(found.sheet.text.encode()), options, found.label, self._named_columns() or fields
            )
        if ignored := [name for name in found.sheet.names if name not in found.columns.kinds]:
            print(f"Ignored in {found.label}: {counted(len(ignored), 'column')}, {names(ignored)}.", file=sys.stderr)
        return ((kind, value) for kind, values in subjects.items() for value in values)


def typed_subjects(texts: Iterable[str]) -> list[tuple[str, str]]:
    """Split each ``--subject`` into its kind and its value."""
    from airflow_provider_dgs.erasure.subject_lists import parse_typed

    return [parse_typed(text, f"--subject number {number}") for number, text in enumerate(texts, 1)]


def by_kind(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Gather values, or names of columns, under their kinds of subject."""
    gathered = defaultdict(list)
    for kind, value in pairs:
        gathered[kind].append(value)
    return dict(gathered)


def _bytes(command: LedgerCommand, name: str) -> bytes:
    """Read a file once for a command, since a pipe cannot be read again."""
    if name not in command.read_files:
        command.read_files[name] = documents.read_bytes(_file(name), _MAX_LIST_BYTES, _label(name))
    return command.read_files[name]


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Number the lines of a list. Blank ones, and comments after #, are skipped."""
    from airflow_provider_dgs.formats.text_streams import lines_from

    lines = enumerate((line.strip().strip("\ufeff\x1a").strip() for line in lines_from(text, 0)), 1)
    return ((number, line) for number, line in lines if line and not line.startswith("#"))
