"""Items: their statuses, the actions that history records, and what the ledger tells about them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import Enum, Flag, auto
from typing import Any

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.requests import Caution
from airflow_provider_dgs.model.text import number_in

#: In tables an id is text with this prefix, so that no arithmetic can turn it into another item's.
ID_PREFIX = "dgs:"


class Status(str, Enum):
    """The state of an item."""

    REGISTERED = "REGISTERED"
    RECEIVED = "RECEIVED"
    STORED = "STORED"
    REVOKED = "REVOKED"
    DELETED = "DELETED"
    RETAINED = "RETAINED"

    def __str__(self) -> str:
        return self.value


def settable(status: object) -> Status:
    """Return the status that ``status`` names, if it is one that users may set."""
    name = str(status).upper()
    if name not in ("REVOKED", "RETAINED", "DELETED"):
        raise InvalidError(f"status must be REVOKED, RETAINED or DELETED, not {name!r}. Components set the others.")
    return Status(name)


def item_ids(values: object) -> list[int]:
    """Parse ids as users give them: one or several, as integers or text. Repeats are dropped."""
    several = not isinstance(values, (str, bytes, Mapping)) and hasattr(values, "__iter__")
    found: dict[int, None] = {}
    for value in values if several else [values]:  # type: ignore[attr-defined]
        if (item := number_in(str(value).strip().removeprefix(ID_PREFIX))) is None:
            raise InvalidError(f"Item ids are positive integers, but one is a {type(value).__name__} that is not.")
        found[item] = None
    return list(found)


class CopyEffect(Flag):
    """What an action does to an item's copy."""

    NONE = 0
    #: The copy leaves the ledger.
    UNRECORDS = auto()
    #: The row leaves its resource, or someone says so.
    REMOVES = auto()
    BOTH = UNRECORDS | REMOVES


class Action(str, Enum):
    """Why an event happened, and what that means to certificates and reports. The values are stored, and public."""

    #: Its heading in the activity report.
    category: str
    #: What a certificate counts the copy as, if the action is about a copy.
    fate: str | None
    effect: CopyEffect

    def __new__(
        cls, value: str, category: str = "", fate: str | None = None, effect: CopyEffect = CopyEffect.NONE
    ) -> Action:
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
    #: Its row, or that of an ancestor, has left the source or is marked as deleted there.
    DELETED_AT_SOURCE = "deleted_at_source", "revocation"
    #: The item was born revoked, for its subject or for its parent.
    SUPPRESSED = "suppressed", "revocation"
    INHERITED = "inherited", "revocation"
    #: A cascade passed through a retained or deleted item.
    MARKED = "marked", "revocation"

    STORED = "stored", "storage", "stored"
    #: An erased row has reappeared, and is on record again.
    RESTORED = "restored", "storage", "restored"
    SUPERSEDED = "superseded", "storage", "overwritten", CopyEffect.BOTH
    REPLACED = "replaced", "storage", "replaced", CopyEffect.BOTH
    #: An unconfirmed write proved not to have landed.
    UNWRITTEN = "unwritten", "storage", None, CopyEffect.UNRECORDS
    #: The row was not there to be deleted.
    ABSENT = "absent", "storage", "absent", CopyEffect.UNRECORDS
    #: Someone judged a doubtful row to be another person's, or decided that it is to go.
    DISOWNED = "disowned", "storage", "disowned", CopyEffect.UNRECORDS
    DECIDED = "decided", "storage"
    #: A forced `dgs context purge` left the row in its resource.
    ORPHANED = "orphaned", "storage", "unknown", CopyEffect.UNRECORDS
    #: Someone gave the key of an unaccounted copy.
    IDENTIFIED = "identified", "storage", "asserted"
    #: The row was not at the place to which its resource was rebound.
    MISSED = "missed", "storage", "asserted"
    #: Someone said that the target of a tracked run is gone.
    ABANDONED = "abandoned", "storage", "asserted", CopyEffect.REMOVES

    REMOVED = "removed", "deletion", "verified", CopyEffect.BOTH
    BLANKED = "blanked", "deletion", "blanked", CopyEffect.BOTH
    #: A live item's data went with a revoked item's row.
    LOST = "lost", "deletion", "verified", CopyEffect.BOTH
    #: Someone said that the resource was destroyed, or that the copy or the item is gone.
    FORGOTTEN = "forgotten", "deletion", "asserted", CopyEffect.BOTH
    ASSERTED = "asserted", "deletion", "asserted", CopyEffect.BOTH
    #: The item became DELETED: after its last copy was seen to go, or because nothing was left of it.
    VERIFIED = "verified", "deletion"
    SPENT = "spent", "deletion"


