"""The routes and pages that publish tag templates, and the form that fills one in."""

from __future__ import annotations

import json
from collections import defaultdict
from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field

from airflow_provider_dgs.catalog import documents, products, templates
from airflow_provider_dgs.catalog.documents import Text
from airflow_provider_dgs.catalog.templates import Revision, Template
from airflow_provider_dgs.catalog.views import Metadata
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError, StaleError
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.versions import ABSENT, version_of
from airflow_provider_dgs.web.rendering import address, page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Page, Paged
from airflow_provider_dgs.web.routes.catalog import VersionedDocument, unsaved
from airflow_provider_dgs.web.routes.confirming import EDIT, Question
from airflow_provider_dgs.web.visits import AnyVisit, OfficerVisit, OperatorVisit, Visit

api = APIRouter(prefix="/catalog", tags=["Catalog"])
pages = APIRouter(prefix="/catalog")
#: The form's field with the values that it was opened with. No template's field can have this name.
_OPENED = "opened-with"
_EXAMPLE = """\
template:
- name: privacy_review
  display_name: Privacy review
  fields:
  - field: verdict
    type: enum
    values: approved|needs work
    required: true
  - field: reviewed_on
    type: datetime
"""


class Published(Template):
    text: str = Field(description="Its YAML, from which a change should start.")
    version: str
    is_built_in: bool = Field(description="Whether it is as the provider brings it.")


def _every(visit: Visit) -> dict[str, Published]:
    return {
        each.name.casefold(): Published(
            **each.model_dump(),
            text=templates.as_yaml(each),
            version=templates.version(each),
            is_built_in=templates.built_in().get(each.name.casefold()) == each,
        )
        for each in visit.catalog.templates()
    }


@api.get("/templates")
def list_templates(visit: AnyVisit, paging: Paged) -> Page[Published]:
    """The built-in templates, and those that were published."""
    return paging.page(list(_every(visit).values()))


@api.post("/templates")
def load_template(
    visit: OfficerVisit, body: VersionedDocument, preview: bool = False, allow_loss: bool = False
) -> Revision:
    """Publish a template, or change the one of its name together with its tags. Losing values needs `allow_loss`."""
    return visit.catalog.load_template(body.given, preview=preview, allow_loss=allow_loss, version=body.version)


@api.delete("/templates/{name}", status_code=204)
def remove_template(visit: OfficerVisit, name: str, version: str | None = None) -> None:
    """Remove a template that no tag uses."""
    visit.catalog.remove_template(name, version=version)


@pages.get("/templates")
def show_templates(visit: AnyVisit) -> Response:
    return page(visit.request, "catalog_templates", templates=_every(visit).values())


def _editor(visit: Visit, form: defaultdict[str, str], **more: Any) -> Response:
    shown: dict[str, Any] = {"revision": None, "current": None, **more}
    return page(visit.request, "catalog_template_form", form=form, **shown)


@pages.get("/templates/edit")
def show_editor(visit: OfficerVisit, name: str = "") -> Response:
    if not name:
        return _editor(visit, base.blank(text=_EXAMPLE))
    saved = templates.named(_every(visit), name)
    return _editor(visit, base.blank(text=saved.text, name=saved.name, version=saved.version))


def _remove(visit: Visit, form: defaultdict[str, str]) -> Response:
    saved = templates.named(_every(visit), form["name"])
    visit.catalog.remove_template(saved.name, preview=True)
    is_original = saved.name.casefold() in templates.built_in()
    effects = [
        f"Its {counted(len(saved.fields), 'field')} will be gone: {', '.join(each.field for each in saved.fields)}.",
        "The built-in template of that name takes its place." if is_original else "To have it back, you need its YAML.",
        "No tag uses it, so no values are lost.",
    ]
    back = address(visit.request, "/catalog/templates")
    question = Question(f"Remove the template {saved.name}?", effects, "Remove", back, "/catalog", saved.version)
    if asking := question.unless_answered(visit, form):
        return asking
    visit.catalog.remove_template(saved.name, version=saved.version)
    return base.go_to(visit, "/catalog/templates")


