"""One new record in a copy of rules/variants.py, and nothing else, gives the whole bot a new variant."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from PIL import Image

import rules
from rules import variants
from rules.fen import write_fen
from rules.game import Game
from rules.traits import Priority

# No other variant has this priority, this draw rule or this limit on a king's run.
RECORD = """like(
    BRAZILIAN, "royal", "Royal", "kings first, then most", aliases=("regal",), game_type=77,
    priority=Priority(man=1, king=1, by_king=64), king_run_limit=2, home_rows=(0, 1),
    draws=ours(only_kings_move(12)), sides=("Gold", "Jet"),
)"""
ROYAL = eval(RECORD, vars(variants) | {"Priority": Priority})


@pytest.fixture
def run(tmp_path):
    copy = shutil.copytree(Path(rules.__file__).parent, tmp_path / "rules") / "variants.py"
    source = copy.read_text(encoding="utf-8")
    copy.write_text(
        source.replace("_ALL = (", f"from rules.traits import Priority\n_ALL = ({RECORD},"), encoding="utf-8"
    )

    def run(*arguments, typed=()):
        # The working folder comes first on the path, so the copy is the one imported.
        return subprocess.run(
            [sys.executable, "-c", "from bot.cli import main; main()", *arguments],
            input="".join(f"{line}\n" for line in typed),
            cwd=tmp_path,
            env=os.environ | {"DATABASE_URL": f"sqlite:///{tmp_path / 'games.db'}", "PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
            timeout=120,
        ).stdout

    return run


def test_it_is_played_to_the_end_and_its_pdn_read_back(run, tmp_path):
    game, chance, moves = Game(ROYAL, ROYAL.start), Random(1), []
    while not game.outcome:
        game = game.move(chance.choice(game.moves()))
        moves.append(game.last[-1].text)
    said = run("play", "regal", typed=[*moves, "/pdn"])
    assert "Gold" in said and "Rematch" in said
    pdn = said[said.index("[Event ") : said.rindex("*") + 1]
    for text in (pdn, pdn.replace('[Variant "royal"]', "")):
        (tmp_path / "game.pdn").write_text(text, encoding="utf-8")
        assert json.loads(run("replay", "game.pdn", "--json")) == {
            "variant": "royal",
            "plies": len(moves),
            "fen": write_fen(ROYAL.board, game.position),
            "error": None,
        }


def test_it_is_taught_and_its_refusals_name_its_rule(run):
    typed = ["a3xc5xa7", "/variants", "/rules", "#Which capture", "#Kings", "#Draws"]
    said = " ".join(run("play", "royal", "--fen", "W:Wa3,Kh6:Bb4,b6,g7", typed=typed).split())
    for sentence in (
        "The king must do the capturing: h6xf8",
        "royal: kings first, then most",
        "Each side has 8 men. Gold moves first.",
        "you must capture with a king. If that is a tie, take the most pieces.",
        "at most 2 plain moves in a row",
        "12 moves with no capture or move of a man.†",
    ):
        assert sentence in said


def test_it_is_drawn(run, tmp_path):
    run("render", "royal", "-o", "royal.png")
    run("render", "royal", "--fen", write_fen(ROYAL.board, variants.BRAZILIAN.start), "-o", "fuller.png")
    with Image.open(tmp_path / "royal.png") as start, Image.open(tmp_path / "fuller.png") as fuller:
        assert start.size == fuller.size and start.tobytes() != fuller.tobytes()
