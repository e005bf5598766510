"""Load criteria that a user gives, as a file or as objects."""

from __future__ import annotations

import os
from typing import Any

from airflow_provider_dgs.filtering.criteria import Criterion, parse
from airflow_provider_dgs.filtering.documents import read_criteria
from airflow_provider_dgs.model.errors import InvalidError


def checked_criteria(given: object, log: Any) -> list[Criterion]:
    where = ""
    try:
        if isinstance(given, (str, os.PathLike)):
            where = f"{os.fspath(given)}: "
            given = read_criteria(given)
        criteria = parse(given)
    except InvalidError as error:
        raise InvalidError(f"{where}{error} No filter was changed.") from None
    for criterion in criteria:
        if criterion.is_contradictory:
            log.warning(f"{criterion} can never match, because its equals lies outside its min and max.")
    return criteria
