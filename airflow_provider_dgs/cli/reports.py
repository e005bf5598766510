"""``dgs report`` and ``dgs trace``: what became of all items in a period, and of one item or person."""

from __future__ import annotations

import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from airflow_provider_dgs.cli.command import (
    SHOW_KEYS,
    Commands,
    Json,
    LedgerCommand,
    defaulted,
    optional,
    several,
    switch,
)
from airflow_provider_dgs.cli.inputs import SubjectFlags
from airflow_provider_dgs.cli.output import print_rendered, print_table, printable, write_file
from airflow_provider_dgs.model.defaults import TRACE_LIMIT
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import Action, CopyEffect
from airflow_provider_dgs.model.requests import holds_in_words, notes_on, purge_rows_in_words, unknown_kinds_in_words
from airflow_provider_dgs.model.text import counted

if TYPE_CHECKING:
    from rich.tree import Tree

_TOTALS = ("Processed", "Stored", "Revoked", "Deleted, verified", "Deleted, asserted", "Absent", "Spent", "Orphaned")
#: A tree stops moving right at this depth, and numbers its levels instead.
_DEPTH = 9


class ReportActivity(LedgerCommand):
    """Count what each context has processed, stored and deleted in a period.

    See docs/guides/reports.md.
    """

    name = "report"
    context = optional("--context", "NAME", "report only on this context")
    since = optional(
        "--since", "TIME", "the period's first day or time, in UTC unless it names a zone (default: the beginning)"
    )
    until = optional("--until", "TIME", "the period's last day, or the time at which it has ended (default: now)")
    csv = switch("--csv", "print the whole report as CSV, by custodian, resource and DAG")
    out = optional("--out", "FILE", "also write the report to a .csv or .json file")

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.reports import activity
        from airflow_provider_dgs.model.times import period_bound

        if self.csv and self.prints_json:
            raise InvalidError("Only one of --csv and --json can be printed. Write the other to a file with --out.")
        file = None if self.out is None else Path(self.out)
        if file and file.suffix.lower() not in (".csv", ".json"):
            raise InvalidError("The name after --out ends in .csv or .json, which chooses the format.")
        since = None if self.since is None else period_bound(self.since, "--since")
        until = None if self.until is None else period_bound(self.until, "--until", end=True)
        result = activity.report(self.access.ledger, self.context, since, until)
        if file and file.suffix.lower() == ".csv":
            write_file(file, "\ufeff" + activity.as_csv(result))  # without the mark, Excel does not take it for UTF-8
        elif file:
            write_file(file, json.dumps(result, indent=2) + "\n")
        return result

    def show(self, result: Json) -> None:
        from airflow_provider_dgs.erasure.reports import activity

        if self.csv:
            sys.stdout.write(activity.as_csv(result))
            return
        print(f"From {result['since'] or 'the beginning'} until {result['until'] or result['made_at']}\n")
        rows = [[name, *(totals[each] for each in activity.TOTALS)] for name, totals in result["contexts"].items()]
        print_table(["Context", *_TOTALS], rows, if_empty="History has no event in this period.")
        if self.out:
            print(f"\nWrote {printable(self.out)}.")
        elif rows:
            print("\n--csv, --json and --out give every event by custodian, resource and DAG.")


class TraceItems(LedgerCommand):
    """Show where an item or a person's data came from, what was derived from it, and where its copies are.

    See docs/guides/reports.md.
    """

    name = "trace"
    items = several("items", "ITEM", "the ids of the items to trace, unless people are given", or_none=True)
    subjects = SubjectFlags()
    limit = defaulted("--limit", "N", "how many items to follow in each direction", int, TRACE_LIMIT)
    events = switch("--events", "list each item's history too")
    show_keys = SHOW_KEYS

    def run(self) -> Json:
        from airflow_provider_dgs.erasure.reports.trace import trace_items, trace_subjects
        from airflow_provider_dgs.model.items import item_ids

        if self.items and self.subjects.are_given:
            raise InvalidError("Trace either items or subjects, not both at once.")
        if any("=" in each for each in self.items):
            raise InvalidError("An item is named by its id. For a person, use --subject KIND=VALUE.")
        if ids := item_ids(self.items):
            return trace_items(self.access.ledger, ids, limit=self.limit, keys=self.show_keys)
        if subjects := self.subjects.read(self, or_pipe=True):
            return trace_subjects(self.workspace("dgs trace"), subjects, limit=self.limit, keys=self.show_keys)
        raise InvalidError("There is nothing to trace. Give an item's id, --subject KIND=VALUE or --file.")

    def show(self, result: Json) -> None:
        if about := result.get("subject"):
            self._show_subject(about, len(result["roots"]))
        family = _FamilyTrees(result["items"], with_events=self.events)
        for root in result["roots"]:
            family.print_around(root)
        if cut := [name for name in ("ancestors", "descendants") if result[f"more_{name}"]]:
            print(f"There are more {' and '.join(cut)} than these. Raise --limit, or trace one of the items shown.")
        if places := [[each["place"], each["copies"]] for each in result["whereabouts"]]:
            print_table(["Where all of it is now", "Copies"], places)
            print()
        print_purge_rows(result.get("purge_rows", []))

    def _show_subject(self, about: Json, shown: int) -> None:
        linked = f" and {about['linked_subjects']:,} linked" if about["linked_subjects"] else ""
        some = f"; the latest {shown:,} are shown" if shown < about["matched"] else ""
        print(f"{counted(about['subjects'], 'subject')}{linked}: {counted(about['matched'], 'item')}{some}")
        for note in notes_on(about):
            print(note)
        if about["unknown_kinds"]:
            print(f"Warning: {unknown_kinds_in_words(about)}.")
        for request in about["requests"]:
            print(f"Erased by request {request}. `dgs certificate` shows what became of the items, pruned ones too.")
        for request in about["waiting_requests"]:
            print(f"To be erased by request {request}, which is waiting.")
        if about["holds"]:
            print(f"Under {holds_in_words(about['holds'])}.")
        print()


