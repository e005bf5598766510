"""The data steward's pages. Whatever destroys something asks first."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from airflow_provider_dgs.catalog.documents import Text
from tests.support import products
from tests.support.browser import follow, press, reads
from tests.support.catalogs import catalog_of

_ASKED = "Nothing has been changed yet"
_GRADE = "template: [{name: grade, fields: [{field: mark, type: string}%s]}]"


def test_a_field_is_found_tagged_and_followed_through_the_catalog(world, window):
    _, frame = window("alex")
    frame.get_by_role("link", name="Data steward").click()
    for name in ("shop", "people", "email"):
        frame.get_by_role("link", name=name, exact=True).click()
        expect(frame.get_by_role("heading", level=1)).to_contain_text(name)
    frame.get_by_label("Tags", exact=True).fill("pii")
    frame.get_by_role("button", name="Add tags").click()
    expect(frame.get_by_role("button", name="Remove pii")).to_be_visible()
    frame.get_by_label("Template").select_option("data_sensitivity")
    frame.get_by_role("button", name="Fill in").click()
    frame.get_by_label("Sensitive (required)").select_option("true")
    frame.get_by_role("button", name="Save").click()
    expect(frame.get_by_role("row", name="sensitive_field").first).to_be_visible()

    frame.locator("svg a", has_text="warehouse").click()
    expect(frame.get_by_role("row", name="propagated from database=shop").first).to_be_visible()
    frame.get_by_role("link", name="Search").click()
    frame.get_by_label("Query").fill("tags:pii")
    frame.get_by_role("button", name="Search").click()
    expect(frame.get_by_role("heading", name="2 matches")).to_be_visible()
    frame.get_by_role("link", name="Audit trail").click()
    expect(frame.get_by_role("row", name="Added the tag pii, propagated")).to_contain_text("alex")
    frame.get_by_role("link", name="Coverage").click()
    expect(frame.get_by_role("heading", name="Coverage")).to_be_visible()
    expect(frame.get_by_role("row", name="database=shop,table=people")).to_contain_text("email")


def _table(world):
    """A new table's entity, and its values of each template."""
    entity, catalog = f"database=warehouse,table={world.people('ada')[0]}", catalog_of(world.rig)
    return entity, catalog, lambda: catalog.show(entity).templates


def test_a_product_is_removed_after_a_question(world, visit):
    entity, catalog, values = _table(world)
    catalog.attach(entity, "data_product", products.VALUES)
    page = visit(f"/catalog/entry?{urlencode({'entity': entity})}")
    press(page, "Remove data_product")
    reads(page, _ASKED)
    follow(page, "Cancel")
    press(page, "Remove data_product")
    reads(page, "data_retention_period")
    assert "data_product" in values()
    press(page, "Remove")
    expect(page.get_by_role("button", name="Add tags")).to_be_visible()
    assert "data_product" not in values()


def test_a_tag_and_a_property_are_removed_after_a_question(world, visit):
    entity, catalog, _ = _table(world)
    catalog.tag(entity, "finance", properties={"steward": "accounts"})
    page = visit(f"/catalog/entry?{urlencode({'entity': entity})}")
    for name in ("finance", "steward"):
        press(page, f"Remove {name}")
        reads(page, _ASKED)
        assert name in repr(catalog.show(entity))
        press(page, "Remove")
        expect(page.get_by_role("button", name="Add tags")).to_be_visible()
        assert name not in repr(catalog.show(entity))


def test_a_launched_product_is_hidden_after_a_question(world, visit):
    entity, _, values = _table(world)
    products.launch(world.rig, entity)
    page = visit(f"/catalog/attach?{urlencode({'entity': entity, 'template': 'data_product'})}")
    page.locator("select[name*=data_product_status]").select_option("DRAFT")
    press(page, "Save")
    reads(page, "Consumers no longer see it")
    assert "LAUNCHED" in repr(values())
    press(page, "Change it")
    expect(page.get_by_role("button", name="Change it")).to_be_hidden()
    assert "DRAFT" in repr(values())


def test_a_template_loses_values_or_is_removed_after_a_question(world, visit):
    entity, catalog, values = _table(world)
    catalog.load_template(Text(_GRADE % ", {field: note, type: string}"))
    catalog.attach(entity, "grade", {"mark": "A", "note": "Good"})
    page = visit("/catalog/templates")
    follow(page, "Edit grade")
    page.locator("textarea[name=text]").fill(_GRADE % "")
    press(page, "Publish")
    reads(page, _ASKED)
    assert values()["grade"] == {"mark": "A", "note": "Good"}
    press(page, "Publish and lose them")
    expect(page.get_by_role("link", name="Edit grade")).to_be_visible()
    assert values()["grade"] == {"mark": "A"}

    catalog.untag(entity, templates=["grade"])
    press(page, "Remove grade")
    reads(page, _ASKED)
    assert "grade" in [each.name for each in catalog.templates()]
    press(page, "Remove")
    expect(page.get_by_role("link", name="Edit data_product")).to_be_visible()
    assert "grade" not in [each.name for each in catalog.templates()]


def test_a_filter_is_removed_after_a_question(world, visit):
    page = visit("/filters/edit")
    page.locator("textarea[name=criteria]").fill("{filterID: adults, cardinality: 1, type: a, action: ALLOW}")
    press(page, "Save")
    follow(page, "Edit")
    press(page, "Remove this filter")
    reads(page, _ASKED)
    assert list(world.rig.core.filters.definitions(None)) == ["adults"]
    press(page, "Remove")
    expect(page.get_by_role("heading", name="Filters", exact=True)).to_be_visible()
    assert world.rig.core.filters.definitions(None) == {}
