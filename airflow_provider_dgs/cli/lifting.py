"""``dgs lift``."""

from __future__ import annotations

from airflow_provider_dgs.cli.command import PREVIEW, Json, LedgerCommand, optional
from airflow_provider_dgs.cli.inputs import SubjectFlags
from airflow_provider_dgs.cli.output import as_json, printable
from airflow_provider_dgs.model.errors import InvalidError


class LiftSuppression(LedgerCommand):
    """Let erased people's new data in again."""

    name = "lift"
    subjects = SubjectFlags()
    request = optional("--request", "ID", "all the subjects of this request")
    preview = PREVIEW

    def run(self) -> Json:
        subjects = self.subjects.read(self)
        if bool(subjects) == (self.request is not None):
            raise InvalidError(
                "Give either subjects, with --subject or --file, or else --request. Nothing was changed."
            )
        result = self.access.ledger.requests.lifting(subjects, self.user, request=self.request, preview=self.preview)
        notes = result.in_words(done=not self.preview)
        if not result.requests:
            raise InvalidError(" ".join(notes))
        return {**as_json(result), "notes": notes}

    def show(self, result: Json) -> None:
        if self.preview:
            print("Preview: nothing was changed.")
        print(*map(printable, result["notes"]), sep="\n")
