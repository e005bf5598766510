"""Staging, validation and commits, judged by what is in the store."""

from contextlib import contextmanager

import pyarrow.compute as pc
import pytest

from airflow_provider_dgs.erasure.purge.policies import CommitPolicy, PurgePolicy
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.stores.files.matching import FileMatches
from airflow_provider_dgs.stores.matching import Matcher, Spared, ValueMatcher
from airflow_provider_dgs.stores.purging import CommitRefusedError
from airflow_provider_dgs.stores.selection import Selection
from tests.support.interruptions import at
from tests.support.lakes import FORMATS, encode, guests, selecting


def holding(ids, held):
    answers = {str(id): id for id in ids} | {str(id): Spared(id) for id in held}
    return Selection(Matcher("guest", lambda texts: list(map(answers.get, texts))))


class Always(CommitPolicy):
    def refusal(self, staged):
        return None


@pytest.mark.extended
def test_only_files_that_match_are_rewritten(any_lake):
    lake = any_lake
    for format in FORMATS:
        lake.put(f"day={format}/a.{format}", guests(1, 42, 2, 42))
        lake.put(f"day={format}/b.{format}", guests(3))
        lake.put(f"day={format}/c.{format}", guests(42))
        lake.put(f"day={format}/_SUCCESS", b"")
    names, stamps = lake.names(), {format: lake.area.stamp(f"events/day={format}/b.{format}") for format in FORMATS}
    results = lake.results([42, 99])
    assert [(each.files, each.files_changed, each.hidden) for each in results] == [(3, 2, 0)] * 4
    assert [(each.tally.rows, each.tally.removed) for each in results] == [(6, {"42": 3})] * 4
    assert (lake.ids(), lake.names()) == (sorted([1, 2, 3] * 4), names)
    assert stamps == {format: lake.area.stamp(f"events/day={format}/b.{format}") for format in FORMATS}
    assert not lake.area.holds("name-42-")
    assert not lake.area.drafts()
    after = lake.snapshot()
    assert (lake.purge([42]).removed, lake.snapshot()) == ({}, after)


def test_an_empty_list_and_a_preview_change_nothing(lake):
    lake.put("a.csv", guests(1, 42))
    lake.put("b.parquet", guests(42))
    before = lake.snapshot()
    assert lake.purge([]).rows == 3
    (result,) = lake.results([42], preview=True, backups=lake.backups(), guard=pytest.fail)
    assert (result.tally.removed, result.files_changed) == ({"42": 2}, 2)
    assert (lake.snapshot(), lake.recorded) == (before, [])


def test_a_policy_sees_nested_fields_and_partition_columns(disk):
    class KeepUnpaid(PurgePolicy):
        fields = ("bill.paid", "Year")

        def goes(self, rows):
            return pc.or_(rows["bill.paid"], pc.less(rows["Year"], "2020"))

    rows = [{**row, "bill": {"paid": paid}} for row in guests(42, 7) for paid in (True, False)]
    for name in ("year=2019/a.orc", "year=2024/a.parquet", "year=2024/b.jsonl"):
        disk.put(name, rows)
    tally = disk.purge(selecting([42], policy=KeepUnpaid()))
    assert (tally.removed, tally.kept) == ({"42": 4}, {"42": 2})
    assert [row["bill"] for row in disk.rows() if row["guest"] == 42] == [{"paid": False}] * 2


@pytest.mark.parametrize("format", FORMATS)
def test_any_of_several_fields_takes_a_row(disk, format):
    disk.put(f"a.{format}", [{**row, "host": host} for row, host in zip(guests(1, 2, 3), (2, 7, 7), strict=True)])
    matcher = ValueMatcher("guest", [2])
    assert disk.purge(Selection([matcher, matcher]), disk.dataset(["guest", "host"])).rows_removed == 2
    assert disk.ids() == [3]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("wrong", "message"), [(guests(1, 42), "1 rows that should go"), (guests(1), "has 1 rows, but 2 should stay")]
)
def test_a_wrong_rewrite_is_never_committed(lake, monkeypatch, wrong, message):
    lake.put("a.csv", guests(1, 2, 42))
    before = lake.snapshot()
    monkeypatch.setattr(FileMatches, "write_survivors", lambda self, old, new: new.write(encode("csv", wrong)))
    with pytest.raises(CommitRefusedError, match=message):
        lake.purge([42], commit=Always())
    assert lake.snapshot() == before


@pytest.mark.extended
def test_one_unreadable_file_leaves_its_whole_partition_as_it_was(lake):
    for name in "abc":
        lake.put(f"{name}.csv", guests(1, 42))
    lake.put("d.parquet", encode("parquet", guests(42))[:-20])
    before = lake.snapshot()
    with pytest.raises(InvalidError, match=r"d\.parquet is a Parquet file that is cut short"):
        lake.purge([42])
    assert lake.snapshot() == before


def test_a_commit_policy_judges_the_whole_partition(disk):
    class AtMostHalf(CommitPolicy):
        def refusal(self, staged):
            return "too many would go" if staged.rows_removed * 2 > staged.rows_before else None

    disk.put("a.csv", guests(1, 2))
    disk.put("b.csv", guests(3, 4))
    with pytest.raises(CommitRefusedError, match="events/ was not committed: too many would go"):
        disk.purge([1, 2, 3], commit=AtMostHalf())
    assert (disk.ids(), disk.area.drafts()) == ([1, 2, 3, 4], [])
    disk.purge([1, 2], commit=AtMostHalf())
    assert disk.ids() == [3, 4]


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["a.csv", "new.csv"])
@pytest.mark.parametrize("when", ["staged", "guarded"])
def test_a_source_that_changed_is_refused_and_kept(lake, name, when):
    lake.put("a.csv", guests(1, 42))

    @contextmanager
    def guard(staged):
        yield when == "guarded" and lake.put(name, guests(9, 42))

    with (
        at("purge.files.plan", lambda: when == "staged" and lake.put(name, guests(9, 42)), after=True),
        pytest.raises(CommitRefusedError, match="changed it meanwhile"),
    ):
        lake.purge([42], guard=guard)
    assert (lake.ids(), lake.area.drafts()) == ([9, 42] if name == "a.csv" else [1, 9, 42, 42], [])
    lake.purge([42])
    assert not lake.area.holds("name-42-")


