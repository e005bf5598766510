"""The sorts of relation that dbt has, what YAML can say of them, and the gaps that are left."""

import yaml

from airflow_provider_dgs import Blank
from airflow_provider_dgs.mapping.dbt.recording import record_lineage
from tests.support.catalogs import catalog_of, found, sources, stored
from tests.support.manifests import way
from tests.support.pages import blocks

WITH_EMAIL = {"customers": {"customer": "id", "email": "email"}}


def gaps(project, *arguments, **options):
    return {name: rule.gap for name, rule in project.rules(*arguments, **options).items() if rule.gap}


def test_aggregates_have_no_gap_and_nameless_copies_do(shop):
    shop.model("daily", "select day, count(distinct customer_id) as n, sum(amount) from {orders} group by 1")
    shop.model("hosts", "select split_part(email, '@', 2) as host, count(email) as emails from {customers} group by 1")
    shop.model("cities", "select distinct city from {customers}")
    shop.model("best", "select * from {daily} where n > 3")
    shop.model("names", "select upper(name) as label, count(*) from {customers} group by 1")
    shop.model("amounts", "select day, amount from {orders}")
    shop.model("mixed", "select id, city from {customers} union all select null, name from {customers}")

    assert gaps(shop) == {
        "names": "it has 'label', and nothing says whose each row is",
        "amounts": "its rows come from people's rows, and nothing says whose each is",
        "mixed": "it has 'city' of people whose rows they are not",
    }


def test_a_source_that_nothing_ties_is_a_gap_if_it_looks_personal(shop):
    shop.source("leads", "first_name text, email text, email_count int")
    shop.source("clicks", "uid int")
    shop.model("stg_clicks", "select uid as customer_id from {clicks}", "view")
    shop.source("parcels", "order_id int")
    shop.source("stores", "id int, name text, address text, phone text")

    assert gaps(shop) == {
        "leads": "it has 'email', 'first_name', and nothing says whose each row is",
        "clicks": "it may refer to people by 'uid', but nothing shows that for certain",
        "parcels": "it may refer to people by 'order_id', but nothing shows that for certain",
    }
    assert gaps(shop, {"customers": {"customer": "id"}, "leads": {}}, exclude=["raw.clicks", "parc*"]) == {}


def test_sql_that_cannot_be_traced_is_a_gap_downstream_of_people(shop):
    shop.source("rates", "rate int")
    scored = "select customer_id, 1 as score from {orders}"
    shop.model("python", "def model(dbt, session): {orders}", built_by=scored, language="python")
    shop.model("odd", "select from where {orders} ((", built_by=scored)
    shop.model("harmless", "select from where {rates} ((", built_by="select 1 as rate")
    shop.model("copy", "select * from {odd}")
    shop.relate("python.customer_id", "customers.id")

    ways = shop.ways()

    assert (ways["python"], ways["odd"], ways["copy"]) == ("customer=customer_id gap", "gap", "gap")
    assert gaps(shop)["odd"] == "its SQL cannot be traced"
    assert "harmless" not in ways
    assert gaps(shop, {name: {"customer": "customer_id"} for name in ("python", "odd")} | WITH_EMAIL) == {}


def test_sources_beyond_reach_are_gaps(shop):
    shop.run("CREATE TABLE hidden (id int, customer_id int)", "CREATE VIEW shown AS SELECT * FROM hidden")
    shop.source("shown")
    shop.relate("shown.customer_id", "customers.id")
    shop.source("remote", database="elsewhere")
    shop.source("never_loaded")
    shop.model("direct", "select h.* from hidden h join {customers} c on c.id = h.customer_id")

    assert gaps(shop) == {
        "shown": "it is a view, and the tables behind it are not known to dbt",
        "remote": "it is in another database",
        "hidden": "a model reads it, but it is not among dbt's sources",
    }
    assert (shop.ways()["hidden"], shop.ways()["direct"]) == ("gap", "customer=customer_id")


