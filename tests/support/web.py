"""Airflow's API server in this process, and its users."""

import re
from html import unescape

from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.auth.managers.simple.user import SimpleAuthManagerUser
from airflow.sdk import task
from starlette.testclient import TestClient

from airflow_provider_dgs.maintenance import purge_dag
from tests.support.dags import read, write
from tests.support.purging import fill, table

API = "/dgs/api/v1"


def client_for(app, role=None, name=None, *, cookie=False):
    """Anonymous without a role."""
    client = TestClient(app, follow_redirects=False)
    if role:
        token = get_auth_manager().generate_jwt(SimpleAuthManagerUser(username=name or role, role=role))
        if cookie:
            client.cookies["_token"] = token
        else:
            client.headers["Authorization"] = f"Bearer {token}"
    return client


def text_of(response, status=200):
    """What a page says."""
    assert response.status_code == status, response.text[-1500:]
    words = re.sub(r"<[^>]*>", " ", response.text.partition("<body>")[2])
    return " ".join(unescape(words).split())


def hidden(response):
    return {name: unescape(value) for name, value in re.findall(r'hidden" name="(\w+)" value="([^"]*)"', response.text)}


def agreed(client, question):
    """Press the button of a page that asks before it acts."""
    assert "confirmed" in hidden(question), text_of(question)
    return client.post(question.url, data=hidden(question))


def got(client, path, **query):
    response = client.get(API + path, params=query)
    assert response.status_code == 200, response.text
    return response.json()


def posted(client, path, body, status=200):
    response = client.post(API + path, json=body)
    assert response.status_code == status, response.text
    return response.json()


@task.dgs_transform
def shout(person):
    return {**person, "country": person["country"].lower()}


def people_dag(site, table="people", context="crm"):
    """Reads the shop's people, changes them and writes them."""
    with site.dag(params={"dgs.context": context}) as dag:
        write(shout(read(subjects={"email": "email", "person": "id"}, identifies=["email", "person"])), table)
    return dag


def add_letters(site, sender, receiver):
    """A purge target with three rows that are about two people."""
    letters = [(number, sender, receiver, f"<b>letter {number}") for number in (1, 2, 3)]
    fill(site.shop, "letters", "id integer PRIMARY KEY, sender text, receiver text, body text", *letters)
    site.run(purge_dag(site.dag().dag_id, table("letters", email=["sender", "receiver"])))
