"""Find the tables whose rows are people, their copies, and the other tables that name a person by an address."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from airflow_provider_dgs.mapping.discovery.proposals import Offer, ProposedTarget
from airflow_provider_dgs.mapping.discovery.survey import Sample, Survey, may_be_key
from airflow_provider_dgs.mapping.layout import ForeignKey
from airflow_provider_dgs.mapping.likeness import TableShape
from airflow_provider_dgs.mapping.readings import KEY_WORDS, PEOPLE, STAFF, is_named_for_people, noun_of
from airflow_provider_dgs.model.field_names import is_measure, subject_of
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.subjects import CONTACT_KINDS, DESK_ADDRESS, normal_value
from airflow_provider_dgs.sensitivity.recognizers.evidence import share
from airflow_provider_dgs.stores.inspecting import words_of
from airflow_provider_dgs.stores.sql.tables import Table

#: An address in such a row is the one at which a firm or a place is reached.
FIRMS = frozenset(
    {
        *("company", "organization", "organisation", "org", "tenant", "supplier", "vendor", "shipper", "carrier"),
        *("store", "shop", "branch", "office", "warehouse", "location", "site", "venue", "partner", "merchant"),
        *("manufacturer", "brand", "publisher", "department", "team", "group", "workspace", "school", "hotel", "bank"),
        *("restaurant", "clinic", "agency", "business", "firm", "distributor", "dealer", "setting", "config"),
    }
)
#: An address in such a row is that of the person whom the row is about.
_RECORDS = (PEOPLE - STAFF) | {
    *("newsletter", "subscription", "signup", "mailing", "registration", "waitlist", "order", "booking", "ticket"),
    *("reservation", "login", "password", "reset", "session", "event", "feedback", "survey", "response", "review"),
    *("comment", "enquiry", "inquiry", "application", "invitation", "checkout", "cart", "purchase", "donation"),
}
#: A row here keeps someone from being written to, so it may have to outlive them.
_BARRING = frozenset({"suppression", "unsubscribe", "optout", "opt", "blocklist", "blacklist", "denylist", "ban"})
_CONTACT_WORDS = frozenset(
    {
        *("e", "email", "mail", "emailaddress", "address", "addr", "primary", "main", "login", "personal", "home"),
        *("phone", "telephone", "tel", "mobile", "cell", "cellphone", "phonenumber", "number", "no", "nr"),
    }
)
#: Up to this share of the rows may have another's address. Links show those, and a request for one then waits.
_SHARED = 0.02
#: How many rows of a copy must still agree with their originals.
_AGREEING = 0.8


def stem_of(column: str) -> tuple[str, ...]:
    """Say what a column has the id of: ``customer`` for ``CustomerID``, and nothing for ``id``."""
    words = words_of(column)
    if len(words) == 1 and (match := re.fullmatch(r"(\w{4,})(?<!val)(?<!pa)id", words[0])):
        words = (match[1],)
    kept = [word for word in words if word not in KEY_WORDS]
    return subject_of(kept) if kept else ()


def is_id(column: str) -> bool:
    words = words_of(column)
    return not KEY_WORDS.isdisjoint((*words[:1], *words[-1:])) or stem_of(column) != subject_of(words)


def named_keys(table: Table) -> list[str]:
    """List the columns that are named as the id of their table's own rows, the plainest first."""
    rows = "".join(subject_of(words_of(table.name)))
    found = [name for name, column in table.columns.items() if is_id(name) and may_be_key(column)]
    own = [name for name in found if (stem := "".join(stem_of(name))) and rows.endswith(stem)]
    own.sort(key=lambda name: not name.casefold().endswith("id"))
    return [name for name in found if name.casefold() == "id"] + own


def key_of(survey: Survey, table: Table) -> str | None:
    """Find the one column that tells a table's rows apart."""
    if table.is_view:
        return None
    if len(key := survey.layout.primary_key(table)) == 1:
        return key[0] if may_be_key(table.columns[key[0]]) else None
    return next((name for name in named_keys(table)[:1] if survey.is_unique(table, name)), None)


def _is_own(table: Table, column: str) -> bool:
    """Whether an address or a number is named as that of the row's own person, and not for a role."""
    rest = subject_of([word for word in words_of(column) if word not in _CONTACT_WORDS and not word.isdigit()])
    return all(word == noun_of(table) or word in PEOPLE - STAFF - {"contact", "seller"} for word in rest)


