from functools import partial
from types import SimpleNamespace

import pytest
from airflow.api_fastapi.app import create_app, get_auth_manager
from airflow.models import DagModel
from airflow.models.serialized_dag import SerializedDagModel
from airflow.serialization.definitions.dag import SerializedDAG
from airflow.serialization.serialized_objects import LazyDeserializedDAG
from airflow.utils.session import create_session

from airflow_provider_dgs.maintenance import maintenance_dag
from tests.support.dags import add_people
from tests.support.web import client_for, people_dag


@pytest.fixture(scope="session")
def app(airflow_home):
    return create_app("core")


@pytest.fixture
def log_in(app):
    return partial(client_for, app)


@pytest.fixture
def admin(log_in):
    return log_in("admin", "alex")


def _loaded(site):
    dag = people_dag(add_people(site))
    return SimpleNamespace(site=site, dag=dag, run=site.run(dag))


@pytest.fixture
def loaded(site):
    """On each back end: items 1 to 4 were read, and 5 to 8 derived and stored."""
    return _loaded(site)


@pytest.fixture
def shop(new_site):
    """The same on SQLite alone."""
    return _loaded(new_site("sqlite"))


@pytest.fixture
def restrict(app, monkeypatch):
    """Lets the user "lee" read only some DAGs, as auth managers with rights for each DAG do."""

    def restrict(*dag_ids, logs=True):
        manager = get_auth_manager()
        original = manager.is_authorized_dag

        def is_authorized_dag(*, user, details=None, access_entity=None, **asked):
            # Asked about no DAG in particular, such managers answer whether there is any.
            if user.get_name() == "lee" and details and (details.id not in dag_ids or (access_entity and not logs)):
                return False
            return original(user=user, details=details, access_entity=access_entity, **asked)

        monkeypatch.setattr(manager, "is_authorized_dag", is_authorized_dag)

    return restrict


@pytest.fixture(autouse=True)
def _no_earlier_dags(airflow_home):
    """The pages look for a maintenance DAG in Airflow, which still has those of earlier tests."""
    with create_session() as session:
        session.query(DagModel).filter(DagModel.timetable_type.like("%Asset%")).update({"is_stale": True})


@pytest.fixture
def unrun_maintenance(shop):
    """The id of a maintenance DAG that Airflow has parsed, and never run."""
    dag = LazyDeserializedDAG.from_dag(maintenance_dag(shop.site.dag().dag_id))
    SerializedDAG.bulk_write_to_db("dags-folder", None, [dag])
    SerializedDagModel.write_dag(dag, "dags-folder")
    return dag.dag_id
