"""Search the catalog. Each term of a query is some ranges of the index, and the ids that they give are combined."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.catalog.entries import LAST, Entries
from airflow_provider_dgs.catalog.terms import (
    DATES,
    HIDDEN,
    MAX_WORD,
    NAME,
    SCOPES,
    TAGS,
    day_in,
    has_key,
    inside,
    number_in,
    numbers,
    of_type,
)
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.entities import UNNAMED_SCHEMAS, Entity, printable
from airflow_provider_dgs.model.errors import InvalidError

_MAX_LENGTH, _MAX_TERMS = 1000, 20
_TERM = re.compile(r'(?:"[^"]*"|[^\s"])+|"')
_COMPARISON = re.compile(r"(?:(.+?):)?(>=|<=|==|>|<|)([^:]+)")
_SORTS = ("relevance", "name", "newest", "oldest")


_WEIGHTED = f"entity * 4 + CASE under WHEN '{NAME}' THEN 3 WHEN '{TAGS}' THEN 2 ELSE 1 END"
_Ids = NDArray[np.int64]


class _Range(NamedTuple):
    """The words from ``low`` to ``high``, under one key or any."""

    low: str
    high: str
    under: str | None = None


class _Term(NamedTuple):
    #: It matches through any of them. None matches everything.
    ranges: list[_Range] | None
    required: bool
    #: Such as ``customers.email``, or ``customers.em*``.
    dotted: str = ""


def _exactly(word: str) -> _Range:
    return _Range(word, word)


def _parse(query: object) -> list[_Term]:
    if not isinstance(query, str) or len(query) > _MAX_LENGTH:
        raise InvalidError(f"A query is text of at most {_MAX_LENGTH:,} characters.")
    found: list[_Term] = []
    for match in _TERM.finditer(query):
        try:
            if len(found) == _MAX_TERMS:
                raise InvalidError(f"It is past the limit of {_MAX_TERMS} terms.")
            found.append(_term(match[0]))
        except InvalidError as error:
            raise InvalidError(f"The query's term at character {match.start() + 1} is wrong. {error}") from None
    if not found:
        raise InvalidError("The query is empty. Give a word, or * for everything.")
    return found


def _term(given: str) -> _Term:
    if given == '"':
        raise InvalidError("Its quote is not closed.")
    if not given.isprintable():
        raise InvalidError("It has a character that cannot be printed.")
    required, text = given.startswith("+"), given.removeprefix("+")
    if "*" in re.sub(r'"[^"]*"', "q", text)[:-1]:
        raise InvalidError("A * can only end a term, as in prod*. Put it in quotes to search for one.")
    is_prefix = text.endswith("*")
    text = text.removesuffix("*").replace('"', "").strip().casefold()
    if not text and is_prefix:
        return _Term(None, required)
    if not text or text.startswith(":") or (text.endswith(":") and not is_prefix):
        raise InvalidError("Write a word, key:value or key:*, with any + directly before it.")
    if not is_prefix and (compared := _comparison(text)):
        return _Term([compared], True)
    return _Term(_ranges(text, LAST if is_prefix else ""), required, _as_dotted(text, is_prefix=is_prefix))


def _as_dotted(text: str, *, is_prefix: bool) -> str:
    """Give a term that may be a qualified name, without the quotes of SQL. Any other gives empty text."""
    return re.sub(r"[`\[\]]", "", text) + "*" * is_prefix if "." in text.lstrip(".") else ""


def _qualified_names(entity: Entity) -> set[str]:
    """Give an entity's dotted names: with and without its schema, and a file's with and without its suffix."""
    found = [""]
    for key, value in entity.pairs:
        spellings = [f".{value.casefold()}"]
        if key == "schema":
            spellings.append("")
        elif key == "table" and entity.get("schema") is None:
            spellings += [f".{schema}{spellings[0]}" for schema in UNNAMED_SCHEMAS]
        elif key == "file":
            spellings.append(spellings[0].rpartition(".")[0])
        found = [start + each for start in found for each in spellings]
    return set(found)


def _ranges(text: str, end: str) -> list[_Range]:
    """Give the index's ranges for a term. A key and a value may both have colons, so every reading counts."""

    def words(word: str, under: str | None = None) -> _Range:
        return _Range(word, word + end, under)

    found = [words(text[:MAX_WORD])]
    for colon in [at for at, each in enumerate(text) if each == ":"][:4]:
        key, value = text[:colon], text[colon + 1 :].strip()[:MAX_WORD]
        if key == "properties":
            found.append(words(has_key(value)))
        elif value:
            found += [words(value, key), words(inside(key, value))]
        else:
            found += [_exactly(has_key(key)), words(inside(key, ""))]
    return found


def _comparison(text: str) -> _Range | None:
    """Give the range of a term such as ``rows:>100``, or None if it is a plain term."""
    is_date = text.startswith("date:")
    if not (match := _COMPARISON.fullmatch(text.removeprefix("date:"))):
        return None
    key, sign, value = match.groups()
    if is_date:
        start, bound = DATES, day_in(value) if len(value) == 10 else None
    else:
        start, bound, key = numbers(key or ""), number_in(value) if key and sign else None, None
    if bound is None:
        return None
    below = bound[:-1] + chr(ord(bound[-1]) - 1) + LAST
    low, high = {">": (bound + " ", LAST), ">=": (bound, LAST), "<": ("", below), "<=": ("", bound)}.get(
        sign, (bound, bound)
    )
    return _Range(start + low, start + high, key)


