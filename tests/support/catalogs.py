"""Short ways to name and ask the catalog."""

from airflow_provider_dgs.catalog.api import Catalog
from airflow_provider_dgs.catalog.editor import Author

PEOPLE_TABLE = "database=shop,table=people"
EMAIL = f"{PEOPLE_TABLE},field=email"
MASK = {"filterID": "mask", "cardinality": 1, "type": "*", "tag": "pii", "action": "REPLACE"}
MASK |= {"pattern": ".+", "replacement": "x"}


def catalog_of(rig, **author):
    return Catalog(rig.core, Author("tester", "hook", **author))


def stored(table, field=None):
    return f"database=warehouse,table={table}" + f",field={field}" * bool(field)


def found(catalog, query, **options):
    return [each.entity for each in catalog.search(query, **options).entries]


def sources(catalog, entity, **options):
    """Each direct source, with how the entity comes from it."""
    return {edge.source: edge.kind for edge in catalog.lineage(entity, direction="upstream", depth=1, **options).edges}
