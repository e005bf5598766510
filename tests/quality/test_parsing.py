"""DQDL's syntax."""

import random

import pytest

from airflow_provider_dgs import DgsError
from airflow_provider_dgs.quality.parsing import parse

WHOLE = r"""# A comment, with a " and a (
Metadata = { "Version": "1.0" }
DataSources = { "Primary": "orders", "AdditionalDataSources": ["ref"] }
states = ["a", "b"]
query = "select count(*)
         from primary"
DefaultLabels = ["team"="sales", "level"="low"]
Rules = [
    IsComplete "a" labels=["level"="high"], # another
    IsUnique a "b" and "c",
    ColumnCorrelation of "a" and b between -1 and (0.5 + 0.25),
    (IsComplete "a") and (IsUnique "a") OR Mean "a" >= avg(last(3)) * 2,
    IsComplete "a" AND IsUnique "a",
    ((RowCount > 1) or (RowCount < 0)) labels=["x"="y"],
    ColumnValues "a" not in $states where "b = \"x\"" with threshold > 0.5 labels=["x"="y"],
    ColumnValues "a" in ["x\"y", NULL, empty, WHITESPACES_ONLY],
    ColumnValues "a" matches "\d+",
    ColumnValues "a" between (now() - 3 days) and "2030-01-01",
    ColumnDataType "a" = "Date" with format = "dd-MM-yyyy",
    DataFreshness "a" <= 24 hours,
    CustomSql $query > 0,
    FileSize "s3://a" > 2 MB, FileFreshness > "9:30 AM" with timeZone = "UTC", DetectAnomalies "RowCount"
]
Analyzers = [ RowCount, AllStatistics "a" ]
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_whole_grammar(end):
    rules, analyzers = parse("\ufeff" + WHOLE.replace("\n", end))
    assert (len(rules), len(analyzers)) == (16, 2)
    assert (rules[0].labels, rules[1].arguments) == ({"team": "sales", "level": "high"}, ("a", "b", "c"))
    assert [rules[3].type, rules[3].parts[0].type, rules[4].type] == ["or", "and", "and"]
    assert rules[3].text.startswith('(IsComplete "a") and')
    assert (rules[6].condition.values, rules[6].where) == (("a", "b"), 'b = "x"')
    assert (rules[7].condition.values[0], rules[8].condition.values) == ('x"y', (r"\d+",))


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ('IsComplet "a"', "column 1: There is no rule 'IsComplet'. Did you mean IsComplete"),
        ('(IsComplete "a") and (Nonsense "b")', "column 23: There is no rule"),
        ('IsComplete "a" IsUnique "b"', "column 1: .* comma missing"),
        ('IsComplete "a', "column 12: A quote is not closed"),
        ('IsComplete "a",]', "column 16: "),
        ('IsComplete "a" > 1', "column 16: IsComplete takes no condition"),
        ('Mean "a"', "needs a condition"),
        ('Mean "a" = "b"', "column 10: Mean takes a number"),
        ('Mean "a" > 1e5', "column 13"),
        ('Mean "a" > 1 with threshold > 1', "no threshold"),
        ('ColumnValues "a" > 1 with threshold > 1 with threshold > 1', "column 41: .* one threshold"),
        ('ColumnValues "a" > "b"', "Text and NULL allow only"),
        ('ColumnValues "a" in [1, "b"]', "different kinds"),
        ('ColumnValues "a" in $none', "column 21: Define this"),
        ('ColumnValues "a" > "2025-02-30"', "no such date"),
        ('ColumnValues "a" > (now() * 2)', "Write a time"),
        ('ColumnCount > 1 where "a"', "takes no where"),
        ('RowCount > 1 where " "', "not empty"),
        ("RowCount > " + "(" * 5000, "column 42: .* nested"),
        ("RowCount > 1" + "0" * 40, "38 digits"),
        ("RowCount ~ 1", "column 10"),
        ('RowCount > 1 labels=["a"="b", "a"="c"]', "column 31: The label 'a' is there twice"),
        ('RowCount > 1 labels=["a"="b"] labels=["a"="c"]', "twice"),
        ('(RowCount > 1 labels=["a"="b"]) labels=["a"="c"]', "twice"),
        ('DetectAnomalies "Nonsense"', "takes one of RowCount"),
        ('DetectAnomalies "Mean"', "Mean takes 1 names after it"),
        ('DetectAnomalies "ColumnValues" "a"', "rows' values"),
        ("FileSize > 1 B with recentFile = 1", "no tag recentFile"),
        ("FileSize > 1 B with recentFiles = 0", "1 or more"),
        ('FileSize > 1 B with uriRegex = "("', "no valid regular"),
        ('FileSize > 1 B with filterOrder = ["uriRegex"]', "only if the rule has it"),
        ('FileSize > 1 B with failFast = "true" with threshold > 0.5', "cannot have a threshold"),
        ("FileSize not in [1 B, NULL]", "no pattern, NULL"),
        ('FileFreshness > "25:00"', "or with a time"),
        ('FileFreshness != "9:30"', "exact time"),
        ('FileFreshness > "9:30" with timeZone = "Mars"', "timeZone is a name"),
        ('FileSize "" > 0 B', "path is empty"),
        ('FileMatch "a"', "two paths, or checksums"),
        ('FileMatch matches "a.*"', "no pattern"),
        ('FileMatch not in ["3ee0"]', "64 hex digits"),
        ('FileMatch "a" "b" with hashAlgorithm = "CRC"', "hashAlgorithm is"),
    ],
    ids=range(41),
)
def test_an_error_has_its_line_and_column(rule, words):
    with pytest.raises(DgsError, match=f"^Line 2, .*{words}" if "column" not in words else f"^Line 2, {words}"):
        parse(f"Rules = [\n{rule}\n]")


@pytest.mark.parametrize(
    ("head", "words"),
    [
        ("b = $a", "cannot use another"),
        ('b = ["x", $a]', "cannot use another"),
        ('b = "select $a from primary"', "cannot use another"),
        ('DefaultLabels = ["a"="b", "a"="b"]', "twice"),
    ],
)
def test_a_constant_in_a_constant_and_a_repeated_default_label_are_refused(head, words):
    with pytest.raises(DgsError, match=f"^Line 2, .*{words}"):
        parse(f'a = "x" price = "^[$5]+$"\n{head}\nRules = [RowCount > 0]')


def test_damage_anywhere_is_an_error_with_a_position_or_harmless():
    chance, refused = random.Random(1), []
    for _ in range(600):
        at = chance.randrange(len(WHOLE))
        try:
            parse(
                WHOLE[:at]
                + chance.choice(["", " 1 ", "(", "$x", " and ", "NULL", "\0", "]"])
                + WHOLE[at + chance.randrange(9) :]
            )
        except DgsError as error:
            refused.append(str(error))
    assert len(refused) > 300
    assert [each for each in refused if not each.startswith("Line ")] == []
