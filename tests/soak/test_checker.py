"""What the soak's checker excuses, and what it does not, in histories of one place."""

from collections import Counter
from types import SimpleNamespace

import pytest
from soaking import options, report
from soaking.checker import Checker
from soaking.journal import Journal
from soaking.targets import Row, Site

LEASE = 10


def begin(person, target="t", replaces=None, at=0, key=1):
    """Each person has a worker and a version of their own name."""
    facts = {"target": target, "rows": [[key, person]], "replaces": replaces, "version": person}
    return [{"kind": "writing", "worker": person, "at": at, **facts}]


def end(person, kind="written"):
    return [{"kind": kind, "worker": person, "at": 0}]


def write(person, **facts):
    return begin(person, **facts) + end(person)


def killed(person, **facts):
    return begin(person, **facts) + end(person, "stopped")


def erase(person):
    return [{"kind": kind, "worker": "eraser", "person": person} for kind in ("erasing", "erased")]


def hop(person):
    reading = {"kind": "reading", "worker": person, "source": "t", "keys": [1, 2], "version": person}
    return [reading, *write(person, target="copy")]


def findings(history, rows=None):
    news = [history]
    found = {(target, 1): Row(frozenset([person]), person, 1) for target, person in (rows or {}).items()}
    site = SimpleNamespace(rows=lambda: found, people_in_files=set)
    checker = Checker(site, SimpleNamespace(news=lambda: news.pop(0) if news else []), LEASE)
    checker.audit_at_rest()
    return [name for name in ("escaped", "wrongly_deleted", "lost", "entangled") if getattr(checker, name)]


MISSING = {
    "acknowledged": (write("ann"), ["wrongly_deleted"]),
    "never acknowledged": (killed("ann"), []),
    "erased": (write("ann") + erase("ann"), []),
    "its erasure was killed": (write("ann") + erase("ann")[:1], []),
    "over an erased row": (write("bob") + write("ann") + erase("bob"), ["wrongly_deleted"]),
    "under an erased row": (write("ann") + write("bob") + erase("bob"), []),
    "racing an erased row": (begin("bob") + write("ann") + end("bob") + erase("bob"), []),
    "under a row that was never let in": (erase("bob") + write("ann") + write("bob"), ["wrongly_deleted"]),
    "over a killed write, erased": (killed("bob") + write("ann") + erase("bob"), ["lost"]),
    "over a killed write, not erased": (killed("bob") + write("ann"), ["wrongly_deleted"]),
    "over a lapsed write": (killed("bob") + write("ann", at=LEASE + 1) + erase("bob"), ["wrongly_deleted"]),
    "replaced by nothing": (write("ann") + killed("bob", replaces=[0, 5], key=2), []),
    "beside what was replaced": (write("ann") + killed("bob", replaces=[2, 5], key=2), ["wrongly_deleted"]),
}


@pytest.mark.parametrize(("history", "expected"), MISSING.values(), ids=MISSING)
def test_a_missing_row(history, expected):
    assert findings(history) == expected


def test_a_row_that_is_there():
    assert findings(write("ann"), {"t": "ann"}) == []
    assert findings(write("ann") + erase("ann"), {"t": "ann"}) == ["escaped"]
    assert findings(write("ann") + erase("ann")[:1], {"t": "ann"}) == []
    assert findings(write("bob") + write("ann"), {"t": "bob"}) == ["wrongly_deleted"]


def test_a_copy_is_entangled_only_with_a_row_that_may_have_been_at_its_source():
    assert findings(write("ann") + killed("bob") + hop("ann") + erase("bob"), {"t": "ann"}) == ["entangled"]
    assert findings(write("bob") + write("ann") + hop("ann") + erase("bob"), {"t": "ann"}) == ["wrongly_deleted"]


def test_a_write_that_ends_during_the_look_is_not_expected_yet():
    checker = Checker(SimpleNamespace(rows=dict), SimpleNamespace(news=[end("ann"), begin("ann")].pop), LEASE)
    checker.audit()
    assert checker.counts["rows acknowledged"] == 1
    assert not checker.wrongly_deleted


def test_drafts_are_searched_too(tmp_path):
    site = Site({}, tmp_path)
    site.files.mkdir()
    (site.files / ".dgs-draft-1").write_text('{"people": "person-12-x"}\n{"peo')
    assert site.people_in_files() == {(".dgs-draft-1", "person-12-x")}


def test_a_line_that_a_kill_cut_short_spoils_no_other(tmp_path):
    journal = Journal(tmp_path / "journal")
    with (tmp_path / "journal").open("a") as file:
        file.write('\n{"kind": "writ')
    assert journal.news() == []
    journal.add("written", "ann")
    assert [event["worker"] for event in journal.news()] == ["ann"]
    assert journal.news() == []


def test_a_run_in_which_too_little_happened_fails():
    lacking = report.lacking(Counter({"people erased": 5, "fault: kill": 1}), ["kill", "cut"])
    assert {"fault: cut 0 of 1", "copies removed 0 of 20"} <= set(lacking)
    assert not any(each.startswith(("people erased", "fault: kill")) for each in lacking)
    assert not report.show(Checker(None, None, LEASE), lacking)


@pytest.mark.parametrize("argument", ["--minutes=0", "--minutes=inf", "--lease=nan", "--workers=-1"])
def test_an_unbounded_or_empty_run_is_refused(argument, capsys):
    with pytest.raises(SystemExit):
        options.parse([argument])
    assert "must be more than zero" in capsys.readouterr().err
