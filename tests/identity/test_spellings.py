"""Which spellings are one person, and which values are nobody, for every part that looks people up."""

import json
from types import SimpleNamespace
from uuid import UUID

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from airflow_provider_dgs import DgsError, NewItem, PurgeTarget
from airflow_provider_dgs.erasure import subject_lists
from airflow_provider_dgs.erasure.reports.preview import preview
from airflow_provider_dgs.erasure.reports.trace import trace_subjects
from airflow_provider_dgs.ledger.keyring import Keyring, Sealer
from airflow_provider_dgs.ledger.subjects.hashing import Subjects
from airflow_provider_dgs.model.blanks import RANDOM_TEXT
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.model.subjects import PLAIN_ADDRESS, PLAIN_ID, PLAIN_PHONE, normal_value
from airflow_provider_dgs.runtime.named_fields import SubjectFields
from airflow_provider_dgs.stores.matching import ValueMatcher
from tests.support import holds, purging
from tests.support.files import OnDisk
from tests.support.identities import Shop
from tests.support.ledgers import states

TOKEN = UUID("0a1b2c3d-0000-4000-8000-00000000abcd")
#: A kind, the spellings of one value, and other values.
SPELLINGS = [
    ("login", ["kit", " kit\t", "\u200bkit", "k\u200eit ", "\ufeff kit\xa0"], ["Kit", "k it"]),
    ("surname", ["Zo\u00eb", "Zoe\u0308"], ["Zoe", "Nan"]),
    ("customer", ["42", " 42", "42.0", "42.00"], ["042", "0", "042.0", "42.5"]),
    ("token", [str(TOKEN), str(TOKEN).upper(), TOKEN.hex, TOKEN.hex.upper()], [TOKEN.hex[:-1]]),
    ("email", ["kit@bücher.test", "KIT@BÜCHER.test", "Kit@XN--bcher-kva.test"], ["kit+shop@bücher.test"]),
    ("email", ["kit@maße.test", "KIT@MAẞE.TEST", "kit@xn--mae-6ka.test"], ["kit@masse.test"]),
    (
        "email",
        ["al@x.test", "Al Birch <AL@x.test>", '"Birch, al@old.test" <al@x.test>', '["al@x.test"]', "mailto:al@x.test"],
        ["v al@x.test", "v,al@x.test", "v'al@x.test", "Al <val@x.test>"],
    ),
    ("email", ["bo@x.test", '="bo@x.test"', ' "bo@x.test"'], ["=bo@x.test"]),
    ("phone", ["+12025550143", "+1 202-555-0143", "+1 (202) 555 0143"], ["2025550143", "(202) 555-0143"]),
]
PLACEHOLDERS = ["n/a", "N/A", " none", "None", "NULL", "NaN", "nan", "Unknown", "-", "\u2014", "#N/A", "#REF!", "\\N"]


@pytest.fixture
def disk(tmp_path):
    return OnDisk(tmp_path / "lake")


@pytest.mark.parametrize(("kind", "same", "others"), SPELLINGS)
def test_each_spelling_finds_all_the_others_and_nobody_else(kind, same, others):
    for value in same:
        hits = ValueMatcher(kind, [value]).find(pa.array(same + others), "the field")
        assert hits.positions.tolist() == list(range(len(same)))
    assert all(normal_value(kind, value) for value in others)


