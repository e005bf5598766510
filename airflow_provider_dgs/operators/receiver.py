"""The operator that takes over batches from the Asset events that started a run."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from airflow.sdk import Asset, AssetAlias
from airflow.sdk.exceptions import AirflowSkipException

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.handles import parse_handles
from airflow_provider_dgs.model.items import task_in_words
from airflow_provider_dgs.operators.base import HANDLES_KEY, DgsOperator, flag

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.runtime.workspace import Workspace

_NAMED = 10


class DgsReceiverOperator(DgsOperator):
    """Take over the batches that other DAGs have sent in the Asset events that started this run.

    Another custodian's items are registered again, as RECEIVED. In a run that no such event started, the task is
    skipped. See docs/guides/custodians.md.

    :param asset: Take only the events of this ``Asset`` or ``AssetAlias``. By default, all events that started the run.
    :param latest_only: Of the events that queued up, take only those of each sending task's latest run. (templated)
    :param skip_expired: Leave out the batches that have expired from staging, instead of failing. If all have, the task
        is skipped. (templated)
    :return: A list of handles, oldest first.
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "latest_only", "skip_expired")
    _makes_batches = True

    def __init__(
        self,
        *,
        asset: Asset | AssetAlias | None = None,
        latest_only: bool | str = False,
        skip_expired: bool | str = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if asset is not None and not isinstance(asset, (Asset, AssetAlias)):
            raise InvalidError(f"asset must be an Asset or an AssetAlias, not a {type(asset).__name__}.")
        self.asset = asset
        self.latest_only = latest_only
        self.skip_expired = skip_expired

    def execute(self, context: Context) -> Any:
        if not _triggering(context, self.asset):
            # Given an empty batch instead, a writer with mode="replace" would empty its target.
            raise AirflowSkipException("No event of the asset started this run, so there is nothing to receive.")
        return super().execute(context)

    def _run(self, work: Workspace, context: Context) -> Any:
        events = _triggering(context, self.asset)
        carrying = [event for event in events if HANDLES_KEY in event.extra]
        if not carrying:
            raise InvalidError(
                "None of the Asset events that started this run carries a batch. Put the asset in the outlets of the "
                "reader, transform or filter whose items are to be handed over."
            )
        if len(carrying) < len(events):
            self.log.warning(f"{len(events) - len(carrying):,} of the {len(events):,} events carry no batch.")
        taken = _latest(carrying) if flag("latest_only", self.latest_only) else carrying
        taken = self._unexpired(work, taken)
        batches = work.open([event.extra[HANDLES_KEY] for event in taken])
        count = sum(batch.handle.count for batch in batches)
        self.log.info(f"Took {count:,} items from {len(taken):,} of {len(carrying):,} events.")
        return [batch.handle.model_dump() for batch in batches]

    def _unexpired(self, work: Workspace, events: list[Any]) -> list[Any]:
        """Leave out the runs with an expired batch, each whole, since some of its shards would pass for all."""
        skips = flag("skip_expired", self.skip_expired)
        expired = {
            _origin(event): None
            for event in events
            if any(map(work.staging.has_expired, parse_handles(event.extra[HANDLES_KEY])))
        }
        if not expired:
            return events
        rest = [event for event in events if _origin(event) not in expired]
        problem = (
            f"The batch from {'; '.join(list(expired)[:_NAMED])} has expired from staging ([dgs] staging_hours). "
            f"That concerns {len(events) - len(rest):,} of {len(events):,} events. Clear a task to have it send again."
        )
        if not skips:
            raise InvalidError(f"{problem} To take the others without them, set skip_expired=True.")
        self.log.warning(problem)
        if not rest:
            raise AirflowSkipException
        return rest


def _triggering(context: Context, asset: Asset | AssetAlias | None) -> list[Any]:
    """The events that started this run, oldest first."""
    events = context["triggering_asset_events"]
    # An event that came through an alias is listed under its asset as well.
    keys = [key for key in events if isinstance(key, Asset)] if asset is None else [asset]
    return sorted((event for key in keys for event in events[key]), key=lambda event: event.timestamp)


def _origin(event: Any) -> str:
    """Name the task and the run that sent an event."""
    return task_in_words(event.source_dag_id, event.source_task_id, event.source_run_id)


def _latest(events: Sequence[Any]) -> list[Any]:
    """Keep the events of each sending task's latest run: one, or one for each of its mapped instances."""

    def sender(event: Any) -> tuple[str, ...]:
        return event.asset.name, event.source_dag_id, event.source_task_id

    runs = {sender(event): event.source_run_id for event in events}
    current = (event for event in events if event.source_run_id == runs[sender(event)])
    return list({(sender(event), event.source_map_index): event for event in current}.values())
