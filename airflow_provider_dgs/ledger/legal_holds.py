"""What is under a legal hold. ``legal_holds_placing`` places and releases them.

Holds are named by their ids. With none in force, each question here costs one look at an empty index. To act on an
answer, ask under the lock that the action needs: placing a hold takes each such lock before it returns.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

from airflow_provider_dgs.ledger import resources, subject_index
from airflow_provider_dgs.ledger.codes import DELETED, HAS_PAYLOAD, exists
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.requests import digest
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.legal_holds import LegalHold
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.times import moment, stamp

#: A condition on an item ``i``: a hold covers it by subject, id or descent.
IS_HELD = exists("dgs_held h WHERE h.item = i.id")
#: A subject's role. A hold names it; it is linked to a named one; it is linked, but its earlier items have yet to be
#: searched for; or a held item merely carries it. The last holds no item, but a purge by it could take one's source.
NAMED, LINKED, NEW, CARRIED = "named", "linked", "new", "carried"
#: A held person has the subject, but so have others. It holds items, and leads nowhere. The second is yet unsearched.
SHARED, NEW_SHARED = "shared", "new shared"
#: Conditions on a held subject: its links are followed; its earlier items have yet to be searched for.
IS_FOLLOWED, IS_NEW = f"role IN ('{NAMED}', '{LINKED}', '{NEW}')", f"role IN ('{NEW}', '{NEW_SHARED}')"
# A deleter may add its note just after the hold's release.
_HELD_BACK = "dgs_held_back b WHERE (SELECT state FROM dgs_legal_holds WHERE id = b.hold) <> 'released'"
_PARTS = "/part-*.dgs."

Holds = set[int]


@fault_point("holds.in_force")
def in_force(tx: Tx) -> bool:
    return bool(tx.value("SELECT 1 FROM dgs_legal_holds WHERE state <> 'released' LIMIT 1"))


def releases(tx: Tx) -> int:
    """How many holds have ended. Until that changes, nothing that was held is free."""
    return int(tx.value("SELECT count(*) FROM dgs_legal_holds WHERE state = 'released'"))


def is_any_spreading(tx: Tx) -> bool:
    """Whether some hold has yet to find all the items that it covers."""
    return bool(
        tx.value("SELECT 1 FROM dgs_legal_holds WHERE state = 'placing' LIMIT 1")
        or tx.value(f"SELECT 1 FROM dgs_held_subjects WHERE {IS_NEW} LIMIT 1")
    )


def not_held(tx: Tx) -> str:
    """A condition on an item ``i``. Needs the lineage lock for as long as it is to be true."""
    return f"NOT {IS_HELD}" if in_force(tx) else "TRUE"


def _grouped(pairs: Iterable[Any]) -> dict[Any, Holds]:
    found = defaultdict(set)
    for key, hold in pairs:
        found[key].add(hold)
    return dict(found)


def covering(tx: Tx, ids: Collection[int]) -> dict[int, Holds]:
    """The items that are held by subject, id or descent, whatever their status."""
    return (
        _grouped(zip(*tx.lists(["item", "hold"], "dgs_held WHERE item IN :ids", ids=ids), strict=True)) if ids else {}
    )


def contains(outer: Location, inner: Location) -> bool:
    """Whether they are the same, or ``inner`` is under a folder or is one of a writer's part files."""
    if outer == inner:
        return True
    if outer.kind != "file" or replace(outer, name=inner.name) != inner:
        return False
    if outer.name.endswith("/"):
        return inner.name.startswith(outer.name)
    folder, parts, suffix = outer.name.rpartition(_PARTS)
    return bool(parts) and inner.name.startswith(f"{folder}/part-") and inner.name.endswith(f".dgs.{suffix}")


@dataclass(frozen=True)
class Areas:
    """The held tables, files, folders and services."""

    held: list[tuple[Location, int]]

    def over(self, location: Location) -> Holds:
        """The holds on all of it."""
        return {hold for area, hold in self.held if contains(area, location)}

    def meeting(self, location: Location) -> Holds:
        """The holds on all of it, or on something inside it."""
        return {hold for area, hold in self.held if contains(area, location) or contains(location, area)}

    def at(self, location: Location, places: Iterable[str]) -> dict[str, Holds]:
        """The held places of a resource. In a folder of whole files, that may be only some."""
        if not (meeting := self.meeting(location)):
            return {}
        if meeting == self.over(location) or not location.name.endswith("/"):
            return {place: set(meeting) for place in places}
        found = ((place, self.over(replace(location, name=location.name + place))) for place in places)
        return {place: holds for place, holds in found if holds}


def areas(tx: Tx) -> Areas:
    rows = tx.rows("SELECT hold, kind, server, db_name, schema_name, name FROM dgs_held_resources")
    return Areas([(Location(*identity), hold) for hold, *identity in rows])


