"""Work on other cores."""

import multiprocessing
import os
import signal
import sys
import time

import pytest

from wotd.pipeline.analyse import shares
from wotd.pipeline.cores import aside, at_once

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")


def test_the_first_function_runs_here_and_the_others_in_children():
    first, *others = at_once([os.getpid] * 3)
    assert first == os.getpid()
    assert len({first, *others}) == 3


def test_the_work_of_a_killed_child_is_done_here():
    parent = os.getpid()
    assert aside(lambda: os.getpid() == parent or os.kill(os.getpid(), signal.SIGKILL))() is True


def test_an_error_is_raised_here():
    with pytest.raises(ZeroDivisionError):
        aside(lambda: 1 / 0)()


def test_a_child_whose_result_nobody_wants_ends():
    before = set(multiprocessing.active_children())
    result = aside(lambda: time.sleep(60))
    (child,) = set(multiprocessing.active_children()) - before
    del result
    child.join(10)
    assert child.exitcode == -signal.SIGKILL


@pytest.mark.parametrize(
    ("lengths", "expected"), [([9, 9, 9, 9], [2, 2]), ([29, 9, 9, 9], [1, 3]), ([0, 0], [1, 1]), ([], [0, 0])]
)
def test_shares_hold_every_document_and_as_much_text(lengths, expected):
    rows = [(pk, "", "", "x" * length) for pk, length in enumerate(lengths)]
    found = shares(rows, 2)
    assert list(map(len, found)) == expected
    assert [row for share in found for row in share] == rows
