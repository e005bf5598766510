"""What recognizers go by: a column's name, and the share of its values that pass a test.

A name alone never decides: it lowers or raises the bar.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum

_PARTS = "first|last|given|family|middle|maiden|full|birth|nick|sur|fore|christian|f|l"
_ROLES = (
    "customer|cust|client|contact|employee|emp|staff|patient|person|member|student|guest|passenger|driver|author|"
    "owner|holder|cardholder|manager|recipient|sender|buyer|applicant|candidate|doctor|teacher|spouse|player|"
    "parent|guardian|mother|father|child|kin|tenant|donor|voter|beneficiary|insured|claimant|attendee|participant|"
    "subscriber|requester|reviewer|approver|supervisor|physician|nurse"
)
#: Each is searched for in the name's words, which are folded and joined by single spaces.
_FOR = {
    "person_name": rf"({_PARTS}|{_ROLES}) ?(names?|nm)|(name|nm) ?({_PARTS})|"
    "(vor|nach|familien|kunden|geburts)name|(voor|achter|roep)naam|prenom|"
    "nom (de )?famille|nom complet|apellidos?|nombre completo|cognome|sobrenome|nome completo|imie|nazwisko|"
    "(for|efter)(namn|navn)|(etu|suku)nimi|soyadi?|prijmeni|фамилия|фио|отчество|氏名|姓名|성명",
    "phone": r"\w*phone\w*|tel|tele?f\w*|telnr|tlf|tfno|fone|phn|mobile?|mobiel|mob|"
    "cell|celular|cellulare|movil|portable|handy|gsm|fax|msisdn|"
    r"whatsapp|rufnummer|contact (number|no)|телефон|電話\w*|电话\w*|手机\w*|전화\w*",
    "address": r"\w*add?ress?e?s?|addr|street|\w*strasse|anschrift|direccion|domicilio|calle|indirizzo|endereco|"
    "morada|logradouro|rue|straat|ulica|osoite|адрес|住所|地址|주소",
    "card": r"(credit|debit)? ?card ?(number|num|no|nr)?|cc ?(number|num|no)?|ccn|pan|kreditkarte\w*|tarjeta|cartao",
    "iban": "iban",
    "national_id": r"ssn|soc(ial)? ?(sec(urity)?|insurance)|national ?(id|identity|identification|insurance)|"
    "nino?|ni number|"
    r"passport\w*|(tax|taxpayer|citizen|personal) ?(id|code)|tin|itin|sin|nhs|dni|nie|nif|cpf|curp|rut|pesel|bsn|nir|"
    r"codice fiscale|personnummer|fodselsnummer|cpr|hetu|aadhaa?r|cnp|ahv|steuer ?id\w*|sozialversicherungs\w+|"
    r"\w*ausweis\w*|id card|identity (card|number)|drivers? licen[cs]e|снилс|паспорт|身份证\w*",
    "ip_address": r"ip(v[46])?|ip ?addr(ess)?|(client|remote|user) ?ip|remote addr",
    "birth_date": r"\w*bi?rth ?(date|day|dt)?|dob|d o b|bday|bdate|born|geburts(datum|tag)|geb(dat(um)?|oren)?|"
    r"naiss(ance)?|nac(imiento)?|nascita|nasc(imento)?|geboortedatum|urodzenia|narozeni|fodelsedatum|fodselsdato|dogum|"
    "рождения|生年月日|出生日期|생년월일",
}
#: The name may well be that of a person, or of anything else.
_MAYBE_PERSON = re.compile(
    rf"\b(names?|nom|nome|nombre|naam|namn|navn|имя|名前|이름|user|assignee|agent|rep|kunde|cliente|by|{_ROLES})\b"
)
_THINGS = re.compile(
    r"\b(product|item|article|sku|part|model|brand|make|company|firm|firma|vendor|supplier|manufacturer|org|"
    r"organi[sz]ation|bank|store|shop|hotel|school|team|department|dept|category|type|class|status|colou?r|file|table|"
    r"host|app|package|project|campaign|event|title|city|town|ville|stadt|ort|ciudad|cidade|citta|county|state|"
    r"province|region|district|country|location|place|station|airport|site|warehouse|plan|version|ver|build|release|"
    r"firmware|order|invoice|ticket|serial|tracking|transaction|txn|batch|lot|ref|reference|barcode|ean|upc|gtin|isbn|"
    r"imei|routing|amount|price|total|balance|count|qty|quantity|size|bytes|time|timestamp|ts|epoch|created|updated|"
    r"modified|hired?|start|end|joined|signup|founded|built|opened|published|released|expiry|expires|due|mask|netmask|"
    r"mac|url|wallet|oid|section)\b"
)
_KEYS = re.compile(r"\b(id|key|code|uuid|pk)$")
_BLANK = re.compile(r"((col(umn)?|field|fld|attr(ibute)?|var|val(ue)?|data|unnamed|extra|custom|\w{1,2})( |$))*")
Test = Callable[[str], object]


class Hint(Enum):
    FOR = "names the kind"
    NONE = "says nothing of it"
    AGAINST = "names something else"


class ColumnName:
    """A column's name, as words: ``customerDOB2`` has ``customer dob``."""

    def __init__(self, name: str) -> None:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name[:200])
        self._words = " ".join(re.findall(r"(?:ipv[46]|[^\W\d_])+", folded(spaced)))

    def names(self, kind: str) -> bool:
        return bool(re.search(rf"\b({_FOR[kind]})\b", self._words))

    def hint(self, kind: str) -> Hint:
        if self.names(kind):
            return Hint.FOR
        return Hint.AGAINST if _THINGS.search(self._words) else Hint.NONE

    @property
    def may_be_person(self) -> bool:
        return bool(_MAYBE_PERSON.search(self._words)) and not _THINGS.search(self._words)

    @property
    def is_key(self) -> bool:
        return bool(_KEYS.search(self._words))

    @property
    def is_meaningless(self) -> bool:
        return bool(_BLANK.fullmatch(self._words))


_UNDIVIDED = str.maketrans("łøđı", "lodi")


def folded(text: str) -> str:
    """Fold a text's letter case, and the accents of European scripts."""
    text = text.casefold()
    if text.isascii():
        return text
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).translate(_UNDIVIDED)


def share(values: Sequence[str], test: Test) -> float:
    return sum(bool(test(each)) for each in values) / len(values) if values else 0


def most(values: Sequence[str], test: Test, least: float) -> bool:
    """Whether at least a share of the values pass a slow test. It gives up as soon as that is out of reach."""
    spare = (1 - least) * len(values) + 1e-9
    for each in values:
        if not test(each) and (spare := spare - 1) < 0:
            return False
    return bool(values)
