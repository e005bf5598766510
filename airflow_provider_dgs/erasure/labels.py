"""Name resources without naming people, for certificates, previews, reports and access requests' packages."""

from __future__ import annotations

from airflow_provider_dgs.ledger.subjects.mentions import SubjectMentions
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores import registry


class Labels:
    """Names resources so that they tell nothing about a person, as a file's path often does."""

    def __init__(self, mentions: SubjectMentions) -> None:
        self._mentions = mentions
        self._mentioning: dict[str, bool] = {}

    def text(self, text: str | None) -> str | None:
        return text and self.masked(text)

    def of(self, location: Location) -> str:
        return registry.kind_of(location).label(location, self)

    def masked(self, text: str) -> str:
        return self._mentions.masked(text)

    def may_mention(self, text: str) -> bool:
        if text not in self._mentioning:
            self._mentioning[text] = any(self._mentions.spans(text, by_chance=True))
        return self._mentioning[text]
