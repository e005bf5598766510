"""Describe all that users may rely on: Python names, commands, routes and what Airflow discovers."""

import argparse
import ast
import dataclasses
import enum
import functools
import inspect
import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from airflow.sdk import BaseOperator
from pydantic import BaseModel

import airflow_provider_dgs
from airflow_provider_dgs.cli.main import parser
from airflow_provider_dgs.provider_info import get_provider_info
from airflow_provider_dgs.web.app import create_app

PACKAGE = airflow_provider_dgs.__name__
_FOLDER = Path(airflow_provider_dgs.__file__).parent
#: Airflow's own protocols, which users do not call.
_FOR_AIRFLOW = {"get_openlineage_facets_on_complete", "resolve", "serialize", "model_post_init", "model_config"}
#: Classes that users import for annotations, and get from the fixture.
_GIVEN_TO_USERS = {"Sandbox", "ScratchDatabase"}


def public_modules():
    """Those with an `__all__`."""
    files = [file for file in _FOLDER.rglob("*.py") if re.search("^__all__", file.read_text("utf-8"), re.MULTILINE)]
    names = [".".join(file.relative_to(_FOLDER.parent).with_suffix("").parts) for file in files]
    return [import_module(name) for name in sorted(name.removesuffix(".__init__") for name in names)]


def listing():
    sections = {"Python": _python(), "Commands": _commands(parser()), "Routes": _routes(), "Airflow": _discovered()}
    return "\n".join(f"# {title}\n\n" + "".join(f"{line}\n" for line in lines) for title, lines in sections.items())


def _python():
    named = {
        f"{module.__name__}.{name}": getattr(module, name) for module in public_modules() for name in module.__all__
    }
    reached = []
    for name, value in named.items():
        yield from _described(name, value, reached, is_made_by_users=name.split(".")[-1] not in _GIVEN_TO_USERS)
    returned = {}
    for kind in reached:  # it grows meanwhile
        if kind not in returned and kind not in named.values():
            returned[kind] = list(_described(f"returned {kind.__name__}", kind, reached, is_made_by_users=False))
    for lines in sorted(returned.values()):
        yield from lines


def _described(name, value, reached, *, is_made_by_users=True):
    if inspect.isfunction(value):
        yield f"{name}{_signature(value, reached)}"
    elif not inspect.isclass(value):
        yield f"{name} = {type(value).__name__}({getattr(value, 'name', value)!r})"
    elif issubclass(value, enum.Enum):
        yield f"{name}: {', '.join(member.name for member in value)}"
    else:
        ours = [kind for kind in value.__mro__ if _is_ours(kind)]
        if issubclass(value, BaseOperator):
            yield name + _arguments(value)
            yield f"    templated: {', '.join(sorted(value.template_fields))}"
        elif is_made_by_users and _is_ours(value.__init__) and not dataclasses.is_dataclass(value):
            yield name + _signature(value.__init__, reached)
        else:
            yield name
        yield from (f"    {line}" for line in _members(value, ours, reached))


def _arguments(operator, without=()):
    """Those of all its classes but Airflow's."""
    own = [kind.__init__ for kind in reversed(operator.__mro__) if _is_ours(kind) and "__init__" in vars(kind)]
    found = {name: each for made in own for name, each in inspect.signature(made).parameters.items()}
    names = sorted(found.keys() - {"self", "kwargs", *without})
    return str(inspect.Signature([found[name].replace(annotation=inspect.Parameter.empty) for name in names]))


def _members(kind, ours, reached):
    fields = _fields(kind)
    for name, default in fields.items():
        for owner in ours:
            reached += _kinds_in(inspect.get_annotations(owner).get(name, ""), owner.__module__)
        yield name if default is inspect.Parameter.empty else f"{name} = {default!r}"
    inherited = {name for base in kind.__mro__ if not _is_ours(base) for name in vars(base)}
    for name in sorted({name for each in ours for name in vars(each)} - inherited - _FOR_AIRFLOW - set(fields)):
        if not name.startswith(("_", "test_") if kind.__name__.endswith("Contract") else "_"):
            member = getattr(kind, name)
            yield f"{name}{_signature(member, reached)}" if inspect.isroutine(member) else name


