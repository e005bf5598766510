"""Find the writers with ``Blank`` that a task's items can reach, by looking at its DAG."""

from __future__ import annotations

from typing import Any

from airflow.sdk import XComArg

from airflow_provider_dgs.model.descriptions import Blank


def blank_writers(task: Any) -> dict[str, set[str]]:
    """Map each such writer's task id to the columns that it blanks."""
    found: dict[str, set[str]] = {}
    seen, todo = set[str](), _takers(task)
    while todo:
        if (each := todo.pop()).task_id in seen:
            continue
        seen.add(each.task_id)
        if not getattr(each.operator_class, "_ends_batches", False):
            todo += _takers(each)
        elif columns := {name for target in _targets(each) for name in _blanked(target)}:
            found[each.task_id] = columns
    return found


def _takers(task: Any) -> list[Any]:
    """List the tasks that may get a task's output. One that is wired to others' outputs alone merely runs after it."""
    if getattr(task, "retain", False) is True:  # no retained result comes of a revoked row
        return []
    return [each for each in task.downstream_list if task.task_id in (_sources(each) or {task.task_id})]


def _sources(task: Any) -> set[str]:
    """Name the tasks whose outputs are wired to a task, unless it may also fetch one by a template or in its code."""
    if not hasattr(task.operator_class, "_ends_batches") or hasattr(task, "expand_input"):
        return set()
    given = [getattr(task, name, None) for name in ("items", "op_args", "op_kwargs")]
    return set() if _has_template(given) else {each.task_id for each, _ in XComArg.iter_xcom_references(given)}


def _has_template(value: Any) -> bool:
    if isinstance(value, (list, tuple, dict)):
        return any(map(_has_template, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and "{{" in value


def _targets(task: Any) -> list[Any]:
    """List what a task names as its target, also if it is expanded."""
    expanded = getattr(getattr(task, "expand_input", None), "value", None)
    given = [getattr(task, "target", None), getattr(task, "partial_kwargs", {}).get("target")]
    if isinstance(expanded, dict) and isinstance(listed := expanded.get("target"), (list, tuple)):
        given += listed
    elif isinstance(expanded, list):
        given += [each.get("target") for each in expanded if isinstance(each, dict)]
    return given


def _blanked(target: Any) -> list[str]:
    """List the columns that a target blanks, unless a reload could not find its rows again by their key."""
    is_blanking = isinstance(getattr(target, "on_revoke", None), Blank)
    return (
        list(target.on_revoke.columns) if is_blanking and target.key and target.dgs_id_column not in target.key else []
    )
