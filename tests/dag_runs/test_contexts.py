"""Which context, custodian, ledger and prune delay a task works with."""

import pytest
from airflow.sdk import task

from airflow_provider_dgs import NewItem, SqlTable, Status
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.operators import DgsPruneOperator, DgsReaderOperator, DgsWriterOperator
from tests.support.dags import PEOPLE, read, write

ONE = SqlTable("shop", "people", where="id = 1")
PARAMS = {"dgs.context": "from_param", "dgs.custodian": "param_keeper"}
CONF = {"dgs.context": "from_conf", "dgs.custodian": "conf_keeper"}


def registered_as(site):
    """The context and custodian of every item, by the task that registered it."""
    ledger = site.ledger()
    return {
        event.task_id: (event.context, event.custodian) for event in ledger.history(list(ledger.statuses(range(1, 50))))
    }


@pytest.mark.extended
def test_an_argument_beats_the_dags_param(shop):
    with shop.dag(params=PARAMS) as dag:
        read(ONE, "plain")
        read(ONE, "own", dgs_context="{{ 'own' }}", custodian="own_keeper")
    shop.run(dag)
    assert registered_as(shop) == {"plain": ("from_param", "param_keeper"), "own": ("own", "own_keeper")}


@pytest.mark.extended
def test_run_conf_sets_declared_params_but_does_not_beat_an_argument(shop):
    with shop.dag(params=PARAMS) as dag:
        read(ONE, "plain")
        read(ONE, "own", dgs_context="own", custodian="own_keeper")
    shop.run(dag, conf=CONF)
    assert registered_as(shop) == {"plain": ("from_conf", "conf_keeper"), "own": ("own", "own_keeper")}


@pytest.mark.extended
def test_without_params_the_dag_id_counts_whatever_run_conf_says(shop):
    with shop.dag(params={}) as dag:
        read(ONE, "plain")
        DgsReaderOperator.partial(task_id="mapped").expand(source=[ONE])
    shop.run(dag, conf=CONF)
    assert registered_as(shop) == dict.fromkeys(["plain", "mapped"], (dag.dag_id, "airflow"))


def test_default_args_reach_plain_mapped_and_decorated_tasks(shop, new_ledger):
    shop.connect("other_ledger", new_ledger("sqlite").connection("dgs"))
    defaults = {"dgs_conn_id": "other_ledger", "dgs_context": "defaulted", "custodian": "keeper", "chunk_size": 3}

    @task.dgs_transform(per="chunk", frame="dicts")
    def measure(rows):
        return [{**row, "size": len(rows)} for row in rows]

    with shop.dag(default_args=defaults) as dag:
        measured = measure.expand(rows=read(shards=1, chunk_size=10))
        DgsWriterOperator.partial(task_id="write", target=SqlTable("warehouse", "people", key="id")).expand(
            items=measured
        )
    shop.run(dag)
    assert shop.warehouse.column("people", "size") == [1, 3, 3, 3]
    events = DgsHook("other_ledger").ledger("defaulted").history(range(1, 9))
    assert {(event.task_id, event.context, event.custodian) for event in events} == {
        (name, "defaulted", "keeper") for name in ("read", "measure", "write")
    }
    assert registered_as(shop) == {}


@pytest.mark.extended
def test_a_batch_of_another_context_is_refused(shop, failures):
    with shop.dag(default_args=failures.default_args) as dag:
        write(read(), dgs_context="sales")
    shop.run(dag, expect="failed")
    assert "in context 'crm', but this task is in 'sales'" in failures.refusal("write_people")
    assert not shop.warehouse.has_table("people")


@pytest.mark.extended
@pytest.mark.parametrize(
    ("params", "conf", "pruned"),
    [
        ({"dgs.pruneDelay": 1e-6}, None, 1),
        ({"dgs.pruneDelay": 3600}, {"dgs.pruneDelay": "0.000001"}, 1),
        ({"dgs.pruneDelay": 3600}, None, 0),
    ],
)
def test_a_dags_prune_delay_holds_for_its_context_when_another_dag_prunes(shop, params, conf, pruned):
    with shop.dag(params={"dgs.context": "crm", **params}) as declaring:
        read(ONE)
    shop.run(declaring, conf=conf)
    ledger = shop.ledger()
    ids = ledger.register([NewItem()])
    ledger.set_status(ids, Status.DELETED)
    with shop.dag(params={}) as pruning:
        DgsPruneOperator(task_id="prune", all_contexts=True)
    shop.run(pruning)
    assert len(ledger.statuses(ids)) == 1 - pruned


def test_a_prune_delay_that_is_no_number_is_refused_only_if_the_dag_declares_it(shop, failures):
    with shop.dag() as undeclared:
        write(read())
    shop.run(undeclared, conf={"dgs.pruneDelay": "soon"})
    assert shop.warehouse.column("people", "email") == PEOPLE
    with shop.dag(params={"dgs.pruneDelay": "soon"}, default_args=failures.default_args) as declared:
        read()
    shop.run(declared, expect="failed")
    assert "dgs.pruneDelay must be a number of seconds" in failures.refusal("read")
