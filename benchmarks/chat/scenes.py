"""An evening at a club, in which every command is used. Each scene leaves no game of its own open."""

import re
from functools import partial

from benchmarks.live.crowd import FULL_OF_KINGS
from benchmarks.random_games import random_file, random_record

ADA, BOLA, ONLOOKER = "Ada", "Bola", "Chidi"
# With a line of play in which nothing can be captured.
OPENING = {"line": ("31-26", "20-25", "36-31", "15-20", "41-36", "10-15", "46-41", "5-10")}
KINGS = {
    "line": ("31-26", "20-25", "26-31", "25-20", "31-26", "20-25", "26-31", "17-21"),
    "fen": FULL_OF_KINGS,
}
POSITIONS = {"": OPENING, ", all kings": KINGS}


async def game(script, line, **position):
    await script.begin(**position)
    for ply, move in enumerate(line[:5]):
        await script.tap((ADA, BOLA)[ply % 2], move)
    await script.type(BOLA, line[5])
    await script.send(ADA, "move", line[6], move=line[6], game=script.game)
    await script.tap(BOLA, line[7])
    await script.send(ADA, "board", "to move", "text", style="text", game=script.game)
    await script.send(ADA, "board", "to move", style="picture", game=script.game)
    await script.send(BOLA, "fen", "W:W")
    offer = await script.send(ADA, "draw", "offers you a draw", game=script.game)
    await script.press(BOLA, offer, "Decline draw", "declined")
    finished = script.game
    challenge = await script.press(ADA, await script.resign(BOLA), "Rematch", "challenge")
    await script.press(BOLA, challenge, "Cancel", "cancelled")
    replay = await script.send(ADA, "replay", f"#{finished}")
    await script.press(ADA, replay, list(replay[-1].buttons)[1], line[0], "A step in a replay")
    await script.send(ADA, "pdn", r"\.pdn", game=finished)
    await script.send(ADA, "gif", r"\.gif", game=finished)


async def second_thoughts(script, line, **position):
    await script.begin(clock="3d", rating="casual", **position)
    await script.tap(ADA, line[0], "A move in a slow game")
    plan = f"if {line[1]} then {line[2]}"
    await script.send(ADA, "plan", line[2], private=True, moves=plan, game=script.game)
    number = script.game
    await script.send(BOLA, "games", f"#{number}", "with one", private=True)
    await script.send(ADA, "games", f"#{number}", private=True)
    await script.send(BOLA, "next", "to move", private=True)
    await script.send(ADA, "vacation", "vacation", days="1")
    await script.send(ADA, "vacation", "vacation", "off", days="off")
    question = await script.send(ADA, "takeback", "take back", game=number)
    await script.press(BOLA, question, "Allow takeback", "to move")
    await script.send(ADA, "abort", "Aborted", game=number)


async def computer(script, line, **position):
    await script.send(
        ADA, "play", "to move", "computer", computer="1", variant="international", side="first", **position
    )
    await script.send(
        ADA, "move", r"Last move: Level 1", "and level 1's reply", move=line[0], game=script.game
    )
    await script.send(ADA, "undo", "to move", game=script.game)
    await script.send(ADA, "hint", r"\d+-\d+", game=script.game)
    await script.send(ADA, "abort", "Aborted", "against the computer", game=script.game)


async def analysis(script, line, **position):
    fen = position.get("fen", "W:W31-50:B1-20")
    await script.send(ADA, "analyse", "Best", "of a position", fen=fen, variant="international")


async def huffs(script):
    for answer, expect in (("huff", "huffed"), ("force", "forced")):
        await script.begin(variant="english-huff", fen="W:W18,29,30:B1,2,14")
        await script.send(ADA, "move", "(?i)huff", "that skips a capture", move="29-25", game=script.game)
        await script.send(BOLA, answer, expect, game=script.game)
        await script.resign(ADA)