@dataclass(frozen=True, kw_only=True)
class NewItem:
    """A record that your own code registers, through ``DgsHook().ledger(context).register``.

    See docs/concepts/ledger.md.

    :param parents: Ids of the items that it is derived from.
    :param subjects: Whom it is about. It maps a kind of identifier to a value, or to a list of values.
    :param identifies: The kinds in ``subjects`` that all name one person.
    :param expires_at: When access ends. A time without a zone is UTC.
    :param retain: Register it as RETAINED.
    """

    parents: Sequence[int] = ()
    subjects: Mapping[str, Any] = field(default_factory=dict, repr=False)
    identifies: Sequence[str] = ()
    expires_at: datetime | None = None
    retain: bool = False


@dataclass(frozen=True, kw_only=True)
class Copy:
    """An item's presence at a place. Until it is ``confirmed``, the write may or may not have landed."""

    item_id: int
    resource: str
    key: Mapping[str, str] = field(repr=False)
    columns: Sequence[str]
    confirmed: bool


@dataclass(frozen=True, kw_only=True)
class Event:
    """One change to one item. ``status`` is None when the change left the status as it was."""

    item_id: int
    at: datetime
    status: Status | None
    action: str
    context: str
    custodian: str
    dag_id: str | None
    run_id: str | None
    task_id: str | None
    resource: str | None
    parents: Sequence[int]
    #: On a RECEIVED event, the custodian that the item came from.
    from_custodian: str | None = None


@dataclass(frozen=True, kw_only=True)
class Change:
    """One change to something other than an item, such as a filter, which ``target`` names."""

    at: datetime
    who: str
    action: str
    target: str
    detail: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Erasure:
    """What an erasure request did: ``matched`` items carry one of its subjects, ``revoked`` includes descendants."""

    id: str
    subjects: int
    #: How many of them no item carries. They are suppressed all the same.
    unmatched_subjects: int
    linked_subjects: int
    matched: int
    revoked: int
    retained: int
    unknown_kinds: Sequence[str]
    due: date
    #: How many of the values were placeholders, such as ``n/a``, and were skipped.
    placeholders: int = 0
    #: How many linked values were left alone, because other people have them too.
    shared_subjects: int = 0
    #: For each value that was asked for and is shared, how many people have it. Those wait for a confirmation.
    awaiting_confirmation: Sequence[int] = ()
    #: If it waits, when it is to begin. It has then revoked nothing, and the other counts are as things stand now.
    begins_at: datetime | None = None
    warnings: Sequence[Caution] = ()


@dataclass(frozen=True)
class Actor:
    """Who is acting: a context, a custodian and, inside Airflow, a task instance."""

    context: str
    custodian: str
    dag_id: str | None = None
    run_id: str | None = None
    task_id: str | None = None
    map_index: int = -1

    def __post_init__(self) -> None:
        for role, name in (("context", self.context), ("custodian", self.custodian)):
            if not isinstance(name, str) or not name.strip() or len(name) > 250 or not name.isprintable():
                raise InvalidError(
                    f"A {role} is a name of 1 to 250 printable characters. Correct the argument or param."
                )


def task_in_words(dag_id: str | None, task_id: str | None, run_id: str | None) -> str:
    return f"task {task_id!r} of DAG {dag_id!r}, run {run_id!r}"
