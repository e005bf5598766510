"""How a command is declared: a class whose attributes are its flags, and whose docstring is its help.

The docstring's first paragraph stands in the list of commands. ``scripts/reference.py`` copies all help to the manual.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from airflow_provider_dgs.cli.output import as_json
from airflow_provider_dgs.model.defaults import CONN_ID, CUSTODIAN

if TYPE_CHECKING:
    from airflow_provider_dgs.hooks import DgsHook
    from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
    from airflow_provider_dgs.runtime.workspace import Workspace

T = TypeVar("T")
_SomeFlags = TypeVar("_SomeFlags", bound="Flags")

#: What a command's ``--json`` prints.
Json = dict[str, Any]


class Flag(Generic[T]):
    """The arguments of argparse's ``add_argument``. As an attribute of a command, it gives the parsed value."""

    def __init__(self, name: str, **options: Any) -> None:
        self.name = name
        self.options = options

    def __get__(self, flags: Flags, owner: type) -> T:
        value = getattr(flags.parsed, self.name.removeprefix("--").replace("-", "_"))
        return cast(T, [] if value is None and self.options.get("action") == "append" else value)


def required(name: str, metavar: str, about: str) -> Flag[str]:
    return Flag(name, metavar=metavar, help=about, **({"required": True} if name.startswith("--") else {}))


def optional(name: str, metavar: str, about: str, choices: Sequence[str] | None = None) -> Flag[str | None]:
    return Flag(name, metavar=metavar, help=about, choices=choices, nargs=None if name.startswith("--") else "?")


def optional_number(name: str, about: str) -> Flag[int | None]:
    return Flag(name, metavar="N", help=about, type=int)


def defaulted(name: str, metavar: str, about: str, kind: type[T], default: T) -> Flag[T]:
    return Flag(name, metavar=metavar, help=f"{about} (default: {default})", type=kind, default=default)


def several(name: str, metavar: str, about: str, *, or_none: bool = False) -> Flag[list[str]]:
    return Flag(name, metavar=metavar, help=about, nargs="*" if or_none else "+")


def repeatable(name: str, metavar: str, about: str) -> Flag[list[str]]:
    return Flag(name, metavar=metavar, help=f"{about}; repeatable", action="append")


def switch(name: str, about: str) -> Flag[bool]:
    return Flag(name, help=about, action="store_true")


KEPT_FOR_EVER = "it is kept for ever, so name no person"


def reason_flag(about: str) -> Flag[str]:
    return required("--reason", "TEXT", f"{about}; {KEPT_FOR_EVER}")


PREVIEW = switch("--preview", "check and report, but change nothing")
DECIDED_BY = optional("--by", "NAME", "who decided (default: your user name)")
SHOW_KEYS = switch("--show-keys", "print the rows' keys, which may be personal")


class Flags:
    """Flags that belong together. As an attribute of a command, they all become flags of that command."""

    def __init__(self, parsed: Namespace | None = None) -> None:
        self.parsed = parsed

    def __get__(self: _SomeFlags, flags: Flags, owner: type) -> _SomeFlags:
        return type(self)(flags.parsed)

    @classmethod
    def declared(cls) -> Iterator[Flag[Any]]:
        """Yield the class's flags in the order of their definition, and then those that it inherits."""
        for attribute in (each for base in cls.__mro__ for each in vars(base).values()):
            if isinstance(attribute, Flag):
                yield attribute
            elif isinstance(attribute, Flags):
                yield from attribute.declared()


class ZipFileFlags(Flags):
    """Where to write people's data."""

    out = required("--out", "FILE", "the ZIP file to write, which only you can read")
    overwrite = switch("--overwrite", "replace the file if it exists")


class Command(Flags, ABC):
    """A command that does its work in ``run``, and prints the result with ``show`` unless ``--json`` is given."""

    name: ClassVar[str]
    prints_json = switch("--json", "print the result as JSON")

    def __init__(self, parsed: Namespace, afterwards: ExitStack) -> None:
        """:param afterwards: Is closed once the result has been printed."""
        super().__init__(parsed)
        self.afterwards = afterwards
        #: The bytes of the files that it has read, by their names.
        self.read_files: dict[str, bytes] = {}

    @abstractmethod
    def run(self) -> Json:
        """Do the work. If the result has ``"healthy": False``, it is printed and the command exits with 1."""

    @abstractmethod
    def show(self, result: Json) -> None:
        """Print the result for a person."""


class LedgerCommand(Command):
    """A command that works on the ledger behind ``--conn-id``."""

    conn_id = defaulted("--conn-id", "CONN", "the ledger's connection", str, CONN_ID)

    @cached_property
    def hook(self) -> DgsHook:
        from airflow_provider_dgs.hooks import DgsHook

        return DgsHook(self.conn_id)

    @property
    def access(self) -> LedgerAccess:
        from airflow_provider_dgs.hooks.dgs import access_of

        return access_of(self.hook)

    @property
    def user(self) -> str:
        """The name under which the audit trail records whoever runs the command."""
        from airflow_provider_dgs.hooks.ledger_access import who

        return who()

    def workspace(self, context: str) -> Workspace:
        """Open the ledger, staging and the connections. History has ``context`` as that of whoever acted."""
        from airflow_provider_dgs.model.items import Actor

        return self.access.workspace(Actor(context, CUSTODIAN), self.hook.log)

    def changes(self, kind: str) -> Json:
        """List the audit trail's entries of one kind."""
        return {"changes": list(map(as_json, self.access.ledger.audit.of(kind)))}


class CommandGroup(NamedTuple):
    """Commands under a common first word, as in ``dgs holds list``. ``about`` serves as a command's docstring does."""

    name: str
    about: str
    commands: Commands


Commands = Sequence[type[Command] | CommandGroup]
