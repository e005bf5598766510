"""Write the manual's reference from the docstrings and the commands' help, and the README's list from mkdocs.yml.

In each page it replaces what stands between the two marks. It fails if anything public is undocumented.
"""

from __future__ import annotations

import dataclasses
import inspect
import posixpath
import re
import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any

import yaml
from airflow.sdk import BaseOperator
from pydantic import BaseModel

import airflow_provider_dgs as package
from airflow_provider_dgs import decorators, governance, maintenance, operators, sensors
from airflow_provider_dgs.cli.command import CommandGroup, Commands, Flag
from airflow_provider_dgs.cli.main import DGS, described
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.operators.base import DgsOperator

ROOT = Path(__file__).resolve().parents[1]
_MARKED = re.compile(r"(?<=<!-- scripts/reference.py writes this -->\n).*?(?=<!-- end -->)", re.DOTALL)

#: For each page, its sections with the names in them.
_SECTIONS = {
    "operators.md": {
        "Moving rows": "DgsReaderOperator DgsTransformOperator DgsFilterOperator DgsWriterOperator DgsReceiverOperator "
        "track",
        "Decorators": "dgs_reader dgs_transform dgs_writer dgs_deleter",
        "Erasing": "DgsEraseOperator DgsErasureSensor DgsStatusUpdaterOperator DgsPurgeOperator",
        "Whole DAGs": "maintenance_dag purge_dag governance_dag product_dag",
        "Steps of maintenance": "DgsGetRevokedItemsOperator DgsDeleterOperator DgsPruneOperator DgsAnnounceOperator "
        "DgsNotifyOperator notice_tasks",
        "Knowing your data": "DgsCatalogOperator DgsDetectOperator DgsQualityOperator DgsAccessOperator",
    },
    "resources.md": {
        "SQL": "SqlTable SqlQuery Blank",
        "Other stores": "Files DeltaLakeTable IcebergTable MongoCollection External Resource",
        "Purging": "PurgeTarget DbtProject PurgePolicy CommitPolicy Staged",
        "Your own items": "NewItem",
    },
}
_HOOK_SECTIONS = {
    "The ledger": "ledger migrate test_connection",
    "Erasure requests": "erase preview_erasure requests request confirm_shared withdraw_request begin_request "
    "lift_request redact",
    "The inspection": "inspect findings purge_finding accept_finding reopen_finding",
    "Certificates": "certificate period_certificate certificate_page verify_certificate public_key",
    "Access requests": "export access_requests access_request access_package gather_access review_rows include_rows "
    "download_package discard_package",
    "Legal holds": "place_hold preview_release release_hold holds",
    "Filters": "load_filters filters test_filter remove_filter filter_history",
    "The catalog": "catalog current_run",
}
#: The public names that the pages' introductions and other pages explain.
_ELSEWHERE = {"DgsError", "NOTICES", "REVOCATIONS", "Status"}
_COMMON_FLAGS = ("--json", "--conn-id")

_MODULES = {
    name: module
    for module in (package, decorators, governance, maintenance, operators, sensors)
    for name in module.__all__
}
_PAGE_OF = {name: page for page, sections in _SECTIONS.items() for names in sections.values() for name in names.split()}
_NAV = yaml.safe_load((ROOT / "mkdocs.yml").read_text(encoding="utf-8"))["nav"]


class UndocumentedError(Exception):
    """Something public lacks its documentation, or that does not match the code."""


def pages() -> dict[Path, str]:
    """Give each page as it should be."""
    _require_same("The reference's sections", _PAGE_OF.keys() | _ELSEWHERE, _MODULES)
    _require_same("The hook's sections", " ".join(_HOOK_SECTIONS.values()).split(), _methods(DgsHook))
    folder = ROOT / "docs/reference"
    parts = {
        folder / "operators.md": [*_arguments(DgsOperator, _parameters(DgsOperator)), *_sections("operators.md")],
        folder / "resources.md": _sections("resources.md"),
        folder / "hook.md": _hook(),
        folder / "commands.md": _commands(DGS.commands, DGS.name),
        ROOT / "README.md": _contents(),
    }
    return {file: _filled(file, "\n\n".join(blocks)) for file, blocks in parts.items()}


def _filled(file: Path, text: str) -> str:
    before, after = _MARKED.split(file.read_text(encoding="utf-8"))
    return f"{before}\n{text}\n\n{after}"


def _require_same(what: str, documented: Any, real: Any) -> None:
    if odd := set(documented) ^ set(real):
        raise UndocumentedError(f"{what} and the code differ in {', '.join(sorted(odd))}.")


