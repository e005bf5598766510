"""An open ledger: its database, its identity and its secret."""

from __future__ import annotations

import hashlib
import hmac
from collections.abc import Iterable

from airflow_provider_dgs.ledger import former_hashes, keyring
from airflow_provider_dgs.ledger.database import Database, Tx
from airflow_provider_dgs.ledger.postgres import PostgresDatabase
from airflow_provider_dgs.ledger.settings import Settings
from airflow_provider_dgs.ledger.sqlite import SqliteDatabase
from airflow_provider_dgs.model.fault_points import fault_point


def connect(settings: Settings) -> Database:
    return SqliteDatabase(settings) if settings.backend == "sqlite" else PostgresDatabase(settings)


class Ledger:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.db = connect(settings)
        keys = keyring.unlock(self.db, settings)
        self.id = keys.ledger
        #: Encrypts whatever the ledger keeps of rows and keys.
        self.sealer = keys.sealer
        self.db.places = keys.sealer.places
        self._handle_key = keys.handle_key
        self._key = hashlib.sha256(f"dgs hashes\0{keys.secret}".encode()).digest()
        #: Whether release 0.1.0 stored subjects here, so that look-ups must try its spellings too.
        self.has_former_hashes = former_hashes.adopt(self.db, self.digests)

    def digests(self, domain: str, values: Iterable[str]) -> list[bytes]:
        """Keyed 128-bit hashes. Equal values in different domains have unrelated hashes."""
        seeded = hashlib.blake2b(f"{domain}\0".encode(), key=self._key, digest_size=16)
        found = []
        for value in values:
            one = seeded.copy()
            one.update(value.encode("utf-8", "surrogatepass"))
            found.append(one.digest())
        return found

    def hashes(self, domain: str, values: Iterable[str]) -> list[str]:
        """The same in hex."""
        return [digest.hex() for digest in self.digests(domain, values)]

    def sign(self, text: str) -> str:
        return hmac.new(self._handle_key, text.encode(), "sha256").hexdigest()[:32]

    def lease_until(self, tx: Tx) -> float:
        """When a lease ends that is taken or renewed now."""
        return tx.now + self.settings.lease_minutes * 60

    @fault_point("items.take_ids")
    def take_ids(self, count: int) -> range:
        """Ids that no one else has had or will get."""
        with self.db.write() as tx:
            end = tx.value("UPDATE dgs_ledger SET next_item = next_item + :count RETURNING next_item", count=count)
        return range(end - count, end)
