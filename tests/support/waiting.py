"""Requests that wait, and a clock that moves for them."""

from airflow_provider_dgs.erasure import requesting
from airflow_provider_dgs.model.requests import Terms
from tests.support import purging

END_WAITS = "UPDATE dgs_requests SET waits_until = at WHERE waits_until IS NOT NULL"


def wait_for(rig, subjects, *, wait="3d", reference=None, due=None, **options):
    return requesting.make(rig.work("erase"), subjects, Terms.of(reference, None, None, due, wait), "alex", **options)


def maintain(rig):
    """The steps of the maintenance DAG, in its order."""
    requesting.begin_ready(rig.work("get_revoked"))
    assert purging.maintain(rig) == []
    rig.delete()
    rig.prune()


def end_waits(rig):
    rig.sql(END_WAITS)
    maintain(rig)
