"""The extras ``ssl`` and ``ssl_mode`` of a MySQL connection, with one meaning for each of the provider's clients."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any

from airflow_provider_dgs.model.errors import InvalidError, names

_FILES = ("ca", "capath", "cert", "key")
_SETTINGS = (*_FILES, "cipher", "check_hostname")
_MODES = ("DISABLED", "PREFERRED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY")


@dataclass(frozen=True)
class MysqlTls:
    """How a connection is to be encrypted.

    With a certificate authority, the server's certificate and name are verified unless the extras say otherwise.
    """

    conn_id: str
    mode: str
    #: The files and the cipher, by mysqlclient's names.
    settings: dict[str, str]

    @classmethod
    def of(cls, conn_id: str, extras: Mapping[str, Any]) -> MysqlTls | None:
        """Read a connection's extras. Without ``ssl`` and ``ssl_mode``, the driver understands them as they are."""
        if not (extras.get("ssl") or extras.get("ssl_mode")):
            return None
        settings = _settings(conn_id, extras)
        has_authority = "ca" in settings or "capath" in settings
        checks_name = str(settings.pop("check_hostname", True)).lower() != "false"
        default = ("VERIFY_IDENTITY" if checks_name else "VERIFY_CA") if has_authority else "REQUIRED"
        if (mode := str(extras.get("ssl_mode") or default).upper()) not in _MODES:
            raise InvalidError(f"The ssl_mode of connection {conn_id!r} must be one of {names(_MODES)}. Correct it.")
        if mode.startswith("VERIFY") and not has_authority:
            raise InvalidError(f"Connection {conn_id!r} has the ssl_mode {mode}, so its extra 'ssl' needs a 'ca'.")
        # As in MySQL's own client, an authority that is named is never ignored.
        mode = "VERIFY_CA" if has_authority and mode in ("PREFERRED", "REQUIRED") else mode
        return cls(conn_id, "REQUIRED" if settings and mode == "PREFERRED" else mode, settings)

    def arguments(self, client: str | None) -> dict[str, Any]:
        """Give the arguments for the driver that the extra ``client`` names."""
        if client not in ("pymysql", "mysql-connector-python"):
            return {"ssl_mode": self.mode} | ({"ssl": self.settings} if self.settings and self._is_required else {})
        if not self._is_required:
            return {"ssl_disabled": self.mode == "DISABLED"}
        verifies, checks_name = self.mode.startswith("VERIFY"), self.mode == "VERIFY_IDENTITY"
        if client == "pymysql":
            return {"ssl": {**self.settings, "verify_mode": verifies, "check_hostname": checks_name}}
        if "capath" in self.settings:
            raise InvalidError(f"The client of connection {self.conn_id!r} takes no 'capath'. Give it a 'ca' file.")
        named = {f"ssl_{name}": value for name, value in self.settings.items()}
        return {**named, "ssl_verify_cert": verifies, "ssl_verify_identity": checks_name}

    def require_on(self, opened: Any) -> None:
        """Refuse a driver's connection that is not encrypted. Some go on in clear when a server offers no TLS."""
        if not self._is_required:
            return
        with closing(opened.cursor()) as cursor:
            cursor.execute("SHOW SESSION STATUS LIKE 'Ssl_cipher'")
            if any(cipher for _, cipher in cursor.fetchall()):
                return
        raise InvalidError(
            f"Connection {self.conn_id!r} asks for TLS, but its server did not use it. Nothing was read or written. "
            "Turn TLS on there, or remove the extras 'ssl' and 'ssl_mode'."
        )

    @property
    def _is_required(self) -> bool:
        return self.mode not in ("DISABLED", "PREFERRED")


def _settings(conn_id: str, extras: Mapping[str, Any]) -> dict[str, Any]:
    """Gather what ``ssl`` has, and extras such as ``ssl_ca`` beside it."""
    given: Any = extras.get("ssl") or {}
    with suppress(TypeError, ValueError):  # in a connection's URI, it is the text of JSON
        given = json.loads(given)
    if not isinstance(given, dict):
        raise InvalidError(f"""The extra 'ssl' of connection {conn_id!r} must be an object like {{"ca": "FILE"}}.""")
    beside = {name[4:]: value for name, value in extras.items() if name.startswith("ssl_") and name != "ssl_mode"}
    settings = {name: value for name, value in (beside | given).items() if value not in (None, "")}
    if unknown := sorted(settings.keys() - _SETTINGS):
        raise InvalidError(
            f"Connection {conn_id!r} has the TLS setting {names(unknown)}, which does not go with 'ssl' or 'ssl_mode'. "
            f"Remove it. Those that do are {names(_SETTINGS)}."
        )
    if missing := [name for name in _FILES if name in settings and not os.path.exists(str(settings[name]))]:
        raise InvalidError(
            f"The TLS setting {names(missing)} of connection {conn_id!r} names no file on this machine. "
            "Give a path that every worker has."
        )
    return settings
