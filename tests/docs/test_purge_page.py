"""Run the examples in docs/guides/purge.md and purge-jobs.md."""

from airflow_provider_dgs.erasure.purge import specs
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.model.purges import FIELD_PATH
from tests.support.files import OnDisk
from tests.support.pages import assert_shown, blocks, define, logged
from tests.support.purging import ADA, KIT, fill
from tests.support.site import inspect_stores

PAGE, JOBS = "docs/guides/purge.md", "docs/guides/purge-jobs.md"


def test_each_dag_purges_what_it_says(new_site, tmp_path, capsys):
    site, disk = new_site("sqlite", "postgresql"), OnDisk(tmp_path / "data")
    shop = site.shop
    fill(shop, "customers", "id integer PRIMARY KEY, email text", (1, ADA), (2, KIT))
    fill(shop, "orders", "customer_id integer REFERENCES customers", 1, 2)
    fill(shop, "visits", "guest_id integer", 1, 2)
    fill(shop, "stays", "guest_id integer, checked_out date", (1, None), (2, "2020-01-01"))
    fill(shop, "bills", "customer_id integer, unpaid integer", (1, 0), (2, 0), (2, 9))
    disk.put("clicks/day=1/a.jsonl", "".join(f'{{"id": {n}, "metadata": {{"customer": {n}}}}}\n' for n in (1, 2)))
    disk.put("purge.properties", blocks(JOBS, "properties")[0])
    site.warehouse.run(
        "CREATE SCHEMA tracking CREATE TABLE event (metadata jsonb)",
        """INSERT INTO tracking.event VALUES ('{"guestId": 1}'), ('{"guestId": 2}')""",
        r"""COMMENT ON TABLE tracking.event IS
            '{\"complianceSpec\" : {\"identifierField\" : \"metadata.guestid\" }}'""",
        "CREATE SCHEMA u_purger CREATE TABLE guestIds (guestId integer)",
        "INSERT INTO u_purger.guestIds VALUES (2)",
    )
    request = DgsHook().erase({"email": KIT}).id
    for code in blocks(PAGE, "python") + blocks(JOBS, "python"):
        _, (dag,) = define(code.replace("/data/", f"{disk.root}/"))
        site.run(dag)
    assert_shown(PAGE, log := logged(capsys.readouterr().out), in_order=False)
    assert_shown(JOBS, log, in_order=False)
    assert (shop.rows("customers"), shop.rows("orders"), shop.rows("visits")) == ([(1, ADA)], [(1,)], [(1,)])
    assert (disk.ids("clicks"), shop.rows("bills")) == (["1"], [(1, 0), (2, 9)])
    assert site.warehouse.run("SELECT * FROM tracking.event") == [({"guestId": 1},)]
    inspect_stores()
    assert DgsHook().certificate(request)["outcome"] == "complete_with_exceptions"


def test_the_descriptors_say_what_the_page_says():
    found = [specs.parse_descriptor(line, FIELD_PATH, None).subjects for line in blocks(PAGE, "json")[0].splitlines()]
    assert found == [{"guest": ["metadata.guestid"]}, {"email": ["sender", "recipient"]}, {}]
