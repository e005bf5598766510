"""The statuses of a product, and who sees it in each."""

import pytest

from airflow_provider_dgs.model.errors import ForbiddenError, InvalidError, NotFoundError
from airflow_provider_dgs.products import workflow
from tests.support.catalogs import EMAIL, catalog_of, found, stored
from tests.support.products import VALUES, answer, enriched, launch, submit, template_with

PEOPLE = stored("people")
TEAMS = {"teams": {"sales": {"owns": ["database=warehouse"]}, "analysts": {"users": ["noor"], "consumes": ["*"]}}}


def product(rig):
    (only,) = catalog_of(rig).products()
    return only


def set_status(rig, status, **values):
    catalog_of(rig).attach(PEOPLE, "data_product", {"data_product_status": status, **values})


def test_a_draft_waits_and_a_pending_product_is_taken_up_once(small):
    catalog_of(small).attach(PEOPLE, "data_product", VALUES)
    assert (product(small).status, workflow.claim(small.work())) == ("DRAFT", [])
    set_status(small, "pending")
    assert workflow.claim(small.work(run="one")) == workflow.claim(small.work(run="one")) == [PEOPLE]
    assert workflow.claim(small.work(run="two")) == []
    assert workflow.enrich(small.work(run="two"), PEOPLE) is None
    asked = workflow.enrich(small.work(run="one"), PEOPLE)
    assert product(small).status == "REVIEW"
    assert "will be deleted after 30 days" in asked["body"]
    answer(small, asked, run="one")
    assert (product(small).status, product(small).retention, product(small).approved_by) == (
        "LAUNCHED",
        "30_days",
        "alex",
    )
    changes = [each.text for each in catalog_of(small).history(PEOPLE, limit=200).entries]
    assert any("DEPLOY" in each for each in changes)


def test_a_rejection_returns_it_to_draft_with_the_reason(small):
    assert answer(small, enriched(small, PEOPLE), approved=False, comment="Too\nlong.") == "DRAFT"
    assert (product(small).note, product(small).retention) == ("Rejected by alex. Too long.", None)
    set_status(small, "PENDING")
    assert product(small).note is None


def test_an_answer_to_an_outdated_review_changes_nothing(small):
    first = enriched(small, PEOPLE, data_retention_period="7_years")
    second = enriched(small, PEOPLE, run="later")
    assert answer(small, first) is None
    workflow.withdraw(small.work(run="registration"), PEOPLE)
    assert product(small).status == "REVIEW"
    assert answer(small, second | {"period": "7_years"}, run="later") == "DRAFT"
    assert product(small).retention is None


def test_people_cannot_skip_the_review(small):
    catalog_of(small).attach(PEOPLE, "data_product", VALUES)
    for status in ("REVIEW", "DEPLOY", "LAUNCHED", "RELEASED", "DEPRECATED"):
        with pytest.raises(InvalidError, match=r"only through its review|Only a launched"):
            set_status(small, status)
    catalog_of(small).configure(TEAMS)
    entries = [{"entity": PEOPLE, "templates": {"data_product": {"data_product_status": "LAUNCHED"}}}]
    with pytest.raises(InvalidError, match="only through its review"):
        catalog_of(small, team="sales").load(entries)
    launch(small, PEOPLE)
    with pytest.raises(InvalidError, match="changes only through a review"):
        set_status(small, "LAUNCHED", data_retention_period="90_days")
    set_status(small, "RELEASED", business_owner="noor@example.test")
    assert product(small).status == "LAUNCHED"
    with pytest.raises(InvalidError, match="a folder or a dataset"):
        submit(catalog_of(small), EMAIL)


def test_a_template_that_has_only_released_gets_that(small):
    catalog_of(small).load_template(template_with("data_product_status", "DRAFT|PENDING|REVIEW|DEPLOY|RELEASED"))
    launch(small, PEOPLE)
    assert catalog_of(small).show(PEOPLE).templates["data_product"]["data_product_status"] == "RELEASED"


def test_a_period_that_is_no_length_of_time_is_refused(small):
    catalog_of(small).load_template(template_with("data_retention_period", "a_while|0_days"))
    for period in ("a_while", "0_days"):
        with pytest.raises(InvalidError, match="no length of time"):
            submit(catalog_of(small), PEOPLE, data_retention_period=period)


