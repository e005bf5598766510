"""Short ways to stage, write and revoke rows, for tests of targets."""

import pytest

from airflow_provider_dgs import SqlTable, Status
from airflow_provider_dgs.ledger.registration import NewItems
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.records.tables import from_rows
from tests.support.layout import all_copies


def table(name="t", conn_id="warehouse", **options):
    return SqlTable(conn_id, name, **({} if "dgs_id_column" in options else {"key": ["id"]}) | options)


def stage(rig, *chunks, context="crm"):
    """A batch with one chunk for each list of dicts."""
    work = rig.work("stage", context=context)
    with work.staging.new_batches(work.actor) as (batch,):
        for rows in filter(None, chunks):
            ids = work.ledger.items.take_ids(len(rows))
            batch.accept(
                batch.register(ids, from_rows(rows, {}), NewItems(Parents.same((), len(rows)), spendable=True))
            )
        return batch.complete(context).model_dump()


def put(rig, rows, target="t", **options):
    """Stage and write some dicts. Returns their ids."""
    handle = stage(rig, rows, context=options.get("context", "crm"))
    rig.write(handle, target, **options)
    return rig.ids(handle)


def named(*keys, name="x"):
    return [{"id": key, "name": name} for key in keys]


def revoke(rig, *ids):
    rig.ledger().set_status(ids, Status.REVOKED)


def remove(rig, *ids):
    """Revoke and delete, which must end in DELETED."""
    revoke(rig, *ids)
    report = rig.delete()
    assert statuses(rig, *ids) == ["DELETED"] * len(ids)
    return report


def fail_to_remove(rig, *ids, match):
    """Revoke and delete, which must fail. Returns the error."""
    revoke(rig, *ids)
    with pytest.raises(RetryableError, match=match) as caught:
        rig.delete()
    return caught.value


def statuses(rig, *ids):
    found = rig.ledger().statuses(ids)
    return [str(found[item]) for item in ids]


def recorded(rig):
    """The keys of all copies in the ledger."""
    return sorted(copy.place for copy in all_copies(rig))


def trigger(database, event, on, **bodies):
    """A BEFORE trigger for each row, with a body for each kind of database."""
    body, head = bodies[database.kind], f"CREATE TRIGGER {on}_{event} BEFORE {event} ON {on} FOR EACH ROW"
    if database.kind == "postgresql":
        function = f"CREATE FUNCTION {on}_{event}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {body}; END $$"
        database.run(function, f"{head} EXECUTE FUNCTION {on}_{event}()")
    else:
        database.run(f"{head} BEGIN {body}; END")
