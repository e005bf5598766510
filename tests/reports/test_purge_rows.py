"""A person's rows in purge targets, as traces and previews count them."""

import json

import pytest

from airflow_provider_dgs import CommitPolicy, PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.reports.preview import preview
from airflow_provider_dgs.erasure.reports.trace import trace_subjects
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.maintenance import purge_dag
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.operators import DgsEraseOperator
from tests.cli.conftest import dgs, new_plant  # noqa: F401
from tests.support.files import OnDisk
from tests.support.purging import ADA, KIT, NOOR, erase, fill, hold, maintain, parts, people, purge, table

CONTACTS = table("contacts", identifies=["email", "customer"], email="email", customer="id")
ORDERS = table("orders", customer="customer")


def shop(rig):
    fill(rig.shop, "contacts", "id integer PRIMARY KEY, email varchar(80)", (5, KIT.title()), (6, ADA))
    fill(rig.shop, "orders", "customer integer", 5, 5, 6)
    purge(rig, CONTACTS, ORDERS)
    return rig


def seen(rig, include_shared=False, **subjects):
    return preview(rig.work(), subjects, Terms(), include_shared=include_shared)


def counts(result):
    """What would be removed, held and kept, by the last part of each target's name."""
    named = ((each["resource"].rstrip("/").replace("/", ".").rpartition(".")[2], each) for each in result["purge_rows"])
    return {name: (each["remove"], each["held"], each["kept"]) for name, each in named}


@pytest.mark.extended
def test_a_preview_follows_the_targets_links_changes_nothing_and_agrees_with_the_purge(new_rig, tmp_path):
    rig, disk = shop(new_rig("sqlite", "postgresql")), OnDisk(tmp_path / "lake")
    for day in (1, 2):
        disk.put(f"clicks/day={day}/a.csv", "id,customer\n1,5\n2,6\n")
    rig.shop.run("CREATE MATERIALIZED VIEW sales AS SELECT * FROM orders", "DELETE FROM orders WHERE customer = 6")
    purge(
        rig, table("sales", customer="customer"), PurgeTarget(disk.files("clicks/"), subjects={"customer": "customer"})
    )
    fill(rig.shop, "visits", "id integer, customer integer", (1, 5))
    rig.write(rig.read("visits", subjects={"customer": "customer"}), "visits")

    def everything():
        tables = rig.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
        return [rig.sql(f"SELECT * FROM {name}") for (name,) in tables], rig.shop.rows("sales"), disk.ids()

    before = everything()
    result, traced = seen(rig, email=KIT), trace_subjects(rig.work(), {"email": KIT})
    assert everything() == before
    assert counts(result) == {"contacts": (1, 0, 0), "orders": (2, 0, 0), "sales": (2, 0, 0), "clicks": (2, 0, 0)}
    assert (result["linked_subjects"], result["items"], result["unknown_kinds"]) == (1, 1, [])
    assert (traced["purge_rows"], traced["subject"]["matched"]) == (result["purge_rows"], 1)

    request = erase(rig, email=KIT)
    maintain(rig)
    assert {name: (part.rows_removed, 0, 0) for name, part in parts(rig, request).items()} == counts(result)


@pytest.mark.sampled
@pytest.mark.matrix
def test_only_a_value_that_is_nowhere_is_unfound(sql_rig):
    result = seen(shop(sql_rig), email=[KIT, NOOR], customer=6)
    assert (result["unmatched_subjects"], result["unfound_subjects"]) == (3, 1)
    assert counts(result) == {"contacts": (2, 0, 0), "orders": (3, 0, 0)}


def test_the_given_values_and_those_they_lead_to_are_not_sought_by_hash(new_rig, caplog):
    rig = shop(new_rig("sqlite"))
    caplog.set_level("INFO")
    assert counts(seen(rig, email=KIT))["orders"] == (2, 0, 0)
    assert ("Searching" in caplog.text, "by hash" in caplog.text) == (True, False)


