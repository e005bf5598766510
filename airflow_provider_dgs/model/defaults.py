"""Defaults that more than one layer needs."""

CONN_ID = "dgs_default"
CUSTODIAN = "airflow"
CHUNK_SIZE = 50_000
#: How many rows are fetched at once where a whole resource is gone through.
SCAN_ROWS = 20_000
#: How many records or keys one call of a writing or deleting function gets.
CALL_SIZE = 100
STAGING_HOURS = 72
LEASE_MINUTES = 15
INSPECT_GIGABYTES = 10
RECHECK_HOURS = 24
PRUNE_DELAY = 30.0
#: For how many seconds rows that were deleted at their source are remembered.
DELETED_ROWS_KEPT = 90 * 86_400
#: How many items a trace follows in each direction.
TRACE_LIMIT = 200
#: The digest of a row that was not seen, or that cannot be told from another with its key.
NO_DIGEST = 0
#: The last step of the addresses of our tabs in Airflow's UI.
DAG_TAB, TASK_TAB = "dgs-dag", "dgs-task"
#: How many rows of a large table detection reads, and for how long it reads anything.
DETECTION_ROWS, DETECTION_SECONDS = 200_000, 300
#: The Airflow tag by which the pages find the products DAG, whatever its id is.
PRODUCTS_TAG = "data products"
