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
