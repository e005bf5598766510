"""The packed layout, with more items than one block has, against plain dicts."""

import random
import uuid
from datetime import timedelta

import numpy as np
import pytest

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.ledger import buckets
from airflow_provider_dgs.ledger.copies import upkeep
from airflow_provider_dgs.ledger.copies.place_index import TAGS
from airflow_provider_dgs.ledger.items import blocks, edges, transitions
from airflow_provider_dgs.model.id_sets import IdSet
from tests.support.interleaving import Killed, Rival, kill, once
from tests.support.interruptions import at
from tests.support.layout import all_copies, changed_states, item_ids, packed_keys
from tests.support.ledgers import AT_ONCE, FUTURE, PAST, new
from tests.support.writing import named, put, recorded, remove, revoke, stage

KEYS = {
    "serial": lambda _, count: list(range(count)),
    "scattered": lambda rng, count: rng.sample(range(10**9), count),
    "uuid": lambda rng, count: [str(uuid.UUID(int=rng.getrandbits(128))) for _ in range(count)],
    "coded": lambda _, count: [f"é-{number:05}" for number in range(count)],
}


def tags_of(rig):
    return rig.sql("SELECT coalesce(sum(length(entries)), 0) FROM dgs_place_tags")[0][0] // TAGS.entry.itemsize


def in_schema(rig, statement):
    return rig.ledger_database.run("SET search_path = datagovernancesystem", statement)


@pytest.mark.sampled
def test_each_item_keeps_its_own_state_through_scattered_changes(rig, ledger):
    rng = random.Random(1)
    ids = ledger.register([NewItem() for _ in range(700)])
    with changed_states(rig) as own:
        model = own.copy()
    fields = {"scrubbed": [True, False], "status": [1, 2, 6], "expires_at": [np.nan, 5.5, 1e9 / 7], "deleted_at": [3.0]}
    for _ in range(25):
        some, name = sorted(rng.sample(ids, rng.choice([1, 9, 400]))), rng.choice(list(fields))
        values = rng.choices(fields[name], k=len(some))
        model[name][np.array(some) - ids[0]] = values
        with changed_states(rig, some) as own:
            own[name] = values
        with changed_states(rig) as own:
            assert own.tobytes() == model.tobytes()
    assert item_ids(rig) == ids


def test_small_runs_share_a_row_again_once_their_block_is_written(rig, ledger):
    first, *_ = (new(ledger) for _ in range(6))
    ledger.set_status([first], "REVOKED")
    assert sorted(rig.sql("SELECT count FROM dgs_item_states")) == [(1,), (5,)]


def test_items_of_one_block_expire_each_at_its_own_time(ledger):
    times = [PAST + timedelta(days=n) if n % 3 == 0 else None if n % 3 == 1 else FUTURE for n in range(600)]
    ids = ledger.register([NewItem(expires_at=time) for time in times])
    assert (ledger.expire(), ledger.expire()) == (200, 0)
    assert [item for item, status in ledger.statuses(ids).items() if status == "REVOKED"] == ids[::3]