def test_an_identifier_in_json_is_searched_there_and_one_in_text_is_a_gap(shop):
    shop.source("events", "payload jsonb")
    shop.source("logs", "line text")
    shop.model("clicks", "select (payload -> 'user' ->> 'id')::int as customer_id from {events}")
    shop.model("same", "select payload #>> '{{user,id}}' as customer_id from {events}")
    shop.model("lines", "select split_part(line, ' ', 1)::int as customer_id from {logs}")
    shop.relate("clicks.customer_id", "customers.id")
    shop.relate("lines.customer_id", "customers.id")

    ways = shop.ways()

    assert (ways["events"], ways["logs"]) == ("customer=payload.user.id", "gap")
    assert ways["clicks"] == ways["same"] == ways["lines"] == "customer=customer_id"


def test_an_incremental_model_may_read_itself_and_have_other_columns_than_its_sql(shop):
    first = "select id, customer_id, amount from {orders}"
    later = first + " where id > (select max(id) from {facts}) union all select * from {facts}"
    shop.model("facts", later, "incremental", built_by=first)
    shop.model("shrunk", "select 1 as n", "incremental", built_by="select 1 as n, email from {customers}")
    shop.model("grown", first, "incremental", built_by="select id, amount from {orders}")
    shop.model("unbuilt", first, built_by=False)

    plan = shop.plan()

    ways = {each.table.name: way(each) for each in plan.rules}
    assert ways["facts"] == "customer=customer_id id>orders.id"
    assert (ways["shrunk"], ways["grown"]) == ("gap", "id>orders.id id>orders.id (outlived)")
    assert "unbuilt" not in ways
    assert {"unbuilt", "facts__dbt_backup", "facts__dbt_tmp"} <= {each.name for each in plan.known}


def test_what_dbt_has_left_behind_counts(shop):
    long = "l" * 60
    for name in ("facts", long):
        shop.model(name, "select id, customer_id from {orders}")
    shop.model("inlined", "select customer_id from {orders}", "ephemeral")
    shop.model("retired", "select customer_id from {orders}")
    shop.disabled["model.shop.retired"] = [shop.nodes.pop("retired") | {"compiled_code": None, "depends_on": {}}]
    shop.run(
        "CREATE TABLE facts__dbt_backup AS SELECT * FROM facts",
        "CREATE TABLE facts__dbt_tmp AS SELECT id FROM facts",
        f"CREATE TABLE {long[:51]}__dbt_backup AS SELECT * FROM facts",
        "CREATE TABLE inlined AS SELECT customer_id FROM facts",
    )

    ways = shop.ways()

    assert ways["facts__dbt_backup"] == ways[f"{long[:51]}__dbt_backup"] == ways["inlined"] == "customer=customer_id"
    assert (ways["facts__dbt_tmp"], ways["retired"]) == ("id>orders.id", "gap")


def test_versions_aliases_schemas_and_quotes(project):
    project.run('CREATE SCHEMA "Raw Data"')
    project.source("people", '"Id" int, "id" int', schema="Raw Data", alias="Pe.ople")
    project.model("dim", 'select "Id" as "Who", id from {people}', key="one", alias="dim_v1", version=1)
    project.model("dim", 'select "Who" as who2, id from {one}', key="two", alias="dim_v2", version=2)

    assert project.ways({"raw.people": {"customer": "Id"}}) == {
        "Pe.ople": "customer=Id",
        "dim_v1": "customer=Who",
        "dim_v2": "customer=who2",
    }
    assert project.ways({"dim.v2": {"customer": "WHO2"}}, exclude="dim.v1").keys() == {"Pe.ople", "dim_v2"}


def test_a_source_that_names_a_seed_is_that_seed(project):
    project.seed("customers", "id int")
    project.source("customers", key="source")
    project.model("copy", "select * from {source}")

    (seed, copy) = project.plan().rules

    assert (way(seed), way(copy), "seed" in seed.caveat) == ("customer=id", "customer=id", True)


def test_a_union_of_like_sources_is_declared_once(project):
    for name in ("customers_eu", "customers_us"):
        project.source(name, "id int")
    project.model("customers", "(select id from {customers_eu}) union all (select id from {customers_us})", "view")

    assert project.ways() == {"customers_eu": "customer=id", "customers_us": "customer=id"}