def test_a_value_that_a_target_shows_to_be_shared_counts_only_once_confirmed(new_rig):
    rig = shop(new_rig("sqlite"))
    rig.shop.run(f"INSERT INTO contacts VALUES (7, '{KIT}')")
    result = seen(rig, email=KIT)
    assert (result["awaiting_confirmation"], result["unfound_subjects"], counts(result)["orders"]) == (
        [2],
        0,
        (0, 0, 0),
    )
    assert counts(seen(rig, include_shared=True, email=KIT)) == {"contacts": (2, 0, 0), "orders": (2, 0, 0)}
    assert counts(seen(rig, customer=7))["contacts"] == (1, 0, 0)


def test_rows_that_would_stay_are_told_apart(new_rig):
    rig = shop(new_rig("sqlite"))
    fill(rig.shop, "invoices", "customer integer REFERENCES contacts", 5)
    purge(rig, people(rig.shop), commit_policy=CommitPolicy)
    release = hold(rig, resources=[SqlTable("shop", "orders")])
    result = seen(rig, email=KIT)
    assert counts(result) == {"contacts": (0, 0, 1), "orders": (0, 2, 0), "people": (1, 0, 0)}
    for entry, words in zip(result["purge_rows"], ("'invoices' refer", "legal hold 1", "its DAG"), strict=True):
        assert (words in entry["note"], entry["error"]) == (True, None)
    release()
    hold(rig, subjects={"customer": 5})
    result = seen(rig, email=KIT)
    assert (counts(result), result["unfound_subjects"]) == (
        {"contacts": (0, 1, 0), "orders": (0, 2, 0), "people": (0, 1, 0)},
        0,
    )


def test_a_target_that_no_identifier_of_the_person_fits_says_so(new_rig):
    contacts, orders = seen(shop(new_rig("sqlite")), email=NOOR)["purge_rows"]
    assert (contacts["note"], orders["rows"]) == (None, 0)
    assert "searched only by 'customer'" in orders["note"]


def test_a_target_that_is_out_of_reach_is_named_without_the_person(new_rig, tmp_path):
    rig, disk = shop(new_rig("sqlite")), OnDisk(tmp_path / "lake")
    disk.put(f"{NOOR}/a.csv", "email\n")
    purge(rig, PurgeTarget(disk.files(f"{NOOR}/"), subjects={"email": "email"}))
    disk.put(f"{NOOR}/a.csv", "mail\nx\n")
    rig.shop.run("DROP TABLE contacts")
    result = seen(rig, email=NOOR)
    folder, contacts, orders = result["purge_rows"]
    assert (folder["rows"], contacts["rows"], contacts["remove"], result["unfound_subjects"]) == (None,) * 4
    assert ("is missing" in contacts["error"], "may be too low" in orders["note"]) == (True, True)
    assert "noor" not in json.dumps(result)


def test_the_commands_count_the_rows_and_doubt_no_spelling_that_a_target_has(new_plant, dgs):  # noqa: F811
    rig = new_plant("sqlite")
    rig.connect("shop", shop(rig).shop)
    for command in (["trace"], ["erase", "--preview"]):
        text = dgs(*command, "--subject", f"email={KIT}").out
        assert "Found 3 rows in the 2 purge targets searched" in text
        assert [line.split()[1:] for line in text.splitlines() if ".orders" in line] == [["2", "2", "0", "0"]]
        assert "Warning" not in text
    assert "no tracked item or purge target matches 1" in dgs("erase", "--preview", "--subject", f"email={NOOR}").out
    rig.shop.run("DROP TABLE orders")
    text = dgs("erase", "--preview", "--subject", f"email={NOOR}").out
    assert ("orders could not be searched" in text, "matches" in text) == (True, False)


def test_the_hook_and_the_operator_agree_and_leave_no_value(new_site, capfd):
    site = new_site("sqlite")
    site.run(purge_dag(site.dag().dag_id, people(site.shop)))
    fill(site.shop, "asking", "email text", KIT)
    with site.dag() as dag:
        DgsEraseOperator(task_id="erase", source=SqlTable("shop", "asking"), subjects={"email": "email"}, preview=True)
    result = site.run(dag).xcom("erase")
    assert (result, counts(result)) == (DgsHook().preview_erasure({"email": KIT}), {"people": (1, 0, 0)})
    assert KIT not in json.dumps(result) + "".join(capfd.readouterr())
