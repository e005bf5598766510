"""Why an erasure would leave a field with personal data as it is, and what to do about that."""

from __future__ import annotations

from enum import Enum

_PURGE = "make it a purge target with DgsPurgeOperator"


class GapCause(Enum):
    """Each value says why, and what to do. Its name in lower case is the code that programs see, and never changes."""

    SOURCE = "Governed tasks only read it, and an erasure deletes nothing from a source.", f"Erase there, or {_PURGE}."
    UNTRACKED = "No governed task writes it, and it is no purge target.", f"Fill it with a writer, or {_PURGE}."
    NO_COPIES = (
        "The ledger has no tracked row there, so an erasure would not find any row that it has.",
        f"Load it again, or {_PURGE}.",
    )
    UNTRACKED_ROWS = (
        "It also has rows that the ledger does not track.",
        f"Remove those rows or load them through a governed task, or {_PURGE}.",
    )
    UNCOUNTED_ROWS = (
        "A tracked operator fills it, and it is not on record whether that has left rows untracked.",
        "Run that task again.",
    )
    NO_SUBJECTS = (
        "It has rows that were read without subjects, so no request matches them.",
        f"Give the first reader subjects= and load those rows again, or {_PURGE}.",
    )
    EMPTY_SUBJECTS = (
        "It has rows whose subject fields were empty, so no request matches them.",
        "Add a subject that every row has, such as its id, and load those rows again.",
    )
    MIXED_INPUTS = (
        "Its rows have subjects, but these fields come from an input that was read without any.",
        "Give that input's reader subjects= too, and load the rows again.",
    )
    NOT_A_SUBJECT = (
        "Its rows are found by other fields of the same kind, so the people in these fields are not.",
        "Add these fields to the subjects of its reader or purge target, and run that again.",
    )
    RETAINED = (
        "It has retained rows, which an erasure leaves alone.",
        "Keep these fields out of the retained results, or load the rows again without retain=True.",
    )
    NOT_BLANKED = (
        "An erasure blanks other columns of its rows, and leaves these.",
        'Add them to Blank, or use on_revoke="delete", and load it again. A key column cannot be blanked.',
    )
    UNACCOUNTED = (
        "It may have records under ids that the ledger never learnt.",
        "Find them with `dgs copies list`, and settle them with `dgs copies confirm`.",
    )
    NO_DELETER = (
        "Only your own function can delete from it, and none has been seen to run.",
        "Run a @task.dgs_deleter for it on a schedule.",
    )
    PURGE_BARRED = (
        "The purger skips it, because it has rows that are retained or to be blanked.",
        "Keep those rows in a table or folder of their own. For blanked ones, give the target the same Blank.",
    )
    PURGE_POLICY = (
        "Its purge has a policy of its own, which may keep a person's rows.",
        "Take the policy off the purge job.",
    )
    PURGE_KEEPS = "dbt's YAML says to keep its rows.", "Blank these fields instead, in `meta: {dgs: ...}`."
    PURGE_UNREACHED = (
        "It may have rows to which no identifier or reference leads.",
        "`dgs purge targets` says why. Give it subjects, or a relationships test.",
    )
    PURGE_FAILING = "Its last purge failed.", "Mend what `dgs purge targets` shows, and run maintenance."
    PURGE_UNREGISTERED = (
        "It has been purged, but is not registered for erasure requests.",
        "Run a DgsPurgeOperator on it without an id table.",
    )
    MATERIALIZED_VIEW = (
        "It is a materialized view, which keeps its rows until it is refreshed.",
        "Make it a purge target with DgsPurgeOperator, which refreshes it.",
    )
    UNEXAMINED_VIEW = (
        "It is a view, and it is not on record whether it stores its rows.",
        "Read it again, or crawl it with DgsCatalogOperator.",
    )
    REFILLED = (
        "It is a materialized view, and a refresh fills it from a field that no erasure clears.",
        "Close the gap in the tables behind it.",
    )

    def __init__(self, why: str, advice: str) -> None:
        self.why, self.advice = why, advice
