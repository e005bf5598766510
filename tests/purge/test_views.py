"""Materialized views as purge targets."""

import json

import pyarrow.compute as pc
import pytest

from airflow_provider_dgs import CommitPolicy, DgsError, PurgePolicy, SqlTable
from airflow_provider_dgs.erasure.purge import jobs
from airflow_provider_dgs.stores.sql import refresh
from tests.support import exports
from tests.support.purging import (
    ADA,
    KIT,
    NOOR,
    backups,
    erase,
    fill,
    hold,
    id_table,
    maintain,
    parts,
    people,
    plan,
    purge,
    run_share,
    states,
    table,
)
from tests.support.roles import Roles

PEOPLE, MAILING = table("people", email="email"), table("mailing", email="email")


@pytest.fixture
def rig(new_rig):
    return with_view(new_rig("sqlite", "postgresql"))


def with_view(rig):
    people(rig.shop)
    rig.shop.run("CREATE VIEW plain AS SELECT * FROM people", "CREATE MATERIALIZED VIEW mailing AS SELECT * FROM plain")
    return rig


def emails(rig, view="mailing"):
    return rig.shop.column(view, "email")


@pytest.mark.extended
def test_views_are_refreshed_after_what_they_read_from_and_only_if_they_have_rows_to_go(rig):
    rig.shop.run(
        'CREATE MATERIALIZED VIEW "a 100%" AS SELECT email FROM mailing, generate_series(1, 2)',
        "CREATE MATERIALIZED VIEW clean AS SELECT * FROM people WHERE id <> 2",
        "CREATE MATERIALIZED VIEW blank AS SELECT * FROM people WITH NO DATA",
        "INSERT INTO people VALUES (4, 'new@example.test')",
    )
    request = erase(rig, email=KIT)
    assert (purge(rig, table("*", email="email"), preview=True)["rows"], emails(rig)) == (4, [ADA, KIT, NOOR])
    for share in plan(rig, table("*", email="email")):
        run_share(rig, share)
    removed = {name: (part.state, part.rows_removed) for name, part in parts(rig, request).items()}
    counts = {"people": 1, "mailing": 1, "a 100%": 2, "clean": 0, "blank": 0}
    assert removed == {name: ("done", count) for name, count in counts.items()}
    assert (KIT in emails(rig, '"a 100%"'), emails(rig, "clean")) == (False, [ADA, NOOR])
    assert rig.shop.run("SELECT relispopulated FROM pg_class WHERE relname = 'blank'") == [(False,)]


@pytest.mark.extended
def test_a_view_over_a_partition_follows_the_whole_table_by_an_id_table_and_has_no_backup(rig):
    rig.shop.run(
        "CREATE TABLE visits (guest integer) PARTITION BY LIST (guest)",
        "CREATE TABLE some_visits PARTITION OF visits DEFAULT",
        "INSERT INTO visits VALUES (1), (2)",
        "CREATE MATERIALIZED VIEW latest AS SELECT * FROM some_visits",
    )
    targets = table("latest", guest="guest"), table("visits", guest="guest")
    assert purge(rig, *targets, backup_days=1, **id_table(rig, "2"))["rows"] == 2
    assert (rig.shop.rows("latest"), len(backups(rig))) == ([(1,)], 1)


def test_a_person_who_is_still_in_the_source_fails_only_their_request_until_they_have_left_it(rig):
    stays, goes = erase(rig, email=KIT), erase(rig, email=ADA)
    rig.shop.run("DELETE FROM people WHERE id = 1")
    with pytest.raises(DgsError, match=r"mailing still has rows .* reads from '\S*people', '\S*plain'") as raised:
        purge(rig, MAILING)
    assert KIT not in str(raised.value)
    assert (states(rig, stays), states(rig, goes)) == ({"mailing": "failed"}, {"mailing": "done"})
    rig.shop.run("DELETE FROM people WHERE id = 2")
    assert (maintain(rig), emails(rig), parts(rig, stays)["mailing"].rows_removed) == ([], [NOOR], 1)


