"""Start a `dag.test()` run with Asset events, which only a scheduler does by itself."""

import pytest
from airflow.models import dagrun
from airflow.models.asset import AssetEvent
from airflow.utils.session import create_session


def sent_by(*runs):
    """The events that the runs sent, oldest first, as {id: extra}."""
    with create_session() as session:
        events = session.query(AssetEvent).order_by(AssetEvent.id)
        senders = {(run.dag_id, run.run_id) for run in runs}
        return {event.id: event.extra for event in events if (event.source_dag_id, event.source_run_id) in senders}


def run_on(site, dag, events, **options):
    create = dagrun.get_or_create_dagrun

    def create_with_events(*, session, **arguments):
        run = create(session=session, **arguments)
        run.consumed_asset_events.extend(session.get(AssetEvent, event) for event in events)
        session.commit()
        return run

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dagrun, "get_or_create_dagrun", create_with_events)
        return site.run(dag, **options)
