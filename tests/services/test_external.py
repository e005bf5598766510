"""Functions on an External whose keys are the items' own."""

from datetime import date
from uuid import UUID

import pyarrow as pa
import pytest

from airflow_provider_dgs import External
from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.erasure.deleter import split_by_connection
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support.interruptions import at
from tests.support.services import Service
from tests.support.writing import named, put, recorded, revoke, stage, statuses


@pytest.fixture
def crm(rig):
    return Service(rig, key=["id"])


@pytest.fixture
def one(new_rig):
    return Service(new_rig("sqlite"), key=["id"])


def how(rig, item):
    return [event.action for event in rig.ledger().history([item]) if event.status == "DELETED"]


@pytest.mark.extended
def test_copies_are_recorded_before_the_function_runs_and_deleted_by_key(rig, crm):
    seen = []
    a, b, c = crm.write(named(1, 2, 3), lambda rows: seen.append(recorded(rig)) or crm.put(rows), chunk_size=2)
    assert seen == [["1", "2"], ["1", "2", "3"]]
    revoke(rig, b)
    assert crm.delete()["items_deleted"] == 1
    assert sorted(crm.records) == [1, 3]
    assert (statuses(rig, a, b, c), how(rig, b)) == (["STORED", "DELETED", "STORED"], ["verified"])


def test_other_deleters_leave_its_copies_and_their_items_revoked(rig, crm, caplog):
    handle = stage(rig, named(1))
    (item,) = crm.write(handle)
    rig.write(handle, "t")
    revoke(rig, item)
    work = rig.work()
    assert [each.conn_id for each in split_by_connection(work, maintenance.get_revoked(work, None))] == ["warehouse"]
    rig.delete()
    assert (rig.warehouse.rows("t"), list(crm.records), statuses(rig, item)) == ([], [1], ["REVOKED"])
    assert "external:crm has copies" in caplog.text
    crm.delete()
    assert (crm.records, statuses(rig, item)) == ({}, ["DELETED"])


def test_a_deleter_touches_only_its_own_external(one, caplog):
    other, misspelt = Service(one.rig, ["id"], "other"), Service(one.rig, ["id"], "crn")
    revoke(one.rig, *one.write(named(1)), *other.write(named(2)), *put(one.rig, named(3)))
    misspelt.delete(pytest.fail)
    assert "Nothing was ever written to external:crn" in caplog.text
    calls = []
    one.delete(lambda keys: calls.append(keys) or one.remove(keys))
    assert (calls, recorded(one.rig)) == ([[1]], ["2", "3"])


@pytest.mark.extended
def test_without_exists_the_deletion_is_asserted_even_if_a_table_is_cleared_last(rig, crm):
    handle = stage(rig, named(1))
    (item,) = crm.write(handle)
    rig.write(handle, "t")
    revoke(rig, item)
    crm.delete(exists=None)
    rig.delete()
    assert (crm.records, how(rig, item)) == ({}, ["asserted"])


async def _later(keys):
    pass


@pytest.mark.parametrize(
    ("function", "exists", "message"),
    [
        (lambda keys: None, lambda keys: keys, "still there"),
        (lambda keys: None, lambda keys: [True], "still there"),
        (lambda keys: None, lambda keys: [str(key) for key in keys], "still there"),
        (lambda keys: None, lambda keys: False, "must return a list"),
        (lambda keys: None, lambda keys: None, "must return a list"),
        (lambda keys: None, lambda keys: [{"contact": 1}], "must return a list"),
        (lambda keys: None, lambda keys: {}["kit-secret"], "KeyError"),
        (lambda keys: {}["kit-secret"], None, "KeyError"),
        (_later, None, "async"),
    ],
)
def test_a_record_that_is_not_shown_to_be_gone_is_never_deleted(one, function, exists, message):
    (item,) = one.write(named(1))
    revoke(one.rig, item)
    with pytest.raises(RetryableError, match=message) as caught:
        one.delete(function, exists=exists)
    assert statuses(one.rig, item) == ["REVOKED"]
    assert "KeyError: " not in str(caught.value)


def test_a_deleter_that_yields_is_run(one):
    revoke(one.rig, *one.write(named(1)))
    one.delete(lambda keys: (one.records.pop(key) for key in keys), exists=None)
    assert one.records == {}


@pytest.mark.parametrize("verified", [True, False])
def test_one_bad_key_holds_up_no_other(one, verified):
    def remove(keys):
        if 3 in keys:
            raise PermissionError
        one.remove(keys)

    ids = one.write(named(*range(1, 8)))
    revoke(one.rig, *ids[:-1])
    with pytest.raises(RetryableError, match=rf"1 blocked \(item {ids[2]}\): PermissionError"):
        one.delete(remove, exists=one.exists if verified else None)
    assert sorted(one.records) == [3, 7]
    assert statuses(one.rig, *ids) == ["DELETED"] * 2 + ["REVOKED"] + ["DELETED"] * 3 + ["STORED"]


