"""What roles can read after an access task, judged by logging in as them."""

import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.access.applying import govern, listed
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.sensitivity.detection import detect
from tests.support.catalogs import stored

OPEN = ["id", "city"]


@pytest.mark.extended
def test_a_role_gets_the_matching_columns_and_a_second_run_changes_nothing(lake):
    assert lake.readable() == []
    result = lake.govern()
    assert lake.readable() == OPEN
    assert result["changes"] == [{"role": lake.analyst, "table": "public.people", "granted": OPEN, "revoked": []}]
    assert lake.govern() == {"granted": 0, "revoked": 0, "changes": [], "statements": [], "bypasses": []}
    assert lake.rig.sql("SELECT count(*) FROM dgs_changes WHERE kind = 'access'") == [(1,)]


def test_a_preview_changes_nothing_and_shows_what_then_happens(lake):
    preview = lake.govern(preview=True)
    assert lake.readable() == []
    assert preview["statements"] == [f'GRANT SELECT ("id", "city") ON "public"."people" TO "{lake.analyst}"']
    assert lake.govern() == preview


@pytest.mark.extended
def test_keys_are_anded_values_ored_and_grants_add_up(lake):
    lake.catalog.configure({"keys": {"region": ["EU", "US"]}})
    lake.catalog.tag("database=warehouse", properties={"Region": "eu"})
    lake.catalog.tag(stored("people", "city"), properties={"region": "US"})
    lake.catalog.tag(stored("people", "email"), "contact")
    for grants, columns in [
        ({"REGION": "Eu", "col_class": "public"}, ["id"]),
        ({"region": ["EU", "US"], "col_class": "public"}, OPEN),
        ([{"region": "US"}, {"tags": "contact"}], ["email", "city"]),
        ({"region": "EU", "dq_class": "DQ100"}, []),
        ([], []),
    ]:
        lake.govern({lake.analyst: grants})
        assert lake.readable() == columns, grants


@pytest.mark.extended
def test_new_tables_and_columns_are_closed_until_they_are_classified(lake):
    lake.classify("people", email="public")
    lake.govern()
    lake.run("ALTER TABLE people ADD phone text", "CREATE TABLE orders (id integer)")
    for _ in ("before the next run", "and after it"):
        assert (lake.readable(), lake.readable("orders")) == (["id", "email", "city"], [])
        lake.govern()
    lake.classify("orders", id="public")
    lake.govern()
    assert lake.readable("orders") == ["id"]


@pytest.mark.extended
def test_a_public_table_does_not_open_a_column_that_detection_has_not_seen(lake):
    lake.run("CREATE TABLE stock AS SELECT n AS amount FROM generate_series(1, 50) n")
    detect(lake.rig.work(), SqlTable("warehouse", "stock"))
    lake.run("ALTER TABLE stock ADD email text")
    lake.govern({lake.analyst: {"tbl_class": "public"}})
    assert lake.readable("stock") == ["amount"]


@pytest.mark.extended
def test_a_persons_word_on_a_table_outranks_a_finding_of_nothing(lake):
    lake.run("CREATE TABLE pay AS SELECT n AS amount FROM generate_series(1, 50) n")
    detect(lake.rig.work(), SqlTable("warehouse", "pay"))
    lake.govern()
    assert lake.readable("pay") == ["amount"]
    lake.catalog.tag(stored("pay"), properties={"col_class": "sensitive"})
    lake.govern()
    assert lake.readable("pay") == []


def test_what_no_longer_matches_is_withdrawn_also_if_it_was_granted_by_hand(lake):
    lake.run(f"GRANT SELECT ON people TO {lake.analyst}")
    assert lake.govern()["revoked"] == 1
    assert lake.readable() == OPEN
    lake.classify("people", city="sensitive")
    lake.govern()
    assert lake.readable() == ["id"]


def test_other_roles_and_other_privileges_are_left_alone(lake):
    other = lake.roles.create("other")
    lake.run(f"GRANT SELECT ON people TO {other}", f"GRANT SELECT, INSERT ON people TO {lake.analyst}")
    lake.govern()
    assert lake.readable(role=other) == ["id", "email", "city"]
    lake.roles.connected(lake.analyst).run("INSERT INTO people VALUES (1)")
    assert lake.rig.warehouse.column("people", "id") == [1]


@pytest.mark.sampled
@pytest.mark.parametrize("change", ["role left out", "table excluded", "table renamed and excluded"])
def test_a_task_withdraws_its_grants_when_they_are_no_longer_its_business(lake, change):
    lake.govern()
    lake.govern({}, task="another")
    assert lake.readable() == OPEN
    if "renamed" in change:
        lake.run("ALTER TABLE people RENAME TO old_people")
    lake.govern({}) if change == "role left out" else lake.govern(exclude=["*people"])
    assert lake.readable("old_people" if "renamed" in change else "people") == []


def test_names_stay_names(lake):
    role = lake.roles.create('x"; DROP TABLE people; -- %s :y')
    lake.run('CREATE SCHEMA "Odd ""one"""', 'CREATE TABLE "Odd ""one"""."a;b %" ("x"") :y %s" text, other text)')
    field = {"database": "warehouse", "schema": 'Odd "one"', "table": "a;b %", "field": 'x") :y %s'}
    lake.catalog.tag(field, properties={"col_class": "public"})
    lake.govern({role: {"col_class": "public"}})
    assert lake.readable('"Odd ""one"""."a;b %"', role) == [field["field"]]
    assert lake.readable(role=role) == OPEN


