"""What the values of a ``Blank`` look like. A random one is known by its form alone, so nothing is stored about it."""

from __future__ import annotations

from typing import Final

#: Stands for the value of a column that gets a random one. No constant is a sequence. In JSON it is a list.
RANDOM: Final = ("random",)

#: A random text is this and some hexadecimal digits. It has no @, so it is nobody's address.
TEXT_START = "erased-"
TEXT_DIGITS = range(13, 25)
#: Version 8 is for custom layouts, so no generator of the usual versions gives such a UUID.
UUID_START = "e7a5ed00-0000-8"
#: Either of those. Python and Arrow both read this pattern.
RANDOM_TEXT = f"^({TEXT_START}[0-9a-f]{{{TEXT_DIGITS[0]},{TEXT_DIGITS[-1]}}}|{UUID_START}[0-9a-f-]{{21}})$"


def is_random(value: object) -> bool:
    """Whether a column's value in ``Blank.columns`` is ``RANDOM``, also after a trip through JSON."""
    return isinstance(value, (tuple, list))