def test_a_view_that_comes_before_the_deleter_waits_and_is_refreshed_in_the_same_run(rig):
    rig.write(rig.read("people", subjects={"email": "email"}), SqlTable("shop", "tracked", key=["id"]))
    rig.shop.run("CREATE MATERIALIZED VIEW report AS SELECT * FROM tracked")
    purge(rig, table("report", email="email"))
    request = erase(rig, email=KIT)
    assert (maintain(rig), states(rig, request)) == ([], {"report": "owed"})
    assert parts(rig, request)["report"].detail.endswith("tracked")
    rig.delete()
    rig.prune()
    assert (emails(rig, "report"), states(rig, request)) == ([ADA, NOOR], {"report": "done"})


@pytest.mark.extended
@pytest.mark.parametrize("is_late", [False, True])
def test_a_view_waits_for_a_table_behind_another_connection(new_rig, is_late):
    rig = with_view(new_rig("postgresql", recheck_hours=0))
    rig.databases["reports"] = rig.shop
    view = MAILING.model_copy(update={"resource": SqlTable("reports", "mailing")})
    purge(rig, view, PEOPLE)
    request = erase(rig, email=KIT)
    if is_late:
        maintain(rig), rig.prune()
        rig.shop.run(f"INSERT INTO people VALUES (2, '{KIT}')", "REFRESH MATERIALIZED VIEW mailing")
    for share in sorted(jobs.plan_maintenance(rig.work("get_revoked")), key=lambda share: share["label"]):
        run_share(rig, share)
    assert states(rig, request) == {"mailing": "owed", "people": "done"}
    rig.prune()
    assert (emails(rig), parts(rig, request)["mailing"].rows_late) == ([ADA, NOOR], is_late)


@pytest.mark.extended
def test_a_new_view_has_its_table_searched_for_late_rows(rig):
    erase(rig, email=KIT)
    purge(rig, PEOPLE)
    rig.shop.run(f"INSERT INTO people VALUES (2, '{KIT}')")
    assert (purge(rig, PEOPLE, MAILING)["rows"], emails(rig)) == (2, [ADA, NOOR])


@pytest.mark.sampled
@pytest.mark.parametrize("change", ["DELETE FROM people WHERE id = 1", "UPDATE people SET id = 7 WHERE id = 1"])
def test_a_held_persons_row_that_only_the_view_has_prevents_the_refresh(rig, change):
    rig.shop.run(change)
    release, request = hold(rig, subjects={"email": ADA}), erase(rig, email=KIT)
    purge(rig, PEOPLE, MAILING)
    assert (rig.shop.column("mailing", "id"), states(rig, request)["mailing"]) == ([1, 2, 3], "held")
    assert jobs.plan_maintenance(rig.work()) == []
    release()
    assert (maintain(rig), KIT in emails(rig), states(rig, request)["mailing"]) == ([], False, "done")


def test_a_held_person_whom_the_table_has_too_prevents_nothing(rig):
    hold(rig, subjects={"email": ADA})
    erase(rig, email=[KIT, ADA])
    result = purge(rig, PEOPLE, MAILING)
    assert (result["rows"], result["spared"], emails(rig)) == (2, 2, [ADA, NOOR])


@pytest.mark.extended
@pytest.mark.parametrize("held", ["mailing", "people"])
def test_a_hold_on_the_view_or_its_table_is_no_failure(rig, held):
    release, request = hold(rig, resources=[SqlTable("shop", held)]), erase(rig, email=KIT)
    purge(rig, PEOPLE, MAILING)
    assert (emails(rig), states(rig, request)["mailing"]) == ([ADA, KIT, NOOR], "held")
    release()
    assert (maintain(rig), emails(rig)) == ([], [ADA, NOOR])


class KeepAda(PurgePolicy):
    fields = ("id",)

    def goes(self, rows):
        return pc.not_equal(rows["id"], 1)


class OneAtMost(CommitPolicy):
    def refusal(self, staged):
        return "too many would go" if staged.refreshed and staged.rows_removed > 1 else None


def test_policies_are_honoured_or_nothing_is_refreshed(rig):
    erase(rig, email=[KIT, ADA])
    rig.shop.run("DELETE FROM people WHERE id < 3")
    with pytest.raises(DgsError, match="rows that its purge policy keeps"):
        purge(rig, MAILING, policy=KeepAda)
    with pytest.raises(DgsError, match="too many would go"):
        purge(rig, MAILING, commit_policy=OneAtMost)
    assert emails(rig) == [ADA, KIT, NOOR]
    rig.shop.run(f"INSERT INTO people VALUES (1, '{ADA}')")
    result = purge(rig, MAILING, policy=KeepAda, commit_policy=OneAtMost)
    assert (result["rows"], result["kept"], emails(rig)) == (1, 1, [ADA, NOOR])


