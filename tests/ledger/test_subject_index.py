"""The packed subject tables answer as a plain list of entries would."""

import random

import numpy as np
import pytest

from airflow_provider_dgs.ledger.database import Lock
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.ledger.subjects.index import SUBJECT

#: Ids on both sides of the borders of blocks and of segments.
IDS = [border + step for border in (64, 128, 2**16, 2**17, 2**31, 2**40) for step in (-2, -1, 0, 1)]
#: Hashes that share their first byte, their whole tag, or nothing. Zeros at the end are part of a hash too.
HASHES = [
    bytes([first]) + tag + rest
    for first in (0, 1, 255)
    for tag in (bytes(4), b"\xff" * 4)
    for rest in (bytes(11), b"\x01" + bytes(10), b"\xff" * 11)
]


@pytest.mark.parametrize("seed", range(3))
def test_generated_changes_agree_with_a_list(rig, seed):
    chance, model, found = random.Random(seed), [], 0
    for _ in range(40):
        with rig.core._db.write(Lock.EXCLUSIVE) as tx:
            if chance.random() < 0.7:
                added = [(chance.choice(IDS), chance.choice(HASHES), chance.random() < 0.5) for _ in range(6)]
                subject_index.add(tx, np.array(added, SUBJECT))
                model += added
            else:
                gone = chance.sample(IDS, 5)
                subject_index.remove(tx, gone)
                model = [entry for entry in model if entry[0] not in gone]
            hashes, ids = chance.sample(HASHES, chance.randrange(4)), chance.sample(IDS, 5)
            by_hash = sorted(subject_index.find(tx, hashes).tolist())
            assert by_hash == sorted(entry for entry in model if entry[1] in hashes)
            assert sorted(subject_index.of_items(tx, ids).tolist()) == sorted(one for one in model if one[0] in ids)
            found += len(by_hash)
    assert found > 40

    with rig.core._db.write(Lock.EXCLUSIVE) as tx:
        subject_index.remove(tx, IDS)
    assert rig.sql("SELECT key FROM dgs_subjects") == rig.sql("SELECT key FROM dgs_subject_tags") == []
