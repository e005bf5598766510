"""``dgs purge``: manage the purger's registered targets and its backups."""

from __future__ import annotations

from airflow_provider_dgs.cli.command import (
    PREVIEW,
    CommandGroup,
    Commands,
    Json,
    LedgerCommand,
    optional,
    reason_flag,
    required,
    several,
    switch,
)
from airflow_provider_dgs.cli.output import print_table, printable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.text import check_reason, counted
from airflow_provider_dgs.model.times import stamp

_BACKUPS = several("backups", "ID", "the backups' ids in `dgs purge backups`")


def _found_by(target: Json) -> str:
    ways = [f"{kind}={name}" for kind, fields in target["subjects"].items() for name in fields]
    own = {name for fields in target["subjects"].values() for name in fields}
    ways += [f"by {columns}" for columns in target["references"] if columns not in own]
    return ", ".join(ways) + ("" if target["on_revoke"] == "delete" else f" ({target['on_revoke']})")


class ListTargets(LedgerCommand):
    """List the registered purge targets, the requests that they owe, and their retention periods."""

    name = "targets"

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.purge.retention import described

        with self.access.ledger.reading() as ledger:
            unlifted = ledger.requests.unlifted()
            listed = [
                {
                    "id": each.id,
                    "target": str(each.location),
                    "server": each.location.server,
                    "subjects": each.spec["subjects"],
                    "references": [",".join(one.columns) for one in each.ties.references],
                    "on_revoke": "blank" if "blank" in each.spec else "keep" if "is_kept" in each.spec else "delete",
                    "gap": each.spec.get("gap"),
                    "dag_id": each.dag_id,
                    "registered_at": stamp(each.registered_at or 0),
                    "custom_policies": each.spec["custom"],
                    "searched_at": each.searched_at and stamp(each.searched_at),
                    "search_failure": each.search_failure,
                    **ledger.purges.tally(each.id, unlifted),
                }
                for each in ledger.purges.registered()
            ]
            retention = [described(ledger, each) for each in ledger.retentions.in_force()]
        return {"targets": listed, "retention": retention}

    def show(self, result: Json) -> None:
        if result["targets"] or not result["retention"]:
            self._show_targets(result)
        if result["retention"]:
            print("\nRetention:" if result["targets"] else "Retention:")
            self._show_retention(result["retention"])

    def _show_retention(self, entries: list[Json]) -> None:
        counts = {
            "rows_removed": "Removed",
            "rows_blanked": "Blanked",
            "rows_held": "Held",
            "rows_without_time": "No time",
        }
        rows = [
            [
                *(each[name] for name in ("id", "target", "expiry_field")),
                (each["period"] or "NO PERIOD") + (" (product)" if each["period_from"] == "product" else ""),
                each["dag_id"],
                *(each[name] for name in counts),
                each["state"].replace("_", " "),
                each["swept_at"] or "",
            ]
            for each in entries
        ]
        print_table(["Id", "Target", "Field", "Kept for", "DAG", *counts.values(), "State", "Last sweep"], rows)
        for each in (each for each in entries if each["detail"]):
            print(f"\nTarget {each['id']}: {printable(each['detail'])}")

    def _show_targets(self, result: Json) -> None:
        rows = [
            [
                str(each["id"]),
                each["target"],
                _found_by(each),
                each["dag_id"] or "",
                "its DAG only" if each["custom_policies"] else "maintenance",
                *(each[count] for count in ("served", "owed", "held", "rows_removed", "rows_late")),
                "FAILED" if each["search_failure"] else each["searched_at"] or "not yet",
            ]
            for each in result["targets"]
        ]
        if not rows:
            print("No purge target is registered. A purge job that has no id table registers its targets when it runs.")
            return
        counts = ["Served", "Owed", "Held", "Rows removed", "Late rows"]
        print_table(["Id", "Target", "Identifiers", "DAG", "Purged by", *counts, "Searched for everyone"], rows)
        for each in result["targets"]:
            if each["gap"]:
                print(f"\nTarget {each['id']} may have rows that cannot be found: {printable(each['gap'])}.")
            for failure in filter(None, dict.fromkeys([*each["failures"], each["search_failure"]])):
                print(f"\nTarget {each['id']} failed: {printable(failure)}")


