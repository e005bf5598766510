"""Chromium on a real API server and scheduler, under a prefix and, with --all, at the root."""

import json
import re
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote

import httpx
import pytest
from playwright.sync_api import expect

from tests.support import browser, databases
from tests.support.airflow_cluster import Cluster
from tests.support.dags import PEOPLE, add_people

PASSWORDS = {"alex": "alex's password", "vic": "vic's password"}


class WithLogins(Cluster):
    def _token(self):
        with suppress(httpx.TransportError):
            login = {"username": "alex", "password": PASSWORDS["alex"]}
            return self.api.post("/auth/token", json=login).json()["access_token"]


@pytest.fixture(
    scope="module", params=[pytest.param("", marks=pytest.mark.extended), "/team/airflow"], ids=["root", "prefix"]
)
def world(request, postgres_url, tmp_path_factory):
    home = tmp_path_factory.mktemp("browser")
    (home / "dags").mkdir()
    shutil.copy(Path(browser.__file__).with_name("browser_dags.py"), home / "dags")
    (home / "passwords.json").write_text(json.dumps(PASSWORDS))
    with ExitStack() as stack:
        metadata, ledger, shop, warehouse = (
            stack.enter_context(databases.create("postgresql", postgres_url, home)) for _ in range(4)
        )
        variables = {
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS": "False",
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": "alex:op,vic:viewer",
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(home / "passwords.json"),
            "AIRFLOW_CONN_SHOP": shop.connection(),
            "AIRFLOW_CONN_WAREHOUSE": warehouse.connection(),
        }
        cluster = stack.enter_context(WithLogins(home, metadata, variables, prefix=request.param).running())
        # In Airflow's database, as most users have it.
        cluster.airflow("connections", "add", "dgs_default", "--conn-json", ledger.connection("dgs"))
        world = add_people(SimpleNamespace(cluster=cluster, shop=shop, warehouse=warehouse))
        world.run_id = cluster.start("customers")
        assert cluster.finish("customers", world.run_id) == "success"
        world.browser = stack.enter_context(browser.chromium())
        yield world


@pytest.fixture
def window(world):
    """Logs in. Afterwards, nothing may have been refused, have failed or have come from elsewhere."""
    pages, asked, errors = [], [], []

    def window(user):
        page = browser.log_in(world.browser, world.cluster.url, user, PASSWORDS[user])
        page.on("request", lambda request: asked.append(unquote(request.url).removeprefix("blob:")))
        page.on("pageerror", lambda error: errors.append(error))
        page.on(
            "console", lambda line: line.type == "error" and "/dgs/" in line.location["url"] and errors.append(line)
        )
        pages.append(page)
        return page, page.frame_locator("iframe")

    yield window
    for page in pages:
        page.close()
    assert errors == []
    origin = str(httpx.URL(world.cluster.url).copy_with(path="/"))
    assert [url for url in asked if not url.startswith(origin) or "example.test" in url] == []


def test_from_login_through_trace_and_erasure_to_the_certificate(world, window, tmp_path):
    page, frame = window("alex")
    page.get_by_role("link", name="Governance").click()
    expect(frame.get_by_role("heading", name="Today", exact=True)).to_be_visible()
    frame.get_by_role("link", name="Trace").click()
    frame.get_by_label("Values").fill(PEOPLE[1].upper())
    frame.get_by_role("button", name="Trace the person").click()
    expect(frame.locator("svg g.item.stored")).to_have_count(1)

    frame.get_by_role("button", name="Erase").click()
    frame.get_by_label("Reference").fill("DSR-42")
    frame.get_by_role("button", name="Preview").click()
    expect(frame.get_by_role("row", name="public.people").get_by_role("cell").nth(1)).to_have_text("1")
    assert world.warehouse.column("people", "email") == PEOPLE
    frame.get_by_role("button", name="Erase 1 subject").dblclick()

    # The request starts the maintenance DAG, and its page follows without being reloaded.
    expect(frame.get_by_role("status").filter(has_text="Complete")).to_be_visible()
    assert world.warehouse.column("people", "id") == [1, 3, 4]
    with page.expect_download() as download:
        frame.get_by_role("link", name="Download the certificate").click()
    download.value.save_as(file := tmp_path / "certificate.html")
    certificate = json.loads(world.cluster.command("dgs", "verify", str(file), "--json"))["certificate"]
    assert (certificate["outcome"], certificate["request"]["requested_by"]) == ("complete", "alex")

    page.reload()
    expect(frame.get_by_role("heading", name="Request DSR-42")).to_be_visible()
    assert world.cluster.api.get("/dgs/api/v1/requests").json()["total_entries"] == 1
    logs = [
        file.read_text(errors="replace") for file in world.cluster.home.rglob("*") if file.suffix in (".out", ".log")
    ]
    assert any("/dgs/trace" in log for log in logs)
    assert not any("example.test" in log.lower() for log in logs)


