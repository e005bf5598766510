"""The fixture ``dgs``: a scratch Airflow and ledger in which a test runs DAGs, erases a person and looks for them."""

from __future__ import annotations

import json
import logging
import os
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from airflow_provider_dgs.model.defaults import CONN_ID, CUSTODIAN
from airflow_provider_dgs.model.descriptions import Files
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.sql_text import fits
from airflow_provider_dgs.stores.files.connect import GUARDS
from airflow_provider_dgs.stores.files.naming import Address
from airflow_provider_dgs.testing.databases import ScratchDatabase, new_database
from airflow_provider_dgs.testing.isolation import offer_only, scratch_home

# Airflow must not be imported before the plug-in has given it a scratch home.
if TYPE_CHECKING:
    from airflow.sdk import DAG
    from sqlalchemy import URL

    from airflow_provider_dgs.model.subjects import Identifier
    from airflow_provider_dgs.runtime.workspace import Workspace
    from airflow_provider_dgs.testing.searching import SearchOutcome

_ACTOR = Actor("dgs test", CUSTODIAN)


@pytest.fixture
def dgs(tmp_path: Path, tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Iterator[Sandbox]:
    """Give a test an empty Airflow and an empty ledger, with no connection but those that it adds."""
    with ExitStack() as stack:
        yield Sandbox(stack, monkeypatch, tmp_path.resolve(), tmp_path_factory.mktemp("dgs"))


class Sandbox:
    """What the fixture ``dgs`` gives a test. While it lasts, ``DgsHook()`` opens the scratch ledger."""

    def __init__(self, stack: ExitStack, patch: pytest.MonkeyPatch, tmp_path: Path, own_folder: Path) -> None:
        self._home = scratch_home()
        from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
        from airflow_provider_dgs.ledger.ledger import Ledger
        from airflow_provider_dgs.testing.scratch_airflow import ScratchAirflow

        self._stack, self._patch, self._tmp_path, self._own_folder = stack, patch, tmp_path, own_folder
        extras = {"backend": "sqlite", "subject_secret": secrets.token_hex()}
        self._ledger = json.dumps({"conn_type": "dgs", "host": str(own_folder / "ledger.db"), "extra": extras})
        self._ledger_ids = {CONN_ID}
        self._connections: dict[str, str] = {}
        self._folders: list[Files] = []
        #: The identifiers that some search has found.
        self._seen: set[Identifier] = set()
        #: Every text that some search has read. A test names its texts only after the erasure has taken them.
        self._seen_texts: set[str] = set()
        #: By each erased identifier, the person's others, which the ledger may forget.
        self._linked: dict[Identifier, set[Identifier]] = {}
        GUARDS.append(self._require_own)
        stack.callback(GUARDS.remove, self._require_own)
        self._isolate()
        self._airflow = ScratchAirflow(self._home)
        Ledger(LedgerAccess().settings(may_create=True)).close()

    def database(self, conn_id: str, *statements: str, server: str | URL | None = None) -> ScratchDatabase:
        """Give a connection id a new, empty database, and run some SQL statements in it.

        :param server: The SQLAlchemy URL of a PostgreSQL, MySQL or MariaDB server for tests. The database is created
            there, and dropped after the test. By default it is a SQLite file.
        """
        database, connection = self._stack.enter_context(new_database(self._own_folder, server))
        self.connect(conn_id, connection)
        database.execute(*statements)
        return database

    def connect(self, conn_id: str, connection: str | Mapping[str, Any]) -> None:
        """Give a connection id a test system of your own. DAGs write to it and erase from it. Nothing resets it.

        :param connection: An Airflow connection, as a URI, as JSON or as a dict of its fields.
        """
        text = connection if isinstance(connection, str) else json.dumps(dict(connection))
        conn_type = json.loads(text).get("conn_type") if text.lstrip().startswith("{") else text.partition(":")[0]
        if conn_type == "dgs":
            raise InvalidError("A test has a scratch ledger of its own, for any dgs_conn_id. Give it no other.")
        if conn_id.upper() in map(str.upper, (*self._connections, *self._ledger_ids)):
            raise InvalidError(f"This test already has a connection {conn_id!r}. Give each id once.")
        self._connections[conn_id] = text
        self._isolate()

    def folder(self, url: str | os.PathLike[str], conn_id: str | None = None) -> None:
        """Let DAGs change a folder or bucket of test data outside ``tmp_path``, and search it too. Nothing resets it.

        :param conn_id: A bucket's connection, which :meth:`connect` has given.
        """
        self._folders.append(Files(url, conn_id=conn_id))

    def run(
        self,
        dag: DAG | str | os.PathLike[str],
        *,
        dag_id: str | None = None,
        conf: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> Any:
        """Run a DAG to its end, without retries, and return Airflow's ``DagRun``. Any failed task fails the test.

        :param dag: A DAG, or the path of a file that has one.
        :param dag_id: Which DAG to run, if the file has several.
        :param conf: The run's configuration.
        :param options: ``logical_date``, ``run_after`` or ``mark_success_pattern``, as Airflow's ``DAG.test`` has them.
        """
        __tracebackhide__ = True
        from airflow_provider_dgs.testing.scratch_airflow import load_dag

        if unknown := options.keys() - {"logical_date", "run_after", "mark_success_pattern"}:
            raise InvalidError(f"run() does not take {names(sorted(unknown))}. Give connections with dgs.connect().")
        if isinstance(dag, (str, os.PathLike)):
            self._isolate()
            self._patch.syspath_prepend((file := Path(dag).resolve()).parent)
            dag = load_dag(file, dag_id)
        for task in dag.tasks:
            conn_id = getattr(task, "partial_kwargs", {}).get("dgs_conn_id") or getattr(task, "dgs_conn_id", CONN_ID)
            self._ledger_ids.add(conn_id if isinstance(conn_id, str) else CONN_ID)
        self._isolate()
        run, failures = self._airflow.run(dag, conf, options)
        if failures:
            if re.search(r"is(n't| not) defined", "".join(failures)):
                failures.append("A test has only the connections that dgs.database() and dgs.connect() give it.")
            pytest.fail("\n".join(failures), pytrace=False)
        return run

    def erase(self, subjects: Mapping[str, Any], **options: Any) -> dict[str, Any]:
        """Make an erasure request, run the maintenance DAG once, and return the request's certificate.

        :param subjects: Each kind of identifier to a value or a list of values.
        :param options: Those of ``DgsHook.erase``.
        """
        __tracebackhide__ = True
        from airflow_provider_dgs.hooks.dgs import DgsHook, access_of

        for number, identifier in enumerate(self._identifiers(subjects)):
            self._linked[identifier] = self._search({identifier}, None if number else set()).sought
        with closing(access_of(hook := DgsHook())):
            request = hook.erase(subjects, **options)
            self.maintain()
            return hook.certificate(request.id)

    def maintain(self) -> None:
        """Run the maintenance DAG once, as after an expiry or a decision on a finding."""
        __tracebackhide__ = True
        from airflow_provider_dgs.maintenance import maintenance_dag

        self.run(maintenance_dag())

    def find(self, subjects: Mapping[str, Any]) -> list[str]:
        """Name the places that have a person now, such as ``warehouse.customers:email``."""
        return sorted(self._search(self._identifiers(subjects), set()).found)

    def assert_gone(
        self, subjects: Mapping[str, Any], *, texts: str | Sequence[str] = (), except_in: str | Sequence[str] = ()
    ) -> None:
        """Fail the test if any store has a person, if one cannot be searched, or if the person was never in any.

        :param texts: What else must be gone, such as the person's name. Each is sought in any letter case, also inside
            longer text, and some store must have had it.
        :param except_in: The places that may keep the person, such as a source. Each is a place as a failure names it,
            or the beginning of one, such as a connection id or a folder. ``*`` stands for any text.
        """
        __tracebackhide__ = True
        sought = _folded_texts(texts)
        outcome = self._search(identifiers := self._identifiers(subjects), set(sought) or None)
        excepted = [except_in] if isinstance(except_in, str) else except_in
        patterns = [each.rstrip("/") + rest for each in excepted for rest in ("", ".*", "/*", ":*")]
        problems = [(place, what) for place, each in outcome.found.items() for what in each]
        problems += [(place, f"could not be searched: {why}") for place, why in outcome.unsearched.items()]
        if lines := [f"  {place} {what}" for place, what in sorted(problems) if not fits(place, patterns)]:
            advice = "Track or purge each copy. If a place is meant to keep the person, name it in except_in."
            raise AssertionError("\n".join(["The person is not gone:", *lines, advice]))
        unseen = sorted({each.kind for each in identifiers - self._seen})
        unseen += [f"texts[{n}]" for n, text in enumerate(sought) if not any(text in each for each in self._seen_texts)]
        if unseen:
            raise AssertionError(
                f"This proves nothing: no store was ever seen to have the given {' and '.join(unseen)}. Check the "
                "kind, the value and the test's rows. dgs.erase() looks before it erases; if the person goes in "
                "another way, call dgs.find() while they are there."
            )

    def _isolate(self) -> None:
        scratch_home()
        offer_only(self._patch, self._home, self._connections | dict.fromkeys(self._ledger_ids, self._ledger))

    def _require_own(self, address: Address) -> None:
        """Refuse files that are not the test's. A bucket's connection can only be one that the test gave."""
        if address.scheme != "file":
            if not address.conn_id:
                raise InvalidError("In a test, a bucket needs a conn_id that dgs.connect() has given.")
            return
        folders = (Address.of(each) for each in self._folders)
        own = [self._tmp_path, *(Path(each.absolute) for each in folders if each.scheme == "file")]
        if not any(Path(address.absolute).resolve().is_relative_to(each.resolve()) for each in own):
            raise InvalidError(
                f"{address.absolute} is outside the test's tmp_path, so it may be real data. Nothing was changed. "
                "Give the DAG a path under tmp_path or, if that folder has only test data, name it in dgs.folder()."
            )

    @contextmanager
    def _workspace(self) -> Iterator[Workspace]:
        from airflow_provider_dgs.hooks.ledger_access import LedgerAccess

        self._isolate()
        with closing(LedgerAccess()) as access:
            yield access.workspace(_ACTOR, logging.getLogger(__name__))

    def _identifiers(self, subjects: Mapping[str, Any]) -> set[Identifier]:
        with self._workspace() as work:
            if not (identifiers := set(work.ledger.subjects.named(subjects).values.values())):
                raise InvalidError('There is nobody to look for. Give identifiers as in {"email": "kit@example.test"}.')
        return identifiers

    def _search(self, identifiers: set[Identifier], texts: set[str] | None) -> SearchOutcome:
        from airflow_provider_dgs.testing.searching import SandboxSearch

        sought = identifiers.union(*(self._linked.get(each, ()) for each in identifiers))
        of_buckets = {Address.of(each).conn_id for each in self._folders}
        databases = [conn_id for conn_id in self._connections if conn_id not in of_buckets]
        # One by one, so that a file which cannot be read has a name of its own.
        files = [Files(each) for each in sorted(self._tmp_path.iterdir())]
        with self._workspace() as work:
            search = SandboxSearch(work, sought, texts, self._tmp_path)
            outcome = search.run([*databases, *files, *self._folders], self._airflow.side_copies())
        self._seen |= outcome.seen
        self._seen_texts |= outcome.texts
        return outcome


def _folded_texts(texts: str | Sequence[str]) -> list[str]:
    from airflow_provider_dgs.testing.searching import folded

    listed: list[Any] = list(texts) if isinstance(texts, (list, tuple, set, frozenset)) else [texts]
    if not all(isinstance(each, str) and any(map(str.isalpha, each)) for each in listed):
        raise InvalidError(
            "Each of texts must be a string with a letter in it, because columns of numbers and dates are not searched "
            "for texts. To check a number or a date, assert which rows are left."
        )
    return list(map(folded, listed))
