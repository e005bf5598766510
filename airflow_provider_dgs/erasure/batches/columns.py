"""Tell what a spreadsheet's columns are by their names.

A column wrongly taken for an identifier erases someone else, and one wrongly ignored leaves data behind.
So only a kind's own name is taken, and a name that is close to one has to be settled by the user.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from airflow_provider_dgs.formats.fields import fold, match
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.subjects import normal_kind


def _listed(words: str) -> list[str]:
    return words.split()


#: Names without their spaces and punctuation. Of several columns, the one that is listed first is taken.
_REFERENCES = [
    name + suffix
    for name in _listed("reference ref requestreference requestref ticket case dsr dsar")
    for suffix in ("", "id", "number", "no", "nr")
] + _listed("requestid requestnumber")
_DUES = _listed("due duedate dueby dueon dueat datedue deadline respondby")
_SYNONYMS = {"emailaddress": "email", "phonenumber": "phone"}
#: Kinds that any list may have a column for, with another meaning: a ticket's id, or the name of who handles it.
_VAGUE = frozenset(_listed("id name number no nr key code notes note status user owner"))
#: Words beside a kind's name that leave it the person's own, as "manager" does not.
_NEUTRAL = frozenset(
    _listed(
        "id ids no nr num number key code ref address addresses addr s of the customer client user member account "
        "subject data person contact requester requestor primary secondary second other alt alternative alternate "
        "additional old new former previous work home private personal mobile billing login"
    )
)
_ALIASES = {"email": _listed("mail mailaddress"), "phone": _listed("tel telephone mobile cell cellphone")}


@dataclass
class SheetColumns:
    """What each of a sheet's columns is, by its name there."""

    #: The columns of identifiers, with their kinds.
    kinds: dict[str, str] = field(default_factory=dict)
    reference: str | None = None
    due: str | None = None
    ignored: list[str] = field(default_factory=list)
    #: Those of the ignored columns that may have identifiers, with the kind, and those that may have the due dates.
    doubtful: dict[str, str] = field(default_factory=dict)
    maybe_due: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Choice:
    """What the user has said of the columns. What is None is told by the names, and an empty name means none."""

    #: Each kind's columns. No other column then has identifiers.
    subjects: Mapping[str, Sequence[str]] | None = None
    reference: str | None = None
    due: str | None = None

    @property
    def names(self) -> list[str]:
        return [*(name for own in (self.subjects or {}).values() for name in own), self.reference or "", self.due or ""]


class ColumnNames:
    """Knows the names by which columns are recognised.

    :param tracked: The kinds that items have had.
    :param purged: Those by which purge targets are searched.
    """

    def __init__(self, choice: Choice, tracked: Collection[str] = (), purged: Collection[str] = ()) -> None:
        self._choice, self._tracked = choice, {"email", *tracked}
        self._known = self._tracked.union(purged)
        self._kinds = {_squashed(kind): kind for kind in sorted(self._known)}
        self._kinds = {name: kind for name, kind in _SYNONYMS.items() if kind in self._known} | self._kinds
        self._expected = {*self._kinds, *_REFERENCES, *_DUES, *map(_squashed, choice.names)} - {""}

    @classmethod
    def of(cls, ledger: Ledger, choice: Choice) -> ColumnNames:
        with ledger.reading() as view:
            return cls(choice, view.subjects.kinds(), view.purges.kinds())

    def expects(self, name: str) -> bool:
        return "@" not in name and _squashed(name) in self._expected

    def are_all_kinds(self, header: Sequence[str]) -> bool:
        return all(name.casefold() in self._tracked for name in header)

    def columns(self, header: Sequence[str], label: str) -> SheetColumns:
        choice, found = self._choice, SheetColumns()
        spelled = match(header, filter(None, choice.names), label)
        if lacking := [name for name in choice.names if name and name not in spelled]:
            raise InvalidError(f"{label} has no field {names(lacking)}. Correct the name. Nothing was changed.")
        for kind, own in (choice.subjects or {}).items():
            found.kinds |= {spelled[name]: normal_kind(kind) for name in own}
        if choice.subjects is None and self.are_all_kinds(header):
            found.kinds = {name: name.casefold() for name in header if name not in spelled.values()}
        free = [name for name in header if name not in {*found.kinds, *spelled.values()}]
        found.reference = _first(free, _REFERENCES) if choice.reference is None else spelled.get(choice.reference)
        found.due = _first(free, _DUES) if choice.due is None else spelled.get(choice.due)
        if found.reference in found.kinds or found.due in found.kinds or (found.due and found.due == found.reference):
            raise InvalidError(f"A column of {label} was given two meanings. Give it one. Nothing was changed.")
        for name in (name for name in free if name not in (found.reference, found.due)):
            self._place(name, found)
        return found

    def _place(self, name: str, found: SheetColumns) -> None:
        if self._choice.subjects is None:
            kind = fold(name) if fold(name) in self._known else self._kinds.get(_squashed(name))
            if kind and kind not in _VAGUE and "?" not in name:  # "Customer?" has 1 for yes
                found.kinds[name] = kind
                return
            if kind := kind or self._near(name):
                found.doubtful[name] = kind
        is_like_due = {"due", "deadline"} & {*_words(name)} or get_close_matches(_squashed(name), _DUES, cutoff=0.8)
        if is_like_due and self._choice.due is None and not found.due:
            found.maybe_due.append(name)
        found.ignored.append(name)

    def _near(self, name: str) -> str | None:
        """Find the kind that a name is a misspelling of, or has with only such words as "id" or "work" around it."""
        known = {own: kind for own, kind in self._kinds.items() if kind not in _VAGUE}
        known = {alias: kind for kind in _ALIASES.keys() & self._known for alias in _ALIASES[kind]} | known
        known = {own.removesuffix("id"): kind for own, kind in known.items()} | known
        words = _words(name)
        telling = "".join(word for word in words if word not in _NEUTRAL and not word.isdigit())
        for text in (_squashed(name), telling) if telling else (_squashed(name), *reversed(words)):
            alike = (own for own in known if abs(len(own) - len(text)) <= 2)
            if close := get_close_matches(text, list(alike), 1, 0.8):
                return known[close[0]]
        return None


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])))


def _squashed(name: str) -> str:
    return "".join(_words(name))


def _first(header: Sequence[str], wanted: Sequence[str]) -> str | None:
    found = [name for name in header if _squashed(name) in wanted]
    return min(found, key=lambda name: wanted.index(_squashed(name)), default=None)
