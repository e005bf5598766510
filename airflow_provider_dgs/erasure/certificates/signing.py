"""Sign certificates and their pages with Ed25519 keys, and check them.

A certificate's signature covers its canonical JSON without ``signature.value``. A page carries that certificate, and
its last line signs all the text before it, so what the page shows cannot be edited either.
"""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NoReturn

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from airflow_provider_dgs.model.errors import InvalidError, refuse_newer

if TYPE_CHECKING:
    from airflow_provider_dgs.ledger.ledger import Ledger

FORMAT, VERSION = "dgs-certificate", 2
MAX_BYTES = 32 * 2**20
_SIGNATURE = re.compile(r"[0-9a-f]{128}")
_PAGE_END = "<!-- dgs-page-signature {} -->"
_SIGNED_PAGE = re.compile(_PAGE_END.format(f"({_SIGNATURE.pattern})") + r"\n*\Z")
_EMBEDDED = re.compile(r'<script type="application/json" id="certificate">([^<]*)</script>')
_EDITED = "It was changed after it was signed."


def private_key(ledger: Ledger, *, create: bool = True) -> Ed25519PrivateKey:
    """Return the connection's signing key or, if it has none, the one that the ledger keeps encrypted."""
    if given := ledger.settings.certificate_private_key:
        return _configured(given.get_secret_value())
    kept = ledger.setup.certificate_key()
    if kept is None and not create:
        raise InvalidError(f"The ledger ({ledger.label}) has never signed a certificate. Give the issuer's --key.")
    kept = kept or ledger.setup.keep_certificate_key(Ed25519PrivateKey.generate().private_bytes_raw())
    return Ed25519PrivateKey.from_private_bytes(kept)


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


def private_pem(key: Ed25519PrivateKey) -> str:
    """Write a key as PEM in one line, which reads the same in JSON and in a form, so that Airflow masks it in both."""
    text = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return text.decode().replace("\n", "")


def parse_public_key(text: str) -> Ed25519PublicKey:
    try:
        key = serialization.load_der_public_key(_der(text))
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise InvalidError("The key is not an Ed25519 public key in PEM. The issuer gets that from `dgs public-key`.")
    return key


def public_pem(key: Ed25519PublicKey) -> str:
    return key.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo).decode()


def fingerprint(key: Ed25519PublicKey) -> str:
    return hashlib.sha256(key.public_bytes_raw()).hexdigest()[:32]


def _der(text: str) -> bytes:
    """Decode PEM, also without its frame or its line ends, which a form's field drops."""
    return base64.b64decode(re.sub(r"-----[A-Z ]+-----|\\n|\s", "", text), validate=True)


def sign_certificate(content: Mapping[str, Any], key: Ed25519PrivateKey) -> dict[str, Any]:
    signature = {"algorithm": "Ed25519", "key": fingerprint(key.public_key())}
    certificate = {"format": FORMAT, "version": VERSION, **content, "signature": signature}
    return {**certificate, "signature": {**signature, "value": key.sign(_canonical(certificate)).hex()}}


def sign_page(text: str, key: Ed25519PrivateKey) -> str:
    return text + _PAGE_END.format(key.sign(_page_bytes(text)).hex()) + "\n"


def verify(given: Mapping[str, Any] | str, key: Ed25519PublicKey) -> dict[str, Any]:
    """Check a certificate, or the text of one or of its page. Return the certificate, if the key signed all of it."""
    try:
        text = given if isinstance(given, str) else json.dumps(given)
    except (TypeError, ValueError, RecursionError):
        _refuse("It is not JSON.")
    if len(text) > MAX_BYTES:
        _refuse(f"It is larger than {MAX_BYTES // 2**20} MB.")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    if not text.lstrip().startswith("<"):
        return _verified(text, key)
    embedded, end = _EMBEDDED.search(text), _SIGNED_PAGE.search(text)
    if not (embedded and end):
        _refuse("The page lacks its signature. Give the file that was issued, not one that a browser saved.")
    certificate = _verified(embedded[1], key)
    _check(key, end[1], _page_bytes(text[: end.start()]))
    return certificate


def _refuse(cause: str) -> NoReturn:
    raise InvalidError(f"The certificate is NOT valid. {cause}") from None


def _canonical(content: Mapping[str, Any]) -> bytes:
    return json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode(errors="surrogatepass")


def _page_bytes(text: str) -> bytes:
    return f"{FORMAT}-page\n{text}".encode(errors="surrogatepass")


def _verified(text: str, key: Ed25519PublicKey) -> dict[str, Any]:
    certificate = _parsed(text)
    if not isinstance(certificate, dict) or certificate.get("format") != FORMAT:
        _refuse("It is not a certificate from `dgs certificate`.")
    refuse_newer("The certificate cannot be checked. It", certificate.get("version"), VERSION)
    signature = dict(given) if isinstance(given := certificate.get("signature"), dict) else {}
    if not (isinstance(value := signature.pop("value", None), str) and _SIGNATURE.fullmatch(value)):
        _refuse("Its signature is missing or damaged.")
    if signature.get("key") != fingerprint(key):
        _refuse(f"It does not name the key {fingerprint(key)}. If another key signed it, give that with --key.")
    _check(key, value, _canonical({**certificate, "signature": signature}))
    return certificate


def _check(key: Ed25519PublicKey, signature: str, signed: bytes) -> None:
    try:
        key.verify(bytes.fromhex(signature), signed)
    except InvalidSignature:
        _refuse(_EDITED)


def _parsed(text: str) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        """Refuse a repeated field: a reader may see the first, while the signature covers the last."""
        if len(fields := dict(pairs)) < len(pairs):
            _refuse(f"It has a field twice. {_EDITED}")
        return fields

    def whole(digits: str) -> int:
        return int(digits) if digits != "-0" else _refuse(_EDITED)

    try:
        certificate = json.loads(text, object_pairs_hook=unique, parse_int=whole)
        _canonical(certificate)
    except InvalidError:
        raise
    except (ValueError, RecursionError):
        _refuse("It is not JSON, or is cut short.")
    return certificate
