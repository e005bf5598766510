"""An Airflow listener that hands a review's answer to the next try, when the scheduler fails the answered one.

A prompt answer queues the task again before the scheduler has heard that the process which asked has ended. The
scheduler takes that end for the death of the new process, fails the try, and forgets what it was to resume with. A
task cannot read the answer from Airflow, so it is put back here, in the scheduler's own transaction.
"""

from __future__ import annotations

from typing import Any

from pluggy import HookimplMarker


@HookimplMarker("airflow")  # importing Airflow's own would load its core into every task
def on_task_instance_failed(task_instance: Any) -> None:
    ti = task_instance
    if ti.task_id != "product.review" or getattr(ti, "operator", None) != "Review" or ti.state != "up_for_retry":
        return
    from airflow.models.hitl import HITLDetail
    from airflow.sdk.serde import serialize
    from sqlalchemy.orm import object_session

    # Only clearing raises max_tries. After that, the answer may be about other values or another product.
    if (session := object_session(ti)) is None or ti.task is None or ti.max_tries != ti.task.retries:
        return
    session.flush()  # the next try may have a new id, which the answer then follows
    if (asked := session.get(HITLDetail, ti.id)) and asked.response_received:
        ti.next_method, ti.next_kwargs = "execute_complete", serialize({"event": asked.as_resume_event_payload()})
