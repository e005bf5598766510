"""`dgs status`."""

import pytest

from airflow_provider_dgs import NewItem
from tests.support.dags import PEOPLE, add_people, copy_dag


@pytest.mark.extended
def test_status_follows_an_erasure_from_request_to_deletion(site, dgs):
    def counts():
        status = dgs("status", "--json").json()
        (table,) = status["resources"]
        items = {name: count for name, count in status["contexts"]["crm"].items() if count}
        return items, table["copies"], table["awaiting_deletion"]

    site.run(copy_dag(add_people(site), subjects={"email": "email"}))
    assert counts() == ({"STORED": 4}, 4, 0)

    dgs("erase", "--subject", f"email={PEOPLE[0]}")
    assert counts() == ({"STORED": 3, "REVOKED": 1}, 4, 1)
    text = dgs("status").out
    assert "Waiting for the maintenance DAG: 1 revoked item. Last deletion: never." in text
    assert ["crm", "0", "0", "3", "1", "0", "0"] in [line.split() for line in text.splitlines()]

    site.maintain()
    assert counts() == ({"STORED": 3, "DELETED": 1}, 3, 0)
    assert "Waiting" not in dgs("status").out


def test_status_can_keep_to_one_context_and_says_when_there_is_nothing(new_site, dgs):
    site = new_site("sqlite")
    assert "No items are tracked here" in dgs("status").out
    for context in ("crm", "sales"):
        site.ledger(context).register([NewItem()])
    assert list(dgs("status", "--json").json()["contexts"]) == ["crm", "sales"]
    assert list(dgs("status", "--context", "sales", "--json").json()["contexts"]) == ["sales"]
    assert "No items are tracked in the context 'sails'" in dgs("status", "--context", "sails").out
