"""Export, import, and other catalogs."""

import json

import pytest

from airflow_provider_dgs import DgsError
from airflow_provider_dgs.catalog.documents import Text
from tests.support.catalogs import EMAIL, PEOPLE_TABLE, catalog_of, found, stored


@pytest.fixture
def full(small, notes):
    def template(values):
        return {"template": [{"name": "grade", "fields": [{"field": "mark", "type": "enum", "values": values}]}]}

    notes.configure({"rules": [{"field": "country", "tags": "place"}], "teams": {"all": {"owns": "*"}}})
    notes.load_template(template("a|b"))
    notes.attach(EMAIL, "grade", {"mark": "b"})
    notes.load_template(template("a"))
    notes.attach(EMAIL, "data_standardization", {"degree": 0.1})
    notes.tag(EMAIL, "pii", properties={"note": 'Two\nlines, "\u00e5"', "empty": ""})
    notes.tag("database=shop", "own", inherit=False)
    small.write(small.transform(dict, small.read("people")), "people")
    notes.untag(stored("people", "country"), "place")
    return notes


@pytest.mark.sampled
@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_an_export_comes_back_the_same_in_another_ledger(full, new_rig, tmp_path, kind):
    exported, other = full.export(), catalog_of(new_rig(kind))
    (file := tmp_path / "catalog.json").write_text(json.dumps(exported), encoding="utf-8-sig")
    assert other.load(file).created == len(exported["entities"])
    assert other.export() == exported
    assert other.load(file).model_dump() == {"entities": len(exported["entities"]), "created": 0, "changed": 0}
    assert other.export() == exported
    assert other.lineage(EMAIL) == full.lineage(EMAIL)
    assert found(other, "tags:pii", sort="name") == [EMAIL, stored("people", "email")]
    other.untag(EMAIL, "pii")
    assert found(other, "tags:pii") == []


def test_a_list_written_by_hand(notes):
    notes.tag(EMAIL, "kept")
    notes.load(
        Text(
            f"- entity: {EMAIL}\n  tags: [pii, no]\n  properties: {{code: 007}}\n"
            "  templates:\n    data_sensitivity: {sensitive_field: true}\n"
        )
    )
    shown = notes.show(EMAIL)
    assert (shown.tags, shown.properties) == (["kept", "no", "pii"], {"code": "007"})
    assert shown.templates == {"data_sensitivity": {"sensitive_field": True}}
    assert notes.history().entries[0].how == "import by hook"


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ('{"entity": "x"}', r"entities\[1\].entity: .* character 1"),
        ('{"entity": "a=b", "tags": ["ok", "not ok"]}', r"entities\[1\].tags\[1\]"),
        ('{"entity": "a=b", "tag": "x"}', r"entities\[1\].tag: .* Write 'tags'"),
        ('{"entity": "a=b", "properties": {"k": {}}}', r"entities\[1\].properties.k"),
        ('{"entity": "a=b", "templates": {"none": {}}}', r"entities\[1\].templates.none: There is no template"),
        (
            '{"entity": "a=b", "labels": [{"scope": "SYSTEM", "sort": "property", "name": "schema", "value": "1"}]}',
            "A schema is",
        ),
        ('{"entity": "a=b", "created_at": 1e999}', r"created_at: .* a time"),
        ('{"entity": "a=b",}', "Line 2, column 1[78]"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(9),
)
def test_a_bad_import_is_refused_with_its_position_and_changes_nothing(notes, last, words):
    with pytest.raises(DgsError, match=words):
        notes.load(Text(f'[{{"entity": "a=a", "tags": ["good"]}},\n{last}]'))
    assert (notes.export()["entities"], notes.history().total_entries) == ([], 0)


def test_damage_anywhere_in_an_export_is_refused_or_harmless(full, new_rig):
    exported, other = full.export(), catalog_of(new_rig("sqlite"))
    exported |= {name: exported[name][-2:] for name in ("entities", "uses", "edges")}
    holders = [exported, *(exported[name][0] for name in ("databases", "entities", "uses", "edges"))]
    refused = 0
    for holder in [*holders, exported["entities"][0]["labels"][0]]:
        for key, good in list(holder.items()):
            for holder[key] in (None, "\0", [[1]], {"a": 1}, -(10**30)):
                try:
                    other.load(exported)
                except DgsError as error:
                    refused += "was refused" in str(error) or pytest.fail(str(error))
            holder[key] = good
    assert refused > 100
    with pytest.raises(DgsError, match="newer version"):
        other.load({"dgs_catalog": 2, "entities": []})


def test_pushing_to_another_catalog_and_pulling_from_it(full, new_rig):
    class Elsewhere(list):
        push = list.extend

        def pull(self):
            return iter(self)

    elsewhere = Elsewhere()
    assert full.push(elsewhere, "+table:people +database:shop") == 4
    other = catalog_of(new_rig("sqlite"))
    other.load_template(full.export()["templates"][0])
    other.pull(elsewhere)
    assert other.show(EMAIL, scope="USER").tags == ["pii"]
    assert other.show(PEOPLE_TABLE).properties["rows_read"] == "4"
    assert other.history().entries[0].how == "pull from Elsewhere"