def _sections(page: str) -> Iterator[str]:
    for title, names in _SECTIONS[page].items():
        yield f"## {title}"
        for name in names.split():
            module = _MODULES[name]
            value = getattr(module, name)
            yield f"### `@task.{name}`" if module is decorators else f"### `{name}`"
            call = value.__init__ if inspect.isclass(value) and issubclass(value, BaseModel) else None
            shown = f"\n\n{name}{_signature(call)}" if call else ""
            yield f"```text\nfrom {module.__name__} import {name}{shown}\n```"
            yield from entry(value)
            for method in _methods(value) if page == "resources.md" else ():
                yield f"#### `{name}.{method}{_signature(getattr(value, method))}`"
                yield from entry(getattr(value, method))


def _hook() -> Iterator[str]:
    yield from entry(DgsHook)
    for title, names in _HOOK_SECTIONS.items():
        yield f"## {title}"
        for name in names.split():
            method = getattr(DgsHook, name)
            call = f"hook.{name}{_signature(method)} -> {method.__annotations__['return']}"
            yield from (f"### `{name}`", _synopsis(call), *entry(method))


def _methods(kind: type) -> list[str]:
    """Name the public methods that users call or write. Airflow alone calls ``resolve`` and ``serialize``."""
    own = (each for base in kind.__mro__ if _is_ours(base) for each in vars(base).items())
    public = [name for name, value in own if inspect.isfunction(value) and not name.startswith("_")]
    return [name for name in public if name not in ("resolve", "serialize")]


def _is_ours(value: object) -> bool:
    return str(getattr(value, "__module__", "")).startswith(package.__name__)


def entry(value: Any) -> Iterator[str]:
    """Describe a class or a function by its docstring."""
    prose, fields = _parsed(value)
    yield from map(_markdown, prose.split("\n\n"))
    yield from _arguments(value, _parameters(value))
    if "return" in fields:
        yield f"**Returns:** {_markdown(fields['return'])}"
    elif inspect.isclass(value) and issubclass(value, BaseOperator):
        raise UndocumentedError(f"{value.__name__} does not say what it returns.")


def _parsed(value: Any) -> tuple[str, dict[str, str]]:
    """Split a docstring into its prose, and the texts of ``:param x:`` and ``:return:``."""
    if not value.__doc__:
        raise UndocumentedError(f"{value.__qualname__} has no docstring.")
    prose, *fields = re.split(r"^:(?:param )?(\w+): ", inspect.cleandoc(value.__doc__), flags=re.MULTILINE)
    return prose.strip(), dict(zip(fields[::2], fields[1::2], strict=True))


def _arguments(value: Any, defaults: Mapping[str, str]) -> Iterator[str]:
    texts = {name: text for name, text in _parsed(value)[1].items() if name != "return"}
    _require_same(f"The parameters in the docstring of {value.__qualname__}", texts, defaults)
    if task := _operator_of(value):
        marked = [name for name, text in texts.items() if "(templated)" in text]
        _require_same(f"The templated parameters of {value.__name__}", marked, texts.keys() & task.template_fields)
    if texts:
        rows = ([f"`{name}`", defaults[name], _markdown(text)] for name, text in texts.items())
        yield _table(["Argument", "Default", "Meaning"], *rows)


def _operator_of(value: Any) -> Any:
    if value.__module__ == decorators.__name__:
        return value(lambda item: item).operator_class
    return value if inspect.isclass(value) and issubclass(value, BaseOperator) else None


def _parameters(value: Any) -> dict[str, str]:
    """Give the parameters that a docstring must explain, each with its default in Markdown."""
    if value.__module__ == decorators.__name__:  # Airflow itself gives op_args and op_kwargs
        own = {name: each for name, each in _defaults(_operator_of(value).__init__).items() if name[:3] != "op_"}
        return own | {"python_callable": "Required"}
    if not inspect.isclass(value):
        return _defaults(value)
    made = [vars(base)["__init__"] for base in reversed(value.__mro__) if _is_ours(base) and "__init__" in vars(base)]
    if value is not DgsOperator and DgsOperator.__init__ in made:  # its arguments stand once, at the top of the page
        made.remove(DgsOperator.__init__)
    found = {name: default for each in made for name, default in _defaults(each).items() if default}
    if issubclass(value, BaseModel):
        fields = value.model_fields.items()
        return {name: "Required" if each.is_required() else _shown(each.default) for name, each in fields} | found
    if dataclasses.is_dataclass(value) and not issubclass(value, BaseOperator):
        found |= {each.name: "Empty" for each in dataclasses.fields(value) if callable(each.default_factory)}
    return found


def _defaults(function: Any) -> dict[str, str]:
    """Give a function's parameters with their defaults. One that gathers other arguments has none."""
    found = {}
    for name, each in inspect.signature(function).parameters.items():
        is_gathering = each.kind in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
        found[name] = "" if is_gathering else "Required" if each.default is each.empty else _shown(each.default)
    found.pop("self", None)
    return found


