"""Where a person can be reached: e-mail addresses, phone numbers, street addresses and IP addresses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from ipaddress import IPv4Address, IPv6Address, ip_address

import phonenumbers

from airflow_provider_dgs.sensitivity.recognizers.evidence import ColumnName, Hint, folded, most, share

EMAIL_PREFILTER = r"(@|%40)[^\s@]+\."
_EMAIL = re.compile(r"(?<=[\w+'-])@(?:[^\W_][\w-]{0,62}\.){1,8}([^\W\d_]{2,24})(?![\w-]|\.\w)")
#: As in logo@2x.png or getty@tty1.service.
_SUFFIXES = {"png", "jpg", "jpeg", "gif", "svg", "webp", "js", "css", "json", "tgz", "gz", "service", "socket"}
#: A login in a URL, or git's, stands before the sign.
_LOGIN = re.compile(r"(://[^\s/@,;\"]*|(?<![\w.+-])git)$")


def has_email(text: str) -> bool:
    """Whether a text has an e-mail address anywhere in it."""
    text = text.replace("%40", "@")
    return any(
        match[1].lower() not in _SUFFIXES and not _LOGIN.search(text[max(match.start() - 100, 0) : match.start()])
        for match in _EMAIL.finditer(text)
    )


#: Where a number without a country code may be from.
_REGIONS = "US GB DE FR ES IT NL BE CH AT PL PT SE NO DK FI IE CZ TR RU UA BR MX AR IN CN JP KR AU NZ ZA".split()  # noqa: SIM905
_CUES = (
    r"call(?:ed|ing|back)?|\w*phoned?|tel|tele?fo+n\w*|tel[eé]fono|mobile?|m[oó]vil|cell|celular|cellulare|fax|"
    r"whatsapp|sms|text|ring|dial|reach(?:ed|able)?|contact|my number|anrufen|r[uü]ckruf|erreichbar|handy|t[eé]l|"
    r"portable|r?appele[rz]|joignable|ll[aá]m\w+|(?:ri)?chiam\w+|ligue|ligar|bel(?:len)?|zadzwo\w+"
)
_NUMBER = r"(?:\(?\+ ?)?\(?\d(?:(?:[ ./-]|\) ?|\)-| ?\(| - )?\d){6,16}"
_NORTH_AMERICAN = r"(?:1[ .-])?(?:\([2-9]\d\d\) ?|[2-9]\d\d[ .-])\d{3}[ .-]\d{4}"
#: For RE2. It passes all that ``has_phone`` could accept.
PHONE_PREFILTER = r"\d([ ./()-]{0,3}\d){6}"
_PHONE = re.compile(rf"(?:tel:)?({_NUMBER})(?: ?(?:x|ext\.?|#) ?\d{{1,6}})?", re.IGNORECASE)
_PHONE_WITHIN = re.compile(rf"(?<![\w+/#=$€£.-]){_NUMBER}(?![^\Wx]|[.,:/-]\d|-\w)")
_CUED = re.compile(rf"\b(?:{_CUES})\b[^\d]{{0,25}}$", re.IGNORECASE)
_DISOWNED = re.compile(
    r"\b(?:order|invoice|ticket|case|ref|reference|tracking|parcel|account|acct|serial|sku|part|item|model|id|code|"
    r"po|rma|isbn|version|build|batch|lot|policy|claim|auftrag\w*|bestell\w+|rechnung\w*|commande|facture|pedido|"
    r"factura|ordine|fattura)\W{0,3}(?:(?:number|no|nr|num|is|was)\W{1,3}){0,2}$",
    re.IGNORECASE,
)
_NO_PHONE = re.compile(
    r"(?:(?:19|20)\d\d([./-])\d\d?\1\d\d?|\d\d?([./-])\d\d?\2(?:19|20)\d\d)(?: .*)?"  # a date
    r"|(?:19|20)\d\d ?[/-] ?(?:19|20)\d\d|\d{5}-\d{4}|\d{3}-\d\d-\d{4}"  # years, a ZIP code, a social security number
    r"|[+]?\d+\.\d+|\d{1,3}(?:\.\d{1,3}){3}"  # a decimal, an IP address
)


def is_phone_column(name: ColumnName, values: Sequence[str]) -> bool:
    numbers = [match[1] for each in values if (match := _PHONE.fullmatch(each)) and not _NO_PHONE.fullmatch(match[1])]
    hint, part = name.hint("phone"), len(numbers) / len(values)
    if hint is Hint.FOR and not name.is_key:
        return part >= 0.3
    if part < 0.5:
        return False
    if share(numbers, lambda each: _is_international(each) or ("(" in each and _is_national(each))) >= 0.2:
        return True
    if hint is Hint.AGAINST or name.is_key:
        return False
    if most(numbers[:60], _is_national, 0.7):
        return True
    # Bare digits say little, unless nearly all are in use in one country and they are no running numbers.
    is_spread = len(numbers) >= 10 and len({each[:5] for each in numbers}) >= 8
    return is_spread and any(most(numbers[:60], partial(_is_in_use, region), 0.95) for region in _REGIONS)


def has_phone(text: str) -> bool:
    """Whether prose has a phone number in it. A number alone is left to :func:`is_phone`."""
    for match in _PHONE_WITHIN.finditer(text) if not _PHONE.fullmatch(text) else ():
        number, before = match[0], text[max(match.start() - 45, 0) : match.start()]
        if _NO_PHONE.fullmatch(number):
            continue
        if _is_international(number):
            return True
        if not _DISOWNED.search(before) and (_CUED.search(before) or _is_national(number)):
            return True
    return False


def is_phone(value: str) -> bool:
    """Whether a value is beyond doubt a phone number, in a column that otherwise has words."""
    match = _PHONE.fullmatch(value)
    return bool(match and not _NO_PHONE.fullmatch(match[1]) and (_is_international(match[1]) or _is_national(match[1])))


def _parsed(number: str, region: str | None) -> phonenumbers.PhoneNumber | None:
    try:
        return phonenumbers.parse(number, region)
    except phonenumbers.NumberParseException:
        return None


def _is_international(number: str) -> bool:
    """Whether a number has a country code and the right length, even in a range that is not in use."""
    if re.match(r"00[1-9]\d{0,2}[ -]", number):
        number = f"+{number[2:]}"
    parsed = "+" in number and len(re.findall(r"\d", number)) >= 9 and _parsed(number, None)
    return bool(parsed and phonenumbers.is_possible_number(parsed))


def _is_national(number: str) -> bool:
    """Whether its digits are grouped as some country groups such a number."""
    if re.fullmatch(_NORTH_AMERICAN, number):
        return True
    groups = re.findall(r"\d+", number)
    # Without a trunk prefix or brackets, the groups could be thousands.
    if len(groups) < 2 or not re.match(r"0[1-9]|\(", number) or not 9 <= len(digits := "".join(groups)) <= 12:
        return False
    return _is_grouped_so(digits[:4].ljust(len(digits), "5"), tuple(map(len, groups)))


@lru_cache(maxsize=20_000)
def _is_grouped_so(digits: str, lengths: tuple[int, ...]) -> bool:
    for region in _REGIONS:
        if (parsed := _parsed(digits, region)) and phonenumbers.is_valid_number(parsed):
            usual = re.findall(r"\d+", phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.NATIONAL))
            # People split the subscriber's part as they like, but agree on where it starts.
            if "".join(usual) == digits and len(usual[0]) == lengths[0]:
                return True
    return False


def _is_in_use(region: str, number: str) -> bool:
    parsed = _parsed(number, region)
    if not (
        parsed and len(str(parsed.national_number)) >= 9 and phonenumbers.is_valid_number_for_region(parsed, region)
    ):
        return False
    usual = phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.NATIONAL)
    kinds = phonenumbers.PhoneNumberType
    is_personal = phonenumbers.number_type(parsed) in (kinds.MOBILE, kinds.FIXED_LINE_OR_MOBILE)
    return is_personal and re.sub(r"\D", "", usual) == re.sub(r"\D", "", number)


_AFTER = (
    "street|st|road|rd|avenue|ave|av|lane|ln|drive|dr|boulevard|blvd|court|ct|place|pl|way|terrace|close|crescent|"
    "square|sq|circle|cir|highway|hwy|parkway|pkwy|trail|gardens?|grove|row|walk|mews|hills?|park|alley|plaza|loop|"
    "pike|ridge|parade|quay|heights|crossing|marg|nagar"
)
_BEFORE = (
    "rue|avenue|av|avda|boulevard|bd|chemin|impasse|allee|quai|route|place|calle|c/|avenida|paseo|plaza|camino|"
    "carrer|carrera|carretera|ronda|pasaje|callejon|via|viale|piazza|corso|vicolo|strada|largo|rua|travessa|praca|"
    "alameda|estrada|rodovia|ul|ulica|al|aleja|plac|str|jalan|jl|ул|улица|пр|проспект|пер|вул|вулиця"
)
_ENDINGS = (
    "strasse|str|weg|gasse|platz|allee|ring|damm|ufer|straat|laan|plein|gracht|kade|singel|dreef|dijk|gatan|vagen|"
    "gata|gate|gade|vej|veien|vegen|katu|tie|kuja|utca|sokak|sokagi|caddesi"
)
_HOUSE = r"\d{1,5}[a-z]?"
_STREET_ADDRESS = re.compile(
    rf"(?:^|, ?|\n){_HOUSE}(?:[/-]\d+)?,? (?:[\w.'-]+ ){{1,4}}(?:{_AFTER})\b"
    rf"|(?:^|, ?){_HOUSE}(?: bis| ter)?,? (?:{_BEFORE})\b\.? \w"
    rf"|(?:^|, ?|(?<= )(?=rua |rue |calle |avenida ))(?:{_BEFORE})"
    rf"(?:\b\.? ?| )(?:[^\W\d][\w.'-]*,? ){{1,6}}(?:n[o.]* ?|#)?{_HOUSE}\b"
    rf"|^(?:[^\W\d][\w.'-]* ){{0,3}}[\w.'-]*(?:[\w-]{{3}}|\w )(?:{_ENDINGS})\.? (?:no:? ?)?(?!0){_HOUSE}\b"
    r"|\b(?:p\.? ?o\.? box|postfach|apt\.?|suite) \d"
    r"|\d .*, [a-z]{2},? \d{5}(?:-\d{4})?$|\w .*[ ,\n][a-z]{1,2}\d[a-z\d]? \d[a-z]{2}$"
    r"|[市区區町村].*\d+(?:丁目|番|号|號|-\d)|[路街道]\w?\d+[号號]|[로길] ?\d+"
)
_STREET = re.compile(rf"\b(?:{_AFTER})\b\.?$|^(?:{_BEFORE})\b|(?:{_ENDINGS})\b")
_PLAIN_STREET = re.compile(r"\w (?:street|road|avenue|lane|drive|crescent)$|^(?:rue|rua|calle) |\w(?:strasse|straat)$")
_NUMBERED = re.compile(r"(?=.*\d)(?=.*[^\W\d]{2})[^@]*[\s,][^@]*", re.DOTALL)


def is_address_column(name: ColumnName, values: Sequence[str]) -> bool:
    """Whether a column has street addresses. A town or a postcode alone is none."""
    texts, hint = [folded(each) for each in values], name.hint("address")
    if hint is Hint.FOR and share(texts, lambda each: _NUMBERED.fullmatch(each) or _STREET.search(each)) >= 0.4:
        return True
    if hint is Hint.NONE and len(texts) >= 10 and share(texts, _PLAIN_STREET.search) >= 0.5:
        return True
    return share(texts, _STREET_ADDRESS.search) >= (0.6 if hint is Hint.AGAINST else 0.3)


_DRESSED = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+|(.+)/(?:32|128)")
#: Not after a slash or a word such as "version".
_IP_WITHIN = re.compile(r"(?<![\w./-])(?<!version )(?<!build )(?:\d{1,3}\.){3}\d{1,3}(?![\w/-]|\.\w)", re.IGNORECASE)


def _ip_address(value: str) -> IPv4Address | IPv6Address | None:
    match = _DRESSED.fullmatch(value)
    try:
        return ip_address(next(filter(None, match.groups())) if match else value)
    except ValueError:
        return None


def _ip_addresses(values: Iterable[str]) -> list[IPv4Address | IPv6Address]:
    return [address for each in values if (address := _ip_address(each)) and address.packed[0] != 255]


def is_ip_column(name: ColumnName, values: Sequence[str]) -> bool:
    """Whether a column has IP addresses, as against version numbers."""
    hint, found = name.hint("ip_address"), _ip_addresses(values)
    if len(found) < 0.3 * len(values):
        found = _ip_addresses(match[0] for each in values if (match := _IP_WITHIN.search(each)) and match[0] != each)
        if len(found) < 0.02 * len(values):
            return False
    if hint is Hint.FOR:
        return True
    # A version's first parts are small, and it seldom starts with 10.
    telling = sum(each.version == 6 or each.packed[0] > 30 or each.packed[1] > 60 for each in found) / len(found)
    if hint is Hint.AGAINST:
        return telling >= 0.5 and len({each.packed[0] for each in found}) > 20
    return telling >= 0.3 or all(each.packed[0] == 10 for each in found)
