"""A stand-in for Amazon RDS: a real PostgreSQL whose one role takes only the IAM token of the moment."""

import json
from datetime import datetime, timedelta

import boto3
import sqlalchemy as sa

from tests.support.databases import Database

ROLE = "dgs"
KEYS = {"aws_access_key_id": "AKIAEXAMPLE", "aws_secret_access_key": "example", "region_name": "eu-north-1"}


def require_passwords(server):
    """Make a server of `servers.own_postgres` ask for the role's password, in clear as RDS does. Gives its admin."""
    admin = Database("postgresql", sa.make_url(f"postgresql+psycopg://postgres@127.0.0.1:{server.port}/postgres"))
    [(file,)] = admin.run("SHOW hba_file")
    admin.run(f"COPY (VALUES ('host all postgres all trust'), ('host all all all password')) TO '{file}'")
    server.crash()  # it reads the file as it starts
    admin.run(f"CREATE ROLE {ROLE} LOGIN")
    return admin


class Rds:
    """Tokens are signed locally, so with the signer's clock in hand, the server can be told the one right token."""

    def __init__(self, admin, monkeypatch):
        self._admin, self._now, self.tokens = admin, datetime(2030, 1, 1), []
        self._signer = boto3.client("rds", **KEYS)
        monkeypatch.setattr("botocore.auth.get_current_datetime", lambda: self._now)
        monkeypatch.setenv("AIRFLOW_CONN_SIGNER", json.dumps({"conn_type": "aws", "extra": KEYS}))
        self.expire()

    def expire(self):
        """Let 16 minutes pass: every token so far is refused, and idle connections are closed."""
        self._now += timedelta(minutes=16)
        self.tokens.append(self._signer.generate_db_auth_token("127.0.0.1", self._admin.url.port, ROLE))
        self._admin.run(
            f"ALTER ROLE {ROLE} PASSWORD '{self.tokens[-1]}'",
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = '{ROLE}' AND state = 'idle'",
        )

    def connection(self, database, conn_type=None, **extra):
        """The JSON of an Airflow connection to one of its databases, which has no password."""
        as_role = Database("postgresql", database.url.set(username=ROLE))
        return as_role.connection(conn_type, **{"iam": True, "aws_conn_id": "signer", **extra})
