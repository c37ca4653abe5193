"""The container's restart loop."""

import subprocess
from shutil import which

import pytest

from tests.loopback.process import PATIENCE, ROOT

SCRIPT = ROOT / "deploy/keep-running.sh"

pytestmark = pytest.mark.skipif(not which("sh"), reason="It needs a POSIX shell")


def waits(folder, *codes):
    """The seconds that it sleeps between runs of a command that exits with each of these codes."""
    (folder / "sleep").write_text('#!/bin/sh\necho "$1"\n')
    (folder / "sleep").chmod(0o755)
    command = f'echo >> runs; exit $(echo {" ".join(map(str, codes))} | cut -d" " -f$(($(wc -l < runs))))'
    shell = ["sh", "-c", 'PATH="$PWD:$PATH" exec sh "$@"', "sh", SCRIPT, "sh", "-c", command]
    return list(map(int, subprocess.check_output(shell, cwd=folder, timeout=PATIENCE).split()))


def test_the_wait_doubles_up_to_15_minutes_and_a_clean_exit_ends_it(tmp_path):
    assert waits(tmp_path, *[1, 75] * 5, 0) == [5, 10, 20, 40, 80, 160, 320, 640, 900, 900]


def test_what_needs_a_person_waits_longest_at_once(tmp_path):
    assert waits(tmp_path, 78, 0) == [900]


def test_sigterm_reaches_the_command_which_is_waited_for(tmp_path):
    command = "trap 'sleep 0.2; touch finished; exit' TERM; echo up; while :; do sleep 0.05; done"
    with subprocess.Popen(["sh", SCRIPT, "sh", "-c", command], cwd=tmp_path, stdout=subprocess.PIPE) as loop:
        loop.stdout.readline()
        loop.terminate()
        assert loop.wait(PATIENCE) == 0
        assert (tmp_path / "finished").exists()