def print_purge_rows(entries: Sequence[Json]) -> None:
    """Print a person's rows in each purge target, and why some stay or could not be counted."""
    if not entries:
        return
    rows = [
        [each["resource"], *("?" if each["error"] else each[count] for count in ("rows", "remove", "held", "kept"))]
        for each in entries
    ]
    print(purge_rows_in_words(entries))
    print_table(["Purge target", "Rows", "An erasure removes", "Held", "Kept"], rows)
    for each in entries:
        if each["error"]:
            print(printable(f"Warning: {each['resource']} could not be searched. {each['error']}"))
        elif each["note"]:
            print(printable(f"{each['resource']}: {each['note']}"))


class _FamilyTrees:
    """Draws traced items as trees of their descendants and ancestors. Each item is described only once."""

    def __init__(self, items: Sequence[Json], *, with_events: bool) -> None:
        self._items = {item["id"]: item for item in items}
        self._parents = {item["id"]: item["parents"] for item in items}
        self._children = defaultdict(list)
        for item in items:
            for parent in item["parents"]:
                self._children[parent].append(item["id"])
        self._with_events = with_events
        self._shown: set[int] = set()

    def print_around(self, root: int) -> None:
        """Print an item with its descendants and then its ancestors, unless an earlier tree has it."""
        if root in self._shown:
            return
        print_rendered(self._tree(self._label(root, 0), root, self._children))
        if self._parents[root]:
            print_rendered(self._tree(f"Item {root} was derived from", root, self._parents))
        print()

    def _tree(self, label: str, root: int, relatives: Mapping[int, list[int]]) -> Tree:
        from rich.tree import Tree

        tree = Tree(label)
        todo = [(item, tree, 1) for item in reversed(relatives[root])]  # no recursion: a chain can be long
        while todo:
            item, above, depth = todo.pop()
            following = [] if item in self._shown else relatives[item]
            node = above.add(self._label(item, depth))
            todo += [(each, node if depth < _DEPTH else above, depth + 1) for each in reversed(following)]
        return tree

    def _label(self, item_id: int, depth: int) -> str:
        level = f"(level {depth}) " if depth > _DEPTH else ""
        if item_id in self._shown:
            return f"{level}Item {item_id}, shown above"
        self._shown.add(item_id)
        item = self._items[item_id]
        return "\n    ".join(map(printable, [level + _heading(item), *self._details(item)]))

    def _details(self, item: Json) -> Iterator[str]:
        if others := item["other_parents"]:
            yield f"{'also ' if item['parents'] else ''}derived from {counted(others, 'item')} not shown"
        if item["holds"]:
            yield f"under {holds_in_words(item['holds'])}"
        if item["expires_at"]:
            yield f"expires {item['expires_at']}"
        if item["staged"]:
            yield "payload in staging"
        if item["in_tracked_run"]:
            yield "perhaps copied by a tracked run that is not linked yet"
        for copy in item["copies"]:
            key = "".join(f" {name}={value}" for name, value in copy.get("key", {}).items())
            yield f"{'copy' if copy['confirmed'] else 'unconfirmed copy'} in {copy['resource']}{key}"
        if self._with_events and item["other_events"]:
            yield f"{counted(item['other_events'], 'earlier event')} left out"
        for event in item["events"]:
            if (
                self._with_events
                or CopyEffect.UNRECORDS in Action(event["action"]).effect
                or event["status"] in ("REVOKED", "DELETED")
            ):
                yield _event(event)


def _heading(item: Json) -> str:
    where = f" in {item['context']} at {item['custodian']}" if item["context"] else ""
    status = item["status"] + (", pruned" if item["pruned"] and item["status"] == "DELETED" else "")
    first = next((event for event in item["events"] if event["action"] in ("registered", "received")), None)
    if first is None:
        return f"Item {item['id']} {status}{where}"
    if first["from_custodian"]:
        origin = f"received from {first['from_custodian']}"
    elif first["resource"]:
        origin = f"read from {first['resource']}"
    else:
        origin = "derived" if item["parents"] or item["other_parents"] else "registered"
    return f"Item {item['id']} {status}{where}: {origin}{_task(first)}, {first['at']}"


def _task(event: Json) -> str:
    return f" by {event['dag_id']}.{event['task_id']}" if event["dag_id"] else ""


def _event(event: Json) -> str:
    if event["status"] == "DELETED":
        return f"{event['at']} deleted ({event['action']})"
    where = f": {event['resource']}" if event["resource"] else ""
    return f"{event['at']} {event['action']}{_task(event)}{where}"


COMMANDS: Commands = [ReportActivity, TraceItems]
