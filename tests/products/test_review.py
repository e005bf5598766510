"""What the next try of a review gets when the scheduler fails one. The race itself is in test_real_airflow.py."""

from airflow.models import TaskInstance
from airflow.models.dagbag import DBDagBag
from airflow.models.hitl import HITLDetail
from airflow.sdk import timezone
from airflow.sdk.exceptions import AirflowFailException
from airflow.sdk.serde import deserialize
from airflow.utils.session import create_session

from airflow_provider_dgs.governance import product_dag
from airflow_provider_dgs.hooks import DgsHook
from tests.support import products
from tests.support.catalogs import PEOPLE_TABLE
from tests.support.dags import add_people


def stop(context):
    raise AirflowFailException("It has asked, and would now wait for ever.")


def test_an_answer_outlasts_a_failed_try_but_not_a_clear(new_site):
    site = add_people(new_site("sqlite"))
    products.submit(DgsHook().catalog(), PEOPLE_TABLE)
    run = site.run(product_dag(site.dag().dag_id, notifiers=[stop]), expect="failed")

    def resumed_with(state, answer, cleared=0):
        with create_session() as session:
            ti = session.query(TaskInstance).filter_by(dag_id=run.dag_id, task_id="product.review").one()
            ti.task = DBDagBag().get_latest_version_of_dag(run.dag_id, session=session).get_task(ti.task_id)
            ti.state, ti.max_tries = state, ti.task.retries + cleared
            asked = session.get(HITLDetail, ti.id)
            asked.chosen_options, asked.responded_at = answer, answer and timezone.utcnow()
            session.flush()
            ti.handle_failure("state mismatch", session=session)
            return ti.next_method and deserialize(ti.next_kwargs)["event"]["chosen_options"]

    assert resumed_with("queued", None) is None
    assert resumed_with("queued", ["Approve"]) == ["Approve"]
    assert resumed_with("running", ["Reject"]) == ["Reject"]
    assert resumed_with("queued", ["Approve"], cleared=1) is None
