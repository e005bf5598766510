"""Services that choose their records' ids, and the copies that a crash leaves unaccounted."""

import pytest

from airflow_provider_dgs import External
from airflow_provider_dgs.erasure.assertions import confirm, list_copies
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support.interruptions import kill
from tests.support.services import Service
from tests.support.writing import named, recorded, revoke, stage, statuses


@pytest.fixture
def crm(rig):
    return Service(rig)


@pytest.fixture
def one(new_rig):
    return Service(new_rig("sqlite"))


def people(*names):
    return [{"id": number, "name": name} for number, name in enumerate(names, 901)][::-1]


def unaccounted(rig):
    return [copy["item_id"] for copy in list_copies(rig.work(), None)]


def fails_after(crm, count):
    def create(rows):
        for number, key in enumerate(crm.create(rows)):
            if number == count:  # the service has it, and the answer is lost
                raise TimeoutError
            yield key

    return create


@pytest.mark.extended
def test_the_returned_ids_are_what_is_deleted(rig, crm):
    kit, sam = crm.write(people("sam", "kit"))
    assert [copy.key for copy in rig.ledger().copies([kit, sam])] == [{"(assigned)": "901"}, {"(assigned)": "902"}]
    revoke(rig, kit)
    crm.delete()
    assert (crm.records, statuses(rig, kit, sam)) == ({902: "sam"}, ["DELETED", "STORED"])


def test_an_error_keeps_the_ids_so_far_and_a_retry_sends_only_the_rest(rig, crm):
    handle = stage(rig, people("c", "b", "a"))
    a, b, c = rig.ids(handle)
    with pytest.raises(TimeoutError):
        crm.write(handle, fails_after(crm, 1), run="r", mode="replace")
    assert unaccounted(rig) == [b, c]
    crm.write(handle, run="r", mode="replace")
    crm.delete()
    assert crm.records == {901: "a", 902: "b", 903: "b", 904: "c"}

    revoke(rig, a, b, c)
    with pytest.raises(RetryableError, match=r"2 blocked.*dgs copies confirm"):
        crm.delete()
    assert (crm.records, statuses(rig, a, b, c)) == ({902: "b"}, ["DELETED", "REVOKED", "REVOKED"])

    confirm(rig.work(), [b], None, "902", "found by time")
    confirm(rig.work(), None, "crm", None, "never arrived")
    assert (unaccounted(rig), statuses(rig, b, c)) == ([], ["REVOKED", "DELETED"])
    crm.delete()
    assert crm.records == {}
    history = rig.ledger().history([a, b, c])
    ends = {event.item_id: event.action for event in history if event.status == "DELETED"}
    assert ends == {a: "verified", b: "asserted", c: "asserted"}
    assert rig.sql("SELECT reason FROM dgs_history WHERE reason IS NOT NULL ORDER BY id") == [
        ("found by time",),
        ("never arrived",),
    ]


def test_a_kill_leaves_copies_that_stay_until_someone_closes_them(rig, crm):
    handle = stage(rig, people("b", "a"))
    a, b = rig.ids(handle)
    kill(lambda: crm.write(handle, lambda rows: list(crm.create(rows)), chunk_size=1), "crm.create", call=2)
    assert unaccounted(rig) == [b]
    with pytest.raises(InvalidError, match="may still be being written"):
        confirm(rig.work(), [b], None, None, "too early")
    revoke(rig, b)
    assert crm.delete()["resources"][0]["waiting"] == 1
    rig.lapse_leases()
    rig.expire_staging()
    rig.delete()
    rig.prune()
    assert (unaccounted(rig), statuses(rig, a, b)) == ([b], ["STORED", "REVOKED"])
    assert confirm(rig.work(), [b], "external:crm", None, "not there") == 1
    assert statuses(rig, b) == ["DELETED"]


@pytest.mark.parametrize(
    ("answer", "left"), [(None, 2), ([7], 2), ([7, 8, 9], 2), (2, 2), ({7, 8}, 2), ([7, None], 1), ([7, "8"], 1)]
)
def test_an_answer_without_a_key_for_each_item_fails_and_loses_no_copy(one, answer, left):
    with pytest.raises(InvalidError, match="key"):
        one.write(people("a", "b"), lambda rows: answer)
    assert (len(unaccounted(one.rig)), len(recorded(one.rig))) == (left, 2)


def test_a_cleared_reader_leaves_no_duplicates(rig, crm):
    crm.write(people("a"), run="r")
    crm.write(people("a"), run="r")
    crm.write(people("b"), run="another")
    crm.delete()
    assert crm.records == {902: "a", 903: "b"}


@pytest.mark.parametrize("chunk_size", [1, 2])
def test_a_record_that_two_items_were_merged_into_goes_with_either(one, chunk_size):
    one.write(people("earlier"))
    one.records[5] = "a and b"
    a, _ = one.write(people("b", "a"), lambda rows: [5] * len(rows), chunk_size=chunk_size)
    revoke(one.rig, a)
    assert one.delete()["resources"][0]["lost"] == 1
    assert one.records == {901: "earlier"}