def _publish(visit: Visit, form: defaultdict[str, str]) -> Response:
    text = Text(form["text"])
    with documents.opened(text, "template") as document:
        name = templates.parse(document).template.name
    # Under another name than the form was opened for, the text makes a new template.
    version = form["version"] if form["name"].casefold() == name.casefold() else ABSENT
    try:
        revision = visit.catalog.load_template(text, preview=True, version=version)
        if form["step"] != "publish" or form[EDIT]:
            return _editor(visit, form, revision=revision)
        if revision.losses:
            back = address(visit.request, "/catalog/templates/edit", name=name)
            effects = [*revision.losses, "The audit trail keeps the values. To rename a field instead, write old:new."]
            question = Question(f"Publish {name}, and lose values?", effects, "Publish and lose them", back, "/catalog")
            if asking := question.unless_answered(visit, form, may_edit=True):
                return asking
        visit.catalog.load_template(text, allow_loss=bool(revision.losses), version=version)
    except StaleError:
        current = _every(visit).get(name.casefold())
        form.update(name=name, version=current.version if current else ABSENT)  # publishing again is then a decision
        happened = "exists already" if version == ABSENT else f"was {'changed' if current else 'removed'} meanwhile"
        problem = f"The template {name} {happened}, so nothing was published. Your text is kept here."
        return _editor(visit, form, current=current, status=409, problem=problem)
    return base.go_to(visit, "/catalog/templates")


@pages.post("/templates")
def submit_template(visit: OfficerVisit, form: base.Fields) -> Response:
    try:
        return _remove(visit, form) if form["step"] == "remove" else _publish(visit, form)
    except InvalidError as error:
        if form["step"] == "remove":
            return page(visit.request, "catalog_templates", templates=_every(visit).values(), **base.refused(error))
        return _editor(visit, form, **base.refused(error))


def _saved_texts(entry: Metadata, template: Template) -> dict[str, str]:
    """Give a tag's values as its form shows them. A field without a value has empty text."""
    saved = next(
        (values for name, values in entry.templates.items() if name.casefold() == template.name.casefold()), {}
    )
    values = {each.field: saved.get(each.field, "") for each in template.fields}
    return {
        name: value if isinstance(value, str) else json.dumps(value).removesuffix(".0")
        for name, value in values.items()
    }


def _marks(texts: dict[str, str]) -> dict[str, str]:
    """Stand for each text by a short mark. Line ends do not count, since browsers change and drop them."""
    return {name: version_of("".join(text.splitlines()) or None) for name, text in texts.items()}


def _values_form(visit: Visit, entry: Metadata, template: Template, typed: dict[str, str], **more: Any) -> Response:
    saved = _saved_texts(entry, template)
    opened = " ".join(f"{name}:{mark}" for name, mark in _marks(saved).items())
    is_product = template.name.casefold() == products.TEMPLATE
    closed = [products.REVIEW, products.DEPLOY, products.LAUNCHED, products.RELEASED] if is_product else []
    shown = {"values": saved | typed, "saved": saved, "opened": {_OPENED: opened}, "closed": {products.STATUS: closed}}
    return page(visit.request, "catalog_attach", entry=entry, chosen=template, **{"theirs": [], **shown, **more})


@pages.get("/attach")
def show_values_form(visit: OperatorVisit, entity: str, template: str) -> Response:
    return _values_form(visit, visit.catalog.show(entity), templates.named(_every(visit), template), {})


@pages.post("/attach")
def submit_values(visit: OperatorVisit, form: base.Fields, entity: str, template: str) -> Response:
    try:
        entry, chosen = visit.catalog.show(entity), templates.named(_every(visit), template)
    except NotFoundError as error:
        return unsaved(visit, error, {name: value for name, value in form.items() if name != _OPENED})
    now = _marks(_saved_texts(entry, chosen))
    opened = dict(each.partition(":")[::2] for each in form[_OPENED].split()) or now
    sent = _marks({name: form[name] for name in opened})
    typed = {name: form[name].replace("\r\n", "\n") for name in opened if sent[name] != opened[name]}
    if theirs := [
        name
        for name in opened | now
        if opened.get(name, ABSENT) != now.get(name, ABSENT) or (name in typed and name not in now)
    ]:
        problem = (
            "Someone changed this since you opened it, so nothing was saved. The form now has their changes and yours."
        )
        if set(now.values()) == {ABSENT}:  # the whole tag was removed, so the form has all that is left of it
            typed = {name: form[name] for name in opened}
            problem = "Someone removed this since you opened it, so nothing was saved. Saving now fills it in anew."
        return _values_form(visit, entry, chosen, typed, theirs=theirs, status=409, problem=problem)
    if form[EDIT]:
        return _values_form(visit, entry, chosen, typed)
    try:
        if effects := visit.catalog.preview_attach(entity, template, typed):
            back = address(visit.request, "/catalog/entry", entity=entity)
            question = Question(f"Change the status of {entry.name}?", effects, "Change it", back, "/catalog")
            if asking := question.unless_answered(visit, form, may_edit=True):
                return asking
        visit.catalog.attach(entity, template, typed, version=entry.version)
    except InvalidError as error:
        return _values_form(visit, entry, chosen, typed, **base.refused(error))
    return base.go_to(visit, "/catalog/entry", entity=entity)
