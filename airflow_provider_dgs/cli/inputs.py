"""Read what commands are given: documents, files of rows, and lists of people. The name ``-`` is standard input."""

from __future__ import annotations

import io
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.cli.command import Flags, LedgerCommand, optional, optional_number, repeatable
from airflow_provider_dgs.model import documents
from airflow_provider_dgs.model.errors import InvalidError

if TYPE_CHECKING:
    from airflow_provider_dgs.formats.base import Options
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
        raise InvalidError(re.sub(r" ([ .,]|$)", r"\1", text.replace("--header_line", "--header-line"))) from None


class TextFileFlags(Flags):
    """How to read a text file."""

    encoding = optional("--encoding", "NAME", "the file's encoding, such as cp1250 (default: UTF-8)")
    delimiter = optional("--delimiter", "CHARACTER", "the CSV's delimiter, where it cannot be told for certain")
    header_line = optional_number("--header-line", "the line of the CSV's header, likewise")

    def options(self) -> dict[str, Any]:
        return {"encoding": self.encoding, "delimiter": self.delimiter, "header_line": self.header_line}


class DataFileFlags(Flags):
    """How to read files of rows."""

    format = optional("--format", "NAME", "where the suffix does not say it", ["csv", "jsonl", "parquet"])
    text = TextFileFlags()

    def files(self, url: str) -> Files:
        from airflow_provider_dgs.model.descriptions import Files

        return Files(url, format=self.format, **self.text.options())


class SubjectFlags(Flags):
    """People, given one by one, in lists or in CSV files. A misread one would erase nobody, so doubt is an error."""

    typed = repeatable("--subject", "KIND=VALUE", "a person, such as email=kit@example.test")
    files = repeatable("--file", "FILE", "one KIND=VALUE on each line, or CSV with a header; - is standard input")
    columns = repeatable(
        "--column",
        "KIND=COLUMN",
        "a column of the CSV, and its kind of subject (default: all, if they are named for kinds)",
    )
    text = TextFileFlags()

    @property
    def are_given(self) -> bool:
        return bool(self.typed or self.files)

    def read(self, command: LedgerCommand, *, or_pipe: bool = False) -> dict[str, list[str]]:
        """Return the subjects' values by kind. With ``or_pipe``, standard input serves if the flags give none."""
        from airflow_provider_dgs.erasure.subject_lists import parse_typed

        given = [parse_typed(text, f"--subject number {number}") for number, text in enumerate(self.typed, 1)]
        is_piped = or_pipe and not given and sys.stdin is not None and not sys.stdin.isatty()
        files = self.files or (["-"] if is_piped else [])
        if self.columns and not files:
            raise InvalidError("--column names a column of a CSV file. Give that with --file. Nothing was changed.")
        for file in files:
            given += self._from_file(command, file)
        subjects = defaultdict(list)
        for kind, value in given:
            subjects[kind].append(value)
        return dict(subjects)

    def _from_file(self, command: LedgerCommand, name: str) -> Iterator[tuple[str, str]]:
        """Return the subjects of a CSV file or a list. In a list, blank lines and comments after # are skipped."""
        from airflow_provider_dgs.erasure.subject_lists import parse_typed
        from airflow_provider_dgs.formats.base import Options
        from airflow_provider_dgs.formats.text_streams import TextReader, split_lines

        if self.text.header_line is not None and self.text.header_line < 1:
            raise InvalidError("--header-line is counted from 1.")
        options, where = Options("csv", **self.text.options()), _label(name)
        data = documents.read_bytes(_file(name), _MAX_LIST_BYTES, where)
        with errors_with_flags(on_encoding="Nothing was changed."):
            text = "".join(block.text for block in TextReader(io.BytesIO(data), options, where).blocks())
        lines = enumerate((line.strip().strip("\ufeff\x1a").strip() for line in split_lines(text)), 1)
        filled = [(number, line) for number, line in lines if line and not line.startswith("#")]
        is_list = bool(filled and re.match(r'"?(?!sep=)[^\W\d][\w.\- ]*=', filled[0][1], re.IGNORECASE))
        if self.columns or (name.lower().endswith((".csv", ".tsv")) and not is_list):
            return self._from_csv(command, data, options, where)
        if "\0" in text:
            raise InvalidError(f"{where} is not UTF-8 text: it has a NUL. Save it as UTF-8. Nothing was changed.")
        return (parse_typed(line, f"Line {number} of {where}", in_file=True) for number, line in filled)

    def _from_csv(self, command: LedgerCommand, data: bytes, options: Options, where: str) -> Iterator[tuple[str, str]]:
        from airflow_provider_dgs.erasure import subject_lists

        columns = defaultdict(list)
        for kind, has_name, name in (text.partition("=") for text in self.columns):
            columns[kind].append((name if has_name else kind).strip())
        with errors_with_flags():
            subjects = columns or subject_lists.named_columns(command.access.ledger, io.BytesIO(data), options, where)
            found = subject_lists.from_csv(io.BytesIO(data), options, where, subjects)
        return ((kind, value) for kind, values in found.items() for value in values)
