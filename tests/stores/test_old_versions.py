"""Stores that keep old versions of deleted rows, and SQL engines of which that is not known."""

from datetime import datetime, timedelta, timezone

import pytest

from airflow_provider_dgs import Status
from airflow_provider_dgs.erasure.assertions import forget, purge_context
from airflow_provider_dgs.erasure.certificates import issuing, signing
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.id_sets import IdSet
from tests.support.certificates import ADA, KIT, SAM, ask, certify, fates, listed, load, maintain, verdict
from tests.support.interruptions import kill
from tests.support.jars import OpenJar, new_jar
from tests.support.layout import item_ids
from tests.support.purging import hold
from tests.support.writing import statuses

WAITING = ("incomplete", {"old_versions": 1})


class Lake:
    """Ada, Kit and Sam in a jar that keeps its versions for a week."""

    def __init__(self, rig, path):
        self.rig, self.path, self.jar = rig, path, new_jar(path, keep_days=7)
        self.kit = rig.ids(load(rig, self.jar))[1]

    def erase(self):
        self.request = ask(self.rig)
        maintain(self.rig)

    def pass_the_week(self, *, in_store=True):
        self.rig.sql("UPDATE dgs_old_versions SET kept_until = 1")
        with OpenJar(self.path).editing() as state:
            for version in state["history"] if in_store else ():
                version["until"] = 1

    def emails(self):
        return sorted(row["email"] for row in OpenJar(self.path).load()["rows"].values())

    def state(self):
        """Whether Kit is anywhere in the store, and what the certificate says."""
        return KIT in self.path.read_text(), verdict(certify(self.rig, self.request))


@pytest.fixture
def lake(rig, tmp_path):
    return Lake(rig, tmp_path / "jar.json")


@pytest.mark.extended
@pytest.mark.matrix
def test_a_request_stays_open_until_the_store_says_that_its_old_versions_are_gone(lake):
    rig = lake.rig
    lake.erase()
    assert (lake.emails(), lake.state(), statuses(rig, lake.kit)) == ([ADA, SAM], (True, WAITING), ["REVOKED"])
    assert listed(rig) == {lake.request: "open"}
    certificate = certify(rig, lake.request)
    ((entry,), week) = certificate["remaining"], datetime.now(timezone.utc) + timedelta(days=7)
    assert abs(datetime.fromisoformat(entry["until"].replace("Z", "+00:00")) - week) < timedelta(hours=1)
    assert entry["text"].startswith(
        f"1 item removed, but still in old versions that a store keeps until {entry['until']} ("
    )
    assert entry["text"] in issuing.render_page(certificate, signing.private_key(rig.core))
    assert list(fates(certificate).values()) == [{"remaining": 1}]
    assert rig.core.overview.overdue(rig.core.now() + 3600).items == 0

    # The ledger's time is up, but the store keeps them longer after all.
    lake.pass_the_week(in_store=False)
    maintain(rig)
    assert (lake.state(), certify(rig, lake.request)["remaining"]) == ((True, WAITING), [entry])

    lake.pass_the_week()
    assert lake.state() == (True, WAITING)
    assert rig.core.overview.overdue(rig.core.now() + 3600).items == 1
    maintain(rig)
    assert (lake.emails(), lake.state(), listed(rig)) == ([ADA, SAM], (False, ("complete", {})), {})
    assert list(fates(certify(rig, lake.request)).values()) == [{"verified": 1}]


@pytest.mark.extended
def test_a_store_whose_retention_was_shortened_is_asked_before_the_date_that_it_gave(lake):
    lake.erase()
    with OpenJar(lake.path).editing() as state:
        for version in state["history"]:
            version["until"] = 1
    maintain(lake.rig)
    assert lake.state() == (False, ("complete", {}))


@pytest.mark.extended
def test_a_deleter_that_is_killed_before_it_has_told_the_ledger_loses_no_version(lake):
    lake.request = ask(lake.rig)
    kill(lake.rig.delete, "copies.drop")
    assert lake.emails() == [ADA, SAM]
    maintain(lake.rig)
    assert lake.state() == (True, WAITING)
    lake.pass_the_week()
    maintain(lake.rig)
    assert lake.state() == (False, ("complete", {}))


