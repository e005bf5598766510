"""What the words in the name of a field or a table say about its values. All words are in lower case."""

from __future__ import annotations

from collections.abc import Sequence

#: The words that end the name of an identifier, as in ``customer_no``.
ID_WORDS = frozenset({"id", "ids", "no", "nr", "num", "number", "code", "ref", "fk", "pk", "uuid", "guid"})
#: The words that do not say what is identified.
_GENERIC = ID_WORDS | {
    *("key", "identifier", "reference", "value", "val", "name", "label", "text", "data", "index", "idx", "seq", "uid"),
    *("parent", "child", "source", "src", "target", "from", "to", "old", "new", "left", "right", "external", "ext"),
    *(
        "entity",
        "object",
        "record",
        "row",
        "item",
        "col",
        "column",
        "field",
        "legacy",
        "original",
        "primary",
        "address",
    ),
}
#: The words that make a field a figure or a flag about something.
_MEASURES = frozenset(
    {"count", "cnt", "sum", "total", "avg", "average", "mean", "median", "rank", "per", "is", "has", "was", "distinct"}
)
_COUNTING = frozenset({"n", "nb", "num"})
#: The words that do so before a bare noun: ``new_customer`` is a flag, and ``new_customer_id`` an id.
_QUALITIES = frozenset(
    {
        *("new", "repeat", "returning", "existing", "first", "active", "inactive", "loyal", "regular", "vip", "key"),
        *("premium", "business", "private", "corporate", "top", "good", "bad", "former", "known", "registered"),
        *("paying", "churned", "lost", "verified", "blocked", "test", "as", "since", "of", "same", "days", "years"),
    }
)
#: The words that mark a table as a copy, a stage or a period of another, and say nothing else about its rows.
_COPY_MARKS = frozenset(
    {
        *("old", "new", "bak", "bkp", "bk", "backup", "copy", "clone", "tmp", "temp", "orig", "original", "prev"),
        *("previous", "next", "archive", "archived", "snapshot", "snap", "export", "dump", "legacy", "swap", "final"),
        *("deprecated", "retired", "restored", "detached", "default", "part", "partition", "before", "of", "all"),
        *("raw", "stg", "staging", "stage", "dim", "tbl", "dbt", "mv", "mat", "v", "p", "q", "y", "m", "d", "t"),
    }
)
#: The words that tell two columns of one meaning apart.
VERSION_WORDS = frozenset({"old", "new", "orig", "prev", "bak", "x", "y", "left", "right", "text", "str", "int"})
#: The words that give a field to someone who only has a part in the row.
_ROLES = frozenset(
    {
        *("by", "manager", "supervisor", "assignee", "assigned", "approver", "reviewer", "editor", "modifier", "agent"),
        *("rep", "referrer", "inviter", "sponsor", "parent", "guardian", "spouse", "partner", "emergency", "cc", "bcc"),
    }
)
_IRREGULAR = {"people": "person"}


def is_generic(words: Sequence[str]) -> bool:
    """Whether a name, such as ``id`` or ``parent_key``, could be that of anything's identifier."""
    return all(word in _GENERIC or word.isdigit() or len(word) == 1 for word in words)


def is_measure(words: Sequence[str]) -> bool:
    """Whether a name, such as ``order_count``, ``n_orders`` or ``is_new``, is that of a figure or a flag."""
    return not _MEASURES.isdisjoint(words) or (len(words) > 1 and words[0] in _COUNTING)


def is_role(words: Sequence[str]) -> bool:
    """Whether a name, such as ``updated_by`` or ``manager_email``, is that of someone whose row it need not be."""
    return not _ROLES.isdisjoint(words)


def changes_meaning(before: Sequence[str], name: Sequence[str]) -> bool:
    """Whether the words before an identifier's name make it something else, as in ``orders_per_customer``."""
    if not before:
        return False
    if not _MEASURES.isdisjoint(before) or before[0] in _COUNTING:
        return True
    is_grouping = before[-1] == "by" and not (len(before) > 1 and before[-2].endswith("ed"))  # not "referred by"
    return name[-1] not in ID_WORDS and (is_grouping or not _QUALITIES.isdisjoint(before))


def without_version(words: Sequence[str]) -> Sequence[str]:
    """Drop the word that tells two columns of one meaning apart, as in ``customer_id_old`` or ``customer_id_2``."""
    has_version = len(words) > 1 and (words[-1] in VERSION_WORDS or words[-1].isdigit())
    return words[:-1] if has_version and words[-2].endswith(tuple(ID_WORDS)) else words


def subject_of(table: Sequence[str]) -> tuple[str, ...]:
    """Say what one row of a table is, by the table's name: a row of ``dim_customers_2024`` is a ``customer``."""
    kept = [word for word in table if not (word in _COPY_MARKS or word.isdigit())]
    return tuple(map(_singular, kept or table))


def is_only_marks(table: Sequence[str]) -> bool:
    """Whether a table's name, such as ``tmp_20240131``, says that it is a copy, and not of what."""
    return all(word in _COPY_MARKS or word.isdigit() for word in table)


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith("ss") else _IRREGULAR.get(word, word)
