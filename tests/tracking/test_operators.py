"""`track()` around real operators, in Airflow."""

import copy
import pickle
from datetime import timedelta

import pytest
from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator
from airflow.providers.standard.operators.bash import BashOperator
from airflow.providers.standard.sensors.filesystem import FileSensor
from airflow.providers.standard.triggers.temporal import TimeDeltaTrigger
from airflow.sdk import DAG, BaseOperator, task, task_group
from airflow.sdk.serde import deserialize
from airflow.serialization.serialized_objects import DagSerialization

from airflow_provider_dgs import Files, SqlTable
from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators import DgsPruneOperator
from airflow_provider_dgs.operators.tracking import track
from airflow_provider_dgs.pipeline.track.session import TrackedTry
from tests.support.dags import PEOPLE, Failures, add_people, read, write
from tests.support.tracking import A, B

COPY = "INSERT INTO b SELECT id, email FROM a"


def sql(statements=COPY, task_id="copy", **options):
    return SQLExecuteQueryOperator(task_id=task_id, conn_id="warehouse", sql=statements, **options)


def load():
    return write(read(subjects={"email": "email"}), "a")


def prepared(site):
    add_people(site).warehouse.run("CREATE TABLE b (id bigint, email text)")
    return site


@pytest.mark.extended
def test_sql_operators_keep_their_results_errors_and_retries_and_erasure_reaches_their_rows(new_site):
    site, failures = prepared(new_site("postgresql")), Failures()
    params = {"dgs.context": "crm", "table": "b"}
    with site.dag(params=params, default_args=failures.default_args) as dag:
        templated = SqlTable("warehouse", "{{ params.table }}", key="id")
        half = "INSERT INTO half SELECT id, {{ ti.try_number }} FROM a WHERE id < 3"
        failing = sql(
            ["CREATE TABLE IF NOT EXISTS half (who bigint, try int)", half, "SELECT 1 / 0"],
            "failing",
            autocommit=True,
            retries=1,
            retry_delay=timedelta(0),
        )
        load() >> [
            track(sql(f"{COPY} RETURNING id"), reads=A, writes=templated, custodian="{{ ti.task_id }}"),
            track(failing, reads=A, writes=SqlTable("warehouse", "half", key=["who", "try"]), on={"who": "id"}),
        ]
    run = site.run(dag, expect="failed")
    assert sorted(deserialize(run.xcom("copy"))) == [(1,), (2,), (3,), (4,)]
    assert (list(failures), type(failures["failing"]).__name__) == (["failing"], "DivisionByZero")
    held = "SELECT count(*) FROM datagovernancesystem.dataitems WHERE (context, custodian) = ('crm', 'copy')"
    assert site.ledger_database.run(held) == [(4,)]
    site.erase(email=PEOPLE[1])
    assert site.warehouse.column("b", "id") == [1, 3, 4]
    assert site.warehouse.rows("half") == [(1, 1), (1, 2)]


@pytest.mark.extended
def test_a_task_that_never_links_its_rows_is_finished_by_maintenance(new_site):
    site = prepared(new_site("sqlite", "postgresql"))
    with site.dag() as dag:
        load() >> track(sql(), reads=A, writes=B)
    # Airflow's in-process API server does not survive a fork, so the task only stops short of linking.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TrackedTry, "succeeded", lambda _: None)
        site.run(dag)
    (kit,) = (copy.item_id for copy in site.ledger().copies(range(100)) if copy.key == {"id": "2"})
    site.erase(email=PEOPLE[1])
    assert (site.warehouse.column("a", "id"), site.ledger().statuses([kit])) == ([1, 3, 4], {kit: "REVOKED"})
    site.ledger_database.run("UPDATE dgs_runs SET lease_until = 0")
    site.maintain()
    assert (site.warehouse.column("b", "id"), site.ledger().statuses([kit])) == ([1, 3, 4], {kit: "DELETED"})


@pytest.mark.extended
def test_functions_shell_commands_several_targets_and_expanded_groups(new_site, tmp_path):
    site = prepared(new_site("sqlite"))
    source, copied = Files(f"{tmp_path}/people.csv", key="id"), Files(f"{tmp_path}/copy.sh", key="id", format="csv")

    @task
    def both():
        site.warehouse.run(COPY, "CREATE TABLE c AS SELECT * FROM b")
        site.ledger().erase({"email": PEOPLE[0]})
        site.ledger().revoked_items()
        return ["x", "y"]

    @task_group
    def each(name):
        fill = task(lambda name: site.warehouse.run(f"CREATE TABLE t_{name} AS SELECT * FROM a"), task_id="fill")
        track(fill(name), reads=A, writes=SqlTable("warehouse", "t_{{ task.op_args[0] }}", key="id"))

    with site.dag() as dag:
        people = read(subjects={"email": "email"})
        names = track(track(both(), reads=A, writes=B), reads=B, writes=SqlTable("warehouse", "c", key="id"))
        cp = BashOperator(task_id="cp", bash_command="cp people.csv copy.sh; echo done", cwd=str(tmp_path))
        [write(people, "a"), write(people, source, "write_file")] >> track(cp, reads=source, writes=copied) >> names
        each.expand(name=names)
    assert site.run(dag).xcom("cp") == "done"
    site.ledger().erase({"email": PEOPLE[1]})
    site.maintain()
    assert [site.warehouse.column(name, "id") for name in ("b", "c", "t_x", "t_y")] == [[3, 4]] * 4
    assert [line[0] for line in (tmp_path / "copy.sh").read_text().splitlines()[1:]] == ["3", "4"]


