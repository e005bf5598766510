"""Write a sealed package as a ZIP file. It needs no store, and has one page of rows in memory at a time."""

from __future__ import annotations

import base64
import posixpath
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import chain, islice
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from jinja2 import Environment, StrictUndefined

from airflow_provider_dgs.erasure.archives import add_csv, add_json, safe_name
from airflow_provider_dgs.erasure.exports.collection import BEFORE_FILE
from airflow_provider_dgs.erasure.exports.requests import by_dataset, described
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.exports import SealedGroup
from airflow_provider_dgs.model.access_requests import AccessPackage, ExportedDataset
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.records import json_rows

#: How much of a dataset the first page shows.
_SHOWN_ROWS, _SHOWN_COLUMNS, _SHOWN_LETTERS = 20, 50, 300


class _Section(NamedTuple):
    """What the first page says of a dataset that has rows."""

    dataset: ExportedDataset
    stem: str
    columns: list[str]
    shown: list[list[str]]
    is_cut: bool


def write_zip(ledger: Ledger, name: str, stream: IO[bytes], who: str, *, revision: int | None = None) -> AccessPackage:
    """Write a request's package, and record the download. After an error, nothing that was written may be given out.

    :param revision: Refuse unless the package is still as it was at this revision.
    """
    opened = ledger.exports.opened(name)
    if revision not in (None, opened.request.revision):
        raise InvalidError("The package has changed since you looked at it. Look at it again, then download it.")
    package, sections = described(opened), list[_Section]()
    with ZipFile(stream, "w", ZIP_DEFLATED) as zipped:
        for dataset, groups in zip(package.datasets, by_dataset(opened), strict=True):
            if dataset.rows:
                stem = f"{len(sections) + 1}-{safe_name(dataset.name.rpartition(':')[2].replace('*', 'files'))}"
                sections.append(_Writer(ledger, zipped, groups, stem).write(dataset))
        zipped.writestr("index.html", json_rows.encode(_index(package, sections)))
    ledger.exports.note_download(opened.request, who)
    return described(opened._replace(request=ledger.exports.named(opened.request.id)))


class _Writer:
    """Writes the files of one dataset."""

    def __init__(self, ledger: Ledger, zipped: ZipFile, groups: Sequence[SealedGroup], stem: str) -> None:
        self._ledger, self._zip, self._groups, self._stem = ledger, zipped, groups, stem

    def _lines(self) -> Iterator[bytes]:
        for group in (each for each in self._groups if each.included):
            chosen = set(group.chosen)
            yield from (line for number, line in self._ledger.exports.rows(group) if not chosen or number in chosen)

    def _rows(self, *, adds_files: bool = False) -> Iterator[dict[str, Any]]:
        for number, line in enumerate(self._lines(), 1):
            text, is_file, content = line.partition(BEFORE_FILE)
            row = json_rows.parse(text)
            if is_file:
                row["file"] = f"{self._stem}/{number}-{safe_name(posixpath.basename(row.get('path', '')))}"
                if adds_files:
                    self._zip.writestr(row["file"], base64.b64decode(content))
            yield row

    def write(self, dataset: ExportedDataset) -> _Section:
        columns = list(dict.fromkeys(chain.from_iterable(self._rows(adds_files=True))))
        add_json(self._zip, f"{self._stem}.json", (json_rows.encode(json_rows.spell(row)) for row in self._rows()))
        add_csv(self._zip, f"{self._stem}.csv", chain([columns], (list(map(row.get, columns)) for row in self._rows())))
        first = columns[:_SHOWN_COLUMNS]
        shown = [[_shown(row.get(name)) for name in first] for row in islice(self._rows(), _SHOWN_ROWS)]
        return _Section(dataset, self._stem, first, shown, dataset.rows > len(shown) or first != columns)


def _shown(value: Any) -> str:
    text = json_rows.as_text(value)
    return text if len(text) <= _SHOWN_LETTERS else f"{text[:_SHOWN_LETTERS]}…"


def _title(name: str) -> str:
    """Shorten a dataset's name to its table or its last folder."""
    if "://" not in name:
        return name.rpartition(".")[2]
    return next((each for each in reversed(name.split("/")) if each[:1].isalnum()), name)


def _index(package: AccessPackage, sections: Sequence[_Section]) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(files(__package__).joinpath("index.html").read_text(encoding="utf-8"))
    return template.render(package=package, request=package.request, sections=sections, counted=counted, title=_title)
