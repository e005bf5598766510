"""Find the columns that the user named. Messages do not quote a file's own names, which may be a row of data."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Iterable, Sequence

from airflow_provider_dgs.model.errors import InvalidError, names


def trim(name: str) -> str:
    return name.replace("\ufeff", "").replace("\u200b", "").strip()


def fold(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(trim(name).split())).casefold()


def match(present: Collection[str], wanted: Iterable[str], where: str) -> dict[str, str]:
    """The file's name for each wanted one that it has: the same, or else the same but for case and spaces."""
    asked = dict.fromkeys(wanted)
    found = {name: name for name in asked if name in present}
    if len(found) == len(asked):
        return found
    alike: dict[str, list[str]] = {}
    for name in present:
        if name not in asked:
            alike.setdefault(fold(name), []).append(name)
    for name in asked:
        if name not in found and (own := alike.pop(fold(name), None)):
            if len(own) > 1:
                raise InvalidError(
                    f"{where}: {len(own)} columns differ from {name!r} only in case or spaces. "
                    "Spell the name exactly as the file does, or rename one of them."
                )
            found[name] = own[0]
    return found


def respell(present: Collection[str], wanted: Iterable[str], where: str) -> list[str]:
    """The file's names, in the user's spelling where there is one."""
    spelling = {own: name for name, own in match(present, wanted, where).items()}
    return [spelling.get(name, name) for name in present]


def other_columns(label: str, added: Sequence[str], found: Collection[str], width: int) -> InvalidError:
    """For rows that do not fit beside those that stay in a file of ``width`` columns."""
    new = [name for name in added if name not in found]
    cause = f"it has no column {names(new)}" if new else f"they fill only {len(found)} of its {width} columns"
    return InvalidError(
        f"The items cannot be added to the rows that stay in {label}: {cause}. Nothing was written. "
        "Give them the file's columns, with a transform or columns=, or write to another file."
    )
