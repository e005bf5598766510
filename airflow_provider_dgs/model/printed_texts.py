"""Which of a request's texts its certificate may print. That is signed and handed on, so it cannot be redacted.

No hash tells that a text is someone's name. So the rule is the reverse: a text is printed if its words are known.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import pairwise

#: What the forms offer for who asked.
ROLES = ("The person", "Their representative", "An authority", "Our own staff")
#: What the forms suggest as reasons.
GROUNDS = ("GDPR Article 17", "CCPA 1798.105", "Consent withdrawn", "Account closed", "No longer needed", "Court order")

_KNOWN = frozenset(
    re.findall(
        r"\w+",
        """
        a an and as at by for from in is no not of on or our own per the their to under via was with b c d e f
        gdpr dsgvo rgpd avg ccpa cpra lgpd pipeda popia pdpa dpdp appi fadp dpa uk eu us dsr dsar rtbf ico cnil
        act art article law legal paragraph recital regulation section sec right rights obligation court order
        erase erased erasure delete deleted deletion forgotten be removal removed request requested asked objection
        consent withdrawn withdrawal account closed closure contract ended expired longer needed retention period
        unlawful processing marketing opt out leaver leavers inactive duplicate test batch routine cleanup redacted
        person data subject personal customer client user member employee former applicant patient parent guardian
        representative lawyer agent authority supervisory regulator staff privacy protection compliance officer dpo
        desk team office department support service hr ticket case reference ref number
        email mail letter phone form portal web website access copy sar
        """,
    )
)
_WORD = re.compile(r"[^\W\d_]+")
#: A number as long as this may be a phone's or an account's, or a date of birth.
_LONG_NUMBER = re.compile(r"\d(?:[ ./-]?\d){7}|\d{5}")


def unprinted(texts: Mapping[str, str]) -> list[str]:
    """Of ``reference``, ``reason`` and ``requested_by``, name those whose texts could name a person."""
    return [name for name, text in texts.items() if (_has_name if name == "reference" else _has_own_words)(text)]


def _has_own_words(text: str) -> bool:
    return bool(_LONG_NUMBER.search(text)) or not _KNOWN.issuperset(_WORD.findall(text.casefold()))


def _has_name(reference: str) -> bool:
    """Whether a reference has an address, or two words like a name. Any one word may be a ticket's prefix."""
    for first, second in pairwise(_WORD.finditer(reference)):
        words, between = (first[0], second[0]), reference[first.end() : second.start()]
        is_login = between == "." and all(map(str.islower, words))  # underscores are in the ids of DAGs and runs
        is_pair = is_login or between in (" ", ", ", ". ") or (len(between) == 1 and all(map(str.istitle, words)))
        if is_pair and _KNOWN.isdisjoint(map(str.casefold, words)):
            return True
    return "@" in reference
