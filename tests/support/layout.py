"""Look into the packed tables of items and copies, and change them behind the ledger's back."""

import json
from contextlib import contextmanager

import pyarrow as pa

from airflow_provider_dgs.ledger.copies import lookup, segments
from airflow_provider_dgs.ledger.database import Lock
from airflow_provider_dgs.ledger.items import blocks, states
from airflow_provider_dgs.model.id_sets import IdSet


def item_ids(rig, condition="TRUE"):
    """The items in the active tables, abandoned ones too. An item that has two states is listed twice."""
    return sorted(blocks.unpack(rig.sql(f"SELECT block, members FROM dgs_item_states WHERE {condition}"))[0].tolist())


@contextmanager
def changed_states(rig, ids=None):
    """Lend the states of some items, or of all, to be changed."""
    chosen = IdSet(item_ids(rig) if ids is None else ids)
    with rig.core._db.write(Lock.EXCLUSIVE) as tx, states.changing(tx, chosen) as own:
        yield own


def all_copies(rig, name=None):
    """The copies in the resources with some name, or in all."""
    named = "TRUE" if name is None else "resource IN (SELECT id FROM dgs_resources WHERE name = :name)"
    with rig.core._db.read() as tx:
        found = lookup.recorded(tx, segments.load(tx, named, name=str(name)))
    return sorted(found, key=lambda copy: (copy.item, copy.write.id))


def packed_keys(rig):
    """Every key that the ledger's secret opens in its segments, whether or not its copy is still on record."""
    found = []
    for (sealed,) in rig.sql("SELECT keys FROM dgs_segments"):
        data = rig.core.keyring.sealer.unseal(sealed)
        found += json.loads(pa.decompress(data[4:], int.from_bytes(data[:4], "little"), "zstd", asbytes=True))[0]
    return sorted(found)