@dataclass(frozen=True)
class CatalogQuery:
    text: str
    scope: str | None = None
    types: Sequence[str] = ()
    within: Entity | None = None
    sort: str = "relevance"
    hidden: bool = False


def _ids(tx: Tx, column: str, source: str, /, **params: object) -> _Ids:
    return np.array(tx.lists([column], source, **params)[0], dtype=np.int64)


class _Index:
    def __init__(self, tx: Tx) -> None:
        self._tx = tx
        self.size: int = tx.value("SELECT next_id FROM dgs_catalog")

    def weights(self, ranges: Sequence[_Range], scope: str | None = None) -> NDArray[np.int16]:
        """Weigh each entry by its best match: 3 in its name, 2 in a tag, 1 elsewhere and 0 for none."""
        best = np.zeros(self.size, np.int16)
        for low, high, under in ranges:
            words = "word = :low" if low == high else "word >= :low AND word <= :high"
            source = f"dgs_catalog_terms WHERE {words}" + ("" if under is None else " AND under = :under")
            source += f" AND scope = {SCOPES[scope]}" if scope else ""
            found = _ids(self._tx, _WEIGHTED, source, low=low, high=high, under=under)
            for weight in (1, 2, 3):
                ids = found[found % 4 == weight] // 4
                best[ids] = np.maximum(best[ids], weight)
        return best

    def qualified(self, dotted: str) -> list[int]:
        """Find the entries whose qualified name ends in some dotted names. The last may be a prefix, with ``*``."""
        text, end = dotted.removesuffix("*"), LAST if dotted.endswith("*") else ""
        # An entry's own name may have dots too, as a nested field's does.
        tails = [text[at + 1 :][:MAX_WORD] for at, each in enumerate(text) if each == "."][-4:]
        near = self.weights([_Range(tail, tail + end, NAME) for tail in tails])
        source = "dgs_catalog_entities WHERE id IN :ids"
        ids, entities = self._tx.lists(["id", "entity"], source, ids=np.flatnonzero(near).tolist())
        pattern, word = re.compile(rf"\.{re.escape(text)}{'[^.]*' if end else ''}$"), text.split(".")[-2]
        return [
            number
            for number, entity in zip(ids, entities, strict=True)
            if word in UNNAMED_SCHEMAS or word in entity.casefold()  # far quicker than the test below
            if any(map(pattern.search, _qualified_names(Entity.stored(entity))))
        ]

    def among(self, ids: _Ids | Sequence[int]) -> NDArray[np.bool_]:
        mask = np.zeros(self.size, np.bool_)
        mask[np.asarray(ids, dtype=np.int64)] = True
        return mask


def find(entries: Entries, asked: CatalogQuery, visible: set[int] | None) -> _Ids:
    """Give the ids of all visible entries that match, in order. Needs a snapshot."""
    parsed, index = _parse(asked.text), _Index(tx := entries.tx)
    if asked.sort not in _SORTS:
        raise InvalidError(f"sort must be one of {', '.join(_SORTS)}.")
    score, wanted = np.zeros(index.size, np.int16), np.ones(index.size, np.bool_)
    for term in parsed:
        if term.ranges is None:
            weights = index.among(_ids(tx, "id", "dgs_catalog_entities")).astype(np.int16)
        else:
            weights = index.weights(term.ranges, asked.scope)
            if term.dotted and asked.scope != "USER":
                weights[index.qualified(term.dotted)] = 3
        score += weights + 60 * (weights > 0).astype(np.int16)  # one more term counts for more than where any matched
        if term.required:
            wanted &= weights > 0
    wanted &= score > 0
    if asked.types:
        wanted &= index.weights([_exactly(of_type(printable(each).lower())) for each in asked.types[:20]]) > 0
    if not asked.hidden:
        wanted &= index.weights([_exactly(HIDDEN)]) == 0
    if asked.within:
        wanted &= index.among(entries.ids_under(asked.within))
    if visible is not None:
        wanted &= index.among(list(visible))
    ids: _Ids = np.flatnonzero(wanted)
    if asked.sort == "name":
        some = "WHERE id IN :ids" if len(ids) < 5000 else ""
        ordered = _ids(
            tx, "id", f"(SELECT id FROM dgs_catalog_entities {some} ORDER BY path) AS sorted", ids=ids[:5000].tolist()
        )
        return ordered[wanted[ordered]]
    if asked.sort == "relevance":
        return ids[np.argsort(-score[ids], kind="stable")]
    return ids if asked.sort == "oldest" else ids[::-1]


def page_of(ids: _Ids, limit: int, offset: int, cursor: str | None) -> tuple[list[int], str | None]:
    """Give one page of ids and the next cursor, which names the last entry, so that earlier changes shift nothing."""
    if cursor is not None:
        if not (match := re.fullmatch(r"(\d{1,15})-(\d{1,15})", str(cursor), re.ASCII)):
            raise InvalidError("That is no cursor. Give the one that the page before came with.")
        at = np.flatnonzero(ids == int(match[2]))
        offset += int(at[0]) + 1 if len(at) else max(int(match[1]) - 1, 0)
    found: list[int] = ids[offset : offset + limit].tolist()
    return found, f"{offset + limit}-{found[-1]}" if offset + limit < len(ids) else None
