"""Chromium on the application alone: Back, Forward and reload, the menu's width, and where long names wrap."""

import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from playwright.sync_api import expect

from tests.support import browser
from tests.support.dags import PEOPLE
from tests.support.web import people_dag

#: As Airflow frames a plug-in's page, beside its own menu.
FRAME = """<body style="margin: 0 0 0 64px"><iframe src="/dgs/trace" style="width: 100%; height: 95vh; border: 0"
sandbox="allow-scripts allow-same-origin allow-forms allow-downloads"></iframe>"""


@contextmanager
def served(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_config=None, ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def window(shop, app, log_in):
    with served(app) as url, browser.chromium() as chromium:
        context = chromium.new_context(base_url=url, viewport={"width": 1024, "height": 768})
        context.add_cookies([{"name": "_token", "value": log_in("admin", cookie=True).cookies["_token"], "url": url}])
        context.route("**/framed", lambda route: route.fulfill(content_type="text/html", body=FRAME))
        yield context.new_page()


@pytest.mark.extended
@pytest.mark.parametrize("path", ["/dgs/trace", "/framed"])
def test_back_forward_and_reload_show_a_form_and_send_nothing_again(window, path):
    def go(script, heading):
        page.locator("html").evaluate("html => html.dataset.left = 1")
        page.locator("html").evaluate(f"() => setTimeout(() => {script})")
        expect(page.locator("html:not([data-left]) h1")).to_have_text(heading)

    window.goto(path)
    page, asked = window.frame_locator("iframe") if path == "/framed" else window, []
    window.on("request", lambda request: asked.append((request.method, request.url)))
    page.get_by_label("Values").fill(PEOPLE[0])
    page.get_by_role("button", name="Trace the person").click()
    page.get_by_role("button", name="Erase").click()
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("h1")).to_have_text("Confirm the erasure")
    page.get_by_role("link", name="Audit").click()
    expect(page.locator("h1")).to_have_text("Audit")

    for script, heading in [
        *(("history.back()", each) for each in ("Erase a person", "Erase a person", "Trace")),
        ("history.forward()", "Erase a person"),
    ]:
        go(script, heading)
    page.get_by_label("Values").fill(PEOPLE[0])
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("h1")).to_have_text("Confirm the erasure")
    go("location.reload()", "Erase a person")
    assert [method for method, _ in asked].count("POST") == 4
    kept = page.locator("html").evaluate("() => JSON.stringify([history.state, localStorage, sessionStorage])")
    assert "example" not in repr([asked, kept])


def test_the_menu_fits_and_a_long_name_wraps_between_its_words(shop, window):
    words = ["customer", "relationship", "management", "subscriptions", "international", "reconciliation"]
    shop.site.run(people_dag(shop.site, "_".join(words * 2)))
    window.goto("/framed")
    page = window.frame_locator("iframe")
    tops = page.locator(".menu .sections a").evaluate_all("links => links.map(link => link.offsetTop)")
    assert (len(tops), len(set(tops))) == (7, 1)

    window.goto("/dgs/resources")
    # A piece that wraps inside itself has a rectangle on each of two lines.
    pieces = window.locator("td.name", has_text="reconciliation").evaluate(
        """cell => [...cell.querySelector("bdi").childNodes].filter(node => node.data).map(node => {
            const range = new Range();
            range.selectNode(node);
            return [node.data, [...range.getClientRects()].map(box => box.top)];
        })"""
    )
    own = [tops for text, tops in pieces if text.rstrip("_") in words]
    assert ({len(tops) for tops in own}, len({tops[0] for tops in own}) > 1) == ({1}, True)
    assert window.evaluate("document.documentElement.scrollWidth") == 1024
