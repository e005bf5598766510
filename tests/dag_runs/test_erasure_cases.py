"""Ways that erasure goes wrong, each through real DAG runs and judged in the warehouse."""

import pytest
from airflow.sdk import task

from airflow_provider_dgs import SqlTable, Status
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from airflow_provider_dgs.maintenance import maintenance_dag
from airflow_provider_dgs.operators import DgsDeleterOperator, DgsGetRevokedItemsOperator, DgsStatusUpdaterOperator
from tests.support.dags import PEOPLE, Failures, add_people, copy_dag, read, write

BY_EMAIL = {"email": "email"}


@pytest.mark.extended
def test_every_spelling_of_an_address_goes_and_a_similar_address_stays(site):
    site.shop.run(
        "CREATE TABLE people (id integer, email text)",
        "INSERT INTO people VALUES (1, 'Kit@Example.test'), (2, ' kit@example.test '), (3, 'kit2@example.test')",
    )
    site.run(copy_dag(site, subjects=BY_EMAIL))
    site.erase(email="kit@example.test")
    assert site.warehouse.column("people", "email") == ["kit2@example.test"]
    assert site.shop.column("people", "id") == [1, 2, 3]


@pytest.mark.extended
def test_the_parts_of_composite_keys_are_not_crossed(site):
    site.shop.run(
        "CREATE TABLE seats (side text, number integer, guest text)",
        "INSERT INTO seats VALUES ('n', 3, 'a'), ('n', 4, 'b'), ('s', 3, 'c'), ('s', 4, 'd')",
    )
    site.run(copy_dag(site, "seats", key=["side", "number"], subjects={"guest": "guest"}))
    site.erase(guest=["a", "d"])
    assert site.warehouse.rows("seats", "side, number") == [("n", 4), ("s", 3)]


def test_a_null_in_a_key_is_refused_before_any_row_is_written(site):
    site.shop.run("CREATE TABLE pairs (a integer, b text)", "INSERT INTO pairs VALUES (7, 'x'), (7, NULL)")
    site.warehouse.run("CREATE TABLE pairs (a integer, b text, UNIQUE (a, b))")
    failures = Failures()
    with site.dag(default_args=failures.default_args) as dag:
        write(read("pairs", chunk_size=1), "pairs", key=["a", "b"], chunk_size=1)
    site.run(dag, expect="failed")
    assert "NULL" in failures.refusal("write_pairs")
    assert site.warehouse.rows("pairs") == []
    assert LedgerAccess().ledger.overview.summary(None)["resources"] == []


@pytest.mark.extended
def test_erasing_a_number_spares_text_ids_that_only_resemble_it(site):
    site.shop.run("CREATE TABLE people (id text)", "INSERT INTO people VALUES ('42'), ('042'), ('42x')")
    site.run(copy_dag(site, subjects={"customer": "id"}))
    site.erase(customer=42)
    assert site.warehouse.column("people", "id") == ["042", "42x"]


def _load_accounts_and_notes(site):
    tables = [
        "CREATE TABLE accounts (id integer PRIMARY KEY)",
        "CREATE TABLE notes (id integer PRIMARY KEY, account integer REFERENCES accounts)",
    ]
    site.warehouse.run(*tables)
    site.shop.run(
        *tables, "INSERT INTO accounts VALUES (1), (2), (3)", "INSERT INTO notes VALUES (10, 1), (20, 2), (30, 3)"
    )
    with site.dag() as dag:
        accounts = write(read("accounts", "read_accounts", subjects={"account": "id"}), "accounts")
        accounts >> write(read("notes", "read_notes", subjects={"account": "account"}), "notes")
    site.run(dag)


@pytest.mark.extended
def test_a_tracked_note_goes_before_its_account(site):
    _load_accounts_and_notes(site)
    site.erase(account=1)
    assert site.warehouse.column("accounts", "id") == [2, 3]
    assert site.warehouse.column("notes", "id") == [20, 30]


@pytest.mark.extended
def test_an_untracked_note_blocks_its_own_account_and_no_other(site):
    _load_accounts_and_notes(site)
    site.warehouse.run("INSERT INTO notes VALUES (11, 1)")
    site.ledger().erase({"account": [1, 2]})
    failures = Failures()
    maintenance = maintenance_dag(site.dag().dag_id, default_args=failures.default_args)
    site.run(maintenance, expect="failed")
    assert site.warehouse.column("accounts", "id") == [1, 3]
    assert site.warehouse.column("notes", "id") == [11, 30]
    assert "accounts: 1 blocked" in str(failures["delete"])
    assert list(site.ledger().statuses(site.ledger().revoked_items()).values()) == [Status.REVOKED]

    site.warehouse.run("DELETE FROM notes WHERE id = 11")
    site.run(maintenance)
    assert site.warehouse.column("accounts", "id") == [3]


