"""PostgreSQL clusters of a test's own on loopback, which it can upgrade, restore and replicate."""

import signal
from contextlib import ExitStack, contextmanager

import programs
import servers
import sqlalchemy as sa

from tests.support.databases import Database

_SETTINGS = ["--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--fsync=off", "--autovacuum=off"]


class Cluster:
    def __init__(self, stack):
        self._program = programs.find("postgres")
        self._stack = stack
        self._workspace = stack.enter_context(servers._workspace(self._program))
        self._running = stack.enter_context(ExitStack())
        self.port = None

    def _run(self, program, *arguments):
        self._workspace.run([self._program.with_name(program), *arguments])

    def _client(self, program, *arguments, port=None):
        self._run(program, "-h", "127.0.0.1", "-p", str(port or self.port), "-U", "postgres", *arguments)

    def _create(self, folder):
        self._run("initdb", "-D", folder, "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def _serve(self, folder):
        """On the port that it had, if any. SIGINT shuts it down cleanly, as pg_upgrade wants."""
        self._running.close()
        command = [str(self._program), "-D", folder, *_SETTINGS]
        serving = self._workspace.serve(command, ready="ready to accept", stop=signal.SIGINT, port=self.port)
        self.port = self._running.enter_context(serving)

    def database(self, name, *, create=False):
        url = sa.URL.create("postgresql+psycopg", "postgres", host="127.0.0.1", port=self.port, database=name)
        if create:
            self._client("createdb", name)
        return Database("postgresql", url)

    def upgrade(self):
        self._running.close()
        self._create("new")
        folder, port = str(self._program.parent), str(servers.free_port())
        self._run(
            "pg_upgrade",
            "-b",
            folder,
            "-B",
            folder,
            "-d",
            "old",
            "-D",
            "new",
            "-U",
            "postgres",
            "-p",
            port,
            "-P",
            port,
            "-k",
            "--no-sync",
        )
        self._serve("new")

    def replace(self):
        """With an empty cluster. `restore` fills it."""
        self._client("pg_dumpall", "-f", "dump.sql")
        self._create("new")
        self._serve("new")

    def restore(self):
        self._client("psql", "-f", "dump.sql")

    def standby(self):
        standby = Cluster(self._stack)
        standby._client("pg_basebackup", "-D", "old", "-R", "--checkpoint=fast", "--no-sync", port=self.port)
        standby._serve("old")
        return standby


@contextmanager
def create():
    with ExitStack() as stack:
        cluster = Cluster(stack)
        cluster._create("old")
        cluster._serve("old")
        yield cluster
