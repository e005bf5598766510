"""``dgs redact``: take out a text that should not have been typed."""

from __future__ import annotations

from airflow_provider_dgs.cli.command import Commands, Json, LedgerCommand, optional, repeatable
from airflow_provider_dgs.model.redactions import TEXTS


class RedactTexts(LedgerCommand):
    """Take texts of a request or a hold out of the ledger, as when someone has typed a name into a reason.

    See docs/guides/redaction.md.
    """

    name = "redact"
    request = optional("request", "ID", "an erasure or access request's id or reference")
    hold = optional("--hold", "HOLD", "instead of a request, this legal hold")
    texts = repeatable("--text", "NAME", f"the text to take out: one of {', '.join(TEXTS)}")

    def run(self) -> Json:
        return {"redacted": self.hook.redact(self.texts, request=self.request, hold=self.hold)}

    def show(self, result: Json) -> None:
        if not result["redacted"]:
            print("Nothing was redacted: those texts are empty, or were redacted before.")
            return
        print(f"Redacted {', '.join(TEXTS[name] for name in result['redacted'])}.")
        print("Certificates, exports and backups that were made before now are as they were.")


COMMANDS: Commands = [RedactTexts]
