"""Put the application together. Airflow mounts it under ``/dgs``."""

from __future__ import annotations

from typing import Any

from airflow.api_fastapi.core_api.security import get_user
from fastapi import Depends, FastAPI, Request
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel

from airflow_provider_dgs.web.guard import API, Guard, handle_errors, require_same_origin
from airflow_provider_dgs.web.routes import (
    access_requests,
    access_reviews,
    batches,
    catalog,
    dags,
    discovery,
    failures,
    filters,
    findings,
    holds,
    items,
    maintenance,
    new_requests,
    overview,
    products,
    redactions,
    requests,
    suppressions,
    tag_templates,
    today,
    waiting_requests,
)
from airflow_provider_dgs.web.visits import Ledgers

_ABOUT = """Where tracked data is, and its erasure. Send an Airflow token as `Authorization: Bearer`.
Errors are JSON with a `detail` that says what to do. Subject values go only in the bodies of POST requests."""

#: The first route that fits answers, so ``/requests/new`` must come before ``/requests/{request_id}``.
_FEATURES = (
    today,
    overview,
    failures,
    dags,
    items,
    batches,
    new_requests,
    redactions,
    requests,
    waiting_requests,
    suppressions,
    access_requests,
    access_reviews,
    findings,
    holds,
    maintenance,
    filters,
    catalog,
    products,
    tag_templates,
    discovery,
)


class Problem(BaseModel):
    detail: str


_ERRORS: dict[int | str, dict[str, Any]] = {
    400: {"model": Problem, "description": "The input is wrong. Nothing was changed."},
    401: {"model": Problem, "description": "No login was sent."},
    403: {"model": Problem, "description": "The user lacks the rights, or the request came from another site."},
    404: {"model": Problem, "description": "There is no such thing, or the user may not see it."},
    409: {"model": Problem, "description": "The version that was sent is no longer the current one."},
    422: {"model": Problem, "description": "A parameter or field is missing, or has the wrong type."},
    503: {"model": Problem, "description": "The ledger is missing or failing."},
}


def create_app(airflow_app: Any) -> FastAPI:
    # FastAPI's own pages of documentation would be open to anyone, and load scripts from other hosts.
    app = FastAPI(openapi_url=None, dependencies=[Depends(get_user), Depends(require_same_origin)])
    app.state.airflow = airflow_app.state
    app.state.ledgers = Ledgers()
    app.add_middleware(Guard)
    handle_errors(app)
    for feature in _FEATURES:
        app.include_router(feature.api, prefix=API, responses=_ERRORS)
        app.include_router(feature.pages, include_in_schema=False)

    @app.get(f"{API}/openapi.json", include_in_schema=False)
    def description(request: Request) -> dict[str, Any]:
        servers = [{"url": request.scope["root_path"]}]
        return get_openapi(title="Data Governance", version="1", description=_ABOUT, routes=app.routes, servers=servers)

    return app