def _copies_of(tx: Tx, ids: Collection[int]) -> list[tuple[int, int, str]]:
    items, where, sealed = tx.lists(["item", "resource", "place"], "dgs_copies WHERE item IN :ids", ids=ids)
    return list(zip(items, where, tx.places.unseal(sealed), strict=True))


def items_by_place(tx: Tx, hold: int, resource: int) -> dict[str, list[int]]:
    """The items that a hold covers by subject, id or descent, at each of their places in a resource."""
    sql = """SELECT DISTINCT c.place, c.item FROM dgs_held h CROSS JOIN dgs_copies c
             WHERE h.hold = :hold AND c.item = h.item + 0 AND c.resource + 0 = :resource ORDER BY 2"""
    found = defaultdict(list)
    for sealed, item in tx.rows(sql, hold=hold, resource=resource):
        found[sealed].append(item)
    return dict(zip(tx.places.unseal(found), found.values(), strict=True))


def of_copies(tx: Tx, ids: Collection[int], *, held_back: bool = True) -> dict[tuple[int, int, str], Holds]:
    """The items' held copies, by item, resource and place.

    :param held_back: Whether to include those that the last deleter had to leave for the sake of a held row.
    """
    if not (ids and in_force(tx)):
        return {}
    own, held, by_resource = covering(tx, ids), areas(tx), defaultdict(list)
    behind = tx.rows(f"SELECT item, resource, hold FROM {_HELD_BACK} AND item IN :ids", ids=ids) if held_back else ()
    left = _grouped(((item, resource), hold) for item, resource, hold in behind)
    if not (wanted := ids if held.held else own.keys() | {item for item, _ in left}):
        return {}
    for item, resource, place in _copies_of(tx, wanted):
        by_resource[resource].append((item, place))
    found = {}
    for resource, there in by_resource.items():
        at = held.at(resources.by_id(tx, resource).location, (place for _, place in there))
        for item, place in there:
            if holds := {*own.get(item, ()), *at.get(place, ()), *left.get((item, resource), ())}:
                found[item, resource, place] = holds
    return found


def on_versions(tx: Tx, versions: Collection[int]) -> dict[int, Holds]:
    """The kept versions that are held, through one of their items or through their resource."""
    if not versions:
        return {}
    items, owners = tx.lists(["item", "version"], "dgs_kept_items WHERE version IN :ids", ids=versions)
    own = covering(tx, set(items))
    pairs = [(version, hold) for item, version in zip(items, owners, strict=True) for hold in own.get(item, ())]
    if (held := areas(tx)).held:
        by_place = defaultdict(list)
        for row in tx.rows("SELECT id, resource, file_name FROM dgs_kept_versions WHERE id IN :ids", ids=versions):
            (name,) = tx.places.unseal([row.file_name or ""])
            by_place[row.resource, name].append(row.id)
        known = resources.by_ids(tx, {resource for resource, _ in by_place})
        for (resource, name), there in by_place.items():
            holds = held.at(known[resource].location, [name]).get(name, ())
            pairs += [(version, hold) for version in there for hold in holds]
    return _grouped(pairs)


def of_versions(tx: Tx, ids: Collection[int]) -> dict[int, Holds]:
    """The items that have kept versions, each with the holds on those. Without any, the versions await destruction."""
    if not ids:
        return {}
    items, versions = tx.lists(["item", "version"], "dgs_kept_items WHERE item IN :ids", ids=ids)
    held = on_versions(tx, set(versions))
    found: dict[int, Holds] = defaultdict(set)
    for item, version in zip(items, versions, strict=True):
        found[item].update(held.get(version, ()))
    return dict(found)


def of_items(tx: Tx, ids: Collection[int]) -> dict[int, Holds]:
    """The items that cannot become DELETED: they, a copy or a kept version are held. Those gone are left out."""
    if not (ids and in_force(tx)):
        return {}
    remains = f"(SELECT i.status <> {DELETED} OR {HAS_PAYLOAD} FROM dgs_items i WHERE i.id = h.item)"
    own = zip(*tx.lists(["item", "hold"], f"dgs_held h WHERE item IN :ids AND {remains}", ids=ids), strict=True)
    stored = ((item, hold) for (item, _, _), holds in of_copies(tx, ids).items() for hold in holds)
    kept = ((item, hold) for item, holds in of_versions(tx, ids).items() for hold in holds)
    return _grouped([*own, *stored, *kept])


def only_held(tx: Tx, ids: Collection[int], kept: Collection[tuple[int, int, str]]) -> set[int]:
    """The items of which maintenance can delete no more. ``kept`` is what ``of_copies`` says of them."""
    own, partly = set(covering(tx, ids)), {item for item, _, _ in kept}
    partly.update(item for item, holds in of_versions(tx, ids).items() if holds)
    if partly := partly - own:
        stored = _copies_of(tx, partly)
        partly -= set(tx.column(f"SELECT id FROM dgs_items i WHERE id IN :ids AND {HAS_PAYLOAD}", ids=partly))
        partly -= {copy[0] for copy in stored if copy not in kept}
    return own | partly


