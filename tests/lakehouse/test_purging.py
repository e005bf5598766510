"""Erasing untracked rows from a table of any format, judged by decoding every file that is left."""

from datetime import datetime, timedelta, timezone

import pyarrow as pa
import pyarrow.compute as pc
import pytest

from airflow_provider_dgs import Blank, PurgePolicy, PurgeTarget
from airflow_provider_dgs.model.errors import InvalidError
from tests.support import purging
from tests.support.certificates import certify
from tests.support.interruptions import at
from tests.support.lakehouse_people import (
    ADA,
    COMPLETE,
    KIT,
    TRACE,
    ZOE,
    erase,
    maintain,
    outcome,
    people,
    register,
    spelled,
    varied,
)


@pytest.mark.extended
@pytest.mark.matrix
@pytest.mark.parametrize("partition_by", [(), ("region",)])
def test_a_columns_greatest_value_is_in_no_file_afterwards_and_the_survivors_are_equal(lake, rig, partition_by):
    lake.create(varied(), partition_by)
    before = lake.read()
    assert len(lake.having(TRACE)) > 1  # a data file, and statistics
    register(lake)
    request = erase(rig)
    assert (lake.having(TRACE), outcome(rig, request)) == ([], COMPLETE)
    after, others = lake.read(), before.filter(pc.not_equal(before["email"], ZOE).fill_null(True))
    assert (after.schema, len(after), spelled(after)) == (before.schema, 3, spelled(others))
    lake.append(varied().slice(0, 1))
    assert len(lake.read()) == 4


@pytest.mark.extended
@pytest.mark.matrix
def test_by_default_time_travel_stays_and_so_does_the_request(lake, rig):
    lake.create(people(ADA, ZOE))
    old = lake.version()
    register(lake, keep_history=None)
    request = erase(rig)
    maintain(rig)
    assert (lake.column("email"), lake.column("email", old)) == ([ADA], [ADA, ZOE])
    certificate = certify(rig, request)
    (remaining,) = certificate["remaining"]
    until = datetime.fromisoformat(remaining["until"].replace("Z", "+00:00"))
    assert (certificate["outcome"], until > datetime.now(timezone.utc) + timedelta(days=4)) == ("incomplete", True)
    register(lake)
    maintain(rig)
    assert (lake.having(TRACE), outcome(rig, request)) == ([], COMPLETE)


@pytest.mark.extended
def test_a_partition_that_is_named_after_the_person_goes(lake, rig):
    lake.create(people(ADA, ZOE), ["email"])
    register(lake)
    request = erase(rig)
    assert (lake.having(TRACE), lake.column("email"), outcome(rig, request)) == ([], [ADA], COMPLETE)


@pytest.mark.extended
def test_someone_whom_another_program_has_deleted_is_still_cleared_from_the_old_versions(lake, rig):
    lake.create(people(ADA, ZOE))
    lake.delete("email", ZOE)
    register(lake, keep_history=None)
    request = erase(rig)
    assert (bool(lake.having(TRACE)), outcome(rig, request)[0]) == (True, "incomplete")
    register(lake)
    maintain(rig)
    assert (lake.having(TRACE), lake.column("email"), outcome(rig, request)) == ([], [ADA], COMPLETE)


@pytest.mark.extended
@pytest.mark.parametrize("is_compacted", [False, True])
def test_a_restore_before_the_expiry_gives_no_false_completion(local, rig, is_compacted):
    local.create(people(ADA, ZOE))
    local.append(people(KIT, first=3))
    old = local.version()
    register(local, keep_history=None)
    request = erase(rig)
    local.restore(old)
    if is_compacted:
        local.compact()
    register(local)
    for _ in range(3):
        assert outcome(rig, request) != COMPLETE or not local.having(TRACE)
        maintain(rig)
    assert (local.having(TRACE), local.column("email"), outcome(rig, request)) == ([], [ADA, KIT], COMPLETE)


