"""Staging under staging_url."""

import pytest

from airflow_provider_dgs.model.errors import RetryableError
from tests.support.interleaving import Killed, kill, once
from tests.support.interruptions import inject
from tests.support.ledgers import files_under, people, staged_bytes, states, stored


@pytest.fixture(params=["postgresql", "sqlite"])
def rig(request, new_rig, folder):
    return new_rig(request.param, "sqlite", staging_url=str(folder))


def refuse(url):
    raise PermissionError("access denied")


def test_payloads_are_in_encrypted_objects_whose_key_a_scrub_destroys(rig, folder):
    people(rig, "Zq8xK3vJ7wPm", "ann")
    ((data, key),), (file,) = rig.sql("SELECT data, object_key FROM dgs_chunks"), files_under(folder)
    assert data is None
    assert b"Zq8xK3vJ7wPm" not in file.read_bytes()
    rig.erase(name="Zq8xK3vJ7wPm")
    assert not file.exists()
    assert (key,) not in rig.sql("SELECT object_key FROM dgs_chunks")


@pytest.mark.extended
@pytest.mark.parametrize("fault", ["denied", "unmounted", "damaged"])
def test_unreachable_staging_is_a_failure_and_never_deleted(rig, folder, monkeypatch, fault):
    ledger, (item, _) = rig.ledger(), stored(rig, "marker", "ann")
    (file,) = files_under(folder)
    contents = file.read_bytes()
    with monkeypatch.context() as patch:
        if fault == "denied":
            patch.setattr(rig, "path", refuse)
        elif fault == "unmounted":
            folder.rename(folder.with_name("away"))
        else:
            file.write_bytes(contents[:-1])
        for step in (lambda: rig.erase(name="marker"), rig.prune):
            with pytest.raises(RetryableError, match=folder.name):
                step()
            assert states(ledger, item) == ["REVOKED"]
    assert rig.warehouse.column("out", "name") == ["ann"]
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(contents)
    rig.delete()
    assert states(ledger, item) == ["DELETED"]
    assert b"marker" not in staged_bytes(rig)


def test_an_expired_batch_that_cannot_be_removed_is_reported_and_not_spent(rig, folder, monkeypatch):
    ids = rig.ids(people(rig, "ann"))
    rig.expire_staging()
    with monkeypatch.context() as patch:
        patch.setattr(rig, "path", refuse)
        with pytest.raises(RetryableError, match="still in staging"):
            rig.prune()
    assert states(rig.ledger(), *ids) == ["REGISTERED"]
    assert (rig.prune()["spent"], files_under(folder)) == (1, [])


def test_a_url_that_never_worked_fails_its_task_but_not_maintenance(rig, monkeypatch):
    monkeypatch.setattr(rig, "path", refuse)
    with pytest.raises(RetryableError, match="Check staging_url"):
        people(rig, "ann")
    rig.expire_staging()
    assert rig.prune()["pruned"] == 1


def test_a_retry_goes_on_when_its_abandoned_batch_cannot_be_removed(rig, monkeypatch):
    with monkeypatch.context() as patch:
        inject(patch, "staging.drop", lambda *_: None)
        once(patch, "staging.rewrite", after=kill)
        with pytest.raises(Killed):
            people(rig, "ann", run="monday")
    path = rig.path
    monkeypatch.setattr(rig, "path", lambda url: refuse(url) if url == "old" else path(url))
    rig.sql("UPDATE dgs_batches SET url = 'old'")
    assert len(rig.items(people(rig, "ann", run="monday"))) == 1


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("step", "when"), [("staging.rewrite", "before"), ("staging.put", "before"), ("staging.put", "after")]
)
def test_a_chunks_maker_does_not_stage_what_was_deleted_under_it(rig, folder, monkeypatch, step, when):
    def erase():
        assert rig.erase(name="marker")["copies"] == 0
        assert states(rig.ledger(), 1) == ["DELETED"]

    once(monkeypatch, step, **{when: erase})
    handle = people(rig, "marker", "ann")
    assert b"marker" not in staged_bytes(rig)
    assert (len(files_under(folder)), [item["name"] for item in rig.items(handle)]) == (1, ["ann"])
