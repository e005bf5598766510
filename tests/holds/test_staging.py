"""Held payloads stay in staging, and no others stay with them."""

import pytest

from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support.holds import maintain, place, release
from tests.support.interleaving import once
from tests.support.ledgers import files_under, people, staged_bytes, states

NAMES = ("Ann-7q", "Bob-7q", "Cy-7q")


@pytest.fixture(params=["postgresql", "sqlite+url"])
def rig(request, new_rig, tmp_path):
    backend, _, url = request.param.partition("+")
    return new_rig(backend, "sqlite", staging_url=str(tmp_path / "staging") if url else None)


def staged(rig):
    return [name for name in NAMES if name.encode() in staged_bytes(rig)]


@pytest.mark.extended
def test_scrubbing_a_chunk_leaves_its_held_payload_which_no_task_gets(rig):
    handle = people(rig, *NAMES)
    hold = place(rig, name=NAMES[0])
    rig.erase(name=NAMES[:2])
    rig.prune()
    assert (staged(rig), [item["name"] for item in rig.items(handle)]) == ([NAMES[0], NAMES[2]], [NAMES[2]])
    release(rig, hold)
    rig.delete()
    assert staged(rig) == [NAMES[2]]


def test_an_expired_batch_keeps_only_held_payloads_until_each_release(rig, tmp_path):
    handle = people(rig, *NAMES, "di", "ed", chunk_size=3)
    ids, (batch,) = rig.ids(handle), rig.work().open(handle)
    holds = [place(rig, name=name) for name in NAMES[:2]]
    maintain(rig)
    assert (staged(rig), rig.sql("SELECT count(*) FROM dgs_chunks")) == (list(NAMES[:2]), [(1,)])
    assert states(rig.ledger(), *ids) == ["REGISTERED"] * 2 + [None] * 3
    for use in (lambda: rig.items(handle), lambda: list(batch.live()), batch.require_kept):
        with pytest.raises(InvalidError, match="has expired"):
            use()
    assert rig.prune()["expired_batches"] == 0
    release(rig, holds[0])
    maintain(rig)
    assert (staged(rig), states(rig.ledger(), *ids[:2])) == ([NAMES[1]], [None, "REGISTERED"])
    release(rig, holds[1])
    maintain(rig)
    assert (rig.sql("SELECT id FROM dgs_batches"), files_under(tmp_path / "staging")) == ([], [])
    assert states(rig.ledger(), *ids) == [None] * 5


def test_a_failed_task_leaves_its_held_payloads_and_can_be_retried(rig):
    handle, failing = people(rig, *NAMES, chunk_size=1), [NAMES[2]]
    place(rig, name=NAMES[0])

    def derive(item):
        if item["name"] in failing:
            raise RetryableError("not now")
        return {"name": f"derived {item['name']}"}

    with pytest.raises(RetryableError):
        rig.transform(derive, handle, run="r", chunk_size=1)
    rig.prune()
    assert [f"derived {name}".encode() in staged_bytes(rig) for name in NAMES] == [True, False, False]
    failing.clear()
    assert len(rig.items(rig.transform(derive, handle, run="r"))) == 3


def test_a_scrub_that_began_before_the_hold_does_not_land_after_it(rig, monkeypatch):
    ann, bob, _ = rig.ids(people(rig, *NAMES))
    once(monkeypatch, "staging.put", after=lambda: place(rig, ann))
    rig.erase(name=NAMES[:2])
    assert (staged(rig), states(rig.ledger(), ann, bob)) == ([NAMES[0], NAMES[2]], ["REVOKED", "DELETED"])
