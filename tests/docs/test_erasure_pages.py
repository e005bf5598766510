"""Run the examples in docs/guides/erasure.md, waiting.md and certificates.md."""

import json
from datetime import date, timedelta

from airflow_provider_dgs.erasure.deleter import delete
from airflow_provider_dgs.erasure.maintenance import get_revoked
from airflow_provider_dgs.example_dags import shop_data
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from airflow_provider_dgs.maintenance import purge_dag
from airflow_provider_dgs.model.items import Actor
from tests.support.dags import read, write
from tests.support.interruptions import inject
from tests.support.pages import assert_shown, blocks, define, run_code, run_commands, with_plain_names
from tests.support.purging import fill, table
from tests.support.site import inspect_stores


def test_the_page_on_waiting_withdraws_its_request(new_site, capsys):
    site = new_site("sqlite")
    fill(site.shop, "people", "email text", "kit.birch@example.test")
    site.run(purge_dag("purge_people", table("people", email="email")))
    run_commands("docs/guides/waiting.md")
    assert_shown("docs/guides/waiting.md", capsys.readouterr().out)
    assert DgsHook().request("DSR-1042").state == "withdrawn"


def test_the_pages_erase_and_certify(new_site, tmp_path, monkeypatch, capsys):
    site = new_site("sqlite")
    shop_data.create()
    site.shop.run("CREATE TABLE leavers AS SELECT email, id = 4 AS done FROM customers WHERE id IN (3, 4)")
    with site.dag(params={"dgs.context": "shop"}) as load:
        write(read("customers", subjects={"email": "email", "customer": "id"}), "customers")
    site.run(load)
    monkeypatch.chdir(tmp_path)

    run_commands("docs/guides/erasure.md")
    assert_shown("docs/guides/erasure.md", with_plain_names(site, capsys.readouterr().out))
    _, (leavers, *_, careful) = define("\n".join(blocks("docs/guides/erasure.md", "python")))

    def maintain_meanwhile(is_over, trigger):
        delete(work := LedgerAccess().workspace(Actor("shop", "airflow"), None), get_revoked(work, None).model_dump())
        inspect_stores()
        return is_over(trigger)

    inject(monkeypatch, "trigger.look", maintain_meanwhile)
    leavers.get_task("wait").poke_interval = 0
    assert site.run(leavers).xcom("wait")["outcome"] == "complete"
    assert set(range(1, 41)) - set(site.warehouse.column("customers", "id")) == {3, 7}
    site.ledger().erase({"customer": 20})
    site.run(careful)
    assert 20 not in site.warehouse.column("customers", "id")

    run_commands("docs/guides/certificates.md")
    assert_shown("docs/guides/certificates.md", with_plain_names(site, capsys.readouterr().out))
    run_code(site, "\n".join(blocks("docs/guides/certificates.md", "python")))
    assert json.loads((tmp_path / "DSR-1041.json").read_text())["resources"][0]["verified"] == 1
    assert "Nothing found" in (tmp_path / "expiry.html").read_text()


def test_the_example_of_expiry_keeps_only_recent_orders(new_site):
    site, days = new_site("sqlite"), [date.today() - timedelta(days=age) for age in (88, 92)]
    site.shop.run("CREATE TABLE orders (id integer, placed_on date)")
    site.shop.run(*(f"INSERT INTO orders VALUES ({n}, '{day}')" for n, day in enumerate(days)))
    run_code(site, *(code for code in blocks("docs/guides/erasure.md", "python") if "expires_in" in code))
    assert site.warehouse.column("recent_orders", "id") == [0]
