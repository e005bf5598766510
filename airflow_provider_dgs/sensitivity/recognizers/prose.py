"""Prose that may name people. Only a language model could tell, so without one such a column is not judged."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.sensitivity.hints import folded
from airflow_provider_dgs.sensitivity.recognizers import lexicon

_PARTICLE = "(?:de|del|della|di|da|dos|das|do|du|la|le|van|von|der|den|ten|ter|bin|al|el|of|and|the|upon|on|am|an|sur)"
#: These are for RE2. Two words that begin with capitals, as a name's parts or a title and a name do.
_CAPITALS = (
    rf"(?:\p{{Lu}}[\pL'\x{{2019}}-]*,?|\b(?:\p{{Lu}}|Mrs?|Ms|Dr|Prof|Sra?)\.) (?:{_PARTICLE} ){{0,2}}"
    r"\p{Lu}['\x{2019}]?\pL"
)
_SMALL_WORD = r"(?:^|\s)\p{Ll}{2}"
#: A sentence in a script that has no capitals to go by.
_CASELESS = r"(?:\p{Lo}[\pM\s\pP]*){20}"


def has_capitals(texts: pa.Array) -> bool:
    """Whether a sentence among them has the shape of a full name in it. It is quick enough for every row."""
    shaped = texts.filter(pc.match_substring_regex(texts, _CAPITALS))
    bare = pc.replace_substring_regex(shaped, rf"\s(?:{_PARTICLE}\s)+", " ")
    in_sentence, caseless = pc.match_substring_regex(bare, _SMALL_WORD), pc.match_substring_regex(texts, _CASELESS)
    return bool(in_sentence.true_count or caseless.true_count)


def has_listed_name(values: Iterable[str]) -> bool:
    """Whether a sentence has a given name and then a family name from the lists, in any letter case."""
    known = lexicon.load()
    sentences = (words for each in values if len(words := re.findall(r"[^\W\d_]+", folded(each))) >= 4)
    return any(first in known.given and last in known.family for words in sentences for first, last in pairwise(words))