@pytest.mark.sampled
@pytest.mark.parametrize("key", [42, "42", "042", UUID(int=7), date(2024, 2, 29), 10**30])
def test_the_deleter_gets_keys_in_the_types_that_were_written(one, key):
    revoke(one.rig, *one.write(named(key)))
    one.delete(lambda keys: [one.records.pop(each) for each in keys], exists=None)
    assert one.records == {}


def test_composite_keys_reach_the_deleter_as_dicts(one):
    service, calls = Service(one.rig, ["region", "n"], "composite"), []
    rows = [{"region": region, "n": n} for region in "ns" for n in (3, 4)]
    ids = service.write(rows, lambda rows: None)
    revoke(one.rig, ids[0], ids[3])
    service.delete(calls.extend, exists=lambda keys: [key for key in keys if key not in calls])
    assert calls == [rows[0], rows[3]]


@pytest.mark.parametrize(
    ("keys", "message"), [((1, None), "NULL"), ((1, 1), "repeated"), ((1, "x"), "one type"), ((1.5,), "one type")]
)
def test_bad_keys_are_refused_before_the_first_call(one, keys, message):
    with pytest.raises(InvalidError, match=message):
        one.write(named(*keys), chunk_size=1)
    assert (one.records, recorded(one.rig)) == ({}, [])


def test_a_newer_write_takes_the_place_of_an_older_one(rig, crm):
    revoke(rig, *crm.write(named(1, name="old")))
    crm.write(named(1, name="new"))
    crm.delete()
    assert crm.records == {1: "new"}


def test_an_item_that_is_revoked_after_its_intent_is_not_sent(rig, crm):
    handle = stage(rig, named(1, 2))
    first = rig.ids(handle)[0]
    with at("ledger.lock_resource", lambda: revoke(rig, first)):
        crm.write(handle)
    assert (list(crm.records), recorded(rig)) == ([2], ["2"])


def test_what_a_failed_function_wrote_is_deleted_once_its_lease_is_over(rig, crm):
    handle = stage(rig, named(1, 2))
    with pytest.raises(ZeroDivisionError):
        crm.write(handle, lambda rows: crm.put(rows[:1]) or 1 / 0)
    revoke(rig, *(ids := rig.ids(handle)))
    assert crm.delete()["resources"][0]["waiting"] == 2
    rig.lapse_leases()
    crm.delete()
    assert (crm.records, statuses(rig, *ids)) == ({}, ["DELETED"] * 2)


def test_a_writer_that_stops_before_calling_records_nothing(rig, crm):
    with pytest.raises(ZeroDivisionError), at("write.drop_revoked", lambda: 1 / 0):
        crm.write(named(1))
    assert recorded(rig) == []


@pytest.mark.extended
def test_replace_leaves_old_records_to_the_deleter(rig, crm):
    def day(name, *keys):
        return [{"id": key, "name": name} for key in keys]

    old = crm.write(day("mon", 1, 2, 3) + day("tue", 4), mode="replace", replace_by="name")
    crm.write(day("mon", 1), mode="replace", replace_by="name")
    assert crm.counts["removed"] == 2
    crm.write(day("mon", 3))  # written again before the deleter came
    assert crm.delete(preview=True)["copies"] == 1
    crm.delete()
    assert sorted(crm.records) == [1, 3, 4]
    assert rig.ledger().copies([old[1]]) == []


@pytest.mark.extended
def test_reading_a_written_record_links_it(rig, crm):
    kit, _ = crm.write(named(1, 2))
    rig.write(crm.read(lambda: [{"id": "1"}, {"id": "2"}, {"id": "3"}]), "t")
    revoke(rig, kit)
    rig.delete()
    assert rig.warehouse.column("t", "id") == ["2", "3"]


def test_a_record_that_is_read_without_its_key_is_refused(one):
    one.write(named(1))
    with pytest.raises(InvalidError, match="Include 'id'"):
        one.read(lambda: [{"id": 1}, {"name": "x"}], source=External("crm"))


def test_a_reader_takes_dicts_pages_and_tables_and_derives_from_its_input(one):
    def notes(item):
        yield {"n": item["id"]}
        yield [{"n": 10, "late": "kit"}]
        yield pa.table({"n": [20]})

    source = stage(one.rig, named(1, 2))
    handle = one.read(notes, source, subjects={"user": "late"})
    revoke(one.rig, one.rig.ids(source)[0])
    rows = [{name: value for name, value in row.items() if name != "dgsId"} for row in one.rig.items(handle)]
    assert rows == [{"n": 2}, {"n": 10, "late": "kit"}, {"n": 20}]
    one.rig.erase(user="kit")
    assert [row["n"] for row in one.rig.items(handle)] == [2, 20]


@pytest.mark.parametrize(
    ("result", "message"),
    [([{"mail": "x"}], "subjects names the field 'email'"), ("text", "gave a str"), ([{"dgsParents": 1}], "transform")],
)
def test_a_reader_refuses_what_it_cannot_track(one, result, message):
    with pytest.raises(InvalidError, match=message):
        one.read(lambda: result, subjects={"email": "email"})
