"""Start the cluster, kill a worker in the middle of a write, erase people, and report."""

from __future__ import annotations

import json
import shutil
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import servers
from commands import say
from programs import SetupError

from drilling import checker, gate, people, search
from drilling.celery_cluster import SLOTS, WORKERS, CeleryCluster
from drilling.checker import Try

_EVERYONE = frozenset(range(1, 40_001))
_ERASED_OF_EACH_KIND = 100
_SECRET = "the-drills-secret"


def main(_: list[str]) -> int:
    folder = Path(tempfile.mkdtemp(prefix="dgs-drill-"))
    passed = False
    try:
        with ExitStack() as stack:
            passed = _Drill(stack, folder).run()
    finally:
        if passed:
            shutil.rmtree(folder)
        else:
            say(f"The logs are kept in {folder}")
    return 0 if passed else 1


class _Drill:
    def __init__(self, stack: ExitStack, folder: Path) -> None:
        self._began = time.monotonic()
        self._checks: dict[str, list[str]] = {}
        self._strangers = search.listeners()
        port = stack.enter_context(servers.own_postgres(durable=False)).port
        redis = stack.enter_context(servers.redis())
        metadata, self._ledger, self._shop, self._warehouse = (
            _create_database(port, name) for name in ("airflow", "ledger", "shop", "warehouse")
        )
        people.create_source(self._shop, sorted(_EVERYONE))
        people.create_target(self._warehouse)
        connections = {
            "dgs_default": f"{self._ledger.replace('postgresql:', 'dgs:')}?subject_secret={_SECRET}",
            "shop": self._shop,
            "warehouse": self._warehouse,
        }
        self._tell("PostgreSQL and Redis are up; starting Airflow")
        self._cluster = stack.enter_context(CeleryCluster(folder, metadata, redis, connections).running())
        self._cluster.start_workers()
        self._ports = {port, urlsplit(redis).port or 0, self._cluster.port}

    def _tell(self, event: str) -> None:
        print(f"{time.monotonic() - self._began:4.0f} s  {event}", flush=True)

    def run(self) -> bool:
        cluster = self._cluster
        with gate.closed(self._warehouse):
            run_id = cluster.start("customers")
            self._tell(f"Started the pipeline on {len(_EVERYONE):,} rows")
            write, killed = self._kill_a_writer()
            written, unwritten = self._erase(write)
        states = {"customers": cluster.finish("customers", run_id)}
        self._tell(f"The pipeline ended: {states['customers']}")
        self._checks["No row that was erased before its commit reached the warehouse"] = checker.faults(
            {"written": unwritten & people.in_target(self._warehouse)}
        )
        states["dgs_maintenance"] = cluster.run("dgs_maintenance")
        self._tell(f"Maintenance ended: {states['dgs_maintenance']}")
        self._checks["Both DAG runs succeeded"] = [f"{dag} {end}" for dag, end in states.items() if end != "success"]
        self._check_tasks(killed)
        self._check_data(written | unwritten)
        return self._report()

    def _busy_writers(self) -> list[Try] | None:
        """None until every slot has one, since a task that is killed while still queued sends no heartbeats to miss."""
        tries = self._cluster.tries()
        if failed := [each.task for each in tries if each.state == "failed"]:
            raise SetupError(f"{failed[0]} failed before any worker was killed.")
        writers = [each for each in tries if each.state == "running" and ".write[" in each.task]
        return writers if len(writers) == len(WORKERS) * SLOTS else None

    def _kill_a_writer(self) -> tuple[gate.HeldWrite, list[Try]]:
        writers = self._cluster.wait_for("writers on both workers", self._busy_writers)
        write = self._cluster.wait_for("a writer's second chunk", lambda: gate.held(self._warehouse))
        self._tell(f"{len(writers)} writers are running, and one on {write.worker} is held in the middle of a write")
        listeners = search.listeners() - self._strangers
        self._checks["Everything listened on loopback only"] = checker.loopback(listeners, self._ports)
        killed = sorted(each for each in writers if each.worker == write.worker)
        count = self._cluster.kill(write.worker)
        self._tell(f"Killed {write.worker}: {count} processes, running {' and '.join(each.task for each in killed)}")
        return write, killed

    def _erase(self, write: gate.HeldWrite) -> tuple[set[int], set[int]]:
        """Returns those of the erased who were in the warehouse, and those who were not."""
        present = people.in_target(self._warehouse)
        if not present or present & write.people:
            raise SetupError("The killed writer was not between a committed chunk and an uncommitted one.")
        written = _spread(present)
        # The last quarter of the table is the last of each shard's four chunks, which no writer has come to.
        staged = _spread({person for person in _EVERYONE - present if person > len(_EVERYONE) * 3 // 4})
        erased = written | write.people | staged
        before = checker.staging(search.tables(self._ledger, _SECRET), kept=_EVERYONE, erased=set())
        self._checks["Before the erasure, everyone was found in staging"] = before
        subjects = "".join(f"email={people.email(person)}\n" for person in erased)
        result = json.loads(self._cluster.command("dgs", "erase", "--file", "-", "--json", stdin=subjects))
        self._tell(
            f"dgs erase revoked {result['revoked']} items of {len(erased)} people: {len(written)} in the warehouse, "
            f"{len(write.people)} in the killed write, {len(staged)} only staged"
        )
        return written, erased - written

    def _check_tasks(self, killed: list[Try]) -> None:
        tries = self._cluster.tries()
        print()
        for each in sorted(tries):
            if each.task in {dead.task for dead in killed}:
                print(f"{each.task}, try {each.number} on {each.worker}: {each.state}")
        self._checks["Both workers finished tasks"] = checker.all_worked(tries, WORKERS)
        self._checks["Airflow missed the killed tasks' heartbeats, and retried them on the other worker"] = (
            checker.retried(tries, killed, self._cluster.timed_out())
        )

    def _check_data(self, erased: set[int]) -> None:
        kept = _EVERYONE - erased
        self._checks |= {
            f"The warehouse has exactly the {len(kept):,} other rows, once each, with the right values": checker.target(
                self._warehouse, kept
            ),
            "The source is unchanged": checker.source(self._shop, _EVERYONE),
            "The ledger's staged chunks and tables hold no erased person's values": checker.staging(
                search.tables(self._ledger, _SECRET), kept, erased
            ),
            "XCom and Airflow's other tables hold no row values": checker.no_values(
                search.tables(self._cluster.metadata), landmark="dgs_handle"
            ),
            "Task logs and the processes' other files hold no row values": checker.no_values(
                search.files(self._cluster.home), landmark="Writing done"
            ),
        }

    def _report(self) -> bool:
        print()
        for claim, faults in self._checks.items():
            print(f"{'FAILED' if faults else 'ok':8}{claim}", *faults, sep="\n          ")
        failed = sum(map(bool, self._checks.values()))
        verdict = f"FAILED: {failed} of" if failed else "Passed: all"
        print(f"\n{verdict} {len(self._checks)} checks, in {time.monotonic() - self._began:.0f} s")
        return not failed


def _create_database(port: int, name: str) -> str:
    server = f"postgresql://postgres@127.0.0.1:{port}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server}/{name}"


def _spread(among: set[int]) -> set[int]:
    return set(sorted(among)[:: len(among) // _ERASED_OF_EACH_KIND])
