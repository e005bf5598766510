"""Turn a template into a page. The style and the script are in each page, so an error page needs no second request."""

from __future__ import annotations

import base64
import hashlib
import re
from datetime import datetime, timezone
from importlib.resources import files
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from airflow_provider_dgs.erasure.certificates import wording
from airflow_provider_dgs.erasure.inspection.decisions import AWAITS_PURGE
from airflow_provider_dgs.model import times
from airflow_provider_dgs.model.findings import MANNERS, STATES, Finding
from airflow_provider_dgs.model.items import Status
from airflow_provider_dgs.model.redactions import TEXTS
from airflow_provider_dgs.model.text import counted, figure, shortened
from airflow_provider_dgs.operators.links import task_path
from airflow_provider_dgs.web import drawing
from airflow_provider_dgs.web.menu import menu_of

_STYLE, _SCRIPT = (
    files(__package__).joinpath(f"templates/{name}").read_text(encoding="utf-8") for name in ("page.css", "page.js")
)
SCRIPT_HASH = f"sha256-{base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode()}"
#: Messages are written for logs and terminals too. These are their commands, with what a page has for each.
_ON_PAGES = {
    "holds list(?: --all)?": "the Legal holds page",
    "resources list": "the Resources page",
    "requests(?: --all)?": "the list of erasure requests",
    "findings": "the request's page",
    r"findings reopen \d+": "its Take back button",
}
_BRIEF = "under a minute"
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


def _duration(since: datetime) -> str:
    seconds = (datetime.now(timezone.utc) - since).total_seconds()
    return next((counted(int(seconds // size), name) for name, size in _UNITS if seconds >= size), _BRIEF)


def _ago(at: datetime) -> str:
    return "just now" if (text := _duration(at)) == _BRIEF else f"{text} ago"


def _utc(at: datetime | str) -> str:
    return (times.parse(at) if isinstance(at, str) else at).strftime("%Y-%m-%d %H:%M:%S")


def _with_code(text: str) -> Markup:
    """Show the commands that a message has between backticks as code, unless a page or a button does the same."""
    for command, instead in _ON_PAGES.items():
        text = re.sub(rf"(^|[.?] )`dgs {command}`", rf"\1{instead[0].upper()}{instead[1:]}", text)
        text = re.sub(f"`dgs {command}`", instead, text)
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def mark_of(finding: Finding) -> str:
    """Give what a form says of the finding that it was shown for, so that a decision on a changed one is refused."""
    return f"{finding.state} {finding.manner} {finding.rows} {finding.can_purge}"


def address(request: Request, path: str, /, **query: object) -> str:
    """Give the address of one of these pages, wherever Airflow is mounted."""
    given = urlencode({name: value for name, value in query.items() if value is not None})
    return f"{request.scope['root_path']}{quote(path)}" + (f"?{given}" if given else "")


_templates = Environment(
    loader=PackageLoader(str(__package__)),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(
    number=figure,
    counted=counted,
    duration=_duration,
    ago=_ago,
    utc=_utc,
    minute=times.to_the_minute,
    with_code=_with_code,
    shortened=shortened,
)
_templates.globals.update(
    style=Markup(_STYLE), script=Markup(_SCRIPT), statuses=list(Status), words=wording, task_path=task_path, box=drawing
)
_templates.globals.update(
    manners=MANNERS, redactable=TEXTS, states=STATES, menu_of=menu_of, mark_of=mark_of, AWAITS_PURGE=AWAITS_PURGE
)


def page(request: Request, template: str, /, *, status: int = 200, **values: Any) -> HTMLResponse:
    def url(path: str, /, **query: object) -> str:
        return address(request, path, **query)

    def here(**changed: object) -> str:
        return "?" + urlencode({**request.query_params, **changed})

    text = _templates.get_template(f"{template}.html").render(
        {"problem": None, "notice": None, "refresh": False},
        visit=getattr(request.state, "dgs_visit", None),
        url=url,
        here=here,
        airflow=request.scope["root_path"].rpartition("/")[0],
        **values,
    )
    return HTMLResponse(text.encode(errors="replace"), status)
