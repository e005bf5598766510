"""Take the fields that have some tags out of a dataset's rows, however deep they lie."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterable
from typing import Any

from airflow_provider_dgs.catalog import settings, trails
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.formats.fields import fold
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.records import json_rows


def known_tags(ledger: Ledger) -> list[str]:
    """List the folded tags that something in the catalog has, or that a rule gives."""
    with ledger.reading() as view:
        tagged = Entries(view).select("labels LIKE :pattern", pattern='%"tag"%')
        by_rule = (tag for rule in settings.load(view.tx).rules for tag in rule.tags)
        return sorted({*(each.key[2] for entry in tagged for each in entry.each("tag")), *map(str.casefold, by_rule)})


def checked_tags(ledger: Ledger, given: str | Iterable[str]) -> list[str]:
    """Fold some tags. One that the catalog does not know is refused, since it would withhold nothing."""
    tags = sorted({str(each).strip().casefold() for each in ([given] if isinstance(given, str) else given)})
    known = known_tags(ledger) if tags else []
    for tag in (each for each in tags if each not in known):
        alike = difflib.get_close_matches(tag, known) or known[:20]
        raise InvalidError(
            f"Nothing in the catalog has the tag {tag[:50]!r}, so it would withhold nothing. "
            f"{f'It has {names(alike)}. Correct the tag' if alike else 'Tag the columns first'}. Nothing was changed."
        )
    return tags


class Withholder:
    """Knows which fields of one dataset have one of some tags, or may have, for want of a lineage."""

    def __init__(self, ledger: Ledger, sites: Iterable[Site], tags: Collection[str]) -> None:
        self._tags = set(tags)
        #: The paths of the fields that it has taken out.
        self.withheld: set[str] = set()
        #: By folded path, whether a field is withheld. The catalog has the last word on those that it knows.
        self._verdicts: dict[str, bool] = {}
        with ledger.reading() as view:
            entries, self._rules = Entries(view), settings.load(view.tx)
            self._datasets = list(map(Names(entries).expected, sites))
            inside = [entry for each in self._datasets for entry in (*entries.fields_for(each), *entries.under(each))]
            fields = {entry.id: entry.entity for entry in inside if entry.entity.type == "field"}
            possible = trails.lacked_upstream(entries, {str(number): [number] for number in fields})
            for number, field in fields.items():
                own = (
                    entries.tags(each) for each in (field, *(at.child("field", field.name) for at in self._datasets))
                )
                is_tagged = not self._tags.isdisjoint(possible.get(str(number), set()).union(*own))
                self._verdicts[fold(field.name)] = is_tagged or self._verdicts.get(fold(field.name), False)
            # What a field inherits that the catalog has not seen, and what the files in a folder hand down.
            unseen = [each.entity.child("field", "") for each in inside if each.entity.type == "file"]
            unseen += [each.child("field", "") for each in self._datasets]
            self._takes_unseen = any(self._tags & entries.tags(each).keys() for each in unseen)
        tagged = [path for path, is_tagged in self._verdicts.items() if is_tagged]
        self._above_tagged = {path[:end] for path in tagged for end, letter in enumerate(path) if letter == "."}

    def _is_withheld(self, path: str, *, is_nested: bool) -> bool:
        if (key := fold(path)) not in self._verdicts:
            spellings = {path, path.rpartition(".")[2]}
            given = (settings.tags_by_rule(self._rules, name, None, at) for name in spellings for at in self._datasets)
            by_rule = any(tag.casefold() in self._tags for tags in given for tag in tags)
            self._verdicts[key] = by_rule or (self._takes_unseen and not is_nested)
        return self._verdicts[key]

    def without(self, row: dict[str, Any], above: str = "") -> dict[str, Any]:
        """Return a row, as ``json_rows.parse`` gives it, without the tagged fields."""
        kept = {}
        for name, value in row.items():
            if self._is_withheld(path := above + name, is_nested=bool(above)):
                self.withheld.add(path)
            else:
                kept[name] = self._inside(value, path)
        return kept

    def _inside(self, value: Any, path: str) -> Any:
        if isinstance(value, dict):
            return self.without(value, f"{path}.")
        if isinstance(value, list):
            return [self._inside(each, path) for each in value]
        if type(value) is not str or not value.lstrip("\ufeff \t\r\n").startswith(("{", "[")):
            return value
        try:
            document = json_rows.parse(json_rows.encode(value))
            rest = self._inside(document, path)
            return value if rest == document else json_rows.spell(rest)
        except (ValueError, RecursionError) as error:
            if isinstance(error, ValueError) and fold(path) not in self._above_tagged:
                return value
            self.withheld.add(path)  # JSON that is damaged or too deep may have a tagged field all the same
            return None