def of_subjects(tx: Tx, hashes: Collection[bytes], *, carried: bool = True) -> dict[bytes, Holds]:
    """The subjects whose untracked rows must stay.

    :param carried: Whether to include those of held items and of named items' ancestors, and shared values.
    """
    return subjects_where(tx, hashes, "TRUE" if carried else IS_FOLLOWED)


def subjects_where(tx: Tx, hashes: Collection[bytes], condition: str) -> dict[bytes, Holds]:
    source = f"SELECT hash, hold FROM dgs_held_subjects WHERE {condition}"
    # The shorter list is the one to send.
    if len(rows := tx.rows(f"{source} LIMIT {len(hashes) // 4 + 1}")) > len(hashes) // 4:
        rows = tx.rows(f"{source} AND hash IN :hashes", hashes={one.hex() for one in hashes})
    found = _grouped((digest(stored), hold) for stored, hold in rows)
    return {one: found[one] for one in found.keys() & hashes} if found else {}


def kinds(tx: Tx) -> set[str]:
    """Every kind that a held subject may have."""
    named = tx.column("SELECT kinds FROM dgs_legal_holds WHERE state <> 'released'")
    return subject_index.kinds(tx).union(*map(json.loads, named))


def on_resource(tx: Tx, location: Location) -> Holds:
    """The holds on a table, file or folder, on a folder above it or on something inside it."""
    return areas(tx).meeting(location)


def by_resource(tx: Tx) -> dict[int, Holds]:
    """The resources that have copies of held items. The cost follows the number of held items."""
    sql = """SELECT DISTINCT c.resource, h.hold FROM dgs_held h CROSS JOIN dgs_copies c WHERE c.item = h.item + 0"""
    return _grouped(tx.rows(sql)) if in_force(tx) else {}


def on_copies_in(tx: Tx, location: Location) -> Holds:
    """The holds on items with a copy in a table or file, or in anything that overlaps with a folder."""
    found = ((resources.by_id(tx, resource).location, holds) for resource, holds in by_resource(tx).items())
    return {hold for own, holds in found if contains(own, location) or contains(location, own) for hold in holds}


def on_contents(tx: Tx, location: Location) -> Holds:
    """The holds on anything that a table, file or folder has."""
    return on_resource(tx, location) | on_copies_in(tx, location)


def in_context(tx: Tx, context: str) -> Holds:
    """The holds on a context's items, and on resources in which they have copies or kept versions."""
    if not in_force(tx):
        return set()
    scopes = "(SELECT id FROM dgs_scopes WHERE context = :context)"
    own = f"(SELECT scope FROM dgs_items WHERE id = item) IN {scopes}"
    sql = f"SELECT hold FROM dgs_held WHERE {own} UNION SELECT hold FROM {_HELD_BACK} AND {own}"
    found, held = set(tx.column(sql, context=context)), areas(tx)
    for resource in resources.known(tx) if held.held else ():
        kept = "dgs_kept_versions v JOIN dgs_kept_items k ON k.version = v.id"
        sql = f"""SELECT 1 FROM dgs_copies WHERE resource = :id AND {own}
                  UNION ALL SELECT 1 FROM {kept} WHERE v.resource = :id AND {own} LIMIT 1"""
        if (holds := held.meeting(resource.location)) and tx.value(sql, id=resource.id, context=context):
            found |= holds
    return found


def describe(tx: Tx, holds: Collection[int]) -> list[dict[str, Any]]:
    """For a certificate. The reason and who placed it are left out, since they may name people."""
    rows = tx.rows("SELECT * FROM dgs_legal_holds WHERE id IN :ids ORDER BY id", ids=set(holds)) if holds else ()
    return [{"id": row.id, "reference": row.reference, "placed_at": stamp(row.placed_at)} for row in rows]


def listed(tx: Tx, *, released: bool = False, hold: int | None = None) -> list[LegalHold]:
    """Those in force, all, or one. Oldest first."""
    chosen = "id = :hold" if hold is not None else "TRUE" if released else "state <> 'released'"
    items = "coalesce(released_items, (SELECT count(*) FROM dgs_held WHERE hold = l.id))"
    copied = ("id", "state", "reason", "reference", "placed_by", "released_by", "release_reason")
    counts = ("subjects", "linked_subjects", "unmatched_subjects", "named_items", "items")
    return [
        LegalHold(
            **{name: row._mapping[name] for name in (*copied, *counts)},
            resources=json.loads(row.resources),
            placed_at=moment(row.placed_at),
            released_at=row.released_at and moment(row.released_at),
        )
        for row in tx.rows(f"SELECT l.*, {items} AS items FROM dgs_legal_holds l WHERE {chosen} ORDER BY id", hold=hold)
    ]
