"""What a later version has stored is refused, and left as it is. The ledger's own case is in test_schema.py."""

import json
import re

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from airflow_provider_dgs.catalog import exchange
from airflow_provider_dgs.erasure import hold_export
from airflow_provider_dgs.erasure.certificates import signing
from airflow_provider_dgs.ledger.migrate import HEAD
from airflow_provider_dgs.model import handles
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.staging import chunks
from airflow_provider_dgs.stores.files import backups
from tests.support.catalogs import catalog_of
from tests.support.files import OnDisk
from tests.support.lakes import Lake, guests, selecting
from tests.support.pages import ROOT
from tests.support.writing import named, revoke, stage, statuses


def refused(what, version=2):
    return pytest.raises(InvalidError, match=f"{what} has format {version}, .* newer .* Upgrade airflow-provider-dgs")


def test_a_handle(new_rig):
    rig = new_rig("sqlite")
    with refused("handle"):
        rig.write({**stage(rig, named(1)), "dgs_handle": 2, "more": 1}, "t")


def test_a_batch_is_neither_read_nor_taken_for_scrubbed(new_rig):
    rig = new_rig("sqlite")
    (item,) = rig.ids(handle := stage(rig, named(1)))
    rig.sql("UPDATE dgs_batches SET format = 3")
    with refused("batch", 3):
        rig.write(handle, "t")
    revoke(rig, item)
    with refused("batch", 3):
        rig.delete()
    assert statuses(rig, item) == ["REVOKED"]


def test_a_certificate_is_called_neither_valid_nor_forged():
    key = Ed25519PrivateKey.generate()
    with refused("^The certificate cannot be checked. It", signing.VERSION + 1):
        signing.verify(signing.sign_certificate({"version": signing.VERSION + 1}, key), key.public_key())


def test_a_backup_of_files(tmp_path):
    lake = Lake(OnDisk(tmp_path / "lake"))
    lake.put("a.csv", guests(1, 2))
    lake.purge([1], backups=lake.backups())
    (manifest,) = lake.area.root.rglob("manifest")
    manifest.write_text(json.dumps({"dgs_backup": 2, "more": 1}))
    with refused("backup .*"):
        lake.dataset().restore(lake.recorded[0], selecting([]))
    assert lake.ids() == [2]


def test_an_export_of_the_catalog(new_rig):
    with refused("export"):
        catalog_of(new_rig("sqlite")).load({"dgs_catalog": 2, "more": 1})


def test_the_docs_give_each_formats_version():
    documented = re.findall(r"\| (\d+) \|$", (ROOT / "docs/guides/upgrading.md").read_text(), re.MULTILINE)
    own = [chunks.FORMAT, handles.FORMAT, signing.VERSION, backups._FORMAT, exchange._FORMAT, hold_export._FORMAT]
    assert documented == [HEAD, *map(str, own)]
