"""Throwaway database, pooler, Redis and S3 servers on loopback, for tests and benchmarks."""

from __future__ import annotations

import base64
import os
import pwd
import secrets
import shutil
import signal
import socket
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import programs
from programs import SetupError

POSTGRES_URL_VARIABLE = "DGS_TEST_POSTGRES_URL"
MARIADB_URL_VARIABLE = "DGS_TEST_MARIADB_URL"
MYSQL_URL_VARIABLE = "DGS_TEST_MYSQL_URL"
MONGODB_URL_VARIABLE = "DGS_TEST_MONGODB_URL"
S3_URL_VARIABLE = "DGS_TEST_S3_URL"

_HOST = "127.0.0.1"
_START_SECONDS = 120
_STOP_SECONDS = 30
_PORT_ATTEMPTS = 3
# Round robin gives a client another session for nearly every transaction, which exposes any state left in one.
_POOLING = f"""[pgbouncer]
pool_mode = transaction
server_round_robin = 1
server_login_retry = 1
auth_type = trust
auth_file = users
log_connections = 0
log_disconnections = 0
unix_socket_dir =
listen_addr = {_HOST}
"""


@contextmanager
def postgres(*, durable: bool = False) -> Iterator[str]:
    """Yield the URL of an empty PostgreSQL server, or `DGS_TEST_POSTGRES_URL` if that is set.

    `durable` keeps the server's default flushing to disk, which a fair benchmark needs and a test does not.
    """
    if url := os.environ.get(POSTGRES_URL_VARIABLE):
        yield url
        return
    with own_postgres(durable=durable) as server:
        yield f"postgresql://postgres@{_HOST}:{server.port}/postgres"


class Restartable:
    """A server that this process started."""

    def __init__(self, stack: ExitStack, serve: Callable[[int | None], AbstractContextManager[int]]) -> None:
        self._serve = serve
        self._running = stack.enter_context(ExitStack())
        self.port = self._running.enter_context(serve(None))

    def crash(self) -> None:
        """Stop it without a clean shutdown, and start it again on the same port."""
        self._running.close()
        self._running.enter_context(self._serve(self.port))


@contextmanager
def own_postgres(*, durable: bool, server: Path | None = None) -> Iterator[Restartable]:
    """A new PostgreSQL server whatever the environment says, so that the caller may crash it.

    `server` is the program to run, if not the usual one.
    """
    server = server or _require("postgres", "PostgreSQL", POSTGRES_URL_VARIABLE)
    settings = {"listen_addresses": _HOST, "unix_socket_directories": "", "max_connections": "200"}
    if not durable:
        settings |= {"fsync": "off", "synchronous_commit": "off", "full_page_writes": "off"}
    # The caller's locale may not be installed; macOS has no C.UTF-8.
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    with _workspace(server) as workspace, ExitStack() as stack:
        data = workspace.folder / "data"
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", f"--locale={locale}", "--no-sync"]
        workspace.run([server.with_name("initdb"), "-D", data, *options])
        command = [str(server), "-D", str(data), *(f"--{name}={value}" for name, value in settings.items())]
        # SIGQUIT skips the last checkpoint and, unlike SIGKILL, takes the back ends down too.
        ready = "ready to accept connections"
        yield Restartable(stack, lambda port: workspace.serve(command, ready=ready, stop=signal.SIGQUIT, port=port))


@contextmanager
def pgbouncer(databases: Mapping[str, int]) -> Iterator[Restartable]:
    """PgBouncer in transaction mode, in front of some databases, each given with the port of its server."""
    server = programs.find("pgbouncer")
    if server is None:
        raise SetupError("PgBouncer is not installed. Run scripts/soak, which installs it.")
    with _workspace(server) as workspace, ExitStack() as stack:
        # It gives up root by itself, once it has loaded libraries that the account may be unable to read.
        user = [f"--user={workspace.account.pw_name}"] if workspace.account else []
        launcher = replace(workspace, account=None)
        (workspace.folder / "users").write_text('"postgres" ""\n')
        routes = "".join(f"{name} = host={_HOST} port={port}\n" for name, port in databases.items())

        def serve(port: int | None) -> AbstractContextManager[int]:
            port = port or free_port()
            (workspace.folder / "ini").write_text(f"[databases]\n{routes}{_POOLING}listen_port = {port}\n")
            command = [str(server), *user, "ini"]
            return launcher.serve(command, ready="process up", stop=signal.SIGKILL, option=None, port=port)

        yield Restartable(stack, serve)


