"""``dgs holds export``."""

from __future__ import annotations

import os
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from airflow_provider_dgs.cli.opening import workspace
from airflow_provider_dgs.cli.output import print_table, printable
from airflow_provider_dgs.erasure.hold_export import export
from airflow_provider_dgs.hooks.base import who
from airflow_provider_dgs.model.errors import InvalidError

_STATES = {"in_place": "In place", "kept": "Kept versions", "old_version": "In old files", "staged": "Staged"}


def run(arguments: Namespace) -> dict[str, Any]:
    work, file = workspace(arguments, "dgs holds"), Path(arguments.out)
    with _private(file) as stream:
        manifest = export(work, arguments.hold, stream, who=who() if arguments.by is None else arguments.by)
    return {**manifest, "out": str(file), "healthy": not manifest["failed"]}


@contextmanager
def _private(file: Path) -> Iterator[IO[bytes]]:
    """The file appears only when it is whole, and only its owner can read it at any time."""
    try:
        if file.is_symlink() or (file.exists() and not file.is_file()):
            raise InvalidError(f"{file} is not a plain file. Give --out the name of a new ZIP file.")
        descriptor, draft = tempfile.mkstemp(prefix=".dgs-export-", dir=file.parent)
        try:
            with open(descriptor, "wb") as stream:
                yield stream
                stream.flush()
                os.fsync(descriptor)  # the hold's release may follow at once
            os.replace(draft, file)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InvalidError(f"Cannot write {file}: {error.strerror}. Choose another file.") from None


def show(result: dict[str, Any]) -> None:
    print(f"Wrote {printable(result['out'])}, with the data under legal hold {result['hold']}. Only you can read it.")
    if rows := [[each["name"], *(each["rows"].get(state, 0) for state in _STATES)] for each in result["datasets"]]:
        print()
        print_table(["Dataset", *_STATES.values()], rows)
    else:
        print("It has no rows.")
    for title, name in (("Not fetched", "not_fetched"), ("FAILED, so the export is not whole", "failed")):
        if result[name]:
            print(f"\n{title}:", *(printable(f"  {each['name']}: {each['why']}") for each in result[name]), sep="\n")
    print("\nThe file is not tracked, so no erasure reaches it. Delete it when the matter ends.")
