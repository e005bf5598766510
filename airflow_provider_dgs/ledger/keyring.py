"""Hash, sign and encrypt what a ledger keeps, under keys that only the connection's secret gives."""

from __future__ import annotations

import hashlib
import hmac
import json
import os
import re
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.ciphers.aead import AESGCM, AESSIV
from numpy.typing import NDArray

from airflow_provider_dgs.model.errors import InvalidError

_SALT_BYTES = 24
#: Sealed JSON is padded to a multiple of this.
_JSON_BLOCK = 128
_NONCE = bytes(12)  # safe, because each salt gives a key of its own
#: A tag and one byte, in base64. The empty place is shorter, and so are the integers that older ledgers kept in clear.
_SHORTEST_SEALED_PLACE = 24


class PlaceSealer:
    """Hides places: as keyed tags, or one by one under AES-256-SIV, as the names of kept files are.

    Neither depends on the resource, because rebinding moves copies from one to another.
    """

    def __init__(self, key: bytes) -> None:
        self._cipher = AESSIV(key)
        self._tagging = Cipher(algorithms.AES(hmac.digest(key, b"tags", "sha256")), modes.ECB())

    def tags(self, texts: Iterable[str]) -> NDArray[np.uint32]:
        """Keyed hashes of 32 bits, for an index whose finds are checked. Each is a checksum, encrypted as one block."""
        sums = [zlib.crc32(text.encode("utf-8", "surrogatepass")) for text in texts]
        blocks = np.zeros((len(sums), 4), "<u4")
        blocks[:, 0] = sums
        return np.frombuffer(self._tagging.encryptor().update(blocks.tobytes()), "<u4")[::4]

    def seal(self, places: Collection[str]) -> list[str]:
        """The places as the ledger stores them, in the same order."""
        sealed = (place and self._cipher.encrypt(place.encode("utf-8", "surrogatepass"), None) for place in places)
        return [b2a_base64(each, newline=False).decode() if isinstance(each, bytes) else each for each in sealed]

    def _tag(self, path: str) -> str:
        return self._cipher.encrypt(path.encode("utf-8", "surrogatepass"), [b"path"])[:8].hex()

    def path_tags(self, name: str) -> str:
        """Keyed hashes of a file's name in a folder, and of the subfolders above it. The views' trigger reads them."""
        ends = {len(name), *(slash.end() for slash in re.finditer("/", name))}
        return " ".join(self._tag(name[:end]) for end in sorted(ends) if end)

    def tail_tags(self, path: str) -> str:
        """As JSON, for each folder above a held path: the hash that ``path_tags`` gives the held files there."""
        ends = (slash.end() for slash in re.finditer("/", path[:-1]))
        return json.dumps({path[:end]: self._tag(path[end:]) for end in ends})

    def unseal(self, stored: Collection[str]) -> list[str]:
        decrypt = self._cipher.decrypt
        try:
            return [
                each
                if len(each) < _SHORTEST_SEALED_PLACE
                else decrypt(a2b_base64(each), None).decode("utf-8", "surrogatepass")
                for each in stored
            ]
        except (InvalidTag, ValueError):
            raise InvalidError(
                "The key of a copy in the ledger is damaged, or was copied from another ledger. "
                "Restore the ledger from a backup."
            ) from None


class Sealer:
    """AES-256-GCM. Sealed bytes are a random salt, the ciphertext and its tag."""

    def __init__(self, ledger: str, secret: str) -> None:
        self._key = hmac.digest(secret.encode(), f"dgs sealing {ledger}".encode(), "sha256")
        self.places = PlaceSealer(hmac.digest(secret.encode(), f"dgs places {ledger}".encode(), "sha512"))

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

    def seal_json(self, content: object) -> bytes:
        """Seal some JSON, padded so that its length does not tell a value's."""
        text = json.dumps(content, separators=(",", ":"))
        return self.seal(text.ljust(len(text) + -len(text) % _JSON_BLOCK).encode())

    def unseal_json(self, sealed: bytes) -> Any:
        return json.loads(self.unseal(sealed))


class Keyring:
    """The keys of one ledger."""

    def __init__(self, ledger_id: str, secret: str, sealed_handle_key: bytes, *, has_former_hashes: bool) -> None:
        self.ledger_id = ledger_id
        #: Encrypts whatever the ledger keeps of rows and keys.
        self.sealer = Sealer(ledger_id, secret)
        #: Whether release 0.1.0 stored subjects here, so that look-ups must try its spellings too.
        self.has_former_hashes = has_former_hashes
        self._handle_key = self.sealer.unseal(sealed_handle_key)
        self._key = hashlib.sha256(f"dgs hashes\0{secret}".encode()).digest()

    def digests(self, domain: str, values: Iterable[str]) -> list[bytes]:
        """Keyed 128-bit hashes. Equal values in different domains have unrelated hashes."""
        return self.digests_of_bytes(domain, [value.encode("utf-8", "surrogatepass") for value in values])

    def digests_of_bytes(self, domain: str, values: Iterable[bytes]) -> list[bytes]:
        """The same for texts that are in UTF-8 already."""
        seeded = hashlib.blake2b(f"{domain}\0".encode(), key=self._key, digest_size=16).copy
        found = []
        for value in values:
            one = seeded()
            one.update(value)
            found.append(one.digest())
        return found

    def hashes(self, domain: str, values: Iterable[str]) -> list[str]:
        """The keyed hashes of some values, in hex."""
        return [digest.hex() for digest in self.digests(domain, values)]

    def sign(self, text: str) -> str:
        return hmac.new(self._handle_key, text.encode(), "sha256").hexdigest()[:32]
