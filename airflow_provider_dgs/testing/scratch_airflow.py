"""Run DAGs in the scratch Airflow, and collect what their tasks leave in it."""

from __future__ import annotations

import json
import logging
import os
import sqlite3
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import pytest
import structlog
from airflow import settings
from airflow.dag_processing.dagbag import DagBag
from airflow.models import TaskInstance, Variable
from airflow.models.asset import AssetEvent
from airflow.models.renderedtifields import RenderedTaskInstanceFields
from airflow.models.xcom import XComModel
from airflow.sdk import DAG
from airflow.sdk.execution_time import supervisor
from airflow.utils.db import initdb
from airflow.utils.session import create_session
from sqlalchemy import select

from airflow_provider_dgs.model.errors import InvalidError, names

#: Airflow runs only a DAG that it finds in its folder. The one file there hands it this one.
handed_over: DAG | None = None
_HANDING_FILE = f'"""An airflow dag."""\nfrom {__name__} import handed_over\n'


@cache
def _empty_database(home: Path) -> sqlite3.Connection:
    """Create Airflow's tables, and return a copy of them in memory."""
    initdb()
    (home / "dags").mkdir(exist_ok=True)
    (home / "dags" / "handed_over.py").write_text(_HANDING_FILE, encoding="utf-8")
    with closing(sqlite3.connect(home / "airflow.db")) as created:
        created.backup(copy := sqlite3.connect(":memory:"))
    return copy


def load_dag(file: Path, dag_id: str | None) -> DAG:
    """Import a file as Airflow does, and give its only DAG or the one with an id."""
    if not file.is_file():
        raise InvalidError(f"There is no file {file}. A relative path begins where pytest was started.")
    bag = DagBag(file, safe_mode=False)
    if bag.import_errors:
        pytest.fail(f"Airflow cannot import {file}:\n{''.join(bag.import_errors.values())}", pytrace=False)
    if len(chosen := [dag for dag in bag.dags.values() if dag_id in (None, dag.dag_id)]) != 1:
        found = f"the DAGs {names(sorted(bag.dags))}. Choose one with dag_id=" if bag.dags else "no DAG"
        raise InvalidError(f"{file} has {found}.")
    return chosen[0]


