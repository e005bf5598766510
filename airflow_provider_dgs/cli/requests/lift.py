"""``dgs lift``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli import subject_input
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.base import who
from airflow_provider_dgs.ledger.erasure import lift
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.wording import counted


def run(arguments: Namespace) -> dict[str, Any]:
    subjects, hook = subject_input.gathered(arguments, stdin=False), DgsHook(arguments.conn_id)
    if bool(subjects) == (arguments.request is not None):
        raise InvalidError("Give either subjects, with --subject or --file, or else --request. Nothing was changed.")
    return {"lifted": lift(hook._ledger, subjects, who()) if subjects else hook.lift_request(arguments.request)}


def show(result: dict[str, Any]) -> None:
    if result["lifted"]:
        print(f"Lifted {counted(result['lifted'], 'suppression')}, linked subjects included.")
        print("New data about them is let in again. What was revoked is still deleted.")
    else:
        print("Nothing was lifted: none of these subjects is suppressed.")
