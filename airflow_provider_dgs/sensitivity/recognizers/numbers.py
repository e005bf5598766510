"""The numbers that belong to a person: cards, IBANs, national ids and dates of birth."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime, timezone
from functools import cache
from importlib import import_module

from stdnum import iban, luhn

from airflow_provider_dgs.sensitivity.recognizers.evidence import ColumnName, Hint, Test, most, share

#: The issuers' prefixes, each with its lengths. They leave out IMEIs, which have the same check digit.
_ISSUED = re.compile(
    r"4\d{12}(\d{3}){0,2}|(5[0-8]|2[2-7]|6\d|35)\d{14}|(3[47]\d\d|2131|1800)\d{11}|3[0689]\d{12}|(5[0678]|6\d)\d{10,17}"
)
_CARD = r"\d{4}(?: \d{4} \d{4} \d{4}|-\d{4}-\d{4}-\d{4}| \d{6} \d{5})"
_CARD_CUE = r"(?i:card|visa|amex|karte|carte|tarjeta)\D{0,20}"
CARD_PREFILTER = rf"{_CARD_CUE}\d{{4}}|{_CARD}"
_CARD_WITHIN = re.compile(rf"{_CARD_CUE}({_CARD}|\d{{13,19}})(?!\d)|(?<![\w-])(?<!\d )({_CARD})(?![\w-]| \d)")
IBAN_PREFILTER = r"[A-Z]{2}\d\d ?[A-Z0-9]{4} ?[A-Z0-9]{4} ?[A-Z0-9]{3}"
_IBAN_WITHIN = re.compile(r"(?<![\w-])[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?(?![\w-])")


def _digits(value: str) -> str:
    return value.replace(" ", "").replace("-", "")


def is_card(value: str) -> bool:
    return bool(_ISSUED.fullmatch(digits := _digits(value))) and luhn.is_valid(digits)


def is_card_column(name: ColumnName, values: Sequence[str]) -> bool:
    hint = name.hint("card")
    if hint is Hint.FOR and not name.is_key:
        return share(values, lambda each: re.fullmatch(r"\d{12,19}", _digits(each))) >= 0.3
    # One number in ten has the right check digit by chance.
    return len(values) >= (5 if hint is Hint.AGAINST or name.is_key else 1) and share(values, is_card) >= 0.6


def has_card(text: str) -> bool:
    """Whether prose has a card number in it. A value alone does not count: among like codes, some pass by chance."""
    return any(is_card(each[1] or each[2]) and each[0] != text for each in _CARD_WITHIN.finditer(text))


def _is_iban(value: str) -> bool:
    return 15 <= len(value) <= 50 and iban.is_valid(value, check_country=False)


def is_iban_column(name: ColumnName, values: Sequence[str]) -> bool:
    if name.hint("iban") is Hint.FOR:
        return share(values, lambda each: re.fullmatch(r"[A-Za-z]{2}\d\d[A-Za-z0-9]{10,30}", _digits(each))) >= 0.3
    return share(values, _is_iban) >= 0.3


def has_iban(text: str) -> bool:
    """Whether a text has an IBAN in it, also if a word in capitals follows that looks like its last group."""
    return any(_is_iban(each) or _is_iban(each.rpartition(" ")[0]) for each in _IBAN_WITHIN.findall(text))


#: Modules of python-stdnum. All have a check digit or a date of birth within.
_CHECKED = (
    "at.vnr be.nn bg.egn br.cpf ca.sin ch.ssn cl.rut cn.ric cz.rc de.idnr ee.ik es.dni es.nie fi.hetu fr.nir gb.nhs "
    "hr.oib ie.pps il.idnr in_.aadhaar in_.pan it.codicefiscale kr.rrn mx.curp nl.bsn no.fodselsnummer pl.pesel "
    "ro.cnp se.personnummer th.pin tr.tckimlik za.idnr"
)
_SSN = r"\d{3}-\d\d-\d{4}"
#: The United States' number and the United Kingdom's have no check digit.
_SHAPED = re.compile(rf"(?!000|666|...-00|.*0000$){_SSN}|[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?\d\d ?\d\d ?\d\d ?[A-D]")
SSN_PREFILTER = rf"(?i:ssn|social security)\D{{0,20}}{_SSN}"


@cache
def _schemes() -> list[Test]:
    return [import_module(f"stdnum.{name}").is_valid for name in _CHECKED.split()]


def is_national_id_column(name: ColumnName, values: Sequence[str]) -> bool:
    """Whether a column has the numbers that states give to people."""
    hint = name.hint("national_id")
    codes = [each for each in values if re.fullmatch(r"(?=(\D*\d){4})[A-Za-z0-9 ./+-]{6,24}", each)]
    if hint is Hint.FOR:
        return (
            share(values, lambda each: each in codes and not re.fullmatch(r"\d+\.\d+|\d{4}-\d\d-\d\d.*", each)) >= 0.5
        )
    if len(codes) < len(values) / 2:
        return False
    if hint is not Hint.AGAINST and most(codes, _SHAPED.fullmatch, 0.9):
        return True
    codes = [each for each in codes if len(each) >= 8][:60]
    # A check digit is right by chance once in ten, and there are many schemes to try. Things have check digits too.
    if len(codes) < min(max(len(values) / 2, 5), 60) or (hint is Hint.AGAINST and most(codes, str.isdigit, 0.5)):
        return False
    if any(most(codes, scheme, 0.8) for scheme in _schemes()):
        return True
    several: list[Test] = [_SHAPED.fullmatch, *_schemes()]
    return len(codes) >= 20 and most(codes, lambda each: any(scheme(each) for scheme in several), 0.95)


def has_national_id(text: str) -> bool:
    return bool(re.search(rf"{SSN_PREFILTER}(?!\d)", text))


_YEAR = r"(1[89]\d\d|20\d\d)"
_DAY = re.compile(
    rf"(?:{_YEAR}(?:[./-]\d\d?[./-]\d\d?|[01]\d[0-3]\d|年\d\d?月\d\d?日)|\d\d?[./-] ?\d\d?[./-] ?{_YEAR}"
    rf"|(?:\d\d?\w{{0,2}}\.?[ -](?:de )?[^\W\d]{{3,10}}\.?(?: de)?|[^\W\d]{{3,10}}\.? \d\d?\w{{0,2}}),?[ -]{_YEAR})"
    r"(?:[T ]00:00(?::00(?:\.0+)?)?(?:Z|[+-][\d:]+)?)?"
)
#: Five digits are a spreadsheet's count of days.
_LOOSE = re.compile(r"[1-4]\d{4}|\d\d?[./-](\d\d?|[^\W\d]{3})[./-]\d\d(\d\d)?( .*)?|\d{4}-\d\d-\d\d[T ].*|-?\d{8,13}")


def is_birth_date_column(name: ColumnName, values: Sequence[str]) -> bool:
    """Whether a column has dates of birth, as against all other dates."""
    hint = name.hint("birth_date")
    if hint is Hint.FOR:
        return share(values, lambda each: _DAY.fullmatch(each) or _LOOSE.fullmatch(each)) >= 0.5
    days = [match for each in values if (match := _DAY.fullmatch(each))]
    if not name.is_meaningless or len(days) < max(20, 0.8 * len(values)):
        return False
    # With no name to go by: the ages of living adults, on all days of the year rather than in a series.
    ages = sorted(datetime.now(timezone.utc).year - int(next(filter(None, each.groups()))) for each in days)
    low, middle, high = (ages[len(ages) * tenths // 10] for tenths in (1, 5, 9))
    in_year = {re.sub(_YEAR, "", each[0], count=1) for each in days}
    return low >= 8 and 25 <= middle <= 70 and low + 20 <= high <= 110 and len(in_year) > min(len(days) / 2, 60)
