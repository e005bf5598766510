"""Tracked rows in a table of any format: writing them, reading them and deleting them."""

from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from uuid import UUID

import pyarrow as pa
import pytest

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.tables import concat
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read
from tests.support.interruptions import at
from tests.support.lakehouse_people import (
    ADA,
    COMPLETE,
    KIT,
    TRACE,
    ZOE,
    erase,
    load,
    maintain,
    outcome,
    people,
    spelled,
    varied,
)
from tests.support.writing import fail_to_remove, put, revoke


@pytest.mark.extended
@pytest.mark.matrix
def test_a_tracked_row_goes_at_once_and_its_old_versions_when_their_time_is_up(lake, rig):
    load(lake, people(ADA, ZOE), keep_history=None)
    old, request = lake.version(), erase(rig)
    assert (lake.column("email"), lake.column("email", old)) == ([ADA], [ADA, ZOE])
    assert outcome(rig, request) == ("incomplete", {"old_versions": 1})
    load(lake, people(ADA))
    maintain(rig)
    assert (lake.having(TRACE), lake.column("email"), outcome(rig, request)) == ([], [ADA], COMPLETE)


@pytest.mark.extended
@pytest.mark.parametrize(("mode", "rows"), [("upsert", people(ADA, KIT)), ("replace", people(ADA))])
def test_a_row_that_a_write_has_displaced_keeps_a_request_open(local, rig, mode, rows):
    load(local, people(ADA, ZOE), keep_history=None)
    load(local, rows, keep_history=None, mode=mode)
    rig.expire_staging()
    request = erase(rig)
    assert (spelled(local.read()), outcome(rig, request)[1].get("old_versions")) == (spelled(rows), 1)
    load(local, rows)
    maintain(rig)
    assert (local.having(TRACE), outcome(rig, request)[0].startswith("complete")) == ([], True)


@pytest.mark.extended
def test_a_restore_before_the_expiry_does_not_bring_a_tracked_row_back_for_good(local, rig):
    """The row has no identifier, so no inspection would find it."""
    rig.shop.run("CREATE TABLE people (id int PRIMARY KEY, email text, note text)")
    rig.shop.run(f"INSERT INTO people VALUES (1, '{ADA}', 'stays'), (2, '{ZOE}', '{TRACE} is ill')")

    def write(**options):
        target = local.described(key="id", columns=["id", "note"], **options)
        rig.write(rig.read("people", subjects={"email": "email"}), target)

    write()
    old, request = local.version(), erase(rig)
    local.restore(old)
    write(keep_history=timedelta(0))
    for _ in range(3):
        assert outcome(rig, request)[0] == "incomplete" or not local.having(TRACE)
        maintain(rig)
    assert (local.having(TRACE), local.column("id"), outcome(rig, request)[0][:8]) == ([], [1], "complete")


@pytest.mark.sampled
@pytest.mark.parametrize("partition_by", [(), ("region", "day")])
def test_a_reader_gets_what_the_library_does_and_a_writer_stores_it_unchanged(local, rig, partition_by):
    local.create(varied(), partition_by)
    before, source = local.read(), local.described()
    assert spelled(concat(list(registry.require(Read, source).tables(rig, source, 2)))) == spelled(before)
    rows = [{**row, "id": 100 + number} for number, row in enumerate(before.to_pylist())]
    put(rig, rows, local.described(key="id"))
    assert spelled(local.read()) == spelled(pa.concat_tables([before, pa.Table.from_pylist(rows, before.schema)]))


def test_a_new_table_takes_the_items_types(local, rig):
    row = {"id": 1, "amount": Decimal("1.50"), "day": date(2024, 2, 29), "flag": True, "tags": ["a", None], "no": None}
    row |= {"at": datetime(2024, 1, 1, 12, tzinfo=timezone.utc), "naive": datetime(2024, 1, 1, 1, 2, 3, 4)}
    put(rig, [{**row, "guest": UUID(int=5), "doc": {"a": [1]}}], local.described(key="id"))
    (stored,) = local.read().to_pylist()
    assert (str(stored.pop("guest")), stored.pop("doc").replace(" ", ""), stored) == (
        str(UUID(int=5)),
        '{"a":[1]}',
        row,
    )


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"id": 3, "email": KIT, "extra": 1}, "has no column 'extra'"),
        ({"id": 1.5, "email": KIT}, "do not fit the column 'id'"),
        ({"id": "03", "email": KIT}, "do not fit|would change the key"),
        ({"id": 1, "email": KIT}, "have values in 'note'"),
        ({"id": 2, "email": KIT, "note": "x"}, "match several rows"),
    ],
)
def test_a_write_that_would_lose_something_is_refused(local, rig, row, cause):
    local.create(people(ADA, ZOE))
    local.append(people(ZOE, first=2))
    files = local.area.names()
    with pytest.raises(InvalidError, match=cause) as caught:
        put(rig, [row], local.described(key="id"))
    assert (local.area.names(), KIT in str(caught.value)) == (files, False)


@pytest.mark.sampled
def test_a_key_that_someone_has_repeated_deletes_neither_row(local, rig):
    (item,) = put(rig, people(ZOE).to_pylist(), local.described(key="id"))
    local.append(people(ADA))
    fail_to_remove(rig, item, match="matches several rows")
    assert local.column("email") == [ADA, ZOE]


@pytest.mark.sampled
@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_row_that_moves_during_its_deletion_is_followed_and_one_that_changes_is_not(local, rig, is_replaced):
    _, item = put(rig, people(ADA, ZOE).to_pylist(), local.described(key="id"))

    def meanwhile():
        local.delete("email", ZOE if is_replaced else ADA)
        local.append(people(KIT, first=2 if is_replaced else 3))

    with at("lakehouse.commit", meanwhile):
        if is_replaced:
            fail_to_remove(rig, item, match="someone changed its row")
        else:
            revoke(rig, item)
            rig.delete()
    assert local.column("email") == ([ADA, KIT] if is_replaced else [KIT])


def test_an_upsert_replaces_a_row_that_another_writer_has_just_added(lake, rig):
    lake.create(people(ADA))
    with at("lakehouse.commit", lambda: lake.append(people(ZOE, KIT, first=2))):
        put(rig, people("new@example.test", first=2).to_pylist(), lake.described(key="id"))
    assert lake.column("email") == [ADA, KIT, "new@example.test"]


def test_what_is_read_without_the_key_is_still_erased_with_its_row(local, rig):
    _, item = put(rig, people(ADA, ZOE).to_pylist(), local.described(key="id"))
    handle = rig.read(local.described(columns=["EMAIL"]))
    revoke(rig, item)
    assert [{**row, "dgsId": 0} for row in rig.items(handle)] == [{"dgsId": 0, "EMAIL": ADA}]


def test_a_length_of_history_must_be_a_timedelta(local):
    for wrong in (7, timedelta(days=-1)):
        with pytest.raises(InvalidError, match="keep_history"):
            local.described(keep_history=wrong)
