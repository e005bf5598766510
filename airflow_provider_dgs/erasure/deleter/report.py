"""Say what a deleter did, and fail its task if a copy could not go."""

from __future__ import annotations

from typing import Any

from airflow_provider_dgs.erasure.deleter.clearing import Clearing
from airflow_provider_dgs.model.accounts import Account, Dataset
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.id_sets import some_of


def account_for(account: Account, clearings: list[Clearing], items_deleted: int) -> None:
    gone = {each.resource: each.tally.removed + each.tally.blanked for each in clearings}
    account.deletions = [Dataset(resource.location, resource.conn_id, count) for resource, count in gone.items()]
    account.add({"removed": sum(gone.values()), "deleted": items_deleted})


def report_held(log: Any, clearings: list[Clearing]) -> None:
    for each in (each for each in clearings if each.tally.held):
        log.info(
            f"{each.resource.location}: {each.tally.held:,} copies stay because of a legal hold. They go after its "
            "release; see `dgs holds list`."
        )


def report(log: Any, clearings: list[Clearing], items_deleted: int, staging_failures: list[str]) -> None:
    report_held(log, clearings)
    problems = list(dict.fromkeys(staging_failures))
    for each in clearings:
        where, tally = each.resource.location, each.tally
        if tally.waiting:
            log.warning(f"{where}: {tally.waiting:,} copies wait for an unfinished write. A later run takes them.")
        if tally.doubtful:
            log.warning(
                f"{where}: {tally.doubtful:,} rows were not deleted, because they may be someone else's. Their "
                "requests stay open. Look at them with `dgs recheck --show-keys`, which says how to decide."
            )
        if tally.absent:
            log.warning(
                f"{where}: {tally.absent:,} rows were not there to be deleted, which their certificates say. If they "
                "were moved, as by renaming the table or changing their keys, remove them where they are now."
            )
        if tally.lost:
            log.warning(
                f"{where}: {tally.lost:,} deleted rows may have had the data of live items too, as when a service "
                "merges records. Their copies are recorded as lost. Run the writer again to restore them."
            )
        problems += [
            f"{where}: {len(ids):,} blocked (item {some_of(ids)}): {reason}" for reason, ids in each.failures.items()
        ]
    counts = {name: sum(getattr(each.tally, name) for each in clearings) for name in ("copies", "removed", "blanked")}
    log.info(
        "Deleting done: {copies:,} copies in, {removed:,} deleted, {blanked:,} blanked; ".format(**counts)
        + f"{items_deleted:,} items are now DELETED."
    )
    if problems:
        raise RetryableError(
            "Some copies could not be deleted. Their items stay REVOKED, and the next run tries again.\n"
            + "\n".join(problems)
        )
