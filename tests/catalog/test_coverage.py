"""The coverage report, each time beside what an erasure then leaves in the store."""

import pytest
from airflow.sdk import task

from airflow_provider_dgs import Blank, External, Files, PurgeTarget, SqlQuery, SqlTable
from airflow_provider_dgs.catalog.filling.crawling import crawl
from airflow_provider_dgs.erasure.deleter import delete_external
from airflow_provider_dgs.erasure.maintenance import get_revoked
from airflow_provider_dgs.erasure.purge.policies import PurgePolicy
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.ledger.copies import sampling
from airflow_provider_dgs.pipeline.write.external import write_external
from airflow_provider_dgs.pipeline.write.writer import WriteOptions
from tests.support.catalogs import EMAIL, PEOPLE_TABLE, catalog_of, stored
from tests.support.dags import PEOPLE, add_people, read, write
from tests.support.purging import fill, id_table, maintain, purge, table
from tests.support.tracking import tracked

KIT = PEOPLE[1]
BY_EMAIL = {"email": "email"}


@pytest.fixture(autouse=True)
def tagged(request):
    for name in {"small", "shop"}.intersection(request.fixturenames):
        catalog_of(request.getfixturevalue(name)).tag(EMAIL, "pii")


def gaps(catalog):
    """By `table.field`, the codes of its reasons. The shop's `people`, which tests only read, is left out."""
    found = {}
    for gap in catalog.coverage().entries:
        for reason in gap.reasons if gap.dataset != PEOPLE_TABLE else ():
            for name in reason.fields:
                found.setdefault(f"{gap.dataset.rpartition('=')[2]}.{name}", []).append(reason.code)
    return {name: " ".join(codes) for name, codes in found.items()}


def proven(rig, *columns, database=None, **also):
    """The gaps, once an erasure of Kit has shown that of these columns it leaves those with a gap, and no other."""
    found, database = gaps(catalog_of(rig)), database or rig.warehouse

    def with_kit():
        return {each for each in columns if any(KIT in str(value) for value in database.column(*each.split(".")))}

    assert with_kit() == set(columns)
    rig.erase(email=KIT, **also)
    maintain(rig)
    assert with_kit() == found.keys() & set(columns)
    return found


def warehouse(name, **options):
    return SqlTable("warehouse", name, key="id", **options)


@pytest.mark.extended
def test_rows_without_subjects_retained_rows_and_unblanked_columns_in_a_dag_run(new_site):
    site = add_people(new_site("sqlite"))
    (catalog := DgsHook().catalog()).tag(EMAIL, "pii")

    @task.dgs_transform(retain=True)
    def keep(row):
        return {"id": row["id"], "email": row["email"]}

    with site.dag() as dag:
        people = read(subjects=BY_EMAIL)
        write(people, "good")
        write(read(task_id="read_bare"), "bare")
        write(keep(people), "kept")
        write(people, warehouse("blanked", on_revoke=Blank(["country"])))
    site.run(dag)
    assert gaps(catalog) == {"bare.email": "no_subjects", "kept.email": "retained", "blanked.email": "not_blanked"}
    site.erase(email=KIT)
    left = [name for name in ("good", "bare", "kept", "blanked") if KIT in site.warehouse.column(name, "email")]
    assert left == ["bare", "kept", "blanked"]


@pytest.mark.extended
@pytest.mark.matrix
def test_a_mix_of_rows_is_a_gap_until_a_later_load_has_replaced_the_last_without_subjects(shop):
    def load(name, where, **reading):
        return shop.write(shop.read(SqlTable("shop", "people", where=where), **reading), name)

    rest, kit = SqlTable("shop", "people", where="id <> 2"), SqlTable("shop", "people", where="id = 2")
    shop.write([shop.read(rest, subjects=BY_EMAIL), shop.read(kit)], "mixed")
    for name, where in {"mended": "id > 0", "half_mended": "id > 2"}.items():
        load(name, "id > 0")
        load(name, where, subjects=BY_EMAIL)
    found = proven(shop, "mixed.email", "mended.email", "half_mended.email")
    assert found == {"mixed.email": "no_subjects", "half_mended.email": "no_subjects"}


