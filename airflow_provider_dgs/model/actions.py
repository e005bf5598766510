"""The actions that history records, each with what it means to certificates, reports and traces."""

from __future__ import annotations

from enum import Enum, Flag, auto


class Effect(Flag):
    """What an action does to an item's copy."""

    NONE = 0
    #: The copy leaves the ledger.
    UNRECORDS = auto()
    #: The row leaves its resource, or someone says so.
    REMOVES = auto()
    BOTH = UNRECORDS | REMOVES


class Action(str, Enum):
    """Why an event happened. The values are stored, and public."""

    #: Its heading in the activity report.
    category: str
    #: What a certificate counts the copy as, if the action is about a copy.
    fate: str | None
    effect: Effect

    def __new__(cls, value: str, category: str = "", fate: str | None = None, effect: Effect = Effect.NONE) -> Action:
        action = str.__new__(cls, value)
        action._value_, action.category, action.fate, action.effect = value, category, fate, effect
        return action

    def __str__(self) -> str:
        return str(self.value)

    REGISTERED = "registered", "processing"
    RECEIVED = "received", "processing"
    RETAINED = "retained", "processing"
    #: The item left the ledger with its context.
    PURGED = "purged", "processing"

    REVOKED = "revoked", "revocation"
    EXPIRED = "expired", "revocation"
    ERASED = "erased", "revocation"
    #: The item was born revoked, for its subject or for its parent.
    SUPPRESSED = "suppressed", "revocation"
    INHERITED = "inherited", "revocation"
    #: A cascade passed through a retained or deleted item.
    MARKED = "marked", "revocation"

    STORED = "stored", "storage", "stored"
    #: An erased row has reappeared, and is on record again.
    RESTORED = "restored", "storage", "restored"
    SUPERSEDED = "superseded", "storage", "overwritten", Effect.BOTH
    REPLACED = "replaced", "storage", "replaced", Effect.BOTH
    #: An unconfirmed write proved not to have landed.
    UNWRITTEN = "unwritten", "storage", None, Effect.UNRECORDS
    #: The row was not there to be deleted.
    ABSENT = "absent", "storage", "absent", Effect.UNRECORDS
    #: Someone judged a doubtful row to be another person's, or decided that it is to go.
    DISOWNED = "disowned", "storage", "disowned", Effect.UNRECORDS
    DECIDED = "decided", "storage"
    #: A forced purge of its context left the row in its resource.
    ORPHANED = "orphaned", "storage", "unknown", Effect.UNRECORDS
    #: Someone gave the key of an unaccounted copy.
    IDENTIFIED = "identified", "storage", "asserted"
    #: The row was not at the place to which its resource was rebound.
    MISSED = "missed", "storage", "asserted"
    #: Someone said that the target of a tracked run is gone.
    ABANDONED = "abandoned", "storage", "asserted", Effect.REMOVES

    REMOVED = "removed", "deletion", "verified", Effect.BOTH
    BLANKED = "blanked", "deletion", "blanked", Effect.BOTH
    #: A live item's data went with a revoked item's row.
    LOST = "lost", "deletion", "verified", Effect.BOTH
    #: Someone said that the resource was destroyed, or that the copy or the item is gone.
    FORGOTTEN = "forgotten", "deletion", "asserted", Effect.BOTH
    ASSERTED = "asserted", "deletion", "asserted", Effect.BOTH
    #: The item became DELETED: after its last copy was seen to go, or because nothing was left of it.
    VERIFIED = "verified", "deletion"
    SPENT = "spent", "deletion"
