"""DetectAnomalies."""

import random

import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.quality.anomalies import anomaly
from airflow_provider_dgs.quality.checking import check

NOISY = [1000, 1020, 990, 1010, 980, 1005, 995, 1015]


def verdicts(series):
    """A letter for each value from the sixth on: . for usual, and A for an anomaly."""
    return "".join("A" if anomaly(series[n], series[:n][::-1]) else "." for n in range(5, len(series)))


@pytest.mark.parametrize(
    ("series", "wanted"),
    [
        ([*NOISY, 400, 1000, 3000], "...A.A"),
        ([100, 200, 300, 400, 500, 600, 700, 700, 900], "..A."),
        ([1.0] * 6 + [0.995, 0.95, 1.0], "..A."),
        ([0] * 6 + [1, 0], ".A."),
        ([*NOISY, 0, 0, 0, 0, 0, 0, 1000, 0], "...AAAAAA.A"),
        ([*NOISY, 10**9, 2000, 1000], "...AA."),
        ([1000, 1020, 990, 1010, 0, 1005, 0], ".A"),
        ([10] * 5 + [20] * 12 + [10], "A" * 10 + "..A"),
    ],
    ids=["noise", "trend", "constant", "zeros", "outage", "spike", "stray at the start", "new level"],
)
def test_a_value_is_judged_by_the_usual_ones_before_it(series, wanted):
    assert verdicts(series) == wanted


def test_ordinary_noise_and_growth_seldom_raise_an_alarm():
    chance, found = random.Random(1), ""
    for growth in (0, 30) * 10:
        found += verdicts([chance.gauss(1000 + growth * n, 50) for n in range(25)])
    assert found.count("A") <= len(found) / 50


def test_it_fails_until_it_has_a_history_which_analyzers_can_give_and_retries_do_not(lite):
    lite.shop.run("CREATE TABLE t (id integer, code text)", "INSERT INTO t VALUES (1, 'ab'), (2, 'abc')")
    rules = """Rules = [DetectAnomalies "RowCount", DetectAnomalies "ColumnLength" "code",
               DetectAnomalies "CustomSQL" "select max(id) from primary", DetectAnomalies "Mean" "none"]"""

    def reasons(run, rules=rules):
        return [each.reason for each in check(lite.work(run=run), rules, SqlTable("shop", "t")).rules]

    reasons("0", "Analyzers = [RowCount]")
    for run in "12344":
        assert "cannot be judged yet" in reasons(run)[0]
    assert [each is None for each in reasons("5")] == [True, False, False, False]
    assert [each is None for each in reasons("6")] == [True, True, True, False]
    lite.shop.run("INSERT INTO t VALUES (0, '')")
    assert reasons("7")[:3] == [
        "Its metric is 3, and its history suggests 1.98 to 2.02.",
        "The shortest: Its metric is 0, and its history suggests 1.98 to 2.02.",
        None,
    ]
