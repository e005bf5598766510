"""Write a file of personal data."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from airflow_provider_dgs.model.errors import InvalidError


@contextmanager
def private_file(file: Path, *, overwrite: bool) -> Iterator[IO[bytes]]:
    """Write a file that appears only when it is whole, and that only its owner can read at any time."""

    def require_free() -> None:
        if file.is_symlink() or (file.exists() and not file.is_file()):
            raise InvalidError(f"{file} is not a plain file. Give the name of a new ZIP file.")
        if file.exists() and not overwrite:
            raise InvalidError(
                f"{file} exists already. Give another name, or replace it with --overwrite (overwrite=True)."
            )

    try:
        require_free()
        descriptor, draft = tempfile.mkstemp(prefix=".dgs-export-", dir=file.parent)
        try:
            with open(descriptor, "wb") as stream:
                yield stream
                stream.flush()
                os.fsync(descriptor)  # what it was made from may be destroyed at once
            require_free()
            os.replace(draft, file)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InvalidError(f"Cannot write {file}: {error.strerror}. Choose another file.") from None
