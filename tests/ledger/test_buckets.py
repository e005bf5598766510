"""The packed index by hash answers as a plain list would, whenever it is merged and whoever comes between."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

import numpy as np
import pytest

from airflow_provider_dgs.ledger import buckets
from airflow_provider_dgs.ledger.buckets import Buckets
from tests.support.interleaving import Killed, kill
from tests.support.interruptions import at, inject, paused

ENTRY = np.dtype([("tag", "<u4"), ("value", "<u4")])
LIST, SET = (Buckets("dgs_subject_buckets", ENTRY, is_set) for is_set in (False, True))
COMMON = [0, 7, 2**32 - 1]


@pytest.fixture
def db(rig, monkeypatch):
    """With rows and steps so small that a few hundred entries need several depths and many steps."""
    small = {"_LEAST_BYTES": 16, "_ROW_BYTES": 96, "_MOVED": 40, "_REMOVED": 30, "_FEW": 5, "_SOUGHT": 300}
    for name, value in {**small, "_BUCKET_CROWD": 3, "_SAMPLE": 4}.items():
        monkeypatch.setattr(buckets, name, value)
    return rig.core._db


def batch(chance, count):
    common = chance.choice([0, 0, 0.3])
    tags = (chance.choice(COMMON) if chance.random() < common else chance.getrandbits(32) for _ in range(count))
    return [(tag, chance.getrandbits(32)) for tag in tags]


def add(db, index, entries, owner=0, author=None):
    with db.write() as tx:
        index.add(tx, owner, np.array(entries, ENTRY), author)
    return entries


def remove(db, index, entries, owner=0):
    with db.write() as tx:
        index.remove(tx, owner, np.array(entries, ENTRY))


def tags_of(entries):
    return np.array([tag for tag, _ in entries], np.uint32)


def find(db, index, like, owner=0, **options):
    with db.read() as tx:
        return sorted(index.find(tx, owner, tags_of(like), **options).tolist())


def stored(db, owner=0):
    with db.read() as tx:
        data = b"".join(tx.column("SELECT entries FROM dgs_subject_buckets WHERE owner = :owner", owner=owner))
    return sorted(np.frombuffer(data, ENTRY).tolist())


def crowd(db, index=LIST):
    chance = random.Random(0)
    return sorted(entry for _ in range(5) for entry in add(db, index, batch(chance, 100)))


def merge_until(db, index, owner, steps):
    """Merge, but fail in some step, after its rows have moved and before its commit."""

    def move(original, *arguments):
        nonlocal steps
        moved, steps = original(*arguments), steps - 1
        return moved if steps else kill()

    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        inject(patch, "buckets.move", move)
        index.merge(db, owner)


@pytest.mark.extended
@pytest.mark.parametrize("index", [LIST, SET], ids=["list", "set"])
@pytest.mark.parametrize("seed", range(3))
def test_generated_changes_agree_with_a_list(db, index, seed):
    chance, models = random.Random(seed), {-1: [], 0: []}
    same = (lambda entries: sorted(set(entries))) if index.is_set else sorted
    for _ in range(60):
        model, luck = models[owner := chance.choice([-1, 0, 0, 0])], chance.random()
        some = chance.sample(model, min(len(model), chance.choice([1, 4, 100])))
        if luck < 0.55:
            model += add(db, index, batch(chance, chance.choice([0, 1, 10, 60, 60, 200])) + some[:20], owner)
        elif luck < 0.7:
            remove(db, index, [*some, (7, 7)], owner)
            model[:] = [entry for entry in model if entry not in some]
        elif luck < 0.8:
            with db.write() as tx:
                index.merge_around(tx, owner, tags_of(some))
        else:
            merge_until(db, index, owner, chance.choice([1, 2, 5, 15, -1]))
        sought = {tag for tag, _ in some} | {chance.choice(COMMON), 99}
        expected = same(entry for entry in model if entry[0] in sought)
        assert same(find(db, index, [(tag, 0) for tag in sought], owner)) == expected
        assert same(stored(db, owner)) == same(model)

    taken = []
    index.drain(db, 0, lambda _, entries: taken.extend(entries.tolist()))
    assert len(taken) > 100
    assert (same(taken), stored(db), same(stored(db, -1))) == (same(models[0]), [], same(models[-1]))
    with db.read() as tx:
        assert index.owners(tx) == [-1]


def test_searches_see_everything_once_in_the_middle_of_a_merge(db, monkeypatch):
    entries, seen = crowd(db), []

    def move(original, *arguments):
        moved = original(*arguments)
        seen.append(find(db, LIST, entries) == entries)
        return moved

    inject(monkeypatch, "buckets.move", move)
    LIST.merge(db, 0)
    assert (len(seen) > 2, all(seen)) == (True, True)


@pytest.mark.sampled
@pytest.mark.parametrize("call", [1, 2])
def test_a_search_finds_what_a_merge_puts_deeper_between_its_statements(db, call):
    entries = crowd(db)
    with at("buckets.fetch", partial(LIST.merge, db, 0), call=call):
        assert find(db, LIST, entries) == entries


def test_an_interrupted_merge_is_finished_by_the_next_and_then_none_is_due(db, monkeypatch):
    entries, moves = crowd(db), []
    merge_until(db, LIST, 0, 3)
    LIST.merge(db, 0)
    with db.read() as tx:
        nodes = Counter(tx.column("SELECT node FROM dgs_subject_buckets WHERE node < 4294967296"))
        assert 100 < LIST.size(tx, 0) < 2000
    assert (stored(db), len({node.bit_length() for node in nodes})) == (entries, 1)
    assert nodes.total() < 1.2 * len(nodes)  # only a large bucket has a second row
    inject(monkeypatch, "buckets.move", lambda *_: moves.append(None))
    LIST.merge(db, 0)
    assert moves == []


@pytest.mark.extended
def test_a_set_loses_the_repeats_of_each_reload_also_under_a_common_tag(db):
    chance = random.Random(1)
    entries = [(7, n) for n in range(300)] + [(chance.getrandbits(32), 7) for _ in range(300)]
    for size in (600, 600, 150, 20, 600):
        chance.shuffle(entries)
        for start in range(0, 600, size):
            add(db, SET, entries[start : start + size])
        SET.merge(db, 0)
        assert stored(db) == sorted(entries)


def test_a_common_tag_is_read_in_part_and_by_no_search_for_another(db, monkeypatch):
    entries, fetched = add(db, LIST, [(7, n) for n in range(500)] + [(8, 1)]), []
    inject(monkeypatch, "buckets.fetch", lambda f, *a, **k: fetched.extend(rows := f(*a, **k)) or rows)
    assert (find(db, LIST, [(8, 0)]), len(fetched)) == ([(8, 1)], 1)
    with db.read() as tx:
        first, is_all = LIST.find_first(tx, 0, tags_of(entries), 20)
        assert (20 < len(first) < 100, (8, 1) in first.tolist(), is_all) == (True, True, False)
        assert LIST.find_first(tx, 0, tags_of(entries), 500)[1]


@pytest.mark.sampled
def test_a_search_passes_over_an_authors_batches_until_they_are_merged(db):
    own = [entry for n in range(3) for entry in add(db, LIST, [(1, n), (1, n + 10)], author="me")]
    others = add(db, LIST, [(1, 5)], author="you") + add(db, LIST, [(1, 6)])
    remove(db, LIST, [own.pop()])
    assert find(db, LIST, own, but_author="me") == others
    LIST.merge(db, 0)
    assert find(db, LIST, own, but_author="me") == sorted(own + others)


@pytest.mark.parametrize("rig", ["postgresql"], indirect=True)
class TestAtOnce:
    """SQLite has one writer at a time."""

    def test_a_removal_follows_the_entries_that_a_merge_has_moved(self, db):
        entries = crowd(db)
        with at("buckets.rewrite", partial(LIST.merge, db, 0)):
            remove(db, LIST, entries[::2])
        assert stored(db) == entries[1::2]

    def test_a_merge_passes_over_the_rows_of_a_removal(self, db):
        entries = crowd(db)
        with at("buckets.rewrite", partial(LIST.merge, db, 0), after=True):
            remove(db, LIST, entries[::2])
        assert stored(db) == entries[1::2]

    def test_two_merges_lose_and_repeat_nothing(self, db):
        entries = crowd(db)
        with paused(partial(LIST.merge, db, 0), "buckets.move", call=2, after=True) as finish:
            LIST.merge(db, 0)
            finish()
        assert stored(db) == find(db, LIST, entries) == entries