def test_a_viewer_follows_a_dag_to_its_tasks_and_items(world, window):
    page, frame = window("vic")
    for dag_id, label in (("plain", "disabled"), ("customers", "enabled")):
        page.goto(f"{world.cluster.url}/dags/{dag_id}")
        page.locator("a[href$='plugin/dgs-dag']").click()
        expect(frame.get_by_text(f"Data governance is {label}")).to_be_visible()
    frame.locator("svg a", has_text="write").click()
    frame.get_by_role("link", name="4 items").click()
    frame.get_by_role("link", name="Item 3").click()
    expect(frame.get_by_role("heading", name="Item 3")).to_be_visible()
    frame.get_by_role("link", name="Trace").click()
    expect(frame.get_by_text("needs the rights of an operator")).to_be_visible()

    task = f"/api/v2/dags/customers/dagRuns/{world.run_id}/taskInstances/read"
    link = world.cluster.api.get(f"{task}/links").json()["extra_links"]["Governance"]
    page.goto(str(httpx.URL(world.cluster.url).join(link)))
    expect(frame.get_by_role("row", name="Registered")).to_contain_text("4 items")


def test_a_field_is_found_tagged_and_followed_through_the_catalog(world, window):
    page, frame = window("alex")
    page.get_by_role("link", name="Governance").click()
    frame.get_by_role("link", name="Data steward").click()
    for name in ("shop", "people", "email"):
        frame.get_by_role("link", name=name, exact=True).click()
        expect(frame.get_by_role("heading", level=1)).to_contain_text(name)
    frame.get_by_label("Tags", exact=True).fill("pii")
    frame.get_by_role("button", name="Add tags").click()
    expect(frame.get_by_role("button", name="Remove pii")).to_be_visible()
    frame.get_by_label("Template").select_option("data_sensitivity")
    frame.get_by_role("button", name="Fill in").click()
    frame.get_by_label("Sensitive (required)").select_option("true")
    frame.get_by_role("button", name="Save").click()
    expect(frame.get_by_role("row", name="sensitive_field").first).to_be_visible()

    frame.locator("svg a", has_text="warehouse").click()
    expect(frame.get_by_role("row", name="propagated from database=shop").first).to_be_visible()
    frame.get_by_role("link", name="Search").click()
    frame.get_by_label("Query").fill("tags:pii")
    frame.get_by_role("button", name="Search").click()
    expect(frame.get_by_role("heading", name="2 matches")).to_be_visible()
    frame.get_by_role("link", name="Audit trail").click()
    expect(frame.get_by_role("row", name="Added the tag pii, propagated")).to_contain_text("alex")
    frame.get_by_role("link", name="Coverage").click()
    expect(frame.get_by_role("heading", name="Coverage")).to_be_visible()
    expect(frame.get_by_role("row", name="database=shop,table=people")).to_contain_text("email")


def test_the_pages_follow_airflows_theme_and_lead_back_into_it(world, window):
    page, frame = window("alex")
    page.get_by_role("link", name="Governance").click()
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        expect(frame.locator("html")).to_have_attribute("data-theme", theme)

    world.shop.run("ALTER TABLE people RENAME TO moved")
    assert world.cluster.run("customers") == "failed"
    frame.get_by_role("link", name="Operator").click()
    frame.get_by_role("link", name="customers / read").click()
    expect(page).to_have_url(re.compile(rf"^{world.cluster.url}/dags/customers/runs/.*/tasks/read"))
    expect(page.locator("a[href$='plugin/dgs-task']")).to_be_visible()
