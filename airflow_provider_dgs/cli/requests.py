"""``dgs erase``, and the commands that withdraw, begin, list and lift its requests."""

from __future__ import annotations

from airflow_provider_dgs.cli.asking import YES, confirm
from airflow_provider_dgs.cli.batches import BatchFlags, print_batch
from airflow_provider_dgs.cli.command import (
    DECIDED_BY,
    KEPT_FOR_EVER,
    PREVIEW,
    Commands,
    Json,
    LedgerCommand,
    optional,
    reason_flag,
    required,
    switch,
)
from airflow_provider_dgs.cli.inputs import SubjectFlags
from airflow_provider_dgs.cli.output import as_json, print_table, printable
from airflow_provider_dgs.cli.reports import print_purge_rows
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.lifts import reassigned_in_words
from airflow_provider_dgs.model.requests import (
    OUTLASTED,
    Terms,
    holds_in_words,
    loss_in_words,
    notes_on,
    sharing_in_words,
    staying_in_words,
    unknown_kinds_in_words,
    unmatched_in_words,
    warnings_on,
)
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.times import to_the_minute


class EraseSubjects(LedgerCommand):
    """Make an erasure request: revoke people's data everywhere, and keep them out of later loads.

    The maintenance DAG then deletes the copies. Without --subject or --file, the people are read from a pipe. A
    spreadsheet with a reference on each row is a batch, and makes a request for each row. See docs/guides/erasure.md,
    docs/guides/batches.md and docs/concepts/identity.md.
    """

    name = "erase"
    subjects = SubjectFlags()
    reference = optional(
        "--reference", "TEXT", f"your own name for the request, such as a ticket's number; {KEPT_FOR_EVER}"
    )
    reason = optional("--reason", "TEXT", f"why the people are erased; {KEPT_FOR_EVER}")
    requested_by = optional(
        "--requested-by", "ROLE", f"who asked, such as 'The person' (default: your user name); {KEPT_FOR_EVER}"
    )
    due = optional("--due", "DATE", "when the erasure is due, as YYYY-MM-DD (default: one calendar month from today)")
    wait = optional("--wait", "TIME", "do nothing for so long, such as 3d or 12h, so that `dgs withdraw` can undo it")
    include_shared = switch("--include-shared", "erase everyone who has a given value, even if several people share it")
    request = optional(
        "--request",
        "ID",
        "with --include-shared, confirm an earlier request's shared values; at a terminal, this shows how many "
        "people would go, and asks",
    )
    batch = BatchFlags()
    preview = PREVIEW
    yes = YES
    #: How many purge targets a new request leaves to maintenance. The person may well be in those alone.
    _targets = 0

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.reports.preview import preview

        given = {"reference": self.reference, "reason": self.reason, "requested_by": self.requested_by, "due": self.due}
        terms = Terms.of(**given, wait=self.wait)
        if self.request is not None:
            return self._confirm_shared(self.request, terms)
        if sheet := self.batch.sheet(self, self.subjects, terms):
            if self.include_shared:
                raise InvalidError("A batch takes no --include-shared. Confirm that for each request afterwards.")
            return self.batch.run(self, sheet, terms, preview=self.preview)
        if not (subjects := self.subjects.read(self, or_pipe=True)):
            raise InvalidError("No subject was given. Use --subject KIND=VALUE, or --file with a list or a CSV.")
        if self.preview:
            return preview(self.workspace("dgs erase"), subjects, terms, include_shared=self.include_shared)
        self._targets = len(self.access.ledger.purges.registered())
        made = self.hook.erase(subjects, include_shared=self.include_shared, wait=self.wait, **given)
        holds = self.hook.request(made.id).holds if self.access.ledger.holds.listed() else []
        return {**as_json(made), "reference": terms.reference, "holds": list(holds)}

    def _confirm_shared(self, request: str, terms: Terms) -> Json:
        if not self.include_shared or self.subjects.are_given or self.preview or terms != Terms():
            raise InvalidError(
                "--request confirms an earlier request's shared values. Give it with --include-shared, and with no "
                "subjects, terms or --preview. Nothing was changed."
            )
        requests = self.access.ledger.requests
        if not self.yes and (people := requests.awaiting_confirmation(requests.named(request).id)):
            reused = requests.reused_ids(requests.named(request).id)
            confirm("Erase them all?", lambda: sharing_in_words(people, len(reused)))
        return {"confirmed": self.hook.confirm_shared(request)}

    def show(self, result: Json) -> None:
        if "rows" in result:
            print_batch(result)
            return
        if self.request is not None:
            done = (
                f"Confirmed {counted(result['confirmed'], 'shared value')}. The request now erases all who have them."
            )
            print(done if result["confirmed"] else "That request has no shared value that awaits confirmation.")
            return
        linked = f" and {result['linked_subjects']:,} linked to them" if result["linked_subjects"] else ""
        subjects = counted(result["subjects"] - len(result["awaiting_confirmation"]), "subject") + linked
        if self.preview:
            self._show_preview(result, subjects)
        else:
            print(f"Erasure request {result['id']}" + (f" ({result['reference']})" if result["reference"] else ""))
            print(f"  Due:        {result['due']}")
            if result["begins_at"]:
                print(f"  Waiting:    until {to_the_minute(result['begins_at'])}")
                print(f"  For:        {subjects}")
            else:
                print(f"  Suppressed: {subjects}")
                print(f"  Revoked:    {counted(result['revoked'], 'item')}")
                print(f"  Retained:   {counted(result['retained'], 'item')}")
        if result["unknown_kinds"]:
            print(f"Warning: {unknown_kinds_in_words(result)}. Check its spelling.")
        unmatched = unmatched_in_words(result)
        if unmatched and self._targets:
            print(f"Maintenance will search {counted(self._targets, 'purge target')}. So far, {unmatched} given.")
        elif unmatched:
            print(f"Warning: {unmatched} given.")
        for note in [*(f"Warning: {each}" for each in warnings_on(result)), *notes_on(result)]:
            print(note)
        if not self.preview and result["holds"]:
            holds = holds_in_words(result["holds"])
            print(f"This request waits for {holds}. What a hold covers is not deleted until the hold is released.")
        if not self.preview and result["begins_at"]:
            print("Nothing is erased or kept out until maintenance begins it. To take it back, or to begin now:")
            print(f"  dgs withdraw {result['id']} --reason TEXT\n  dgs begin {result['id']}")
        elif not self.preview:
            if result["awaiting_confirmation"]:
                print(f"To confirm:\n  dgs erase --request {result['id']} --include-shared")
            copies = "Any other copies" if result["holds"] else "The copies"
            waiting = f"{copies} stay until the next run of the maintenance DAG. " if result["matched"] else ""
            print(f"{waiting}To see where it stands:\n  dgs certificate {result['id']}")

    def _show_preview(self, result: Json, subjects: str) -> None:
        print("Preview: nothing was changed.")
        print(f"  Would suppress: {subjects}")
        kept = [f"{result[fate]:,} {fate}" for fate in ("retained", "held") if result[fate]]
        print(f"  Would reach:    {counted(result['items'], 'item')}" + (f" ({', '.join(kept)})" if kept else ""))
        print(f"  Would clear:    {counted(result['staged_payloads'], 'staged payload')}")
        if result["resources"]:
            print()
            fields = ("resource", "delete", "blank", "retained", "held")
            print_table(
                [field.capitalize() for field in fields], [[row[f] for f in fields] for row in result["resources"]]
            )
        if result["purge_rows"]:
            print()
            print_purge_rows(result["purge_rows"])
        for hold in result["holds"]:
            print(printable(staying_in_words(hold)))
        if loss := loss_in_words(result):
            print(loss)
        if result["begins_at"]:
            print(f"It would wait until {to_the_minute(result['begins_at'])}, and could be withdrawn until then.")
        elif result["proposed_wait"]:
            print(f"To leave time to notice a mistake, add --wait {result['proposed_wait']}.")


