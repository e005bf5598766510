"""Retention as people meet it: in DAG runs, data products, certificates and commands."""

from dataclasses import replace
from datetime import datetime, timedelta, timezone

import pytest

from airflow_provider_dgs.erasure.certificates import issuing, signing
from airflow_provider_dgs.erasure.purge import jobs
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.maintenance import purge_dag
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.purges import Job
from tests.support.catalogs import catalog_of
from tests.support.certificates import verdict
from tests.support.expiry import NEW, OLD, ago, expiring, let_days_pass, period, sweep_due
from tests.support.products import launch
from tests.support.purging import purge, table
from tests.support.shops import ids, make


def logs(db):
    make(db, "logs", "at date", rows=[(1, OLD), (2, NEW)])
    return expiring("logs")


@pytest.mark.extended
def test_a_dag_removes_expired_rows_although_another_target_fails(new_site):
    site = new_site("sqlite")
    target, dag_id = logs(site.shop), site.dag().dag_id
    run = site.run(purge_dag(dag_id, [target, table("missing", email="email")]), expect="failed")
    assert (run.xcom("expire")["rows"], ids(site.shop, "logs")) == (1, [[2]])
    site.shop.run(f"INSERT INTO logs VALUES (3, '{OLD}')")
    assert site.run(purge_dag(dag_id, target)).xcom("expire")["targets"][0]["expiry"]["period"] == "30 days"
    certificate = DgsHook().period_certificate(dag_id)
    assert (certificate["outcome"], certificate["retention"][0]["rows_removed"]) == ("complete", 2)


def test_a_period_is_complete_only_once_it_has_been_swept_to_its_end(lite):
    purge(lite, logs(lite.shop))
    let_days_pass(lite, 3)
    assert verdict(period(lite)) == verdict(period(lite, until=ago(days=2))) == ("incomplete", {"unswept": 1})
    lite.shop.run(f"INSERT INTO logs VALUES (3, '{OLD}'), (4, '{OLD}')")
    sweep_due(lite)
    earlier, later = period(lite, until=ago(days=2)), period(lite, since=ago(days=2))
    assert [(each["outcome"], each["retention"][0]["rows_removed"]) for each in (earlier, later)] == [
        ("complete", 1),
        ("complete", 2),
    ]
    assert later["period"]["until"] == later["retention"][0]["swept_at"]
    assert period(lite, until=datetime.now(timezone.utc) + timedelta(days=1))["outcome"] == "incomplete"
    assert issuing.of_period(lite.core, "crm", None, None, "revocation")["retention"] == []
    page = issuing.render_page(later, signing.private_key(lite.core))
    assert all(text in page for text in ("Swept and verified", "30 days", "Every row in the listed purge targets"))
    assert "Copies that no tracked task made" not in page


def test_a_products_period_applies_from_its_approval_until_it_is_withdrawn(lite):
    make(db := lite.shop, "logs", "at date", rows=[(1, OLD), (2, str(ago(days=40).date()))])
    make(db, "audits", "at date", rows=[(1, OLD)])
    result = purge(lite, expiring("logs", expires_in=None), expiring("audits", expires_in=timedelta(days=36_500)))
    assert "nothing expires" in result["targets"][0]["detail"]
    assert verdict(period(lite)) == ("complete_with_exceptions", {"no_period": 1})
    launch(lite, "database=shop", "2_years")
    sweep_due(lite)
    assert ids(db, "logs", "audits") == [[2], [1]]
    catalog_of(lite).untag("database=shop", templates=["data_product"])
    db.run(f"INSERT INTO logs VALUES (3, '{OLD}')")
    let_days_pass(lite)
    sweep_due(lite)
    assert ids(db, "logs") == [[2, 3]]


def test_only_one_dag_gives_a_target_its_period(lite):
    purge(lite, logs(lite.shop))
    other = lite.work("purge")
    other.actor = replace(other.actor, dag_id="other")
    with pytest.raises(InvalidError, match="dgs purge unregister r1"):
        jobs.purge(other, Job.of(targets=expiring("logs", expires_in=timedelta(days=1))))


def test_the_commands_show_it_and_can_end_it(new_plant, dgs):
    plant = new_plant("sqlite")
    plant.connect("shop", plant.shop)
    purge(plant, logs(plant.shop))

    def diagnosis():
        return "".join(line for line in dgs("doctor").out.splitlines() if "xpir" in line and "logs" in line)

    (listed,) = dgs("purge", "targets", "--json").json()["retention"]
    assert [listed[name] for name in ("id", "period", "state", "rows_removed")] == ["r1", "30 days", "done", 1]
    assert "Swept and verified" in dgs("certificate", "--context", "crm").out
    assert diagnosis() == ""
    let_days_pass(plant, 5)
    assert "Expiry is overdue" in diagnosis()
    plant.shop.run("ALTER TABLE logs RENAME COLUMN at TO created")
    with pytest.raises(InvalidError):
        sweep_due(plant)
    assert "Expiry has failed" in diagnosis()
    assert "no column 'at'" in dgs("purge", "targets").out
    assert "no longer has a retention period" in dgs("purge", "unregister", "r1", "--reason", "renamed").out
    sweep_due(plant)
    assert diagnosis() == ""
