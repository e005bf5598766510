"""What a period's certificate says of the purge targets that have a retention period."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from airflow_provider_dgs.erasure.certificates import wording
from airflow_provider_dgs.erasure.certificates.figures import Figures, time_text
from airflow_provider_dgs.erasure.labels import Labels
from airflow_provider_dgs.erasure.purge.retention import Expiring, is_still_held, is_sweep_due
from airflow_provider_dgs.erasure.purge.sweeps import cutoff_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.retentions import DONE, HELD, NO_PERIOD, Retention, Sweep
from airflow_provider_dgs.model.times import duration

_EXCEPTIONS = {HELD: "held_retentions", NO_PERIOD: "no_period", "ended": "ended_retentions"}
_REMAINING = {"due": "unswept", "failed": "failed_sweeps"}


def in_period(ledger: Ledger, context: str, start: float | None, end: float) -> list[Retention]:
    """List a context's retentions that were in force at some time in a period."""
    every = ledger.retentions.of_context(context)
    return [each for each in every if each.registered_at <= end and (each.ended_at or end) >= (start or 0)]


def swept_until(ledger: Ledger, retentions: Sequence[Retention]) -> float | None:
    """Give the time up to which all of some targets were swept, unless a sweep is due."""
    in_force = [each for each in retentions if each.ended_at is None]
    if any(is_sweep_due(ledger, each) for each in in_force):
        return None
    return min((last.at for last in map(ledger.retentions.last_sweep, in_force) if last), default=None)


def _standing(ledger: Ledger, own: Retention, end: float) -> tuple[str, Sweep | None]:
    """Judge a target by its sweeps since a period's end. Returns its state, and the sweep that shows it."""
    last = ledger.retentions.last_sweep(own)
    if done := ledger.retentions.last_sweep(own, [DONE], since=end):
        return DONE, done
    if own.ended_at is not None:
        return "ended", last
    if last and last.state == "failed":
        return "failed", last
    if last and last.at >= end and last.state == HELD and is_still_held(ledger, last):
        return HELD, last
    return NO_PERIOD if Expiring.of(own).period(ledger) is None else "due", last


def add(
    figures: Figures,
    ledger: Ledger,
    labels: Labels,
    retentions: Sequence[Retention],
    counted: tuple[float, float],
    end: float,
) -> list[dict[str, Any]]:
    """Add some targets to a certificate's figures, and return their entries.

    :param counted: When the sweeps began whose rows are counted.
    :param end: The time up to which each must have been swept.
    """
    entries = []
    for own in retentions:
        (state, sweep), label = _standing(ledger, own, end), labels.of(own.location)
        totals, note = ledger.retentions.totals(own, *counted), sweep.detail if sweep and state == DONE else ""
        undated, seconds = sweep.undated if sweep else 0, sweep.seconds if sweep else Expiring.of(own).period(ledger)
        exceptions = {_EXCEPTIONS.get(state, ""): 1, "partly_swept": int(bool(note)), "undated": undated}
        exceptions["blanked"] = totals["blanked"]
        for counts, found in ((figures.exceptions, exceptions), (figures.remaining, {_REMAINING.get(state, ""): 1})):
            for kind in (kind for kind, count in found.items() if kind and count):
                counts[kind] += found[kind]
                figures.places[kind] += [] if kind == "blanked" else [label]
        figures.holds.update(sweep.holds if sweep and state == HELD else ())
        entries.append(
            {
                "resource": label,
                "resource_ids": [own.resource],
                "state": state,
                "note": note or None,  # in other states it may quote a path
                "history": figures.note_history(own.location) if state in (DONE, HELD) else None,
                "field": own.rule["field"],
                "period": seconds and duration(seconds),
                "cutoff": time_text(cutoff_of(sweep.at, seconds))
                if sweep and seconds and state in (DONE, HELD)
                else None,
                "swept_at": time_text(sweep and sweep.at),
                "rows_removed": totals["removed"],
                "rows_blanked": totals["blanked"],
                "dependent_rows": totals["dependants"],
                "references_cleared": totals["cleared"],
                "rows_held": sweep.held if sweep else 0,
                "rows_without_time": undated,
            }
        )
    by_task = {(each.dag_id, each.task): each.unregistered or 0 for each in retentions if each.ended_at is None}
    figures.remaining["unregistered_retentions"] = sum(by_task.values())
    if entries:
        figures.has_matched = figures.has_retentions = True
        figures.limits[figures.limits.index(wording.PERIOD_LIMITS[0])] = wording.RETENTION_LIMITS[0]
        figures.limits += wording.RETENTION_LIMITS[1:]
    return entries
