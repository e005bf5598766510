"""The texts that people type about requests and holds, and that can be redacted."""

from __future__ import annotations

REDACTED = "[redacted]"
#: What each is called in a sentence.
TEXTS = {
    "reference": "the reference",
    "reason": "the reason",
    "requested_by": "who requested it",
    "decisions": "the reasons for accepting findings",
    "withdrawal_reason": "the reason for the withdrawal",
    "withdrawn_by": "who withdrew it",
    "placed_by": "who placed it",
    "release_reason": "the reason for the release",
    "released_by": "who released it",
}
