"""Find subjects in text that people type, by their hashes."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from airflow_provider_dgs.ledger.keyring import Keyring
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import (
    former_spelling,
    normal_value,
)

_PIECE = re.compile(r"[^\W_]+|\S")
_LONGEST = 100
#: Among more subjects than this, any number is likely to be someone's id.
_FEW = 100


@dataclass(frozen=True)
class SubjectMentions:
    """Finds subjects in text that will outlast them. The ledger has only hashes, so pieces of it are hashed."""

    keyring: Keyring
    kinds: Collection[str]
    hashes: Collection[bytes]

    def spans(self, text: str, *, by_chance: bool = False) -> Iterator[tuple[int, int]]:
        """Where a subject stands in the text, as whole words.

        Without ``by_chance``, the 17 of "Article 17" is taken for a customer only after the word "customer".
        """
        pieces = [piece.span() for piece in _PIECE.finditer(text)]
        spans = [(a, b) for n, (a, _) in enumerate(pieces) for _, b in pieces[n:] if b - a <= _LONGEST]
        for kind in self.kinds if self.hashes else ():
            for start, end in spans:
                piece = text[start:end]
                cased = {piece, piece.lower(), piece.upper(), piece.title()}
                spellings = {normal_value(kind, each) for each in cased}
                if self.keyring.has_former_hashes:
                    formers = (former_spelling(kind, each, normal_value(kind, each)) for each in cased)
                    spellings.update(former.text for former in formers if former)
                if any(one in self.hashes for one in self.keyring.digests(f"subject {kind}", spellings)) and (
                    by_chance or self._is_meant(kind, text, start, end)
                ):
                    yield start, end

    def _is_meant(self, kind: str, text: str, start: int, end: int) -> bool:
        if re.search(rf"{re.escape(kind)}[\W_]*((id|no|number)[\W_]*)?$", text[:start], re.IGNORECASE):
            return True
        if text[start:end].isdigit() and len(self.hashes) > _FEW:
            return False
        return end - start >= min(4, len(text))

    def masked(self, text: str) -> str:
        """The text with a star for each subject."""
        hidden = {position for start, end in self.spans(text) for position in range(start, end)}
        return "".join(letter if n not in hidden else "" if n - 1 in hidden else "*" for n, letter in enumerate(text))

    def refuse(self, texts: Mapping[str, str]) -> None:
        """Fail if one of some texts, given by the names of their arguments, has a subject."""
        for name, text in texts.items():
            if any(self.spans(text)):
                raise InvalidError(
                    f"{name!r} contains one of the subjects. It is kept for ever, so reword it without that. "
                    "Nothing was changed."
                )
