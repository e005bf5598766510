"""Rule out most rows cheaply, before ``stores/seeking.py`` judges the rest.

A sieve may let too much through, and never too little. It compares short ASCII *keys* of the sought values with what
stands at a few anchors in a text. A text that could spell a value in some other way is *doubtful*, and always passes.
So no collation, locale or encoding has a say. A database applies the same rules in SQL.

The patterns are for text in lower case. Python, Arrow and PostgreSQL all read them alike.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

from airflow_provider_dgs.stores.inspecting import SearchPlan, Sought
from airflow_provider_dgs.stores.named_keys import ESCAPED_ASCII, NOT_ASCII, PLAIN_ID, NamedKeys
from airflow_provider_dgs.stores.seeking import REMEMBERED_PATHS, Seeker, SoughtIndex

#: The runs of a text that may have a phone or a UUID, once they have lost their ``PUNCTUATION``.
PHONE_RUN = "[0-9][0-9 ()./-]{5,}"
UUID_RUN = "[0-9a-f-]{32,}"
PUNCTUATION = " ()./+-"
_PHONE_KEY_DIGITS = 6
#: The characters that are invisible, or may stand for a digit or for a phone's punctuation.
DISGUISED = (
    "[\x85\xa0\xa8\xad\xaf\xb2-\xb4\xb8\xb9\xbc-\xbe\u02d8-\u02dd\u037a\u0384\u0385\u0600-\u0605\u061c\u06dd\u070f"
    "\u0890\u0891\u08e2\u1680\u180e\u1fbd-\u2017\u2024-\u2026\u2028-\u202f\u203e\u205f-\u208e\u2100-\u2106\u2150-\u215f"
    "\u2189\u2212\u2460-\u24ff\u3000\u309b\u309c\u3200-\u33ff\ufb29\ufc5e-\ufc63\ufdfa\ufdfb\ufe10-\ufe7f\ufeff"
    "\uff08\uff09\uff0b\uff0d-\uff19\uffe3\ufff9-\ufffb\U000110bd\U000110cd\U00013430-\U0001343f\U0001bca0-\U0001bca3"
    "\U0001ccf0-\U0001ccf9\U0001d173-\U0001d17a\U0001d7ce-\U0001d7ff\U0001f100-\U0001f12a\U0001f240-\U0001f248"
    "\U0001fbf0-\U0001fbf9\U000e0001-\U000e007f]"
)

_MAILBOX_END = re.compile(r"[a-z0-9._'-]*\Z")
_LONGEST_KEY = 16
#: Mailboxes are cut to a few lengths: those that these shares of them fall short of.
_SHORTER_SHARES = (0, 0.01, 0.1, 0.4)
_PLAIN_ID = re.compile(f"[{PLAIN_ID}]*")
_NO_PUNCTUATION = str.maketrans("", "", PUNCTUATION)
_PHONE_RUN, _UUID_RUN = re.compile(PHONE_RUN), re.compile(UUID_RUN)


def _id_key(text: str) -> str:
    """Reduce an id to what all its plain spellings have in common: ``42.0`` and ``42`` have one key."""
    return text.lower().translate(_NO_PUNCTUATION).rstrip("0")


class SieveKeys:
    """The keys of the sought values. One set serves many relations."""

    def __init__(self, index: SoughtIndex) -> None:
        self.index = index
        addresses = {*index.addresses, *(address for each in index.addresses.values() for address, _ in each)}
        #: By length, what stands before the ``@``.
        self.mailboxes = _by_length(each for each in map(_ending, addresses) if each is not None)
        #: The last digits, also as they are in a short number with a ``(0)`` after its country code.
        self.phones = {
            (digits[:cut] + zero + digits[cut:])[-_PHONE_KEY_DIGITS:]
            for digits in (each.lstrip("+") for each in index.phones)
            for cut, zero in ((0, ""), (1, "0"), (2, "0"), (3, "0"))
        }
        self.uuids = {each.replace("-", "") for each in index.uuids}
        #: Every spelling of any other id is doubtful, and a database's encoding may not have its letters.
        self.ids = {
            _id_key(each)
            for values in (*index.mistakable.values(), index.uuids)
            for each in values
            if _PLAIN_ID.fullmatch(each.lower())
        }


def _ending(address: str) -> str | None:
    """Return the plain end of a mailbox, or None if every spelling of the address is doubtful."""
    mailbox = address.rpartition("@")[0]
    rest = _MAILBOX_END.sub("", mailbox)
    return mailbox[len(rest) :] if rest[-1:].isascii() and not rest.endswith(("+", "%", "\\")) else None


def _by_length(endings: Iterable[str]) -> dict[int, set[str]]:
    ordered = sorted((each[-_LONGEST_KEY:] for each in endings), key=len)
    lengths = {len(ordered[int(share * len(ordered))]) for share in _SHORTER_SHARES} if ordered else set()
    keys: dict[int, set[str]] = {length: set() for length in sorted(lengths)}
    for ending in ordered:
        length = max(each for each in lengths if each <= len(ending))
        keys[length].add(ending[len(ending) - length :])
    return keys


def doubts_about(*, addresses: bool, phones: bool, uuids: bool, disguised: str = DISGUISED) -> list[str]:
    """List the patterns that make a text doubtful, for what is sought in it.

    :param disguised: ``NOT_ASCII`` for a reader that does not know Unicode.
    """
    doubts = []
    if addresses:
        doubts += [rf"([+%\\]|{NOT_ASCII})[a-z0-9._'-]*@"]
    if phones or uuids:
        doubts += [r"\\", "%[0-9a-f][0-9a-f]", "&#", disguised]
    elif addresses:
        doubts += ["%40", "%25", "&#", ESCAPED_ASCII]
    if phones:
        doubts += [r"[0-9][ ()./-]*[\x09-\x0d\x1c-\x1f][\x09-\x0d\x1c-\x20()./-]*[0-9]"]
    return list(dict.fromkeys(doubts))


class Sieve:
    """Lets through at least the cells of one relation in which a seeker finds something."""

    def __init__(self, keys: SieveKeys, seeker: Seeker) -> None:
        self.keys = keys
        self.seeker = seeker
        self.named = NamedKeys(seeker.plan.known, keys.index.mistakable.keys())
        self.opens = lru_cache(REMEMBERED_PATHS)(self.named.begins_in)
        self._marks = self.marks()

    def has_ids(self, column: str) -> bool:
        """Whether a column is known to have a kind of which a value is sought only there."""
        return not self.keys.index.mistakable.keys().isdisjoint(self.seeker.kinds_of((column,)))

    def doubts(self, disguised: str = DISGUISED) -> list[str]:
        """List the patterns that make a text doubtful, as :func:`doubts_about` does."""
        index = self.keys.index
        if index.takes_every_text:
            return ["^"]
        sought = {"addresses": bool(index.addresses), "phones": bool(index.phones), "uuids": bool(index.uuids)}
        return list(dict.fromkeys([*doubts_about(**sought, disguised=disguised), *self.named.doubts]))

    def marks(self) -> str | None:
        """Return the characters of which any text that passes has one, or None if there are none such."""
        index = self.keys.index
        marks = ("@%&\\" if index.addresses else "") + ('"' if self.named.doubts else "")
        return None if index.phones or index.uuids or index.takes_every_text else marks

    @cached_property
    def _doubtful(self) -> list[re.Pattern[str]]:
        return list(map(re.compile, self.doubts()))

    def passes(self, column: str, value: Any) -> bool:
        """Whether a cell may have something that is sought."""
        if value is None or not self.seeker.searches(column):
            return False
        if isinstance(value, int):
            return bool(self.seeker.kinds_of((column,))) and (
                _id_key(str(value)) in self.keys.ids or self._has(str(value))
            )
        if not isinstance(value, str):
            return not isinstance(value, float) or bool(self.seeker.kinds_of((column,)))
        if "{" in value and self.opens((column,)):
            return True
        return (self.has_ids(column) and self._is_id(value.lower())) or self.passes_text(value)

    def passes_text(self, text: str) -> bool:
        """Whether a text may have an unmistakable identifier, or JSON with an id whose name is all in its keys."""
        if self._marks is not None and not any(map(text.__contains__, self._marks)):
            return False
        text = text.lower()
        return self._has(text) or any(doubt.search(text) for doubt in self._doubtful)

    def _is_id(self, text: str) -> bool:
        return not _PLAIN_ID.fullmatch(text) or _id_key(text) in self.keys.ids

    def _has(self, text: str) -> bool:
        keys = self.keys
        for before in text.split("@")[:-1]:
            if any(before[len(before) - length :] in endings for length, endings in keys.mailboxes.items()):
                return True
        if '"' in text and any(each is None or _id_key(each) in keys.ids for each in self.named.values_in(text)):
            return True
        return _in_runs(_PHONE_RUN, keys.phones, text) or _in_runs(_UUID_RUN, keys.uuids, text)


class Sieves:
    """Makes a sieve for each relation of one inspection, and the keys anew only if other values are sought."""

    def __init__(self) -> None:
        self._keys = SieveKeys(SoughtIndex({}))

    @property
    def sought(self) -> Sought:
        """The values of the last sieve."""
        return self._keys.index.sought

    def of(self, sought: Sought, plan: SearchPlan) -> Sieve:
        if self.sought != {kind: values for kind, values in sought.items() if values}:
            self._keys = SieveKeys(SoughtIndex(sought))
        return Sieve(self._keys, Seeker(self._keys.index, plan))


def _in_runs(pattern: re.Pattern[str], keys: set[str], text: str) -> bool:
    if not keys:
        return False
    width, runs = len(next(iter(keys))), (run.translate(_NO_PUNCTUATION) for run in pattern.findall(text))
    return any(run[start : start + width] in keys for run in runs for start in range(len(run) - width + 1))
