"""Real runs of the DAGs in the docs, and of the example that ends in MongoDB."""

import json
from types import SimpleNamespace

import pytest
from bson import ObjectId

from airflow_provider_dgs.example_dags import shop_data
from airflow_provider_dgs.hooks import DgsHook
from tests.support import inspections
from tests.support.certificates import fates, verdict
from tests.support.lakehouses import Iceberg
from tests.support.mongo import Mongo
from tests.support.pages import assert_shown, blocks, define, logged
from tests.support.purging import ADA, KIT


def test_the_page_copies_and_purges_accounts(request, new_site, capfd):
    site, mongo, (ada, kit) = new_site("sqlite"), Mongo(request), (ObjectId(), ObjectId())
    accounts = {"_id": ada, "contacts": {"email": ADA}}, {"_id": kit, "contacts": [{"email": [KIT]}, {"fax": "none"}]}
    mongo.fill(*accounts, name="accounts")
    mongo.fill(*({"actor": {"account": each}} for each in (ada, kit, str(kit))), name="events_2024")
    names, _ = define(*blocks("docs/guides/mongodb.md", "python"))
    site.run(names["dag"])
    assert list(mongo.db.account_copies.find()) == list(accounts)
    asked = DgsHook().erase({"email": KIT}).id
    capfd.readouterr()
    site.run(names["purge"])
    assert_shown(
        "docs/guides/mongodb.md", logged(capfd.readouterr().out).replace(mongo.db.name, "shop"), in_order=False
    )
    site.maintain()
    assert (mongo.having(KIT), mongo.having(ADA)) == ([], ["account_copies", "accounts"])
    assert (mongo.values(name="events_2024"), DgsHook().certificate(asked)["outcome"]) == ([1], "complete")


@pytest.mark.extended
def test_one_request_clears_postgresql_iceberg_and_mongodb(request, new_site):
    from airflow_provider_dgs.example_dags import customer_profiles, shop_purge

    site, mongo, email = new_site("postgresql"), Mongo(request), "kit.birch@example.test"
    lake = Iceberg(request.getfixturevalue, SimpleNamespace(connections={}), "disk")
    site.connect("lakehouse", json.dumps({"conn_type": "generic", "extra": {**lake.properties, "name": "catalog"}}))
    shop_data.create()

    def having(text):
        return inspections.having(site.shop, text), bool(lake.having(text)), mongo.having(text)

    def contents():
        in_lake = sorted(lake.catalog.load_table("crm.customers").scan().to_arrow().to_pylist(), key=lambda n: n["id"])
        in_mongo = list(mongo.db.profiles.find(sort=[("_id", 1)]))
        return site.shop.rows("customers"), in_lake, in_mongo

    site.run(shop_purge.dag)
    for _ in range(2):  # the second load leaves the first one's rows in an old snapshot
        site.run(customer_profiles.dag)
    assert having(email) == having("kit birch") == (["customers"], True, ["profiles"])
    others = tuple([row for row in rows if "kit birch" not in str(row)] for rows in contents())
    assert list(map(len, others)) == [39] * 3

    asked = DgsHook().erase({"email": email}).id
    site.maintain()
    assert having(email) == having("kit birch") == ([], False, [])
    assert contents() == others
    certificate = DgsHook().certificate(asked)
    assert verdict(certificate) == ("complete", {})
    assert fates(certificate) == {"customers": {"verified": 1}, "profiles": {"verified": 1}}
    assert [(each["rows_removed"], each["verified"]) for each in certificate["purges"]] == [(1, True), (4, True)]
    inspected = {each["store"].partition(":")[0]: each["state"] for each in certificate["inspections"]}
    assert inspected == dict.fromkeys(["postgresql", "iceberg", "mongodb"], "inspected")
    assert "kit.birch" not in str(certificate).lower()
