"""Log in to PostgreSQL with a cloud's short-lived tokens, which the Postgres provider's hook makes."""

from __future__ import annotations

from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any

from pydantic import TypeAdapter, ValidationError

from airflow_provider_dgs.hooks.lookup import require_connection, with_extras, with_metadata_database
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError

#: The extras with which a ledger's connection asks for tokens.
IAM_EXTRAS = ("iam", "aws_conn_id", "azure_conn_id")
_AWS_DEFAULT = "aws_default"
#: By the class of botocore's error.
_REMEDIES = {
    "NoCredentialsError": "AWS has no credentials here. Give the machine a role, or the connection {!r} keys",
    "NoRegionError": "No AWS region is set. Set AWS_DEFAULT_REGION, or the extra region_name of the connection {!r}",
}


@dataclass(frozen=True)
class IamLogin:
    """Gives the driver's ``user`` and ``password``, with a new token at each call. One of RDS lasts 15 minutes."""

    conn_id: str
    host: str
    port: int
    login: str | None
    extras: dict[str, Any] = field(repr=False)
    _connection: Any = field(repr=False, compare=False)

    def __call__(self) -> dict[str, str]:
        from airflow.providers.postgres.hooks.postgres import PostgresHook

        azure = self.extras.get("azure_conn_id")
        cloud = azure or self.extras.get("aws_conn_id") or _AWS_DEFAULT
        self._require_provider(*(("microsoft", "azure") if azure else ("amazon",)))
        if cloud != _AWS_DEFAULT:  # Amazon's hook would go on without it, as whoever the worker is
            require_connection(cloud, f"Add it, or correct the extras of {self.conn_id!r}, which name it.")
        try:
            with with_metadata_database():
                user, token, _ = PostgresHook().get_iam_token(self._connection)
        except Exception as error:  # each cloud fails in its own way, and may quote a secret
            raise self._failure(cloud, type(error).__name__) from None
        return {"user": user, "password": token}

    def _require_provider(self, *words: str) -> None:
        modules = [".".join(("airflow.providers", *words[: n + 1])) for n in range(len(words))]
        if not all(map(find_spec, modules)):
            provider = "-".join(("apache-airflow-providers", *words))
            raise InvalidError(f"Connection {self.conn_id!r} logs in with IAM. For that, run: pip install {provider}")

    def _failure(self, cloud: str, kind: str) -> DgsError:
        remedy = _REMEDIES.get(kind, "Check the credentials and rights of the connection {!r}").format(cloud)
        return RetryableError(f"Connection {self.conn_id!r} got no IAM token ({kind}). {remedy}, then retry.")


def iam_login(connection: Any) -> IamLogin | None:
    """Give the way to log in of a connection to PostgreSQL, or None unless its extra ``iam`` is true."""
    conn_id = connection.conn_id
    extras = {name: value for name, value in connection.extra_dejson.items() if value != ""}
    try:
        if not TypeAdapter(bool).validate_python(extras.get("iam") or False):  # in a URI, it is text
            return None
    except ValidationError:
        raise InvalidError(f"The extra 'iam' of connection {conn_id!r} must be true or false. Correct it.") from None
    if not (connection.host and (connection.login or extras.get("azure_conn_id"))):
        raise InvalidError(f"Connection {conn_id!r} logs in with IAM, so it needs a host and a login. Add them.")
    port = connection.port or (5439 if extras.get("redshift") or extras.get("redshift-serverless") else 5432)
    return IamLogin(conn_id, connection.host, port, connection.login, extras, with_extras(connection, extras))
