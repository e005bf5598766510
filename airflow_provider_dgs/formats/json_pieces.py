"""Cut JSON text into pieces that hold one object each, whether line ends part the objects or nothing does."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import pairwise

from airflow_provider_dgs.formats.text_streams import Block, line_end, split_lines
from airflow_provider_dgs.records.json_values import SYNTAX

#: Files that were joined have byte order marks inside, and old DOS programs end a file with the last of these.
SPACE = " \t\r\n\ufeff\x1a"

_GAP = re.compile(f"[{SPACE}]*")
_ADJOINING = re.compile(f"}}[{SPACE}]*{{")
#: No error that comes only from the text's being cut short is reported further from its end.
_LONGEST_TOKEN = 32


def pieces_of(block: Block) -> list[tuple[int, str]]:
    """A block's text in pieces, each with its line number. A piece is blank, or one row, or cannot be read."""
    return [
        (number, piece)
        for number, line in enumerate(split_lines(block.text), block.line)
        for piece in _cut(line, is_shared=block.continues and number == block.line)
    ]


def _cut(line: str, *, is_shared: bool) -> list[str]:
    if not (is_shared or _ADJOINING.search(line)):
        return [line]
    ends = list(_object_ends(line))
    # A row that is alone on its line takes the line with it. Otherwise the line's end belongs to none of them.
    if not ends or (len(ends) == 1 and not (is_shared or line[ends[0] :].strip(SPACE))):
        return [line]
    cuts = [0, *ends, len(line) - len(line_end(line)), len(line)]
    return [line[start:stop] for start, stop in pairwise(cuts) if stop > start]


def _object_ends(text: str, *, or_break: bool = False) -> Iterator[int]:
    """Where each whole object ends. ``or_break`` adds the place of an error that no further text could mend."""
    end = 0
    while (gap := _GAP.match(text, end)) and text.startswith("{", gap.end()):
        try:
            _, end = SYNTAX.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            if or_break and error.pos < len(text) - _LONGEST_TOKEN and not error.msg.startswith("Unterminated"):
                yield error.pos
            return
        except RecursionError:
            return
        yield end


def whole_objects(unfinished_line: str) -> int:
    """How much of a line can be handed on before its end has been read. Firehose writes a whole file as one line."""
    # The last object may yet turn out to be alone on its line.
    last = len(unfinished_line.rstrip(SPACE))
    return max((end for end in _object_ends(unfinished_line, or_break=True) if end < last), default=0)
