"""Finding one's way between Airflow's pages and these."""

import re

import httpx
from playwright.sync_api import expect

from tests.support.browser import follow, press, reads
from tests.support.dags import PEOPLE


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


def test_back_to_a_trace_or_a_preview_shows_it_or_its_form(window):
    page, frame = window("alex")
    steps = ("Trace", "Trace the person", "public.people"), ("Erase a person", "Preview", "Confirm the erasure")
    for entry, button, answer in steps:
        follow(frame, "Today")
        follow(frame, entry)
        frame.get_by_label("Values").fill(PEOPLE[0])
        press(frame, button)
        reads(frame, answer)
        follow(frame, "Audit")
        expect(frame.get_by_role("heading", level=1)).to_contain_text("Audit")
        page.evaluate("history.back()")
        reads(frame, re.compile(f"{button}|{answer}"))


def test_the_pages_follow_airflows_theme_and_lead_back_into_it(world, window):
    page, frame = window("alex")
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        expect(frame.locator("html")).to_have_attribute("data-theme", theme)

    world.shop.run("ALTER TABLE people RENAME TO moved")
    assert world.cluster.run("customers") == "failed"
    world.shop.run("ALTER TABLE moved RENAME TO people")
    frame.get_by_role("link", name="Operator").click()
    frame.get_by_role("link", name="customers / read").click()
    expect(page).to_have_url(re.compile(rf"^{world.cluster.url}/dags/customers/runs/.*/tasks/read"))
    expect(page.locator("a[href$='plugin/dgs-task']")).to_be_visible()