class WithdrawRequest(LedgerCommand):
    """Take back an erasure request that is still waiting, with nothing lost.

    See docs/guides/waiting.md.
    """

    name = "withdraw"
    request = required("request", "ID", "the request's id or reference")
    reason = reason_flag("why the request is withdrawn")
    by = DECIDED_BY

    def run(self) -> Json:
        warnings = list(map(as_json, self.access.ledger.waiting.others_than(self.request)))
        withdrawn = self.hook.withdraw_request(self.request, reason=self.reason, by=self.by)
        return {**as_json(withdrawn), "warnings": warnings}

    def show(self, result: Json) -> None:
        print(f"Withdrew request {result['id']}. It erased nothing, and its identifiers are destroyed.")
        for warning in warnings_on(result):
            print(f"Warning: {warning}")


class BeginRequest(LedgerCommand):
    """Begin a waiting erasure request now. It can then no longer be withdrawn.

    See docs/guides/waiting.md.
    """

    name = "begin"
    request = required("request", "ID", "the request's id or reference")

    def run(self) -> Json:
        return as_json(self.hook.begin_request(self.request))

    def show(self, result: Json) -> None:
        print(f"Request {result['id']} has begun, and can no longer be withdrawn.")
        if people := result["remaining"].get("people_with_shared_subjects"):
            print(f"It asks for what {people:,} people share, and leaves that alone. To erase them all:")
            print(f"  dgs erase --request {result['id']} --include-shared")
        print(f"The maintenance DAG does the deleting. To see where it stands:\n  dgs certificate {result['id']}")


