"""Which Python `make demo` picks. The Pythons here are this one, claiming another version."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

MAKE = shutil.which("make")
pytestmark = pytest.mark.skipif(not MAKE, reason="make is not installed")


def pretend(path, minor):
    path.parent.mkdir(parents=True, exist_ok=True)
    claim = f"import sys; sys.version_info = (3, {minor}, 0)"
    path.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{claim}; $2"\n')
    path.chmod(0o755)


def plan(folder, pythons, *arguments):
    """What `make demo` would run."""
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(Path(__file__).parents[1] / name, folder)
    for name, minor in pythons.items():
        pretend(folder / "bin" / name, minor)
    command = [MAKE, "--dry-run", "demo", *arguments]
    return subprocess.run(command, cwd=folder, env={"PATH": folder / "bin"}, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("pythons", "picked"),
    [
        ({"python3": 14, "python3.11": 11}, "python3"),
        ({"python3": 15, "python3.13": 13}, "python3.13"),
        ({"python3": 9, "python3.11": 11}, "python3.11"),
    ],
)
def test_a_python_with_wheels_is_picked(tmp_path, pythons, picked):
    assert f"{picked} -m venv" in plan(tmp_path, pythons).stdout


def test_without_one_a_single_line_asks_for_it(tmp_path):
    asked = plan(tmp_path, {"python3": 15})
    assert (asked.returncode, asked.stdout, asked.stderr.count("\n")) == (2, "", 1)
    assert "needs Python 3.11 to 3.14" in asked.stderr
    assert "/opt/python -m venv" in plan(tmp_path, {"python3": 15}, "PYTHON=/opt/python").stdout


@pytest.mark.parametrize(
    ("minor", "has_worked", "is_kept"), [(15, False, False), (15, True, True), (12, False, True)]
)
def test_only_the_remains_of_a_failed_install_are_cleared(tmp_path, minor, has_worked, is_kept):
    for name in ("python", "pip"):
        pretend(tmp_path / ".venv" / "bin" / name, minor)
    if has_worked:
        (tmp_path / ".venv" / "has-bot").touch()
    planned = plan(tmp_path, {"python3": 13}).stdout
    assert "pip install" in planned
    assert ("venv --clear" not in planned) == is_kept
