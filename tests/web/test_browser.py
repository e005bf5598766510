"""Chromium on a real API server and scheduler: under FAB and a prefix, and with --all under the simple auth manager.

The tests are in `in_browser/`. They are collected here, because each file of tests may go to another worker, which
would start an Airflow of its own.
"""

from contextlib import ExitStack

import pytest

from tests.support import browser_world

pytest.register_assert_rewrite("tests.web.in_browser")

# isort: off
# Erasing comes first, so that the scheduler's maintenance run has nothing else to do.
from tests.web.in_browser.erasing import *  # noqa: E402, F403
from tests.web.in_browser.answering import *  # noqa: E402, F403
from tests.web.in_browser.deciding import *  # noqa: E402, F403
from tests.web.in_browser.stewarding import *  # noqa: E402, F403
from tests.web.in_browser.navigating import *  # noqa: E402, F403
from tests.web.in_browser.rights import *  # noqa: E402, F403

# isort: on


@pytest.fixture(scope="module", params=["fab", pytest.param("simple", marks=pytest.mark.extended)])
def world(request, postgres_url, tmp_path_factory):
    has_fab, home = request.param == "fab", tmp_path_factory.mktemp("browser")
    with browser_world.create(postgres_url, home, prefix="/team/airflow" if has_fab else "", has_fab=has_fab) as world:
        yield world


@pytest.fixture
def open_at(world):
    with ExitStack() as windows:

        def open_at(user, path):
            page = windows.enter_context(world.window(user))
            page.goto(world.cluster.url + path)
            return page

        yield open_at


@pytest.fixture
def window(open_at):
    """Opens Governance in Airflow, and gives the window and the frame that has the pages."""

    def window(user):
        page = open_at(user, "/plugin/dgs")
        return page, page.frame_locator("iframe")

    return window


@pytest.fixture
def visit(open_at):
    """Opens a page by itself, which spares loading Airflow's own."""
    return lambda path, user="alex": open_at(user, f"/dgs{path}")
