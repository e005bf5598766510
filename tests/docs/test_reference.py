"""The reference says what the code says, and the code documents all that is public."""

import pytest
import reference
from airflow.sdk import BaseOperator

from airflow_provider_dgs.cli.command import switch
from airflow_provider_dgs.cli.main import main


def test_no_generated_page_is_stale():
    pages = reference.pages()
    assert len(pages) == 5
    stale = [file.name for file, text in pages.items() if file.read_text("utf-8") != text]
    assert stale == [], "Run `python scripts/reference.py`, and commit the pages."


@pytest.mark.parametrize(
    ("docstring", "complaint"),
    [
        (None, "no docstring"),
        (":param source: From. (templated)\n:return: Rows.", "differ in limit"),
        (":param source: From. (templated)\n:param limit: Most.\n:param old: Gone.\n:return: Rows.", "differ in old"),
        (":param source: From.\n:param limit: Most.\n:return: Rows.", "templated .* differ in source"),
        (":param source: From. (templated)\n:param limit: Most.", "what it returns"),
    ],
)
def test_an_operator_that_is_not_fully_documented_is_refused(docstring, complaint):
    class Copy(BaseOperator):
        __module__ = "airflow_provider_dgs.operators.copy"
        __doc__ = docstring and f"Copy rows.\n\n{docstring}"
        template_fields = ("source",)

        def __init__(self, *, source, limit=None, **kwargs): ...

    with pytest.raises(reference.UndocumentedError, match=complaint):
        list(reference.entry(Copy))


def test_a_flag_without_help_is_refused():
    with pytest.raises(reference.UndocumentedError, match="--force"):
        list(reference.flags_of("dgs drop", [switch("--force", "")]))


def test_a_list_of_commands_has_summaries_and_a_commands_help_has_the_rest(capsys):
    shown = []
    for arguments in (["holds"], ["holds", "release"]):
        with pytest.raises(SystemExit):
            main([*arguments, "--help"])
        shown.append(" ".join(capsys.readouterr().out.split()))
    assert [("End a legal hold" in each, "At a terminal, the" in each) for each in shown] == [
        (True, False),
        (True, True),
    ]
