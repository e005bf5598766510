"""The catalog's settings: rules, teams, and the keys that checks set and access policies go by."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator

from pydantic import BaseModel

from airflow_provider_dgs.catalog.documents import Part, checked_name, checked_tag
from airflow_provider_dgs.catalog.entries import is_about_rows
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.sql_text import fits

#: A team that owns this may change anything.
EVERYTHING = "*"
#: The SYSTEM properties in which detection keeps a field's kinds, and the kind of subject that it could be.
DETECTED, SUGGESTED_SUBJECT = "detected", "suggested_subject"
#: The properties that detection and quality checks set, and that access goes by.
COLUMN_CLASS, TABLE_CLASS, QUALITY_CLASS = "col_class", "tbl_class", "dq_class"
#: The SYSTEM property that says which column of that name detection last found public.
EXAMINED = "examined"
PUBLIC, SENSITIVE = "public", "sensitive"
#: The keys that quality checks and detection set.
_KEYS = {
    COLUMN_CLASS: [PUBLIC, SENSITIVE],
    TABLE_CLASS: [PUBLIC, SENSITIVE],
    QUALITY_CLASS: ["DQ100", "DQ90", "DQ80_90", "DQ50_80", "DQ_LT_50"],
}
_MOST = 500
_CONDITIONS = ("field", "type", "dataset")


class Rule(BaseModel):
    """Gives tags to each field that fits one pattern of every condition that is given."""

    tags: list[str]
    field: list[str] = []
    type: list[str] = []
    dataset: list[str] = []


class Team(BaseModel):
    users: list[str] = []
    dags: list[str] = []
    owns: list[str] = []
    #: Where it may see the data products that have been deployed. It then sees nothing else that it does not own.
    consumes: list[str] = []


class Settings(BaseModel):
    rules: list[Rule] = []
    teams: dict[str, Team] = {}
    #: The tags that mean personal data, for the coverage report.
    personal: list[str] = ["pii", "subject:*"]
    #: How long the lineage of earlier runs is kept.
    keep_days: int = 90
    #: The properties that access policies may name, each with its values. They add to ``_KEYS``, or replace one.
    keys: dict[str, list[str]] = {}


def values_of(settings: Settings, key: str) -> list[str] | None:
    return (_KEYS | {name.casefold(): values for name, values in settings.keys.items()}).get(key.casefold())


def declared(settings: Settings, key: str, value: str) -> str:
    """Spell a property's value as its key declares it, or refuse it: a misspelt value would match no policy."""
    if (values := values_of(settings, key)) is None:
        return value
    if (found := next((each for each in values if each.casefold() == value.strip().casefold()), None)) is None:
        raise InvalidError(
            f"The key {key!r} has the values {names(values)}, and not {value[:60]!r}. Choose one, or declare it "
            "under keys with `dgs catalog configure`."
        )
    return found


def means_personal(settings: Settings, tags: Iterable[str]) -> bool:
    """Whether one of some tags stands for personal data."""
    return any(fits(tag, settings.personal) for tag in tags)


def tags_by_rule(settings: Settings, name: str, kind: str | None, dataset: Entity | None) -> Iterator[str]:
    facts = {"field": name, "type": kind or "", "dataset": str(dataset or "")}
    for rule in settings.rules:
        if all(fits(facts[each], getattr(rule, each)) for each in _CONDITIONS if getattr(rule, each)):
            yield from rule.tags


def load(tx: Tx) -> Settings:
    return Settings(**json.loads(tx.value("SELECT settings FROM dgs_catalog")))


def parse(document: Part) -> Settings:
    document.having((), list(Settings.model_fields))
    default = Settings()
    return Settings(
        rules=[_rule(each) for each in document["rules"].each(_MOST)],
        teams={name: _team(name, each) for name, each in document["teams"].pairs()},
        personal=_texts(document["personal"]) or default.personal,
        keep_days=document["keep_days"].whole(default.keep_days, 1, 36_500),
        keys={name: _values(name, each) for name, each in document["keys"].pairs()},
    )


def _texts(part: Part) -> list[str]:
    found = [each.text(most=500) for each in part.each(_MOST)]
    if not all(found):
        raise part.error("An entry is empty.")
    return found


def _values(name: str, part: Part) -> list[str]:
    with part.blamed():
        checked_name(name, "key")
    if not (values := _texts(part)):
        raise part.error("A key needs a list of its values.")
    return values


def _rule(part: Part) -> Rule:
    part.having(["tags"], _CONDITIONS)
    rule = Rule(
        tags=[each.checked(checked_tag) for each in part["tags"].each(_MOST)],
        **{name: _texts(part[name]) for name in _CONDITIONS},
    )
    if not (rule.tags and (rule.field or rule.type)):
        raise part.error("A rule needs tags, and a field or a type to go by.")
    if any(map(is_about_rows, rule.tags)) and not rule.field:
        raise part.error("A subject's tag decides whose rows are erased, so its rule must name the field.")
    return rule


def _team(name: str, part: Part) -> Team:
    with part.blamed():
        checked_name(name, "team's name")
    part.having((), list(Team.model_fields))
    owns, consumes = _entities(part["owns"]), _entities(part["consumes"])
    return Team(users=_texts(part["users"]), dags=_texts(part["dags"]), owns=owns, consumes=consumes)


def _entities(part: Part) -> list[str]:
    return [each.value if each.value == EVERYTHING else str(each.checked(Entity.of)) for each in part.each(_MOST)]
