"""Short ways to place and release legal holds."""

from airflow_provider_dgs.erasure import holds
from airflow_provider_dgs.model.id_sets import IdSet


def place(rig, *items, resources=(), **subjects):
    """Returns the hold's id."""
    what = {"items": items, "resources": resources, "subjects": subjects}
    return holds.place(rig.work("hold"), who="counsel", reason="a dispute", **what).id


def release(rig, hold):
    return holds.release(rig.work("hold"), hold, who="counsel", reason="settled")


def ask(rig, question, *arguments, **options):
    return getattr(rig.core.holds, question)(*arguments, **options)


def held(rig, *ids):
    """Those of the items that a hold keeps, in order."""
    return sorted(ask(rig, "of_items", IdSet(ids)))


def maintain(rig):
    """All that maintenance would do after the staging hours and the prune delay. Returns the deleter's result."""
    result = rig.delete()
    rig.expire_staging()
    rig.prune()
    rig.prune()
    return result
