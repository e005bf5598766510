"""``dgs resources`` and ``dgs recheck``: deal with resources that moved, were destroyed or were restored."""

from __future__ import annotations

from airflow_provider_dgs.cli.command import (
    PREVIEW,
    SHOW_KEYS,
    CommandGroup,
    Commands,
    Json,
    LedgerCommand,
    optional,
    reason_flag,
    repeatable,
    required,
    several,
    switch,
)
from airflow_provider_dgs.cli.output import print_table, printable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.text import counted

_REASON = reason_flag("how you know that this is so")
_DOUBTS_SHOWN = 20


class ListResources(LedgerCommand):
    """List the resources that have tracked copies, with their ids."""

    name = "list"

    def run(self) -> Json:
        with self.access.ledger.reading() as ledger:
            listed = [
                {
                    "id": each.id,
                    "location": str(each.location),
                    "server": each.location.server,
                    "conn_id": each.conn_id or "",
                    "key": list(each.key),
                    "copies": ledger.copies.count_in(each.id),
                }
                for each in ledger.copies.resources()
            ]
        return {"resources": listed}

    def show(self, result: Json) -> None:
        rows = [
            [str(each["id"]), each["location"], each["server"], each["conn_id"], ", ".join(each["key"]), each["copies"]]
            for each in result["resources"]
        ]
        headers = ["Id", "Resource", "Server", "Connection", "Key", "Copies"]
        print_table(headers, rows, if_empty="No resource has tracked copies.")


class RebindResources(LedgerCommand):
    """Say that resources are now at another place, or behind another connection."""

    name = "rebind"
    resources = several("resources", "ID", "the resources' ids in `dgs resources list`", or_none=True)
    all_of = optional("--all-of", "CONN", "instead of ids, every resource that was written through this connection")
    to_conn = optional("--to-conn", "CONN", "the connection that leads there now (default: the same one)")
    to = optional("--to", "NAME", "one table's new name, or the new URL of a file or folder")
    reason = _REASON
    preview = PREVIEW

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.rebind import rebind

        work = self.workspace("dgs resources")
        where = {"all_of": self.all_of, "conn_id": self.to_conn, "to": self.to}
        moves = rebind(work, self.resources, self.user, self.reason, preview=self.preview, **where)
        return {"preview": self.preview, "resources": moves}

    def show(self, result: Json) -> None:
        for move in result["resources"]:
            number = move.get("new_resource", move["resource"])
            print(f"Resource {move['resource']}" + (f", from now on {number}" if number != move["resource"] else ""))
            print(f"  From: {self._place(move['from'])}\n  To:   {self._place(move['to'])}")
            print(f"  Found {move['found']:,} of {counted(move['found'] + move['missing'], 'recorded key')} there.")
            if move["missing"] and any(move["from"][part] != move["to"][part] for part in ("location", "server")):
                print("  The deletion of the others' items will count as asserted.")
            if (others := (move["rows"] or 0) - move["found"]) > 0:
                print(
                    f"  It also has {counted(others, 'untracked row')}. "
                    "An older dump may have brought erased rows back."
                )
            if move["was_read"]:
                print("  It has been read already. What was read then does not derive from these items: load it again.")
        count = counted(len(result["resources"]), "resource")
        print(
            f"\nPreview: {count} would be rebound. Nothing was changed." if result["preview"] else f"\nRebound {count}."
        )

    def _place(self, end: dict[str, str]) -> str:
        details = [f"{name} {end[key]}" for name, key in (("server", "server"), ("connection", "conn_id")) if end[key]]
        return printable(end["location"] + (f" ({', '.join(details)})" if details else ""))


