"""Ed25519 keys: the connection's, the ledger's own, and public ones that users give."""

from __future__ import annotations

import base64
import hashlib
import re
from typing import TYPE_CHECKING

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from airflow_provider_dgs.model.errors import InvalidError

if TYPE_CHECKING:
    from airflow_provider_dgs.ledger.ledger import Ledger


def _der(text: str) -> bytes:
    """PEM, also without its frame or its line ends, which a form's field drops."""
    return base64.b64decode(re.sub(r"-----[A-Z ]+-----|\\n|\s", "", text), validate=True)


def private(ledger: Ledger, *, create: bool = True) -> Ed25519PrivateKey:
    """The connection's key or, if it has none, the one that the ledger keeps encrypted."""
    if given := ledger.settings.certificate_private_key:
        return _configured(given.get_secret_value())
    kept = ledger.setup.certificate_key()
    if kept is None and not create:
        raise InvalidError(f"The ledger ({ledger.label}) has never signed a certificate. Give the issuer's --key.")
    kept = kept or ledger.setup.keep_certificate_key(Ed25519PrivateKey.generate().private_bytes_raw())
    return Ed25519PrivateKey.from_private_bytes(kept)


def private_pem(key: Ed25519PrivateKey) -> str:
    """The key as PEM in one line, which reads the same in JSON and in a form, so that Airflow masks it in both."""
    text = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return text.decode().replace("\n", "")


def _configured(text: str) -> Ed25519PrivateKey:
    try:
        key = serialization.load_der_private_key(_der(text), None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise InvalidError(
            "The connection's certificate_private_key is not an Ed25519 private key in PEM without a password. "
            "`openssl genpkey -algorithm ed25519` makes one."
        )
    return key


def public(text: str) -> Ed25519PublicKey:
    try:
        key = serialization.load_der_public_key(_der(text))
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise InvalidError("The key is not an Ed25519 public key in PEM. The issuer gets that from `dgs public-key`.")
    return key


def pem(key: Ed25519PublicKey) -> str:
    return key.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo).decode()


def fingerprint(key: Ed25519PublicKey) -> str:
    return hashlib.sha256(key.public_bytes_raw()).hexdigest()[:32]