def _shared_rows(sample: Sample, column: str, kind: str, key: str | None) -> tuple[int, int]:
    """Count the rows whose value someone else has too, and those with a value."""
    values, owners = sample.ids(column, kind), defaultdict[str, set[object]](set)
    for value, owner in zip(values, sample.ids(key) if key else range(len(values)), strict=True):
        owners[value].add(owner)
    given = list(filter(None, values))
    return sum(len(owners[each]) > 1 for each in given), len(given)


def _are_desks(sample: Sample, column: str) -> bool:
    return share(list(filter(None, sample.ids(column, "email"))), DESK_ADDRESS.match) >= 0.3


def _are_firms(sample: Sample) -> bool:
    """Whether nearly every row has the name of a company, and none has a person's own."""
    named = (name for name in sample.values if {"company", "companyname"} & {*words_of(name)} and not is_id(name))
    is_filled = any(share(sample.ids(name), bool) > 0.9 for name in named)
    return is_filled and all("contact" in name.casefold() for name in sample.having("person_name"))


def find_people(survey: Survey, tables: Sequence[Table], kinds: Mapping[Location, str]) -> list[ProposedTarget]:
    """Make a target of each table of people, and of each copy of one.

    :param kinds: What the keys of some tables are called already.
    """
    referred = Counter(key.referred.location for each in tables for key in survey.layout.keys_from(each))
    found: list[ProposedTarget] = []
    candidates = [each for each in tables if each.location in kinds or _has_people(survey, each, referred)]
    for table in sorted(candidates, key=lambda t: (t.location not in kinds, -referred[t.location], *_rank(survey, t))):
        originals = (each for each in found if not each.original)
        copy = next(filter(None, (_as_copy(survey, table, each) for each in originals)), None)
        if copy or not table.is_view:
            found.append(
                copy or _as_people(survey, table, kinds.get(table.location) or _kind(survey, table, found, kinds))
            )
            _doubt_kind(found[-1], found[:-1], kinds)
    originals_found, taken = [each for each in found if not each.original], {each.table.location for each in found}
    for table in (each for each in tables if each.location not in taken):
        alike = (each for each in originals_found if _shape(table).is_copy_of(_shape(each.table)))
        found += [copy for copy in (_as_copy(survey, table, each) for each in alike) if copy][:1]
    _doubt_phones(originals_found)
    return found


def _shape(table: Table) -> TableShape:
    return TableShape.of(table.name, table.columns, is_path=False)


def _rank(survey: Survey, table: Table) -> tuple[object, ...]:
    """Put an original before its copies."""
    words = words_of(table.name)
    is_raw = not {"raw", "src", "source"}.isdisjoint((*words, *words_of(table.schema or "")))
    is_keyless = table.is_view or not survey.layout.primary_key(table)
    is_aside = table.location.schema != survey.layout.database.locate(None, "").schema
    return table.is_view, is_keyless, not is_raw, len(words), is_aside, table.name


def _has_people(survey: Survey, table: Table, referred: Counter[Location]) -> bool:
    sample, keys, words = survey.sample(table), survey.layout.keys_from(table), subject_of(words_of(table.name))
    if is_measure(words) or not {"by", "to"}.isdisjoint(words):
        return False
    to_people = [key for key in keys if noun_of(key.referred) in PEOPLE and key.referred != table]
    if any(key.columns == survey.layout.primary_key(table) for key in to_people):
        return False
    if is_named_for_people(table, keys):
        return bool(sample.personal) or len(words) == 1 or bool(referred[table.location])
    is_named = sample.having("person_name") or any("password" in name.casefold() for name in table.columns)
    emails = sample.with_contact("email")
    is_other = noun_of(table) in FIRMS | _RECORDS or to_people or len(emails) != 1 or not _is_own(table, emails[0])
    return bool(referred[table.location] and is_named and not is_other)