@pytest.mark.extended
def test_a_reader_delays_only_a_view_without_a_unique_index_and_not_for_ever(rig, monkeypatch):
    monkeypatch.setattr(refresh, "LOCK_SECONDS", 0.05)
    rig.shop.run(
        "DROP MATERIALIZED VIEW mailing", "CREATE MATERIALIZED VIEW mailing AS SELECT *, to_json(id) FROM people"
    )
    erase(rig, email=KIT)
    with rig.shop.engine().connect() as reader:
        reader.exec_driver_sql("SELECT * FROM mailing")
        with pytest.raises(DgsError, match="55P03"):
            purge(rig, PEOPLE, MAILING)
        rig.shop.run("CREATE UNIQUE INDEX ON mailing (id)")
        assert (maintain(rig), emails(rig)) == ([], [ADA, NOOR])


@pytest.mark.extended
def test_under_a_star_a_view_that_the_job_cannot_purge_is_left_out(rig, caplog):
    rig.shop.run(
        "CREATE MATERIALIZED VIEW totals AS SELECT count(*) FROM people",
        "CREATE MATERIALIZED VIEW filled AS SELECT count(email) AS email FROM people",
        """COMMENT ON TABLE people IS '{"subjects": {"email": "email"}}'""",
        """COMMENT ON MATERIALIZED VIEW mailing IS '{"subjects": {"email": "email"}}'""",
    )
    request = erase(rig, email=KIT)
    for target in (SqlTable("shop", "*"), table("*", email="email")):
        purge(rig, target)
        assert states(rig, request) == {"mailing": "done", "people": "done"}
    assert caplog.text.count("totals is no purge target") == 2
    with pytest.raises(DgsError, match="has no column 'email'"):
        purge(rig, table("totals", email="email"))
    with pytest.raises(DgsError, match="it is a view"):
        purge(rig, table("plain", email="email"))


def test_a_role_that_may_not_refresh_is_told_the_right_by_the_purge_and_the_doctor(new_plant, dgs):
    rig = with_view(new_plant("sqlite", "postgresql"))
    admin, roles = rig.shop, Roles(rig.shop)
    role = roles.create("purger")
    rig.connect("shop", roles.connected(role))
    admin.run(f"GRANT ALL ON people, plain TO {role}")
    erase(rig, email=ADA)
    assert [each["rows"] for each in purge(rig, table("*", email="email"))["targets"]] == [1]  # it cannot read the view
    admin.run(f"GRANT SELECT ON mailing TO {role}")
    with pytest.raises(DgsError, match="may not refresh the materialized view") as raised:
        purge(rig, MAILING)
    grant = str(raised.value).rpartition("run: ")[2]
    findings = [each for check in json.loads(dgs("doctor", "--json").out)["checks"] for each in check["findings"]]
    assert [each["next_step"] for each in findings] == [f"Have an administrator run: {grant}"]
    admin.run(grant)
    assert (maintain(rig), emails(rig), dgs("doctor").code) == ([], [KIT, NOOR], 0)


def test_a_refresh_gives_what_the_views_owner_would_get(rig):
    role = (roles := Roles(rig.shop)).create("reporter")
    fill(rig.shop, "filters", "shown boolean", "true", "false")
    rig.shop.run(
        "ALTER TABLE filters ENABLE ROW LEVEL SECURITY",
        "CREATE POLICY shown ON filters USING (shown)",
        f"GRANT SELECT ON people, filters TO {role}",
        "CREATE MATERIALIZED VIEW own AS SELECT email FROM people, filters",
        f"ALTER MATERIALIZED VIEW own OWNER TO {role}",
        "DELETE FROM people WHERE id = 2",
    )
    rig.databases["shop"] = roles.connected(role)
    erase(rig, email=KIT)
    purge(rig, table("own", email="email"))
    assert emails(rig, "own") == [ADA, NOOR]


def test_a_view_that_was_never_filled_does_not_fail_an_access_request(rig):
    rig.shop.run("CREATE MATERIALIZED VIEW blank AS SELECT * FROM people WITH NO DATA")
    purge(rig, table("*", email="email"))
    request = exports.ask(rig, email=KIT)
    assert exports.download(rig, request).column() == {"people": [2], "mailing": [2]}
    assert not rig.core.exports.named(request).failed_stores