@pytest.mark.sampled
@pytest.mark.parametrize(("name", "message"), [("a.csv", "changed a file meanwhile"), ("new.csv", "More to purge")])
def test_a_lenient_policy_neither_overwrites_a_change_nor_overlooks_it(any_lake, name, message):
    any_lake.put("a.csv", guests(1, 42))
    with (
        at("purge.files.swap", lambda: any_lake.put(name, guests(9, 42))),
        pytest.raises(RetryableError, match=message),
    ):
        any_lake.purge([42], commit=Always())
    assert (any_lake.get(name), any_lake.area.drafts()) == (encode("csv", guests(9, 42)), [])


def test_a_lenient_policy_lets_others_add_files(disk):
    disk.put("a.csv", guests(1, 42))
    with at("purge.files.plan", lambda: disk.put("new.csv", guests(9))):
        disk.purge([42], commit=Always())
    assert disk.ids() == [1, 9]


def test_the_guard_is_around_every_change_and_can_stop_it(lake):
    lake.put("a.csv", guests(1, 42, 43))
    seen = []

    @contextmanager
    def guard(staged):
        seen.append((dict(staged.removed), lake.ids()))
        if 43 in staged.removed:
            raise RetryableError("held")
        yield
        seen.append(lake.area.holds("name-42-"))

    with pytest.raises(RetryableError, match="held"):
        lake.purge(holding([42, 43], []), guard=guard)
    assert not lake.area.drafts()
    tally = lake.purge(holding([42], [43]), guard=guard)
    assert seen == [({42: 1, 43: 1}, [1, 42, 43]), ({42: 1}, [1, 42, 43]), False]
    assert (tally.spared, lake.ids()) == ({43: 1}, [1, 43])


class TestOldVersions:
    def test_all_that_hold_a_row_go_even_under_a_delete_marker(self, versioned):
        for rows in (guests(42, 1), guests(2), guests(42, 3)):
            versioned.put("key.csv", rows)
        versioned.area.bucket.call("delete_object", Key="events/key.csv")
        versioned.put("key.csv.bak", encode("csv", guests(42)))
        (result,) = versioned.results([42], versioned.dataset(at="events/key.csv"))
        assert (result.versions_removed, versioned.names()) == (2, ["key.csv.bak"])
        left = [data for name, data in versioned.area.everything() if data]
        assert left == [encode("csv", guests(2)), encode("csv", guests(42))]

    def test_a_partition_that_was_dropped_is_still_searched(self, versioned):
        versioned.put("day=1/a.parquet", guests(42))
        versioned.area.bucket.call("delete_object", Key="events/day=1/a.parquet")
        versioned.purge([42])
        assert not versioned.area.holds("name-42-")

    def test_one_with_held_rows_stays_until_they_are_released(self, versioned):
        versioned.put("a.csv", guests(42, 7))
        versioned.put("a.csv", guests(1))
        (result,) = versioned.results(holding([42], [7]))
        assert (result.versions_spared, result.tally.spared, versioned.area.holds("name-7-")) == (
            1,
            {42: 1, 7: 1},
            True,
        )
        versioned.purge([42])
        assert (versioned.ids(), versioned.area.holds("name-42-")) == ([1], False)

    def test_held_rows_that_only_one_has_are_counted(self, versioned):
        versioned.put("a.csv", guests(7))
        versioned.put("a.csv", guests(1))
        assert versioned.purge(holding([], [7])).spared == {7: 1}

    def test_one_whose_held_rows_were_carried_over_goes_after_a_failure(self, versioned):
        versioned.put("a.parquet", guests(42, 7))
        versioned.storage = versioned.area.bucket.anonymous(("s3:DeleteObjectVersion", "*"), ("s3:DeleteObject", "*"))
        with pytest.raises(RetryableError, match=r"1 of 1 files or versions in .* could not be deleted"):
            versioned.purge(holding([42], [7]))
        assert (versioned.ids(), versioned.area.holds("name-42-")) == ([7], True)
        versioned.storage = versioned.area.bucket.options
        versioned.purge(holding([42], [7]))
        assert (versioned.ids(), versioned.area.holds("name-42-")) == ([7], False)

    @pytest.mark.extended
    def test_one_stays_if_its_replacement_is_not_what_was_validated(self, versioned):
        versioned.put("a.csv", guests(1, 42))
        with (
            at("files.swap", lambda: versioned.put("a.csv", guests(9)), after=True),
            pytest.raises(RetryableError, match="changed a file meanwhile"),
        ):
            versioned.purge([42])
        assert versioned.area.holds("name-42-")
        versioned.purge([42])
        assert (versioned.ids(), versioned.area.holds("name-42-")) == ([9], False)

    def test_one_that_cannot_be_read_is_an_error(self, versioned):
        versioned.put("a.parquet", b"name-42-")
        versioned.put("a.parquet", guests(1))
        with pytest.raises(InvalidError, match="An old version may have the rows"):
            versioned.purge([42])