@pytest.mark.extended
def test_nothing_revoked_deletes_nothing(site):
    add_people(site)
    with site.dag() as dag:
        revoke = DgsStatusUpdaterOperator(task_id="revoke", ids=[], status="REVOKED")
        revoked = DgsGetRevokedItemsOperator(task_id="revoked")
        write(read()) >> revoke >> revoked
        DgsDeleterOperator(task_id="delete", items=revoked.output)
    assert site.run(dag).xcom("delete")["copies"] == 0
    assert site.warehouse.column("people", "email") == PEOPLE


@pytest.mark.extended
def test_an_erased_person_does_not_come_back_with_the_next_load(site):
    dag = copy_dag(add_people(site), subjects=BY_EMAIL)
    site.run(dag)
    site.erase(email=PEOPLE[0])
    site.run(dag)
    assert site.warehouse.column("people", "email") == PEOPLE[1:]
    assert LedgerAccess().ledger.overview.summary(None)["suppressed_items"] == 1


@pytest.mark.extended
def test_a_writer_that_resumes_after_an_erasure_leaves_the_person_out(site):
    add_people(site)
    with site.dag() as reading:
        read(subjects=BY_EMAIL)
    handle = site.run(reading).xcom("read")
    site.erase(email=PEOPLE[0])
    with site.dag() as writing:
        write(handle)
    counts = site.run(writing).xcom("write_people")
    assert site.warehouse.column("people", "email") == PEOPLE[1:]
    assert (counts["in"], counts["out"], counts["dropped"]) == (4, 3, 1)


@pytest.mark.extended
def test_an_order_known_only_by_customer_id_goes_with_the_address(site):
    site.shop.run(
        "CREATE TABLE contacts (id integer, email text)",
        "INSERT INTO contacts VALUES (5, 'kit@example.test'), (6, 'ada@example.test')",
        "CREATE TABLE orders (id integer, customer integer)",
        "INSERT INTO orders VALUES (6, 5), (5, 6)",
    )
    site.run(copy_dag(site, "contacts", subjects={**BY_EMAIL, "customer": "id"}, identifies=["email", "customer"]))
    with site.dag(params={"dgs.context": "sales"}) as orders:
        write(read("orders", subjects={"customer": "customer"}), "orders")
    site.run(orders)
    site.erase(email="kit@example.test")
    assert site.warehouse.column("contacts", "id") == [6]
    assert site.warehouse.column("orders", "customer") == [6]


@pytest.mark.extended
def test_rows_restored_from_a_backup_do_not_come_back_into_service(site):
    load = copy_dag(add_people(site), subjects=BY_EMAIL)
    site.run(load)
    for database in (site.shop, site.warehouse):
        database.run("CREATE TABLE backup AS SELECT * FROM people")
    site.shop.run("DELETE FROM people WHERE id = 1")
    site.erase(email=PEOPLE[0])
    site.ledger().prune(delay=1e-6)  # so that only the suppression remembers

    site.shop.run("INSERT INTO people SELECT * FROM backup WHERE id = 1")
    site.run(load)
    assert site.warehouse.column("people", "email") == PEOPLE[1:]

    site.warehouse.run("DELETE FROM people", "INSERT INTO people SELECT * FROM backup")
    with site.dag() as onward:
        write(read(SqlTable("warehouse", "people"), subjects=BY_EMAIL), "mailing")
    site.run(onward)
    assert site.warehouse.column("people", "email") == PEOPLE
    assert site.warehouse.column("mailing", "email") == PEOPLE[1:]


@pytest.mark.extended
def test_a_pipeline_on_mariadb_loads_erases_and_keeps_out(new_site):
    site = add_people(new_site("sqlite", "mariadb"))

    @task.dgs_transform
    def shout(item):
        return {**item, "email": item["email"].upper()}

    with site.dag() as dag:
        write(shout(read(subjects=BY_EMAIL)))
    site.run(dag)
    assert site.warehouse.column("people", "email") == [email.upper() for email in PEOPLE]
    site.erase(email=PEOPLE[1])
    assert site.warehouse.column("people", "id") == [1, 3, 4]
    site.run(dag)
    assert site.warehouse.column("people", "id") == [1, 3, 4]
