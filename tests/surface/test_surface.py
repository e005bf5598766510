"""What users may rely on changes only on purpose."""

import difflib
import os
import re
from pathlib import Path

from tests.support import surface
from tests.support.pages import ROOT

LISTING = Path(__file__).with_name("public.txt")
REWRITE = "DGS_TEST_REWRITE=1 scripts/test tests/surface"


def test_the_public_surface_is_the_listed_one():
    now = surface.listing()
    if os.environ.get("DGS_TEST_REWRITE") == "1":
        LISTING.write_text(now, encoding="utf-8")
    changes = "\n".join(difflib.unified_diff(LISTING.read_text("utf-8").splitlines(), now.splitlines(), n=1))
    assert not changes, f"If this is meant, and breaks no user's code, run `{REWRITE}`.\n{changes}"


def test_the_reference_names_every_public_module_and_name():
    pages = ("compatibility", "operators", "resources")
    text = "".join((ROOT / f"docs/reference/{name}.md").read_text("utf-8") for name in pages)
    modules = surface.public_modules()
    names = [name for module in modules for name in (module.__name__, *module.__all__)]
    assert len(modules) > 5
    assert [name for name in names if not re.search(rf"[`.]{re.escape(name)}[`(]", text)] == []


def test_the_docs_and_the_example_dags_import_only_what_is_public():
    public = {module.__name__: set(module.__all__) for module in surface.public_modules()}
    examples = [file for file in (ROOT / surface.PACKAGE / "example_dags").glob("*.py") if file.stem != "shop_data"]
    files = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md"), *(ROOT / "dags").glob("*.py"), *examples]
    pattern = rf"from ({surface.PACKAGE}(?!\.example_dags)[\w.]*) import (\([^)]+|.+)"
    imported = {
        (module, name)
        for file in files
        for module, names in re.findall(pattern, file.read_text("utf-8"))
        for name in re.findall(r"\w+", names)
    }
    assert (surface.PACKAGE, "SqlTable") in imported
    assert {(module, name) for module, name in imported if name not in public.get(module, ())} == set()
