"""Go through some rows once, in bounded memory and time, and say what each column holds."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from time import monotonic
from typing import NamedTuple

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.tables import data_fields
from airflow_provider_dgs.sensitivity.profiles import Finding, Profile, is_value
from airflow_provider_dgs.sensitivity.recognizers.mentions import Mentions
from airflow_provider_dgs.stores.abilities import SampledRows

_MAX_COLUMNS = 2000


class Scan(NamedTuple):
    findings: dict[str, Finding]
    rows: int
    #: False if the time ran out before the newest rows were reached.
    saw_newest: bool


def scan(chunks: Generator[SampledRows, None, None], seconds: float, names_model: object = None) -> Scan:
    mentions = None if names_model is None else Mentions(names_model)
    profiles: dict[str, Profile] = {}
    deadline, rows, saw_newest = monotonic() + seconds, 0, True
    with closing(chunks):
        for table, is_spare in chunks:
            if rows and len(table) and monotonic() > deadline:
                saw_newest = is_spare
                break
            fields = data_fields(table.schema)
            profiles |= {name: _new(name, n) for n, name in enumerate(fields, 1) if name not in profiles}
            if len(profiles) > _MAX_COLUMNS:
                raise InvalidError(f"The data has more than {_MAX_COLUMNS:,} columns. Name those to judge in columns=.")
            for name in fields:
                profiles[name].add(table[name])
            rows += len(table)
    return Scan({name: profile.finding(mentions) for name, profile in profiles.items()}, rows, saw_newest)


def _new(name: str, position: int) -> Profile:
    if is_value(name):
        raise InvalidError(
            f"The name of column {position} is itself personal data, and names are shown and kept. If a file has no "
            "header, add one. Otherwise rename the column."
        )
    return Profile(name)
