"""Subjects as people type them. A misread one would erase nobody, so doubt is an error."""

from __future__ import annotations

import re

from airflow_provider_dgs.erasure.requests import lists
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import is_placeholder, normal_kind, visible

_MAX_LINE = 4096
_QUOTES = ('""', "''", "\u201c\u201d", "\u2018\u2019")
# A list, a second subject, a comment, half a pair of quotes, or a number as a spreadsheet rewrites it.
_DOUBTFUL = re.compile(
    r"""[,;|"\u201c\u201d]|^['=\u2018]|\s\w+=|\s(#|//|--)|^\d+(\.0+|(\.\d+)?E\+\d+)$|^\d+(\s+\d+)+$"""
)
_SPACED_PHONE = re.compile(r"(?=(\s*\d){1,15}$)[\d\s]+")


def parse(text: str, where: str, *, in_file: bool = False) -> tuple[str, str]:
    """Split ``KIND=VALUE``. Quotes around the value say that it is meant exactly so.

    :param in_file: Pass an ``email`` such as "has none" as a placeholder. Typed by hand, it is more likely a mistake.
    """
    try:
        return _parse(text, in_file)
    except InvalidError as error:
        raise InvalidError(f"{where}: {error} Nothing was changed.") from None


def _parse(text: str, in_file: bool) -> tuple[str, str]:
    if len(text) > _MAX_LINE:
        raise InvalidError(f"It is longer than {_MAX_LINE} characters. Give one subject at a time.")
    kind, _, written = _unquoted(text).partition("=")
    if not (value := _unquoted(written)) or not re.match(r"\s*[^\W\d]", kind):
        raise InvalidError("It is not KIND=VALUE, such as email=kit@example.test. For a CSV file, give --column.")
    kind = normal_kind(kind)
    if not lists.is_one_line(shown := visible(value)):
        raise InvalidError("Its value has a tab or a control character. Give one subject, with nothing after it.")
    is_nobody = lists.names_nobody(kind, shown) if in_file else is_placeholder(shown)
    if value == written.strip() and not is_nobody and _is_doubtful(kind, shown):
        raise InvalidError(
            f"Its value does not look like one plain {'address' if kind == 'email' else 'identifier'}. Give one "
            f"""subject, with nothing around it. If the data has it exactly so, quote it: {kind}="VALUE"."""
        )
    return kind, value


def _is_doubtful(kind: str, text: str) -> bool:
    if kind == "email":
        return not lists.EMAIL.fullmatch(text)
    return bool(_DOUBTFUL.search(text)) and not (kind == "phone" and _SPACED_PHONE.fullmatch(text))


def _unquoted(text: str) -> str:
    """A quote inside is doubled, as in CSV. Otherwise the outer two are no pair: ``"1","2"``."""
    text = text.strip()
    if len(text) < 2 or text[0] + text[-1] not in _QUOTES or text[-1] in text[1:-1].replace(text[-1] * 2, ""):
        return text
    return text[1:-1].replace(text[-1] * 2, text[-1]).strip()