@pytest.mark.extended
def test_subjects_count_from_any_ancestor_also_in_an_aggregate_and_after_staging_has_expired(small):
    def listed(rows):
        return {"id": rows[0]["id"], "email": ",".join(each["email"] for each in rows)}

    grouping = {"per": "group", "by": "country", "frame": "dicts"}
    small.write(small.transform(listed, small.read("people", subjects=BY_EMAIL), **grouping), "lists")
    small.write(small.transform(listed, small.read("people"), **grouping), "bare_lists")
    small.write(small.transform(dict, small.read("people"), subjects=BY_EMAIL), "late")
    small.write(small.read(SqlTable("warehouse", "late")), "stale")
    small.expire_staging()
    small.prune()
    found = proven(small, "lists.email", "bare_lists.email", "late.email", "stale.email")
    assert found == {"bare_lists.email": "no_subjects"}


@pytest.mark.parametrize("people", ["people", SqlQuery("shop", "SELECT * FROM people")], ids=["table", "query"])
def test_a_joined_input_without_subjects_is_a_gap_only_for_the_fields_that_it_brings(small, people):
    fill(small.shop, "orders", "id integer PRIMARY KEY, buyer integer, land text", (7, 2, "DE"), (8, 1, "SE"))
    fill(small.shop, "lands", "id integer PRIMARY KEY, country text", (11, "DE"), (12, "SE"))

    def join(on, other):
        return lambda left, right: [
            {**b, **a, "dgsParents": [a["dgsId"], b["dgsId"]]} for a in left for b in right if a[on] == b[other]
        ]

    whole = {"per": "all", "frame": "dicts"}
    orders, lands = small.read("orders", subjects={"order": "id"}, task="orders"), small.read("lands", task="lands")
    small.write(small.transform(join("buyer", "id"), orders, small.read(people, task="bare"), **whole), "sales")
    named = small.read(people, subjects={"email": "email", "customer": "id"})
    small.write(small.transform(join("country", "country"), named, lands, **whole), "placed")
    assert proven(small, "sales.email", "placed.email") == {"sales.email": "mixed_inputs", "orders.id": "source"}


def test_a_row_with_an_empty_subject_leaves_its_other_personal_fields(small):
    fill(small.shop, "leads", "id integer PRIMARY KEY, email text, note text", (1, PEOPLE[0], ""), (2, None, KIT))
    catalog_of(small).tag("database=shop,table=leads,field=note", "pii")
    small.write(small.read("leads", subjects=BY_EMAIL), "copied")
    found = proven(small, "copied.note")
    assert found == {"copied.note": "empty_subjects", "leads.email": "source", "leads.note": "source"}


def test_blank_covers_what_it_names_and_never_the_key(small):
    people = small.read("people", subjects={"email": "email", "customer": "id"})
    small.write(people, warehouse("blanked", on_revoke=Blank(["email"])))
    assert proven(small, "blanked.email") == {"blanked.id": "not_blanked"}
    assert small.warehouse.column("blanked", "id") == [1, 2, 3, 4]


@pytest.mark.extended
def test_a_column_that_others_fill_goes_with_its_row_unless_that_is_blanked(small):
    for name, on_revoke in {"deleted": "delete", "blanked": Blank(["email"])}.items():
        fill(small.warehouse, name, "id integer PRIMARY KEY, email text, country text, note text")
        small.write(small.read("people", subjects=BY_EMAIL), warehouse(name, on_revoke=on_revoke))
        small.warehouse.run(f"UPDATE {name} SET note = email")
        catalog_of(small).tag(stored(name, "note"), "pii")
    assert proven(small, "deleted.note", "blanked.note") == {"blanked.note": "not_blanked"}


