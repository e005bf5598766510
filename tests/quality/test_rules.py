"""Each rule gives the same result in PostgreSQL, and in DuckDB on other tables, files and batches."""

import csv
import math
from datetime import date, datetime, timedelta, timezone
from unittest.mock import patch

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from airflow_provider_dgs import DgsError, Files, SqlTable
from airflow_provider_dgs.quality.checking import check
from airflow_provider_dgs.quality.engines import Engine
from tests.support.catalogs import catalog_of

pytestmark = pytest.mark.matrix

TODAY = datetime.now(timezone.utc).date()
TYPES = {"id": "integer", "Tag": "text", "n": "double precision", "day": "date", "code": "text"}
ROWS = [
    (1, "a", 1.0, TODAY, "12"),
    (2, "a", 2.0, TODAY - timedelta(3), "31-12-2024"),
    (3, "b", 6.0, date(2020, 2, 29), "2023-02-29"),
    (4, None, None, None, " "),
]
OTHER = [(1, "a", 1.0, TODAY, "12"), (2, "b", 2.0, None, "x")]
PASSED, FAILED = "Passed", "Failed"
RULES = {
    "RowCount between 3 and 5": (PASSED, 4),
    "RowCount between 4 and 5": (FAILED, 4),
    "RowCount not between 4 and 5": (PASSED, 4),
    "RowCount = 1+1*2": (PASSED, 4),
    "RowCount = 2 where \"tag = 'a' and n * 2 > 1\"": (PASSED, 2),
    "RowCount in [1, 2] where \"code like '%2' -- ends so\"": (PASSED, 1),
    'RowCount > 0 where "none > 1"': (FAILED, None),
    "ColumnCount = 5": (PASSED, 5),
    'ColumnExists "tag"': (PASSED, 1),
    'ColumnExists "none"': (FAILED, None),
    'ColumnNamesMatchPattern "^[a-z]+$"': (FAILED, 0.8),
    'Completeness "Tag" = 0.75': (PASSED, 0.75),
    'IsComplete "Tag"': (FAILED, 0.75),
    'Uniqueness "Tag" < 0.5': (PASSED, 1 / 3),
    'IsUnique "n"': (PASSED, 1),
    'IsPrimaryKey "n"': (FAILED, 0.75),
    'IsPrimaryKey "id" "Tag"': (FAILED, 0.75),
    'IsPrimaryKey "id"': (PASSED, 1),
    'UniqueValueRatio "Tag" = 0.5': (PASSED, 0.5),
    'DistinctValuesCount "Tag" = 2': (PASSED, 2),
    'Sum "n" = 9': (PASSED, 9),
    'Mean "id" = 2.5': (PASSED, 2.5),
    'Mean "code" = 12': (FAILED, None),
    'Mean "code" = 12 where "id = 1"': (PASSED, 12),
    "RowCount = 1 where \"isnull(tag) and isnotnull(code) and cast(id as string) = '4'\"": (PASSED, 1),
    'ColumnDataType "n" = "Integer"': (FAILED, 0.75),
    'Mean "n" > 0 where "id > 9"': (FAILED, None),
    'Variance "id" = 1.25': (PASSED, 1.25),
    'StandardDeviation "n" > 2': (PASSED, math.sqrt(14 / 3)),
    'Entropy "Tag" > 0.6': (PASSED, math.log(3) - 2 / 3 * math.log(2)),
    'ColumnCorrelation "id" "n" > 0.9': (PASSED, 5 / math.sqrt(28)),
    'ColumnLength "Tag" < 2': (PASSED, 1),
    'ColumnLength "Tag" = 1': (FAILED, 0.75),
    'ColumnValues "n" > 0': (FAILED, 0.75),
    'ColumnValues "n" > 1 with threshold = 0.5': (PASSED, 0.5),
    'ColumnValues "n" != 7': (PASSED, 1),
    'ColumnValues "n" not between 1 and 6': (FAILED, 0.5),
    'ColumnValues "n" not between 10 and 1 where "n > 0"': (FAILED, None),
    'ColumnValues "day" not between "2021-01-01" and "2020-01-01"': (FAILED, None),
    'ColumnValues "day" not between (now() - 1 days) and "2020-01-01"': (FAILED, None),
    'ColumnLength "code" not between 10 and 1': (FAILED, None),
    'DataFreshness "day" not between 2 days and 3 hours': (FAILED, None),
    'ColumnValues "n" != NULL': (FAILED, 0.75),
    'ColumnValues "Tag" in ["a", "b", NULL]': (PASSED, 1),
    'ColumnValues "Tag" not in ["b", "it\'s %s :x"]': (FAILED, 0.75),
    'ColumnValues "Tag" not in ["b", NULL]': (FAILED, 0.5),
    'ColumnValues "code" not in [EMPTY, WHITESPACES_ONLY]': (FAILED, 0.75),
    'ColumnValues "code" matches "\\d+"': (FAILED, 0.25),
    'ColumnValues "Tag" not matches "(?i)B"': (FAILED, 0.5),
    'ColumnValues "Tag" matches "("': (FAILED, None),
    'ColumnValues "day" = "2020-02-29"': (FAILED, 0.25),
    'ColumnValues "day" > (now() - 5 days) where "id < 3"': (PASSED, 1),
    'ColumnValues "day" not between "2020-01-01" and "2021-01-01"': (FAILED, 0.5),
    'ColumnDataType "code" = "INTEGER"': (FAILED, 0.25),
    'ColumnDataType "code" != "Date"': (PASSED, 1),
    'ColumnDataType "code" = "Date" with format = "dd-MM-yyyy"': (FAILED, 0.25),
    'ColumnDataType "day" = "Date" with threshold > 0.7': (PASSED, 0.75),
    'ColumnDataType "code" = "DECIMAL(3,1)"': (FAILED, 0.25),
    'ColumnDataType "id" = "String"': (FAILED, None),
    'DataFreshness "day" <= 2 days': (FAILED, 0.25),
    'DataFreshness "day" between 2 days and 5 days': (FAILED, 0.25),
    'DataFreshness "day" < 1 hours where "id > 9"': (PASSED, 1),
    'CustomSql "select max(id) / 8 from primary" = 0.5': (PASSED, 0.5),
    'CustomSql "with a as (select * from ref) select count(*) from a join primary p on p.id = a.id" = 2': (PASSED, 2),
    'CustomSql "select tag from primary where id <> 3" with threshold > 0.7': (PASSED, 0.75),
    'CustomSql "select id from primary" > 0': (FAILED, None),
    'ReferentialIntegrity "Tag" "ref.Tag" >= 0.75': (PASSED, 0.75),
    'ReferentialIntegrity "id,Tag" "ref.{id,Tag}" = 1': (FAILED, 0.25),
    'ReferentialIntegrity "id" "none.id" = 1': (FAILED, None),
    'RowCountMatch "ref" = 2': (PASSED, 2),
    'SchemaMatch "ref" = 1': (PASSED, 1),
    'DatasetMatch "ref" "id" = 0.25': (PASSED, 0.25),
    'DatasetMatch "ref" "id->id" "n->n" = 0.5': (PASSED, 0.5),
    'AggregateMatch "SUM(n)" "avg(ref.id)" = 6': (PASSED, 6),
    '(IsComplete "Tag") or (IsComplete "id") and (RowCount > 0)': (PASSED, None),
    '(IsComplete "Tag") and (IsComplete "id")': (FAILED, None),
    "RowCount > what(1)": (FAILED, 4),
}


