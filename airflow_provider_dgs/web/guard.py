"""What every request passes through: limits, the check of its origin, and the headers and errors of its answer."""

from __future__ import annotations

import asyncio
import logging
from typing import Any
from urllib.parse import urlsplit

from airflow.api_fastapi.app import get_auth_manager
from airflow.configuration import conf
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException as StarletteError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from airflow_provider_dgs.model.errors import (
    DgsError,
    ForbiddenError,
    InvalidError,
    NotFoundError,
    StaleError,
    without_values,
)
from airflow_provider_dgs.web import rendering
from airflow_provider_dgs.web.visits import NoLedgerError

API = "/api/v1"
_TITLES = {
    401: "Please log in",
    403: "You do not have access to this",
    404: "Not found",
    500: "This page failed",
    503: "The ledger is not available",
}
_PLAIN = {
    "Not Found": "There is no such page. Check its address.",
    "Not authenticated": "Log in to Airflow, or send a token as `Authorization: Bearer`.",
    "Token Expired": "Your login has expired. Log in to Airflow again.",
    "Invalid JWT token": "Your login is no longer valid. Log in to Airflow again.",
}
MAX_BODY = 2**20
#: Airflow's own routes share the server's 40 threads, and a ledger that hangs must not take them all.
_AT_ONCE = 8
_WAIT_SECONDS = 20
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        f"default-src 'none'; script-src '{rendering.SCRIPT_HASH}'; style-src 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; form-action 'self'; frame-ancestors 'self'; base-uri 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_TOO_LARGE = "The request is larger than 1 MB. Use the command line, as in `dgs erase --file` or `dgs catalog import`."
_log = logging.getLogger(__name__)


def _answer(request: Request, status: int, text: str, title: str | None = None) -> Response:
    """Answer with an error, as JSON or as a page. No error repeats what was sent, which may be a subject."""
    if request.url.path.removeprefix(request.scope["root_path"]).startswith(f"{API}/"):
        headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
        return JSONResponse({"detail": text}, status, headers)
    login = get_auth_manager().get_url_login() if "Log in to Airflow" in text else None
    heading = title or _TITLES.get(401 if login else status, "That cannot be done")
    return rendering.page(request, "error", status=status, title=heading, text=text, login=login)


def status_of(error: DgsError) -> int:
    kinds = {ForbiddenError: 403, NotFoundError: 404, StaleError: 409, InvalidError: 400}
    return next((status for kind, status in kinds.items() if isinstance(error, kind)), 503)


def _from_ledger(request: Request, error: Any) -> Response:
    return _answer(request, status_of(error), str(error), error.title if isinstance(error, NoLedgerError) else None)


def _from_http(request: Request, error: Any) -> Response:
    return _answer(request, error.status_code, _PLAIN.get(error.detail, error.detail))


def _from_validation(request: Request, error: Any) -> Response:
    return _answer(request, 422, " ".join(dict.fromkeys(map(_problem, error.errors()[:5]))))


def _problem(found: dict[str, Any]) -> str:
    """Describe one mistake in a request. Deeper places and unknown fields are left out: they are the sender's words."""
    if found["type"] == "extra_forbidden":
        return "The body has a field that this route does not take. See openapi.json."
    if found["type"] == "json_invalid":
        return "The body is not valid JSON."
    return f"{'.'.join(map(str, found['loc'][:2]))}: {found['msg']}."


def handle_errors(app: FastAPI) -> None:
    app.add_exception_handler(DgsError, _from_ledger)
    app.add_exception_handler(StarletteError, _from_http)
    app.add_exception_handler(RequestValidationError, _from_validation)


async def require_same_origin(request: Request) -> None:
    """Refuse a change that another site asks for, since a browser sends Airflow's cookie along with that too."""
    if request.method in ("GET", "HEAD"):
        return
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site is not None:
        is_same = site == "same-origin"
    elif origin is not None:  # over plain HTTP, only this is sent
        hosts = request.headers.get("host"), urlsplit(conf.get("api", "base_url", fallback="") or "").netloc
        is_same = origin.partition("://")[2] in filter(None, hosts)
    else:  # the scheme must be the one that made Airflow ignore the cookie
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        is_same = scheme.lower() == "bearer" and bool(token.strip())
    if not is_same:
        raise HTTPException(
            403, "This request did not come from Airflow's own pages. From a program, send a bearer token."
        )


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._slots = asyncio.Semaphore(_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        has_begun = False

        async def with_headers(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun = True
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            return await self._serve(scope, receive, with_headers)
        except HTTPException as error:
            status, text = error.status_code, error.detail
        except Exception as error:  # the server would log its message, which may quote a subject
            _log.error("A governance page failed. %s", without_values(error))
            status, text = 500, "Something unexpected went wrong. The API server's log says where."
        if not has_begun:
            await _answer(Request(scope), status, text)(scope, receive, with_headers)
        return None

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        if "\0" in scope["path"] or b"%00" in scope["query_string"]:
            raise HTTPException(400, "The address has a NUL character. Take it out.")
        unread = await _body(Request(scope, receive))  # first, so that a slow sender keeps no one waiting

        async def again() -> Message:
            return unread.pop() if unread else await receive()

        try:
            await asyncio.wait_for(self._slots.acquire(), _WAIT_SECONDS)
        except asyncio.TimeoutError:
            raise HTTPException(503, "Earlier requests are still waiting for the ledger. Run `dgs doctor`.") from None
        try:
            await self._app(scope, again, send)
        finally:
            self._slots.release()


async def _body(request: Request) -> list[Message]:
    body = bytearray()
    async for part in request.stream():
        body += part
        if len(body) > MAX_BODY:
            raise HTTPException(413, _TOO_LARGE)
    return [{"type": "http.request", "body": bytes(body), "more_body": False}]