@contextmanager
def redis() -> Iterator[str]:
    """Yield the URL of an empty Redis server that keeps nothing on disk."""
    server = programs.find("redis-server")
    if server is None:
        raise SetupError("Redis is not installed. Run scripts/drill, which installs it.")
    with _workspace(server) as workspace:
        # In Debian it is a link to redis-check-rdb, which is a server only when called by this name.
        command = [str(server.with_name("redis-server")), "--bind", _HOST, "--save", ""]
        # It accepts root, and the checkout may lie where another account cannot read.
        launcher = replace(workspace, account=None)
        with launcher.serve(command, ready="Ready to accept", stop=signal.SIGKILL, option="--port ") as port:
            yield f"redis://{_HOST}:{port}"


@contextmanager
def mariadb() -> Iterator[str]:
    """Yield the URL of an empty MariaDB server, or `DGS_TEST_MARIADB_URL` if that is set."""
    if url := os.environ.get(MARIADB_URL_VARIABLE):
        yield url
        return
    with own_mariadb() as url:
        yield url


@contextmanager
def own_mariadb(*settings: str) -> Iterator[str]:
    """Yield the URL of a new MariaDB server whatever the environment says."""
    server = _require("mariadbd", "MariaDB", MARIADB_URL_VARIABLE)
    with _workspace(server) as workspace:
        # mariadb-install-db splits paths at spaces, and the checkout's path may have some.
        base = workspace.folder / "base"
        base.symlink_to(server.parent.parent)
        common = [
            "--no-defaults",
            f"--basedir={base}",
            f"--datadir={workspace.folder / 'data'}",
            "--skip-name-resolve",
            "--innodb-log-file-size=16M",
            "--innodb-flush-log-at-trx-commit=0",
        ]
        options = ["--auth-root-authentication-method=normal", "--skip-test-db", "--force"]
        workspace.run([base / "bin/mariadb-install-db", *common, *options])
        command = [
            str(server),
            *common,
            f"--bind-address={_HOST}",
            # Relative to the data folder, because a socket's path may have only about 100 characters.
            "--socket=mariadb.sock",
            "--character-set-server=utf8mb4",
            *settings,
        ]
        with workspace.serve(command, ready="ready for connections", stop=signal.SIGKILL) as port:
            yield f"mysql://root@{_HOST}:{port}/"


@contextmanager
def mysql(install: Callable[[], Path]) -> Iterator[str]:
    """Yield the URL of an empty MySQL server, or `DGS_TEST_MYSQL_URL` if that is set."""
    if url := os.environ.get(MYSQL_URL_VARIABLE):
        yield url
        return
    with _workspace(server := install()) as workspace:
        # It accepts root when told to, and the checkout may lie where another account cannot read.
        launcher, user = replace(workspace, account=None), ["--user=root"] if workspace.account else []
        common = [str(server), "--no-defaults", *user, f"--datadir={workspace.folder / 'data'}"]
        common += ["--innodb-redo-log-capacity=16M", "--innodb-flush-log-at-trx-commit=0", "--sync-binlog=0"]
        launcher.run([*common, "--initialize-insecure"])
        # Its X protocol would listen on every address.
        command = [*common, f"--bind-address={_HOST}", "--mysqlx=OFF", "--socket=mysql.sock"]
        with launcher.serve(command, ready="ready for connections", stop=signal.SIGKILL) as port:
            yield f"mysql://root@{_HOST}:{port}/"


@contextmanager
def mongodb(install: Callable[[], Path]) -> Iterator[str]:
    """Yield the URL of an empty MongoDB server without a replica set, or `DGS_TEST_MONGODB_URL` if that is set."""
    if url := os.environ.get(MONGODB_URL_VARIABLE):
        yield url
        return
    with own_mongodb(install()) as url:
        yield url


@contextmanager
def own_mongodb(server: Path, *options: str) -> Iterator[str]:
    """Yield the URL of a new MongoDB server whatever the environment says."""
    with _workspace(server) as workspace:
        command = [str(server), f"--dbpath={workspace.folder}", f"--bind_ip={_HOST}", "--nounixsocket", *options]
        command += ["--wiredTigerCacheSizeGB=0.25", "--setParameter=diagnosticDataCollectionEnabled=false"]
        launcher = replace(workspace, account=None)  # as for MySQL
        with launcher.serve(command, ready="Waiting for connections", stop=signal.SIGKILL) as port:
            yield f"mongodb://{_HOST}:{port}/"


@contextmanager
def own_mongos(server: Path, config_set: str) -> Iterator[str]:
    """Yield the URL of a sharded cluster's router. `server` is mongod, and `config_set` is like `name/host:port`."""
    with _workspace(server) as workspace:
        command = [str(server.with_name("mongos")), f"--configdb={config_set}", f"--bind_ip={_HOST}", "--nounixsocket"]
        launcher = replace(workspace, account=None)
        with launcher.serve(command, ready="Waiting for connections", stop=signal.SIGKILL) as port:
            yield f"mongodb://{_HOST}:{port}/"


