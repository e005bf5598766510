"""Give the items in data products their products' retention periods as a default expiry."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from airflow_provider_dgs.catalog import products
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.ledger import resources, retention, revocation
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.runtime.workspace import Workspace


def apply(work: Workspace, only: Location | None = None) -> None:
    """It can be repeated, and makes up for a writer that was killed before it got here."""
    with work.db.snapshot() as tx:
        approved = products.periods(entries := Entries(tx))
        dated = set() if only else set(retention.dated_resources(tx))
        periods: dict[int, float | None] = dict.fromkeys(dated)
        if any(approved.values()):
            stores = list(filter(None, [resources.find(tx, only)])) if only else resources.known(tx)
            for product, own in _by_product(Names(entries), stores, dated, approved).items():
                if approved[product] and not _namesakes(tx, product, own):
                    periods |= {each.id: approved[product] for each in own}
        for ledger in resources.by_ids(tx, [each for each, seconds in periods.items() if not seconds]).values():
            work.log.warning(f"{ledger.location} no longer has a product's retention period, so its rows stay.")
    retention.apply(work.db, periods)


def _by_product(
    naming: Names, stores: list[RecordedResource], dated: set[int], approved: Mapping[Entity, object]
) -> dict[Entity, list[RecordedResource]]:
    """What has a period keeps it while its database moves, which catalog and ledger learn at different times."""
    found = defaultdict(list)
    for ledger in stores:
        entity = naming.at(Site(ledger.location, ledger.conn_id if ledger.id in dated else None))
        if entity and (product := products.nearest(entity, approved)):
            found[product].append(ledger)
    return found


def _namesakes(tx: Tx, product: Entity, stores: list[RecordedResource]) -> list[str]:
    """The catalog ignores letter case, so two tables or schemas with copies can have one entry. Returns those."""

    def spellings(among: Iterable[RecordedResource]) -> set[str]:
        return {each.location.schema + f".{each.location.name}" * (product.type == "table") for each in among}

    if product.type not in ("schema", "table") or len(spellings(stores)) == 1:
        return []
    names = spellings(each for each in stores if resources.has_copies(tx, each.id))
    return sorted(names) if len(names) > 1 else []


def failures(work: Workspace) -> list[str]:
    """The retention periods that cannot be applied, since they might delete another table's rows."""
    with work.db.snapshot() as tx:
        if not any((approved := products.periods(entries := Entries(tx))).values()):
            return []
        stores = _by_product(Names(entries), resources.known(tx), set(retention.dated_resources(tx)), approved)
        return [
            f"The catalog cannot tell apart {' and '.join(names)}, so the retention period of {product} is not "
            "applied, and its rows stay. Rename one, and use `dgs resources rebind`."
            for product, own in stores.items()
            if approved[product] and (names := _namesakes(tx, product, own))
        ]


def expire(work: Workspace, context: str | None) -> int:
    """Periods are applied first, so nothing expires by one that has since been lengthened or withdrawn."""
    apply(work)
    return revocation.expire(work.db, work.actor, context)
