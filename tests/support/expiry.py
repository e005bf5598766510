"""Purge targets with a retention period, on a rig."""

from datetime import datetime, timedelta, timezone

from airflow_provider_dgs import PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.certificates import issuing
from airflow_provider_dgs.erasure.purge import jobs

MONTH = timedelta(days=30)
OLD, NEW = "2001-02-03", "2999-02-03"


def ago(**length):
    return datetime.now(timezone.utc).replace(microsecond=0) - timedelta(**length)


def expiring(resource, **options):
    """A target whose rows go a month after their `at`. `resource` may be the name of a table in the shop."""
    resource = SqlTable("shop", resource) if isinstance(resource, str) else resource
    return PurgeTarget(resource, **{"expires_in": MONTH, "expiry_field": "at", **options})


def sweep_due(rig):
    """The part of maintenance that removes expired rows."""
    jobs.expire_due(rig.work("prune"), None)


def let_days_pass(rig, days=1):
    """As if all that the ledger has of retention had happened so much earlier."""
    rig.sql("UPDATE dgs_sweeps SET at = at - :by", by=days * 86_400)
    sql = "UPDATE dgs_retentions SET registered_at = registered_at - :by, changed_at = changed_at - :by"
    rig.sql(sql, by=days * 86_400)


def period(rig, since=None, until=None):
    return issuing.of_period(rig.core, "crm", since, until, "expiry")