class MoveServer(LedgerCommand):
    """Say that a connection's database server has a new identity.

    Use it when a PostgreSQL cluster was upgraded or restored, to say which of its names a MariaDB or MySQL server goes
    by, or when a MongoDB server has a new identity. See docs/guides/rebinding.md and docs/guides/mongodb.md.
    """

    name = "move-server"
    connection = required("connection", "CONN", "a connection that leads to the server as it is now")
    separate = switch("--separate", "move nothing: it is another database with the same name")
    reason = _REASON

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.move_server import move_server

        work = self.workspace("dgs resources")
        return move_server(work, self.connection, self.user, self.reason, separate=self.separate)

    def show(self, result: Json) -> None:
        for each in result["databases"]:
            print(
                f"Moved {printable(each['database'])} from server {each['from']} to {result['server']}: "
                f"{counted(each['resources'], 'resource')} with copies, {counted(each['holds'], 'legal hold')} and "
                f"{counted(each['purge_targets'], 'purge target')}."
            )
        if result["databases"]:
            print("Clear the tasks that stopped. If a dump was older than the last erasure, run `dgs recheck` first.")
        else:
            print(f"Nothing was moved. Tasks now take {printable(result['conn_id'])} for a database of its own.")


class ForgetResource(LedgerCommand):
    """Say that a resource was destroyed, with all its copies."""

    name = "forget"
    resource = required("resource", "ID", "the resource's id in `dgs resources list`")
    reason = _REASON
    preview = PREVIEW

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.assertions import forget

        work = self.workspace("dgs resources")
        return forget(work, self.resource, self.user, self.reason, preview=self.preview)

    def show(self, result: Json) -> None:
        seen = (
            "has none of its tracked rows" if result["searched"] else "cannot be searched, so this rests on your word"
        )
        print(f"{printable(result['location'])} {seen}.")
        copies = counted(result["copies"], "copy", "copies")
        if result["held"]:
            print(f"Under a legal hold: {result['held']:,} of its copies. Forget it again after the release.")
        if result["preview"]:
            print(f"Preview: {copies} would be forgotten. Nothing was changed.")
        else:
            print(f"Forgot {copies}, which leaves {counted(result['items_deleted'], 'revoked item')} DELETED.")
            print("Live items stay live. History records the deletion of any of these items as asserted.")


class ListResourceChanges(LedgerCommand):
    """List what was rebound or forgotten, and why."""

    name = "history"

    def run(self) -> Json:
        from airflow_provider_dgs.ledger.bindings import RESOURCE_CHANGES

        return self.changes(RESOURCE_CHANGES)

    def show(self, result: Json) -> None:
        rows = []
        for change in result["changes"]:
            to, reason = change["detail"].get("to", {}).get("location", ""), change["detail"]["reason"]
            rows.append([change["at"], change["who"], change["action"], change["target"], to, reason])
        headers = ["Time", "Who", "Action", "Resource", "To", "Reason"]
        print_table(headers, rows, if_empty="No resource has been rebound or forgotten.")