@pytest.mark.extended
def test_an_expiry_keeps_the_versions_that_came_after_the_erasure(local, rig):
    local.create(people(ADA, ZOE))
    register(local, keep_history=None)
    request = erase(rig)
    local.append(people(KIT, first=3))
    later = local.version()
    local.compact()
    local.delete("email", KIT)
    register(local)
    maintain(rig)
    assert (local.having(TRACE), outcome(rig, request)) == ([], COMPLETE)
    assert (local.column("email"), local.column("email", later)) == ([ADA], [ADA, KIT])


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("meanwhile", "left"),
    [
        (lambda lake: lake.append(people(KIT, ZOE, first=5)), [ADA, KIT, KIT]),
        (lambda lake: lake.delete("email", ADA), [KIT]),
    ],
    ids=["append", "delete"],
)
def test_a_commit_that_another_writer_overtakes_is_tried_again_and_undoes_nothing(lake, rig, meanwhile, left):
    lake.create(people(ADA, KIT, ZOE))
    register(lake)
    with at("lakehouse.commit", lambda: meanwhile(lake)):
        request = erase(rig)
    assert (lake.having(TRACE), lake.column("email"), outcome(rig, request)) == ([], left, COMPLETE)


@pytest.mark.sampled
def test_a_hold_keeps_the_old_versions_that_alone_have_its_person(local, rig):
    local.create(people(ADA, KIT, ZOE))
    local.delete("email", KIT)
    register(local)
    release = purging.hold(rig, subjects={"email": KIT})
    request = erase(rig)
    assert (local.column("email"), bool(local.having(KIT)), outcome(rig, request) == COMPLETE) == ([ADA], True, False)
    release()
    maintain(rig)
    assert (local.having(TRACE), outcome(rig, request)) == ([], COMPLETE)


@pytest.mark.sampled
def test_a_hold_on_someone_whose_row_stays_delays_nobody(local, rig):
    local.create(people(KIT, ZOE))
    register(local)
    purging.hold(rig, subjects={"email": KIT})
    request = erase(rig)
    assert (local.having(TRACE), local.column("email"), outcome(rig, request)) == ([], [KIT], COMPLETE)


class KeepsInvoices(PurgePolicy):
    fields = ("kind",)

    def goes(self, rows):
        return pc.not_equal(rows["kind"], "invoice")


def test_a_nested_identifier_matches_in_any_spelling_and_a_policy_sees_a_partition(local, rig):
    buyers = [{"email": f" {ZOE.upper()}"}, {"email": ZOE}, None, {"email": f"x{ZOE}"}]
    local.create(pa.table({"id": [1, 2, 3, 4], "buyer": buyers, "kind": ["ad", "invoice", "ad", "ad"]}), ["kind"])
    purging.erase(rig, email=ZOE)
    assert register(local, subjects={"email": "buyer.email"}, policy=KeepsInvoices)["rows"] == 1
    assert local.column("id") == [2, 3, 4]


def test_a_bound_that_was_cut_short_goes_in_any_letter_case(local, rig):
    long = f"CUST-{'Z' * 70}1"
    local.create(pa.table({"customer": ["A", long], "note": ["stays", "goes"]}))
    local.delete("note", "goes")
    for name in local.having(long):
        if name.endswith(".parquet"):
            local.area.destroy(name)
    assert local.having(long[:15])
    register(local, subjects={"customer": "customer"})
    request = purging.erase(rig, customer=long)
    maintain(rig)
    assert (local.having(long[:15]), outcome(rig, request)) == ([], COMPLETE)


@pytest.mark.sampled
@pytest.mark.parametrize(("field", "cause"), [("mail", "has no field 'mail'"), ("id", "cannot match")])
def test_a_field_in_which_nobody_could_be_found_is_refused(local, rig, field, cause):
    local.create(people(ADA, ZOE))
    purging.erase(rig, email=ZOE)
    with pytest.raises(InvalidError, match=cause):
        register(local, subjects={"email": field})
    assert local.column("email") == [ADA, ZOE]


@pytest.mark.sampled
@pytest.mark.parametrize(
    "options",
    [{"on_revoke": Blank("email")}, {"follow_references": True}, {"expires_in": timedelta(1), "expiry_field": "at"}],
    ids=["blank", "references", "expiry"],
)
def test_what_only_other_stores_can_do_is_refused(local, rig, options):
    local.create(varied())
    purging.erase(rig, email=KIT)
    with pytest.raises(InvalidError, match=r"Only a SqlTable|cannot expire"):
        purging.purge(rig, PurgeTarget(local.described(), subjects={"email": "email"}, **options))
    assert len(local.read()) == 4
