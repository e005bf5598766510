"""The packed subject tables answer as a plain list of entries would."""

import random
from contextlib import closing

import numpy as np
import pytest

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.ledger import migrate
from airflow_provider_dgs.ledger.database import Lock
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.ledger.subjects import links as subject_links
from airflow_provider_dgs.ledger.subjects.index import SUBJECT
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence
from airflow_provider_dgs.model.packed_arrays import of_hashes
from tests.support.rig import settings_for

#: Ids on both sides of the borders of blocks and of owners.
IDS = [border + step for border in (64, 128, 2**16, 2**31, 2**32, 2**40) for step in range(-6, 6)]
#: Hashes that share their tag, or nothing. Zeros at the end are part of a hash too.
HASHES = [
    bytes([first]) + tag + rest
    for first in (0, 1, 255)
    for tag in (bytes(4), b"\xff" * 4)
    for rest in (bytes(11), b"\x01" + bytes(10), b"\xff" * 11)
]


def rows_left(rig):
    return rig.sql("SELECT key FROM dgs_subjects UNION ALL SELECT node FROM dgs_subject_buckets")


@pytest.mark.extended
@pytest.mark.parametrize("seed", range(3))
def test_generated_changes_agree_with_a_list(rig, seed):
    chance, model, found, unused = random.Random(seed), [], 0, list(IDS)
    for _ in range(40):
        with rig.core._db.write(Lock.EXCLUSIVE) as tx:
            if chance.random() < 0.7:
                added = [(chance.choice(unused), chance.choice(HASHES), chance.random() < 0.5) for _ in range(4)]
                subject_index.add(tx, np.array(added, SUBJECT))
                model += added
            else:
                gone = chance.sample(unused, 4)
                removed = sorted(subject_index.remove(tx, gone).tolist())
                assert removed == sorted(entry for entry in model if entry[0] in gone)
                model = [entry for entry in model if entry[0] not in gone]
                unused = [item for item in unused if item not in gone]
            hashes, ids = chance.sample(HASHES, chance.randrange(4)), chance.sample(IDS, 5)
            by_hash = sorted(subject_index.find(tx, hashes).tolist())
            assert by_hash == sorted(entry for entry in model if entry[1] in hashes)
            assert sorted(subject_index.of_items(tx, ids).tolist()) == sorted(one for one in model if one[0] in ids)
            uncarried = subject_index.uncarried(tx, of_hashes(HASHES)).tolist()
            assert set(uncarried) == set(HASHES) - {one for _, one, _ in model}
            found += len(by_hash)
        if chance.random() < 0.2:
            subject_index.compact(rig.core._db)
            assert rig.sql("SELECT sum(length(entries)) FROM dgs_subject_buckets") == [(8 * len(model) or None,)]
    assert found > 40

    with rig.core._db.write(Lock.EXCLUSIVE) as tx:
        subject_index.remove(tx, IDS)
    subject_index.compact(rig.core._db)
    assert rows_left(rig) == []


def test_a_subject_is_carried_behind_very_many_items_of_another_with_its_tag(rig):
    common, rare, absent = HASHES[:3]
    with rig.core._db.write(Lock.SHARED) as tx:
        subject_index.add(tx, np.array([(n, rare if n == 4000 else common, False) for n in range(8000)], SUBJECT))
        assert subject_index.uncarried(tx, of_hashes([common, rare, absent])).tolist() == [absent]


@pytest.mark.extended
def test_reloads_and_tiny_runs_leave_few_rows_and_no_repeats(rig):
    def load(people):
        subjects = ({"customer": n, "email": f"p{n}@x.test"} for n in people)
        return rig.ledger().register([NewItem(subjects=each, identifies=list(each)) for each in subjects])

    def sizes():
        sql = "SELECT sum(length(entries)) FROM dgs_{}"
        return [rig.sql(sql.format(name))[0][0] for name in ("subjects", "subject_buckets", "link_buckets")]

    items, first = load(range(600)), sizes()
    for _ in range(3):
        items, old = load(range(600)), items
        rig.ledger().set_status(old, "DELETED")
        rig.prune()
        assert sizes() == first

    for n in range(40):
        load([1000 + n])
    for table in ("dgs_subject_buckets", "dgs_link_buckets"):
        assert rig.sql(f"SELECT count(*) FROM {table} WHERE node = 1")[0][0] < 16
    assert rig.ledger().erase({"email": ["p7@x.test", "p1007@x.test"]}).linked_subjects == 2


@pytest.mark.extended
@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_the_tags_and_links_of_schema_0023_are_packed(new_database, monkeypatch, kind):
    monkeypatch.setattr(migrate, "HEAD", "0023")
    one, mail, phone, old, older = (bytes([n]) * 15 + bytes(1) for n in range(1, 6))
    many = [n.to_bytes(3, "little") + b"\xee" * 13 for n in range(100_050)]  # more than a page
    links = [(one, mail, "user", "email"), (mail, phone, "email", "phone"), (old, older, None, None)]
    links += [(one, mail, "user", "email"), *((each, phone, "user", "phone") for each in many)]
    with closing(Ledger(settings_for(new_database(kind)), unlock=False)) as ledger:
        ledger.setup.migrate()
        with ledger._db.write() as tx:
            ones, others, *kinds = map(list, zip(*links, strict=True))
            ends = {"one": [each.hex() for each in ones], "other": [each.hex() for each in others]}
            tx.load("dgs_subject_links", len(links), **ends, one_kind=kinds[0], other_kind=kinds[1])
            blocks = [bytes([64 + 3]) + one + bytes([64 + 3]) + mail, bytes([5]) + one]
            tx.load("dgs_subjects", 2, key=[2, 2**30], entries=blocks)
        monkeypatch.undo()
        ledger.setup.migrate()
        for _ in range(2):
            with ledger._db.read() as tx:
                assert sorted(subject_index.find(tx, [one]).tolist()) == [(131, one, True), (2**36 + 5, one, False)]
                assert sorted(subject_links.touching(tx, [mail])) == [(mail, one, "email", "user"), links[1]]
                assert subject_links.touching(tx, [older]) == [(older, old, None, None)]
                assert {link.other for link in subject_links.touching(tx, [phone])} == {mail, *many}
            subject_links.compact(ledger._db)
        with ledger._db.write(Lock.SHARED) as tx:
            (evidence := LinkEvidence()).link("user", "email", of_hashes([one]), of_hashes([mail]))
            assert subject_links.add(tx, evidence, {one, mail}) == set()