def _shown(default: object) -> str:
    if isinstance(default, timedelta):
        return f"`timedelta(minutes={default / timedelta(minutes=1):g})`"
    return f'`"{default}"`' if isinstance(default, str) else f"`{default!r}`"


def _signature(method: Any) -> str:
    _, *parameters = inspect.signature(method).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters])).replace("'", '"')


def _commands(commands: Commands, before: str) -> Iterator[str]:
    for command in commands:
        name = f"{before} {command.name}"
        if not described(command):
            raise UndocumentedError(f"`{name}` has no help.")
        yield f"{'#' * len(name.split())} `{name}`"
        yield from map(_help_markdown, described(command).split("\n\n"))
        if isinstance(command, CommandGroup):
            yield from _commands(command.commands, name)
        else:
            yield from flags_of(name, sorted(command.declared(), key=lambda flag: flag.name.startswith("--")))


def flags_of(command: str, flags: Sequence[Flag[Any]]) -> Iterator[str]:
    """Show how a command is called, and what its flags mean."""
    if bare := [
        flag.name for flag in flags if len(re.sub(r"\(.*\)|; repeatable", "", flag.options["help"]).split()) < 2
    ]:
        raise UndocumentedError(f"`{command}` does not explain {', '.join(bare)}.")
    yield _synopsis(" ".join([command, *map(_usage, flags)]))
    if own := [flag for flag in flags if flag.name not in _COMMON_FLAGS]:
        rows = ([f"`{_spelled(flag)}`", _help_markdown(flag.options["help"])] for flag in own)
        yield _table(["Argument", "Meaning"], *rows)


def _spelled(flag: Flag[Any]) -> str:
    return " ".join(filter(None, [flag.name if flag.name.startswith("--") else "", flag.options.get("metavar")]))


def _usage(flag: Flag[Any]) -> str:
    count = flag.options.get("nargs")
    is_required = flag.options.get("required") if flag.name.startswith("--") else count not in ("?", "*")
    text = _spelled(flag).replace(" ", "\N{NO-BREAK SPACE}") + ("..." if count in ("*", "+") else "")
    return text if is_required else f"[{text}]"


def _synopsis(text: str) -> str:
    lines = textwrap.fill(text, 96, subsequent_indent="    ", break_on_hyphens=False)
    return "```text\n" + lines.replace("\N{NO-BREAK SPACE}", " ") + "\n```"


def _table(headers: Sequence[str], *rows: Sequence[str]) -> str:
    lines = (" | ".join(cell.replace("|", r"\|") for cell in row) for row in (headers, ["---"] * len(headers), *rows))
    return "\n".join(f"| {line} |" for line in lines)


def _markdown(text: str) -> str:
    """Turn a paragraph of a docstring into Markdown, with links for the pages and the public names in it."""

    def name_link(found: re.Match[str]) -> str:
        name = found[1].removeprefix("@task.")
        anchor = found[1].lower().replace("@task.", "task")
        return f"[{found[0]}]({_PAGE_OF[name]}#{anchor})" if name in _PAGE_OF else found[0]

    def page_link(found: re.Match[str]) -> str:
        title = {path: title for title, path in _leaves(_NAV)}.get(found[1], found[1])
        return f"[{title}]({posixpath.relpath(found[1], 'reference')})"

    text = re.sub(r":\w+:(?=`)", "", " ".join(text.split()).replace("``", "`"))
    return re.sub(r"\bdocs/([\w/-]+\.md)", page_link, re.sub(r"`([^`]+)`", name_link, text))


def _help_markdown(text: str) -> str:
    """Do the same for a command's help, which is plain text: flags and examples become code."""
    text = re.sub(r"`[^`]*`|(?<!\S)(-[\w-]*|\w+=[^\s;]+)", lambda m: f"`{m[0].strip('`')}`", text)
    return _markdown(text[0].upper() + text[1:])


def _leaves(nav: Any) -> Iterator[tuple[str, str]]:
    """Yield the title and the path of each page in a part of the site's navigation."""
    for ((title, content),) in (each.items() for each in nav):
        yield from [(title, content)] if isinstance(content, str) else _leaves(content)


def _contents() -> Iterator[str]:
    def links(nav: Any) -> str:
        return " · ".join(
            f"[{title}]({f'docs/{path}'.removeprefix('docs/repository/')})" for title, path in _leaves(nav)
        )

    rows = []
    for ((group, content),) in (each.items() for each in _NAV[1:]):
        parts = [(title, nav) for each in content for title, nav in each.items() if isinstance(nav, list)]
        rows += [[f"**{group}**: {title.lower()}", links(nav)] for title, nav in parts] or [
            [f"**{group}**", links(content)]
        ]
    yield _table(["Group", "Pages"], *rows)


if __name__ == "__main__":
    try:
        for page, content in pages().items():
            page.write_text(content, encoding="utf-8")
    except UndocumentedError as error:
        sys.exit(str(error))
