"""The architecture page points at code that is there."""

import re

import pytest

from tests.support.pages import ROOT

PAGE = (ROOT / "docs/concepts/architecture.md").read_text(encoding="utf-8")
PACKAGE = ROOT / "airflow_provider_dgs"


@pytest.mark.parametrize(("path", "name"), sorted(set(re.findall(r"`([\w/]+(?:/|\.py))(?::(\w+))?`", PAGE))))
def test_a_cited_file_has_the_cited_name(path, name):
    found = (ROOT if path.startswith("tests/") else PACKAGE) / path
    assert found.exists()
    assert not name or re.search(rf"^(def |class |){name}\b", found.read_text(encoding="utf-8"), re.MULTILINE)


def test_the_layout_names_every_package():
    packages = {path.parent.name for path in PACKAGE.glob("*/__init__.py")} - {"example_dags"}
    assert {name for name in packages if f"`{name}/`" not in PAGE} == set()
