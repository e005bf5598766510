"""The methods of ``DgsHook`` that answer access requests."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.hooks.ledger_access import LedgerAccess, who
from airflow_provider_dgs.model.access_requests import KEEP_DAYS, AccessPackage, AccessRequest, ReviewRows
from airflow_provider_dgs.model.defaults import CUSTODIAN
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.private_files import private_file
from airflow_provider_dgs.model.requests import Terms

_ACTOR = Actor("dgs export", CUSTODIAN)


class AccessRequestMethods:
    """The part of ``DgsHook`` that gives people their data."""

    if TYPE_CHECKING:

        @property
        def _access(self) -> LedgerAccess: ...

        @property
        def log(self) -> Any: ...

    def export(
        self,
        subjects: Mapping[str, Any],
        out: str | os.PathLike[str] | None = None,
        *,
        withhold: str | Iterable[str] = (),
        reference: str | None = None,
        reason: str | None = None,
        requested_by: str | None = None,
        due: date | str | None = None,
        keep_days: float = KEEP_DAYS,
        overwrite: bool = False,
    ) -> AccessPackage:
        """Make an access request for one person, and gather their data in this process.

        A store that cannot be read raises no error: the package lists it under ``failed``. The package has the
        person's subjects, so do not return it from a task.

        :param subjects: Each kind to a value or a list of values, all of one person.
        :param out: The ZIP file to write. Without it, the package waits for :meth:`download_package`.
        :param withhold: Leave out the columns that have one of these tags in the catalog.
        :param reference: Your own name for the request, such as a ticket's number.
        :param reason: Why the request is made.
        :param requested_by: A role, such as "The person". By default the running task, or the operating system's user.
        :param due: By default one calendar month from today.
        :param keep_days: How long the ledger keeps the package.
        :param overwrite: Replace ``out`` if it exists.
        """
        from airflow_provider_dgs.erasure.exports import gathering, requests, zipping

        work, terms = self._access.workspace(_ACTOR, self.log), Terms.of(reference, reason, requested_by, due)

        def gathered() -> str:
            made = requests.make(work.ledger, subjects, terms, who(), withhold=withhold, keep_days=keep_days)
            return gathering.gather(work, made.id, who()).id

        if out is None:
            return requests.package(work.ledger, gathered())
        with private_file(Path(out), overwrite=overwrite) as stream:  # first, so that a bad name leaves no request
            return zipping.write_zip(work.ledger, gathered(), stream, who())

    def access_requests(self, *, closed: bool = False) -> list[AccessRequest]:
        """List the access requests that wait for an answer, oldest first.

        :param closed: Also list those that no longer wait.
        """
        return self._access.ledger.exports.listed("all" if closed else "open")

    def access_request(self, request_id: str) -> AccessRequest:
        """Tell where one access request stands now.

        :param request_id: The request's id, or its reference.
        """
        return self._access.ledger.exports.named(request_id)

    def access_package(self, request_id: str) -> AccessPackage:
        """Tell what an access request's package has, by dataset and by group for review.

        :param request_id: The request's id, or its reference.
        """
        from airflow_provider_dgs.erasure.exports import requests

        return requests.package(self._access.ledger, request_id)

    def gather_access(self, request_id: str, *, withhold: str | Iterable[str] | None = None) -> AccessPackage:
        """Gather an access request's data in this process. An earlier package goes, with the decisions on it.

        :param request_id: The request's id, or its reference.
        :param withhold: Replaces the request's tags.
        """
        from airflow_provider_dgs.erasure.exports import gathering, requests

        work = self._access.workspace(_ACTOR, self.log)
        request = requests.gather_again(work.ledger, request_id, who(), withhold=withhold)
        return requests.package(work.ledger, gathering.gather(work, request.id, who()).id)

    def review_rows(self, request_id: str, group: int, *, offset: int = 0, limit: int = 100) -> ReviewRows:
        """Give some rows of a group for review. They may be other people's, so the audit trail records the look.

        :param request_id: The request's id, or its reference.
        :param group: The group's number in the package.
        :param offset: How many of the group's rows to pass over.
        :param limit: The most rows to give.
        """
        from airflow_provider_dgs.erasure.exports import requests

        return requests.review(self._access.ledger, request_id, group, who(), offset=offset, limit=limit)

    def include_rows(self, request_id: str, group: int, *, rows: Collection[int] | None = None) -> AccessRequest:
        """Decide on a group for review. This replaces any earlier decision on it.

        :param request_id: The request's id, or its reference.
        :param group: The group's number in the package.
        :param rows: The numbers of the rows to include. By default all. An empty list leaves the group out.
        """
        from airflow_provider_dgs.erasure.exports import requests

        return requests.include(self._access.ledger, request_id, group, who(), rows=rows)

    def download_package(
        self, request_id: str, out: str | os.PathLike[str], *, overwrite: bool = False
    ) -> AccessPackage:
        """Write an access request's package to a ZIP file that only its owner can read. That answers the request.

        :param request_id: The request's id, or its reference.
        :param out: The ZIP file to write.
        :param overwrite: Replace ``out`` if it exists.
        """
        from airflow_provider_dgs.erasure.exports import zipping

        with private_file(Path(out), overwrite=overwrite) as stream:
            return zipping.write_zip(self._access.ledger, request_id, stream, who())

    def discard_package(self, request_id: str) -> AccessRequest:
        """Destroy an access request's package and its subjects. One that was never downloaded is then withdrawn.

        :param request_id: The request's id, or its reference.
        """
        from airflow_provider_dgs.erasure.exports import requests

        return requests.discard(self._access.ledger, request_id, who())
