"""Build the manual as a site, and read it from disk."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium
from tests.support.pages import ROOT


def build(root, folder):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    return subprocess.run(command, cwd=root, capture_output=True, text=True)


def test_the_site_has_every_page_and_link_and_needs_no_other_host(tmp_path):
    done = build(ROOT, tmp_path)
    assert done.returncode == 0, done.stderr
    texts = {file: file.read_text("utf-8") for suffix in ("html", "css") for file in tmp_path.rglob(f"*.{suffix}")}
    assert tmp_path / "repository/CHANGELOG.html" in texts
    foreign = r"""(?:\bsrc=|<link [^>]*href=|url\(|@import )["']?(?:https?:)?//[^\s"')]+"""
    assert {file.name: found for file, text in texts.items() if (found := re.findall(foreign, text))} == {}
    # Only a script from another host could draw these.
    assert [page.name for page in (ROOT / "docs").rglob("*.md") if "```mermaid" in page.read_text("utf-8")] == []


@pytest.mark.extended
def test_the_build_fails_on_a_page_outside_the_list_and_on_broken_links(tmp_path):
    for name in ("mkdocs.yml", "scripts/site_links.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/stray.md").write_text("# Stray\n\n[a](../README.md#nowhere) [b](../gone.py)\n")
    (tmp_path / "README.md").write_text("# Readme\n\n[c](docs/stray.md#lost)\n")
    done = build(tmp_path, tmp_path / "site")
    warnings = "".join(re.findall(r"^WARNING.*\n(?:  - .*\n)*", done.stderr, re.MULTILINE))
    assert done.returncode != 0
    assert [each for each in ("- stray.md", "#nowhere", "gone.py", "#lost") if each not in warnings] == []


@pytest.mark.extended
def test_the_site_is_searched_from_disk(tmp_path):
    assert build(ROOT, tmp_path).returncode == 0
    asked = []
    with chromium() as browser:
        page = browser.new_page()
        page.on("request", lambda request: asked.append(request.url))
        page.goto((tmp_path / "concepts/architecture.html").as_uri())
        page.get_by_placeholder("Search").press_sequentially("DgsWriterOperator")
        page.locator(".md-search-result a[href*='reference/operators.html']").first.click()
        expect(page.locator("h1")).to_contain_text("Operators")
    assert [url for url in asked if not url.startswith("file:")] == []
