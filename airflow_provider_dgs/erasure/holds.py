"""Place a legal hold together with the links that only purge targets know."""

from __future__ import annotations

from typing import Any

from airflow_provider_dgs.erasure import legal_holds
from airflow_provider_dgs.erasure.purge import linking
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.legal_holds import LegalHold
from airflow_provider_dgs.runtime.workspace import Workspace


def place(work: Workspace, **what: Any) -> LegalHold:
    """Place a hold as ``legal_holds.place`` does. If a target cannot be searched, place it and then fail."""
    failures: list[RetryableError] = []

    def find_links(people: NamedSubjects) -> bool:
        try:
            linking.search_for_holds(work, people.evidence, people.hashes)
        except RetryableError as error:
            failures.append(error)
        return not failures

    hold = legal_holds.place(work, find_links=find_links, **what)
    if failures:
        raise RetryableError(
            f"Legal hold {hold.id} is placed, but may not cover all of its people's data yet. Each maintenance run "
            f"searches again. Deleters and purges fail until one succeeds. {failures[0]}"
        )
    return hold
