"""What the routes share: the bodies and answers of the REST API, and the forms of the pages.

A form with a mistake comes back as it was sent, with the message.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Generic, TypeVar
from urllib.parse import parse_qsl

from fastapi import Depends, HTTPException, Path, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field, StrictInt, StrictStr

from airflow_provider_dgs.erasure import subject_lists
from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.ledger.overview import Counted
from airflow_provider_dgs.model.defaults import CUSTODIAN
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.subjects import normal_kind
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.web import rendering
from airflow_provider_dgs.web.guard import status_of
from airflow_provider_dgs.web.visits import Operator, Visit

_T = TypeVar("_T")
#: Whom history has as making or changing a request, as for the command.
ERASING = Actor("dgs erase", CUSTODIAN)
MAX_ID = 10**18 - 1
Id = Annotated[int, Path(ge=1, le=MAX_ID)]
_Value = StrictStr | StrictInt
Version = Annotated[
    str | None,
    Field(description="The one that you read, or `none` for something new. If it has another now, the answer is 409."),
]
Subjects = Annotated[
    dict[str, _Value | list[_Value]],
    Field(description="Each kind to a value or a list of values.", examples=[{"email": "kit@example.test"}]),
]


class Body(BaseModel, extra="forbid", hide_input_in_errors=True):
    pass


class RequestBody(Body):
    """What an erasure request and an access request both have."""

    subjects: Subjects
    reference: str | None = None
    reason: str | None = None
    requested_by: str | None = Field(None, description="A role. By default the user, who is recorded anyway.")
    due: str | None = Field(None, description="YYYY-MM-DD. By default one calendar month from today.")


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


def workspace(visit: Operator, context: str) -> Workspace:
    """Open the connections too. History has ``context`` as that of whoever acted."""
    return Workspace(visit.ledger, AirflowConnections(), Actor(context, CUSTODIAN))


def blank(**filled: str) -> defaultdict[str, str]:
    return defaultdict(str, filled)


async def _fields(request: Request) -> defaultdict[str, str]:
    try:
        return defaultdict(str, parse_qsl((await request.body()).decode(), errors="strict", max_num_fields=600))
    except ValueError:
        raise HTTPException(400, "That is not one of these pages' forms. Go back, and send it again.") from None


Fields = Annotated[defaultdict[str, str], Depends(_fields)]


def subjects_in(form: defaultdict[str, str], *, required: bool = True) -> dict[str, Any]:
    """Read subjects from a form's fields ``kind`` and ``values``, which has one value a line."""
    lines = [(number, line) for number, line in enumerate(re.split(r"\r\n|\r|\n", form["values"]), 1) if line.strip()]
    if not lines:
        if required:
            raise InvalidError("Give at least one value, such as an e-mail address.")
        return {}
    kind = normal_kind(form["kind"])
    values = []
    for number, line in lines:
        # People who know the command line paste its KIND=VALUE.
        value = re.sub(rf"^\s*{re.escape(kind)}\s*=", "", line.lstrip("\ufeff"), flags=re.IGNORECASE)
        values.append(subject_lists.parse_typed(f"{kind}={value}", f"Line {number}")[1])
    return {kind: values}


def request_in(form: defaultdict[str, str]) -> dict[str, Any]:
    """Read the fields of a ``RequestBody`` from a form."""
    terms = {name: form[name] or None for name in RequestBody.model_fields if name != "subjects"}
    return {"subjects": subjects_in(form), **terms}


def refused(error: DgsError) -> dict[str, Any]:
    """Give the arguments of ``rendering.page`` that show an error above a form."""
    return {"status": status_of(error), "problem": str(error)}


def go_to(visit: Visit, path: str, /, **query: object) -> RedirectResponse:
    """Redirect after a change, so that reloading the page does not make the change again."""
    return RedirectResponse(rendering.address(visit.request, path, **query), 303)


def attachment(content: str | bytes, name: str, media_type: str) -> Response:
    """Answer with a file to save. Its name must need no quoting."""
    return Response(content, headers={"Content-Disposition": f'attachment; filename="{name}"'}, media_type=media_type)


def known_kinds(visit: Visit) -> set[str]:
    with visit.ledger.reading() as ledger:
        return {*ledger.subjects.kinds(), *ledger.purges.kinds()}


def kind_choices(visit: Visit) -> list[str]:
    """List the kinds of subject for a form to offer. The commonest comes first."""
    return ["email", *sorted(known_kinds(visit) - {"email"})]
