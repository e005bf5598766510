"""Learn the values of linked subjects from the tracked rows that are about to be deleted.

Afterwards only a comparison of every stored value by hash could find them. That is as sure, but much slower.
"""

from __future__ import annotations

from contextlib import suppress

from airflow_provider_dgs.erasure.inspection.people import HashedPeople
from airflow_provider_dgs.erasure.purge.subjects import owners_of
from airflow_provider_dgs.erasure.stored_values import copies_by_resource, values_stored_at
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.runtime.workspace import Workspace


def learn_from_copies(work: Workspace) -> None:
    """Seal the values of open requests' subjects that their copies in tables have. A failing store is skipped."""
    with work.ledger.reading() as ledger:
        if not (linking := ledger.requests.open_with_links()):
            return
        owners, kinds = owners_of(ledger, linking), ledger.subjects.kinds()
    people = HashedPeople(work.ledger, owners)
    for ids in work.ledger.requests.members_of(people.without_values()).pages(STEP):
        for resource, copies in copies_by_resource(work.ledger, ids).items():
            with suppress(DgsError):
                places = {copy.place for copy in copies}
                for values in values_stored_at(work, resource, places) if people.hashed_kinds(kinds) else ():
                    for kind in people.hashed_kinds(kinds):
                        people.recognise(kind, values)
        if not people.hashed_kinds(kinds):
            break
    work.ledger.identifiers.learn(people.learnt)
