"""What an inspection of the stores has found, as users see it. A finding is a place and a count, never a value."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

#: A finding's states. Only the first keeps its request open, and only the first three are a person's business.
OPEN, ACCEPTED, CLEARED = "open", "accepted", "cleared"
#: The rows were meant to stay: by their writer, a legal hold or a purge policy, or because they are only read.
RETAINED, BLANKED, HELD, KEPT, SOURCE = "retained", "blanked", "held", "kept", "source"

#: How rows have an identifier. A purge by the field would take them.
WHOLE = "whole"
#: It would, but they may be someone else's.
DOUBTFUL = "doubtful"
#: In longer text, or wherever else a purge by the field would not match it.
INSIDE = "inside"
#: With a plus-tag, or without the country code.
NEAR = "near"
#: It is none of the request's subjects, but was found on one row with one.
LEAD = "lead"
#: No row has it any more, but the statistics that the database keeps of the column do.
STATISTICS = "statistics"
#: Nothing is known, because the store could not be inspected.
UNREACHABLE = "unreachable"

MANNERS = {
    WHOLE: "as the field's value",
    DOUBTFUL: "in rows that may be someone else's",
    INSIDE: "inside other content",
    NEAR: "in a near spelling",
    LEAD: "by an identifier that the request lacks",
    STATISTICS: "in the database's statistics",
    UNREACHABLE: "could not be inspected",
}
STATES = {
    OPEN: "Open",
    ACCEPTED: "Accepted",
    CLEARED: "Gone since",
    RETAINED: "Retained",
    BLANKED: "In blanked rows",
    HELD: "Under a legal hold",
    KEPT: "Kept by a purge policy",
    SOURCE: "In a source",
}


@dataclass(frozen=True, kw_only=True)
class Finding:
    """Rows that have an erased person's identifier in one field, or a store that could not be inspected."""

    id: int
    #: The request's id and reference.
    request: str
    reference: str | None
    #: The table, view, folder or file, its column or dotted path, and the kind of identifier that was found there.
    resource: str
    field: str
    kind: str
    rows: int
    #: "whole", "doubtful", "inside", "near", "lead", "statistics" or "unreachable".
    manner: str
    #: "open", "accepted", "cleared", "retained", "blanked", "held", "kept" or "source".
    state: str
    found_at: datetime
    #: Whether it is open, and a purge of its relation by its field could be ordered.
    can_purge: bool
    #: What to do about it, if it is open.
    advice: str
    accepted_by: str | None
    reason: str | None
