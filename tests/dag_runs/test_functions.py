"""How users' functions get their arguments, and what becomes of their errors."""

import sys
from datetime import timedelta
from functools import partial

import pytest
from airflow.sdk import DAG, task
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from airflow_provider_dgs import DgsError, SqlTable
from airflow_provider_dgs.operators import DgsTransformOperator
from tests.support.dags import PEOPLE, read, write

ONE = SqlTable("shop", "people", where="id = 1")


@pytest.mark.extended
def test_a_dict_annotation_does_not_split_the_handle(shop):
    @task.dgs_transform
    def same(item) -> dict:
        return item

    with shop.dag() as dag:
        write(same(read()))
    shop.run(dag)
    assert dag.get_task("same").multiple_outputs is False
    assert shop.warehouse.column("people", "email") == PEOPLE


@pytest.mark.extended
def test_plain_templated_upstream_and_context_arguments_reach_the_function(shop):
    @task.dgs_transform
    def describe(prefix, item, *, templated, upstream, empty, default="d", run_id=None, **context):
        words = [prefix, templated, upstream["word"], empty, default, run_id, context["ti"].task_id]
        return {"id": item["id"], "words": " ".join(map(str, words))}

    with shop.dag() as dag:
        upstream = task(lambda: {"word": "u"}, task_id="upstream")()
        write(describe("p", read(ONE), templated="{{ 1 + 1 }}", upstream=upstream, empty=[]))
    run = shop.run(dag)
    assert shop.warehouse.column("people", "words") == [f"p 2 u [] d {run.run_id} describe"]


def pair(people, orders):
    return [{**order, "email": people[0]["email"]} for order in orders] if people else None


@pytest.mark.extended
@pytest.mark.parametrize("form", ["operator", "decorator"])
def test_each_of_several_inputs_goes_to_its_own_parameter(shop, form):
    shop.shop.run("CREATE TABLE orders (id integer, number integer)", "INSERT INTO orders VALUES (1, 10), (2, 20)")
    options = {"task_id": "pair", "per": "group", "by": "id", "frame": "dicts"}
    with shop.dag() as dag:
        people, orders = read(subjects={"email": "email"}, shards=2), read("orders", "orders")
        if form == "operator":
            write(DgsTransformOperator(items=[people, orders], python_callable=pair, **options).output)
        else:
            write(task.dgs_transform(pair, **options)(orders=orders, people=people))
    shop.run(dag)
    assert shop.warehouse.rows("people", "number, email") == [(10, PEOPLE[0]), (20, PEOPLE[1])]
    shop.erase(email=PEOPLE[0])
    assert shop.warehouse.column("people", "number") == [20]


def test_the_operator_finds_the_items_parameter_in_any_kind_of_callable(shop):
    functions = {
        "context_first": lambda ti, item: {**item, "email": ti.task_id},
        "keyword_only": lambda *, item: {**item, "email": "keyword_only"},
        "partial": partial(lambda email, item: {**item, "email": email}, "partial"),
        "built_in": dict,
    }
    with shop.dag() as dag:
        one = read(ONE)
        made = [
            DgsTransformOperator(task_id=name, items=one, python_callable=f).output for name, f in functions.items()
        ]
        write(made, key="email")
    shop.run(dag)
    assert shop.warehouse.column("people", "email") == [PEOPLE[0], "context_first", "keyword_only", "partial"]


def test_inputs_that_do_not_fit_the_function_are_refused(shop, failures):
    with shop.dag(default_args=failures.default_args) as dag:
        people = read()
        DgsTransformOperator(task_id="too_few", items=people, python_callable=pair, per="all")
        DgsTransformOperator(task_id="per_item", items=[people, people], python_callable=pair)
        task.dgs_transform(pair, task_id="no_handle")("people", "orders")
    shop.run(dag, expect="failed")
    assert "items must be a list of 2" in failures.refusal("too_few")
    assert 'per="group"' in failures.refusal("per_item")
    assert "None of the function's arguments is a handle" in failures.refusal("no_handle")


def test_an_input_whose_xcom_is_missing_is_not_passed_on_as_a_plain_none(shop, failures):
    @task.dgs_transform(per="all", frame="dicts")
    def without(people, opted_out):
        return [row for row in people if row["id"] not in {other["id"] for other in opted_out or ()}]

    with shop.dag(default_args=failures.default_args) as dag:
        write(without(read(), read(ONE, "opted_out", do_xcom_push=False)))
    shop.run(dag, expect="failed")
    assert "must be a handle" in failures.refusal("without")


def test_something_that_cannot_be_called_is_refused_when_the_dag_is_parsed():
    with DAG("uncallable"), pytest.raises(DgsError, match="python_callable must be a function"):
        DgsTransformOperator(task_id="t", items=[], python_callable="clean")


@pytest.mark.extended
def test_a_functions_errors_keep_their_effect_and_their_line_but_not_their_words(shop, failures):
    def stumble(item, ti):
        if ti.task_id == "exits":
            sys.exit(item["email"])
        raise {"crashes": KeyError, "fails": AirflowFailException, "skips": AirflowSkipException}[ti.task_id](item)

    with shop.dag(default_args={**failures.default_args, "retries": 1, "retry_delay": timedelta(0)}) as dag:
        one = read(ONE)
        for name in ("crashes", "fails", "skips", "exits"):
            DgsTransformOperator(task_id=name, items=one, python_callable=stumble)
    assert shop.run(dag, expect="failed").tasks["skips"] == "skipped"
    assert failures.tries == {"crashes": 2, "exits": 2, "fails": 1}
    assert "KeyError" in str(failures["crashes"])
    for error in failures.values():
        assert "in stumble" in str(error)
        assert PEOPLE[0] not in str(error)
        assert error.__context__ is None
