"""`dgs catalog`."""

import json

import pytest

from tests.support.catalogs import EMAIL, MASK, PEOPLE_TABLE, stored
from tests.support.dags import add_people

TEMPLATE = b"template:\n- name: grade\n  fields:\n  - {field: mark, type: enum, values: a|b}\n"


@pytest.fixture
def catalog(small_plant, dgs):
    rig = add_people(small_plant)
    rig.write(rig.transform(dict, rig.read("people")), "copy")
    return lambda *words, **more: dgs("catalog", *words, **more)


def test_an_empty_catalog_says_what_comes_next(small_plant, dgs):
    for words, text in {
        "show": "is empty",
        "search x": "Nothing matches",
        "history": "Nothing has",
        "coverage": "No field is",
    }.items():
        assert text in dgs("catalog", *words.split()).out
    assert "has no a=b" in dgs("catalog", "show", "a=b").error()


def test_tag_show_search_lineage_and_history(catalog):
    assert "owner=sales" in catalog("tag", EMAIL, "pii", "owner=sales").out
    assert f"propagated from {EMAIL} (inferred lineage)" in catalog("show", stored("copy", "email")).out
    assert [each["name"] for each in catalog("show", PEOPLE_TABLE, "--json").json()["children"]["entries"]] == [
        "id",
        "email",
        "country",
    ]
    page = catalog("search", "+pii", "email", "--limit", "1", "--json").json()
    assert (page["entries"][0]["entity"], page["total_entries"]) == (EMAIL, 2)
    assert stored("copy", "email") in catalog("search", "pii", "--cursor", page["cursor"]).out
    assert f"{EMAIL} -> {stored('copy', 'email')}\n      inferred, by dag.write" in catalog("lineage", EMAIL).out
    assert "(command line)" in catalog("history", EMAIL).out
    assert "0 tracked, 0 in purge targets, and 2 that no erasure reaches" in catalog("coverage").out
    assert catalog("untag", EMAIL, "pii", "--property", "owner", "--json").json()["tags"] == []
    assert "Warning: " in catalog("tag", f"{PEOPLE_TABLE},field=mail", "pii").out
    assert "removed: 5" in catalog("remove", PEOPLE_TABLE).out


def test_check_fails_on_a_gap_on_any_page_and_never_passes_in_silence(catalog, small_plant):
    assert [
        (done.code, "nothing was checked" in done.out + done.err)
        for done in (catalog("coverage", "--check"), catalog("coverage", "--check", "--json"))
    ] == [(0, True)] * 2
    small_plant.read("people", subjects={"email": "email"})
    shown = catalog("coverage")
    assert (shown.code, "read without subjects" in shown.out, "To do: Give the first reader" in shown.out) == (
        0,
        True,
        True,
    )
    catalog("tag", PEOPLE_TABLE, "accepted_gap=The shop erases by itself.")
    assert catalog("coverage", "--check", "--offset", "5").code == 1
    small_plant.write(small_plant.read("people", subjects={"email": "email"}), "copy")
    done = catalog("coverage", "--check")
    assert (done.code, "1 tracked, 0 in purge targets, 1 accepted as gaps, and 0 that" in done.out) == (0, True)


def test_templates_and_teams(catalog):
    assert "would be published" in catalog("templates", "--load", "-", "--preview", stdin=TEMPLATE).out
    assert "no template 'grade'" in catalog("templates", "grade").error()
    catalog("templates", "--load", "-", stdin=TEMPLATE)
    assert "grade: mark=b" in catalog("tag", EMAIL, "--template", "grade", "mark=B").out
    assert "a|b" in catalog("templates", "grade").out
    again = catalog("templates", "grade", "--json").out.encode()
    assert "grade is unchanged. It has 1 tag" in catalog("templates", "--load", "-", stdin=again).out
    shown = catalog("configure", "-", stdin=b"teams:\n  ops: {owns: [database=warehouse]}\n").out
    assert catalog("configure", "-", stdin=shown.encode()).out == shown == catalog("configure").out
    assert "you act for 'ops'" in catalog("tag", EMAIL, "x", "--team", "ops").error()
    assert "(owned by ops)" in catalog("tag", stored("copy"), "x", "--team", "ops").out


def test_export_and_import(catalog, new_plant, tmp_path):
    catalog("tag", EMAIL, "pii")
    assert "Wrote" in catalog("export", file := tmp_path / "catalog.json").out
    new_plant("postgresql")
    assert catalog("import", file, "--json").json()["created"] > 10
    assert json.loads(catalog("export").out) == json.loads(file.read_text())
    assert "cannot be read" in catalog("import", tmp_path / "absent").error()
    assert "line 2" in catalog("import", "-", stdin=b"- entity: a=b\n  tags: [a b]\n").error()


def test_a_filter_is_tried_with_tags(small_plant, dgs, tmp_path):
    (file := tmp_path / "mask.json").write_text(json.dumps(MASK))
    dgs("filter", "load", file)
    assert "tagged pii" in dgs("filter", "list").out
    trial = ("filter", "test", "mask", "--record", '{"a": "1", "b": "2"}', "--default-action", "ALLOW")
    assert dgs(*trial, "--tag", "a=PII", "--json").json()["record"] == {"a": "x", "b": "2"}
    assert "no field has that tag" in dgs(*trial).out
