import re
from queue import Queue
from threading import Thread

import pytest

from engine.analysis import Limits
from engine.hub import Hub
from engine.hub_text import read_limits, read_line, write_position
from rules.fen import read_fen
from rules.variants import INTERNATIONAL
from tests.programs import run

START = "W" + 20 * "b" + 10 * "e" + 20 * "w"


@pytest.fixture
def ask():
    questions, answers = Queue(), Queue()
    server = Thread(target=Hub(answers.put, "1.0").serve, args=(iter(questions.get, None),))
    server.start()

    def ask(*lines, until):
        for line in lines:
            questions.put(line)
        heard = [answers.get(timeout=200)]
        while not heard[-1].startswith((until, "error")):
            heard.append(answers.get(timeout=200))
        return heard

    yield ask
    questions.put(None)
    server.join()


def test_a_gui_is_greeted_and_gets_a_move(ask):
    assert ask("hub", until="wait")[0] == "id name=draughts-bot version=1.0"
    assert ask("", "unknown x=1", "set-param name=book value=false", "init", until="ready") == ["ready"]
    *_, info, done = ask(f'pos pos={START} moves="32-28 19-23"', "level depth=5", "go think", until="done")
    assert read_line(info)[1]["pv"].startswith("28x19x23 ")
    assert re.fullmatch(r"done move=28x19x23 ponder=1[34]x2[34]x19", done)


def test_victims_come_in_any_order(ask):
    position = write_position(INTERNATIONAL.board, read_fen(INTERNATIONAL, "W:W33:B5,18,28"))
    assert ask(f"pos pos={position} moves=33x13x28x18", "go think", until="done")[-1].startswith(
        "done move=5-10"
    )


@pytest.mark.parametrize(
    ("level", "mode", "ending"), [("infinite", "analyze", "stop"), ("move-time=0.01", "ponder", "ponder-hit")]
)
def test_an_open_ended_search_answers_pings_until_it_is_ended(ask, level, mode, ending):
    heard = ask(f"level {level}", f"go {mode}", "ping", until="pong")
    assert not any(line.startswith("done") for line in heard)
    assert ask(ending, until="done")[-1].startswith("done move=3")


@pytest.mark.parametrize(
    "line",
    ["pos pos=Wbw", f"pos pos={START} moves=31-22", "pos pos=W" + 50 * "w", "level depth=x", "level time=nan",
     "set-param name=variant value=killer"],
)  # fmt: skip
def test_a_mistake_is_answered_and_the_engine_goes_on(ask, line):
    assert ask(line, until="error")[0].startswith('error message="')
    assert ask("ping", until="pong") == ["pong"]


def test_a_bad_position_is_not_searched(ask):
    ask("pos pos=W", until="error")
    assert ask("go think", until="error")[0].startswith("error")


def test_the_clock_is_shared_between_the_moves_left():
    assert read_limits({"time": "60", "moves": "10"}).seconds == pytest.approx(6, abs=0.01)
    assert read_limits({"time": "1", "moves": "1"}).seconds < 1
    assert read_limits({"infinite": ""}) == Limits()


def test_the_commands(tmp_path):
    cache = {"XDG_CACHE_HOME": str(tmp_path)}
    assert re.fullmatch(
        r"nodes 7361 seconds [\d.]+\n", run(tmp_path, "perft", "english", "5", **cache).stdout
    )
    refused = run(tmp_path, "perft", "english", "999", **cache)
    assert (refused.returncode, refused.stderr) == (2, "The depth must be from 0 to 128.\n")
    assert run(tmp_path, "hub", typed="hub\nping\n", **cache).stdout.endswith("wait\npong\n")
