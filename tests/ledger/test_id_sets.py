"""An ``IdSet`` answers as a sorted set of integers does, whether it is a range or an array."""

import random

import numpy as np
import pytest

from airflow_provider_dgs.model.id_sets import IdSet


def some_ids(dice):
    start = dice.choice([1, 5, 2**40])
    span = range(start, start + dice.choice([0, 1, 2, 9]))
    return dice.choice([span, [*span, *span][::-1], dice.choices(span, k=len(span)), span[::2]])


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_a_set(seed):
    dice = random.Random(seed)
    for _ in range(300):
        one, other = some_ids(dice), some_ids(dice)
        ids, ours, theirs = IdSet(one), set(one), set(other)
        assert (list(ids), len(ids), ids.array.tolist()) == (sorted(ours), len(ours), sorted(ours))
        assert {type(item) for item in ids} <= {int}
        assert ids.is_range == bool(ours and max(ours) - min(ours) + 1 == len(ours))
        for given in (other, IdSet(other)):
            results = [ids & given, ids | given, ids - given]
            assert list(map(list, results)) == list(map(sorted, [ours & theirs, ours | theirs, ours - theirs]))
        inside = [item in ours for item in other]
        assert [item in ids for item in other] == ids.has(np.array(other, np.int64)).tolist() == inside
        assert [list(page) for page in ids.pages(4)] == [sorted(ours)[n : n + 4] for n in range(0, len(ours), 4)]


def test_a_range_costs_nothing_however_long():
    ids = IdSet(range(1, 10**15))
    assert (len(ids), ids.last, 10**14 in ids, ids & [0, 7]) == (10**15 - 1, 10**15 - 1, True, {7})
    assert next(ids.pages(10**12)).is_range


def test_it_leaves_the_array_that_it_was_made_from_alone():
    given = np.array([5, 1, 3])
    ids = IdSet(given)
    given[0] = 9
    assert (list(ids), given.tolist()) == ([1, 3, 5], [9, 1, 3])
