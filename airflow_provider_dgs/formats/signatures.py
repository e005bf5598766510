"""Tell, by its first bytes, that a file is not what its name says."""

from __future__ import annotations

import re

from airflow_provider_dgs.model.errors import InvalidError

GZIP = b"\x1f\x8b"

_UNPACK = "Unpack it, or set format='bytes'."
_KINDS = [
    (rb"PAR1[\x00-\x08\x15]", "a Parquet file", "Set format='parquet'."),
    (rb"PK\x03\x04", "an Excel workbook or a ZIP archive", "Save it as CSV or unpack it, or set format='bytes'."),
    (rb"\xd0\xcf\x11\xe0", "an Excel workbook", "Save it as CSV, or set format='bytes'."),
    (rb"%PDF-\d", "a PDF document", "Set format='bytes'."),
    (rb"\x1f\x8b", "a gzip archive", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _UNPACK),
    (rb"BZh\d1AY&SY", "a bzip2 archive", _UNPACK),
    (rb"\xfd7zXZ\x00", "an XZ archive", _UNPACK),
]


def refuse_other_kinds(head: bytes, label: str, expected: str) -> None:
    for pattern, kind, remedy in _KINDS:
        if re.match(pattern, head):
            raise InvalidError(f"{label} is {kind}, not {expected}. {remedy}")