def test_yaml_declares_keeps_blanks_and_excludes(shop):
    shop.nodes["customers"]["meta"] = {"dgs": {"subjects": {"customer": "id"}, "identifies": ["customer", "email"]}}
    shop.nodes["customers"]["columns"] = {"email": {"config": {"meta": {"dgs": {"subject": "email"}}}}}
    random = {"email": {"meta": {"dgs": {"blank": "random"}}}}
    shop.model("billed", "select * from {customers}", meta={"blank": {"id": None, "name": "gone"}})
    shop.nodes["billed"]["columns"] = random
    shop.model("books", "select * from {orders}", meta={"keep": True})
    shop.model("from_books", "select * from {books}")
    shop.model("theirs", "select * from {orders}", meta={"exclude": True})
    shop.model("from_theirs", "select * from {theirs}")
    shop.model("history", "select * from {customers}", "snapshot")

    rules = shop.rules({})

    assert rules["billed"].blank == Blank({"id": None, "name": "gone"}, random=["email"])
    assert [name for name, rule in rules.items() if rule.is_kept] == ["books", "from_books"]
    assert "'theirs', where the rows stay" in rules["from_theirs"].caveat
    assert "theirs" not in rules
    linking = {name: rule.identifies for name, rule in rules.items() if rule.identifies}
    assert linking == {"customers": ["customer", "email"], "history": ["customer", "email"]}


def test_links_are_looked_for_behind_a_declared_view(shop):
    shop.model("stg", "select id as customer_id, lower(email) as email from {customers}", "view")

    rules = shop.rules({"stg": {"customer": "customer_id", "email": "email"}}, identifies=["customer", "email"])

    assert (way(rules["customers"]), rules["customers"].identifies) == (
        "customer=id email=email",
        ["customer", "email"],
    )


def test_the_yaml_in_the_docs_is_taken(shop):
    shop.model("invoices", "select * from {orders}")
    shop.model("billed_customers", "select id as customer_id, name, email from {customers}")
    for model in yaml.safe_load(blocks("docs/guides/dbt.md", "yaml")[0])["models"]:
        shop.nodes[model["name"]] |= {**model, "columns": {each["name"]: each for each in model.get("columns", ())}}

    rules = shop.rules()

    assert rules["invoices"].is_kept
    assert rules["billed_customers"].blank == Blank({"customer_id": None, "name": "erased"}, random=["email"])


def test_tags_follow_the_lineage_through_views_and_ephemeral_models(shop):
    shop.model("inlined", "select id, email as contact from {customers}", "ephemeral")
    shop.model("shown", "select * from {inlined}", "view")
    shop.model("mailing", "select id, lower(contact) as recipient from {shown}")
    catalog, plan = catalog_of(shop.rig), shop.plan()

    record_lineage(shop.rig.work(), plan)
    catalog.tag(stored("customers", "email"), "secret")

    assert sources(catalog, stored("shown", "contact")) == {stored("customers", "email"): "copied"}
    tagged = {stored("customers", "email"), stored("shown", "contact"), stored("mailing", "recipient")}
    assert set(found(catalog, "secret")) == tagged

    uses = shop.rig.sql("SELECT count(*) FROM dgs_catalog_uses")
    record_lineage(shop.rig.work(), plan)
    assert shop.rig.sql("SELECT count(*) FROM dgs_catalog_uses") == uses
    shop.model("later", "select id, recipient from {mailing}")
    record_lineage(shop.rig.work(), shop.plan())
    assert set(found(catalog, "secret")) == tagged | {stored("later", "recipient")}


def test_a_pattern_does_not_take_a_package_for_a_name(shop):
    shop.model("shop_orders", "select * from {orders}")

    assert shop.ways(exclude=["shop*", "s*rs"]).keys() == {"customers", "orders"}


def test_an_id_whose_letter_case_a_model_changes_is_a_gap(project):
    project.source("customers", "id text")
    project.run("INSERT INTO customers VALUES ('c-1'), ('0A0A0A0A-1111-2222-3333-444444444444')")
    project.model("small", "select lower(id) as id from {customers}")
    project.model("stg", "select upper(id) as id from {customers}", "view")
    project.model("large", "select * from {stg}")

    assert project.ways() == {"customers": "customer=id", "small": "customer=id", "large": "customer=id gap"}