class ScratchAirflow:
    """An Airflow that has no runs, XComs or Variables when it is made."""

    def __init__(self, home: Path) -> None:
        empty = _empty_database(home)
        settings.get_session().remove()
        with closing(sqlite3.connect(home / "airflow.db")) as database:
            empty.backup(database)
        #: Each task that has run, and all that it logged or printed.
        self._logs: list[tuple[str, str]] = []

    def run(self, dag: DAG, conf: Mapping[str, Any] | None, options: Mapping[str, Any]) -> tuple[Any, list[str]]:
        """Run a DAG to its end. Returns the DAG run, and a sentence for each task that failed."""
        errors: dict[tuple[str, int], BaseException] = {}
        run_task = supervisor.run_task_in_process

        def watched(ti: Any, task: Any) -> Any:
            with self._keeping_log(f"{ti.dag_id}.{ti.task_id}"):
                try:
                    result = run_task(ti=ti, task=task)
                except Exception as error:  # before the task's own code, as in expanding it
                    errors[ti.task_id, ti.map_index] = error
                    raise
            if result.error:
                errors[ti.task_id, ti.map_index] = result.error
            if result.state == "awaiting_input":  # Airflow would wait for ever
                advice = f"Pass mark_success_pattern={ti.task_id!r} to run()."
                pytest.fail(f"The task {ti.dag_id}.{ti.task_id} waits for a person's answer. {advice}", pytrace=False)
            return result

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(supervisor, "run_task_in_process", watched)
            _hand_over(patch, dag)
            run = dag.test(run_conf=None if conf is None else dict(conf), **options)
        failures = []
        for ti in (ti for ti in run.get_task_instances() if ti.state == "failed"):
            error, index = errors.get((ti.task_id, ti.map_index)), f"[{ti.map_index}]" if ti.map_index >= 0 else ""
            cause = f"{type(error).__name__}: {error}" if error else "See its log in the captured output."
            failures.append(f"The task {dag.dag_id}.{ti.task_id}{index} failed. {cause}")
        return run, failures or ([] if run.state == "success" else [f"The run of {dag.dag_id} failed."])

    @contextmanager
    def _keeping_log(self, task: str) -> Iterator[None]:
        """Keep a task's log, and print it afterwards so that pytest shows it with a failure."""
        with TemporaryFile("a+", buffering=1, encoding="utf-8", errors="replace") as file:
            try:
                with _printing_to(file), _logging_to(file):
                    yield
            finally:
                file.seek(0)
                self._logs.append((task, text := file.read()))
                print(text, end="")

    def side_copies(self) -> Iterator[tuple[str, str, Any]]:
        """Yield all in Airflow that could have a row's values: its sort, the task or key that it belongs to, and it."""
        yield from (("log", task, text) for task, text in self._logs)
        with create_session() as session:
            instances = {ti.id: ti for ti in session.scalars(select(TaskInstance))}

            def task_of(row: Any) -> str:
                """From Airflow 3.4, a row has only the id of its task instance."""
                ti = instances.get(getattr(row, "task_instance_id", row), row)
                return f"{ti.dag_id}.{ti.task_id}"

            for xcom in session.scalars(select(XComModel)):
                for value in (xcom.key, {xcom.key: _parsed(xcom.value)}):
                    yield "xcom", task_of(xcom), value
            for ti in instances.values():
                yield "template", task_of(ti), ti.rendered_map_index
            for fields in session.scalars(select(RenderedTaskInstanceFields)):
                yield "template", task_of(fields), fields.rendered_fields
            for event in session.scalars(select(AssetEvent)):
                yield "asset_event", f"{event.source_dag_id}.{event.source_task_id}", event.extra
            for variable in session.scalars(select(Variable)):
                for value in (variable.key, {variable.key: _parsed(variable.val)}):
                    yield "variable", variable.key, value


def _parsed(value: Any) -> Any:
    try:
        return json.loads(value)
    except (TypeError, ValueError):
        return value


def _hand_over(patch: pytest.MonkeyPatch, dag: DAG) -> None:
    """Put a DAG in Airflow's folder, without retries, for which Airflow would wait minutes."""
    patch.setattr(sys.modules[__name__], "handed_over", dag)
    # Airflow will take the DAG for one of the scratch folder, and look for its template files there.
    patch.setattr(dag, "template_searchpath", [dag.folder, *(dag.template_searchpath or ())])
    patch.setattr(dag, "fileloc", dag.fileloc)
    for task in dag.tasks:
        patch.setattr(task, "retries", 0)


@contextmanager
def _printing_to(file: IO[str]) -> Iterator[None]:
    """Send all output to a file, also that of child processes."""
    with ExitStack() as stack, redirect_stdout(file), redirect_stderr(file):
        for descriptor in (1, 2):
            stack.callback(os.close, saved := os.dup(descriptor))
            stack.callback(os.dup2, saved, descriptor)
            os.dup2(file.fileno(), descriptor)
        yield


@contextmanager
def _logging_to(file: IO[str]) -> Iterator[None]:
    """Send the messages of both logging libraries to a file. Each has held on to the stream that it began with."""
    root = logging.getLogger()
    processors, handlers, level = structlog.get_config()["processors"], root.handlers, root.level

    def divert(logger: Any, method: str, line: Any) -> Any:
        print(line.decode() if isinstance(line, bytes) else line, file=file)
        raise structlog.DropEvent

    processors.append(divert)  # in place, since loggers that exist share the list
    root.handlers = [logging.StreamHandler(file)]
    root.setLevel(min(level, logging.INFO))
    try:
        with warnings.catch_warnings():  # a real task's go to its log, and not to pytest's summary
            warnings.showwarning = lambda message, *_: print(message, file=file)
            yield
    finally:
        processors.remove(divert)
        root.handlers = handlers
        root.setLevel(level)
