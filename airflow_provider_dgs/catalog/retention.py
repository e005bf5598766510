"""Give the items in data products their products' retention periods as a default expiry."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from airflow_provider_dgs.catalog import products
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.runtime.workspace import Workspace


def apply(work: Workspace, only: Location | None = None) -> None:
    """It can be repeated, and makes up for a writer that was killed before it got here."""
    with work.ledger.snapshot() as ledger:
        approved = products.periods(entries := Entries(ledger))
        dated = set() if only else set(ledger.revocations.dated_resources())
        periods: dict[int, float | None] = dict.fromkeys(dated)
        if any(approved.values()):
            resources = list(filter(None, [ledger.resources.find(only)])) if only else ledger.resources.known()
            for product, own in _by_product(Names(entries), resources, dated, approved).items():
                if approved[product] and not _namesakes(ledger, product, own):
                    periods |= {each.id: approved[product] for each in own}
        for resource in ledger.resources.by_ids([each for each, seconds in periods.items() if not seconds]).values():
            work.log.warning(f"{resource.location} no longer has a product's retention period, so its rows stay.")
    work.ledger.revocations.apply_periods(periods)


def _by_product(
    naming: Names, resources: list[RecordedResource], dated: set[int], approved: Mapping[Entity, object]
) -> dict[Entity, list[RecordedResource]]:
    """What has a period keeps it while its database moves, which catalog and ledger learn at different times."""
    found = defaultdict(list)
    for resource in resources:
        entity = naming.at(Site(resource.location, resource.conn_id if resource.id in dated else None))
        if entity and (product := products.nearest(entity, approved)):
            found[product].append(resource)
    return found


def _namesakes(ledger: Ledger, product: Entity, resources: list[RecordedResource]) -> list[str]:
    """The catalog ignores letter case, so two tables or schemas with copies can have one entry. Returns those."""

    def spellings(among: Iterable[RecordedResource]) -> set[str]:
        return {each.location.schema + f".{each.location.name}" * (product.type == "table") for each in among}

    if product.type not in ("schema", "table") or len(spellings(resources)) == 1:
        return []
    names = spellings(each for each in resources if ledger.copies.any_in(each.id))
    return sorted(names) if len(names) > 1 else []


def failures(work: Workspace) -> list[str]:
    """The retention periods that cannot be applied, since they might delete another table's rows."""
    with work.ledger.snapshot() as ledger:
        if not any((approved := products.periods(entries := Entries(ledger))).values()):
            return []
        resources = _by_product(
            Names(entries), ledger.resources.known(), set(ledger.revocations.dated_resources()), approved
        )
        return [
            f"The catalog cannot tell apart {' and '.join(names)}, so the retention period of {product} is not "
            "applied, and its rows stay. Rename one, and use `dgs resources rebind`."
            for product, own in resources.items()
            if approved[product] and (names := _namesakes(ledger, product, own))
        ]


def expire(work: Workspace, context: str | None) -> int:
    """Periods are applied first, so nothing expires by one that has since been lengthened or withdrawn."""
    apply(work)
    return work.ledger.revocations.expire(work.actor, context)
