"""A repeated key is found wherever it is, also once the keys no longer fit in memory."""

from contextlib import closing

import pytest

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.pipeline.write import seen_keys

KEYS = [*map(str, range(998)), "ab", "\u6261"]  # Python gives the last two one hash


@pytest.fixture(params=[150, 10**6], ids=["spilled", "in memory"])
def seen(request, monkeypatch):
    monkeypatch.setattr(seen_keys, "IN_MEMORY", request.param)
    with closing(seen_keys.SeenKeys(["id"], "t")) as keys:
        for start in range(0, len(KEYS), 100):
            keys.gather(KEYS[start : start + 100])
        yield keys


@pytest.mark.parametrize("again", ["0", "500", "ab"])
def test_a_repeat_is_refused(seen, again):
    seen.gather(["new", again])
    with pytest.raises(InvalidError, match="repeated"):
        seen.require_distinct()


@pytest.mark.sampled
def test_later_keys_are_told_from_all_before_them(seen):
    seen.require_distinct()
    assert seen.add_new(KEYS) == [False] * len(KEYS)
    assert seen.add_new([]) == []
    for number in range(200):
        assert seen.add_new([f"k{number}", f"k{number // 2}", "7"]) == [True, False, False]
    seen.add(["other"])
    with pytest.raises(InvalidError, match="repeated"):
        seen.add(["other"])