def test_a_failed_enrichment_tells_the_owner_why(small):
    with pytest.raises(InvalidError, match="nowhere"):
        enriched(small, stored("nowhere"))
    workflow.withdraw(small.work(run="registration"), stored("nowhere"))
    assert product(small).status == "DRAFT"
    assert product(small).note.startswith("Enrichment failed.")
    assert "nowhere" in product(small).note


def test_the_next_run_finishes_an_interrupted_launch(small, monkeypatch):
    asked = enriched(small, PEOPLE)
    with monkeypatch.context() as patch:
        patch.setattr(workflow.retention, "apply", lambda work: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            answer(small, asked)
    assert product(small).status == "DEPLOY"
    workflow.claim(small.work())
    assert product(small).status == "LAUNCHED"


def test_consumers_find_a_product_only_once_it_is_deployed(small):
    catalog_of(small).configure(TEAMS)
    catalog_of(small).tag(EMAIL, "pii")
    consumer = catalog_of(small, user="noor")
    asked = enriched(small, PEOPLE)
    assert found(consumer, "people email tags:pii") == consumer.products() == []
    assert consumer.coverage().personal == 0
    assert not [each for each in consumer.history(limit=1000).entries if "people" in each.entity]
    for look in (consumer.show, consumer.lineage, consumer.children, consumer.history):
        with pytest.raises(NotFoundError):
            look(PEOPLE)
    answer(small, asked)
    assert found(consumer, "tags:pii") == [stored("people", "email")]
    assert [each.entity for each in consumer.products()] == [PEOPLE]
    assert "database=shop" not in consumer.lineage(stored("people", "email")).model_dump_json()
    for whole in (consumer.export, consumer.settings, lambda: consumer.tag(PEOPLE, "mine")):
        with pytest.raises(ForbiddenError):
            whole()
    set_status(small, "DRAFT")
    assert found(consumer, "people") == []


def test_a_draft_within_a_launched_product_stays_hidden(small):
    small.write(small.read("people"), "secret")
    catalog_of(small).configure(TEAMS)
    catalog_of(small).attach(stored("secret"), "data_product", VALUES)
    asked = enriched(small, "database=warehouse")
    assert "secret" not in asked["body"]
    answer(small, asked)
    assert found(catalog_of(small, user="noor"), "*", types=["table"]) == [PEOPLE]


def test_a_launched_product_does_not_show_the_draft_around_it(small):
    catalog_of(small).configure(TEAMS)
    catalog_of(small).attach("database=warehouse", "data_product", VALUES | {"data_product_name": "Unannounced"})
    launch(small, PEOPLE)
    consumer = catalog_of(small, user="noor")
    assert [each.entity for each in consumer.products()] == [PEOPLE]
    assert found(consumer, "Unannounced") == []
    assert "Unannounced" not in consumer.history(limit=1000).model_dump_json() + consumer.show(PEOPLE).model_dump_json()
    with pytest.raises(NotFoundError):
        consumer.show("database=warehouse")


def test_an_import_leaves_launching_to_a_review(small):
    entries = [{"entity": PEOPLE, "templates": {"data_product": VALUES | {"data_product_status": "RELEASED"}}}]
    catalog_of(small).load(entries)
    assert product(small).status == "PENDING"
    workflow.claim(small.work(run="registration"))
    asked = workflow.enrich(small.work(run="registration"), PEOPLE)
    catalog_of(small).load(entries)
    assert answer(small, asked) == "LAUNCHED"
    catalog_of(small).load(entries)
    assert (product(small).status, product(small).retention) == ("LAUNCHED", "30_days")


@pytest.mark.extended
def test_an_empty_catalog_is_restored_with_its_approvals_and_repeats_open_reviews(small, new_rig):
    launch(small, PEOPLE)
    enriched(small, "database=shop,table=people")
    (restored := catalog_of(new := new_rig("sqlite"))).load(catalog_of(small).export())
    assert [(each.status, each.retention) for each in restored.products()] == [
        ("PENDING", None),
        ("LAUNCHED", "30_days"),
    ]
    assert workflow.claim(new.work()) == ["database=shop,table=people"]


def test_a_product_may_be_named_by_a_connection_that_no_task_has_used(small):
    small.databases["reports"] = small.warehouse
    launch(small, "database=reports,table=people")
    assert (product(small).entity, product(small).status) == (PEOPLE, "LAUNCHED")
