import os
import pty
import subprocess

import pytest
from PIL import Image

from bot.settings import Settings
from tests.programs import PROGRAM, ROOT, environment, run


def test_two_people_play_a_whole_game_through_a_pipe(tmp_path):
    typed = "/draw\nDark: #Decline draw\n#46-41\n#Huff 41\n35-30\n/resign\n#1\n"
    played = run(tmp_path, "play", "nigerian", "--fen", "W:WK46,35:B5,28", typed=typed)
    assert (played.returncode, played.stderr) == (0, "")
    assert "Dark declined the draw" in played.stdout
    assert "Dark huffed the piece on 41" in played.stdout
    assert "Light wins: Dark resigned" in played.stdout
    assert "\x1b" not in played.stdout


def test_with_no_arguments_play_resumes(tmp_path):
    assert "Nigerian · game #1" in run(tmp_path, "play", typed="#1\r\n").stdout
    resumed = run(tmp_path, "play", typed="32 to 28\n/resign\n#1").stdout
    assert "Last move: Dark 16-21" in resumed
    assert "Last move: Light 32-28" in resumed
    assert "game #2" in run(tmp_path, "play").stdout


def test_named_people_can_start_a_game_of_their_own(tmp_path):
    typed = "Ada: /play @Bola CHECKERS first\nChidi: #Accept\nBola: #Accept\n11-15\nAda: 22-18\n#nothing\n"
    said = run(tmp_path, "play", typed=typed).stdout
    for words in (
        "English, 8×8, no clock",
        "is for Bola",
        "Ada 11-15",
        "not your turn",
        "no button #nothing",
    ):
        assert words in said


def test_a_terminal_gets_colours(tmp_path):
    ours, theirs = pty.openpty()
    env = environment(tmp_path, TERM="xterm-256color", NO_COLOR="")
    with subprocess.Popen([PROGRAM, "play"], stdin=subprocess.DEVNULL, stdout=theirs, cwd=tmp_path, env=env):
        os.close(theirs)
        shown = b""
        while b"Resign" not in shown:
            shown += os.read(ours, 65536)
    os.close(ours)
    assert b"48;" in shown


def test_moves_marks_what_risks_a_huff(tmp_path):
    listed = run(tmp_path, "moves", "english-huff", "B:W18,30:B4,14")
    assert listed.stdout == "4-8? 14-17? 14x23\n"
    assert len(run(tmp_path, "moves", "checkers").stdout.split()) == 7


def test_moves_answers_each_line_even_after_a_bad_one(tmp_path):
    listed = run(tmp_path, "moves", "nigerian", "-", typed="\ufeffW:W28:B5,33\r\nW:W4:B49\nB:W50:B\nW:W46:B1")
    assert listed.stdout == "28x39\n\n\n46-41\n"
    assert listed.stderr.startswith("Line 2: Bad FEN")
    assert listed.returncode == 2


def test_render_writes_a_picture(tmp_path):
    assert run(tmp_path, "render", "english", "--fen", "W:WK5:B1", "-o", "board.png").returncode == 0
    with Image.open(tmp_path / "board.png") as picture:
        assert picture.format == "PNG"


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["run"], {}, "No token is set"),
        (["run"], {"TELEGRAM_API_URL": "localhost"}, "TELEGRAM_API_URL"),
        (["play", "chess"], {}, "no variant called “chess”"),
        (["play", "--clock", "soon"], {}, "“soon” is not a clock"),
        (["play", "english", "5+3"], {}, "--clock 5+3"),
        (["play", "computer"], {}, "--level"),
        (["play", "--fen", "W:W51:B1"], {}, "51 is off the board"),
        (["play"], {"DATABASE_URL": "mysql://who:secret@/games"}, "DATABASE_URL"),
        (["backup", "copy.db"], {"DATABASE_URL": "postgresql://who:a@secret@127.0.0.1:1/games"}, "%40"),
        (["play"], {"DATABASE_URL": "sqlite:////dev/null/games.db"}, "Cannot open the database"),
        (["moves"], {}, "VARIANT"),
        (["render", "english", "-o", "no/such/folder.png"], {}, "no/such/folder.png"),
        (["dance"], {}, "dance"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, arguments, settings, cause):
    failed = run(tmp_path, *arguments, **settings)
    assert (failed.returncode, failed.stdout, len(failed.stderr.splitlines())) == (2, "", 1)
    assert cause in failed.stderr
    assert "secret" not in failed.stderr


CHAT_LIBRARIES, DATABASE_LAYER, COMPILER = (
    {"discord", "telegram", "aiohttp"},
    {"sqlalchemy", "aiosqlite"},
    {"numba", "numpy"},
)


def run_noting_imports(folder, *arguments, typed=""):
    """What it printed, and all that it or any worker imported."""
    done = run(folder, *arguments, typed=typed, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    return done.stdout, imported


@pytest.mark.parametrize("arguments", [["--help"], ["play", "--clock", "soon"], ["perft", "chess", "1"]])
def test_help_and_mistakes_load_none_of_the_bot(tmp_path, arguments):
    _, imported = run_noting_imports(tmp_path, *arguments)
    assert not imported & (CHAT_LIBRARIES | DATABASE_LAYER | COMPILER)


def test_a_whole_game_between_two_people_loads_no_chat_library_or_compiler(tmp_path):
    shown, imported = run_noting_imports(
        tmp_path, "play", "english", "--fen", "B:W23:B14", typed="14-18\n23x14\n"
    )
    assert "Rematch" in shown
    assert not imported & (CHAT_LIBRARIES | COMPILER)


def test_the_example_lists_every_setting():
    lines = (ROOT / ".env.example").read_text().splitlines()
    listed = {line.partition("=")[0].lower() for line in lines if line and not line.startswith("#")}
    assert listed == set(Settings.model_fields)