def _fields(kind):
    none = inspect.Parameter.empty
    if issubclass(kind, BaseModel):
        return {
            name: none if field.is_required() else field.get_default(call_default_factory=True)
            for name, field in kind.model_fields.items()
        }
    if issubclass(kind, BaseOperator) or not dataclasses.is_dataclass(kind):
        return {}
    return {
        field.name: none if field.default is dataclasses.MISSING else field.default
        for field in dataclasses.fields(kind)
        if not field.name.startswith("_")
    }


def _signature(function, reached):
    """Without the parameters' annotations, which name private aliases."""
    function = inspect.unwrap(function)
    whole = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for name, each in whole.parameters.items() if name != "self"]
    if whole.return_annotation in (whole.empty, "None"):
        return str(inspect.Signature(bare))
    reached += _kinds_in(whole.return_annotation, function.__module__)
    return f"{inspect.Signature(bare)} -> " + re.sub(r"\b\w+\.(?=\w)", "", str(whole.return_annotation))


@functools.cache
def _imports(module):
    nodes = [node for node in ast.walk(ast.parse(inspect.getsource(module))) if isinstance(node, ast.ImportFrom)]
    return {each.name: node.module for node in nodes for each in node.names if node.module.startswith(PACKAGE)}


def _kinds_in(annotation, module_name):
    """Our classes that an annotation names, also if they are imported only for type checking."""
    module = import_module(module_name)
    sources = _imports(module)
    for first, *rest in (name.split(".") for name in re.findall(r"[\w.]+", str(annotation))):
        found = getattr(import_module(sources[first]) if first in sources else module, first, None)
        for part in rest:
            found = getattr(found, part, None)
        if inspect.isclass(found) and _is_ours(found):
            yield found


def _is_ours(value):
    return getattr(value, "__module__", "").startswith(PACKAGE)


def _commands(command):
    groups = [action for action in command._actions if isinstance(action, argparse._SubParsersAction)]
    flags = [_flag(action) for action in command._actions if action not in groups and action.dest != "help"]
    if flags:
        yield " ".join([command.prog, *flags])
    for group in groups:
        for _, each in sorted(group.choices.items()):
            yield from _commands(each)


def _flag(action):
    value = "" if action.nargs == 0 else "|".join(action.choices or [action.metavar])
    if value and action.default is not None:
        value += f"={action.default}"
    is_many = action.nargs in ("*", "+") or isinstance(action, argparse._AppendAction)
    text = " ".join(filter(None, [*action.option_strings, value])) + "..." * is_many
    return text if action.required and action.nargs != "*" else f"[{text}]"


def _routes():
    """The REST API, with the fields of what it takes and gives."""
    described = create_app(SimpleNamespace(state=None)).openapi()
    for path, methods in sorted(described["paths"].items()):
        for method, route in sorted(methods.items()):
            query = "&".join(each["name"] for each in route.get("parameters", ()) if each["in"] == "query")
            status, answer = min(route["responses"].items())
            words = [method.upper(), f"/dgs{path}?{query}".rstrip("?"), *_models(route.get("requestBody"))]
            yield " ".join([*words, "->", status, *_models(answer)])
    for name, model in sorted(described["components"]["schemas"].items()):
        if name not in ("HTTPValidationError", "ValidationError"):
            yield f"{name}: {', '.join(map(str, model.get('properties') or model.get('enum', ())))}"


def _models(part):
    return re.findall(r"#/components/schemas/([^']+)'", str(part))


def _discovered():
    info = get_provider_info()
    for kind in info["connection-types"]:
        yield f"connection type {kind['connection-type']}: {', '.join(kind['conn-fields'])}"
    for section, about in info["config"].items():
        yield from (f"[{section}] {name} = {option['default']}" for name, option in about["options"].items())
    for decorator in info["task-decorators"]:
        module, _, name = decorator["class-name"].rpartition(".")
        kind = getattr(import_module(module), name)(lambda item: item).operator_class
        yield f"@task.{name}{_arguments(kind, without=['python_callable', 'op_args', 'op_kwargs'])}"
