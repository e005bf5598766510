"""The decorators in real DAG runs, the CRM example, and the examples in docs/guides/services.md."""

import json
import shlex
import sys
import types

import pytest
from airflow.sdk import task

from airflow_provider_dgs import External, NewItem, SqlTable
from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.example_dags import shop_data
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.operators import DgsCatalogOperator, DgsQualityOperator, DgsReaderOperator, DgsWriterOperator
from tests.support.dags import Failures, add_people, read
from tests.support.pages import assert_shown, blocks, logged, run_code

PAGE = "docs/guides/services.md"
FUNCTIONS, RESOURCE, EXAMINING, CONTRACT = blocks(PAGE, "python")
KIT = "Kit.birch@example.test"

our_resources = sys.modules["our_resources"] = types.ModuleType("our_resources")
exec(RESOURCE + CONTRACT, vars(our_resources))
TestCollection = our_resources.TestCollection


@pytest.fixture(autouse=True)
def _installed(install):
    kind, _, code = blocks(PAGE, "toml")[0].splitlines()[1].split()
    install(kind, code.strip('"'))


def emails(api):
    return sorted(contact["email"] for contact in api.collections["contacts"].values())


@pytest.mark.extended
def test_the_crm_example_pushes_replaces_and_deletes(new_site, api):
    from airflow_provider_dgs.example_dags import crm_contacts

    site = new_site("postgresql")
    shop_data.create()
    everyone = sorted(site.shop.column("customers", "email"))
    site.run(crm_contacts.dag)
    site.run(crm_contacts.dag)
    site.erase(email=KIT)
    assert emails(api) == sorted(everyone * 2)

    contacts = api.collections.pop("contacts")
    site.run(crm_contacts.cleanup, expect="failed")
    assert len(site.ledger("shop").revoked_items()) == 2
    api.collections["contacts"] = contacts
    site.run(crm_contacts.cleanup)
    assert emails(api) == [email for email in everyone if email != KIT] != everyone
    assert site.ledger("shop").revoked_items() == []


def test_unaccounted_copies_are_listed_and_closed_on_the_command_line(new_site, api, capsys):
    from airflow_provider_dgs.example_dags import crm_contacts

    def dgs(*arguments):
        capsys.readouterr()
        main(arguments)
        return capsys.readouterr().out

    site = new_site("sqlite")
    shop_data.create()
    site.ledger("other").register([NewItem()] * 34)  # so that the ids are the docs'

    def lose_the_seventh_answer(method, key, body):
        if method == "POST" and len(api.collections["contacts"]) == 6:
            api.collections["contacts"]["9007"] = body
            return 504
        return None

    api.interfere = lose_the_seventh_answer
    site.run(crm_contacts.dag, expect="failed")
    assert len(json.loads(dgs("copies", "list", "--json"))["unaccounted"]) == 34
    assert "external:crm-contacts" in dgs("status")
    with pytest.raises(SystemExit, match="Name the items"):
        dgs("copies", "confirm", "--reason", "none named")
    listing, found, closed = (dgs(*shlex.split(line)[1:]) for line in blocks(PAGE, "sh")[0].splitlines())
    assert ("crm_contacts" in listing, "has its key" in found, "Closed 33 copies" in closed) == (True,) * 3
    assert dgs("copies", "list") == "No copy is unaccounted.\n"
    site.ledger().erase({"email": emails(api)})
    site.run(crm_contacts.cleanup)
    assert (emails(api), site.ledger("shop").revoked_items()) == ([], [])


def test_the_functions_in_the_docs_subscribe_and_unsubscribe(new_site, capfd):
    site = new_site("sqlite")
    example = run_code(site, FUNCTIONS)
    assert example["subscribers"] == {"kit@example.test": "Kit", "sam@example.test": "Sam"}
    site.ledger().erase({"email": "kit@example.test"})
    capfd.readouterr()
    site.run(example["cleanup"])
    assert_shown(PAGE, logged(capfd.readouterr().out), in_order=False)
    assert example["subscribers"] == {"sam@example.test": "Sam"}


@pytest.mark.extended
def test_the_resource_in_the_docs_is_templated_and_cleared_by_maintenance(new_site, api):
    site = add_people(new_site("sqlite"))
    people = our_resources.Collection(conn_id="api", name="{{ 'peo' ~ 'ple' }}", key=["id"])
    with site.dag() as dag:
        push = DgsWriterOperator(task_id="push", items=read(subjects={"email": "email"}), target=people)
        push >> (pull := DgsReaderOperator(task_id="pull", source=people))
        DgsWriterOperator(task_id="write", items=pull.output, target=SqlTable("warehouse", "t", key="id"))
    site.run(dag)
    site.erase(email="kit@example.test")
    assert (sorted(api.collections["people"]), site.warehouse.column("t", "id")) == (["1", "3", "4"], [1, 3, 4])


def test_functions_take_arguments_context_and_shards_and_leak_nothing(new_site, caplog):
    site, sent, failures = add_people(new_site("sqlite")), {}, Failures()
    with site.dag(default_args=failures.default_args) as dag:

        @task.dgs_reader(shards=2, item_type="Note", source=External("notes-{{ 1 + 1 }}"))
        def notes(person, suffix, skip, run_id=None) -> dict:
            return {"id": person["id"], "note": person["email"] + suffix, "has_run": bool(run_id)}

        @task.dgs_writer(target=External("board", key="id"))
        def pin(notes, board):
            sent.update({(board, note["id"]): (note["note"], note["has_run"]) for note in notes})

        @task.dgs_writer(target=External("broken"))
        def fail(people):
            raise ValueError(people[0]["email"])

        people = read()
        pin.partial(board="b").expand(notes=notes(people, "!", []))
        fail(people)
    run = site.run(dag, expect="failed")
    assert (len(sent), sent["b", 2]) == (4, ("kit@example.test!", True))
    assert [handle["item_type"] for handle in run.xcom("notes")] == ["Note", "Note"]
    assert list(failures) == ["fail"]
    assert "ada@example.test" not in str(failures["fail"]) + caplog.text


def test_a_resource_that_can_be_read_is_checked_searched_for_personal_data_and_crawled(new_site, api):
    site, example, failures = new_site("sqlite"), {}, Failures()
    api.collections["people"] = {str(n): {"id": n, "email": f"p{n}@example.test", "age": None} for n in range(1, 5)}
    api.collections["people"]["4"] |= {"age": 40, "plan": "gold"}
    exec(EXAMINING, {"Collection": our_resources.Collection}, example)
    run = site.run(example["examine"])
    assert (run.xcom("check")["score"], run.xcom("detect")["email"]) == (1, ["email"])
    assert run.xcom("crawl") == {"datasets": 1, "fields": 4}
    (entry,) = DgsHook().catalog().search("dq_class:DQ100").entries
    assert entry.entity.startswith("service=collection:")

    with site.dag(default_args=failures.default_args) as dag:
        sources = [our_resources.Collection(conn_id="api", name="missing"), example["PEOPLE"]]
        DgsCatalogOperator(task_id="crawl", sources=sources, count_rows=True)
        DgsQualityOperator(task_id="check", source=External("crm"), rules="Rules = [RowCount > 0]")
    site.run(dag, expect="failed")
    assert "1 could not be described" in str(failures["crawl"])
    assert [each.entity for each in DgsHook().catalog().search("rows:4").entries] == [entry.entity]
    assert "External cannot be used this way" in failures.refusal("check")
