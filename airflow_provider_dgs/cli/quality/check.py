"""``dgs quality check``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli import opening
from airflow_provider_dgs.cli.file_input import errors_with_flags, files
from airflow_provider_dgs.cli.output import print_table, printable
from airflow_provider_dgs.cli.quality.parse import read_rules
from airflow_provider_dgs.hooks.connections import AirflowConnections, find_connection
from airflow_provider_dgs.model.defaults import CONN_ID
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.quality.checking import Check, require_supported
from airflow_provider_dgs.quality.opening import open_engine
from airflow_provider_dgs.quality.parsing import parse
from airflow_provider_dgs.quality.results import Result
from airflow_provider_dgs.quality.run import check


def run(arguments: Namespace) -> dict[str, Any]:
    pairs = [each.partition("=") for each in arguments.reference or ()]
    if not all(url for _, _, url in pairs) or len({alias for alias, _, _ in pairs}) < len(pairs):
        raise InvalidError("--reference takes ALIAS=FILE, such as countries=countries.csv, once for each alias.")
    if not 0 <= arguments.fail_below <= 1:
        raise InvalidError("--fail-below is a score from 0 to 1.")
    rules, references = read_rules(arguments.rules), {alias: Files(url) for alias, _, url in pairs}
    with errors_with_flags():
        data = files(arguments.data, arguments)
        if arguments.conn_id == CONN_ID and find_connection(CONN_ID) is None:
            result = _without_ledger(rules, data, references)
        else:
            result = check(opening.workspace(arguments, "dgs quality"), rules, data, references)
    is_low = result.score is not None and result.score < arguments.fail_below
    return result.model_dump() | {"healthy": not is_low}


def _without_ledger(rules: str, data: Files, references: dict[str, Files]) -> Result:
    require_supported(ruleset := parse(rules))
    asked: list[str] = []

    def history(metric: str, _: int) -> list[float]:
        asked.append(metric)
        return []

    with open_engine(AirflowConnections(), data, references) as engine:
        result = Check(engine, ruleset, history).run()
    result.warnings += ["Without a ledger no results are kept, so last() is 0. Run `dgs init`."] * bool(asked)
    return result


def show(result: dict[str, Any]) -> None:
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
    return "" if metric is None else f"{metric:.12g}"
