"""Typed templates, and changing published ones."""

import pytest

from airflow_provider_dgs import DgsError
from airflow_provider_dgs.catalog.documents import Text
from tests.support.catalogs import EMAIL, PEOPLE_TABLE, found

FIRST = """\
template:
  - name: review
    display_name: Review
    public: false
    fields:
      - field: verdict
        type: ENUM
        values: yes|no|not sure
        required: true
        order: 3
      - field: score
        type: double
        order: 2
      - {field: seen, type: timestamp}
      - {field: final, type: bool}
      - {field: note, type: richtext}
"""


@pytest.fixture
def reviewed(notes):
    notes.load_template(Text(FIRST))
    notes.attach(EMAIL, "review", {"verdict": "Not Sure", "score": "0.5", "seen": "2026-01-02", "final": "false"})
    notes.attach(PEOPLE_TABLE, "review", {"verdict": "no", "note": "Ask <b>sales</b>"})
    return notes


def test_values_are_typed_and_searched(reviewed):
    values = {"verdict": "not_sure", "score": 0.5, "seen": "2026-01-02T00:00:00+00:00", "final": False}
    assert reviewed.show(EMAIL).templates == {"review": values}
    for query in ("review.verdict:not_sure", "score:<1", "DATE:seen:2026-01-02", "final:false"):
        assert found(reviewed, query) == [EMAIL]
    assert reviewed.attach(EMAIL, "Review", {"score": None, "final": True}).templates["review"].keys() == {
        "verdict",
        "seen",
        "final",
    }
    assert reviewed.untag(EMAIL, templates="review").templates == {}
    assert found(reviewed, "template:review") == [PEOPLE_TABLE]


def test_wrong_values_are_refused(reviewed):
    before = reviewed.export()
    for values, words in [
        ({"verdict": "maybe"}, "one of yes, no, not_sure"),
        ({"verdict": None}, "requires 'verdict'"),
        ({"score": "nan"}, "a number"),
        ({"score": True}, "a number"),
        ({"seen": "yesterday"}, "ISO 8601"),
        ({"final": "1"}, "true or false"),
        ({"note": ["a"]}, "text"),
        ({"other": 1}, "no field 'other'"),
    ]:
        with pytest.raises(DgsError, match=words):
            reviewed.attach(EMAIL, "review", values)
    assert reviewed.export() == before


def test_the_four_are_built_in_and_may_be_replaced_until_used(catalog):
    assert [each.name for each in catalog.templates()] == [
        "data_product",
        "data_resource",
        "data_sensitivity",
        "data_standardization",
    ]
    other = {"template": [{"name": "data_standardization", "fields": [{"field": "degree", "type": "string"}]}]}
    assert catalog.load_template(other).differences[0] == "changed its display_name"
    catalog.remove_template("data_standardization")
    catalog.attach(EMAIL, "data_standardization", {"degree": 0.9})
    with pytest.raises(DgsError, match="must stay double"):
        catalog.load_template(other)


def test_a_template_evolves_without_losing_tags(reviewed):
    second = FIRST.replace("field: verdict", "field: verdict:outcome").replace(
        "yes|no|not sure", "yes|not sure:unsure|later"
    )
    second = Text(second.replace("required: true", "required: false").replace("field: final", "field: extra"))
    before, preview = reviewed.export(), reviewed.load_template(second, preview=True)
    assert reviewed.export() == before
    assert reviewed.load_template(second, allow_loss=True) == preview
    assert (preview.tags, preview.tags_changed) == (2, 2)
    assert preview.differences == [
        "deleted final, with its values",
        "renamed verdict to outcome",
        "outcome: changed its required",
        "outcome: renamed the value not_sure to unsure",
        "outcome: added the value later",
        "outcome: deleted the value no, which its tags keep",
        "added extra",
    ]
    assert reviewed.show(EMAIL).templates["review"] == {
        "outcome": "unsure",
        "score": 0.5,
        "seen": "2026-01-02T00:00:00+00:00",
    }
    assert reviewed.attach(PEOPLE_TABLE, "review", {"outcome": "no", "score": 1}).templates["review"]["outcome"] == "no"
    with pytest.raises(DgsError, match="one of yes, unsure, later"):
        reviewed.attach(EMAIL, "review", {"outcome": "no"})
    assert found(reviewed, "outcome:unsure verdict:no") == [EMAIL]
    assert reviewed.load_template(second).differences == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("type: double", "type: string", r"line 11, template\[0\].fields\[1\]: .* must stay double"),
        ("order: 2", "required: true", "line 11.* cannot become required"),
        ("field: note", "field: added, required: true", "line 16.* cannot become required"),
        ("field: score", "field: scroe:points", "line 11.* no field 'scroe' to rename"),
        ("type: double", "type: float", "line 12.* one of string"),
        ("order: 2", "oder: 2", "line 13.* Write 'order'"),
        ("order: 2", "order: two", "line 13.* whole number"),
        ("yes|no|", "yes|YES|", "line 8.* twice"),
        ("        values: yes|no|not sure\n", "", "line 6.* An enum has values"),
        ("field: final", "field: Seen", "line 15.* twice"),
        ("field: final", "field: a b", "line 15.* a name"),
        ("        order: 3", "\torder: 3", "Line 10, column 1 is not valid YAML"),
        ("order: 3", "type: bool", "Line 10 repeats a key"),
        ("public: false", "public: *a", r"Line 4 .* begins with \*"),
        ("public: false", "public: " + "[" * 5000, "Line 4 is nested"),
        ("Review", "Re\x01view", "Line 3 has a character"),
        ("template:", "templates:", "line 1.* Write 'template'"),
        (FIRST, "", "the top"),
        (FIRST, "#" * 2**21, "larger than"),
    ],
    ids=range(19),
)
def test_a_bad_template_is_refused_with_its_position(reviewed, old, new, words):
    before = reviewed.export()
    with pytest.raises(DgsError, match=f"nothing was changed.*{words}"):
        reviewed.load_template(Text(FIRST.replace(old, new)))
    assert reviewed.export() == before


def test_a_template_in_use_stays(reviewed):
    with pytest.raises(DgsError, match="2 tags use"):
        reviewed.remove_template("review")