def in_table(rig, name, rows):
    values = ", ".join("(" + ", ".join("NULL" if each is None else f"'{each}'" for each in row) + ")" for row in rows)
    columns = ", ".join(f'"{column}" {kind}' for column, kind in TYPES.items())
    rig.shop.run(f"CREATE TABLE {name} ({columns})", f"INSERT INTO {name} VALUES {values}")
    return SqlTable("shop", name)


def in_file(path, rows):
    if path.suffix == ".parquet":
        pq.write_table(pa.Table.from_pylist([dict(zip(TYPES, row, strict=True)) for row in rows]), path)
    else:
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([TYPES, *rows])
    return Files(path)


@pytest.fixture(params=["postgresql", "sqlite", "batch", "csv", "parquet"])
def data(request, new_rig, tmp_path):
    rig = new_rig("sqlite", "postgresql" if request.param in ("postgresql", "batch") else "sqlite")
    both = {"t": ROWS, "r": OTHER}.items()
    if request.param in ("csv", "parquet"):
        return rig, *(in_file(tmp_path / f"{name}.{request.param}", rows) for name, rows in both)
    tables = [in_table(rig, name, rows) for name, rows in both]
    return rig, *(map(rig.read, tables) if request.param == "batch" else tables)


def checked(data, rules, **work):
    rig, primary, other = data
    return check(rig.work(**work), f"Rules = [{', '.join(rules)}]", primary, {"ref": other})


def test_every_rule(data):
    result = checked(data, RULES)
    wanted = {rule: (outcome, metric and pytest.approx(metric, rel=1e-11)) for rule, (outcome, metric) in RULES.items()}
    assert {each.rule: (each.outcome, each.metric) for each in result.rules} == wanted
    assert result.score == sum(outcome == PASSED for outcome, _ in RULES.values()) / len(RULES)


