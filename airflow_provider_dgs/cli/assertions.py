"""``dgs copies``, ``dgs runs`` and ``dgs context``: close, on a person's word, what no task can verify."""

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
from airflow_provider_dgs.model.text import counted, number_in

_RESOURCE = optional("--resource", "NAME", "only the copies in the External of this name")


class ListUnaccounted(LedgerCommand):
    """List the unaccounted copies: records that may be in a service, under ids that the ledger never learned."""

    name = "list"
    resource = _RESOURCE

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.assertions import list_copies

        return {"unaccounted": list_copies(self.workspace("dgs copies"), self.resource)}

    def show(self, result: Json) -> None:
        if not result["unaccounted"]:
            print("No copy is unaccounted.")
            return
        fields = ("item_id", "status", "resource", "dag_id", "task_id", "run_id")
        rows = [
            [*(str(copy[field]) for field in fields), "may be running" if copy["being_written"] else "stopped"]
            for copy in result["unaccounted"]
        ]
        print_table(["Item", "Status", "Resource", "DAG", "Task", "Run", "Writer"], rows)
        print("\nLook in the service for what these tasks sent, then close each copy:")
        print("  dgs copies confirm ITEM --key ID --reason TEXT   # it is there, under that id")
        print("  dgs copies confirm ITEM... --reason TEXT         # it is not there, or you have removed it")


class ConfirmCopies(LedgerCommand):
    """Close unaccounted copies, after looking in the service."""

    name = "confirm"
    items = several("items", "ITEM", "the items' ids in `dgs copies list`", or_none=True)
    all = switch("--all", "close every unaccounted copy in --resource")
    resource = _RESOURCE
    key = optional("--key", "ID", "the id under which the service has the item; without it, you say that it has none")
    reason = reason_flag("how you know whether the service has the records")

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.assertions import confirm
        from airflow_provider_dgs.model.items import item_ids

        if bool(self.items) == self.all or (self.all and self.resource is None):
            raise InvalidError("Name the items, or give --all with --resource. `dgs copies list` shows them.")
        ids = None if self.all else item_ids(self.items)
        count = confirm(self.workspace("dgs copies"), ids, self.resource, self.key, self.reason)
        return {"closed": count, "found": self.key is not None}

    def show(self, result: Json) -> None:
        if result["found"]:
            print("The copy now has its key. Its deleter removes it when the item is revoked.")
        else:
            print(f"Closed {counted(result['closed'], 'copy', 'copies')} as absent. History records that as asserted.")


class AbandonRun(LedgerCommand):
    """Close a run of a tracked operator that cannot be linked, because its target is gone for good."""

    name = "abandon"
    number = required("run", "RUN", "the run's number in `dgs status`")
    reason = reason_flag("how you know that the target is gone")

    def run(self) -> Json:
        if (run := number_in(self.number)) is None:
            raise InvalidError("Give the run's number, as `dgs status` shows it.")
        return {"run": run, "items": self.access.ledger.runs.abandon(run, self.reason)}

    def show(self, result: Json) -> None:
        items = counted(result["items"], "item")
        print(f"Closed run {result['run']}. The deletion of {items} that it may have copied will count as asserted.")


class DropContext(LedgerCommand):
    """Take a context and its items out of the ledger. Nothing is deleted in any store."""

    name = "purge"
    context = required("context", "CONTEXT", "the context's name")
    reason = reason_flag("why the context is taken out")
    force = switch("--force", "go ahead although there are copies, which no erasure then reaches")
    history = switch("--history", "delete its history too, but for the evidence of erasures")
    preview = PREVIEW

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.assertions import purge_context

        options = {"force": self.force, "with_history": self.history, "preview": self.preview}
        return purge_context(self.workspace("dgs context"), self.context, self.user, self.reason, **options)

    def show(self, result: Json) -> None:
        preview = result["preview"]
        what = f"{counted(result['items'], 'item')} and {counted(result['staged'], 'staged payload')}"
        print(f"{'Would purge' if preview else 'Purged'} {what} of context {result['context']!r}.")
        if history := result["history"]:
            gone, kept = counted(history["events_deleted"], "event"), counted(history["events_kept"], "event")
            print(f"{'Would delete' if preview else 'Deleted'} {gone} of its history, keeping {kept} as evidence.")
        if result["children_elsewhere"]:
            children = counted(result["children_elsewhere"], "item")
            print(f"Revocations still reach the {children} derived in other contexts.")
        if result["resources"]:
            print(
                f"\nThese copies {'would be' if preview else 'are'} orphaned. "
                "The rows stay, and no erasure reaches them:"
            )
            print_table(["Resource", "Copies"], [[each["resource"], each["copies"]] for each in result["resources"]])
        for error in result["staging_errors"]:
            print(f"\nSome payloads are still in staging, and pruning will try again. {printable(error)}")
        if result["refusal"]:
            print(f"\nIt would be refused. {result['refusal']}")
        if preview:
            print("\nPreview: nothing was changed.")


COMMANDS: Commands = [
    CommandGroup(
        "copies",
        "Account for copies whose writer stopped before it learned their ids.\n\nSee docs/guides/services.md.",
        [ListUnaccounted, ConfirmCopies],
    ),
    CommandGroup("runs", "Manage the runs of operators under track().\n\nSee docs/guides/track.md.", [AbandonRun]),
    CommandGroup(
        "context", "Manage the contexts in the ledger.\n\nSee docs/guides/purging-a-context.md.", [DropContext]
    ),
]
