"""What legal holds keep from deletion, so that a person can see what a release would set free."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from dataclasses import replace

from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.holds import queries as hold_queries
from airflow_provider_dgs.ledger.holds.queries import Holds
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.requests import progress
from airflow_provider_dgs.ledger.requests.records import Requests
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.releases import ReleasePreview
from airflow_provider_dgs.model.requests import LegalHold


class Releases(LedgerPart):
    """The holds with the requests that wait for them, and the previews of their releases. Ask a snapshot."""

    @query
    def holds(
        self, tx: Tx, *, released: bool = False, hold: int | None = None, afresh: bool = False
    ) -> list[LegalHold]:
        """The holds as ``Holds.listed`` gives them, with the requests that each keeps open, or kept until its end.

        Unless ``afresh``, a request that has been looked at since the holds were placed is taken as it was then.
        """
        found = Holds(tx).listed(released=released) if hold is None else [Holds(tx).numbered(hold)]
        kept = defaultdict[int, list[str]](list)
        ended = {each.id for each in found if each.released_at}
        for number, request in tx.rows("SELECT hold, request FROM dgs_request_holds ORDER BY request"):
            kept[number] += [request] if number in ended else []
        if placed := [each.placed_at.timestamp() for each in found if each.id not in ended]:
            for request, holds in progress.awaited_holds(tx, math.inf if afresh else max(placed)).items():
                for number in set(holds) - ended:
                    kept[number].append(request)
        return [replace(each, requests=kept[each.id]) for each in found]

    @query
    def preview(self, tx: Tx, hold: int) -> ReleasePreview:
        """What would go after a hold's release."""
        (found,) = self.holds(hold=hold, afresh=True)
        if found.state == "released":
            raise InvalidError(f"Legal hold {hold} was released already, by {found.released_by}. Nothing was changed.")
        copies, staged, others = Counter[int](), 0, set[int]()
        for ids in Items(tx).in_pages(Is.REVOKED):
            for (_, resource, _), holds in Holds(tx).of_copies(ids).items():
                if holds == {hold}:
                    copies[resource] += 1
                others |= holds if hold in holds else set()
            own = IdSet(item for item, holds in Holds(tx).covering(ids).items() if holds == {hold})
            staged += len(Items(tx).having(own, Is.STAGED)) if own else 0
        versions = pages(tx.column("SELECT id FROM dgs_kept_versions"), STEP)
        kept = sum(holds == {hold} for some in versions for holds in hold_queries.on_versions(tx, some).values())
        untracked, unsearched, areas = Counter[str](), set[str](), Holds(tx).areas()
        for each in progress.assess(tx, [Requests(tx).named(request) for request in found.requests]):
            others |= each.holds
            freed = (part for part in each.purges if set(areas.meeting(part.location)) <= {hold})
            for part in freed if each.request.lifted_at is None else ():
                untracked[str(part.location)] += part.rows_spared if part.state == "held" else 0
                if part.state in ("owed", "failed") or (part.state == "held" and not part.rows_spared):
                    unsearched.add(str(part.location))
        names = {number: str(each.location) for number, each in Resources(tx).by_ids(copies.keys()).items()}
        return ReleasePreview(
            hold=hold,
            copies=dict(sorted((names[resource], count) for resource, count in copies.items())),
            untracked_rows=dict(sorted((+untracked).items())),
            uncounted_targets=sorted(unsearched),
            staged_payloads=staged,
            kept_versions=kept,
            requests=found.requests,
            other_holds=sorted(others - {hold}),
        )