@pytest.mark.extended
@pytest.mark.matrix
def test_a_large_table_is_judged_by_every_write_and_every_retained_row(shop, monkeypatch):
    monkeypatch.setattr(sampling, "SAMPLE", 1)
    people = shop.read("people", subjects=BY_EMAIL)
    for name in ("good", "mixed"):
        shop.write(people, name)
    shop.write(shop.read(SqlTable("shop", "people", where="id = 2")), "mixed")
    shop.write(again := shop.transform(dict, people), "kept")
    shop.ledger().set_status(shop.ids(again)[1:2], "RETAINED")
    found = proven(shop, "good.email", "mixed.email", "kept.email")
    assert found == {"mixed.email": "no_subjects", "kept.email": "retained"}


@pytest.mark.extended
def test_a_tracked_operator_that_leaves_rows_without_items_has_a_gap(small):
    small.write(small.read(SqlTable("shop", "people", where="id <> 2"), subjects=BY_EMAIL), "a")
    small.write(small.read("people", subjects=BY_EMAIL), "whole")
    tracked(small, "CREATE TABLE good AS SELECT * FROM whole", warehouse("whole"), warehouse("good"), sql=None)
    sql = f"CREATE TABLE b AS SELECT * FROM a UNION ALL SELECT 2, '{KIT}', 'DE'"
    tracked(small, sql, warehouse("a"), warehouse("b"), sql=None)
    assert proven(small, "good.email", "b.email") == {"b.email": "untracked_rows"}


def test_rows_that_a_purged_context_has_left_are_out_of_reach(small):
    small.write(small.read("people", subjects=BY_EMAIL), "left")
    for ids in small.core.items.of_context("crm"):
        small.core.pruning.abandon(small.work().actor, "crm", ids, "closed", force=True)
    assert proven(small, "left.email") == {"left.email": "no_copies"}


class KeepAll(PurgePolicy):
    def goes(self, rows):
        return [False] * len(rows)


def test_a_purge_target_covers_unless_something_keeps_its_purge_from_deleting(small):
    names = ["good", "policy", "listed", "dropped", "failing"]
    for name in names:
        fill(small.shop, name, "email text", KIT, PEOPLE[0])
    fill(small.shop, "letters", "sender text, recipient text", (PEOPLE[0], KIT))
    catalog_of(small).tag("database=shop,table=letters,field=recipient", "subject:email")
    people = small.read("people")
    for name, items, options in [
        ("bare", people, {}),
        ("kept", small.transform(dict, people, retain=True), {}),
        ("blanked", people, {"on_revoke": Blank(["email"])}),
    ]:
        small.write(items, SqlTable("shop", name, key="id", **options))
    plain = (table(name, **BY_EMAIL) for name in ("good", "dropped", "failing", "bare", "kept", "blanked"))
    purge(small, *plain, table("letters", email="sender"))
    purge(small, table("policy", **BY_EMAIL), policy=KeepAll)
    purge(small, table("listed", **BY_EMAIL), **id_table(small, "nobody@example.test"))
    small.core.purges.unregister(small.core.purges.registered()[1], "tester", "gone")
    small.shop.run("CREATE TRIGGER stop BEFORE DELETE ON failing BEGIN SELECT RAISE(ABORT, 'no'); END")
    small.erase(email=PEOPLE[0])
    assert maintain(small)
    small.shop.run(f"INSERT INTO letters VALUES ('{PEOPLE[2]}', '{KIT}')")
    columns = [f"{name}.email" for name in (*names, "bare", "kept", "blanked")]
    assert proven(small, *columns, "letters.recipient", database=small.shop) == {
        "policy.email": "purge_policy",
        "listed.email": "purge_unregistered",
        "dropped.email": "purge_unregistered",
        "failing.email": "purge_failing",
        "kept.email": "no_subjects retained purge_barred",
        "blanked.email": "no_subjects purge_barred",
        "letters.recipient": "not_a_subject",
    }


