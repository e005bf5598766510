"""``dgs recheck``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli import opening
from airflow_provider_dgs.cli.output import print_table, printable
from airflow_provider_dgs.erasure.recheck.run import recheck
from airflow_provider_dgs.erasure.recheck.search import Decision
from airflow_provider_dgs.hooks.base import who
from airflow_provider_dgs.ledger import doubts
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import item_ids
from airflow_provider_dgs.model.wording import counted
from airflow_provider_dgs.ownership.recognition import DIFFERS, MAYBE_HELD, TAKEN

_SHOWN = 20
_WHY = {
    DIFFERS: "its key was erased, but it is not known to be the erased row",
    TAKEN: "it may be the erased row, but a live item has its key",
    MAYBE_HELD: "it is a revoked row, but a legal hold may be meant to cover it",
    doubts.CHANGED: "the row at its key is not as it was written, and may be someone else's",
    doubts.CONTESTED: "a writer stopped at its key, and the row may be a live item's",
    doubts.INHERITED: "it was made from a row that may have been someone else's",
}


def run(arguments: Namespace) -> dict[str, Any]:
    if arguments.doubtful and arguments.reason is None:
        raise InvalidError("--doubtful needs --reason, which says how you know. Nothing was changed.")
    if not arguments.doubtful and (arguments.item or arguments.reason is not None):
        raise InvalidError("--item and --reason go with --doubtful delete or --doubtful keep. Nothing was changed.")
    items = frozenset(item_ids(arguments.item or ()))
    return recheck(
        opening.workspace(arguments, "dgs recheck"),
        who(),
        only=arguments.resource or (),
        decision=Decision(arguments.doubtful, arguments.reason, items) if arguments.doubtful else None,
        preview=arguments.preview,
        keys=arguments.show_keys,
    )


def show(result: dict[str, Any]) -> None:
    if result["resources"]:
        fields = ("resource", "state", "rows", "found", "removed", "held", "doubtful")
        rows = [[str(each["id"]), *(each[name] for name in fields)] for each in result["resources"]]
        print_table(["Id", "Resource", "State", "Rows", "Came back", "Removed", "Held", "Doubtful"], rows)
    else:
        print("No erased rows were removed from a tracked table or file, so there are none to look for.")
    if result["purge_targets"]:
        print()
        rows = [
            [each[name] for name in ("target", "state", "rows", "spared", "detail")] for each in result["purge_targets"]
        ]
        print_table(["Purge target", "State", "Came back", "Held", "Detail"], rows)
    for each in result["resources"]:
        _show_details(each)
    if result["deletion_error"]:
        print("\n" + "\n".join(map(printable, result["deletion_error"].splitlines())))
    if services := result["services_not_covered"]:
        print(f"\nNot covered, since a service cannot be searched: {printable(', '.join(services))}.")
    print(f"\n{' '.join(_conclusion(result))}")


def _show_details(resource: dict[str, Any]) -> None:
    name = printable(resource["resource"])
    if resource["error"]:
        print(f"\n{name} was not checked in full. {printable(resource['error'])}")
    if resource["under_other_keys"]:
        print(f"\nNot covered: {counted(resource['under_other_keys'], 'row')} left {name} when it had another key.")
    if resource["taken_over"]:
        keys = counted(resource["taken_over"], "erased key")
        print(f"\nLive items now have {keys} of {name}. A restore may have undone their rows: run their writers again.")
    if listed := resource["doubtful_rows"]:
        print(f"\nDoubtful in {name}:")
        with_keys = "key" in listed[0]
        rows = [
            [str(each["item"]), *([_key(each["key"])] if with_keys else []), _WHY[each["why"]]]
            for each in (listed if with_keys else listed[:_SHOWN])
        ]
        print_table(["Erased item", *(["Key"] if with_keys else []), "Why"], rows)
        if more := resource["doubtful"] - len(rows):
            print(f"  and {more:,} more")


def _key(key: dict[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in key.items())


def _conclusion(result: dict[str, Any]) -> list[str]:
    targets, said = result["purge_targets"], []
    purged = sum(each["rows"] for each in targets)
    if result["preview"]:
        due = result["found"] - result["held"] + purged
        said.append(f"Preview: {counted(due, 'row')} would be removed. Nothing was changed.")
    elif result["removed"] or purged:
        said.append(f"Removed {counted(result['removed'] + purged, 'row')}, and read that back.")
    if held := result["held"] + sum(each["spared"] for each in targets):
        said.append(f"Legal holds keep {counted(held, 'row')}.")
    if result["remaining"]:
        said.append(f"Still to be deleted: {counted(result['remaining'], 'row')}. Maintenance keeps trying.")
    if result["kept"]:
        said.append(f"Kept on your word: {counted(result['kept'], 'row')}.")
    unchecked = [each for each in (*result["resources"], *targets) if each["state"] in ("failed", "skipped")]
    if unchecked:
        said.append(f"{counted(len(unchecked), 'resource')} could not be checked, and may hold erased rows.")
    if result["doubtful"]:
        first = "Run this without --preview, look" if result["preview"] else "Look"
        said.append(
            f"Left in doubt: {counted(result['doubtful'], 'row')}.\n{first} with --show-keys, then decide with "
            "--doubtful delete or --doubtful keep, and a --reason. To delete a live item's row, give --item too."
        )
    return said or ["Nothing that was checked has come back."]