@pytest.mark.extended
def test_readers_purges_holds_suppression_traces_and_previews_agree(rig, disk):
    shop, folders, staying = Shop(rig), [], {}
    for number, (kind, same, others) in enumerate(SPELLINGS):
        shop.add(name := f"t{number}", kind, dict(enumerate(same + others)))
        disk.put(
            f"{name}/a.jsonl", "".join(json.dumps({"id": n, "who": v}) + "\n" for n, v in enumerate(same + others))
        )
        folders.append(PurgeTarget(disk.files(f"{name}/"), subjects={kind: "who"}))
        staying[name] = list(range(len(same), len(same + others)))
    everything, count = shop.left(), sum(len(same) for _, same, _ in SPELLINGS)

    def spelled(which):
        return {kind: [same[which] for own, same, _ in SPELLINGS if own == kind] for kind, _, _ in SPELLINGS}

    assert trace_subjects(rig.work(), spelled(1))["subject"]["matched"] == count
    assert preview(rig.work(), spelled(-1), Terms())["matched"] == count
    hold = holds.place(rig, **spelled(1))
    shop.erase(**spelled(-1))
    assert shop.left() == everything
    holds.release(rig, hold)
    shop.maintain()
    purging.purge(rig, *folders)
    assert shop.left() == {name: [row["id"] for row in disk.rows(f"{name}/")] for name in staying} == staying
    again = [NewItem(subjects={kind: value}) for kind, same, _ in SPELLINGS for value in same]
    assert set(states(rig.ledger(), *rig.ledger().register(again))) == {"REVOKED"}


def lists_of_addresses():
    forms = ["{}; {}", "{},{}", "{} {}", '["{}", "{}"]', "['{}', '{}']", "{{{},{}}}", 'A <{}>, "B, C" <{}>', "{}\n{}"]
    texts = [form.format(*pair) for pair in [("a@x.test", "KIT@x.test"), ("kit@x.test", "a@x.test")] for form in forms]
    return dict(enumerate(texts)) | {100: "a@x.test; skit@x.test", 101: "kit@x.test, held@x.test"}


@pytest.mark.sampled
def test_each_address_in_a_text_is_a_subject_and_a_held_one_keeps_the_row(shop):
    shop.add("mails", "email", lists_of_addresses())
    holds.place(shop.rig, email="held@x.test")
    shop.erase(email="kit@x.test")
    assert shop.keys("mails") == [100, 101]


@pytest.mark.sampled
@pytest.mark.parametrize("is_held", [True, False])
def test_a_purge_of_files_finds_each_address_in_a_text(rig, disk, is_held):
    disk.put("mails/a.jsonl", "".join(json.dumps({"id": n, "to": to}) + "\n" for n, to in lists_of_addresses().items()))
    if is_held:
        holds.place(rig, email="held@x.test")
    target = PurgeTarget(disk.files("mails/"), subjects={"email": "to"})
    purging.purge(rig, target, **purging.id_table(rig, "kit@x.test"), kind="email")
    assert [row["id"] for row in disk.rows("mails/")] == [100, 101][: 1 + is_held]


def test_a_reader_finds_ids_in_a_csv_that_pandas_wrote_and_refuses_rounded_ones(rig, disk):
    disk.put("orders.csv", "id,customer\n1,1.0\n2,2.0\n3,\n")
    items = rig.read(disk.files("orders.csv"), subjects={"customer": "customer"})
    rig.ledger().erase({"customer": 1})
    assert [int(item["id"]) for item in rig.items(items)] == [2, 3]
    disk.put("orders.csv", "id,customer\n1,9007199254740992.0\n")
    with pytest.raises(InvalidError, match="plain digits"):
        rig.read(disk.files("orders.csv"), subjects={"customer": "customer"})


def test_a_placeholder_is_no_subject_link_or_suppression_but_id_0_is_an_id(rig):
    shop = Shop(rig).add("people", "customer phone", {n: (str(n), one) for n, one in enumerate(PLACEHOLDERS * 2)})
    made = shop.erase(customer=[0, *PLACEHOLDERS], phone=PLACEHOLDERS, email="kit")
    assert (made.subjects, made.linked_subjects, made.placeholders) == (1, 0, 2 * len(PLACEHOLDERS) + 1)
    assert shop.load("people").keys("people") == list(range(1, 2 * len(PLACEHOLDERS)))
    assert rig.sql("SELECT count(*) FROM dgs_suppressions") == [(1,)]
    for refuse in (shop.erase, lambda **subjects: holds.place(rig, **subjects)):
        with pytest.raises(InvalidError, match="placeholder"):
            refuse(phone=PLACEHOLDERS, email="no address")