def test_a_purge_target_that_blanks_covers_what_it_names(small):
    blank = Blank(["email"])
    for name in ("good", "other"):
        fill(small.shop, name, "id int, email text, country text, note text", (9, KIT, None, KIT))
        small.write(small.read("people"), SqlTable("shop", name, key="id", on_revoke=blank))
    blanks = {"good": blank, "other": Blank({"email": "gone"})}
    purge(small, *(PurgeTarget(SqlTable("shop", n), subjects=BY_EMAIL, on_revoke=b) for n, b in blanks.items()))
    catalog_of(small).tag(PEOPLE_TABLE.replace("people", "good") + ",field=note", "pii")
    found = proven(small, "good.email", "good.note", "other.email", database=small.shop)
    assert found == {"good.note": "no_subjects not_blanked", "other.email": "no_subjects purge_barred"}


@pytest.mark.extended
def test_a_source_is_a_gap_until_it_is_purged_or_accepted(small, notes):
    notes.untag(EMAIL, "pii")
    small.write(small.read("people", subjects=BY_EMAIL), "copy", propagate_properties=["accepted_gap"])
    report = notes.coverage()
    assert (report.personal, report.tracked, report.uncovered) == (2, 1, 1)
    assert [(each.code, each.fields) for each in report.entries[0].reasons] == [("source", ["email"])]
    small.erase(email=KIT)
    assert KIT in small.shop.column("people", "email")

    notes.tag(PEOPLE_TABLE, properties={"accepted_gap": "The shop erases by itself."})
    small.write(small.read("people"), "bare", propagate_properties=["accepted_gap"])
    assert (notes.coverage().accepted, gaps(notes)) == (1, {"bare.email": "no_subjects"})
    purge(small, table("people", **BY_EMAIL))
    assert (notes.coverage().accepted, notes.coverage().purged) == (0, 1)
    assert KIT not in small.shop.column("people", "email")


@pytest.mark.extended
def test_files_are_covered_as_targets_and_under_a_purged_folder(small, notes, tmp_path):
    people, bare = small.read("people", subjects=BY_EMAIL), small.read("people")
    for name, items in {"good.csv": people, "parts/": people, "bare.csv": bare, "lake/purged.csv": bare}.items():
        small.write(items, Files(f"{tmp_path}/out/{name}", format="csv", key="id"))
    purge(small, PurgeTarget(Files(f"{tmp_path}/out/lake/"), subjects=BY_EMAIL))
    assert gaps(notes) == {"bare.csv.email": "no_subjects"}
    small.erase(email=KIT)
    assert maintain(small) == []
    assert [each.name for each in (tmp_path / "out").rglob("*.csv") if KIT in each.read_text()] == ["bare.csv"]


@pytest.mark.extended
def test_a_service_is_covered_once_its_deleter_runs(small, notes):
    crm, records = External("crm", key="id"), {}

    def run_deleter():
        work = small.work("delete")
        delete_external(
            work, get_revoked(work, None).model_dump(), crm, lambda keys: [records.pop(k) for k in keys] and None
        )

    people = small.read("people", subjects=BY_EMAIL)
    write_external(
        small.work(), people, crm, lambda rows: records.update({r["id"]: r["email"] for r in rows}), WriteOptions()
    )
    small.erase(email=KIT)
    assert (gaps(notes), KIT in records.values()) == ({"crm.email": "no_deleter"}, True)
    run_deleter()
    assert (gaps(notes), KIT in records.values()) == ({}, False)


def test_a_materialized_view_needs_a_purge_and_tables_that_are_cleared(new_rig):
    rig = add_people(new_rig("postgresql"))
    rig.write(rig.read("people", subjects=BY_EMAIL), SqlTable("shop", "copy", key="id"))
    views = {"unpurged": "copy", "purged": "plain", "refilled": "people"}
    rig.shop.run("CREATE VIEW plain AS SELECT * FROM copy")
    rig.shop.run(*(f"CREATE MATERIALIZED VIEW {name} AS SELECT * FROM {of}" for name, of in views.items()))
    crawl(rig.work(), "shop", [], count_rows=False)
    purge(rig, table("purged", **BY_EMAIL), table("refilled", **BY_EMAIL))
    found = proven(rig, *(f"{name}.email" for name in views), database=rig.shop)
    assert found == {"unpurged.email": "materialized_view", "refilled.email": "refilled"}