@pytest.mark.extended
def test_the_services_ids_win_over_fields_of_the_same_name(rig):
    crm = Service(rig, key=["id"])
    handle = stage(rig, people("sam", "kit")[:1] + named(7, name="sam"))  # kit has the id that sam will get
    kit, _ = rig.ids(handle)
    with pytest.raises(ZeroDivisionError):
        crm.write(handle, lambda rows: 1 / 0, run="r")
    crm.write(handle, crm.create, run="r")
    revoke(rig, kit)
    with pytest.raises(RetryableError, match="dgs copies confirm"):
        crm.delete()
    assert crm.records == {902: "sam"}
    with pytest.raises(ZeroDivisionError):
        crm.write(named(902), lambda rows: 1 / 0)
    assert recorded(rig) == ["", "", "", "902"]


def test_what_is_no_key_does_not_replace_the_given_keys(one):
    crm = Service(one.rig, key=["id"])
    crm.write(named(1, 2), lambda rows: [object(), None])
    crm.write(named(3), lambda rows: ["3"])
    assert recorded(one.rig) == ["1", "2", "3"]
    with pytest.raises(InvalidError, match="repeated"):
        crm.write(named(4, 5), lambda rows: [200, 200])
    with pytest.raises(InvalidError, match="status codes"):
        crm.write(named(6), lambda rows: [201])
    assert {"200", "201"}.isdisjoint(recorded(one.rig))


@pytest.mark.sampled
@pytest.mark.parametrize(("answer", "message"), [([1, 2], "another order"), ([200, 200], "repeated")])
def test_a_refused_answer_gives_no_item_a_key_and_can_be_mended(one, answer, message):
    crm, handle = Service(one.rig, key=["id"]), stage(one.rig, named(2, 1))
    with pytest.raises(InvalidError, match=f"{message}.*return nothing"):
        crm.write(handle, lambda rows: crm.put(rows) or answer, run="r")
    first, _ = crm.write(handle, run="r")
    assert confirm(one.rig.work(), None, "crm", None, "written again") == 2
    revoke(one.rig, first)
    crm.delete()
    assert (list(crm.records), statuses(one.rig, first)) == ([1], ["DELETED"])


def test_ids_are_refused_from_a_function_that_has_sorted_its_list(one):
    with pytest.raises(InvalidError, match="changed the order"):
        one.write(people("kit", "sam"), lambda rows: rows.sort(key=lambda row: row["name"]) or one.create(rows))
    assert recorded(one.rig) == ["", ""]


def test_a_record_that_a_retry_merges_another_item_into_goes_with_either(one):
    handle = stage(one.rig, people("b", "a"))
    with pytest.raises(TimeoutError):
        one.write(handle, fails_after(one, 1), run="r")
    a, _ = one.write(handle, lambda rows: [901], run="r")
    revoke(one.rig, a)
    one.delete()
    assert 901 not in one.records


@pytest.mark.sampled
@pytest.mark.parametrize(("typed", "key"), [("integer:901", 901), ("text:901", "901"), ("007", "007")])
def test_the_type_of_a_found_key_is_not_guessed(one, typed, key):
    with pytest.raises(TimeoutError):
        one.write(people("kit"), fails_after(one, 0))
    (kit,) = unaccounted(one.rig)
    with pytest.raises(InvalidError, match="numbers or text"):
        confirm(one.rig.work(), [kit], None, "901", "found")
    confirm(one.rig.work(), [kit], None, typed, "found")
    revoke(one.rig, kit)
    one.records = {key: "kit"}
    one.delete()
    assert one.records == {}


def test_a_reader_does_not_take_a_record_whose_id_is_on_its_way_for_new_data(rig):
    crm = Service(rig, key=["no"])

    def read():
        return crm.read(lambda: [{"no": key} for key in crm.records])

    def create(rows):
        assert read()["count"] == 1
        yield from crm.create(rows)
        with pytest.raises(RetryableError, match="cannot be traced"):
            read()

    crm.write(people("sam"))
    (kit,) = crm.write(people("kit"), create)
    handle = read()
    revoke(rig, kit)
    assert [item["no"] for item in rig.items(handle)] == [901]

    with pytest.raises(TimeoutError):
        crm.write(people("ada"), fails_after(crm, 0))
    crm.records[999] = "ada"
    with pytest.raises(InvalidError, match=r"has unaccounted copies.*dgs copies confirm"):
        read()
    assert crm.read(lambda: [{"no": 901}])["count"] == 1


def test_a_reader_links_by_the_field_that_it_names(one):
    (kit,) = one.write(people("kit"))
    with pytest.raises(InvalidError, match="Name the field"):
        one.read(lambda: [{"id": 901}])
    handle = one.read(lambda: [{"no": 901}, {"no": 5}], source=External("crm", key="no"))
    revoke(one.rig, kit)
    assert [item["no"] for item in one.rig.items(handle)] == [5]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([99], None, None, "why"), "no such unaccounted copy"),
        (([2, 99], None, None, "why"), "Item 99 has no such"),
        (([2], "crn", None, "why"), "No External named 'crn'"),
        (([2], None, None, " "), "reason"),
        (([2, 3], None, "7", "why"), "Name one item"),
        (([2], None, "seven", "why"), "not like the other keys"),
    ],
)
def test_confirming_refuses_what_is_unclear(one, arguments, message):
    with pytest.raises(TimeoutError):
        one.write(people("c", "b", "a"), fails_after(one, 1))
    with pytest.raises(InvalidError, match=message):
        confirm(one.rig.work(), *arguments)
    assert unaccounted(one.rig) == [2, 3]
