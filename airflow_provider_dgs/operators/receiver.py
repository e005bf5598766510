"""``DgsReceiverOperator``."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from airflow.sdk import Asset, AssetAlias
from airflow.sdk.exceptions import AirflowSkipException

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators import asset_events
from airflow_provider_dgs.operators.base import DgsOperator, flag

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.components.workspace import Workspace


class DgsReceiverOperator(DgsOperator):
    """Take the batches in the Asset events that started this run, and return a list of handles, oldest first.

    Those of another custodian are registered again. In a run that no such event started, the task is skipped.

    :param asset: Take only this asset's events. By default, those of all.
    :param latest_only: Of the events that queued up, take only those of each sending task's latest run. (templated)
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "latest_only")
    _makes_batches = True

    def __init__(
        self, *, asset: Asset | AssetAlias | None = None, latest_only: bool | str = False, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        if asset is not None and not isinstance(asset, (Asset, AssetAlias)):
            raise InvalidError(f"asset must be an Asset or an AssetAlias, not a {type(asset).__name__}.")
        self.asset = asset
        self.latest_only = latest_only

    def execute(self, context: Context) -> Any:
        if not asset_events.triggering(context, self.asset):
            # Given an empty batch instead, a writer with mode="replace" would empty its target.
            raise AirflowSkipException("No event of the asset started this run, so there is nothing to receive.")
        return super().execute(context)

    def _run(self, work: Workspace, context: Context) -> Any:
        events = asset_events.triggering(context, self.asset)
        carrying = [event for event in events if asset_events.KEY in event.extra]
        if not carrying:
            raise InvalidError(
                "None of the Asset events that started this run carries a batch. Put the asset in the outlets of the "
                "reader, transform or filter whose items are to be handed over."
            )
        if len(carrying) < len(events):
            self.log.warning(f"{len(events) - len(carrying):,} of the {len(events):,} events carry no batch.")
        taken = asset_events.latest(carrying) if flag("latest_only", self.latest_only) else carrying
        batches = work.open([event.extra[asset_events.KEY] for event in taken])
        count = sum(batch.handle.count for batch in batches)
        self.log.info(f"Took {count:,} items from {len(taken):,} of {len(carrying):,} events.")
        return [batch.handle.model_dump() for batch in batches]
