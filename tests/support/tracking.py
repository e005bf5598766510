"""Run some SQL or a function as `track()` runs an operator, without Airflow."""

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.model.tracking import Tracking
from airflow_provider_dgs.pipeline.track.session import TrackedTry
from tests.support.layout import all_copies, item_ids

A, B = SqlTable("warehouse", "a"), SqlTable("warehouse", "b", key=["id"])
COPY = "INSERT INTO b SELECT id, email FROM a"
COPY_NEW = f"{COPY} WHERE id NOT IN (SELECT id FROM b)"
REBUILD = ["DELETE FROM b", COPY]


def load_people(rig):
    rig.shop.run(
        "CREATE TABLE people (id integer PRIMARY KEY, email varchar(40))",
        "INSERT INTO people VALUES (1, 'ada'), (2, 'kit'), (3, 'sam')",
    )
    rig.warehouse.run("CREATE TABLE b (id bigint, email varchar(40))")
    reload(rig)
    return rig


def reload(rig, target="a"):
    """Load the people again, as new items. Returns their ids."""
    handle = rig.read("people", subjects={"login": "email"})
    rig.write(handle, target, mode="replace")
    rig.people = rig.ids(handle)
    return rig.people


def begin(rig, reads=A, writes=B, on=None, *, overwrites=None, other_contexts=None, task="copy", sql=None, **who):
    """Left at that, it is a task that was killed."""
    return TrackedTry(rig.work(task, **who), Tracking.of(reads, writes, on, overwrites, other_contexts), sql)


def tracked(rig, work, *arguments, **options):
    """`work` is a function, or SQL for the warehouse."""
    session = begin(rig, *arguments, **{"sql": None if callable(work) else work, **options})
    try:
        with session.running():
            work() if callable(work) else rig.warehouse.run(*([work] if isinstance(work, str) else work))
    except Exception:
        session.failed(interrupted=False)
        raise
    session.succeeded()


def lapse(rig):
    rig.sql("UPDATE dgs_runs SET lease_until = 0")


def open_runs(rig):
    return rig.core.overview.summary(None)["tracked_runs"]


def items_in(rig, name="b"):
    """By place, the item that the ledger has there."""
    found = [(copy.place, copy.item) for copy in all_copies(rig, name)]
    assert len(dict(found)) == len(found)
    return dict(found)


def active_items(rig):
    rig.expire_staging()
    rig.prune()
    rig.prune()
    return len(item_ids(rig))