class RecheckResources(LedgerCommand):
    """Find and delete the erased rows that a restored backup has brought back.

    It exits with 1 if any may remain. See docs/guides/recheck.md.
    """

    name = "recheck"
    resources = repeatable(
        "--resource", "ID", "recheck only the resource with this id in `dgs resources list`, and no purge target"
    )
    doubtful = optional(
        "--doubtful",
        "ACTION",
        "delete or keep the rows that an earlier recheck has reported as doubtful",
        ["delete", "keep"],
    )
    items = repeatable("--item", "ID", "limit --doubtful to this erased item's rows")
    reason = optional("--reason", "TEXT", "how you know, for --doubtful; it is kept for ever, so name no person or key")
    show_keys = SHOW_KEYS
    preview = PREVIEW

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.recheck import Decision, recheck
        from airflow_provider_dgs.model.items import item_ids

        decision = None
        if self.doubtful:
            if self.reason is None:
                raise InvalidError("--doubtful needs --reason, which says how you know. Nothing was changed.")
            decision = Decision(self.doubtful, self.reason, frozenset(item_ids(self.items)))
        elif self.items or self.reason is not None:
            raise InvalidError("--item and --reason go with --doubtful delete or --doubtful keep. Nothing was changed.")
        work = self.workspace("dgs recheck")
        return recheck(
            work, self.user, only=self.resources, decision=decision, preview=self.preview, keys=self.show_keys
        )

    def show(self, result: Json) -> None:
        if result["resources"]:
            fields = ("resource", "state", "rows", "found", "removed", "held", "doubtful")
            rows = [[str(each["id"]), *(each[name] for name in fields)] for each in result["resources"]]
            print_table(["Id", "Resource", "State", "Rows", "Came back", "Removed", "Held", "Doubtful"], rows)
        else:
            print("No erased rows were removed from a tracked table or file, so there are none to look for.")
        if result["purge_targets"]:
            print()
            rows = [
                [each[name] for name in ("target", "state", "rows", "spared", "detail")]
                for each in result["purge_targets"]
            ]
            print_table(["Purge target", "State", "Came back", "Held", "Detail"], rows)
        for each in result["resources"]:
            self._show_details(each)
        if result["deletion_error"]:
            print("\n" + "\n".join(map(printable, result["deletion_error"].splitlines())))
        if services := result["services_not_covered"]:
            print(f"\nNot covered, since a service cannot be searched: {printable(', '.join(services))}.")
        print(f"\n{' '.join(self._conclusion(result))}")

    def _show_details(self, resource: Json) -> None:
        name = printable(resource["resource"])
        if resource["error"]:
            print(f"\n{name} was not checked in full. {printable(resource['error'])}")
        if resource["under_other_keys"]:
            print(f"\nNot covered: {counted(resource['under_other_keys'], 'row')} left {name} when it had another key.")
        if resource["taken_over"]:
            keys = counted(resource["taken_over"], "erased key")
            print(
                f"\nLive items now have {keys} of {name}. "
                "A restore may have undone their rows: run their writers again."
            )
        if listed := resource["doubtful_rows"]:
            print(f"\nDoubtful in {name}:")
            with_keys = "key" in listed[0]
            rows = [
                [str(each["item"]), *([_key(each["key"])] if with_keys else []), _why_doubtful(each["why"])]
                for each in (listed if with_keys else listed[:_DOUBTS_SHOWN])
            ]
            print_table(["Erased item", *(["Key"] if with_keys else []), "Why"], rows)
            if more := resource["doubtful"] - len(rows):
                print(f"  and {more:,} more")

    def _conclusion(self, result: Json) -> list[str]:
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
            said.append(f"{counted(len(unchecked), 'resource')} could not be checked, and may contain erased rows.")
        if result["doubtful"]:
            first = "Run this without --preview, look" if result["preview"] else "Look"
            said.append(
                f"Left in doubt: {counted(result['doubtful'], 'row')}.\n{first} with --show-keys, then decide with "
                "--doubtful delete or --doubtful keep, and a --reason. To delete a live item's row, give --item too."
            )
        return said or ["Nothing that was checked has come back."]


def _key(key: dict[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in key.items())


def _why_doubtful(cause: str) -> str:
    from airflow_provider_dgs.ledger.copies.lookup import CHANGED, CONTESTED, INHERITED
    from airflow_provider_dgs.ownership.recognition import DIFFERS, MAYBE_HELD, TAKEN

    return {
        DIFFERS: "its key was erased, but it is not known to be the erased row",
        TAKEN: "it may be the erased row, but a live item has its key",
        MAYBE_HELD: "it is a revoked row, but a legal hold may be meant to cover it",
        CHANGED: "the row at its key is not as it was written, and may be someone else's",
        CONTESTED: "a writer stopped at its key, and the row may be a live item's",
        INHERITED: "it was made from a row that may have been someone else's",
    }[cause]


COMMANDS: Commands = [
    CommandGroup(
        "resources",
        "Deal with tables, files and services that moved or were destroyed.\n\nSee docs/guides/rebinding.md.",
        [ListResources, RebindResources, MoveServer, ForgetResource, ListResourceChanges],
    ),
    RecheckResources,
]
