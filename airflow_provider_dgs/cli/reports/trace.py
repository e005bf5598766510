"""``dgs trace``."""

from __future__ import annotations

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from airflow_provider_dgs.cli import subject_input
from airflow_provider_dgs.cli.output import printable
from airflow_provider_dgs.erasure.reports.trace import trace_items, trace_subjects
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.items import item_ids
from airflow_provider_dgs.model.legal_holds import named
from airflow_provider_dgs.model.requests import notes_on
from airflow_provider_dgs.model.wording import counted

#: A tree stops moving right at this depth, and numbers its levels instead.
_DEPTH = 12
_GONE = (
    *("removed", "blanked", "lost", "forgotten", "asserted", "orphaned", "superseded", "replaced", "restored"),
    *("absent", "disowned", "unwritten"),
)

Item = dict[str, Any]


def run(arguments: Namespace) -> dict[str, Any]:
    options = {"limit": arguments.limit, "keys": arguments.show_keys}
    if arguments.items and (arguments.subject or arguments.file):
        raise InvalidError("Trace either items or subjects, not both at once.")
    if any("=" in each for each in arguments.items):
        raise InvalidError("An item is named by its id. For a person, use --subject KIND=VALUE.")
    if arguments.items:
        ids = item_ids(arguments.items)
        result = trace_items(DgsHook(arguments.conn_id)._ledger, ids, **options)
    elif subjects := subject_input.gathered(arguments, stdin=True):
        result = trace_subjects(DgsHook(arguments.conn_id)._ledger, subjects, **options)
    else:
        raise InvalidError("There is nothing to trace. Give an item's id, --subject KIND=VALUE or --file.")
    return result if arguments.json else {**result, "with_events": arguments.events}


def show(result: dict[str, Any]) -> None:
    if about := result.get("subject"):
        _show_subject(about, len(result["roots"]))
    items = {item["id"]: item for item in result["items"]}
    parents, children = {each: item["parents"] for each, item in items.items()}, defaultdict(list)
    for item in items.values():
        for parent in item["parents"]:
            children[parent].append(item["id"])
    tree = _Tree(items, with_events=result["with_events"])
    for root in result["roots"]:
        if root not in tree.shown:
            lines = [*tree.lines([root], children, "")]
            if items[root]["parents"]:
                lines += [f"Item {root} was derived from", *tree.lines(items[root]["parents"], parents, None)]
            print("\n".join(map(printable, lines)), end="\n\n")
    if cut := [name for name in ("ancestors", "descendants") if result[f"more_{name}"]]:
        print(f"There are more {' and '.join(cut)} than these. Raise --limit, or trace one of the items shown.")


def _show_subject(about: dict[str, Any], shown: int) -> None:
    linked = f" and {about['linked_subjects']:,} linked" if about["linked_subjects"] else ""
    some = f"; the latest {shown:,} are shown" if shown < about["matched"] else ""
    print(f"{counted(about['subjects'], 'subject')}{linked}: {counted(about['matched'], 'item')}{some}")
    for note in notes_on(about):
        print(note)
    if about["unknown_kinds"]:
        print(f"Warning: no item has ever had a subject of the kind {names(about['unknown_kinds'])}.")
    for request in about["requests"]:
        print(f"Erased by request {request}. `dgs certificate` shows what became of the items, pruned ones too.")
    if about["holds"]:
        print(f"Under {named(about['holds'])}.")
    print()


class _Tree:
    def __init__(self, items: Mapping[int, Item], *, with_events: bool) -> None:
        self._items = items
        self._with_events = with_events
        self.shown: set[int] = set()

    def lines(self, tops: Sequence[int], branches: Mapping[int, list[int]], top: str | None) -> Iterator[str]:
        """``top`` is what stands before the first level, or None for a branch. No recursion: a chain can be long."""
        todo = [(item, "", item == tops[-1], 0 if top is not None else 1) for item in reversed(tops)]
        while todo:
            item, indent, is_last, depth = todo.pop()
            branch, below = ("", "") if not depth else ("`- ", "   ") if is_last else ("|- ", "|  ")
            level = f"(level {depth}) " if depth > _DEPTH else ""
            if item in self.shown:
                yield f"{indent}{branch}{level}Item {item}, shown above"
                continue
            self.shown.add(item)
            yield f"{indent}{branch}{level}{_heading(self._items[item])}"
            following = branches.get(item, [])
            for line in self._details(self._items[item]):
                yield f"{indent}{below}{'|' if following else ' '}   {line}"
            deeper = indent + below if depth < _DEPTH else indent
            todo += [(each, deeper, each == following[-1], depth + 1) for each in reversed(following)]

    def _details(self, item: Item) -> Iterator[str]:
        if others := item["other_parents"]:
            yield f"{'also ' if item['parents'] else ''}derived from {counted(others, 'item')} not shown"
        if item["holds"]:
            yield f"under {named(item['holds'])}"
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
            if self._with_events or event["action"] in _GONE or event["status"] in ("REVOKED", "DELETED"):
                yield _event(event)


def _heading(item: Item) -> str:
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


def _task(event: Mapping[str, Any]) -> str:
    return f" by {event['dag_id']}.{event['task_id']}" if event["dag_id"] else ""


def _event(event: Mapping[str, Any]) -> str:
    if event["status"] == "DELETED":
        return f"{event['at']} deleted ({event['action']})"
    where = f": {event['resource']}" if event["resource"] else ""
    return f"{event['at']} {event['action']}{_task(event)}{where}"
