"""Two Airflow DAGs that push customers to a CRM, which assigns their ids, and delete them through its API.

The connection ``crm`` has the API's base URL as its host, and a token as its password.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import httpx
from airflow.sdk import DAG, BaseHook, task

from airflow_provider_dgs import External, SqlTable
from airflow_provider_dgs.operators import DgsGetRevokedItemsOperator, DgsReaderOperator

# The items have no field contact_id, so the writer's function must return the ids.
CRM = External("crm-contacts", key=["contact_id"])


def client() -> httpx.Client:
    connection = BaseHook.get_connection("crm")
    return httpx.Client(base_url=str(connection.host), headers={"Authorization": f"Bearer {connection.password}"})


@task.dgs_writer(target=CRM, mode="replace")
def push(contacts: list[dict[str, Any]]) -> Iterator[int]:
    with client() as crm:
        for contact in contacts:
            response = crm.post("/contacts", json={"name": contact["name"], "email": contact["email"]})
            yield response.raise_for_status().json()["id"]


def still_there(ids: list[int]) -> Iterator[int]:
    with client() as crm:
        crm.head("/contacts").raise_for_status()  # under a wrong URL, every contact would seem to be gone
        for contact_id in ids:
            if (response := crm.get(f"/contacts/{contact_id}")).status_code != 404:
                response.raise_for_status()
                yield contact_id


@task.dgs_deleter(target=CRM, exists=still_there)
def remove(ids: list[int]) -> None:
    with client() as crm:
        for contact_id in ids:
            if (response := crm.delete(f"/contacts/{contact_id}")).status_code != 404:
                response.raise_for_status()


with DAG("crm_contacts", params={"dgs.context": "shop"}, tags=["dgs", "example"]) as dag:
    read = DgsReaderOperator(
        task_id="read",
        source=SqlTable("shop", "customers"),
        subjects={"email": "email", "customer": "id"},
        identifies=["email", "customer"],
    )
    push(read.output)

with DAG("crm_contacts_cleanup", schedule="@hourly", max_active_runs=1, tags=["dgs", "example"]) as cleanup:
    remove(DgsGetRevokedItemsOperator(task_id="revoked", all_contexts=True).output)
