"""Regular expressions, run over whole columns by Arrow's RE2, which never backtracks."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.errors import InvalidError, RetryableError

#: One search takes linear time, but replacing searches again after each match, and values can be very long.
PATIENCE_SECONDS = 60.0

_QUOTED, _ESCAPE = r"\\Q.*?(?:\\E|\Z)", r"\\."
_CLASS = r"\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]\\])*\]"
_GROUP = r"\((?:\?P?<(\w+)>|(?!\?))"
_TOKEN = re.compile(f"{_QUOTED}|{_ESCAPE}|{_CLASS}|{_GROUP}", re.DOTALL)
_BACKTRACKING = re.compile(r"\(\?<?[=!]|\(\?>|\(\?P=|\\[1-9]|\\k<|[*+?}]\+")
_REFERENCE = re.compile(r"\$\{([^{}]*)\}|\\g<([^<>]*)>|[$\\]([0-9]+)|\\(.?)", re.DOTALL)


class Pattern:
    """Its errors are InvalidErrors that leave naming the criterion to the caller."""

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
            hint = (
                lacking if _BACKTRACKING.search(text) else '. To match anything, write ".*"' * ("repetition" in reason)
            )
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
    """A kernel cannot be interrupted, so it runs in a thread that does not keep the process alive."""
    result: Future[pa.Array] = Future()

    def run() -> None:
        try:
            result.set_result(kernel())
        except (pa.ArrowCapacityError, MemoryError):
            result.set_exception(InvalidError("its replacements are too large. Lower the chunk_size upstream"))
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    if not wait([result], PATIENCE_SECONDS).done:
        raise RetryableError(
            f"its pattern took more than {PATIENCE_SECONDS:g} s on one chunk. Simplify it, or shorten the values"
        )
    return result.result()
