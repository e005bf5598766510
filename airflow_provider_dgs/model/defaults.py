"""Defaults that more than one layer needs."""

CONN_ID = "dgs_default"
CUSTODIAN = "airflow"
CHUNK_SIZE = 20_000
STAGING_HOURS = 72
LEASE_MINUTES = 15
PRUNE_DELAY = 30.0
