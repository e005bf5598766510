"""Tell, without parsing it, where the text of JSON may have an id under a key with a known name.

The patterns are for text in lower case. Python, Arrow and PostgreSQL all read them alike.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.stores.inspecting import KnownFields, words_of

NOT_ASCII = r"[^\x01-\x7f]"
ESCAPED_ASCII = r"\\u00[2-7]"
#: What an id may consist of without being doubtful.
PLAIN_ID = "a-z0-9_.:@#/ +-"
_PLAIN_VALUE = f'("[{PLAIN_ID}]*"|-?[0-9.]+|null|true|false)'
#: What follows an anchor in a key, and what follows it if the key's value is plain.
REST_OF_KEY = r'[^"]*"[ \t\r\n]*:'
REST_OF_PLAIN_MEMBER = f'[^:"]*" *: *{_PLAIN_VALUE} *[,}}]'

_STEM = re.compile("[a-z][a-z0-9]{0,3}")
_MEMBER = re.compile(rf'("[^"]*)(?="\s*:(?: *{_PLAIN_VALUE} *[,}}])?)', re.IGNORECASE)


class NamedKeys:
    """The keys that may have ids of some kinds, by their *anchors*: a few letters that each of them has.

    An id is the plain value of a key with an anchor. Wherever else it could be, that value is not plain, one of the
    ``doubts`` matches, or its name ``begins_in`` the column.
    """

    def __init__(self, known: KnownFields, kinds: Set[str]) -> None:
        self._names = [name for name, its in known.named.items() if not kinds.isdisjoint(its)]
        paths = [path for path, its in known.own.items() if "." in path and not kinds.isdisjoint(its)]
        steps = sorted(filter(str.isascii, {path.rpartition(".")[2] for path in paths}))
        stems: list[str] = []
        for name in sorted(self._names, key=lambda name: (len(name), name)):
            if not any(stem in name for stem in stems) and (stem := _STEM.search(name)):
                stems.append(stem[0])
        self.anchors = [*stems, *(f'"{step}' for step in steps)]
        #: It matches any anchor.
        self.pattern = f"(?:{'|'.join(map(_literal, self.anchors))})"
        self._anchor = re.compile(self.pattern, re.IGNORECASE)
        self.doubts = [rf"({NOT_ASCII}|\\){REST_OF_KEY}", ESCAPED_ASCII] if self._names or paths else []
        self.doubts += [*chain(*map(_broken, stems)), *(rf'\.{_literal(step)}"' for step in steps)]

    def begins_in(self, path: Sequence[str]) -> bool:
        """Whether a column, or a path into one, may be the first part of a name whose rest is in its JSON."""
        words = [word for step in path for word in words_of(step)]
        beginnings = ["".join(words[start:]) for start in range(len(words))]
        return any(name.startswith(each) or each.startswith(name) for each in beginnings for name in self._names)

    def values_in(self, text: str) -> Iterator[str | None]:
        """Yield the value of each key with an anchor, or None where that is not plain."""
        for key, value in _MEMBER.findall(text) if self.anchors and self._anchor.search(text) else ():
            if self._anchor.search(key):
                yield value.strip('"') if value else None

    def have_odd_values(self, texts: pa.Array) -> pa.Array:
        """Mark the texts in which some key with an anchor has a value that is not plain."""
        rests = (REST_OF_KEY, REST_OF_PLAIN_MEMBER)
        return pc.not_equal(*(pc.count_substring_regex(texts, self.pattern + rest) for rest in rests))


def _literal(text: str) -> str:
    return re.sub(r"[][\\^$.|?*+(){}]", r"\\\g<0>", text)


def _broken(stem: str) -> list[str]:
    """List the patterns of a stem that punctuation cuts in two, or that goes on in a nested key."""
    cuts = range(1, len(stem))
    within = "|".join(f'{stem[:cut]}[^a-z0-9"]+{stem[cut]}' for cut in cuts)
    nested = rf'({"|".join(stem[:cut] for cut in cuts)})[^a-z0-9"]*"[ \t\r\n]*:[ \t\r\n]*[{{\[]'
    return [f"({within}){REST_OF_KEY}", nested] if cuts else []
