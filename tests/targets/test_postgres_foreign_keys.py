"""PostgreSQL's foreign keys on partitions, and those that are not enforced, for the deleter and the purger."""

import provision
import pytest
import servers

from airflow_provider_dgs import DgsError, SqlTable
from tests.support import databases, purging, writing
from tests.support.purging import erase, plan, purge


@pytest.fixture
def pg(new_rig):
    return new_rig("sqlite", "postgresql")


def partitioned(database, action="", *, by_inheritance=False):
    """Each year's orders refer to customers, and its lines to that year's orders. Both years have an order 1."""
    database.run("CREATE TABLE customers (id int PRIMARY KEY)", "INSERT INTO customers VALUES (1), (2)")
    for name, columns in (("orders", "id int"), ("lines", "order_id int")):
        how = "" if by_inheritance else "PARTITION BY LIST (year)"
        database.run(f"CREATE TABLE {name} ({columns}, customer int, year int) {how}")
        for year in (2023, 2024):
            part = f"() INHERITS ({name})" if by_inheritance else f"PARTITION OF {name} FOR VALUES IN ({year})"
            database.run(f"CREATE TABLE {name}_{year} {part}")
    for year, customer in ((2023, 1), (2024, 2)):
        database.run(
            f"ALTER TABLE orders_{year} ADD PRIMARY KEY (id), ADD FOREIGN KEY (customer) REFERENCES customers {action}",
            f"ALTER TABLE lines_{year} ADD FOREIGN KEY (order_id) REFERENCES orders_{year} {action}",
            *(f"INSERT INTO {name}_{year} VALUES (1, {customer}, {year})" for name in ("orders", "lines")),
        )


def customers_left(database):
    return [database.column(name, column) for name, column in COLUMNS.items()]


COLUMNS = {"customers": "id", "orders": "customer", "lines": "customer"}
TARGETS = [purging.table(name, customer=column) for name, column in COLUMNS.items()]


@pytest.mark.extended
@pytest.mark.parametrize("action", ["", "ON DELETE CASCADE"])
@pytest.mark.parametrize("by_inheritance", [False, True])
def test_three_tables_with_keys_on_their_partitions_are_purged_in_one_run(pg, action, by_inheritance):
    partitioned(pg.shop, action, by_inheritance=by_inheritance)
    erase(pg, customer=1)
    assert len(plan(pg, *TARGETS)) == 1
    assert purge(pg, *TARGETS, preview=True)["rows"] == 3
    assert purge(pg, *TARGETS)["rows"] == 3
    assert customers_left(pg.shop) == [[2]] * 3


def test_the_advice_names_a_table_that_can_be_purged(pg):
    partitioned(pg.shop)
    erase(pg, customer=1)
    with pytest.raises(DgsError, match="rows that stay in 'orders' refer to them by 'customer'"):
        purge(pg, TARGETS[0])
    assert customers_left(pg.shop) == [[1, 2]] * 3


def test_a_cascade_does_not_reach_a_held_table_by_way_of_its_partition(pg):
    partitioned(pg.shop, "ON DELETE CASCADE")
    purge(pg, TARGETS[2])
    purging.hold(pg, subjects={"customer": [2]})
    pg.shop.run("UPDATE lines SET customer = 2")
    erase(pg, customer=1)
    purge(pg, purging.table("customers", allow_cascade=True, customer="id"))
    assert customers_left(pg.shop) == [[1, 2], [1, 2], [2, 2]]


@pytest.mark.extended
def test_the_deleter_takes_them_in_order_too(pg):
    partitioned(pg.shop)
    partitioned(pg.warehouse)
    for name, column in COLUMNS.items():
        key = {"customers": ["id"], "orders": ["id", "year"], "lines": ["order_id", "year"]}[name]
        pg.write(pg.read(name, subjects={"customer": column}), SqlTable("warehouse", name, key=key))
    pg.erase(customer=1)
    assert customers_left(pg.warehouse) == [[2]] * 3


@pytest.fixture(scope="module")
def postgres_18():
    with servers.own_postgres(durable=False, server=provision.install_postgres_18()) as server:
        yield f"postgresql://postgres@127.0.0.1:{server.port}/postgres"


@pytest.mark.extended
@pytest.mark.parametrize("action", ["", "ON DELETE CASCADE"])
def test_a_key_that_is_not_enforced_blocks_nothing(new_rig, postgres_18, action):
    rig = new_rig("sqlite")
    with databases.create("postgresql", postgres_18, None) as database:
        rig.databases["warehouse"] = rig.shop = rig.databases["shop"] = database
        ids = writing.put(rig, writing.named(1, 2))
        purging.fill(database, "people", "id int PRIMARY KEY", 1, 2)
        for name in ("t", "people"):
            purging.fill(database, f"loose_{name}", f"id int REFERENCES {name} {action} NOT ENFORCED", 1)
            purging.fill(database, f"strict_{name}", f"id int REFERENCES {name} {action}", 2)
        writing.remove(rig, ids[0])
        writing.fail_to_remove(rig, ids[1], match="'strict_t' refer to it")
        erase(rig, customer=1)
        purge(rig, purging.table("people", customer="id"))
        assert database.column("t", "id") == database.column("people", "id") == [2]
        assert database.column("loose_t", "id") == database.column("loose_people", "id") == [1]
