"""``dgs erase``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli import subject_input
from airflow_provider_dgs.cli.output import as_json, print_table, printable
from airflow_provider_dgs.erasure.requests.preview import preview
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.requests import Terms, notes_on
from airflow_provider_dgs.model.wording import counted


def run(arguments: Namespace) -> dict[str, Any]:
    given = {name: getattr(arguments, name) for name in ("reference", "reason", "requested_by", "due")}
    terms, hook = Terms.of(**given), DgsHook(arguments.conn_id)
    if arguments.request is not None:
        return _confirm(arguments, hook, terms)
    if not (subjects := subject_input.gathered(arguments, stdin=True)):
        raise InvalidError("No subject was given. Use --subject KIND=VALUE, or --file with a list or a CSV.")
    if arguments.preview:
        return preview(hook._ledger, subjects, terms, include_shared=arguments.include_shared)
    made = hook.erase(subjects, include_shared=arguments.include_shared, **given)
    return {**as_json(made), "reference": terms.reference}


def _confirm(arguments: Namespace, hook: DgsHook, terms: Terms) -> dict[str, Any]:
    if not arguments.include_shared or arguments.subject or arguments.file or arguments.preview or terms != Terms():
        raise InvalidError(
            "--request confirms an earlier request's shared values. Give it with --include-shared, and with no "
            "subjects, terms or --preview. Nothing was changed."
        )
    return {"confirmed": hook.confirm_shared(arguments.request)}


def show(result: dict[str, Any]) -> None:
    if "confirmed" in result:
        done = f"Confirmed {counted(result['confirmed'], 'shared value')}. The request now erases all who have them."
        print(done if result["confirmed"] else "That request has no shared value that awaits confirmation.")
        return
    linked = f" and {result['linked_subjects']:,} linked to them" if result["linked_subjects"] else ""
    subjects = counted(result["subjects"] - len(result["awaiting_confirmation"]), "subject") + linked
    if result.get("preview"):
        _show_preview(result, subjects)
    else:
        print(f"Erasure request {result['id']}" + (f" ({result['reference']})" if result["reference"] else ""))
        print(f"  Due:        {result['due']}")
        print(f"  Suppressed: {subjects}")
        print(f"  Revoked:    {counted(result['revoked'], 'item')}")
        print(f"  Retained:   {counted(result['retained'], 'item')}")
    if result["unknown_kinds"]:
        print(
            f"Warning: no item has ever had a subject of the kind {names(result['unknown_kinds'])}. Check its spelling."
        )
    if result["unmatched_subjects"]:
        print(f"Warning: no tracked item matches {result['unmatched_subjects']:,} of the subjects given.")
    for note in notes_on(result):
        print(note)
    if not result.get("preview"):
        if result["awaiting_confirmation"]:
            print(f"To confirm:\n  dgs erase --request {result['id']} --include-shared")
        waiting = "The copies stay until the next run of the maintenance DAG. " if result["matched"] else ""
        print(f"{waiting}To see where it stands:\n  dgs certificate {result['id']}")


def _show_preview(result: dict[str, Any], subjects: str) -> None:
    print("Preview: nothing was changed.")
    print(f"  Would suppress: {subjects}")
    kept = [f"{result[fate]:,} {fate}" for fate in ("retained", "held") if result[fate]]
    print(f"  Would reach:    {counted(result['items'], 'item')}" + (f" ({', '.join(kept)})" if kept else ""))
    print(f"  Would clear:    {counted(result['staged_payloads'], 'staged payload')}")
    if result["resources"]:
        print()
        fields = ("resource", "delete", "blank", "retained", "held")
        print_table([field.capitalize() for field in fields], [[row[f] for f in fields] for row in result["resources"]])
    if result["purge_targets"]:
        print("\nThese purge targets would be searched too. Their rows are not counted here:")
        print("\n".join(f"  {printable(target)}" for target in result["purge_targets"]))
