"""``dgs quality`` and ``dgs detect``: check files against rules, and for personal data. Neither needs a ledger."""

from __future__ import annotations

import sys

from airflow_provider_dgs.cli.command import (
    Command,
    CommandGroup,
    Commands,
    Json,
    LedgerCommand,
    defaulted,
    optional,
    repeatable,
    required,
)
from airflow_provider_dgs.cli.inputs import DataFileFlags, errors_with_flags, read_text
from airflow_provider_dgs.cli.output import print_table, printable
from airflow_provider_dgs.model.defaults import CONN_ID, DETECTION_ROWS, DETECTION_SECONDS
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.text import counted, figure

_MAX_RULES_BYTES = 2**20
_RULES = "a ruleset in DQDL; - is standard input"
_DATA = "CSV, JSON Lines or Parquet: a file, a folder or a glob"


class CheckQuality(LedgerCommand):
    """Check files against a ruleset, and keep the result if there is a ledger."""

    name = "check"
    rules = required("--rules", "FILE", _RULES)
    data = required("--data", "FILE", _DATA)
    reading = DataFileFlags()
    references = repeatable(
        "--reference",
        "ALIAS=FILE",
        "a file that rules compare with under this alias; the flags that describe --data do not apply to it",
    )
    reference_encoding = optional("--reference-encoding", "NAME", "the references' encoding (default: UTF-8)")
    fail_below = defaulted("--fail-below", "SCORE", "exit with 1 if the score, from 0 to 1, is lower", float, 0)

    def run(self) -> Json:
        from airflow_provider_dgs.hooks.connections import AirflowConnections
        from airflow_provider_dgs.hooks.lookup import find_connection
        from airflow_provider_dgs.model.descriptions import Files
        from airflow_provider_dgs.quality.checking import check, check_without_ledger

        pairs = [each.partition("=") for each in self.references]
        if not all(url for _, _, url in pairs) or len({alias for alias, _, _ in pairs}) < len(pairs):
            raise InvalidError("--reference takes ALIAS=FILE, such as countries=countries.csv, once for each alias.")
        if not 0 <= self.fail_below <= 1:
            raise InvalidError("--fail-below is a score from 0 to 1.")
        rules = read_text(self.rules, _MAX_RULES_BYTES)
        references = {alias: Files(url, encoding=self.reference_encoding) for alias, _, url in pairs}
        with errors_with_flags(on_encoding="For a reference, the flag is --reference-encoding." if references else ""):
            data = self.reading.files(self.data)
            if self.conn_id == CONN_ID and find_connection(CONN_ID) is None:
                result = check_without_ledger(AirflowConnections(), rules, data, references)
            else:
                result = check(self.workspace("dgs quality"), rules, data, references)
        is_low = result.score is not None and result.score < self.fail_below
        return result.model_dump() | {"healthy": not is_low}

    def show(self, result: Json) -> None:
        rules = result["rules"]
        if rules:
            rows = [
                [each["outcome"], " ".join(each["rule"].split()), each["reason"] or _figure(each["metric"])]
                for each in rules
            ]
            print_table(["Outcome", "Rule", "Result"], rows)
            passed = sum(each["outcome"] == "Passed" for each in rules)
            print(f"Score: {result['score']:.1%} ({passed:,} of {len(rules):,} passed)")
        if others := [name for name in result["metrics"] if not any(name in each["metrics"] for each in rules)]:
            print_table(["Analyzed", "Value"], [[name, _figure(result["metrics"][name])] for name in others])
        for warning in result["warnings"]:
            print(f"Warning: {printable(warning)}")


def _figure(metric: float | None) -> str:
    return "" if metric is None else figure(metric)


class ParseRules(Command):
    """Check only a ruleset's syntax."""

    name = "parse"
    file = required("file", "FILE", _RULES)

    def run(self) -> Json:
        from airflow_provider_dgs.quality.parsing import parse

        ruleset = parse(read_text(self.file, _MAX_RULES_BYTES))
        return {"rules": [each.text for each in ruleset.rules], "analyzers": [each.text for each in ruleset.analyzers]}

    def show(self, result: Json) -> None:
        rules, analyzers = counted(len(result["rules"]), "rule"), counted(len(result["analyzers"]), "analyzer")
        print(f"The syntax is valid: {rules}, {analyzers}.")


class DetectPersonalData(Command):
    """Say which columns of a file contain personal data.

    It needs no ledger. See docs/guides/detection.md.
    """

    name = "detect"
    file = required("file", "FILE", _DATA)
    max_seconds = defaulted("--max-seconds", "N", "stop reading after this many seconds", int, DETECTION_SECONDS)
    names_model = optional(
        "--names-model", "MODEL", "a spaCy model, to find names in free text too; it needs the extra presidio"
    )
    reading = DataFileFlags()

    def run(self) -> Json:
        from airflow_provider_dgs.hooks.connections import AirflowConnections
        from airflow_provider_dgs.runtime.examining import sample_of
        from airflow_provider_dgs.sensitivity.scanning import scan

        if self.max_seconds < 1:
            raise InvalidError("--max-seconds is a whole number, 1 or more.")
        with errors_with_flags():
            chunks = sample_of(AirflowConnections(), self.reading.files(self.file), DETECTION_ROWS)
            found = scan(chunks, self.max_seconds, self.names_model)
        if not found.findings:
            print("Warning: there are no columns, so nothing was judged.", file=sys.stderr)
        if not found.saw_newest:
            print(f"Warning: only the first {found.rows:,} rows were read. Raise --max-seconds.", file=sys.stderr)
        if unjudged := [name for name, each in found.findings.items() if not (each.is_conclusive or each.kinds)]:
            print(f"Warning: no values to judge, or unreadable ones, in {printable(names(unjudged))}.", file=sys.stderr)
        return {name: sorted(each.kinds) for name, each in found.findings.items()}

    def show(self, result: Json) -> None:
        print_table(["Column", "Personal data"], [[name, ", ".join(kinds) or "-"] for name, kinds in result.items()])


COMMANDS: Commands = [
    CommandGroup(
        "quality", "Check data against rules in DQDL.\n\nSee docs/guides/quality.md.", [CheckQuality, ParseRules]
    ),
    DetectPersonalData,
]
