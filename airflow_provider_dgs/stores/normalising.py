"""Normalise a whole column of identifiers at once, as far as they are spelled plainly.

It is a short cut to ``model.subjects.normal_value``, which has the rules. Whatever is in doubt is left to that.
"""

from __future__ import annotations

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.blanks import RANDOM_TEXT
from airflow_provider_dgs.model.subjects import PLACEHOLDERS, PLAIN_ADDRESS
from airflow_provider_dgs.records.bulk_values import UUID_TEXT

ASCII_SPACE = "".join(filter(str.isspace, map(chr, range(128))))
#: Neither a number that was rewritten, nor one of the short words that are placeholders in some letter cases.
_PLAIN_ID = "^([A-Za-z][ -~]{3,}|-?[0-9][A-Za-z0-9_:/-]*)$"
_UUID = f"^{UUID_TEXT.pattern}$"
_BARE_UUID = "^([0-9a-f]{8})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{12})$"
_PHONE = "^[+]?[0-9 ()-]*[1-9][0-9 ()-]*$"


def plain_normal_values(kind: str, texts: pa.Array, *, has_former: bool) -> pa.Array:
    """Return the normal value of each text, or null where the text needs a look of its own.

    Those are placeholders, lists, numbers that may have been rewritten and all that is not ASCII.

    :param has_former: Also leave out those that release 0.1.0 spelled otherwise.
    """
    texts = pc.ascii_trim(texts.cast(pa.string()), ASCII_SPACE)
    if kind == "email":
        normal = pc.ascii_lower(texts)
        return _only(pc.match_substring_regex(normal, PLAIN_ADDRESS), normal)
    return _phones(texts, has_former) if kind == "phone" else _ids(texts, has_former)


def _only(chosen: pa.Array, values: pa.Array) -> pa.Array:
    return pc.if_else(chosen, values, pa.scalar(None, pa.string()))


def _phones(texts: pa.Array, has_former: bool) -> pa.Array:
    is_plain, normal = pc.and_not(pc.match_substring_regex(texts, _PHONE), pc.match_substring(texts, "(0)")), texts
    for mark in " ()-":
        normal = pc.replace_substring(normal, mark, "")
    return _only(pc.and_(is_plain, pc.equal(normal, texts)) if has_former else is_plain, normal)


def _ids(texts: pa.Array, has_former: bool) -> pa.Array:
    lowered, lengths = pc.ascii_lower(texts), pc.binary_length(texts)
    is_plain = pc.and_not(pc.match_substring_regex(texts, _PLAIN_ID), pc.is_in(lowered, pa.array(PLACEHOLDERS)))
    is_plain = pc.and_not(is_plain, pc.match_substring_regex(texts, RANDOM_TEXT))
    if pc.any(pc.equal(lengths, 36)).as_py():
        texts = pc.if_else(pc.match_substring_regex(lowered, _UUID), lowered, texts)
    if pc.any(pc.equal(lengths, 32)).as_py():
        dashed = None if has_former else pc.replace_substring_regex(lowered, _BARE_UUID, r"\1-\2-\3-\4-\5")
        texts = pc.if_else(pc.match_substring_regex(lowered, _BARE_UUID), dashed, texts)
    return _only(is_plain, texts)
