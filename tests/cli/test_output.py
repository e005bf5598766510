"""Tables and trees show users' text as it is, whatever the terminal is like."""

import pytest
from rich.tree import Tree

from airflow_provider_dgs.cli.output import print_rendered, print_table


@pytest.mark.parametrize("terminal", [{}, {"TERM": "dumb", "FORCE_COLOR": "1"}, {"TERM": "xterm", "FORCE_COLOR": "1"}])
def test_nothing_is_interpreted_cut_or_wrapped(capsys, monkeypatch, terminal):
    for name, value in {"COLUMNS": "20", **terminal}.items():
        monkeypatch.setenv(name, value)
    long = "[bold]:smile: [/x] " * 500 + "end"
    print_table(["[red]Name", "Rows"], [[long, 5], ["a\x1b[2J\nb", 1234]])
    (tree := Tree("[red]top")).add(long)
    print_rendered(tree)
    header, _, first, second, top, branch = capsys.readouterr().out.splitlines()
    assert (header.split(), first.strip(), second.split()) == (
        ["[red]Name", "Rows"],
        f"{long}      5",
        ["a?[2J?b", "1,234"],
    )
    assert (top, branch[4:]) == ("[red]top", long)


@pytest.mark.extended
def test_other_providers_are_quiet_and_our_own_progress_shows(small_plant, shell, new_bucket):
    (bucket := new_bucket()).call("put_object", Key="a.csv", Body=b"email\nkit@example.test\n")
    ledger = small_plant.ledger_database.connection("dgs")
    settings = {"AIRFLOW_CONN_LAKE": bucket.connection(), "AIRFLOW_CONN_DGS_DEFAULT": ledger}
    settings["AIRFLOW__LOGGING__LOGGING_LEVEL"] = "INFO"
    sought = ("--subject", "email=kit@example.test", "--folder", f"s3://{bucket.name}/", "--folder-conn", "lake")
    done = shell("dgs", "inspect", *sought, **settings)
    assert "as the field's value" in done.out, done
    assert ["Inspected" in line for line in done.err.splitlines()] == [True], done.err
