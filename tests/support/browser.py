"""Headless Chromium, kept to one server."""

import os
from contextlib import contextmanager

import programs
from playwright.sync_api import expect, sync_playwright

_PATIENCE_MS = 180_000


@contextmanager
def chromium():
    program = programs.find("chromium")
    assert program, "Chromium is missing. Run scripts/test, which installs it."
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            env={**os.environ, **programs.library_environment(program)},
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        try:
            yield browser
        finally:
            browser.close()


def log_in(browser, url, user, password):
    """A browser's profile in which a user has logged in."""
    profile = browser.new_context(viewport={"width": 1440, "height": 900})
    profile.set_default_timeout(_PATIENCE_MS)
    page = profile.new_page()
    page.goto(f"{url}/")
    page.fill("input[name=username]", user)
    page.fill("input[name=password]", password)
    page.click("[type=submit]")
    page.get_by_role("link", name="Governance").wait_for()
    page.close()
    return profile


def press(place, name):
    place.get_by_role("button", name=name).click()


def follow(place, name):
    place.get_by_role("link", name=name, exact=True).click()


def reads(place, text):
    """Wait until a page or a frame says something."""
    expect(place.locator("main")).to_contain_text(text)
