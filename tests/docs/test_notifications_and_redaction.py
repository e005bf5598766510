"""Run the examples in docs/guides/notifications.md and docs/guides/redaction.md."""

from airflow_provider_dgs.hooks import DgsHook
from tests.support.asset_events import run_on, sent_by
from tests.support.dags import PEOPLE, add_people, copy_dag
from tests.support.mailboxes import mailbox
from tests.support.pages import blocks, define, run_commands


def test_both_maintenance_dags_send_the_mail_that_the_page_shows(new_site, capfd):
    site, page = add_people(new_site("sqlite")), "docs/guides/notifications.md"
    site.run(copy_dag(site, subjects={"email": "email"}))
    _, (ready_made, listener, own) = define("\n".join(blocks(page, "python")))
    with mailbox(site) as server:
        for dag, person in zip((ready_made, own), PEOPLE, strict=False):
            request = DgsHook().erase({"email": person}).id
            run = site.run(dag)
            assert f"{server.mails.pop()['Subject']}\n" == blocks(page, "text")[0].replace("3f9c2a71", request[:8])
            assert server.mails == []
    run_on(site, listener, sent_by(run))
    assert f"{request} complete" in "".join(capfd.readouterr())


def test_the_redaction_prints_what_the_page_shows(new_site, capsys):
    new_site("sqlite")
    run_commands("docs/guides/redaction.md")
    assert capsys.readouterr().out.endswith(blocks("docs/guides/redaction.md", "text")[0])
    assert DgsHook().request("DSR-88").requested_by == "[redacted]"
