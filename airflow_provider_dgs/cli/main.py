"""Build the parser, for argparse and for Airflow, and run the command that was chosen."""

from __future__ import annotations

import argparse
import inspect
import io
import json
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import partial
from importlib.metadata import version
from typing import Any

from airflow_provider_dgs.cli import (
    assertions,
    catalog,
    certificates,
    data_checks,
    demo,
    discover,
    exports,
    filters,
    holds,
    inspection,
    ledger,
    purge,
    redaction,
    reports,
    requests,
    resources,
)
from airflow_provider_dgs.cli.command import Command, CommandGroup, Commands, Json
from airflow_provider_dgs.model.errors import DgsError

_METADATA_URL = "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN"
#: Their INFO lines, such as where a connection's credentials came from, would bury a command's answer.
_QUIET_LOGGERS = ("airflow.providers", "airflow.task.hooks.airflow.providers", "alembic", "botocore")
DGS = CommandGroup(
    "dgs",
    "Track records through Airflow DAGs, erase people, and see every copy go",
    [
        *demo.COMMANDS,
        *ledger.COMMANDS,
        *requests.COMMANDS,
        *certificates.COMMANDS,
        *exports.COMMANDS,
        *inspection.COMMANDS,
        *holds.COMMANDS,
        *redaction.COMMANDS,
        *discover.COMMANDS,
        *purge.COMMANDS,
        *reports.COMMANDS,
        *catalog.COMMANDS,
        *data_checks.COMMANDS,
        *filters.COMMANDS,
        *resources.COMMANDS,
        *assertions.COMMANDS,
    ],
)


def main(argv: Sequence[str] | None = None) -> None:
    # A task hands its subprocesses a URL that keeps them from Airflow's database, and with which importing Airflow
    # fails. An empty database in memory keeps them from it too.
    if "airflow" not in sys.modules and os.environ.get(_METADATA_URL, "").startswith("airflow-db-not-allowed:"):
        os.environ[_METADATA_URL] = "sqlite://"
    if "airflow" not in sys.modules:
        os.environ.setdefault("AIRFLOW__LOGGING__NAMESPACE_LEVELS", " ".join(f"{n}=WARNING" for n in _QUIET_LOGGERS))
    parsed = parser().parse_args((sys.argv[1:] if argv is None else argv) or ["--help"])
    parsed.func(parsed)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog=DGS.name, description=DGS.about)
    top.add_argument("--version", action="version", version=f"%(prog)s {version('airflow-provider-dgs')}")
    _add_commands(top, DGS.commands)
    return top


def _add_commands(parent: argparse.ArgumentParser, commands: Commands) -> None:
    choices = parent.add_subparsers(required=True, metavar="COMMAND")
    for command in commands:
        subparser = choices.add_parser(command.name, help=_summary(command), description=described(command))
        if isinstance(command, CommandGroup):
            _add_commands(subparser, command.commands)
        else:
            subparser.set_defaults(func=partial(_execute, command))
            for flag in command.declared():
                subparser.add_argument(flag.name, **flag.options)


def airflow_commands() -> list[Any]:
    """Describe the same commands to Airflow, for ``airflow dgs``."""
    from airflow.cli.cli_config import ActionCommand, Arg, GroupCommand

    def convert(command: type[Command] | CommandGroup) -> Any:
        if isinstance(command, CommandGroup):
            return GroupCommand(
                command.name, _summary(command), list(map(convert, command.commands)), described(command)
            )
        flags = [Arg((flag.name,), **flag.options) for flag in command.declared()]
        return ActionCommand(command.name, _summary(command), partial(_execute, command), flags, described(command))

    return [convert(DGS)]


def described(command: type[Command] | CommandGroup) -> str:
    """Give the whole help text of a command or a group."""
    return command.about if isinstance(command, CommandGroup) else inspect.cleandoc(command.__doc__ or "")


def _summary(command: type[Command] | CommandGroup) -> str:
    return described(command).partition("\n\n")[0].removesuffix(".")


def _execute(chosen: type[Command], parsed: argparse.Namespace) -> None:
    command = chosen(parsed, ExitStack())
    try:
        with command.afterwards:
            with _logs_aside():
                result = command.run()
            _print(command, result)
    except DgsError as error:
        if command.prints_json:
            print(json.dumps({"error": str(error)}))
        raise SystemExit(f"Error: {error}") from None
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    except BrokenPipeError:  # as in `dgs report --csv | head`; Python would flush the stream again on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(141) from None
    if result.get("healthy") is False:
        raise SystemExit(1)


@contextmanager
def _logs_aside() -> Iterator[None]:
    """Send standard output, where Airflow logs, to standard error, so that the result stands alone.

    Airflow may have the stream already, so its descriptor is redirected too.
    """
    logging.getLogger("alembic.runtime.migration").setLevel(logging.WARNING)
    stream = sys.stdout
    stream.flush()
    original = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        stream.flush()
        os.dup2(original, 1)
        os.close(original)


def _print(command: Command, result: Json) -> None:
    if command.prints_json:
        print(json.dumps(result, indent=2))
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):  # the work is done, so a name that cannot be printed is no failure
            sys.stdout.reconfigure(errors="backslashreplace")
        command.show(result)
    sys.stdout.flush()
