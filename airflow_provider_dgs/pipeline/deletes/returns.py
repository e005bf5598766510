"""Notice rows that were taken for deleted and are back, where a filter keeps the reader from fetching them.

A source that pauses in the middle of a load cannot be told from one that has lost rows. A full read then loads them
again, but an increment never would. Nor can the reader fetch them past its filter, which may be there to keep them out.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from airflow_provider_dgs.ledger.source_keys import GONE, SourceRead
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.pipeline.deletes.spill import HashSpill, among, count_keys, in_parts
from airflow_provider_dgs.runtime.workspace import Workspace

#: A gone key, and the position of the read that has it.
_GONE = np.dtype([*GONE.descr, ("read", "<u4"), ("is_settled", "?")])


class ReturnedRows:
    """The keys that earlier reads took for deleted, and what one read finds of them."""

    def __init__(
        self, work: Workspace, reads: Sequence[SourceRead], spill: Callable[[np.dtype[np.void]], HashSpill]
    ) -> None:
        self._work, self._reads = work, reads
        self._gone, self._back = spill(_GONE), spill(_GONE)
        for number, stored in work.ledger.source_keys.gone(reads):
            entries = np.zeros(len(stored), _GONE)
            entries["hash"], entries["back_at"], entries["read"] = stored["hash"], stored["back_at"], number
            self._gone.add(entries)

    def __bool__(self) -> bool:
        return bool(self._gone.count)

    def require_loaded(
        self, where: Location, listed: HashSpill, fetched: HashSpill, known: HashSpill, *, as_of: float, allowed: int
    ) -> None:
        """Fail if an earlier run has seen rows back that still have no item.

        One run is spared, since a row that returns after the end of its interval belongs to the next.
        """
        waiting = overdue = 0
        for gone, rows, loaded, items in in_parts(self._gone, listed, fetched, known):
            back = gone[among(gone, rows[~rows["is_deleted"]])]
            is_loaded = among(back, loaded[~loaded["is_deleted"]]) | among(back, items)
            is_overdue = ~is_loaded & (back["back_at"] < as_of)
            back["is_settled"] = is_loaded | is_overdue
            waiting, overdue = waiting + count_keys(back[~is_loaded]), overdue + count_keys(back[is_overdue])
            self._back.add(back)
        lacking = (
            f"{where} has {counted(waiting, 'row')} again that this task took for deleted, as after a load that was "
            "only half done. The filter leaves them out, so the targets lack them."
        )
        if overdue > allowed:
            raise InvalidError(
                f"{lacking} Run the task once with a filter that lets them through, as by clearing the runs that "
                f"first read them. If they are to stay out, run it once with allow_deletes={overdue}."
            )
        if waiting:
            then = "The next run fails unless it reads them." if waiting > overdue else "allow_deletes accepts that."
            self._work.log.warning(f"{lacking} {then}")

    def record(self, as_of: float) -> None:
        """Forget the keys that were loaded or given up, and note that the others are back."""
        for (back,) in in_parts(self._back):
            for number in np.unique(back["read"]).tolist():
                own = back[back["read"] == number]
                settled, waiting = (own["hash"][own["is_settled"] == each] for each in (True, False))
                self._work.ledger.source_keys.note_back(self._reads[number], settled, waiting, as_of)
