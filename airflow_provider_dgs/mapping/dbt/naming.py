"""What the names of a project's columns say. A name alone ties nothing: it only confirms, or casts doubt."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache

from airflow_provider_dgs.mapping.dbt.graph import DbtColumn, DbtRelation
from airflow_provider_dgs.model import field_names
from airflow_provider_dgs.sensitivity.recognizers.evidence import ColumnName, Hint

_ID_WORDS = field_names.ID_WORDS | {"key", "sk", "hk"}
_LAYERS = frozenset({"base", "src", "source", "int", "fct", "fact", "seed", "data", "history", "header"})
#: These name a row's person as plainly as the subject's own name does.
_PERSONS = frozenset({"user", "customer", "cust", "client", "member", "person"})
#: Those who work on other people's rows.
_STAFF = frozenset({"employee", "staff", "agent", "rep", "clerk", "salesperson", "driver", "doctor", "teacher"})
_SERVED = _PERSONS | {"patient", "student", "guest", "passenger", "buyer"}
#: These give a column to someone who only has a part in the row, besides those of ``field_names.is_role``.
_QUALIFIERS = frozenset(
    {
        *(
            "referring",
            "referral",
            "referred",
            "invited",
            "inviting",
            "merged",
            "duplicate",
            "related",
            "last",
            "first",
        ),
        *(
            "latest",
            "top",
            "best",
            "favourite",
            "favorite",
            "default",
            "primary",
            "previous",
            "prev",
            "next",
            "reports",
        ),
    }
)
#: What someone may have done to a row that is not theirs. One who "placed" or "wrote" it may well be its owner.
_ATTENDING = re.compile(
    r"(creat|updat|modifi|chang|edit|delet|approv|review|referr|invit|assign|manag|process|handl|verifi|clos|cancell?)ed"
)
_ANYTHING = frozenset({"entity", "object", "record", "party", "target", "subject", "related", "resource", "reference"})
_SORTS = frozenset({"type", "kind", "class", "table", "model"})
_PLACES = frozenset({"store", "shop", "warehouse", "supplier", "vendor", "company", "location", "office", "branch"})
#: The things that outlast any person who runs them, and that other people's rows refer to.
_COMMON = _PLACES | {
    "product",
    "organization",
    "organisation",
    "org",
    "team",
    "group",
    "tenant",
    "workspace",
    "project",
}
_PERSONAL = ("person_name", "phone", "address", "card", "iban", "national_id", "ip_address")
_SHARED = frozenset(
    {
        *("day", "date", "week", "month", "quarter", "year", "product", "sku", "category", "country", "region", "city"),
        *("status", "channel", "campaign", "brand", "segment", *_COMMON),
    }
)


@lru_cache(maxsize=2**14)
def words(name: str) -> tuple[str, ...]:
    found = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    if found and (match := re.fullmatch(r"(\w{4,})(?<!val)(?<!pa)(id|key)", found[-1])):  # as in customerid
        found[-1:] = match.groups()
    return tuple(found)


def noun(name: str) -> tuple[str, ...]:
    """Say what a column has the id of: ``billing customer`` for ``billing_customer_id``, and nothing for ``id``."""
    kept = [word for word in words(name.rpartition(".")[2]) if word not in _ID_WORDS]
    if not kept and "." in name:
        return noun(name.rpartition(".")[0])
    return field_names.subject_of(kept) if kept else ()


def subject(relation: DbtRelation) -> tuple[str, ...]:
    """Say what one row of a relation is, by its name."""
    every = words(relation.node.name if relation.node else relation.location.name)
    return field_names.subject_of([word for word in every if word not in _LAYERS] or every)


def is_of_people(relation: DbtRelation) -> bool:
    """Whether a relation is named as a list of people."""
    return not _PERSONS.isdisjoint(subject(relation)[-1:])


def is_common(relation: DbtRelation) -> bool:
    """Whether a relation is named as a list of things that many people share, as ``stores`` is."""
    rows = subject(relation)
    return not (_COMMON.isdisjoint(rows[-1:]) or _PERSONS.intersection(rows) or relation.declared.subjects)


def is_id(name: str) -> bool:
    return not _ID_WORDS.isdisjoint(words(name)[-1:]) or words(name)[-1:] in (("by",), ("to",), ("uid",), ("cid",))


def is_own_key(column: DbtColumn) -> bool:
    """Whether a column is named as the id of its relation's own rows, as ``orders.id`` and ``orders.order_id`` are."""
    named, rows = noun(column.name), subject(column.relation)
    if "." in column.name or not is_id(column.name):
        return False
    if not named:
        return words(column.name)[-1] in ("id", "uuid", "guid", "pk") and len(words(column.name)) == 1
    return "".join(rows).removesuffix("header").endswith("".join(named))