@pytest.mark.extended
@pytest.mark.parametrize("change", ["DELETE FROM people WHERE id = 2", "UPDATE people SET email = 'x@example.test'"])
def test_a_row_that_a_writer_has_replaced_or_overwritten_counts_too(lake, change):
    rig = lake.rig
    rig.shop.run(change)
    rig.write(rig.read("people"), lake.jar, task="write0", mode="replace")
    rig.expire_staging()
    maintain(rig)
    lake.erase()
    has_kit, (outcome, counts) = lake.state()
    assert (KIT in lake.emails(), has_kit, outcome, counts["old_versions"]) == (False, True, "incomplete", 1)
    lake.pass_the_week()
    maintain(rig)
    has_kit, (outcome, _) = lake.state()
    assert (has_kit, outcome.startswith("complete")) == (False, True)
    # Nothing else kept the earlier items of the others, so they were spent.
    assert not rig.core.copies.in_old_versions(IdSet(range(1, 7)))


@pytest.mark.extended
@pytest.mark.parametrize("whole", [False, True])
def test_a_legal_hold_keeps_old_versions_until_its_release(lake, whole):
    rig = lake.rig
    lake.erase()
    release = hold(rig, **({"resources": [lake.jar]} if whole else {"items": [lake.kit]}))
    lake.pass_the_week()
    maintain(rig)
    has_kit, (outcome, _) = lake.state()
    assert (has_kit, outcome) == (True, "held")
    release()
    maintain(rig)
    assert lake.state() == (False, ("complete", {}))


@pytest.mark.extended
def test_a_lost_store_fails_maintenance_until_someone_says_that_it_was_destroyed(lake):
    rig = lake.rig
    lake.erase()
    lake.pass_the_week()
    lake.path.unlink()
    with pytest.raises(RetryableError, match=r"The old versions of jar:.* may remain: There is no jar"):
        rig.prune()
    assert verdict(certify(rig, lake.request)) == WAITING
    (resource,) = rig.core.resources.with_old_versions()
    assert forget(rig.work(), str(resource.id), "tester", "the disk was shredded")["items_deleted"] == 1
    assert verdict(certify(rig, lake.request)) == ("complete_with_exceptions", {"asserted": 1})


@pytest.mark.extended
def test_a_store_that_is_still_there_is_asked_rather_than_forgotten(lake):
    rig = lake.rig
    requests = [ask(rig, email) for email in (ADA, SAM)]
    lake.erase()
    (resource,) = rig.core.resources.with_old_versions()
    with pytest.raises(InvalidError, match="is still there, and keeps old versions"):
        forget(rig.work(), str(resource.id), "tester", "the disk was shredded")
    assert lake.state() == (True, WAITING)
    lake.pass_the_week()
    maintain(rig)
    assert [verdict(certify(rig, each)) for each in (*requests, lake.request)] == [("complete", {})] * 3


@pytest.mark.extended
def test_an_erasure_finds_the_old_versions_of_a_purged_context(lake):
    rig = lake.rig
    rig.ledger().set_status([1, 2, 3], Status.REVOKED)
    maintain(rig)
    purge_context(rig.work(), rig.work().actor.context, "tester", "closing down")
    lake.erase()
    assert lake.state() == (True, WAITING)
    lake.pass_the_week()
    maintain(rig)
    has_kit, (outcome, _) = lake.state()
    assert (has_kit, outcome, item_ids(rig)) == (False, "complete", [])


def test_setting_the_item_deleted_by_hand_is_an_exception(lake):
    lake.erase()
    lake.rig.ledger().set_status([lake.kit], Status.DELETED)
    assert lake.state() == (True, ("complete_with_exceptions", {"asserted": 1}))


@pytest.mark.extended
@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_deletion_in_an_unknown_sql_engine_is_not_verified(new_rig, is_replaced):
    load(rig := new_rig("sqlite", "unknown"), "t")
    if is_replaced:
        rig.shop.run("DELETE FROM people WHERE id = 2")
        rig.write(rig.read("people"), "t", task="write0", mode="replace")
    request = ask(rig)
    maintain(rig)
    certificate = certify(rig, request)
    assert rig.warehouse.column("t", "email") == [ADA, SAM]
    assert (verdict(certificate), fates(certificate)) == (
        ("complete_with_exceptions", {"asserted": 1, "history": 1}),
        {"t": {"asserted": 1}},
    )
    assert "may keep its history" in certificate["exceptions"][0]["text"]
