"""Which fields are known to have which kind of identifier, and which relations are sources."""

import json
from contextlib import closing

import pytest
import sqlalchemy as sa

from airflow_provider_dgs import Files, SqlQuery, SqlTable
from airflow_provider_dgs.catalog.filling.reading import record_list
from airflow_provider_dgs.erasure.inspection.fields import FieldKnowledge
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.tracking import Tracking
from airflow_provider_dgs.operators import DgsEraseOperator
from airflow_provider_dgs.pipeline.track.session import TrackedTry
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read
from airflow_provider_dgs.stores.inspecting import Relation
from tests.support import databases, inspections
from tests.support.catalogs import catalog_of
from tests.support.purging import fill, id_table, purge, table
from tests.support.rig import Rig
from tests.support.tracking import tracked

CUSTOMER = {"customer": "id"}
PERSON = {"subjects": {"customer": "id", "email": "email"}, "identifies": ["customer", "email"]}


def add_shop(rig):
    people = [(n, f"p{n}@example.test", "Lund") for n in (1, 2, 3)]
    fill(rig.shop, "people", "id integer PRIMARY KEY, email varchar(80), city varchar(20)", *people)
    fill(rig.shop, "orders", "id integer PRIMARY KEY, buyer integer, quantity integer", (7, 1, 1), (8, 2, 1), (9, 2, 3))
    return rig


@pytest.fixture
def lite(new_rig):
    return add_shop(new_rig("sqlite"))


def at(rig, described):
    described = SqlTable(*described.split(".")) if isinstance(described, str) else described
    with registry.require(Read, described).open_source(rig, described, ()) as source:
        return source.location


def known(rig, conn_id="warehouse", kind="customer"):
    """The columns of a real database that have a kind, as `table.column`."""
    with rig.engine(conn_id).connect() as connection:
        inspector = sa.inspect(connection)
        tables = {name: [each["name"] for each in inspector.get_columns(name)] for name in inspector.get_table_names()}
    relations = [Relation(at(rig, f"{conn_id}.{name}"), SqlTable(conn_id, name), own) for name, own in tables.items()]
    return having(FieldKnowledge(rig.core, [kind]), relations, kind)


def having(knowledge, relations, kind="customer"):
    found = knowledge.known(relations)
    return {
        f"{each.location.name}.{name}"
        for each in relations
        for name in each.fields
        if kind in found[each.location].kinds_of([name])
    }


def somewhere(name):
    return Location("postgresql", "server", "other", "public", name)


def imagined(name, columns, **references):
    """A table in a database that the catalog has not seen."""
    keys = {column: [(somewhere(to.split(".")[0]), to.split(".")[1])] for column, to in references.items()}
    return Relation(somewhere(name), SqlTable("other", name), columns.split(), keys)


def paths(rig, described, *asked):
    relation = Relation(at(rig, described), SqlTable("warehouse", "any"))
    fields = FieldKnowledge(rig.core, []).known([relation])[relation.location]
    return [path for path in asked if "customer" in fields.kinds_of(path.split("."))]


@pytest.mark.extended
@pytest.mark.matrix
def test_a_declared_subject_is_known_where_it_is_read_and_written_and_outlasts_pruning(rig):
    people = add_shop(rig).read("people", **PERSON)
    rig.write(rig.transform(dict, people), "accounts")
    rig.erase(customer=[1, 2, 3])
    rig.expire_staging()
    rig.sql("UPDATE dgs_catalog_uses SET latest = 0, at = 1")
    rig.prune()
    assert rig.sql("SELECT count(*) FROM dgs_catalog_edges") == [(0,)]
    assert (known(rig, "shop"), known(rig)) == ({"people.id"}, {"accounts.id"})
    knowledge = FieldKnowledge(rig.core, ["guest"])
    assert knowledge.kinds == {"guest", "customer", "email", "phone"}
    assert [knowledge.identifying(at(rig, each)) for each in ("shop.people", "warehouse.accounts", "shop.orders")] == [
        {"id", "email"},
        {"id", "email"},
        set(),
    ]


def test_a_declaration_is_no_tag_and_gives_another_reader_no_subjects(lite):
    lite.read("people", **PERSON)
    lite.write(lite.read("people"), "plain")
    assert catalog_of(lite).show("database=shop,table=people,field=id").tags == []
    lite.erase(customer=1)
    assert lite.warehouse.column("plain", "id") == [1, 2, 3]
    assert known(lite) == {"plain.id"}
    assert FieldKnowledge(lite.core, []).identifying(at(lite, "warehouse.plain")) == set()


