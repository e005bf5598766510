"""What the routes' bodies and answers share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Path, Query
from pydantic import BaseModel, Field, StrictInt, StrictStr

from airflow_provider_dgs.ledger.overview import Counted
from airflow_provider_dgs.model.times import moment

_T = TypeVar("_T")
MAX_ID = 10**18 - 1

Id = Annotated[int, Path(ge=1, le=MAX_ID)]
_Value = StrictStr | StrictInt
Subjects = Annotated[
    dict[str, _Value | list[_Value]],
    Field(description="Each kind to a value or a list of values.", examples=[{"email": "kit@example.test"}]),
]


class Body(BaseModel, extra="forbid", hide_input_in_errors=True):
    pass


class Page(BaseModel, Generic[_T]):
    entries: list[_T]
    total_entries: int


@dataclass(frozen=True)
class Paging:
    limit: Annotated[int, Query(ge=1, le=500)] = 50
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0

    def page(self, values: Sequence[_T]) -> Page[_T]:
        return Page(entries=self.of(values), total_entries=len(values))

    def of(self, values: Sequence[_T]) -> list[_T]:
        return list(values[self.offset : self.offset + self.limit])


Paged = Annotated[Paging, Depends(Paging)]


class Freshness(BaseModel):
    """How recent some counts are. A large ledger is counted in the background."""

    counted_at: datetime | None = Field(description="Null until the first count ends. All counts are 0 until then.")
    saved: bool = Field(description="False if the counts were made for this answer.")
    counting: bool = Field(description="Whether newer counts are on their way.")

    @classmethod
    def of(cls, *counts: Counted) -> Freshness:
        oldest = min(each.at or 0 for each in counts)
        return cls(
            counted_at=moment(oldest) if oldest else None,
            saved=any(each.is_saved for each in counts),
            counting=any(each.is_counting for each in counts),
        )


class CountedPage(Page[_T], Generic[_T]):
    freshness: Freshness