@pytest.mark.extended
def test_one_of_1000_customers_without_an_address_goes_alone(rig):
    shop = Shop(rig).add("customers", "customer email", {n: (str(n), "n/a") for n in range(1000)})
    made = shop.erase(customer=7)
    assert shop.keys("customers") == [n for n in range(1000) if n != 7]
    assert shop.verdict(made) == ("complete", {})


@pytest.mark.extended
def test_a_file_of_leavers_with_a_placeholder_erases_only_the_leaver(rig, disk):
    shop = Shop(rig).add("people", "email phone", {1: ("kit@example.test", "n/a"), 2: ("ada@example.test", "n/a")})
    disk.put("leavers.csv", "email,phone\nkit@example.test,n/a\n")
    made = shop.erase(**subject_lists.from_source(rig, disk.files("leavers.csv"), {"email": "email", "phone": "phone"}))
    assert (shop.keys("people"), made.subjects, made.placeholders) == ([2], 1, 1)


@pytest.mark.sampled
@pytest.mark.parametrize("written", ["1,001", "1.001", "1 001", "1.00E+03"])
def test_numbers_that_a_spreadsheet_rewrote_fail_the_purge(rig, disk, written):
    purging.fill(rig.shop, "orders", "customer text", "7", written)
    disk.put("csv/a.csv", f'customer,total\n7,1\n"{written}",1\n')
    disk.put("json/a.jsonl", f'{{"customer": "7"}}\n{{"customer": "{written}"}}\n')
    request = purging.erase(rig, customer=[7, 1001])
    folders = [PurgeTarget(disk.files(name), subjects={"customer": "customer"}) for name in ("csv/", "json/")]
    for target in [purging.table("orders", customer="customer"), *folders]:
        with pytest.raises(DgsError, match=r"'customer'.* has numbers .*like"):
            purging.purge(rig, target)
    assert (len(rig.shop.rows("orders")), purging.outcome(rig, request)) == (2, "incomplete")


@pytest.mark.sampled
@pytest.mark.parametrize("written", ['="0042"', ' "0042"', '   "0042"', '\ufeff"0042"'])
def test_an_id_with_quotes_left_around_it_is_refused_everywhere(rig, disk, written):
    disk.put("a.csv", f"total,customer\n1,7\n1,{written}\n")
    files, subjects = disk.files("a.csv"), {"customer": "customer"}
    purging.fill(rig.shop, "orders", "customer text", "0042")
    request = purging.erase(rig, customer=[7, "0042"])
    for attempt in (
        lambda: purging.purge(rig, PurgeTarget(files, subjects=subjects)),
        lambda: purging.purge(rig, purging.table("orders", **subjects), id_table=files, id_column="customer"),
        lambda: rig.read(files, subjects=subjects),
        lambda: subject_lists.from_source(rig, files, subjects),
    ):
        with pytest.raises(DgsError, match="quotes"):
            attempt()
    assert purging.outcome(rig, request) == "incomplete"


def test_a_reader_refuses_such_numbers_and_ids_with_dots_pass_everywhere(rig):
    with pytest.raises(InvalidError, match="like 1,001"):
        Shop(rig).add("orders", "customer", {1: "1,001"})
    shop = Shop(rig).add("visits", "ip", {1: "192.168.100.200", 2: "192.168.100.201"})
    shop.erase(ip="192.168.100.200")
    assert shop.keys("visits") == [2]


@pytest.mark.parametrize("values", [[7, "1,001"], [["7"], ["8", "1,001"]]], ids=["among numbers", "in a list"])
def test_a_reader_refuses_such_a_number_in_a_field_that_is_not_plain_text(rig, disk, values):
    disk.put("a.jsonl", "".join(json.dumps({"customer": each}) + "\n" for each in values))
    with pytest.raises(InvalidError, match="like 1,001"):
        rig.read(disk.files("a.jsonl"), subjects={"customer": "customer"})