class UnregisterTarget(LedgerCommand):
    """Stop purging a target, and end its retention period.

    The requests that it has not served get an exception on their certificates.
    """

    name = "unregister"
    target = required("target", "ID", "the target's id in `dgs purge targets`")
    reason = reason_flag("why the target is no longer purged")
    whole_dag = switch("--whole-dag", "also unregister all other targets that its DAG has registered")

    def run(self) -> Json:
        check_reason(self.reason)
        with self.access.ledger.updating() as ledger:
            registered = ledger.purges.registered()
            # A target of an id table is not registered, but maintenance waits for its old versions.
            registered += [each for each in map(ledger.purges.by_id, ledger.purge_versions.marks()) if each.spec["ids"]]
            target = next((each for each in registered if str(each.id) == self.target), None)
            retentions = ledger.retentions.in_force()
            if (named := target or next((each for each in retentions if each.name == self.target), None)) is None:
                raise InvalidError("No registered target has that id. Nothing was changed. See `dgs purge targets`.")
            dag_id = named.dag_id if self.whole_dag else None
            leaving = [each for each in registered if each is target or (dag_id and each.dag_id == dag_id)]
            ending = [each for each in retentions if each.location == named.location or each.dag_id == dag_id]
            unserved = max((ledger.purges.unregister(each, self.user, self.reason) for each in leaving), default=0)
            for each in ending:
                ledger.retentions.end(each, self.user, self.reason)
        found: Json = {"target": str(named.location), "dag_id": named.dag_id, "unserved_requests": unserved}
        places = dict.fromkeys([*(each.location for each in leaving), *(each.location for each in ending)])
        found |= {"only_retention": True} if not leaving else {}
        return found | ({"others": [str(at) for at in places if at != named.location]} if self.whole_dag else {})

    def show(self, result: Json) -> None:
        for name in (result["target"], *result.get("others", ())):
            fate = "no longer has a retention period" if result.get("only_retention") else "is no longer a purge target"
            print(f"{printable(name)} {fate}.")
        if result["unserved_requests"]:
            print(f"It leaves {counted(result['unserved_requests'], 'request')} unserved, which certificates will say.")
        if result["dag_id"]:
            print(f"Take it off the targets of the DAG {result['dag_id']!r}, whose next run would register it again.")


class ListBackups(LedgerCommand):
    """List the backups that purges made."""

    name = "backups"

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.purge import backups

        with self.access.ledger.reading() as ledger:
            targets = {each.id: each for each in ledger.purges.every()}
            listed = [
                {
                    "id": each.id,
                    "target": str(targets[each.target].location),
                    "location": str(backups.location_of(targets[each.target], each)),
                    "made_at": stamp(each.at),
                    "expires_at": stamp(each.expires_at),
                    "holds": sorted(backups.holds_on(ledger, each)),
                }
                for each in ledger.purges.backups()
            ]
        return {"backups": listed}

    def show(self, result: Json) -> None:
        rows = [
            [str(b["id"]), b["target"], b["made_at"], b["expires_at"], ", ".join(map(str, b["holds"])), b["location"]]
            for b in result["backups"]
        ]
        headers = ["Id", "Target", "Made", "Kept until", "Holds", "Backup"]
        print_table(headers, rows, if_empty="There are no purge backups.")


class RestoreBackups(LedgerCommand):
    """Bring back from backups the rows of people who are no longer to be purged."""

    name = "restore"
    backups = _BACKUPS
    unlisted = switch("--unlisted", "also bring back the rows of ids that have left the id table")
    preview = PREVIEW

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.purge import backups
        from airflow_provider_dgs.erasure.purge.backups import restore

        work = self.workspace("dgs purge")
        chosen = backups.numbered(work, self.backups)
        restored = restore(work, chosen, self.user, preview=self.preview, unlisted=self.unlisted)
        return {"preview": self.preview, "backups": restored}

    def show(self, result: Json) -> None:
        rows = [
            [
                str(each["backup"]),
                each["target"],
                counted(each["rows"], "row") if "rows" in each else counted(each["files"], "file"),
                each["still_erased"],
            ]
            for each in result["backups"]
        ]
        print_table(["Backup", "Target", "Restored", "Rows that stay purged"], rows)
        if any(each["still_erased"] for each in result["backups"]):
            print(
                "\nTo bring those back too, lift their request or take their ids out of the id table, "
                "and restore again."
            )
        if result["preview"]:
            print("Preview: nothing was changed.")


class DiscardBackups(LedgerCommand):
    """Remove purge backups before their time is up."""

    name = "discard"
    backups = _BACKUPS
    gone = optional("--gone", "REASON", "for a backup that cannot be reached: how you know that it was destroyed")

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.purge import backups

        work = self.workspace("dgs purge")
        result: dict[str, list[int]] = {"removed": [], "forgotten": []}
        for backup in backups.numbered(work, self.backups):
            is_verified = backups.remove(work, backup, self.user, self.gone)
            result["removed" if is_verified else "forgotten"].append(backup.id)
        return result

    def show(self, result: Json) -> None:
        print(f"Removed {counted(len(result['removed']), 'backup')}.")
        if result["forgotten"]:
            print(f"Forgot {len(result['forgotten']):,} that could not be reached. That rests on your word.")


class ListPurgeChanges(LedgerCommand):
    """List who registered or unregistered purge targets, and who restored backups."""

    name = "history"

    def run(self) -> Json:
        from airflow_provider_dgs.ledger.purges import PURGE_CHANGES

        return self.changes(PURGE_CHANGES)

    def show(self, result: Json) -> None:
        rows = [
            [c["at"], c["who"], c["action"], c["target"], c["detail"].get("reason") or ""] for c in result["changes"]
        ]
        print_table(
            ["Time", "Who", "Action", "Target", "Reason"], rows, if_empty="No purge target has been registered."
        )


COMMANDS: Commands = [
    CommandGroup(
        "purge",
        "Manage the purger's registered targets and its backups.\n\nSee docs/guides/purge.md.",
        [ListTargets, UnregisterTarget, ListBackups, RestoreBackups, DiscardBackups, ListPurgeChanges],
    )
]
