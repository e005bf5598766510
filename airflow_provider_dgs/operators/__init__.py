"""The operators. Each only translates to Airflow: the code that does the work is imported when a task runs."""

from airflow_provider_dgs.operators.erasure import (
    DgsDeleterOperator,
    DgsEraseOperator,
    DgsGetRevokedItemsOperator,
    DgsPruneOperator,
    DgsStatusUpdaterOperator,
)
from airflow_provider_dgs.operators.governance import (
    DgsAccessOperator,
    DgsCatalogOperator,
    DgsDetectOperator,
    DgsQualityOperator,
)
from airflow_provider_dgs.operators.notices import DgsAnnounceOperator, DgsNotifyOperator
from airflow_provider_dgs.operators.pipeline import (
    DgsFilterOperator,
    DgsReaderOperator,
    DgsTransformOperator,
    DgsWriterOperator,
)
from airflow_provider_dgs.operators.purge import DgsPurgeOperator
from airflow_provider_dgs.operators.receiver import DgsReceiverOperator

__all__ = [
    "DgsAccessOperator",
    "DgsAnnounceOperator",
    "DgsCatalogOperator",
    "DgsDeleterOperator",
    "DgsDetectOperator",
    "DgsEraseOperator",
    "DgsFilterOperator",
    "DgsGetRevokedItemsOperator",
    "DgsNotifyOperator",
    "DgsPruneOperator",
    "DgsPurgeOperator",
    "DgsQualityOperator",
    "DgsReaderOperator",
    "DgsReceiverOperator",
    "DgsStatusUpdaterOperator",
    "DgsTransformOperator",
    "DgsWriterOperator",
]
