"""A criterion's conditions: patterns on values as text, and limits on values as exact numbers.

Patterns run over whole columns in Arrow's RE2, which never backtracks.
"""

from __future__ import annotations

import math
import re
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from datetime import date, time
from decimal import Decimal
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.records.columns import is_text, to_values

#: One search takes linear time, but replacing searches again after each match, and values can be very long.
TIMEOUT_SECONDS = 60.0
_QUOTED, _ESCAPE = r"\\Q.*?(?:\\E|\Z)", r"\\."
_CLASS = r"\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]\\])*\]"
_GROUP = r"\((?:\?P?<(\w+)>|(?!\?))"
_TOKEN = re.compile(f"{_QUOTED}|{_ESCAPE}|{_CLASS}|{_GROUP}", re.DOTALL)
_BACKTRACKING = re.compile(r"\(\?<?[=!]|\(\?>|\(\?P=|\\[1-9]|\\k<|[*+?}]\+")
_REFERENCE = re.compile(r"\$\{([^{}]*)\}|\\g<([^<>]*)>|[$\\]([0-9]+)|\\(.?)", re.DOTALL)
NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,9})?"
_HUGE = "1e9999999"  # stands for infinity; it is beyond any limit that a criterion may have
NO_TEXT = pa.scalar(None, pa.string())


class Pattern:
    """A criterion's regular expression. Its errors are InvalidErrors that leave naming the criterion to the caller."""

    def __init__(self, text: str) -> None:
        if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", text):
            raise InvalidError(r'has a control character. Between double quotes, write \b as "\\b"')
        # Otherwise ".*" would mask a value line by line, and "a.*b" miss one that has a line break.
        self._regex = f"(?s){text}"
        try:
            for regex in (text, self._regex):
                pc.replace_substring_regex(pa.array([""]), regex, "")
        except pa.ArrowException as error:
            reason = str(error).removeprefix("Invalid regular expression: ")[:200]
            lacking = ". Look-around, back-references and possessive repeats are not supported, as they can hang a task"
            anything = '. To match anything, write ".*"' if "repetition" in reason else ""
            hint = lacking if _BACKTRACKING.search(text) else anything
            raise InvalidError(f"is not a valid regular expression ({reason}){hint}") from None
        tokens = list(_TOKEN.finditer(text))
        for token in (token[0] for token in tokens):
            # RE2 accepts both: the first would split characters, and the second is no intersection there.
            if token == r"\C" or (token.startswith("[") and "&&" in token):
                raise InvalidError(r"uses \C, or && in a class, which are not supported. Spell the characters out")
        self._groups: list[str | None] = [token[1] for token in tokens if token[0].startswith("(")]

    def rewrite(self, replacement: str) -> str:
        r"""A replacement with ``$1``, ``\1`` or ``${name}``, as RE2 spells it."""
        return _REFERENCE.sub(self._reference, replacement)

    def _reference(self, match: re.Match[str]) -> str:
        braced, angled, digits, escaped = match.groups()
        if escaped is not None:
            if escaped not in ("\\", "$"):
                raise InvalidError(r"has a backslash that is not part of \1, \$ or \\. Double it to keep it")
            return escaped.replace("\\", "\\\\")
        if digits is None:
            return self._group(angled if braced is None else braced)
        # As in Java, "$10" is group 1 and a zero unless there are ten groups.
        length = 2 if digits[0] != "0" and len(digits) > 1 and int(digits[:2]) <= len(self._groups) else 1
        return self._group(digits[:length]) + digits[length:]

    def _group(self, name: str) -> str:
        if name in self._groups and not name.isdigit():
            number = self._groups.index(name) + 1
        elif re.fullmatch("[0-9]{1,4}", name) and int(name) <= len(self._groups):
            number = int(name)
        else:
            raise InvalidError(rf"refers to group {name!r}, which the pattern does not have. For a dollar, write \$")
        if number > 9:
            raise InvalidError("refers to a group after the ninth. Write the groups that it does not need as (?:...)")
        return f"\\{number}"

    def search(self, texts: pa.Array) -> pa.Array:
        return _in_time(partial(pc.match_substring_regex, texts, self._regex)).fill_null(False)

    def replace(self, texts: pa.Array, rewrite: str) -> pa.Array:
        return _in_time(partial(pc.replace_substring_regex, texts, self._regex, rewrite))