def _kind(survey: Survey, table: Table, found: Sequence[ProposedTarget], kinds: Mapping[Location, str]) -> str:
    """Name a key's kind. Two tables that give out ids must never share one, or each would erase the other's people.

    A kind means the same in every DAG, so it also says in which database and schema the ids are given out.
    """
    taken = {each.kind for each in found} | {*kinds.values(), *CONTACT_KINDS}
    is_default = table.location == survey.layout.database.locate(None, table.name)
    where = (*words_of(survey.layout.conn_id), *words_of("" if is_default else table.schema or ""))
    words = subject_of(words_of(table.name)) or ("person",)
    spellings = [(*where, *each) for each in (words[-1:], words, words_of(table.name))]
    plain = ["_".join(each)[-56:].lstrip("_0123456789") for each in spellings]
    every = (*plain, *(f"{plain[0]}_{number}" for number in range(2, len(taken) + 3)))
    return next(each for each in every if each and each not in taken)


def _doubt_kind(target: ProposedTarget, others: Sequence[ProposedTarget], kinds: Mapping[Location, str]) -> None:
    """Say so if a table is named like another table of people, and did not get its kind."""
    if target.original or target.table.location in kinds or target.kind not in target.subjects:
        return
    if rival := next((each for each in others if each.kind and noun_of(each.table) == noun_of(target.table)), None):
        target.check = (
            f"Nothing shows that its ids are those of {rival.table.name}. If they are, change its kind to {rival.kind}."
        )


def _as_people(survey: Survey, table: Table, kind: str) -> ProposedTarget:
    sample, key = survey.sample(table), key_of(survey, table)
    target = ProposedTarget(table, kind=kind, key=key)
    if key and key not in sample.contacts:
        target.subjects[kind] = key
        target.reasons.append(f"Each row is a person, and {key} is their id, of the kind {kind}.")
    elif not key and (named := named_keys(table)):
        target.offers.append(
            Offer(kind, named[0], f"{named[0]} may repeat, so one value may stand for several people.")
        )
    for contact in ("email", "phone"):
        _add_contact(target, sample, contact)
    if len(target.subjects) > 1:
        target.identifies = list(target.subjects)
        target.reasons.append("These name one person, so a request may give any of them.")
    return target


def _add_contact(target: ProposedTarget, sample: Sample, kind: str) -> None:
    table, columns = target.table, [each for each in sample.with_contact(kind) if "fax" not in each.casefold()]
    own = sorted((each for each in columns if _is_own(table, each)), key=lambda name: "mobile" not in name.casefold())
    if not (column := next(iter(own or (columns if kind == "email" else ())), None)):
        return
    shared, rows = _shared_rows(sample, column, kind, target.key)
    if not own:
        doubt = f"{column} may be someone else's address."
    elif _are_firms(sample) or (kind == "email" and _are_desks(sample, column)):
        doubt = f"{column} seems to be a firm's, where several people may be reached."
    elif shared > _SHARED * rows:
        doubt = f"{shared} of {rows} sampled rows share their {column} with another person."
    else:
        target.subjects[kind] = column
        how = f"{shared} of {rows} sampled rows share theirs" if shared else "no two sampled people share one"
        target.reasons.append(
            f"Their {kind} is in {column}: {how if rows else 'its name says so, and it has no values'}."
        )
        return
    target.offers.append(Offer(kind, column, doubt))


def _doubt_phones(originals: Sequence[ProposedTarget]) -> None:
    """A household has one phone. Only addresses can show that it is shared by people of different tables."""
    with_phones = [each for each in originals if "phone" in each.subjects]
    for target in (each for each in with_phones if len(with_phones) > 1 and "email" not in each.subjects):
        column = target.subjects.pop("phone")
        target.identifies = list(target.subjects) if len(target.subjects) > 1 else []
        target.reasons = target.reasons[: len(target.subjects)]
        target.offers.append(Offer("phone", column, f"Someone in another table may have the same {column}."))


