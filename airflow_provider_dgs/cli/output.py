"""What the commands print and write. Users' text stays text: it is never markup, and cannot steer the terminal."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.model.errors import InvalidError

if TYPE_CHECKING:
    from rich.console import RenderableType

#: The width and height that rich may fill. It would otherwise cut or wrap names and ids, which people copy and search.
_UNLIMITED = 2**30


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in text)


def print_table(headers: Sequence[str], rows: Sequence[Sequence[str | int]], *, if_empty: str | None = None) -> None:
    """Print rows under their headers, with numbers aligned right.

    :param if_empty: What to print instead of a table without rows.
    """
    from rich import box
    from rich.table import Table

    if if_empty and not rows:
        print(if_empty)
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
    for header, *values in zip(headers, *rows, strict=True):
        is_numeric = any(isinstance(value, int) for value in values)
        table.add_column(printable(header), justify="right" if is_numeric else "left", no_wrap=True)
    for row in rows:
        table.add_row(*(f"{value:,}" if isinstance(value, int) else printable(value) for value in row))
    print_rendered(table)


def print_rendered(renderable: RenderableType) -> None:
    """Print a table or a tree as plain lines, the same on a terminal and in a pipe."""
    from rich.console import Console

    console = Console(file=sys.stdout, width=_UNLIMITED, height=_UNLIMITED, markup=False, emoji=False, highlight=False)
    for line in console.render_lines(renderable, pad=False):
        print("".join(segment.text for segment in line).rstrip())


def print_omissions(result: Mapping[str, Any], what: str) -> None:
    """Print the stores whose rows are missing from a ZIP file, each with the reason."""
    for title, name in (("Not fetched", "not_fetched"), (f"FAILED, so the {what} is not whole", "failed")):
        if result[name]:
            print(f"\n{title}:", *(printable(f"  {each['name']}: {each['why']}") for each in result[name]), sep="\n")


def as_json(record: Any) -> dict[str, Any]:
    """Return a dataclass's fields, with dates and times in ISO 8601."""
    return {name: _plain(value) for name, value in asdict(record).items()}


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    return value.isoformat() if isinstance(value, date) else value


def write_file(file: Path, text: str) -> None:
    try:
        file.write_bytes(text.encode())
    except OSError as error:
        raise InvalidError(f"Cannot write {file}: {error.strerror}. Choose another file.") from None
