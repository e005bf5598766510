"""When two spellings of an identifier are one subject, and which values name nobody."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime, timezone
from decimal import Decimal
from functools import cache
from numbers import Integral
from typing import NamedTuple
from uuid import UUID

from airflow_provider_dgs.model.blanks import RANDOM_TEXT
from airflow_provider_dgs.model.errors import InvalidError, names

#: The kinds whose values a person changes, and may share with others. Every other kind is an id.
CONTACT_KINDS = frozenset({"email", "phone"})
_SESSION_WORDS = frozenset(
    {"guest", "session", "device", "cookie", "browser", "visitor", "visit", "anonymous", "anon", "ip", "cart"}
)
#: What programs write for the id of someone who has none. Each may also be a real id, so they are not placeholders.
DUMMY_IDS = (
    *("0" * length for length in range(1, 13)),
    *("9" * length for length in range(6, 13)),
    *map(str, [*range(-9, 0), -99, -999, -9999, -99999, UUID(int=0)]),
    *(form for word in ("guest", "anonymous", "anon") for form in (word, word.title(), word.upper())),
)
#: An id with quotes that are not CSV's own: a spreadsheet's formula, or a quoted cell after a space or byte order mark.
QUOTED_ID = '^([ \t]*=|[ \t\ufeff]+)"[^"]+"[ \t]*$'
#: That, or a number as a spreadsheet shows it. Neither equals a stored id. Python and Arrow both read this pattern.
REWRITTEN_ID = (
    "^[ \t]*-?([1-9][0-9]{0,2}([,'\u2019\xa0\u202f][0-9]{3})+([.][0-9]+)?|[0-9][.,][0-9]+[eE][+][0-9]+"
    "|[0-9]{16,}[.]00?)[ \t]*$|" + QUOTED_ID
)
#: A text without any of these has no display name, bracket or second address. Python and Arrow both read it.
AROUND_ADDRESS = r"""[\s<,;|"'\[{(:]"""

#: The start of a firm's address, which is nobody's own.
DESK_ADDRESS = re.compile(
    r"(info|sales|contact|support|office|hello|admin|orders?|billing|service|mail|team|no-?reply)@"
)

#: An address that is its own normal value, as most are. Python and Arrow both read this pattern.
PLAIN_ADDRESS = r"^[a-z0-9][a-z0-9._+-]*@[a-z0-9]+([.-][a-z0-9]+)*$"
#: The same for a phone, and for an id unless it is a ``RESPELLED_ID``. Its digit tells an id from a placeholder.
PLAIN_PHONE, PLAIN_ID = r"^[+]?0*[1-9][0-9]*$", r"^[A-Za-z_-]*[0-9][A-Za-z0-9_-]*$"
#: What may be a UUID without its dashes or with a capital, or a random text.
RESPELLED_ID = f"^[0-9a-fA-F]{{32}}$|[A-F].*-.{{12}}$|-.{{4}}-[0-9a-f]*[A-F][0-9a-fA-F]*$|{RANDOM_TEXT}"

_EXCEL_ERRORS = ("#n/a", "#na", "#ref!", "#value!", "#name?", "#div/0!", "#null!", "#num!", "#error!", "#spill!")
_WORDS = (
    *("n/a", "n\\a", "n.a", "n.a.", "n / a", "none", "null", "nan", "unknown", "undefined", "missing", "empty", "tbd"),
    *("blank", "not available", "not applicable", "not provided", "not set", "not known", "no data", "redacted"),
)
#: In lower case. They are placeholders in any case.
PLACEHOLDERS = frozenset(
    {*_EXCEL_ERRORS, "\\n", "<na>", *(form.format(word) for word in _WORDS for form in ("{}", "({})", "<{}>", "[{}]"))}
)
#: In title case these are people's names, so they are placeholders only as they are written here.
_CASED_PLACEHOLDERS = frozenset({"NA", "na", "NaT", "nil", "NIL"})
_NAMES = frozenset({"Nan", "Blank"})
_FILLERS = "-\u2010\u2011\u2012\u2013\u2014\u2212_.?*/@ "

_UUID = re.compile(r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_RANDOM_TEXT = re.compile(RANDOM_TEXT)
_BARE_UUID = re.compile(r"[0-9a-fA-F]{32}")
_PHONE_PUNCTUATION = re.compile(r"[\s().\-/\u2010-\u2015\u2212]")
#: As pandas writes a whole number in a column with gaps. Three zeros may be a thousand.
_WHOLE_FLOAT = re.compile(r"(0|-?[1-9][0-9]{0,14})\.00?")
_AROUND_ADDRESS = re.compile(AROUND_ADDRESS)
_IN_ANGLES = re.compile(r"<([^<>]*@[^<>]*)>")
_QUOTED_NAME = re.compile(r'"[^"<>]*"\s*(?=<)')
_COMMENT = re.compile(r"\s+\([^()@]*\)$")
_PAIRS = ("[]", "{}", "()", '""', "''")
_TRUNK_PREFIX = re.compile(r"^(\+\d{1,3})\s*\(0\)")


class Identifier(NamedTuple):
    """A subject in clear. Its value is left out of its ``repr``, which may reach a log."""

    kind: str
    #: As ``normal_value`` gives it.
    value: str

    def __repr__(self) -> str:
        return f"Identifier({self.kind!r})"


class Former(NamedTuple):
    """What release 0.1.0 hashed for a value, where that differs from today's spelling."""

    text: str
    #: Whether it is today's spelling of someone else: 0.1.0 took ``maße`` for ``masse``.
    is_ambiguous: bool


def normal_kind(kind: object) -> str:
    if not isinstance(kind, str) or not re.fullmatch(r"[\w.\- ]{1,64}", kind.strip()):
        raise InvalidError("A subject's kind is a short name such as 'email': letters, digits, '_', '.' and '-'.")
    return kind.strip().casefold()


@cache
def is_session_kind(kind: str | None) -> bool:
    """Whether a kind's name says that a person has many such ids, and that several people may use one."""
    return not _SESSION_WORDS.isdisjoint(word.removesuffix("id") for word in re.split(r"[_.\- ]", kind or ""))


def is_lasting_kind(kind: str) -> bool:
    """Whether a kind's values are ids, other than sessions."""
    return kind not in CONTACT_KINDS and not is_session_kind(kind)


def identifying_kinds(subjects: Iterable[str], identifies: Iterable[str]) -> set[str]:
    kinds = set(map(normal_kind, [identifies] if isinstance(identifies, str) else identifies))
    if stray := kinds.difference(map(normal_kind, subjects)):
        raise InvalidError(f"identifies names {names(sorted(stray))}, which is not a kind in subjects. Add it there.")
    return kinds


def require_one_person(identifying: Sequence[tuple[str, str]], branched: Collection[str], where: object) -> None:
    """Refuse to link the objects of a list, unless they are the contacts or sessions of someone whom the row names.

    :param identifying: The fields under ``identifies``, each after its kind.
    :param branched: The fields whose paths went on in several objects of a list.
    """
    kinds = [kind for kind, field in identifying if field in branched]
    are_details = all(kind in CONTACT_KINDS or is_session_kind(kind) for kind in kinds)
    if kinds and not (are_details and len(kinds) < len(identifying)):
        fields = [field for _, field in identifying if field in branched]
        raise InvalidError(
            f"In {where}, {names(fields)} leads into a list of several objects. They may be different people, whom "
            "identifies would link, so that erasing one erased all. Take that kind out of identifies. Or, if they are "
            "one person's addresses, phones or sessions, add that person's id from outside the list to it."
        )


def normal_value(kind: str, value: object) -> str:
    """Return the text that is hashed for a subject. It is empty when the value is empty or a placeholder."""
    if type(value) is int and kind not in CONTACT_KINDS and value < 10**31:
        return str(value)
    text = value if isinstance(value, str) else plain_text(kind, value)
    text = text.strip() if text.isascii() else visible(text)
    if kind == "email":
        if _AROUND_ADDRESS.search(text) and len(found := _addresses_in(text)) == 1:
            text = found[0]
        return _address(text)
    if "." in text and (whole := _WHOLE_FLOAT.fullmatch(text)):
        text = whole[1]
    if is_placeholder(text):
        return ""
    if kind == "phone":
        return _phone_number(text)
    if len(text) == 36 and _UUID.fullmatch(text):
        return text.lower()
    return str(UUID(text)) if len(text) == 32 and _BARE_UUID.fullmatch(text) else text


def each_value(kind: str, value: object) -> list[object]:
    """Split a text that has several addresses. Any other value stands for itself."""
    if kind == "email" and isinstance(value, str) and value.count("@") > 1:
        return [*_addresses_in(visible(value))] or [value]
    return [value]


def _addresses_in(text: str) -> list[str]:
    """Find the addresses in a text, without display names, quotes and brackets.

    A text with one ``@`` is never split, since the mistyped ``kit,birch@`` is not ``birch@``.
    """
    text = _QUOTED_NAME.sub("", text)
    if text.count("@") < 2:
        return [_bare(match[1] if (match := _IN_ANGLES.search(text)) else text)] if "@" in text else []
    found = []
    for piece in re.split(r"[,;|\r\n\t]", _bare(text)):
        words = _IN_ANGLES.findall(piece) or (piece.split() if piece.count("@") > 1 else [piece])
        found += [_bare(word) for word in words if "@" in word]
    return found


def _bare(text: str) -> str:
    text = _COMMENT.sub("", text.strip(" ,;|\t\r\n"))
    text = text[1:] if text.startswith('="') else text  # a spreadsheet's formula
    while text[:1] + text[-1:] in _PAIRS and text[0] not in text[1:-1]:
        text = text[1:-1].strip()
    return text[7:] if text[:7].lower() == "mailto:" else text


def visible(text: str) -> str:
    """Strip a text of its outer spaces and its invisible format characters, and compose its accents."""
    if not text.isprintable():
        text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return unicodedata.normalize("NFC", text.strip())


def is_placeholder(text: str) -> bool:
    """Whether a trimmed text is what people and programs write where they have no value, whatever its kind."""
    if text.lower() in PLACEHOLDERS:
        return text not in _NAMES
    return text in _CASED_PLACEHOLDERS or not text.strip(_FILLERS) or bool(_RANDOM_TEXT.match(text))


def _address(text: str) -> str:
    if "@" not in text or not text.strip(_FILLERS):
        return ""
    if text.isascii() and "--" not in text:
        return text.lower()
    mailbox, _, domain = text.rpartition("@")
    # Letter by letter, since folding all of it would turn ß into ss. In a domain, ς is a letter of its own too.
    mailbox = "".join(folded if len(folded := letter.casefold()) == 1 else letter.lower() for letter in mailbox)
    labels = map(_unicode_label, "".join(map(str.lower, domain)).split("."))
    return unicodedata.normalize("NFC", f"{mailbox}@{'.'.join(labels)}")


def _unicode_label(label: str) -> str:
    """Decode one label of a domain from Punycode. The ``idna`` codec follows the rules of 2003, and refuses ß."""
    if not label.startswith("xn--"):
        return label
    try:
        decoded = label[4:].encode("ascii").decode("punycode")
    except UnicodeError:
        return label
    return decoded if not decoded.isascii() and decoded.isprintable() and decoded == decoded.lower() else label


def _phone_number(text: str) -> str:
    text = text if text.isascii() else unicodedata.normalize("NFKC", text)
    number = _PHONE_PUNCTUATION.sub("", _TRUNK_PREFIX.sub(r"\1", text) if "(0)" in text else text).lower()
    return number if number.strip("+0x") and not number.isalpha() else ""


def plain_text(kind: str, value: object) -> str:
    """Write any value as text, before the rules of its kind are applied."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, (Integral, UUID)):
        return str(value)
    if isinstance(value, (float, Decimal)):
        return number_text(value)
    if isinstance(value, datetime) and value.tzinfo:
        return value.astimezone(timezone.utc).isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return value.hex()
    raise InvalidError(f"A value of subject {kind!r} is a {type(value).__name__}. Use a field of text or numbers.")


def number_text(value: float | Decimal) -> str:
    """Write a number so that equal numbers give equal text: ``42.0`` is ``42``. NaN and infinities give none."""
    number = Decimal(str(value))
    if not number.is_finite():
        return ""
    text = format(number, "f") if number else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text


def rewritten_ids(where: str) -> InvalidError:
    """Make the error for a field that has a ``REWRITTEN_ID``."""
    return InvalidError(
        f"{where} has numbers written like 1,001 or 1.23457E+11, as a spreadsheet shows them, or ids with quotes left "
        'around them, like ="0042". They cannot match an identifier for certain, so those people\'s rows would stay. '
        "Store numbers as plain digits, and put nothing before a cell's opening quote."
    )


def former_spelling(kind: str, value: object, normal: str) -> Former | None:
    """Return the other spelling under which a ledger of release 0.1.0 may know a value. ``normal`` is today's."""
    if not normal or (value == normal and normal.isascii()):
        return None
    text = _as_first_released(kind, plain_text(kind, value))
    return None if text == normal else Former(text, normal_value(kind, text) != normal)


def usual_spellings(kind: str, normal: str) -> list[str]:
    """List the other ways in which programs write a UUID or an address, which release 0.1.0 took for other values."""
    if kind != "email":
        return [normal.replace("-", ""), normal.replace("-", "").upper()] if _UUID.fullmatch(normal) else []
    mailbox, _, domain = normal.rpartition("@")
    labels = (each if each.isascii() else f"xn--{each.encode('punycode').decode()}" for each in domain.split("."))
    return [] if domain.isascii() else [f"{mailbox}@{'.'.join(labels)}"]


def _as_first_released(kind: str, text: str) -> str:
    text = unicodedata.normalize("NFC", text.strip())
    if kind == "email":
        return text.casefold()
    return text.lower() if _UUID.fullmatch(text) else text


def former_placeholders(kind: str) -> set[str]:
    """List the texts that release 0.1.0 hashed for the usual spellings of placeholders."""
    cased = {case(word) for word in PLACEHOLDERS for case in (str, str.upper, str.title, str.capitalize)}
    fillers = {letter * count for letter in _FILLERS + "0x" for count in range(1, 16)}
    others = {"NaN", "no email", "noemail", "no phone", "no", "000-000-0000", "(000) 000-0000", "000 000 0000"}
    texts = {*cased, *_CASED_PLACEHOLDERS, *fillers, *others}
    return {_as_first_released(kind, text) for text in texts if not normal_value(kind, text)} - {""}
