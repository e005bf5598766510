"""Any edit to a certificate or its page must fail."""

import copy
import json
import random
import re

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from airflow_provider_dgs import Blank
from airflow_provider_dgs.erasure.certificates import issuing, signing
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.certificates import ask, certify, load, maintain
from tests.support.writing import table

HOSTILE = '</script><img/src=x> & "Zo\u00eb" {{ 7*7 }} <!-- dgs-page-signature'


@pytest.fixture
def issued(lite):
    """A certificate, and the key that signed it."""
    load(lite, "a", table("<b>", on_revoke=Blank(["email"])))
    request = ask(lite, reference=HOSTILE, reason=HOSTILE)
    maintain(lite)
    return certify(lite, request), signing.private_key(lite.core)


def refused(given, key):
    with pytest.raises(InvalidError, match=r"NOT valid|a newer version made it") as caught:
        signing.verify(given, key.public_key())
    return str(caught.value)


def edits(value):
    """Each way to change, add or remove one thing."""
    if isinstance(value, dict):
        yield {**value, "note": "added"}
        for name, inner in value.items():
            yield {other: kept for other, kept in value.items() if other != name}
            yield from ({**value, name: edit} for edit in edits(inner))
    elif isinstance(value, list):
        yield [*value, None]
        for n, inner in enumerate(value):
            yield value[:n] + value[n + 1 :]
            yield from ([*value[:n], edit, *value[n + 1 :]] for edit in edits(inner))
    elif isinstance(value, int):
        yield from (value + 1, float(value), str(value), bool(value))
    else:
        yield from (f"{value} ", str(value).swapcase() + "\ud800", 0)


def test_every_single_edit_fails(issued):
    certificate, key = issued
    assert signing.verify(certificate, key.public_key()) == certificate
    assert len([refused(edit, key) for edit in edits(certificate)]) > 300


def test_edits_that_a_json_parser_would_hide_fail(issued):
    certificate, key = issued
    text, value = json.dumps(certificate), certificate["signature"]["value"]
    assert "field twice" in refused(text.replace("{", '{"outcome": "complete", ', 1), key)
    assert "field twice" in refused(text.replace('"stored":', '"stored": 9, "stor\\u0065d":', 1), key)
    for other in (text.replace(": 0,", ": -0,", 1), text.replace(value, value.upper()), text + text, text[:-1]):
        refused(other, key)
    for junk in ("", "null", "[]", "[" * 200_000, '{"a":' * 200_000, "9" * 10_000, "<html>", {"a": object()}):
        refused(junk, key)


def test_layout_is_no_edit(issued):
    certificate, key = issued
    pretty = json.dumps(certificate, indent=4, sort_keys=True, ensure_ascii=False)
    for text in (pretty, issuing.render_page(certificate, key)):
        assert signing.verify("\ufeff" + text.replace("\n", "\r\n"), key.public_key()) == certificate


def test_another_key_fails_even_if_the_forger_signs_again(issued):
    certificate, key = issued
    forged = signing.sign_certificate({**certificate, "outcome": "complete"}, Ed25519PrivateKey.generate())
    assert "does not name the key" in refused(forged, key)
    forged["signature"]["key"] = certificate["signature"]["key"]
    assert "changed after" in refused(forged, key)
    with pytest.raises(InvalidError):
        issuing.render_page(forged, key)


def test_the_signature_can_be_checked_as_the_docs_describe_without_our_code(issued):
    certificate, key = (
        copy.deepcopy(issued[0]),
        serialization.load_pem_public_key(signing.public_pem(issued[1].public_key()).encode()),
    )
    signature = bytes.fromhex(certificate["signature"].pop("value"))
    key.verify(signature, json.dumps(certificate, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode())


@pytest.mark.extended
def test_a_page_shows_users_text_as_text_and_cannot_be_edited(issued):
    certificate, key = issued
    html = issuing.render_page(certificate, key)
    assert html.isascii()
    assert (html.count("<script"), html.count("</script>"), "<img" in html, "<b>'" in html) == (1, 1, False, False)
    assert "&lt;/script&gt;&lt;img/src=x&gt; &amp; &#34;Zo&#235;&#34; {{ 7*7 }}" in html
    assert not re.search(r"https?:|href=|url\(|@import", html)
    refused(html.replace("Complete, with exceptions", "Complete"), key)
    refused(html + "<p>Complete</p>", key)
    for position in random.Random(5).sample(range(len(html) - 1), 200):
        refused(html[:position] + html[position + 1 :], key)


def private_pem(key):
    plain = serialization.NoEncryption()
    return key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, plain).decode()


@pytest.mark.parametrize("line_end", ["\n", "", "\\n"])
def test_the_connections_key_signs_and_stays_out_of_the_ledger(new_rig, line_end):
    key = Ed25519PrivateKey.generate()
    rig = new_rig("sqlite", certificate_private_key=private_pem(key).replace("\n", line_end))
    assert signing.verify(certify(rig, ask(rig)), key.public_key())
    assert rig.sql("SELECT certificate_key, sealed_certificate_key FROM dgs_ledger") == [(None, None)]


def test_a_wrong_key_is_named_and_not_shown(new_rig):
    key = Ed25519PrivateKey.generate()
    for wrong in ("hunter2", signing.public_pem(key.public_key())):
        with pytest.raises(InvalidError, match="certificate_private_key is not") as caught:
            signing.private_key(new_rig("sqlite", certificate_private_key=wrong).core)
        assert wrong not in str(caught.value)
    with pytest.raises(InvalidError, match="not an Ed25519 public key"):
        signing.parse_public_key(private_pem(key))


def test_the_ledger_keeps_one_key_and_verifying_makes_none(rig):
    with pytest.raises(InvalidError, match="never signed"):
        signing.private_key(rig.core, create=False)
    assert signing.private_key(rig.core).public_key() == signing.private_key(rig.core, create=False).public_key()