def is_plain(name: str, nouns: Collection[str]) -> bool:
    """Whether a name is only that of the thing to which it refers, as ``customer_id`` is and ``sender_id`` is not."""
    return bool(named := noun(name)) and all(word in nouns or word in _PERSONS for word in named)


def is_role(name: str, nouns: Collection[str]) -> bool:
    rest = [word for word in words(name) if word not in nouns]
    is_contact = not {"email", "phone"}.isdisjoint(nouns)  # a primary address is one's own
    return field_names.is_role(rest) or (not is_contact and not _QUALIFIERS.isdisjoint(rest))


def may_be_author(name: str) -> bool:
    """Whether a role, such as ``placed_by``, may be that of the person whose row it is."""
    return "by" in words(name) and not any(map(_ATTENDING.fullmatch, words(name)))


def may_serve(column: DbtColumn, nouns: Collection[str]) -> bool:
    """Whether a column names one of the staff, in rows that also name someone else, such as a customer."""
    others = (noun(each)[-1:] for each in column.relation.columns if is_id(each) and each != column.name)
    return not _STAFF.isdisjoint(nouns) and any(not _SERVED.isdisjoint(each) for each in others)


def authors(relation: DbtRelation) -> list[str]:
    """List the columns that name who wrote each row, as ``reviewer_name`` does in ``reviews``."""
    rows = "".join(subject(relation)[-1:])
    writers = {"author", f"{rows}er", f"{rows}r", f"{rows}{rows[-1:]}er"}
    return [each for each in relation.columns if not writers.isdisjoint(words(each)[:1])]


def is_thing(name: str) -> bool:
    return ColumnName(" ".join(noun(name)[-1:])).hint("iban") is Hint.AGAINST


def is_polymorphic(column: DbtColumn, nouns: Collection[str]) -> bool:
    """Whether another column says what this one refers to, as ``owner_type`` does for ``owner_id``."""
    named = noun(column.name)
    if not named or is_plain(column.name, nouns) or is_own_key(column):
        return False
    sorts = [noun(each)[:-1] for each in column.relation.columns if not _SORTS.isdisjoint(noun(each)[-1:])]
    return named in sorts or (bool(sorts) and named[-1] in _ANYTHING)


def is_shared(column: DbtColumn) -> bool:
    """Whether many people's rows have the same value in a column, as they have a day or a product."""
    known = column.relation.table and column.relation.table.columns.get(column.name)
    is_day = bool(known and known.kind in ("date", "boolean"))
    return is_day or not _SHARED.isdisjoint((noun(column.name) or subject(column.relation))[-1:])


def looks_personal(column: DbtColumn) -> bool:
    known = column.relation.table and column.relation.table.columns.get(column.name)
    is_text = not known or known.kind in ("text", "padded") or known.sql_type in ("inet", "text[]")
    return _looks_personal(column.name, subject(column.relation)[-1:], is_text)


@lru_cache(maxsize=2**14)
def _looks_personal(name: str, rows: tuple[str, ...], is_text: bool) -> bool:
    named, parts = ColumnName(name), words(name)
    if not parts or field_names.is_measure(parts) or parts[-1] in (*_SORTS, "status", "at"):
        return False
    if named.names("birth_date"):
        return True
    if not is_text or (named.is_key and not named.names("national_id")):
        return False
    if re.search(r"e?mails?( address)?$", " ".join(parts)):
        return True
    if parts in (("name",), ("username",)):
        return parts == ("username",) or ColumnName(" ".join(rows)).may_be_person
    is_place = not _PLACES.isdisjoint((*parts, *rows))
    if parts == ("addressline",):
        return not is_place
    return any(named.names(kind) for kind in _PERSONAL if not (is_place and kind in ("phone", "address")))