def _as_copy(survey: Survey, table: Table, original: ProposedTarget) -> ProposedTarget | None:
    """Take a table for a copy if its ids lead to the same names or addresses. Equal numbers alone show nothing."""
    if not (original.key and original.kind and original.kind in original.subjects):
        return None
    sample, theirs = survey.sample(table), survey.sample(original.table)
    spelled = {name.casefold(): name for name in sample.values}
    telling = [name for name in theirs.personal if name.casefold() in spelled]
    pairs = [(name, spelled[name.casefold()]) for name in telling]
    pairs += zip(theirs.with_contact("email")[:1], sample.with_contact("email")[:1], strict=False)
    keys = dict.fromkeys(filter(None, [spelled.get(original.key.casefold()), *named_keys(table)]))
    for key in keys if pairs else ():
        ids = sample.ids(key)
        rows = survey.rows_with(original.table, [original.key, *(a for a, _ in pairs)], set(filter(None, ids)))
        by_id = {normal_value("id", row[0]): row[1:] for row in rows}
        agreement = max(_agreement(sample, own, ids, by_id, n) for n, (_, own) in enumerate(pairs))
        if agreement >= _AGREEING:
            copy = ProposedTarget(table, {original.kind: key}, follows=not table.is_view, original=original)
            copy.kind, copy.key = original.kind, key
            copy.reasons.append(f"It repeats rows of {original.table.name}: by {key}, the sampled people are the same.")
            emails = [each for each in sample.with_contact("email") if _is_own(table, each)]
            if (
                "email" in original.subjects
                and len(emails) == 1
                and not _shared_rows(sample, emails[0], "email", key)[0]
            ):
                copy.subjects["email"] = emails[0]
            return copy
    return None


def _agreement(
    sample: Sample, column: str, ids: Sequence[str], by_id: Mapping[str, Sequence[str | None]], position: int
) -> float:
    met = ((value, by_id[id][position]) for id, value in zip(ids, sample.values[column], strict=True) if id in by_id)
    both = [(ours.strip().casefold(), theirs.strip().casefold()) for ours, theirs in met if ours and theirs]
    is_telling = 2 * len({ours for ours, _ in both}) > len({id for id in ids if id in by_id})
    return sum(ours == theirs for ours, theirs in both) / len(both) if both and is_telling else 0


def address_book(sample: Sample, keys: Sequence[ForeignKey], people: ProposedTarget) -> ProposedTarget | None:
    """Make a target of a table that has only the addresses of some people, whose own rows have none."""
    table, columns, key = sample.table, sample.with_contact("email"), keys[0]
    is_theirs = len(keys) == 1 and key.referred == people.table and key.referred_columns == (people.key,)
    is_book = "".join(subject_of(words_of(table.name))).endswith(("email", "emailaddress")) and len(columns) == 1
    if not (people.kind in people.subjects and people.kind and is_theirs and is_book and _is_own(table, columns[0])):
        return None
    if "email" in people.subjects or _shared_rows(sample, columns[0], "email", key.columns[0])[0]:
        return None
    target = ProposedTarget(table, {people.kind: key.columns[0], "email": columns[0]}, [people.kind, "email"])
    target.reasons.append(f"It has the addresses of those in {people.table.name}: no two sampled people share one.")
    return target


def by_address(survey: Survey, tables: Sequence[Table], people: Sequence[ProposedTarget]) -> Iterator[ProposedTarget]:
    """Make a target of each table that has addresses. It is commented out unless they say whose the rows are."""
    known = {
        value
        for each in people
        if "email" in each.subjects and noun_of(each.table) not in STAFF  # whose addresses are on the firm's rows too
        for value in survey.sample(each.table).ids(each.subjects["email"], "email")
    } - {""}
    for table in tables:
        sample = survey.sample(table)
        if not (columns := sample.with_contact("email")) or noun_of(table) in FIRMS:
            continue
        target, column = ProposedTarget(table, follows=not table.is_view), columns[0]
        words, values = set(subject_of(words_of(table.name))), list(filter(None, sample.ids(column, "email")))
        if len(columns) > 1:
            doubt = f"A row has several addresses ({', '.join(columns)}), and may be either person's."
        elif not _is_own(table, column):
            doubt = f"The name {column} may be that of a role, so the row may be someone else's."
        elif _are_desks(sample, column) or _are_firms(sample):
            doubt = f"{column} seems to be a firm's, where several people may be reached."
        elif words & _BARRING:
            doubt = "Its rows may be what keeps those people from being written to again."
        elif not (
            table.is_view
            or words & _RECORDS
            or sample.having("person_name")
            or share(values, known.__contains__) >= 0.5
        ):
            doubt = f"Nothing shows that a row is about the person in {column}."
        else:
            doubt = ""
            target.subjects["email"] = column
            target.reasons.append(f"{column} is the address of the person whom a row is about.")
        target.offers += [Offer("email", column, doubt)] if doubt else []
        yield target
