"""What lifting suppressions does, in figures and in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from airflow_provider_dgs.model.text import counted, first_few

_NAMED = 5


@dataclass(frozen=True, kw_only=True)
class Lifting:
    """What a lift has done, or would do. Requests are given by their references, or else their ids."""

    #: How many subjects are let in again, linked ones included, and the requests that no longer stand for them.
    lifted: int
    requests: Sequence[str]
    #: How many of the given subjects were erased ids that are now known to be someone else's.
    reassigned: int = 0
    #: How many of the given subjects no request was keeping out.
    not_suppressed: int = 0
    #: How many subjects of the same people are kept out all the same, and by which requests.
    still_suppressed: int
    suppressed_by: Sequence[str]
    #: The requests for the same people that have yet to begin.
    waiting: Sequence[str]
    #: What the lifted requests have destroyed. If ``is_partial``, they have other subjects, whose data counts too.
    revoked_items: int
    purged_rows: Mapping[str, int]
    is_partial: bool
    #: How many purge targets they had yet to purge.
    unpurged_targets: int

    @property
    def lets_in(self) -> bool:
        """Whether all who were named can now come back."""
        return bool(self.lifted or self.reassigned) and not (
            self.not_suppressed or self.still_suppressed or self.waiting
        )

    def in_words(self, *, done: bool) -> list[str]:
        return [*self._effects(done), *self._obstacles(), *self._losses()]

    def _effects(self, done: bool) -> Iterator[str]:
        if not self.requests:
            yield "Nothing was lifted: " + (
                "no request keeps out what you gave"
                + (" yet." if self.waiting else ". Check its spelling and its kind.")
                if self.not_suppressed
                else "the request was lifted before."
            )
            return
        if self.reassigned:
            yield reassigned_in_words(self.reassigned, done=done)
        if self.lifted:
            yield (
                f"{'Lifted' if done else 'This lifts'} {counted(self.lifted, 'suppression')} of "
                f"{_listed(self.requests)}, linked subjects included. New data with those identifiers is let in again, "
                "also from sources that still have the old data."
            )
        elif not self.reassigned:
            yield f"This {'ended' if done else 'ends'} the part of {_listed(self.requests)}, but lets nobody in again."
        if self.unpurged_targets:
            yield f"{counted(self.unpurged_targets, 'purge target')} not yet purged will keep their rows."
        if self.not_suppressed:
            yield f"No request keeps out {self.not_suppressed:,} of the values that you gave. Check their spelling."

    def _obstacles(self) -> Iterator[str]:
        if self.still_suppressed:
            yield (
                f"Still suppressed through {_listed(self.suppressed_by)}: "
                f"{counted(self.still_suppressed, 'identifier')} of the same people. Rows that have one stay out "
                "until that is lifted too."
            )
        if self.waiting:
            yield f"They are erased when {_listed(self.waiting)} begins. To stop that, withdraw it."

    def _losses(self) -> Iterator[str]:
        whose = " That counts the request's other subjects too." if self.is_partial else ""
        if self.purged_rows:
            places = ", ".join(f"{rows:,} in {name}" for name, rows in self.purged_rows.items())
            total = counted(sum(self.purged_rows.values()), "purged row")
            yield f"Gone for good: {total} ({places}). No reload brings a purged row back.{whose}"
        if self.revoked_items:
            yield (
                f"Not brought back: {counted(self.revoked_items, 'revoked item')}, whose copies are deleted all the "
                f"same. Only a new load from a source that still has the rows makes new ones.{whose}"
            )


def reassigned_in_words(ids: int, *, done: bool) -> str:
    """Say what follows from the word that some erased ids were given to someone new."""
    return (
        f"{'Gave' if done else 'This gives'} up {counted(ids, 'reused id')}. Rows that have only such an id stay, and "
        "the certificate says so. The erased person's other identifiers are still kept out."
    )


def _listed(requests: Sequence[str]) -> str:
    return f"request{'s' * (len(requests) > 1)} {first_few(requests, _NAMED)}"