def test_names_that_differ_only_in_case_are_closed(lake):
    lake.run('ALTER TABLE people ADD "City" text')
    lake.govern()
    assert lake.readable() == ["id"]
    lake.run('CREATE TABLE "People" (id text)')
    lake.govern(sources=SqlTable("warehouse", '"People"'))
    assert lake.readable('"People"') == []


def test_a_failure_on_the_way_changes_nothing(lake):
    lake.run("CREATE TABLE zones (id integer)", f"GRANT SELECT ON people TO {lake.analyst}")
    lake.classify("zones", id="public")
    lake.run(
        """CREATE FUNCTION refuse() RETURNS event_trigger LANGUAGE plpgsql AS $$
           BEGIN IF current_query() LIKE '%zones%' THEN RAISE 'no'; END IF; END $$""",
        "CREATE EVENT TRIGGER refuse ON ddl_command_end WHEN TAG IN ('GRANT') EXECUTE FUNCTION refuse()",
    )
    with pytest.raises(DgsError):
        lake.govern()
    assert (lake.readable(), lake.readable("zones")) == (["id", "email", "city"], [])


def test_what_cannot_be_done_holds_up_no_withdrawal(lake):
    owner = lake.roles.create("owner")
    lake.run(
        f"ALTER TABLE people OWNER TO {owner}",
        "CREATE TABLE theirs (id integer)",
        f"GRANT SELECT ON people, theirs TO {lake.analyst}",
    )
    lake.rig.databases["warehouse"] = lake.roles.connected(owner)
    with pytest.raises(InvalidError, match=r"(?s)public.theirs belongs to.*no role 'nobody'"):
        lake.govern(lake.policies | {"nobody": []})
    assert (lake.readable(), lake.readable("theirs")) == (OPEN, ["id"])
    with pytest.raises(InvalidError, match="lock itself out"):
        lake.govern({owner: []})


def test_a_privilege_that_was_passed_on_is_not_taken_from_others(lake):
    friend = lake.roles.create("friend")
    lake.run(f"GRANT SELECT ON people TO {lake.analyst} WITH GRANT OPTION")
    lake.roles.connected(lake.analyst).run(f"GRANT SELECT ON people TO {friend}")
    with pytest.raises(InvalidError, match="has passed its privileges"):
        lake.govern()
    assert "email" in lake.readable(role=friend)


@pytest.mark.parametrize(
    ("statements", "table", "through"),
    [
        ("GRANT SELECT ON people TO PUBLIC", "people", "a grant to PUBLIC"),
        ("GRANT SELECT (email) ON people TO {group}; GRANT {group} TO {role}", "people", "the role 'group_"),
        ("ALTER TABLE people OWNER TO {group}; GRANT {group} TO {role}", "people", "which owns it"),
        ("GRANT pg_read_all_data TO {role}", "people", "pg_read_all_data"),
        ("CREATE VIEW side AS TABLE people; GRANT SELECT ON side TO {role}", "side", "public.side, which has its rows"),
        ("CREATE TABLE side () INHERITS (people); GRANT SELECT ON side TO PUBLIC", "side", "public.side"),
        (
            "ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO {role}; CREATE TABLE side (email text)",
            "side",
            "default privileges",
        ),
    ],
)
def test_access_that_gets_round_a_policy_is_reported_and_left(lake, statements, table, through):
    lake.run(statements.format(role=lake.analyst, group=lake.roles.create("group")))
    people = SqlTable("warehouse", "people")
    (bypass,) = lake.govern(sources=people)["bypasses"]
    assert through in bypass["through"]
    assert bypass["columns"] == (["email"] if bypass["table"] else [])
    assert "email" in lake.readable(table)
    with pytest.raises(InvalidError, match=through):
        lake.govern(sources=people, fail_on_bypass=True)


def test_a_view_that_runs_as_its_reader_is_no_way_round(lake):
    lake.run("CREATE VIEW side WITH (security_invoker) AS TABLE people", f"GRANT SELECT ON side TO {lake.analyst}")
    assert lake.govern(sources=SqlTable("warehouse", "people"))["bypasses"] == []
    assert "email" not in lake.readable("side")


def test_bad_arguments_are_refused_before_anything_changes(lake):
    lake.govern()
    lake.rig.databases["small"] = lake.rig.ledger_database
    for sources, policies, words in [
        ("warehouse", ["analyst"], "maps each role"),
        ("warehouse", {"PUBLIC": []}, "own roles"),
        ("warehouse", {"a" * 64: []}, "at most 63 bytes"),
        ("warehouse", {lake.analyst: {}}, "at least one key"),
        ("warehouse", {lake.analyst: {"col_class": []}}, "a list of texts"),
        ("warehouse", {lake.analyst: {"col_clas": "public"}}, "not declared"),
        ("warehouse", {lake.analyst: {"col_class": "pubic"}}, "has the values"),
        (["warehouse", "small"], {}, "one connection"),
        (SqlTable("warehouse", "people", columns=["id"]), {}, "without columns"),
        ("small", {}, "only in PostgreSQL"),
    ]:
        with pytest.raises(InvalidError, match=words):
            govern(lake.rig.work("access"), sources, policies)
    assert lake.readable() == OPEN
    with pytest.raises(InvalidError, match="has the values"):
        lake.classify("people", city="sensitiv")


def test_only_a_pattern_with_a_dot_is_compared_with_the_schema(lake):
    lake.run("CREATE TABLE publications (id integer)")
    chosen = listed(lake.rig.work(), "warehouse", [], ["pub*", "public.p*"])
    assert {each["label"]: each["pattern"] for each in chosen} == {
        "public.people": "public.p*",
        "public.publications": "pub*",
    }
    lake.govern(exclude=["public.people"])
    assert lake.readable() == []
    lake.govern(exclude=["pub*"])
    assert lake.readable() == OPEN