@pytest.mark.sampled
def test_a_revocation_reaches_exactly_the_descendants_in_a_tangled_lineage(rig, ledger, monkeypatch):
    monkeypatch.setattr(edges, "_ROWS", 3)
    rng, parents = random.Random(2), {}
    level = ledger.register([NewItem() for _ in range(600)])
    roots = list(level)
    for choose in (lambda n: [n], lambda _: rng.sample(range(600), rng.randint(1, 3)), lambda n: [n // 300]):
        drafts = [[level[position] for position in choose(n)] for n in range(600)]
        level = ledger.register([NewItem(parents=own) for own in drafts])
        parents.update(zip(level, drafts, strict=True))
    assert sorted(rig.core.lineage.pairs_above(IdSet(parents))) == sorted((c, p) for c in parents for p in parents[c])

    reached = set(rng.sample(roots, 40))
    ledger.set_status(reached, "REVOKED")
    for child, own in parents.items():
        reached.update([] if reached.isdisjoint(own) else [child])
    assert set(item_ids(rig, "marked")) == reached
    ledger.revoked_items()
    assert ledger.prune(AT_ONCE) == len(reached)
    left = sorted((c, p) for c in parents.keys() - reached for p in parents[c])
    assert sorted(rig.core.lineage.pairs_below(IdSet(range(10_000)))) == left


@pytest.mark.extended
@pytest.mark.parametrize("kind", KEYS)
def test_the_last_item_written_at_a_key_owns_its_row_whatever_the_order(rig, kind):
    rng, owners = random.Random(3), {}
    keys = KEYS[kind](rng, 900)
    for some in (
        keys,
        rng.sample(keys, 500),
        keys[100:400],
        *(rng.sample(keys, 3) for _ in range(4)),
        keys[::-1][:800],
    ):
        owners.update(zip(some, put(rig, named(*some)), strict=True))
        assert {copy.item: copy.place for copy in all_copies(rig)} == {item: str(key) for key, item in owners.items()}
    rig.prune()
    going = rng.sample(keys, 60)
    remove(rig, *(owners.pop(key) for key in going))
    assert sorted(rig.warehouse.column("t", "id")) == sorted(owners)
    assert packed_keys(rig) == sorted(map(str, owners))


@pytest.mark.extended
@pytest.mark.parametrize(("kind", "most"), [("serial", 20), ("uuid", 600)])
def test_the_index_of_places_follows_the_live_copies(rig, kind, most):
    keys = KEYS[kind](random.Random(4), 600)
    for _ in range(4):
        ids = put(rig, named(*keys))
    rig.prune()
    assert 0 < tags_of(rig) <= most
    remove(rig, *ids)
    rig.prune()
    assert tags_of(rig) == 0


def test_a_copy_that_is_added_while_the_index_is_made_anew_is_found(new_rig, monkeypatch):
    rig = new_rig("postgresql")
    for _ in range(3):
        put(rig, named("a", "b"))
    (resource,), late = rig.core.copies.resources(), new(rig.ledger())
    writing = rig.core.writing(resource, rig.work("late").actor, ["name"], all_copies(rig)[0].write.removal)
    monkeypatch.setattr(
        upkeep.place_index, "add", add := lambda *given, add=upkeep.place_index.add: intend(add, *given)
    )

    def intend(original, *given):
        monkeypatch.setattr(upkeep.place_index, "add", original)
        writing.intend([late], ["c"], None)
        original(*given)

    upkeep.tidy(rig.core._db)
    assert upkeep.place_index.add is not add
    assert [copy.place for copy in rig.core.copies.at_places(resource.id, ["a", "b", "c"])] == ["a", "b", "c"]
    assert tags_of(rig) == 3


@pytest.mark.sampled
def test_a_kill_while_the_index_is_made_anew_hides_no_copy(rig, monkeypatch):
    for _ in range(3):
        put(rig, named("a", "b"))
    once(monkeypatch, "places.rebuild", after=kill)
    with pytest.raises(Killed):
        rig.prune()
    put(rig, named("a"))
    assert recorded(rig) == ["a", "b"]


def test_a_search_finds_a_copy_though_the_index_is_made_anew_between_its_statements(new_rig, monkeypatch):
    rig = new_rig("postgresql")
    put(rig, named(*(100 * stem + last for stem in range(1, 41) for last in range(10))))
    for _ in range(3):  # each of the first write's keys is left alone with its stem
        put(rig, named(*(100 * stem + last for stem in range(1, 41) for last in range(1, 10))))
    (resource,), before, tags = rig.core.copies.resources(), tags_of(rig), rig.core.keyring.sealer.places.tags
    place = next(f"{stem}00" for stem in range(1, 41) if tags([f"{stem}00"]) < tags([f"{stem}\0"]))
    monkeypatch.setattr(buckets, "_FEW", 1)  # the key is sought in the old index, and its stem in the new
    with at("buckets.fetch", lambda: upkeep.tidy(rig.core._db), call=2):
        assert [copy.place for copy in rig.core.copies.at_places(resource.id, [place])] == [place]
    assert tags_of(rig) < before


@pytest.mark.sampled
def test_a_write_that_comes_between_a_writers_look_and_its_turn_is_overwritten_too(rig, monkeypatch):
    put(rig, named(1, 2, name="first"))
    once(monkeypatch, "write.foresee", after=lambda: put(rig, named(2, 3, name="between"), task="other"))
    last = put(rig, named(1, 2, name="last"))
    assert [(copy.item in last, copy.place) for copy in all_copies(rig)] == [(True, "1"), (True, "2"), (False, "3")]


@pytest.mark.sampled
def test_a_copy_stays_where_its_successor_was_revoked_after_the_writers_look(rig, monkeypatch):
    _, sam = put(rig, named(1, 2, name="first"))
    kit, revoked = rig.ids(handle := stage(rig, named(1, 2, name="last")))
    once(monkeypatch, "write.foresee", after=lambda: revoke(rig, revoked))
    rig.write(handle, "t")
    assert [copy.item for copy in all_copies(rig)] == [sam, kit]


def test_two_who_remove_copies_from_one_segment_undo_neither(new_rig, monkeypatch):
    rig = new_rig("postgresql")
    kit, sam, _ = put(rig, named(1, 2, 3))
    revoke(rig, kit)
    rival = Rival(rig, lambda: rig.ledger().set_status([sam], "DELETED"))
    once(monkeypatch, "copies.drop", after=rival.start)
    rig.delete()
    rival.result()
    assert packed_keys(rig) == ["3"]


def test_the_views_show_and_delete_single_items_of_a_block(new_rig):
    rig = new_rig("postgresql")
    ledger, times = rig.ledger(), [PAST, FUTURE + timedelta(microseconds=250), PAST.replace(year=1960), FUTURE]
    dated = ledger.register([NewItem(expires_at=time) for time in times])
    ids = put(rig, named(*range(600)))
    assert in_schema(rig, "SELECT expiresAt FROM dataItems WHERE expiresAt IS NOT NULL ORDER BY id") == [
        (time,) for time in times
    ]

    in_schema(rig, f"DELETE FROM dataItems WHERE id IN ({dated[0]}, {dated[2]}) OR id > {dated[-1]} AND id % 7 = 0")
    left = {item: str(key) for key, item in enumerate(ids) if item % 7}
    stored = in_schema(rig, "SELECT dataId FROM dataItemStatuses WHERE status = 'STORED' ORDER BY 1")
    assert [item for (item,) in stored] == list(left)
    assert {copy.item: copy.place for copy in all_copies(rig)} == left
    assert rig.sql("SELECT expires_at FROM dgs_item_states WHERE scope > 0 AND expires_at > 0") == [
        (FUTURE.timestamp(),)
    ]
    ledger.expire()
    remove(rig, ids[0])
    del left[ids[0]]
    rig.prune()
    assert packed_keys(rig) == sorted(left.values())
    assert rig.warehouse.column("t", "id") == list(range(1, 600))


def test_a_delete_through_the_views_does_not_wait_for_a_writer_of_neighbouring_items(new_rig, monkeypatch):
    rig = new_rig("postgresql")
    put(rig, named(1), "ads", context="ads")
    delete = "SET lock_timeout = '2s'; DELETE FROM dataItems WHERE context = 'ads'"
    once(monkeypatch, "writer.written", before=lambda: in_schema(rig, delete))
    assert put(rig, named(2)) == [copy.item for copy in all_copies(rig)]


def test_a_search_for_one_time_of_expiry_unpacks_only_the_blocks_that_have_it(rig, ledger, monkeypatch):
    """Pruning asks so for each dated write, and a filter's write may span a whole load."""
    ids = ledger.register([NewItem(expires_at=FUTURE + timedelta(seconds=n)) for n in range(700)])
    unpack, sizes = blocks.unpack, []
    monkeypatch.setattr(blocks, "unpack", lambda rows: sizes.append(len(rows)) or unpack(rows))
    with rig.core._db.read() as tx:
        assert list(transitions.expiring_at(tx, IdSet(range(10**12)), FUTURE.timestamp() + 650)) == [ids[650]]
    assert sizes == [1]
