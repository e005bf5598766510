"""The format that a file's options name."""

from __future__ import annotations

from airflow_provider_dgs.formats.base import Format, Options
from airflow_provider_dgs.formats.csv_files import Csv
from airflow_provider_dgs.formats.json_lines import JsonLines
from airflow_provider_dgs.formats.parquet.format import Parquet
from airflow_provider_dgs.model.errors import InvalidError, names

_FORMATS: dict[str, type[Format]] = {"csv": Csv, "jsonl": JsonLines, "parquet": Parquet}


def format_for(options: Options, label: str) -> Format:
    if options.format not in _FORMATS:
        raise InvalidError(f"{label} has no rows as {options.format!r}. Set format= to one of {names(_FORMATS)}.")
    return _FORMATS[options.format](options, label)
