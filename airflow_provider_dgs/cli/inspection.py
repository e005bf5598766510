"""``dgs inspect``, which looks for people in the stores, and ``dgs findings``, which settles what it has found."""

from __future__ import annotations

from collections.abc import Sequence

from airflow_provider_dgs.cli.command import Commands, Json, LedgerCommand, optional, repeatable, switch
from airflow_provider_dgs.cli.inputs import SubjectFlags
from airflow_provider_dgs.cli.output import as_json, print_table, printable
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.findings import MANNERS, OPEN, STATES
from airflow_provider_dgs.model.text import counted

#: For each action of ``dgs findings``, the flags that it takes.
_FLAGS = {"list": {"request", "all"}, "purge": {"anyway"}, "accept": {"reason", "always"}, "reopen": set()}


class InspectStores(LedgerCommand):
    """Search databases and folders for people's identifiers, and say where they are.

    With --subject or --file it only counts, and records nothing. Without them it inspects for the open requests now, as
    maintenance would. See docs/guides/inspection.md.
    """

    name = "inspect"
    subjects = SubjectFlags()
    conns = repeatable(
        "--conn", "CONN", "the connection of a database to search (default: all that an erasure is inspected in)"
    )
    folders = repeatable("--folder", "URL", "a folder or a file to search")
    folder_conn = optional("--folder-conn", "CONN", "the connection of the folders' object store")

    def run(self) -> Json:
        from airflow_provider_dgs.model.descriptions import Files

        if not self.subjects.are_given:
            return self._for_requests()
        stores: list[str | Files] = [*self.conns, *(Files(url, conn_id=self.folder_conn) for url in self.folders)]
        return self.hook.inspect(self.subjects.read(self), stores)

    def _for_requests(self) -> Json:
        from airflow_provider_dgs.erasure.inspection.locating import described
        from airflow_provider_dgs.erasure.inspection.passes import inspect_requests

        if self.conns or self.folders:
            raise InvalidError("Say whom to look for, with --subject KIND=VALUE or --file.")
        report = inspect_requests(self.workspace("dgs inspect"), at_once=True)
        return {
            "healthy": not report.failures,
            "requests": sorted(report.requests),
            "stores": list(map(described, report.stores)),
            "findings": list(map(as_json, self.hook.findings())),
        }

    def show(self, result: Json) -> None:
        if "found" in result:
            rows = [[n["resource"], n["field"], n["kind"], n["rows"], MANNERS[n["manner"]]] for n in result["found"]]
            is_whole = all(each["state"] == "inspected" and not each["not_inspected"] for each in result["stores"])
            nothing = "Nothing was found" + ("." if is_whole else " in what could be inspected.")
            print_table(["Resource", "Field", "Kind", "Rows", "Found"], rows, if_empty=nothing)
            if kinds := result["unplaced_kinds"]:
                print(
                    f"Warning: no table has a column that is known to have the kind {names(kinds)}, and a plain id is "
                    "sought only in such columns. Check the kind's spelling."
                )
            print()
            _print_stores(result["stores"])
        elif result["requests"]:
            _print_stores(result["stores"])
            print(f"\nThat was for {counted(len(result['requests']), 'request')}.\n")
            print_findings(result["findings"], "No finding is open.")
        else:
            print("No request is ready for an inspection. `dgs requests` says what the open ones wait for.")


def _print_stores(stores: Sequence[Json]) -> None:
    for store in stores:
        if store["state"] == "inspected":
            print(printable(f"Inspected {store['store']}: {counted(store['relations'], 'relation')}."))
        else:
            print(printable(f"NOT inspected: {store['store']}: {store['reason']}"))
        for each in store["not_inspected"]:
            print(printable(f"  NOT wholly inspected: {each['resource']}: {each['reason']}"))


class SettleFindings(LedgerCommand):
    """List where the inspection has found erased people, and purge, accept or reopen such a finding.

    Purging makes the table or folder a purge target, from which maintenance deletes the rows. Accepting lets the rows
    stay, as an exception on the certificate. See docs/guides/inspection.md.
    """

    name = "findings"
    action = optional("action", "ACTION", "list (the default), purge, accept, or reopen an accepted one", list(_FLAGS))
    finding = optional("finding", "ID", "the finding to purge, accept or reopen")
    request = optional("--request", "ID", "list only those of the request with this id or reference")
    all = switch("--all", "list also those that are settled, and the rows that were meant to stay")
    anyway = switch("--anyway", "purge although the rows also have someone else's identifier")
    reason = optional("--reason", "TEXT", "why the finding is accepted; it goes on the certificate, so name no person")
    always = switch("--always", "accept whatever is found in that field from now on, for every request")

    def run(self) -> Json:
        action = self.action or "list"
        if stray := sorted(name for name in set[str]().union(*_FLAGS.values()) - _FLAGS[action] if getattr(self, name)):
            raise InvalidError(f"`dgs findings {action}` does not take --{stray[0]}. Nothing was changed.")
        if (action == "list") != (self.finding is None):
            raise InvalidError("Give a finding's id to purge, accept or reopen, and none to list. Nothing was changed.")
        if self.finding is None:
            return {"findings": list(map(as_json, self.hook.findings(self.request, settled=self.all)))}
        if action == "purge":
            return as_json(self.hook.purge_finding(self.finding, anyway=self.anyway))
        if action == "reopen":
            return as_json(self.hook.reopen_finding(self.finding))
        if self.reason is None:
            raise InvalidError("Say with --reason why the data may stay. Nothing was changed.")
        return as_json(self.hook.accept_finding(self.finding, reason=self.reason, always=self.always))

    def show(self, result: Json) -> None:
        if self.finding is None:
            print_findings(result["findings"], "There is no finding." if self.all else "No finding is open.")
        elif self.action == "purge":
            print(
                printable(f"{result['resource']} is now a purge target, by the {result['kind']} in {result['field']}.")
            )
            print("The next maintenance run deletes the rows of everyone who is erased there, and inspects again.")
        elif self.action == "accept":
            scope = ", and so is whatever is found in that field from now on" if self.always else ""
            print(f"Finding {result['id']} is accepted{scope}. It is an exception on the certificate.")
        else:
            print(f"Finding {result['id']} is open again, and so is its request.")


def print_findings(findings: Sequence[Json], if_empty: str, *, with_advice: bool = True) -> None:
    rows = [
        [
            *(each["id"], each["reference"] or each["request"], each["resource"], each["field"], each["rows"]),
            *(f"{each['kind']} {MANNERS[each['manner']]}".strip(), STATES[each["state"]]),
        ]
        for each in findings
    ]
    print_table(["Id", "Request", "Resource", "Field", "Rows", "Found", "State"], rows, if_empty=if_empty)
    if not (unsettled := [each for each in findings if with_advice and each["state"] == OPEN]):
        return
    print()
    for advice in dict.fromkeys(each["advice"] for each in unsettled):
        print(printable(f"{', '.join(str(n['id']) for n in unsettled if n['advice'] == advice)}: {advice}"))
    if any(each["can_purge"] for each in unsettled):
        print("\n  dgs findings purge ID [--anyway]", end="")
    print("\n  dgs findings accept ID --reason TEXT [--always]")


COMMANDS: Commands = [InspectStores, SettleFindings]
