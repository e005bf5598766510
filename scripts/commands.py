"""Run set-up commands and report on them, leaving standard output to the program that the user asked for."""

from __future__ import annotations

import fcntl
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from programs import TOOLS, SetupError


def say(message: str) -> None:
    print(f"==> {message}", file=sys.stderr, flush=True)


def run(*command: str | Path, cwd: Path | None = None, variables: Mapping[str, str] | None = None) -> None:
    """Run a command, showing its output only if it fails."""
    result = subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, **(variables or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if result.returncode != 0:
        raise SetupError(
            f"This command failed; fix the cause and run the script again.\n"
            f"$ {shlex.join(map(str, command))}\n{result.stdout.rstrip()}"
        )


@contextmanager
def exclusively(name: str) -> Iterator[None]:
    """Keep two scripts in one checkout from installing the same thing at once."""
    TOOLS.mkdir(exist_ok=True)
    with (TOOLS / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def exit_with(main: Callable[[list[str]], int]) -> NoReturn:
    """Run a script's main function, turning set-up failures into a message and signals into a clean exit."""
    # By default these signals skip `finally` blocks, which would leave the servers running.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        sys.exit(main(sys.argv[1:]))
    except SetupError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