def test_rules_share_their_scans(new_rig):
    rig = new_rig("postgresql")
    rules = (
        'Rules = [RowCount > 0, IsComplete id, Mean n > 0 where "id > 1", IsPrimaryKey id, Entropy id > 0, IsUnique id]'
    )
    with patch.object(Engine, "rows", autospec=True, side_effect=Engine.rows) as rows:
        assert (check(rig.work(), rules, in_table(rig, "t", ROWS)).score, rows.call_count) == (1, 2)


@pytest.mark.sampled
def test_sql_reads_only_the_declared_tables(data, tmp_path):
    data[0].shop.run("CREATE TABLE other (id integer)", "INSERT INTO other VALUES (7)")
    (file := tmp_path / "other.csv").write_text("id\n7\n")
    queries = [
        "select count(*) from other",
        "select count(*) from public.other",
        "with other as (select * from other) select count(*) from other",
        "select (select count(*) from other) from primary limit 1",
        f"select count(*) from read_csv('{file}')",
        f"select count(*) from `{file}`",
        "select length(query_to_xml('select * from other', true, true, ''))",
        "select extract(`year from now())*0 + (select count(*) from other) + 0*extract(year` from current_date())",
        "select (('select to_tsvector(id::text) from other').ts_stat).nentry",
        "select 1; drop table other",
        "with gone as (delete from other returning id) select count(*) from gone",
    ]
    rules = [f'CustomSql "{each}" >= 0' for each in queries]
    rules += [f'RowCount >= 0 where "{each}"' for each in ("id in (select id from other)", "1=1) union select (1")]
    assert {(each.outcome, each.metric) for each in checked(data, rules).rules} == {(FAILED, None)}
    assert data[0].shop.column("other", "id") == [7]


@pytest.mark.sampled
def test_a_failing_query_shows_no_value(data):
    (result,) = checked(data, ['CustomSql "select sum(cast(code as int)) / 0 from primary" = 1']).rules
    assert (result.outcome, "31-12" in result.reason) == (FAILED, False)


@pytest.mark.sampled
def test_last_looks_back_on_earlier_runs_but_not_on_its_own_tries(rig):
    data = rig, in_table(rig, "t", ROWS), SqlTable("shop", "t")
    rules = ["RowCount > last()", "RowCount = avg(last(3)) + 1.5", "RowCount > index(last(3), 1)", "RowCount > last(2)"]

    def outcomes(run):
        return "".join(each.outcome[0] for each in checked(data, rules, run=run).rules)

    assert outcomes("a") == "PFFF"
    for run, wanted in (("b", "PFFF"), ("c", "PPPF")):
        rig.shop.run("INSERT INTO t (id) VALUES (9)")
        assert outcomes(run) == outcomes(run) == wanted
    properties = catalog_of(rig).show("database=shop,table=t").properties
    assert (properties["dq_score"], properties["dq_class"]) == ("0.75", "DQ50_80")


def test_analyzers_only_record(new_rig):
    rig = new_rig("postgresql")
    table = in_table(rig, "t", ROWS)
    result = check(rig.work(), 'Analyzers = [RowCount, AllStatistics "n", Mean "none"]', table)
    assert (result.score, result.metrics["Column.n.Mean"], len(result.metrics), len(result.warnings)) == (
        None,
        3,
        10,
        1,
    )


def test_a_csv_files_values_are_taken_as_written(new_rig, tmp_path):
    (file := tmp_path / "a.csv").write_text(
        "amount,version,at\n12345678901.25,1.1,2024-01-01 10:30\n0.01,1.10,2024-01-02\n"
    )
    rules = 'Rules = [Sum "amount" = 12345678901.26, IsUnique "version", ColumnValues "at" > "2020-01-01"]'
    work = new_rig("sqlite").work()
    assert check(work, rules, Files(file)).score == 1
    file.write_text("")
    assert check(work, "Rules = [RowCount = 0]", Files(file)).score == 1
    file.write_text("id,ID\n1,\n")
    with pytest.raises(DgsError, match="letter case"):
        check(work, rules, Files(file))


def test_a_sum_that_is_no_number_fails_its_rule(new_rig):
    rig = new_rig("postgresql")
    rig.shop.run("CREATE TABLE t AS SELECT CAST('NaN' AS numeric) AS a")
    assert (
        check(
            rig.work(), 'Rules = [Sum a > 0, Mean a > 0, AggregateMatch "sum(a)" "sum(a)" = 1]', SqlTable("shop", "t")
        ).score
        == 0
    )
