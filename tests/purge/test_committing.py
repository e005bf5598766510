"""Validation, the two policies, and what others do meanwhile."""

import pyarrow.compute as pc
import pytest

from airflow_provider_dgs import CommitPolicy, DgsError, PurgePolicy
from tests.support.interruptions import inject
from tests.support.purging import KIT, erase, fill, maintain, outcome, parts, people, purge, states, table


def after_scan(monkeypatch, action, times=1):
    """Acts between the scan and the transaction."""
    left = iter(range(times))

    def scanning(scan, *arguments, **options):
        found = scan(*arguments, **options)
        if next(left, None) is not None:
            action()
        return found

    inject(monkeypatch, "purge.sql.scan", scanning)


class Watching(CommitPolicy):
    def __init__(self, reason=None):
        self.reason, self.seen = reason, []

    def refusal(self, staged):
        self.seen.append((staged.rows_before, staged.rows_removed, staged.rows_after, staged.source_changed))
        return self.reason or super().refusal(staged)


class OnlyPaid(PurgePolicy):
    fields = ("unpaid",)

    def goes(self, rows):
        return pc.equal(rows["unpaid"], 0).fill_null(False)


def test_a_refusal_leaves_the_table_as_it_was(any_shop):
    rig, target, policy = any_shop, people(any_shop.shop), Watching("it is Friday")
    request = erase(rig, email=KIT)
    with pytest.raises(DgsError, match="not committed: it is Friday"):
        purge(rig, target, commit_policy=policy)
    assert (policy.seen, len(rig.shop.rows("people"))) == ([(3, 1, 2, False)], 3)
    assert (states(rig, request), outcome(rig, request)) == ({"people": "failed"}, "incomplete")


def test_a_source_that_changed_is_refused_and_staged_again(any_shop, monkeypatch):
    rig, target, policy = any_shop, people(any_shop.shop), Watching()
    erase(rig, email=KIT)
    after_scan(monkeypatch, lambda: rig.shop.run(f"INSERT INTO people VALUES (4, '{KIT}'), (5, '{KIT.upper()}')"))
    assert purge(rig, target, commit_policy=policy)["rows"] == 3
    assert policy.seen == [(5, 2, 3, True), (5, 3, 2, False)]
    assert rig.shop.column("people", "id") == [1, 3]


def test_rows_that_keep_coming_are_a_failure(small_rig, monkeypatch):
    rig, target, numbers = small_rig, people(small_rig.shop), iter(range(10, 99))
    request = erase(rig, email=KIT)

    def write():
        number = next(numbers)
        rig.shop.run(f"INSERT INTO people VALUES ({number}, '{KIT}{' ' * number}')")

    after_scan(monkeypatch, write, times=50)
    with pytest.raises(DgsError, match="keep appearing"):
        purge(rig, target)
    assert states(rig, request) == {"people": "failed"}


def test_other_peoples_writes_during_the_transaction_do_not_upset_the_counts(new_rig, monkeypatch):
    rig, policy = new_rig("sqlite", "postgresql"), Watching()
    target = people(rig.shop)

    def with_a_write(unlink, *arguments):
        rig.shop.run("INSERT INTO people VALUES (4, 'new@example.test')")
        return unlink(*arguments)

    inject(monkeypatch, "purge.sql.check_references", with_a_write)
    erase(rig, email=KIT)
    purge(rig, target, commit_policy=policy)
    assert (policy.seen, rig.shop.column("people", "id")) == ([(3, 1, 2, False)], [1, 3, 4])


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("trigger", "message"),
    [
        ("BEFORE DELETE ON people BEGIN SELECT RAISE(IGNORE); END", "1 rows that should go are still"),
        ("AFTER DELETE ON people BEGIN DELETE FROM people WHERE id = 3; END", "has 1 rows, but 2 should stay"),
        ("BEFORE DELETE ON people BEGIN SELECT RAISE(ABORT, 'kit@example.test'); END", "Purging sqlite:.* failed"),
    ],
)
def test_a_trigger_that_keeps_a_row_or_takes_another_fails_validation(small_rig, trigger, message):
    rig, target = small_rig, people(small_rig.shop)
    rig.shop.run(f"CREATE TRIGGER t {trigger}")
    erase(rig, email=KIT)
    with pytest.raises(DgsError, match=message) as caught:
        purge(rig, target)
    assert KIT not in str(caught.value)
    assert rig.shop.column("people", "id") == [1, 2, 3]


def test_a_purge_policy_keeps_rows_which_is_an_exception_and_only_its_own_job_purges(any_shop):
    rig, target = any_shop, table("bills", customer="customer")
    rows = [(1, 5), (1, None), (2, 0), (1, 0), (1, 0)]
    fill(rig.shop, "bills", "customer integer, unpaid integer", *rows)
    first = erase(rig, customer=1)
    result = purge(rig, target, policy=f"{__name__}:OnlyPaid" if rig.shop.kind == "sqlite" else OnlyPaid)
    assert (result["rows"], result["kept"], rig.shop.rows("bills")) == (2, 2, rows[:3])
    assert parts(rig, first)["bills"].detail == "rows that its purge policy kept: 2"
    assert outcome(rig, first) == "complete_with_exceptions"

    second = erase(rig, customer=2)
    assert (maintain(rig), rig.shop.rows("bills"), states(rig, second)) == ([], rows[:3], {"bills": "owed"})
    assert not any("OnlyPaid" in spec for (spec,) in rig.sql("SELECT spec FROM dgs_purge_targets"))


@pytest.mark.parametrize("policy", ["org.example.MyPolicy", "os.getcwd", CommitPolicy()])
def test_what_is_no_policy_is_refused(small_rig, policy):
    with pytest.raises(DgsError, match="PurgePolicy"):
        purge(small_rig, people(small_rig.shop), policy=policy)


def test_a_row_that_is_updated_after_the_snapshot_is_tried_again_at_once(new_rig, monkeypatch):
    rig = new_rig("sqlite", "postgresql")
    target, locks = people(rig.shop), iter([True])

    def after_an_update(lock, *arguments):
        if next(locks, False):
            rig.shop.run("UPDATE people SET id = 4 WHERE id = 2")
        return lock(*arguments)

    inject(monkeypatch, "purge.sql.lock", after_an_update)
    erase(rig, email=KIT)
    assert (purge(rig, target)["rows"], rig.shop.column("people", "id")) == (1, [1, 3])
