"""``dgs filter``: manage the criteria that DgsFilterOperator applies."""

from __future__ import annotations

import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from airflow_provider_dgs.cli.command import (
    CommandGroup,
    Commands,
    Json,
    LedgerCommand,
    defaulted,
    optional,
    repeatable,
    required,
)
from airflow_provider_dgs.cli.output import as_json, print_table
from airflow_provider_dgs.model.documents import from_json, read_text
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.text import counted

_FILTER = required("filter_id", "FILTER", "the criteria's filterID")
_ANY_FILTER = optional("filter_id", "FILTER", "only this filter")


class LoadFilters(LedgerCommand):
    """Load criteria from a file. They replace all criteria of the filters that the file names."""

    name = "load"
    file = required("file", "FILE", "one criterion or a list of them, as JSON or YAML")

    def run(self) -> Json:
        return {"loaded": self.hook.load_filters(self.file)}

    def show(self, result: Json) -> None:
        for name, count in result["loaded"].items():
            print(f"Filter {name!r} now has {counted(count, 'criterion', 'criteria')}.")


class ListFilters(LedgerCommand):
    """List criteria in the order in which they apply."""

    name = "list"
    filter_id = _ANY_FILTER

    def run(self) -> Json:
        return {"filters": self.hook.filters(self.filter_id)}

    def show(self, result: Json) -> None:
        if not result["filters"]:
            print("The ledger has no filters. Load some with `dgs filter load FILE`.")
        for number, (name, criteria) in enumerate(result["filters"].items()):
            if number:
                print()
            print(f"Filter {name!r}")
            _print_criteria(criteria)


class TryFilter(LedgerCommand):
    """Show what a filter would do to a sample record."""

    name = "test"
    filter_id = _FILTER
    record = optional("--record", "JSON", "the sample record, as a JSON object")
    file = optional("--file", "FILE", "a file with the sample record as JSON; - is standard input")
    item_type = optional("--type", "TYPE", "the record's item type (default: that of rows from SQL)")
    tags = repeatable("--tag", "FIELD=TAG", "treat a field of the record as having this tag")
    default_action = defaulted(
        "--default-action", "ACTION", "ALLOW or DISCARD, if no criterion decides", str, "DISCARD"
    )

    def run(self) -> Json:
        record, tags = self._record(), defaultdict(list)
        for name, _, tag in (each.rpartition("=") for each in self.tags):
            if not (name and tag):
                raise InvalidError("--tag takes FIELD=TAG, such as email=pii.")
            tags[name].append(tag)
        result = self.hook.test_filter(
            self.filter_id, record, item_type=self.item_type, default_action=self.default_action, tags=tags
        )
        plain: Json = json.loads(json.dumps(result, default=_json_number))
        return plain

    def _record(self) -> Any:
        try:
            if self.record is not None and self.file is None:
                return from_json(self.record)
            if self.file is not None and self.record is None:
                return from_json(read_text(sys.stdin.buffer if self.file == "-" else self.file))
        except InvalidError as error:
            raise InvalidError(f"The sample record: {error}") from None
        raise InvalidError("""Give one sample record: --record '{"salary": 1200}', or --file with it as JSON.""")

    def show(self, result: Json) -> None:
        if result["changed_by"]:
            print("Changed by:")
            _print_criteria(result["changed_by"])
        if result["decided_by"] is None:
            print(f"{result['action']}, by the default action.")
        else:
            print(f"{result['action']}, decided by:")
            _print_criteria([result["decided_by"]])
        if result["record"] is not None:
            text = json.dumps(result["record"], ensure_ascii=False)
            print(f"Passed on: {text if text.isprintable() else json.dumps(result['record'])}")
        for warning in result["warnings"]:
            print(f"Warning: {warning}")


class ListFilterChanges(LedgerCommand):
    """List who loaded or removed filters, and when."""

    name = "history"
    filter_id = _ANY_FILTER

    def run(self) -> Json:
        return {"changes": list(map(as_json, self.hook.filter_history(self.filter_id)))}

    def show(self, result: Json) -> None:
        rows = [[c["at"], c["who"], c["action"], c["target"], len(c["detail"]["criteria"])] for c in result["changes"]]
        headers = ["Time", "Who", "Action", "Filter", "Criteria"]
        print_table(headers, rows, if_empty="No filter has ever been loaded into this ledger.")


class RemoveFilter(LedgerCommand):
    """Remove a filter. Tasks that use it fail from then on."""

    name = "remove"
    filter_id = _FILTER

    def run(self) -> Json:
        self.hook.remove_filter(self.filter_id)
        return {"removed": self.filter_id}

    def show(self, result: Json) -> None:
        print(f"Removed filter {result['removed']!r}. Tasks that use it will fail. History keeps its criteria.")


def _json_number(number: Decimal) -> float | str:
    return float(number) if Decimal(repr(float(number))) == number else str(number)


def _print_criteria(criteria: Sequence[Json]) -> None:
    rows = [[str(each["cardinality"]), each["action"], _source(each), _terms(each), each["type"]] for each in criteria]
    print_table(["Cardinality", "Action", "Source", "Terms", "Type"], rows)


def _source(criterion: Json) -> str:
    return f"tagged {criterion['tag']}" if "tag" in criterion else str(criterion.get("source", ""))


def _terms(criterion: Json) -> str:
    names = ("min", "max", "equals", "pattern", "replacement")
    return "  ".join(f"{name}={criterion[name]}" for name in names if name in criterion)


COMMANDS: Commands = [
    CommandGroup(
        "filter",
        "Manage the criteria that DgsFilterOperator applies.\n\nSee docs/guides/filters.md.",
        [LoadFilters, ListFilters, TryFilter, ListFilterChanges, RemoveFilter],
    )
]