def test_a_reader_follows_a_dotted_path_into_json_text_and_structs(rig, disk):
    users = [{"user": {"Email": "Kit@x.test", "id": 1}}, {"user": {"email": "ada@x.test", "id": 2}}, {"user": None}, {}]
    texts = [(n, json.dumps(user)) for n, user in enumerate(users)]
    purging.fill(rig.shop, "typed", f"id integer, meta {'jsonb' if rig.shop.kind == 'postgresql' else 'json'}", *texts)
    purging.fill(rig.shop, "texts", "id integer, meta text", *texts)
    disk.put("a.jsonl", "".join(json.dumps({"id": n, "Meta": user}) + "\n" for n, user in enumerate(users)))
    disk.put("a.csv", "id,meta\n" + "".join(f'{n},"{text.replace(chr(34), chr(34) * 2)}"\n' for n, text in texts))
    lowered = [{"id": n, "meta": json.loads(text.lower())} for n, text in texts]
    pq.write_table(pa.Table.from_pylist(lowered), disk.root / "a.parquet")
    sources = ["typed", "texts", *map(disk.files, ("a.jsonl", "a.csv", "a.parquet"))]
    subjects = {"email": "meta.user.email", "customer": "meta.user.id"}
    handles = [rig.read(source, subjects=subjects, identifies=list(subjects)) for source in sources]
    assert rig.ledger().erase({"email": "kit@x.test"}).linked_subjects == 1
    assert [[int(item["id"]) for item in rig.items(handle)] for handle in handles] == [[1, 2, 3]] * len(sources)
    for source in sources:
        with pytest.raises(InvalidError, match=r"'meta\.user\.emial', which is in no row"):
            rig.read(source, subjects={"email": "meta.user.emial"})
    rig.shop.run("UPDATE texts SET meta = '{\"user\": ' WHERE id = 3")
    with pytest.raises(InvalidError, match="not JSON"):
        rig.read("texts", subjects=subjects)


@pytest.mark.parametrize("field", ["email", "user.email"])
def test_a_file_that_may_have_the_subject_under_another_name_is_refused(rig, disk, field):
    def put(name, **values):
        disk.put(f"in/{name}.jsonl", json.dumps({"user": values} if "." in field else values))

    put("a", page="/")
    put("b", page="/", email="kit@x.test")
    assert len(rig.items(rig.read(disk.files("in/"), subjects={"email": field}))) == 2
    put("a", page="/", mail="ada@x.test")
    with pytest.raises(InvalidError, match=r"no row of .*a\.jsonl has"):
        rig.read(disk.files("in/"), subjects={"email": field})
    put("a", page="/", browser="any", email=None)
    assert len(rig.items(rig.read(disk.files("in/"), subjects={"email": field}))) == 2


NEARLY_PLAIN = st.one_of(
    *(st.from_regex(each, fullmatch=True) for each in (PLAIN_ADDRESS, PLAIN_ID, PLAIN_PHONE, RANDOM_TEXT)),
    st.text("0aF1-+.@ x\n", max_size=6),
    st.uuids().flatmap(lambda one: st.sampled_from([str(one), one.hex])),
    st.sampled_from(sorted(PLACEHOLDERS)),
)


@pytest.mark.extended
@pytest.mark.parametrize("kind", ["email", "phone", "customer"])
@given(st.lists(st.tuples(NEARLY_PLAIN, st.integers(0, 40)), max_size=30))
@settings(derandomize=True, max_examples=60, deadline=None)
def test_the_quick_way_for_plain_values_gives_the_same_hashes(kind, drawn):
    keyring = Keyring("id", "secret", Sealer("id", "secret").seal(b"key"), has_former_hashes=True)
    ledger = SimpleNamespace(subjects=Subjects(SimpleNamespace(db=SimpleNamespace(keyring=keyring))))
    values = [None, "a@b", "+1", "7", *(text for text, _ in drawn)]
    values += [text[:at] + text[at : at + 1].upper() + text[at + 1 :] for text, at in drawn]
    plain, *rest = columns = SubjectFields({kind: "x"}).hashed(ledger, pa.table({"x": values}))
    slow = ledger.subjects.hash_column(kind, enumerate(values), identifies=False)
    assert plain.hashes
    assert sorted(entry for each in columns for entry in each.of(range(1)).tolist()) == sorted(
        slow.of(range(1)).tolist()
    )
    assert {spelling for each in rest for spelling in each.spellings} == set(slow.spellings)