class ListRequests(LedgerCommand):
    """List the erasure requests that are neither closed nor withdrawn, with what each waits for.

    See docs/guides/erasure.md.
    """

    name = "requests"
    all = switch("--all", "also list the closed and the withdrawn ones")
    overdue = switch("--overdue", "only those that are past their due date, also if they are held")
    find = optional("--find", "TEXT", "only those with this in their id or reference, closed ones too")

    def run(self) -> Json:
        found = self.hook.requests(closed=self.all or self.find is not None)
        matching = None if self.find is None else set(self.access.ledger.requests.matching(self.find))
        chosen = [
            each for each in found if (each.late or not self.overdue) and (matching is None or each.id in matching)
        ]
        return {
            "listed": "overdue" if self.overdue else "all" if self.all else "open",
            "requests": list(map(as_json, sorted(chosen, key=lambda request: request.due))),
        }

    def show(self, result: Json) -> None:
        from airflow_provider_dgs.erasure.certificates import wording

        if not (requests := result["requests"]) and self.find is not None:
            print("No request matches.")
            return
        if not requests:
            everything = result["listed"] == "all"
            print(
                "No request has been made."
                if everything
                else f"No request is {result['listed']}. --all lists every one."
            )
            return
        rows = [
            [
                each["id"],
                each["reference"] or "",
                each["at"][:10],
                each["due"],
                each["subjects"],
                ("OVERDUE" if each["state"] == "overdue" else each["state"])
                + (", OVERDUE" if each["late"] and each["state"] != "overdue" else "")
                + (", lifted" if each["lifted_at"] else ""),
                f"begins {to_the_minute(each['begins_at'])}"
                if each["state"] == "waiting"
                else wording.awaited(each["remaining"], each["versions_until"], each["holds"]),
            ]
            for each in requests
        ]
        print_table(["Request", "Reference", "Made", "Due", "Subjects", "State", "Remaining"], rows)
        if late := sum((each["versions_until"] or "")[:10] > each["due"] for each in requests):
            print(f"\nOld versions will keep {counted(late, 'request')} open past the due date. {OUTLASTED}")
        print("\n`dgs certificate ID` has the details.")


class LiftSuppression(LedgerCommand):
    """Lift a suppression, so that an erased person's new data is let in again.

    What was erased does not come back. Give either people or --request. See docs/guides/erasure.md.
    """

    name = "lift"
    subjects = SubjectFlags()
    request = optional("--request", "ID", "lift the suppressions of the request with this id or reference")
    reused = switch("--reused", "with --request, give up only its ids that were given to someone new")
    preview = PREVIEW

    def run(self) -> Json:
        subjects = self.subjects.read(self)
        if self.reused and (subjects or self.request is None):
            raise InvalidError("Give --reused with --request, and with no subjects. Nothing was changed.")
        if self.reused and self.request is not None:
            return self._give_up_reused(self.request)
        if bool(subjects) == (self.request is not None):
            raise InvalidError(
                "Give either subjects, with --subject or --file, or else --request. Nothing was changed."
            )
        result = self.access.ledger.requests.lifting(subjects, self.user, request=self.request, preview=self.preview)
        notes = result.in_words(done=not self.preview)
        if not result.requests:
            raise InvalidError(" ".join(notes))
        return {**as_json(result), "notes": notes}

    def _give_up_reused(self, name: str) -> Json:
        requests = self.access.ledger.requests
        if not (count := len(requests.reused_ids(requests.named(name).id))):
            raise InvalidError("That request has no reused id that awaits a decision. Nothing was changed.")
        count = count if self.preview else requests.lift_reused(name, self.user)
        return {"reassigned": count, "notes": [reassigned_in_words(count, done=not self.preview)]}

    def show(self, result: Json) -> None:
        if self.preview:
            print("Preview: nothing was changed.")
        print(*map(printable, result["notes"]), sep="\n")


COMMANDS: Commands = [EraseSubjects, WithdrawRequest, BeginRequest, ListRequests, LiftSuppression]
