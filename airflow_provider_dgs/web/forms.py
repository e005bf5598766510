"""Read what people have typed. A form with a mistake comes back as it was sent, with the message."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import Depends, HTTPException, Request
from fastapi.responses import RedirectResponse

from airflow_provider_dgs.erasure import subject_lists
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import normal_kind
from airflow_provider_dgs.web import rendering
from airflow_provider_dgs.web.access import Visit
from airflow_provider_dgs.web.guard import status_of


def blank() -> defaultdict[str, str]:
    return defaultdict(str)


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


def refused(error: InvalidError) -> dict[str, Any]:
    """Give the arguments of ``rendering.page`` that show an error above a form."""
    return {"status": status_of(error), "problem": str(error)}


def go_to(visit: Visit, path: str, /, **query: object) -> RedirectResponse:
    """Redirect after a change, so that reloading the page does not make the change again."""
    return RedirectResponse(rendering.address(visit.request, path, **query), 303)