class Defers(BaseOperator):
    def execute(self, context):
        self.defer(trigger=TimeDeltaTrigger(timedelta(0)), method_name="execute")


def test_a_refusal_stops_the_operator_and_one_that_defers_fails_and_shows_in_status(new_site, capsys):
    site, failures = prepared(new_site("sqlite")), Failures()
    with site.dag(default_args=failures.default_args) as dag:
        wrong = track(sql(), reads=A, writes=B, on="email")
        typo = track(sql(task_id="typo"), reads=A, writes=SqlTable("warehouse", "{{ tabel }}", key="id"))
        load() >> [wrong, typo, track(Defers(task_id="defers"), reads=A, writes=B)]
    site.run(dag, expect="failed")
    assert "on leads to 'email'" in failures.refusal("copy")
    assert "'tabel' is undefined" in failures.refusal("typo")
    assert "The operator deferred" in failures.refusal("defers")
    assert site.warehouse.rows("b") == []

    site.warehouse.run(COPY, "ALTER TABLE b RENAME TO aside")
    site.ledger_database.run("UPDATE dgs_runs SET lease_until = 0")
    site.ledger().erase({"email": PEOPLE[1]})
    assert site.maintain(expect="failed").tasks["prune"] == "failed"
    assert site.warehouse.column("a", "id") == [1, 3, 4]
    capsys.readouterr()
    main(["status"])
    text = capsys.readouterr().out
    (line,) = [line.split() for line in text.splitlines() if dag.dag_id in line]
    assert (line[2], line[-1], "is missing" in text) == ("defers", "failed", True)

    site.warehouse.run("ALTER TABLE aside RENAME TO b")
    site.maintain()
    assert site.warehouse.column("b", "id") == [1, 3, 4]


def test_a_tracked_operator_is_serialised_as_it_was_and_its_copies_stay_tracked():
    with DAG("serialised") as dag:
        operator = sql()
    before = DagSerialization.to_dict(dag)
    assert track(operator, reads=A, writes=B) is operator
    assert DagSerialization.to_dict(dag) == before
    alone = track(sql(), reads=A, writes=B)
    for other in (
        copy.deepcopy(dag).get_task("copy"),
        alone.prepare_for_execution(),
        pickle.loads(pickle.dumps(alone)),
    ):
        assert (type(other), other.execute) == (SQLExecuteQueryOperator, operator.execute)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: BashOperator.partial(task_id="t").expand(bash_command=["true"]), "is expanded"),
        (lambda: task(lambda n: n, task_id="t").expand(n=[1]), "is expanded"),
        (lambda: task(lambda: 1, task_id="t"), "the result of calling"),
        (lambda: FileSensor(task_id="t", filepath="x", deferrable=True), "deferrable=False"),
        (lambda: DgsPruneOperator(task_id="t"), "records its own copies"),
        (lambda: track(sql(), reads=A, writes=B), "tracked for that target already"),
    ],
)
def test_operators_that_cannot_be_tracked_are_refused_when_the_dag_is_parsed(make, message):
    with DAG("refused"), pytest.raises(InvalidError, match=message):
        track(make(), reads=A, writes=B)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"reads": []}, "reads is empty"),
        ({"reads": "a"}, "not a str"),
        ({"reads": SqlTable("warehouse", "a", where="id > 1")}, "where= has no meaning"),
        ({"writes": A}, "needs key="),
        ({"writes": SqlTable("warehouse", "b", dgs_id_column="id")}, "cannot fill dgs_id_column"),
        ({"reads": [A, A]}, "an entry for each"),
        ({"reads": [A, A], "on": {"x": "id", "y": "id"}}, "list of 2 entries"),
        ({"on": {"sender": "id", "receiver": "id"}}, "list it twice in reads"),
        ({"on": []}, "For one source"),
        ({"on": [["id"], ["id"]]}, "For one source"),
        ({"overwrites": "yes"}, "True or False"),
    ],
)
def test_bad_arguments_are_refused_when_the_dag_is_parsed(arguments, message):
    with pytest.raises(InvalidError, match=message):
        track(sql(), **{"reads": A, "writes": B, **arguments})