@contextmanager
def s3() -> Iterator[str]:
    """Yield `http://key:secret@host:port` of an empty MinIO server, or `DGS_TEST_S3_URL` if that is set."""
    if url := os.environ.get(S3_URL_VARIABLE):
        yield url
        return
    server = _require("minio", "MinIO", S3_URL_VARIABLE)
    password = secrets.token_hex(16)
    with _workspace(server) as workspace:
        # The checkout may lie where the server's account cannot read, and this one file is the whole program.
        program = shutil.copy(server, workspace.folder) if workspace.account else server
        workspace.environment.update(
            MINIO_ROOT_USER="tests",
            MINIO_ROOT_PASSWORD=password,
            MINIO_KMS_SECRET_KEY=f"tests:{base64.b64encode(secrets.token_bytes(32)).decode()}",
            # No second port for a console, and no calls to its makers.
            MINIO_BROWSER="off",
            MINIO_UPDATE="off",
            MINIO_CALLHOME_ENABLE="off",
        )
        command = [str(program), "server", str(workspace.folder / "data")]
        with workspace.serve(command, ready="API: http", stop=signal.SIGKILL, option=f"--address={_HOST}:") as port:
            yield f"http://tests:{password}@{_HOST}:{port}"


@dataclass(frozen=True)
class _Workspace:
    """One server's scratch folder, and the account and environment that its programs run under."""

    folder: Path
    account: pwd.struct_passwd | None
    environment: dict[str, str]

    def run(self, command: Sequence[str | Path]) -> None:
        with self._spawn(command, stop=signal.SIGTERM) as process:
            if process.wait() != 0:
                raise self._failure(command, "failed")

    @contextmanager
    def serve(
        self,
        command: Sequence[str],
        *,
        ready: str,
        stop: signal.Signals,
        option: str | None = "--port=",
        port: int | None = None,
    ) -> Iterator[int]:
        wanted = port
        for _ in range(_PORT_ATTEMPTS):
            port = wanted or free_port()
            with self._spawn([*command, f"{option}{port}"] if option else command, stop=stop) as process:
                # The log is watched and not the port, which another process may have taken since it was free.
                deadline = time.monotonic() + _START_SECONDS
                while process.poll() is None:
                    if ready in self._log():
                        yield port
                        return
                    if time.monotonic() > deadline:
                        raise self._failure(command, f"was not ready after {_START_SECONDS} s")
                    time.sleep(0.05)
            if "already in use" not in self._log():
                break
        raise self._failure(command, "stopped while starting")

    @contextmanager
    def _spawn(self, command: Sequence[str | Path], *, stop: signal.Signals) -> Iterator[subprocess.Popen[bytes]]:
        account = self.account
        with (self.folder / "log").open("wb") as log:
            try:
                process = subprocess.Popen(
                    command,
                    cwd=self.folder,
                    env=self.environment,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    user=account.pw_uid if account else None,
                    group=account.pw_gid if account else None,
                    extra_groups=[] if account else None,
                )
            except OSError as error:
                user = account.pw_name if account else "this user"
                raise SetupError(
                    f"Cannot run {command[0]} as {user}: {error.strerror}. "
                    f"Put a complete installation that {user} can read first on PATH."
                ) from None
        try:
            yield process
        finally:
            process.send_signal(stop)
            try:
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def _log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def _failure(self, command: Sequence[str | Path], what: str) -> SetupError:
        return SetupError(f"{command[0]} {what}. Its output ends:\n{self._log()[-4000:]}")


@contextmanager
def _workspace(server: Path) -> Iterator[_Workspace]:
    # The database servers refuse to run as root.
    account = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
    parent = Path(tempfile.gettempdir()).resolve()
    if account and not all(folder.stat().st_mode & stat.S_IXOTH for folder in (parent, *parent.parents)):
        parent = Path("/tmp")
    with tempfile.TemporaryDirectory(prefix=f"dgs-{server.name}-", dir=parent) as folder:
        if account:
            os.chown(folder, account.pw_uid, account.pw_gid)
        # Built from nothing, so that the caller's PG* and MYSQL_* variables cannot redirect the server.
        environment = {"PATH": os.defpath, "HOME": folder, "TMPDIR": folder, "LC_ALL": "C", "TZ": "UTC"}
        yield _Workspace(Path(folder), account, environment | programs.library_environment(server))


def _require(program: str, product: str, variable: str) -> Path:
    path = programs.find(program)
    if path is None:
        raise SetupError(
            f"The {product} server ({program}) is not installed. Run scripts/test, which installs it, "
            f"or set {variable} to the URL of a server that the tests may fill and empty."
        )
    return path


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((_HOST, 0))
        return int(probe.getsockname()[1])
