"""Access requests and their packages, as users see them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

#: For how many days after its gathering a package waits, unless its request says otherwise.
KEEP_DAYS = 30
#: The states in which the person still waits for an answer.
OPEN_STATES = ("gathering", "incomplete", "review", "ready")
ACCESS_STATES = {
    "gathering": "Its data is yet to be gathered.",
    "incomplete": "Some data could not be read, so its package is not whole.",
    "review": "Some rows may be about other people too, and wait for a decision.",
    "ready": "Its package is ready for download.",
    "answered": "Its package was downloaded.",
    "expired": "Its package expired before anyone downloaded it.",
    "withdrawn": "It was withdrawn before anyone downloaded its package.",
    "erased": "The person was erased before anyone downloaded its package.",
}
#: The reason of the rows that need no review.
OWN = "own"
OTHERS, AGGREGATE, MENTION, SHARED, UNSURE, EARLIER = "others", "aggregate", "mention", "shared", "unsure", "earlier"
REVIEW_REASONS = {
    OTHERS: "They also have, or were made from, an identifier that is not known to be this person's.",
    AGGREGATE: "They were computed from this person's rows together with other rows.",
    MENTION: "They are someone else's, or nobody's, and refer to this person.",
    SHARED: "They were found only by a value that other people have too.",
    UNSURE: "Nothing shows for certain that they are this person's.",
    EARLIER: "They are earlier versions, which were kept when a load overwrote them.",
}


@dataclass(frozen=True, kw_only=True)
class AccessRequest:
    """A person's request for their data, and where it stands. It has nothing personal."""

    id: str
    at: datetime
    reference: str | None
    reason: str | None
    requested_by: str | None
    due: date
    #: How many subjects were asked for, and of which kinds.
    subjects: int
    kinds: Sequence[str]
    #: The tags whose columns are withheld.
    withhold: Sequence[str]
    #: "gathering", "incomplete", "review" or "ready" while it is open. Then "answered", "expired", "withdrawn" or
    #: "erased".
    state: str
    is_open: bool
    late: bool
    #: It grows with each change to what the package has.
    revision: int
    #: Whether there is a package to look at and to download, and until when.
    has_package: bool
    gathered_at: datetime | None
    expires_at: datetime | None
    downloaded_at: datetime | None
    #: How many rows the ZIP file has, how many wait for a decision, and how many stores could not be read.
    rows: int
    rows_to_review: int
    failed_stores: int


@dataclass(frozen=True, kw_only=True)
class ReviewGroup:
    """The rows of one dataset that are left out for one reason, until someone includes them."""

    id: int
    dataset: str
    #: "others", "aggregate", "mention", "shared", "unsure" or "earlier", and the same in a sentence.
    reason: str
    why: str
    rows: int
    #: "undecided", "included", "left_out", or "some" if only the rows with the ``chosen`` numbers are included.
    decision: str
    chosen: Sequence[int] = ()


@dataclass(frozen=True, kw_only=True)
class ExportedDataset:
    """What a package has of one table, collection or set of files."""

    name: str
    #: How many rows the ZIP file has, and how many it leaves out.
    rows: int
    left_out: int
    #: Where those that it has were first read, and until when they are kept, in words.
    sources: Sequence[str]
    kept_until: Sequence[str]
    #: The fields that are withheld.
    withheld: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class AccessPackage:
    """What was gathered for an access request. Only ``subjects`` is personal."""

    request: AccessRequest
    #: The values that were asked for, by kind.
    subjects: Mapping[str, Sequence[str]] = field(repr=False)
    datasets: Sequence[ExportedDataset]
    groups: Sequence[ReviewGroup]
    #: The stores that could not be read, and those that may have more than can be fetched: a ``name`` and a ``why``.
    failed: Sequence[Mapping[str, str]]
    not_fetched: Sequence[Mapping[str, str]]
    #: What whoever answers should know, in sentences. The ZIP file does not have them.
    notes: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class ReviewRows:
    """Some rows of a group, with the values that the ZIP file would have."""

    group: ReviewGroup
    columns: Sequence[str]
    #: By their numbers in the group, which begin at 1. Numbers are exact: ``int`` or ``Decimal``.
    rows: Mapping[int, Mapping[str, Any]] = field(repr=False)
