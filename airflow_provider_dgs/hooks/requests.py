"""``DgsHook``'s methods for erasure requests and certificates."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.hooks.base import LedgerHook, who
from airflow_provider_dgs.model.defaults import CUSTODIAN
from airflow_provider_dgs.model.items import Actor, Erasure
from airflow_provider_dgs.model.requests import Request, Terms

if TYPE_CHECKING:
    from datetime import datetime


class RequestMethods(LedgerHook):
    """Wherever a method takes a request's id, its reference serves too if no other request has it."""

    def erase(
        self,
        subjects: Mapping[str, Any],
        *,
        reference: str | None = None,
        reason: str | None = None,
        requested_by: str | None = None,
        due: date | str | None = None,
        include_shared: bool = False,
    ) -> Erasure:
        """Make a request: revoke the subjects' items in all contexts, and suppress the subjects.

        The three texts are kept for ever and go on the certificate, so they must name no subject.

        :param subjects: Each kind to a value or a list of values.
        :param reference: Your own, such as a ticket's number.
        :param requested_by: By default the running task, or the operating system's user.
        :param due: By default one calendar month from today.
        :param include_shared: Erase everyone who has a value that several people share. Without it, the request leaves
            such a value alone and stays open until :meth:`confirm_shared`.
        """

        terms = Terms.of(reference, reason, requested_by, due)
        return self._access.ledger.erasures.erase(
            Actor("dgs erase", CUSTODIAN), subjects, terms, who(), include_shared=include_shared
        )

    def confirm_shared(self, request_id: str) -> int:
        """Erase everyone who has the shared values that a request asked for. Returns how many values there were."""

        return self._access.ledger.erasures.confirm_shared(Actor("dgs erase", CUSTODIAN), request_id, who())

    def preview_erasure(self, subjects: Mapping[str, Any], *, include_shared: bool = False) -> dict[str, Any]:
        """What :meth:`erase` would reach, by resource. Nothing is changed."""
        from airflow_provider_dgs.erasure.requests.preview import preview

        return preview(self._access.ledger, subjects, Terms(), include_shared=include_shared)

    def requests(self, *, closed: bool = False) -> list[Request]:
        """The requests that are not closed or, with ``closed``, all. Oldest first."""

        return self._access.ledger.progress.listing(closed=closed)

    def request(self, request_id: str) -> Request:
        """Where one request stands now."""

        found = self._access.ledger.requests.named(request_id)
        return self._access.ledger.progress.refresh([found.id])[0]

    def lift_request(self, request_id: str) -> int:
        """Let new data of a request's subjects in again. What was revoked stays so. Returns how many were lifted."""

        return self._access.ledger.erasures.lift_request(request_id, who())

    def certificate(self, request_id: str) -> dict[str, Any]:
        """A signed statement of where a request stands now, as JSON. Its ``outcome`` sums it up."""
        from airflow_provider_dgs.erasure.certificates.issuing import of_request

        return of_request(self._access.ledger, request_id)

    def period_certificate(
        self,
        context: str,
        *,
        since: datetime | date | str | None = None,
        until: datetime | date | str | None = None,
        cause: str | None = None,
    ) -> dict[str, Any]:
        """The same for the items of a context whose expiry or revocation was carried out in a period.

        :param since: In UTC, unless it has a zone. By default the beginning.
        :param until: A date includes that day. By default now.
        :param cause: ``"expiry"`` or ``"revocation"``. By default both.
        """
        from airflow_provider_dgs.erasure.certificates.issuing import of_period
        from airflow_provider_dgs.erasure.reports.periods import moment

        start = None if since is None else moment(str(since), "since")
        end = None if until is None else moment(str(until), "until", end=True)
        return of_period(self._access.ledger, context, start, end, cause)

    def certificate_page(self, certificate: Mapping[str, Any]) -> str:
        """One of this ledger's certificates as HTML, which is signed too."""
        from airflow_provider_dgs.erasure.certificates import keys, page

        return page.render(certificate, keys.private(self._access.ledger, create=False))

    def verify_certificate(self, certificate: Mapping[str, Any] | str) -> dict[str, Any]:
        """Takes a certificate, its JSON or its page. Returns it if this ledger's key signed it as it is, or raises."""
        from airflow_provider_dgs.erasure.certificates import keys, signing

        return signing.verify(certificate, keys.private(self._access.ledger, create=False).public_key())

    def public_key(self) -> str:
        """The key with which others check this ledger's certificates, as PEM."""
        from airflow_provider_dgs.erasure.certificates import keys

        return keys.pem(keys.private(self._access.ledger).public_key())
