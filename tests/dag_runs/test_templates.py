"""Templates inside resources, and what Airflow keeps of them."""

import json

import pytest
from airflow.models.renderedtifields import RenderedTaskInstanceFields
from airflow.sdk import DAG, task
from airflow.serialization.serialized_objects import DagSerialization
from airflow.utils.session import create_session

from airflow_provider_dgs import Blank, DgsError, SqlQuery, SqlTable
from airflow_provider_dgs.operators import DgsReaderOperator, DgsWriterOperator
from tests.support.dags import PEOPLE, copy_dag, read, write

PARAMS = {"dgs.context": "crm", "source": "shop", "sink": "warehouse", "table": "people", "key": "id", "n": 2}


@pytest.mark.extended
def test_every_text_of_a_table_is_rendered_anew_for_each_run(shop):
    source = SqlTable(
        "{{ params.source }}", "people", columns=["{{ params.key }}", "email"], where="id = {{ params.n }}"
    )
    blank = Blank({"email": "erased in {{ params.table }}"})
    target = SqlTable("{{ params.sink }}", "{{ params.table }}", key=["{{ params.key }}"], on_revoke=blank)
    with shop.dag(params=PARAMS) as dag:
        write(read(source, subjects={"email": "email"}), target, "write")
    shop.run(dag)
    shop.run(dag, conf={"n": 3, "table": "others"})
    shop.erase(email=PEOPLE[1])
    assert shop.warehouse.rows("people") == [(2, "erased in people")]
    assert shop.warehouse.rows("others") == [(3, PEOPLE[2])]


@pytest.mark.extended
def test_a_query_takes_templates_in_its_file_its_parameters_and_derives_from(shop, tmp_path):
    shop.run(copy_dag(shop, subjects={"email": "email"}))
    (tmp_path / "some.sql").write_text("SELECT id, email FROM {{ params.table }} WHERE country = :country;\n")
    query = SqlQuery(
        "warehouse",
        "some.sql",
        parameters={"country": "{{ 'se' | upper }}"},
        derives_from=[SqlTable("{{ params.sink }}", "{{ params.table }}")],
    )
    with shop.dag(params=PARAMS, template_searchpath=str(tmp_path)) as dag:
        write(read(query), "swedes")
    shop.run(dag)
    assert shop.warehouse.column("swedes", "id") == [1, 3]
    shop.erase(email=PEOPLE[0])
    assert shop.warehouse.column("swedes", "id") == [3]


@pytest.mark.extended
def test_resources_are_rendered_under_partial_and_expand(shop):
    sources = [SqlTable("shop", "{{ params.table }}", where=f"id = {{{{ params.n + {n} }}}}") for n in (0, 1)]
    with shop.dag(params=PARAMS) as dag:
        handles = DgsReaderOperator.partial(task_id="read").expand(source=sources).output
        target = SqlTable("{{ params.sink }}", "people", key="id")
        DgsWriterOperator.partial(task_id="write", target=target).expand(items=handles)
    shop.run(dag)
    assert shop.warehouse.column("people", "id") == [2, 3]


@pytest.mark.extended
def test_native_rendering_gives_parameters_and_shards_their_types(shop):
    query = SqlQuery("shop", "SELECT id, typeof(:n) AS kind FROM people", parameters={"n": "{{ params.n }}"})
    with shop.dag(params=PARAMS, render_template_as_native_obj=True) as dag:
        write(read(query, shards="{{ params.n }}"))
    assert len(shop.run(dag).xcom("read")) == 2
    assert shop.warehouse.column("people", "kind") == ["integer"] * 4


@pytest.mark.parametrize("native", [False, True])
def test_a_condition_that_renders_to_nothing_does_not_read_everything(shop, failures, native):
    with shop.dag(default_args=failures.default_args, render_template_as_native_obj=native) as dag:
        write(read(SqlTable("shop", "people", where="{{ params.get('missing', '') if false }}")))
    shop.run(dag, expect="failed")
    assert "where" in failures.refusal("read")
    assert not shop.warehouse.has_table("people")


def _readers_with(value):
    table = SqlTable("shop", "people", where=f"email = '{value}'")
    query = SqlQuery(
        "shop",
        f"SELECT * FROM people WHERE email IN (:who, '{value}')",
        parameters={"who": value},
        derives_from=[table],
    )
    read(table, "table")
    read(query, "query")
    DgsReaderOperator.partial(task_id="partial", source=query).expand(chunk_size=[5])
    DgsReaderOperator.partial(task_id="expanded").expand(source=[table, query])
    DgsReaderOperator.partial(task_id="by_kwargs").expand_kwargs([{"source": query}])
    return query


@pytest.mark.extended
def test_rendered_fields_name_the_table_but_not_where_or_parameters(shop):
    with shop.dag() as dag:
        _readers_with(PEOPLE[1])
    run = shop.run(dag)
    assert [run.xcom(name)["count"] for name in ("table", "query")] == [1, 1]
    with create_session() as session:
        rows = session.query(RenderedTaskInstanceFields).filter_by(dag_id=dag.dag_id)
        rendered = {(row.task_id, row.map_index): row.rendered_fields for row in rows}
    assert len(rendered) == 6
    assert rendered["table", -1]["source"] == {"type": "SqlTable", "conn_id": "shop", "table": "people"}
    assert PEOPLE[1] not in str(rendered)


def test_the_serialized_dag_holds_neither_where_nor_parameters():
    with DAG("serialized") as dag:
        dag.default_args["source"] = _readers_with(PEOPLE[1])
    text = json.dumps(DagSerialization.to_dict(dag))
    assert "people" in text
    assert PEOPLE[1] not in text


def test_a_tasks_output_inside_a_resource_is_refused_because_it_makes_no_dependency():
    with DAG("nested"):
        output = task(lambda: 1, task_id="one")()
        with pytest.raises(DgsError, match="no dependency"):
            SqlQuery("shop", "SELECT :n", parameters={"n": [output]})
        with pytest.raises(DgsError, match="where"):
            SqlTable("shop", "people", where=output)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"key": []}, "key"),
        ({"key": ["id", "id"]}, "only once"),
        ({"keys": ["id"]}, "keys"),
        ({"on_revoke": "blank"}, "on_revoke"),
        ({"where": [PEOPLE[0]]}, "where"),
    ],
)
def test_a_wrong_resource_is_refused_when_the_dag_is_parsed(options, named):
    with pytest.raises(DgsError, match=named) as caught:
        SqlTable("shop", "people", **options)
    assert PEOPLE[0] not in str(caught.value)