async def invitation(script):
    news = await script.send(ADA, "invite", "/join", private=True)
    code = re.search(r"[A-Z\d]{12}", news.text)[0]
    await script.send(BOLA, "join", "to move", code=code)
    await script.send(ONLOOKER, "board", "to move", "from an onlooker", game=script.game)
    await script.send(BOLA, "abort", "Aborted", "of an invitation's game", game=script.game)


async def reaction(script):
    await script.begin()
    offer = await script.send(ADA, "draw", "offers you a draw", game=script.game)
    await script.react(BOLA, offer.with_button("Accept draw"), "🤝", "(?i)agree")


async def looking_back(script):
    history = await script.send(ADA, "history", "Tap a number")
    await script.press(ADA, history, r"▶ \d+", "record #", "A game in /history")
    await script.send(ADA, "profile", "Rating", variant="international")
    await script.send(ADA, "leaderboard", "🥇", variant="international")
    await script.send(BOLA, "pdn", r"\.pdn", "all, of a newcomer", private=True, game="all")


async def learning(script):
    await script.send(ADA, "start", "Hello")
    await script.send(ADA, "help", "/play")
    await script.send(ADA, "variants", "frisian")
    for name in ("rules", "tips"):
        page = await script.send(ADA, name, ", 1/")
        await script.press(ADA, page, "Next.*", ", 2/", f"A page of /{name}")
    puzzle = await script.send(ADA, "puzzle", "to play and win")
    await script.press(ADA, await script.press(ADA, puzzle, "Give up", "gave"), "Solution", "Solution:")


async def settings(script):
    menu = await script.send(ADA, "settings", "Theme", private=True)
    choices = await script.press(ADA, menu, "Theme", "Theme")
    await script.press(ADA, choices, next(iter(choices[-1].buttons)), "Theme", "A choice in /settings")
    question = await script.send(ONLOOKER, "forget", "erase")
    await script.press(ONLOOKER, question, "Yes, forget me", "erased")


async def queue(script):
    line = await script.send(ADA, "queue", "Winner stays on")
    await script.press(ADA, line, "Leave", "left", "Leaving a queue")


async def tournament(script):
    terms = {"format": "round-robin", "variant": "international", "clock": "3d"}
    poster = await script.send(ADA, "tournament", "Round robin", "create", action="create", **terms)
    for who in (ADA, BOLA, "Dayo", "Efe"):
        await script.press(who, poster, "Join", who, "Joining a tournament")
    await script.send(ADA, "tournament", "Round 1", "start", action="start")
    await script.send(ADA, "tournament", "Win 2", "table", action="table")
    await script.send(ADA, "tournament", r"\.csv", "export", action="export")
    question = await script.send(ADA, "tournament", "Cancel", "cancel", action="cancel")
    await script.press(ADA, question, "Yes.*", "cancelled", "Cancelling a tournament")


async def one_record(script):
    await script.send(BOLA, "import", "International", "of one game", file=("one.pdn", random_record()))
    await script.send(BOLA, "gif", r"\.gif", "of 80 plies")


async def large_file(script, size):
    file = "many.pdn", random_file(size)
    listing = await script.send(BOLA, "import", "International", f"of {size / 1e6:.1f} MB", file=file)
    await script.press(BOLA, listing, "7", "Ada", "A record of a large import")


async def game_analysis(script):
    await script.send(
        BOLA,
        "import",
        "International",
        "of pasted moves",
        text=" ".join(OPENING["line"]),
        variant="international",
    )
    await script.send(BOLA, "analyse", "mistake", "of 8 plies")


def evening(with_engine=True):
    """Each scene, with the setting that its steps are named for."""
    anywhere = [huffs, reaction, invitation, looking_back, learning, settings, queue, tournament, one_record]
    for setting, position in POSITIONS.items():
        for scene in [game, second_thoughts] + [computer, analysis] * with_engine:
            yield setting, partial(scene, **position)
    for scene in anywhere + [game_analysis] * with_engine:
        yield "", scene
