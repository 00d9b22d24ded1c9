"""Every line that the manual gives for a shell or for Python is run, or is named here with the reason."""

import re
import shlex
import sys

import pytest

from tests.docs.manual import blocks, shown
from tests.programs import ROOT, run

LEFT_OUT = {
    r"pytest|tests\.storage\.samples|tools\.write_": "it is these tests, or writes what they check",
    r"draughts-bot (run|doctor)": "it needs the stand-ins, so tests/bot/test_operating.py runs it",
    r'pip install($| [."]| uv$)|^uv (build|run|run --extra postgres)$': "it installs or builds",
    r"^(install|systemctl|export|cp|docker compose up) ": "it changes the machine",
}
STARTS = r"(draughts-bot|uv|pip|python3?|docker|install|systemctl|export|cp|\.ci/\S+|[A-Z_]+=\S+) "
WRAPPERS = r"^.*?(?=draughts-bot \w|python -m)"
FILLED_IN = {
    "VARIANT": "english",
    "DEPTH": "3",
    "URL": "sqlite:///moved.db",
    "(-o|backup) FILE": r"\1 new",
    "FILE": "games.pdn",
    "[ .]NAME$": "",
}
LINES = [line for line in shown(STARTS, "sh", "console") if not re.search("|".join(LEFT_OUT), line)]


def words_of(line):
    for pattern, word in FILLED_IN.items():
        line = re.sub(pattern, word, line)
    return shlex.split(re.sub(WRAPPERS, "", line))


@pytest.mark.parametrize("line", [line for line in LINES if "python -m" not in line])
def test_a_command_line_succeeds(line, tmp_path):
    program, *arguments = words_of(line)
    assert program == "draughts-bot"
    (tmp_path / "games.pdn").write_text('[GameType "21"]\n1. 11-15 *')
    if arguments[0] in ("backup", "move-database"):
        run(tmp_path, "play")
    done = run(tmp_path, *arguments)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("line", [line for line in LINES if "python -m" in line])
def test_a_tool_that_runs_for_long_starts_and_knows_its_options(line, tmp_path):
    _, *arguments = words_of(line)
    done = run(tmp_path, *arguments, "--help", program=sys.executable, PYTHONPATH=str(ROOT))
    assert done.returncode == 0, done.stderr
    assert all(word in done.stdout for word in arguments if word.startswith("--"))


@pytest.mark.parametrize("code", blocks("python"))
def test_a_python_example_runs(code, tmp_path):
    done = run(tmp_path, "-c", code, program=sys.executable)
    assert done.returncode == 0 and done.stdout, done.stderr
