"""Run rounds of work under faults. After each, stop everything, let maintenance finish, and judge the targets."""

from __future__ import annotations

import random
import shutil
import tempfile
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import psycopg
import servers
from commands import say

from soaking import options, report
from soaking.checker import Checker
from soaking.crew import Crew
from soaking.journal import Journal
from soaking.targets import Site

#: Dealt in a new order each time, so that every kind comes soon.
_DECK = {"kill": 5, "cut": 3, "stall": 1, "ledger crash": 1, "warehouse crash": 1, "pgbouncer crash": 1}
_AUDIT_SECONDS = 1
_ROUND_MINUTES = 2


def main(arguments: list[str]) -> int:
    chosen = options.parse(arguments)
    folder = Path(tempfile.mkdtemp(prefix="dgs-soak-"))
    say(f"Soaking with seed {chosen.seed}. The journal and the files stay in {folder} unless it passes.")
    with ExitStack() as stack:
        soak = _Soak(chosen, folder, stack)
        try:
            problems = soak.run()
        except (KeyboardInterrupt, SystemExit):
            problems = ["The run was interrupted."]
    if report.show(soak.checker, problems):
        shutil.rmtree(folder)
        return 0
    return 1


class _Soak:
    def __init__(self, chosen: Namespace, folder: Path, stack: ExitStack) -> None:
        self._chosen = chosen
        self._random = random.Random(chosen.seed)
        # Two servers, so that a write can outlive the ledger.
        self._servers = {
            name: stack.enter_context(servers.own_postgres(durable=True)) for name in ("ledger", "warehouse")
        }
        ports = {name: server.port for name, server in self._servers.items()}
        ports["shop"] = ports["warehouse"]
        for name, port in ports.items():
            with psycopg.connect(_url(port, "postgres"), autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
        self._direct = self._pooled = Site({name: _url(port, name) for name, port in ports.items()}, folder)
        self._direct.create()
        if chosen.pgbouncer != "never":
            pooler = self._servers["pgbouncer"] = stack.enter_context(servers.pgbouncer(ports))
            self._pooled = Site({name: _url(pooler.port, name) for name in ports}, folder)
        journal = Journal(folder / "journal")
        self.checker = Checker(self._direct, journal, chosen.lease)
        self._crew = Crew(journal, chosen.lease, chosen.seed)
        stack.callback(self._crew.kill_all)

    def run(self) -> list[str]:
        """Returns what keeps the run from being evidence."""
        chosen, checker = self._chosen, self.checker
        rounds = max(round(chosen.minutes / _ROUND_MINUTES), 2 if chosen.pgbouncer == "half" else 1)
        for number in range(1, rounds + 1):
            pooled = chosen.pgbouncer == "always" or (chosen.pgbouncer == "half" and number % 2 == 0)
            site = self._pooled if pooled else self._direct
            lacking = self._round(site, pooled, chosen.minutes * 60 / rounds)
            self._crew.kill_all()
            checker.audit()
            if not self._crew.settle(site, chosen.lease + chosen.grace):
                checker.audit()
                return [f"Maintenance did not finish after round {number}."]
            checker.audit_at_rest()
            say(f"Round {number} of {rounds}{', behind PgBouncer' if pooled else ''}: {report.verdict(checker)}")
            if lacking:
                return [f"Too little happened in round {number}: {', '.join(lacking)}."]
        return []

    def _round(self, site: Site, pooled: bool, seconds: float) -> list[str]:
        """On a slow machine it goes on until enough has happened. Returns what is lacking even so."""
        counts, chosen = self.checker.counts, self._chosen
        kinds = [kind for kind in _DECK if pooled or kind != "pgbouncer crash"]
        before, faults, began = counts.copy(), self._deal(kinds), time.monotonic()
        for slot in range(chosen.workers):
            self._crew.start(slot, site)
        next_fault, next_audit = counts["jobs"] + chosen.calm, began
        while True:
            time.sleep(self._random.uniform(0, 0.1))
            self._crew.tend()
            self.checker.follow()
            # Faults keep pace with the work and not with the clock, or a slow machine might never finish a job.
            if counts["jobs"] >= next_fault:
                self._inflict(next(faults), site)
                next_fault = counts["jobs"] + self._random.randint(0, round(2 * chosen.calm))
            if time.monotonic() > next_audit:
                self.checker.audit()
                next_audit, spent = time.monotonic() + _AUDIT_SECONDS, time.monotonic() - began
                lacking = report.lacking(counts - before, kinds)
                if spent > seconds + (chosen.grace if lacking else 0):
                    counts[f"seconds {'behind PgBouncer' if pooled else 'direct'}"] += round(spent)
                    return lacking

    def _deal(self, kinds: list[str]) -> Iterator[str]:
        deck = list(Counter({kind: _DECK[kind] for kind in kinds}).elements())
        while True:
            yield from self._random.sample(deck, len(deck))

    def _inflict(self, fault: str, site: Site) -> None:
        slot = self._random.randrange(self._chosen.workers)
        if fault == "kill":
            self._crew.kill(slot)
            self._crew.start(slot, site)
        elif fault == "stall":
            # It wakes without its locks, and perhaps without its lease, in the middle of whatever it was doing.
            self._crew.stall(slot, self._chosen.lease * self._random.uniform(0.5, 1.5))
            self._cut(1)
        elif fault == "cut":
            if not self._cut(self._random.choice([0.3, 1])):
                return
        else:
            self._servers[fault.removesuffix(" crash")].crash()
        self.checker.counts[f"fault: {fault}"] += 1

    def _cut(self, share: float) -> int:
        with self._direct.connect("ledger") as ledger:
            sql = """SELECT pid FROM pg_stat_activity WHERE datname = current_database()
                     AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""
            chosen = [pid for (pid,) in ledger.execute(sql) if self._random.random() < share]
            cut = sum(ledger.execute("SELECT pg_terminate_backend(%s)", [pid]).fetchall()[0][0] for pid in chosen)
        self.checker.counts["ledger connections cut"] += cut
        return int(cut)


def _url(port: int, database: str) -> str:
    return f"postgresql://postgres@127.0.0.1:{port}/{database}"
