"""Pick the addresses, phone numbers and UUIDs out of a text, each as a whole token.

Nothing here knows who is sought. ``stores/sieve.py`` must let every text through in which these functions find them.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from airflow_provider_dgs.model.subjects import normal_value, visible

#: So many digits make a phone number, and so many more make one without ``+`` or punctuation unlike any other number.
PHONE_DIGITS, BARE_PHONE_DIGITS = 7, 10
_MOST_DIGITS = 18

_ESCAPE = re.compile(
    r"(?P<json>(?:(?<!\\)\\+u[0-9a-fA-F]{4})+)|(?<!\\)\\+(?P<letter>[nrtbf/])"
    r"|(?P<url>(?:%(?:25)*[0-9a-fA-F]{2})+)|&#(?P<html>[0-9]{1,7}|[xX][0-9a-fA-F]{1,6});"
)
_MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e"  # combining letters, which are no \w
_MAILBOX = rf"[\w.+%'\u2019{_MARKS}-]"
_LABEL = rf"(?:[^\W_]|[{_MARKS}-])+"
_ADDRESS = re.compile(rf"(?<!{_MAILBOX})({_MAILBOX}+)@(?=({_LABEL}(?:\.{_LABEL})*)(.?))", re.DOTALL)
#: What follows an address that names a file.
_EXTENSIONS = re.compile(
    r"(?:\.(?:bak|csv|docx?|eml|gif|gz|html?|jpe?g|jsonl?|log|msg|parquet|pdf|png|tar|tsv|txt|vcf|webp|xlsx?|xml|zip))+\Z",
    re.IGNORECASE,
)
#: Scripts that put no space between a word and an address.
_UNSPACED = re.compile("[\u0e00-\u0eff\u2e80-\ud7ff]+")
_HEX = "[0-9a-fA-F]"
_UUID = re.compile(rf"(?<!{_HEX})({_HEX}{{8}}(?:(?:-{_HEX}{{4}}){{3}}-{_HEX}{{12}}|{_HEX}{{24}}))(?!{_HEX})")

_DIGITS = re.compile(r"(?:\+[ (]{0,2})?[0-9](?:[\s()./\u2010-\u2015\u2212-]{0,4}[0-9]){6,}")
_PIECE = re.compile(r"[^\s/]*[0-9][^\s/]*")
_DIALLED = re.compile(r"\+?[0-9]+")
_BEFORE_NUMBER = re.compile(r"(?:[A-Za-z$\u20ac\xa3\xa5]|[0-9a-f]-)\Z")
_AFTER_NUMBER = re.compile(r"(?!x|ext)[A-Za-z]|:[0-9]|-[0-9a-f]{4}")
_OTHER_NUMBER = re.compile(
    r"[0-9]{4}([-./])[01]?[0-9]\1[0-3]?[0-9](\s.*)?|[0-3]?[0-9]([-./])[0-3]?[0-9]\3[0-9]{4}(\s.*)?"  # dates
    r"|(19|20)[0-9]{2}(0[1-9]|1[0-2])[0-3][0-9]([ -]?([0-9]{4}|[0-9]{6}))|1[0-9]{9}([0-9]{3})?"  # timestamps
    r"|[0-9 ]+\.[0-9]+|[0-9]{1,3}(\.[0-9]{3})+|[0-9]{1,3}(\.[0-9]{1,3}){3}",  # amounts, and IP addresses
    re.DOTALL,
)


def readings_of(text: str) -> list[str]:
    """List what a text says without invisible characters, and without the escapes of JSON, URLs and HTML."""
    readings = [text]
    if "\\" in text or "%" in text or "&#" in text:
        readings = [_ESCAPE.sub(_unescaped, text)]
        if "\\" in text:  # the \n in SHOP\nick@ is no escape
            readings.append(_ESCAPE.sub(lambda found: found[0] if found["letter"] else _unescaped(found), text))
    return [each if each.isascii() else visible(each) for each in dict.fromkeys(readings)]


def _unescaped(escape: re.Match[str]) -> str:
    if escape["letter"]:
        return "/" if escape["letter"] == "/" else "\n"
    if escape["json"]:
        return bytes.fromhex(re.sub(r"\\+u", "", escape[0])).decode("utf-16-be", "replace")
    if escape["url"]:
        return bytes.fromhex("".join(each[-2:] for each in escape[0].split("%"))).decode(errors="replace")
    with suppress(ValueError):
        return chr(int(escape["html"][1:], 16) if escape["html"][0] in "xX" else int(escape["html"]))
    return escape[0]


def addresses_in(text: str) -> Iterator[str]:
    """Yield the addresses in a text, as written. Where it is unclear how far one reaches, each way to read it."""
    for ways in ways_to_read_addresses(text):
        yield from ways


def ways_to_read_addresses(text: str) -> Iterator[tuple[str, ...]]:
    """Yield, for each address in a text, the ways to read it. The longest comes first."""
    for mailbox, domain, after in _ADDRESS.findall(text) if "@" in text else ():
        domain = domain.rstrip("-.")
        ways = [f"{mailbox}@{domain}"]
        if "." in (shorter := _EXTENSIONS.sub("", domain)) and shorter != domain:
            ways.append(f"{mailbox}@{shorter}")
        inner = mailbox.lstrip("'\u2019.+%-")
        if after == "'" and inner == mailbox:  # as in b'kit@...', which is not the o'kit@ of a name
            inner = mailbox.partition("'")[2] or mailbox
        bare = _UNSPACED.split(inner)[-1], _UNSPACED.split(domain)[0].rstrip(".")
        if all(bare) and bare != (mailbox, domain):
            ways.append("@".join(bare))
        yield tuple(ways)


def has_domain(address: str) -> bool:
    """Whether an address ends as one on the internet does, and not like ``root@db``, ``2@4.50`` or ``logo@2x.png``."""
    _, dot, last = _EXTENSIONS.sub("", address.rpartition("@")[2]).rpartition(".")
    return bool(dot) and last[:1].isalpha()


def is_address(value: str) -> bool:
    """Whether a value is one token that :func:`addresses_in` would find."""
    return value in addresses_in(value)


def without_tag(address: str) -> str:
    """Take the plus-tag out of an address."""
    mailbox, _, domain = address.rpartition("@")
    return f"{name}@{domain}" if (name := mailbox.partition("+")[0]) else address


def uuids_in(text: str) -> list[str]:
    """List the UUIDs in a text, with or without dashes, as written."""
    return _UUID.findall(text)


def is_dialled(number: str) -> bool:
    """Whether the normal value of a phone is nothing but enough digits, perhaps after a ``+``."""
    return bool(_DIALLED.fullmatch(number)) and len(number.lstrip("+")) >= PHONE_DIGITS


def phones_in(text: str, *, expected: bool) -> Iterator[str]:
    """Yield the normal values of all that may be a phone number in a text.

    :param expected: The text is in a field of phones. Elsewhere, what looks like a time or an amount is left out.
    """
    text = text if text.isascii() else unicodedata.normalize("NFKC", text)
    for run in _DIGITS.finditer(text):
        for start, end, number in _stretches(text, run):
            if expected or number[0] == "+" or _stands_alone(text, start, end):
                yield number


def _stretches(text: str, run: re.Match[str]) -> Iterator[tuple[int, int, str]]:
    """Cut a run of digits at its spaces and slashes in each way, since a phone may stand next to another number."""
    if _DIALLED.fullmatch(run[0]):
        yield *run.span(), run[0]
        return
    spans = [piece.span() for piece in _PIECE.finditer(text, *run.span())]
    spans[0] = run.start(), spans[0][1]
    has_country = run[0].startswith(("+", "00"))
    for first, (start, _) in enumerate(spans):
        if first and has_country and start - run.start() <= BARE_PHONE_DIGITS:
            continue  # the rest of a number in another country
        for _, end in spans[first : first + _MOST_DIGITS]:
            if len(number := normal_value("phone", text[start:end])) > _MOST_DIGITS:
                break
            if is_dialled(number):
                yield start, end, number


def _stands_alone(text: str, start: int, end: int) -> bool:
    written = text[start:end]
    if written.isdigit() and len(written) < BARE_PHONE_DIGITS:
        return False
    is_joined = _BEFORE_NUMBER.search(text, max(start - 2, 0), start) or _AFTER_NUMBER.match(text, end)
    return not (is_joined or _OTHER_NUMBER.fullmatch(written))


def near_phones(number: str) -> set[str]:
    """List the other ways to dial a phone: with ``00`` or nothing for ``+``, and without the country code."""
    from phonenumbers import COUNTRY_CODE_TO_REGION_CODE  # late, since most tasks meet no phone

    if not number.startswith(("+", "00")):
        return set(filter(is_dialled, {number.lstrip("0")} - {number}))
    digits = number.removeprefix("+" if number[0] == "+" else "00")
    national = next((digits[n:] for n in (1, 2, 3) if int(digits[:n]) in COUNTRY_CODE_TO_REGION_CODE), "")
    local = (national, f"0{national}") if is_dialled(national) else ()
    return set(filter(is_dialled, {f"+{digits}", f"00{digits}", digits, *local} - {number}))


def with_plus(number: str) -> set[str]:
    """Give a phone as it is written, and as it would be if its first digits, after any ``00``, were a country code."""
    return {number, number if number[0] == "+" else f"+{number.removeprefix('00')}"}
