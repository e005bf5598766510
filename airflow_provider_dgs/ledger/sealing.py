"""Encrypt what a ledger keeps, under a key that only the connection's secret gives."""

from __future__ import annotations

import hmac
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from airflow_provider_dgs.model.errors import InvalidError

_SALT_BYTES = 24
_NONCE = bytes(12)  # safe, because each salt gives a key of its own


class Sealer:
    """AES-256-GCM. Sealed bytes are a random salt, the ciphertext and its tag."""

    def __init__(self, ledger: str, secret: str) -> None:
        self._key = hmac.digest(secret.encode(), f"dgs sealing {ledger}".encode(), "sha256")

    def _cipher(self, salt: bytes) -> AESGCM:
        return AESGCM(hmac.digest(self._key, salt, "sha256"))

    def seal(self, data: bytes) -> bytes:
        salt = os.urandom(_SALT_BYTES)
        return salt + self._cipher(salt).encrypt(_NONCE, data, None)

    def unseal(self, sealed: bytes) -> bytes:
        view = memoryview(sealed)
        try:
            return self._cipher(bytes(view[:_SALT_BYTES])).decrypt(_NONCE, view[_SALT_BYTES:], None)
        except InvalidTag:
            raise InvalidError(
                "Encrypted data in the ledger is damaged, or was copied from another ledger. If it is a staged batch, "
                "clear the task that staged it. Otherwise restore the ledger from a backup."
            ) from None