@pytest.mark.sampled
@pytest.mark.parametrize("lineage", [None, {"who": "id", "bucket": "id", "nr": []}, {"who": ["id", "city"]}])
def test_a_rename_carries_the_kind_and_a_computation_does_not(lite, lineage):
    def rename(row):
        return {"nr": row["id"] + 100, "who": str(row["id"]), "bucket": row["id"] + 5}

    renamed = lite.transform(rename, lite.read("people", subjects=CUSTOMER), field_lineage=lineage)
    lite.write(renamed, SqlTable("warehouse", "renamed", key="nr"))
    assert known(lite) == {"renamed.who"}


def test_a_count_of_a_subject_is_no_subject(lite):
    def count(rows):
        return {"id": rows[0]["buyer"], "order_count": len(rows), "city": "Lund"}

    orders = lite.read("orders", subjects={"customer": "buyer"})
    lite.write(
        lite.transform(count, orders, per="group", by="buyer", frame="dicts", field_lineage={"order_count": "buyer"}),
        "sums",
    )
    assert known(lite) == {"sums.id"}


def test_after_a_join_the_other_sides_id_is_not_taken_for_the_subject(lite):
    def join(orders, people):
        by_id = {each["id"]: each for each in people}
        for each in orders:
            yield {"id": each["id"], "who": each["buyer"], "dgsParents": [each["dgsId"], by_id[each["buyer"]]["dgsId"]]}

    inputs = lite.read("orders"), lite.read("people", **PERSON)
    lite.write(lite.transform(join, *inputs, per="all", frame="dicts"), "sales")
    assert known(lite) == {"sales.who"}
    assert FieldKnowledge(lite.core, []).identifying(at(lite, "warehouse.sales")) == set()


