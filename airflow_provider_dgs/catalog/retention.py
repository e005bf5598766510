"""Give the items in data products their products' retention periods as a default expiry."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from airflow_provider_dgs.catalog import products
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.runtime.workspace import Workspace


def apply(work: Workspace, only: Location | None = None) -> None:
    """Give the items of each product, or of one resource, the approved retention period as their default expiry.

    It can be repeated, and makes up for a writer that was killed before it got here.
    """
    with work.ledger.snapshot() as ledger:
        approved = products.approved_periods(entries := Entries(ledger))
        dated = set() if only else set(ledger.revocations.dated_resources())
        periods: dict[int, float | None] = dict.fromkeys(dated)
        if any(approved.values()):
            resources = list(filter(None, [ledger.resources.find(only)])) if only else ledger.resources.known()
            for product, members in _by_product(Names(entries), resources, dated, approved).items():
                if approved[product] and not _namesakes(ledger, product, members):
                    periods |= {each.id: approved[product] for each in members}
        for resource in ledger.resources.by_ids([each for each, seconds in periods.items() if not seconds]).values():
            work.log.warning(f"{resource.location} no longer has a product's retention period, so its rows stay.")
    work.ledger.revocations.apply_periods(periods)


def _by_product(
    naming: Names, resources: list[RecordedResource], dated: set[int], approved: Mapping[Entity, object]
) -> dict[Entity, list[RecordedResource]]:
    """Group resources by their products.

    A resource with a period is also found by its connection, so that it keeps the period while its database moves.
    """
    found = defaultdict(list)
    for resource in resources:
        entity = naming.at(Site(resource.location, resource.conn_id if resource.id in dated else None))
        if entity and (product := products.nearest(entity, approved)):
            found[product].append(resource)
    return found


def _namesakes(ledger: Ledger, product: Entity, resources: list[RecordedResource]) -> list[str]:
    """List the tables or schemas with copies that share a product's entry, because the catalog ignores letter case."""

    def spellings(among: Iterable[RecordedResource]) -> set[str]:
        return {each.location.schema + (f".{each.location.name}" if product.type == "table" else "") for each in among}

    if product.type not in ("schema", "table") or len(spellings(resources)) == 1:
        return []
    names = spellings(each for each in resources if ledger.copies.any_in(each.id))
    return sorted(names) if len(names) > 1 else []


def failures(work: Workspace) -> list[str]:
    """The retention periods that cannot be applied, since they might delete another table's rows."""
    with work.ledger.snapshot() as ledger:
        if not any((approved := products.approved_periods(entries := Entries(ledger))).values()):
            return []
        resources = _by_product(
            Names(entries), ledger.resources.known(), set(ledger.revocations.dated_resources()), approved
        )
        return [
            f"The catalog cannot tell apart {' and '.join(names)}, so the retention period of {product} is not "
            "applied, and its rows stay. Rename one, and use `dgs resources rebind`."
            for product, members in resources.items()
            if approved[product] and (names := _namesakes(ledger, product, members))
        ]


def product_period(ledger: Ledger, target: Site, others: Sequence[Site]) -> float | None:
    """Give a purge target its product's approved period, unless the catalog cannot tell it from one of the others."""
    approved = products.approved_periods(entries := Entries(ledger))
    own, *rest = map(Names(entries).expected, [target, *others])
    return approved[product] if own not in rest and (product := products.nearest(own, approved)) else None


def expire(work: Workspace, context: str | None) -> int:
    """Revoke expired items. Periods are applied first, so that none counts which was lengthened or withdrawn."""
    apply(work)
    return work.ledger.revocations.expire(work.actor, context)