def _in_time(kernel: Callable[[], pa.Array]) -> pa.Array:
    """Run an Arrow kernel with a time limit. It cannot be interrupted, so it runs in a daemon thread."""
    result: Future[pa.Array] = Future()

    def run() -> None:
        try:
            result.set_result(kernel())
        except (pa.ArrowCapacityError, MemoryError):
            result.set_exception(InvalidError("its replacements are too large. Lower the chunk_size upstream"))
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    if not wait([result], TIMEOUT_SECONDS).done:
        raise RetryableError(
            f"its pattern took more than {TIMEOUT_SECONDS:g} s on one chunk. Simplify it, or shorten the values"
        )
    return result.result()


def text_of(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (float, Decimal)):
        # A whole float has no ".0", or a pattern would miss an identifier that had passed through one.
        number = Decimal(str(value).removesuffix(".0") if isinstance(value, float) else value)
        return format(number, "f") if abs(number.adjusted()) < 400 else str(number)
    if isinstance(value, (date, time)):
        return value.isoformat()
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            raise InvalidError(
                "a value is bytes that are not UTF-8, so the pattern cannot see into it. Decode it in a transform, "
                "or REMOVE the field without a pattern"
            ) from None
    return str(value)


def number_text_of(value: Any) -> str | None:
    """Text that :class:`Numbers` takes for a number only if ``value`` is one, or is a string that spells one."""
    if isinstance(value, (float, Decimal)) and value == value and value in (math.inf, -math.inf):
        return _HUGE if value > 0 else f"-{_HUGE}"
    if isinstance(value, (str, int, float, Decimal)):
        return str(value)
    return None if value is None else "?"


def text_array(texts: list[str | None]) -> pa.Array:
    try:
        return pa.array(texts, pa.string())
    except UnicodeEncodeError:
        raise InvalidError("a value has half of a surrogate pair, so it is not text. Mend it in a transform") from None


def texts_of(column: pa.Array) -> pa.Array:
    """:func:`text_of` for a column of plain values. Where Arrow spells them the same, it is left to Arrow."""
    kind, types = column.type, pa.types
    if is_text(kind) or types.is_integer(kind) or types.is_boolean(kind) or types.is_date32(kind):
        return column.cast(pa.string())
    if types.is_floating(kind) or types.is_decimal(kind):
        texts = column.cast(pa.string())
        odd = pc.match_substring_regex(texts, "[en]") if types.is_floating(kind) else pc.match_substring(texts, "E")
        if not odd.true_count:  # no exponent, infinity or NaN
            return texts
        return pc.replace_with_mask(texts, odd, text_array([text_of(each) for each in to_values(column.filter(odd))]))
    return text_array([text_of(value) for value in to_values(column)])


def number_texts(column: pa.Array) -> pa.Array:
    """:func:`number_text_of` for a column of numbers. A float is the shortest decimal that stands for it."""
    texts = column.cast(pa.string())
    return pc.replace_substring(texts, "inf", _HUGE) if pa.types.is_floating(column.type) else texts


class Numbers:
    """Numbers to compare with limits: as floats, whose rounding keeps the order, and exactly where those tie."""

    def __init__(self, texts: pa.Array, *, all_numeric: bool = False) -> None:
        #: Where there is a value, but no number.
        self.strays = pa.repeat(False, len(texts))
        if not all_numeric and pc.ascii_is_decimal(texts).false_count:
            texts = pc.utf8_trim_whitespace(texts)
            numeric = pc.match_substring_regex(texts, f"^{NUMBER}$")
            self.strays = pc.and_not(pc.not_equal(texts, ""), numeric).fill_null(False)
            texts = pc.if_else(numeric, texts, NO_TEXT)
        self._texts = texts
        try:
            self._floats = texts.cast(pa.float64())
        except pa.ArrowInvalid:  # some versions refuse a number that is out of a float's range
            self._floats = pa.array([None if text is None else float(text) for text in texts.to_pylist()], pa.float64())

    def at_least(self, limit: Decimal) -> pa.Array:
        return pc.or_(pc.greater(self._floats, float(limit)).fill_null(False), self._ties(limit, (0, 1)))

    def at_most(self, limit: Decimal) -> pa.Array:
        return pc.or_(pc.less(self._floats, float(limit)).fill_null(False), self._ties(limit, (-1, 0)))

    def equal(self, limit: Decimal) -> pa.Array:
        return self._ties(limit, (0,))

    def _ties(self, limit: Decimal, signs: tuple[int, ...]) -> pa.Array:
        close = pc.unique(self._texts.filter(pc.equal(self._floats, float(limit)))).to_pylist()
        wanted = [text for text in close if Decimal(text).compare(limit) in signs]
        return pc.is_in(self._texts, pa.array(wanted, pa.string()))