def test_a_transforms_subjects_and_nested_paths_reach_the_target(lite, tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": 5, "doc": {"owner": {"id": 1}, "id": 9}}))
    source = Files(tmp_path / "in.jsonl")
    events = lite.read(source, subjects={"customer": "doc.owner.id"})
    moved = lite.transform(lambda row: {"id": row["id"], "body": row["doc"]}, events, field_lineage={"body": "doc"})
    lite.write(moved, "events")
    assert paths(lite, source, "id", "doc", "doc.id", "doc.owner.id") == ["doc.owner.id"]
    assert paths(lite, "warehouse.events", "id", "body", "body.id", "body.owner.id") == ["body.owner.id"]
    made = lite.transform(lambda row: {"id": 70, "key": 3}, lite.read(source), subjects={"customer": "key"})
    lite.write(made, "made")
    assert known(lite) == {"made.key"}


def test_subjects_of_a_query_or_a_view_are_known_in_the_tables_behind(sql_rig):
    rig = add_shop(sql_rig)
    rig.shop.run("CREATE VIEW buyers AS SELECT id AS nr, buyer AS val FROM orders")
    rig.read("buyers", subjects={"customer": "val"})
    rig.read(SqlQuery("shop", "SELECT id AS code, city FROM people"), subjects={"customer": "code"})
    assert known(rig, "shop") == {"people.id", "orders.buyer"}


def test_a_later_tag_follows_sql_that_hands_values_on(lite):
    sql = """SELECT id, CAST(buyer AS text) AS a, coalesce(buyer, 0) AS b, max(buyer) AS c, count(buyer) AS d,
             sum(buyer) AS e, buyer + 1 AS f, CASE WHEN buyer = 1 THEN quantity END AS g,
             CASE WHEN quantity = 1 THEN buyer END AS h FROM orders GROUP BY id"""
    lite.write(lite.read(SqlQuery("shop", sql)), "made")
    both = "SELECT id, buyer AS a FROM orders UNION ALL SELECT id, id FROM people"
    lite.write(lite.read(SqlQuery("shop", both)), "both_sorts")
    assert known(lite) == set()
    catalog_of(lite).tag("database=shop,table=orders,field=buyer", "subject:customer")
    assert known(lite) == {"made.a", "made.b", "made.c", "made.h", "both_sorts.a"}
    assert known(lite, "shop") == {"orders.buyer"}


@pytest.mark.sampled
@pytest.mark.parametrize("is_traced", [True, False])
def test_a_tracked_operator_carries_the_kind_to_its_key_and_not_to_an_id_of_its_own(lite, is_traced):
    lite.write(lite.read("people", subjects=CUSTOMER), "accounts")
    lite.warehouse.run("CREATE TABLE letters (id integer PRIMARY KEY, who integer)")
    sql = "INSERT INTO letters (who) SELECT id FROM accounts ORDER BY id DESC"
    said = SqlTable("warehouse", "accounts"), SqlTable("warehouse", "letters", key="id"), {"who": "id"}
    if is_traced:
        session = TrackedTry(lite.work(), Tracking.of(*said), sql)
        lite.warehouse.run(sql)
        session.succeeded()
    else:
        tracked(lite, sql, *said, sql=None)
    assert known(lite) == {"accounts.id", "letters.who"}


def test_purge_targets_and_tags_count_in_a_database_that_no_task_has_read(lite):
    purge(lite, table("people", ["guest", "email"], guest="id", email="email"))
    catalog_of(lite).tag("database=shop,table=orders,field=buyer", "subject:guest")
    assert known(lite, "shop", "guest") == {"people.id", "orders.buyer"}
    assert FieldKnowledge(lite.core, []).identifying(at(lite, "shop.people")) == {"id", "email"}


def test_two_declarations_of_one_person_are_never_joined(lite):
    lite.read("orders", subjects={"customer": "buyer", "card": "id"}, identifies=["customer", "card"])
    lite.read("orders", subjects={"seller": "quantity", "card": "id"}, identifies=["seller", "card"])
    assert FieldKnowledge(lite.core, []).identifying(at(lite, "shop.orders")) == {"quantity", "id"}
    lite.write(lite.read("people", **PERSON), "mixed", task="one")
    lite.write(lite.read("people", subjects=PERSON["subjects"]), "mixed", task="another")
    lite.write(lite.read("people", **PERSON), "mixed", task="one")
    assert FieldKnowledge(lite.core, []).identifying(at(lite, "warehouse.mixed")) == set()


@pytest.mark.parametrize("kind", ["customer", "customer_id"])
def test_names_that_follow_from_a_kind_need_no_ledger(kind):
    alike = """customer customer_id CustomerID customer_no customer_number billing_customer_id new_customer_id
               customer_ids id_customer customer_id_old referred_by_customer"""
    others = """id quantity orders_per_customer is_new_customer new_customer has_customer_id n_customer_ids customers
                customer_count customer_age revenue_by_customer days_as_customer customer_type_id noncustomer_id"""
    found = having(FieldKnowledge(None, [kind]), [imagined("t", f"{alike} {others}")], kind)
    assert found == {f"t.{name}" for name in alike.split()}


def test_nested_names_and_contact_kinds():
    relation = imagined("t", "doc")
    fields = FieldKnowledge(None, ["customer", "id"]).known([relation])[relation.location]
    asked = {
        "doc.customer.id": {"customer"},
        "doc.customer.age": set(),
        "doc.id": set(),
        "total.customer_id": {"customer"},
    }
    asked |= {"work_email": {"email"}, "Mobile": {"phone"}, "phone_number": {"phone"}, "email_id": set()}
    assert {path: fields.kinds_of(path.split(".")) for path in asked} == asked


def test_the_name_of_a_known_column_holds_elsewhere_unless_it_is_bare(lite):
    lite.read("people", subjects=CUSTOMER)
    lite.read("orders", subjects={"customer": "buyer"})
    other = imagined("reviews", "id buyer first_time_buyer person_id product_id")
    assert having(FieldKnowledge(lite.core, []), [other]) == {"reviews.buyer", "reviews.person_id"}


def test_foreign_keys_carry_a_kind_both_ways_and_column_by_column():
    relations = [
        imagined("parties", "tenant id"),
        imagined(
            "orders",
            "id shop customer_id product",
            shop="parties.tenant",
            customer_id="parties.id",
            product="products.id",
        ),
        imagined("cards", "id holder", holder="parties.id"),
        imagined("fees", "id payer card", payer="cards.holder", card="cards.id"),
        imagined("products", "id"),
    ]
    found = having(FieldKnowledge(None, ["customer"]), relations)
    assert found == {"parties.id", "orders.customer_id", "cards.holder", "fees.payer"}


def test_a_name_that_is_only_alike_spreads_no_kind_through_a_key():
    relations = [
        imagined("customers", "id parent_id", parent_id="customers.id"),
        imagined("cards", "id owner_id", owner_id="customers.id"),
        imagined("projects", "id owner_id parent_id", owner_id="staff.id"),
        imagined("staff", "id"),
    ]
    found = having(FieldKnowledge(None, ["customer"]), relations)
    assert found == {"customers.id", "customers.parent_id", "cards.owner_id", "projects.owner_id"}


def test_a_surrogate_key_is_not_the_number_that_customers_go_by(lite):
    catalog_of(lite).tag("database=other,table=customers,field=account_no", "subject:customer")
    relations = [imagined("customers", "id account_no"), imagined("orders", "customer_id", customer_id="customers.id")]
    assert having(FieldKnowledge(lite.core, []), relations) == {"customers.account_no"}


@pytest.mark.parametrize(
    ("name", "columns", "counts"),
    [
        ("customers", "id name", True),
        ("dim_customer", "id name", True),
        ("shop_customers_2024", "id name", True),
        ("people", "id email city since", True),
        ("people_old", "id email", True),
        ("people_p2024_01", "id email city since", True),
        ("old_people", "id", True),
        ("people_enriched", "id email city since score", True),
        ("t_0815", "id email city since", True),
        ("products", "id name", False),
        ("suppliers", "id email city", False),
        ("people_addresses", "id street city", False),
        ("people_moves", "id person_id email city since", False),
        ("people_audit", "id op old_row", False),
        ("customer_groups", "id name", False),
        ("orders_by_customer", "id total", False),
        ("orders_customers", "id order_id customer_id", False),
    ],
)
def test_where_a_bare_id_counts(name, columns, counts, knowing_people):
    assert (f"{name}.id" in having(knowing_people, [imagined(name, columns)])) == counts


@pytest.fixture(scope="module")
def knowing_people(blank_sqlite, tmp_path_factory):
    folder = tmp_path_factory.mktemp("people")
    with blank_sqlite(folder) as ledger, databases.create("sqlite", None, folder) as shop:
        rig = Rig(ledger, lambda: shop)
        fill(rig.shop, "people", "id integer, email text, city text, since text", (1, "a@example.test", "Lund", "May"))
        rig.read("people", subjects=CUSTOMER)
        yield FieldKnowledge(rig.core, [])
        rig.close()


def test_an_audit_table_has_the_bare_id_inside_its_rows(knowing_people):
    relations = [imagined(name, "id op old_row") for name in ("people_audit", "products_audit", "people_orders")]
    found = knowing_people.known(relations)
    asked = [["old_row", "id"], ["old_row", "before", "id"], ["old_row", "address", "id"], ["id"]]
    assert [[bool(found[each.location].kinds_of(path)) for path in asked] for each in relations] == [
        [True, True, False, False],
        [False] * 4,
        [False] * 4,
    ]


def test_files_are_known_by_their_folder_their_pattern_and_their_likeness(lite, tmp_path):
    for name in ("in/a.csv", "in/deep/b.csv", "out/products.csv", "out/people.csv.bak", "parts/x"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("id,city\n1,Lund\n")
    people = lite.read(Files(f"{tmp_path}/in/*.csv"), subjects=CUSTOMER)
    lite.write(people, Files(tmp_path / "out/people.csv", key="id"))
    lite.write(people, Files(f"{tmp_path}/parts/", format="csv", key="id"))
    names = [
        "in/a.csv",
        "out/people.csv",
        "out/people.csv.bak",
        "parts/part-1.dgs.csv",
        "in/deep/b.csv",
        "out/products.csv",
    ]
    files = [Files(tmp_path / name) for name in names]
    assert [bool(paths(lite, each, "id")) for each in files] == [True] * 4 + [False] * 2
    knowledge = FieldKnowledge(lite.core, [])
    assert [knowledge.is_source(at(lite, each)) for each in files] == [True] + [False] * 5
    lite.read(Files(tmp_path / "out"))
    knowledge = FieldKnowledge(lite.core, [])
    assert [knowledge.is_source(at(lite, each)) for each in (files[1], files[5])] == [False, True]


def test_a_source_is_read_and_never_written_or_purged(lite):
    names = ["direct", "behind", "queried", "purged", "tagged", "leavers", "written"]
    for name in names:
        fill(lite.shop, name, "id integer PRIMARY KEY", 1)
    fill(lite.warehouse, "derived", "id integer PRIMARY KEY", 1)
    lite.shop.run("CREATE VIEW front AS SELECT id FROM behind")
    lite.write(lite.read("direct"), SqlTable("shop", "written", key="id"))
    query = SqlQuery("shop", "SELECT id FROM queried", derives_from=[SqlTable("warehouse", "derived")])
    for source in ("front", "purged", "written", query):
        lite.read(source)
    catalog_of(lite).tag("database=shop,table=tagged,field=id", "subject:customer")
    record_list(lite.work(), SqlQuery("shop", "SELECT id FROM leavers"))
    purge(lite, table("purged", customer="id"))
    purge(lite, table("people", customer="id"), **id_table(lite, 3))
    knowledge = FieldKnowledge(lite.core, [])
    tables = [*(f"shop.{name}" for name in [*names, "people"]), "warehouse.derived", "warehouse.gone"]
    sources = [each.partition(".")[2] for each in tables if knowledge.is_source(at(lite, each))]
    assert sources == ["direct", "behind", "queried", "leavers", "derived", "gone"]
    assert not FieldKnowledge(None, []).is_source(at(lite, "shop.direct"))


def test_the_list_of_an_erase_operator_is_a_source(new_site, tmp_path):
    site, leavers = new_site("sqlite"), tmp_path / "leavers.csv"
    leavers.write_text("email\nkit@example.test\n")
    with site.dag() as dag:
        DgsEraseOperator(task_id="erase", source=Files(leavers), subjects={"email": "email"})
    site.run(dag)
    with closing(Rig(site.ledger_database, None)) as rig:
        knowledge = FieldKnowledge(rig.core, [])
        assert [knowledge.is_source(at(rig, Files(each))) for each in (leavers, tmp_path / "b.csv")] == [True, False]


def test_a_materialized_view_of_a_written_table_is_no_source(new_rig):
    rig = add_shop(new_rig("postgresql"))
    rig.write(rig.read("people"), SqlTable("shop", "written", key="id"))
    for name in ("people", "written"):
        rig.shop.run(f"CREATE MATERIALIZED VIEW of_{name} AS SELECT * FROM {name}")
        rig.read(SqlQuery("shop", f"SELECT * FROM of_{name}", derives_from=[]))
    knowledge = FieldKnowledge(rig.core, [])
    assert [knowledge.is_source(at(rig, f"shop.of_{name}")) for name in ("people", "written")] == [True, False]


@pytest.mark.extended
def test_the_statements_do_not_grow_with_the_tables(lite, monkeypatch):
    def statements(count):
        sent, catalog = [], catalog_of(lite)
        catalog.load(
            [{"entity": f"database=other,table=t{n},field=id", "tags": ["subject:customer"]} for n in range(count)]
        )
        relations = [imagined(f"t{n}", "id name") for n in range(count)]
        with monkeypatch.context() as patch:
            for name in ("rows", "lists", "column", "value"):
                real = getattr(Tx, name)
                patch.setattr(Tx, name, lambda *a, real=real, **k: sent.append(1) or real(*a, **k))
            knowledge = FieldKnowledge(lite.core, [])
            assert len(having(knowledge, relations)) == count
            assert not any(
                knowledge.is_source(each.location) or knowledge.identifying(each.location) for each in relations
            )
        return len(sent)

    assert 0 < statements(2) == statements(1000)


@pytest.mark.extended
def test_an_inspection_finds_a_bare_id_in_copies_and_audit_rows_and_not_in_look_alikes(new_rig):
    rig = add_shop(new_rig("postgresql"))
    rig.write(rig.read("people", subjects=CUSTOMER), "accounts")
    rig.warehouse.run(
        "CREATE TABLE accounts_old AS SELECT * FROM accounts",
        "CREATE TABLE accounts_audit AS SELECT id + 10 AS id, to_jsonb(a) AS old_row FROM accounts a",
        "CREATE TABLE products AS SELECT 2 AS id, 2 AS quantity, 2 AS orders_per_customer",
        "CREATE TABLE products_audit AS SELECT 2 AS id, to_jsonb(p) AS old_row FROM products p",
        "CREATE TABLE leavers AS SELECT 2 AS customer_id",
    )
    record_list(rig.work(), SqlTable("warehouse", "leavers"))
    rig.erase(customer=2)
    rig.prune()
    assert inspections.states(rig) == {
        "accounts_old.id": "open",
        "accounts_audit.old_row.id": "open",
        "leavers.customer_id": "source",
    }
