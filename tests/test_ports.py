"""The judgement of `make ports`, which is itself too slow to run with the tests."""

import pytest
from support import ROOT


@pytest.fixture
def judge(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from ports.report import Outcome, report

    results = {"saves": {"a": "1", "b": "2"}}

    def judge(first=(), **changes):
        sound = {"results": results, "tests": "3 passed"}
        return report([Outcome("linux", **sound | dict(first)), Outcome("other", **sound | changes)])

    return judge


def test_equal_hashes_agree(judge):
    text, agree = judge()
    assert agree and "other  2/2    3 passed" in text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"results": {"saves": {"a": "1", "b": "3"}}}, "these saves differ: b"),
        ({"results": {"saves": {"b": "2"}}}, "these saves differ: a"),
        ({"results": {"pictures": {"a": "1"}}}, "0/2"),
        ({"results": {}, "tests": ""}, "other: it did not run"),
        ({"tests": "", "failure": "1 failed"}, "other: 1 failed"),
        ({"first": {"results": {}, "tests": ""}}, "linux: it did not run"),
    ],
)
def test_a_difference_or_a_port_that_did_not_run_fails(judge, changes, words):
    text, agree = judge(**changes)
    assert not agree and words in text and text.endswith("FAILED")
