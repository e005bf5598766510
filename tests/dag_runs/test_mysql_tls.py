"""The extras `ssl` and `ssl_mode` of a MySQL connection, with each of the provider's clients that is installed."""

import json
import tempfile
from datetime import datetime
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path

import pytest
import servers
import sqlalchemy as sa
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from airflow_provider_dgs import DgsError
from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.stores.sql.connect import open_database
from tests.support.databases import Database

MODULES = {"pymysql": "pymysql", "mysqlclient": "MySQLdb", "mysql-connector-python": "mysql"}
CLIENTS = [client for client, module in MODULES.items() if find_spec(module)]


@pytest.fixture(scope="module")
def keys():
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)  # the server may run as another user
        for authority in ("ca", "other"):
            _certify(folder, authority)
        _certify(folder, "server", "ca")
        _certify(folder, "client", "ca")
        yield folder


@pytest.fixture(scope="module")
def with_tls(keys):
    """A server whose certificate is for 127.0.0.1, with a user who must show a certificate too."""
    files = {"ca": "ca.pem", "cert": "server.pem", "key": "server.key"}
    with servers.own_mariadb(*(f"--ssl-{name}={keys / file}" for name, file in files.items())) as url:
        Database("mariadb", sa.make_url(url).set(drivername="mysql+pymysql")).run("CREATE USER certified REQUIRE X509")
        yield url


@pytest.fixture(params=CLIENTS)
def cipher(request, monkeypatch):
    """Connects to a server, and gives the cipher that the server says is in use."""

    def connect(url, extra, **fields):
        url = sa.make_url(url)
        fields = {"conn_type": "mysql", "host": url.host, "port": url.port, "login": url.username} | fields
        monkeypatch.setenv("AIRFLOW_CONN_SHOP", json.dumps(fields | {"extra": {"client": request.param, **extra}}))
        with open_database(AirflowConnections(), "shop") as database:
            return database.connection.exec_driver_sql("SHOW SESSION STATUS LIKE 'Ssl_cipher'").one()[1]

    return connect


def test_an_authority_turns_tls_on_as_an_object_and_as_text(with_tls, keys, cipher):
    ssl = {"ca": str(keys / "ca.pem")}
    assert cipher(with_tls, {"ssl": ssl})
    assert cipher(with_tls, {"ssl": json.dumps(ssl)})
    assert cipher(with_tls, {"ssl_ca": ssl["ca"], "ssl_mode": "verify_identity"})
    assert cipher(with_tls, {"ssl_mode": "REQUIRED"})
    assert not cipher(with_tls, {"ssl_mode": "DISABLED"})


def test_the_clients_own_certificate_is_shown(with_tls, keys, cipher):
    ssl = {"ca": str(keys / "ca.pem")}
    with pytest.raises(DgsError, match="Access denied"):
        cipher(with_tls, {"ssl": ssl}, login="certified")
    own = {"cert": str(keys / "client.pem"), "key": str(keys / "client.key")}
    assert cipher(with_tls, {"ssl": ssl | own}, login="certified")


@pytest.mark.parametrize("mode", [None, "PREFERRED", "REQUIRED", "VERIFY_CA"])
def test_a_server_of_another_authority_is_refused(with_tls, keys, cipher, mode):
    with pytest.raises(DgsError, match=r"(?i)certificate"):
        cipher(with_tls, {"ssl": {"ca": str(keys / "other.pem")}, "ssl_mode": mode})


def test_a_server_of_another_name_is_refused(with_tls, keys, cipher):
    with pytest.raises(DgsError, match=r"(?i)certificate|hostname"):
        cipher(with_tls, {"ssl": {"ca": str(keys / "ca.pem")}}, host="127.1")  # the same address, spelt otherwise


@pytest.mark.extended  # a second server
def test_a_server_without_tls_is_refused(keys, cipher):
    with servers.own_mariadb("--skip-ssl") as url:
        for extra in ({"ssl": {"ca": str(keys / "ca.pem")}}, {"ssl_mode": "REQUIRED"}):
            with pytest.raises(DgsError, match=r"TLS|SSL"):
                cipher(url, extra)


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ({"ssl": "ca.pem"}, "must be an object"),
        ({"ssl": {"ca": "/no/such.pem"}}, "'ca' of connection 'shop' names no file"),
        ({"ssl": {"ac": "ca.pem"}}, "has the TLS setting 'ac'"),
        ({"ssl": {"cipher": "AES256-SHA"}, "ssl_disabled": True}, "has the TLS setting 'disabled'"),
        ({"ssl_mode": "VERIFY_CA"}, "needs a 'ca'"),
        ({"ssl_mode": "on"}, "must be one of"),
        ({"iam": True}, "works only with PostgreSQL"),
    ],
)
def test_extras_that_would_not_do_what_they_say_are_refused(with_tls, cipher, extra, cause):
    with pytest.raises(DgsError, match=cause):
        cipher(with_tls, extra)


def _certify(folder, name, authority=None):
    """Write NAME.pem and NAME.key: an authority's or, signed by one, those of 127.0.0.1."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject, issuer = (x509.Name.from_rfc4514_string(f"CN={each}") for each in (name, authority or name))
    signer = serialization.load_pem_private_key((folder / f"{authority}.key").read_bytes(), None) if authority else key
    builder = x509.CertificateBuilder(issuer, subject, key.public_key(), x509.random_serial_number())
    builder = builder.not_valid_before(datetime(2020, 1, 1)).not_valid_after(datetime(2120, 1, 1))
    builder = builder.add_extension(x509.BasicConstraints(ca=not authority, path_length=None), critical=True)
    if authority:
        builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    for suffix, data in {"pem": builder.sign(signer, hashes.SHA256()).public_bytes(pem), "key": private}.items():
        (file := folder / f"{name}.{suffix}").write_bytes(data)
        file.chmod(0o644)
