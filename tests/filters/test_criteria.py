"""Criteria, and the files that they come in, are read exactly or refused."""

import json
import logging
from decimal import Decimal

import pytest

from airflow_provider_dgs.filtering.criteria import checked_criteria
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.filters import mask, rule

YAML = """filterID: 007
cardinality: 010
type: '*'
source: no
pattern: é+
replacement: 1.10
min: 1e3
action: replace
"""
MEANT = mask("no", "é+", "1.10", filterID="007", cardinality=10, min=1000)


def definitions(given):
    return [criterion.definition for criterion in checked_criteria(given, logging.getLogger())]


@pytest.fixture
def load(tmp_path):
    def from_file(contents, name="rules.yaml"):
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return definitions(tmp_path / name)

    return from_file


@pytest.mark.parametrize(
    ("criterion", "message"),
    [
        (mask("v", "+*"), "'pattern' is not a valid regular expression"),
        (mask("v", "*"), "'pattern' is not a valid.*To match anything"),
        (mask("v", "(?<!a)b"), "'pattern'.*Look-around"),
        (mask("v", r"(a)\1"), "'pattern'.*back-references"),
        (mask("v", "(a{1000}){1000}"), "'pattern' is not a valid"),
        (mask("v", "\bword\b"), "'pattern' has a control character"),
        (mask("v", "[a-z&&[^b]]"), "'pattern' uses"),
        (mask("v", r"\C"), "'pattern' uses"),
        (mask("v", ""), "'pattern' is empty"),
        (mask("v", "a" * 10_001), "'pattern' must be text of at most"),
        (mask("v", "(a)", "$2"), "'replacement' refers to group '2'"),
        (mask("v", "(a)", "${b}"), "'replacement' refers to group 'b'"),
        (mask("v", "(a)" * 10, "$10"), "'replacement' refers to a group after the ninth"),
        (mask("v", "a", "x\\"), "'replacement' has a backslash"),
        (mask("v", replacement=None), "'replacement' is required"),
        (mask("v", replacement=False), "'replacement' must be text"),
        (mask("v", pattern=None), "'pattern' is required"),
        (rule("ALLOW", "v", pattern="a", replacement="b"), "'replacement' would be ignored"),
        (rule("REMOVE", "v", replacement="b"), "'replacement' needs a 'pattern'"),
        (rule("REMOVE"), "'source' is required"),
        (rule("ALLOW", min=1), "'source' is required"),
        (rule("REMOVE", "dgsId"), "'source' names a tracking field"),
        (rule("REMOVE", "dgsParents.0"), "'source' names a tracking field"),
        (rule("ALLOW", "v", patern="a"), "'patern' is unknown. Write 'pattern'"),
        (rule("ALLOW", "v", min=2, max=1), "'min' is greater"),
        (rule("ALLOW", "v", min="1,000"), "'min' must be a number"),
        (rule("ALLOW", "v", max=float("nan")), "'max' must be a number"),
        (rule("ALLOW", "v", equals=True), "'equals' must be a number"),
        (rule("ALLOW", "v", equals="1e999999999"), "'equals' must be a number"),
        (rule("KEEP"), "'action' must be one of"),
        (rule("ALLOW", type=None), "'type' is required"),
        (rule("ALLOW", type="Row "), "'type' must be 1 to 250"),
    ],
)
def test_an_invalid_criterion_is_refused_by_name_and_field(criterion, message):
    with pytest.raises(InvalidError, match=rf"Criterion number 2 \(filterID 'f', cardinality '1'\): field {message}"):
        definitions([rule("ALLOW"), criterion])


@pytest.mark.parametrize("given", [[], None, 3, ["text"], {"criteria": []}, [rule("ALLOW")] * 2001])
def test_what_is_not_a_few_criteria_is_refused(given):
    with pytest.raises(InvalidError, match="No filter was changed"):
        definitions(given)


def test_a_criterion_that_contradicts_itself_is_pointed_out(caplog):
    definitions(mask("salary", min=10, max=20, equals=30))
    assert "can never match" in caplog.text


def test_numbers_survive_being_stored_as_json(load):
    text = json.dumps(rule("ALLOW", "v", min="MIN", max=2**64 + 1, equals=0.5))
    (stored,) = load(text.replace('"MIN"', "0.10000000000000000001"), "rules.json")
    (again,) = checked_criteria(json.loads(json.dumps(stored)), logging.getLogger())
    assert again.limits == {"min": Decimal("0.10000000000000000001"), "max": 2**64 + 1, "equals": Decimal("0.5")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_files_give_their_values_as_written_with_or_without_a_byte_order_mark(load, encoding):
    assert load(YAML.replace("\n", "\r\n").encode(encoding)) == [MEANT]
    assert load(json.dumps([MEANT], indent="\t", ensure_ascii=False).encode(encoding), "rules.json") == [MEANT]


def test_json_from_a_web_page_may_be_indented_with_no_break_spaces(load):
    meant = mask("v", "\xa0", "x")
    assert load(json.dumps(meant, indent="\xa0", ensure_ascii=False).encode(), "rules.json") == [meant]


def test_yaml_may_share_fields_and_have_several_documents(load):
    text = """
- &base {filterID: f, cardinality: 1, type: '*', source: v, action: REMOVE, min: null}
- {source: w, <<: *base}
---
{filterID: f, cardinality: 1, type: '*', source: x, action: REMOVE}
---
"""
    assert load(text) == [rule("REMOVE", source) for source in "vwx"]


def bomb(line):
    return "- &a0 {source: v}\n" + "".join(line.format(n=n, all=", ".join([f"*a{n - 1}"] * 9)) for n in range(1, 40))


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (YAML + "source: other\n", "Line 9 gives the field 'source' again"),
        ('{"source": "a", "source": "b"}', "'source' twice"),
        (YAML.replace("é+", r"#\d+"), "Line 5: field 'pattern' has no value"),
        (YAML.replace("é+", "[0-9]"), "'pattern' must be text. Put it in quotes"),
        (YAML.replace("é+", "!important x"), "Line 5 has a value that begins with !"),
        (YAML.replace("'*'", "*"), "Line 3 is not valid YAML.*single quotes"),
        *((YAML.encode(encoding), "Save it as UTF-8") for encoding in ("cp1252", "utf-16", "utf-16-be", "utf-32")),
        (YAML + "\x01", "character that YAML does not allow"),
        (f"{YAML}---\n{YAML.replace('007', '007.')}", "'filterID' is '007.', and an earlier one has '007'"),
        ("", "Give one criterion"),
        (bomb("- &a{n} [{all}]\n"), "Criterion number 1"),
        (bomb("- &a{n} {{<<: [{all}]}}\n"), "not part of a criterion"),
        ("&a {<<: *a}", "not part of a criterion"),
        ("[" * 100_000, "nested too deeply"),
        ("- " * 100_000, "nested too deeply"),
        ("9" * 5000, "too many digits|Give one criterion"),
        (" " * 2**20, "larger than 512 KB"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_a_doubtful_file_is_refused(load, contents, message):
    with pytest.raises(InvalidError, match=f"rules.yaml: .*({message})"):
        load(contents)


def test_broken_json_is_not_read_as_yaml_and_a_missing_file_is_named(load, tmp_path):
    with pytest.raises(InvalidError, match=r"Line 2, column \d+ is not valid JSON.*backslash"):
        load('{\n"pattern": "\\d"}', "rules.json")
    with pytest.raises(InvalidError, match=r"none\.json: It cannot be read"):
        definitions(str(tmp_path / "none.json"))
