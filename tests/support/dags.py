"""Short ways to build the DAGs that tests run, and to learn how their tasks failed."""

from airflow.sdk.exceptions import AirflowFailException

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.operators import DgsReaderOperator, DgsWriterOperator

PEOPLE = ["ada@example.test", "kit@example.test", "noor@example.test", "sam@example.test"]


def add_people(site):
    """The shop's table `people`, with the ids 1 to 4."""
    rows = ", ".join(f"({n}, '{email}', '{'SE' if n % 2 else 'DE'}')" for n, email in enumerate(PEOPLE, 1))
    site.shop.run(
        "CREATE TABLE people (id integer PRIMARY KEY, email varchar(80), country varchar(2))",
        f"INSERT INTO people VALUES {rows}",
    )
    return site


def read(source="people", task_id="read", **options):
    """The output of a reader. `source` may be the name of a table in the shop."""
    source = SqlTable("shop", source) if isinstance(source, str) else source
    return DgsReaderOperator(task_id=task_id, source=source, **options).output


def write(items, target="people", task_id=None, key="id", **options):
    """`target` may be the name of a table in the warehouse."""
    target = SqlTable("warehouse", target, key=key) if isinstance(target, str) else target
    return DgsWriterOperator(task_id=task_id or f"write_{target.table}", items=items, target=target, **options)


def copy_dag(site, table="people", key="id", **reading):
    """Copies a table from the shop to the warehouse."""
    with site.dag() as dag:
        write(read(table, **reading), table, key=key)
    return dag


class Failures(dict):
    """By task id, the error that each task ended with. Pass `default_args` to the DAG."""

    def __init__(self):
        super().__init__()
        self.tries = {}

        def note(context):
            self[context["ti"].task_id] = context["exception"]
            self.tries[context["ti"].task_id] = context["ti"].try_number

        self.default_args = {"on_failure_callback": note}

    def refusal(self, task_id):
        """The message of an error that Airflow is told not to retry."""
        assert isinstance(self[task_id], AirflowFailException), self[task_id]
        return str(self[task_id])
