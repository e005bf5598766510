"""Ask before a page destroys something, and ask again if what would be lost has changed since the question."""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from fastapi import Response

from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.visits import Visit

_ANSWER = "confirmed"
#: The field that a form has if its user would rather go on editing it. The route must then give the form back.
EDIT = "keep-editing"


@dataclass(frozen=True)
class Question:
    """What an action would do, in the words that its page shows."""

    title: str
    #: One sentence for each thing that would be lost or changed.
    effects: Sequence[str]
    #: The text of the button that goes ahead.
    action: str
    #: The address of the page to which Cancel leads.
    back: str
    #: The path of the menu's entry that the page belongs to.
    section: str
    #: The version of what would be lost, if it can change without the effects reading differently.
    version: str = ""

    def unless_answered(self, visit: Visit, form: defaultdict[str, str], *, may_edit: bool = False) -> Response | None:
        """Give the page that asks, which sends the same form again. None if the form answers this very question."""
        mark = hashlib.sha256(json.dumps(asdict(self)).encode()).hexdigest()
        if form[_ANSWER] == mark:
            return None
        changed = "Something changed since you were asked, so nothing was done. Read this again."
        return page(
            visit.request,
            "confirm",
            question=self,
            edit=EDIT if may_edit else None,
            section=self.section,
            form={**form, _ANSWER: mark},
            problem=changed if form[_ANSWER] else None,
        )
