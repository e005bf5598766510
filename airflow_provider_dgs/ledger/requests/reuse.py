"""Notice that an erased id may have been given to someone new, as a table does that counts on from its highest id.

The evidence is a link from the id to a *stranger*: an identifier that the erased person never had. A person who has
changed their address gives the same link, so nothing is concluded from it. The request lets go of the id, and asks.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Set
from functools import cached_property

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.requests.records import Requests
from airflow_provider_dgs.ledger.subjects.hashing import Subjects
from airflow_provider_dgs.ledger.subjects.identity import LinkGraph
from airflow_provider_dgs.model.subjects import CONTACT_KINDS, is_lasting_kind


class ReuseCheck:
    """Judges the new links in a graph. It asks the ledger only about an id that has one.

    :param in_targets: If the links come from a search of purge targets, all the hashes that have one there.
    """

    def __init__(self, tx: Tx, graph: LinkGraph, in_targets: Set[bytes] = frozenset()) -> None:
        self._tx = tx
        self._graph = graph
        self._in_targets = in_targets

    def among(self, request: str, kept_out: Collection[bytes], met: Collection[bytes]) -> set[bytes]:
        """The ids that may be someone else's now, of the subjects that a request keeps out for one person.

        :param met: Those, and the person's other subjects, such as shared ones.
        """
        graph = self._graph
        today, known = graph.current(kept_out), set(graph.current(met).values())
        kinds = graph.kinds(set(today.values()))
        ids = graph.linked([one for one, kind in kinds.items() if is_lasting_kind(kind)])
        if not (ids := {one: linked for one, linked in ids.items() if linked - known}):
            return set()
        # What stands on one row with the person's own address or phone is the person's.
        vouched = known.union(*graph.linked([one for one, kind in kinds.items() if kind in CONTACT_KINDS]).values())
        found = {
            one for one, linked in ids.items() if self._has_stranger(request, one, linked & known, linked - vouched)
        }
        return {stored for stored, one in today.items() if one in found}

    def _has_stranger(self, request: str, subject: bytes, own: set[bytes], new: set[bytes]) -> bool:
        kinds = self._graph.kinds({subject, *own, *new})
        new = {one for one in new if one in kinds and not self._graph.is_severed(subject, one)}
        if not new:
            return False
        purged = [each for each in self._purged[request] if kinds[subject] in each]
        had = {kinds.get(one) for one in own}  # 0.1.0 stored no kinds
        telling = set(CONTACT_KINDS if None in had else CONTACT_KINDS & had)
        if telling and not self._in_targets:  # someone new may have a phone where the person had only an address
            telling |= CONTACT_KINDS
        # A person may have any number of other ids. They tell only where no address or phone could.
        telling = telling or {kind for kind in had if kind and is_lasting_kind(kind)}
        if purged:
            telling.update(*(CONTACT_KINDS & each for each in purged))
        elif any(one in self._in_targets and kinds.get(one) in telling for one in own):
            return False  # the person's rows are still there, and their former addresses show for the first time
        strangers = {one for one in new if kinds[one] in telling}
        if strangers:
            strangers -= Requests(self._tx).owners(strangers).keys()
            strangers -= Subjects(self._tx).named({kinds[one]: self._blanks for one in strangers}).hashes
        return bool(strangers)

    @cached_property
    def _purged(self) -> dict[str, list[set[str]]]:
        """By request, the kinds that each purge target links which has served it, or has begun to delete for it."""
        specs = self._tx.rows("SELECT id, spec FROM dgs_purge_targets")
        linking = {target: set(kinds) for target, spec in specs if (kinds := json.loads(spec)["identifies"])}
        sql = "SELECT request, target FROM dgs_purge_results WHERE target IN :ids AND (was_served OR found)"
        found = defaultdict(list)
        for request, target in self._tx.rows(sql, ids=linking.keys()) if linking else ():
            found[request].append(linking[target])
        return found

    @cached_property
    def _blanks(self) -> list[str]:
        """The texts with which writers and purges overwrite an erased person's columns."""
        written = self._tx.column("SELECT DISTINCT blank FROM dgs_writes WHERE blank IS NOT NULL")
        purged = (json.loads(spec).get("blank") or {} for spec in self._tx.column("SELECT spec FROM dgs_purge_targets"))
        return [one for each in (*map(json.loads, written), *purged) for one in each.values() if isinstance(one, str)]
